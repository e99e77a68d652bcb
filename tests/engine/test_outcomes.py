"""What each rule reports about itself: its status, its rows, and the metrics that it lacked."""

import pytest

from tests.baseline.launches import kernel
from tests.support import run, task

ROWS = [*kernel("A", 100), *kernel("B", 200), *kernel("C", 300), task("D", 400), task("E", 500)]
"""Three kernels with pipe ratios, and two without."""


def test_a_rule_counts_the_rows_that_it_decided_and_those_that_it_could_not(jobs):
    cases = {
        "one": ({"when": "operator == 'A'"}, ("fired", 5, 0, ())),
        "none": ({"when": "false"}, ("passed", 5, 0, ())),
        "single": ({"applies": "operator == 'A'", "when": "false"}, ("passed", 1, 0, ())),
        "nowhere": ({"applies": "false", "when": "true"}, ("not-applicable", 0, 0, ())),
        "partly": ({"when": "vec_ratio > 0.5"}, ("fired", 3, 2, ("vec_ratio",))),
        "lacking": (
            {"applies": "operator != 'E'", "when": "vec_ratio > 1"},
            ("missing-data", 3, 1, ("vec_ratio",)),
        ),
        "guard": (
            {"applies": "vec_ratio > 0.5", "when": "cube_fops > 1"},
            ("missing-data", 0, 5, ("vec_ratio", "cube_fops")),
        ),
        "then": (
            {"when": "(cube_fops if duration_us > 1 else ub_read_bw) > 1"},
            ("missing-data", 0, 5, ("cube_fops",)),
        ),
        "else": (
            {"when": "(cube_fops if duration_us < 1 else ub_read_bw) > 1"},
            ("missing-data", 0, 5, ("ub_read_bw",)),
        ),
        "test": (
            {"when": "(cube_fops if l0a_read_bw > 1 else ub_read_bw) > 1"},
            ("missing-data", 0, 5, ("l0a_read_bw",)),
        ),
    }
    result = jobs.check({id_: rule for id_, (rule, _) in cases.items()}, ROWS)
    assert {r.id: (r.status, r.checked, r.unchecked, r.missing) for r in result.rules} == {
        id_: outcome for id_, (_, outcome) in cases.items()
    }


def test_a_saving_is_never_negative_nor_more_than_the_time_that_was_spent(jobs):
    """The median launch takes 100 us, and all three only 210."""
    rows = kernel("A", 100, 2) + kernel("A", 10)
    savings = {"negative": "0 - 5", "tiny": "0.25", "whole": "duration_us"}
    result = jobs.check(
        {id_: {"when": "true", "saving_us": us} for id_, us in savings.items()}, rows
    )
    assert {f.rule: f.saving_us for f in result.findings} == {
        "negative": 0,
        "tiny": 0.75,
        "whole": 210,
    }


def test_a_kernel_that_loses_too_little_adds_nothing_to_its_operators_grade(jobs):
    """99.5 us are just under a tenth of the time."""
    rule = {"when": "true", "severity": None, "saving_us": "99.5 if duration_us < 500 else 1"}
    (found,) = jobs.check({"mine": rule}, kernel("A", 150, inputs="8") + kernel("A", 850)).findings
    assert [one.severity for one in found.kernels] == ["medium", "low"]


def test_a_capped_kernel_adds_nothing_to_a_grade_above_its_cap(jobs):
    """6% of the time is lost in a long kernel, and 6% in one that is too short to be graded."""
    rule = {"when": "operator == 'A'", "severity": None, "saving_us": "0.8 * duration_us"}
    rows = kernel("A", 75) + kernel("A", 12.5, 6, inputs="8") + kernel("Rest", 850)
    assert [found.severity for found in jobs.check({"mine": rule}, rows).findings] == ["medium"]


@pytest.mark.parametrize(
    ("cap", "hides"), [("'high' if cube_fops > 1 else 'low'", "high"), ("medium", "medium")]
)
def test_an_unseen_kernel_adds_to_a_finding_that_could_be_as_grave(jobs, cap, hides):
    """The unseen 0.9% of the time reach no level alone, and 10.4% with the others."""
    rule = {"when": "operator == 'A' and vec_ratio > 0.5", "severity": None, "max_severity": cap}
    rows = [*kernel("A", 950), task("A", 90, inputs="8"), *kernel("Rest", 8960)]
    result = jobs.check({"mine": rule | {"saving_us": "duration_us"}}, rows)
    assert [note.hides for note in result.notes if note.code == "no-pipe-ratios"] == [hides]


def test_the_test_of_a_users_rule_on_changes_has_only_what_it_gives(bench):
    tests = [{"name": "A case", "given": {"base_us": 100, "duration_us": 200}, "fires": "unknown"}]
    bench.rule(scope="change", when="detectable > 0", severity="low", tests=tests)
    done = run("rules", "test", bench.rules)
    assert done.code == 0, done.stdout + done.stderr
