"""Writes summaries as JSON with one row a line, so that a diff shows which kernels changed."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import scope_kinds
from advisor.comparison.saved_filters import with_filters_noted
from advisor.model.capture import Summary
from advisor.model.settings import Settings
from advisor.support.columns import numbers, texts

MARKER: Final = "advisor_baseline"
VERSION: Final = 1

_FIRST: Final = ("operator", "input_shapes", "calls", "duration_us", "total_us")
# They name files that the baseline replaces, and would change on every line with each capture.
_LEFT_OUT: Final = ("source_file", "source_line")


def baseline_text(summaries: Sequence[Summary], settings: Settings) -> str:
    profiles = _lines(map(_profile, with_filters_noted(summaries, settings)), depth=1)
    return f'{{"{MARKER}": {VERSION}, "profiles": [{profiles}]}}\n'


def _profile(summary: Summary) -> str:
    head = {
        "label": summary.label,
        "kind": summary.kind,
        "lane": summary.lane,
        "tasks": summary.tasks,
        "facts": _given(summary.facts),
        "notes": [_given(note) for note in summary.notes],
    }
    tables = (_table(scope, summary.tables[scope]) for scope in sorted(summary.tables))
    fields = [f"{_json(name)}: {_json(value, ', ')}" for name, value in head.items()]
    fields.append(f'"tables": {{{_lines(tables, depth=3)}}}')
    return f"{{{_lines(fields, depth=2)}}}"


def _given(record: Any) -> dict[str, Any]:
    return {name: value for name, value in asdict(record).items() if value not in (None, (), {})}


def _table(scope: str, frame: pd.DataFrame) -> str:
    kinds = scope_kinds(scope)
    names = [
        name
        for name in dict.fromkeys([*_FIRST, *kinds])
        if name in kinds and name in frame and name not in _LEFT_OUT and frame[name].notna().any()
    ]
    if scope in ("kernel", "sequence"):  # the others are in the order of their ids
        frame = frame.iloc[np.argsort(texts(frame, "key"), kind="stable")]
    columns = [
        texts(frame, name).tolist() if kinds[name] == "text" else _numbers(frame, name)
        for name in names
    ]
    rows = _lines(map(_json, zip(*columns, strict=True)), depth=4)
    return f'{_json(scope)}: {{"columns": {_json(names)}, "rows": [{rows}]}}'


def _numbers(frame: pd.DataFrame, name: str) -> list[float | int | None]:
    """Every digit is kept, since a rounded value could fall on the other side of a threshold."""
    values = numbers(frame, name)
    cells = values.astype(object)
    whole = (np.abs(values) < 2**53) & (values == values.round())
    cells[whole] = values[whole].astype(np.int64).astype(object)
    cells[~np.isfinite(values)] = None
    return list(cells)


def _lines(items: Iterable[str], depth: int) -> str:
    body = ",\n".join(" " * depth + item for item in items)
    return f"\n{body}\n{' ' * (depth - 1)}" if body else ""


def _json(value: object, comma: str = ",") -> str:
    return json.dumps(value, separators=(comma, ": "), sort_keys=True, default=np.generic.item)
