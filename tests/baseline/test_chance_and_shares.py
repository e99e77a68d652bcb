"""The limits that grow with the number of kernels, and what a loss is a share of."""

from math import log, sqrt

import pytest

import advisor
from tests.baseline.launches import in_steps, kernel, series
from tests.jobs import changes, losses, noted


def column(result, name, covers="kernel"):
    """A metric of the scope `change`, by subject."""
    rows = result.workload.table("change").to_dict("records")
    return {row["subject"]: row[name] for row in rows if row["covers"] == covers}


def noise(launch, run, launches):
    return sqrt((launch**2 - run**2) / launches + run**2)


def widening(count):
    return sqrt(1 + 2 * log(count) / 2.8**2)


def test_a_lone_kernel_has_no_other_to_be_unlucky_among(jobs):
    """Kernels that only one side has are not compared, and so do not count."""
    result = jobs.compare(kernel("A", 100), kernel("A", 100) + kernel("Came", 9))
    assert column(result, "by_chance")["A"] == pytest.approx(0.12)


def test_among_many_kernels_few_launches_under_20_us_have_outliers(jobs):
    """The power for outliers is 300 ** 0.18, and its root for three or four launches."""
    cases = {
        "One": (19, 1, 0.37, 300**0.18),
        "Two": (19, 2, noise(0.37, 0.13, 2), 300**0.18),
        "Three": (19, 3, noise(0.37, 0.13, 3), 300**0.09),
        "Five": (19, 5, noise(0.37, 0.13, 5), widening(300)),
        "From20": (20, 1, 0.37, widening(300)),
    }
    rows = [row for op, (us, calls, *_) in cases.items() for row in kernel(op, us, calls)]
    rows += [row for size in range(295) for row in kernel("Rest", 500, inputs=str(size + 1))]
    found = column(jobs.compare(rows, rows), "by_chance")
    assert {op: found[op] for op in cases} == pytest.approx(
        {op: (1 + usual) ** power - 1 for op, (*_, usual, power) in cases.items()}
    )


def test_a_suite_widens_the_noise_that_the_launches_show_but_not_their_scatter(jobs):
    """16 launches with quartiles 20% or 30% apart, in the first of three cases."""
    rows = series("Spread", [90] * 5 + [100] * 6 + [110] * 5)
    rows += series("Scattered", [85] * 5 + [100] * 6 + [115] * 5)
    sides = jobs.folder(), jobs.folder()
    for side in sides:
        for case, own in enumerate([rows, kernel("Short", 5, 100), kernel("Long", 100)]):
            jobs.runs(own).rename(side / f"b{case}")
    result = jobs.compare(*sides)
    limits = changes(result, "detectable")
    assert (limits["Spread"], limits["Scattered"]) == ((round(0.2 * widening(3), 4),), (0.6,))
    assert limits["Long"] == (round(1.12 ** widening(3) - 1, 4),)


def test_the_drift_that_short_kernels_share_widens_in_a_suite_too(jobs):
    rows = [row for number in range(16) for row in kernel(f"Op{number}", 5, 25)]
    sides = jobs.folder(), jobs.folder()
    for side in sides:
        for case, own in enumerate([rows, kernel("Long", 100)]):
            jobs.runs(own).rename(side / f"b{case}")
    total = jobs.compare(*sides).cases[0].result.total
    assert total.noise_us == round(2000 * 0.08 * widening(2), 3)


def test_an_operators_sum_has_the_chance_of_its_shapes_in_quadrature(jobs):
    """16 like shapes have a quarter of the limit of one."""

    def side(us):
        return [row for size in range(16) for row in kernel("Mine", us, inputs=str(size + 1))]

    result = jobs.compare(side(50), side(60))
    expected = (1.37 ** widening(16) - 1) / 4
    assert column(result, "by_chance", "operator") == {"Mine": pytest.approx(expected)}
    assert column(result, "key", "operator") == {"Mine": "Mine|sum"}
    assert column(result, "lost_share") == {"Mine": 0.2}


def test_a_sum_counts_the_calls_that_both_sides_have(jobs):
    """16 shapes lose 10 us of 50 on the one call that is left of two."""

    def side(us, calls):
        own = (kernel("Mine", us, calls, inputs=str(size + 1)) for size in range(16))
        return in_steps(kernel("Rest", 2400) + [row for rows in own for row in rows], 1)

    assert losses(jobs.compare(side(50, 2), side(60, 1))) == {"Mine": ("medium", 160)}


def test_a_sum_of_less_than_a_microsecond_can_be_grave(jobs):
    """36 launches of 0.1 us drift together by 8%, and lose 20%."""

    def side(us):
        return [row for number in range(36) for row in kernel(f"Op{number}", us)]

    assert losses(jobs.compare(side(0.1), side(0.12))) == {"all kernels": ("high", 0.72)}


def test_a_row_is_named_by_the_candidate_unless_it_is_gone(jobs):
    base = kernel("Kept", 100, **{"Op Name": "before"}) + kernel("Cast", 9, **{"Op Name": "gone"})
    result = jobs.compare(base, kernel("Kept", 100, **{"Op Name": "after"}))
    assert column(result, "name") == {"Kept": "after", "Cast": "gone"}
    keys = column(result, "key")
    assert (keys["Kept"], keys["Cast"].startswith("Cast|")) == (
        result.workload.kernels["key"].item(),
        True,
    )


