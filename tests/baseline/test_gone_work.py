"""How much may be gone from a run before it could have stopped early, and what the note names."""

import pytest

from tests.baseline.launches import in_steps, kernel
from tests.jobs import noted

REST = kernel("Rest", 10_000, inputs="4")


def gone(result):
    notes = noted(result, "baseline-kernels-gone")
    return [(args["operators"], args["share"], hides) for args, hides in notes]


@pytest.mark.parametrize(
    ("calls", "new_us", "expected"),
    [
        (4, 0, []),  # 600 of 1,200 us
        (3, 0, [("Work", "58%", "high")]),
        (1, 15, [("Work", "74%", None)]),  # 900 us, less 20 times 15, are half
        (1, 14, [("Work", "74%", "high")]),
    ],
)
def test_calls_may_be_gone_up_to_half_of_the_time(jobs, calls, new_us, expected):
    same, came = kernel("Same", 200), kernel("New", new_us, bool(new_us))
    base, new = same + kernel("Work", 100, 10), same + kernel("Work", 100, calls) + came
    assert gone(jobs.compare(in_steps(base, 1), in_steps(new, 1))) == expected


@pytest.mark.parametrize("operator", ["Old", "New"], ids=["its own new shape", "another operator"])
@pytest.mark.parametrize(("us", "expected"), [(10, []), (9.975, [("Old", "2%", "high")])])
def test_new_work_stands_in_for_twenty_times_its_time(jobs, operator, us, expected):
    base, new = kernel("Old", 200, inputs="8"), kernel(operator, us, inputs="16")
    assert gone(jobs.compare(REST + base, REST + new)) == expected


def test_only_what_nothing_replaced_is_named_however_short(jobs):
    """Half a microsecond is a tenth of the time. Another shape of A stands in for A alone."""
    same = kernel("Same", 2.5)
    base = same + kernel("Tiny", 0.5) + kernel("Cast", 1) + kernel("A", 1, inputs="8")
    result = jobs.compare(base, same + kernel("A", 1, inputs="16"))
    assert gone(result) == [("Tiny", "10%", "high")]


def test_a_large_saving_names_all_that_is_gone_however_short(jobs):
    same = kernel("Same", 1)
    result = jobs.compare(same + kernel("Cast", 2.5) + kernel("Slice", 0.5), same)
    assert gone(result) == [("Cast, Slice", "75%", None)]


def test_the_share_is_that_of_the_rank_that_lost_most(jobs):
    base = jobs.ranks(*(kernel("Same", 1000 - us) + kernel("Old", us) for us in (100, 300)))
    new = jobs.ranks(kernel("Same", 900), kernel("Same", 700))
    assert gone(jobs.compare(base, new)) == [("Old", "30%", "high")]


def test_inputs_that_are_no_longer_drawn_are_no_saving_to_speak_of(jobs):
    assert gone(jobs.compare(REST + kernel("DSARandomNormal", 90_000), REST)) == []


def test_a_draw_that_a_model_makes_in_each_step_is_work(jobs):
    model = [row for number in range(8) for row in kernel(f"Op{number}", 100)]
    base = in_steps(model + kernel("DSARandomNormal", 200), 2)
    assert gone(jobs.compare(base, in_steps(model, 2))) == [("DSARandomNormal", "20%", "high")]


def test_nothing_is_called_gone_from_another_workload(jobs):
    result = jobs.compare(kernel("Old", 9000), kernel("New", 10, inputs="8"))
    assert (result.verdict, gone(result)) == ("incomplete", [])


def test_a_kernel_of_the_first_step_is_excused_only_where_both_sides_mark_steps(jobs):
    base = in_steps(kernel("Init", 50), 1) + in_steps(REST, 3)
    assert jobs.compare(base, REST * 3).verdict == "incomplete"
    every_step = in_steps(REST + kernel("Init", 50), 3)
    assert jobs.compare(every_step, in_steps(REST, 3)).verdict == "incomplete"


def growing(steps, shapes):
    """Each step has shapes of its own."""
    return [
        row | {"Step Id": step}
        for step in range(1, steps + 1)
        for size in range(shapes)
        for row in (REST if size == 0 else []) + kernel("Grows", 50, inputs=f"{step},{size + 1}")
    ]


@pytest.mark.parametrize(("shapes", "verdict"), [(19, "pass"), (18, "incomplete")])
def test_the_calls_of_a_shorter_capture_keep_pace_within_five_percent(jobs, shapes, verdict):
    assert jobs.compare(growing(4, 20), growing(2, shapes)).verdict == verdict


@pytest.mark.parametrize(("before", "after"), [(1, 1), (2, 1), (1, 2)])
def test_a_capture_as_long_may_lack_no_shape_however_many_its_repeats(jobs, before, after):
    """39 of 40 calls would keep pace."""
    kept = REST + kernel("Mine", 50, 39, inputs="8")
    base, new = jobs.runs(*[kept + kernel("Mine", 50)] * before), jobs.runs(*[kept] * after)
    assert jobs.compare(base, new, runs="repeats").verdict == "incomplete"


@pytest.mark.parametrize(("calls", "verdict"), [(1, "pass"), (0, "incomplete")])
def test_an_operator_of_variable_work_must_still_run(jobs, calls, verdict):
    base = kernel("MoeGating", 50, inputs="8") + kernel("MoeGating", 50, inputs="9")
    assert jobs.compare(REST + base, REST + base[:calls]).verdict == verdict


@pytest.mark.parametrize(("us", "verdict"), [(10, "pass"), (9.7, "incomplete")])
def test_a_rewrite_stands_in_for_the_costliest_kernel_with_its_inputs(jobs, us, verdict):
    """500 times its time for that one, and 20 times for the 200 us of the other."""
    base = kernel("Small", 200) + kernel("Large", 5000)
    assert jobs.compare(REST + base, REST + kernel("New", us)).verdict == verdict


def test_more_calls_of_a_kernel_with_the_same_inputs_are_no_rewrite(jobs):
    base, new = kernel("Same", 10) + kernel("Old", 2000), kernel("Same", 10, 2)
    assert jobs.compare(REST + base, REST + new).verdict == "incomplete"


@pytest.mark.parametrize(("inputs", "verdict"), [("9", "incomplete"), ("9;9", "pass")])
def test_a_second_input_shows_that_an_operator_may_have_fused_another(jobs, inputs, verdict):
    """It has always had a shape with three inputs, which stays and so says nothing."""
    kept = REST + kernel("Mine", 10, inputs="2;2;2")
    base = kept + kernel("Mine", 100, inputs="8") + kernel("Bias", 10, inputs="7")
    assert jobs.compare(base, kept + kernel("Mine", 100, inputs=inputs)).verdict == verdict


def test_a_finding_is_not_fixed_where_one_shape_of_its_operator_never_ran(jobs):
    rules = {"mine": {"when": "operator != 'Rest' and duration_us > 100"}}
    base = kernel("Cut", 500, inputs="8") + kernel("Cut", 500) + kernel("Whole", 500)
    result = jobs.check(rules, REST + kernel("Cut", 50) + kernel("Whole", 50), REST + base)
    assert [one.subject for one in result.fixed] == ["Whole"]


def test_a_large_saving_on_one_rank_is_noted(jobs):
    same = kernel("Same", 100)
    base = jobs.ranks(same, same + kernel("Cast", 300))
    assert gone(jobs.compare(base, jobs.ranks(same, same))) == [("Cast", "75%", None)]
