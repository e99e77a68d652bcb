"""The language of `when`, on one launch of 100 us whose Mac ratio was not captured."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.expr import ExpressionError, compile_expression
from tests.support import run, task, write_prof

LAUNCH = task("Add", 100, aiv={"vec": 0.5, "mte2": 0.25})
YES, NO, UNKNOWN = "duration_us > 1", "duration_us < 1", "cube_fops > 1"
STATUSES = {
    "fired": [
        "duration_us == 100 and vec_ratio == 2 * mte2_ratio",
        "duration_us - 4 * 5 / 2 == 90 and -duration_us % 7 == 5",
        "0.2 < mte2_ratio <= 0.25 < vec_ratio",
        "min(vec_ratio, mte2_ratio, 1) == 0.25 and max(vec_ratio, 0) == 0.5",
        "ceil(vec_ratio) == 1 and floor(vec_ratio) == 0 and abs(-vec_ratio) == 0.5",
        "sqrt(duration_us) == 10 and log2(mte2_ratio) == -2",
        "operator == 'Add' and limiting_pipe in ['mac', 'vec'] and operator not in ['Mul']",
        "matches(operator, 'Mul*', 'A?d') and matches(operator, 'aDD')",
        "matches(operator, '[!xyz]DD') and matches(operator, 'a[a-d]?') and matches(operator, '*')",
        "coalesce(cube_fops, 7) == 7 and missing(cube_fops) and present(vec_ratio)",
        f"('a' if {NO} else operator) == 'Add'",
        f"{YES} or {UNKNOWN}",
        f"surely({YES}) and possibly({YES}) and possibly({UNKNOWN})",
        f"not ({NO} and {UNKNOWN})",
    ],
    "passed": [
        "vec_ratio > 0.5",
        "vec_ratio < 0.5",
        "operator != 'Add'",
        "matches(operator, 'Ad')",
        "matches(operator, '*mul*', 'a[!d]d', 'dd*')",
        "0.3 < mte2_ratio < 1",
        f"{UNKNOWN} and {NO}",
        f"surely({UNKNOWN}) or surely({NO}) or possibly({NO})",
    ],
    "missing-data": [
        UNKNOWN,
        f"not {UNKNOWN}",
        "cube_fops != 1",
        "cube_fops not in [1, 2]",
        f"{YES} and {UNKNOWN}",
        f"{NO} or {UNKNOWN}",
        "max(cube_fops, 5) > 1",
        "duration_us / (vec_ratio - 0.5) > 1",
        "sqrt(-duration_us) < 1",
        f"(1 if {UNKNOWN} else 1) == 1",
        f"('a' if {NO} else input_shapes) == 'a'",
    ],
}


@pytest.mark.parametrize("status", STATUSES)
def test_missing_is_a_third_truth_value(bench, status):
    sources = {f"rule-{number}": source for number, source in enumerate(STATUSES[status])}
    for id_, source in sources.items():
        bench.rule(id_, when=source, severity="low")
    outcomes = {sources[rule["id"]]: rule["status"] for rule in bench.check([LAUNCH])["rules"]}
    assert outcomes == dict.fromkeys(STATUSES[status], status)


@pytest.mark.parametrize(
    "source",
    [
        "__import__('os').system('true') == 0",
        "duration_us.__class__ == 1",
        "operator[0] == 'A'",
        "(lambda: 1)() == 1",
        "[x for x in [1]] == 1",
        "9 ** 9 ** 9 > 1",
        "operator * 1000000000 == 'a'",
        "f'{duration_us}' == 'a'",
        "(x := 1) == 1",
        "max(*[1, 2]) > 1",
        "duration_us is None",
        "1e999 > 0",
        "9" * 400 + " > 0",
        "duration_us",
        "surely(duration_us)",
        "operator > 'A'",
        "1) or (1",
        "-" * 100 + "1 > 0",
        "1 + " * 600 + "1 > 0",
    ],
    ids=lambda source: source[:30],
)
def test_anything_else_is_refused_with_its_line(bench, source):
    path = bench.rule(when=source, severity="low")
    done = run("rules", "check", path)
    assert done.code == 2
    assert f"{path}:4: `when`" in done.stderr


@pytest.mark.parametrize(
    "message",
    [
        "{{ operator.__class__ }}",
        "{{ cycler() }}",
        "{% for i in range(10 ** 9) %}x{% endfor %}",
        "{% include '/etc/passwd' %}",
        "{{ operator * 1000000000 }}",
        "{{ operator | attr('x') }}",
        "{{ 9 ** 9 }}",
        "{{ unclosed",
        "{{ duration_us + 1e999 }}",
    ],
)
def test_a_message_can_run_no_code(bench, message):
    path = bench.rule(when=YES, severity="low", message=message)
    done = run("rules", "check", path)
    assert done.code == 2
    assert f"{path}:3: " in done.stderr


TOKENS = ["a", "b", "t", "1", "0", "1e308", "'x'", "true", "max", "coalesce", "matches", "\0", "中"]
TOKENS += [*"+-*/%()[],<.", "==", ">=", "and", "or", "not", "in", "if", "else", "#", "\n"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(TOKENS), max_size=9).map(" ".join))
def test_any_text_is_refused_or_gives_finite_values(source):
    import numpy as np

    from advisor.expr import Labels

    columns = {
        "a": np.array([0.0, np.nan, 1e300]),
        "b": np.array([-1.0, 2.0, np.nan]),
        "t": Labels(np.array([0, -1, 0]), ["x"]),
    }
    try:
        expression = compile_expression(source, {"a": "number", "b": "number", "t": "text"})
    except ExpressionError:
        return
    value = expression.evaluate(columns.__getitem__, 3)
    cells = value.codes if expression.kind == "text" else value
    assert len(cells) == 3
    assert not any(map(math.isinf, cells))
    assert expression.kind != "flag" or all(cell in (0, 1) or cell != cell for cell in cells)


@pytest.mark.parametrize("missing", ["duration_us / (vec_ratio - 0.5)", "l2_read_hits | size"])
def test_a_message_leaves_out_the_sentence_of_a_missing_value(bench, missing):
    bench.rule(
        when=YES, severity="low", message=f"At {{{{ vec_ratio }}}}. {{{{ {missing} }}}} each. End."
    )
    assert bench.check([LAUNCH])["findings"][0]["message"] == "At 0.5. End."


def test_a_reason_names_the_metric_first_however_it_was_written(bench):
    bench.rule(when="40 < duration_us", severity="low")
    profile = write_prof(bench.root / "prof", [LAUNCH])
    done = run("check", profile, "--rules", bench.rules, "--select", "mine", "--explain", "Add")
    assert "duration_us = 100 us (> 40 us)" in done.stdout
