"""A group of very slow launches is judged apart, but compared as a part of its kernel."""

import pytest

from tests.baseline.launches import SCALAR, kernel, series
from tests.jobs import changes, noted

REST = kernel("Rest", 100_000, 10, inputs="4")


def grouped(operator="Mine", us=30, slow_us=2000):
    return kernel(operator, us) + kernel(operator, slow_us, 4) + kernel(operator, us, 195)


def test_the_ordinary_launches_show_the_pipes_though_the_group_costs_more(jobs):
    """They are on their cores for 29 us, and take 5,880 us to the group's 8,000."""
    new = kernel("Mine", 30) + kernel("Mine", 2000, 4, aiv=SCALAR) + kernel("Mine", 30, 195)
    (change,) = jobs.compare(kernel("Mine", 30, 200), new).changes
    assert {one.pipe: one.new_us for one in change.pipes}["vec"] == 26.1


def test_a_group_is_no_second_size_of_launch_to_average_in(jobs):
    result = jobs.compare(kernel("MoeGating", 30, 200), grouped("MoeGating"))
    assert changes(result, "base_us", "new_us", "status") == {"MoeGating": (30, 30, "inconclusive")}


def test_one_more_slow_launch_at_the_start_is_still_a_warm_up(jobs):
    """Four are a cold start, and five a group."""
    base, new = (series("Mine", [2000] * slow + [100] * (100 - slow)) for slow in (4, 5))
    assert changes(jobs.compare(base, new), "status", "detectable") == {"Mine": ("unchanged", 0.05)}


def test_a_new_group_does_not_make_the_ordinary_launches_worse(jobs):
    rules = {"mine": {"when": "duration_us == 31"}}
    result = jobs.check(rules, REST + grouped(us=31), REST + kernel("Mine", 30, 200))
    assert [one.known for one in result.findings] == [True]


@pytest.mark.parametrize(
    ("base", "is_known"), [(grouped(), True), (kernel("Mine", 30, 200), False)], ids=["old", "new"]
)
def test_a_finding_on_a_group_is_known_only_if_the_baseline_has_the_group(jobs, base, is_known):
    rules = {"mine": {"when": "duration_us == 2001"}}
    result = jobs.check(rules, REST + grouped(slow_us=2001), REST + base)
    assert [one.known for one in result.findings] == [is_known]


def test_a_milder_regression_does_not_hide_the_group_behind_it(jobs):
    """The median rose by 3 us, and the mean by 4 x 1,967 / 200 more: 7,868 of 1,006,000 us."""
    result = jobs.compare(REST + kernel("Mine", 30, 200), REST + grouped(us=33))
    assert noted(result, "baseline-slow-launches") == [
        ({"operators": "Mine", "share": "0.8%"}, "high")
    ]


@pytest.mark.parametrize(("slow_us", "expected"), [(350, []), (530, ["Mine"])])
def test_slow_launches_behind_a_regression_count_from_twice_the_noise(jobs, slow_us, expected):
    """Beside one stall, five add 5.75% or 10.25% to the mean. Twice the limit is 10%."""
    new = series("Mine", [120] * 194 + [slow_us] * 6)
    result = jobs.compare(REST + kernel("Mine", 100, 200), REST + new)
    assert [args["operators"] for args, _ in noted(result, "baseline-scatter")] == expected


def test_the_shortest_launch_of_any_block_count_shows_work_of_several_sizes(jobs):
    """The mean is 757 / 8. The medians of the two block counts would give 93.75."""
    rows = series("MoeGating", [100] * 6 + [107]) + kernel("MoeGating", 50, blocks=20)
    assert changes(jobs.compare(rows, rows), "base_us") == {"MoeGating": (94.625,)}


@pytest.mark.parametrize("flipped", [False, True])
def test_one_side_with_launches_of_several_sizes_is_enough_where_blocks_differ(jobs, flipped):
    """The side of two block counts is even, and the other has a mean of 97."""
    even = kernel("MoeGating", 100, 7) + kernel("MoeGating", 100, blocks=20)
    wide = series("MoeGating", [100] * 7 + [76])
    (change,) = jobs.compare(*((wide, even) if flipped else (even, wide))).changes
    assert {change.base_us, change.new_us} == {97, 100}


def test_a_group_beside_a_scattered_kernel_is_noted_as_scatter(jobs):
    scattered = series("Other", [80] * 5 + [100] * 6 + [120] * 5)
    result = jobs.compare(REST + scattered + kernel("Mine", 30, 200), REST + scattered + grouped())
    assert [args["operators"] for args, _ in noted(result, "baseline-scatter")] == ["Mine, Other"]
