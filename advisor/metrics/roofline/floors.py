"""The least time in which the chip could do each kernel's work."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from advisor.catalog.chips import VECTOR_BYTES_PER_CYCLE, families
from advisor.catalog.costs import DETAILS, UNKNOWN, Cost
from advisor.catalog.tensors import WIDTHS
from advisor.catalog.thresholds import Thresholds
from advisor.expr import Labels
from advisor.metrics.roofline.work import Work
from advisor.support.columns import (
    Bools,
    Floats,
    Texts,
    coded,
    divide,
    numbers,
    texts,
    with_columns,
)


def add_roofline(
    kernels: pd.DataFrame, declared: Sequence[Cost], limits: Thresholds
) -> pd.DataFrame:
    """Adds each kernel's cost and floors. It needs the pipe, core-time and chip metrics."""
    chip_family = Labels(*coded(kernels, "chip_family"))
    line_bytes = chip_family.measure(lambda name: families()[name].line_bytes or np.nan)
    work = Work(kernels, declared, line_bytes)
    used_cube = work.on_cube | (numbers(kernels, "mac_ratio") > 0)
    used_cube |= texts(kernels, "working_side") == "aic"
    launch = np.where(used_cube, limits["cube_launch_us"], limits["vector_launch_us"])
    columns = _floors(kernels, work, _peak_tflops(kernels, work, chip_family), launch, limits)
    return with_columns(kernels, columns | _descriptions(work, used_cube, limits))


def _floors(
    kernels: pd.DataFrame, work: Work, peak: Floats, launch: Floats, limits: Thresholds
) -> dict[str, object]:
    """The costs and floors: from the formula where it can be believed, else from busy times."""
    duration, dram = numbers(kernels, "duration_us"), numbers(kernels, "dram_gb_per_s")
    bytes_, flops = work.figures["bytes"], work.figures["flops"]
    compute = np.where(flops == 0, 0, flops / peak / 1e6)
    margin = np.where(work.on_cube, limits["cube_peak_margin"], limits["vector_peak_margin"])
    too_fast = compute > duration * margin
    transfer_us = duration * limits["memory_peak_margin"]
    impossible = too_fast | _cannot_move(kernels, bytes_, transfer_us)
    believed = work.modelled & work.fits & ~impossible
    known = believed & ~np.isnan(dram + compute)

    listed = work.listed_bytes
    overstated = _cannot_move(kernels, listed, transfer_us * _transfer_share(kernels))
    bytes_ = np.where(believed, bytes_, np.where(overstated, np.nan, listed))
    cube_busy, vector_busy = _busy_us(kernels)
    compute = np.where(known, compute, np.fmax(cube_busy, vector_busy))
    on_cube = np.where(known, work.on_cube, cube_busy > np.nan_to_num(vector_busy))
    memory = bytes_ / dram / 1e3
    # Busy time alone is no floor: it would call a copy at the memory's peak inefficient.
    larger = np.maximum(memory, np.nan_to_num(compute))
    described = work.has_shapes | believed
    return {
        "cost_quality": _first(exact=known & work.exact, bounded=known, unknown=described),
        "cost_basis": _first(
            declared=known & work.declared,
            built_in=known,
            no_peak=believed,
            no_shapes=~described,
            no_formula=~work.modelled,
            odd_shapes=~work.fits,
            impossible=impossible,
        ),
        "cost_bytes": bytes_,
        "cost_flops": np.where(believed, flops, np.nan),
        "peak_tflops": np.where(work.modelled | work.on_cube, peak, np.nan),
        "launch_us": launch,
        "memory_floor_us": memory,
        "compute_floor_us": compute,
        "floor_us": launch + larger,
        "floor_bound": _first(
            memory=memory == larger, cube=on_cube & (larger >= 0), vector=larger >= 0
        ),
    }


