"""The figures of a device's longer waiting, and the parts of a step on both sides."""

import pytest

import advisor
from tests.baseline.launches import in_steps, kernel
from tests.baseline.test_file_format import edited, saved
from tests.baseline.test_fused import DISPATCH, MODEL, fused, uncounted
from tests.baseline.test_waiting import changed, paused, step, steps
from tests.jobs import changes, losses, noted
from tests.rules.test_idle import call, traced


def rows_of(result):
    rows = result.workload.table("change").to_dict("records")
    return {row["covers"]: row for row in rows if row["covers"] != "kernel"}


def test_a_part_that_grew_is_a_row_like_a_kernels(jobs):
    """Four steps of 1,100 us. Faster kernels pay for 400 us, and the room is 400 + 200."""
    result = jobs.compare(steps(collective_us=100), steps(kernel_us=90, collective_us=500))
    (row,) = rows_of(result).values()
    expected = {
        **dict.fromkeys(["covers", "subject", "name", "key"], "communication"),
        "calls": 1,
        **dict.fromkeys(["comparable", "may_be_waiting"], 1),
        **dict.fromkeys(["lost_us", "extra_us"], 1200),
        "base_us": 400,
        "duration_us": 2000,
        "total_us": 2000,
        "status": "regressed",
        "moved_to_ai_cpu": 0,
        "allowed_us": 1400,
        "reference_us": 4400,
        "lost_share": round(1200 / 4400, 9),
    }
    assert {name: row[name] for name in expected} == expected


def test_a_share_of_the_elapsed_time_leaves_out_the_baselines_start_up(jobs):
    base = changed(steps(), {3}, gap_us=500_000)
    row = rows_of(jobs.compare(base, steps(collective_us=300)))["communication"]
    assert (row["reference_us"], row["lost_share"]) == (4000, 0.3)


def test_only_the_ranks_that_run_a_model_are_held_to_their_waiting(jobs):
    base, new = (
        jobs.ranks(steps(collective_us=us), steps(collective_us=us, operators=2))
        for us in (100, 900)
    )
    (finding,) = jobs.compare(base, new).findings
    assert [path[-1] for path in finding.profiles] == ["0"]


def test_waiting_on_another_clock_is_not_compared(jobs):
    base = jobs.runs(steps(collective_us=100))
    (info,) = base.rglob("info.json.0")
    info.write_text(info.read_text().replace('"1800"', '"1700"'))
    result = jobs.compare(base, steps(collective_us=900))
    assert (result.findings, result.steps[0].before) == ((), None)


def test_the_baselines_parts_are_scaled_to_as_many_steps(jobs):
    (split,) = jobs.compare(steps(3, collective_us=100.25), steps(6, collective_us=200)).steps
    assert (split.steps, split.elapsed_us) == (6, 7200)
    assert split.before == {"compute": 6000, "communication": 601.5}
    assert split.parts == {"compute": 6000, "communication": 1200}


def test_pauses_count_as_far_as_the_baseline_could_show_them(jobs):
    """Its one pause in two steps stands for two of the three in four."""
    base, new = (paused(n, True, us, gap_us=0) for n, us in ((2, 3000), (4, 9000)))
    row = rows_of(jobs.compare(base, new))["idle"]
    assert (row["base_us"], row["duration_us"]) == pytest.approx((6000, 18_000))


def test_repeats_have_no_pause_between_their_runs(jobs):
    """Two runs of two steps have two pauses, and two runs of four have six."""
    base, new = (
        jobs.runs(*[paused(n, True, us, gap_us=0)] * 2) for n, us in ((2, 3000), (4, 9000))
    )
    row = rows_of(jobs.compare(base, new, runs="repeats"))["idle"]
    assert (row["base_us"], row["duration_us"]) == pytest.approx((12_000, 36_000))


@pytest.mark.parametrize(
    ("before", "after", "figures"),
    [(1, 3, (810, 16_200)), (2, 4, (11_080, 31_600)), (2, 20, (55_400, 158_000))],
)
def test_without_marks_the_pauses_that_a_shorter_run_lacks_are_left_out(
    jobs, before, after, figures
):
    """A step idles for 270 us and then for 5,400. Two, one and nine pauses of 5,000 us go."""
    row = rows_of(jobs.compare(paused(before, False), paused(after, False, gap_us=600)))["idle"]
    assert (row["base_us"], row["duration_us"]) == pytest.approx(figures)


