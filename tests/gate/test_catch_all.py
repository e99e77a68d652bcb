"""A catch-all is a symptom of every cause, so that a milder finding cannot silence it."""

import pytest

import advisor
from tests.baseline.launches import kernel
from tests.support import task, write_prof

SHAPES = {"inputs": "4096,4096;4096,4096", "outputs": "4096,4096"}


def slow_add(folder, vec):
    """A library's, at about three times its floor."""
    ratios = {"vec": vec, "scalar": 0.1, "mte2": 0.45, "mte3": 0.2}
    row = task("Add", 230, aiv=ratios, **SHAPES) | {"Op Name": "aclnnAdd_AddAiCore_Add"}
    return write_prof(folder, [row] * 5)


def causes(report):
    return {
        (f["rule"], f["subject"]): (f["severity"], f["explained_by"]) for f in report["findings"]
    }


@pytest.mark.parametrize(
    ("vec", "options", "first"),
    [
        (0.75, {}, "vector-bound"),
        (0.85, {}, "vector-bound"),
        (0.85, {"ignore": ["vector-bound"]}, "far-from-roof"),
        (0.85, {"waivers": [advisor.Waiver("vector-bound", "Accepted")]}, "far-from-roof"),
    ],
)
def test_the_same_lost_time_fails_whatever_else_is_found(tmp_path, vec, options, first):
    result = advisor.check(slow_add(tmp_path, vec), fail_on="medium", **options)
    top = next(found for found in result.findings if not found.explained_by)
    assert (result.verdict, top.rule, top.severity) == ("fail", first, "medium")


def test_a_cause_takes_its_severity_on_its_own_rows_only(bench):
    bench.rule("named", when="operator != 'B'", severity="low")
    bench.rule("rest", when="operator != 'C'", severity="medium", catch_all=True)
    assert causes(bench.check([*kernel("A", 90), *kernel("B", 90), *kernel("C", 90)])) == {
        ("named", "A"): ("medium", None),
        ("rest", "A"): ("medium", "named"),
        ("rest", "B"): ("medium", None),
        ("named", "C"): ("low", None),
    }


def test_only_the_strongest_cause_is_raised_with_what_explains_it(bench):
    bench.rule("small", when="true", saving_us="1")
    bench.rule("large", when="true", saving_us="2")
    bench.rule("root", when="true", severity="info", explains=["large"], saving_us="0")
    bench.rule("rest", when="true", severity="high", catch_all=True)
    assert causes(bench.check(kernel("A", 90))) == {
        ("root", "A"): ("high", None),
        ("large", "A"): ("high", "root"),
        ("rest", "A"): ("high", "large"),
        ("small", "A"): ("low", None),
    }


def test_a_remark_a_budget_and_another_catch_all_name_no_cause(bench):
    bench.rule("remark", when="true", severity="info")
    bench.rule("other", when="true", severity="low", catch_all=True)
    bench.rule("rest", when="true", severity="medium", catch_all=True)
    config = bench.root / "advisor.toml"
    config.write_text('[[budgets]]\noperator = "A"\nlimit = "duration_us < 1"\nseverity = "low"\n')
    found = causes(bench.check(kernel("A", 90), "--config", config))
    assert [cause for _, cause in found.values()] == [None] * 4


def test_a_symptom_of_its_symptom_does_not_explain_it(bench):
    bench.rule("far", when="true", severity="low")
    bench.rule("near", when="true", severity="low", explains=["far"])
    bench.rule("rest", when="true", severity="low", catch_all=True, explains=["near"])
    assert causes(bench.check(kernel("A", 90)))["rest", "A"] == ("low", None)


def test_a_waived_catch_all_raises_nothing(bench):
    bench.rule("named", when="true", severity="low")
    bench.rule("rest", when="true", severity="medium", catch_all=True)
    config = bench.root / "advisor.toml"
    config.write_text('[[waivers]]\nrule = "rest"\nreason = "Accepted"\n')
    assert causes(bench.check(kernel("A", 90), "--config", config))["named", "A"] == ("low", None)


def test_a_finding_in_another_scope_is_no_cause_for_having_the_same_row(bench):
    bench.rule("on-device", scope="device", when="true", severity="low")
    bench.rule("rest", when="true", severity="high", catch_all=True)
    found = causes(bench.check(kernel("A", 90, 2)))
    assert sorted((rule, *rest) for (rule, _), rest in found.items()) == [
        ("on-device", "low", None),
        ("rest", "high", None),
    ]
