"""Runs the program, and writes the deck that most tests use."""

import os
import resource
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("NACRE_PROGRAM", ROOT / "build" / "nacre")).resolve()
FIELDS = ["U", "UR", "V", "VR", "A", "AR", "RF", "RM"]
LENGTH, WIDTH, THICKNESS, DENSITY = 1.0, 0.25, 0.01, 7800.0


def nacre(*arguments, cwd, status=0, file_size_limit=None, stdout=subprocess.PIPE):
    """Checks the exit status, and that both streams are UTF-8 and free of HDF5's error stack."""

    def limit():
        if file_size_limit is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (file_size_limit, file_size_limit))

    done = subprocess.run(
        [PROGRAM, *arguments],
        cwd=cwd,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=limit,
    )
    assert done.returncode == status, done.stderr
    assert "HDF5-DIAG" not in done.stderr
    return done


def step(increments=8, increment=2**-9, load=-10.0, output="", nlgeom="YES"):
    """`load` acts on each node of the tip."""
    return (
        f"*STEP, NLGEOM={nlgeom}, INC=1000000\n*DYNAMIC, DIRECT, ALPHA=-0.1\n"
        f"{increment!r}, {increments * increment!r}\n*CLOAD\nTIP, 3, {load!r}\n{output}*END STEP\n"
    )


def label(i, j):
    return 1000 * (j + 1) + i


def cantilever(steps=None, along=8, across=2):
    """A steel strip along x, clamped at x = 0. Its node labels are sparse and not in order."""
    lines = ["*HEADING", "Steel strip", "*NODE"]
    for i in range(along + 1):
        lines += [f"{label(i, j)}, {LENGTH * i / along}, {WIDTH * j / across}, 0" for j in range(across + 1)]
    lines.append("*ELEMENT, TYPE=S4, ELSET=STRIP")
    for i in range(along):
        for j in range(across):
            corners = [label(i, j), label(i + 1, j), label(i + 1, j + 1), label(i, j + 1)]
            lines.append(", ".join(map(str, [label(i, j), *corners])))
    for name, i in (("ROOT", 0), ("TIP", along)):
        lines += [f"*NSET, NSET={name}", *(str(label(i, j)) for j in range(across + 1))]
    lines += ["*MATERIAL, NAME=STEEL", "*ELASTIC", "2e11, 0.3", "*DENSITY", str(DENSITY)]
    lines += ["*SHELL SECTION, ELSET=STRIP, MATERIAL=STEEL", str(THICKNESS), "*BOUNDARY", "ROOT, 1, 6", ""]
    return "\n".join(lines) + (step() if steps is None else steps)


def field(file, name):
    """The field as frames x nodes x 3."""
    return file[f"VTKHDF/PointData/{name}"][:].reshape(-1, len(file["model/node_labels"]), 3)


def column(table, name):
    return table[:, list(table.attrs["columns"].astype(str)).index(name)]
