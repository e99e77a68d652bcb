"""Help, shell completion, and the small mistakes of a first day."""

import pytest

from tests.support import SAMPLES, run


@pytest.mark.parametrize("command", [(), ("rules",)])
def test_no_command_summary_is_cut(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    summaries = run(*command, "--help").stdout.partition("Commands:")[2]
    assert "  check " in summaries
    assert "..." not in summaries


@pytest.mark.parametrize(
    ("command", "usage"),
    [("check", "PATH..."), ("compare", "BASE NEW"), ("info", "[PATH]"), ("rules show", "ID")],
)
def test_usage_lines_are_plain(command, usage):
    shown = run(*command.split(), "--help").stdout
    assert shown.splitlines()[0] == f"Usage: advisor {command} [OPTIONS] {usage}"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("check --ignore scal", {"scalar", "scalar-loop"}),
        ("rules show icache-m", {"icache-miss-high"}),
        ("check --soc 910B", {"910B3"}),
        ("metrics --group mem", {"memory-l0"}),
    ],
)
def test_the_shell_completes_values(typed, offered, monkeypatch):
    monkeypatch.setenv("_ADVISOR_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"advisor {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    words = run().stdout.split()
    assert offered <= set(words)
    assert all(word.startswith(typed.split()[-1]) for word in words)


def test_a_level_may_be_typed_as_reports_print_it():
    assert run("check", SAMPLES / "flawed", "--fail-on", "HIGH").code == 1


def test_a_suggestion_ends_with_its_question_mark():
    assert "`scalar-loop`? `advisor" in run("rules", "show", "scalar-lop").stderr


def test_a_new_rule_says_how_to_use_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "--rules 'our rules'" in run("rules", "new", "mine", "--rules", "our rules").stdout
