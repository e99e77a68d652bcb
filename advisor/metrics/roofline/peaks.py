"""The rates at which each kernel's chip can move bytes and compute."""

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.chips import (
    CUBE_FLOPS_PER_CYCLE,
    VECTOR_BYTES_PER_CYCLE,
    Variant,
    families,
    variants,
)
from advisor.catalog.tensors import WIDTHS
from advisor.expr import Labels
from advisor.support.columns import Bools, Floats, Texts, coded, numbers, owners, texts


class Peaks(Struct, frozen=True):
    """A chip's figures, for each kernel."""

    dram_gb_per_s: Floats
    l2_gb_per_s: Floats
    l2_mib: Floats
    cube_fp16_tflops: Floats
    vector_gb_per_s: Floats
    """What passes through the Vector units."""

    def tflops(self, chip_family: Labels, on_cube: Bools, dtype: Texts) -> Floats:
        """The peak of each kernel's unit for its data type."""
        codes, dtypes = pd.factorize(dtype)
        # A chip that is not listed has no family, and fp16 is what its peak is stated in.
        rates = [*(families()[name].cube_rates for name in chip_family.values), {"FLOAT16": 1.0}]
        table = np.array([[*(one.get(name, np.nan) for name in dtypes), np.nan] for one in rates])
        width = Labels(codes, list(dtypes)).measure(_vector_width)
        cube = self.cube_fp16_tflops * table[chip_family.codes, codes]
        return np.where(on_cube, cube, self.vector_gb_per_s / width / 1e3)

    def least_us(self, bytes_: Floats) -> Floats:
        """The shortest time for these bytes: L2 can hold inputs before, and results after."""
        beyond_l2 = np.maximum(bytes_ - 2 * self.l2_mib * 2**20, 0)
        # Where L2's bandwidth is not known, the cores' own ports still limit it.
        l2 = np.where(np.isnan(self.l2_gb_per_s), self.vector_gb_per_s, self.l2_gb_per_s)
        return np.asarray(np.fmax(bytes_ / l2, beyond_l2 / self.dram_gb_per_s) / 1e3)


def lowest_peaks(kernels: pd.DataFrame, chip_family: Labels) -> Peaks:
    """The figures of the chip as it was identified, which are the lowest where several fit."""
    unified = chip_family.measure(lambda name: not families()[name].split) == 1
    on_ai_cores = unified & (texts(kernels, "task_type") != "AI_VECTOR_CORE")
    on_ai_cores |= numbers(kernels, "vector_cores") == 0
    cores = np.where(on_ai_cores, numbers(kernels, "cube_cores"), numbers(kernels, "vector_cores"))
    vector = cores * numbers(kernels, "clock_mhz") * VECTOR_BYTES_PER_CYCLE / 1e3
    named = {name: numbers(kernels, name) for name in Peaks.__struct_fields__[:-1]}
    return Peaks(**named, vector_gb_per_s=vector)


def highest_peaks(kernels: pd.DataFrame, lowest: Peaks) -> Peaks:
    """The highest of each figure among the chips that the capture can come from."""
    codes, socs = coded(kernels, "soc")
    table = np.full((len(socs) + 1, len(Peaks.__struct_fields__)), np.nan)
    for row, soc in zip(table, socs, strict=False):
        for chip in variants():
            if {chip.name, chip.full_name, chip.family} & set(soc.split("/")):
                np.fmax(row, _figures(chip), out=row)
    own = (getattr(lowest, name) for name in Peaks.__struct_fields__)
    return Peaks(*map(np.fmax, own, table[codes].T))


def work_share(kernels: pd.DataFrame) -> Floats:
    """The share of its call that each kernel does.

    A 310P can run one call on its AI cores and its vector cores at once. That is two tasks, and
    both list the whole shapes.
    """
    share = np.ones(len(kernels))
    task_type = texts(kernels, "task_type")
    on_vector = task_type == "AI_VECTOR_CORE"
    on_310p = (texts(kernels, "chip_family") == "310P") & (on_vector | (task_type == "AI_CORE"))
    if not (on_310p & on_vector).any():
        return share
    keys = [coded(kernels, name)[0] for name in ("operator", "input_shapes", "input_dtypes")]
    call = [key[on_310p] for key in (owners(kernels), *keys)]
    cores = np.where(on_vector, numbers(kernels, "vector_cores"), numbers(kernels, "cube_cores"))
    blocks = pd.Series(np.fmin(numbers(kernels, "block_dim"), cores)[on_310p])
    on_each = (blocks.where(on_vector[on_310p] == kind) for kind in (True, False))
    both = sum(one.groupby(call).transform("max").to_numpy() for one in on_each)
    share[on_310p] = np.where(blocks > 0, np.nan_to_num(blocks / both, nan=1), 1)
    return share


def _figures(chip: Variant) -> Floats:
    cube = chip.cube_cores * chip.clock_mhz * CUBE_FLOPS_PER_CYCLE / 1e6
    vector = max(chip.vector_cores, chip.cube_cores) * chip.clock_mhz * VECTOR_BYTES_PER_CYCLE / 1e3
    return np.array([chip.dram_gb_per_s, chip.l2_gb_per_s, chip.l2_mib, cube, vector], float)


def _vector_width(dtype: str) -> float:
    """An element's bytes in the Vector unit, which widens bf16 to fp32 and 8 bits to fp16."""
    return 4 if dtype == "BF16" else max(WIDTHS.get(dtype, np.nan), 2)
