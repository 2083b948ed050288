import json
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest

from bench import problems
from bench.measurement import Measurement, median_run, probe_gap
from bench.nacre_run import frames_digest, measure_nacre
from bench.peers import PEERS
from bench.process import RunFailed, physical_cores, run_pinned
from bench.report import Run, WorkloadRuns, hardware, nacre_is_sound, summarise, table
from tests.bench.support import installed
from tests.cli.support import PROGRAM, ROOT

CORE = physical_cores()[-1]


def measured(seconds, increments=100, digest="same", u3=1.0):
    return Measurement("1.0", seconds, 10, [[0, 0, u3]] * increments, digest)


def bench(*arguments, status=0):
    command = [sys.executable, "-B", "-m", "bench", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


def test_a_program_is_pinned_and_charged_with_its_own_memory(tmp_path):
    script = "import os; block = b'x' * (200 << 20); print(os.sched_getaffinity(0))"
    large = run_pinned([sys.executable, "-c", script], tmp_path, [CORE])
    assert [line for _, line in large.lines] == [str({CORE})]
    assert 200 < large.peak_mib < 250
    assert run_pinned(["true"], tmp_path, [CORE]).peak_mib < 10


def test_a_failed_program_is_reported_with_its_last_words(tmp_path):
    with pytest.raises(RunFailed, match=r"exit status 3\s+diverged"):
        run_pinned(["sh", "-c", "echo diverged; exit 3"], tmp_path, [CORE])


def test_the_median_is_reported_and_a_long_run_is_not_repeated():
    times = iter([3, 1, 2, 60])
    assert median_run(lambda: measured(next(times)), 3) == (measured(2), [3, 1, 2])
    assert median_run(lambda: measured(next(times)), 3) == (measured(60), [60])


def test_speeds_compare_increments_and_growth_compares_sizes():
    peer = Run("opensees", None, 1, measured(6, increments=3, u3=1.25))
    runs = [Run("nacre", "default", 1, measured(4)), Run("nacre", "default", 2, measured(2.5)), peer]
    results = [
        WorkloadRuns("panel-1k", 1000, None, runs),
        WorkloadRuns("panel-100k", 100_000, None, [Run("nacre", "default", 1, measured(4000))]),
        WorkloadRuns("panel-1k-shuffled", 1000, "panel-1k", [Run("nacre", "default", 1, measured(5))]),
    ]
    summary = summarise(results, hardware())
    one, two, _ = summary["workloads"][0]["runs"]
    assert (one["speed_over"], one["probe_gap"]) == ({"opensees": 50}, {"opensees": 0.2})
    assert (two["thread_speedup"], two["identical_bits"]) == (1.6, True)
    assert summary["scaling"]["exponent"] == pytest.approx(1.5)
    assert summary["workloads"][2]["against_plain"]["time"] == 1.25
    assert nacre_is_sound(summary)


@pytest.mark.parametrize(
    ("second", "sound", "words"),
    [
        (Run("nacre", "default", 2, measured(1, digest="other")), False, "THE BITS DIFFER"),
        (Run("nacre", "strict", 1, failure="exit status 1"), False, "FAILED: exit status 1"),
        (Run("calculix", None, 1, failure="exit status 201"), True, "FAILED: exit status 201"),
    ],
)
def test_a_fault_is_shown_and_only_one_of_nacre_fails_the_benchmark(second, sound, words):
    runs = [Run("nacre", "default", 1, measured(2)), second]
    summary = summarise([WorkloadRuns("panel-1k", 1024, None, runs)], hardware())
    assert nacre_is_sound(summary) == sound
    assert words in table(summary)


@pytest.mark.parametrize("path", ["VTKHDF/PointData/RM", "frames/gates"])
def test_the_digest_sees_one_bit(tmp_path, path):
    digests = set()
    for value in (1.0, np.nextafter(1.0, 2)):
        with h5py.File(tmp_path / "a.h5", "w") as file:
            file.update({"VTKHDF/PointData/RM": np.ones((4, 3)), "frames/gates": np.ones((4, 3))})
            file[path][-1, -1] = value
        digests.add(frames_digest(tmp_path / "a.h5"))
    assert len(digests) == 2


@pytest.mark.parametrize("peer", PEERS.values(), ids=PEERS)
def test_a_peer_solves_the_same_problem(tmp_path, peer):
    # A flat plate under even pressure, past its first peak: the lowest modes, which this mesh resolves for
    # any element, carry the motion.
    problem = replace(problems.plate(), time_step=4e-4, increments=16)
    theirs = peer.measure(installed(peer.program), problem, tmp_path, CORE)
    # A load that comes half an increment late gives 8 %.
    assert probe_gap(theirs, measure_nacre(PROGRAM, problem, tmp_path, [CORE], strict=False)) < 0.05


def test_the_command_times_nacre_and_writes_its_figures(tmp_path):
    outputs = ["--json", tmp_path / "a.json", "--chart", tmp_path / "a.svg"]
    choice = ["--peers", "--increments", "2", "--repeats", "1", "--nacre", PROGRAM]
    assert "nacre --strict" in bench("panel-1k", "panel-1k-shuffled", *choice, *outputs).stdout
    plain, shuffled = json.loads((tmp_path / "a.json").read_text())["workloads"]
    assert {(run["policy"], run["increments"]) for run in plain["runs"]} == {("default", 2), ("strict", 2)}
    assert shuffled["against_plain"]["probe_gap"] < 1e-8
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")


def test_the_command_writes_inputs_alone(tmp_path):
    bench("cantilever", "--write", tmp_path)
    assert (tmp_path / "cantilever/job.inp").read_text() == (ROOT / "cases/cantilever.inp").read_text()
    assert len(list(tmp_path.glob("cantilever/job.*"))) == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["panel-2k"], "panel-1k"), (["--peers-dir", "missing"], "missing"), (["--threads", "0"], "above 0")],
)
def test_bad_usage(arguments, cause):
    assert cause in bench(*arguments, status=2).stderr.splitlines()[-1]
