"""How much time a change lost: kernel by kernel, against removed work, and in sums."""

import pytest

import advisor
from tests.baseline.launches import in_steps, kernel, level0
from tests.jobs import changes, losses
from tests.support import task

REST = kernel("Rest", 900, 10)
ON_AI_CPU = {"aiv": None, "Task Type": "AI_CPU"}


@pytest.fixture
def compare(jobs):
    """One marked step a side, so that a change in calls is never a change in length."""
    return lambda base, new, **more: jobs.compare(in_steps(base, 1), in_steps(new, 1), **more)


def savings(result):
    return {subject: saving for subject, (_, saving) in losses(result).items()}


def test_changes_come_largest_loss_first_and_say_what_each_side_had(compare):
    base = kernel("Gone", 70.125, 2) + kernel("B", 300) + kernel("A", 300) + kernel("Slow", 300, 3)
    new = kernel("B", 300) + kernel("A", 300) + kernel("Slow", 700.001, 3) + kernel("Came", 50)
    fields = "status", "base_calls", "new_calls", "base_us", "new_us", "speedup", "added_us"
    result = compare(base, new)
    assert list(changes(result, *fields).items()) == [
        ("Slow", ("regressed", 3, 3, 300, 700.001, round(300 / 700.001, 6), 1200.003)),
        ("Came", ("added", None, 1, None, 50, None, 50)),
        ("A", ("unchanged", 1, 1, 300, 300, 1, 0)),
        ("B", ("unchanged", 1, 1, 300, 300, 1, 0)),
        ("Gone", ("removed", 2, None, 70.125, None, None, -140.25)),
    ]
    assert [one.operator for one in result.changes if one.detectable is None] == ["Came", "Gone"]


def test_the_pipe_that_moved_most_with_the_time_is_named(compare):
    """On the core for 100 us and then 200. One pipe keeps its ratio, and the rest their time."""
    cube = dict.fromkeys(["mac", "scalar", "mte1", "mte2", "fixpipe"], 0.4)
    vector = dict.fromkeys(["vec", "mte3"], 0.4)
    base, new, expected = [], [], {}
    for unit, ratios in (("aic", cube), ("aiv", vector)):
        halved = dict.fromkeys(ratios, 0.2)
        for pipe in ratios:
            base.append(task(f"Op_{pipe}", 101, inputs="8", **{unit: ratios}))
            new.append(task(f"Op_{pipe}", 201, inputs="8", **{unit: halved | {pipe: 0.4}}))
            expected[f"Op_{pipe}"] = (pipe, 40)
    for op, before, us, after, moved in [
        ("Faster", {"vec": 0.9, "mte2": 0.1}, 51, {"vec": 0.2, "mte2": 0.9}, ("vec", -80)),
        ("Slightly", {"vec": 0.125}, 102, {"vec": 0.125}, ("vec", 0.125)),
        ("LessBusy", {"vec": 0.9}, 201, {"vec": 0.2}, (None, None)),
        ("SameTime", {"vec": 0.9}, 101, {"vec": 0.2}, (None, None)),
    ]:
        base += kernel(op, 101, aiv=before)
        new += kernel(op, us, aiv=after)
        expected[op] = moved
    assert changes(compare(base, new), "moved_pipe", "moved_pipe_us") == expected


@pytest.mark.parametrize(
    ("us", "calls", "status", "lost"),
    [
        (300, 15, "regressed", 10 * 100 + 5 * 300),
        (300, 6, "regressed", 6 * 100),
        (150, 20, "regressed", 10 * 150 - 10 * 50),
        (195, 20, "regressed", 10 * 195),  # a gain within noise pays for nothing
        (205, 20, "regressed", 10 * 205),
        (100, 19, "improved", None),  # 1,900 us, which is 5% under 2,000
        (100.5, 19, "unchanged", None),
        (200, 5, "unchanged", None),
    ],
)
def test_calls_and_time_a_launch_change_together(compare, us, calls, status, lost):
    result = compare(REST + kernel("Mine", 200, 10), REST + kernel("Mine", us, calls))
    assert changes(result, "status")["Mine"] == (status,)
    assert savings(result) == ({"Mine": lost} if lost else {})


