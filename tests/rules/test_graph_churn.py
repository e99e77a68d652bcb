"""Families of kernels that are judged together, and chains that could be fused."""

import pytest

from tests.rules.steps import cast, marked, matmul, only, report_on, rest_of_model, vector
from tests.support import findings

CHURN = {"Cast": "cast-churn", "TransData": "transdata-churn", "Transpose": "copy-churn"}


@pytest.mark.parametrize(("op", "rule"), CHURN.items())
def test_a_tenth_of_a_model_is_churn(tmp_path, op, rule):
    finding = only(report_on(tmp_path, [vector(op, 100), *rest_of_model(900)] * 3), rule)
    assert (finding["severity"], finding["saving_us"]) == ("medium", 300)
    assert "10%" in finding["message"]


@pytest.mark.parametrize(("op", "rule"), CHURN.items())
def test_a_benchmark_of_the_operator_is_not_churn(tmp_path, op, rule):
    inputs = [vector("Fill", 30), vector("DSARandomNormal", 300)]
    assert not findings(report_on(tmp_path, [*inputs, *[vector(op, 100)] * 20]), rule)


@pytest.mark.parametrize(("op", "rule"), CHURN.items())
def test_conversions_in_the_first_step_alone_are_not_churn(tmp_path, op, rule):
    step = rest_of_model(1000)
    assert not findings(report_on(tmp_path, marked([vector(op, 100)] * 8 + step, step, step)), rule)


def test_shapes_that_change_with_each_step_are_still_churn(tmp_path):
    steps = [[vector("TransData", 100, f"{n},1024"), *rest_of_model(900)] for n in (64, 96, 128)]
    assert only(report_on(tmp_path, marked(*steps)), "transdata-churn")["saving_us"] == 200


def test_a_few_casts_count_only_where_they_undo_each_other(tmp_path):
    def report(second):
        return report_on(tmp_path, [cast(20, "FLOAT16", "FLOAT"), *rest_of_model(1960), second])

    finding = only(report(cast(20, "FLOAT", "FLOAT16")), "cast-churn")
    assert (finding["severity"], finding["saving_us"]) == ("low", 40)
    assert not findings(report(cast(20, "FLOAT", "INT32")), "cast-churn")


def test_copy_churn_gathers_the_slow_copies(tmp_path):
    report = report_on(tmp_path, [vector("Transpose", 60), *rest_of_model(540)])
    assert only(report, "slow-layout-op")["explained_by"] == "copy-churn"


@pytest.mark.parametrize(
    ("kernel", "matmul_dtype", "savings"),
    [
        (vector("Mul", 50, dtype="FLOAT"), "FLOAT16", [200]),
        (vector("Mul", 50, dtype="FLOAT"), "FLOAT", []),
        (vector("Mul", 50, "4194304", dtype="FLOAT"), "FLOAT16", []),
        (vector("Addcdiv", 50, dtype="FLOAT"), "FLOAT16", []),
    ],
    ids=["activations", "an fp32 model", "a flat gradient buffer", "the optimiser"],
)
def test_fp32_activations(tmp_path, kernel, matmul_dtype, savings):
    layer = [kernel, vector("Softmax", 20), matmul(200, dtype=matmul_dtype)]
    found = findings(report_on(tmp_path, layer * 8), "fp32-activations")
    assert [finding["saving_us"] for finding in found] == savings


def test_tiny_kernels_are_counted_by_the_step(tmp_path):
    def step(launches):
        return [*[vector("Add", 4, "8,128", gap_us=1)] * launches, *rest_of_model(400)]

    storm = only(report_on(tmp_path, marked(step(100), step(100))), "tiny-kernel-storm")
    # 2 us to launch and 1 us of gap, 200 times. The capture and its second step start with no gap.
    assert (storm["severity"], storm["saving_us"]) == ("medium", 598)
    assert not findings(report_on(tmp_path, marked(*[step(60)] * 4)), "tiny-kernel-storm")


def chain(middle=None):
    return [vector("Mul", 30), vector("Add", 40) | (middle or {}), vector("Gelu", 30)]


def test_a_chain_saves_all_but_its_slowest_member(tmp_path):
    finding = only(report_on(tmp_path, [*chain(), *rest_of_model(900)] * 5), "fusable-chain")
    assert (finding["subject"], finding["severity"]) == ("Mul -> Add -> Gelu", "medium")
    assert finding["saving_us"] == 5 * (100 - 40)


@pytest.mark.parametrize(
    "kernels",
    [
        chain({"Output Shapes": '"4096,8"'}),
        chain({"Stream ID": 7}),
        [vector("Mul", 30), vector("Add", 40), matmul(50), vector("Gelu", 30)],
        [vector("Add", 40)] * 3,
    ],
    ids=["another shape", "another stream", "a matmul between", "one kernel in a loop"],
)
def test_what_is_no_chain(tmp_path, kernels):
    assert not findings(report_on(tmp_path, [*kernels, *rest_of_model(900)] * 5), "fusable-chain")


def test_another_stream_does_not_break_a_chain(tmp_path):
    first, *others = chain()
    rows = [first, matmul(50, **{"Stream ID": 7}), *others, *rest_of_model(900)] * 5
    assert only(report_on(tmp_path, rows), "fusable-chain")["saving_us"] == 300


def test_a_filter_does_not_make_neighbours(tmp_path):
    rows = [row for kernel in chain() for row in (kernel, matmul(50))] * 5
    assert not findings(report_on(tmp_path, rows, "--exclude-op", "MatMul*"), "fusable-chain")


@pytest.mark.parametrize(
    ("operators", "name", "fused"),
    [
        ("Pows ReduceMean Add Rsqrt Mul Cast Mul", "RMSNorm", "npu_rms_norm"),
        ("ReduceMean Sub Square ReduceMean Add Sqrt RealDiv Mul Add", "LayerNorm", "layer_norm"),
        ("Mul Slice Slice Neg ConcatD Mul Add", "RoPE", "npu_rotary_mul"),
        ("Swish Mul", "SwiGLU", "npu_swiglu"),
        ("SiLU mul", "SwiGLU", "npu_swiglu"),
        ("BatchMatMulV2 Muls Add SoftmaxV2 BatchMatMulV2", "attention", "npu_fusion_attention"),
        ("Lerp Muls Addcmul Sqrt RealDiv Adds Addcdiv", "Adam", "NpuFusedAdamW"),
    ],
)
def test_a_known_pattern_names_its_fused_operator(tmp_path, operators, name, fused):
    rows = [*(vector(op, 30) for op in operators.split()), *rest_of_model(900)] * 5
    finding = only(report_on(tmp_path, rows), "fusable-chain")
    assert finding["subject"] == name
    assert fused in finding["fix"].split("\n\n")[0]
    # Attention keeps both of its matmuls.
    left = 2 if name == "attention" else 1
    assert finding["saving_us"] == 5 * 30 * (len(operators.split()) - left)
