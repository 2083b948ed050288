"""Decks of a strip of 1 m x 0.1 m, with E = 200 GPa and nu = 0, and the means to read their results."""

import csv
import json

import h5py
import jsonschema
import numpy as np

from tests.cli.support import ROOT, nacre

STEEL = "*MATERIAL, NAME=STEEL\n*ELASTIC\n2e11, 0\n*DENSITY\n8000\n"
PLAIN = STEEL + "*SHELL SECTION, ELSET=ALL, MATERIAL=STEEL\n0.01\n"
CLAMP = "*BOUNDARY\nROOT, 1, 6\n"


def node(i, j):
    return 100 * i + j + 1


def mesh(
    along=40, place=lambda x, y: (x, y, 0), split=lambda i, j: False, reorder=lambda number, nodes: nodes
):
    """Two rows of elements. That of cell (i, j) is labelled node(i, j); a second triangle has 50 more."""
    lines = ["*NODE, NSET=ALL"]
    for i in range(along + 1):
        lines += [", ".join(map(str, [node(i, j), *place(i / along, 0.05 * j)])) for j in range(3)]
    for i in range(along):
        for j in range(2):
            a, b, c, d = node(i, j), node(i + 1, j), node(i + 1, j + 1), node(i, j + 1)
            for number, nodes in (
                [(a, [a, b, c]), (a + 50, [a, c, d])] if split(i, j) else [(a, [a, b, c, d])]
            ):
                lines.append(f"*ELEMENT, TYPE=S{len(nodes)}, ELSET={'NEAR' if 2 * i < along else 'FAR'}")
                lines.append(", ".join(map(str, [number, *reorder(number, nodes)])))
    lines += ["*ELSET, ELSET=ALL", "NEAR, FAR"]
    for name, i in (("ROOT", 0), ("TIP", along)):
        lines += [f"*NSET, NSET={name}", *(str(node(i, j)) for j in range(3))]
    return "\n".join([*lines, ""])


def tip_load(dof, total, along=40):
    shares = enumerate((0.25, 0.5, 0.25))
    return "*CLOAD\n" + "".join(f"{node(along, j)}, {dof}, {share * total}\n" for j, share in shares)


def static(cards):
    return f"*STEP\n*STATIC\n{cards}*END STEP\n"


def dynamic(increments, cards, increment=2**-8):
    return f"*STEP, INC=100000\n*DYNAMIC, DIRECT\n{increment}, {increments * increment}\n{cards}*END STEP\n"


def closed(schema):
    """Users must allow for members that later releases add; today's output must have none undescribed."""
    if not isinstance(schema, dict):
        return schema
    extra = {"additionalProperties": False} if "properties" in schema else {}
    return extra | {key: closed(value) for key, value in schema.items()}


def inspect(folder, *options, file="strip.vtkhdf"):
    output = json.loads(nacre("inspect", file, "--json", *options, cwd=folder).stdout)
    jsonschema.validate(output, closed(json.loads((ROOT / "schemas/inspect.schema.json").read_text())))
    return output


class Solved:
    """Runs a deck, and holds its result file open."""

    def __init__(self, folder, deck, *options, name="strip"):
        (folder / f"{name}.inp").write_text(deck)
        self.done = nacre("run", f"{name}.inp", *options, cwd=folder)
        self.path = folder / f"{name}.vtkhdf"
        self.file = h5py.File(self.path)
        self.nodes = list(self.file["model/node_labels"])
        self.elements = list(self.file["model/element_labels"])
        self.points = self.file["model/coordinates"][:]
        corners = np.split(self.file["model/connectivity"][:], self.file["model/connectivity_offsets"][1:-1])
        self.centres = np.array([self.points[nodes].mean(axis=0) for nodes in corners])

    def at_nodes(self, name):
        """As frames x nodes x components."""
        data = self.file[f"VTKHDF/PointData/{name}"]
        return data[:].astype(float).reshape(-1, len(self.nodes), data.shape[1])

    def at_elements(self, name):
        data = self.file[f"VTKHDF/CellData/{name}"]
        return data[:].astype(float).reshape(-1, len(self.elements), data.shape[1])

    def command(self, name, *options, status=0):
        return nacre(name, self.path.name, *options, cwd=self.path.parent, status=status)

    def history(self, *options):
        header, *rows = csv.reader(self.command("history", *options).stdout.splitlines())
        return header, np.array(rows, dtype=float)

    def inspect(self, *options):
        return inspect(self.path.parent, *options, file=self.path.name)
