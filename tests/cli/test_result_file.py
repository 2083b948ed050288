import json
import math
import os
import subprocess
import sys
from pathlib import Path

import h5py
import numpy as np
import pytest

from tests.cli.strips import CLAMP, STEEL, Solved, dynamic, mesh, static, tip_load
from tests.cli.support import LENGTH, ROOT, THICKNESS, WIDTH, column, label


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    """Triangles and quadrilaterals, plies, every field in frames and history, and each kind of step."""
    sections = STEEL + "*SHELL SECTION, ELSET=NEAR, MATERIAL=STEEL, OFFSET=0.25\n0.01\n"
    sections += "*SHELL SECTION, ELSET=FAR, COMPOSITE\n0.004, , STEEL, 30\n0.005, , STEEL\n"
    lists = "*NODE OUTPUT, NSET=TIP\nU, V, A, RF, SF, SE, S\n*ELEMENT OUTPUT, ELSET=FAR\nSF, SE, S\n"
    steps = static(f"{tip_load(3, 1, 4)}*OUTPUT, FIELD\n{lists}*OUTPUT, HISTORY\n{lists}")
    steps += "*STEP\n*FREQUENCY\n2\n*END STEP\n" + dynamic(3, "*CLOAD, OP=NEW\n")
    return Solved(
        tmp_path_factory.mktemp("varied"), mesh(4, split=lambda i, j: i == j) + sections + CLAMP + steps
    )


def contents(group):
    """Yields every dataset and attribute by each of its paths."""
    for name in group.attrs:
        yield f"{group.name}@{name}", np.asarray(group.attrs[name])
    if isinstance(group, h5py.Dataset):
        yield group.name, group
    else:
        for member in group.values():
            yield from contents(member)


def expanded(objects, placeholder, values):
    """Repeats each entry that has the placeholder in its path, for each value."""
    result = {}
    for path, entry in objects.items():
        for value in values if placeholder in path else [placeholder]:
            result |= json.loads(json.dumps({path: entry}).replace(placeholder, value))
    return result


def test_file_is_as_described(varied):
    result = varied.file
    schema = json.loads((ROOT / "schemas/result-file.json").read_text())
    described = expanded(
        expanded(schema["objects"], "{step}", list(result["steps"])), "{history}", ["1", "2"]
    )
    for placeholder, fields in schema["fields"].items():
        described = expanded(described, placeholder, fields)
    # The first history has only nodes, and the second only elements.
    for empty in ("/history/1/elements/", "/history/2/nodes/"):
        described = {
            path: entry
            for path, entry in described.items()
            if not path.startswith(empty) or "members" in path
        }
    found = dict(contents(result))
    assert sorted(found) == sorted(described)

    sizes = {"frames": result["VTKHDF/Steps"].attrs["NSteps"], "nodes": 15, "elements": 10, "corners": 36}
    sizes |= {"samples": result["history"].attrs["count"], "samples_1": 6, "samples_2": 6}
    sizes |= {"nodes_1": 3, "elements_2": 4, "components_SPLY": 24}
    for path, entry in described.items():
        item = found[path]
        if "link_to" in entry:
            assert item == found[entry["link_to"]], path
            continue
        assert ("text" if item.dtype.kind == "S" else item.dtype.name) == entry["type"], path
        if "value" in entry:
            assert (item.astype(str) if entry["type"] == "text" else item).tolist() == entry["value"], path
        for extent, rule in zip(item.shape, map(str, entry["shape"]), strict=True):
            product, _, more = rule.partition("+")
            factors = [
                int(name) if name.isdigit() else sizes.setdefault(name, extent) for name in product.split("*")
            ]
            assert extent == math.prod(factors) + int(more or 0), path


def test_superblock_has_no_open_mark_and_vtk_type_is_plain_ascii(solved, result):
    assert (solved / "strip.vtkhdf").read_bytes()[:9] == b"\x89HDF\r\n\x1a\n\x02"
    kind = result["VTKHDF"].attrs.get_id("Type").get_type()
    assert (kind.get_size(), kind.get_cset(), kind.is_variable_str()) == (16, h5py.h5t.CSET_ASCII, False)


