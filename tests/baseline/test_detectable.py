"""The smallest slowdown that each kernel could show, by the formulas of docs/baselines.md.

Each case is an operator of one profile, with its launch times before and after.
"""

from math import sqrt

import pytest

from tests.baseline.launches import HEALTHY, kernel, series
from tests.jobs import changes

FLOOR = 0.05


def noise(launch, run, launches=1, runs=1):
    return sqrt((launch**2 - run**2) / launches + run**2 / runs)


def launches(op, times):
    """A time may come with what else is special about its launch."""
    given = (time if isinstance(time, tuple) else (time, {}) for time in times)
    return [row for us, more in given for row in kernel(op, us, **more)]


def blind(us):
    return us, {"aiv": None}


def impossible(us):
    return us, {"aiv": HEALTHY | {"scalar": 1.9}}


def side(cases, index):
    return [row for op, case in cases.items() for row in launches(op, case[index])]


def assert_limits(result, expected):
    assert changes(result, "detectable", "status") == {
        op: (pytest.approx(limit, abs=0.00006), status)
        for op, (*_, limit, status) in expected.items()
    }


def assert_cases(jobs, cases, **params):
    """Operators that keep their calls show that the two captures are equally long."""
    assert_limits(jobs.compare(side(cases, 0), side(cases, 1), params), cases)


def test_the_limit_follows_the_baselines_duration_and_the_launches(jobs):
    cases = {
        "Under10": ([9.9], [10.1], 0.45, "unchanged"),
        "From10": ([10] * 4, [10] * 4, noise(0.37, 0.13, 4), "unchanged"),
        "From20": ([20] * 4, [20] * 4, noise(0.37, 0.05, 4), "unchanged"),
        "From100": ([100], [99], 0.12, "unchanged"),
        "From1000": ([1000] * 2, [1000] * 2, noise(0.09, 0.02, 2), "unchanged"),
        "Many": ([1000] * 9, [1000] * 9, FLOOR, "unchanged"),
        # 6 against 2 launches err as much as 3 against 3.
        "Fewer": ([5] * 6, [5] * 2, noise(0.45, 0.17, 3), "unchanged"),
        "CountersBefore": ([5], [blind(5)], 0.45 + 1 / 5, "unchanged"),
        "CountersAfter": ([blind(4)], [5], 0.45 + 1 / 4, "unchanged"),
        "NoCounters": ([blind(5)], [blind(5)], 0.45, "unchanged"),
    }
    assert_cases(jobs, cases)


def test_the_limit_itself_is_no_change_either_way(jobs):
    cases = {
        "AtIt": ([400], [500], 0.25, "unchanged"),
        "Over": ([400], [501], 0.25, "regressed"),
        "BackAtIt": ([500], [400], 0.25, "unchanged"),
        "BackOver": ([501], [400], 0.25, "improved"),
    }
    assert_cases(jobs, cases, min_slowdown=0.25)


def quartiles(low, median, high):
    return [low] * 5 + [median] * 6 + [high] * 5


STEADY = [100] * 16


def test_the_limit_rises_with_the_distance_between_the_quartiles(jobs):
    """Four spreads over the root of 16 launches; two spreads once they are 30% and 2 us apart."""
    cases = {
        "Before": (quartiles(90, 100, 110), STEADY, 0.2, "unchanged"),
        "After": (STEADY, quartiles(85, 100, 114), 0.29, "unchanged"),
        "Both": (quartiles(95, 100, 105), quartiles(90, 100, 110), 0.2, "unchanged"),
        "LooksSlower": (quartiles(90, 100, 110), [110] * 16, 0.2, "inconclusive"),
        "Slower": (quartiles(90, 100, 110), [121] * 16, 0.2, "regressed"),
        "LooksFaster": (quartiles(90, 100, 110), [90] * 16, 0.2, "unchanged"),
        "ScatteredBefore": (quartiles(85, 100, 115), STEADY, 0.6, "inconclusive"),
        "ScatteredAfter": (STEADY, quartiles(85, 100, 115), 0.6, "inconclusive"),
        "FasterBeyondIt": (quartiles(85, 100, 115), [62] * 16, 0.6, "improved"),
        "TwoApart": (quartiles(4, 5, 6), [5] * 16, 0.8, "inconclusive"),
        "LessApart": (quartiles(4.1, 5, 6), [5] * 16, 0.38, "unchanged"),
    }
    assert_cases(jobs, cases)


