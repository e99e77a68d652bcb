"""A suite in each format."""

import json
from dataclasses import replace
from hashlib import sha256
from xml.etree import ElementTree

import jsonschema
import pytest

import advisor
from advisor.report import FORMATS
from advisor.support.own_files import own_kind
from tests.suite.library import TIMES, write_suite
from tests.support import SAMPLES, schema

HOSTILE = "<img src=x>|@me ::error::"


@pytest.fixture(scope="module")
def sides(tmp_path_factory):
    """Add is slower in two cases, one case is gone, and one is new."""
    folder = tmp_path_factory.mktemp("sides")
    times = {"add/b1": 150, "add/b32": 15000, "div/b1": 70, f"div/{HOSTILE}": 900}
    new = write_suite(folder / "new", times | {"relu/b1": 80}, loops=[f"div/{HOSTILE}"])
    return write_suite(folder / "old", TIMES | {"relu/b1": 80}), new


@pytest.fixture(scope="module")
def result(sides):
    return advisor.compare(*sides, fail_on="high")


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("format", FORMATS)
def test_every_format_names_the_cases_that_fail(result, tmp_path, format, lang):
    worded = replace(result, settings=advisor.Settings(fail_on="high", lang=lang))
    shown = advisor.render(worded, format)
    assert "add/b1" in shown
    assert "add/b32" in shown
    assert "<img" not in shown or format not in ("html", "junit")
    (tmp_path / "report").write_text(shown)
    assert own_kind(tmp_path / "report") == "report"


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_summary_leads_with_the_cases_and_leaves_out_what_stayed(result, format):
    shown = advisor.render(result, format, width=120)
    assert "3 of 6 cases fail" in shown
    assert "Incomplete: mul/b1" in shown
    assert "New, checked without a baseline: " in shown
    assert "relu/b1" not in shown
    assert "Relu" not in shown


def test_the_page_lists_every_case(result):
    cases = advisor.render(result, "html").partition('<section id="cases">')[2]
    assert cases.index("add/b1") < cases.index("mul/b1") < cases.index("relu/b1")


def test_the_same_finding_in_two_cases_has_two_names(result, sides):
    report = json.loads(advisor.render(result, "json"))
    jsonschema.validate(report, schema("report"))
    prints = [one["fingerprint"] for one in report["findings"]]
    assert len(set(prints)) == len(prints)
    assert {one["folded_under"] for one in report["findings"]} <= {None, *prints}
    gitlab = [one["fingerprint"] for one in json.loads(advisor.render(result, "gitlab"))]
    assert len(set(gitlab)) == len(gitlab)
    tests = ElementTree.fromstring(advisor.render(result, "junit")).iter("testcase")
    outcomes = {one.get("name"): [child.tag for child in one] for one in tests}
    assert (
        outcomes["regression: add/b1: Add"] == outcomes["regression: add/b32: Add"] == ["failure"]
    )
    assert (outcomes["completeness: mul/b1"], outcomes["completeness: relu/b1"]) == (["error"], [])
    alone = advisor.compare(*sides, cases="add/b1")
    assert {one.fingerprint for one in alone.findings} <= set(prints)


def test_a_cases_fingerprint_stays_the_same_from_release_to_release(sides):
    """CI systems store it. It is a hash of the case and of the fingerprint outside a suite."""
    (plain,) = advisor.compare(*(side / "add/b1" for side in sides), select=["regression"]).findings
    (in_suite,) = advisor.compare(*sides, cases="add/b1", select=["regression"]).findings
    assert in_suite.fingerprint == sha256(f"add/b1\0{plain.fingerprint}".encode()).hexdigest()[:32]


def test_the_comment_on_300_cases_has_a_few_kilobytes(result):
    names = [f"operator{n // 10}/size{n % 10}" for n in range(300)]
    case = result.cases[0]
    many = replace(
        result,
        cases=tuple(replace(case, name=name) for name in names),
        findings=tuple(replace(f, case=name) for name in names for f in case.result.findings),
        changes=tuple(replace(c, case=name) for name in names for c in case.result.changes),
    )
    comment = advisor.render(many, "markdown")
    assert "300 of 300 cases fail" in comment
    assert len(comment.encode()) < 9000


def test_the_sample_suite_passes_alone_and_its_slower_run_fails_in_one_case():
    main, slower = (SAMPLES / "suite" / name for name in ("main", "slower"))
    assert advisor.check(slower, fail_on="high").verdict == "pass"
    result = advisor.compare(main, slower, fail_on="high")
    assert [case.name for case in result.cases if case.verdict != "pass"] == ["add/small"]
