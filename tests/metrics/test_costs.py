"""Bytes, operations and floors, each against a calculation by hand."""

# ruff: noqa: E501

import math

import pytest

from advisor.catalog.costs import builtin_costs
from tests.metrics.tables import kernels
from tests.support import ROOT, run, task, write_prof

M = 1024 * 1024
CUBE = {"aic": {"mac": 0.5, "mte2": 0.9}}
VECTOR = {"aiv": {"vec": 0.1, "mte2": 0.9}}


def launch(op, inputs, outputs, types=None, us=5000, unit=VECTOR, **more):
    row = task(op, us, inputs=inputs, outputs=outputs, **unit, **more)
    if types:
        row["Input Data Types"], row["Output Data Types"] = types.split(" -> ")
    return row


def on_cube(*args, **more):
    return launch(*args, unit=CUBE, **more)


NZ = {"Input Formats": "ND;FRACTAL_NZ"}
NCHW = {"Input Formats": "NCHW;NCHW", "Output Formats": "NCHW"}
HEADS = "2,8,1024,128"

# fmt: off
# The launch, then its family, quality, bytes and operations. Tensors are fp16 unless typed.
WORKED = {
    "matmul": (on_cube("MatMulV3", "512,1024;1024,2048", "512,2048"), "matmul", "exact", 2 * (M / 2 + 2 * M + M), 2 * 512 * 1024 * 2048),
    "both transposed": (on_cube("MatMulV2", "1024,512;2048,1024", "512,2048"), "matmul", "exact", 7 * M, 2 * 512 * 1024 * 2048),
    "NZ weights": (on_cube("MatMul", "512,1024;128,64,16,16", "512,2048", **NZ), "matmul", "exact", 7 * M, 2 * 512 * 1024 * 2048),
    "a shared operand": (on_cube("BatchMatMulV2", "8,128,256;256,512", "8,128,512"), "matmul", "exact", 2 * (8 * 128 * 256 + 256 * 512 + 8 * 128 * 512), 2 * 8 * 128 * 256 * 512),
    "int8": (on_cube("QuantBatchMatmulV3", "512,1024;1024,2048;2048", "512,2048", "INT8;INT8;FLOAT -> BF16"), "matmul", "exact", M / 2 + 2 * M + 8192 + 2 * M, 2 * 512 * 1024 * 2048),
    "four rows wake four experts": (on_cube("GroupedMatmul", "4,1024;64,1024,1024", "4,1024"), "matmul", "bounded", 2 * (4096 + 4 * M + 4096), 2 * 4 * M),
    "convolution": (on_cube("Conv2D", "8,64,56,56;128,64,3,3", "8,128,56,56", **NCHW), "convolution", "bounded", 2 * (8 * 192 * 56 * 56 + 128 * 64 * 9), 2 * 8 * 128 * 56 * 56 * 64 * 9),
    "attention": (on_cube("PromptFlashAttention", f"{HEADS};{HEADS};{HEADS};2048,2048", HEADS), "attention", "bounded", 4 * 2 * 2 * M, 2 * 2 * 8 * M * 256),
    "a broadcast": (launch("Add", "1024,1024;1024", "1024,1024"), "elementwise", "exact", 4 * M + 2048, M),
    "exp": (launch("Exp", "1024,1024", "1024,1024"), "elementwise", "exact", 4 * M, 4 * M),
    "cast": (launch("Cast", "1024,1024", "1024,1024", "FLOAT -> BF16"), "cast", "exact", 6 * M, M),
    "reduction": (launch("ReduceSumD", "1024,1024", "1024"), "reduction", "exact", 2 * M + 2048, M),
    "pooling": (launch("MaxPoolV3", "4,64,64,64", "4,64,32,32"), "pooling", "bounded", 2 * (M + M / 4), 9 * M / 4),
    "norm": (launch("RmsNorm", "1024,1024;1024", "1024,1024"), "norm", "exact", 4 * M + 2048, 6 * M),
    "long rows are read thrice": (launch("SoftmaxV2", "16,65536", "16,65536"), "norm", "bounded", 8 * M, 6 * M),
    "transdata": (launch("TransData", "1024,1024", "64,64,16,16"), "transdata", "exact", 4 * M, 0),
    "transpose": (launch("TransposeD", "512,2048", "2048,512"), "copy", "exact", 4 * M, 0),
    "a slice reads its part": (launch("SliceD", "1024,8192", "1024,1024"), "copy", "exact", 4 * M, 0),
    "a gather reads its rows": (launch("GatherV2", "100000,1024;1024", "1024,1024", "FLOAT16;INT32 -> FLOAT16"), "gather", "exact", 4 * M + 4096, 0),
    "a cache is barely touched": (launch("ReshapeAndCache", "64,8,128;64,8,128;900,128,8,128;900,128,8,128;64", "900,128,8,128", "BF16;BF16;BF16;BF16;INT32 -> BF16"), "scatter", "exact", 2 * 2 * 65536 * 2 + 256, 0),
    "fill": (launch("ZerosLike", "1024,1024", "1024,1024"), "fill", "exact", 2 * M, 0),
    "optimiser": (launch("ApplyAdamW", "1048576;1048576;1048576;1048576", None, dtype="FLOAT"), "optimizer", "exact", 7 * 4 * M, 10 * M),
}

