import csv
import shutil
from pathlib import Path

import h5py
import numpy as np
import pytest

from tests.cli.strips import inspect
from tests.cli.support import FIELDS, cantilever, column, field, label, nacre


@pytest.fixture
def copy(solved, tmp_path):
    return Path(shutil.copy(solved / "strip.vtkhdf", tmp_path))


def test_summary(solved, result):
    summary = inspect(solved)
    expected = {"title": "Steel strip", "complete": True, "policy": "default", "nodes": 27, "elements": 16}
    assert {key: summary[key] for key in expected} == expected
    assert summary["frames"] == len(result["frames/time"]) == sum(step["frames"] for step in summary["steps"])
    assert summary["last_time"] == 12 * 2**-9
    assert {"name": "TIP", "size": 3} in summary["node_sets"]
    (only,) = summary["steps"]
    assert [only[key] for key in ("frames", "nlgeom", "increment", "period")] == [13, True, 2**-9, 12 * 2**-9]
    assert [only[key] for key in ("alpha", "beta", "gamma")] == pytest.approx([-0.1, 0.3025, 0.6])
    assert summary["worst_gates"]["N2-R_u"] == np.nanmax(column(result["frames/gates"], "N2-R_u"))
    assert "frame" not in summary
    assert "Steel strip" in nacre("inspect", "strip.vtkhdf", cwd=solved).stdout


@pytest.mark.parametrize("k", [0, 5, -1])
def test_frame_agrees_with_h5py(solved, result, k):
    frame = inspect(solved, "--frame", str(k))["frame"]
    assert [frame[key] for key in ("time", "step", "increment")] == [
        result["frames"][key][k] for key in ("time", "step", "increment")
    ]
    for key, table in (("gates", "frames/gates"), ("energies", "frames/energy")):
        assert list(frame[key]) == list(result[table].attrs["columns"].astype(str))
        assert list(frame[key].values()) == [None if np.isnan(value) else value for value in result[table][k]]
    labels = result["model/node_labels"][:]
    for name in FIELDS:
        values, extremes = field(result, name)[k], frame["extremes"][name]
        assert extremes["magnitude"]["value"] == pytest.approx(
            np.linalg.norm(values, axis=1).max(), rel=1e-14
        )
        for i, component in enumerate(values.T):
            assert extremes["min"][i] == {"value": component.min(), "node": labels[component.argmin()]}
            assert extremes["max"][i] == {"value": component.max(), "node": labels[component.argmax()]}
    values = result["VTKHDF/CellData/SM"][:].reshape(13, 16, 3)[k, :, 0]
    largest = {"value": values.max(), "element": result["model/element_labels"][values.argmax()]}
    assert frame["element_extremes"]["SM"]["max"][0] == largest
    assert (
        f"Frame {frame['index']}:" in nacre("inspect", "strip.vtkhdf", "--frame", str(k), cwd=solved).stdout
    )


