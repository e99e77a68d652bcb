"""v1/ holds files as users stored them with format version 1. They are never written again."""

import json
from pathlib import Path

import jsonschema
import pytest

from tests.support import check, findings, run, schema, task, write_prof

V1 = Path(__file__).parent / "v1"
CALM, LOADING = {"vec": 0.7, "mte2": 0.5}, {"vec": 0.4, "mte2": 0.9}
CONFIGURED = ("--config", V1 / "advisor.toml")


def workload(folder, scale_us=100, renamed="After"):
    """baseline.json was saved from this with the name Before, and report.json judged 200 us."""
    rows = [
        task("Scale", scale_us, aiv=CALM, inputs="64,64"),
        task("Load", 100, aiv=LOADING, inputs="64,64"),
        task("Waived", 100, aiv=LOADING, inputs="64,64"),
        task(renamed, 100, aiv=CALM, inputs="64,64"),
        task("Copy", 100, aiv=LOADING, inputs="4096,5120", outputs="4096,5120"),
        task("SetupInputs", 100, aiv=LOADING, inputs="64,64"),
    ]
    return write_prof(folder / "prof", rows * 10)


def test_a_rule():
    assert run("rules", "test", V1 / "rules").stdout == "2 passed, 0 failed\n"


def test_a_configuration_with_its_rules_and_costs(tmp_path):
    report = check(workload(tmp_path, scale_us=121), *CONFIGURED)
    found = {(f["rule"], f["subject"]): (f["severity"], f["waiver"]) for f in report["findings"]}
    assert found == {
        ("budget", "Scale"): ("high", None),
        ("team-loads", "Load"): ("medium", None),
        ("team-loads", "Waived"): ("medium", "Stored reason"),
        ("at-memory-roof", "Copy"): ("info", None),  # 84 MB at 1,000 GB/s take 84 us
    }
    assert findings(report, "team-loads")[0]["saving_us"] == 10 * 100 * (0.9 - 0.4)
    assert findings(report, "budget")[0]["location"]["line"] == 42
    assert (report["verdict"], report["exit"], report["title"]) == ("fail", 1, "Stored title")


@pytest.mark.parametrize(("us", "status", "code"), [(100, "unchanged", 0), (119, "regressed", 1)])
def test_a_baseline(tmp_path, us, status, code):
    options = ("--baseline", V1 / "baseline.json", "--fail-on", "medium")
    report = check(workload(tmp_path, us), *CONFIGURED, *options)
    changes = {row["operator"]: (row["status"], row["base_us"]) for row in report["changes"]}
    others = dict.fromkeys(["Load", "Waived", "After", "Copy"], ("unchanged", 100))
    assert changes == {"Scale": (status, 100), **others}
    assert report["exit"] == code


def shape(value, path=""):
    """Every field that has a value, with the kind of that value."""
    if isinstance(value, dict):
        return {field for key, inner in value.items() for field in shape(inner, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for inner in value for field in shape(inner, f"{path}[]")}
    return (
        set()
        if value is None
        else {(path, "number" if type(value) in (int, float) else type(value))}
    )


def test_a_report_keeps_to_todays_schema_and_todays_report_has_its_fields(tmp_path):
    stored = json.loads((V1 / "report.json").read_bytes())
    jsonschema.validate(stored, schema("report"))
    today = check(workload(tmp_path, 200), *CONFIGURED, "--baseline", V1 / "baseline.json")
    fixed = {field for field in shape(stored) if ".evidence." not in field[0]}
    assert fixed - shape(today) == set()


def test_a_configuration_that_sets_a_retired_parameter_opens_and_says_so(tmp_path):
    config = tmp_path / "advisor.toml"
    config.write_text("[rules.vector-bound]\nparams = { busy = 0.9 }\n")
    done = run("check", workload(tmp_path), "--config", config, "--format", "json")
    assert done.code == 0
    assert "parameter-retired" in [note["code"] for note in done.json["notes"]]
