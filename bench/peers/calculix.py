"""CalculiX on nacre's own deck: S4 expanded to C3D8I, full Newton, SPOOLES, default tolerances."""

import re

from bench.deck import deck_text
from bench.peers.peer import Peer


def _history(text: str) -> list[list[float]]:
    rows = re.findall(r"displacements .*\s+\d+ +(\S+) +(\S+) +(\S+)", text)
    return [[float(value) for value in row] for row in rows]


CALCULIX = Peer(
    name="calculix",
    program="ccx",
    argument="job",
    inputs=lambda problem: {"job.inp": deck_text(problem)},
    history_file="job.dat",
    parse_history=_history,
    version=r"CalculiX Version ([\d.]+)",
    begins=r"increment 1 attempt 1",
    ends=r"Job finished",
    takes_triangles=True,
)
