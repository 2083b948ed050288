"""The command line of scripts/bench."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.chart import draw_chart
from bench.measurement import LONG_RUN_SECONDS, Measurement, median_run
from bench.nacre_run import measure_nacre
from bench.peers import PEERS
from bench.problem import Problem
from bench.process import RunFailed, find_program, peers_folder, physical_cores
from bench.report import Run, WorkloadRuns, hardware, nacre_is_sound, summarise, table
from bench.workloads import DEFAULT, Workload, workloads

ROOT = Path(__file__).resolve().parents[1]
POLICIES = ["default", "strict"]


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description="Times nacre beside each installed peer. Run it on an idle machine.",
        epilog="The peers and Gmsh are the conda-forge packages opensees, calculix, code-aster and gmsh: "
        "micromamba create -p DIR/opensees -c conda-forge opensees, and so on. "
        "The exit status is 1 if nacre fails, or if its results depend on the thread count.",
    )
    add = parser.add_argument
    add(
        "workloads",
        nargs="*",
        metavar="WORKLOAD",
        help=f"default: {' '.join(DEFAULT)}; any panel takes -shuffled, -triangles or -gmsh",
    )
    add("--peers", nargs="*", choices=PEERS, default=list(PEERS), help="default: all; name none for no peer")
    add("--policies", nargs="*", choices=POLICIES, default=POLICIES, help="default: both; none skips nacre")
    add("--threads", nargs="+", type=_count, default=[1, 2], metavar="N", help="for nacre; default: 1 2")
    add(
        "--repeats",
        type=_count,
        default=3,
        metavar="N",
        help=f"report the median of N runs, where one takes under {LONG_RUN_SECONDS:.0f} s; default: 3",
    )
    add("--increments", type=_count, metavar="N", help="default: 100")
    add(
        "--peer-increments",
        type=_count,
        metavar="N",
        help="default: 3 on panel-10k, 1 on panel-100k, else all",
    )
    add("--all-pairs", action="store_true", help="also try the runs that fail, or that take too long")
    add(
        "--peers-dir",
        type=Path,
        default=peers_folder(),
        metavar="DIR",
        help="a folder of conda environments, searched before PATH; default: $NACRE_PEERS",
    )
    add("--nacre", type=Path, metavar="FILE", help="time this program, in place of a fresh build/nacre")
    add(
        "--json",
        type=Path,
        default=ROOT / "build/bench.json",
        metavar="FILE",
        help="default: build/bench.json",
    )
    add("--chart", type=Path, metavar="FILE.svg", help="also draw a chart")
    add("--write", type=Path, metavar="DIR", help="only write each program's input, as DIR/WORKLOAD/job.*")
    return parser


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _planned_runs(
    workload: Workload, problem: Problem, peers: dict[str, Path], options: argparse.Namespace
) -> Iterator[tuple[Run, Callable[[Path], Measurement]]]:
    """Each run, with the function that makes it in a folder."""
    cores = physical_cores()[::-1]  # the first core serves the most interrupts
    for policy in options.policies:
        if policy == "strict" and not (workload.strict or options.all_pairs):
            continue
        for threads in options.threads:
            if threads > len(cores):
                _say(f"Skipping {threads} threads: too few cores")
                continue
            run = partial(
                measure_nacre, options.nacre, problem, cores=cores[:threads], strict=policy == "strict"
            )
            yield Run("nacre", policy, threads), run
    start = replace(
        problem, increments=min(problem.increments, options.peer_increments or workload.peer_increments)
    )
    for name, program in peers.items():
        if (name in workload.peers or options.all_pairs) and PEERS[name].takes(problem):
            yield Run(name, None, 1), partial(PEERS[name].measure, program, start, core=cores[0])


def _measure(
    name: str, workload: Workload, problem: Problem, peers: dict[str, Path], options: argparse.Namespace
) -> WorkloadRuns:
    result = WorkloadRuns(name, len(problem.elements), workload.variant_of)
    for run, measure in _planned_runs(workload, problem, peers, options):
        _say(f"{name}: {run.program}" + (f", {run.policy}, threads {run.threads}" if run.policy else ""))
        # The system's temporary folder may be in memory, which would flatter the writing of frames.
        with tempfile.TemporaryDirectory(prefix="bench-", dir=ROOT / "build") as folder:
            try:
                run.measured, run.all_seconds = median_run(partial(measure, Path(folder)), options.repeats)
            except RunFailed as failure:
                run.failure = str(failure)
                _say(f"  failed: {failure}")
        result.runs.append(run)
    return result


def _installed_peers(options: argparse.Namespace) -> dict[str, Path]:
    found = {}
    for name in options.peers:
        if program := find_program(PEERS[name].program, options.peers_dir):
            found[name] = program
        else:
            _say(f"Skipping {name}: {PEERS[name].program} is not on PATH or under --peers-dir")
    return found


def main() -> int:
    parser = _parser()
    options = parser.parse_args()
    if options.peers_dir and not options.peers_dir.is_dir():
        parser.error(f"the peers' folder {options.peers_dir} does not exist")
    if options.nacre and not options.nacre.is_file():
        parser.error(f"--nacre: {options.nacre} is not a file")
    if options.chart and options.chart.suffix != ".svg":
        parser.error("--chart: the file's name must end in .svg")
    gmsh = find_program("gmsh", options.peers_dir)
    known = workloads(gmsh)
    no_gmsh = "" if gmsh else " (the -gmsh variants need gmsh on PATH or under --peers-dir)"
    for name in options.workloads:
        if name not in known:
            parser.error(f"no workload {name!r}; choose from {', '.join(known)}{no_gmsh}")
    if not options.workloads and not gmsh:
        _say(f"Skipping the unstructured panel{no_gmsh}")
    names = dict.fromkeys(options.workloads or (name for name in DEFAULT if name in known))

    def problem(name: str) -> Problem:
        built = known[name].build()
        return replace(built, increments=options.increments or built.increments)

    if options.write:
        for name in names:
            (options.write / name).mkdir(parents=True, exist_ok=True)
            built = problem(name)
            for peer in PEERS.values():
                if peer.takes(built):
                    peer.write(built, options.write / name)
        return 0

    for folder in (ROOT / "build", options.json.parent, (options.chart or options.json).parent):
        folder.mkdir(parents=True, exist_ok=True)
    if options.policies and not options.nacre and subprocess.run([ROOT / "scripts/build"]).returncode:
        return 1
    options.nacre = (options.nacre or ROOT / "build/nacre").absolute()
    peers, machine = _installed_peers(options), hardware()
    results = []
    for name in names:
        results.append(_measure(name, known[name], problem(name), peers, options))
        summary = summarise(results, machine)
        options.json.write_text(json.dumps(summary, indent=1) + "\n")  # an interrupted run keeps its figures
    print(table(summary))
    if options.chart:
        draw_chart(summary, options.chart)
    return 0 if nacre_is_sound(summary) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
