import json
import os
import pty
import re
import signal
import subprocess

import h5py
import numpy as np
import pytest

from tests.cli.support import (
    DENSITY,
    FIELDS,
    LENGTH,
    PROGRAM,
    THICKNESS,
    WIDTH,
    cantilever,
    column,
    field,
    nacre,
    step,
)

EARLIER = b"an earlier result"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.inp").write_text(cantilever())
    (tmp_path / "a.vtkhdf").write_bytes(EARLIER)
    return tmp_path


def untouched(folder):
    names = sorted(path.name for path in folder.iterdir())
    return names == ["a.inp", "a.vtkhdf"] and (folder / "a.vtkhdf").read_bytes() == EARLIER


def test_help_and_version(tmp_path):
    assert re.fullmatch(r"nacre \d+\.\d+\.\d+\n", nacre("--version", cwd=tmp_path).stdout)
    overview = nacre("--help", cwd=tmp_path).stdout
    for command, word in {
        "run": "--strict",
        "check": "DECK",
        "inspect": "--json",
        "history": "--nset",
    }.items():
        assert command in overview
        assert word in nacre(command, "--help", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Usage"),
        (["solve", "a.inp"], 'no command "solve"'),
        (["a.inp"], "nacre run DECK"),
        (["--fast"], "--fast"),
        (["run"], "DECK"),
        (["run", "missing.inp"], "missing.inp"),
        (["run", "a.inp", "--fast"], "--fast"),
        (["run", "a.inp", "--threads", "0"], "--threads"),
        (["run", "a.inp", "--threads", "two"], "whole number"),
        (["run", "a.inp", "--restart"], "cannot restart"),
        (["run", "a.inp", "-o", "./a.inp"], "the deck itself"),
        (["run", "a.inp", "-o", "."], "folder"),
        (["run", "a.inp", "-o", "new/"], "folder"),
        (["run", "a.inp", "-o", ""], "empty"),
    ],
)
def test_bad_usage_changes_nothing(folder, arguments, cause):
    done = nacre(*arguments, cwd=folder, status=2)
    assert cause in done.stderr
    assert done.stdout == ""
    assert untouched(folder)
    assert (folder / "a.inp").read_text() == cantilever()


def test_output_never_replaces_another_deck_or_a_pipe(folder):
    (folder / "mesh.inp").write_text("*NODE\n")
    os.mkfifo(folder / "pipe")
    assert "input deck" in nacre("run", "a.inp", "-o", "mesh.inp", cwd=folder, status=2).stderr
    assert "regular file" in nacre("run", "a.inp", "-o", "pipe", cwd=folder, status=2).stderr


@pytest.mark.parametrize("command", ["run", "check"])
def test_bad_deck_gets_its_line_and_changes_nothing(folder, command):
    text = cantilever().replace("MATERIAL=STEEL", "MATERIAL=STEAL")
    (folder / "a.inp").write_text(text)
    line = text[: text.index("STEAL")].count("\n") + 1
    assert nacre(command, "a.inp", cwd=folder, status=2).stderr.startswith(f"a.inp:{line}: error: ")
    assert untouched(folder)


def test_result_file_in_place_of_a_deck(solved):
    assert "use nacre inspect" in nacre("check", "strip.vtkhdf", cwd=solved, status=2).stderr


def test_deck_without_steps_checks_but_does_not_run(folder):
    (folder / "a.inp").write_text(cantilever(steps=""))
    assert re.search(r"Steps +none", nacre("check", "a.inp", cwd=folder).stdout)
    assert "step" in nacre("run", "a.inp", cwd=folder, status=2).stderr.lower()
    assert untouched(folder)


def test_check_prints_mass_and_loads(folder):
    report = nacre("check", "a.inp", cwd=folder).stdout

    def numbers(name):
        return [float(word) for word in re.search(rf"^{name}  +([^(\n]+)", report, re.M)[1].split(",")]

    assert numbers("Nodes") == [27]
    assert numbers("Mass") == pytest.approx([LENGTH * WIDTH * THICKNESS * DENSITY])
    assert numbers("Centre of mass") == pytest.approx([LENGTH / 2, WIDTH / 2, 0])
    assert numbers("Total force") == pytest.approx([0, 0, -30])
    assert numbers("Total moment") == pytest.approx([-30 * WIDTH / 2, 30 * LENGTH, 0])
    assert untouched(folder)


