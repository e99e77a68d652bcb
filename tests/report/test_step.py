"""A whole model's report leads with the split of its step, and ranks findings against it."""

import json
import re

import pytest

import advisor
from tests.support import run, task, write_prof

OPERATORS = [f"Op{letter}" for letter in "ABCDEFGH"]
BUSY = {"vec": 0.9, "scalar": 0.1, "mte2": 0.5, "mte3": 0.3}


def step(communication_us=6000, gap_us=1200, operators=OPERATORS):
    """800 us of compute, then a gap, then a collective: 8,000 us by default."""
    kernels = [task(op, 800 / len(operators), aiv=BUSY, gap_us=0) for op in operators]
    collective = task("hcom_allReduce_", communication_us, gap_us=gap_us, **{"Task Type": "HCCL"})
    return [*kernels, collective] if communication_us else kernels


def on(operator, severity, saving="50"):
    return {"when": f"operator == '{operator}'", "severity": severity, "saving_us": saving}


def on_device(severity, saving):
    return {"scope": "device", "when": "duration_us > 0", "severity": severity, "saving_us": saving}


def order(result):
    return [one.rule for one in result.findings]


def test_the_parts_add_up_to_the_elapsed_time(jobs):
    (split,) = advisor.check(jobs.runs(step())).steps
    assert (split.name, split.elapsed_us, split.steps, split.before) == (
        "device 0",
        8000,
        None,
        None,
    )
    idle = sum(split.parts.get(part, 0) for part in ("dispatch", "unexplained"))
    assert (split.parts["compute"], split.parts["communication"], idle) == (800, 6000, 1200)
    assert sum(split.parts.values()) == 8000


@pytest.mark.parametrize("format", ["text", "markdown", "html", "github", "sarif", "junit"])
def test_every_report_says_the_split_before_its_findings(jobs, format):
    shown = " ".join(run("check", jobs.runs(step()), "--format", format).stdout.split())
    shown = shown.replace("%25", "%")  # as a workflow command escapes it
    at = shown.index("The run takes 8 ms: communication 75%, idle 15%, compute 10%.")
    if format in ("text", "markdown", "html"):
        assert at < shown.index("exposed-communication")


def test_marked_steps_are_counted_in_both_languages(jobs):
    rows = [row | {"Step Id": number} for number in (1, 2) for row in step()]
    folder = jobs.runs(rows)
    assert "2 steps take 16 ms: communication 75%" in run("check", folder).stdout
    assert "2 个 Step 共耗时 16 ms：通信占 75%" in run("check", folder, "--lang", "zh").stdout


def test_each_rank_has_a_row(jobs):
    job = jobs.ranks(step(6000, 1200), step(2000, 5200))
    shown = run("check", job).stdout
    assert "The run takes 8 ms on average: communication 50%, idle 40%, compute 10%." in shown
    assert re.search(r"rank 0 +8 ms +800 us \(10%\) +6 ms \(75%\) +1.2 ms \(15%\)", shown)
    assert re.search(r"rank 1 +8 ms +800 us \(10%\) +2 ms \(25%\) +5.2 ms \(65%\)", shown)


def test_of_many_ranks_those_that_communicate_least_and_most_are_shown(jobs):
    times = [3000, 3100, 500, 3200, 3300, 6000, 3400, 3500, 3600, 3700]
    shown = run("check", jobs.ranks(*map(step, times)), "--format", "markdown").stdout
    rows = [int(rank) for rank in re.findall(r"(?m)^\| `rank (\d)` +\| +[\d.]+ ms", shown)]
    assert rows[:8] == [0, 1, 2, 3, 5, 7, 8, 9]
    assert "Showing 8 of 10" in shown


@pytest.mark.parametrize(
    ("rows", "split"),
    [
        (step(0), True),
        (step(0, operators=OPERATORS[:7]), False),
        (step(operators=OPERATORS[:2]), True),
        (step(operators=OPERATORS[:1]), False),
    ],
    ids=["model", "few-operators", "small-job", "one-kernel"],
)
def test_a_benchmark_has_no_split(jobs, rows, split):
    result = jobs.check({"own": on("OpA", "medium")}, rows)
    assert bool(result.steps) == split
    assert (result.findings[0].step_share is not None) == split
    assert ("The run takes" in advisor.render(result, "text")) == split


def test_a_saving_reads_as_a_share_of_the_step_and_keeps_its_share_of_compute(jobs):
    result = jobs.check({"own": on("OpA", "high", "80")}, step())
    (found,) = result.findings
    assert (found.saving_share, found.step_share) == (0.1, 0.01)
    assert (result.saving_share, result.step_share) == (0.1, 0.01)
    shown = advisor.render(result, "text")
    assert "saves up to 80 us (1%)" in shown
    assert "could save up to 80 us, 1% of 8 ms elapsed." in shown
    report = json.loads(advisor.render(result, "json"))
    assert report["step_share"] == report["findings"][0]["step_share"] == 0.01
    assert report["steps"][0]["parts"]["compute"] == 800


def test_findings_rank_by_their_share_of_the_step(jobs):
    rules = {
        "grave": on("OpA", "high", "60"),
        "larger": on("OpB", "medium", "70"),
        "loose": on("OpC", "low", "90"),
        "remark": on_device("info", "7000"),
        "waits": on_device("low", "6000"),
        "unpriced": on("OpD", "medium", None),
        "broken": on("OpE", "high", None),
    }
    by_step = ["broken", "waits", "larger", "grave", "unpriced", "loose", "remark"]
    assert order(jobs.check(rules, step())) == by_step
    by_severity = ["grave", "broken", "larger", "unpriced", "waits", "loose", "remark"]
    assert order(jobs.check(rules, step(0, operators=OPERATORS[:5]))) == by_severity


def test_what_fails_the_gate_is_shown_in_full_however_low_it_ranks(jobs):
    rules = {f"wait-{n}": on_device("medium", f"{1000 + n}") for n in range(12)}
    rules["grave"] = on("OpA", "high") | {"message": "The grave one.", "title": "Grave"}
    result = jobs.check(rules, step())
    assert order(result)[-1] == "grave"
    assert re.search(r"13\. HIGH grave .*\n +The grave one\.", advisor.render(result, "text"))
    assert "`OpA` · saves up to 50 us" in advisor.render(result, "markdown").split("| No.")[0]


def test_a_rule_on_devices_can_be_always_shown(jobs, tmp_path):
    rules = {f"wait-{n}": on_device("low", "1") | {"always_shown": not n} for n in range(9)}
    result = jobs.check(rules, write_prof(tmp_path / "PROF", step()))
    assert "wait-0 (1 row)" in advisor.render(result, "text")


def test_a_comparison_shows_the_parts_before_and_after(jobs):
    result = advisor.compare(jobs.runs(step(2000)), jobs.runs(step(6000)))
    (split,) = result.steps
    assert (split.before["communication"], split.parts["communication"]) == (2000, 6000)
    shown = advisor.render(result, "text")
    assert re.search(r"device 0 before +4 ms +800 us \(20%\) +2 ms \(50%\)", shown)
    assert re.search(r"device 0 after +8 ms +800 us \(10%\) +6 ms \(75%\)", shown)


def test_a_regression_leads_what_costs_more(jobs):
    slower = [row | {"Task Duration(us)": 400} for row in step()[:1]] + step()[1:]
    rule = on_device("medium", "6000") | {"when": "compute_time_us > 4500"}
    result = jobs.check({"waits": rule}, slower * 5, step() * 5, select=["waits", "regression"])
    assert order(result)[0] == "regression"