def test_even_a_tiny_added_kernel_is_a_regression(compare):
    base = REST + kernel("More", 0.25)
    result = compare(base, base + kernel("Tiny", 0.5) + kernel("More", 0.25))
    assert losses(result) == {"Tiny": ("low", 0.5), "More": ("low", 0.25)}
    assert changes(result, "status")["More"] == ("regressed",)


def test_removed_work_pays_first_within_its_operator_and_then_for_all_alike(compare):
    """A is left with 500 us and B with 1,000. C has 750 us to spare: half of each."""
    base = kernel("A", 1000, inputs="8") + kernel("C", 250, 5)
    new = kernel("A", 1500, inputs="16") + kernel("B", 1000) + kernel("C", 250, inputs="8")
    result = compare(REST + base, REST + new + kernel("C", 250))
    assert savings(result) == {"A": 250, "B": 500, "all kernels": 750}


def shapes(op, us, count):
    return [row for size in range(1, count + 1) for row in kernel(op, us, inputs=str(size))]


@pytest.mark.parametrize(
    ("removed", "us", "allowed"),
    [
        (shapes("Old", 1000, 1), 1000, 90),  # the noise of one launch
        (shapes("Old", 1000, 4), 4000, 180),  # of four, which averages out
        (shapes("Old", 1000, 16), 16_000, 480),  # 3% of a sum
        (shapes("Old", 5, 100), 500, 40),  # the 8% by which short kernels drift together
    ],
)
def test_a_replacement_may_cost_more_by_the_noise_of_what_it_replaced(
    compare, removed, us, allowed
):
    assert not compare(REST + removed, REST + kernel("New", us + allowed - 0.5)).findings
    result = compare(REST + removed, REST + kernel("New", us + allowed + 0.5))
    assert savings(result) == {"New": allowed + 0.5}


def test_work_that_one_rank_lost_pays_for_nothing_on_another(jobs):
    more = REST + kernel("A", 700)
    result = jobs.compare(jobs.ranks(more, REST), jobs.ranks(REST, more))
    assert losses(result) == {"A": ("high", 700)}
    assert [(one.status, one.profile[-6:]) for one in result.changes] == [
        ("added", "PROF_1"),
        ("unchanged", "PROF_0"),
        ("unchanged", "PROF_1"),
        ("removed", "PROF_0"),
    ]


def test_a_move_to_the_ai_cpu_counts_unless_it_is_clearly_faster(compare):
    cases = {
        "Slower": (kernel("Slower", 50, 2), kernel("Slower", 52, 2, **ON_AI_CPU)),
        "Alike": (kernel("Alike", 50), kernel("Alike", 48, **ON_AI_CPU)),
        "Partly": (
            kernel("Partly", 50, 2),
            kernel("Partly", 50) + kernel("Partly", 50, **ON_AI_CPU),
        ),
        "Faster": (kernel("Faster", 50), kernel("Faster", 20, **ON_AI_CPU)),
        "Stayed": (kernel("Stayed", 50, **ON_AI_CPU), kernel("Stayed", 52, **ON_AI_CPU)),
        "Back": (kernel("Back", 50, **ON_AI_CPU), kernel("Back", 52)),
        "Unsaid": (level0("Unsaid", [50]), kernel("Unsaid", 52, **ON_AI_CPU)),
    }
    base, new = ([row for case in cases.values() for row in case[side]] for side in (0, 1))
    result = compare(REST + base, REST + new)
    assert savings(result) == {"Slower": 4, "Alike": 0, "Partly": 0}
    assert {one.operator for one in result.changes if one.status == "regressed"} == set(
        savings(result)
    )


def sums(result):
    """The rows of the scope `change` that stand for several kernels."""
    rows = result.workload.table("change").to_dict("records")
    return {row["subject"]: row for row in rows if row["covers"] != "kernel"}


