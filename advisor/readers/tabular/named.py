"""A saved table whose columns are not the catalogue's, read by their headers."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
from msgspec import Struct

from advisor.readers.limits import DEFAULT_CHUNK_BYTES, GIB, MAX_COLUMNS, MAX_TITLE_ROWS, MIB
from advisor.readers.sniffing import Sample, evident_damage
from advisor.readers.tabular.cells import PADDING, number_column, plain_number, text_column, trimmed
from advisor.readers.tabular.frames import Batch, read_batches
from advisor.readers.tabular.header import Layout, split_line
from advisor.readers.tabular.notation import NOT_A_TIME, Notation, StartClock, start_column
from advisor.readers.tabular.rows import sample_rows
from advisor.support.decoding import UTF_8, open_text
from advisor.support.errors import InputError
from advisor.support.text import squeeze

MAX_BYTES: Final = GIB

_BYTES: Final = {"b": 1, "kb": 1 << 10, "mb": MIB, "gb": GIB}
_UNIT: Final = re.compile(r"\((us|[kmg]?b)\)\s*$", re.IGNORECASE)
_LARGEST: Final = 1e18
_TOTALS: Final = ("Total", "total", "TOTAL", "Sum", "合计", "总计")


class Wanted(Struct, frozen=True):
    header: str
    """Without its unit. Case and punctuation do not count."""
    holds: Literal["text", "number", "bytes", "time"]
    """Bytes are in the header's unit. A time is in microseconds, and becomes ns with 0 for none."""
    needed: bool = True


def read_named(path: Path, wanted: Mapping[str, Wanted]) -> pd.DataFrame:
    """These columns of the table, under our names. Any damage is an error."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(path.name, "companion-too-large", mib=MAX_BYTES // MIB)
    if damage := evident_damage(Sample(path)):
        raise InputError(path.name, damage)
    layout, places = _find_header(path, wanted)
    sample = sample_rows(layout)
    numeric = [at for name, at in places.items() if wanted[name].holds != "text"]
    cells = [row[at].strip(PADDING) for _, row in sample for at in numeric]
    times = [at for name, at in places.items() if wanted[name].holds == "time"]
    if any("e+" in row[at].lower() for _, row in sample for at in times):
        raise InputError(path.name, "companion-rounded")
    positions = tuple(sorted({0, *places.values()}))
    notation = Notation(sample, positions, True, _decimal_mark(layout, cells), frozenset(), None)

    def convert(batch: Batch) -> pd.DataFrame:
        if batch.faults:
            raise InputError(path.name, "companion-bad-row", line=min(batch.faults).line)
        columns, kept = {}, ~text_column("", batch.cells[0]).isin(_TOTALS)
        kept &= np.any([trimmed(cells).is_valid() for cells in batch.cells.values()], axis=0)
        for name, at in places.items():
            columns[name], bad = _column(batch.cells[at], wanted[name], layout.header[at], notation)
            if np.any(bad := bad & kept):
                raise InputError(path.name, "companion-bad-row", line=int(batch.lines[bad][0]))
        return pd.DataFrame(columns | {"source_line": batch.lines})[kept]

    parts = list(read_batches(layout, notation, DEFAULT_CHUNK_BYTES, convert))
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=list(places))


def _decimal_mark(layout: Layout, cells: Sequence[str]) -> str:
    """A cell such as 1,234 proves nothing, but semicolons come with decimal commas."""
    for mark, other in (",.", ".,"):
        if any(plain_number(cell, mark) and not plain_number(cell, other) for cell in cells):
            return mark
    unclear = next((cell for cell in cells if "," in cell), None)
    if unclear and layout.delimiter != ";":
        raise InputError(layout.path.name, "unclear-comma", cell=unclear)
    return "," if unclear else "."


def _find_header(path: Path, wanted: Mapping[str, Wanted]) -> tuple[Layout, dict[str, int]]:
    with open_text(path) as file:
        lines = file.read(MIB // 16).split("\n")[: MAX_TITLE_ROWS + 2]
        is_plain = file.encoding == UTF_8 and "\r" not in np.atleast_1d(file.newlines or "")
    for number, line in enumerate(lines, 1):
        delimiter = max(",\t;|", key=line.count)
        header = split_line(unicodedata.normalize("NFKC", line), delimiter)[:MAX_COLUMNS]
        found = {squeeze(_UNIT.sub("", text)): at for at, text in enumerate(header)}
        places = {n: found[key] for n, w in wanted.items() if (key := squeeze(w.header)) in found}
        if all(name in places for name, one in wanted.items() if one.needed):
            return Layout(path, "text", tuple(header), number, delimiter, is_plain), places
    needed = ", ".join(one.header for one in wanted.values() if one.needed)
    raise InputError(path.name, "companion-no-header", columns=needed)


def _column(cells: pa.Array, wanted: Wanted, header: str, notation: Notation) -> tuple[Any, Any]:
    """The values, and which cells hold something else."""
    if wanted.holds == "text":
        return np.asarray(text_column("", cells), dtype=object), False
    if wanted.holds == "time":
        times = start_column(cells, StartClock(3, False), notation.decimal)
        return times, times == NOT_A_TIME
    unit = _UNIT.search(header)
    scale = _BYTES.get(unit[1].lower(), 1) if unit else 1
    values = number_column(cells, "", 1, notation.decimal)
    bad = abs(values) > _LARGEST / scale
    return np.where(bad, np.nan, values) * scale, bad
