"""What advisor wrote is known as its own, and nothing else is."""

import os

import pytest

import advisor
from advisor.report import FORMATS
from advisor.support.own_files import is_own_output, own_kind
from tests.support import ROOT, SAMPLES, run

BURN = (SAMPLES / "host" / "gpu-burn.log").read_text()
(PROF,) = (SAMPLES / "healthy").iterdir()


def kind_of(folder, text, name="saved.txt"):
    (folder / name).write_text(text, encoding="utf-8")
    return own_kind(folder / name)


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize(
    ("sample", "options", "verdict"),
    [
        ("healthy", {"fail_on": "high"}, "pass"),
        ("flawed", {"fail_on": "high", "explain": "RopeCustom"}, "fail"),
        ("host", {}, "ungated"),
        ("simulator", {"waivers": [{"rule": "*", "reason": "later"}]}, "ungated"),
        (
            "healthy",
            {"fail_on": "high", "budgets": [{"limit": "l2_read_hit_rate > 0"}]},
            "incomplete",
        ),
    ],
)
def test_every_report_is_known(tmp_path, sample, options, verdict, lang):
    result = advisor.check(SAMPLES / sample, lang=lang, **options)
    assert result.verdict == verdict
    for format in FORMATS:
        for width in (40, 120) if format == "text" else (80,):
            report = advisor.render(result, format, width=width)
            assert kind_of(tmp_path, report) == "report", format
            if "explain" not in options:
                assert kind_of(tmp_path, report + BURN) is None, format
            assert kind_of(tmp_path, BURN + report) is None, format


@pytest.mark.parametrize("format", ["text", "csv", "json"])
@pytest.mark.parametrize(
    "words",
    [
        ["healthy"],
        ["healthy", "--per", "task"],
        ["healthy", "--group", "pipe", "--group", "MemoryL0"],
        ["host", "--per", "cpu"],
        ["host", "--per", "gpu"],
    ],
)
def test_every_metric_table_is_known(tmp_path, words, format):
    done = run("metrics", SAMPLES / words[0], *words[1:], "--format", format)
    assert kind_of(tmp_path, done.stdout) == "export"


@pytest.mark.parametrize("words", [["--lang", "en"], ["--lang", "zh"], ["--format", "json"]])
@pytest.mark.parametrize(
    "path", [PROF, PROF / "device_0", PROF.parent, SAMPLES / "job", SAMPLES / "host"]
)
def test_what_info_prints_is_known(tmp_path, path, words):
    assert kind_of(tmp_path, run("info", path, *words).stdout) == "export"


def test_a_baseline_is_known(tmp_path):
    assert run("baseline", SAMPLES / "healthy", "-o", tmp_path / "base").code == 0
    assert own_kind(tmp_path / "base") == "baseline"


def test_files_of_the_first_release_are_known():
    kinds = {own_kind(path) for path in (ROOT / "tests" / "contract" / "v1").rglob("*")}
    assert kinds == {"report", "baseline", None}


def test_an_empty_list_is_a_report_only_under_gitlabs_name(tmp_path):
    assert kind_of(tmp_path, "[]\n", "gl-code-quality-report.json") == "report"
    assert kind_of(tmp_path, "[]\n", "op_summary.json") is None


@pytest.mark.parametrize(
    "text",
    [
        "",
        f"me@box:~/advisor$ ./gpu_burn 60\n{BURN}",
        f"PASS  advisor smoke test\n{BURN}",
        f"::notice title=advisor::starting\n{BURN}",
        "## ✅ Notes on advisor\n",
        "profile,Op Name,Task Duration(us)\nadvisor,Add,1\n",
        '[\n{"profile": "advisor", "Op Name": "Add"}\n]\n',
        '{"tool": "advisor", "verdict": "pass", "check_name": "advisor_baseline"}',
    ],
)
def test_a_mention_is_not_enough(tmp_path, text):
    assert kind_of(tmp_path, text) is None


def test_no_input_is_taken_for_an_output(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    odd = [tmp_path / "pipe", tmp_path / "gone", tmp_path / "a\0b", tmp_path / ("x" * 999)]
    assert not any(map(is_own_output, [*SAMPLES.rglob("*"), *odd]))
