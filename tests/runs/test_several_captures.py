"""Ranks, metric groups and separate runs, and the options that choose among launches."""

import json

import pytest

import advisor
from tests.readers.saved import MATMUL, NAME, SLOW, gate, rows_of, task_counts
from tests.support import FIRST_START_NS, SAMPLES, check, run, task, write_prof, write_table

MINUTE_NS = 60 * 10**9
OUTPUT = "mindstudio_profiler_output"
CALM = {"vec": 0.9, "mte2": 0.4}


def runs(folder, *launches, **more):
    """A minute apart. Their names count down, so that only time tells the newest."""
    return [
        write_prof(folder / f"run{9 - at}", rows, start_ns=FIRST_START_NS + at * MINUTE_NS, **more)
        for at, rows in enumerate(launches)
    ]


def of_group(us, **counters):
    """A launch of Add from a capture of another metric group."""
    row = task("Add", us, aiv=CALM)
    return {
        k: v for k, v in row.items() if "total_cycles" in k or not k.startswith("ai")
    } | counters


def unreadable(folder, minute, **more):
    prof = write_prof(folder, [MATMUL], **more)
    (prof / OUTPUT / NAME).write_text("")
    started = {"collectionTimeBegin": str((FIRST_START_NS + minute * MINUTE_NS) // 1000)}
    (next(prof.glob("device_*")) / "start_info").write_text(json.dumps(started))
    return prof


def decisions(workload):
    return [note.code for note in workload.notes]


def kernels(*args):
    return {row["operator"]: row for row in rows_of(*args, per="kernel")}


def test_ranks_are_one_job_whose_worst_decides(tmp_path):
    for rank, rows in enumerate([[MATMUL], [SLOW], [SLOW]]):
        write_prof(tmp_path / f"r{rank}", rows, rank=rank, start_ns=FIRST_START_NS + rank * 10**12)
    report = check(tmp_path, "--latest", "--fail-on", "high")
    assert (report["verdict"], task_counts(report)) == ("fail", [1, 1, 1])
    assert [f["severity"] for f in report["findings"] if f["rule"] == "scalar-loop"] == ["high"]


@pytest.mark.parametrize(("apart_ns", "decided"), [(0, "one-job"), (MINUTE_NS, "separate-runs")])
def test_devices_are_one_job_if_they_ran_side_by_side(tmp_path, apart_ns, decided):
    for device in (0, 1):
        start = FIRST_START_NS + device * apart_ns
        write_prof(tmp_path / f"d{device}", [MATMUL] * 2, device=device, start_ns=start)
    assert decisions(advisor.load(tmp_path)) == [decided]


def test_metric_groups_merge_and_durations_come_from_the_pipes(tmp_path):
    memory = of_group(70, **{"aiv_ub_read_bw(GB/s)": 12.5})
    runs(tmp_path, [memory], [task("Add", 50, aiv=CALM)], [of_group(60, aiv_vec_fp16_ratio=0.3)])
    (add,) = kernels(tmp_path).values()
    figures = [add[name] for name in ("duration_us", "vec_ratio", "ub_read_bw", "vec_fp16_ratio")]
    assert figures == [50, 0.9, 12.5, 0.3]


def test_groups_of_other_kernels_do_not_merge(tmp_path):
    runs(tmp_path, [MATMUL], [of_group(60, aiv_vec_fp16_ratio=0.3)])
    assert decisions(advisor.load(tmp_path)) == ["separate-runs"]


def test_the_worst_run_decides_unless_only_the_newest_is_asked_for(tmp_path):
    runs(tmp_path, [SLOW], [MATMUL] * 2)
    assert gate(tmp_path)[:2] == ("fail", [1, 2])
    assert gate(tmp_path, "--latest")[:2] == ("pass", [2])
    assert [row["operator"] for row in rows_of(tmp_path, "--latest")] == ["MatMul"] * 2


def test_latest_keeps_the_newest_of_each_group(tmp_path):
    old, new = (of_group(60, aiv_vec_fp16_ratio=ratio) for ratio in (0.1, 0.3))
    pipes = [[task("Add", us, aiv=CALM)] for us in (80, 50)]
    runs(tmp_path, [task("Add", 99)], [old], pipes[0], [new], pipes[1])
    (add,) = kernels(tmp_path, "--latest").values()
    assert (add["duration_us"], add["vec_fp16_ratio"]) == (50, 0.3)


def test_an_older_run_never_stands_in_for_the_newest(tmp_path):
    runs(tmp_path, [MATMUL | {"Step Id": 1}] * 2, [task("Add", 99, **{"Step Id": 2})])
    assert gate(tmp_path, "--latest")[:2] == ("incomplete", [1])
    for option in (["--op", "MatMul"], ["--step", 1]):
        done = run("check", tmp_path, "--latest", *option)
        assert (done.code, "in the newest run" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("minute", "where", "verdict"),
    [(-1, {}, "pass"), (1, {}, "incomplete"), (-1, {"device": 1}, "incomplete")],
)
def test_latest_forgives_only_an_older_unreadable_run_of_that_device(
    tmp_path, minute, where, verdict
):
    runs(tmp_path, [MATMUL])
    unreadable(tmp_path / "broken", minute, **where)
    assert gate(tmp_path, "--latest")[0] == verdict


@pytest.mark.parametrize("choice", ["latest", "repeats"])
def test_host_reports_are_never_taken_for_runs(tmp_path, choice):
    runs(tmp_path, [MATMUL], [MATMUL])
    reports = [one.path for one in advisor.load(SAMPLES / "host").profiles]
    loaded = advisor.load([tmp_path, SAMPLES / "host"], runs=choice)
    assert len(reports) > 1
    assert [one.path for one in loaded.profiles[1:]] == reports


def test_repeats_are_pooled_around_the_median_run(tmp_path):
    runs(tmp_path, *([task("Add", us, aiv=CALM)] * 2 for us in (52, 50, 60)))
    (add,) = kernels(tmp_path, "--repeats").values()
    figures = [add[name] for name in ("duration_us", "calls", "total_us", "min_us", "max_us")]
    assert figures == [52, 6, 324, 50, 60]


def test_warm_up_sways_neither_the_figures_nor_the_share(tmp_path):
    cold = task("Add", 900, aiv={"scalar": 0.97})
    rows = [cold, *[task("Add", 25, aiv=CALM)] * 3, task("Mul", 100, aiv=CALM)]
    add = kernels(write_prof(tmp_path, rows))["Add"]
    assert (add["duration_us"], add["limiting_pipe"], add["share"]) == (25, "vec", 0.5)
    assert (add["warmup_us"], add["total_us"]) == (875, 975)


@pytest.fixture
def steps(tmp_path):
    named = {"Op Name": "layer3/aclnnMul"}
    rows = [task("Add", 100, aiv=CALM), task("Mul", 300, aiv=CALM, **named), task("Div", 600)]
    return write_table(tmp_path / NAME, [row | {"Step Id": at} for at, row in enumerate(rows)])


@pytest.mark.parametrize(
    "options",
    [
        ["--op", "Add", "--op", "layer3/*"],
        ["--exclude-op", "D*"],
        ["--op", "*", "--exclude-op", "Div"],
        ["--step", 0, "--step", 1],
    ],
)
def test_shares_are_of_what_the_filters_leave(steps, options):
    shares = {name: row["share"] for name, row in kernels(steps, *options).items()}
    assert shares == {"Add": 0.25, "Mul": 0.75}


def test_what_was_dropped_is_not_idle_time(steps):
    (idle,) = advisor.load(steps, exclude_ops=["Mul"]).table("device")["idle_us"]
    assert idle <= 2 * 0.5  # the gaps between the three, and none of Mul's 300 us


@pytest.mark.parametrize("command", [["check"], ["metrics", "--per", "task"]])
@pytest.mark.parametrize("typo", [["--op", "Ad"], ["--step", 7], ["--exclude-op", "*"]])
def test_a_filter_that_leaves_nothing_is_an_error(steps, command, typo):
    done = run(*command, steps, *typo)
    assert (done.code, done.stdout) == (2, "")
    assert typo[0] in done.stderr


def test_a_table_without_a_time_does_not_change_which_run_is_the_newest(tmp_path):
    runs(tmp_path, [MATMUL], [SLOW] * 3)
    untimed = MATMUL | {"Task Start Time(us)": "N/A"}
    write_table(tmp_path / "zzz.csv", [untimed | {"Task Duration(us)": 1300}] * 2)
    assert gate(tmp_path, "--latest")[:2] == ("fail", [3, 2])


def test_a_rank_that_lost_its_number_is_not_an_older_run_of_another(tmp_path):
    failing = write_prof(tmp_path / "a", [SLOW] * 3, rank=0)
    write_prof(tmp_path / "b", [MATMUL], rank=1, device=1, start_ns=FIRST_START_NS + MINUTE_NS)
    (failing / "device_0" / "info.json.0").write_text("{")
    assert gate(tmp_path, "--latest")[0] == "fail"


@pytest.mark.parametrize(("us", "verdict"), [(170, "pass"), (171, "incomplete")])
def test_a_metric_group_that_ran_much_slower_is_not_merged_away(tmp_path, us, verdict):
    """The limit is 1.5 times 100 us, and 20 us more."""
    runs(tmp_path, [task("Add", 100, aiv=CALM)], [of_group(us, **{"aiv_ub_read_bw(GB/s)": 50})])
    assert gate(tmp_path)[0] == verdict


@pytest.mark.parametrize(("fastest_us", "verdict"), [(170, "pass"), (171, "incomplete")])
def test_a_metric_group_with_one_launch_in_time_was_only_disturbed(tmp_path, fastest_us, verdict):
    group = [of_group(us, **{"aiv_ub_read_bw(GB/s)": 50}) for us in (fastest_us, 200, 200)]
    runs(tmp_path, [task("Add", 100, aiv=CALM)] * 3, group)
    assert gate(tmp_path)[0] == verdict
