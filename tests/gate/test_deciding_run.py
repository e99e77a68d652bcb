"""Which of several runs the report names as the newest, and which as the one that decides."""

import pytest

import advisor
from tests.baseline.launches import kernel

RULES = {
    "grave": {"when": "duration_us >= 300", "saving_us": "duration_us"},
    "mild": {"when": "duration_us == 200", "saving_us": "duration_us", "severity": "medium"},
}


def said(result):
    """The note on rounds, with each run as the number of its folder."""
    notes = [note for note in result.notes if note.code.startswith("round-")]
    return [
        (note.code, {k: v[-1] if k in ("run", "newest") else v for k, v in note.args.items()})
        for note in notes
    ]


def rounds(jobs, *times):
    return jobs.runs(*(kernel("A", us) for us in times))


@pytest.mark.parametrize(
    ("times", "fail_on", "run", "rule"),
    [
        ((200, 300, 50), "medium", "1", "grave"),
        ((300, 400, 50), "high", "1", "grave"),
        ((400, 300, 50), "high", "0", "grave"),
        ((50, 200, 50), "medium", "1", "mild"),
    ],
)
def test_the_gravest_and_then_the_costliest_older_run_decides(jobs, times, fail_on, run, rule):
    assert said(jobs.check(RULES, rounds(jobs, *times), fail_on=fail_on)) == [
        ("round-older-decides", {"count": 3, "newest": "2", "run": run, "rule": rule})
    ]


@pytest.mark.parametrize(
    ("us", "options"),
    [(200, {}), (300, {"fail_on": None}), (300, {"waivers": [advisor.Waiver("grave", "Old")]})],
    ids=["too mild", "no gate", "waived"],
)
def test_no_run_decides_where_nothing_fails(jobs, us, options):
    assert said(jobs.check(RULES, rounds(jobs, us, 50), **options)) == [
        ("round-newest-first", {"count": 2, "newest": "1"})
    ]


@pytest.mark.parametrize(
    ("newest", "are_rounds"),
    [
        (kernel("A", 50), True),
        (kernel("A", 50, inputs="8"), False),
        (kernel("Helper", 50), False),
        (kernel("A", 50, inputs="8") + kernel("B", 50), False),
    ],
    ids=["the costliest alone", "other shapes", "the cheaper alone", "its shapes elsewhere"],
)
def test_runs_are_rounds_if_the_newest_has_the_costliest_kernel_of_each(jobs, newest, are_rounds):
    runs = jobs.runs(kernel("Helper", 9) + kernel("A", 100), newest)
    assert bool(said(jobs.check(RULES, runs))) == are_rounds
