"""What a comparison says about its own limits, and how much each could hide."""

import pytest

from tests.baseline.launches import in_steps, kernel, series
from tests.jobs import changes, noted

SCATTERED = [80] * 5 + [100] * 6 + [120] * 5
"""1,600 us with a spread of 0.4, and so a limit of 80%."""


def scattered(op, **more):
    return series(op, SCATTERED, **more)


def rest(us):
    return kernel("Rest", us / 16, 16)


@pytest.mark.parametrize(
    ("rest_us", "share", "hides"),
    [
        # From a quarter of the time the card may be shared, and the whole limit is in doubt.
        (4800, "20%", "high"),
        # Under it, the fastest launch less its noise is undisturbed: 1 - 0.8 / 1.05 of 1,600 us.
        (4816, "5.9%", "high"),
        (8400, "3.8%", "medium"),
        (18_400, "1.9%", None),
    ],
)
def test_scatter_hides_what_its_kernel_could_have_lost(jobs, rest_us, share, hides):
    rows = rest(rest_us) + scattered("Mine")
    result = jobs.compare(rows, rows)
    assert noted(result, "baseline-scatter") == [({"operators": "Mine", "share": share}, hides)]


def test_the_scatter_of_one_operator_adds_up_and_that_of_two_does_not(jobs):
    """Each could hide 381 of 20,000 us."""
    for other, expected in (("A", ("3.8%", "medium")), ("B", ("1.9%", None))):
        rows = rest(16_800) + scattered("A") + scattered(other, inputs="8")
        ((args, hides),) = noted(jobs.compare(rows, rows), "baseline-scatter")
        assert (args["share"], hides) == expected


def test_what_looks_slower_adds_up_over_all_operators(jobs):
    """Three look 32 us a launch slower: 3 x 512 of 50,000 us. None could hide 2% by itself."""
    base, new = rest(45_200), rest(45_200)
    for op in "ABC":
        base, new = base + scattered(op), new + kernel(op, 132, 16)
    expected = {"operators": "A, B, C", "share": "3.1%"}
    assert noted(jobs.compare(base, new), "baseline-scatter") == [(expected, "medium")]


@pytest.mark.parametrize(("us", "hides"), [(104, None), (106, "low")])
def test_a_small_kernel_that_looks_slower_hides_a_low_regression(jobs, us, hides):
    result = jobs.compare(rest(98_400) + scattered("A"), rest(98_400) + kernel("A", us, 16))
    assert [level for _, level in noted(result, "baseline-scatter")] == [hides]


@pytest.mark.parametrize(("us", "hides"), [(110, "medium"), (130, None), (150, "high")])
def test_scatter_counts_where_it_takes_a_seen_loss_over_a_line(jobs, us, hides):
    """1.9% could be hidden, and 0.8%, 2.4% or 4% was seen."""
    base, new = (rest(16_800) + scattered("A") + kernel("A", t, 16, inputs="8") for t in (100, us))
    assert [level for _, level in noted(jobs.compare(base, new), "baseline-scatter")] == [hides]


def test_scatter_hides_the_severity_that_the_user_gave_regressions(jobs):
    result = jobs.compare(scattered("A"), scattered("A"), severities={"regression": "low"})
    assert [level for _, level in noted(result, "baseline-scatter")] == ["low"]


@pytest.mark.parametrize(
    ("before", "after", "share", "hides"),
    [(1000, 900, "50%", None), (1040, 900, "51%", "high"), (980, 1040, "51%", "high")],
)
def test_over_half_of_either_sides_time_in_other_shapes_is_incomplete(
    jobs, before, after, share, hides
):
    same = kernel("Mine", 1000)
    result = jobs.compare(*(same + kernel("Mine", us, inputs=str(us)) for us in (before, after)))
    assert noted(result, "baseline-reshaped") == [({"operators": "Mine", "share": share}, hides)]


def test_a_shape_that_only_came_or_only_went_was_not_changed(jobs):
    same = kernel("Came", 100) + kernel("Went", 100)
    result = jobs.compare(
        same + kernel("Went", 90, inputs="8"), same + kernel("Came", 90, inputs="4")
    )
    assert not noted(result, "baseline-reshaped")


