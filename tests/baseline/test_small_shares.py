"""Many benchmarks share one capture, so a small share excuses no slowdown and no absence."""

import pytest

from tests.baseline.launches import HEALTHY, SCALAR, in_steps, kernel, series
from tests.jobs import losses, noted

REST = kernel("Rest", 100_000, 2, inputs="4")


def severities(result):
    return {subject: severity for subject, (severity, _) in losses(result).items()}


@pytest.mark.parametrize(
    ("before", "after", "calls", "severity"),
    [
        (200, 300, 1, "high"),
        (200, 299, 1, "low"),
        (5, 7.5, 100, "high"),  # the limit is 17.5%
        (5, 9.4, 1, "low"),  # the limit is 45%
        (5, 9.6, 1, "high"),
    ],
)
def test_a_large_and_certain_slowdown_is_high(jobs, before, after, calls, severity):
    result = jobs.compare(*(REST + kernel("Mine", us, calls) for us in (before, after)))
    assert severities(result) == {"Mine": severity}


@pytest.mark.parametrize(("after", "severity"), [(10, "low"), (15, "high")])
def test_one_of_many_single_tiny_launches_can_double_by_chance(jobs, after, severity):
    """Among 202 kernels the limit is 1.45 ** (202 ** 0.18), or 2.63 times."""
    others = [row for size in range(200) for row in kernel("Other", 5, inputs=str(size))]
    result = jobs.compare(*(REST + others + kernel("Mine", us) for us in (5, after)))
    assert severities(result) == {"Mine": severity}


def test_shapes_that_are_uncertain_alone_are_certain_together(jobs):
    def side(us):
        return REST + [row for size in range(30) for row in kernel("Mine", us, inputs=str(size))]

    assert severities(jobs.compare(side(5), side(8))) == {"Mine": "high"}


def test_scatter_does_not_excuse_a_large_slowdown_of_a_small_kernel(jobs):
    scattered = series("Mine", [128] * 5 + [160] * 6 + [192] * 5)  # a limit of 80%
    result = jobs.compare(REST + kernel("Mine", 100, 16), REST + scattered)
    assert (result.verdict, noted(result, "baseline-scatter")[0][1]) == ("incomplete", "high")


def test_generating_the_inputs_hides_no_slowdown_and_adds_none(jobs):
    def side(drawing_us, own_us):
        return kernel("DSARandomNormal", drawing_us) + kernel("Mine", own_us, 10)

    assert severities(jobs.compare(side(1e5, 200), side(1e5, 240))) == {"Mine": "high"}
    assert jobs.compare(side(1e5, 200), side(1.04e5, 200)).verdict == "pass"
    assert jobs.compare(side(1e5, 200), kernel("Mine", 200, 10)).verdict == "pass"


MATMUL = kernel("MatMul", 100, 10, inputs="8,8;8,8")
BIAS = kernel("Add", 10, 10, inputs="8,8;8")


@pytest.mark.parametrize(
    ("gone", "came", "verdict"),
    [
        (BIAS, [], "incomplete"),
        (kernel("Rest", 10, 2, inputs="2"), [], "incomplete"),
        (MATMUL + BIAS, kernel("MatMul", 105, 10, inputs="8,9;9,8"), "incomplete"),
        (MATMUL + BIAS, kernel("MatMul", 105, 10, inputs="8,8;8,8;8"), "pass"),
        (MATMUL + BIAS, kernel("Linear", 60, 10, inputs="64"), "pass"),
        (kernel("Cast", 10, 10) + kernel("TensorMove", 10, 10), [], "pass"),
        (MATMUL, kernel("MatMul", 90, 10, inputs="8,9;9,8"), "pass"),
    ],
    ids=["operator", "shape", "beside new shapes", "fused in", "fused", "overhead", "new shapes"],
)
def test_what_is_gone_needs_something_in_its_place(jobs, gone, came, verdict):
    result = jobs.compare(REST + gone, REST + came)
    assert result.verdict == verdict
    assert bool(noted(result, "baseline-kernels-gone")) == (verdict == "incomplete")


def test_a_shorter_capture_may_lack_the_shapes_of_later_steps(jobs):
    def steps(count):
        return [
            row | {"Step Id": step}
            for step in range(1, count + 1)
            for row in REST + kernel("Grows", 50, inputs=str(step))
        ]

    assert jobs.compare(steps(4), steps(2)).verdict == "pass"


def test_a_kernel_of_the_first_step_alone_may_be_absent(jobs):
    set_up = in_steps(kernel("Init", 50), 1)
    assert jobs.compare(set_up + in_steps(REST, 3), in_steps(REST, 3)).verdict == "pass"


