"""Reads the SQLite export of msprof, torch_npu and MindSpore."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.catalog.chips import family_with_id
from advisor.catalog.metrics import scope_metrics
from advisor.model.capture import Capture, Chunk, Facts, Reading, Source
from advisor.model.note import Note
from advisor.readers.companions import read_companions
from advisor.readers.formats.database.counters import sampled_cores, task_counters
from advisor.readers.formats.database.launches import (
    count_compute_launches,
    launch_columns,
    read_launches,
)
from advisor.readers.formats.trace.choice import best_record
from advisor.readers.found import legible
from advisor.readers.integer_rows import Rows, keep
from advisor.readers.msprof.metadata import merge_facts, stored_job_facts
from advisor.readers.msprof.names import DATABASE_NAME
from advisor.readers.registry import Format
from advisor.readers.sniffing import Sample
from advisor.readers.sqlite import ABSENT, COPY_AGAIN, Database, is_number, open_database
from advisor.support.columns import divide
from advisor.support.errors import InputError

_WORK_TABLES: Final = frozenset({"COMPUTE_TASK_INFO", "COMMUNICATION_OP", "SAMPLE_PMU_SUMMARY"})
_NEEDED: Final = {
    "STRING_IDS": ("id", "value"),
    "TASK": ("globalTaskId", "startNs", "endNs"),
    "COMPUTE_TASK_INFO": ("globalTaskId", "name"),
    "COMMUNICATION_OP": ("opName", "startNs", "endNs"),
}
_CHUNK_ROWS: Final = 100_000


def recognise(file: Sample) -> bool:
    """Whether it is an export. A damaged one counts, so that it is reported and not passed over."""
    if DATABASE_NAME.fullmatch(file.path.name):
        return True
    if not file.is_sqlite:
        return False
    try:
        with open_database(file.path) as database:
            has_tasks = "STRING_IDS" in database.tables and bool(_WORK_TABLES & database.tables)
    except InputError:
        has_tasks = _mentions_tasks(file.path)
    return has_tasks or file.named  # reading it tells the user what it lacks


def database_facts(path: Path) -> Facts:
    """What a database records of its run. Empty for a damaged one, whose reader says why."""
    try:
        with open_database(path) as database:
            return _facts(database)
    except InputError:
        return Facts()


def count_kernels(path: Path) -> int | None:
    """The number of launches but for collectives. None if it has no table of them."""
    with open_database(path) as database:
        if not database.has("COMPUTE_TASK_INFO"):
            return None
        _check_schema(database, path)
        return count_compute_launches(database)


def read(capture: Capture, chunk_bytes: int) -> Iterator[Reading]:
    (path,) = capture.files
    with open_database(path) as database:
        _check_schema(database, path)
        facts = merge_facts(capture.facts, _facts(database))
        yield facts
        cores = [
            Chunk("core", frame, path.name, 0)
            for frame in sampled_cores(database, facts.chip_family)
        ]
        yield from cores
        columns, notes = _tasks(database, facts, path.name)
    yield from notes
    if not columns and not cores:
        raise InputError(capture.label, "database-no-kernels", file=legible(path.name))
    yield from _chunks(columns, path.name)
    beside = [file for one in capture.companions if one.format == "trace" for file in one.files]
    if not best_record(beside):  # it was given alone, or under another name
        itself = replace(capture, companions=(Source("trace", (path,)),))
        yield from read_companions(itself, chunk_bytes)


def _mentions_tasks(path: Path) -> bool:
    """The first pages hold the text of the schema."""
    try:
        with path.open("rb") as file:
            return b"CREATE TABLE COMPUTE_TASK_INFO" in file.read(1 << 20)
    except OSError:
        return False


def _check_schema(database: Database, path: Path) -> None:
    if not (DATABASE_NAME.fullmatch(path.name) or _WORK_TABLES & database.tables):
        raise InputError(path.name, "other-database")
    needed = {"STRING_IDS"} | database.tables
    if database.tables & {"COMPUTE_TASK_INFO", "TASK_PMU_INFO"}:
        needed |= {"TASK", "COMPUTE_TASK_INFO"}
    for table, columns in _NEEDED.items():
        if table in needed and not database.has(table, *columns):
            args = {"table": table, "columns": ", ".join(columns), "remedy": COPY_AGAIN}
            raise InputError(path.name, "database-lacks-table", **args)


def _tasks(database: Database, facts: Facts, file: str) -> tuple[dict[str, Any], list[Note]]:
    rows = read_launches(database)
    if not rows:
        return {}, []
    notes = list(_untimed(database, rows, file))
    tasks = rows.pop("task", None)
    timed = (rows["start_ns"] >= 0) & (rows["end_ns"] >= rows["start_ns"])
    lost = rows["source_line"][~timed]
    keep(rows, timed)
    columns = launch_columns(database, rows) if timed.any() else {}
    del rows  # before the counters, which are most of the memory
    counters, empty = (
        ({}, 0) if tasks is None else task_counters(database, tasks, facts.chip_family)
    )
    if empty:
        where = f"NOT coalesce({is_number('value')} AND value < 9e15, 0)"
        ((row,),) = database.query(f"SELECT min(_rowid_) FROM TASK_PMU_INFO WHERE {where}")
        notes.append(Note("database-not-numbers", {"file": file, "row": row, "count": empty}))
    if len(lost):
        args: dict[str, str | int] = {"file": file, "row": int(lost.min()), "count": len(lost)}
        notes.append(Note("database-bad-durations", args, hides="high"))
    if not columns:
        return {}, notes
    for name in [name for name in counters if name in scope_metrics("task")]:
        columns[name] = counters.pop(name)[timed]
    return columns | _cube_utilization(columns, facts), notes


def _untimed(database: Database, rows: Rows, file: str) -> Iterator[Note]:
    """A note on kernels that were counted on a core, yet are missing from the table of times."""
    if not database.has("TASK_PMU_INFO", "globalTaskId"):
        return
    ((described,),) = database.query("SELECT count(*) FROM COMPUTE_TASK_INFO")
    tasks = rows.get("task", np.empty(0))
    if described > len(pd.unique(tasks[tasks != ABSENT])):
        ((row, count),) = database.query(
            "SELECT min(_rowid_), count(*) FROM COMPUTE_TASK_INFO"
            " WHERE globalTaskId NOT IN (SELECT globalTaskId FROM TASK WHERE globalTaskId NOTNULL)"
            " AND globalTaskId IN (SELECT globalTaskId FROM TASK_PMU_INFO)"
        )
        if count:
            yield Note("database-no-times", {"file": file, "row": row, "count": count}, "high")


def _cube_utilization(columns: dict[str, Any], facts: Facts) -> dict[str, Any]:
    """The CSV has it, the database does not. Only info.json beside it gives the number of cores."""
    if not (
        facts.cube_cores
        and facts.clock_mhz
        and {"aic_mac_ratio", "aic_total_cycles"} <= columns.keys()
    ):
        return {}
    possible = facts.cube_cores * facts.clock_mhz * columns["duration_us"]
    return {"cube_utilization": np.round(divide(100 * columns["aic_total_cycles"], possible), 3)}


def _chunks(columns: dict[str, Any], file: str) -> Iterator[Chunk]:
    """It uses the columns up, and keeps no chunk that it has given."""
    starts = range(0, len(columns.get("source_line", ())), _CHUNK_ROWS)
    parts = {name: _split(columns.pop(name), starts) for name in list(columns)}
    for done in range(1, len(starts) + 1):
        frame = pd.DataFrame({name: own.pop(0) for name, own in parts.items()}, copy=False)
        yield Chunk("task", frame, file, done / len(starts))


def _split(column: Any, starts: range) -> list[Any]:
    """Copies, since a view would keep the whole column in memory."""
    views = [column[start : start + starts.step] for start in starts]
    if isinstance(column, pd.Categorical):
        return [view.remove_unused_categories() for view in views]
    return [view.copy() for view in views]


def _facts(database: Database) -> Facts:
    def values(table: str, column: str) -> list[int]:
        stored = database.integers(table, {column: column}).get(column, np.empty(0))
        return [int(value) for value in np.unique(stored[stored >= 0])]

    def only(found: list[int]) -> int | None:
        return found[0] if len(found) == 1 else None

    chips = (
        database.query("SELECT name FROM NPU_INFO LIMIT 1")
        if database.has("NPU_INFO", "name")
        else []
    )
    own = Facts(
        chip_family=family_with_id(chips[0][0]) if chips else None,
        # The clock drops under load, so the highest is the rated one.
        clock_mhz=float(max(values("AICORE_FREQ", "freq"), default=0)) or None,
        device_id=only(values("RANK_DEVICE_MAP", "deviceId") or values("NPU_INFO", "id")),
        rank=only(values("RANK_DEVICE_MAP", "rankId")),
        started_ns=min(values("SESSION_TIME_INFO", "startTimeNs"), default=None),
        ended_ns=max(values("SESSION_TIME_INFO", "endTimeNs"), default=None),
    )
    return merge_facts(own, stored_job_facts(database))


FORMAT: Final = Format(recognise, read, order=0)
