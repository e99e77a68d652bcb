"""The command in a report gives that report."""

import shlex
from pathlib import Path

import pytest

import advisor
from tests.project import CLEAN, FLAWED
from tests.support import check, run, write_prof

STRICT = """extend = '../advisor.toml'
fail-on = 'high'
ignore = ['storing']
lang = 'zh'
[[budgets]]
limit = 'duration_us <= 10'
"""
USERS_RULE = "id: mine\ntitle: Mine\nmessage: Slow.\nwhen: duration_us > 45\nseverity: low\n"


@pytest.mark.parametrize(
    "words",
    [
        ["runs/new", "--config", "ci/strict.toml"],
        ["runs/new", "--config", "ci/strict.toml", "--lang", "en", "--select", "storing"],
        ["runs/new", "--rules", "more", "--select", "mine", "--select", "slow"],
        ["runs/new", "--baseline", "old/new", "--match", "Add=Big", "--fail-on", "low"],
        ["runs/new", "--op", "[BL]*", "--exclude-op", "Load", "--explain", "Big", "--soc", "910B3"],
        ["runs", "--latest", "--allow-incomplete", "--title", "It's ##[x]", "--reference", "-1"],
        ["./-a b;$c"],
        ["{root}/runs/new", "--config", "{root}/ci/strict.toml"],
        ["{root}/runs/../runs/new"],
    ],
    ids=" ".join,
)
def test_the_command_gives_the_same_report(project, words):
    for name, rows in (("runs/new", FLAWED), ("old/new", CLEAN), ("-a b;$c", FLAWED)):
        project.profile(rows, name)
    project.write("ci/strict.toml", STRICT)
    project.write("more/mine.yaml", USERS_RULE)
    first = check(*(word.format(root=project.root) for word in words))
    assert str(project.root) not in first["command"]
    assert check(*shlex.split(first["command"])[2:]) == first


def test_a_wildcard_stands_for_the_host(project):
    name = "secret-host_77_20260101120000000_ascend_pt"
    command = check(project.profile(CLEAN, name))["command"]
    assert "secret-host" not in command
    assert list(Path().glob(shlex.split(command)[2])) == [Path(name)]


def test_a_path_from_elsewhere_is_not_told_and_not_taken_for_a_namesake(project, tmp_path_factory):
    elsewhere = write_prof(tmp_path_factory.mktemp("private") / "prof", FLAWED)
    assert check(elsewhere)["command"].startswith("advisor check prof ")
    project.profile(CLEAN)
    command = check(elsewhere)["command"]
    assert "private" not in command
    assert run(*shlex.split(command)[1:]).code == 2


def test_options_that_no_flag_gives_are_named(project):
    result = advisor.check(project.profile(CLEAN), params={"slow": {"limit": 1}}, jobs=2)
    assert result.command.endswith("# also set in Python: params")
