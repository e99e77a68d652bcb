"""Reads task tables (op_summary, kernel_details) and the core tables of sample-based captures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

import pandas as pd

from advisor.catalog.metrics import scope_metrics
from advisor.model.capture import Capture, Chunk, Reading
from advisor.model.note import Note
from advisor.readers.found import legible
from advisor.readers.limits import MAX_COLUMNS, MAX_TITLE_ROWS
from advisor.readers.msprof.chips import family_of_table
from advisor.readers.msprof.names import is_companion, parse_name
from advisor.readers.registry import Format
from advisor.readers.sniffing import Sample, evident_damage
from advisor.readers.tabular.copies import Copies
from advisor.readers.tabular.frames import read_parts
from advisor.readers.tabular.header import Layout, find_layout
from advisor.readers.tabular.notation import find_notation
from advisor.readers.tabular.rows import Faults
from advisor.support.columns import texts
from advisor.support.errors import InputError, problem
from advisor.support.messages import Message


def recognise(file: Sample) -> bool:
    """Whether it has a table's header. The profiler's own aggregates have some of its columns."""
    layout = file.layout
    return bool(layout and layout.scope and (layout.is_export or not is_companion(file.path.name)))


def read(capture: Capture, chunk_bytes: int) -> Iterator[Reading]:
    layouts = [find_layout(path) for path in capture.files]
    families = (family_of_table(layout.header) for layout in layouts if layout)
    if not capture.facts.chip_family and (family := next(filter(None, families), None)):
        yield replace(capture.facts, chip_family=family)
    devices = _devices_of_json_tables(capture, layouts)
    if len(devices) > 1:
        yield Note("json-devices", {"count": len(devices)})
    failures = []
    for index, (path, layout) in enumerate(zip(capture.files, layouts, strict=True)):
        notes, rows = [], 0
        for reading in _read_file(layout, chunk_bytes) if layout and layout.scope else ():
            if isinstance(reading, Chunk):
                rows += len(reading.frame)
                frame = reading.frame
                frame = frame.assign(device_id=devices[path]) if path in devices else frame
                progress = (index + reading.progress) / len(layouts)
                yield replace(reading, frame=frame, progress=progress)
            else:
                notes.append(reading)
        yield from notes
        if not rows:
            failures.append(_why_empty(capture.label, path, layout, notes))
            yield Note("table-empty", {"file": path.name}, hides="high")
    if len(failures) == len(layouts):
        raise failures[0]


def _devices_of_json_tables(
    capture: Capture, layouts: Sequence[Layout | None]
) -> dict[Path, float]:
    """A device number for each JSON table, in order. None of them says whose it is."""
    tables = [
        layout.path
        for layout in layouts
        if layout and layout.form == "json" and layout.scope == "task"
        if "device_id" not in layout.positions
        if (name := parse_name(layout.path.name)) and not name.numbers and name.slice is None
    ]
    ids = capture.devices if len(capture.devices) >= len(tables) else range(len(tables))
    several = max(len(tables), len(capture.devices)) > 1
    return dict(zip(tables, map(float, ids), strict=False)) if several else {}


def _read_file(layout: Layout, chunk_bytes: int) -> Iterator[Chunk | Note]:
    file, scope = layout.path.name, layout.scope or ""
    notation = find_notation(layout)
    faults = Faults(file)
    foreign = [name for name in layout.positions if name not in scope_metrics(scope)]
    for part in read_parts(layout, notation, chunk_bytes):
        faults.add(part.faults)
        if len(part.frame):
            frame = part.frame.drop(columns=foreign, errors="ignore") if foreign else part.frame
            finish = _name_cores if scope == "core" else _add_step
            yield Chunk(scope, finish(frame, file), file, part.progress)
    yield from faults.notes()
    if notation.clock and notation.clock.rounded:
        yield Note("table-rounded-starts", {"file": file})
    if layout.other_sheets:
        others = ", ".join(other.sheet for other in layout.other_sheets)
        repeats = Copies().has_no_other_launch(layout.other_sheets, [layout])
        args = {"file": file, "used": layout.sheet, "others": others}
        yield Note("table-other-sheets", args, hides=None if repeats else "high")


def _name_cores(frame: pd.DataFrame, file: str) -> pd.DataFrame:
    """The rows with distinct core names. Both files of a split chip call their first core Core0."""
    kind = "VectorCore" if "vector" in file.lower() else "Core"
    names = [
        re.sub(r"(?i)^(?:core)?[ _]*(\d+)$", rf"{kind}\1", core) for core in texts(frame, "core_id")
    ]
    return frame.assign(core_id=pd.Categorical(names))


def _add_step(frame: pd.DataFrame, file: str) -> pd.DataFrame:
    """The old layout has a file for each iteration, and tells which only in the name."""
    name = parse_name(file)
    if name is None or len(name.numbers) < 2 or "step" in frame.columns:
        return frame
    return frame.assign(step=float(name.numbers[-1]))


def _why_empty(label: str, path: Path, layout: Layout | None, notes: list[Note]) -> InputError:
    remedy = problem("export-again")
    if not path.stat().st_size:
        why = problem("table-zero-bytes", remedy=remedy)
    elif evident := evident_damage(Sample(path)):
        why = evident
    elif layout is None or layout.scope is None:
        why = problem("no-header", rows=MAX_TITLE_ROWS, columns=MAX_COLUMNS, remedy=remedy)
    elif damage := [Message(f"note.{note.code}", note.args) for note in notes if note.hides]:
        why = problem("no-usable-rows", damage=damage[0], remedy=remedy)
    else:
        why = problem("no-rows", remedy=remedy)
    file = legible(path.name)
    return InputError(
        label, why if label.endswith(file) else problem("in-file", file=file, problem=why)
    )


FORMAT: Final = Format(recognise, read, order=20)
