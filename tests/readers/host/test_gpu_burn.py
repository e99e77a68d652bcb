import re

import pytest

from tests.readers.host.logs import MODEL, burn_log, fired, judge, message, notes, rows, subjects

STEADY = [6000] + [10000] * 19
"""The first batch is timed from the program's start."""
WHOLE = burn_log(STEADY, STEADY)
SAG, SLOW = "gpu-throughput-sag", "gpu-slow-peer"


def falling_to(rate):
    return [6000] + [10000] * 9 + [rate] * 10


def in_record(log, percent, old, new):
    start = log.index(f"\r{percent}%")
    assert old in log[start:]
    return log[:start] + log[start:].replace(old, new, 1)


def test_a_healthy_run(save):
    result = judge(save(WHOLE))
    assert (result.verdict, fired(result)) == ("pass", {})
    wanted = {"gpu_model": MODEL, "gpu_gflops": 10000, "gpu_samples": 19, "gpu_products": 1600}
    wanted |= {"gpu_precision": "fp32", "gpu_matrix_width": 8192, "gpu_planned_us": 300e6}
    assert [row.items() >= wanted.items() for row in rows(result)] == [True, True]


@pytest.mark.parametrize(
    ("closing", "severity"), [(9100, None), (9000, "medium"), (7600, "medium"), (7500, "high")]
)
def test_sag(save, closing, severity):
    assert fired(judge(save(burn_log(falling_to(closing))))).get(SAG) == severity


@pytest.mark.parametrize(("degrees", "cause"), [(80, "thermal"), (79, "power cap")])
def test_sag_is_called_thermal_only_when_hot(save, degrees, cause):
    result = judge(save(burn_log(falling_to(8000), temps=[[degrees] * 20])))
    assert "20%, from 10,000 to 8,000" in message(result, SAG)
    assert cause in message(result, SAG)


def test_single_wild_samples_are_neither_sag_nor_a_slow_peer(save):
    wild = [6000, 16400, *[10000] * 16, 6000, 6000]
    assert fired(judge(save(burn_log(wild, STEADY)))) == {}


def test_a_rate_that_is_printed_again_is_one_sample(save):
    (gpu,) = rows(judge(save(burn_log([6000, None, None, None, 10000, None, 10200]))))
    assert (gpu["gpu_samples"], gpu["gpu_gflops"]) == (2, 10100)


def test_sag_in_a_run_with_more_samples_than_are_kept(save):
    (gpu,) = rows(judge(save(burn_log([10000] * 12000 + [7000] * 6000))))
    assert (gpu["gpu_samples"], gpu["gpu_gflops"]) == (17999, 10000)
    assert gpu["gpu_sag"] == pytest.approx(0.3)


@pytest.mark.parametrize(("rate", "severity"), [(9100, None), (9000, "medium"), (7500, "high")])
def test_a_slow_peer(save, rate, severity):
    result = judge(save(burn_log(STEADY, STEADY, [rate] * 20, STEADY)))
    assert fired(result).get(SLOW) == severity
    assert subjects(result, SLOW) == (["GPU 2"] if severity else [])


def test_other_models_are_no_peers(save):
    result = judge(save(burn_log(STEADY, [3000] * 20, models=[MODEL, "Tesla T4"])))
    assert (fired(result), notes(result)) == ({}, ["gpu-burn-mixed"])


def test_a_late_start_is_no_slow_peer(save):
    assert fired(judge(save(burn_log(STEADY, [None] * 12 + [1100] + [10000] * 7)))) == {}


def test_a_gpu_that_hangs_fails_despite_its_ok(save):
    result = judge(save(burn_log(STEADY, STEADY[:10] + [None] * 10)))
    assert (result.verdict, subjects(result, "gpu-stalled")) == ("fail", ["GPU 1"])


def test_errors_in_one_record_fail_despite_an_ok(save):
    result = judge(save(in_record(WHOLE, "50.0", "errors: 0 - 0", "errors: 0 - 3  (WARNING!)")))
    assert (result.verdict, subjects(result, "gpu-compute-errors")) == ("fail", ["GPU 1"])


@pytest.mark.parametrize(
    ("old", "new"), [("errors: 0", "erors: 3 (WARNING!)"), ("0 - 0 ", "0 - 0 - 3  (WARNING!)")]
)
def test_a_warning_in_a_damaged_record_does_not_pass(save, old, new):
    result = judge(save(in_record(WHOLE, "50.0", old, new)))
    assert (result.verdict, notes(result)) == ("incomplete", ["gpu-burn-broken-record"])


