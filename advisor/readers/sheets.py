"""The rows of an .xlsx workbook, as text."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from advisor.readers.limits import MAX_COLUMNS, MAX_SHEET_ROWS, LimitError
from advisor.readers.row_sizes import check_row

NumberedRow = tuple[int, list[str]]


def is_workbook(path: Path, head: bytes) -> bool:
    named = path.suffix.lower() in (".xlsx", ".xlsm")
    return head.startswith(b"PK\x03\x04") and (named or b"xl/workbook.xml" in _tail(path))


def sheet_heads(path: Path, rows: int) -> list[tuple[str, list[NumberedRow]]]:
    from advisor.readers.workbooks import open_workbook

    with open_workbook(path) as book:
        return [(sheet.title, list(islice(_rows(path, sheet), rows))) for sheet in book.worksheets]


def sheet_rows(path: Path, name: str) -> Iterator[NumberedRow]:
    from advisor.readers.workbooks import open_workbook

    with open_workbook(path) as book:
        yield from _rows(path, book[name])


def _tail(path: Path) -> bytes:
    """A zip file lists its members at its end."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - (1 << 16)))
        return file.read()


def _rows(path: Path, sheet: Any) -> Iterator[NumberedRow]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would cut the table short
    for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if line > MAX_SHEET_ROWS:
            cause = f"has a sheet of more than {MAX_SHEET_ROWS:,} rows"
            raise LimitError(path.name, cause, "Give the CSV.")
        cells = ["" if cell is None else str(cell) for cell in row[: MAX_COLUMNS + 1]]
        check_row(path, line, cells)
        yield line, cells
