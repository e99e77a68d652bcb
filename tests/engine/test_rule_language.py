"""`let`, lists of levels, described parameters, and links by `explained_by` and tags."""

import pytest

from tests.project import by_subject
from tests.support import check, findings, run, task, write_prof

LAUNCH = task("Add", 100, aiv={"vec": 0.5, "mte2": 0.25})


def faults(path):
    done = run("rules", "check", path)
    assert done.code == 2
    return done.stderr


def test_the_evidence_shows_the_comparisons_behind_a_let_name(bench):
    let = {"idle": "1 - vec_ratio", "often_idle": "idle >= limit", "long": "duration_us > 50"}
    bench.rule(params={"limit": 0.4}, let=let, when="often_idle and long", saving_us="idle * 60")
    (found,) = bench.check([LAUNCH])["findings"]
    tests = [(one["expression"], one["value"], one["threshold"]) for one in found["conditions"]]
    assert tests == [("1 - vec_ratio", 0.5, 0.4), ("duration_us", 100, 50)]
    assert found["kernels"][0]["evidence"] == {"vec_ratio": 0.5, "duration_us": 100}
    assert found["saving_us"] == 30


def test_missing_data_is_traced_through_a_let_name(bench):
    bench.rule(let={"works": "cube_fops > 1"}, when="works", severity="low")
    (outcome,) = bench.check([LAUNCH])["rules"]
    assert (outcome["status"], outcome["missing"]) == ("missing-data", ["cube_fops"])


def test_a_let_need_fit_only_the_scope_that_uses_it(bench):
    when = {"kernel": "busy", "device": "idle"}
    let = {"busy": "vec_ratio > 0.4", "idle": "idle_share > 0.9"}
    bench.rule(scope=["kernel", "device"], let=let, when=when, severity="low")
    assert by_subject(bench.check([LAUNCH])) == {("mine", "Add"): "low"}


@pytest.mark.parametrize(
    ("let", "said"),
    [
        ({"a": "duration_su > 1"}, "`let.a`: unknown name `duration_su`; did you mean"),
        ({"a": "b", "b": "true"}, "`let.a`: unknown name `b`"),
        ({"a": "a"}, "`let.a`: unknown name `a`"),
        ({"a": "1 +"}, "`let.a`: `1 +` is not an expression"),
        ({"a": "true", "duration_us": "1"}, "`duration_us` is already"),
        ({"a": "true", "max": "1"}, "`max` is already"),
        ({"a": "true", "limit": "1"}, "`limit` is already"),
        ({"a": "duration_us"}, "`when`: `duration_us` is a number"),
        ({"a": "true", "n0": "1"} | {f"n{n + 1}": f"n{n} + n{n}" for n in range(60)}, "parts"),
    ],
)
def test_a_wrong_let_is_refused_once(bench, let, said):
    stderr = faults(bench.rule(params={"limit": 1}, let=let, when="a", severity="low"))
    assert said in stderr
    assert stderr.count("mine.yaml") == 1


@pytest.mark.parametrize(("us", "level"), [(100, "high"), (60, "medium"), (30, "low")])
@pytest.mark.parametrize("key", ["severity", "max_severity"])
def test_the_first_level_that_holds_is_taken(bench, key, us, level):
    levels = [
        {"level": "high", "when": "long"},
        {"level": "medium", "when": "duration_us > 50"},
        {"level": "low"},
    ]
    fields = {"let": {"long": "duration_us > 80"}, "saving_us": "duration_us", key: levels}
    bench.rule(when="true", **fields)
    assert by_subject(bench.check([task("Add", us, aiv={"vec": 0.5})])) == {("mine", "Add"): level}


def test_a_level_that_lacks_data_leaves_the_gate_incomplete(bench):
    levels = [{"level": "high", "when": "cube_fops > 1"}, {"level": "low"}]
    bench.rule(when="true", severity=levels)
    report = bench.check([LAUNCH], "--fail-on", "high")
    assert (report["findings"][0]["severity"], report["verdict"]) == ("low", "incomplete")


@pytest.mark.parametrize(
    ("levels", "said"),
    [
        ([{"level": "high", "when": "tiny"}], "every level but the last"),
        ([{"level": "high"}, {"level": "low"}], "every level but the last"),
        ([{"level": "high", "when": "duration_us"}, {"level": "low"}], "is a number"),
        ([{"level": "grave"}], "severity[0].level"),
    ],
)
def test_a_wrong_list_of_levels_is_refused(bench, levels, said):
    assert said in faults(bench.rule(when="true", severity=levels))


def test_a_page_shows_what_each_name_stands_for(bench):
    params = {"plain": 3, "told": {"value": 0.5, "en": "The least ratio.", "zh": "占比的下限。"}}
    let = {"busy": "vec_ratio > told"}
    bench.rule(params=params, let=let, when="busy and tunable and calls > plain", severity="low")
    lines = run("rules", "show", "mine", "--rules", bench.rules).stdout.splitlines()
    assert {
        "let busy: vec_ratio > told",
        "plain = 3",
        "told = 0.5  # The least ratio.",
        "tiny: duration_us < tiny_us",
    } <= set(lines)
    assert any(line.startswith("tiny_us = 20  # ") for line in lines)
    assert (
        "占比的下限。"
        in run("rules", "show", "mine", "--rules", bench.rules, "--lang", "zh").stdout
    )


def test_a_parameter_may_have_the_name_of_a_helper_metric(bench):
    bench.rule(params={"uses_cube": 5}, when="duration_us > uses_cube", severity="low")
    assert by_subject(bench.check([LAUNCH])) == {("mine", "Add"): "low"}


@pytest.mark.parametrize("link", [{"explained_by": ["tiny-kernel"]}, {"tags": ["plain"]}, {}])
def test_a_rule_can_fold_under_a_built_in_cause(bench, link):
    bench.rule(when="true", severity="medium", **link)
    profile = write_prof(bench.root / "prof", [task("Add", 5, aiv={"vec": 0.5})])
    report = check(profile, "--rules", bench.rules, "--select", "mine,tiny-kernel")
    (cause,), (mine,) = findings(report, "tiny-kernel"), findings(report, "mine")
    assert mine["explained_by"] == ("tiny-kernel" if link else None)
    assert cause["severity"] == ("medium" if link else "info")


def test_a_tag_stands_for_the_other_rules_that_have_it(bench):
    bench.rule("cause", when="true", severity="low", tags=["team"], explains=["tag:team"])
    bench.rule("first", when="true", severity="low", tags=["team"])
    bench.rule("second", when="true", severity="low")
    listed = run("rules", "list", "--format", "json", "--rules", bench.rules).json
    assert next(rule["explains"] for rule in listed if rule["id"] == "cause") == ["first"]


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({"explained_by": ["tiny-kernl"]}, "did you mean `tiny-kernel`?"),
        ({"explains": ["tag:plane"]}, "did you mean `tag:plain`?"),
        ({"explains": ["tiny-kernel"], "explained_by": ["tiny-kernel"]}, "explain each other"),
        ({"explained_by": ["mine"]}, "explain each other"),
    ],
)
def test_a_wrong_link_is_refused_in_the_users_file(bench, link, said):
    stderr = faults(bench.rule(when="true", severity="low", **link))
    assert "mine.yaml" in stderr
    assert said in stderr