@pytest.mark.parametrize(
    ("gone", "came", "expected"),
    [
        (kernel("Cast", 500, 2), [], None),
        (kernel("Gone", 520, 2), [], ("Gone", "51%", "high")),
        (kernel("Gone", 1500, 2), kernel("New", 500, 2, inputs="8"), None),
        (kernel("Gone", 1500, 2), kernel("New", 400, 2, inputs="8"), ("Gone", "55%", None)),
        (kernel("Cast", 1000) + kernel("Slice", 2000), [], ("Slice, Cast", "75%", None)),
        (kernel("Cast", 960) + kernel("Gone", 2040), [], ("Gone, Cast", "75%", "high")),
        # A rewrite stands for 500 times its time, and as new work for 20: 520 x 20 of 10,000 us.
        (kernel("Gone", 10_000), kernel("New", 20), ("Gone", "91%", None)),
        (kernel("Gone", 10_000), kernel("New", 19), ("Gone", "91%", "high")),
        # The costliest of the new kernels meets the costliest that is gone.
        (
            kernel("Small", 100) + kernel("Gone", 9900),
            kernel("Tiny", 0.2) + kernel("New", 20),
            ("Gone, Small", "91%", None),
        ),
    ],
)
def test_over_half_of_the_time_is_gone(jobs, gone, came, expected):
    same = kernel("Same", 1000)
    result = jobs.compare(in_steps(same + gone, 1), in_steps(same + came, 1))
    said = [
        (a["operators"], a["share"], hides) for a, hides in noted(result, "baseline-kernels-gone")
    ]
    assert said == ([expected] if expected else [])


def test_one_rank_that_stopped_early_is_enough(jobs):
    first, whole = kernel("First", 100), kernel("First", 100) + kernel("Work", 900)
    result = jobs.compare(jobs.ranks(whole, whole), jobs.ranks(whole, first))
    assert noted(result, "baseline-kernels-gone") == [
        ({"operators": "Work", "share": "90%"}, "high")
    ]


def test_fewer_calls_are_gone_only_within_marked_steps(jobs):
    base, new = (kernel("Same", 100, 10) + kernel("Work", 900, calls) for calls in (10, 2))
    assert not noted(jobs.compare(base, new), "baseline-kernels-gone")
    marked = jobs.compare(in_steps(base, 1), in_steps(new, 1))
    assert noted(marked, "baseline-kernels-gone") == [
        ({"operators": "Work", "share": "72%"}, "high")
    ]


def with_shapes(**shapes):
    return [
        row for op, own in shapes.items() for s in own.split() for row in kernel(op, 9, inputs=s)
    ]


def renames(jobs, base, new):
    result = jobs.compare(rest(1600) + base, rest(1600) + new)
    return [(args["old"], args["new"]) for args, _ in noted(result, "baseline-renamed")]


def test_a_rename_is_suggested_for_the_only_operator_with_the_very_same_shapes(jobs):
    base = with_shapes(Old="1 2", Fewer="3 4", TwinA="5", TwinB="5", Stays="6 7")
    new = with_shapes(New="2 1", Less="3", Twin="5", Stays="7", Takes="6")
    shapeless = (kernel(op, 9, inputs=None) for op in ("Bare", "Blank"))
    assert renames(jobs, base + next(shapeless), new + next(shapeless)) == [("Old", "New")]


def test_three_renames_are_suggested_at_most(jobs):
    base, new = with_shapes(D="1", C="2", B="3", A="4"), with_shapes(W="1", X="2", Y="3", Z="4")
    assert renames(jobs, base, new) == [("A", "Z"), ("B", "Y"), ("C", "X")]


@pytest.mark.parametrize(
    ("count", "named"), [(3, "MoeA, MoeC, MoeB"), (5, "MoeA, MoeE, MoeD (+2)")]
)
def test_the_costliest_operators_of_variable_work_are_named(jobs, count, named):
    rows = rest(1600) + kernel("MoeA", 40, inputs="8") + kernel("MoeA", 40)
    for number, op in enumerate("BCDE"[: count - 1]):
        rows += kernel(f"Moe{op}", 50 + number)
    result = jobs.compare(rows + kernel("MoeGone", 99), rows + kernel("ExpertCame", 99))
    assert noted(result, "baseline-variable-work") == [({"operators": named}, None)]


@pytest.mark.parametrize(
    ("calls", "typical", "total"),
    [
        # sqrt((1000 x 9%)² + (900 x 12%)² + (50 x 37%)²) is 141.8 of 1,950 us.
        (0, "9%", "7.3%"),
        # With 100 us more at 12%, half of the time is no longer within 9%: 142.3 of 2,050 us.
        (1, "12%", "6.9%"),
    ],
)
def test_the_sensitivity_is_that_of_the_median_by_time_and_of_the_sum(jobs, calls, typical, total):
    rows = kernel("A", 900) + kernel("B", 50) + kernel("C", 1000) + kernel("D", 100, calls)
    result = jobs.compare(rows, rows + kernel("Added", 5000))
    assert noted(result, "baseline-sensitivity") == [({"typical": typical, "total": total}, None)]


def test_the_least_sensitive_rank_speaks_for_the_job(jobs):
    ranks = kernel("A", 1000), kernel("A", 100)
    result = jobs.compare(jobs.ranks(*ranks), jobs.ranks(*ranks))
    assert noted(result, "baseline-sensitivity") == [({"typical": "9%", "total": "12%"}, None)]


