"""Reads a baseline file back into summaries, and refuses one that is damaged."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, Final, NoReturn

import numpy as np
import pandas as pd

from advisor.catalog.metrics import groups, scope_kinds, scopes
from advisor.comparison.baseline_writer import MARKER, VERSION
from advisor.model.capture import Facts, Summary
from advisor.model.note import Note
from advisor.support.columns import numbers
from advisor.support.documents import schema_problems
from advisor.support.errors import InputError

MAX_BYTES: Final = 512 << 20

_END_BYTES: Final = 512
_REMEDY: Final = "Restore it, or write it again with `advisor baseline`."
_WHOLE_FACTS: Final = (
    "cube_cores",
    "vector_cores",
    "device_id",
    "rank",
    "world_size",
    "started_ns",
    "ended_ns",
)
_IDENTITY: Final = ("key", "subject", "name")
_REQUIRED: Final = {
    "kernel": (*_IDENTITY, "operator", "calls", "duration_us", "total_us"),
    "sequence": (*_IDENTITY, "sequence_kind", "calls", "total_us"),
    "device": ("key",),
}


def is_baseline(path: Path) -> bool:
    """By the bytes at its ends, so that a damaged baseline is still reported as one."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(_END_BYTES)
            file.seek(max(path.stat().st_size - _END_BYTES, 0))
            marked = f'"{MARKER}"'.encode() in start + file.read(_END_BYTES)
    except OSError:
        return False
    if not marked and b'"schema_version"' in start and b'"verdict"' in start:
        remedy = "Give the capture itself, or write a baseline with `advisor baseline`."
        raise InputError(path, "is a report, which holds findings but no measurements", remedy)
    return marked


def read_baseline(path: Path) -> list[Summary]:
    try:
        if path.stat().st_size > MAX_BYTES:
            remedy = "Write one for fewer ranks, or narrow it with --op."
            raise InputError(path, "is larger than 512 MiB", remedy)
        document = json.loads(path.read_bytes(), parse_constant=_refuse_constant)
        _check_version(path, document)
        _check_outline(document)
        return [_summary(profile) for profile in document["profiles"]]
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})", "Check the path.") from error
    except (ValueError, OverflowError, RecursionError) as error:
        raise InputError(path, f"is a damaged baseline: {error}", _REMEDY) from error


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _check_version(path: Path, document: Any) -> None:
    version = document.get(MARKER) if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        cause = f"is a baseline of version {version}, and this advisor reads up to {VERSION}"
        raise InputError(path, cause, "Upgrade advisor, or write it again with this release.")


def _check_outline(document: Any) -> None:
    """The schema would take seconds over every cell, so `_frame` checks the rows."""

    def without_rows(value: Any) -> Any:
        if isinstance(value, list):
            return [without_rows(item) for item in value]
        if not isinstance(value, dict):
            return value
        return {
            key: [] if key == "rows" and isinstance(item, list) else without_rows(item)
            for key, item in value.items()
        }

    for problem in schema_problems(without_rows(document), "baseline"):
        raise ValueError(problem.text)


def _summary(profile: Mapping[str, Any]) -> Summary:
    facts = _known(Facts, profile["facts"])
    # JSON, and so the schema, takes 20.0 for an integer.
    facts |= {name: int(facts[name]) for name in _WHOLE_FACTS if name in facts}
    facts["metric_groups"] = tuple(id_ for id_ in facts.get("metric_groups", ()) if id_ in groups())
    return Summary(
        label=profile["label"],
        kind=profile["kind"],
        facts=Facts(**facts),
        tasks=int(profile["tasks"]),
        tables={
            scope: _frame(scope, table["columns"], table["rows"])
            for scope, table in profile["tables"].items()
            if scope in scopes() and scope != "change"
        },
        notes=tuple(Note(**_known(Note, note)) for note in profile["notes"]),
        lane=int(profile["lane"]),
    )


def _known(record: type, given: Mapping[str, Any]) -> dict[str, Any]:
    return {field.name: given[field.name] for field in fields(record) if field.name in given}


def _frame(scope: str, names: Sequence[str], rows: Sequence[Any]) -> pd.DataFrame:
    if not all(isinstance(row, list) and len(row) == len(names) for row in rows):
        raise ValueError(f"a row of `{scope}` does not have one value for each column")
    kinds = scope_kinds(scope)
    frame = pd.DataFrame(
        {
            name: _column(f"{scope}.{name}", cells, kinds[name] == "text")
            for name, cells in zip(names, zip(*rows, strict=True), strict=False)
            if name in kinds
        }
    )
    for name in _REQUIRED.get(scope, _IDENTITY) if rows else ():
        if name not in frame or frame[name].isna().any():
            raise ValueError(f"a row of `{scope}` has no `{name}`")
    times = np.fmin(numbers(frame, "duration_us"), numbers(frame, "total_us"))
    if scope == "kernel" and ((times < 0) | (numbers(frame, "calls") < 1)).any():
        raise ValueError("a kernel has a negative time, or no calls")
    return frame


def _column(where: str, cells: Sequence[Any], is_text: bool) -> Any:
    if not set(map(type, cells)) - {type(None)} <= ({str} if is_text else {int, float}):
        raise ValueError(f"`{where}` holds something other than {'text' if is_text else 'numbers'}")
    if is_text:
        return pd.Categorical(np.array(cells, dtype=object))
    values = np.array(cells, dtype=np.float64)
    if (np.abs(values) > 1e100).any():
        raise ValueError(f"`{where}` holds a number that is too large")
    return values
