"""Writes the decks of cases/ and, with --answers, the answers that come from a peer or from theory."""

import argparse
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench import problems
from bench.deck import deck_text
from bench.jobs import JOBS
from bench.jobs.answer import Answer
from bench.peers import PEERS
from bench.problem import Problem
from bench.process import physical_cores, required_program

FOLDER = Path(__file__).resolve().parents[1] / "cases"
CASES: dict[str, Callable[[], Problem]] = {
    "cantilever": problems.cantilever,
    "plate": problems.plate,
    "i-beam": problems.i_beam,
}


@dataclass(frozen=True)
class PeerAnswer:
    peer: str
    method: str
    tolerance_percent: float


ANSWERS = {
    "cantilever": PeerAnswer("calculix", "on this deck, with its default tolerances", 0.5),
    "i-beam": PeerAnswer("opensees", "corotational ASDShellQ4 on the same mesh and increments", 3),
}


def _peer_answer(problem: Problem, answer: PeerAnswer) -> Answer:
    peer = PEERS[answer.peer]
    with tempfile.TemporaryDirectory() as folder:
        run = peer.measure(required_program(peer.program), problem, Path(folder), physical_cores()[-1])
    rows = [[increment * problem.time_step, *row] for increment, row in enumerate(run.probe, 1)]
    return Answer(
        f"{peer.name} {run.version}, {answer.method}", problem.probe_set, answer.tolerance_percent, rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.cases", description=__doc__)
    parser.add_argument(
        "--answers", action="store_true", help="run the peers, found on PATH or in $NACRE_PEERS"
    )
    options = parser.parse_args()
    for name, build in CASES.items():
        (FOLDER / f"{name}.inp").write_text(deck_text(build()))
        if options.answers and name in ANSWERS:
            (FOLDER / f"{name}.csv").write_text(_peer_answer(build(), ANSWERS[name]).text())
    for name, job in JOBS.items():
        (FOLDER / f"{name}.inp").write_text(job.deck())
        if options.answers:
            (FOLDER / f"{name}.csv").write_text(job.answer().text())


if __name__ == "__main__":
    main()
