"""Costs that are unknown or declared, and what else shapes say."""

# ruff: noqa: E501

import math

import pytest

from advisor.catalog.costs import builtin_costs
from tests.metrics.launches import M, launch, named, on_cube
from tests.metrics.tables import kernels
from tests.support import ROOT, run, write_prof

# fmt: off
# The launch, and why its cost is unknown.
UNKNOWN = {
    "custom": (launch("my_kernel", "1024,1024", "1024,1024"), "no-formula"),
    "unique": (launch("Unique", "1024,1024", "1024,1024"), "no-formula"),
    "a product by name only": (launch("gemm_pack", "1024,1024", "1024,1024"), "no-formula"),
    "K disagrees": (on_cube("MatMul", "512,1024;4096,2048", "512,2048"), "odd-shapes"),
    "dynamic": (launch("Add", "-1,1024;-1,1024", "-1,1024"), "odd-shapes"),
    "above the peak": (on_cube("MatMul", "8192,8192;8192,8192", "8192,8192", us=1000), "impossible"),
    "level 0": (launch("Mul", None, None), "no-shapes"),
}

TYPED = {
    "matmul": on_cube("MatMulV3", "512,1024;1024,2048", "512,2048"),
    "custom product": on_cube("MatmulCustom", "512,1024;1024,2048", "512,2048"),
    "int8": on_cube("QuantBatchMatmulV3", "512,1024;1024,2048", "512,2048", "INT8;INT8 -> BF16"),
    "fp32": on_cube("MatMul", "256,256;256,256", "256,256", dtype="FLOAT"),
    "hf32": on_cube("MatMul", "512,256;256,256", "512,256", dtype="FLOAT", **{"HF32 Eligible": "YES"}),
    "odd rows": on_cube("MatMul", "1024,1024;1024,4095", "1024,4095"),
}
# fmt: on


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    rows = {name: entry[0] for name, entry in UNKNOWN.items()} | TYPED
    return kernels(tmp_path_factory.mktemp("costs"), named(rows), soc="910B3@1750")


@pytest.mark.parametrize("name", UNKNOWN)
def test_an_unknown_cost_says_why(table, name):
    assert table.loc[name].cost_basis == UNKNOWN[name][1]
    assert math.isnan(table.loc[name].cost_flops)


def test_a_cost_from_a_custom_name_says_so(table):
    assert table.loc[["matmul", "custom product"]].cost_basis.tolist() == ["built-in", "inferred"]
    assert table.loc["a product by name only"].launch_us == 2


@pytest.mark.parametrize(("name", "rate"), [("int8", 2), ("hf32", 1 / 2), ("fp32", 1 / 4)])
def test_the_cube_peak_follows_the_data_type(table, name, rate):
    assert table.loc[name].peak_tflops == pytest.approx(rate * 294.912)


def test_rows_that_straddle_memory_lines_are_found(table):
    assert table.loc["odd rows"].unaligned_row_bytes == 4095 * 2
    assert table.loc["matmul"].unaligned_row_bytes == 0


DECLARED = """\
version: 1
costs:
  - operators: FUSED_*
    family: elementwise
    let:
      rows: in0_elements / in0_last
    bytes: in0_bytes + out0_bytes + 4 * rows
    flops: 3 * in0_elements
  - {operators: copy_kernel, bytes: 350e6}
  - {operators: Exp, quality: bounded, bytes: 2 * input_bytes + output_bytes, least_bytes: bytes / 3}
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
    assert (exp.least_bytes, fused.least_bytes) == (2 * M, 4 * M + 4096)


def test_a_let_may_have_the_name_of_a_key(tmp_path):
    entry = "{operators: k, let: {bytes: 1000, flops: 7}, bytes: 2 * bytes, least_bytes: bytes}"
    (costs := tmp_path / "costs.yaml").write_text(f"version: 1\ncosts: [{entry}]")
    row = kernels(tmp_path / "PROF_1", [launch("k", None, None)], cost_files=[costs]).loc["k"]
    assert (row.cost_bytes, row.least_bytes, row.cost_flops) == (2000, 1000, 0)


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
