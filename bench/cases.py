"""Writes the decks of cases/ and, with --answers, the answers that come from a peer."""

import argparse
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench import problems
from bench.deck import deck_text
from bench.peers import PEERS
from bench.problem import Problem, number
from bench.process import find_program, peers_folder, physical_cores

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


def _answer_text(problem: Problem, answer: PeerAnswer) -> str:
    peer = PEERS[answer.peer]
    program = find_program(peer.program, peers_folder())
    if program is None:
        raise SystemExit(f"{peer.program} is not on PATH or under $NACRE_PEERS")
    with tempfile.TemporaryDirectory() as folder:
        run = peer.measure(program, problem, Path(folder), physical_cores()[-1])
    lines = [
        f"# source: {peer.name} {run.version}, {answer.method}",
        f"# nset: {problem.probe_set}",
        f"# tolerance: {answer.tolerance_percent} % of the peak",
        "time,U1,U2,U3",
    ]
    for increment, row in enumerate(run.probe, 1):
        lines.append(",".join([number(increment * problem.time_step), *(f"{value:.6e}" for value in row)]))
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.cases", description=__doc__)
    parser.add_argument(
        "--answers", action="store_true", help="run the peers, found on PATH or in $NACRE_PEERS"
    )
    options = parser.parse_args()
    for name, build in CASES.items():
        (FOLDER / f"{name}.inp").write_text(deck_text(build()))
        if options.answers and name in ANSWERS:
            (FOLDER / f"{name}.csv").write_text(_answer_text(build(), ANSWERS[name]))


if __name__ == "__main__":
    main()
