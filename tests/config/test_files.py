"""Which configuration is used, how it is layered, and what is said of a wrong one."""

import re
from datetime import date
from pathlib import Path

import numpy as np
import pytest

import advisor
from advisor.config import OPTIONS, load_settings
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
    ("text", "says"),
    [
        ("title = 'x'\nfail_on = 'high'", "unknown key `fail_on`; did you mean `fail-on`"),
        ("select = [\n'a',\n]\n\nignor = []", "unknown key `ignor`; did you mean `ignore`"),
        ("fail-on = 'severe'", "`fail-on` must be one of high, medium, low, not 'severe'"),
        ("scheduler = 'anywhere'", "unknown key `scheduler`"),
        ("params.slow.limit = 1", "unknown key `params`"),
        ("version = 2\nnovel = true", "`version` is 2"),
        ("ignore = 'slow'", "`ignore` must be a list"),
        ("steps = [1, 2.5]", "`steps[1]` must be a whole number"),
        ("jobs = -1", "`jobs` must be a whole number from 1"),
        ("jobs = false", "`jobs` must be a whole number"),
        ("rule-dirs = [1]", "`rule-dirs[0]` must be a path"),
        ("title = ''", "`title` is empty"),
        ('sources.Add = "a\\u0000b"', "`sources.Add` is empty, or holds a NUL"),
        ("[rules.slow]\nseverty = 'low'", "unknown key `rules.slow.severty`; did you mean `sev"),
        ("[rules.slow.params]\nlimit = nan", "`rules.slow.params.limit` must be a number from"),
        ("[chip]\ndram_gb_per_s = 0", "`chip.dram_gb_per_s` must be a number above 0"),
        ("[chip]\nl2_mib = inf", "`chip.l2_mib` must be a number above 0"),
        ("[chip]\ncube_cores = 1.5", "`chip.cube_cores` must be a whole number"),
        (
            "[[budgets]]\nlimit = 'calls < 1'\n[[budgets]]\nlimit = 'duraton_us < 1'",
            "`budgets[1].limit`: in the budget `duraton_us < 1`: unknown name `duraton_us`; did",
        ),
        ("[[budgets]]\nlimit = 'duration_us'", "`budgets[0].limit`"),
        (
            "[[budgets]]\nlimit = 'calls < 1'\nscope = 'kernels'",
            "`budgets[0].scope`: `kernels` is not a scope; did you mean `kernel`",
        ),
        ("[[waivers]]\nrule = 'slow'", "the key `waivers[0].reason` is missing"),
        ("[[waivers]]\nrule = 'slow'\nreason = ' '", "`waivers[0].reason`: the waiver of `slow`"),
        (
            "[[waivers]]\nrule = 'slow'\nreason = 'r'\nexpires = '1/2/2030'",
            "`waivers[0].expires` must be a date",
        ),
        ("extend = 'advisor.toml'", "`extend` forms a loop"),
        ("extend = 'gone.toml'", "`extend` names gone.toml"),
    ],
)
def test_a_fault_is_named_with_its_file_and_key(project, text, says):
    project.write("advisor.toml", text)
    done = run("check", project.profile(CLEAN))
    assert (done.code, done.stdout) == (2, "")
    assert f"advisor.toml: {says}" in done.stderr


def test_several_faults_are_listed_together(project):
    project.write("advisor.toml", "lang = 'fr'\nignor = []")
    first, second = run("check", project.profile(CLEAN)).stderr.splitlines()
    assert ("`lang`" in first, "advisor.toml: unknown key `ignor`" in second) == (True, True)


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        (
            "pyproject.toml",
            b"[project]\n[tool.advisor]\nfailon = 'high'",
            "pyproject.toml: unknown key",
        ),
        ("pyproject.toml", b"[tool.advisor]\nfail-on = 'high'\n[broken", "not valid TOML"),
        ("advisor.toml", b"title = 'x'\nfail-on = high", "advisor.toml:2: is not valid TOML"),
        ("advisor.toml", "title = '门禁'".encode("gbk"), "UTF-8"),
        ("advisor.toml", b"#" * (2**20 + 1), "1 MiB"),
        ("advisor.toml", b"select = " + b"[" * 5000, "advisor.toml"),
    ],
    ids=["key", "syntax", "line", "encoding", "size", "depth"],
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
    assert "pyproject.toml: [" in done.stderr
    assert "did you mean [tool.advisor]?" in done.stderr


@pytest.mark.parametrize(
    "text",
    ["[tool.ruff]\nselect = ['E']", "[tool.advice]\nport = 1", "[project]\nname = 'advisor'"],
)
def test_another_tools_table_is_left_alone(project, text):
    Path("advisor.toml").unlink()
    project.write("pyproject.toml", text)
    assert check(project.profile(CLEAN))["verdict"] == "ungated"


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("jobs = 0", "jobs", 1),
        ("jobs = 1.0\nversion = 1.0", "jobs", 1),
        ("chip.cube_cores = 20.0", "chip", {"cube_cores": 20}),
        ("reference = 2030-01-02", "reference", "2030-01-02"),
        (f"rules.slow.params.limit = {10**20}", "params", {"slow": {"limit": 1e20}}),
        (
            "[[waivers]]\nrule = 'slow'\nreason = 'r'\nexpires = 2030-01-02T03:04:05",
            "waivers",
            (Waiver("slow", "r", expires=date(2030, 1, 2)),),
        ),
    ],
)
def test_the_other_spellings_of_version_1(project, text, name, value):
    project.configure(text)
    assert getattr(advisor.check(project.profile(CLEAN)).settings, name) == value


def test_type_checkers_know_every_option():
    assert advisor.Options.__annotations__.keys() == OPTIONS.keys()


def test_the_api_takes_any_iterable_and_numpy_values(project):
    settings = load_settings(
        None,
        {
            "steps": np.arange(2),
            "ops": {np.str_("Add")},
            "exclude_ops": (name for name in ["caf\udce9"]),
            "chip": {"clock_mhz": np.float64(1650.5)},
            "sources": {"Add": Path("add.cpp:7"), "Mul": advisor.SourceLocation("mul.cpp")},
            "waivers": {"rule": "slow", "reason": "r", "operator": None},
        },
    )
    assert (settings.steps, settings.ops, settings.exclude_ops) == (
        (0, 1),
        ("Add",),
        ("caf\udce9",),
    )
    assert (settings.chip, settings.waivers) == ({"clock_mhz": 1650.5}, (Waiver("slow", "r"),))
    places = [(place.path, place.line) for place in settings.sources.values()]
    assert places == [("add.cpp", 7), ("mul.cpp", 1)]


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
        ({"jobs": 0}, "jobs: must be a whole number from 1"),
        ({"config_files": []}, "is not an option"),
        ({"lang": "fr"}, "en, zh"),
        ({"steps": "1"}, "whole number"),
        ({"allow_incomplete": "no"}, "true or false"),
        ({"severities": {"slow": "severe"}}, "severe"),
        ({"waivers": [{"rule": "slow"}]}, "reason"),
        ({"chip": {"clock": 1800}}, "did you mean `clock_mhz`"),
        ({"matches": ["A=B"]}, "table of keys and values"),
        ({"budgets": [Budget("calls < 1", severity="grave")]}, "severity` must be one of"),
        ({"sources": {"Add": ""}}, "sources: is empty"),
        ({"sources": {"Add": 7}}, "sources.Add"),
        ({"config": 7}, "config: must be a path"),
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