def assert_row(row, **expected):
    assert {name: row[name] for name in expected} == pytest.approx(expected)


def test_an_operators_sum_is_a_row_like_a_kernels(compare):
    """16 launches of 50 us each lose 10, within their 37%. Together their noise is a quarter."""
    result = compare(
        REST + shapes("Mine", 50, 16), REST + shapes("Mine", 60, 16) + kernel("Mine", 40)
    )
    (row,) = sums(result).values()
    assert_row(row, covers="operator", status="regressed", name="Mine", operator="Mine")
    assert_row(row, base_us=800, duration_us=1000, total_us=1000, slowdown=0.25, detectable=0.0925)
    assert_row(row, calls=1, base_calls=1, expected_calls=1, extra_us=0, moved_to_ai_cpu=0)
    # The added kernel claims its 40 us in its own row.
    assert_row(row, lost_us=160, lost_share=200 / 9800)
    (found,) = result.findings
    assert (found.severity, found.saving_us, found.kernel_count) == ("medium", 200, 2)


def operators(us, count, calls=1):
    return [row for number in range(count) for row in kernel(f"Op{number}", us, calls)]


@pytest.mark.parametrize(
    ("us", "count", "params", "limit"),
    [
        (200, 9, {}, 0.04),  # 12% over the root of 9
        (200, 25, {}, 0.03),
        (200, 25, {"pooled_factor": 0.8}, 0.04),
        (5, 36, {}, 0.08),  # short kernels drift together
        (5, 36, {"noise_factor": 2}, 0.16),
    ],
)
def test_a_profiles_sum_must_exceed_the_joint_noise(compare, us, count, params, limit):
    base = operators(us, count)
    assert not compare(base, operators(us * (1 + limit - 0.002), count), params=params).findings
    result = compare(base, operators(us * (1 + limit + 0.002), count), params=params)
    row = sums(result)["all kernels"]
    assert_row(row, covers="profile", base_us=us * count, slowdown=limit + 0.002, detectable=limit)
    assert_row(row, lost_us=us * count * (limit + 0.002), lost_share=limit + 0.002)
    assert [found.operator for found in result.findings] == [None]


def test_counters_on_one_side_slow_all_kernels_alike(compare):
    """1 us of 10, on top of a drift of 3%."""
    base = [task(f"Op{number}", 10, inputs="1024,1024") for number in range(25)]
    assert not compare(base, operators(11.2, 25)).findings
    assert_row(sums(compare(base, operators(11.4, 25)))["all kernels"], detectable=0.13)


def test_a_sum_is_reported_only_where_it_is_graver_than_its_parts_and_than_low(compare):
    for rest_us, us, expected in [
        (9000, 60, {}),  # 160 of 9,800 us
        (2000, 60, {"Mine": "high"}),
    ]:
        rest = kernel("Rest", rest_us)
        result = compare(rest + shapes("Mine", 50, 16), rest + shapes("Mine", us, 16))
        assert {name: grade for name, (grade, _) in losses(result).items()} == expected
    medium = compare(REST + operators(100, 2, 5), REST + operators(140, 2, 5))
    assert (losses(medium), sums(medium)) == (dict.fromkeys(["Op0", "Op1"], ("medium", 200)), {})


BY_SHARE = {"large_slowdown": 10}
"""So that no slowdown here is `high` for its size alone."""


def test_certain_losses_add_up_less_certain_gains(compare):
    """Four lose 150 us each of 10,000. The rest is one launch, whose 9% of noise hides that."""
    base, new = (kernel("Rest", 9300) + operators(us, 4) for us in (100, 250))
    for gain, expected in ((0, ("high", 600)), (100, ("high", 500)), (101, ("medium", 499))):
        result = compare(
            base + kernel("Gain", 300), new + kernel("Gain", 300 - gain), params=BY_SHARE
        )
        assert losses(result)["all kernels"] == expected
        assert_row(sums(result)["all kernels"], base_us=10_000, detectable=0)


