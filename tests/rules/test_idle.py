"""Idle time by cause, the steps of a capture without marks, and the clock."""

import csv
import json
import random

import pandas as pd
import pytest

import advisor
from tests.rules.steps import OTHER_OPERATORS, device_of, marked, matmul, only, report_on, vector
from tests.support import (
    FIRST_START_NS,
    check,
    corpus_path,
    findings,
    needs_corpus,
    run,
    write_prof,
)

IDLE_PARTS = [
    f"{part}_us"
    for part in ("startup", "dispatch", "sync", "compile", "data_loading", "gc", "unexplained")
]
STEP_PARTS = ["computing_us", "fused_wait_us", "exposed_communication_us", "idle_us"]
CALLS = {
    "sync": (None, "AscendCL@aclrtSynchronizeStream"),
    "compile": (None, "AscendCL@opCompile"),
    "compile_path": (None, "AscendCL@aclopCompileAndExecute"),
    "allocator": (None, "AscendCL@aclrtFree"),
    "data_loading": ("cpu_op", "enumerate(DataLoader)#_SingleProcessDataLoaderIter.__next__"),
    "sync_batch_norm": ("cpu_op", "SyncBatchNorm"),
    "gc": ("GC", "GC"),
    "item": ("cpu_op", "aten::item"),
    "step": ("cpu_op", "ProfilerStep#1"),
}


def step(first_gap_us=0, last_gap_us=0):
    """Eight operators that compute for 10 ms: 9.3 in the first, and 100 us in each other."""
    *middle, last = OTHER_OPERATORS
    others = [vector(op, 100) for op in middle]
    return [matmul(9300, gap_us=first_gap_us), *others, vector(last, 100, gap_us=last_gap_us)]


def stamp(us):
    return f"{FIRST_START_NS // 1000 + us}.000"


def call(kind, start_us, us, line=None):
    category, name = CALLS[kind]
    args = {"Call stack": f"/home/me/train.py({line}): main"} if line else {}
    event = {"ph": "X", "name": name, "pid": 1, "tid": 1, "ts": stamp(start_us), "dur": us}
    return event | {"args": args} | ({"cat": category} if category else {})


def clock(start_us, mhz):
    return {
        "ph": "C",
        "name": "AI Core Freq",
        "pid": 2,
        "ts": stamp(start_us),
        "args": {"MHz": mhz},
    }


def traced(folder, rows, events):
    write_prof(folder, rows)
    (folder / "mindstudio_profiler_output" / "trace_view.json").write_text(json.dumps(events))
    return folder


def device(folder, **options):
    return advisor.load(folder, **options).table("device").iloc[0]


def parts(row):
    """The parts of the idle time that are not nil."""
    return {name: row[name] for name in IDLE_PARTS if row.get(name, 0) > 0}


def test_pauses_between_unmarked_steps_are_no_start_up(tmp_path):
    rows = [*step(0, 500_000), *step(60_000), *step(60_000)]
    found = device_of(tmp_path, rows)
    assert found["found_steps"] == 3
    assert parts(found) == {"startup_us": 500_000, "unexplained_us": 120_000}
    stall = only(check(tmp_path), "long-stall")
    assert (stall["severity"], stall["saving_us"]) == ("medium", 120_000)


@pytest.mark.parametrize("mark", [marked, lambda *steps: [row for one in steps for row in one]])
def test_a_pause_that_every_step_has_is_no_start_up_in_the_first(tmp_path, mark):
    found = device_of(tmp_path, mark(step(0, 30_000), step(0, 30_000)))
    assert parts(found) == {"unexplained_us": 60_000}


def test_start_up_is_no_stall_however_often_it_pauses_at_one_place(tmp_path):
    report = report_on(tmp_path, marked(step(400_000) * 4, step() * 4, step() * 4))
    assert not findings(report, "long-stall")


def test_a_sweep_over_many_operators_has_no_steps(tmp_path):
    timed = [vector(op, 20) for op in OTHER_OPERATORS for _ in range(10)]
    report = report_on(tmp_path, [matmul(20, gap_us=5000), *timed] * 4)
    assert only(report, "host-bound")["severity"] == "low"


