"""--explain, in the reports that people read."""

import re

import pytest
from rich.cells import cell_len

from tests.report.runs import Page, arguments, configured, report, slow, tuned
from tests.support import SAMPLES, task

TENSORS = {"inputs": "1024,1024;1024,1024", "outputs": "1024,1024"}


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_it_works_out_the_floor_and_pages_have_every_rule_and_metric(tmp_path, format):
    options = [*configured(tmp_path, "[chip]\ndram_gb_per_s = 1000"), "--explain", "Add"]
    shown = report(format, *arguments(tmp_path, [tuned("Add", 100, **TENSORS)]), *options)
    text = " ".join((Page(shown).text if format == "html" else shown).replace("`", "").split())
    # Three fp16 tensors of 2 MiB, at 1,000 bytes a nanosecond.
    assert "6 MiB / 1,000 GB/s = 6.29 us" in text
    if format != "text":
        assert re.search(r"icache-miss-high\W+passed\W+icache_miss_rate = 0% \(needs >= 5%\)", text)
        assert re.search(r"ub-bank-conflict\W+missing data\W+lacks vec_bank", text)
        assert re.search(r"mte2_ratio[= ]50%", text)


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_the_verdict_and_the_parts_come_before_the_floor(tmp_path, format):
    rows = [task("Mine", 101, aiv={"scalar": 0.95, "mte2": 0.02}, **TENSORS)]
    shown = report(format, *arguments(tmp_path, rows), "--explain", "Mine", "--fail-on", "high")
    text = " ".join((Page(shown).text if format == "html" else shown).replace("`", "").split())
    # 100 us on the cores, of which the Scalar unit is busy for 95.
    parts = r"101 us = Scalar 95 us \+ [a-z ]+ 5 us \+ launch 1 us"
    verdict = r"This operator fails the gate: [\w ]+\\?\(scalar-loop, high"
    assert re.search(f"{verdict}.*{parts}.*memory_floor_us", text)


def test_the_terminal_keeps_to_one_screen_and_says_where_the_rest_is(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = report("text", SAMPLES / "flawed", "--explain", "RopeCustom").split("Explanation: ")[1]
    assert len(text.splitlines()) <= 40
    assert "--select RULE" in " ".join(text.split())
    assert "icache-miss-high" not in text


@pytest.mark.parametrize(("rate", "near"), [(0.04, True), (0.03, False)])
def test_a_rule_that_nearly_fired_is_shown_with_its_values(tmp_path, rate, near):
    rows = [task("Mine", 100, aiv={"vec": 0.9, "icache": rate})]
    text = report("text", *arguments(tmp_path, rows), "--explain", "Mine")
    assert (f"icache-miss-high: icache_miss_rate = {rate:.0%} (needs >= 5%)" in text) == near


def test_a_selected_rule_is_shown_however_it_ended(tmp_path):
    options = ["--explain", "Add", "--select", "icache-miss-high", "--select", "ub-bank-conflict"]
    text = report("text", *arguments(tmp_path, [tuned("Add", 100)]), *options)
    assert "icache-miss-high: icache_miss_rate = 0% (needs >= 5%)" in text
    assert "ub-bank-conflict: lacks vec_bank" in text


def test_an_operators_other_kernels_show_the_rules_that_ended_otherwise(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    rows = [slow("Mine", 900, inputs="1,8"), slow("Mine", 800, inputs="2,8")]
    rows += [tuned("Mine", 100, inputs="3,8")]
    options = ["--explain", "Mine", "--select", "scalar-loop", "--select", "icache-miss-high"]
    text = report("text", *arguments(tmp_path, rows), *options)
    _, costliest, alike, different = text.split("Explanation: Mine ")
    assert re.match(r"1,8\n.*Fired \(1\)\n  scalar-loop: ", costliest, re.DOTALL)
    assert "The same rules fired as on the operator's costliest kernel" in alike
    assert re.search(r"Did not fire here\n +scalar-loop: vec_ratio = 90% \(needs < ", different)
    assert "icache-miss-high" not in different
    assert max(map(cell_len, text.splitlines())) <= 80


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_it_says_when_an_operator_has_more_kernels_than_it_explains(tmp_path, format):
    paths = arguments(tmp_path, [tuned("Mine", inputs=f"{n + 1},8") for n in range(23)])
    shown = report(format, *paths, "--explain", "Mine", "--select", "scalar-loop")
    assert "Showing 5 of 23." in shown


def test_a_symptom_saves_no_more_than_its_cause():
    text = report("text", SAMPLES / "flawed", "--explain", "RopeCustom").split("Fired (")[1]
    cause, *symptoms = map(float, re.findall(r"saves up to ([\d.]+) ms", " ".join(text.split())))
    assert symptoms
    assert max(symptoms) <= cause
