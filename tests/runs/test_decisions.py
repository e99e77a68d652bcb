"""What several captures were taken for, and what the report says about it."""

import json

import pytest

import advisor
from tests.baseline.launches import kernel
from tests.readers.op_runs import BUSY, write_launch
from tests.support import FIRST_START_NS, task, write_prof

MINUTE_NS = 60 * 10**9
ROWS = kernel("Mine", 99.5, 2)
"""The second launch starts 100 us after the first."""
UNTIMED = kernel("Mine", 100, 2, **{"Task Start Time(us)": "N/A"})


def capture(folder, minute=0, rows=ROWS, later_ns=0, **more):
    start_ns = FIRST_START_NS + minute * MINUTE_NS + later_ns
    return write_prof(folder, rows, start_ns=start_ns, **more)


def load(folder, **options):
    return advisor.load(sorted(folder.iterdir()), **options)


def said(workload):
    return [(note.code, dict(note.args)) for note in workload.notes]


def places(workload):
    return {one.path: (one.lane, one.run) for one in workload.profiles}


def of_group(op, us, **counters):
    """A launch with the counters of another metric group."""
    (row,) = kernel(op, us)
    plain = {k: v for k, v in row.items() if "total_cycles" in k or not k.startswith("ai")}
    return [plain | (counters or {"aiv_vec_fp16_ratio": 0.3})]


@pytest.mark.parametrize(("later_ns", "code"), [(100_000, "one-job"), (100_001, "separate-runs")])
def test_devices_ran_side_by_side_if_their_times_touch(tmp_path, later_ns, code):
    capture(tmp_path / "a")
    capture(tmp_path / "b", later_ns=later_ns, device=1)
    assert said(load(tmp_path)) == [(code, {"count": 2})]


def test_a_jobs_repeats_are_noted_once_after_the_job(tmp_path):
    for rank in (0, 1):
        for minute in range(3):
            capture(tmp_path / f"r{rank}m{minute}", minute, rank=rank, device=rank)
    pooled = load(tmp_path, runs="repeats")
    assert said(pooled) == [("one-job", {"count": 2}), ("repeats", {"count": 3})]
    assert [(one.path, one.tasks, one.lane) for one in pooled.profiles] == [
        ("r0m2 (+2)", 6, 0),
        ("r1m2 (+2)", 6, 1),
    ]


def test_one_run_is_no_repeat_and_needs_no_choice(tmp_path):
    capture(tmp_path / "a")
    for runs in ("repeats", "latest"):
        workload = load(tmp_path, runs=runs)
        assert (said(workload), places(workload)) == ([], {"a": (0, 0)})


def test_ranks_make_lanes_only_if_every_capture_has_one(tmp_path):
    for minute, rank in enumerate([0, 1, -1]):
        capture(tmp_path / f"m{minute}", minute, rank=rank)
    assert places(load(tmp_path)) == {"m0": (0, 0), "m1": (0, 1), "m2": (0, 2)}


def test_a_smaller_job_keeps_its_devices_and_its_place_in_time(tmp_path):
    for name, minute, device in [("a", 0, 1), ("b", 1, 0), ("c", 1, 1), ("d", 1, 2)]:
        capture(tmp_path / name, minute, device=device)
    assert places(load(tmp_path)) == {"a": (1, 0), "b": (0, 1), "c": (1, 1), "d": (2, 1)}


def test_a_device_that_overlaps_any_of_a_job_belongs_to_it(tmp_path):
    """The first and the third do not overlap. Another host's device 0 gets a lane of its own."""
    for name, later_ns, device in [("a", 0, 0), ("b", 80_000, 1), ("c", 160_000, 2), ("d", 1, 0)]:
        capture(tmp_path / name, later_ns=later_ns, device=device)
    workload = load(tmp_path)
    assert said(workload) == [("one-job", {"count": 4})]
    assert [one.path for one in workload.profiles] == ["a", "b", "c", "d"]


def test_ranks_with_as_many_runs_are_numbered_in_order_whatever_overlaps(tmp_path):
    for name, minute, rank in [("a", 0, 0), ("b", 1, 0), ("c", 1, 1), ("d", 2, 1)]:
        capture(tmp_path / name, minute, rank=rank, device=rank)
    assert places(load(tmp_path)) == {"a": (0, 0), "b": (0, 1), "c": (1, 0), "d": (1, 1)}


def test_latest_goes_by_name_where_no_run_has_a_time(tmp_path):
    capture(tmp_path / "run9", rows=UNTIMED)
    capture(tmp_path / "run10", rows=UNTIMED)
    codes = [one for one in said(load(tmp_path, runs="latest")) if one[0].startswith("latest")]
    assert codes == [("latest", {"count": 2, "kept": "run10"}), ("latest-by-name", {})]


