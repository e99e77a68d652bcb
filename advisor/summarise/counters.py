"""Tells usable hardware counters from absent and impossible ones."""

from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.metrics import SIDES, counter_groups
from advisor.catalog.thresholds import Thresholds
from advisor.metrics.pipes import whole_pipes
from advisor.model.capture import Facts
from advisor.model.note import Note
from advisor.support.columns import Bools, Floats, numbers, with_columns

# A unified core's columns, then each side's.
_TIMES: Final = ("aicore_time_us", *(f"{side}_time_us" for side in SIDES))
_CYCLES: Final = ("total_cycles", *(f"{side}_total_cycles" for side in SIDES))


class Validity(Struct, frozen=True):
    """What the counters of each row are worth."""

    present: Bools
    """The launch has counters, possible or not."""
    impossible: Bools
    valid: Bools
    has_pipes: Bools
    """Valid, with a whole set of pipe ratios."""


class ImpossibleRows:
    """Counts the rows with impossible counters, and remembers where the first one stands."""

    def __init__(self) -> None:
        self._count = 0
        self._first: dict[str, str | int] = {}

    def add(self, frame: pd.DataFrame, impossible: Bools, file: str) -> None:
        if not self._count and impossible.any():
            line = numbers(frame, "source_line")[impossible][0]
            self._first = {"file": file, "line": int(np.nan_to_num(line))}
        self._count += int(impossible.sum())

    def notes(self) -> list[Note]:
        args = {"count": self._count, **self._first}
        return [Note("impossible-counters", args)] if self._count else []


def captured_groups(frame: pd.DataFrame) -> set[str]:
    """The ids of the counter groups that have a value in the table."""
    known = counter_groups()
    names = [name for name in frame.columns if known.get(name, "core-time") != "core-time"]
    filled = [name for name in names if not np.isnan(numbers(frame, name)).all()]
    # Other groups of `msprof op` repeat some pipe ratios, but never the Scalar unit's.
    piped = any("scalar_" in name and known[name] == "pipe" for name in filled)
    return {known[name] for name in filled if piped or known[name] != "pipe"}


def assess(frame: pd.DataFrame, facts: Facts, limits: Thresholds) -> Validity:
    """Which rows have counters, and which of those can be believed."""
    known = counter_groups()
    present, impossible = (np.zeros(len(frame), dtype=bool) for _ in range(2))
    for name in filter(known.__contains__, frame.columns.tolist()):
        values = numbers(frame, name)
        # The exporter writes zeros where it has no record, so only a positive value is one.
        present |= values > 0
        if name.endswith("_ratio"):
            impossible |= values > limits["impossible_ratio"]
        if known[name] != "memory-access":  # these are differences of two counters
            impossible |= values < 0
    impossible |= _outlasts_launch(frame, facts, limits)
    valid = present & ~impossible
    return Validity(present | impossible, impossible, valid, whole_pipes(frame, valid))


def _outlasts_launch(frame: pd.DataFrame, facts: Facts, limits: Thresholds) -> Bools:
    """Where a core's time or cycles are far more than the launch's duration allows."""
    longest = (
        numbers(frame, "duration_us") * limits["impossible_time_factor"]
        + limits["impossible_time_slack_us"]
    )
    cores = max(facts.cube_cores or 0, facts.vector_cores or 0)
    rate = cores * (facts.clock_mhz or 0) or limits["impossible_cycles_per_us"]
    found = np.zeros(len(frame), dtype=bool)
    for time_name, cycles_name in zip(_TIMES, _CYCLES, strict=True):
        if time_name in frame.columns or cycles_name in frame.columns:
            cycles = numbers(frame, cycles_name)
            # Old exports give a time to a side that counted no cycles.
            found |= (numbers(frame, time_name) > longest) & (cycles != 0)
            found |= cycles > longest * rate
    return found


def drop_unusable(frame: pd.DataFrame, valid: Bools) -> pd.DataFrame:
    """Makes missing what only looks measured: invalid counters, and the zeros of level 0."""
    known = counter_groups()
    untimed = np.zeros(len(frame), dtype=bool)
    for time_name, cycles_name in zip(_TIMES, _CYCLES, strict=True):
        untimed |= (numbers(frame, time_name) == 0) & (numbers(frame, cycles_name) > 0)
    columns: dict[str, Floats] = {}
    for name in filter(known.__contains__, frame.columns.tolist()):
        usable = valid & ~untimed if name.endswith("_time_us") else valid
        if not usable.all():
            columns[name] = np.where(usable, numbers(frame, name), np.nan)
    no_blocks = numbers(frame, "block_dim") <= 0
    if no_blocks.any():
        for name in frame.columns.intersection(["block_dim", "mix_block_dim"]):
            columns[name] = np.where(no_blocks, np.nan, numbers(frame, name))
    return with_columns(frame, columns) if columns else frame
