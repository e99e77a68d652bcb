"""How a table writes its numbers and start times. What is ambiguous is refused."""

import re
from collections.abc import Sequence
from decimal import Decimal
from math import log10
from statistics import median
from typing import Final, NoReturn

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct

from advisor.readers.tabular.cells import MISSING_WORDS, PADDING, plain_number, trimmed
from advisor.readers.tabular.header import Layout, find_column
from advisor.readers.tabular.json_xlsx import NumberedRow
from advisor.readers.tabular.rows import sample_rows
from advisor.support.columns import Ints
from advisor.support.errors import InputError, problem
from advisor.support.messages import Message

NOT_A_TIME: Final = -1

_UNIX_NS: Final = 10**18
_SPREADSHEET_STEP_NS: Final = 10_000
"""What is left of a Unix time in 15 significant digits."""

_HIGHEST_RATIO: Final = 1.5
_WHOLE_UNITS: Final = ("id", "count", "cycles", "MHz")
_MISSING: Final = "|".join(map(re.escape, MISSING_WORDS))
_PLAIN: Final = {
    mark: re.compile(rf"(?:(?:-?\d+(?:[{mark}]\d+)?(?:[eE][+-]?\d+)?|{_MISSING})\n)*")
    for mark in ".,"
}


class StartClock(Struct, frozen=True):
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
    """The start times: 0 where missing, and NOT_A_TIME where a cell holds something else."""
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
    """Whether start times are nanoseconds.

    Old exports count nanoseconds since boot, which can be as large as Unix microseconds.
    """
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


class Notation(Struct, frozen=True):
    sample: Sequence[NumberedRow]
    positions: tuple[int, ...]
    """The columns to read."""
    unknown_too: bool
    """Whether those that the catalogue lacks are kept, as text."""
    decimal: str
    plain_numbers: frozenset[int]
    """The columns that Arrow can parse as they are."""
    clock: StartClock | None


def find_notation(layout: Layout, unknown_too: bool = False) -> Notation:
    sample = sample_rows(layout)
    _check_headers(layout, sample)
    numeric = {
        position: "".join([f"{row[position]}\n" for _, row in sample])
        for position, column in layout.columns.items()
        if column.metric.kind == "number" and column.name != "start_ns"
    }
    has_commas = any("," in text for text in numeric.values())
    decimal = _decimal_mark(layout, sample, list(numeric)) if has_commas else "."
    plain = frozenset(i for i, text in numeric.items() if _PLAIN[decimal].fullmatch(text))
    if layout.scope:
        _check_ratios(layout, sample, decimal)
    named = (i for i, header in enumerate(layout.header) if header.strip())
    # The first column is where a row is called a total.
    positions = tuple(named if unknown_too else sorted({0, *layout.columns}))
    clock = find_clock(layout, sample, decimal)
    return Notation(sample, positions, unknown_too, decimal, plain, clock)


def _refuse(layout: Layout, line: int, why: Message) -> NoReturn:
    raise InputError(f"{layout.path.name}:{line or 1}", why)


def _check_headers(layout: Layout, sample: Sequence[NumberedRow]) -> None:
    for position, header in enumerate(layout.header):
        column = find_column(header)
        used = layout.positions.get(column.name, position) if column else position
        if column and column.scale is None and position in layout.columns:
            _refuse(layout, layout.header_line, problem("unknown-unit", header=header))
        twin = used != position and find_column(layout.header[used]) == column
        if twin and any(row[used].strip() != row[position].strip() for _, row in sample):
            _refuse(layout, layout.header_line, problem("column-twice", header=header))


def _decimal_mark(layout: Layout, sample: Sequence[NumberedRow], positions: list[int]) -> str:
    """A cell such as 0,5 can be read in only one way. One such as 1,234 proves nothing."""
    proofs: dict[str, list[tuple[int, int, str]]] = {".": [], ",": [], ".,": [], "": []}
    for line, row in sample:
        for position in positions:
            cell = row[position].strip(PADDING)
            if "," in cell or "." in cell:
                marks = "".join(mark for mark in ".," if plain_number(cell, mark))
                proofs[marks].append((line, position, cell))
    points, commas = proofs["."], proofs[","]
    if points and commas:
        mixed = problem("mixed-decimals", point=points[0][2], comma=commas[0][2])
        _refuse(layout, min(points, commas, key=len)[0][0], mixed)
    decimal, other = (",", ".") if commas else (".", ",")
    # One column may have been retyped, so only its own cells show that its marks part thousands.
    settled = {position for _, position, _ in proofs[decimal]}
    if points or commas:
        settled |= {i for i in positions if layout.columns[i].metric.unit in _WHOLE_UNITS}
    for line, position, cell in proofs[".,"]:
        if other in cell and position not in settled:
            _refuse(
                layout, line, problem("unclear-point" if commas else "unclear-comma", cell=cell)
            )
    return decimal


def _check_ratios(layout: Layout, sample: Sequence[NumberedRow], decimal: str) -> None:
    """Refuses ratios that are high all over, and so are percentages. A stray one is damage."""
    ratios = [i for i, c in layout.columns.items() if c.metric.unit == "ratio" and c.scale == 1]
    rows = [
        (line, values)
        for line, row in sample[:20]
        if (values := [value for i in ratios if (value := _bare_number(row[i], decimal))])
    ]
    high = [(line, [v for v in values if _HIGHEST_RATIO < v <= 100]) for line, values in rows]
    high = [(line, values) for line, values in high if len(values) > 1]
    if 2 * len(high) > len(rows):
        _refuse(layout, high[0][0], problem("bare-percentages", value=high[0][1][0]))


def _bare_number(cell: str, decimal: str) -> float:
    try:
        return float(cell.replace(decimal, "."))
    except ValueError:
        return 0
