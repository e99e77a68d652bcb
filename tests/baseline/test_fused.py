"""Fused kernels against a baseline: a longer wait, or a slower kernel."""

import pytest

from tests.baseline.launches import DISPATCH, fused, kernel
from tests.jobs import changes, losses, noted
from tests.support import run, task

MODEL = [row for number in range(8) for row in kernel(f"Op{number}", 100, 10)]
"""8,000 us of other work."""


def collective(us):
    return [task("hcom_allReduce_", us, **{"Task Type": "COMMUNICATION"})]


def uncounted(times, name=DISPATCH, **more):
    return [task(name, us, **{"inputs": "12,2048"} | more) for us in times]


@pytest.mark.parametrize("launches", [fused, uncounted])
def test_launches_that_wait_longer_are_no_regression_of_the_kernel(jobs, launches):
    result = jobs.compare(MODEL + launches([60] * 20), MODEL + launches([60] + [200] * 19))
    # What the slowest launch took beyond the mean of the rest is a stall.
    assert losses(result) == {"communication": ("medium", round(19 * 140 - 140 / 19, 3))}
    assert changes(result, "status", "new_us")[DISPATCH] == ("unchanged", 60)
    assert result.verdict == "pass"
    assert not noted(result, "baseline-fused-wait")


def test_scattered_waits_leave_no_doubt(jobs):
    times = [3000, 900, 60, 400, 61, 2500, 170, 60, 2400, 800]
    result = jobs.compare(MODEL + fused(times), MODEL + fused(times[::-1]), fail_on="low")
    assert (result.verdict, changes(result, "status")[DISPATCH]) == ("pass", ("unchanged",))


def test_the_counters_show_that_every_launch_waited(jobs):
    result = jobs.compare(MODEL + fused([60] * 20), MODEL + fused([170] * 20))
    assert losses(result) == {"communication": ("medium", 20 * 110)}
    assert noted(result, "baseline-fused-wait") == [({"operators": DISPATCH}, None)]


def test_a_shorter_wait_is_no_gain_of_the_kernel(jobs):
    result = jobs.compare(MODEL + fused([170] * 20), MODEL + fused([60] * 20))
    assert changes(result, "status", "base_us")[DISPATCH] == ("unchanged", 60)
    assert not result.findings
    assert not noted(result, "baseline-fused-wait")


def test_a_wait_within_noise_gets_no_note(jobs):
    result = jobs.compare(MODEL + fused([60] * 20), MODEL + fused([63] * 20))
    assert not noted(result, "baseline-fused-wait")


@pytest.mark.parametrize(("store_us", "subject"), [(7.9, "communication"), (8.1, DISPATCH)])
def test_four_times_as_long_is_its_own_from_twice_the_work(jobs, store_us, subject):
    result = jobs.compare(MODEL + fused([60] * 20), MODEL + fused([240] * 20, store_us))
    severity = "high" if subject == DISPATCH else "medium"
    assert losses(result) == {subject: (severity, 20 * 180)}


def test_less_work_is_a_gain(jobs):
    result = jobs.compare(MODEL + fused([240] * 20, 8.1), MODEL + fused([60] * 20))
    assert changes(result, "status", "speedup")[DISPATCH] == ("improved", 4)


@pytest.mark.parametrize("pipe", ["mac", "mte1", "fixpipe"])
def test_work_on_the_cube_side_counts(jobs, pipe):
    def product(us):
        ratios = {"mac": 0.01, "scalar": 0.2, "mte2": 0.3, pipe: 0.6}
        return [task("MatmulAllReduce", us, aic=ratios, inputs="64,64;64,64")] * 5

    assert losses(jobs.compare(MODEL + product(200), MODEL + product(400))) == {
        "MatmulAllReduce": ("high", 1000)
    }


def test_a_slower_kernel_is_caught_among_longer_waits(jobs):
    base, new = fused([60] * 10 + [900] * 10), fused([120] * 10 + [900] * 10, store_us=8)
    assert losses(jobs.compare(MODEL + base, MODEL + new)) == {DISPATCH: ("high", 20 * 60)}