def test_an_operator_that_fails_or_is_waived_stays_out_of_the_profiles_sum(compare):
    base = kernel("Rest", 9600) + kernel("Mine", 100) + operators(100, 3)
    others = kernel("Rest", 9600) + operators(200, 3)
    failing = compare(base, others + kernel("Mine", 600), params=BY_SHARE)
    assert (losses(failing)["Mine"], losses(failing)["all kernels"]) == (
        ("high", 500),
        ("medium", 300),
    )
    waivers = [advisor.Waiver("regression", "Accepted", "Mi*")]
    waived = compare(base, others + kernel("Mine", 400), params=BY_SHARE, waivers=waivers)
    assert losses(waived)["all kernels"] == ("medium", 300)
    named = kernel("Mine", 400, **{"Op Name": "aclnnMine"})
    waived = compare(base, others + named, params=BY_SHARE, waivers=waivers)
    assert losses(waived)["all kernels"] == ("medium", 300)


def test_each_rank_has_a_sum_of_its_own(jobs):
    base = jobs.ranks(*[operators(200, 25)] * 3)
    result = jobs.compare(
        base, jobs.ranks(operators(200, 25), operators(208, 25), operators(212, 25))
    )
    (found,) = result.findings
    assert (found.severity, found.saving_us) == ("high", 300)
    assert [path[-6:] for path in found.profiles] == ["PROF_2", "PROF_1"]


def test_a_loss_is_a_share_of_the_baseline_at_the_candidates_length(jobs):
    """A baseline of two steps against four: 800 of 40,000 us."""
    base, new = (in_steps(REST + kernel("Mine", us, 10), n) for us, n in ((100, 2), (120, 4)))
    assert losses(jobs.compare(base, new)) == {"Mine": ("medium", 800)}


def test_the_costliest_variant_names_a_kernel(compare):
    def variants(us):
        cheap = kernel("Mine", us, blocks=8, **{"Op Name": "cheap"})
        return cheap + kernel("Mine", us, 3, **{"Op Name": "costly"})

    (found,) = compare(kernel("Mine", 100, 4, **{"Op Name": "old"}), variants(200)).findings
    assert [one.name for one in found.kernels] == ["costly"]


def test_equal_changes_sort_by_kernel_and_then_by_rank(jobs):
    rows = kernel("B", 100) + kernel("A", 100)
    result = jobs.compare(jobs.ranks(rows, rows), jobs.ranks(rows, rows))
    assert [one.operator + one.profile[-1] for one in result.changes] == ["A0", "A1", "B0", "B1"]


def test_a_kernels_row_has_every_figure_that_a_rule_can_ask_for(compare):
    """On the core for 100 and then 200 us, with the Vector unit busy for 90% of it."""
    result = compare(REST + kernel("Mine", 101, 2), REST + kernel("Mine", 201, 3))
    rows = result.workload.table("change").to_dict("records")
    (row,) = (one for one in rows if one["subject"] == "Mine")
    assert_row(row, covers="kernel", status="regressed", name="Mine", input_shapes="1024,1024")
    assert_row(row, base_calls=2, expected_calls=2, calls=3, base_us=101, duration_us=201)
    assert_row(row, total_us=603, extra_us=201, lost_us=401, lost_share=401 / 9202)
    assert_row(row, slowdown=100 / 101, moved_pipe="vec", moved_pipe_us=90, moved_to_ai_cpu=0)
    assert result.findings[0].saving_share == round(401 / 9202, 6)


def test_a_mean_is_given_to_six_places(jobs):
    def rows(us):
        return [row for one in (100, 100, us) for row in kernel("Moe", one)]

    result = jobs.compare(rows(200), rows(202))
    assert changes(result, "base_us", "new_us") == {"Moe": (133.333333, 134)}
    assert changes(jobs.compare(rows(202), rows(200)), "new_us") == {"Moe": (133.333333,)}
