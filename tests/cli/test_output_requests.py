"""Frames, history and peaks at their own rates, through several steps."""

import re

import h5py
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.cli.strips import CLAMP, PLAIN, Solved, dynamic, mesh, node, static, tip_load
from tests.cli.support import ROOT, nacre

DAMPED = mesh(8) + PLAIN.replace("*DENSITY", "*DAMPING, ALPHA=5\n*DENSITY") + CLAMP
LOAD = tip_load(3, 1, 8)
SPARSE = f"""*OUTPUT, FIELD, FREQUENCY=25
*NODE OUTPUT
UT
*ELSET, ELSET=FIRST
{node(0, 0)}, {node(0, 1)}
*OUTPUT, HISTORY, FREQUENCY=1
*NODE OUTPUT, NSET=ROOT
RF, S
*ELEMENT OUTPUT, ELSET=FIRST
S, SF
*OUTPUT, HISTORY, FREQUENCY=7
*NODE OUTPUT, NSET=TIP
U3, V
"""


@pytest.fixture(scope="module")
def dense(tmp_path_factory):
    return Solved(tmp_path_factory.mktemp("dense"), DAMPED + dynamic(300, LOAD), "--threads", "1")


@pytest.fixture(scope="module")
def sparse(tmp_path_factory):
    return Solved(tmp_path_factory.mktemp("sparse"), DAMPED + dynamic(300, LOAD + SPARSE), "--threads", "2")


@pytest.fixture(scope="module")
def stepped(tmp_path_factory):
    steps = f"*STEP, NLGEOM\n*STATIC, DIRECT\n0.25, 1\n{LOAD}*END STEP\n*STEP\n*FREQUENCY\n2\n*END STEP\n"
    steps += "*STEP\n*DYNAMIC\n0.001, 0.1\n*CLOAD, OP=NEW\n*OUTPUT, FIELD, NUMBER INTERVAL=4\n"
    steps += "*NODE OUTPUT\nU\n*NODE PRINT, NSET=TIP\nV\n*END STEP\n*STEP\n*FREQUENCY\n2\n*END STEP\n"
    return Solved(tmp_path_factory.mktemp("stepped"), mesh(8) + PLAIN + CLAMP + steps)


def test_a_list_of_variables_limits_the_frames(dense, sparse):
    assert set(sparse.file["VTKHDF/PointData"]) == {"U", "NodeLabel"}
    assert set(sparse.file["VTKHDF/CellData"]) == {"ElementLabel"}
    assert_array_equal(sparse.at_nodes("U"), dense.at_nodes("U")[::25])
    assert list(sparse.inspect("--frame", "3")["frame"]["extremes"]) == ["U"]


@pytest.mark.parametrize(
    ("options", "increments", "tolerance"),
    [
        (["--nset", "ROOT", "--field", "RM"], range(301), 0),
        (["--node", "2", "--field", "S"], range(301), 1e-7),
        (["--elset", "NEAR", "--field", "MISES"], None, 0),
        (["--element", "2", "--field", "SM"], range(301), 1e-7),
        (["--nset", "TIP"], [*range(0, 301, 7), 300], 0),
        (["--nset", "TIP", "--frames"], range(0, 301, 25), 0),
        (["--node", "401"], range(0, 301, 25), 0),
        (["--node", "401", "--field", "V"], None, 0),
        (["--energy"], range(301), 0),
    ],
)
def test_history_has_the_values_of_the_frames_that_were_not_kept(
    dense, sparse, options, increments, tolerance
):
    header, every = dense.history(*options, "--frames")
    if increments is None:
        done = sparse.command("history", *options, status=2)
        assert "output request" in done.stderr
        assert done.stdout == ""
        return
    found = sparse.history(*options)
    assert found[0] == header
    assert_allclose(found[1], every[np.isin(every[:, 1] * 256, increments)], rtol=tolerance)


def test_history_of_elements(dense):
    header, rows = dense.history("--elset", "far")
    names = [f"{part}_{face}" for face in ("bottom", "top") for part in ("S11", "S22", "S12", "MISES")]
    assert header == ["step", "time", "element", *names]
    assert list(rows[:8, 2]) == dense.elements[8:]
    assert_array_equal(rows[:, 3:], dense.at_elements("S")[:, 8:].reshape(-1, 8))