@pytest.mark.parametrize(
    ("cause", "rule"), [("allocator", "allocator-calls"), ("gc", "garbage-collection")]
)
def test_a_cause_is_medium_from_a_tenth_of_the_time_after_start_up(tmp_path, cause, rule):
    # 3 x 1.8 ms of the 45.4 ms that follow a second of start-up.
    events = [call(cause, 1_010_000 + 11_800 * number, 1800) for number in range(3)]
    report = check(traced(tmp_path, marked(step(0, 1_000_000), *[step(1800)] * 3), events))
    assert (only(report, rule)["severity"], only(report, rule)["saving_us"]) == ("medium", 5400)


def test_host_bound_leaves_out_the_calls_that_have_a_rule(tmp_path):
    events = [call("allocator", 10_000 + 19_000 * number, 3000) for number in range(3)]
    report = check(traced(tmp_path, marked(step(), *[step(9000)] * 3), events))
    saved = [only(report, rule)["saving_us"] for rule in ("allocator-calls", "host-bound")]
    assert saved == [9000, 18_000]


@pytest.mark.parametrize("seed", range(8))
def test_steps_are_found_among_layers_set_up_and_growing_shapes(tmp_path, seed):
    draw = random.Random(seed)
    steps, layers = draw.randint(2, 7), draw.randint(3, 6)
    rows = [vector("Fill", 5, f"{size},8") for size in range(draw.randint(0, 9))]
    for number in range(steps):
        rows.append(vector("Embedding", 5))
        for _ in range(layers):
            layer = [vector(op, 5) for op in OTHER_OPERATORS]
            draw.shuffle(layer)  # as streams interleave
            rows += [*layer, vector("Attention", 5, f"{100 + number},64")]
        rows.append(vector("ArgMax", 5))
    assert device_of(tmp_path, rows)["found_steps"] == steps


def test_benchmarks_in_a_row_are_no_steps(tmp_path):
    rows = [vector(op, 25, gap_us=200) for op in (*OTHER_OPERATORS, "Add") for _ in range(20)]
    assert pd.isna(device_of(tmp_path, rows).get("found_steps"))
    assert only(check(tmp_path), "host-bound")["severity"] == "low"


def test_a_model_that_waits_between_its_steps_is_host_bound(tmp_path):
    finding = only(report_on(tmp_path, marked(step(), step(9000), step(9000))), "host-bound")
    assert (finding["severity"], finding["saving_us"]) == ("medium", 18_000)
    assert "18 ms between steps" in finding["message"]


def test_the_last_step_ends_with_its_last_task(tmp_path):
    rows = [*marked(step(), step()), vector("Add", 10, gap_us=5_000_000)]
    assert device_of(tmp_path, rows)["idle_us"] == 0


def test_one_long_pause_is_shown_as_unexplained(tmp_path):
    report = report_on(tmp_path, marked(step(), step(0, 6000), step()))
    assert "6 ms of 36 ms" in only(report, "unexplained-idle")["message"]


def test_pauses_before_new_kernels_suggest_compilation(tmp_path):
    operators = (*OTHER_OPERATORS, "Add")
    rows = [vector(op, 100, gap_us=gap) for op in operators for gap in (400_000, 50)]
    assert parts(device_of(tmp_path, rows)) == {"dispatch_us": 400, "compile_us": 2_800_000}
    report = check(tmp_path)
    assert only(report, "operator-compilation")["saving_us"] == 2_800_000
    assert only(report, "host-bound")["explained_by"] == "operator-compilation"


def test_new_shapes_in_every_step_are_compiled_again(tmp_path):
    steps = [[*step(), vector("Conv", 100, f"{size},64", gap_us=400_000)] for size in range(1, 5)]
    report = report_on(tmp_path, marked(*steps))
    assert only(report, "operator-compilation")["severity"] == "medium"
    assert only(report, "long-stall")["explained_by"] == "operator-compilation"


