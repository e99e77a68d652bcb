"""One operator in a timing loop on a 910B3, where it has all of the compute time to lose."""

import pytest

import advisor
from tests.support import task, write_prof

POOL = "3238,128,512"


def vector(vec, scalar, mte2, mte3):
    return {"aiv": {"vec": vec, "scalar": scalar, "mte2": mte2, "mte3": mte3}}


def cube(mac, scalar, mte2):
    return {"aic": {"mac": mac, "scalar": scalar, "mte2": mte2}}


def library(op, us, inputs, outputs, pipes, types=None, **more):
    row = task(op, us, inputs=inputs, outputs=outputs, **pipes, **more)
    row["Op Name"] = f"aclnn{op}_{op}_{op}"
    return row | ({"Input Data Types": types} if types else {})


def first_finding(folder, row):
    result = advisor.check(write_prof(folder, [row] * 3), fail_on="high")
    first = next(finding for finding in result.findings if not finding.explained_by)
    return result.verdict, first.rule


# fmt: off
AS_GOOD_AS_IT_GETS = {
    "paged attention for one request": library(
        "FusedInferAttentionScore", 140, f"1,32,128;{POOL};{POOL}", "1,32,128",
        cube(0.02, 0.9, 0.15) | vector(0.03, 0.85, 0.1, 0.03)),
    "int4 weights": library(
        "WeightQuantBatchMatmulV2", 140, "8,8192;8192,1024;64,8192", "8,8192",
        cube(0.1, 0.5, 0.8) | vector(0.6, 0.4, 0.4, 0.5), "FLOAT16;INT32;FLOAT16"),
    "an expert router": library(
        "MatMulV2", 48, "16,7168;256,7168", "16,256", cube(0.2, 0.5, 0.9), dtype="FLOAT", blocks=8),
    "a batch of small matrices": library(
        "BatchMatMulV2", 420, "8192,17,33;8192,33,17", "8192,17,17", cube(0.04, 0.8, 0.85)),
    "softmax over one vocabulary": library(
        "SoftmaxV2", 60, "1,151936", "1,151936", vector(0.55, 0.2, 0.45, 0.15), blocks=1),
    "a look-up of single elements, at 24 times its target": library(
        "GatherElements", 400, "4096,1024;4096,256", "4096,256", vector(0.02, 0.95, 0.05, 0.02),
        "FLOAT16;INT64"),
    "a broadcast over short rows": library(
        "Mul", 140, "1048576,3;1048576,1", "1048576,3", vector(0.85, 0.5, 0.2, 0.1)),
    "a recurrent layer": library(
        "DynamicRNN", 2500, "128,16,512;1024,2048;2048", "128,16,512", cube(0.05, 0.7, 0.75)),
    "a direct launch that saturates the memory from half of the cores": task(
        "add_custom", 400, blocks=20, **vector(0.2, 0.1, 0.95, 0.4)),
}

SLOW = {
    "a direct launch on one vector core": ("too-few-cores", task(
        "add_custom", 6900, blocks=1, **vector(0.12, 0.05, 0.65, 0.3))),
    "a direct launch on one cube core": ("too-few-cores", task(
        "mmad_custom", 249000, blocks=1, **cube(0.3, 0.2, 0.8))),
    "a direct launch of short instructions": ("scalar-bound", task(
        "div_custom", 5000, **vector(0.13, 0.96, 0.05, 0.03))),
    "a library softmax with a row for every core": ("too-few-cores", library(
        "SoftmaxV2", 1600, "4096,4096", "4096,4096", vector(0.55, 0.2, 0.45, 0.15), blocks=1)),
    "a look-up of single elements, at 48 times its target": ("slow-layout-op", library(
        "GatherElements", 800, "4096,1024;4096,256", "4096,256", vector(0.02, 0.95, 0.05, 0.02),
        "FLOAT16;INT64")),
    "a scatter of one's own": ("scalar-loop", task(
        "ScatterAdd", 800, **vector(0.02, 0.95, 0.05, 0.02))),
}
# fmt: on


@pytest.mark.parametrize("name", AS_GOOD_AS_IT_GETS)
def test_a_floor_that_no_code_could_reach_fails_nothing(tmp_path, name):
    verdict, _ = first_finding(tmp_path, AS_GOOD_AS_IT_GETS[name])
    assert verdict == "pass"


@pytest.mark.parametrize("name", SLOW)
def test_a_kernel_that_is_several_times_too_slow_fails(tmp_path, name):
    cause, row = SLOW[name]
    assert first_finding(tmp_path, row) == ("fail", cause)
