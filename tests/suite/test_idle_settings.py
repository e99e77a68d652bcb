"""Budgets, waivers and matches that meet nothing in a suite."""

import shutil
from datetime import date

import pytest

import advisor
from tests.jobs import noted
from tests.suite.library import capture, crashed, launches, write_suite

TIMES = {"add/b1": 50, "mul/b1": 60}


@pytest.fixture
def sides(tmp_path):
    return write_suite(tmp_path / "main", TIMES), write_suite(tmp_path / "new", TIMES)


def compare(sides, **options):
    return advisor.compare(*sides, select=["regression", "budget"], fail_on="high", **options)


def idle(result):
    codes = ("budget-unmatched", "waiver-unused", "waiver-expired", "baseline-match-unused")
    return sorted(note.code for note in result.notes if note.code in codes)


IDLE = {
    "budgets": [advisor.Budget("duration_us <= 100", "Div")],
    "waivers": [advisor.Waiver("regression", "Slower", "Div")],
    "matches": {"Typo": "Div"},
}


def test_a_setting_that_no_case_meets_is_noted_once(sides):
    result = compare(sides, **IDLE)
    assert idle(result) == ["baseline-match-unused", "budget-unmatched", "waiver-unused"]
    ((args, hides),) = noted(result, "budget-unmatched")
    assert ("duration_us <= 100" in args["budget"], hides) == (True, "high")


@pytest.mark.parametrize("harm", [shutil.rmtree, crashed])
def test_a_setting_may_be_meant_for_a_case_that_did_not_run(sides, harm):
    harm(sides[1] / "mul/b1")
    result = compare(sides, **IDLE)
    assert (idle(result), result.total.conclusive) == ([], False)


def test_a_setting_may_be_meant_for_a_case_that_was_not_chosen(sides):
    assert idle(compare(sides, cases=["add"], **IDLE)) == []


def test_a_budget_on_chosen_cases_must_meet_something_in_them(sides):
    for case, chosen in (("add/*", "add/*"), ("add", "add"), ("add/b1", "*/b1")):
        budget = advisor.Budget("duration_us <= 100", "Div", case=case)
        assert idle(compare(sides, cases=[chosen], budgets=[budget])) == ["budget-unmatched"]


def test_a_waiver_has_expired_whichever_cases_ran(sides):
    waiver = advisor.Waiver("regression", "Slower", "Add", date(2020, 1, 31), "add")
    result = compare(sides, cases=["add"], waivers=[waiver])
    assert [(n.code, n.case) for n in result.notes if "waiver" in n.code] == [
        ("waiver-expired", "add")
    ]


def test_a_match_needs_to_pair_kernels_in_one_case_only(sides):
    shutil.rmtree(sides[1] / "mul/b1")
    capture(sides[1] / "mul/b1", launches("Product", 60))
    result = compare(sides, matches={"Mul": "Product", "Typo": "Div"})
    assert [args["old"] for args, _ in noted(result, "baseline-match-unused")] == ["Typo"]
    assert result.verdict == "pass"


def test_outside_a_suite_a_setting_for_a_case_is_named(sides):
    result = compare(
        [side / "add/b1" for side in sides],
        budgets=[advisor.Budget("duration_us <= 100", case="add", severity="medium")],
        waivers=[advisor.Waiver("regression", "Slower", "Add", case="add")],
    )
    ((args, hides),) = noted(result, "budget-unmatched")
    assert ("duration_us <= 100" in args["budget"], hides) == (True, "medium")
    assert noted(result, "waiver-unused") == [({"rule": "regression", "operator": "Add"}, None)]


def test_a_waiver_that_one_case_uses_is_not_idle(sides):
    write_suite(sides[1], {"mul/b1": 600})
    result = compare(sides, waivers=[advisor.Waiver("regression", "Slower")])
    assert (idle(result), result.verdict) == ([], "pass")