def test_the_errors_of_a_dead_worker_are_not_miscompares(save):
    log = in_record(WHOLE, "100.0", "- 1600 (", "- -1 (")
    result = judge(save(in_record(log, "100.0", "0 - 0", "0 - -5337  (DIED!)")))
    assert fired(result) == {"gpu-worker-died": "high"}
    assert subjects(result, "gpu-worker-died") == ["GPU 1"]


def test_a_failure_that_names_no_gpu_is_one_finding(save):
    idle = burn_log(*[[None] * 3] * 4)
    result = judge(save(idle.replace("\n\r", "\nCouldn't init a GPU test: Error: X\n\r")))
    assert len(subjects(result, "gpu-worker-died")) == 1
    assert "one of 4 GPUs" in message(result, "gpu-worker-died")
    assert len(subjects(result, "gpu-no-work")) == 4


def test_an_ok_without_work_fails(save):
    result = judge(save(burn_log(STEADY, [None] * 20)))
    assert (result.verdict, subjects(result, "gpu-no-work")) == ("fail", ["GPU 1"])


def test_ignoring_the_rule_does_not_make_a_cut_log_pass(save):
    cut = save(WHOLE[: WHOLE.index("\tGPU 1: OK")])
    assert judge(cut, ignore=["gpu-log-incomplete"]).verdict == "incomplete"


def test_records_of_old_versions(save):
    slashes = WHOLE.replace(" - ", " / ")
    assert rows(judge(save(slashes))) == rows(judge(save(WHOLE)))
    no_rates = judge(save(re.sub(r" \(\d+ Gflop/s\)", "", slashes)))
    assert no_rates.verdict == "pass"
    assert [(g["gpu_products"], g.get("gpu_gflops")) for g in rows(no_rates)] == [(1600, None)] * 2


def test_an_unknown_temperature_does_not_shift_the_others(save):
    log = burn_log(STEADY, STEADY, temps=[[1] * 20, [91] * 20]).replace("temps: 1 C", "temps: --")
    assert [gpu.get("gpu_peak_c") for gpu in rows(judge(save(log)))] == [None, 91]


def test_piped_output_has_its_headers_last(save):
    device = r"Initialized.*\nResults.*\n"
    late = "".join(f"Burning for 300 seconds.\n{one}" for one in re.findall(device, WHOLE)[::-1])
    piped = re.sub(device, "", WHOLE).replace("done\n", f"{late}done\n")
    assert rows(judge(save(piped))) == rows(judge(save(WHOLE)))


def test_a_logger_s_word_before_every_line(save):
    logged = re.sub(r"(?m)^", "INFO ", burn_log(STEADY, STEADY, end="\n"))
    result = judge(save(logged.replace("GPU 1: OK", "GPU 1: FAULTY")))
    assert [(g["gpu_model"], g["gpu_verdict"]) for g in rows(result)] == [
        (MODEL, "OK"),
        (MODEL, "FAULTY"),
    ]


def test_a_run_that_was_cut_off_is_not_completed_by_the_next(save):
    result = judge(save(WHOLE[: WHOLE.index("\r50.0%")] + "\n" + WHOLE))
    assert result.verdict == "incomplete"
    assert [gpu.get("gpu_verdict") for gpu in rows(result)] == [None, None, "OK", "OK"]


def test_one_gpu_of_several_has_no_temperature_of_its_own(save):
    log = burn_log(STEADY, temps=[[95] * 20], models=[MODEL] * 4).replace("device 0", "device 2")
    result = judge(save(log))
    assert (fired(result), notes(result)) == ({}, ["gpu-burn-partial"])
    assert rows(result)[0]["gpu_index"] == 2


@pytest.mark.parametrize(("rate", "severity"), [(11900, "low"), (12000, None)])
def test_the_tensor_flag_is_held_against_a_plain_run(save, rate, severity):
    tensor = burn_log([rate] * 5, using="FLOATS, using Tensor Cores")
    for paths in ([save(burn_log(STEADY)), save(tensor)], [save(burn_log(STEADY) + tensor)]):
        result = judge(paths)
        assert (fired(result).get("gpu-tensor-no-gain"), notes(result)) == (severity, [])


def test_runs_on_different_cards_are_not_held_against_each_other(save):
    tensor = burn_log(STEADY, using="FLOATS, using Tensor Cores", first_card=7)
    assert fired(judge([save(burn_log(STEADY)), save(tensor)])) == {}


def test_no_gpu_of_a_large_run_is_left_out(save):
    result = judge(save(burn_log(*[[6000, 10000]] * 260)))
    assert [row["gpu_products"] for row in rows(result)] == [160] * 260
