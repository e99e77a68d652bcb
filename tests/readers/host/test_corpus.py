"""Each real output against its row in ../shared/corpus/host/MANIFEST.tsv.

Figures are the manifest's, or are read off the file where it gives none. A pair is a range.
"""

import pytest

from tests.readers.host.logs import fired, judge, message, notes, rows, subjects
from tests.support import CORPUS, needs_corpus, run

pytestmark = needs_corpus

HOST = CORPUS / "host"
CUT = {"gpu-log-incomplete": "low"}
DIED = {"gpu-worker-died": "high"} | CUT
FP64, PINNED = {"gpu-weak-fp64": "info"}, {"gpu-pageable-copies": "info"}
WATCHDOG = {"gpu-watchdog": "info"}
COLLECTION = "devkit/hpc-perf-collect-oneline.txt"


def near(value, within):
    return value - within, value + within


# The verdict, every rule that fires, and metrics: one value for all rows, or a list with one each.
# fmt: off
EXPECTED = {
    "cuda-z/gtx580-v0.5.txt": ("pass", PINNED, {
        "fp32_gflops": 1935.28, "fp32_of_peak": near(0.99, 0.005), "fp64_gflops": 243.152,
        "fp64_factor": near(8, 0.05), "link_bw": near(5.55, 0.005), "memory_mib": 1536,
        "pageable_share": near(0.69, 0.005)}),
    "cuda-z/mx250-gui-table.txt": ("pass", FP64, {
        "fp32_gflops": 1192.48, "fp64_gflops": 20.6227, "int64_giops": 23.0647,
        "int32_giops": 398.375, "int24_giops": 289.689, "fp64_factor": near(58, 0.5)}),
    "cuda-z/rtx2060-v0.10-64bit.txt": ("pass", FP64 | WATCHDOG, {
        "pinned_upload_bw": 11.757, "pinned_download_bw": 12.2091, "fp32_gflops": 8515.46,
        "fp32_of_peak": near(1.16, 0.005), "fp64_gflops": 201.306, "fp64_factor": near(42, 0.5),
        "clock_mhz": 1680, "memory_clock_mhz": 7001}),
    "cuda-z/rtx2060super-bullets.txt": ("pass", PINNED, {
        "pinned_upload_bw": 11.2115, "pinned_download_bw": 12.1357, "device_copy_bw": 160.996,
        "pageable_download_bw": 9951.26 / 1024, "fp32_gflops": None}),
    "cuda-z/rtx2060super-v0.10-32bit.txt": ("pass", FP64 | PINNED | WATCHDOG, {
        "pinned_upload_bw": 11.2115, "pinned_download_bw": 12.1357, "fp32_gflops": 6171,
        "pageable_upload_bw": 7230.83 / 1024, "pageable_share": near(0.63, 0.005),
        "fp32_of_peak": near(0.86, 0.005), "fp64_gflops": 216.662, "fp64_factor": near(28, 0.5),
        "memory_mib": None}),
    "devkit/hpc-perf-report-oneline.txt": (
        "pass", {"matrix-unit-light": "low", "cpu-core-bound": "medium"}, {
        "elapsed_us": 2_242_800, "cpi": 0.7606, "sme": 0.003, "sme_float": 0.003,
        "sme_integer": 0, "sve": 0.0346, "scalar_float": 0.0066, "scalar_integer": 0.2319,
        "retiring": 0.3287, "backend_bound": 0.593, "memory_bound": 0.2392, "core_bound": 0.3539,
        "l3_or_dram_bound": 0.1886, "dram_gb_per_s": 3.0807, "bandwidth_bound": 0}),
    "devkit/topdown-system-abridged.txt": (
        "pass", {"cpu-memory-bound": "low", "cpu-core-bound": "low"}, {
        "ipc": 1.38, "retiring": 0.1725, "backend_bound": 0.6884, "memory_bound": 0.3508,
        "core_bound": 0.3376, "frontend_bound": 0.1081, "bad_speculation": 0.031,
        "forward_hazard": 0.1236, "dram_bound": 0.011, "target": "system", "sme": None,
        "other_nodes": None}),
    "gpu-burn/a100x8-doubles-tc-piped-ok.log": ("pass", {}, {
        "verdict": ["OK"] * 8, "precision": "fp64", "tensor_flag": 1,
        "first_gflops": (5865, 7150), "gflops": (16850, 17200)}),
    "gpu-burn/a2000-ok-no-progress.log": ("fail", {"gpu-no-work": "high"}, {
        "verdict": ["OK"], "products": 0, "progress": None}),
    "gpu-burn/a6000-ok-slow-first-sample.log": ("pass", {}, {
        "verdict": ["OK"], "first_gflops": 7987, "gflops": near(15250, 5)}),
    "gpu-burn/cmp170hx-tc-one-sample.log": ("incomplete", CUT, {
        "model": ["NVIDIA Graphics Device"], "last_gflops": 6236, "tensor_gain": None}),
    "gpu-burn/gtx1080x2-one-hot-sagging.log": ("incomplete", CUT | {"gpu-hot": "low"}, {
        "first_gflops": [7124, 6963], "last_gflops": [6981, 6485], "first_c": [56, 73],
        "peak_c": [63, 83], "above_peers_c": [-20, 20], "gflops": [near(7050, 10), (6485, 6963)],
        "sag": (-0.1, 0.1), "peer_gap": (-0.1, 0.1)}),
    "gpu-burn/k40m-m4000-order-swapped-hot.log": ("incomplete", CUT | {"gpu-hot": "medium"}, {
        "model": ["Tesla K40m", "Quadro M4000"], "peak_c": [93, 57], "memory_mib": [8126, 11441],
        "peer_gflops": None}),
    "gpu-burn/k80-truncated-warmup.log": ("incomplete", CUT, {
        "first_gflops": [2085], "gflops": 2273, "samples": 1, "sag": None}),
    "gpu-burn/k80x4-one-died-stderr-glued.log": ("fail", DIED, {
        "died": [1, 0, 0, 0], "products": 0, "errors": 0, "peak_c": [33, 29, 37, 31]}),
    "gpu-burn/mixed-rtx8000-titan-piped-ok.log": ("pass", {}, {
        "verdict": "OK", "model": ["Quadro RTX 8000", "TITAN RTX"], "peer_gflops": None,
        "memory_mib": [near(48 << 10, 1024), near(24 << 10, 1024)],
        "last_gflops": [11396, 11221], "peak_c": [(0, 79), 79]}),
    "gpu-burn/mx250-fp32.log": ("pass", {}, {
        "verdict": ["OK"], "first_gflops": 1022, "last_gflops": 1009, "first_c": 44, "peak_c": 66}),
    # Of its two distinct samples, the first is dropped.
    "gpu-burn/mx250-fp64.log": ("pass", {}, {
        "verdict": ["OK"], "gflops": 39, "samples": 1, "precision": "fp64"}),
    "gpu-burn/mx250-tc.log": ("pass", {}, {
        "verdict": ["OK"], "first_gflops": 1025, "last_gflops": 1015, "first_c": 59, "peak_c": 69}),
    "gpu-burn/rtx3090ti-hand-edited.log": ("incomplete", CUT | {"gpu-hot": "medium"}, {
        "first_gflops": [27983], "last_gflops": 26820, "peak_c": 90}),
    "gpu-burn/rtx4090x2-truncated.log": ("incomplete", CUT, {
        "gflops": near(52000, 500), "peak_c": [69, 67]}),
    "gpu-burn/t4-init-failed-died.log": ("fail", DIED, {"died": [1], "errors": 0, "progress": 0}),
    "gpu-burn/v100x8-ok-but-no-work.log": ("fail", DIED | {"gpu-no-work": "high"}, {
        "products": 0, "verdict": ["OK"] * 4 + [None] * 4}),
    "gpu-burn/v100x8-piped-ok.log": ("pass", {}, {
        "verdict": ["OK"] * 8, "precision": "fp32", "last_gflops": (13139, 13777),
        "peak_c": (0, 52)}),
    "gpu-burn/warning-single-line.log": (
        "fail", CUT | {"gpu-compute-errors": "high", "gpu-hot": "low"}, {
        "errors": [24433], "progress": 0.021, "peak_c": 85}),
    "gpu-burn/x16-faulty-negative-counts.log": ("fail", {"gpu-compute-errors": "high"}, {
        "verdict": "FAULTY",
        "errors": [(2**32 - 524288000) * (gpu in (1, 2, 3, 4, 9, 11, 14)) for gpu in range(16)]}),
    "gpu-burn/x4-18h-progress-only-sampled.log": ("incomplete", CUT, {
        "errors": [0] * 4, "gflops": (12000, 12900), "peak_c": (0, 75), "precision": None,
        "verdict": None}),
    "gpu-burn/x8-all-died.log": ("fail", DIED, {"died": [1] * 8, "errors": 0, "progress": 0.3}),
}
# fmt: on


