"""A saved table as blocks of text or row by row, and the damage that is met on the way."""

import os
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import IO, Final, Literal

import numpy as np
from msgspec import Struct

from advisor.model.note import Note
from advisor.readers.limits import MAX_ROW_BYTES, MIB, check_row, long_row
from advisor.readers.tabular.cells import PADDING
from advisor.readers.tabular.header import Layout, split_line
from advisor.readers.tabular.json_xlsx import NumberedRow, json_rows, sheet_rows
from advisor.support.columns import Bools
from advisor.support.decoding import UTF_8, codec_of_line, open_text
from advisor.support.errors import InputError

FaultCode = Literal["cut-off", "shifted-rows", "bad-durations", "unnamed-cores", "not-numbers"]

_SHOWN: Final = 5


class Block(Struct, frozen=True):
    data: memoryview
    first_line: int
    line_count: int
    progress: float
    regular: bool
    """It ends with a plain row and a line end, so a parser cannot be left inside a quote."""

    def empty_lines(self) -> Bools:
        codes = np.frombuffer(self.data, np.uint8)
        ends = np.flatnonzero(codes == ord("\n"))
        lengths = np.diff(ends, prepend=-1) - 1
        return np.asarray((lengths == 0) | ((lengths == 1) & (codes[ends - 1] == ord("\r"))))


def is_plain_row(line: bytes, layout: Layout) -> bool:
    """Whether a line stands alone: it neither continues a quoted cell nor leaves one open."""
    delimiters = line.count(layout.delimiter.encode())
    return line.count(b'"') % 2 == 0 and delimiters >= len(layout.header) // 2


def read_blocks(layout: Layout, block_bytes: int) -> Iterator[Block]:
    with _open_bytes(layout) as file:
        size = os.fstat(file.fileno()).st_size
        for _ in range(layout.header_line):
            file.readline(MAX_ROW_BYTES)
        line, start, wanted = layout.header_line + 1, file.tell(), max(block_bytes, 1)
        codec = None if layout.is_plain else UTF_8
        while start < size:
            file.seek(start)
            data = file.read(min(wanted, size - start))
            _check_lines(data, layout, line)
            at_end = start + wanted >= size
            plain_end = _end_of_plain_rows(data, layout)
            end = plain_end or (len(data) if at_end else _forced_end(data))
            if not data:
                return
            if not end:
                wanted *= 2
                continue
            view = memoryview(data)[:end]
            if not data.isascii() and not (rows := data[:end]).isascii():
                codec = codec or codec_of_line(_first_foreign_line(rows))
                view = memoryview(_valid_text(rows, codec))
            count = _count_lines(view)
            start, wanted = start + end, max(block_bytes, 1)
            yield Block(view, line, count, start / size, regular=bool(plain_end))
            line += count


def _count_lines(data: memoryview) -> int:
    """The number of lines. Counting in pieces that fit the cache beats bytes.count."""
    codes, piece = np.frombuffer(data, np.uint8), MIB // 4
    return sum(
        int(np.count_nonzero(codes[i : i + piece] == 10)) for i in range(0, len(codes), piece)
    )


def _end_of_plain_rows(data: bytes, layout: Layout) -> int:
    end = data.rfind(b"\n") + 1
    for _ in range(1000):
        start = data.rfind(b"\n", 0, max(end - 1, 0)) + 1
        if not end or is_plain_row(data[start:end], layout):
            return end
        end = start
    return 0


def _check_lines(data: bytes, layout: Layout, first_line: int) -> None:
    """Refuses a line that is longer than any row may be, in leaps of that length."""
    start = 0
    while len(data) - start > MAX_ROW_BYTES:
        end = data.rfind(b"\n", start, start + MAX_ROW_BYTES + 1)
        if end < 0:
            raise long_row(layout.path, first_line + data.count(b"\n", 0, start))
        start = end + 1


