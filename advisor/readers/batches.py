"""A saved table as batches of columns. Arrow parses what is regular; records.py takes the rest."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from typing import Final, TypeVar

import numpy as np
import pyarrow as pa
from pyarrow import csv

from advisor.readers.cells import MISSING_WORDS
from advisor.readers.faults import Fault
from advisor.readers.layout import Layout
from advisor.readers.notation import Notation
from advisor.readers.records import Record, block_records, read_records
from advisor.readers.text_blocks import Block, read_blocks
from advisor.support.columns import Ints

T = TypeVar("T")

_THREADS: Final = 2
_ARROW_BLOCK_BYTES: Final = 1 << 19
"""Arrow converts a block column by column, which is fastest while it stays in the cache.

It also gives up on a row of two blocks, so records.py meets every row that could be over a limit.
"""
_BYTES_PER_RECORD: Final = 2048
"""What a row of Python strings takes, roughly."""


@dataclass(frozen=True)
class Batch:
    cells: dict[int, pa.Array]
    """By position in the header: floats, text or bytes."""
    lines: Ints
    faults: list[Fault]
    progress: float


def read_batches(
    layout: Layout, notation: Notation, chunk_bytes: int, finish: Callable[[Batch], T]
) -> Iterator[T]:
    """`finish` of each batch, in the file's order."""
    if layout.form != "text":
        records = read_records(layout, notation.sample)
        while some := list(islice(records, chunk_bytes // _BYTES_PER_RECORD + 1)):
            yield finish(_from_records(some, notation, 0))
        return
    blocks = read_blocks(layout, chunk_bytes)
    yield from _ahead(lambda block: finish(_parse(block, layout, notation)), blocks)


def _ahead(work: Callable[[Block], T], blocks: Iterator[Block]) -> Iterator[T]:
    """Works on the next blocks while the caller is busy with this one. Arrow frees the GIL."""
    first = list(islice(blocks, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    pending: deque[Future[T]] = deque()
    with ThreadPoolExecutor(_THREADS) as pool:
        for block in chain((first.pop(0) for _ in range(2)), blocks):
            pending.append(pool.submit(work, block))
            if len(pending) > _THREADS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _parse(block: Block, layout: Layout, notation: Notation) -> Batch:
    table = _parse_typed(block, layout, notation) if block.regular else None
    lines = np.arange(block.first_line, block.first_line + block.line_count, dtype=np.int64)
    if table is not None and table.num_rows < len(lines):
        lines = lines[~block.empty_lines()]
    if table is None or table.num_rows != len(lines):
        records = block_records(block, layout, notation.sample)
        return _from_records(records, notation, block.progress)
    # Numbers are copied once more on their way to NumPy, which joins them too.
    cells = {
        int(name): column if pa.types.is_floating(column.type) else column.combine_chunks()
        for name, column in zip(table.column_names, table.columns, strict=True)
    }
    return Batch(cells, lines, [], block.progress)


def _parse_typed(block: Block, layout: Layout, notation: Notation) -> pa.Table | None:
    types = {str(i): _arrow_type(i, layout, notation) for i in notation.positions}
    try:
        return csv.read_csv(
            pa.py_buffer(block.data),
            csv.ReadOptions(
                column_names=[str(i) for i in range(len(layout.header))],
                use_threads=False,
                block_size=_ARROW_BLOCK_BYTES,
            ),
            csv.ParseOptions(delimiter=layout.delimiter),
            csv.ConvertOptions(
                column_types=types,
                include_columns=list(types),
                null_values=MISSING_WORDS,
                decimal_point=notation.decimal,
            ),
        )
    except pa.ArrowInvalid:
        return None


def _arrow_type(position: int, layout: Layout, notation: Notation) -> pa.DataType:
    column = layout.columns.get(position)
    if column is None or column.metric.kind != "number":
        return pa.dictionary(pa.int32(), pa.binary())
    return pa.float64() if position in notation.plain_numbers else pa.binary()


def _from_records(records: Iterable[Record], notation: Notation, progress: float) -> Batch:
    faults, lines = [], []
    rows: list[Sequence[str]] = []
    for record in records:
        if isinstance(record, Fault):
            faults.append(record)
        else:
            lines.append(record[0])
            rows.append(record[1])
    cells = {i: pa.array([row[i] for row in rows], pa.string()) for i in notation.positions}
    return Batch(cells, np.array(lines, dtype=np.int64), faults, progress)
