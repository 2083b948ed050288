"""One description of a transient, from which the input of every program is written. Units are SI."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Reals = NDArray[np.float64]
Indices = NDArray[np.int64]

MODULUS = 210e9
POISSON = 0.3
DENSITY = 7850.0
ALPHA = -0.05


@dataclass(frozen=True)
class Problem:
    """A steel shell at rest under a step load. Indices count from 0; a label is its index plus one."""

    title: str
    points: Reals  # nodes x 3
    elements: Indices  # the nodes of each: all quadrilaterals, or all triangles
    thickness: float
    clamped: Indices
    forces: Reals  # nodes x 3, constant in size and direction
    probe: int
    time_step: float
    increments: int = 100
    probe_set: str = "PROBE"

    @property
    def duration(self) -> float:
        return self.increments * self.time_step

    @property
    def has_triangles(self) -> bool:
        return self.elements.shape[1] == 3

    def loads(self) -> list[tuple[int, int, float]]:
        """The node label, DOF (from 1) and value of each force component that is not zero."""
        return [(node + 1, axis + 1, self.forces[node, axis]) for node, axis in np.argwhere(self.forces)]


def number(value: float) -> str:
    """Thirteen digits, which is all that fits a 20-character field of CalculiX."""
    return f"{value + 0.0:.13g}"


def labelled_points(problem: Problem) -> list[list[str]]:
    """For each node, the text of its label and coordinates."""
    return [[str(label), *map(number, point)] for label, point in enumerate(problem.points.tolist(), 1)]


def labelled_elements(problem: Problem) -> list[list[str]]:
    """For each element, the text of its label and of its nodes' labels."""
    return [[str(label), *map(str, nodes)] for label, nodes in enumerate((problem.elements + 1).tolist(), 1)]
