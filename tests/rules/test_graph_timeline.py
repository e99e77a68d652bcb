"""Idle time, stalls and exposed communication."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.steps import (
    at,
    collective,
    device_of,
    marked,
    matmul,
    on_ai_cpu,
    only,
    report_on,
    rest_of_model,
    vector,
)
from tests.support import check, findings, write_table


def test_idle_time_is_what_no_stream_covers(tmp_path):
    # Busy 0-300 and 700-800. The first stream alone would idle for 600 us.
    rows = [at(0, matmul(100)), at(50, vector("Add", 250), stream=3), at(700, matmul(100))]
    finding = only(report_on(tmp_path, marked(rows)), "host-bound")
    assert (finding["severity"], finding["saving_us"]) == ("medium", 400)
    assert "50%" in finding["message"]


def test_a_device_that_waits_for_a_collective_is_not_idle(tmp_path):
    # The collective runs 60-900, and compute covers 60-100 and 400-500 of that.
    rows = [at(0, matmul(100)), at(60, collective(840), 5), at(400, matmul(100))]
    report = report_on(tmp_path, marked([*rows, at(900, matmul(100))]))
    finding = only(report, "exposed-communication")
    assert (finding["severity"], finding["saving_us"]) == ("low", 700)
    assert "70%" in finding["message"]
    assert not findings(report, "host-bound")


def test_overlapped_communication_is_no_finding(tmp_path):
    rows = [at(0, matmul(1000)), at(100, collective(1000), 5)]
    assert not findings(report_on(tmp_path, marked(rows)), "exposed-communication")


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(1, 20), st.booleans()), max_size=12))
def test_the_timeline_agrees_with_counting_microseconds(tmp_path_factory, spans):
    spans = [(0, 1, True), *spans]
    rows = [at(start, matmul(us) if computes else collective(us)) for start, us, computes in spans]
    computing, talking = (
        {tick for start, us, kind in spans if kind == wanted for tick in range(start, start + us)}
        for wanted in (True, False)
    )
    device = device_of(tmp_path_factory.mktemp("spans"), rows)
    elapsed = max(computing | talking) + 1
    assert device["duration_us"] == elapsed
    assert device["idle_us"] == elapsed - len(computing | talking)
    assert device["communication_us"] == len(talking)
    assert device["exposed_communication_us"] == len(talking - computing)


def test_time_between_steps_is_idle_time_unless_a_step_is_left_out(tmp_path):
    step = [matmul(100, gap_us=5000), vector("Add", 90, gap_us=10)]
    names = ["steps", "idle_us", "between_steps_us", "duration_us"]
    rows = marked(step, step, step)
    assert device_of(tmp_path, rows)[names].tolist() == [3, 10030, 10000, 10600]
    assert device_of(tmp_path, rows, steps=[1, 3])[names].tolist() == [2, 20, 0, 400]


def test_a_step_filter_measures_that_step(tmp_path):
    busy, waiting = ([matmul(100), vector("Add", 100, gap_us=gap)] for gap in (0, 800))
    rows = marked(busy, waiting)
    assert not findings(report_on(tmp_path, rows, "--step", 1), "host-bound")
    assert "80%" in only(report_on(tmp_path, rows, "--step", 2), "host-bound")["message"]


def test_kernels_that_a_filter_drops_are_not_idle_time(tmp_path):
    rows = marked(*[[vector("Add", 50), matmul(2000), vector("Add", 50, gap_us=10)]] * 3)
    device = device_of(tmp_path, rows, ops=["Add"])
    assert (device["idle_us"], device["compute_time_us"]) == (30, 6300)
    report = report_on(tmp_path, rows, "--op", "Add")
    assert not findings(report, "host-bound") + findings(report, "long-stall")


@pytest.mark.parametrize(("operators", "severity"), [(["Add"], "info"), (["Add", "Mul"], "low")])
def test_a_timing_loop_cannot_fail_for_being_idle(tmp_path, operators, severity):
    rows = [vector(op, 25, gap_us=200) for op in operators] * 20
    assert only(report_on(tmp_path, rows), "host-bound")["severity"] == severity


def test_compilation_in_the_first_step_is_not_a_slow_host(tmp_path):
    def step(gap_us):
        return [matmul(500), vector("Add", 500, gap_us=gap_us)]

    report = report_on(tmp_path, marked(step(2_000_000), step(1), step(1)))
    assert not findings(report, "host-bound") + findings(report, "long-stall")


def test_without_start_times_idle_time_is_unknown(tmp_path):
    rows = [vector("Add", 25) | {"Task Start Time(us)": "N/A"}] * 20
    report = check(write_table(tmp_path / "op_summary.csv", rows))
    statuses = {rule["id"]: rule["status"] for rule in report["rules"]}
    assert statuses["host-bound"] == statuses["exposed-communication"] == "missing-data"


def test_a_recurring_stall_is_placed_and_explains_the_idle_time(tmp_path):
    step = [*rest_of_model(2000), vector("Add", 100, gap_us=3000)]
    report = report_on(tmp_path, marked(step, step, step))
    stall = only(report, "long-stall")
    assert (stall["subject"], stall["severity"]) == ("MatMulV3 -> Add", "medium")
    assert stall["saving_us"] == 9000
    assert only(report, "host-bound")["explained_by"] == "long-stall"


def test_a_stall_does_not_explain_idle_time_that_lies_elsewhere(tmp_path):
    # 1,500 of each step's 9,500 idle microseconds, which are among gaps at the same place.
    step = [matmul(100), *[vector("Add", 50, gap_us=400)] * 20, vector("Add", 50, gap_us=1500)]
    report = report_on(tmp_path, marked(step, step))
    assert only(report, "long-stall")["saving_us"] == 3000
    idle = only(report, "host-bound")
    assert (idle["saving_us"], idle["explained_by"]) == (19000, None)


def test_a_gap_after_nonzero_is_a_synchronisation(tmp_path):
    rows = marked(
        [*[vector("NonZero", 20), vector("Slice", 20, gap_us=300)] * 5, *rest_of_model(9000)]
    )
    finding = only(report_on(tmp_path, rows), "data-dependent-shape-sync")
    assert (finding["subject"], finding["severity"]) == ("NonZero -> Slice", "medium")
    assert finding["saving_us"] == 1500
    assert not findings(report_on(tmp_path, rows, "--op", "MatMul*"), "data-dependent-shape-sync")


@pytest.mark.parametrize(
    ("beside", "severity", "saving_us"),
    [
        (at(1000, matmul(1000)), "high", 1000),
        (at(600, matmul(1000)), "high", 600),
        (at(0, matmul(1000)), "info", 0),
        (at(0, on_ai_cpu("Unique", 1000), 8), "high", 1000),
    ],
    ids=["after it", "partly beside it", "beside it", "on the AI CPU too"],
)
def test_only_ai_core_work_hides_an_ai_cpu_task(tmp_path, beside, severity, saving_us):
    report = report_on(tmp_path, [at(0, on_ai_cpu("IndexPut", 1000), 9), beside])
    (finding,) = [f for f in findings(report, "aicpu-fallback") if f["operator"] == "IndexPut"]
    assert (finding["severity"], finding["saving_us"]) == (severity, saving_us)


def test_the_kernel_that_drives_a_collective_is_no_fallback(tmp_path):
    rows = [matmul(1000), on_ai_cpu("allreduceAicpuKernel", 5000), on_ai_cpu("GetNext", 500)]
    assert not findings(report_on(tmp_path, rows), "aicpu-fallback")
