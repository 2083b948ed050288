"""The shells of the benchmark and of cases/."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from bench.mesh import area_weights, gmsh_square, interval_weights, nearest, on_border, unit_grid
from bench.problem import Indices, Problem, Reals

PATCH = (0.375, 0.625)  # the loaded part of each side of a panel


def _spread(weights: Reals, *total: float) -> Reals:
    """Nodal forces in proportion to `weights` that add up to the vector `total`."""
    return np.outer(weights / weights.sum(), total)


def _flat(square: Reals, length: float = 1.0, width: float = 1.0) -> Reals:
    return np.column_stack([square * (length, width), np.zeros(len(square))])


def cantilever() -> Problem:
    columns, rows = 25, 24
    square, quads = unit_grid(columns, rows)
    # For a line load that grows with t, an inner node's weight is its own t; the ends have half a hat each.
    edge = np.arange(rows + 1, dtype=np.float64)
    edge[0], edge[-1] = 1 / 6, rows / 2 - 1 / 6
    weights = np.zeros(len(square))
    weights[square[:, 0] == 1] = edge
    return Problem(
        title="Steel cantilever, 1 x 0.96 x 0.01 m; a step load of 8 kN rises along the free edge",
        points=_flat(square, 1.0, 0.96),
        elements=quads,
        thickness=0.01,
        clamped=np.flatnonzero(square[:, 0] == 0),
        forces=_spread(weights, 0, 0, 8000),
        probe=nearest(square, 1, 1),
        time_step=1.2e-3,
    )


def _panel(square: Reals, quads: Indices, weights: Reals) -> Problem:
    radius, angle = 2.0, 0.5 * (square[:, 1] - 0.5)
    return Problem(
        title=f"Clamped cylindrical steel panel of {len(quads)} elements; a step load of 8.5 kN on its crown",
        points=np.column_stack([square[:, 0], radius * np.sin(angle), radius * (np.cos(angle) - 1)]),
        elements=quads,
        thickness=0.004,
        clamped=on_border(square),
        forces=_spread(weights, 0, 0, -8500),
        probe=nearest(square, 0.5, 0.5),
        time_step=8e-5,
    )


def panel(cells: int) -> Problem:
    side = interval_weights(cells, *PATCH)
    return _panel(*unit_grid(cells, cells), np.outer(side, side).ravel())


def unstructured_panel(cells: int, gmsh: Path) -> Problem:
    square, quads = gmsh_square(gmsh, cells, *PATCH)
    centres = square[quads].mean(axis=1)
    loaded = ((centres > PATCH[0]) & (centres < PATCH[1])).all(axis=1)
    return _panel(square, quads, area_weights(_flat(square), quads[loaded]))


def shuffled(problem: Problem) -> Problem:
    """The same problem with its nodes and elements labelled, and listed, in a random order."""
    random = np.random.default_rng(1)
    new_index = random.permutation(len(problem.points))
    old_index = np.argsort(new_index)
    return replace(
        problem,
        points=problem.points[old_index],
        elements=random.permutation(new_index[problem.elements]),
        clamped=np.sort(new_index[problem.clamped]),
        forces=problem.forces[old_index],
        probe=int(new_index[problem.probe]),
    )


def triangulated(problem: Problem) -> Problem:
    """The same nodes and loads, with each quadrilateral cut along the diagonal from its first node."""
    return replace(
        problem,
        title=f"{problem.title}; each element cut into two triangles",
        elements=problem.elements[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3),
    )


def plate() -> Problem:
    """Verification case C08c."""
    cells = 26
    square, quads = unit_grid(cells, cells)
    clamped = on_border(square)
    forces = np.zeros((len(square), 3))
    forces[:, 2] = 40e3 / cells**2
    forces[clamped] = 0
    return Problem(
        title="Clamped steel plate, 1 x 1 x 0.005 m; a step load of 40 kPa as nodal forces",
        points=_flat(square),
        elements=quads,
        thickness=0.005,
        clamped=clamped,
        forces=forces,
        probe=nearest(square, 0.5, 0.5),
        time_step=2e-4,
        probe_set="CENTRE",
    )


def i_beam(along: int = 96, across: int = 6) -> Problem:
    """A cantilever along x whose web shares its edge nodes with the flanges. `across` is even."""
    length, depth, width = 1.2, 0.12, 0.12
    square, wall_quads = unit_grid(along, across)
    x, middle = length * square[:, 0], square[:, 1] - 0.5
    zero = np.zeros_like(x)
    bottom, web, top = (
        np.column_stack([x, width * middle, zero - depth / 2]),
        np.column_stack([x, zero, depth * middle]),
        np.column_stack([x, width * middle, zero + depth / 2]),
    )
    # Sorting the points merges the junctions, and numbers one cross-section after another.
    points, index = np.unique(np.vstack([bottom, web, top]), axis=0, return_inverse=True)
    walls = index.reshape(3, -1)
    quads = np.vstack([wall[wall_quads] for wall in walls])

    edge = interval_weights(across, 0, 1)
    _, web_tip, top_tip = walls[:, square[:, 0] == 1]
    forces = np.zeros_like(points)
    forces[web_tip] += _spread(edge, 0, 0, -9000)
    forces[top_tip] += _spread(edge, 0, 2000, 0)
    return Problem(
        title="Steel I-beam cantilever, 1.2 m long; step loads at the tip bend it both ways and twist it",
        points=points,
        elements=quads,
        thickness=0.006,
        clamped=np.flatnonzero(points[:, 0] == 0),
        forces=forces,
        probe=nearest(points, length, -width / 2, depth / 2),
        time_step=2e-4,
    )