def test_the_ledger_adds_up(sparse):
    """A constant load does the work F u, and mass damping takes alpha times twice the kinetic energy."""
    header, rows = sparse.history("--energy")
    assert header == ["step", "time", "kinetic", "strain", "drill", "damping", "external_work", "remainder"]
    time, kinetic, strain, drill, damping, work, remainder = rows[:, 1:].T
    assert_allclose(kinetic + strain + drill + damping - work, remainder, atol=1e-18)
    assert_allclose(work[-1], sparse.history("--nset", "TIP")[1][-3:, 5] @ [0.25, 0.5, 0.25], rtol=1e-9)
    assert damping[-1] == pytest.approx(5 * (kinetic[1:] + kinetic[:-1]) @ np.diff(time), rel=0.03)
    assert abs(remainder).max() < 0.02 * work.max()


def test_reactions_are_summed_with_their_inertia(tmp_path):
    """8 kg, driven at 2 m/s²."""
    drive = "*BOUNDARY, TYPE=ACCELERATION\nALL, 3, 3, 2\n"
    run = Solved(tmp_path, mesh(8) + PLAIN + "*BOUNDARY\nALL, 1, 2\nALL, 4, 6\n" + dynamic(3, drive))
    header, rows = run.history("--nset", "ALL", "--sum")
    assert header == ["step", "time", "RF1", "RF2", "RF3"]
    assert_allclose(rows[:, 2:], [[0, 0, 16]] * 4, atol=1e-8)


def test_peaks_are_found_between_the_frames(dense, sparse):
    summary = sparse.inspect()
    assert len(summary["peaks"]) == 10
    assert len(summary["element_peaks"]) == 6
    for member, place, read, labels in (
        ("peaks", "node", dense.at_nodes, dense.nodes),
        ("element_peaks", "element", dense.at_elements, dense.elements),
    ):
        for name, peak in summary[member].items():
            values = read(name)
            at = values[round(peak["time"] * 256), labels.index(peak[place])]
            if peak["component"] == f"|{name}|":
                found, largest = np.linalg.norm(at), np.linalg.norm(values, axis=2).max()
            else:
                data = dense.file[f"VTKHDF/{'Point' if place == 'node' else 'Cell'}Data/{name}"]
                found = at[list(data.attrs["columns"].astype(str)).index(peak["component"])]
                largest = abs(values).max()
            assert (peak["value"], abs(peak["value"])) == pytest.approx((found, largest), rel=1e-7), name
    # A sudden load nearly doubles the static 0.2 mm, half a period of 8.077 Hz later. No frame falls there.
    peak = summary["peaks"]["U"]
    assert peak["value"] == pytest.approx(2e-4 * (1 + np.exp(-2.5 / (2 * 8.077))), rel=0.03)
    assert peak["time"] == pytest.approx(0.5 / 8.077, abs=0.008)
    assert peak["value"] > 1.1 * abs(sparse.at_nodes("U")).max()
    assert re.search(
        rf"\|U\| +{peak['value']:.6g} +1 +{peak['time']:.6g} +node {peak['node']}\n",
        sparse.command("inspect").stdout,
    )


def test_frames_of_static_frequency_and_automatic_steps(stepped):
    frames = {name: list(values) for name, values in stepped.file["frames"].items()}
    assert frames["step"] == [1] * 5 + [2] * 2 + [3] * 5 + [4] * 2
    assert frames["kind"] == [1] * 5 + [2] * 2 + [0] * 5 + [2] * 2
    assert frames["load_factor"][:5] == [0, 0.25, 0.5, 0.75, 1]
    assert_allclose(frames["time"], [0, 0.25, 0.5, 0.75, 1, 1, 1, 1, 1.025, 1.05, 1.075, 1.1, 1.1, 1.1])
    assert_array_equal(np.isfinite(frames["frequency_hz"]), np.equal(frames["kind"], 2))
    assert all(np.diff(stepped.file["VTKHDF/Steps/Values"]) > 0)
    assert_allclose(stepped.file["VTKHDF/Steps/Values"][-2:], [2.1, 3.1])
    assert_allclose(abs(stepped.at_nodes("U")[5:7]).max(axis=(1, 2)), 1)
    for values in (stepped.at_nodes("RF"), stepped.at_nodes("S"), stepped.at_elements("SF")):
        assert np.isfinite(values[:5]).all()
        assert np.isnan(values[5:]).all()