def test_the_noise_factor_scales_every_kind_of_noise(jobs):
    cases = {
        "Usual": ([5], [blind(5)], 2 * (0.45 + 1 / 5), "unchanged"),
        "Spread": (quartiles(90, 100, 110), STEADY, 0.4, "unchanged"),
        "Scattered": (quartiles(85, 100, 115), STEADY, 1.2, "inconclusive"),
        "Short": (quartiles(4, 5, 6), [5] * 16, 1.6, "inconclusive"),
    }
    assert_cases(jobs, cases, noise_factor=2)


def test_a_disturbed_kernel_could_have_moved_by_its_whole_range(jobs):
    ten, two = [100] * 10, noise(0.12, 0.02, 2)
    cases = {
        "ATenthImpossible": ([*ten[1:], impossible(150)], ten, 0.5, "inconclusive"),
        "InTheCandidate": (ten, [*ten[1:], impossible(180)], 0.8, "inconclusive"),
        "SmallRange": ([*ten[1:], impossible(149)], ten, FLOOR, "unchanged"),
        "UnderATenth": ([*ten, impossible(150)], [*ten, 100], FLOOR, "unchanged"),
        "FourWarming": ([200] * 4 + ten[4:], ten, 1, "inconclusive"),
        "ThreeWarming": ([200] * 3 + ten[3:], ten, FLOOR, "unchanged"),
        "TwoOfFive": ([300] * 2 + ten[:3], ten[:5], 2, "inconclusive"),
        "ColdStart": ([200, 100], [100, 100], two, "unchanged"),
    }
    assert_cases(jobs, cases)


def ending(slow, us, of=100, usual=100):
    return [usual] * (of - slow) + [us] * slow


def starting(slow, us, of=100):
    return ending(slow, us, of)[::-1]


def test_a_slow_group_of_launches_counts_by_the_mean(jobs):
    """From a twentieth of the launches or from five, or two very slow ones, at twice the limit."""
    even = [100] * 100
    cases = {
        "Five": (even, ending(5, 500), 0.2, "inconclusive"),
        "Four": (even, ending(4, 499), FLOOR, "unchanged"),
        "TwoVerySlow": (even, ending(2, 700), 0.12, "inconclusive"),
        "FiveOfMany": (even * 2, ending(5, 900, 200), 0.2, "inconclusive"),
        "ATwentieth": (even[:40], ending(2, 500, 40), 0.2, "inconclusive"),
        "UnderATwentieth": (even[:41], ending(2, 499, 41), FLOOR, "unchanged"),
        "OneStall": (even[:10], ending(1, 900, 10), FLOOR, "unchanged"),
        "Cheap": (even, ending(5, 290), FLOOR, "unchanged"),
        "Dear": (even, ending(5, 310), 0.105, "inconclusive"),
        "AsBefore": (ending(5, 500), ending(5, 500), FLOOR, "unchanged"),
        "Worse": (ending(5, 300), ending(5, 900), 140 / 110 - 1, "inconclusive"),
        "AfterFastOnes": (ending(5, 20), ending(5, 500), 0.2, "inconclusive"),
        "SlowerAnyway": (even, ending(5, 900, usual=110), FLOOR, "regressed"),
        "LongWarmUp": (even, starting(5, 500), 0.2, "inconclusive"),
        "ShortWarmUp": (even, starting(4, 500), FLOOR, "unchanged"),
        "FourMoreWarming": (starting(3, 500), starting(7, 500), FLOOR, "unchanged"),
        "FiveMoreWarming": (starting(3, 500), starting(8, 500), 0.2, "inconclusive"),
    }
    assert_cases(jobs, cases)


def compare_repeats(jobs, cases):
    """A side of a case has the launch times of each run."""
    sides = (
        jobs.runs(*(side(runs, number) for number in range(len(next(iter(runs.values()))))))
        for runs in ({op: case[index] for op, case in cases.items()} for index in (0, 1))
    )
    return jobs.compare(*sides, runs="repeats")


def test_repeats_shrink_the_noise_and_show_how_far_runs_differ(jobs):
    same = [[100]] * 3
    cases = {
        "Short": ([[5]] * 3, [[5]] * 3, noise(0.45, 0.17, 3, 3), "unchanged"),
        "Before": ([[90], [100], [110]], same, 0.2, "unchanged"),
        "After": (same, [[85], [100], [114]], 0.29, "unchanged"),
        "Scattered": (same, [[85], [100], [115]], 0.3, "inconclusive"),
    }
    assert_limits(compare_repeats(jobs, cases), cases)


