"""A saved table row by row: the slow, careful way, for samples, workbooks, JSON and damage."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final

from advisor.readers.cells import PADDING, decode
from advisor.readers.faults import Fault
from advisor.readers.json_rows import json_rows
from advisor.readers.layout import Layout, open_text, split_line
from advisor.readers.row_sizes import check_row
from advisor.readers.sheets import NumberedRow, sheet_rows
from advisor.readers.text_blocks import Block, is_plain_row, read_blocks

Record = NumberedRow | Fault

_SAMPLE_ROWS: Final = 100
_SAMPLE_BYTES: Final = 1 << 15
_LINES_IN_A_CELL: Final = 50


def sample_rows(layout: Layout, count: int = _SAMPLE_ROWS) -> list[NumberedRow]:
    """The first rows. They settle how the file is read, so that the chunk size cannot."""
    records = islice(read_records(layout, ()), 10 * _SAMPLE_ROWS)
    return list(islice((row for row in records if not isinstance(row, Fault)), count))


def read_records(layout: Layout, sample: Sequence[NumberedRow]) -> Iterator[Record]:
    """Rows as wide as the header, and faults in place of the others."""
    if layout.form == "text":
        for block in read_blocks(layout, _SAMPLE_BYTES):
            yield from block_records(block, layout, sample)
    elif layout.form == "json":
        with open_text(layout.path) as file:
            for number, cells in enumerate(json_rows(file, layout.header), 1):
                check_row(layout.path, number, cells or ())
                yield Fault(number, "cut-off") if cells is None else (number, cells)
    else:
        width = len(layout.header)
        for line, cells in islice(sheet_rows(layout.path, layout.sheet), layout.header_line, None):
            if not _is_filler(cells, layout):
                yield line, (cells + [""] * width)[:width]


def block_records(block: Block, layout: Layout, sample: Sequence[NumberedRow]) -> Iterator[Record]:
    lines = block.data.tobytes().split(b"\n")
    index = 0
    while index < len(lines):
        cells, taken = _next_row(lines, index, layout)
        line, blank = block.first_line + index, not lines[index].strip(b" \t\r\x1a")
        index += taken
        check_row(layout.path, line, cells)
        if blank or (cells and _is_filler(cells, layout)):
            continue
        row = _fitted(cells, layout)
        unterminated = index == len(lines)
        if unterminated and (row is None or _ends_early(cells, line, sample)):
            yield Fault(line, "cut-off")
        else:
            yield Fault(line, "shifted-rows") if row is None else (line, row)


def _next_row(lines: Sequence[bytes], index: int, layout: Layout) -> tuple[list[str], int]:
    """The cells that start on this line, and the lines that they take. No cells if it is broken."""
    raw = lines[index]
    for taken in range(1, _LINES_IN_A_CELL + 1):
        # A line end survives in the last cell only if that cell's quote is still open.
        cells = _split(raw.rstrip(b"\r") + b"\n", layout.delimiter)
        if not cells or not cells[-1].endswith("\n"):
            return (cells, taken) if taken == 1 or _fitted(cells, layout) else ([], 1)
        if index + taken == len(lines) or is_plain_row(lines[index + taken], layout):
            break
        raw += b"\n" + lines[index + taken]
    return [], 1


def _split(raw: bytes, delimiter: str) -> list[str]:
    """Decodes cell by cell, as the fast path does, so that a stray byte spoils only its own."""
    cells = split_line(raw.removeprefix(BOM_UTF8).decode("latin-1"), delimiter)
    return cells if raw.isascii() else [decode(cell.encode("latin-1")) for cell in cells]


def _is_filler(cells: list[str], layout: Layout) -> bool:
    """An empty row, a comment, a code fence, or the header again where slices were joined."""
    text = "".join(cells)
    if not text.strip(PADDING + "-:") or (
        text.startswith(("# ", "```")) and not _fitted(cells, layout)
    ):
        return True
    return text == "".join(layout.header)


def _fitted(cells: list[str], layout: Layout) -> list[str] | None:
    """As wide as the header, if the two differ by no more than closing delimiters."""
    width = len(layout.header)
    if "".join(cells[width:]).strip() or "".join(layout.header[len(cells) :]).strip():
        return None
    return cells if len(cells) == width else (cells + [""] * width)[:width]


def _ends_early(cells: list[str], line: int, sample: Sequence[NumberedRow]) -> bool:
    """Whether the last cell of a file without a final line end is unlike those above it."""
    last = cells[-1].strip()
    if last in ("N", "N/") or re.fullmatch(r"-?\d+\.|.*\ufffd", last):
        return True
    above = [
        row[len(cells) - 1].strip() for at, row in sample if at < line and len(cells) <= len(row)
    ]
    if not last:
        return bool(above) and all(above)
    numbers = [cell for cell in above if re.fullmatch(r"[\d.]+", cell)]
    decimals = {len(cell.partition(".")[2]) for cell in numbers}
    padded = len(decimals) == 1 and any(re.search(r"\.\d+0$", cell) for cell in numbers)
    shorter = re.fullmatch(r"[\d.]+", last) and len(last.partition(".")[2]) not in decimals
    return padded and bool(shorter)
