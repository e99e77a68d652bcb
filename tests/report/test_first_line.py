"""The first line says how the run is doing, and a pass says what could not be checked."""

import re

import pytest

import advisor
from tests.baseline.launches import kernel
from tests.support import SAMPLES, run, write_table

LACKING = {"l2": {"when": "l2_read_hit_rate < 0.5"}, "quiet": {"when": "duration_us < 0"}}


def first_line(result):
    """The status and the sentences beside it."""
    page = advisor.render(result, "markdown").replace("`", "")
    status, sentences = re.match(r"## \S+ ([^:]*):.*\n\n\*\*(.*)\*\*", page).groups()
    return f"{status.upper()} {sentences}"


def graded(*severities):
    return {f"r{n}": {"when": "true", "severity": one} for n, one in enumerate(severities)}


@pytest.mark.parametrize(
    ("severities", "says"),
    [
        (("medium", "high", "medium", "low"), "NEEDS WORK Findings: 1 high, 2 medium."),
        (("low", "info"), "LOOKS GOOD No high or medium finding."),
    ],
)
def test_without_a_gate_it_counts_the_serious_findings(jobs, severities, says):
    result = jobs.check(graded(*severities), kernel("A", 100), fail_on=None)
    assert first_line(result).startswith(f"{says} Nothing fails without --fail-on.")
    assert result.verdict == "ungated"


def test_a_run_without_counters_does_not_look_good(tmp_path):
    row = {"Op Name": "my_kernel", "Task Type": "AI_CORE", "Task Duration(us)": 500}
    table = write_table(tmp_path / "t.csv", [row])
    assert run("check", table).stdout.startswith("PARTLY CHECKED  ")


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_pass_says_which_data_its_rules_lacked(jobs, form):
    result = jobs.check(LACKING, kernel("A", 100), fail_on="high")
    shown = " ".join(advisor.render(result, form).replace("`", "").split())
    assert "No finding reaches --fail-on high. 1 rule lacked data (missing: L2 cache)." in shown


def test_known_and_waived_findings_do_not_look_good(jobs):
    rules, rows = graded("high", "medium", "low"), kernel("A", 100)
    says = "KNOWN PROBLEMS Findings, all known or waived: 1 high, 1 medium."
    assert first_line(jobs.check(rules, rows, rows, fail_on=None)).startswith(says)
    waivers = [{"rule": "*", "reason": "later"}]
    assert first_line(jobs.check(rules, rows, fail_on=None, waivers=waivers)).startswith(says)


def test_a_suite_that_passes_by_a_waiver_says_so():
    new, base = SAMPLES / "suite/slower", SAMPLES / "suite/main"
    waivers = [{"rule": "regression", "reason": "later"}]
    result = advisor.check(new, base, fail_on="high", waivers=waivers)
    assert "pass --fail-on high. Known and waived findings do not count." in first_line(result)


@pytest.mark.parametrize("fail_on", [None, "high"])
@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"ops": ["B"]}, "--op B"),
        ({"exclude_ops": ["A"]}, "--exclude-op A"),
        ({"ignore": ["slow"]}, "--ignore slow"),
        ({"select": ["quiet"]}, "--select quiet"),
    ],
)
def test_a_good_result_names_the_filters_that_gave_it(jobs, fail_on, options, named):
    rules = {"slow": {"when": "operator == 'A'"}, "quiet": LACKING["quiet"]}
    result = jobs.check(rules, kernel("A", 100) + kernel("B", 100), fail_on=fail_on, **options)
    assert not result.findings
    assert re.search(f"The check was limited by [^.]*{named}", first_line(result))
