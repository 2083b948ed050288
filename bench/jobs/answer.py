"""The displacement of one node against time, as cases/ stores it."""

import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from bench.peers.calculix import CALCULIX
from bench.problem import number
from bench.process import physical_cores, required_program, run_pinned


@dataclass(frozen=True)
class Answer:
    source: str
    nset: str
    tolerance_percent: float
    rows: list[list[float]]  # the total time, then the components
    components: str = "U1,U2,U3"

    def text(self) -> str:
        lines = [
            f"# source: {self.source}",
            f"# nset: {self.nset}",
            f"# tolerance: {self.tolerance_percent} % of the peak",
            f"time,{self.components}",
            *(",".join([number(time), *(f"{value:.6e}" for value in row)]) for time, *row in self.rows),
        ]
        return "\n".join(lines) + "\n"


def calculix_answer(deck: str, method: str, tolerance_percent: float) -> Answer:
    """Runs a deck that prints U at the node set PROBE."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "job.inp").write_text(deck)
        transcript = run_pinned([required_program(CALCULIX.program), "job"], folder, physical_cores()[-1:])
        printed = (folder / "job.dat").read_text()
    rows = re.findall(r"displacements .* time +(\S+)\s+\d+ +(\S+) +(\S+) +(\S+)", printed)
    source = f"calculix {transcript.matches(CALCULIX.version)[0][1][1]}, {method}"
    return Answer(source, "PROBE", tolerance_percent, [[float(value) for value in row] for row in rows])