def _forced_end(data: bytes) -> int:
    """Where to cut a stretch without a plain row, once it is longer than any row may be."""
    return data.rfind(b"\n") + 1 if len(data) > MAX_ROW_BYTES else 0


@contextmanager
def _open_bytes(layout: Layout) -> Iterator[IO[bytes]]:
    """The file, or a copy of it, as UTF-8 with line feeds."""
    with layout.path.open("rb") if layout.is_plain else tempfile.TemporaryFile() as file:
        if not layout.is_plain:
            with open_text(layout.path) as text:
                while piece := text.read(MIB):
                    file.write(piece.encode())
            file.seek(0)
        yield file


def _valid_text(data: bytes, codec: str) -> bytes:
    """The bytes as valid UTF-8, without the byte order marks of joined files."""
    return data.decode(codec, errors="replace").replace("\ufeff", "").encode()


def _first_foreign_line(data: bytes) -> bytes:
    """The first line that is not ASCII. A table's first Chinese name can come late."""
    at = int(np.argmax(np.frombuffer(data, np.uint8) > 127))
    return data[data.rfind(b"\n", 0, at) + 1 :].partition(b"\n")[0]


@dataclass(frozen=True, order=True)
class Fault:
    line: int
    code: FaultCode
    column: str = ""


class Faults:
    """The faults of one file: a count and the first few of each kind. Add them in order."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._counts: Counter[FaultCode] = Counter()
        self._first: dict[FaultCode, list[Fault]] = {}

    def add(self, faults: Iterable[Fault]) -> None:
        for fault in sorted(faults):
            self._counts[fault.code] += 1
            if self._counts[fault.code] <= _SHOWN:
                self._first.setdefault(fault.code, []).append(fault)

    def notes(self) -> Iterator[Note]:
        for code, first in sorted(self._first.items()):
            count = self._counts[code]
            places = [f"{f.line} ({f.column})" if f.column else str(f.line) for f in first]
            lines = ", ".join(places + ["..."] * (count > _SHOWN))
            args: dict[str, str | int] = {"file": self._file, "lines": lines, "count": count}
            yield Note(f"table-{code}", args, hides=None if code == "not-numbers" else "high")


Record = NumberedRow | Fault

_SAMPLE_ROWS: Final = 100
_SAMPLE_BYTES: Final = 1 << 15
_LINES_IN_A_CELL: Final = 50


def sample_rows(layout: Layout, count: int = _SAMPLE_ROWS) -> list[NumberedRow]:
    """The first rows. They settle how the file is read, so that the chunk size cannot."""
    records = islice(read_records(layout, ()), 10 * _SAMPLE_ROWS)
    return list(islice((row for row in records if not isinstance(row, Fault)), count))


def first_row(layout: Layout | None) -> list[str] | None:
    """The first launch or core of a table. None if it has none, or is damaged."""
    try:
        rows = sample_rows(layout, 1) if layout and layout.scope else []
    except (InputError, OSError):
        return None
    return rows[0][1] if rows else None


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
        cells = split_line(raw.rstrip(b"\r").decode() + "\n", layout.delimiter)
        if not cells or not cells[-1].endswith("\n"):
            return (cells, taken) if taken == 1 or _fitted(cells, layout) else ([], 1)
        if index + taken == len(lines) or is_plain_row(lines[index + taken], layout):
            break
        raw += b"\n" + lines[index + taken]
    return [], 1


def _is_filler(cells: list[str], layout: Layout) -> bool:
    """Whether a row is empty, a comment, a code fence, or the header of a joined slice."""
    text = "".join(cells)
    if not text.strip(PADDING + "-:") or (
        text.startswith(("# ", "```")) and not _fitted(cells, layout)
    ):
        return True
    return text == "".join(layout.header)


def _fitted(cells: list[str], layout: Layout) -> list[str] | None:
    """The row as wide as the header. None if they differ by more than closing delimiters."""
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
