"""How the results of the cases become that of the suite."""

import hashlib

import pytest

import advisor
from advisor.engine.evidence import MAX_EXPLAINED_KERNELS
from advisor.model.settings import Settings
from advisor.pipeline import check as pipeline
from tests.jobs import noted
from tests.suite.library import CALM, capture, crashed, launches, write_suite
from tests.support import check, task


def test_findings_rank_by_severity_and_then_by_the_share_of_their_own_case(jobs):
    suite = write_suite(jobs.folder(), {"large": 1000, "mild": 20, "small": 100})
    rule = {
        "when": "true",
        "saving_us": "duration_us / 10 if duration_us > 500 else 19",
        "severity": "'low' if duration_us < 50 else 'high'",
    }
    result = jobs.check({"mine": rule}, suite, suite=True)
    assert [(one.case, one.saving_share) for one in result.findings] == [
        ("small", 0.19),
        ("large", 0.1),
        ("mild", 0.95),
    ]
    assert (result.saving_us, result.saving_share) == (20 * 100, 0.1)


def test_a_rule_lacks_what_it_lacked_in_any_case(jobs):
    suite = jobs.folder()
    capture(suite / "add", launches("Add", 50))
    capture(suite / "blind", [task("Mul", 50)] * 20)
    rules = {
        "loads": {"when": "mte2_ratio > 0.9"},
        "mul-reads": {"applies": "operator == 'Mul'", "when": "ub_read_bw > 1"},
        "add-reads": {"applies": "operator == 'Add'", "when": "ub_read_bw > 1"},
    }
    result = jobs.check(rules, suite, suite=True)
    (loads,) = (one for one in result.rules if one.id == "loads")
    assert (loads.status, loads.checked, loads.unchecked) == ("missing-data", 1, 1)
    assert {one.group: sorted(one.rules) for one in result.unchecked} == {
        "pipe": ["loads"],
        "memory": ["add-reads", "mul-reads"],
    }


def test_each_case_has_the_status_of_what_became_of_it(jobs):
    base = write_suite(jobs.folder(), dict.fromkeys(["compared", "missing", "unreadable"], 50))
    new = write_suite(jobs.folder(), dict.fromkeys(["compared", "new", "unreadable"], 50))
    crashed(new / "unreadable")
    cases = jobs.compare(base, new).cases
    assert [one.status for one in cases] == [one.name for one in cases]
    assert {one.status for one in jobs.check({"mine": {"when": "true"}}, base).cases} == {"checked"}


def test_the_costliest_kernels_of_all_cases_are_explained_by_operator_or_name(jobs):
    suite, count = jobs.folder(), MAX_EXPLAINED_KERNELS + 1
    for size in range(1, count + 1):
        capture(suite / f"b{size}", [task("Add", 10 * size, aiv=CALM, **{"Op Name": "my_add"})])
    for asked in ("Add", "my_add"):
        explained = check(suite, "--suite", "--explain", asked)["explanations"]
        assert [one["metrics"]["duration_us"] for one in explained] == [*range(10 * count, 10, -10)]


def test_sides_that_share_no_case_are_named(jobs):
    base = write_suite(jobs.folder(), dict.fromkeys("abcde", 50))
    new = write_suite(jobs.folder(), dict.fromkeys("xyz", 50))
    assert noted(jobs.compare(base, new), "cases-all-new") == [
        ({"new": "x, y, z", "old": "a, b, c (+2)"}, "high")
    ]
    write_suite(new, {"a": 50})
    assert not noted(jobs.compare(base, new), "cases-all-new")


def test_the_changes_of_all_cases_come_with_the_largest_loss_first(jobs):
    base = write_suite(jobs.folder(), {"a": 100, "b": 100, "c": 100})
    new = write_suite(jobs.folder(), {"a": 50, "b": 300, "c": 200})
    assert [one.case for one in jobs.compare(base, new).changes] == ["b", "c", "a"]


def test_a_cases_fingerprint_stays_from_release_to_release(jobs):
    """Code scanning keeps alerts by it."""
    suite = write_suite(jobs.folder(), {"add": 50})
    (found,) = jobs.check({"mine": {"when": "true"}}, suite, suite=True).findings
    alone = hashlib.sha256(b"mine\0\0kernel\0Add").hexdigest()[:32]
    assert found.fingerprint == hashlib.sha256(f"add\0{alone}".encode()).hexdigest()[:32]


def test_two_cases_findings_without_a_saving_come_after_the_smallest_saving(jobs):
    rules = {
        "priced": {"when": "operator == 'B'", "saving_us": "1"},
        "unpriced": {"when": "operator == 'A'"},
    }
    result = jobs.check(rules, write_suite(jobs.folder(), {"a": 100, "b": 100}))
    assert [one.case for one in result.findings] == ["b", "a"]


def test_loading_only_unreadable_cases_is_refused_with_their_names(jobs):
    suite = write_suite(jobs.folder(), {"a": 50, "b": 50})
    crashed(suite / "b")
    with pytest.raises(advisor.InputError, match=r"has no readable capture of b\.") as caught:
        advisor.load([suite / "a", suite / "b"], cases=["b"])
    assert caught.value.source == str(suite / "a")


def test_progress_is_the_share_of_the_batches_that_are_judged(jobs, monkeypatch):
    monkeypatch.setattr("advisor.pipeline.suite._BATCH", 1)
    suite, seen = write_suite(jobs.folder(), {"a": 50, "b": 50}), []
    pipeline.check([suite], [], Settings(select=("scalar-loop",), jobs=1), seen.append)
    assert seen[-2:] == [0.5, 1]
    assert seen.count(1) == 2  # once for reading, and once for judging