def test_reports_of_those_steps(stepped):
    summary = stepped.inspect("--frame", "5")
    steps = summary["steps"]
    assert [step["procedure"] for step in steps] == ["static", "frequency", "dynamic", "frequency"]
    assert [step.get("automatic") for step in steps] == [False, None, True, None]
    assert len(steps[1]["frequencies_hz"]) == 2
    assert steps[1]["frequencies_hz"][0] == summary["frame"]["frequency_hz"] == pytest.approx(8.077, rel=0.01)
    assert list(summary["frame"]["extremes"]) == ["U", "UR"]
    assert steps[0]["peaks"]["U"]["value"] == pytest.approx(2e-4, rel=0.01)
    assert summary["peaks"]["U"]["value"] < 3e-4  # a mode's is 1
    assert (steps[0]["peaks"]["V"]["value"], summary["peaks"]["V"]["step"]) == (0, 3)

    for text in (stepped.done.stdout, stepped.command("inspect").stdout):
        assert re.search(r"Step 2, mode 1 +8\.\d+ Hz", text)
    assert "load factor 0.5" in stepped.command("inspect", "--frame", "2").stdout
    assert re.search(r"^100%  step 3 ", stepped.done.stderr, re.M)
    checked = nacre("check", "strip.inp", cwd=stepped.path.parent).stdout
    for words in (
        "nonlinear static, period 1, increment 0.25\n",
        "frequency, 2 modes",
        "automatic increments from",
    ):
        assert words in checked


def test_history_takes_each_step_from_where_it_is_kept(stepped):
    rows = stepped.history("--node", "801", "--field", "V")[1]
    assert list(rows[:, 0]) == [1] * 5 + [3] * (stepped.file["frames/increment"][11] + 1)
    assert np.isfinite(rows).all()
    assert len(stepped.history("--node", "801")[1]) == 14
    assert_allclose(
        stepped.history("--nset", "ROOT", "--sum")[1][:, 4], [0, -0.25, -0.5, -0.75, -1], atol=1e-8
    )
    assert "no RF at those nodes in step 3" in stepped.command("history", "--nset", "ROOT", "--sum").stderr


def test_steps_with_one_request_share_a_history(tmp_path):
    run = Solved(tmp_path, DAMPED + static(LOAD + "*NODE PRINT, NSET=TIP\nU\n") + dynamic(2, ""))
    assert [name for name in run.file["history"] if name.isdigit()] == ["1"]
    assert list(run.file["history/1/step"]) == [1, 1, 2, 2, 2]
    assert "S" in run.file["VTKHDF/CellData"]  # a printed request does not limit the frames


def test_fixed_increments_give_the_first_frame_past_each_time_mark(tmp_path):
    run = Solved(tmp_path, DAMPED + dynamic(11, LOAD + "*OUTPUT, FIELD, TIME INTERVAL=0.3\n", 0.12))
    assert list(run.file["frames/increment"]) == [0, 3, 5, 8, 10, 11]


def test_frames_go_on_where_the_history_of_a_killed_run_ends(tmp_path):
    run = Solved(tmp_path, DAMPED + dynamic(9, LOAD + "*NODE PRINT, NSET=TIP\nU\n"))
    whole = [run.history(*options)[1] for options in (["--nset", "TIP"], ["--energy"])]
    run.file.close()
    with h5py.File(run.path, "r+") as file:
        for group, data in (("history", "energy"), ("history/1", "nodes/U")):
            file[group].attrs.modify("count", 4)
            file[group][data][-2:] = 7
    assert_array_equal(run.history("--nset", "TIP")[1], whole[0])
    assert_array_equal(run.history("--energy")[1], whole[1])


def test_a_file_without_history_and_peaks_is_read():
    folder, name = ROOT / "tests/results", "format-1.vtkhdf"
    assert "Peaks" not in nacre("inspect", name, cwd=folder).stdout
    assert (
        nacre("history", name, "--energy", cwd=folder).stdout.splitlines()[2]
        == "1,0.25,1.5,1.25,1.125,0,2,1.875"
    )
    assert "has no S" in nacre("history", name, "--element", "10", cwd=folder, status=2).stderr
