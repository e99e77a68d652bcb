"""A delimited text file, cut into blocks of whole rows that can be parsed apart."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

import numpy as np

from advisor.readers.layout import Layout
from advisor.readers.limits import MAX_ROW_BYTES, MIB
from advisor.readers.row_sizes import long_row
from advisor.support.columns import Bools


@dataclass(frozen=True)
class Block:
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
            count = _count_lines(view)
            start, wanted = start + end, max(block_bytes, 1)
            yield Block(view, line, count, start / size, regular=bool(plain_end))
            line += count


def _count_lines(data: memoryview) -> int:
    """Several times as fast as bytes.count, in pieces that stay in the processor's cache."""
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
    """The file, or a copy of it in which ASCII is itself and every line ends in a line feed."""
    with layout.path.open("rb") as file:
        if not layout.transcode_from:
            yield file
            return
        # Escaping lets the GBK of a file with bare carriage returns through unchanged.
        errors = "surrogateescape" if layout.transcode_from == "utf-8" else "replace"
        with (
            io.TextIOWrapper(file, layout.transcode_from, errors) as text,
            tempfile.TemporaryFile() as copy,
        ):
            while piece := text.read(MIB):
                copy.write(piece.encode(errors=errors))
            copy.seek(0)
            yield copy
