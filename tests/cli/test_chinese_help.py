"""Help and the parser's own errors in Chinese."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from rich.cells import cell_len

from advisor.cli.main import app
from tests.project import CLEAN
from tests.support import ROOT, run


def commands(command, words=()):
    yield words
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*words, name))


@pytest.mark.parametrize("words", list(commands(typer.main.get_command(app))), ids=" ".join)
def test_every_help_page_is_translated_whole(words, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    english, chinese = (run(*words, "--lang", lang, "--help").stdout for lang in ("en", "zh"))
    assert chinese.startswith(" ".join(["用法：advisor", *words]))
    options = re.compile(r"^  (-[\w-]+)", re.MULTILINE)
    assert options.findall(chinese) == options.findall(english)
    assert not re.findall(r"[\w)`]\.$", chinese, re.MULTILINE), "an English sentence"
    assert max(map(cell_len, chinese.splitlines())) <= 80


@pytest.mark.parametrize(
    "line", ["--lang zh check -h", "check -h --lang=zh", "check --lang en --lang zh -h"]
)
def test_the_flag_may_stand_anywhere(line):
    assert run(*line.split()).stdout.startswith("用法：advisor check")


def test_the_flag_before_the_command_also_sets_the_reports_language(project):
    profile = project.profile(CLEAN)
    assert run("--lang", "zh", "check", profile) == run("check", profile, "--lang", "zh")


def test_a_benchmarks_flag_is_not_ours():
    assert run("run", "-h", "--", "bench", "--lang", "zh").stdout.startswith("Usage:")


@pytest.mark.parametrize(
    ("files", "start"),
    [
        ({"advisor.toml": "lang = 'zh'"}, "用法"),
        ({"pyproject.toml": "[tool.advisor]\nlang = 'zh'"}, "用法"),
        ({"advisor.toml": "extend = 'team.toml'", "team.toml": "lang = 'zh'"}, "用法"),
        ({"advisor.toml": "extend = 'advisor.toml'"}, "Usage"),
        ({"advisor.toml": "lang = 'zh"}, "Usage"),
        ({"pyproject.toml": "lang = 'zh'"}, "Usage"),
    ],
)
def test_the_configuration_gives_the_default(project, files, start):
    Path("advisor.toml").unlink()
    for name, text in files.items():
        project.write(name, text)
    assert run("--help").stdout.startswith(start)
    assert run().stderr.startswith(start)
    assert run("check", "--nonsense").stderr.startswith(start)
    assert run("--lang", "en", "--help").stdout.startswith("Usage")


def test_another_projects_broken_file_is_passed_over(project, monkeypatch):
    project.write("advisor.toml", "lang = 'zh'")
    Path("other").mkdir()
    Path("other/pyproject.toml").write_text("[", encoding="utf-8")
    monkeypatch.chdir("other")
    assert run("--help").stdout.startswith("用法")


def test_a_fault_in_the_configuration_is_told_in_its_language(project):
    project.write("advisor.toml", "lang = 'zh'\nnonsense = 1")
    assert run("check", ".").stderr.startswith("错误：advisor.toml：未知的键")


@pytest.mark.parametrize("line", ["", "rules", "./capture"])
def test_no_command_is_no_pass(line):
    done = run(*line.split())
    assert (done.code, done.stdout) == (2, "")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("check . --fail-no high", "没有 --fail-no 这个选项；是否应为 `--fail-on`？"),
        ("chekc", "没有 chekc 这个命令；是否应为 `check`？"),
        ("", "缺少命令。"),
        ("check", "缺少必填参数 PATH...。"),
        ("baseline .", "缺少必填参数 --output。"),
        ("check . --title", "选项 --title 后面需要一个值。"),
        ("check . --latest=yes", "选项 --latest 不接受值。"),
        ("compare a b c", "有多余的参数：c。"),
        ("check . --fail-on huge", "--fail-on 不能取 'huge'。可选值为 'high', 'medium', 'low'。"),
        ("run --runs 0", "--runs 不能取 0。取值范围为 1<=x<=100。"),
        ("check . --jobs two", "--jobs 必须是整数，而不是 'two'。"),
        ("check . --step two", "--step 必须是整数，而不是 'two'。"),
    ],
)
def test_usage_errors(line, says):
    done = run("--lang", "zh", *line.split())
    assert (done.code, done.stderr.splitlines()[-1]) == (2, f"错误：{says}")


@pytest.mark.parametrize(("lang", "heavy"), [("en", "numpy yaml msgspec"), ("zh", "numpy")])
def test_help_loads_nothing_heavy(lang, heavy):
    words = ["-X", "importtime", "-m", "advisor", "--help", *["--lang", "zh"] * (lang == "zh")]
    done = subprocess.run([sys.executable, *words], cwd=ROOT, capture_output=True, check=True)
    assert not set(heavy.split()) & set(done.stderr.decode().split())
