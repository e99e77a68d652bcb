"""What is set-up and what is loop, and how an early baseline file's steps are voted on."""

import pytest

from tests.baseline.launches import in_steps, kernel
from tests.baseline.test_lengths import STEP, added, early_file, in_step, looped
from tests.jobs import changes, known, noted


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        # The loop is as long as its rarest kernel.
        ([4, 8, 4], [8, 16, 0], {"C": -800}),
        # In a shorter capture, set-up is what ran less often than the baseline's loop.
        ([8, 8, 8, 8, 7], [4, 4, 4, 4, 7], {"E": 350}),
        ([80, 80, 3], [40, 40, 3], {}),
        ([8, 8, 8, 8, 9], [4, 4, 4, 4, 9], {"E": 450}),
    ],
)
def test_only_what_runs_less_often_than_the_loop_is_set_up(jobs, before, after, expected):
    assert added(jobs.compare(looped(before), looped(after))) == expected


@pytest.mark.parametrize(("calls", "expected"), [(3, {}), (4, {"Rare": 200})])
def test_what_runs_in_fewer_steps_than_all_is_set_up(jobs, calls, expected):
    rare = in_step(kernel("Rare", 100, calls), 1)
    base, new = (rare + in_steps(looped([9]), steps) for steps in (4, 2))
    assert added(jobs.compare(base, new)) == expected


def whole_steps(jobs, rows, new):
    ((args, _),) = noted(jobs.compare(early_file(jobs, rows), new), "baseline-other-steps")
    return args["base"]


def test_a_single_step_tells_an_early_files_partial_one(jobs):
    assert whole_steps(jobs, in_steps(STEP, 3) + in_step(STEP[:1], 4), in_steps(STEP, 1)) == 3


@pytest.mark.parametrize(("strays", "whole"), [(1, 3), (2, 4)])
def test_most_of_the_shared_kernels_must_agree_on_a_partial_step(jobs, strays, whole):
    """Of four, three or two lack the fourth step. Kernels of one side alone have no say."""
    step = looped([1] * 4)
    old = [row for size in range(3) for row in kernel("Cast", 1, inputs=str(size + 1))]
    came = [row for size in range(3) for row in kernel("New", 1, inputs=str(size + 1))]
    rows = in_steps(step + old, 3) + in_step(step[:strays], 4)
    assert whole_steps(jobs, rows, in_steps(step + came, 5)) == whole


@pytest.mark.parametrize(("last", "whole"), [([], 3), (looped([1]), 2)])
def test_a_partial_step_of_the_candidate_is_a_sign_of_one_in_the_file(jobs, last, whole):
    """Nine and twice six calls would share out over three steps."""
    step = looped([3, 3, 3])
    rows = in_steps(step, 2) + in_step(looped([3]), 3)
    assert whole_steps(jobs, rows, in_steps(step, 4) + in_step(last, 5)) == whole


def test_an_early_file_of_whole_steps_has_no_strays(jobs):
    """One call of five does not share out over two steps, and yet both steps are whole."""
    rows = in_step(kernel("Odd", 100), 1) + in_steps(STEP + kernel("Odd", 100, 2), 2)
    calls = changes(jobs.compare(early_file(jobs, rows), rows), "base_calls")
    assert calls["Odd"] == (5,)


def test_a_kernel_of_a_partial_step_alone_keeps_its_call_in_an_early_file(jobs):
    rows = in_steps(STEP, 3) + in_step(STEP[:1] + kernel("Last", 1), 4)
    result = jobs.compare(early_file(jobs, rows), in_steps(STEP, 5))
    assert changes(result, "base_calls")["Last"] == (1,)


@pytest.mark.parametrize(("us", "is_known"), [(125, True), (126, False)])
def test_a_findings_cost_is_compared_at_the_same_number_of_repeats(jobs, us, is_known):
    rules = {"mine": {"when": "true", "saving_us": "duration_us"}}
    base, new = jobs.runs(*[kernel("A", 100, 9)] * 2), jobs.runs(*[kernel("A", us, 9)] * 3)
    assert known(jobs.check(rules, new, base, runs="repeats")) == {"A": is_known}


@pytest.mark.parametrize(
    ("draws", "before", "after", "expected"),
    [(1, 10, 20, {}), (2, 3, 6, {}), (10, 10, 20, {"A": 1000}), (1, 1, 2, {"A": 100})],
)
def test_inputs_drawn_before_the_loop_do_not_tell_its_length(jobs, draws, before, after, expected):
    base, new = (kernel("DSARandomNormal", 9, draws) + kernel("A", 100, n) for n in (before, after))
    assert added(jobs.compare(base, new)) == expected


@pytest.mark.parametrize(("draws", "expected"), [(3, {}), (4, {"A": 400})])
def test_inputs_have_a_say_in_the_length_only_if_each_round_makes_them(jobs, draws, expected):
    inputs = kernel("DSARandomNormal", 10, draws, inputs="2")
    assert added(jobs.compare(inputs + looped([4]), inputs + looped([8]))) == expected
