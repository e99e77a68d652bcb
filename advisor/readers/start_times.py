"""Start times as exact nanoseconds. They have 19 digits, and a float holds 16."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import log10
from statistics import median
from typing import Final

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from advisor.readers.cells import PADDING, plain_number, trimmed
from advisor.readers.layout import Layout
from advisor.readers.sheets import NumberedRow
from advisor.support.columns import Ints

NOT_A_TIME: Final = -1

_UNIX_NS: Final = 10**18
_SPREADSHEET_STEP_NS: Final = 10_000
"""What is left of a Unix time in 15 significant digits."""


@dataclass(frozen=True)
class StartClock:
    digits: int
    """The power of ten that turns a cell into nanoseconds."""
    rounded: bool


def find_clock(layout: Layout, sample: Sequence[NumberedRow], decimal: str) -> StartClock | None:
    position = layout.positions.get("start_ns")
    if position is None:
        return None
    column = layout.columns[position]
    cells = [row[position] for _, row in sample]
    starts = [start for cell in cells if (start := _exact(cell, decimal))]
    if not starts:
        return StartClock(round(log10(column.scale or 1)) if column.stated_unit else 3, False)
    if median(starts) >= _UNIX_NS // 10:
        digits = 0
    elif column.stated_unit:
        digits = round(log10(column.scale or 1))
    else:
        digits = 0 if _steps_are_ns(layout, sample, starts, decimal) else 3
    times = [start.scaleb(digits) for start in starts]
    coarse = all(int(time) % _SPREADSHEET_STEP_NS == 0 for time in times)
    shortened = median(times) >= _UNIX_NS or any("e" in cell.lower() for cell in cells)
    # The vendor's closing tab keeps a spreadsheet from taking the cell for a number.
    protected = any(cell.endswith("\t") for cell in cells)
    return StartClock(digits, rounded=coarse and shortened and not protected)


def start_column(cells: pa.Array, clock: StartClock, decimal: str) -> Ints:
    """0 where missing, and NOT_A_TIME where a cell holds something else."""
    try:
        return _as_decimals(pc.ascii_rtrim_whitespace(cells.cast(pa.string())), clock)
    except pa.ArrowInvalid:
        text = trimmed(cells).fill_null("0")
    try:
        return _as_decimals(text, clock)
    except pa.ArrowInvalid:
        times = [_nanoseconds(cell, clock, decimal) for cell in text.to_pylist()]
        return np.array(times, dtype=np.int64)


def _as_decimals(text: pa.Array, clock: StartClock) -> Ints:
    exact = text.cast(pa.decimal128(38, clock.digits))
    # A decimal is stored as a 128-bit count of its last place, which here is the nanosecond.
    low, high = np.frombuffer(exact.buffers()[1], np.int64, 2 * len(exact)).reshape(-1, 2).T
    return np.where((high == 0) & (low >= 0), low, NOT_A_TIME)


def _nanoseconds(cell: str, clock: StartClock, decimal: str) -> int:
    start = _exact(cell, decimal)
    time = NOT_A_TIME if start is None else round(start.scaleb(clock.digits))
    return time if time < 2**63 else NOT_A_TIME


def _exact(cell: str, decimal: str) -> Decimal | None:
    # A start time that stayed text keeps its point in a file of decimal commas.
    text = cell.strip(PADDING)
    marks = "." + decimal if text.count(".") == 1 else decimal + ".,"
    parts = next(filter(None, (plain_number(text, mark) for mark in marks)), None)
    value = Decimal(f"{parts[0]}e{parts[1]}") if parts and len(text) < 64 else None
    return value if value is not None and 0 <= value < 2**63 else None


def _steps_are_ns(
    layout: Layout, sample: Sequence[NumberedRow], starts: list[Decimal], decimal: str
) -> bool:
    """Old exports count nanoseconds since boot, which can be as large as Unix microseconds."""
    if any(start % 1 for start in starts):
        return False
    busy = sum(
        float(_exact(row[position], decimal) or 0) * (layout.columns[position].scale or 1)
        for name, rows in (("duration_us", sample[:-1]), ("wait_us", sample[1:]))
        if (position := layout.positions.get(name)) is not None
        for _, row in rows
    )
    if not busy:
        return starts[0] < _UNIX_NS // 1000
    return float(max(starts) - min(starts)) > 200 * busy
