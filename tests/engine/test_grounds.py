"""A finding's part, the grounds of its saving, and grave doubts, in rules that a test writes."""

import pytest

from tests.project import CALM, Bench
from tests.support import check, run, task, write_prof, write_table

LOADING = task("my_kernel", 1001, aiv=CALM | {"mte2": 0.9}, blocks=10)  # 1,000 us on 10 of 40 cores
BY_CORES = {"grounds": "idle-cores", "us": "duration_us * (1 - core_share)"}
BY_FLOOR = {"grounds": "floor", "us": "duration_us - floor_us"}
IN_DOUBT = {
    "when": "true",
    "part": "transfer",
    "part_us": "duration_us * mte2_ratio",
    "saving_us": [BY_FLOOR],
    "doubt": "grounds == 'none'",
    "settled_by": ["memory-access", "roofline"],
}


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def only(bench, *options, rows=(LOADING,)):
    (finding,) = bench.check(rows, *options)["findings"]
    return finding


def doubts(report):
    return [note for note in report["notes"] if note["code"] == "grave-doubt"]


@pytest.mark.parametrize(
    ("fields", "part"),
    [
        ({"part": "cores"}, "cores"),
        ({"part": "'transfer' if mte2_ratio > 0.8 else 'vector'"}, "transfer"),
        ({}, None),
    ],
)
def test_a_part_is_fixed_computed_or_absent(bench, fields, part):
    bench.rule(when="true", severity="low", **fields)
    assert only(bench)["part"] == part


def test_a_finding_outside_kernels_has_no_part(bench):
    bench.rule(scope="device", when="true", severity="low", part="launch")
    assert only(bench, rows=[LOADING] * 3)["part"] is None


def test_the_first_grounds_with_a_value_give_the_saving_and_its_arithmetic(bench):
    never = {"grounds": "launch", "us": "duration_us", "when": "mte2_ratio < 0.1"}
    bench.rule(when="true", saving_us=[BY_FLOOR, never, BY_CORES])
    finding = only(bench, rows=[LOADING] * 2)
    assert finding["saving"] == {
        "grounds": "idle-cores",
        "formula": "duration_us * (1 - core_share)",
        "terms": [
            {"name": "duration_us", "value": 1001, "unit": "us"},
            {"name": "core_share", "value": 0.25, "unit": "ratio"},
        ],
        "per_call_us": 750.75,
        "calls": 2,
    }
    assert finding["saving_us"] == 1501.5


def test_the_arithmetic_shows_only_the_branch_that_was_taken(bench):
    formula = "min(coalesce(floor_us, duration_us), half if mte2_ratio > 0.8 else 1)"
    bench.rule(when="true", let={"half": "duration_us / 2"}, saving_us=formula)
    saving = only(bench)["saving"]
    assert (saving["grounds"], saving["formula"]) == ("estimate", "duration_us / 2")
    assert saving["per_call_us"] == 500.5


def test_the_arithmetic_keeps_a_bound_that_says_more_than_the_duration(bench):
    bench.rule(when="true", saving_us="min(duration_us - 1, duration_us / 2, duration_us - 2)")
    assert only(bench)["saving"]["formula"] == "min(duration_us - 1, duration_us / 2)"


@pytest.mark.parametrize(("strong", "severity"), [("idle-cores", "high"), ("floor", "low")])
def test_a_cap_can_follow_the_grounds(bench, strong, severity):
    cap = [{"level": "high", "when": f"grounds == '{strong}'"}, {"level": "low"}]
    bench.rule(when="true", saving_us=[BY_FLOOR, BY_CORES], max_severity=cap)
    assert only(bench)["severity"] == severity


def test_without_grounds_there_is_no_saving_and_nothing_fails(bench):
    bench.rule(**IN_DOUBT | {"doubt": "false"})
    report = bench.check([LOADING], "--fail-on", "high")
    (finding,) = report["findings"]
    assert (finding["saving_us"], finding["saving_share"], finding["saving"]) == (None, None, None)
    assert (finding["severity"], finding["part_us"]) == ("medium", 900.9)
    assert finding["settled_by"]["option"] == "msprof --aic-metrics=MemoryAccess"
    assert (report["verdict"], report["saving_us"]) == ("pass", 0)


def test_the_longest_part_comes_first_with_or_without_a_saving(bench):
    common = {"when": "true", "max_severity": "low"}
    bench.rule("a-overlap", part="overlap", part_us=300, saving_us=300, **common)
    bench.rule("b-transfer", part="transfer", part_us=700, **common)
    assert [one["part"] for one in bench.check([LOADING])["findings"]] == ["transfer", "overlap"]


@pytest.mark.parametrize(
    ("soc", "option"),
    [("910B3", "msprof --aic-metrics=MemoryAccess"), ("950PR-958x", "msprof --task-time=l1")],
)
def test_a_grave_doubt_is_incomplete_and_names_a_capture_that_the_chip_has(bench, soc, option):
    bench.rule(**IN_DOUBT | {"part_us": "duration_us"})
    table = write_table(bench.root / "t.csv", [{"Op Name": "my_kernel", "Task Duration(us)": 900}])
    report = check(table, "--rules", bench.rules, "--select=mine", "--fail-on=high", "--soc", soc)
    (note,) = doubts(report)
    assert (report["verdict"], report["exit"], note["hides"]) == ("incomplete", 2, "high")
    assert note["args"]["option"].startswith(option)
    assert report["findings"][0]["could_be"] == "high"