@pytest.mark.parametrize(
    ("options", "name", "nodes"),
    [
        (["--nset", "tip"], "U", [label(8, j) for j in range(3)]),
        (["--nset", "ROOT", "--field", "rm"], "RM", [label(0, j) for j in range(3)]),
        (["--node", "02004", "--field", "AR"], "AR", [2004]),
    ],
)
def test_history_has_every_bit(solved, result, options, name, nodes):
    header, *rows = csv.reader(nacre("history", "strip.vtkhdf", *options, cwd=solved).stdout.splitlines())
    assert header == ["step", "time", "node", f"{name}1", f"{name}2", f"{name}3"]
    labels = list(result["model/node_labels"])
    frames = zip(result["frames/step"], result["frames/time"], field(result, name), strict=True)
    expected = [
        [step, time, node, *values[labels.index(node)]] for step, time, values in frames for node in nodes
    ]
    assert [[float(word) for word in row] for row in rows] == expected
    assert any(row[3:] != [0, 0, 0] for row in expected)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["history", "strip.vtkhdf"], "--nset NAME or --node LABEL"),
        (["history", "strip.vtkhdf", "--nset", "TIP", "--node", "1000"], "excludes"),
        (["history", "strip.vtkhdf", "--nset", "TOP"], "TIP (3)"),
        (["history", "strip.vtkhdf", "--node", "7"], "no node 7"),
        (["history", "strip.vtkhdf", "--node", "9" * 30], "whole number"),
        (["history", "strip.vtkhdf", "--node", "1000", "--field", "T"], "U, UR, V"),
        (["history", "strip.vtkhdf", "--node", "1000", "--field", "U", "--sum"], "RF or RM, not U"),
        (["history", "strip.vtkhdf", "--element", "1000", "--field", "U"], "a field of nodes"),
        (["history", "strip.vtkhdf", "--element", "1000", "--field", "SPLY"], "with plies"),
        (["history", "strip.vtkhdf", "--element", "7"], "no element 7"),
        (["history", "strip.vtkhdf", "--elset", "TIP"], "STRIP (16)"),
        (["history", "strip.vtkhdf", "--energy", "--field", "U"], "excludes"),
        (["history", "strip.inp", "--node", "1000"], "not a nacre result"),
        (["inspect", "strip.vtkhdf", "--frame", "99"], "no frame 99"),
        (["inspect", "strip.vtkhdf", "--frame", "-99"], "no frame -99"),
        (["inspect", "missing.vtkhdf"], "No such file"),
    ],
)
def test_bad_request(solved, arguments, cause):
    done = nacre(*arguments, cwd=solved, status=2)
    assert cause in done.stderr
    assert done.stdout == ""


def test_damaged_file(copy):
    whole = copy.read_bytes()
    for damaged in (whole[: len(whole) // 2], whole.replace(b"NSteps", b"NStops")):
        copy.write_bytes(damaged)
        error = nacre("inspect", copy.name, cwd=copy.parent, status=2).stderr
        assert error.startswith("error: strip.vtkhdf is damaged: ")
        assert error.count("\n") == 1


@pytest.mark.parametrize("frames", [0, 2])
def test_incomplete_file_shows_only_committed_frames(copy, frames):
    with h5py.File(copy, "r+") as file:
        file.attrs.modify("complete", 0)
        file["VTKHDF/Steps"].attrs.modify("NSteps", frames)
    assert inspect(copy.parent)["frames"] == frames
    assert "incomplete" in nacre("inspect", copy.name, cwd=copy.parent).stdout
    nacre("inspect", copy.name, "--frame", str(frames), cwd=copy.parent, status=2)
    done = nacre("history", copy.name, "--node", "1008", cwd=copy.parent)
    assert len(done.stdout.splitlines()) == 1 + frames
    assert "incomplete" in done.stderr


def test_output_that_cannot_be_written_is_status_3(solved, tmp_path):
    with (tmp_path / "tip.csv").open("w") as output:
        arguments = ["history", "strip.vtkhdf", "--nset", "TIP"]
        done = nacre(*arguments, cwd=solved, status=3, stdout=output, file_size_limit=100)
    assert "standard output" in done.stderr


def test_odd_text_stays_text(copy):
    odd = b'\x1b[2J {} "\xc2\xb5" \xff\xc2\x9b\xed\xa0\x80\xe2'
    shown = r'\x1b[2J {} "µ" \xff\xc2\x9b\xed\xa0\x80\xe2'
    with h5py.File(copy, "r+") as file:
        file["model"].attrs["title"] = np.bytes_(odd)
        del file["model/node_sets/name"]
        file["model/node_sets/name"] = np.array([odd, b"B\n,"])
    assert nacre("inspect", copy.name, cwd=copy.parent).stdout.count(shown) == 2
    assert inspect(copy.parent)["title"].startswith('\x1b[2J {} "µ" \ufffd')
    assert shown in nacre("history", copy.name, "--nset", "none", cwd=copy.parent, status=2).stderr
    assert nacre("history", copy.name, "--nset", odd, cwd=copy.parent).stdout.startswith("step,time,node,U1,")


def test_odd_file_name_stays_text(tmp_path):
    (tmp_path / "\x1b[2J {}.inp").write_text(cantilever())
    assert r"\x1b[2J {}.vtkhdf" in nacre("run", "\x1b[2J {}.inp", cwd=tmp_path).stdout
