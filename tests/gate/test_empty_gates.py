"""A gate that cannot fail is incomplete, or an error."""

import pytest

import advisor
from tests.baseline.launches import HEALTHY, kernel, notes
from tests.readers.host.logs import HOST
from tests.support import SAMPLES, check, run, task, write_prof

LOADS = {"vec": 0.2, "scalar": 0.1, "mte2": 0.9, "mte3": 0.3}


@pytest.mark.parametrize(
    ("selection", "verdict"),
    [
        ("regression", "incomplete"),  # no baseline
        ("gpu", "incomplete"),  # another kind of input
        ("ub-bank-conflict", "incomplete"),  # another metric group
        ("gpu,scalar-loop", "pass"),
        ("aicpu-fallback", "pass"),
        ("cast-churn", "pass"),  # it looked for casts, and there are none
        ("long-stall", "pass"),
    ],
)
def test_some_selected_rule_must_be_able_to_run(tmp_path, selection, verdict):
    profile = write_prof(tmp_path, kernel("A", 100, 3, aiv=LOADS))
    report = check(profile, "--select", selection, "--fail-on", "high")
    assert report["verdict"] == verdict
    assert ("no-rule-ran" in notes(report)) == (verdict == "incomplete")


def test_gaps_cannot_be_looked_for_without_start_times(tmp_path):
    rows = kernel("A", 100, 3, **{"Task Start Time(us)": "N/A"})
    report = check(write_prof(tmp_path, rows), "--select", "long-stall", "--fail-on", "high")
    assert notes(report)["no-rule-ran"] == "high"


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ({"applies": "operator == 'Absent'", "when": "true"}, "incomplete"),
        ({"when": "duration_us > 999 and (true and cube_fops > 1)"}, "incomplete"),
        ({"when": "duration_us > 999 and (duration_us > 1 or cube_fops > 1)"}, "pass"),
    ],
)
def test_a_rule_that_could_never_fire_has_not_run(bench, rule, verdict):
    bench.rule(severity="high", **rule)
    assert bench.check(kernel("A", 100), "--fail-on", "high")["verdict"] == verdict


def test_each_kind_of_input_needs_a_rule_of_its_own():
    result = advisor.check([SAMPLES / "healthy", HOST], select=["scalar-loop"], fail_on="high")
    idle = {note.profile for note in result.notes if note.code == "no-rule-ran"}
    assert idle == {one.path for one in result.workload.profiles if not one.tasks}
    assert (len(idle) > 1, result.verdict) == (True, "incomplete")


def test_a_rule_that_runs_on_one_rank_has_checked_the_job(tmp_path):
    for rank, op in enumerate(["A", "B"]):
        write_prof(tmp_path / f"PROF_{rank}", kernel(op, 100), rank=rank, device=rank)
    budgets = [advisor.Budget("duration_us < 200", "A")]
    assert (
        advisor.check(tmp_path, select=["gpu"], budgets=budgets, fail_on="high").verdict == "pass"
    )


IMPOSSIBLE = [
    ("runs_on != 'AI_CPU'", "'ai_cpu'"),
    ("'Scalar' == limiting_pipe", "'scalar'"),
    ("limiting_pipe in ['mac', 'vector']", "'vec'"),
    ("limiting_pipe not in ['MTE2']", "'mte2'"),
    ("not matches(limiting_pipe, 'mte_*')", "'mte1'"),
    ("coalesce(limiting_pipe, 'none') != 'Scalar'", "'none'"),
    ("(runs_on if mixed else working_side) != 'AIV'", "'aiv'"),
    ("runs_on != 'communication'", "'other'"),  # only a task can be that
]


@pytest.mark.parametrize(("limit", "named"), IMPOSSIBLE)
def test_a_budget_on_a_value_that_cannot_occur_is_an_error(tmp_path, limit, named):
    config = tmp_path / "advisor.toml"
    config.write_text(f'[[budgets]]\noperator = "*"\nlimit = "{limit}"\n')
    done = run("check", SAMPLES / "healthy", "--config", config)
    assert (done.code, done.stdout) == (2, "")
    assert all(text in " ".join(done.stderr.split()) for text in ("advisor.toml", "never", named))
    with pytest.raises(advisor.ConfigError, match="is never"):
        advisor.check(SAMPLES / "healthy", budgets=[advisor.Budget(limit)])


@pytest.mark.parametrize("operator", ["*", "NoSuchOperator"])
def test_a_budget_that_is_too_deep_is_an_error_whatever_it_matches(operator):
    """The name, 58 sums and the comparison are the 60 levels allowed; the rule adds a `not`."""
    budget = advisor.Budget(f"duration_us{' + 1' * 58} < 5", operator=operator)
    with pytest.raises(advisor.ConfigError, match="more than 60 deep"):
        advisor.check(SAMPLES / "healthy", budgets=[budget])


@pytest.mark.parametrize("key", ["when", "applies"])
def test_a_rule_on_a_value_that_cannot_occur_is_an_error(bench, key):
    bench.rule(**{"when": "true", "severity": "low", key: "runs_on == 'AI_CPU'"})
    done = run("rules", "check", bench.rules)
    assert done.code
    assert "'ai_core', 'ai_cpu', 'other'" in " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize(
    "test",
    [
        "matches(limiting_pipe, 'mte*')",
        "coalesce(limiting_pipe, 'none') == 'none'",
        "coalesce(limiting_pipe, operator) == 'Any'",
        "operator == 'Any'",
        "runs_on == working_side",
    ],
)
def test_values_that_can_occur_are_accepted(bench, test):
    bench.rule(when=test, severity="low")
    assert bench.check([task("A", 100, aiv=HEALTHY)])["rules"][0]["status"] == "passed"