def test_latest_names_the_newest_of_each_group_and_merges_them(tmp_path):
    other = of_group("Mine", 100)
    for minute, rows in enumerate([ROWS, other, other, ROWS]):
        capture(tmp_path / f"m{minute}", minute, rows)
    workload = load(tmp_path, runs="latest")
    assert said(workload) == [
        ("latest", {"count": 4, "kept": "m2, m3"}),
        ("merged-groups", {"count": 2, "groups": "PipeUtilization, ArithmeticUtilization"}),
    ]
    assert [(one.path, one.tasks) for one in workload.profiles] == [("m3 (+1)", 3)]


def test_latest_names_a_rank_that_the_newest_job_lacks(tmp_path):
    for name, minute, rank in [("a", 0, 0), ("b", 0, 1), ("c", 1, 0), ("d", 7, 2)]:
        capture(tmp_path / name, minute, rank=rank, device=rank)
    workload = load(tmp_path, runs="latest")
    assert [(n.code, dict(n.args), n.hides) for n in workload.notes if n.hides] == [
        ("latest-lacks-run", {"run": "b"}, "high")
    ]
    assert set(places(workload)) == {"c", "d"}


def test_a_long_run_beside_both_runs_of_another_rank_is_kept(tmp_path):
    capture(tmp_path / "long", rows=kernel("Mine", 1000, 2), rank=1, device=1)
    for later_ns in (0, 500_000):
        capture(tmp_path / f"at{later_ns}", later_ns=later_ns, rank=0)
    assert set(places(load(tmp_path, runs="latest"))) == {"long", "at500000"}


