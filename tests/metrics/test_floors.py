"""Floors, targets and allowances, each against a calculation by hand or a real kernel."""

import math

import pandas as pd
import pytest

import advisor
from tests.metrics.launches import M, launch, on_cube
from tests.metrics.tables import kernels, unified
from tests.support import CORPUS, needs_corpus

SQUARE, LARGE = "1024,1024", "16384,16384"
ADD = f"{SQUARE};{SQUARE}", SQUARE
POOL = "9000,128,1024"
# A 910B3 with the faster memory, in bytes and operations a microsecond.
DRAM, L2, CUBE = 1750e3, 7780e3, 20 * 1800 * 8192


def one(tmp_path, row, **options):
    return kernels(tmp_path / "PROF_1", [row], **{"soc": "910B3@1750", **options}).iloc[0]


def busy(vec):
    return {"aiv": {"vec": vec, "mte2": 0.9}}


def test_the_floor_takes_l2_and_the_target_main_memory(tmp_path):
    add = one(tmp_path, launch("Add", *ADD))
    assert add.floor_us == pytest.approx(6 * M / L2)
    assert (add.floor_bound, add.target_us) == ("memory", pytest.approx(2 + 6 * M / DRAM))
    assert add.gap_us == pytest.approx(5000 - add.target_us)


def test_l2_holds_only_so_much(tmp_path):
    add = one(tmp_path, launch("Add", f"{LARGE};{LARGE}", LARGE))
    assert add.floor_us == pytest.approx((1536 - 2 * 192) * M / DRAM)


def test_a_product_is_bound_by_the_cube_unit(tmp_path):
    product = one(tmp_path, on_cube("MatMulV3", "512,1024;1024,2048", "512,2048"))
    cube_us = 2 * 512 * 1024 * 2048 / CUBE
    assert (product.floor_bound, product.floor_us) == ("cube", pytest.approx(cube_us / 1.05))
    assert product.target_us == pytest.approx(5 + cube_us)
    assert product.efficiency == pytest.approx((5 + cube_us) / 5000)
    assert product.arithmetic_intensity == pytest.approx(2048 / 7)


def test_of_two_possible_memories_the_floor_takes_the_faster_and_the_target_the_slower(tmp_path):
    add = one(tmp_path, launch("Add", *ADD), soc="910B3")
    assert (add.floor_us, add.target_us) == pytest.approx((6 * M / L2, 2 + 6 * M / 1300e3))


@pytest.mark.parametrize("vec", [0, 0.1, 0.99])
def test_busy_time_is_no_floor_and_hides_no_slow_kernel(tmp_path, vec):
    custom = one(tmp_path, launch("my_kernel", *ADD, unit=busy(vec)))
    assert custom.floor_us == pytest.approx(6 * M / L2)
    assert math.isnan(custom.compute_floor_us)
    assert custom.beyond_allowance


@pytest.mark.parametrize(("vec", "slow"), [(0.95, False), (0.2, True)])
def test_unknown_arithmetic_may_take_ten_times_its_bytes(tmp_path, vec, slow):
    us = 10 * 1536 * M / DRAM
    custom = one(tmp_path, launch("my_kernel", f"{LARGE};{LARGE}", LARGE, us=us, unit=busy(vec)))
    assert custom.beyond_allowance == slow


@pytest.mark.parametrize(
    ("op", "more", "allowance"),
    [
        ("Neg", {}, 2),
        ("my_kernel", {}, 2),
        ("Neg", {"Op Name": "aclnnNeg_NegAiCore_Neg"}, 4),
        ("Transpose", {}, 10),
        ("my_scatter", {}, 30),
        ("MY_SORT", {}, 30),
    ],
)
def test_each_kind_of_work_has_an_allowance(tmp_path, op, more, allowance):
    allowed_us = allowance * (2 + 1024 * M / DRAM)
    for factor in (0.99, 1.01):
        row = launch(op, LARGE, LARGE, us=round(factor * allowed_us), unit=busy(0.001), **more)
        assert one(tmp_path / str(factor), row).beyond_allowance == (factor > 1)


def test_waiting_and_a_few_microseconds_prove_nothing(tmp_path):
    rows = [launch("MatmulAllReduce", *ADD), launch("Add", "8;8", "8", us=21)]
    assert not kernels(tmp_path, rows).beyond_allowance.any()


def test_a_pool_that_cannot_have_been_read_leaves_only_a_floor(tmp_path):
    row = on_cube("PagedAttentionMaskNdKernel", f"1,8,128;{POOL};{POOL}", "1,8,128", us=40)
    paged = one(tmp_path, row)
    assert (paged.cost_basis, paged.floor_us) == ("built-in", pytest.approx(2048 / L2))
    assert paged[["target_us", "efficiency", "cost_bytes"]].isna().all()


