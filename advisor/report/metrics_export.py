"""What `advisor metrics` prints: which columns there are, and their CSV and JSON."""

import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Final, TextIO

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from advisor.catalog.metrics import Metric, groups, public_metrics, scopes
from advisor.support.columns import Floats, coded, numbers
from advisor.support.errors import ConfigError
from advisor.support.text import closest, inert_json, inert_tags, printable

_BATCH_ROWS: Final = 4096
_DECIMALS: Final = 9
"""More than any profiler writes, and fewer than show the noise of binary arithmetic."""

_PROFILE: Final = Metric("profile", "text", "identity", (), {})
_ALWAYS: Final = ("calls", "start_ns", "duration_us", "input_shapes", "input_dtypes", "block_dim")
"""With the identity group, these tell rows apart whichever groups are chosen."""
_LOOK_AHEAD_ROWS: Final = 50_000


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
            meant = closest(name, [*vendor, *ids])
            code = "metric-group-misspelt" if meant else "metric-group-unknown"
            raise ConfigError("--group", code, name=name, meant=meant, groups=", ".join(ids))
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
        write = _write_csv if format == "csv" else _write_json
        write(every, columns, stream)


def _look_ahead(frames: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    """The first frames, which decide the columns."""
    rows = 0
    for frame in frames:
        yield frame
        rows += len(frame)
        if rows >= _LOOK_AHEAD_ROWS:
            return


def _filled(frames: Sequence[pd.DataFrame]) -> set[str]:
    """The names of the columns that have a value."""
    return {str(name) for frame in frames for name in frame if frame[name].notna().any()}


def _metrics(scope: str) -> Iterable[Metric]:
    return public_metrics(scope).values()


def _columns(scope: str, chosen: Sequence[str], filled: set[str] | None) -> list[Metric]:
    """The columns to write. `filled` names those with values, or is None if not known yet."""
    wanted = (
        metric
        for metric in _metrics(scope)
        if not chosen or metric.group in ("identity", *chosen) or metric.name in _ALWAYS
    )
    return [_PROFILE, *(m for m in wanted if not m.side or filled is None or m.name in filled)]


def _write_csv(frames: Iterable[pd.DataFrame], columns: Sequence[Metric], stream: TextIO) -> None:
    stream.write(",".join(metric.name for metric in columns) + "\n")
    for table in _tables(frames, columns, csv_text):
        output = io.BytesIO()
        pyarrow.csv.write_csv(table, output, pyarrow.csv.WriteOptions(include_header=False))
        stream.write(output.getvalue().decode())


def csv_text(text: str) -> str:
    """A cell that neither a spreadsheet nor a CI runner takes for a command."""
    text = inert_tags(printable(text))
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _write_json(frames: Iterable[pd.DataFrame], columns: Sequence[Metric], stream: TextIO) -> None:
    """Writes an array with one object on each line."""
    stream.write("[")
    for number, table in enumerate(_tables(frames, columns, _json_text)):
        stream.write(",\n" if number else "\n")
        stream.write(_json_objects(table))
    stream.write("\n]\n")


def _json_text(text: str) -> str:
    return inert_json(json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False))


def _json_objects(table: pa.RecordBatch) -> str:
    """The rows as JSON objects. Arrow has no JSON writer, and that of pandas is much slower."""
    pieces: list[str | pa.Array] = []
    text = "{"
    for name, column in zip(table.schema.names, table.columns, strict=True):
        if column.type == pa.null():
            text += f'"{name}": null, '
        else:
            pieces += [f'{text}"{name}": ', column.cast(pa.string())]
            text = ", "
    pieces.append(text.removesuffix(", ") + "}")
    rows = pc.binary_join_element_wise(
        *pieces, "", null_handling="replace", null_replacement="null"
    )
    return ",\n".join(rows.to_pylist())


def _tables(
    frames: Iterable[pd.DataFrame], columns: Sequence[Metric], escape: Callable[[str], str]
) -> Iterator[pa.RecordBatch]:
    """The frames as Arrow tables of a few thousand rows, with their text escaped."""
    for frame in frames:
        table = pa.RecordBatch.from_pydict({m.name: _cells(frame, m, escape) for m in columns})
        yield from (table.slice(start, _BATCH_ROWS) for start in range(0, len(frame), _BATCH_ROWS))


def _cells(frame: pd.DataFrame, metric: Metric, escape: Callable[[str], str]) -> pa.Array:
    """A metric's column in the type that writes it best, with null for missing."""
    if metric.name not in frame.columns:
        return pa.nulls(len(frame))
    if metric.kind == "text":
        codes, values = coded(frame, metric.name)
        escaped = pa.array([escape(str(value)) for value in values], pa.string())
        return pa.DictionaryArray.from_arrays(pa.array(codes, mask=codes < 0), escaped)
    if metric.name == "start_ns":
        # It needs more digits than a float has. Readers write 0 where it is unknown.
        starts = frame[metric.name].to_numpy(dtype=np.int64, na_value=0)
        return pa.array(starts, mask=starts == 0)
    figures = numbers(frame, metric.name)
    if metric.kind == "flag":
        return pa.array(figures != 0, mask=np.isnan(figures))
    return _number_cells(figures)


def _number_cells(figures: Floats) -> pa.Array:
    """Integers if all figures are whole, and otherwise rounded floats."""
    missing = ~np.isfinite(figures)
    figures = np.where(missing, 0, figures)
    small = np.abs(figures) < 1e6
    figures[small] = figures[small].round(_DECIMALS)
    if ((figures == np.trunc(figures)) & (np.abs(figures) < 2**63)).all():
        return pa.array(figures.astype(np.int64), mask=missing)
    return pa.array(figures + 0.0, mask=missing)  # adding zero turns -0 into 0
