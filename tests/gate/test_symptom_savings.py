"""A symptom saves no more than its cause, and ranks behind it."""

import pytest

import advisor
from tests.baseline.launches import kernel
from tests.report.test_step import on, on_device, order, step
from tests.rules.test_idle import call, traced


def explaining(rule, *symptoms):
    return rule | {"explains": list(symptoms)}


def savings(result):
    return {one.rule: one.saving_us for one in result.findings}


def test_kernels_share_what_their_devices_cause_saves(jobs):
    """They claim 90 and 10 us, of 1,000 in all."""
    rules = {
        "cause": explaining(on_device("low", "50.002"), "symptom"),
        "symptom": {"when": "true", "saving_us": "30 if calls > 1 else 10"},
    }
    found = jobs.check(rules, kernel("A", 300, 3) + kernel("B", 100)).findings
    a, b = (one for one in found if one.rule == "symptom")
    assert (a.saving_us, a.saving_share, b.saving_us) == (45.002, 0.045002, 5)
    assert (a.saving.formula, a.saving.per_call_us) == (
        "min(30, cause_saving_us)",
        pytest.approx(15.0006),
    )
    cap = a.saving.terms[-1]
    assert (cap.name, cap.value, cap.unit) == ("cause_saving_us", 15.001, "us")


def test_a_chain_is_held_to_its_first_and_what_claims_less_keeps_its_arithmetic(jobs):
    rules = {
        "a": explaining(on("OpA", "low", "0.5"), "b", "less"),
        "b": explaining(on_device("low", "0.8"), "c"),
        "c": on_device("low", "1.5"),
        "less": on_device("low", "0.25"),
        "other": on_device("low", "9"),
    }
    result = jobs.check(rules, step())
    assert savings(result) == {"a": 0.5, "b": 0.5, "c": 0.5, "less": 0.25, "other": 9}
    assert {one.rule for one in result.findings if "min(" in one.saving.formula} == {"b", "c"}


def test_a_kernels_symptom_is_held_to_its_cause_and_still_fails_the_gate(jobs):
    rules = {
        "cause": explaining(on("OpA", "low", "1"), "symptom"),
        "symptom": {"when": "operator == 'OpA'", "severity": None, "saving_us": "90"},
        "whole": on_device("low", "9"),
    }
    result = jobs.check(rules, step())
    found = result.findings
    # It loses 90 of its 100 us, which is 11% of the compute time.
    assert (result.verdict, result.saving_us) == ("fail", 1)
    assert {one.rule: (one.saving_us, one.saving.formula) for one in found} == {
        "cause": (1, "1"),
        "symptom": (1, "min(90, cause_saving_us)"),
        "whole": (9, "9"),
    }


def test_a_cause_without_a_saving_passes_on_the_limit_of_its_own_cause(jobs):
    rules = {
        "a": explaining(on("OpA", "low", "2"), "b"),
        "b": explaining(on("OpA", "low", None), "c"),
        "c": on("OpA", "low", "90"),
    }
    assert savings(jobs.check(rules, step())) == {"a": 2, "b": None, "c": 2}


def test_a_symptom_with_two_causes_saves_what_it_does_under_the_one_it_is_shown_with(jobs):
    def cause(us):
        return explaining({"when": f"duration_us == {us}", "saving_us": f"{us} / 2"}, "symptom")

    rules = {"a": cause(300), "b": cause(100), "symptom": {"when": "true", "saving_us": "40"}}
    result = jobs.check(rules, kernel("A", 300, 2, inputs="8") + kernel("A", 100, inputs="4"))
    by_rule = {one.rule: one for one in result.findings}
    assert savings(result) == {"a": 300, "b": 50, "symptom": 80}
    assert by_rule["symptom"].folded_under == by_rule["a"].fingerprint


def test_a_symptom_has_the_figures_of_the_rank_that_its_cause_has(jobs):
    cause = {"when": "true", "severity": "'medium' if duration_us < 200 else 'low'"}
    rules = {
        "cause": explaining(cause | {"saving_us": "duration_us / 2"}, "symptom"),
        "symptom": {"when": "true", "severity": "low", "saving_us": "duration_us / 4"},
    }
    result = jobs.check(rules, jobs.ranks(kernel("A", 400), kernel("A", 100)))
    assert savings(result) == {"cause": 50, "symptom": 25}


@pytest.mark.parametrize(("cause_us", "symptom_us"), [("10", 10), (None, 600)])
def test_a_cause_of_idle_time_without_a_saving_holds_nothing_down(jobs, cause_us, symptom_us):
    rule = {"scope": "idle", "when": "idle_cause == 'gc'"}
    rules = {
        "cause": explaining(rule | {"saving_us": cause_us}, "symptom"),
        "symptom": rule | {"saving_us": "600"},
    }
    result = jobs.check(rules, traced(jobs.folder(), step(), [call("gc", 800, 700)]))
    assert savings(result)["symptom"] == symptom_us


WAITS = on_device("medium", "5000") | {"across_ranks": True}


def test_what_holds_a_job_up_leads_its_waiting_if_it_is_as_grave_and_has_no_cause(jobs):
    """None of them accounts for all of the waiting."""

    def cause(severity, us):
        return explaining(on_device(severity, str(us)), "waits")

    rules = {
        "waits": WAITS,
        "larger": on_device("medium", "6000"),
        "between": on_device("medium", "1000"),
        "a-small": cause("medium", 100),
        "b-large": cause("medium", 200),
        "milder": cause("low", 300),
        "explained": cause("medium", 400),
        "root": explaining(on_device("medium", "450"), "explained"),
        "waived": cause("medium", 500),
    }
    result = jobs.check(rules, step(), waivers=[advisor.Waiver("waived", "Accepted")])
    assert order(result) == [
        *("larger", "b-large", "a-small", "waits"),
        *("between", "root", "explained", "milder", "waived"),
    ]


def test_a_cause_that_saves_more_keeps_its_place_and_other_symptoms_lift_nothing(jobs):
    rules = {
        "cause": explaining(on_device("medium", "7000"), "waits"),
        "between": on_device("medium", "6000"),
        "waits": WAITS,
        "own": on_device("medium", "1000"),
        "small": explaining(on_device("medium", "10"), "own"),
    }
    assert order(jobs.check(rules, step())) == list(rules)


def test_a_cause_without_any_saving_limits_its_symptoms_to_the_time_of_its_part(jobs):
    cause = on("OpA", "low", None) | {"part": "scalar", "part_us": "7"}
    rules = {"a": explaining(cause, "b"), "b": on("OpA", "low", "90")}
    assert savings(jobs.check(rules, step())) == {"a": None, "b": 7}