def test_pauses_before_old_kernels_too_suggest_nothing(tmp_path):
    rows = [vector(op, 100, gap_us=400_000) for op in OTHER_OPERATORS for _ in range(2)]
    assert parts(device_of(tmp_path, marked(rows))) == {"unexplained_us": 13 * 400_000}


def test_a_synchronisation_costs_the_idle_time_after_it(tmp_path):
    # Each step's last kernel comes 3 ms after the others end, which the host has waited for.
    rows, starts = marked(step(0, 3000), step(0, 3000)), (0, 13_000)
    events = [call("item", start + 900, 9020, line=40) for start in starts]
    events += [call("sync", start + 905, 9000) for start in starts]
    assert parts(device(traced(tmp_path, rows, events))) == {"sync_us": 6000}
    report = check(tmp_path)
    finding = only(report, "host-sync")
    assert (finding["severity"], finding["saving_us"]) == ("medium", 6000)
    assert "At train.py:40 the host waits 2 times in aten::item" in finding["message"]
    assert "stacks" in finding["message"]
    assert only(report, "long-stall")["explained_by"] == "host-sync"


def test_a_synchronisation_that_did_not_wait_costs_only_its_length(tmp_path):
    traced(tmp_path, marked(step(0, 3000)), [call("sync", 10_500, 25)])
    assert parts(device(tmp_path)) == {"sync_us": 25, "unexplained_us": 2975}


def test_a_long_wait_without_idle_time_is_only_a_remark(tmp_path):
    events = [call("item", 900, 9200, line=40), call("sync", 905, 9100)]
    report = check(traced(tmp_path, marked(step()), events))
    assert not findings(report, "host-sync")
    remark = only(report, "long-sync")
    assert (remark["severity"], remark["saving_us"]) == ("info", None)
    assert "9.1 ms in aten::item at train.py:40" in remark["message"]


@pytest.mark.parametrize(
    ("kind", "rule", "part"),
    [
        ("compile", "operator-compilation", "compile_us"),
        ("compile_path", "operator-compilation", "dispatch_us"),
        ("data_loading", "slow-data-loading", "data_loading_us"),
        ("gc", "garbage-collection", "gc_us"),
        ("allocator", "allocator-calls", "dispatch_us"),
        ("sync_batch_norm", "sync-batch-norm", "dispatch_us"),
    ],
)
def test_a_cause_answers_for_the_time_in_which_the_device_is_idle(tmp_path, kind, rule, part):
    # The device idles from 10 to 30 and from 40 to 60 ms. Each call begins 4 ms before that.
    events = [call(kind, start, 22_000) for start in (6000, 36_000)]
    traced(tmp_path, marked(step(), step(20_000), step(20_000)), events)
    assert parts(device(tmp_path)) == {part: 36_000, "unexplained_us": 4000}
    report = check(tmp_path)
    assert (only(report, rule)["severity"], only(report, rule)["saving_us"]) == ("medium", 36_000)
    assert only(report, "long-stall")["explained_by"] == rule
    assert only(report, "host-bound")["explained_by"]


def test_each_moment_has_one_cause(tmp_path):
    # Idle from 10 to 30 ms: after a wait, the loader runs from 12 to 25, with a collection in it.
    events = [call("sync", 2000, 8005), call("data_loading", 12_000, 13_000)]
    traced(tmp_path, marked(step(), step(20_000)), [*events, call("gc", 15_000, 4000)])
    assert parts(device(tmp_path)) == {
        "sync_us": 2000,
        "data_loading_us": 9000,
        "gc_us": 4000,
        "unexplained_us": 5000,
    }
    assert only(check(tmp_path), "host-bound")["saving_us"] == 5000


def test_a_single_steps_wait_for_its_batch_is_named(tmp_path):
    events = [call("step", -81_000, 95_000), call("data_loading", -80_500, 80_000)]
    finding = only(check(traced(tmp_path, marked(step()), events)), "slow-data-loading")
    assert (finding["severity"], finding["saving_us"]) == ("low", None)
    assert "80 ms" in finding["message"]


