"""Batches of cells as frames in the catalogue's names and units."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
import pandas as pd
import pyarrow as pa

from advisor.readers.batches import Batch, read_batches
from advisor.readers.cells import flag_column, number_column, text_column, varied_text_column
from advisor.readers.faults import Fault, FaultCode
from advisor.readers.layout import Layout
from advisor.readers.notation import Notation
from advisor.readers.start_times import NOT_A_TIME, start_column
from advisor.support.columns import Bools

_EAGER_MODEL_IDS: Final = (-1, 2**32 - 1)
_LARGEST: Final = 2.0**64
"""No counter holds more, and sums of larger numbers could overflow."""
_TOTALS: Final = {"total", "sum", "average", "avg", "mean", "合计", "总计", "平均", "平均值"}


@dataclass(frozen=True)
class Part:
    frame: pd.DataFrame
    faults: list[Fault]
    progress: float


def read_parts(layout: Layout, notation: Notation, chunk_bytes: int) -> Iterator[Part]:
    return read_batches(layout, notation, chunk_bytes, lambda b: _convert(b, layout, notation))


def _convert(batch: Batch, layout: Layout, notation: Notation) -> Part:
    columns: dict[str, Any] = {}
    damaged: dict[int, Bools] = {}
    for position, cells in batch.cells.items():
        column = layout.columns.get(position)
        name = column.name if column else layout.header[position].strip()
        if column is None and not notation.unknown_too:
            continue
        if column is None or column.metric.kind == "text":
            varies = column is not None and name.endswith("_shapes")
            columns[name] = (varied_text_column if varies else text_column)(name, cells)
        elif column.metric.kind == "flag":
            columns[name] = flag_column(cells)
        elif name != "start_ns":
            values = number_column(cells, column.metric.unit, column.scale or 1, notation.decimal)
            columns[name], damaged[position] = _without(values, abs(values) > _LARGEST, np.nan)
        elif notation.clock and not notation.clock.rounded:
            starts = start_column(cells, notation.clock, notation.decimal)
            columns[name], damaged[position] = _without(starts, starts == NOT_A_TIME, 0)
    if "model_id" in columns:
        eager = np.isin(columns["model_id"], _EAGER_MODEL_IDS)
        columns["model_id"] = np.where(eager, np.nan, columns["model_id"])
    frame = pd.DataFrame(columns | {"source_line": batch.lines}, copy=False)
    kept, faults = _sort_out(columns, batch, layout)
    for position, bad in damaged.items():
        header = layout.header[position].strip()
        faults += [Fault(line, "not-numbers", header) for line in batch.lines[bad & kept].tolist()]
    frame = frame if kept.all() else frame[kept].reset_index(drop=True)
    return Part(frame, batch.faults + faults, batch.progress)


def _without(values: Any, bad: Bools, missing: float) -> tuple[Any, Bools]:
    return (np.where(bad, missing, values) if bad.any() else values), bad


def _sort_out(columns: dict[str, Any], batch: Batch, layout: Layout) -> tuple[Bools, list[Fault]]:
    """The rows that are launches or cores, and a fault for each that lacks what it must have."""
    if layout.scope is None:
        return np.ones(len(batch.lines), dtype=bool), []
    code: FaultCode
    if layout.scope == "core":
        cores = columns["core_id"]
        added = _is_total(cores) | _starts_with_total(batch) | _is_blank(columns, len(cores))
        whole, code = ~pd.isna(cores), "unnamed-cores"
    else:
        added = _is_footer(columns, batch)
        whole, code = columns["duration_us"] >= 0, "bad-durations"
    return whole & ~added, [Fault(line, code) for line in batch.lines[~whole & ~added].tolist()]


def _starts_with_total(batch: Batch) -> Bools:
    first = batch.cells[min(batch.cells)]
    if pa.types.is_floating(first.type):
        return np.zeros(len(first), dtype=bool)
    return _is_total(text_column("", first))


def _is_total(words: "pd.Categorical[Any]") -> Bools:
    totals = [word.casefold().rstrip(":：") in _TOTALS for word in words.categories]
    return np.take(np.array([*totals, False]), words.codes)


def _is_blank(columns: dict[str, Any], rows: int) -> Bools:
    blank = np.ones(rows, dtype=bool)
    for name, values in columns.items():
        blank &= values == 0 if name == "start_ns" else pd.isna(values)
    return blank


def _is_footer(columns: dict[str, Any], batch: Batch) -> Bools:
    """Empty rows, and a total that a user added: it has no task type, and names no operator."""
    rows = len(batch.lines)

    def blank(*names: str) -> Bools:
        return _is_blank({name: columns[name] for name in names if name in columns}, rows)

    untyped = blank("task_type")
    if not untyped.any():
        return untyped
    unnamed, no_ids = blank("name", "op_type"), blank("task_id", "stream_id")
    suspect = untyped & (unnamed | no_ids | blank("start_ns"))
    if not suspect.any():
        return suspect
    footer = unnamed & (_starts_with_total(batch) | _is_blank(columns, rows))
    if {"task_id", "stream_id"} & columns.keys():
        footer |= unnamed & no_ids & blank("start_ns")
    # `Sum` and `Mean` are also operators, but only a total leaves the rest of its labels empty.
    if "name" in columns and {"task_id", "stream_id", "op_type"} & columns.keys():
        footer |= _is_total(columns["name"]) & no_ids & blank("op_type")
    return suspect & footer
