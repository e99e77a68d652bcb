"""Holds the launches that were read against the capture's own counts of them.

A table that was cut between two rows, or has lost its last slice, looks like a shorter capture.
Only the other files of its export show that it is not.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct
from pyarrow import csv

from advisor.model.capture import Capture, Chunk, Reading
from advisor.model.note import Note
from advisor.readers.found import Found
from advisor.readers.msprof.names import TALLY_KINDS, TASK_KINDS, Export, group_exports, parse_name
from advisor.support.columns import coded, numbers
from advisor.support.decoding import UTF_8, codec_of
from advisor.support.errors import InputError

_COLLECTIVE_TYPES: Final = ("COMMUNICATION", "HCCL")
_CORE_TASK: Final = "^(KERNEL_)?(AI_?CORE|AIVEC|AI_VECTOR_CORE|MIX_AI[CV])$"


class _Tally(Struct, frozen=True):
    kernels: int
    """The least number that the table must hold."""
    op_types: frozenset[str] = frozenset()
    """The types that it counts, even where they are collectives."""


def tally_files(read: Sequence[Path], beside: Iterable[Path]) -> tuple[Path, ...]:
    """The `op_statistic` and `task_time` files that were exported together with these tables."""
    tables = [one for one in group_exports(read) if one.names[0].form != "json"]
    tallies = [one for one in group_exports(beside, TALLY_KINDS) if one.names[0].form == "csv"]
    nearest = (_nearest(table, (kind,), tallies) for table in tables for kind in TALLY_KINDS)
    return tuple(dict.fromkeys(file for one in nearest if one for file in one.files))


def with_tallies(captures: Sequence[Found], beside: Sequence[Path]) -> list[Found]:
    """The captures of one folder, each table with the tallies there that can only be its own."""
    tallies = [one for one in group_exports(beside, TALLY_KINDS) if one.names[0].form == "csv"]
    tables = [one for one in captures if one.format == "table"]
    read = [file for one in tables for file in one.capture.files]
    exports = group_exports({*beside, *read}, TASK_KINDS)

    def own(found: Found) -> tuple[Path, ...]:
        files = found.capture.files
        if not parse_name(files[0].name):  # a table that was renamed
            alone = len(tables) == 1 and not exports
            newest = {one.kind: one for one in tallies if alone}
            return tuple(file for one in newest.values() for file in one.files)
        same_run = {*files, *found.passed_over}
        nearest = ((one, _nearest(one, TASK_KINDS, exports)) for one in tallies)
        mine = [
            f for one, table in nearest if table and table.files[0] in same_run for f in one.files
        ]
        return tally_files(files, mine)

    return [
        one.with_capture(tallies=own(one)) if one in tables and not one.capture.tallies else one
        for one in captures
    ]


def _nearest(export: Export, kinds: Sequence[str], among: Sequence[Export]) -> Export | None:
    """The export of these kinds, and of the same device, that is closest in time."""

    def distance(other: Export) -> int:
        return abs(int(other.names[0].stamp or 0) - int(export.names[0].stamp or 0))

    alike = [one for one in among if one.kind in kinds and one.numbers == export.numbers]
    return min(alike, key=distance, default=None)


def checked(capture: Capture, readings: Iterable[Reading]) -> Iterator[Reading]:
    """The readings, and then a note if launches or devices are missing from them."""
    if not capture.tallies and len(capture.devices) < 2:
        yield from readings
        return
    kernels, collectives, devices, op_types = 0, Counter[str](), set[float](), set[str]()
    for reading in readings:
        if isinstance(reading, Chunk):
            ids = pd.unique(numbers(reading.frame, "device_id"))
            devices |= set(ids[~np.isnan(ids)].tolist())
            if reading.scope == "task":
                own = _collectives(reading.frame)
                kernels += len(reading.frame) - own.total()
                collectives += own
                op_types.update(coded(reading.frame, "op_type")[1])
        yield reading

    tallies, notes = _read_tallies(capture.tallies)
    yield from notes
    for file, tally in tallies.items():
        read = kernels + sum(collectives[op_type] for op_type in tally.op_types)
        if read < tally.kernels:
            yield Note(
                "launches-missing", {"file": file, "read": read, "counted": tally.kernels}, "high"
            )
            return
        # Rows that are there twice can make up for those that are gone.
        if op_types & tally.op_types and (absent := sorted(tally.op_types - op_types - {"N/A"})):
            yield Note("operator-missing", {"file": file, "operator": absent[0]}, "high")
            return
    # A tally covers all devices. Where it agrees, a device without rows ran no kernel.
    if not tallies and 0 < len(devices) < len(capture.devices):
        yield Note("devices-missing", {"read": len(devices), "count": len(capture.devices)}, "high")


def _collectives(frame: pd.DataFrame) -> Counter[str]:
    """The rows of communication tasks, by their operator type."""
    codes, task_types = coded(frame, "task_type")
    rows = np.array([*(kind in _COLLECTIVE_TYPES for kind in task_types), False])[codes]
    codes, op_types = coded(frame, "op_type")
    counts = np.bincount(codes[rows] + 1, minlength=len(op_types) + 1)
    return Counter(dict(zip(["", *op_types], counts.tolist(), strict=True)))


def is_tally(file: Path) -> bool:
    """Whether a file with a tally's name counts launches, and so is not a user's own."""
    return bool(_read_tallies([file])[0])


def _read_tallies(files: Sequence[Path]) -> tuple[dict[str, _Tally], list[Note]]:
    """Each kind's tally, under its first file's name, and a note for each damaged file."""
    by_kind: dict[str, dict[str, _Tally]] = {}
    notes = []
    for file in files:
        name = parse_name(file.name, TALLY_KINDS)
        kind = name.kind if name else "database"
        # Counting in a database is slow, and is the last resort.
        if kind == "database" and by_kind:
            continue
        try:
            tally = _READERS[kind](file)
        except (pa.ArrowException, OSError, InputError, UnicodeError):
            notes.append(Note("tally-damaged", {"file": file.name}))
        else:
            by_kind.setdefault(kind, {}).update({file.name: tally} if tally else {})
    tallies = {next(iter(parts)): _added(parts.values()) for parts in by_kind.values() if parts}
    return tallies, notes


def _added(parts: Iterable[_Tally]) -> _Tally:
    counts, op_types = zip(*((part.kernels, part.op_types) for part in parts), strict=True)
    return _Tally(sum(counts), frozenset().union(*op_types))


def _op_statistic(file: Path) -> _Tally:
    table = _columns(file, {"OP Type": pa.string(), "Count": pa.int64()})
    return _Tally(pc.sum(table["Count"]).as_py() or 0, frozenset(table["OP Type"].to_pylist()))


def _task_time(file: Path) -> _Tally | None:
    """The number of named kernels in task_time. Its other tasks may never be exported."""
    try:
        table = _columns(file, {"kernel_name": pa.string(), "kernel_type": pa.string()})
    except pa.ArrowKeyError:
        return None  # the 310 writes other columns
    on_core = pc.match_substring_regex(table["kernel_type"], _CORE_TASK)
    unlisted = pc.match_substring_regex(table["kernel_name"], "^(N/A$|$|hcom_)|AivKernel")
    return _Tally(pc.sum(pc.and_not(on_core, unlisted)).as_py() or 0)


def _database(file: Path) -> _Tally | None:
    from advisor.readers.formats.database import count_kernels

    count = count_kernels(file)
    return None if count is None else _Tally(count)


def _columns(file: Path, types: dict[str, pa.DataType]) -> pa.Table:
    options = csv.ConvertOptions(column_types=types, include_columns=list(types))
    codec = UTF_8 if file.suffix == ".gz" else codec_of(file)
    text = csv.ReadOptions(encoding="utf8" if codec == UTF_8 else codec)
    return csv.read_csv(file, text, convert_options=options)


_READERS: Final = {"op_statistic": _op_statistic, "task_time": _task_time, "database": _database}
