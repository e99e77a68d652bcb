"""Baseline files: summaries as JSON, with one row a line so that a diff shows what changed."""

import json
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, Final, NoReturn

import msgspec
import numpy as np
import pandas as pd

from advisor.baseline.file_format import VERSION, BaselineFile, StoredNote, StoredProfile
from advisor.catalog.metrics import groups, scope_kinds, scopes
from advisor.model.capture import Facts, Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.support.columns import numbers, texts
from advisor.support.decoding import codec_of, read_text
from advisor.support.errors import InputError, problem
from advisor.support.text import natural_order

_CODE: Final = "baseline-filtered"
_STEPS_CODE: Final = "steps-not-stored"

MARKER: Final = "advisor_baseline"

Stored = dict[str, Any]
"""A part of a baseline file, as plain JSON."""

_FIRST: Final = ("operator", "input_shapes", "calls", "duration_us", "total_us")
# They name files that the baseline replaces, or lines that move, and change with each capture.
_LEFT_OUT: Final = ("source_file", "source_line", "caller_line")

MAX_BYTES: Final = 512 << 20

_END_BYTES: Final = 512
_WHOLE_FACTS: Final = (
    "cube_cores",
    "vector_cores",
    "device_id",
    "rank",
    "world_size",
    "pipeline_stage",
    "started_ns",
    "ended_ns",
)


class _DamageError(Exception):
    """A fault in a baseline file's tables, as an error code and its arguments."""

    def __init__(self, code: str, /, **args: object) -> None:
        super().__init__(code)
        self.problem = problem(code, **args)


def _with_filters_noted(summaries: Sequence[Summary], settings: Settings) -> Sequence[Summary]:
    """The summaries, with the filters that they were read under in a note."""
    first, *others = summaries
    note = Note(_CODE, {"filters": _filters(settings)})
    if not _filters(settings) or note in first.notes:
        return summaries
    return [replace(first, notes=(*first.notes, note)), *others]


def other_filters(baseline_notes: Sequence[Note], settings: Settings) -> list[Note]:
    """The notes on filters that are not today's."""
    if saved := [note for note in baseline_notes if note.code == _CODE]:
        return [note for note in saved if note.args.get("filters") != _filters(settings)]
    return [Note(_STEPS_CODE)] if any(n.code == _STEPS_CODE for n in baseline_notes) else []


def has_more_than_filtered(baseline_notes: Sequence[Note], settings: Settings) -> bool:
    """Whether today's filters may leave out kernels that the baseline has."""
    filters = _filters(settings)
    return bool(filters) and Note(_CODE, {"filters": filters}) not in baseline_notes


def _filters(settings: Settings) -> str:
    options = {
        "--op": sorted(settings.ops),
        "--exclude-op": sorted(settings.exclude_ops),
        "--step": [str(step) for step in sorted(settings.steps)],
    }
    return " ".join(
        f"{option} {shlex.quote(value)}" for option, values in options.items() for value in values
    )


def stored_profiles(summaries: Sequence[Summary], settings: Settings) -> list[Stored]:
    """The summaries of one run or one case, as a file holds them."""
    return [_stored(one, settings) for one in _with_filters_noted(summaries, settings)]


def _stored(summary: Summary, settings: Settings) -> Stored:
    names = {"case": summary.case, "reference": settings.reference or summary.reference}
    return {
        **{key: name for key, name in names.items() if name},
        "label": summary.label,
        "kind": summary.kind,
        "lane": summary.lane,
        "tasks": summary.tasks,
        "facts": _given(summary.facts),
        "notes": [_given(replace(note, args=note.plain_args())) for note in summary.notes],
        "tables": {
            scope: _table(scope, summary.tables[scope])
            for scope in sorted(summary.tables)
            if scopes()[scope].stored
        },
    }


def baseline_text(profiles: Sequence[Stored]) -> str:
    """The text of a baseline file, with its cases in the order of their names."""
    cases = [one.get("case") or "" for one in profiles]
    order = sorted(range(len(cases)), key=lambda at: (natural_order(cases[at]), cases[at]))
    body = _lines((_profile_text(profiles[at]) for at in order), depth=1)
    # Releases that know no cases would take them for the ranks of one job.
    return f'{{"{MARKER}": {VERSION if any(cases) else 1}, "profiles": [{body}]}}\n'


def _profile_text(profile: Stored) -> str:
    tables = (
        f'{_json(scope)}: {{"columns": {_json(table["columns"])}, '
        f'"rows": [{_lines(map(_json, table["rows"]), depth=4)}]}}'
        for scope, table in profile["tables"].items()
    )
    head = (f"{_json(k)}: {_legible(value)}" for k, value in profile.items() if k != "tables")
    fields = [*head, f'"tables": {{{_lines(tables, depth=3)}}}']
    return f"{{{_lines(fields, depth=2)}}}"


def _note(stored: StoredNote) -> Note:
    """A stored note. One that only another release has words for is shown as it was stored."""
    note = Note(stored.code, stored.args, stored.hides, stored.profile)
    try:
        note.text()
    except (KeyError, ValueError):
        words = [note.code, *(f"{name}={value}" for name, value in note.args.items())]
        return replace(note, code="stored", args={"text": " ".join(words)})
    return note


def _given(record: Any) -> dict[str, Any]:
    return {name: value for name, value in asdict(record).items() if value not in (None, (), {})}


def _table(scope: str, frame: pd.DataFrame) -> Stored:
    kinds = scope_kinds(scope)
    names = [
        name
        for name in dict.fromkeys([*_FIRST, *kinds])
        if name in kinds and name in frame and name not in _LEFT_OUT and frame[name].notna().any()
    ]
    if scopes()[scope].sorted:
        frame = frame.iloc[np.argsort(texts(frame, "key"), kind="stable")]
    columns = [
        texts(frame, name).tolist() if kinds[name] == "text" else _numbers(frame, name)
        for name in names
    ]
    return {"columns": names, "rows": list(zip(*columns, strict=True))}


