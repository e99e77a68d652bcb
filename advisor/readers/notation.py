"""How a table writes its numbers, decided from its first rows. What is ambiguous is refused."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, NoReturn

from advisor.readers.cells import MISSING_WORDS, PADDING, plain_number
from advisor.readers.columns import find_column
from advisor.readers.layout import Layout
from advisor.readers.records import sample_rows
from advisor.readers.sheets import NumberedRow
from advisor.readers.start_times import StartClock, find_clock
from advisor.support.errors import InputError

_HIGHEST_RATIO: Final = 1.5
_WHOLE_UNITS: Final = ("id", "count", "cycles", "MHz")
_MISSING: Final = "|".join(map(re.escape, MISSING_WORDS))
_PLAIN: Final = {
    mark: re.compile(rf"(?:(?:-?\d+(?:[{mark}]\d+)?(?:[eE][+-]?\d+)?|{_MISSING})\n)*")
    for mark in ".,"
}


@dataclass(frozen=True)
class Notation:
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


def _refuse(layout: Layout, line: int, cause: str, remedy: str) -> NoReturn:
    raise InputError(f"{layout.path.name}:{line or 1}", cause, remedy)


def _check_headers(layout: Layout, sample: Sequence[NumberedRow]) -> None:
    for position, header in enumerate(layout.header):
        column = find_column(header)
        used = layout.positions.get(column.name, position) if column else position
        if column and column.scale is None and position in layout.columns:
            cause = f"the column `{header}` has a unit that is not known"
            _refuse(layout, layout.header_line, cause, "Use msprof's unit, and save it as UTF-8.")
        twin = used != position and find_column(layout.header[used]) == column
        if twin and any(row[used].strip() != row[position].strip() for _, row in sample):
            cause = f"the column `{header}` is there twice, with different values"
            _refuse(layout, layout.header_line, cause, "Delete or rename one of them.")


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
    remedy = "Save it with decimal points and without thousands separators."
    if points and commas:
        cause = f"`{points[0][2]}` has a decimal point, and `{commas[0][2]}` a decimal comma"
        _refuse(layout, min(points, commas, key=len)[0][0], cause, remedy)
    decimal, other, word = (",", ".", "point") if commas else (".", ",", "comma")
    # One column may have been retyped, so only its own cells show that its marks part thousands.
    settled = {position for _, position, _ in proofs[decimal]}
    if points or commas:
        settled |= {i for i in positions if layout.columns[i].metric.unit in _WHOLE_UNITS}
    for line, position, cell in proofs[".,"]:
        if other in cell and position not in settled:
            cause = f"the {word} in `{cell}` may mark decimals or thousands"
            _refuse(layout, line, cause, remedy)
    return decimal


def _check_ratios(layout: Layout, sample: Sequence[NumberedRow], decimal: str) -> None:
    """A stray high ratio is an impossible counter. High ratios all over are percentages."""
    ratios = [i for i, c in layout.columns.items() if c.metric.unit == "ratio" and c.scale == 1]
    rows = [
        (line, values)
        for line, row in sample[:20]
        if (values := [value for i in ratios if (value := _bare_number(row[i], decimal))])
    ]
    high = [(line, [v for v in values if _HIGHEST_RATIO < v <= 100]) for line, values in rows]
    high = [(line, values) for line, values in high if len(values) > 1]
    if 2 * len(high) > len(rows):
        cause = f"ratios such as {high[0][1][0]:g} look like percentages, but nothing says so"
        _refuse(layout, high[0][0], cause, "Add `(%)` to their headers, or `%` to the cells.")


def _bare_number(cell: str, decimal: str) -> float:
    try:
        return float(cell.replace(decimal, "."))
    except ValueError:
        return 0
