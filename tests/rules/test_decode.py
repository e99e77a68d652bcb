"""An LLM decode step: every ratio looks bad, and no kernel is at fault."""

import pytest

from tests.rules.steps import only
from tests.support import SAMPLES, check

ADVICE = {"skinny-matmul", "fusable-chain", "tiny-kernel-storm", "cast-churn"}
REMARKS = {"tiny-kernel", "at-memory-roof", "memory-bound", "mac-ratio-low", "icache-miss-high"}


@pytest.fixture(scope="module")
def report():
    return check(SAMPLES / "decode", "--fail-on", "high")


def test_it_passes(report):
    assert (report["exit"], report["verdict"]) == (0, "pass")


def test_no_kernel_is_blamed(report):
    assert {f["rule"] for f in report["findings"] if not f["explained_by"]} <= ADVICE | REMARKS
    on_kernels = [finding for finding in report["findings"] if finding["scope"] == "kernel"]
    assert {finding["severity"] for finding in on_kernels} <= {"info", "low"}


def test_what_would_help_comes_first(report):
    first = [finding["rule"] for finding in report["findings"] if not finding["explained_by"]][:3]
    assert set(first) == {"tiny-kernel-storm", "fusable-chain", "skinny-matmul"}


def test_the_matmuls_are_at_the_roof_and_need_fewer_bytes(report):
    on_matmul = {f["rule"]: f for f in report["findings"] if f["operator"] == "MatMulV2"}
    assert "at-memory-roof" in on_matmul
    assert "M = 8" in on_matmul["skinny-matmul"]["message"]
    assert on_matmul["mac-ratio-low"]["explained_by"]


def test_the_cache_pool_is_not_taken_for_traffic(report):
    # Its two pools hold 2 GiB, of which a launch reads 32 MiB.
    on_cache = {"FusedInferAttentionScore", "ReshapeAndCache"}
    rules = {finding["rule"] for finding in report["findings"] if finding["operator"] in on_cache}
    assert "memory-bound" in rules
    assert rules <= REMARKS - {"at-memory-roof"}


def test_the_norms_are_told_their_fused_operator(report):
    chain = only(report, "fusable-chain")
    assert "torch_npu.npu_rms_norm" in chain["fix"]
    # Two in each of 8 layers, and one before the head.
    assert [kernel["calls"] for kernel in chain["kernels"]] == [17]