def test_each_repeat_may_have_its_own_stall_and_warm_up(jobs):
    even = [100] * 200
    cases = {
        "AStallEach": ([even[:10]] * 2, [ending(1, 900, 10)] * 3, FLOOR, "unchanged"),
        "FourEach": ([even[:100]] * 2, [ending(4, 499)] * 3, FLOOR, "unchanged"),
        "TwoVerySlowEach": ([even[:100]] * 2, [ending(2, 700)] * 3, 0.12, "inconclusive"),
        "FiveEach": ([even] * 2, [ending(5, 900, 200)] * 3, 0.2, "inconclusive"),
        "FourMoreWarming": ([starting(3, 500)] * 2, [starting(7, 500)] * 3, FLOOR, "unchanged"),
        "FiveMoreWarming": ([starting(3, 500)] * 2, [starting(8, 500)] * 3, 0.2, "inconclusive"),
        # 4 against 6 launches err as 4.8 do, and 2 against 3 runs as 2.4.
        "ColdStarts": ([[200, 100]] * 2, [[100] * 2] * 3, noise(0.12, 0.02, 4.8, 2.4), "unchanged"),
    }
    assert_limits(compare_repeats(jobs, cases), cases)


def test_launches_of_several_sizes_compare_by_their_mean(jobs):
    """Where the work of an operator varies, and in the same pattern on both sides."""
    seven, five = [100] * 7, [100] * 5
    cases = {
        "MoeSmall": ([*seven, 76], [*seven, 76], 97),
        "MoeNotSmall": ([*seven, 80], [*seven, 80], 100),
        "MoeLarge": ([*seven, 308], [*seven, 308], 126),
        "MoeNotLarge": ([*seven, 300], [*seven, 300], 100),
        "MoeWarmUp": ([308, *seven], [308, *seven], 100),
        "MoeSpread": (quartiles(90, 100, 120), quartiles(90, 100, 120), 103.125),
        "MoeNotSpread": (quartiles(90, 100, 119), quartiles(90, 100, 119), 100),
        "MoeOnlyBefore": ([*seven, 76], [*seven, 100], 100),
        "MoeOnlyAfter": ([*seven, 84], [*seven, 76], 100),
        # The slowest takes 2.44 means, and then 3.13 or 3.21: 30% more is 3.18.
        "MoeSamePeak": ([*seven, 308], [*seven, 450], 126),
        "MoeOtherPeak": ([*seven, 308], [*seven, 470], 100),
        # A spread of 0.4 may move by 30% of 1.4.
        "MoeSameSpread": (five + [60] * 3, five + [20] * 3, 85),
        "MoeOtherSpread": (five + [60] * 3, five + [15] * 3, 100),
        "MoeDisturbedBefore": ([*seven, 100, impossible(100), 50], [*seven, 100, 100, 50], 100),
        "MoeDisturbedAfter": ([*seven, 100, 100, 50], [*seven, 100, impossible(100), 50], 100),
        "MoeHardlyDisturbed": ([*seven, 100, 100, impossible(100), 45], [100] * 10 + [45], 95),
        "MoeSplitByBlocks": ([*seven, 308], [*seven, (308, {"blocks": 20})], 126),
        "MoeJoinedBlocks": ([*seven, (308, {"blocks": 20})], [*seven, 308], 126),
        "MoeSplitButEven": ([*seven, 108], [*seven, (108, {"blocks": 20})], 100),
        "FixedWork": ([*seven, 308], [*seven, 308], 100),
    }
    result = jobs.compare(side(cases, 0), side(cases, 1))
    assert changes(result, "base_us") == {op: (case[2],) for op, case in cases.items()}


def test_the_largest_launches_carry_the_noise_of_a_mean(jobs):
    """1,600 us are as much as two of the largest launch. The pattern is no scatter."""
    times = [100] * 4 + [400, 800]
    result = jobs.compare(series("Moe", times), series("Moe", times))
    assert_limits(result, {"Moe": (noise(0.12, 0.02, 2), "unchanged")})


def test_the_scatter_of_one_of_a_kernels_block_counts_weighs_by_its_time(jobs):
    """A spread of 0.4 on half of the time. Twice that, halved, is over 4 x 0.2 / sqrt(32)."""
    base = series("Mine", quartiles(80, 100, 120)) + series("Mine", STEADY, blocks=20)
    assert_limits(jobs.compare(base, kernel("Mine", 100, 32)), {"Mine": (0.4, "inconclusive")})