def _peak_tflops(kernels: pd.DataFrame, work: Work, chip_family: Labels) -> Floats:
    """The chip's peak for each kernel's unit and data type."""
    codes, dtypes = pd.factorize(work.dtype)
    # A chip that is not listed has no family, and fp16 is what its peak is stated in.
    rates = [*(families()[name].cube_rates for name in chip_family.values), {"FLOAT16": 1.0}]
    table = np.array([[*(one.get(dtype, np.nan) for dtype in dtypes), np.nan] for one in rates])
    cube = numbers(kernels, "cube_fp16_tflops") * table[chip_family.codes, codes]

    unified = chip_family.measure(lambda name: not families()[name].split) == 1
    cores = np.where(unified, numbers(kernels, "cube_cores"), numbers(kernels, "vector_cores"))
    lanes = VECTOR_BYTES_PER_CYCLE / Labels(codes, list(dtypes)).measure(_vector_width)
    return np.where(work.on_cube, cube, cores * numbers(kernels, "clock_mhz") * lanes / 1e6)


def _vector_width(dtype: str) -> float:
    """An element's bytes in the Vector unit, which widens bf16 to fp32 and 8 bits to fp16."""
    return 4 if dtype == "BF16" else max(WIDTHS.get(dtype, np.nan), 2)


def _cannot_move(kernels: pd.DataFrame, bytes_: Floats, time_us: Floats) -> Bools:
    """Whether the time is too short for L2, or for main memory and what L2 cannot hold."""
    per_gb_per_s = time_us * 1e3
    beyond_l2 = bytes_ - numbers(kernels, "l2_mib") * 2**20
    return (bytes_ > numbers(kernels, "l2_gb_per_s") * per_gb_per_s) | (
        beyond_l2 > numbers(kernels, "dram_gb_per_s") * per_gb_per_s
    )


def _transfer_share(kernels: pd.DataFrame) -> Floats:
    """The largest share of the duration in which a transfer can have been under way."""
    pipes = ("mte2", "mte3", "fixpipe", "aic_mte2", "aiv_mte2", "aiv_mte3")
    ratios = np.array([numbers(kernels, f"{pipe}_ratio") for pipe in pipes])
    return np.where(np.isnan(ratios[0]), 1, np.minimum(np.nansum(ratios, axis=0), 1))


def _busy_us(kernels: pd.DataFrame) -> tuple[Floats, Floats]:
    """The Cube and the Vector busy time, were it spread over all cores."""
    # A slow clock also lowers occupancy, but one core was at work whatever it reads.
    one_core = divide(np.ones(len(kernels)), numbers(kernels, "cores_available"))
    occupancy = np.nan_to_num(np.maximum(numbers(kernels, "occupancy"), one_core), nan=1)
    time = np.fmin(numbers(kernels, "on_core_us"), numbers(kernels, "duration_us") * occupancy)
    return numbers(kernels, "mac_ratio") * time, numbers(kernels, "vec_ratio") * time


def _descriptions(work: Work, used_cube: Bools, limits: Thresholds) -> dict[str, object]:
    """The metrics that describe a kernel's tensors."""
    # Convolutions and attention have layouts of their own, which `shape_fill` judges.
    plain = work.family.measure(lambda name: name in ("matmul", UNKNOWN)) == 1
    unaligned = np.where(
        plain & used_cube, work.unaligned_row_bytes(limits["least_operand_share"]), 0
    )
    return {
        "family": _categorical(work.family.decode()),
        "input_bytes": work.totals["input_bytes"],
        "output_bytes": work.totals["output_bytes"],
        "data_dtype": _categorical(work.data_dtype),
        "compute_dtype": _categorical(work.dtype),
        "data_elements": work.data_number("elements"),
        "inner_axis_bytes": work.data_number("inner_bytes"),
        "broadcasts": work.broadcasts(),
        "memory_line_bytes": work.totals["line_bytes"],
        "unaligned_row_bytes": np.where(work.has_shapes, unaligned, np.nan),
        **{name: work.figures[name] for name in DETAILS},
    }


def _first(**conditions: Bools) -> object:
    """The name of the first condition that holds, with hyphens."""
    codes = np.select(list(conditions.values()), list(range(len(conditions))), -1)
    return pd.Categorical.from_codes(codes, pd.Index([n.replace("_", "-") for n in conditions]))


def _categorical(labels: Texts) -> object:
    codes, values = pd.factorize(labels)
    return pd.Categorical.from_codes(codes, pd.Index(values.tolist(), dtype=str))