def test_scattered_kernels_stay_out_of_the_sensitivity_only_on_a_shared_card(jobs):
    """Beside a steady 9,600 us they add to the sum's noise: sqrt(480² + 1280²) of 11,200 us."""
    for steady_us, total in ((1600, "5%"), (9600, "12%")):
        rows = rest(steady_us) + scattered("Mine")
        assert noted(jobs.compare(rows, rows), "baseline-sensitivity")[0][0]["total"] == total
    assert not noted(jobs.compare(scattered("Mine"), scattered("Mine")), "baseline-sensitivity")


def test_a_small_kernel_that_is_gone_is_the_one_named(jobs):
    """30 us of 10,000 are 0.3%."""
    kept = kernel("Kept", 9970)
    ((args, hides),) = noted(jobs.compare(kept + kernel("Lost", 30), kept), "baseline-kernels-gone")
    assert (args, hides) == ({"operators": "Lost", "share": "0.3%"}, "high")


def test_another_family_is_another_chip_even_with_as_many_cores(jobs):
    base, new = (jobs.runs(kernel("A", 100)) for _ in range(2))
    assert not noted(jobs.compare(base, new), "baseline-other-chip")
    (info,) = new.glob("*/device_*/info.json*")
    info.write_text(info.read_text().replace('"platform_version": "5"', '"platform_version": "4"'))
    ((args, hides),) = noted(jobs.compare(base, new), "baseline-other-chip")
    assert ("310P" in args["new"], hides) == (True, "high")


def test_a_small_regression_has_its_pipes_before_a_hundred_unchanged_kernels(jobs):
    def side(steady_us, mine_us):
        steady = [row for n in range(101) for row in kernel(f"Op{n}", steady_us)]
        return steady + kernel("Mine", mine_us)

    result = jobs.compare(side(10_000, 50), side(10_100, 100))
    status, pipes = changes(result, "status", "pipes")["Mine"]
    assert status == "regressed"
    assert {one.pipe for one in pipes} == {"vec", "scalar", "mte2", "mte3"}


def test_the_total_of_unsteady_kernels_is_inconclusive(jobs):
    steady = kernel("A", 100, 16)
    assert jobs.compare(steady, steady).total.status == "unchanged"
    result = jobs.compare(series("A", SCATTERED), series("A", [1.2 * us for us in SCATTERED]))
    assert (result.changes[0].status, result.total.status) == ("inconclusive", "inconclusive")


def test_scatter_hides_the_worst_of_its_kernels(jobs):
    """One looks 60% slower, which is high at any share if it is real. The other is as it was."""
    base = rest(998_400) + scattered("Calm") + kernel("Mine", 100, 16)
    new = rest(998_400) + scattered("Calm") + series("Mine", [1.6 * us for us in SCATTERED])
    ((args, hides),) = noted(jobs.compare(base, new), "baseline-scatter")
    assert (args["operators"], hides) == ("Mine, Calm", "high")


def test_a_steady_regression_is_no_scatter(jobs):
    result = jobs.compare(*(rest(98_400) + kernel("Mine", us, 16) for us in (100, 130)))
    assert (result.changes[0].status, noted(result, "baseline-scatter")) == ("regressed", [])


def test_slow_launches_are_named_only_where_they_are_very_slow(jobs):
    def code(slow_us):
        new = kernel("Mine", 30, 120) + kernel("Mine", slow_us, 40) + kernel("Mine", 30, 40)
        result = jobs.compare(rest(160_000) + kernel("Mine", 30, 200), rest(160_000) + new)
        return [n.code for n in result.notes if n.code.endswith(("scatter", "slow-launches"))]

    assert (code(149), code(150)) == (["baseline-scatter"], ["baseline-slow-launches"])


def test_the_operator_that_lost_most_time_by_chance_is_named_first(jobs):
    """Each is 20% slower, which counts in one case alone and not among eight."""
    sides = jobs.folder(), jobs.folder()
    for side, us in zip(sides, (5, 6), strict=True):
        for case in range(8):
            own_us = 5 if case else us
            rows = kernel("Few", own_us, 100) + kernel("Many", own_us, 150)
            jobs.runs(rows).rename(side / f"b{case}")
    ((args, _),) = noted(jobs.compare(*sides, suite=True), "baseline-by-chance")
    assert args["operators"] == "Many, Few"


def test_a_rank_on_a_shared_card_leaves_the_sensitivity_to_the_others(jobs):
    ranks = kernel("A", 1000), scattered("A")
    result = jobs.compare(jobs.ranks(*ranks), jobs.ranks(*ranks))
    assert noted(result, "baseline-sensitivity") == [({"typical": "9%", "total": "9%"}, None)]


def test_slow_launches_can_hide_nothing_behind_a_high_regression(jobs):
    result = jobs.compare(kernel("Mine", 100, 100), series("Mine", [200] * 95 + [990] * 5))
    assert (result.verdict, [note.code for note in result.notes if note.hides]) == ("fail", [])
    assert not noted(result, "baseline-scatter")