@pytest.mark.parametrize("base", [fused, uncounted])
def test_without_counters_a_slower_fastest_launch_is_medium(jobs, base):
    result = jobs.compare(MODEL + base([60] * 20), MODEL + uncounted([170] * 20))
    assert losses(result) == {DISPATCH: ("medium", 20 * 110)}
    assert "longer wait" in result.findings[0].message
    assert result.verdict == "pass"


def test_a_benchmark_answers_for_its_fastest_launch(jobs):
    assert losses(jobs.compare(fused([60] * 20), fused([170] * 20))) == {DISPATCH: ("high", 2200)}


def test_a_benchmarks_longer_waits_are_communication(jobs):
    result = jobs.compare(fused([60] * 20), fused([60] + [170] * 19, gap_us=500))
    assert losses(result) == {"communication": ("medium", round(19 * 110 - 110 / 19, 3))}


def test_so_does_an_author_whatever_the_share(jobs):
    base, new = (MODEL * 30 + fused([us] * 10, name="my_allreduce") for us in (60, 170))
    result = jobs.compare(base + collective(50), new + collective(50))
    assert losses(result) == {"my_allreduce": ("high", 1100)}


def test_a_name_alone_makes_no_slow_launch_a_wait(jobs):
    base, new = (fused(times, name="my_allreduce") for times in ([60] * 20, [60] + [170] * 19))
    assert losses(jobs.compare(MODEL + base, MODEL + new)) == {"my_allreduce": ("high", 2200)}


def test_another_kernel_in_its_place_answers_for_its_time(jobs):
    base, new = fused([60] * 20), fused([170] * 20, name="MoeDistributeDispatchV3")
    result = jobs.compare(MODEL + base, MODEL + new, matches={DISPATCH: "MoeDistributeDispatchV3"})
    assert losses(result) == {"MoeDistributeDispatchV3": ("high", 2200)}


@pytest.mark.parametrize("name", [DISPATCH, "MatmulAllReduce"])
def test_sizes_that_only_one_side_tells_apart_are_no_change(jobs, name):
    def sizes(small, large):
        return (
            MODEL
            + uncounted([100] * 9, name, inputs=small)
            + uncounted([400] * 9, name, inputs=large)
        )

    sides = sizes("8,8", "32,8"), sizes(None, None)
    for base, new in (sides, sides[::-1]):
        assert not jobs.compare(base, new).findings


def test_a_benchmark_of_the_librarys_kernel_answers_for_it_too(jobs):
    call = {"Op Name": "aclnnMoeDistributeDispatchV2"}
    sides = (fused([us] * 20, **call) for us in (60, 170))
    assert losses(jobs.compare(*sides)) == {DISPATCH: ("high", 2200)}


def test_however_short_its_stores_are_they_tell(jobs):
    sides = (MODEL + fused([us] * 20, store_us=0.5) for us in (60, 170))
    assert losses(jobs.compare(*sides)) == {"communication": ("medium", 2200)}


def test_each_block_count_has_its_own_fastest_launch(jobs):
    def launches(us, store_us):
        return MODEL + fused([60] * 10, blocks=8) + fused([us] * 10, store_us, blocks=40)

    assert losses(jobs.compare(launches(100, 4), launches(300, 20))) == {DISPATCH: ("high", 2000)}


def test_without_shapes_a_product_is_compared_by_its_median(jobs):
    sides = ([100] * 20, [100] + [300] * 19)
    result = jobs.compare(*(MODEL + fused(us, name="MatmulAllReduce", inputs=None) for us in sides))
    assert losses(result) == {"MatmulAllReduce": ("medium", 4000)}


def test_repeats_that_waited_differently_leave_no_doubt(jobs):
    def runs(*times):
        return jobs.runs(*(MODEL + fused([60] + [us] * 9) for us in times))

    result = jobs.compare(runs(60, 900), runs(900, 70), runs="repeats")
    assert changes(result, "status")[DISPATCH] == ("unchanged",)


