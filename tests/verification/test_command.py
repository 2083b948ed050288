"""`nacre verify` as a user runs it, and the table of docs/verification.md against its report."""

import json
import math
import operator
import re
from xml.etree import ElementTree

import jsonschema
import pytest

from tests.cli.support import ROOT, nacre

CASES = [f"C0{n}" for n in range(1, 9)]
RELATIONS = {"<=": operator.le, ">=": operator.ge, "==": operator.eq}


def read_report(folder):
    report = json.loads((folder / "report.json").read_text())
    jsonschema.validate(report, json.loads((ROOT / "schemas/report.schema.json").read_text()))
    return report


def verdicts(report):
    return {case["id"]: case["verdict"] for case in report["cases"]}


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The screen, the report and its folder."""
    folder = tmp_path_factory.mktemp("whole")
    done = nacre("verify", "--report", "new/report", cwd=folder)
    return done.stdout, read_report(folder / "new/report"), folder / "new/report"


def test_every_case_passes_and_shows_its_worst_value_beside_the_limit(whole):
    screen, report, _ = whole
    assert verdicts(report) == dict.fromkeys(CASES, "PASS")
    assert screen.endswith("8 of 8 cases passed\n")
    for case in report["cases"]:
        worst = case["worst"]
        (row,) = [line for line in screen.splitlines() if line.startswith(case["id"])]
        assert " PASS " in row
        assert f"{worst['value']:.4g} {worst['relation']} {worst['limit']:.4g}" in row


def test_each_verdict_follows_from_the_numbers_beside_it(whole):
    for case in whole[1]["cases"]:
        assert case["worst"] in case["checks"]
        for check in case["checks"]:
            assert RELATIONS[check["relation"]](check["value"], check["limit"]), check


def test_the_raw_errors_give_second_order_and_the_prototypes_figures(whole):
    seen = {
        ("C01", ""): [7.4e-6, 4.2e-6, 1.1e-5],
        ("C02", ""): [1.6e-5, 3.8e-5, 4.8e-5],
        ("C03", ""): [3.9e-5, 6.9e-5, 5.8e-5],
        ("C04", ""): [9.1e-6, 1.7e-5, 3.4e-5],
        ("C08", "curved patch"): [1.5e-5, 3.7e-4, 1.7e-3, 9.1e-5, 2.1e-3, 5.7e-3],
    }
    studies = {(case["id"], study["name"]): study for case in whole[1]["cases"] for study in case["studies"]}
    for key, figures in seen.items():
        errors = [series["errors"] for series in studies[key]["series"] if series["noise"]]
        # The figures have two digits.
        assert [grids[-1] for grids in errors] == pytest.approx(figures, rel=0.05)
        assert all(abs(math.log2(grids[-2] / grids[-1]) - 2) < 0.2 for grids in errors)


def test_each_study_and_the_sweeps_have_a_plot(whole):
    _, report, folder = whole
    names = [name for case in report["cases"] for name in case["plots"]]
    assert sorted(path.name for path in folder.iterdir()) == [*names, "report.json"]
    for case in report["cases"]:
        assert len(case["plots"]) == len(case["studies"]) + bool(case["sweeps"])
    for name in names:
        curves = ElementTree.parse(folder / name).findall("{*}polyline")
        assert len(curves) >= 2
        assert all(len(curve.get("points").split()) >= 3 for curve in curves)


def test_every_rule_has_its_function_and_its_check(whole):
    checks = {case["id"]: {check["name"] for check in case["checks"]} for case in whole[1]["cases"]}
    table = (ROOT / "docs/verification.md").read_text().split("## From rule to proof")[1]
    rows = [line.strip("| ").split(" | ") for line in table.splitlines() if re.match(r"\| N\d", line)]
    assert {row[0][:2] for row in rows} == {f"N{n}" for n in range(1, 8)}
    for rule, demand, enforcers, proofs in rows:
        functions = re.findall(r"\[`(?:\w+::)?(\w+)`\]\(\.\./(\S+?)\)", enforcers)
        cited = re.findall(r"(C0\d)((?:,? `[^`]+`)+)", proofs)
        assert demand and functions and cited, rule
        for function, file in functions:
            assert f"{function}(" in (ROOT / file).read_text(), f"{file} has no {function}"
        for case, names in cited:
            assert set(re.findall("`([^`]+)`", names)) <= checks[case], (rule, case, names)


def test_named_cases_run_alone_and_leave_no_file(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    done = nacre("verify", "C06", "c01", "C01", cwd=tmp_path)
    assert re.findall(r"^(C0\d) .* PASS ", done.stdout, re.MULTILINE) == ["C01", "C06"]
    assert done.stdout.count("NOT RUN") == 6
    assert done.stdout.endswith("2 of 2 cases passed\n")
    assert not list(tmp_path.iterdir())


def test_the_report_names_the_instruction_set_and_what_was_not_run(tmp_path, monkeypatch):
    monkeypatch.setenv("NACRE_ISA", "baseline")
    nacre("verify", "C02", "--report", ".", cwd=tmp_path)
    report = read_report(tmp_path)
    assert report["instruction_set"] == "baseline"
    assert report["program_version"] in nacre("--version", cwd=tmp_path).stdout
    assert verdicts(report) == dict.fromkeys(CASES, "NOT RUN") | {"C02": "PASS"}


def test_a_benchmark_is_listed_with_its_group_and_notes_its_figures(tmp_path):
    done = nacre("verify", "b03", "--report", ".", cwd=tmp_path)
    assert done.stdout.endswith("1 of 1 case passed\n")
    report = read_report(tmp_path)
    assert verdicts(report) == {f"B{n:02}": "PASS" if n == 3 else "NOT RUN" for n in range(1, 11)}
    assert report["cases"][2]["checks"][1]["note"].endswith("published 0.1081")


def test_an_unknown_case_is_a_usage_error(tmp_path):
    done = nacre("verify", "C01", "C09", "--report", "out", cwd=tmp_path, status=2)
    assert '"C09"' in done.stderr and "C01 to C08" in done.stderr
    assert done.stdout == ""
    assert not list(tmp_path.iterdir())


def test_a_case_that_could_not_run_is_no_pass(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path / "missing"))
    done = nacre("verify", "C01", "C06", "--report", ".", cwd=tmp_path, status=1)
    assert "TMPDIR" in done.stdout
    assert done.stdout.endswith("1 of 2 cases passed\n")
    assert verdicts(read_report(tmp_path))["C06"] == "NOT RUN"


def test_a_report_that_cannot_be_written_says_so(tmp_path):
    (tmp_path / "file").write_text("kept")
    assert '"file"' in nacre("verify", "C01", "--report", "file", cwd=tmp_path, status=3).stderr
    assert (tmp_path / "file").read_text() == "kept"
    done = nacre("verify", "C01", "--report", "out", cwd=tmp_path, status=3, file_size_limit=4096)
    assert "cannot write" in done.stderr
