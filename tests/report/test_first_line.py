"""The first line says how the run is doing, and a pass says what could not be checked."""

import pytest

import advisor
from tests.baseline.launches import kernel
from tests.support import run, write_table

LACKING = {"l2": {"when": "l2_read_hit_rate < 0.5"}, "quiet": {"when": "duration_us < 0"}}


def first_line(result):
    return " ".join(advisor.render(result, "text").split("\n")[0].split())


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
    assert first_line(result) == f"{says} Nothing fails without --fail-on."
    assert result.verdict == "ungated"


def test_a_run_without_counters_does_not_look_good(tmp_path):
    row = {"Op Name": "my_kernel", "Task Type": "AI_CORE", "Task Duration(us)": 500}
    table = write_table(tmp_path / "t.csv", [row])
    assert run("check", table).stdout.startswith("PARTLY CHECKED  ")


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_pass_says_which_data_its_rules_lacked(jobs, form):
    result = jobs.check(LACKING, kernel("A", 100), fail_on="high")
    shown = " ".join(advisor.render(result, form).replace("`", "").split())
    assert "No finding reaches --fail-on high. 1 rule lacked data: L2 cache." in shown