def draw(us, calls=1):
    return kernel("DSARandomNormal", us, calls, inputs="2")


def test_work_is_measured_against_work_and_a_draw_against_everything(jobs):
    """Twice as long, the baseline would have 4,000 us of work, and 24,000 with the draw."""
    base, new = draw(10_000) + kernel("Mine", 100, 20), draw(12_400) + kernel("Mine", 120, 40)
    shares = column(jobs.compare(base, new), "lost_share")
    assert shares == pytest.approx({"Mine": 800 / 4000, "DSARandomNormal": 2400 / 24_000})


def test_a_benchmark_of_a_generator_alone_is_its_own_work(jobs):
    result = jobs.compare(draw(1000), draw(1200))
    assert (column(result, "lost_share"), result.total.base_us) == ({"DSARandomNormal": 0.2}, 1000)


@pytest.mark.parametrize(
    ("inputs", "total_us"),
    [(kernel("Fill", 7, 3), 1400), (kernel("Fill", 7, 4), 1428), (draw(7, 20), 1400)],
    ids=["a rarer fill", "a fill as often as the rarest work", "a draw however often"],
)
def test_what_makes_inputs_is_part_of_the_work_if_it_fills_as_often(jobs, inputs, total_us):
    work = kernel("Often", 100, 10) + kernel("Seldom", 100, 4)
    kept, came = jobs.compare(inputs + work, inputs + work), jobs.compare(work, inputs + work)
    assert (kept.total.base_us, came.total.new_us) == (total_us, total_us)


def test_a_draw_does_not_dilute_the_share_that_shows_a_shared_card(jobs):
    """1,600 of 6,400 us scatter, so all of their limit of 80% is in doubt."""
    rows = draw(90_000) + kernel("Rest", 300, 16) + series("Mine", [80] * 5 + [100] * 6 + [120] * 5)
    assert noted(jobs.compare(rows, rows), "baseline-scatter") == [
        ({"operators": "Mine", "share": "20%"}, "high")
    ]


@pytest.mark.parametrize(("unsteady", "status"), [(1, "unchanged"), (1.01, "inconclusive")])
def test_a_total_is_conclusive_up_to_a_quarter_of_unsteady_time(jobs, unsteady, status):
    times = [us * unsteady for us in [80] * 5 + [100] * 6 + [120] * 5]
    rows = kernel("Rest", 300, 16) + series("Mine", times)
    assert jobs.compare(rows, rows).total.status == status


def test_a_total_that_gained_just_its_noise_is_no_better(jobs):
    """1,600 us and a quarter more are 2,000."""
    base, new = (in_steps(kernel("Mine", us, n), 1) for us, n in ((200, 10), (100, 16)))
    assert changes(jobs.compare(base, new, {"min_slowdown": 0.25}), "status") == {
        "Mine": ("unchanged",)
    }


def test_a_replacement_may_cost_exactly_its_noise_more(jobs):
    rest = kernel("Rest", 9000)
    base, new = rest + kernel("Old", 1000), rest + kernel("New", 1250)
    assert not jobs.compare(base, new, {"min_slowdown": 0.25}).findings


def test_the_operator_that_got_much_slower_in_new_shapes_is_named_first(jobs):
    def side(shape, small_us):
        others = kernel("Large", 900, inputs=shape) + kernel("Half", 500, inputs=shape)
        return kernel("Rest", 8000) + kernel("Small", small_us, 10, inputs=shape) + others

    ((args, hides),) = noted(jobs.compare(side("8", 20), side("9", 40)), "baseline-reshaped")
    assert (args["operators"], hides) == ("Small, Large, Half", "high")
    ((args, hides),) = noted(jobs.compare(side("8", 20), side("9", 20)), "baseline-reshaped")
    assert (args["operators"], hides) == ("Large, Half, Small", None)


@pytest.mark.parametrize(
    ("operator", "us", "calls", "hides"),
    [
        ("Mine", 200, 5, None),  # fewer and larger launches
        ("Mine", 300, 5, "high"),
        ("Mine", 100, 20, None),  # more launches count as added work
        ("Mine", 150, 20, "high"),
        ("Cast", 300, 10, None),
        ("MoeGating", 300, 10, None),
    ],
)
def test_new_shapes_are_much_slower_by_their_total_and_their_mean(jobs, operator, us, calls, hides):
    rest = kernel("Rest", 10_000, 10)
    base, new = kernel(operator, 100, 10, inputs="8"), kernel(operator, us, calls, inputs="9")
    assert noted(jobs.compare(rest + base, rest + new), "baseline-reshaped")[0][1] == hides


