"""The rows of a JSON array and of an .xlsx workbook, as text."""

import json
import re
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any, Final, TextIO

from advisor.readers.limits import (
    MAX_COLUMNS,
    MAX_ROW_BYTES,
    MAX_SHEET_ROWS,
    LimitError,
    check_row,
    long_row,
)

# Numbers stay text, since a float would round a start time.
_DECODER: Final = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_PAIR: Final = re.compile(r'\s*"([^"]*)"\s*:\s*(?:"(?:[^"\\]|\\.)*"|[\w.+-]+)\s*,')
_NESTED: Final = re.compile(r'\s*"[^"]*"\s*:\s*[\[{]')
_BETWEEN: Final = re.compile(r"[\s,\[]*")

NumberedRow = tuple[int, list[str]]


def json_header(head: str) -> tuple[str, ...]:
    """The keys of the objects that lie whole within the start of a file."""
    keys: dict[str, Any] = {}
    position = 0
    while found := _next_object(head, position):
        keys |= found[0]
        position = found[1]
    return tuple(keys)


def unfinished_keys(head: str) -> tuple[str, ...]:
    """The keys of a first object that does not end in `head`. Empty if it nests, as no row does."""
    keys, position = [], head.find("{") + 1
    while pair := _PAIR.match(head, position):
        keys.append(pair[1])
        position = pair.end()
    return () if _NESTED.match(head, position) else tuple(keys)


def json_rows(file: TextIO, header: tuple[str, ...]) -> Iterator[list[str] | None]:
    """Each object's cells, then None if the array does not end as it should."""
    text, position = file.read(MAX_ROW_BYTES), 0
    ending = "]" if re.match(r"\s*\[", text) else ""
    for number in count(1):
        if len(text) - position <= MAX_ROW_BYTES and (more := file.read(2 * MAX_ROW_BYTES)):
            text, position = text[position:] + more, 0
        row, end = _next_object(text, position) or (None, text.find("}", position) + 1 or len(text))
        if end - position > MAX_ROW_BYTES:
            raise long_row(Path(file.name), number)
        if row is None:
            break
        position = end
        yield [_cell(row.get(key)) for key in header]
    if text[position:].strip(", \t\r\n") != ending:
        yield None


def _next_object(text: str, position: int) -> tuple[dict[str, Any], int] | None:
    gap = _BETWEEN.match(text, position)
    try:
        value, end = _DECODER.raw_decode(text, gap.end() if gap else position)
    except (ValueError, RecursionError):
        return None
    return (value, end) if isinstance(value, dict) else None


def _cell(value: object) -> str:
    # JSON can spell half of a surrogate pair, which no other form of text can hold.
    text = "" if value is None else str(value)
    return text if text.isascii() else text.encode(errors="replace").decode()


def is_workbook(path: Path) -> bool:
    with path.open("rb") as file:
        if file.read(4) != b"PK\x03\x04":
            return False
        file.seek(max(0, path.stat().st_size - (1 << 16)))  # a zip file lists its members last
        return path.suffix.lower() in (".xlsx", ".xlsm") or b"xl/workbook.xml" in file.read()


def sheet_heads(path: Path, rows: int) -> list[tuple[str, list[NumberedRow]]]:
    from advisor.readers.tabular.workbooks import open_workbook

    with open_workbook(path) as book:
        return [(sheet.title, list(islice(_rows(path, sheet), rows))) for sheet in book.worksheets]


def sheet_rows(path: Path, name: str) -> Iterator[NumberedRow]:
    from advisor.readers.tabular.workbooks import open_workbook

    with open_workbook(path) as book:
        yield from _rows(path, book[name])


def _rows(path: Path, sheet: Any) -> Iterator[NumberedRow]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the table short
    for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if line > MAX_SHEET_ROWS:
            raise LimitError(path.name, "sheet-too-long", limit=MAX_SHEET_ROWS)
        cells = ["" if cell is None else str(cell) for cell in row[: MAX_COLUMNS + 1]]
        check_row(path, line, cells)
        yield line, cells