# The launch, and why its cost is unknown.
UNKNOWN = {
    "custom": (launch("my_kernel", "1024,1024", "1024,1024"), "no-formula"),
    "sort": (launch("Sort", "1024,1024", "1024,1024"), "no-formula"),
    "cache pool": (on_cube("IncreFlashAttention", "1,8,128;9000,128,1024;9000,128,1024", "1,8,128", us=40), "no-formula"),
    "K disagrees": (on_cube("MatMul", "512,1024;4096,2048", "512,2048"), "odd-shapes"),
    "dynamic": (launch("Add", "-1,1024;-1,1024", "-1,1024"), "odd-shapes"),
    "above the peak": (on_cube("MatMul", "8192,8192;8192,8192", "8192,8192", us=1000), "impossible"),
    "level 0": (launch("Mul", None, None), "no-shapes"),
}

TYPED = {
    "fp32": on_cube("MatMul", "256,256;256,256", "256,256", dtype="FLOAT"),
    "hf32": on_cube("MatMul", "512,256;256,256", "512,256", dtype="FLOAT", **{"HF32 Eligible": "YES"}),
    "odd rows": on_cube("MatMul", "1024,1024;1024,4095", "1024,4095"),
}
# fmt: on


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    rows = {name: entry[0] for name, entry in (WORKED | UNKNOWN).items()} | TYPED
    named = [row | {"Op Name": name} for name, row in rows.items()]
    return kernels(tmp_path_factory.mktemp("costs"), named, soc="910B3@1750")


@pytest.mark.parametrize("name", WORKED)
def test_the_work_is_what_the_shapes_imply(table, name):
    row = table.loc[name]
    assert (row.family, row.cost_quality, row.cost_bytes, row.cost_flops) == WORKED[name][1:]


def test_every_family_with_a_formula_has_a_worked_case():
    costed = {cost.family for cost in builtin_costs() if cost.entry.quality != "unknown"}
    assert costed == {entry[1] for entry in WORKED.values()}


@pytest.mark.parametrize("name", UNKNOWN)
def test_an_unknown_cost_says_why(table, name):
    assert table.loc[name].cost_basis == UNKNOWN[name][1]
    assert math.isnan(table.loc[name].cost_flops)


def test_the_target_is_the_launch_and_the_slower_of_memory_and_compute(table):
    product, add = table.loc["matmul"], table.loc["a broadcast"]
    cube_us = 2 * 512 * 1024 * 2048 / (20 * 1800 * 8192)
    assert (product.floor_bound, add.floor_bound) == ("cube", "memory")
    assert product.target_us == pytest.approx(5 + cube_us)
    assert product.efficiency == pytest.approx((5 + cube_us) / 5000)
    assert product.arithmetic_intensity == pytest.approx(2048 / 7)
    assert add.target_us == pytest.approx(2 + (4 * M + 2048) / 1750e3)


