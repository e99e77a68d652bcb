"""Metric tables as CSV and JSON. Rows are put together by Arrow, a column at a time."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final, TextIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from advisor.catalog.metrics import Metric
from advisor.support.columns import Floats, coded, numbers
from advisor.support.text import inert, inert_json, printable

_BATCH_ROWS: Final = 4096
_DECIMALS: Final = 9
"""More than any profiler writes, and fewer than show the noise of binary arithmetic."""


@dataclass(frozen=True)
class _Syntax:
    quote: Callable[[str], str]
    missing: str
    before: Sequence[str]
    """What stands before each cell of a row."""
    end: str


def write_csv(frames: Iterable[pd.DataFrame], columns: Sequence[Metric], stream: TextIO) -> None:
    stream.write(",".join(metric.name for metric in columns) + "\n")
    syntax = _Syntax(_csv_text, "", ["", *[","] * (len(columns) - 1)], "\n")
    stream.writelines(_batches(frames, columns, syntax))


def write_json(frames: Iterable[pd.DataFrame], columns: Sequence[Metric], stream: TextIO) -> None:
    first, *others = (f'"{metric.name}": ' for metric in columns)
    syntax = _Syntax(_json_text, "null", [",\n{" + first, *(", " + key for key in others)], "}")
    batches = _batches(frames, columns, syntax)
    stream.write("[" + next(batches, "").removeprefix(","))
    stream.writelines(batches)
    stream.write("\n]\n")


def _csv_text(text: str) -> str:
    text = printable(text)
    if text.lstrip().startswith(("=", "+", "-", "@")):
        text = f"'{text}"  # or a spreadsheet would run it as a formula
    if any(mark in text for mark in ',;"') or text.lstrip().startswith("::"):
        text = '"' + text.replace('"', '""') + '"'
    return inert(text)


def _json_text(text: str) -> str:
    return inert_json(json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False))


def _batches(
    frames: Iterable[pd.DataFrame], columns: Sequence[Metric], syntax: _Syntax
) -> Iterator[str]:
    for frame in frames:
        # Runs of absent columns, the greater part of most rows, become one constant.
        pieces: list[str | pa.Array] = []
        constant = ""
        for before, metric in zip(syntax.before, columns, strict=True):
            constant += before
            if metric.name in frame.columns:
                pieces += [constant, _cells(frame, metric, syntax.quote)]
                constant = ""
            else:
                constant += syntax.missing
        pieces.append(constant + syntax.end)
        for start in range(0, len(frame), _BATCH_ROWS):
            yield _join(pieces, start, syntax.missing)


def _join(pieces: Sequence["str | pa.Array"], start: int, missing: str) -> str:
    batch = [
        piece if isinstance(piece, str) else piece.slice(start, _BATCH_ROWS).cast(pa.string())
        for piece in pieces
    ]
    rows = pc.binary_join_element_wise(
        *batch, "", null_handling="replace", null_replacement=missing
    )
    text: str = pc.binary_join(pa.ListArray.from_arrays([0, len(rows)], rows), "")[0].as_py()
    return text


def _cells(frame: pd.DataFrame, metric: Metric, quote: Callable[[str], str]) -> pa.Array:
    """A column whose cast to text is its cells, with null for missing."""
    if metric.kind == "text":
        codes, values = coded(frame, metric.name)
        quoted = pa.array([quote(str(value)) for value in values], pa.string())
        return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), quoted)
    if metric.name == "start_ns":
        # It needs more digits than a float has. Readers write 0 where it is unknown.
        starts = frame[metric.name].to_numpy(dtype=np.int64, na_value=0)
        return pa.array(starts, mask=starts == 0)
    figures = numbers(frame, metric.name)
    if metric.kind == "flag":
        return pa.array(figures != 0, mask=np.isnan(figures))
    return _number_cells(figures)


def _number_cells(figures: Floats) -> pa.Array:
    missing = ~np.isfinite(figures)
    figures = np.where(missing, 0, figures)
    size = np.abs(figures)
    small = size < 1e6
    figures = np.where(small, np.round(np.where(small, figures, 0), _DECIMALS), figures)
    whole = (figures == np.trunc(figures)) & (size < 2**63)
    integers = pa.array(np.where(whole, figures, 0).astype(np.int64), mask=missing)
    if whole.all():
        return integers
    floats = pa.array(figures + 0.0, mask=missing)  # adding zero turns -0 into 0
    # Arrow writes a whole float without a point, but from ten digits on with an exponent.
    if not (whole & (size >= 1e9)).any():
        return floats
    return pc.if_else(whole, integers.cast(pa.string()), floats.cast(pa.string()))
