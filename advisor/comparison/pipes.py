"""What the counters say about a change."""

from typing import Final

import numpy as np

from advisor.catalog.metrics import groups, scope_metrics
from advisor.catalog.tolerances import Tolerances
from advisor.comparison.noise import Timing
from advisor.comparison.sides import Side
from advisor.support.columns import Bools, Floats, Texts, numbers

_PIPES: Final = ("mac", "vec", "scalar", "mte1", "mte2", "mte3", "fixpipe")


def moved_pipes(base: Side, new: Side, slowdown: Floats) -> tuple[Texts, Floats]:
    """The pipe whose busy time moved most in the direction of the change, and by how much."""
    moves = np.array([_busy_us(new, pipe) - _busy_us(base, pipe) for pipe in _PIPES])
    along = np.nan_to_num(moves * np.sign(slowdown))
    most = along.argmax(axis=0)
    moved = along.max(axis=0) > 0
    names = np.array([*_PIPES, None], dtype=object)[np.where(moved, most, -1)]
    return names, np.where(moved, moves[most, np.arange(len(most))], np.nan)


def _busy_us(side: Side, pipe: str) -> Floats:
    # The pipes' own time columns are 0 at level 0, and too small where the clock dropped.
    ratio = numbers(side.kernels, f"{pipe}_ratio")
    return side.per_call(ratio * numbers(side.kernels, "on_core_us"))


def runs_differently(base: Side, new: Side, timing: Timing, limits: Tolerances) -> Bools:
    """Whether anything but the time tells the two sides apart. What one side lacks does not."""
    altered = np.zeros(base.size, dtype=np.bool_)
    for name in ("runs_on", "input_dtypes", "input_formats"):
        before, after = base.text(name), new.text(name)
        altered |= (before != after) & before.astype(bool) & after.astype(bool)
    altered |= np.abs(new.extreme("block_dim", np.fmax) - base.extreme("block_dim", np.fmax)) > 0
    wobble = np.maximum(limits.wobble_ratio, timing.usual)
    for name in _counter_ratios():
        if name in base.kernels and name in new.kernels:
            old, now = (side.per_call(numbers(side.kernels, name)) for side in (base, new))
            altered |= np.abs(now - old) > wobble
    return altered


def _counter_ratios() -> list[str]:
    return [
        name
        for name, metric in scope_metrics("kernel").items()
        if metric.unit == "ratio" and not metric.side and groups()[metric.group].vendor_name
    ]