def test_on_another_chip_nothing_is_said_of_waiting(jobs, tmp_path):
    base = tmp_path / "base.json"
    assert run("baseline", jobs.runs(MODEL + fused([60] * 20)), "-o", base).code == 0
    base.write_text(base.read_text().replace('"clock_mhz": 1800', '"clock_mhz": 1000'))
    result = jobs.compare(base, MODEL + fused([170] * 20))
    assert (result.verdict, result.findings) == ("incomplete", ())
    assert not noted(result, "baseline-fused-wait")


@pytest.mark.parametrize(("store_us", "subject"), [(4.7, "communication"), (4.9, DISPATCH)])
def test_a_slowdown_of_44_percent_is_its_own_from_a_fifth_more_work(jobs, store_us, subject):
    result = jobs.compare(MODEL + fused([200] * 20), MODEL + fused([288] * 20, store_us))
    assert set(losses(result)) == {subject}


@pytest.mark.parametrize(
    ("fastest_us", "us", "store_us", "own_us"),
    [
        (6, 240, 16, 240),
        (6, 900, 16, 240),  # the rest is waiting
        (6, 130, 16, 130),
        (6, 110, 16, 6),  # under the square root of four times the work
        (6, 90, 6.1, 90),
        (6, 90, 5.9, 6),  # launches differ by that much
        (11, 240, 16, 240),
        (13, 240, 16, 13),  # the fastest launch shows it
    ],
)
def test_one_fast_launch_does_not_hide_that_the_others_work_longer(
    jobs, fastest_us, us, store_us, own_us
):
    base = MODEL + fused([6], 1) + fused([60] * 19)
    result = jobs.compare(base, MODEL + fused([fastest_us], 1) + fused([us] * 19, store_us))
    assert changes(result, "new_us")[DISPATCH] == (pytest.approx(own_us, rel=0.02),)


@pytest.mark.parametrize("other", [{"name": "MoeDistributeDispatchV3"}, {"inputs": "13,2048"}])
def test_nor_is_waiting_the_cost_of_another_name_or_shape(jobs, other):
    base, new = fused([60] + [100] * 19), fused([60] + [200] * 19, **other)
    assert set(losses(jobs.compare(MODEL + base, MODEL + new))) == {"communication"}


def test_a_call_of_several_kernels_is_compared_without_its_waiting(jobs):
    base = fused([60] + [900] * 19)
    new = fused([40] + [500] * 19, name="MoeDistributeDispatchV3") + kernel("MoeSort", 50, 20)
    result = jobs.compare(MODEL + base, MODEL + new, matches={DISPATCH: "Moe*"})
    assert list(losses(result).values()) == [("high", 20 * (40 + 50 - 60))]


def test_the_waiting_of_a_removed_kernel_pays_for_no_work(jobs):
    result = jobs.compare(MODEL + fused([60] + [900] * 19), MODEL + kernel("Slow", 700, 20))
    assert losses(result) == {"Slow": ("high", 20 * (700 - 60))}


@pytest.mark.parametrize(
    ("name", "us", "left_us", "lost_us"),
    [
        ("MatmulAllReduce", 240, 0, 0),
        ("MatmulAllReduce", 300, 0, 50),
        ("MatmulAllReduce", 300, 100, 150),
        ("MatmulAllReduce", 300, 200, 200),
        ("Plain", 240, 0, 140),
    ],
)
def test_a_collective_pays_for_the_kernel_that_it_was_fused_into(jobs, name, us, left_us, lost_us):
    base = MODEL + (kernel("Product", 100) + collective(150)) * 20
    new = MODEL * 2 + (fused([us], name=name) + collective(left_us) * bool(left_us)) * 40
    assert losses(jobs.compare(base, new)) == ({name: ("high", 40 * lost_us)} if lost_us else {})
