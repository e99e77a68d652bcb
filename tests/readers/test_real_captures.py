"""The readers against real captures, with figures from their manifest and their own columns."""

import csv
from fnmatch import fnmatch

import pytest

import advisor
from tests.readers.saved import measured, rows_of
from tests.support import CORPUS, corpus_path, needs_corpus, run

pytestmark = needs_corpus

ASCEND = CORPUS / "ascend"
# Tasks in all, from the manifest, or what the error says.
FOLDERS = {
    "msprof-310b-addcmul-raw": 1,
    "msprof-310b-lpnorm-18-runs": 18,
    "msprof-310b-old-format-yolov8n-excerpt": 12,
    "msprof-310b-scalar-fast-vs-slow": 10,
    "msprof-310b-spence-scalar-and-no-metrics": 2,
    "msprof-310p-pipe-memory-bound-excerpt": 16,
    "msprof-310p-sample-memory": 0,
    "msprof-910a-old-layout-metadata-only": "has not been exported",
    "msprof-910b-add-pypto-na-rows": 900,
    "msprof-910b-div-custom-vs-builtin": 1400,
    "msprof-910b-helix-real-output": 9,
    "msprof-910b-matmul-raw-db": 55,
    "msprof-910b-matmul-repeat-2-runs": 1400,
    "msprof-910b-memoryl0-vendor-fixture": 21 - 1,  # line 17 lacks its duration
    "msprof-910b-oam-matmul-basic": 1,
    "msprof-910b-seven-groups-excerpt": 30,
    "msprof-910b3-barrier-on-off": 5 * 474,
    "msprof-910b3-pipe-microbench": 945,
    "msprof-910b3-triton-kernels": 219 + 46 + 35 + 24 + 36 + 36,
    "msprof-950-simt-scatter-raw": 3,
    "msprof-empty-and-sliced-names": "is empty",
    "op-a3-exp-bandwidth-bound": 1,
    "op-add-8blocks": 1,
    "op-ako-attn-bwd-9rounds": 9,
    "op-catlass-gemv-rm-2025": 1,
    "op-catlass-simulator-only": 1,
    "op-cube-spmm-imbalanced": 1,
    "op-triton-gqa-1024blocks-excerpt": 1,
    "op-truncatemod-multi-kernel": 3,
    "pt-310p-qwen-prefill-excerpt": 10,
    "pt-analyze-advisor-backend": 591,
    "pt-analyze-compute-advice": 29,
    "pt-helix-standalone": 10,
    "pt-msinsight-2023-fixture": 21 - 1 + 22,  # the same line 17
    "pt-msinsight-db-level0-2rank": 2 * 191,
    "pt-msinsight-db-level1-2rank": 2 * 191,
    "pt-msinsight-st-level2-cluster": 2463 + 2587,
    "pt-msinsight-text-level0-2rank": 2 * 191,
    "pt-msinsight-text-level1-2rank": 2 * 191,
    "pt-oam-2026-with-prof-dir": 35,
}
LIMITING_PIPES = {
    "scalar_peak.csv": "scalar",
    "vector_peak_*": "vec",
    "cube_peak_*": "mte2",
    "mte_gm_*": "mte2",
    "mte_hbm_allcore.csv": "mte2",
    "mte_ub_to_gm.csv": "mte2",
    "mte_l1_to_l0a.csv": "mte1",
    "mte_l0c_to_gm.csv": "fixpipe",
}


@pytest.mark.parametrize(("folder", "expected"), FOLDERS.items())
def test_each_launch_is_counted_once(folder, expected):
    if isinstance(expected, str):
        with pytest.raises(advisor.InputError, match=expected):
            advisor.load(ASCEND / folder)
    else:
        assert sum(one.tasks for one in advisor.load(ASCEND / folder).profiles) == expected


def test_seven_groups_give_one_kernel_without_its_polluted_rows():
    folder = ASCEND / "msprof-910b-seven-groups-excerpt"
    (kernel,) = rows_of(folder, per="kernel")
    telling = {
        "PipeUtilization": "aiv_vec_ratio",
        "ArithmeticUtilization": "aiv_vec_fp32_ratio",
        "Memory": "aiv_ub_read_bw(GB/s)",
        "MemoryL0": "aiv_l0c_read_bw(GB/s)",
        "MemoryUB": "aiv_ub_read_bw_vector(GB/s)",
        "L2Cache": "aiv_write_cache_hit",
        "ResourceConflictRatio": "aiv_vec_bank_cflt_ratio",
    }
    for group, header in telling.items():
        rows = sorted(table(folder / f"op_summary_{group}.csv"), key=duration)
        clean = [row for row in rows if float(row["aiv_time(us)"]) < duration(row)]
        median_us = duration(clean[(len(clean) - 1) // 2])
        median = next(row for row in clean if duration(row) == median_us)
        assert kernel[header[4:].removesuffix("(GB/s)")] == float(median[header]), group
    assert (kernel["duration_us"], kernel["impossible_calls"]) == (12.84, 2)


def test_each_micro_benchmark_is_limited_by_its_pipe():
    rows = rows_of(ASCEND / "msprof-910b3-pipe-microbench", per="kernel")
    for glob, pipe in LIMITING_PIPES.items():
        assert {r["limiting_pipe"] for r in rows if fnmatch(r["source_file"], glob)} == {pipe}, glob


@pytest.mark.parametrize("capture", ["*-matmul-raw-db/PROF_*", "*-950-*/PROF_*22602686_*"])
def test_a_database_gives_the_metrics_of_its_csv(capture):
    stored = measured(corpus_path(f"ascend/{capture}/msprof_*.db"))
    exported = measured(corpus_path(f"ascend/{capture}/*/op_summary_*.csv"))
    for ours, theirs in zip(stored, exported, strict=True):
        # The CSV's waits come from start times held as floats, whose step is 0.25 us.
        assert ours.pop("wait_us") == pytest.approx(theirs.pop("wait_us"), abs=0.5)
        assert ours == theirs


def test_memory_bound_is_the_vendor_s_wherever_something_computes():
    files = [f for f in ASCEND.glob("*-310*/**/*.csv") if b",memory_bound" in f.read_bytes()]
    ours = {}
    for folder in {ASCEND / file.relative_to(ASCEND).parts[0] for file in files}:
        done = run("metrics", folder, "--per", "task", "--format", "json")
        ours |= {(r["source_file"], r["source_line"]): r["memory_bound"] for r in done.json}
    compared = 0
    for file in files:
        for line, row in enumerate(table(file), 2):
            ratios = [v for k, v in row.items() if fnmatch(k, "[mv][ae]c_*ratio") and v != "N/A"]
            if any(map(float, ratios)):
                theirs = float(row["memory_bound"])
                assert ours[file.name, line] == pytest.approx(theirs, rel=1e-3, abs=1e-3)
                compared += 1
    assert compared > 50


def test_a_real_mixed_kernel_s_ratios_are_of_its_blocks_own_time():
    folder = corpus_path("ascend/op-triton-gqa-*/OPPROF_*")
    first = table(folder / "PipeUtilization.csv")[0]
    own = float(first["aic_scalar_time(us)"]) / float(first["aic_time(us)"])
    assert own > 10 * float(first["aic_scalar_ratio"])
    assert rows_of(folder, per="core")[0]["scalar_ratio"] == pytest.approx(own)


def table(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def duration(row):
    return float(row["Task Duration(us)"])