def test_the_findings_of_work_that_never_ran_are_not_fixed(jobs):
    rules = {"mine": {"when": "operator != 'Rest'"}}
    assert not jobs.check(rules, REST, REST + BIAS).fixed
    slow = {"slow": {"when": "operator != 'Rest' and duration_us > 9"}}
    result = jobs.check(slow, REST + kernel("Mine", 5), REST + BIAS + kernel("Mine", 50))
    assert [one.subject for one in result.fixed] == ["Mine"]
    assert [one.subject for one in jobs.check(rules, REST, REST + kernel("Cast", 9)).fixed] == [
        "Cast"
    ]


LOOP = {"loop": {"when": "scalar_ratio > 0.9", "severity": None, "saving_us": "duration_us"}}


def with_slow_launches(count, us=2000, pipes=SCALAR, fast=20):
    """The first launch is an ordinary one, so that the slow ones are no warm-up."""
    return kernel("Mine", 30) + kernel("Mine", us, count, aiv=pipes) + kernel("Mine", 30, fast - 1)


def test_a_group_of_very_slow_launches_is_judged_by_its_own_counters(jobs):
    result = jobs.check(LOOP, with_slow_launches(4))
    (kernel_,) = result.findings[0].kernels
    assert (result.verdict, kernel_.calls, kernel_.duration_us) == ("fail", 4, 2000)
    assert [(one.calls, one.total_us) for one in result.operators] == [(24, 8600)]
    assert noted(result, "slow-group") == [({"operators": "Mine"}, None)]


@pytest.mark.parametrize("count", [5, 20])
def test_many_slow_launches_at_the_start_are_no_cold_start(jobs, count):
    rows = kernel("Mine", 2000, count, aiv=SCALAR) + kernel("Mine", 30, 20)
    assert jobs.check(LOOP, rows).verdict == "fail"
    assert jobs.check(LOOP, rows, rows).verdict == "pass"


@pytest.mark.parametrize(
    "rows",
    [
        with_slow_launches(1),
        with_slow_launches(4, us=149),
        with_slow_launches(2, us=150, fast=31),  # 300 of 1,230 us
        kernel("Mine", 2000, 4, aiv=SCALAR) + kernel("Mine", 30, 20),
    ],
    ids=["one stall", "under five times", "under a quarter of the time", "a cold start"],
)
def test_other_slow_launches_are_no_group(jobs, rows):
    result = jobs.check(LOOP, rows)
    assert (result.verdict, len(result.workload.kernels)) == ("pass", 1)


@pytest.mark.parametrize("pipes", [HEALTHY, None], ids=["with counters", "without"])
def test_a_new_slow_group_does_not_pass_a_comparison(jobs, pipes):
    base = REST * 10 + kernel("Mine", 30, 700)
    result = jobs.compare(base, REST * 10 + with_slow_launches(4, 6000, pipes, fast=696))
    assert (result.verdict, noted(result, "baseline-slow-launches")[0][1]) == ("incomplete", "high")


def test_a_slow_group_is_new_once_and_then_known(jobs):
    rows = with_slow_launches(4, fast=400)
    assert jobs.check(LOOP, rows, kernel("Mine", 30, 404)).verdict == "fail"
    again = jobs.check(LOOP, rows, rows)
    assert (again.verdict, [one.status for one in again.changes]) == ("pass", ["unchanged"])


def test_stalls_in_the_baseline_hide_no_slowdown(jobs):
    result = jobs.compare(with_slow_launches(4, fast=400), kernel("Mine", 45, 404))
    assert severities(result) == {"Mine": "high"}


@pytest.mark.parametrize(("cases", "verdict"), [(1, "fail"), (8, "pass")])
def test_a_slowdown_that_one_of_many_cases_shows_by_chance_is_noted(jobs, cases, verdict):
    """The limit is 17.5% alone, and 1.175 ** sqrt(1 + 2 ln 8 / 2.8²), or 22%, among eight."""
    sides = jobs.folder(), jobs.folder()
    for side, first_us in zip(sides, (5, 6), strict=True):
        for case in range(cases):
            jobs.runs(kernel("Mine", 5 if case else first_us, 100)).rename(side / f"b{case}")
    result = jobs.compare(*sides, suite=True)
    assert result.verdict == verdict
    expected = [({"operators": "Mine", "slowdown": "20%", "cases": 8}, None)]
    assert noted(result, "baseline-by-chance") == (expected if cases > 1 else [])


def launches(median_us, slow, pipes):
    first, rest = (kernel("Mine", median_us, calls, aiv=pipes) for calls in (1, 199 - len(slow)))
    return REST * 10 + first + series("Mine", slow, aiv=pipes) + rest


