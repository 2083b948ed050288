"""A shell mesh of mapped patches, as the cards of a deck."""

from collections.abc import Callable
from itertools import product

from bench.problem import number

Point = tuple[float, float, float]
TYPES = {3: "S3", 4: "S4", 6: "S6", 8: "S8R"}


class Surface:
    """Patches share the nodes that coincide. `quadratic` adds the mid-side nodes that CalculiX needs."""

    def __init__(self, quadratic: bool = False) -> None:
        self.quadratic = quadratic
        self.nodes: dict[Point, int] = {}
        self.elements: list[tuple[str, list[int]]] = []  # the set and the nodes; labels count from 1

    def _node(self, point: Point) -> int:
        x, y, z = (round(coordinate, 9) for coordinate in point)
        return self.nodes.setdefault((x, y, z), len(self.nodes) + 1)

    def add_patch(
        self, elset: str, place: Callable[[float, float], Point], columns: int, rows: int, cut: bool = False
    ) -> None:
        """`place` maps the unit square. A cell that is `cut`, or that ends in a point, makes triangles."""
        for row, column in product(range(rows), range(columns)):

            def node(s: float, t: float, row: int = row, column: int = column) -> int:
                return self._node(place((column + s) / columns, (row + t) / rows))

            a, b, c, d = (0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)
            if node(*c) == node(*d):
                cells = [([a, b, c], [(0.5, 0.0), (1.0, 0.5), (0.0, 0.5)])]
            else:
                outlines = [[a, b, c], [a, c, d]] if cut else [[a, b, c, d]]
                cells = [(corners, _middles(corners)) for corners in outlines]
            for corners, middles in cells:
                self.elements.append(
                    (elset, [node(*at) for at in corners + (middles if self.quadratic else [])])
                )

    def cards(self, **node_sets: Callable[[float, float, float], bool]) -> str:
        """The nodes, the elements, and a set of the nodes that pass each named test."""
        lines = ["*NODE", *(", ".join([str(label), *map(number, at)]) for at, label in self.nodes.items())]
        card = ""
        for label, (elset, nodes) in enumerate(self.elements, 1):
            if card != (card := f"*ELEMENT, TYPE={TYPES[len(nodes)]}, ELSET={elset}"):
                lines.append(card)
            lines.append(", ".join(map(str, [label, *nodes])))
        for name, holds in node_sets.items():
            members = [str(label) for at, label in self.nodes.items() if holds(*at)]
            lines += [
                f"*NSET, NSET={name}",
                *(", ".join(members[k : k + 12]) for k in range(0, len(members), 12)),
            ]
        return "\n".join(lines)


def _middles(corners: list[tuple[float, float]]) -> list[tuple[float, float]]:
    ends = corners[1:] + corners[:1]
    return [((s + u) / 2, (t + v) / 2) for (s, t), (u, v) in zip(corners, ends, strict=True)]
