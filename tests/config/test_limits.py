"""Past a limit, a configuration is refused, and the error names the limit."""

from pathlib import Path

import pytest

import advisor
from tests.project import FLAWED
from tests.support import run

WAIVER = "[[waivers]]\nrule = 'slow'\noperator = 'Op{}'\nreason = 'r'\n"


def waivers(count):
    return "".join(map(WAIVER.format, range(count)))


def gate(project, *words):
    return run("check", project.profile(FLAWED), "--fail-on", "high", *words)


@pytest.mark.parametrize(("count", "code"), [(100, 1), (101, 2), (1200, 2)])
def test_a_chain_holds_100_files(project, count, code):
    for number in range(1, count):
        parent = f"{number - 1}.toml" if number > 1 else "advisor.toml"
        project.write(f"{number}.toml", f"extend = '{parent}'")
    done = gate(project, "--config", f"{count - 1}.toml")
    assert (done.code, "more than 100 files" in done.stderr) == (code, code == 2)


@pytest.mark.parametrize(("count", "code"), [(5000, 1), (5001, 2)])
def test_a_file_holds_5000_waivers(project, count, code):
    project.configure(waivers(count))
    done = gate(project)
    assert (done.code, "`waivers` has more than 5,000" in done.stderr) == (code, code == 2)


def test_the_waivers_of_all_layers_count_together(project):
    project.configure(waivers(1))
    more = [advisor.Waiver("slow", "r", f"Other{number}") for number in range(5000)]
    with pytest.raises(advisor.ConfigError, match="`waivers` has more than 5,000"):
        advisor.check(project.profile(FLAWED), waivers=more)


def test_a_file_holds_50000_values(project):
    project.configure(f"steps = [{'1,' * 50_000}]")
    done = gate(project)
    assert (done.code, "more than 50,000 values" in done.stderr) == (2, True)


@pytest.mark.parametrize(("rest", "code"), [("[tool.other", 0), ("[tool.advisor", 2)])
def test_a_broken_pyproject_full_of_blanks_stops_the_run_only_if_it_is_ours(project, rest, code):
    Path("advisor.toml").unlink()
    project.write("pyproject.toml", " " * 200_000 + f"\n{rest}")
    assert run("check", project.profile(FLAWED)).code == code
