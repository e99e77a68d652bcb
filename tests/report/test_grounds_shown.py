"""Reports show a finding's part and the grounds of its saving, and name one further capture."""

import html
import json
import re

import pytest

from tests.engine.test_grounds import BY_CORES, IN_DOUBT, LOADING
from tests.project import CALM, Bench
from tests.support import check, run, task, write_prof, write_table

FORMS = ("text", "markdown", "html")


def words(form, *args):
    """The report as plain words, whatever its format."""
    text = run("check", *args, "--format", form).stdout
    return " ".join(html.unescape(re.sub(r"<[^>]*>|`", "", text)).split())


def by_own_rule(tmp_path, form, *options, **fields):
    bench = Bench(tmp_path)
    bench.rule(**fields)
    profile = write_prof(tmp_path / "prof", [LOADING] * 2)
    return words(form, profile, "--rules", bench.rules, "--select", "mine", *options)


@pytest.mark.parametrize("form", FORMS)
def test_a_saving_is_shown_with_its_grounds_and_arithmetic(tmp_path, form):
    text = by_own_rule(tmp_path, form, when="true", part="cores", saving_us=[BY_CORES])
    arithmetic = (
        "duration (1 ms) x (1 - share of cores used (25%)) = 751 us a call, x 2 calls = 1.5 ms."
    )
    assert f"Part: idle cores. Saving, from the idle cores: {arithmetic}" in text


@pytest.mark.parametrize("form", FORMS)
def test_a_finding_without_a_saving_promises_none_and_says_what_it_lacks(tmp_path, form):
    text = by_own_rule(tmp_path, form, **IN_DOUBT | {"doubt": "false"})
    assert "1.8 ms in transfers" in text
    assert "The saving is unknown without the MemoryAccess metrics." in text
    assert not re.search("saves? up to", text)
    assert text.count("msprof --aic-metrics=MemoryAccess") == 1


@pytest.mark.parametrize(("lang", "says"), [("en", "capture with `msprof"), ("zh", "请用 `msprof")])
def test_a_doubt_is_said_in_each_language(tmp_path, lang, says):
    bench = Bench(tmp_path)
    bench.rule(**IN_DOUBT)
    notes = bench.check([LOADING], "--fail-on", "high", "--lang", lang)["notes"]
    assert says in notes[0]["text"]


@pytest.mark.parametrize("form", FORMS)
def test_one_capture_is_named_though_many_groups_are_lacking(tmp_path, form):
    profile = write_prof(tmp_path / "prof", [task("my_kernel", 500, aiv=CALM)])
    report = check(profile)
    options = {one["option"] for one in report["unchecked"] if one["option"]}
    text = words(form, profile)
    assert len(options) > 3
    assert {one for one in options if one in text} == {report["next_capture"]["option"]}


def test_pipe_ratios_come_before_any_other_capture(tmp_path):
    row = {"Op Name": "my_kernel", "Task Type": "AI_CORE", "Task Duration(us)": 500}
    assert check(write_table(tmp_path / "t.csv", [row]))["next_capture"]["group"] == "pipe"


@pytest.mark.parametrize(("name", "asked"), [("Add", True), ("aclnnAdd_AddAiCore_Add", False)])
def test_a_caller_is_not_asked_to_declare_a_cost_that_is_known(tmp_path, name, asked):
    bench = Bench(tmp_path)
    bench.rule(when="true", part_us="duration_us", settled_by=["roofline"])
    row = task("Add", 500, aiv=CALM, inputs="64,64;64,64", outputs="64,64") | {"Op Name": name}
    (finding,) = bench.check([row])["findings"]
    assert bool(finding["settled_by"]) == asked


def options_offered(jobs, when, path, **settings):
    result = jobs.check({"mine": {"when": when}}, path, **settings)
    return {one.group: one.option for one in result.unchecked}


def test_a_group_is_offered_only_if_every_chip_of_the_run_has_it(jobs):
    """The 310P has no MemoryAccess."""
    folder = jobs.ranks([LOADING], [LOADING])
    assert options_offered(jobs, "gm_to_ub_datas > 0", folder)["memory-access"]
    (info,) = folder.glob("PROF_1/device_*/info.json*")
    info.write_text(json.dumps(json.loads(info.read_text()) | {"platform_version": "4"}))
    assert options_offered(jobs, "gm_to_ub_datas > 0", folder) == {"memory-access": None}


@pytest.mark.parametrize(("soc", "option"), [(None, "advisor check --soc NAME"), ("910B3", None)])
def test_a_chip_that_was_named_is_not_asked_for_again(jobs, tmp_path, soc, option):
    table = write_table(tmp_path / "op_summary.csv", [task("Add", 100)])
    rules = {"mine": {"when": "true", "settled_by": ["chip"]}}
    (found,) = jobs.check(rules, table, soc=soc).findings
    assert (found.settled_by and found.settled_by.option) == option