def test_a_doubt_about_a_small_share_does_not_stop_the_gate(bench):
    bench.rule(**IN_DOUBT | {"applies": "operator == 'my_kernel'"})
    report = bench.check([LOADING, task("Rest", 200_000, aiv=CALM)], "--fail-on", "high")
    assert (report["verdict"], doubts(report)) == ("pass", [])


def test_a_doubt_on_a_lesser_kernel_of_the_operator_still_counts(bench):
    bench.rule(**IN_DOUBT | {"doubt": "duration_us < 1500", "max_severity": "low"})
    rows = [task("my_kernel", us, aiv=CALM | {"mte2": 0.9}, inputs=str(us)) for us in (2000, 1000)]
    assert bench.check(rows, "--fail-on", "high")["verdict"] == "incomplete"


def test_an_operator_in_doubt_twice_is_noted_once_with_the_graver_doubt(bench):
    capped = IN_DOUBT | {"doubt": "true", "max_severity": "low"}
    bench.rule("large", **capped | {"applies": "duration_us > 500"})
    bench.rule("small", **capped | {"applies": "duration_us < 500"})
    library = {"aiv": CALM | {"mte2": 0.9}, "Op Name": "aclnnMine_Mine"}
    rows = [task("Mine", us, inputs=str(us), **library) for us in (6000, 90)]
    report = bench.check(rows, "--fail-on", "high")
    could_be = {one["rule"]: one["could_be"] for one in report["findings"]}
    assert could_be == {"large": "high", "small": "medium"}
    assert [(n["args"]["rule"], n["hides"]) for n in doubts(report)] == [("large", "high")]


def test_a_waiver_or_a_baseline_ends_the_doubt(bench, tmp_path):
    bench.rule(**IN_DOUBT)
    config = tmp_path / "waived.toml"
    config.write_text('[[waivers]]\nrule = "mine"\noperator = "my_kernel"\nreason = "Measured."')
    before = write_prof(tmp_path / "before", [LOADING])
    for options in (["--config", config], ["--baseline", before]):
        assert bench.check([LOADING], "--fail-on", "high", *options)["verdict"] == "pass"


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"part": "'memory'"}, "must be one of launch, cores"),
        ({"part": "operator"}, "must be one of launch, cores"),
        ({"saving_us": [{"grounds": "hope", "us": "1"}]}, "hope"),
        ({"saving_us": [{"grounds": "floor", "us": "flor_us"}]}, "floor_us"),
        ({"doubt": "true"}, "add `settled_by`"),
        ({"settled_by": ["MemoryAccess"]}, "memory-access"),
        ({"fix": [{"reader": "author"}]}, "give the step a text"),
        ({"fix": [{"en": "Pad.", "needs": ["DataCopyPat"]}]}, "DataCopyPad"),
        ({"fix": [{"en": "Pad.", "when": "mte9_ratio > 1"}]}, "mte9_ratio"),
        ({"fix": ["Use larger tiles."]}, "no shared steps"),
    ],
)
def test_a_fault_in_the_new_keys_is_named(bench, fields, says):
    done = run("rules", "check", bench.rule(when="true", severity="low", **fields))
    assert done.code == 2
    assert says in " ".join(done.stderr.split())


@pytest.mark.parametrize("expected", [{"part": "cores"}, {"grounds": "floor"}, {"doubt": False}])
def test_a_rule_test_fails_on_another_part_grounds_or_doubt(bench, expected):
    case = {"name": "a", "given": {"duration_us": 100, "mte2_ratio": 0.9}, "fires": True}
    right = {"part": "transfer", "grounds": "none", "doubt": True}
    assert run("rules", "test", bench.rule(**IN_DOUBT, tests=[case | right])).code == 0
    assert run("rules", "test", bench.rule(**IN_DOUBT, tests=[case | expected])).code != 0


def test_a_retired_parameter_is_noted_and_an_unknown_one_refused(bench, tmp_path):
    bench.rule(when="true", severity="low", retired_params=["old"])
    config, profile = tmp_path / "own.toml", write_prof(tmp_path / "p", [LOADING])
    config.write_text("[rules.mine.params]\nold = 1")
    notes = check(profile, "--rules", bench.rules, "--config", config)["notes"]
    assert [n["args"]["name"] for n in notes if n["code"] == "parameter-retired"] == ["old"]
    config.write_text("[rules.mine.params]\nother = 1")
    assert run("check", profile, "--rules", bench.rules, "--config", config).code == 2


def test_a_suite_keeps_the_longest_part_of_a_case_first(bench, tmp_path):
    common = {"when": "true", "max_severity": "low"}
    bench.rule("a-overlap", part="overlap", part_us=300, saving_us=300, **common)
    bench.rule("b-transfer", part="transfer", part_us=700, **common)
    for calls, case in enumerate(("one", "two"), 1):
        write_prof(tmp_path / "suite" / case / "PROF_1", [LOADING] * calls)
    own = ["--rules", bench.rules, "--select", "a-overlap,b-transfer"]
    found = check(tmp_path / "suite", "--suite", *own)["findings"]
    assert [one["part"] for one in found if one["case"] == "two"] == ["transfer", "overlap"]