@pytest.mark.parametrize(
    ("us", "peers", "hides"), [(9, 0, None), (10, 0, "high"), (10, 200, None), (14, 200, "high")]
)
def test_one_short_launch_in_a_new_shape_must_be_slower_beyond_chance(jobs, us, peers, hides):
    """It needs twice its limit of 45%, and among 201 kernels 1.45 ** (201 ** 0.18): 2.62 times."""
    rest = [row for n in range(peers + 1) for row in kernel("Rest", 1000, inputs=str(n + 1))]
    base, new = kernel("Mine", 5, inputs="8"), kernel("Mine", us, inputs="9")
    assert noted(jobs.compare(rest + base, rest + new), "baseline-reshaped")[0][1] == hides


def test_a_gap_in_a_baseline_of_one_profile_is_named_by_that_profile(jobs):
    base = jobs.runs(kernel("A", 100, 2))
    table = next(base.rglob("op_summary*"))
    table.write_bytes(table.read_bytes() + b"1,17800")
    result = jobs.compare(base, kernel("A", 100, 2))
    (note,) = (note for note in result.notes if note.hides)
    assert note.profile == f"--baseline {result.baseline[0].path}"


def test_the_largest_slowdown_that_two_cases_excuse_is_named(jobs):
    """The limit is 17.5% alone, and 19.1% among two."""
    sides = jobs.folder(), jobs.folder()
    for side, times in zip(sides, [(5, 5), (5.9, 5.94)], strict=True):
        jobs.runs(kernel("A", times[0], 100) + kernel("B", times[1], 100)).rename(side / "first")
        jobs.runs(kernel("C", 100)).rename(side / "second")
    assert noted(jobs.compare(*sides), "baseline-by-chance") == [
        ({"operators": "B, A", "slowdown": "19%", "cases": 2}, None)
    ]


def test_scatter_could_hide_as_much_as_the_mean_shows(jobs):
    """A mean of 105 us against 80 / 1.05, in 16 launches: 461 of 10,080 us."""
    rows = kernel("Rest", 525, 16) + series("Mine", [80] * 5 + [100] * 6 + [136] * 5)
    assert noted(jobs.compare(rows, rows), "baseline-scatter") == [
        ({"operators": "Mine", "share": "4.6%"}, "medium")
    ]


def test_a_waiver_by_a_kernels_name_keeps_it_out_of_the_profiles_sum(jobs):
    """Three operators lose 1% each, and the waived one 3%."""

    def side(us, own_us):
        others = [row for op in "ABC" for row in kernel(op, us)]
        return kernel("Rest", 9600) + others + kernel("Mine", own_us, **{"Op Name": "exact"})

    waivers = [advisor.Waiver("regression", "More exact", "exact")]
    result = jobs.compare(side(100, 100), side(200, 400), {"large_slowdown": 10}, waivers=waivers)
    assert losses(result)["all kernels"] == ("medium", 300)
    assert column(result, "name", "profile") == {"all kernels": "all kernels"}


def test_slower_draws_add_to_no_sum(jobs):
    def side(us):
        draws = (kernel(f"DSARandom{n}", us, inputs="2") for n in range(4))
        return kernel("Rest", 1000, 10) + [row for rows in draws for row in rows]

    assert "all kernels" not in losses(jobs.compare(side(500), side(700)))


def test_the_hundred_kernels_that_moved_most_either_way_have_their_pipes(jobs):
    def side(moved):
        times = {f"Op{n}": 1000 + moved * (n + 1) / 4 * (-1) ** n for n in range(101)}
        return [row for op, us in times.items() for row in kernel(op, us)]

    result = jobs.compare(side(0), side(1))
    assert [one.operator for one in result.changes if not one.pipes] == ["Op0"]


def test_a_pipes_move_is_given_to_the_nanosecond(jobs):
    """0.9 x 200.237 us."""
    result = jobs.compare(kernel("A", 100.111), kernel("A", 300.348))
    assert changes(result, "moved_pipe_us") == {"A": (180.213,)}


def test_a_new_shape_has_no_say_in_the_chance_of_its_operators_sum(jobs):
    def side(us):
        return [row for size in range(16) for row in kernel("Mine", us, inputs=str(size + 1))]

    result = jobs.compare(side(50), side(60) + kernel("Mine", 1))
    expected = (1.37 ** widening(16) - 1) / 4
    assert column(result, "by_chance", "operator") == {"Mine": pytest.approx(expected)}


def test_only_in_a_model_can_its_neighbours_slow_a_librarys_launch(jobs):
    rows = kernel("Sub", 2, **{"Op Name": "aclnnSub_Sub"})
    assert column(jobs.compare(rows, rows), "by_chance") == {"Sub": pytest.approx(0.45)}


def test_a_slowdown_within_its_own_spread_is_not_one_that_the_suite_excused(jobs):
    """18% is over the 17.5% of one case, but under 4 x 0.48 / sqrt(100)."""
    spread = series("A", [3.04] * 30 + [4] * 40 + [4.96] * 30)
    sides = jobs.folder(), jobs.folder()
    for side, rows in zip(sides, [spread, kernel("A", 4.72, 100)], strict=True):
        jobs.runs(rows).rename(side / "first")
        jobs.runs(kernel("C", 100)).rename(side / "second")
    result = jobs.compare(*sides)
    assert changes(result, "status")["A"] == ("unchanged",)
    assert not noted(result, "baseline-by-chance")