def unreadable(folder, begin_us=None, end_us=None, **more):
    """Its times are microseconds after the first launch of `capture`."""
    capture(folder, **more)
    next(folder.rglob("op_summary*")).write_text("")
    for name, key, us in (("start", "Begin", begin_us), ("end", "End", end_us)):
        if us is not None:
            time = {f"collectionTime{key}": str(FIRST_START_NS // 1000 + us)}
            (next(folder.glob("device_*")) / f"{name}_info").write_text(json.dumps(time))


@pytest.mark.parametrize(
    ("stamp", "lost", "forgiven"),
    [
        ("x", {"begin_us": -9, "end_us": -1}, True),
        ("x", {"begin_us": -9, "end_us": 0}, False),
        ("x", {"begin_us": -9, "device": 1}, True),
        ("x", {"begin_us": -9, "rank": 1}, False),
        ("20260101110000000", {}, True),
        ("20260101120000000", {}, False),
        ("20260101130000000_20260101110000000", {}, True),
        ("x", {}, False),
    ],
)
def test_an_unreadable_run_is_passed_over_if_it_ended_before_its_ranks_newest(
    tmp_path, stamp, lost, forgiven
):
    capture(tmp_path / "new_20260101120000000", later_ns=-500, rank=0)
    unreadable(tmp_path / f"old_{stamp}", **{"rank": 0} | lost)
    notes = said(load(tmp_path, runs="latest"))
    assert (("older-unreadable", {"run": f"old_{stamp}"}) in notes) == forgiven
    assert ("unreadable" in dict(notes)) != forgiven


@pytest.mark.parametrize(
    ("ranks", "missing"),
    [((1, 2), "0"), ((0, 9), "1, 2, 3, 4, 5, 6, 7, 8"), ((0, 10), "1, 2, 3, 4, 5, 6, 7, 8, ...")],
)
def test_up_to_eight_missing_ranks_are_named(tmp_path, ranks, missing):
    for rank in ranks:
        capture(tmp_path / f"r{rank}", rank=rank, device=rank)
    notes = [(n.code, n.args["missing"], n.hides) for n in advisor.load(tmp_path).notes if n.hides]
    assert notes == [("ranks-missing", missing, "high")]


def test_an_unreadable_rank_is_not_also_missing(tmp_path):
    for rank in (0, 2):
        capture(tmp_path / f"r{rank}", rank=rank, device=rank)
    unreadable(tmp_path / "r1", rank=1, device=1)
    assert [note.code for note in advisor.load(tmp_path).notes if note.hides] == ["unreadable"]


@pytest.mark.parametrize(("extra_us", "profiles"), [(100, 1), (101, 2)])
def test_metric_groups_merge_if_half_of_the_time_is_in_common(tmp_path, extra_us, profiles):
    capture(tmp_path / "a")
    capture(tmp_path / "b", 1, of_group("Mine", 100) + of_group("Extra", extra_us))
    assert len(load(tmp_path).profiles) == profiles


def test_a_run_without_counters_completes_no_other(tmp_path):
    capture(tmp_path / "a")
    capture(tmp_path / "b", 1, kernel("Mine", 100, aiv=None, blocks=40))
    assert said(load(tmp_path)) == [("separate-runs", {"count": 2})]


def test_merged_runs_keep_the_first_ones_device_and_each_ones_notes(tmp_path):
    capture(tmp_path / "a")
    table = next(capture(tmp_path / "b", 1, of_group("Mine", 100) * 3).rglob("op_summary*"))
    table.write_bytes(table.read_bytes() + b"1,17800")
    workload = load(tmp_path)
    assert [note.profile for note in workload.notes if note.hides] == ["b"]
    assert workload.table("device")["compute_time_us"].tolist() == [199]


def pooled(jobs, *runs):
    (row,) = advisor.load(jobs.runs(*runs), runs="repeats").kernels.to_dict("records")
    return row


def test_repeats_take_the_lower_median_run_and_keep_every_digit_of_their_sums(jobs):
    row = pooled(jobs, *(kernel("A", us) for us in (130, 100, 120.002, 110)))
    figures = [row[name] for name in ("duration_us", "total_us", "runs", "run_spread")]
    assert figures == pytest.approx([110, 460.002, 4, 30 / 110], rel=1e-9)


def test_the_median_run_is_one_of_those_with_the_best_counters(jobs):
    def run(us, **more):
        return [*kernel("A", us, blocks=40, **more), task("Other", 9, aiv={"vec": 0.5})]

    def median(*runs):
        kernels = advisor.load(jobs.runs(*runs), runs="repeats").kernels
        return kernels[kernels["operator"] == "A"]["duration_us"].item()

    blind, partly = {"aiv": None}, {"aiv_scalar_ratio": "N/A", "aiv_scalar_time(us)": "N/A"}
    assert median(run(100, **partly), run(110, **partly), run(120)) == 120
    assert median(run(100, **blind), run(110, **blind), run(120, **partly)) == 120


def test_repeats_of_msprof_op_keep_their_blocks(tmp_path):
    for number, us in enumerate((102, 104, 103)):
        write_launch(tmp_path / f"OPPROF_2026010112000{number}_A", BUSY, us)
    workload = advisor.load(tmp_path, runs="repeats")
    assert (workload.kernels["duration_us"].tolist(), len(workload.table("core"))) == ([103], 40)


@pytest.mark.parametrize(
    ("us", "rest_us", "hides"),
    [
        (170, 100, []),  # 1.5 times as long, and 20 us more
        (171, 100, ["high"]),
        # Two launches lose 200 us: a tenth of 2,000 and a hundredth of 20,000.
        (200, 1600, ["high"]),
        (200, 1601, ["medium"]),
        (200, 19_600, ["medium"]),
        (200, 19_601, []),
    ],
)
def test_a_much_slower_run_of_another_group_is_not_merged_in_silence(tmp_path, us, rest_us, hides):
    capture(tmp_path / "a", 0, kernel("Mine", 100, 2) + kernel("Rest", rest_us))
    capture(tmp_path / "b", 1, of_group("Mine", us) * 2 + of_group("Rest", rest_us))
    notes = [note for note in load(tmp_path).notes if note.code == "groups-disagree"]
    assert [(dict(n.args), n.hides) for n in notes] == [
        ({"slow": "b", "main": "a"}, h) for h in hides
    ]


def test_three_metric_groups_merge_only_if_each_ran_the_same_kernels(tmp_path):
    capture(tmp_path / "PROF_1")
    capture(tmp_path / "PROF_2", 1, of_group("Mine", 100))
    capture(tmp_path / "PROF_3", 2, of_group("Other", 100, **{"aiv_ub_read_bw(GB/s)": 12.5}))
    assert said(load(tmp_path)) == [("separate-runs", {"count": 3})]


def test_one_device_is_no_job_and_two_runs_are_repeats(tmp_path):
    for minute in (0, 1):
        capture(tmp_path / f"m{minute}", minute, rank=0)
    assert said(load(tmp_path, runs="repeats")) == [("repeats", {"count": 2})]


def test_each_run_of_a_job_must_have_its_own_ranks(tmp_path):
    """Rank 1 ran once. The second run, which has ranks 0 and 2, lacks it."""
    for minute, ranks in enumerate([(0, 1, 2), (0, 2)]):
        for rank in ranks:
            capture(tmp_path / f"m{minute}r{rank}", minute, rank=rank, device=rank)
    assert ("ranks-missing", {"missing": "1"}) in said(advisor.load(tmp_path))


def test_a_job_on_other_devices_takes_the_lanes_of_the_largest(tmp_path):
    for minute, devices in enumerate([(7,), (0, 1), (4, 5)]):
        for device in devices:
            capture(tmp_path / f"d{device}", minute, device=device)
    lanes = {name: lane for name, (lane, _) in places(load(tmp_path)).items()}
    assert (lanes["d4"], lanes["d5"]) == (lanes["d0"], lanes["d1"])
