"""The samples are what their generator makes, could be real, and show what they claim to."""

import math
import subprocess
import sys

import pandas as pd
import pytest

import advisor
from tests.support import SAMPLES, check

# Cube cores, vector cores, MHz, and the lower of the vendor's figures for main memory in GB/s.
CHIPS = dict.fromkeys(("healthy", "flawed", "decode", "job", "traced"), (20, 40, 1800, 1300))
CHIPS["unified"] = (8, 8, 1080, 204)


def files(root):
    paths = [path for name in CHIPS for path in (root / name).rglob("*") if path.is_file()]
    return {path.relative_to(root): path.read_bytes() for path in paths if path.suffix != ".py"}


def tables(name):
    found = [pd.read_csv(path) for path in sorted((SAMPLES / name).rglob("*.csv"))]
    assert found
    return [table.rename(columns=lambda header: header.removeprefix("Task ")) for table in found]


def test_the_samples_are_what_the_generator_makes(tmp_path):
    subprocess.run([sys.executable, "-B", SAMPLES / "generate.py", tmp_path], check=True)
    assert files(tmp_path) == files(SAMPLES)


def test_the_samples_are_small():
    assert sum(map(len, files(SAMPLES).values())) < 400_000


@pytest.mark.parametrize("name", CHIPS)
def test_counters_follow_the_exporters_formulas(name):
    cube_cores, vector_cores, mhz, _ = CHIPS[name]
    sides = {"aic_": ("aicore_time(us)", cube_cores), "aiv_": ("aiv_time(us)", vector_cores)}
    if name == "unified":
        sides = {"": sides["aic_"]}
    for table in tables(name):
        for prefix, (time, cores) in sides.items():
            rows = table[table[time] > 0]
            assert len(rows)
            assert (rows[time] < rows["Duration(us)"]).all()
            blocks = rows["Block Dim"]
            if prefix == "aiv_":
                blocks = blocks.where(rows["Mix Block Dim"] == 0, rows["Mix Block Dim"])
            implied = rows[f"{prefix}total_cycles"] / blocks * (blocks / cores).map(math.ceil) / mhz
            assert list(implied) == pytest.approx(list(rows[time]), abs=0.002)
            for ratio in rows.filter(regex=f"^{prefix}.*_ratio$"):
                assert rows[ratio].between(0, 1).all(), ratio
                busy = rows[ratio.replace("_ratio", "_time(us)")]
                assert list(busy) == pytest.approx(list(rows[ratio] * rows[time]), abs=0.002)


@pytest.mark.parametrize("name", CHIPS)
def test_launches_follow_each_other(name):
    for table in tables(name):
        start_us = table["Start Time"] / 1000 if name == "unified" else table["Start Time(us)"]
        waits = start_us.diff() - table["Duration(us)"].shift()
        # A float holds a Unix time to a quarter of a microsecond.
        assert list(waits[1:]) == pytest.approx(list(table["Wait Time(us)"][1:]), abs=0.5)


@pytest.mark.parametrize("name", CHIPS)
def test_no_kernel_beats_its_chip(name):
    cube_cores, _, mhz, gb_per_s = CHIPS[name]
    kernels = advisor.load(SAMPLES / name, cost_files=[SAMPLES / "costs.yaml"]).kernels
    # Shapes do not show attention's causal mask or the live part of its cache.
    assert "impossible" not in set(kernels["cost_basis"][kernels["family"] != "attention"])
    exact = kernels[kernels["cost_quality"] == "exact"]
    assert exact["achieved_gb_per_s"].max() < gb_per_s
    assert exact["achieved_tflops"].max() < cube_cores * mhz * 8192 / 1e6


@pytest.mark.parametrize("name", ["healthy", "job"])
def test_the_healthy_samples_pass_at_medium(name):
    report = check(SAMPLES / name, "--fail-on", "medium")
    assert (report["exit"], report["verdict"]) == (0, "pass")


def serious(report):
    roots = [finding for finding in report["findings"] if not finding["explained_by"]]
    return {
        (finding["rule"], finding["operator"]): finding["severity"]
        for finding in roots
        if finding["severity"] in ("medium", "high")
    }


def test_the_flawed_sample_fails_for_its_five_faults_and_no_other():
    report = check(SAMPLES / "flawed", "--fail-on", "high")
    assert report["exit"] == 1
    assert serious(report) == {
        ("scalar-loop", "RopeCustom"): "high",
        ("unaligned-inner-axis", "MatMulV3"): "high",
        ("cast-churn", None): "medium",
        ("too-many-blocks", "rmsnorm_kernel"): "high",
        ("wide-dtype-on-vector", "Cumsum"): "medium",
    }
    (fallback,) = [finding for finding in report["findings"] if finding["rule"] == "aicpu-fallback"]
    assert fallback["explained_by"] == "wide-dtype-on-vector"


def test_the_unified_sample_shows_format_churn():
    assert serious(check(SAMPLES / "unified")) == {("transdata-churn", None): "medium"}
