"""What missing data could hide beside other rules and tasks, and what is graded together."""

import json

import pytest

import advisor
from tests.baseline.launches import kernel
from tests.gate.test_missing_data import LEVEL_1, NEVER, SEEN, options
from tests.jobs import noted
from tests.readers.op_runs import BUSY, write_launch
from tests.support import task

BLIND = [task("Blind", 5)]


def hidden(result):
    return [hides for _, hides in noted(result, "no-pipe-ratios")]


@pytest.mark.parametrize("kind", ["DSA_SQE", "AI_CPU"])
def test_a_task_off_the_cores_does_not_show_that_counters_were_read(jobs, kind):
    assert hidden(jobs.check(NEVER, [*BLIND, task("Other", 900, **{"Task Type": kind})])) == [
        "high"
    ]


def test_a_budget_on_a_ratio_has_its_own_note_and_raises_no_other(jobs):
    budgets = [advisor.Budget("vec_ratio > 0.1")]
    result = jobs.check(NEVER, SEEN + BLIND, budgets=budgets, select=["never", "budget"])
    assert [(note.code, note.hides) for note in result.notes if note.hides] == [
        ("budget-unmeasured", "high"),
        ("no-pipe-ratios", "low"),
    ]


def test_a_budget_on_the_device_covers_no_kernel(jobs):
    budgets = [advisor.Budget("duration_us < 9999", scope="device")]
    rows = [*SEEN, *BLIND, task("Large", 900)]
    assert hidden(jobs.check(NEVER, rows, budgets=budgets, select=["budget"])) == ["high"]


def test_two_budgets_cover_the_kernels_of_both(jobs):
    budgets = [advisor.Budget("duration_us < 999", op) for op in "AB"]
    rows = [task("A", 900), task("B", 900)]
    assert jobs.check(NEVER, rows, budgets=budgets, select=["budget"]).verdict == "pass"


@pytest.mark.parametrize(
    ("when", "hides"), [("duration_us > 999", "low"), ("vec_ratio > 2", "high")]
)
def test_a_raised_severity_counts_only_where_its_rule_is_undecided(jobs, when, hides):
    rules = {"mine": {"when": when, "severity": "low"}}
    assert hidden(jobs.check(rules, SEEN + BLIND, severities={"mine": "high"})) == [hides]


def test_a_configured_severity_leaves_no_doubt(jobs):
    rule = {"when": "true", "severity": "low", "doubt": "true", "settled_by": ["memory"]}
    result = jobs.check({"mine": rule}, SEEN, severities={"mine": "medium"})
    assert (result.verdict, result.findings[0].could_be) == ("pass", None)


LOSES_ALL = {"when": "duration_us < 100", "saving_us": "duration_us", "severity": None}
SMALL = kernel("Rest", 880) + kernel("A", 60) + kernel("B", 60)
"""Each of the two is medium by its 6% of the time, and together they are high."""


def grades(result):
    return {one.subject: one.severity for one in result.findings}


def test_two_kernels_fail_together_beside_one_that_is_only_a_remark(jobs):
    rule = LOSES_ALL | {"max_severity": "'info' if operator == 'C' else 'high'"}
    assert grades(jobs.check({"mine": LOSES_ALL}, SMALL)) == {"A": "high", "B": "high"}
    assert grades(jobs.check({"mine": rule}, SMALL + kernel("C", 30))) == {
        "A": "high",
        "B": "high",
        "C": "info",
    }


def test_a_configured_or_stated_severity_is_not_raised_by_the_sum(jobs):
    configured = jobs.check({"mine": LOSES_ALL}, SMALL, severities={"mine": "low"})
    stated = jobs.check({"mine": LOSES_ALL | {"severity": "low"}}, SMALL)
    assert grades(configured) == grades(stated) == {"A": "low", "B": "low"}


def test_kernels_that_could_fail_together_leave_the_severity_open(jobs):
    rule = LOSES_ALL | {"max_severity": "'high' if cube_fops > 1 else 'low'"}
    result = jobs.check({"mine": rule}, SMALL)
    assert (grades(result), noted(result, "severity-open")) == (
        {"A": "low", "B": "low"},
        [({"rule": "mine"}, "high")],
    )


def test_only_the_kernel_without_a_saving_is_graded_by_its_part(jobs):
    rule = {
        "when": "true",
        "severity": None,
        "part": "vector",
        "part_us": "duration_us",
        "saving_us": [{"grounds": "estimate", "when": "operator != 'Open'", "us": "duration_us"}],
    }
    rows = kernel("Open", 500) + kernel("Priced", 500)
    assert grades(jobs.check({"mine": rule}, rows)) == {"Open": "medium", "Priced": "high"}


@pytest.mark.parametrize(("applies", "verdict"), [("false", "pass"), ("true", "incomplete")])
def test_a_search_has_run_unless_it_found_rows_that_the_rule_cannot_judge(jobs, applies, verdict):
    rule = {"scope": "sequence", "applies": applies, "when": "caller_line == 'a.py:1'"}
    rows = kernel("A", 100, 3, gap_us=90)
    assert jobs.check({"mine": rule}, rows).verdict == verdict


@pytest.mark.parametrize(("level", "option"), [("l0", LEVEL_1), ("l1", None), ("l2", None)])
def test_a_level_is_not_asked_for_where_the_capture_records_it(jobs, level, option):
    folder = jobs.runs(kernel("A", 100, inputs=None))
    (folder / "PROF_0/device_0/sample.json").write_text(json.dumps({"profLevel": level}))
    assert options(jobs, folder, "input_shapes") == {"shapes": option}


def test_msprof_op_is_asked_for_its_own_pipes_on_a_310b_too(jobs):
    folder = write_launch(jobs.folder(), BUSY[:1])
    (folder / "PipeUtilization.csv").unlink()
    basic = folder / "OpBasicInfo.csv"
    basic.write_text(basic.read_text().replace("1800", "1224"))
    ((args, _),) = noted(jobs.check(NEVER, folder, soc="310B1"), "no-pipe-ratios")
    assert args["option"] == "msprof op --aic-metrics=Default"


def test_a_chain_of_causes_folds_under_its_first(jobs):
    rules = {
        "a-first": {"when": "true", "explains": ["b-second"]},
        "b-second": {"when": "true", "explains": ["c-third"]},
        "c-third": {"when": "true"},
    }
    first, *others = sorted(jobs.check(rules, SEEN).findings, key=lambda one: one.rule)
    assert [(one.explained_by, one.folded_under) for one in others] == [
        ("a-first", first.fingerprint),
        ("b-second", first.fingerprint),
    ]