def test_what_was_not_recorded_is_unknown(tmp_path):
    found = device(traced(tmp_path, marked(step(0, 500)), [call("item", 100, 50)]))
    assert found["data_loading_us"] == 0
    assert all(pd.isna(found.get(name)) for name in ("sync_us", "compile_us", "gc_us"))


def test_a_benchmark_of_one_kernel_is_left_alone(tmp_path):
    rows = marked(*[[matmul(1000, gap_us=0 if first else 1000)] for first in (True, *[False] * 9)])
    events = [call("sync", start + 10, 995) for start in range(0, 20_000, 2000)]
    report = check(traced(tmp_path, rows, events))
    assert {finding["scope"] for finding in report["findings"]} <= {"kernel"}


@pytest.mark.parametrize(
    ("variables", "rules"),
    [
        ({"ASCEND_LAUNCH_BLOCKING": "1", "ASCEND_GLOBAL_LOG_LEVEL": "3"}, {"blocking-launches"}),
        ({"ASCEND_LAUNCH_BLOCKING": "0", "ASCEND_GLOBAL_LOG_LEVEL": "0"}, {"verbose-logging"}),
        ({"ASCEND_LAUNCH_BLOCKING": "", "ASCEND_GLOBAL_LOG_LEVEL": ""}, set()),
        (["no", "mapping"], set()),
    ],
)
def test_variables_that_slow_the_host(tmp_path, variables, rules):
    write_prof(tmp_path, marked([row | {"gap_us": 400} for row in step()]))
    (tmp_path / "profiler_metadata.json").write_text(json.dumps({"ENV_VARIABLES": variables}))
    fired = {finding["rule"] for finding in check(tmp_path)["findings"]}
    assert fired & {"blocking-launches", "verbose-logging"} == rules


def test_a_trace_shows_blocking_launches(tmp_path):
    rows = marked([vector(op, 100, gap_us=50 * bool(n)) for n, op in enumerate(OTHER_OPERATORS)])
    events = [call("sync", 150 * n + 5, 100) for n in range(len(OTHER_OPERATORS))]
    report = check(traced(tmp_path, rows, events))
    assert only(report, "blocking-launches")["saving_us"] == 300
    assert only(report, "host-sync")["explained_by"] == "blocking-launches"


@pytest.mark.parametrize("seed", range(10))
def test_the_parts_add_up_whatever_the_host_did(tmp_path, seed):
    draw = random.Random(seed)
    for folder in ("a", "b"):
        gaps = (0, 0, 30, 900, 4000, 20_000, 150_000)
        steps = [[row | {"gap_us": draw.choice(gaps)} for row in step()] for _ in range(3)]
        rows = marked(*steps) if seed % 2 else [row for one in steps for row in one]
        events = [
            call(draw.choice(list(CALLS)), draw.randrange(600_000), draw.randrange(60_000))
            for _ in range(draw.choice([1, 30]))
        ]
        traced(tmp_path / folder / "PROF_1", rows, events)
    for loaded in (advisor.load(tmp_path / "a"), advisor.load(tmp_path, runs="repeats")):
        (_, found), *others = loaded.table("device").iterrows()
        assert not others
        assert found.reindex(IDLE_PARTS).sum() == pytest.approx(found["idle_us"], abs=0.01)
        assert found[STEP_PARTS].sum() == pytest.approx(found["duration_us"], abs=0.01)
        assert not (found.reindex(IDLE_PARTS).dropna() < 0).any()
        causes = loaded.table("idle")
        for cause in ("sync", "compile", "data_loading", "gc") if len(causes) else ():
            rows_us = causes["total_us"][causes["idle_cause"] == cause].sum()
            assert rows_us == pytest.approx(parts(found).get(f"{cause}_us", 0), abs=0.01)


