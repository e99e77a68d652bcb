"""What `advisor metrics` prints: which columns there are, and their CSV and JSON."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Final, TextIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from advisor.catalog.metrics import Metric, groups, public_metrics, scopes
from advisor.support.columns import Floats, coded, numbers
from advisor.support.errors import ConfigError
from advisor.support.text import did_you_mean, inert, inert_json, printable

_BATCH_ROWS: Final = 4096
_DECIMALS: Final = 9
"""More than any profiler writes, and fewer than show the noise of binary arithmetic."""

_PROFILE: Final = Metric("profile", "text", "identity", (), {})
_ALWAYS: Final = ("calls", "start_ns", "duration_us", "input_shapes", "input_dtypes", "block_dim")
"""With the identity group, these tell rows apart whichever groups are chosen."""
_LOOK_AHEAD_ROWS: Final = 50_000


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


def group_ids() -> list[str]:
    """The groups that have a column in some table."""
    usable = {metric.group for scope in scopes() if scope != "change" for metric in _metrics(scope)}
    return [id_ for id_ in groups() if id_ in usable]


def resolve_groups(names: Iterable[str]) -> list[str]:
    """Catalogue ids for what `--group` was given: ids or `--aic-metrics` names, in any case."""
    ids = group_ids()
    vendor = {groups()[id_].vendor_name or id_: id_ for id_ in ids}
    known = {name.lower(): id_ for name, id_ in vendor.items()} | {id_: id_ for id_ in ids}
    for name in (names := list(names)):
        if name.lower() not in known:
            cause = f"`{name}` is not a metric group{did_you_mean(name, [*vendor, *ids])}"
            raise ConfigError("--group", cause, f"The groups are {', '.join(ids)}.")
    return list(dict.fromkeys(known[name.lower()] for name in names))


def write_metrics(
    frames: Iterable[pd.DataFrame],
    scope: str,
    groups: Sequence[str],
    format: str,
    stream: TextIO,
    *,
    width: int = 80,
) -> None:
    """Writes frames of one scope as they come, under one set of columns."""
    chosen = resolve_groups(groups)
    rest = (frame for frame in frames if len(frame))
    first = list(_look_ahead(rest))
    following = next(rest, None)
    # The columns are fixed before the first row is written, so they allow for what is yet unread.
    filled = _filled(first) if following is None else None
    columns = _columns(scope, chosen, filled)
    every = chain(first, () if following is None else (following,), rest)
    if format == "text":
        from advisor.report.terminal.metrics import FEW_ROWS, write_absent, write_text

        as_blocks = bool(chosen) or sum(map(len, first)) <= FEW_ROWS
        write_text(every, columns, stream, as_blocks=as_blocks, width=width)
        if filled is not None:
            measured = {m.group for m in columns if m.name in filled}
            write_absent([group for group in chosen if group not in measured], stream, width)
    else:
        (write_csv if format == "csv" else write_json)(every, columns, stream)


def _look_ahead(frames: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    rows = 0
    for frame in frames:
        yield frame
        rows += len(frame)
        if rows >= _LOOK_AHEAD_ROWS:
            return


def _filled(frames: Sequence[pd.DataFrame]) -> set[str]:
    return {str(name) for frame in frames for name in frame if frame[name].notna().any()}


def _metrics(scope: str) -> Iterable[Metric]:
    return public_metrics(scope).values()


def _columns(scope: str, chosen: Sequence[str], filled: set[str] | None) -> list[Metric]:
    """`filled` names the columns that have values; None where that is not known yet."""
    wanted = (
        metric
        for metric in _metrics(scope)
        if not chosen or metric.group in ("identity", *chosen) or metric.name in _ALWAYS
    )
    return [_PROFILE, *(m for m in wanted if not m.side or filled is None or m.name in filled)]