def test_it_is_the_five_longest_stalls_that_are_left_out(jobs):
    new = steps()
    for number in range(6):
        new = changed(new, {11 + number}, gap_us=1000 * (number + 1))
    assert losses(jobs.compare(steps(), new)) == {"idle time": ("medium", 1000)}


def test_a_stalled_collective_of_the_baseline_pays_for_no_idle_time(jobs):
    base = changed(steps(collective_us=100), {22}, **{"Task Duration(us)": 500_000})
    assert "idle time" in losses(jobs.compare(base, steps(gap_us=100, collective_us=100)))


@pytest.mark.parametrize(
    ("before", "after", "found"),
    [(None, 3, set()), (3, 3, {"idle time"}), (None, None, {"idle time"})],
    ids=["only now", "both", "neither"],
)
def test_a_host_that_only_now_records_stacks_may_be_slower(jobs, before, after, found):
    base, new = (
        traced(jobs.folder() / "PROF_0", steps(gap_us=us), [call("item", 0, 1, line)])
        for us, line in ((0, before), (100, after))
    )
    assert set(losses(jobs.compare(base, new))) == found


def older(jobs, rows):
    """A file of a release that knew no time between steps, nor the longest gaps."""

    def edit(profile):
        table = profile["tables"]["device"]
        for name in ("between_steps_us", "longest_gaps_us"):
            at = table["columns"].index(name)
            for row in (table["columns"], *table["rows"]):
                del row[at]

    return edited(saved(jobs, jobs.runs(rows)), edit)


@pytest.mark.parametrize("pause_us", [0, 0.25, 5000])
def test_an_older_file_is_not_held_to_the_time_between_steps(jobs, pause_us):
    base = older(jobs, steps(gap_us=30))
    result = jobs.compare(base, paused(4, True, pause_us, gap_us=100, collective_us=0))
    row = rows_of(result)["idle"]
    assert (row["base_us"], row["duration_us"]) == pytest.approx((4 * 9 * 30, 4 * 9 * 100))
    assert (result.steps[0].before is None) == bool(pause_us)


def test_waiting_inside_a_fused_kernel_makes_a_job_of_two_operators(jobs):
    (split,) = jobs.compare(*[MODEL[:10] + fused([60, 200, 200])] * 2).steps
    assert waiting_us(split.parts) == (280, 1180)


def test_a_kernel_that_communicates_on_one_side_only_answers_for_its_time(jobs):
    """Its name makes it fused only beside a collective."""
    collective = step(collective_us=2)[-1:]
    base, new = (fused(times, name="my_allreduce") for times in ([60] * 20, [60] + [170] * 19))
    for sides in ((collective, []), ([], collective)):
        result = jobs.compare(MODEL + base + sides[0], MODEL + new + sides[1])
        assert losses(result)["my_allreduce"] == ("high", 2200)


def waiting_us(parts):
    return parts.get("waiting", 0), parts["compute"]


@pytest.mark.parametrize("flipped", [False, True])
def test_the_wait_that_only_the_comparison_shows_is_part_of_the_step(jobs, flipped):
    sides = [MODEL + fused([us] * 20) for us in (60, 170)]
    (split,) = jobs.compare(*sides[:: -1 if flipped else 1]).steps
    found = [waiting_us(split.before), waiting_us(split.parts)]
    assert found[:: -1 if flipped else 1] == [(0, 9200), (2200, 9200)]


def test_the_fused_kernel_that_waited_longest_is_named_first(jobs):
    def side(us, other_us):
        return MODEL + fused([us] * 20) + fused([other_us] * 20, name="MoeDistributeCombineV2")

    assert noted(jobs.compare(side(60, 60), side(170, 100)), "baseline-fused-wait") == [
        ({"operators": f"{DISPATCH}, MoeDistributeCombineV2"}, None)
    ]


def test_a_fused_kernels_limit_is_that_of_steady_launches(jobs):
    """20 launches of 60 us: sqrt((0.37² - 0.05²) / 20 + 0.05²)."""
    times = [60, 900, 300, 2000] * 5
    assert changes(jobs.compare(MODEL + fused(times), MODEL + fused(times)), "detectable")[
        DISPATCH
    ] == (0.096,)


