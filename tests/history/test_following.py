"""Which kernel of the next run a series goes on with, and how a step is tested."""

from pathlib import Path

import advisor
from tests.baseline.launches import in_steps
from tests.history.runs import column, launches, rounds, write_run


def times(trend):
    """The times of each kernel's series, by run."""
    kernels = trend.series.index[trend.series["operator"].notna()]
    points = (trend.points[trend.points["series"] == index] for index in kernels)
    return sorted(list(zip(one["run"], one["time_us"], strict=True)) for one in points)


def by_blocks(**us):
    return [row for name, t in us.items() for row in launches("Add", t, 9, blocks=int(name[1:]))]


def test_a_kernel_goes_on_with_its_block_count_or_else_with_the_only_one_left():
    runs = by_blocks(b8=100, b16=200), by_blocks(b16=201, b8=101), by_blocks(b32=202, b8=102)
    assert times(advisor.trend(rounds(*runs))) == [
        [(0, 100), (1, 101), (2, 102)],
        [(0, 200), (1, 201), (2, 202)],
    ]


def test_a_kernel_goes_on_with_neither_of_two_new_block_counts():
    runs = by_blocks(b8=100), by_blocks(b16=200, b32=300), by_blocks(b40=400)
    assert times(advisor.trend(rounds(*runs))) == [[(0, 100)], [(1, 200)], [(1, 300)], [(2, 400)]]


def test_a_step_of_exactly_the_noise_is_none():
    runs = rounds(*(launches("Add", us) for us in (400, 500, 626)))
    trend = advisor.trend(runs, params={"regression": {"min_slowdown": 0.25}})
    assert column(trend, "step") == [None, "unchanged", "regressed"]
    assert column(trend, "step_noise") == [None, 0.25, 0.25]


def test_a_step_to_scattered_launches_is_inconclusive():
    scattered = launches("Add", 80, 5) + launches("Add", 100, 6) + launches("Add", 120, 5)
    trend = advisor.trend(rounds(launches("Add", 100, 16), scattered))
    assert (column(trend, "step")[1], column(trend, "step_noise")[1]) == ("inconclusive", 0.8)


def test_a_total_has_its_own_change_and_noise():
    """Four kernels with a limit of 5% each have 2.5% together, but a sum needs 3%."""

    def run(first_us):
        return [row for op in "ABCD" for row in launches(op, first_us if op == "A" else 1000, 10)]

    trend = advisor.trend(rounds(run(1000), run(2000)))
    step = [column(trend, f"step{end}", operator=None)[1] for end in ("", "_change", "_noise")]
    assert step == ["regressed", 0.25, 0.03]


def test_twice_the_calls_in_marked_steps_are_a_step_of_the_total():
    runs = (in_steps(launches("A", 1000, n) + launches("B", 1000, n), 2) for n in (5, 10))
    trend = advisor.trend(rounds(*runs))
    assert column(trend, "step_change", operator=None) == [None, 1]
    assert column(trend, "step", operator="A") == [None, "unchanged"]


def test_another_clock_gives_no_figure_for_a_kernel_or_a_total():
    rounds(*(launches("A", us, 9) + launches("B", us, 9) for us in (1000, 2000)))
    info = Path("rounds/r2/device_0/info.json.0")
    info.write_text(info.read_text().replace("1800", "900"))
    trend = advisor.trend("rounds")
    for operator in ("A", None):
        step = [column(trend, f"step{e}", operator=operator)[1] for e in ("", "_change", "_noise")]
        assert step == ["inconclusive", None, None]


def test_a_slow_group_is_compared_by_its_own_median_and_is_no_warm_up():
    runs = (launches("Add", us, 10) + launches("Add", 100, 12) for us in (9000, 9000, 18_000))
    trend = advisor.trend(rounds(*runs))
    assert column(trend, "step_change", slow_group=True) == [None, 0, 1]
    assert column(trend, "step", slow_group=True) == [None, "unchanged", "regressed"]
    assert column(trend, "step", operator="Add", slow_group=False)[1:] == ["unchanged"] * 2


def test_the_ranks_of_three_runs_each_meet_their_own():
    for hour, row in enumerate([(1000, 3000), (1000, 6000), (500, 6000)]):
        for rank, us in enumerate(row):
            rows = launches("Add", us, 9) + launches("Mul", us, 9)
            write_run(f"jobs/j{hour}/rank{rank}", rows, hour, rank=rank, device=rank)
    trend = advisor.trend("jobs")
    for operator in ("Add", None):
        steps = [column(trend, "step_change", rank=rank, operator=operator) for rank in (0, 1)]
        assert steps == [[None, 0, -0.5], [None, 1, 0]]