def _numbers(frame: pd.DataFrame, name: str) -> list[float | int | None]:
    """A column's cells with every digit: a rounded one could cross a threshold."""
    values = numbers(frame, name)
    cells = values.astype(object)
    whole = (np.abs(values) < 2**53) & (values == values.round())
    cells[whole] = values[whole].astype(np.int64).astype(object)
    cells[~np.isfinite(values)] = None
    return list(cells)


def _lines(items: Iterable[str], depth: int) -> str:
    body = ",\n".join(" " * depth + item for item in items)
    return f"\n{body}\n{' ' * (depth - 1)}" if body else ""


def _legible(value: object) -> str:
    """A name is written in its own script, so that a diff shows which case changed."""
    if isinstance(value, str) and value.isprintable():
        return json.dumps(value, ensure_ascii=False)
    return _json(value, ", ")


def _json(value: object, comma: str = ",") -> str:
    return json.dumps(value, separators=(comma, ": "), sort_keys=True, default=np.generic.item)


def is_baseline(path: Path) -> bool:
    """Whether a file is a baseline. Only its ends are read, so a damaged one still counts."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            ends = [file.read(_END_BYTES)]
            if b"{" not in ends[0]:
                return False
            file.seek(max(path.stat().st_size - _END_BYTES, 0))
            ends.append(file.read(_END_BYTES))
        codec = codec_of(path)
    except OSError:
        return False
    start, end = (part.decode(codec, errors="replace") for part in ends)
    marked = f'"{MARKER}"' in start + end
    if not marked and '"schema_version"' in start and '"verdict"' in start:
        raise InputError(path, "baseline-is-report")
    return marked


def read_baseline(path: Path, wanted: Callable[[str | None], bool]) -> list[Summary]:
    """The summaries in a baseline file, of the cases that are wanted."""
    with _refusing_damage(path):
        return [_summary(one) for one in _read(path)[1].profiles if wanted(one.case)]


def read_stored(path: Path) -> list[Stored]:
    """The profiles of a baseline file as they stand, with all that another release put there."""
    with _refusing_damage(path):
        return list(_read(path)[0]["profiles"])


def _read(path: Path) -> tuple[Stored, BaselineFile]:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(path, "baseline-too-large", mib=MAX_BYTES >> 20)
    document = json.loads(read_text(path), parse_constant=_refuse_constant)
    _check_version(path, document)
    return document, msgspec.convert(document, BaselineFile)


@contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(path, "unreadable", reason=error.strerror) from error
    except _DamageError as error:
        raise InputError(path, "baseline-damaged", detail=error.problem) from error
    except (ValueError, msgspec.ValidationError, OverflowError, RecursionError) as error:
        raise InputError(path, "baseline-damaged", detail=str(error)) from error


def _refuse_constant(name: str) -> NoReturn:
    raise _DamageError("baseline-not-a-number", name=name)


def _check_version(path: Path, document: Any) -> None:
    version = document.get(MARKER) if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise InputError(path, "baseline-newer", version=version, ours=VERSION)


def _summary(profile: StoredProfile) -> Summary:
    facts = msgspec.structs.asdict(profile.facts)
    facts |= {name: int(facts[name]) for name in _WHOLE_FACTS if facts[name] is not None}
    facts["metric_groups"] = tuple(id_ for id_ in profile.facts.metric_groups if id_ in groups())
    return Summary(
        label=profile.label,
        kind=profile.kind,
        facts=Facts(**facts),
        tasks=int(profile.tasks),
        tables={
            scope: _frame(scope, table.columns, table.rows)
            for scope, table in profile.tables.items()
            if scope in scopes() and scope != "change"
        },
        notes=tuple(map(_note, profile.notes)),
        lane=int(profile.lane),
        case=profile.case,
        reference=profile.reference,
    )


def _frame(scope: str, names: Sequence[str], rows: Sequence[Any]) -> pd.DataFrame:
    if len(set(names)) < len(names):
        raise _DamageError("baseline-column-twice", scope=scope)
    if not all(isinstance(row, list) and len(row) == len(names) for row in rows):
        raise _DamageError("baseline-row-length", scope=scope)
    kinds = scope_kinds(scope)
    frame = pd.DataFrame(
        {
            name: _column(f"{scope}.{name}", cells, kinds[name] == "text")
            for name, cells in zip(names, zip(*rows, strict=True), strict=False)
            if name in kinds
        }
    )
    for name in scopes()[scope].required if rows else ():
        if name not in frame or frame[name].isna().any():
            raise _DamageError("baseline-cell-missing", scope=scope, name=name)
    times = np.fmin(numbers(frame, "duration_us"), numbers(frame, "total_us"))
    if scope == "kernel" and ((times < 0) | (numbers(frame, "calls") < 1)).any():
        raise _DamageError("baseline-kernel-impossible")
    return frame


def _column(where: str, cells: Sequence[Any], is_text: bool) -> Any:
    if not set(map(type, cells)) - {type(None)} <= ({str} if is_text else {int, float}):
        raise _DamageError("baseline-not-text" if is_text else "baseline-not-numbers", column=where)
    if is_text:
        # On a few cells, this is several times as fast as the plain constructor.
        codes, names = pd.factorize(np.array(cells, dtype=object), sort=True)
        return pd.Categorical.from_codes(codes, pd.Index(names, dtype=object))
    values = np.array(cells, dtype=np.float64)
    if (np.abs(values) > 1e100).any():
        raise _DamageError("baseline-number-too-large", column=where)
    return values