def test_a_trace_of_work_is_enough_to_tell_waiting(jobs):
    base, new = (MODEL + fused([us] * 20, 0.5) for us in (51, 101))
    assert losses(jobs.compare(base, new)) == {"communication": ("medium", 1000)}


def test_what_may_be_waiting_adds_to_no_sum_and_makes_no_device_worse(jobs):
    base, new = (MODEL + uncounted([us] * 20) for us in (60, 170))
    rules = {"mine": {"scope": "device", "when": "compute_time_us > 10000"}}
    result = jobs.check(rules, new, base, select=["mine", "regression"])
    assert {one.subject: one.known for one in result.findings} == {DISPATCH: False, "device": True}


def test_an_operators_time_leaves_out_its_waiting(jobs):
    result = advisor.check(jobs.runs(MODEL + fused([60] + [200] * 19)), select=["scalar-loop"])
    assert (result.operators[0].operator, result.operators[0].total_us) == (DISPATCH, 1200)


def test_sizes_that_only_one_side_tells_apart_meet_at_the_smallest(jobs):
    base = uncounted([100] * 9, inputs="8,8") + uncounted([400] * 9, inputs="32,8")
    result = jobs.compare(MODEL + base, MODEL + uncounted([110] * 9 + [400] * 9, inputs=None))
    assert changes(result, "base_us", "new_us")[DISPATCH] == (100, 110)


def test_a_stall_counts_as_waiting_only_in_its_own_ranks_fused_kernels(jobs):
    """The first rank's slow launch is of an ordinary kernel."""
    stalled = MODEL + fused([60, 60, 900])
    slow = changed(steps(collective_us=500), {0}, **{"Task Duration(us)": 150})
    result = jobs.compare(jobs.ranks(steps(collective_us=100), stalled), jobs.ranks(slow, stalled))
    assert rows_of(result)["communication"]["duration_us"] == 2000


def test_a_gap_that_comes_twice_is_no_stall(jobs):
    new = changed(steps(), {15, 25}, gap_us=1000)
    assert losses(jobs.compare(steps(), new)) == {"idle time": ("medium", 2000)}


def test_the_baselines_parts_are_scaled_to_the_nanosecond(jobs):
    """3,000.001 us in three steps are 4,000.00133 in four."""
    base = changed(steps(3), {15}, **{"Task Duration(us)": 100.001})
    (split,) = jobs.compare(base, steps()).steps
    assert split.before == {"compute": 4000.001}


def test_fused_kernels_share_the_freed_communication_by_the_time_that_they_added(jobs):
    """1,000 and 3,000 us came, and a collective of 1,000 us went."""
    base = MODEL + fused([100] * 10) + step(collective_us=2000)[-1:]
    new = MODEL + fused([100] * 20) + fused([300] * 10, name="MatmulAllReduce")
    result = jobs.compare(in_steps(base, 1), in_steps(new, 1))
    assert losses(result) == {DISPATCH: ("high", 750), "MatmulAllReduce": ("high", 2250)}


def test_a_call_waits_in_its_fused_kernel_though_another_of_its_kernels_costs_more(jobs):
    new = fused([40] + [45] * 19, name="MoeDistributeDispatchV3") + kernel("MoeSort", 100, 20)
    result = jobs.compare(MODEL + fused([140] * 20), MODEL + new, matches={DISPATCH: "Moe*"})
    assert [one.new_us for one in result.changes if one.paired_with] == [140]
    assert waiting_us(result.steps[0].parts) == (19 * 5, 8000 + 20 * 140)


def test_an_older_files_start_up_is_no_part_of_the_elapsed_time_either(jobs):
    base = older(jobs, changed(steps(), {3}, gap_us=500_000))
    row = rows_of(jobs.compare(base, steps(collective_us=300)))["communication"]
    assert row["reference_us"] == 4000


def test_one_rank_that_runs_a_model_gives_its_job_the_baselines_parts(jobs):
    sides = (jobs.ranks(steps(), steps(operators=2)) for _ in range(2))
    assert [one.before for one in jobs.compare(*sides).steps] == [{"compute": 4000}] * 2


def test_the_median_launch_counts_from_exactly_half_more_work(jobs):
    """It stores for 4 of 64 us on the core, and then for 6 of 128."""
    base, new = (MODEL + fused([6], 1) + fused([us] * 19, work) for us, work in ((65, 4), (129, 6)))
    assert changes(jobs.compare(base, new), "base_us", "new_us")[DISPATCH] == (65, 97.5)
