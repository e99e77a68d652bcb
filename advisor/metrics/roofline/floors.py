"""The least time in which the chip could do each kernel's work."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from advisor.catalog.chips import families
from advisor.catalog.costs import DETAILS, UNKNOWN, Cost
from advisor.catalog.thresholds import Thresholds
from advisor.expr import Labels
from advisor.metrics.roofline.peaks import highest_peaks, lowest_peaks, work_share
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
    columns = {"launch_us": launch, **_floors(kernels, work, chip_family, limits)}
    return with_columns(kernels, columns | _descriptions(work, used_cube, limits))


def _floors(
    kernels: pd.DataFrame, work: Work, chip_family: Labels, limits: Thresholds
) -> dict[str, object]:
    """The floor, from the least work at the highest peaks, and the terms of the target."""
    duration, share = numbers(kernels, "duration_us"), work_share(kernels)
    lowest = lowest_peaks(kernels, chip_family)
    highest = highest_peaks(kernels, lowest)
    peak = lowest.tflops(chip_family, work.on_cube, work.dtype)
    margin = np.where(work.on_cube, limits["cube_peak_margin"], limits["vector_peak_margin"])
    highest_peak = highest.tflops(chip_family, work.on_cube, work.fastest_dtype) * margin

    least_bytes, least_flops = (work.figures[f"least_{n}"] * share for n in ("bytes", "flops"))
    floor = np.fmax(highest.least_us(least_bytes), least_flops / highest_peak / 1e6)
    impossible = floor > duration
    believed = work.modelled & work.fits & ~impossible

    bytes_, flops = work.figures["bytes"], work.figures["flops"] * share
    compute = np.where(flops == 0, 0, flops / peak / 1e6)
    transfer_us = duration * limits["memory_peak_margin"]
    # The slow end of a range can be far more than was done, as with a whole KV cache pool.
    too_much = (compute > duration * margin) | _cannot_move(kernels, bytes_, transfer_us)
    reached = believed & (work.exact | ~too_much)
    known = believed & ~np.isnan(lowest.dram_gb_per_s + compute)

    # A kernel need not touch all that it lists, which only main memory's peak can bring to light.
    listed_floor = highest.least_us(work.listed_bytes * share)
    listed_floor[np.isnan(lowest.dram_gb_per_s)] = np.nan
    overstated = _cannot_move(kernels, work.listed_bytes, transfer_us * _transfer_share(kernels))
    listed = np.where(believed | overstated | (listed_floor > duration), np.nan, work.listed_bytes)
    least_bytes = np.where(believed, least_bytes, listed * share)
    bytes_ = np.where(reached, bytes_, listed)
    # The two tasks of a split call share the memory, so each needs the time of the whole.
    memory = bytes_ / lowest.dram_gb_per_s / 1e3
    described = work.has_shapes | believed
    cube_busy, vector_busy = _busy_us(kernels)
    busy = np.fmax(cube_busy, vector_busy)
    compute = np.where(reached, compute, np.where(described, np.nan, busy))
    on_cube = np.where(known, work.on_cube, cube_busy > np.nan_to_num(vector_busy))
    larger = np.maximum(memory, np.nan_to_num(np.where(known, compute, busy)))
    return {
        "cost_quality": _first(exact=known & work.exact, bounded=known, unknown=described),
        "cost_basis": _first(
            declared=known & work.declared,
            inferred=known & work.guessed,
            built_in=known,
            no_peak=believed,
            no_shapes=~described,
            no_formula=~work.modelled,
            odd_shapes=~work.fits,
            impossible=impossible,
        ),
        "work_share": np.where(described, share, np.nan),
        "cost_bytes": bytes_ * share,
        "cost_flops": np.where(reached, flops, np.nan),
        "least_bytes": least_bytes,
        "least_flops": np.where(believed, least_flops, np.nan),
        "peak_tflops": np.where(work.modelled | work.on_cube, peak, np.nan),
        "floor_us": np.where(believed, floor, np.where(listed > 0, listed_floor, np.nan)),
        "memory_floor_us": memory,
        "compute_floor_us": compute,
        "busy_compute_us": busy,
        "busy_cube_us": cube_busy,
        "floor_bound": _first(
            memory=memory == larger, cube=on_cube & (larger >= 0), vector=larger >= 0
        ),
    }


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