def test_a_baseline_keeps_the_causes_and_knows_their_findings(tmp_path):
    rows = marked(step(), step(20_000), step(20_000))
    for folder, line in (("base", 7), ("new", 9)):
        events = [call("data_loading", start, 22_000, line) for start in (6000, 36_000)]
        traced(tmp_path / folder, rows, events)
    stored = tmp_path / "base.json"
    assert run("baseline", tmp_path / "base", "-o", stored).code == 0
    assert advisor.load(stored).table("idle")["total_us"].tolist() == [36_000]
    assert only(check(tmp_path / "new", "--baseline", stored), "slow-data-loading")["known"]


def test_the_clock_is_weighted_by_kernel_time(tmp_path):
    # Add runs at 1,800 MHz. The clock then idles at 800, and half of the MatMul runs at 900.
    rows = [vector("Add", 1000), matmul(3000, gap_us=9000)]
    records = [clock(-10, 1800), clock(2000, 800), clock(9000, 900), clock(11_500, 1800)]
    assert device(traced(tmp_path, rows, records))["mean_clock_mhz"] == 1462.5
    finding = only(check(tmp_path), "frequency-drop")
    assert finding["operator"] == "MatMulV3"
    assert "1,350 MHz against a rated 1,800" in finding["message"]


def test_a_clock_that_is_low_throughout_is_held_against_the_chips(tmp_path):
    report = check(traced(tmp_path, [matmul(3000)], [clock(-10, 1400)]))
    assert "1,400 MHz against a rated 1,800" in only(report, "frequency-drop")["message"]


@needs_corpus
@pytest.mark.parametrize(
    "capture",
    [
        *(f"traces/comm-llm-pp2-dp2-4rank/rank_{rank}_ascend_pt" for rank in (0, 2)),
        *(f"ascend/pt-msinsight-text-level{n}-2rank/rank{r}_ascend_pt" for n in "01" for r in "01"),
        "traces/trace-mlp-2026-stacks/*_ascend_pt",
        "traces/trace-triton-matmul/standalone_real_output",
    ],
)
def test_the_parts_agree_with_torch_npu(capture):
    folder = corpus_path(capture)
    with (folder / "ASCEND_PROFILER_OUTPUT" / "step_trace_time.csv").open() as file:
        theirs = list(csv.DictReader(file))
    ours = device(folder)
    for metric, column in {
        "duration_us": "Stage",
        "computing_us": "Computing",
        "idle_us": "Free",
        "communication_us": "Communication",
        "exposed_communication_us": "Communication(Not Overlapped)",
    }.items():
        total_us = sum(float(row[column]) for row in theirs)
        assert ours[metric] == pytest.approx(total_us, abs=1), metric


@needs_corpus
def test_the_long_item_of_a_real_step_is_no_saving():
    loaded = advisor.load(corpus_path("traces/trace-alexnet-text-level1-2rank/rank0_ascend_pt"))
    rows = loaded.table("idle")
    (item,) = rows[rows["caller_line"] == "main.py:485"].to_dict("records")
    assert (item["framework_operator"], item["total_us"]) == ("aten::item", 0)
    assert item["host_us"] == pytest.approx(91_682.16)
    by_cause = rows.groupby("idle_cause", observed=True)[["calls", "host_us"]].sum()
    assert by_cause.loc["compile_path"].tolist() == pytest.approx([19, 14_049.23])
    assert by_cause.loc["compile"].tolist() == pytest.approx([19, 372.94])
    assert by_cause.loc["data_loading"].tolist() == pytest.approx([1, 3332.4])


@needs_corpus
def test_a_real_trace_without_cann_events_leaves_synchronisation_unknown():
    found = device(corpus_path("traces/trace-alexnet-text-level0/rank0_ascend_pt"))
    assert pd.isna(found.get("sync_us"))
    assert found["data_loading_us"] == 0


@needs_corpus
def test_a_real_clock_that_falls_while_no_kernel_runs_is_no_drop():
    assert device(corpus_path("traces/msprof-pypto-frequency-dip"))["mean_clock_mhz"] == 1650


@needs_corpus
@pytest.mark.parametrize("capture", ["msprof-950-timeline", "msprof-310b-2024-timeline"])
def test_calls_before_and_after_the_launches_are_no_idle_time(capture):
    assert not parts(device(corpus_path(f"traces/{capture}")))
