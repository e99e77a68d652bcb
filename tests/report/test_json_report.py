"""The JSON report and its published schema."""

import json
from dataclasses import replace

import pytest
from jsonschema import Draft202012Validator

import advisor
from advisor.report import render
from tests.project import BLIND, CALM, FLAWED
from tests.support import SAMPLES, check, findings, run, schema, task


def closed(part):
    """The schema, refusing fields that it does not describe."""
    if not isinstance(part, dict):
        return part
    extra = {"additionalProperties": False} if "required" in part else {}
    return {key: closed(value) for key, value in part.items()} | extra


def valid_report(*args):
    text = run("check", *args, "--format", "json").stdout
    report = json.loads(text, parse_constant=pytest.fail)
    Draft202012Validator(closed(schema("report"))).validate(report)
    return report


@pytest.mark.parametrize("name", ["report", "config"])
def test_the_schemas_are_valid(name):
    Draft202012Validator.check_schema(schema(name))


@pytest.mark.parametrize("sample", ["flawed", "unified", "job", "host"])
def test_reports_of_the_samples_keep_to_the_schema(sample):
    assert valid_report(SAMPLES / sample)["profiles"]


def test_every_part_keeps_to_the_schema(project):
    project.configure("sources.Big = 'a.cpp'\nwaivers = [{rule = 'slow', reason = 'Accepted'}]")
    base = project.profile([*FLAWED[:2], task("Store", 40, aiv=CALM, inputs="8,8")], "base")
    new = project.profile(
        [FLAWED[0], task("Load", 60, aiv=CALM, inputs="8,8"), *FLAWED[2:], *BLIND]
    )
    report = valid_report(new, "--baseline", base, "--explain", "Big", "--fail-on", "low")
    for part in ("baseline", "findings", "fixed", "changes", "unchecked", "explanations"):
        assert report[part], part


def test_a_finding_can_be_traced_to_its_input(project):
    report = check(project.profile(FLAWED), "--fail-on", "high")
    (profile,) = report["profiles"]
    assert (report["schema_version"], report["verdict"], report["exit_code"]) == (1, "fail", 1)
    assert (profile["path"], profile["tasks"], profile["compute_time_us"]) == ("prof", 4, 350)
    (slow,) = findings(report, "slow")
    (kernel,) = slow["kernels"]
    (condition,) = slow["conditions"]
    assert (condition["value"], condition["comparator"], condition["threshold"]) == (200, ">", 100)
    assert (kernel["calls"], kernel["evidence"]["duration_us"]) == (1, 200)
    assert kernel["source"] == "op_summary_20260101120000.csv:2"
    statuses = {rule["id"]: rule["status"] for rule in report["rules"]}
    assert (statuses["slow"], statuses["conflicts"]) == ("fired", "missing-data")


@pytest.mark.parametrize("format", ["json", "sarif", "junit", "gitlab", "github"])
def test_the_bytes_do_not_depend_on_where_the_capture_is(project, format):
    here, there = project.profile(FLAWED, "a/prof"), project.profile(FLAWED, "b/c/prof")
    first, second = (run("check", path, "--format", format).stdout for path in (here, there))
    assert "Big" in first
    # The command must lead to the capture, and nothing else may differ.
    assert first.replace("advisor check a/prof ", "advisor check b/c/prof ") == second


def test_what_is_not_a_finite_number_is_null(project):
    result = replace(advisor.check(project.profile(FLAWED)), saving_share=float("nan"))
    assert json.loads(render(result, "json"))["saving_share"] is None
