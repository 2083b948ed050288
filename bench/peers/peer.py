"""How another solver is given a problem, run and timed."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.measurement import Measurement
from bench.problem import Problem
from bench.process import RunFailed, run_pinned


@dataclass(frozen=True)
class Peer:
    name: str
    program: str
    argument: str
    inputs: Callable[[Problem], dict[str, str]]  # file names and their text
    history_file: str
    parse_history: Callable[[str], list[list[float]]]  # U1, U2, U3 of the probe after each increment
    # Patterns in the output. The clock runs from the first `begins` to the last `ends`.
    version: str
    begins: str
    ends: str
    takes_triangles: bool = False

    def takes(self, problem: Problem) -> bool:
        return self.takes_triangles or not problem.has_triangles

    def write(self, problem: Problem, folder: Path) -> None:
        for name, text in self.inputs(problem).items():
            (folder / name).write_text(text)

    def measure(self, program: Path, problem: Problem, folder: Path, core: int) -> Measurement:
        self.write(problem, folder)
        history = folder / self.history_file
        history.write_text("")  # code_aster would append to that of an earlier run
        variables = {
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
            "PATH": os.pathsep.join([str(program.parent), *os.get_exec_path()]),
        }
        transcript = run_pinned([program, self.argument], folder, [core], variables)
        probe = self.parse_history(history.read_text())
        if len(probe) != problem.increments:
            raise RunFailed(f"finished {len(probe)} of {problem.increments} increments")
        return Measurement(
            version=transcript.matches(self.version)[0][1][1],
            seconds=transcript.matches(self.ends)[-1][0] - transcript.matches(self.begins)[0][0],
            peak_mib=transcript.peak_mib,
            probe=probe,
        )
