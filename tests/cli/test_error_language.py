"""Errors are in the run's language, as soon as that is known."""

import pytest

from tests.project import CLEAN
from tests.support import run


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["--soc", ""], "--soc：为空。"),
        (["--latest", "--repeats"], "--latest 和 --repeats：不能同时使用。"),
        (["--select", "storng"], "未知的规则 `storng`；是否应为 `storing`？"),
    ],
)
def test_the_flag_sets_it(project, words, says):
    done = run("check", project.profile(CLEAN), "--lang", "zh", *words)
    assert (done.code, says in done.stderr) == (2, True)


def test_a_fault_in_the_configuration_follows_the_flag(project):
    project.configure("jobs = 'two'")
    done = run("check", project.profile(CLEAN), "--lang", "zh")
    assert "advisor.toml：`jobs` 必须是整数，不小于 1，而不是 'two'。" in done.stderr


def test_the_configuration_sets_it_and_the_flag_beats_that(project):
    project.configure("lang = 'zh'")
    project.write("rules/bad.yaml", "id: bad\ntitle: T\nmessage: M\nwhen: calls > 1\nseverty: low")
    assert "bad.yaml:5：未知的键 `severty`；是否应为 `severity`？" in run("rules", "check").stderr
    assert "bad.yaml:5: unknown key `severty`" in run("rules", "list", "--lang", "en").stderr
