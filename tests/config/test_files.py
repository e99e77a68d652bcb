"""Which configuration is used, how it is layered, and what is said of a wrong one."""

import re
from datetime import date
from pathlib import Path

import pytest

import advisor
from advisor.model.settings import Budget, Waiver
from advisor.support.errors import ConfigError
from tests.project import CLEAN, FLAWED, SELECT, by_subject
from tests.support import ROOT, SAMPLES, check, run


def test_the_nearest_file_above_the_working_directory_is_used(project, monkeypatch):
    profile = project.profile(FLAWED)
    project.configure("fail-on = 'high'")
    project.write("a/pyproject.toml", "[tool.ruff]\nline-length = 1")
    project.write("a/b/pyproject.toml", "not toml, and not ours")
    monkeypatch.chdir("a/b")
    report = check(profile)
    assert (report["exit"], by_subject(report)["slow", "Big"]) == (1, "high")


def test_a_nearer_file_inherits_nothing_unasked(project, monkeypatch):
    project.configure("fail-on = 'high'")
    project.write("a/pyproject.toml", "[tool.advisor]\ntitle = 'Inner'")
    monkeypatch.chdir("a")
    report = check(project.profile(FLAWED))
    assert (report["verdict"], report["title"]) == ("ungated", "Inner")


def test_advisor_toml_beats_pyproject_and_the_flag_beats_both(project):
    profile = project.profile(CLEAN)
    project.configure("title = 'Own'")
    project.write("pyproject.toml", "[tool.advisor]\ntitle = 'Shared'")
    assert check(profile)["title"] == "Own"
    assert check(profile, "--config", "pyproject.toml")["title"] == "Shared"


def test_extend_resolves_each_path_against_the_file_that_names_it(project):
    project.configure("fail-on = 'low'\nignore = ['storing']\n[rules.slow]\nseverity = 'medium'")
    heir = "extend = '../advisor.toml'\nfail-on = 'high'\nignore = ['loading']\n"
    project.write("team/gate.toml", heir + "[rules.slow.params]\nlimit = 55")
    report = check(project.profile(FLAWED), "--config", "team/gate.toml")
    assert by_subject(report) == {("slow", "Big"): "medium", ("slow", "Load"): "medium"}
    assert report["verdict"] == "pass"


def test_flags_beat_the_file_and_ignore_lists_add_up(project):
    profile = project.profile(FLAWED)
    project.configure("fail-on = 'high'\nignore = ['slow']")
    assert check(profile)["exit"] == 0
    assert check(profile, "--fail-on", "medium")["exit"] == 1
    assert by_subject(check(profile, "--ignore", "loading")) == {("storing", "Store"): "low"}
    assert by_subject(check(profile, "--select", "slow")) == {("slow", "Big"): "high"}


def test_a_file_saved_on_windows_reads_the_same(project):
    text = SELECT + "fail-on = 'high'\ntitle = '性能门禁'\n"
    Path("advisor.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    report = check(project.profile(FLAWED))
    assert (report["exit"], report["title"]) == (1, "性能门禁")


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("title = 'x'\nfail_on = 'high'", 2, "did you mean `fail-on`"),
        ("select = [\n'a',\n]\n\nignor = []", 5, "did you mean `ignore`"),
        ("fail-on = 'severe'", 1, "'high', 'medium', 'low'"),
        ("scheduler = 'anywhere'", 1, "unknown key `scheduler`"),
        ("version = 2\nnovel = true", 1, "Upgrade advisor"),
        ("ignore = 'slow'", 1, "array"),
        ("title = 'x'\nfail-on = high", 2, "not valid TOML"),
        ("[rules.slow]\nseverty = 'low'", 2, "did you mean `severity`"),
        ("[rules.slow.params]\nlimit = nan", 2, "finite"),
        ("[chip]\ndram_gb_per_s = 0", 2, "minimum"),
        (
            "[[budgets]]\nlimit = 'calls < 1'\n[[budgets]]\nlimit = 'duraton_us < 1'",
            4,
            "duration_us",
        ),
        ("[[budgets]]\nlimit = 'duration_us'", 2, "budget"),
        ("[[budgets]]\nlimit = 'calls < 1'\nscope = 'kernels'", 3, "did you mean `kernel`"),
        ("\n[[waivers]]\nrule = 'slow'", 2, "reason"),
        ("[[waivers]]\nrule = 'slow'\nreason = ' '", 3, "needs a reason"),
        ("[[waivers]]\nrule = 'slow'\nreason = 'r'\nexpires = '1/2/2030'", 4, "not a date"),
        ("extend = 'advisor.toml'", 1, "circle"),
        ("extend = 'gone.toml'", 1, "gone.toml"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(project, text, line, says):
    project.write("advisor.toml", text)
    done = run("check", project.profile(CLEAN))
    assert (done.code, done.stdout) == (2, "")
    assert f"advisor.toml:{line}:" in done.stderr
    assert says in " ".join(done.stderr.split())


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("pyproject.toml", b"[project]\n[tool.advisor]\nfailon = 'high'", "pyproject.toml:3:"),
        ("pyproject.toml", b"[tool.advisor]\nfail-on = 'high'\n[broken", "not valid TOML"),
        ("advisor.toml", "title = '门禁'".encode("gbk"), "UTF-8"),
        ("advisor.toml", b"#" * (2**20 + 1), "1 MiB"),
        ("advisor.toml", b"select = " + b"[" * 5000, "advisor.toml"),
    ],
    ids=["key", "syntax", "encoding", "size", "depth"],
)
def test_a_file_that_cannot_be_used_is_never_passed_over(project, name, content, says):
    Path("advisor.toml").unlink()
    Path(name).write_bytes(content)
    done = run("check", project.profile(CLEAN))
    assert done.code == 2
    assert says in done.stderr


