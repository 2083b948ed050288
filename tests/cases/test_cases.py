import csv
import json
import re

import h5py
import numpy as np
import pytest

from bench import problems
from bench.cases import CASES, FOLDER
from bench.deck import deck_text
from bench.jobs import JOBS
from tests.cli.support import column, field, nacre

NAMES = sorted(deck.stem for deck in FOLDER.glob("*.inp"))


def answer(name):
    """The `# key: value` lines of the case's answer, and its table."""
    lines = (FOLDER / f"{name}.csv").read_text().splitlines()
    facts = dict(line.removeprefix("# ").split(": ", 1) for line in lines if line.startswith("#"))
    return facts, np.genfromtxt([line for line in lines if line[0] != "#"], delimiter=",", names=True)


@pytest.fixture(scope="module")
def result_of(tmp_path_factory):
    """Solves each case once."""
    folder = tmp_path_factory.mktemp("cases")

    def solve(name):
        result = folder / f"{name}.vtkhdf"
        if not result.exists():
            nacre("run", FOLDER / f"{name}.inp", *answer(name)[0].get("options", "").split(), cwd=folder)
        return result

    return solve


@pytest.mark.parametrize("name", CASES)
def test_deck_is_the_problem_that_its_answer_was_computed_for(name):
    assert (FOLDER / f"{name}.inp").read_text() == deck_text(CASES[name]())


@pytest.mark.parametrize("name", JOBS)
def test_deck_is_the_job_that_its_answer_was_computed_for(name):
    assert (FOLDER / f"{name}.inp").read_text() == JOBS[name].deck()


@pytest.mark.parametrize("name", NAMES)
def test_case_gives_its_answer(result_of, name):
    facts, expected = answer(name)
    result = result_of(name)
    history = nacre("history", result, "--nset", facts["nset"], cwd=result.parent).stdout
    rows = {round(float(row["time"]), 12): row for row in csv.DictReader(history.splitlines())}

    components = expected.dtype.names[1:]
    peak = max(np.abs(expected[component]).max() for component in components)
    share = float(re.fullmatch(r"(\S+) % of the peak", facts["tolerance"])[1]) / 100
    for component in components:
        found = [float(rows[time][component]) for time in expected["time"]]
        assert np.abs(found - expected[component]).max() <= share * peak, component


@pytest.mark.parametrize("name", CASES)
def test_every_increment_is_a_frame_that_meets_every_gate(result_of, name):
    with h5py.File(result_of(name)) as file:
        assert list(file["frames/time"]) == [n * file["steps/1"].attrs["increment"] for n in range(101)]
        gates = file["frames/gates"]
        limits, bounds = gates.attrs["limits"], gates.attrs["bounds"]
        for gate, values, limit, bound in zip(
            gates.attrs["columns"], gates[1:].T, limits, bounds, strict=True
        ):
            if gate == b"N2-L":  # applies only to corrections with the exact tangent
                values = values[column(gates, "exact_corrections")[1:] > 0]
            if bound != b"recorded_only":
                assert np.all(values <= limit if bound == b"at_most" else values >= limit), gate


def test_plate_has_the_dimensions_of_c08c(result_of):
    result = result_of("plate")
    report = nacre("check", FOLDER / "plate.inp", cwd=result.parent).stdout
    assert "3125 positive and 625 null dimensions" in report
    assert json.loads(nacre("inspect", result, "--json", cwd=result.parent).stdout)["policy"] == "strict"
    with h5py.File(result) as file:
        gates = file["frames/gates"]
        assert set(column(gates, "N4-null")) == {625}
        assert np.array_equal(column(gates, "exact_corrections")[1:], column(gates, "corrections")[1:])


def test_both_policies_give_the_same_frames_of_the_panel(tmp_path):
    (tmp_path / "panel.inp").write_text(deck_text(problems.panel(32)))
    nacre("run", "panel.inp", "-o", "default.vtkhdf", cwd=tmp_path)
    nacre("run", "panel.inp", "-o", "strict.vtkhdf", "--strict", cwd=tmp_path)
    with h5py.File(tmp_path / "default.vtkhdf") as default, h5py.File(tmp_path / "strict.vtkhdf") as strict:
        assert list(default["frames/time"]) == list(strict["frames/time"])
        # The contract's limits, as shares of each field's amplitude.
        for name, share in {"U": 1e-8, "UR": 1e-8, "V": 1e-6, "VR": 1e-6, "A": 1e-6, "AR": 1e-6}.items():
            expected = field(strict, name)
            assert np.abs(field(default, name) - expected).max() < share * np.abs(expected).max(), name
