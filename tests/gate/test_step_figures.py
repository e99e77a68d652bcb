"""The parts of a step, shares of it, the callers of a finding, and causes on other ranks."""

from dataclasses import astuple

import pytest

import advisor
from tests.baseline.launches import in_steps
from tests.communication.folders import Op, compute, write_rank
from tests.readers.traces import call
from tests.report.test_code import EVERY, traced
from tests.report.test_step import OPERATORS, on, on_device, order, step
from tests.rules import test_idle as idle
from tests.rules.steps import at


def splits(jobs, folder):
    return jobs.check(EVERY, folder).steps


def test_communication_is_split_as_far_as_it_is_told_apart(jobs):
    folder = write_rank(jobs.folder(), 0, [compute(1000), Op(900.125, transit_us=200.5)])
    (split,) = splits(jobs, folder)
    assert (split.name, split.steps, split.elapsed_us) == ("rank 0", 1, 1900.125)
    assert split.parts == {"compute": 1000, "transfer": 200.5, "waiting": 699.625}


@pytest.mark.parametrize(("us", "parts"), [(0.5, {"communication": 0.5}), (0.005, {})])
def test_a_part_is_listed_unless_it_is_a_rounding_error(jobs, us, parts):
    (split,) = splits(jobs, step(us, 0, OPERATORS[:2]))
    assert split.parts == {"compute": 800} | parts


def test_each_cause_of_idle_time_is_a_part_and_the_rest_is_unexplained(jobs):
    """The device idles from 800 to 2,000 us, and for the first 700 the host collects garbage."""
    (split,) = splits(jobs, idle.traced(jobs.folder(), step(), [idle.call("gc", 800, 700)]))
    assert (split.parts["gc"], sum(split.parts.values())) == (700, 8000)


def test_a_model_of_under_a_microsecond_is_split(jobs):
    (split,) = splits(jobs, [row | {"Task Duration(us)": 0.1} for row in step(0)])
    assert (split.elapsed_us, split.parts) == (0.8, {"compute": 0.8})


def test_every_rank_of_a_models_run_is_split_and_no_other_run(jobs):
    model, benchmark = step(0), step(0, operators=OPERATORS[:2])
    assert [one.name for one in splits(jobs, jobs.ranks(benchmark, model))] == ["rank 0", "rank 1"]
    assert [one.profile[-1] for one in splits(jobs, jobs.runs(benchmark, model))] == ["1"]


def test_a_share_of_the_step_is_given_to_six_places(jobs):
    result = jobs.check({"own": on("OpA", "high", "70")}, in_steps(step(2000, 200), 1))
    assert (result.findings[0].step_share, result.step_share) == (0.023333, 0.023333)


def test_each_finding_ranks_by_the_share_of_its_own_ranks_step(jobs):
    """40 of 1,000 us, and 60 of 8,000."""
    short, long = step(100, 100), step(operators=[f"{op}2" for op in OPERATORS])
    rules = {"larger": on("OpA2", "high", "60"), "smaller": on("OpA", "medium", "40")}
    assert order(jobs.check(rules, jobs.ranks(short, long))) == ["smaller", "larger"]


def test_the_time_of_a_part_ranks_a_finding_without_a_saving(jobs):
    rules = {
        "grave": on("OpA", "high", "10"),
        "part": on("OpB", "medium", None) | {"part": "vector", "part_us": "90"},
        "waits": on_device("low", "50"),
    }
    assert order(jobs.check(rules, step())) == ["part", "waits", "grave"]


def callers(jobs, calls, rules=EVERY):
    (found,) = jobs.check(rules, traced(jobs.folder(), calls)).findings
    return [astuple(one) for one in found.callers]


def test_a_caller_has_only_what_the_capture_recorded(jobs):
    calls = [call("Big", 100.125), call("Big", 50, module="Head_0"), call("Big", 9, line="a.py(3)")]
    assert callers(jobs, calls) == [
        ("aten::mm", None, None, 1, 100.125),
        ("aten::mm", "Head_0", None, 1, 50),
        ("aten::mm", None, "a.py:3", 1, 9),
    ]


def test_each_finding_keeps_its_own_callers_and_a_device_has_none(jobs):
    calls = [call(op, 10 + n, line=f"{op}.py({n})") for op in "AB" for n in range(1, 7)]
    rules = EVERY | {"whole": {"scope": "device", "when": "true"}}
    found = jobs.check(rules, traced(jobs.folder(), calls)).findings
    assert {one.subject: [c.line for c in one.callers] for one in found} == {
        "A": [f"A.py:{n}" for n in range(6, 0, -1)],
        "B": [f"B.py:{n}" for n in range(6, 0, -1)],
        "device": [],
    }


def test_a_waived_kernels_callers_are_not_those_of_the_finding(jobs):
    calls = [
        call("Big", 900, line="old.py(1)", inputs="8", **{"Op Name": "accepted"}),
        call("Big", 100, line="new.py(2)"),
    ]
    waivers = [advisor.Waiver("own", "Measured", "accepted")]
    (found,) = jobs.check(EVERY, traced(jobs.folder(), calls), waivers=waivers).findings
    assert [one.line for one in found.callers] == ["new.py:2"]


def cause_of_symptom(jobs, folder, saving_us, across_ranks, where="communication_us < 5000"):
    rules = {
        "cause": on_device("low", str(saving_us)) | {"when": where, "explains": ["symptom"]},
        "symptom": on_device("medium", "100")
        | {"when": "communication_us > 5000", "across_ranks": across_ranks},
    }
    found = jobs.check(rules, folder).findings
    return next(one.explained_by for one in found if one.rule == "symptom")


@pytest.mark.parametrize(
    ("saving_us", "across_ranks", "cause"),
    [(100, True, "cause"), (99, True, None), (100, False, None)],
)
def test_a_cause_on_another_rank_must_account_for_all(jobs, saving_us, across_ranks, cause):
    job = jobs.ranks(step(2000), step(6000))
    assert cause_of_symptom(jobs, job, saving_us, across_ranks) == cause


def test_another_run_holds_no_cause(jobs):
    assert cause_of_symptom(jobs, jobs.runs(step(2000), step(6000)), 100, True) is None


@pytest.mark.parametrize(("saving_us", "cause"), [(50, "cause"), (49, None)])
def test_a_cause_on_the_same_device_must_account_for_half(jobs, saving_us, cause):
    assert cause_of_symptom(jobs, step(6000), saving_us, False, "true") == cause


def test_kernels_that_run_side_by_side_save_no_more_than_the_whole_step(jobs):
    rows = [at(0, row, stream) for stream, row in enumerate(step(0))]
    result = jobs.check({"own": {"when": "true", "saving_us": "duration_us"}}, rows)
    assert (result.saving_us, result.steps[0].elapsed_us, result.step_share) == (800, 100, 1)


def test_remarks_rank_by_their_time_and_not_by_their_ranks_step(jobs):
    short, long = step(100, 100), step(operators=[f"{op}2" for op in OPERATORS])
    rules = {"larger": on("OpA2", "info", "60"), "smaller": on("OpA", "info", "40")}
    assert order(jobs.check(rules, jobs.ranks(short, long))) == ["larger", "smaller"]
