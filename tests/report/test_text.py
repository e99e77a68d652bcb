"""The terminal report."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from advisor.report import render
from advisor.support.messages import translate
from tests.report.runs import arguments, checked, configured, hostile, note, report, slow, tuned
from tests.support import (
    FIRST_START_NS,
    SAMPLES,
    check,
    corpus_path,
    needs_corpus,
    task,
    write_prof,
)

ONE_SCREEN = 35
FAILING = [slow("Spence", 900), tuned("Mine", 100)]


def flowing(*args):
    return " ".join(report("text", *args).split())


def phrase(key, lang="en", **args):
    """The catalogue's wording, so that a sentence can be improved without touching a test."""
    return translate(f"report.{key}", lang, **args)


def assert_in_order(text, *parts):
    assert re.search(".*".join(map(re.escape, parts)), text), text


@pytest.fixture(autouse=True)
def _eighty_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    return checked(tmp_path_factory.mktemp("failing"), FAILING, fail_on="high", lang="zh")


def test_the_verdict_comes_first_then_the_finding_its_worth_and_its_fix(tmp_path):
    text = flowing(*arguments(tmp_path, FAILING), "--fail-on", "high")
    assert text.startswith(f"FAIL {phrase('verdict.fail.one', n=1, level='high')}")
    assert_in_order(text, "PROF_after", phrase("work", tasks="2 tasks", time="1 ms"), "910B3")
    assert re.search(rf"1\. HIGH scalar-loop Spence .*? \d+ us \(\d+%\) .* {phrase('fix')}: ", text)
    assert_in_order(text, phrase("section.time"), "Spence", "900 us", "90%", "Scalar", "Mine")


def test_soc_is_not_suggested_to_those_who_gave_it(tmp_path):
    paths = arguments(tmp_path, FAILING)
    assert "--soc" in flowing(*paths)
    assert "--soc" not in flowing(*paths, "--soc", "910B3")


def test_one_tiny_kernel_shows_its_pipes_and_the_thresholds_that_it_crosses(tmp_path):
    rows = [task("Tiny", 5, aiv={"vec": 0.1, "mte2": 0.47, "scalar": 0.2})]
    text = flowing(*arguments(tmp_path, rows))
    assert re.search(r"memory-bound.*4\.7", text)
    assert_in_order(text, phrase("pipes.all"), "MTE2 47%", "Scalar 20%", "Vector 10%")


def test_a_large_profile_fits_a_screen_and_counts_what_it_leaves_out(tmp_path):
    loading = {"vec": 0.1, "mte2": 0.8, "scalar": 0.1}
    paths = arguments(tmp_path, [task(f"Op{i}", 200 + i, aiv=loading) for i in range(60)])
    text = report("text", *paths)
    shown = len(re.findall(r"^ ?\d+\. ", text, re.MULTILINE))
    total = sum(not finding["folded_under"] for finding in check(*paths)["findings"])
    assert len(text.splitlines()) <= ONE_SCREEN
    assert phrase("text.more", n=total - shown, tally="|").partition("|")[0] in text
    assert f"memory-bound ({phrase('n.kernel', n=60)})" in text
    assert "-o report.html" in text


def test_every_failing_operator_is_named_even_without_room(tmp_path):
    paths = arguments(tmp_path, [slow(f"Op{i}", 900 - i) for i in range(14)])
    text = flowing(*paths, "--fail-on", "medium", "--select", "scalar-loop")
    assert_in_order(text, phrase("text.failing"), "scalar-loop")
    assert len(set(re.findall(r"\bOp\d+\b", text.split(phrase("section.time"))[0]))) == 14


def test_notes_that_hide_findings_follow_the_verdict_and_are_counted_when_cut(failing):
    notes = tuple(note(f"gap-{i}", hides="high") for i in range(15))
    lines = render(replace(failing, notes=notes), "text").splitlines()
    assert lines[1:13] == [f"! gap-{i}" for i in range(12)]
    assert lines[13] == "! " + phrase("more.notes", "zh", n=3)


def test_a_note_that_many_ranks_share_is_said_once(failing):
    notes = tuple(note("gap", hides="high", profile=f"rank_{i}") for i in range(256))
    lines = render(replace(failing, notes=notes), "text").splitlines()
    assert_in_order(lines[1], "rank_0", "rank_3", "252", "gap")
    assert sum("gap" in line for line in lines) == 1


def test_a_finding_names_its_run_where_the_others_lack_it(tmp_path):
    write_prof(tmp_path / "PROF_good", [tuned("Mine")])
    write_prof(tmp_path / "PROF_bad", [slow("Mine")], start_ns=FIRST_START_NS + 10**12)
    assert re.search("scalar-loop Mine [^.]* on PROF_bad", flowing(tmp_path))


def test_a_regression_says_what_was_lost_then_shows_before_and_after(tmp_path):
    rows, before = ([tuned("Mine", us, inputs="64,64")] * 20 for us in (200, 100))
    text = flowing(*arguments(tmp_path, rows, before))
    # The Vector unit is busy for 0.9 of the core time, which went from 99 to 199 us.
    row = ("Mine", "20", "100 us", "200 us", "2.00x slower", "regressed", "64,64", "Vector +90 us")
    assert_in_order(text, "regression Mine", phrase("worth.lost", time="2 ms"), *row)


