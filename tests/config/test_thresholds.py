"""`[thresholds]` sets the numbers that formulas, grading, rules and the readers share."""

import pytest

import advisor
from advisor.catalog.metrics import metrics
from advisor.catalog.thresholds import definitions
from tests.project import CALM, by_subject
from tests.support import check, run, task, write_prof

SHORT = [task("Add", 15, aiv=CALM, inputs="8,8;8,8")]


def test_a_threshold_moves_the_flag_and_the_grade_together(bench, tmp_path):
    bench.rule(when="duration_us > 0", saving_us="duration_us", message="tiny: {{ tiny }}")
    (found,) = bench.check(SHORT)["findings"]
    assert (found["severity"], found["message"]) == ("low", "tiny: True")

    config = tmp_path / "advisor.toml"
    config.write_text("[thresholds]\ntiny_us = 10\n")
    (found,) = bench.check(SHORT, "--config", config)["findings"]
    assert (found["severity"], found["message"]) == ("high", "tiny: False")


def test_rules_messages_and_budgets_can_name_a_threshold(project):
    project.write(
        "rules/slow.yaml",
        "id: slow\ntitle: Slow\nwhen: duration_us > tiny_us\nseverity: low\n"
        "message: 'Over {{ tiny_us }}.'\n",
    )
    project.configure("[thresholds]\ntiny_us = 12\n[[budgets]]\nlimit = 'duration_us < tiny_us'\n")
    messages = {one["rule"]: one["message"] for one in check(project.profile(SHORT))["findings"]}
    assert messages["slow"] == "Over 12."
    assert "duration_us = 15, tiny_us = 12" in messages["budget"]


def test_a_parameter_may_have_the_name_of_a_threshold(bench):
    bench.rule(params={"tiny_us": 5}, when="duration_us > tiny_us and tiny", severity="low")
    assert by_subject(bench.check(SHORT)) == {("mine", "Add"): "low"}


@pytest.mark.parametrize("jobs", [1, 2])
def test_workers_read_captures_by_the_same_thresholds(tmp_path, jobs):
    rows = [task("Add", us, aiv=CALM) for us in (130, 100, 100, 100, 100)]
    paths = [write_prof(tmp_path / f"rank{n}", rows, device=n, rank=n) for n in (0, 1)]
    assert list(advisor.load(paths, jobs=jobs).kernels["warmup_us"]) == [0, 0]
    keen = advisor.load(paths, jobs=jobs, thresholds={"warmup_factor": 1.2})
    assert list(keen.kernels["warmup_us"]) == [30, 30]


def test_the_launch_allowance_moves_the_target(project):
    profile = project.profile([task("Add", 90, aiv=CALM, inputs="512,512;512,512")])
    usual, slower = (
        advisor.load(profile, thresholds=given).kernels.iloc[0]
        for given in ({}, {"vector_launch_us": 9})
    )
    assert slower.target_us - usual.target_us == pytest.approx(9 - 2)


def test_a_later_layer_replaces_only_the_thresholds_that_it_names(project):
    project.configure("[thresholds]\ntiny_us = 10\nwarmup_factor = 1.2\n")
    rows = [task("Add", us, aiv=CALM) for us in (20, 15, 15)]
    kernel = advisor.load(project.profile(rows), thresholds={"warmup_factor": 2}).kernels.iloc[0]
    assert (bool(kernel["tiny"]), kernel["warmup_us"]) == (False, 0)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("tiny_su = 10", "did you mean `tiny_us`?"),
        ("zzz = 10", "`zzz` is not a threshold"),
        ("tiny_us = -1", "a number, 0 or more"),
        ("high_min_share = 10", "a number from 0 to 1"),
        ("warmup_factor = 0.5", "a number, 1 or more"),
        ("model_operators = 2.5", "a whole number"),
        ("tiny_us = nan", "tiny_us"),
        ("tiny_us = inf", "tiny_us"),
        ("tiny_us = true", "thresholds"),
    ],
)
def test_a_senseless_threshold_is_refused(project, line, said):
    project.configure(f"[thresholds]\n{line}\n")
    done = run("check", project.profile(SHORT))
    assert done.code == 2
    assert "advisor.toml" in done.stderr
    assert said in done.stderr


def test_the_api_refuses_the_same(project):
    with pytest.raises(advisor.ConfigError, match="did you mean `tiny_us`"):
        advisor.load(project.profile(SHORT), thresholds={"tiny_su": 1})


def test_each_default_is_allowed_and_no_name_is_a_metric():
    assert [one.name for one in definitions().values() if not one.allows(one.default)] == []
    assert not definitions().keys() & metrics().keys()