@pytest.mark.parametrize(
    "table",
    [
        "tool.adviser",
        "tool.Advisor",
        "tools.advisor",
        "tool.advsior",
        "tool.ascend-advisor",
        "advisor",
        "tool-advisor",
        "'tool.advisor'",
    ],
)
@pytest.mark.parametrize("before", ["[project]", "[tool.advisor]"])
def test_a_near_miss_of_our_table_is_an_error(project, table, before):
    Path("advisor.toml").unlink()
    project.write("pyproject.toml", f"{before}\n[{table}]\nfail-on = 'high'")
    done = run("check", project.profile(FLAWED))
    assert done.code == 2
    assert "pyproject.toml:2:" in done.stderr
    assert "did you mean [tool.advisor]?" in done.stderr


@pytest.mark.parametrize(
    "text",
    ["[tool.ruff]\nselect = ['E']", "[tool.advice]\nport = 1", "[project]\nname = 'advisor'"],
)
def test_another_tools_table_is_left_alone(project, text):
    Path("advisor.toml").unlink()
    project.write("pyproject.toml", text)
    assert check(project.profile(CLEAN))["verdict"] == "ungated"


def test_a_file_may_ask_for_0_jobs(project):
    project.configure("jobs = 0")
    assert check(project.profile(CLEAN))["exit"] == 0


def test_a_named_file_must_exist(project):
    done = run("check", project.profile(CLEAN), "--config", "gone.toml")
    assert done.code == 2
    assert "gone.toml" in done.stderr


def test_the_api_takes_plain_values(project):
    Path("advisor.toml").unlink()
    result = advisor.check(
        project.profile(FLAWED),
        rule_dirs="rules",
        select="slow",
        fail_on="high",
        params={"slow": {"limit": 55}},
        waivers=[Waiver("slow", "Accepted", "Big", date(2999, 1, 1))],
        budgets=[{"limit": "calls <= 0", "operator": "Add"}, Budget("calls <= 1")],
    )
    counted = {(found.rule, found.subject) for found in result.findings if found.gates}
    assert counted == {("slow", "Load"), ("budget", "Add")}


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"failon": "high"}, "did you mean `fail_on`"),
        ({"fail_on": "severe"}, "high, medium, low"),
        ({"jobs": 0}, "1 or more"),
        ({"config_files": []}, "is not an option"),
        ({"lang": "fr"}, "en, zh"),
        ({"steps": "1"}, "whole number"),
        ({"allow_incomplete": "no"}, "True or False"),
        ({"severities": {"slow": "severe"}}, "severe"),
        ({"waivers": [{"rule": "slow"}]}, "reason"),
        ({"chip": {"clock": 1800}}, "did you mean `clock_mhz`"),
        ({"matches": ["A=B"]}, "dict"),
    ],
)
def test_the_api_refuses_wrong_options(project, options, says):
    with pytest.raises(ConfigError, match=says):
        advisor.check(project.profile(CLEAN), **options)


@pytest.mark.parametrize("page", ["configuration.md", "gating.md"])
def test_the_documented_files_are_accepted(project, page):
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)
    assert examples
    for example in examples:
        project.write("advisor.toml", example)
        assert check(SAMPLES / "flawed")["findings"]
