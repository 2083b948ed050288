"""Meshes of the unit square, and the consistent nodal weights of uniform loads."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np

from bench.problem import Indices, Reals


def unit_grid(columns: int, rows: int) -> tuple[Reals, Indices]:
    """Points (s, t) and quadrilaterals, both numbered with s running fastest."""
    s, t = np.meshgrid(np.arange(columns + 1) / columns, np.arange(rows + 1) / rows)
    first = np.arange(s.size).reshape(s.shape)[:-1, :-1].reshape(-1, 1)
    return np.column_stack([s.ravel(), t.ravel()]), first + np.array([0, 1, columns + 2, columns + 1])


def on_border(square: Reals) -> Indices:
    return np.flatnonzero((np.abs(square - 0.5) > 0.5 - 1e-9).any(axis=1))


def nearest(points: Reals, *target: float) -> int:
    return int(np.linalg.norm(points - target, axis=1).argmin())


def interval_weights(cells: int, low: float, high: float) -> Reals:
    """The integral over [low, high] of each hat function of an even mesh of [0, 1]."""

    def primitive(s: float) -> Reals:
        r = np.clip(s * cells - np.arange(cells + 1), -1.0, 1.0)
        return np.asarray((r - r * np.abs(r) / 2) / cells)

    return primitive(high) - primitive(low)


def area_weights(points: Reals, quads: Indices) -> Reals:
    """The integral of each node's bilinear function over flat quadrilaterals in space.

    The Jacobian of a flat element is linear, so corner a gets (A + T_a) / 6: A is the
    element's area and T_a that of the triangle of the corner and its two neighbours.
    """
    corners = points[quads]
    sides = np.roll(corners, -1, axis=1) - corners
    triangles = np.linalg.norm(np.cross(sides, np.roll(sides, 1, axis=1)), axis=2) / 2
    shares = (triangles.sum(axis=1, keepdims=True) / 2 + triangles) / 6
    return np.bincount(quads.ravel(), shares.ravel(), len(points)).astype(np.float64)


def gmsh_square(gmsh: Path, cells: int, low: float, high: float) -> tuple[Reals, Indices]:
    """An unstructured mesh of about cells^2 quadrilaterals.

    Element edges follow the square [low, high]^2, and a node lies at the centre.
    """
    size = 1 / cells
    for _ in range(3):
        square, quads = _run_gmsh(gmsh, _geometry(size, low, high))
        excess = len(quads) / cells**2
        if abs(excess - 1) < 0.02:
            break
        size *= excess**0.5
    return square, quads


def _geometry(size: float, low: float, high: float) -> str:
    lines = []
    for first, (a, b) in ((1, (0.0, 1.0)), (5, (low, high))):
        for k, (s, t) in enumerate([(a, a), (b, a), (b, b), (a, b)]):
            lines.append(f"Point({first + k}) = {{{s}, {t}, 0, {size}}};")
        lines += [f"Line({first + k}) = {{{first + k}, {first + (k + 1) % 4}}};" for k in range(4)]
        lines.append(f"Curve Loop({first}) = {{{first}:{first + 3}}};")
    lines += [
        "Plane Surface(1) = {1, 5};",
        "Plane Surface(2) = {5};",
        f"Point(9) = {{0.5, 0.5, 0, {size}}};",
        "Point{9} In Surface{2};",
        "Physical Surface(1) = {1, 2};",
        "Mesh.Algorithm = 6;",  # frontal Delaunay triangles
        "Mesh.RecombineAll = 1;",
        "Mesh.RecombinationAlgorithm = 1;",  # paired by the Blossom algorithm
    ]
    return "\n".join(lines) + "\n"


def _run_gmsh(gmsh: Path, geometry: str) -> tuple[Reals, Indices]:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "square.geo")
        source.write_text(geometry)
        subprocess.run([gmsh, "-2", "-format", "msh2", source], check=True, capture_output=True)
        lines = source.with_suffix(".msh").read_text().splitlines()

    def section(name: str) -> list[str]:
        return lines[lines.index(f"${name}") + 2 : lines.index(f"$End{name}")]

    # MSH 2 numbers nodes from 1 in order. An element's line is: label, type, tags, nodes.
    elements = [line.split() for line in section("Elements")]
    if any(element[1] != "3" for element in elements):
        raise RuntimeError("Gmsh left triangles in the mesh")
    quads = np.array([element[-4:] for element in elements], dtype=np.int64) - 1
    return np.loadtxt(section("Nodes"), usecols=(1, 2)), quads
