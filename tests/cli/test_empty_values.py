"""A variable that is not set must not change what the gate sees."""

import pytest

import advisor
from tests.project import FLAWED
from tests.support import run


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["check", ""], "PATH"),
        (["check", "prof", ""], "PATH"),
        (["check", "prof", "--baseline="], "--baseline"),
        *(
            (["check", "prof", flag, ""], flag)
            for flag in ("--baseline", "--config", "--rules", "--op", "--select", "--soc")
        ),
        (["check", "prof", "-o", ""], "--output"),
        (["compare", "", "prof"], "BASE"),
        (["compare", "prof", ""], "NEW"),
        (["baseline", "", "-o", "base.json"], "PATH"),
        (["metrics", ""], "PATH"),
        (["info", ""], "PATH"),
        (["rules", "test", ""], ""),
    ],
)
def test_an_empty_value_is_refused(project, words, name):
    project.profile(FLAWED)
    done = run(*words)
    assert (done.code, done.stdout) == (2, "")
    assert f"{name}: is empty" in done.stderr


@pytest.mark.parametrize("flag", ["--title", "--reference", "--explain", "--exclude-op"])
def test_a_value_that_hides_nothing_may_be_empty(project, flag):
    assert run("check", project.profile(FLAWED), "--fail-on", "high", flag, "").code == 1


@pytest.mark.parametrize(
    "name", ["paths", "baseline", "config", "rule_dirs", "cost_files", "ops", "select", "soc"]
)
def test_the_api_refuses_an_empty_value(project, name):
    with pytest.raises(advisor.AdvisorError, match=f"{name}: is empty"):
        advisor.check(**{"paths": project.profile(FLAWED), name: ""})