def test_a_speed_up_comes_before_the_known_findings(tmp_path):
    text = flowing(*arguments(tmp_path, [slow("Mine", 400)], [slow("Mine", 800)]))
    assert_in_order(text, "800 us", "400 us", "2.00x", "improved", "KNOWN scalar-loop")


def test_known_waived_and_fixed_findings_are_told_apart(tmp_path):
    before = [slow("Old"), slow("Mended")]
    rows = [slow("Old"), tuned("Mended"), slow("Excused", 90)]
    waiver = '[[waivers]]\nrule = "*"\noperator = "Excused"\nreason = "rewrite under way"'
    options = [*configured(tmp_path, waiver), "--select", "scalar-loop"]
    text = flowing(*arguments(tmp_path, rows, before), *options)
    assert "HIGH KNOWN scalar-loop Old" in text
    assert re.search("WAIVED scalar-loop Excused .* rewrite under way", text)
    assert_in_order(text, phrase("fixed"), "scalar-loop (Mended)")


def test_hostile_names_cannot_steer_a_terminal_or_a_ci_runner(tmp_path):
    text = report("text", *hostile(tmp_path))
    assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", text)
    assert not re.search(r"^\s*::|##\[", text, re.MULTILINE)
    assert max(map(cell_len, text.splitlines())) <= 80
    for name in ("[red]x[/red]", "{{ 7*7 }}", "\\x1b[31mred"):
        assert name in " ".join(text.split())


@given(text=st.text("ab 算子，（）Ｗ`\x1b\n", min_size=1, max_size=200), width=st.integers(40, 130))
def test_no_line_is_wider_than_the_terminal(failing, text, width):
    findings = tuple(replace(f, subject=text, message=text, fix=text) for f in failing.findings)
    operators = tuple(replace(o, operator=text) for o in failing.operators)
    result = replace(failing, findings=findings, operators=operators)
    assert max(map(cell_len, render(result, "text", width=width).splitlines())) <= width


def test_columns_line_up_under_chinese_names(tmp_path):
    paths = arguments(tmp_path, [tuned("自定义算子", 600), tuned("Mine", 400)])
    text = report("text", *paths, "--lang", "zh")
    rows = re.findall(r"^.* [46]00 us(?= +[46]0%)", text, re.MULTILINE)
    assert len(rows) == 2
    assert cell_len(rows[0]) == cell_len(rows[1])


@pytest.mark.parametrize("color", [False, True])
@pytest.mark.parametrize("name", ["[red]x[/red]", "[/]", ":smile:", "a\\[b]"])
def test_a_table_shows_markup_as_text(failing, name, color):
    operators = tuple(replace(one, operator=name) for one in failing.operators)
    text = render(replace(failing, operators=operators), "text", color=color)
    assert text.count(f"\n  {name} ") == 2


@pytest.mark.parametrize("width", [60, 80, 120])
def test_a_long_name_loses_its_middle_and_its_figures_stay_whole(failing, width):
    operators = (replace(failing.operators[0], operator=f"Head{'x' * 150}Tail"),)
    text = render(replace(failing, operators=operators), "text", width=width)
    assert re.search(r"^  Headx*\.\.\.x*Tail +1 +900 us +90% +Scalar$", text, re.MULTILINE)


@pytest.mark.parametrize("variable", ["FORCE_COLOR", "NO_COLOR", "TERM"])
def test_the_environment_does_not_change_what_render_is_told(failing, monkeypatch, variable):
    asked = [{"width": 100, "color": color} for color in (False, True)]
    monkeypatch.delenv(variable, raising=False)
    before = [render(failing, "text", **options) for options in asked]
    monkeypatch.setenv(variable, "dumb")
    assert [render(failing, "text", **options) for options in asked] == before


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_many_changes_and_long_notes_still_fit_one_screen(tmp_path, lang):
    before = [tuned(f"Op{i}", 100, inputs="64,64") for i in range(30)] * 5
    after = [slow(f"Op{i}", 300, inputs="64,64") for i in range(30)] * 5
    result = checked(tmp_path, after, before, lang=lang)
    notes = tuple(note(f"{i} " + "word " * 150) for i in range(5))
    assert len(render(replace(result, notes=notes), "text").splitlines()) <= ONE_SCREEN


def test_a_gpu_log_shows_its_readings_and_no_hint_about_operators():
    text = report("text", SAMPLES / "host" / "gpu-burn.log")
    assert re.search(r"GPU 0 .* Gflop/s +\d+ °C", text)
    assert "--explain" not in text


def assert_fits_one_screen(path, lang):
    lines = report("text", path, "--fail-on", "high", "--lang", lang).splitlines()
    assert len(lines) <= ONE_SCREEN
    assert max(map(cell_len, lines)) <= 80
    assert any(line.startswith(" 3. ") for line in lines)


@pytest.mark.parametrize(("sample", "lang"), [("flawed", "en"), ("decode", "zh")])
def test_synthetic_steps_fit_one_screen(sample, lang):
    assert_fits_one_screen(SAMPLES / sample, lang)


@needs_corpus
@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    "step", ["pt-msinsight-st-level2-cluster/rank_2_ascend_pt", "pt-msinsight-text-level1-2rank"]
)
def test_real_training_steps_fit_one_screen(step, lang):
    assert_fits_one_screen(corpus_path(f"ascend/{step}"), lang)
