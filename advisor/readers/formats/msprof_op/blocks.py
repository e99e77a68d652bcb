"""The per-block counters of one `msprof op` launch, made comparable and merged into one task."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import PIPES, SIDES, Metric, scope_metrics, side_name
from advisor.support.columns import Bools, Floats, divide, numbers, texts

_COMPUTE_RATIO: Final = {"aic": "mac_ratio", "aiv": "vec_ratio"}
_ACTIVE_BANDWIDTHS: Final = {
    "gm_to_ub_datas": "mte2",
    "gm_to_l1_datas": "mte2",
    "ub_to_gm_datas": "mte3",
    "l0c_to_gm_datas": "fixpipe",
}
"""Each volume of data, and the pipe that moves it."""
_KIB_PER_US: Final = 2**20 / 1e6
"""What 1 GiB/s moves."""
_ADDED_UP: Final = ("cycles", "count", "KiB")
_LAUNCH_US: Final = 5
_REPLAY_SPREAD: Final = 1.5
_REPLAY_SLACK_US: Final = 2


@dataclass(frozen=True)
class Blocks:
    """The counters of one launch, with a row for each block and sub-block."""

    values: Mapping[str, Floats]
    """By plain metric name. Each row has the figures of its own side."""
    on_vector: Bools

    @property
    def time(self) -> Floats:
        return self.column("aicore_time_us")

    @property
    def slowest(self) -> float:
        return float(np.nanmax(self.time, initial=0))

    @property
    def mixed(self) -> bool:
        return bool(self.on_vector.any() and not self.on_vector.all())

    def column(self, name: str) -> Floats:
        return self.values.get(name, np.full(len(self.on_vector), np.nan))

    def rows_of(self, side: str) -> Bools:
        return self.on_vector if side == "aiv" else ~self.on_vector

    def metrics(self) -> Iterator[tuple[Metric, Floats]]:
        return ((scope_metrics("core")[name], values) for name, values in self.values.items())


def take_blocks(frame: pd.DataFrame, clock_mhz: float) -> Blocks:
    """The blocks in the joined tables of a split chip."""
    timed = np.fmax(numbers(frame, "aiv_time_us"), numbers(frame, "aiv_total_cycles")) > 0
    named = np.array(["vector" in core for core in texts(frame, "core_id")], dtype=bool)
    on_vector = named | timed
    values = {}
    for name, metric in scope_metrics("core").items():
        forms = [name, *(side_name(name, side) for side in metric.sides)]
        if metric.sides and any(form in frame for form in forms):
            # Data volumes have no prefix: they are those of the row's side.
            cube, vector = (numbers(frame, side_name(name, side)) for side in SIDES)
            values[name] = (
                numbers(frame, name) if name in frame else np.where(on_vector, vector, cube)
            )
    blocks = Blocks(values, on_vector)
    from_cycles = blocks.column("total_cycles") / (clock_mhz or np.nan)
    time = np.where(blocks.time >= 0, blocks.time, from_cycles)
    return replace(blocks, values=values | {"aicore_time_us": time})


def add_volumes(blocks: Blocks) -> Blocks:
    """Fills in the data moved, as a pipe's active bandwidth times its busy time.

    So PipeUtilization.csv alone gives the traffic that Memory.csv states.
    """
    values = dict(blocks.values)
    for volume, pipe in _ACTIVE_BANDWIDTHS.items():
        if f"{pipe}_active_bw" in values and volume not in values:
            busy_us = blocks.column(f"{pipe}_time_us")
            moved = blocks.column(f"{pipe}_active_bw") * busy_us * _KIB_PER_US
            values[volume] = np.where(busy_us == 0, 0, moved)
    return replace(blocks, values=values)


def undo_task_divisor(blocks: Blocks, duration_us: float, family: str | None) -> Blocks:
    """Makes a mixed kernel's ratios and bandwidths those of each block's own time.

    msopprof divides them by the task's duration instead (pmu_calculate.cpp), except for ratios on
    950 and everything under KernelScale. Where the pipe times are there, they tell which was done.
    """
    if not blocks.mixed:
        return blocks
    busy = np.array([blocks.column(f"{pipe}_time_us") for pipe in PIPES])
    ratios = np.array([blocks.column(f"{pipe}_ratio") for pipe in PIPES])
    both = (busy > 0) & (ratios > 0) & (blocks.time > 0)
    if both.any():
        by_task = not math.isclose(
            busy[both].sum(), (ratios * blocks.time)[both].sum(), rel_tol=1e-3
        )
    else:
        by_task = family != "950"
    if not duration_us > 0:
        duration_us = busy[both].sum() / ratios[both].sum() if both.any() else blocks.slowest

    def stretch(divisor_us: float) -> Floats:
        return divide(np.full(len(blocks.time), divisor_us), blocks.time)

    values = dict(blocks.values)
    for metric, column in blocks.metrics():
        is_rate = metric.unit in ("GiB/s", "percent") and not metric.name.endswith("_active_bw")
        if is_rate and (by_task or family == "950"):
            values[metric.name] = column * stretch(duration_us)
        elif metric.name.endswith("_ratio") and by_task:
            # The divisor of ratios is cut to whole microseconds. A pipe's time is more exact.
            exact = divide(blocks.column(metric.name.replace("_ratio", "_time_us")), blocks.time)
            values[metric.name] = np.where(exact >= 0, exact, column * stretch(int(duration_us)))
    return replace(blocks, values=values)


def drop_impossible(blocks: Blocks) -> tuple[Blocks, Bools]:
    """The blocks with ratios clipped at 1, and the impossible rows, which lose their counters.

    A row's counters come from several replays, so on a core that was nearly idle a pipe can seem
    busy for longer than the core ran. It cannot be busy for much longer than the slowest core.
    """
    longest_us = _REPLAY_SPREAD * blocks.slowest + _REPLAY_SLACK_US
    impossible = np.zeros(len(blocks.time), dtype=bool)
    for metric, column in blocks.metrics():
        if metric.unit == "ratio":
            impossible |= (column < 0) | (column * blocks.time > longest_us)
    values = dict(blocks.values)
    for metric, column in blocks.metrics():
        if metric.group != "core-time":
            highest = {"ratio": 1, "percent": 100}.get(metric.unit, np.inf)
            values[metric.name] = np.where(impossible, np.nan, np.minimum(column, highest))
    return replace(blocks, values=values), impossible


def block_columns(blocks: Blocks) -> dict[str, Floats]:
    """The counters under `aic_` and `aiv_` names, with 0 for the side that a row is not."""
    return {
        side_name(metric.name, side): np.where(blocks.rows_of(side), column, 0)
        for metric, column in blocks.metrics()
        for side in metric.sides
    }


def merge_blocks(
    blocks: Blocks,
    listed_share: float,
    duration_us: float,
    core_counts: Mapping[str, Sequence[int]],
) -> dict[str, float]:
    """What op_summary would hold for the launch. `core_counts` are those that the chip may have."""
    merged: dict[str, float] = {}
    for side in SIDES:
        rows = blocks.rows_of(side)
        ran = rows.any() and not _only_starts_and_stops(blocks, side)
        time, launched = blocks.time[rows], round(rows.sum() / listed_share)
        own = {
            metric.name: _merge(metric, column[rows], time, launched) if ran else 0.0
            for metric, column in blocks.metrics()
            if side in metric.sides
        }
        if ran:
            mean_us = own["aicore_time_us"]
            own["aicore_time_us"] = _critical_path(time, launched, duration_us, core_counts[side])
            # The Scalar unit's times keep their share of the core time, as the pipes' do.
            for name in own:
                if name.startswith("scalar_") and name.endswith("_time_us") and mean_us > 0:
                    own[name] *= own["aicore_time_us"] / mean_us
            for pipe in PIPES:
                if f"{pipe}_time_us" in own and f"{pipe}_ratio" in own:
                    own[f"{pipe}_time_us"] = own[f"{pipe}_ratio"] * own["aicore_time_us"]
        merged |= {side_name(name, side): round(value, 6) for name, value in own.items()}
    return merged


def _only_starts_and_stops(blocks: Blocks, side: str) -> bool:
    """Whether a side did no work, as the cube side of a vector kernel built as mixed."""
    rows = blocks.rows_of(side)
    computes = not (blocks.column(_COMPUTE_RATIO[side])[rows] == 0).all()
    return bool(blocks.time[rows].max() < (0.1 if computes else 0.5) * blocks.slowest)


def _merge(metric: Metric, column: Floats, time: Floats, launched: int) -> float:
    """One value for the blocks. Missing unless those that have one did most of the work."""
    known = ~np.isnan(column) & (time >= 0)
    if not time[known].sum() > 0.5 * np.nansum(time):
        return math.nan
    if metric.unit in _ADDED_UP:
        return float(round(column[known].mean() * launched, 3 if metric.unit == "KiB" else 0))
    return float(np.average(column[known], weights=time[known]))


def _critical_path(
    time: Floats, launched: int, duration_us: float, core_counts: Sequence[int]
) -> float:
    """The slowest block or, with more blocks than cores, waves x the mean block.

    No file gives the number of cores, so it is the least that could have been done in time.
    """
    time = time[time >= 0]
    if not len(time):
        return math.nan
    waves = [math.ceil(launched / cores) * float(time.mean()) for cores in core_counts]
    # The launch cost of a tiny kernel leaves room for a second wave that never was.
    plausible = launched > max(core_counts) or time.mean() > _LAUNCH_US
    in_time = [span for span in waves if plausible and span <= duration_us]
    span = max(in_time) if in_time else float(np.fmin(min(waves), duration_us))
    return max(span, float(time.max()))