@pytest.mark.parametrize(("name", "rate"), [("int8", 2), ("hf32", 1 / 2), ("fp32", 1 / 4)])
def test_the_cube_peak_follows_the_data_type(table, name, rate):
    assert table.loc[name].peak_tflops == pytest.approx(rate * 294.912)


def test_a_custom_kernel_has_a_target_from_its_bytes(table):
    assert table.loc["custom"].cost_bytes == 4 * M
    assert table.loc["custom"].target_us == pytest.approx(2 + 30 / 4 * 4 * M / 1750e3)


@pytest.mark.parametrize("name", ["level 0", "cache pool"])
def test_without_believable_bytes_there_is_no_floor(table, name):
    assert table.loc[name][["floor_us", "efficiency"]].isna().all()


def test_rows_that_straddle_memory_lines_are_found(table):
    assert table.loc["odd rows"].unaligned_row_bytes == 4095 * 2
    assert table.loc["matmul"].unaligned_row_bytes == 0


DECLARED = """\
version: 1
costs:
  - operators: fused_*
    family: elementwise
    let:
      rows: in0_elements / in0_last
    bytes: in0_bytes + out0_bytes + 4 * rows
    flops: 3 * in0_elements
  - {operators: copy_kernel, bytes: 350e6}
  - {operators: Exp, quality: bounded, bytes: 2 * input_bytes + output_bytes}
"""


def test_a_declared_cost_gives_a_floor_even_without_shapes_and_overrides_ours(tmp_path):
    (costs := tmp_path / "costs.yaml").write_text(DECLARED)
    rows = [
        launch("fused_scale", "1024,1024;4096,4096", "1024,1024"),
        launch("copy_kernel", None, None, us=250),
        launch("Exp", "1024,1024", "1024,1024"),
    ]
    table = kernels(tmp_path / "PROF_1", rows, soc="910B3@1750", cost_files=[costs])
    fused, copy, exp = (table.loc[row["Op Name"]] for row in rows)
    assert set(table.cost_basis) == {"declared"}
    assert (fused.cost_bytes, fused.cost_flops) == (4 * M + 4096, 3 * M)
    assert (copy.target_us, copy.at_memory_roof) == (2 + 200, 1)
    assert (exp.family, exp.cost_quality, exp.cost_bytes) == ("elementwise", "bounded", 6 * M)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("bytes: in0_byte", "in0_bytes"),
        ("flop: 3", "flop"),
        ("dtype: FLOAT12", "FLOAT16"),
        ("bytes: open('x')", "open"),
    ],
)
def test_a_wrong_declaration_names_its_file_and_line(tmp_path, line, says):
    (tmp_path / "costs.yaml").write_text(f"version: 1\ncosts:\n  - operators: k\n    {line}\n")
    (config := tmp_path / "advisor.toml").write_text('cost-files = ["costs.yaml"]')
    prof = write_prof(tmp_path / "PROF_1", [launch("k", None, None)])
    done = run("check", prof, "--config", config)
    assert done.code == 2
    assert "costs.yaml:4" in done.stderr
    assert says in done.stderr


def test_every_built_in_formula_compiles():
    assert all("bytes" in cost.formulas for cost in builtin_costs())


def test_the_documented_declarations_work(tmp_path):
    page = (ROOT / "docs/cost-model.md").read_text(encoding="utf-8")
    (costs := tmp_path / "costs.yaml").write_text(page.split("```yaml")[1].split("```")[0])
    rows = [
        launch("rmsnorm_kernel_0", "1024,1024;1024", None),
        on_cube("my_gemm", "512,1024;1024,2048", "512,2048"),
        launch("add_custom", None, None),
    ]
    table = kernels(tmp_path / "PROF_1", rows, cost_files=[costs])
    assert set(table.cost_quality) == {"exact"}
    assert sorted(table.cost_bytes) == [4 * M + 2048, 7 * M, 384 * M]
    assert table.loc["my_gemm"].cost_flops == 2 * 512 * 1024 * 2048