@pytest.mark.parametrize("pipes", [HEALTHY, None], ids=["with counters", "without"])
@pytest.mark.parametrize(
    ("stalls", "median_us", "slow", "verdict"),
    [
        ([], 33, [3000] * 4, "incomplete"),
        ([], 30, [40_000] + [3000] * 4, "incomplete"),
        ([20_000], 30, [3000] * 4, "incomplete"),
        ([], 30, [120] * 80, "incomplete"),
        ([], 33, [40_000], "pass"),
        ([3000] * 4, 30, [3000] * 4, "pass"),
    ],
    ids=["slower median", "beside a stall", "stall before", "many", "only a stall", "as before"],
)
def test_nothing_hides_a_new_slow_group(jobs, pipes, stalls, median_us, slow, verdict):
    base, new = launches(30, stalls, pipes), launches(median_us, slow, pipes)
    assert jobs.compare(base, new).verdict == verdict


@pytest.mark.parametrize(("us", "verdict"), [(200, "incomplete"), (300, "fail")])
def test_a_scattered_kernel_does_not_pass_by_getting_slower_still(jobs, us, verdict):
    scattered = series("Mine", [0.8 * us] * 5 + [us] * 6 + [1.25 * us] * 5)  # a limit of 90%
    assert jobs.compare(REST + kernel("Mine", 100, 16), REST + scattered).verdict == verdict


def test_a_median_that_jumps_between_two_sizes_loses_no_time(jobs):
    base, new = (series("Mine", [14, 43] * 20 + [last]) for last in (14, 43))
    assert jobs.compare(REST * 10 + base, REST * 10 + new).verdict == "pass"


@pytest.mark.parametrize(
    ("came", "inputs"),
    [("Cast", "1024,1024"), ("Other", None)],
    ids=["a cast", "unknown inputs are not the same inputs"],
)
def test_a_trifle_takes_no_kernels_place(jobs, came, inputs):
    base, new = kernel("Mine", 2000, inputs=inputs), kernel(came, 5, inputs=inputs)
    assert jobs.compare(REST + base, REST + new).verdict == "incomplete"


@pytest.mark.parametrize(("shapes", "verdict"), [(4, "pass"), (2, "incomplete")])
def test_a_shorter_loop_excuses_no_missing_shape(jobs, shapes, verdict):
    def side(calls, count):
        own = [row for size in range(count) for row in kernel("B", 100, calls, inputs=f"1{size}")]
        return kernel("A", 1000, calls) + own

    assert jobs.compare(side(20, 4), side(10, shapes)).verdict == verdict


@pytest.mark.parametrize(("us", "verdict"), [(149, "pass"), (150, "incomplete")])
def test_new_shapes_do_not_excuse_a_large_slowdown(jobs, us, verdict):
    base, new = kernel("Mine", 100, 10, inputs="1024"), kernel("Mine", us, 10, inputs="1032")
    assert jobs.compare(REST + base, REST + new).verdict == verdict
    # A model's shapes can follow its data.
    assert jobs.compare(in_steps(REST + base, 2), in_steps(REST + new, 2)).verdict == "pass"


@pytest.mark.parametrize(
    ("name", "us", "severity"),
    [("aclnnSub_Sub", 4.6, "low"), ("aclnnSub_Sub", 4.8, "high"), ("sub_kernel", 3, "high")],
)
def test_a_librarys_launch_in_a_model_must_lose_three_microseconds(jobs, name, us, severity):
    """In a real training step, one scalar Sub takes 1.7 us in one phase and 3 us in another."""
    model = REST + [row for number in range(8) for row in kernel(f"Op{number}", 50)]
    operator = "Sub" if "aclnn" in name else name
    base, new = (model + kernel(operator, t, 28, **{"Op Name": name}) for t in (1.7, us))
    assert severities(jobs.compare(base, new)) == {operator: severity}


@pytest.mark.parametrize(("operator", "verdict"), [("MoeGating", "pass"), ("Mine", "incomplete")])
def test_only_an_operator_whose_work_follows_the_data_may_lack_a_shape(jobs, operator, verdict):
    kept = REST + kernel(operator, 50, 2, inputs="8")
    assert jobs.compare(kept + kernel(operator, 50, 2, inputs="9"), kept).verdict == verdict


@pytest.mark.parametrize(("before", "after"), [(2, 5), (5, 2)])
def test_a_capture_of_fewer_steps_is_shorter_however_many_its_repeats(jobs, before, after):
    def side(steps, runs):
        rows = [
            row | {"Step Id": step}
            for step in range(1, steps + 1)
            for row in REST + kernel("Grows", 50, inputs=str(step))
        ]
        return jobs.runs(*[rows] * runs)

    assert jobs.compare(side(4, before), side(2, after), runs="repeats").verdict == "pass"


def test_a_loss_is_a_share_of_the_baseline_at_the_candidates_length(jobs):
    """30 us of each 1,000 are lost, which is medium however long the capture."""
    base, new = (
        in_steps(kernel("Rest", 900) + kernel("Mine", us), steps)
        for us, steps in ((100, 4), (130, 12))
    )
    (found,) = jobs.compare(base, new).findings
    assert (found.severity, found.saving_share) == ("medium", 0.03)
