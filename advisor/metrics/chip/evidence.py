"""What a capture's counters reveal about its chip.

msprof models core time as cycles / clock / blocks x ceil(blocks / cores), and cube_utilization as
100 x cycles / (clock x cores x duration). Both can be solved for the chip.
"""

from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.chips import Variant, families
from advisor.support.columns import Bools, Floats, coded, numbers

TOLERANCE: Final = 0.01
_ROUNDING_US: Final = 0.006
_SHORTEST_US: Final = 0.5
_LEAST_UTILIZATION: Final = 1.0
_LONG_US: Final = 20.0
_ONE_WAVE_BLOCKS: Final = 8
_SLOWEST_MHZ: Final = 400
_MOST_ROWS: Final = 500


class Evidence(Struct, frozen=True):
    """An entry for each kernel, about the side that its block count belongs to."""

    on_vector: Bools
    blocks: Floats
    cycles: Floats
    core_time_us: Floats
    duration_us: Floats
    chip_mhz: float | None
    """The clock times the cube cores."""

    def cores(self, variant: Variant) -> Floats:
        return np.where(self.on_vector, variant.vector_cores, variant.cube_cores) * 1.0

    def fits_utilization(self, variant: Variant) -> bool:
        return near(self.chip_mhz, variant.clock_mhz * variant.cube_cores)

    def timed_rows_that_fit(self, variant: Variant) -> int:
        """How many core times this chip reproduces, or 0 if it is not most of them."""
        timed = (self.core_time_us >= _SHORTEST_US) & (self.blocks > 0)
        waves = np.ceil(self.blocks / np.maximum(self.cores(variant), 1))
        expected = self.cycles / variant.clock_mhz / self.blocks * waves
        close = np.abs(expected - self.core_time_us) <= TOLERANCE * expected + _ROUNDING_US
        fitting = int((close & timed).sum())
        return fitting if 2 * fitting > timed.sum() else 0

    def has_enough_cores(self, variant: Variant) -> bool:
        """Whether the chip has as many cores as the counted cycles need."""
        possible = self.cores(variant) * variant.clock_mhz * self.duration_us
        return not ((self.duration_us >= _LONG_US) & (self.cycles > 1.05 * possible)).any()

    def launches_one_block_a_core(self, variant: Variant) -> bool:
        """Whether a block count equals its cores. Powers of two are common on any chip."""
        return bool(((self.blocks == self.cores(variant)) & (np.log2(self.blocks) % 1 > 0)).any())

    def clock_mhz(self) -> float | None:
        """The clock, from the launches with the fewest blocks, if those surely took one wave."""
        usable = (self.core_time_us >= _SHORTEST_US) & (self.blocks <= _ONE_WAVE_BLOCKS)
        usable &= self.cycles > 0
        if not usable.any():
            return None
        usable &= self.blocks == self.blocks[usable].min()
        longest = np.flatnonzero(usable)[self.core_time_us[usable].argmax()]
        clock = self.cycles[longest] / self.blocks[longest] / self.core_time_us[longest]
        return float(round(clock)) if clock >= _SLOWEST_MHZ else None


def near(measured: float | None, expected: float) -> bool:
    return measured is not None and abs(measured - expected) <= TOLERANCE * expected


def gather_evidence(kernels: pd.DataFrame) -> Evidence:
    """The evidence of the longest kernels, whose figures are rounded least."""
    rows = np.argsort(-numbers(kernels, "duration_us"), kind="stable")[:_MOST_ROWS]
    split = _has(kernels, "aic_total_cycles", "aiv_total_cycles")

    def column(name: str) -> Floats:
        values = numbers(kernels, name)[rows]
        return np.where(values > 0, values, np.nan)

    def either(sided: str, unified: str) -> Floats:
        return column(sided if split else unified)

    codes, types = coded(kernels, "task_type")
    task_type = np.array([*types, ""])[codes[rows]]
    cube_cycles, vector_cycles = (
        either("aic_total_cycles", "total_cycles"),
        column("aiv_total_cycles"),
    )
    on_vector = (vector_cycles > 0) & (np.isnan(cube_cycles) | (task_type == "MIX_AIV"))
    # A vector kernel launched as mixed counts its idle cube blocks in block_dim.
    secondary = on_vector & (task_type == "MIX_AIC")
    duration, utilization = column("duration_us"), column("cube_utilization")
    chip_mhz = (100 * cube_cycles / (utilization * duration))[utilization >= _LEAST_UTILIZATION]
    chip_mhz = chip_mhz[np.isfinite(chip_mhz)]
    return Evidence(
        on_vector=on_vector,
        blocks=np.where(secondary, column("mix_block_dim"), column("block_dim")),
        cycles=np.where(on_vector, vector_cycles, cube_cycles),
        core_time_us=np.where(
            on_vector, column("aiv_time_us"), either("aic_time_us", "aicore_time_us")
        ),
        duration_us=duration,
        chip_mhz=float(np.median(chip_mhz)) if len(chip_mhz) else None,
    )


def possible_families(kernels: pd.DataFrame, per_block: bool) -> list[str]:
    """The families whose exporter writes these columns. `msprof op` does not tell A2 from 950."""
    split = [name for name, family in families().items() if family.split]
    if _has(kernels, "aic_fixpipe_ratio") and not per_block:
        return ["950" if _has(kernels, "aic_mte3_ratio") else "A2"]
    if _has(kernels, "aic_total_cycles", "aiv_total_cycles"):
        return split
    if _has(kernels, "fixpipe_ratio"):
        return ["310B"]
    if _has(kernels, "total_cycles"):
        return [name for name in families() if name not in split]
    return split if any(t.startswith("MIX_AI") for t in coded(kernels, "task_type")[1]) else []


def _has(kernels: pd.DataFrame, *names: str) -> bool:
    return any(name in kernels and np.isfinite(numbers(kernels, name)).any() for name in names)