def test_run_logs_on_one_stream_and_sums_up_on_the_other(folder):
    done = nacre("run", "a.inp", "--threads", "1", cwd=folder)
    assert re.search(r"default policy, \w+ kernels, 1 thread\n", done.stderr)
    assert "144 free DOFs (120 positive and 24 null dimensions)" in done.stderr  # 24 free smooth nodes
    assert re.search(r"^100%  step 1  increment 8 .* left 0:00:00$", done.stderr, re.M)
    assert "\x1b" not in done.stderr
    for heading in ("Energy remainder", "Corrections", "Worst gates", "N2-R_u", "Wall time"):
        assert heading in done.stdout
    with h5py.File(folder / "a.vtkhdf") as file:
        peak = np.linalg.norm(field(file, "U"), axis=2).max()
    assert float(re.search(r"Peak displacement +(\S+)", done.stdout)[1]) == pytest.approx(peak, rel=1e-5)
    assert not (folder / "a.partial.vtkhdf").exists()


def test_progress_on_a_terminal_is_one_line_that_is_erased(folder):
    screen, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm"}
    subprocess.run(
        [PROGRAM, "run", "a.inp"],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=terminal,
        check=True,
    )
    os.write(terminal, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"\r100%" in shown
    assert shown.endswith(b"left 0:00:00\x1b[K\r\x1b[KEND")


def test_quiet_run_says_nothing_and_writes_to_the_current_folder(folder):
    (folder / "a.inp").write_text(cantilever().replace("TYPE=S4", "TYPE=S4R"))
    here = folder / "here"
    here.mkdir()
    assert "note: " in nacre("check", "../a.inp", cwd=here).stderr
    done = nacre("run", "../a.inp", "--quiet", cwd=here)
    assert (done.stdout, done.stderr) == ("", "")
    assert h5py.is_hdf5(here / "a.vtkhdf")
    assert (folder / "a.vtkhdf").read_bytes() == EARLIER


def pendulum(increments):
    """The strip on a hinge, pulled down and back: it swings through 270 degrees, and so past pi."""
    hinged = cantilever(step(increments)).replace("ROOT, 1, 6", "ROOT, 1, 3")
    return hinged.replace("*CLOAD\n", "*CLOAD\nTIP, 1, -10\n")


def test_failed_step_keeps_its_frames_and_the_earlier_result(folder):
    (folder / "a.inp").write_text(pendulum(1000))
    error = nacre("run", "a.inp", "--strict", cwd=folder, status=1).stderr
    found = re.search(r"error: increment (\d+), to time (\S+), failed: N5: .* pi; worst at node \d+", error)
    frames = int(found[1])  # the start, and each increment before this one
    assert frames > 100
    assert float(found[2]) == pytest.approx(frames * 2**-9)
    assert f"a.partial.vtkhdf holds {frames} committed frames" in error
    assert (folder / "a.vtkhdf").read_bytes() == EARLIER
    summary = json.loads(nacre("inspect", "a.partial.vtkhdf", "--json", cwd=folder).stdout)
    assert (summary["complete"], summary["policy"], summary["frames"]) == (False, "strict", frames)

    (folder / "a.inp").write_text(pendulum(frames - 1))
    assert "a.partial.1.vtkhdf" in nacre("run", "a.inp", "--strict", cwd=folder).stderr
    with h5py.File(folder / "a.partial.1.vtkhdf") as failed, h5py.File(folder / "a.vtkhdf") as shorter:
        assert np.abs(field(failed, "UR")[-1]).max() == pytest.approx(np.pi, abs=0.05)
        for name in FIELDS:
            assert np.array_equal(field(failed, name), field(shorter, name))


def test_default_policy_swings_past_pi(folder):
    (folder / "a.inp").write_text(pendulum(1000))
    nacre("run", "a.inp", cwd=folder)
    with h5py.File(folder / "a.vtkhdf") as result:
        rotation = field(result, "UR")
    assert np.abs(rotation).max() > 1.25 * np.pi
    assert np.abs(np.diff(rotation, axis=0)).max() < 0.1


def test_thinned_frames_are_those_of_the_full_run(folder):
    (folder / "thin.inp").write_text(cantilever(step(output="*OUTPUT, FIELD, FREQUENCY=3\n")))
    nacre("run", "a.inp", cwd=folder)
    nacre("run", "thin.inp", cwd=folder)
    kept = [0, 3, 6, 8]
    with h5py.File(folder / "a.vtkhdf") as full, h5py.File(folder / "thin.vtkhdf") as thin:
        assert list(thin["frames/increment"]) == kept
        assert list(thin["frames/time"]) == [n * 2**-9 for n in kept]
        assert np.array_equal(
            column(thin["frames/energy"], "strain"), column(full["frames/energy"], "strain")[kept]
        )
        for name in FIELDS:
            assert np.array_equal(field(thin, name), field(full, name)[kept])


@pytest.mark.parametrize("policy", [[], ["--strict"]])
def test_one_and_two_threads_write_the_same_file(folder, policy):
    (folder / "a.inp").write_text(cantilever(step(3, increment=2**-14, load=-1.0), along=32, across=8))
    for threads in "12":
        nacre("run", "a.inp", "--threads", threads, "-o", threads, *policy, cwd=folder)
    assert (folder / "1").read_bytes() == (folder / "2").read_bytes()


def test_no_room_for_the_file_is_status_3(folder):
    assert "File too large" in nacre("run", "a.inp", cwd=folder, status=3, file_size_limit=1000).stderr
    assert "No such file" in nacre("run", "a.inp", "-o", "missing/a.vtkhdf", cwd=folder, status=3).stderr
    assert untouched(folder)


def test_no_room_for_a_frame_is_status_3_and_keeps_the_others(folder):
    (folder / "a.inp").write_text(cantilever(step(1500, nlgeom="NO")))
    done = nacre("run", "a.inp", cwd=folder, status=3, file_size_limit=5_000_000)
    assert "a.partial.vtkhdf: File too large" in done.stderr
    assert (folder / "a.vtkhdf").read_bytes() == EARLIER
    nacre("run", "a.inp", "-o", "whole.vtkhdf", cwd=folder)
    with h5py.File(folder / "a.partial.vtkhdf") as partial, h5py.File(folder / "whole.vtkhdf") as whole:
        frames = partial["VTKHDF/Steps"].attrs["NSteps"]
        assert 0 < frames < 1501
        assert partial.attrs["complete"] == 0
        assert np.array_equal(field(partial, "U"), field(whole, "U")[:frames])


def test_live_run_can_be_read_but_not_run_again(folder):
    (folder / "a.inp").write_text(cantilever(step(900_000, output="*OUTPUT, FIELD, FREQUENCY=900000\n")))
    with subprocess.Popen([PROGRAM, "run", "a.inp"], cwd=folder, stderr=subprocess.PIPE, text=True) as live:
        try:
            assert any("left" in line for line in live.stderr)
            assert "in use" in nacre("run", "a.inp", cwd=folder, status=3).stderr
            while live.poll() is None and not holds_a_frame_and_samples(folder / "a.partial.vtkhdf"):
                pass
            assert live.poll() is None
        finally:
            live.kill()
    summary = json.loads(nacre("inspect", "a.partial.vtkhdf", "--json", cwd=folder).stdout)
    assert (summary["complete"], summary["frames"]) == (False, 1)
    # The only frame is at rest, but the history and the peaks went on.
    last = nacre("history", "a.partial.vtkhdf", "--energy", cwd=folder).stdout.splitlines()[-1].split(",")
    assert float(last[1]) >= 200 * 2**-9
    assert summary["peaks"]["U"]["value"] > 0


@pytest.mark.parametrize("request_to_stop", [signal.SIGINT, signal.SIGTERM])
def test_interrupted_run_closes_its_file_and_ends_by_the_signal(folder, request_to_stop):
    (folder / "a.inp").write_text(cantilever(step(900_000)))
    with subprocess.Popen(
        [PROGRAM, "run", "a.inp"],
        cwd=folder,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(request_to_stop, signal.SIG_DFL),  # a background job ignores SIGINT
    ) as live:
        assert any("left" in line for line in live.stderr)
        live.send_signal(request_to_stop)
        assert "Stopped. a.partial.vtkhdf holds" in live.stderr.read()
    assert live.returncode == -request_to_stop
    assert (folder / "a.vtkhdf").read_bytes() == EARLIER
    with h5py.File(folder / "a.partial.vtkhdf") as file:
        assert file.attrs["complete"] == 0
        assert list(file["history/time"]) == list(file["frames/time"])
        steps = file["VTKHDF/Steps"]
        assert len(field(file, "RM")) == len(steps["Values"]) == steps.attrs["NSteps"] >= 3


def holds_a_frame_and_samples(path):
    try:
        with h5py.File(path) as file:
            return file["VTKHDF/Steps"].attrs["NSteps"] == 1 and file["history"].attrs["count"] > 200
    except (OSError, KeyError):  # opened in the middle of a commit
        return False
