"""Many benchmarks share one capture, so a small share excuses no kernel."""

import random

import pytest

from tests.support import task

BUSY = {"vec": 0.6, "mte2": 0.3}
SLOW = "matches(operator, 'Slow*')"


def launches(**times):
    return [task(op, us, aiv=BUSY) for op, us in times.items()]


def library(rows):
    return [row | {"Op Name": f"aclnn{row['OP Type']}_{row['OP Type']}"} for row in rows]


def graded(report):
    return {found["subject"]: found["severity"] for found in report["findings"]}


@pytest.mark.parametrize("count", [9, 10, 200])
def test_any_number_of_slow_kernels_fail(bench, count):
    bench.rule(when=SLOW, saving_us="0.6 * duration_us")
    report = bench.check(launches(**{f"Slow{i}": 100 for i in range(count)}))
    assert list(graded(report).values()) == ["high"] * count


def test_kernels_count_together_across_rules_but_each_only_once(bench):
    for name, glob in (("first", "SlowA"), ("second", "SlowB"), ("third", "Slow*")):
        bench.rule(name, when=f"matches(operator, '{glob}')", saving_us="0.5 * duration_us")
    assert set(graded(bench.check(launches(SlowA=100, SlowB=100, Other=800))).values()) == {"high"}
    assert "high" not in graded(bench.check(launches(SlowA=100, SlowB=100, Other=801))).values()


def test_a_trifle_does_not_fail_for_standing_beside_a_grave_fault(bench):
    bench.rule(when=SLOW, saving_us="0.5 * duration_us")
    report = bench.check(launches(SlowA=900, SlowB=80, SlowC=20))
    # SlowB could save 4%, so SlowA counts 4% towards it, and SlowC 1%.
    assert graded(report) == {"SlowA": "high", "SlowB": "medium", "SlowC": "medium"}


def test_the_verdict_is_that_of_the_plain_sum(bench):
    bench.rule(when=SLOW, saving_us="0.5 * duration_us")
    draw, seen = random.Random(1), set()
    for _ in range(12):
        slow = {f"Slow{i}": draw.randint(20, 150) for i in range(draw.randint(2, 8))}
        report = bench.check(launches(**slow, Other=2000 - sum(slow.values())), "--fail-on", "high")
        assert report["exit"] == (sum(slow.values()) >= 400)
        seen.add(report["exit"])
    assert seen == {0, 1}


@pytest.mark.parametrize(
    ("loss", "other_us", "cap", "severity"),
    [
        (0.9, 8900, "high", "high"),  # 90 us of 9,000
        (0.9, 8901, "high", "low"),
        (0.89, 4000, "high", "medium"),
        (0.99, 4000, "medium", "medium"),
    ],
)
def test_nine_tenths_on_strong_grounds_are_high_from_a_hundredth(
    bench, loss, other_us, cap, severity
):
    bench.rule(when=SLOW, saving_us=f"{loss} * duration_us", max_severity=cap)
    assert graded(bench.check(launches(Slow=100, Other=other_us))) == {"Slow": severity}


@pytest.mark.parametrize(("other_us", "severity"), [(900, "high"), (901, "medium")])
def test_library_kernels_must_lose_half_of_the_time_together(bench, other_us, severity):
    bench.rule(when=SLOW, saving_us="0.95 * duration_us")
    rows = launches(**{f"Slow{i}": 100 for i in range(10)}, Other=other_us)
    assert set(graded(bench.check(library(rows))).values()) == {severity}


@pytest.mark.parametrize("generator", ["DSARandomNormal", "StatelessRandomUniformV2", "Fill"])
def test_generating_the_inputs_hides_nothing(bench, generator):
    bench.rule(when=SLOW, saving_us="0.6 * duration_us")
    (found,) = bench.check(library(launches(**{generator: 1e5})) + launches(Slow=100))["findings"]
    assert (found["severity"], found["saving_share"]) == ("high", 0.6)


def test_nor_does_it_in_a_benchmark_of_many_operators(bench):
    bench.rule(when=SLOW, saving_us="0.6 * duration_us")
    others = launches(**{f"Other{i}": 20 for i in range(10)})
    rows = library(launches(DSARandomNormal=1e5)) + launches(Slow=100) + others
    assert graded(bench.check(rows)) == {"Slow": "high"}
    steps = [row | {"Step Id": step} for step in (1, 2) for row in rows]
    assert graded(bench.check(steps)) == {"Slow": "low"}  # a model, which draws in every step


def test_a_benchmark_of_a_generator_is_judged(bench):
    bench.rule(when="true", saving_us="0.6 * duration_us")
    assert graded(bench.check(launches(Fill=100))) == {"Fill": "high"}


def test_kernels_without_counters_could_add_up_too(bench):
    bench.rule(when="vec_ratio > 0.9", saving_us="duration_us")
    unseen = [task(f"Unseen{i}", 50) for i in range(20)]
    for count, verdict in ((20, "incomplete"), (2, "pass")):
        rows = launches(Other=9000) + unseen[:count]
        assert bench.check(rows, "--fail-on", "high")["verdict"] == verdict
