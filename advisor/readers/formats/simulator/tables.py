"""A core's two tables: one row for each instruction's address, and one for each source line."""

import re
from itertools import islice
from pathlib import Path
from typing import Any, Final, Literal

import pandas as pd
from msgspec import Struct

from advisor.readers.limits import DEFAULT_CHUNK_BYTES, MAX_ROW_BYTES, MAX_TITLE_ROWS, MIB
from advisor.readers.tabular.cells import number_column, trimmed
from advisor.readers.tabular.frames import Batch, read_batches
from advisor.readers.tabular.header import Layout, split_line
from advisor.readers.tabular.notation import Notation
from advisor.readers.tabular.rows import Fault, sample_rows
from advisor.support.decoding import UTF_8, open_text
from advisor.support.errors import InputError
from advisor.support.text import squeeze

MAX_TABLE_BYTES: Final = 64 * MIB

Kind = Literal["instr", "code"]

_NUMBERS: Final = {"callcount": "executions", "cycles": "cycles", "runningtimeus": "duration_us"}
_TEXTS: Final[dict[Kind, tuple[str, ...]]] = {
    "instr": ("instr", "addr", "pipe", "detail"),
    "code": ("code",),
}
_LARGEST: Final = 2.0**53


class Table(Struct, frozen=True):
    kind: Kind
    file: str
    rows: pd.DataFrame
    """The text columns under the vendor's names, the values of `_NUMBERS`, and `source_line`."""
    damaged_lines: list[int]


def read_table(path: Path) -> Table:
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise InputError(path.name, "simulator-too-large", mib=MAX_TABLE_BYTES // MIB)
    kind, layout = _find_layout(path)
    header = [squeeze(text) for text in layout.header]
    positions = {name: header.index(name) for name in (*_TEXTS[kind], *_NUMBERS)}
    sample = sample_rows(layout)
    decimal = "," if any("," in row[positions["runningtimeus"]] for _, row in sample) else "."
    notation = Notation(sample, tuple(positions.values()), True, ".", frozenset(), None)

    def convert(batch: Batch) -> tuple[pd.DataFrame, list[Fault]]:
        columns: dict[str, Any] = {"source_line": batch.lines}
        for name in _TEXTS[kind]:
            columns[name] = trimmed(batch.cells[positions[name]]).fill_null("").to_pandas()
        for name, metric in _NUMBERS.items():
            columns[metric] = number_column(batch.cells[positions[name]], "", 1, decimal)
        rows = pd.DataFrame(columns)
        figures = rows[list(_NUMBERS.values())]
        valid = (figures >= 0) & (figures < _LARGEST)
        whole, added = valid.all(axis=1), _is_added(kind, rows, valid.any(axis=1))
        bad = [Fault(line, "bad-durations") for line in rows["source_line"][~whole & ~added]]
        return rows[whole & ~added], batch.faults + bad

    parts = list(read_batches(layout, notation, DEFAULT_CHUNK_BYTES, convert))
    frames = [frame for frame, _ in parts if len(frame)]
    rows = pd.concat(frames or [pd.DataFrame()], ignore_index=True)
    return Table(kind, path.name, rows, sorted(fault.line for _, some in parts for fault in some))


def _is_added(kind: Kind, rows: pd.DataFrame, has_figures: "pd.Series[bool]") -> "pd.Series[bool]":
    """Which rows a user added: a total, units or a rule."""
    if kind == "code":
        return ~rows["code"].str.contains(":")
    is_total = (rows["pipe"] == "") & (rows["detail"] == "")
    return is_total | ~(has_figures | rows["addr"].str.contains("[0-9]"))


def _find_layout(path: Path) -> tuple[Kind, Layout]:
    with open_text(path) as file:
        lines = list(islice(iter(lambda: file.readline(MAX_ROW_BYTES), ""), MAX_TITLE_ROWS + 1))
        is_plain = file.encoding == UTF_8 and file.newlines in ("\n", "\r\n")
    for number, line in enumerate(lines, 1):
        delimiter = max(",\t;|", key=line.count)
        header = tuple(split_line(re.sub("[μµ]", "u", line.rstrip("\n")), delimiter))
        for kind, texts in _TEXTS.items():
            if {*texts, *_NUMBERS} <= set(map(squeeze, header)):
                return kind, Layout(path, "text", header, number, delimiter, is_plain)
    raise InputError(path.name, "simulator-no-header")