def test_without_believable_bytes_there_is_no_floor(tmp_path):
    rows = [launch("Mul", None, None), launch("my_kernel", f"{POOL};{POOL}", "1,8,128", us=40)]
    assert kernels(tmp_path, rows)[["floor_us", "efficiency"]].isna().all(axis=None)


def test_a_call_that_a_310p_splits_counts_once(tmp_path):
    shapes = {f"{end} Shapes": f'"{SQUARE}"' for end in ("Input", "Output")}
    shapes |= {f"{end} Data Types": "FLOAT" for end in ("Input", "Output")}
    on_ai_cores = unified("Swish", 100, vec=0.5, mte2=0.5) | shapes
    on_vector_cores = unified("Swish", 100, blocks=7, cores=7, vec=0.5, mte2=0.5) | shapes
    rows = [on_ai_cores, on_vector_cores | {"Task Type": "AI_VECTOR_CORE"}]
    rows.append(on_ai_cores | {"Op Name": "whole", "OP Type": "Exp"})
    table = kernels(tmp_path, rows, recorded=False, soc="310P3")
    split, whole = table.loc["Swish"].sort_values("block_dim"), table.loc["whole"]
    assert split.work_share.tolist() == pytest.approx([7 / 15, 8 / 15])
    assert (split.cost_bytes.sum(), whole.cost_bytes) == pytest.approx((8 * M, 8 * M))
    # They run at once: on 15 cores of 64 lanes, and on one memory.
    assert split.compute_floor_us.tolist() == pytest.approx([4 * M / (15 * 64 * 1080)] * 2)
    assert split.memory_floor_us.tolist() == pytest.approx([8 * M / 204e3] * 2)


@pytest.fixture(scope="module")
def real():
    """The kernels of every capture in the corpus that is not a made-up fault, by `source`."""
    tables, paths = [], [*CORPUS.glob("ascend/*/"), *CORPUS.glob("traces/*/")]
    paths += [*CORPUS.glob("kernels/*/*/"), *CORPUS.glob("models/*/"), CORPUS / "suite/main"]
    while paths:
        path = paths.pop()
        source = path.relative_to(CORPUS).as_posix()
        # These tables do not reveal their chip.
        options = {"soc": "910B"} if "mindspore-910" in source else {}
        try:
            table = advisor.load(path, **options).kernels
        except advisor.AdvisorError:
            paths += [part for part in path.iterdir() if part.is_dir()] if path.is_dir() else []
            paths += path.glob("*.csv.gz")
        else:
            tables.append(table.filter(COLUMNS).assign(source=source))
    return pd.concat(tables, ignore_index=True)


COLUMNS = (
    *("operator", "family", "cost_basis", "cost_flops", "achieved_tflops", "peak_tflops"),
    *("floor_us", "duration_us", "min_us", "total_us", "waits_for_peers", "input_shapes"),
)


@needs_corpus
def test_no_real_kernel_beats_its_floor(real):
    assert real.floor_us.notna().sum() > 3000
    # A floor that the median launch beats would be withdrawn as impossible.
    assert real[real.cost_basis == "impossible"].operator.tolist() == []
    assert real[real.floor_us > real.min_us].operator.tolist() == []


@needs_corpus
def test_real_convolutions_stay_under_the_peak(real):
    rows = real[real.source.str.contains("mindspore") & real.operator.str.contains("Conv2D")]
    assert len(rows) == 140
    assert (rows.achieved_tflops < rows.peak_tflops).all()


@needs_corpus
def test_vendor_operators_in_inference_have_formulas(real):
    rows = real[real.source.str.match("models/(vllm|310p)") & (real.waits_for_peers != 1)]
    # The 310P models bring their own Qwen operators, and Triton kernels end in `_kernel`.
    vendor = ~rows.operator.str.contains("^Qwen|_kernel$")
    lacking = vendor & ~rows.cost_basis.isin(["built-in", "no-peak", "no-shapes"])
    lacking |= vendor & (rows.family == "unknown")
    totals = rows.total_us.groupby(rows.source).sum()
    shares = (rows.total_us * lacking).groupby(rows.source).sum() / totals
    assert len(shares) >= 6
    assert shares.max() < 0.1


@needs_corpus
def test_a_declared_cost_has_a_floor_under_the_library_kernel():
    folder = CORPUS / "faults/declared-cost"
    div = advisor.load(folder / "div.csv", config=folder / "advisor.toml").kernels.iloc[0]
    assert div.floor_us < 57.6
    assert div.beyond_allowance