def matches(found, wanted):
    if isinstance(wanted, tuple):
        return found is not None and wanted[0] <= found <= wanted[1]
    return found == pytest.approx(wanted)


def test_every_file_of_the_manifest_is_covered():
    lines = (HOST / "MANIFEST.tsv").read_text(encoding="utf-8").splitlines()[1:]
    assert {line.split("\t")[0] for line in lines} == {*EXPECTED, COLLECTION}


@pytest.mark.parametrize("name", EXPECTED)
def test_verdict_and_values(name):
    verdict, rules, metrics = EXPECTED[name]
    result = judge(HOST / name)
    assert (result.verdict, fired(result)) == (verdict, rules)
    prefix = "cpu_" if name.startswith("devkit") else "gpu_"
    for metric, wanted in metrics.items():
        found = [row.get(prefix + metric) for row in rows(result)]
        each = wanted if isinstance(wanted, list) else [wanted] * len(found)
        assert found
        assert all(matches(*pair) for pair in zip(found, each, strict=True)), metric


def test_the_collection_log_names_its_archive():
    done = run("check", HOST / COLLECTION)
    assert (done.code, done.stdout) == (2, "")
    assert "devkit report -i /tmp/hpc-perf-detail.tar" in done.stderr


def test_findings_name_the_right_gpus():
    def named(log, rule):
        return subjects(judge(HOST / "gpu-burn" / log), rule)

    assert len(named("x16-faulty-negative-counts.log", "gpu-compute-errors")) == 16
    assert named("k80x4-one-died-stderr-glued.log", "gpu-worker-died") == ["GPU 0"]
    assert named("gtx1080x2-one-hot-sagging.log", "gpu-hot") == ["GPU 1"]
    swapped = judge(HOST / "gpu-burn/k40m-m4000-order-swapped-hot.log")
    assert "K40m reached 93" in message(swapped, "gpu-hot")


def test_one_laptop_in_four_files():
    result = judge([*sorted(HOST.glob("gpu-burn/mx250-*")), HOST / "cuda-z/mx250-gui-table.txt"])
    by_name = {row["name"]: row for row in rows(result)}
    assert by_name["GPU 0 -tc"]["gpu_tensor_gain"] == pytest.approx(1, abs=0.005)
    assert by_name["GPU 0 -d"]["gpu_fp64_factor"] == pytest.approx(26, abs=0.5)
    assert by_name["GPU 0 -d"]["gpu_benchmark_gap"] == pytest.approx(1.9, abs=0.05)
    assert 1 / by_name["GPU 0"]["gpu_benchmark_gap"] == pytest.approx(0.85, abs=0.005)
    assert notes(result) == ["gpu-assumed-same"]