def test_model_is_the_decks(result):
    labels = result["model/node_labels"][:]
    assert list(result["model/coordinates"][list(labels).index(label(8, 2))]) == [LENGTH, WIDTH, 0]
    first = list(result["model/element_labels"]).index(1000)
    assert list(labels[result["model/connectivity"][4 * first : 4 * first + 4]]) == [1000, 1001, 2001, 2000]
    assert list(result["model/sections/thickness"]) == [THICKNESS]
    materials = {name: list(values) for name, values in result["model/materials"].items()}
    assert materials == {
        "name": [b"STEEL"],
        "youngs_modulus": [2e11],
        "poissons_ratio": [0.3],
        "density": [7800],
    }

    loads, supports = result["steps/1/point_loads"], result["steps/1/supports"]
    assert sorted(zip(labels[loads["node"][:]], loads["dof"], loads["value"], strict=True)) == [
        (label(8, j), 3, -10) for j in range(3)
    ]
    assert sorted(zip(labels[supports["node"][:]], supports["dof"], strict=True)) == [
        (label(0, j), dof) for j in range(3) for dof in range(1, 7)
    ]


def test_sections_are_the_decks(varied):
    assert {name: list(values) for name, values in varied.file["model/sections"].items()} == {
        "material": [0, -1],
        "thickness": [0.01, 0.004 + 0.005],
        "offset": [0.25, 0],
        "ply_offsets": [0, 1, 3],
        "ply_material": [0, 0, 0],
        "ply_thickness": [0.01, 0.004, 0.005],
        "ply_angle_degrees": [0, 30, 0],
    }


def test_every_frame_meets_the_limits_stored_with_it(result):
    gates = result["frames/gates"]
    bounds, limits = gates.attrs["bounds"], gates.attrs["limits"]
    assert list(np.isnan(limits)) == list(bounds == b"recorded_only")
    assert not np.any((gates[:] > limits) & (bounds == b"at_most"))
    assert not np.any((gates[:] < limits) & (bounds == b"at_least"))
    assert np.all(column(gates, "N2-R_u")[result["frames/increment"][:] > 0] <= 1e-10)


def test_frames_fall_at_whole_increments_for_vtk_too(result):
    times = [n * 2**-9 for n in range(13)]
    assert list(result["VTKHDF/Steps/Values"]) == list(result["frames/time"]) == times


def test_vtk_reads_times_and_values_exactly(varied):
    result = varied.file
    python = os.environ.get("NACRE_VTK_PYTHON", sys.executable)
    done = subprocess.run(
        [python, Path(__file__).with_name("read_with_vtk.py"), varied.path],
        capture_output=True,
        text=True,
    )
    if done.returncode == 77 and "NACRE_VTK_PYTHON" not in os.environ:
        pytest.skip("no VTK 9.3 or later; set NACRE_VTK_PYTHON to a Python that has it")
    assert (done.returncode, done.stderr) == (0, "")
    frames = json.loads(done.stdout)
    assert [frame["time"] for frame in frames] == list(result["VTKHDF/Steps/Values"])
    cells = np.split(result["model/connectivity"][:], result["model/connectivity_offsets"][1:-1])
    assert sorted(map(len, cells)) == [3] * 4 + [4] * 6
    for k, frame in enumerate(frames):
        assert frame["points"] == result["model/coordinates"][:].tolist()
        assert frame["cells"] == [[{3: 5, 4: 9}[len(nodes)], *nodes] for nodes in cells]
        assert frame["PointData"].pop("NodeLabel") == [[number] for number in varied.nodes]
        assert frame["CellData"].pop("ElementLabel") == [[number] for number in varied.elements]
        assert (len(frame["PointData"]), len(frame["CellData"])) == (15, 7)
        for kind, read in (("PointData", varied.at_nodes), ("CellData", varied.at_elements)):
            for name, values in frame[kind].items():
                np.testing.assert_array_equal(values, read(name)[k], name)
