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
from advisor.readers.integer_rows import Rows, take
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
    count = len(columns.get("source_line", ()))
    if not count and not cores:
        raise InputError(capture.label, "database-no-kernels", file=legible(path.name))
    for start in range(0, count, _CHUNK_ROWS):
        part = {name: _part(column, start) for name, column in columns.items()}
        yield Chunk(
            "task", pd.DataFrame(part, copy=False), path.name, min((start + _CHUNK_ROWS) / count, 1)
        )
    del columns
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
    counters, empty = (
        task_counters(database, rows["task"], facts.chip_family) if "task" in rows else ({}, 0)
    )
    counters = {name: column for name, column in counters.items() if name in scope_metrics("task")}
    if empty:
        where = f"NOT coalesce({is_number('value')} AND value < 9e15, 0)"
        ((row,),) = database.query(f"SELECT min(_rowid_) FROM TASK_PMU_INFO WHERE {where}")
        notes.append(Note("database-not-numbers", {"file": file, "row": row, "count": empty}))
    timed = (rows["start_ns"] >= 0) & (rows["end_ns"] >= rows["start_ns"])
    if not timed.all():
        args: dict[str, str | int] = {
            "file": file,
            "row": int(rows["source_line"][~timed].min()),
            "count": int((~timed).sum()),
        }
        notes.append(Note("database-bad-durations", args, hides="high"))
        rows, counters = (
            take(rows, timed),
            {name: column[timed] for name, column in counters.items()},
        )
    if not timed.any():
        return {}, notes
    columns = launch_columns(database, rows) | counters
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


def _part(column: Any, start: int) -> Any:
    part = column[start : start + _CHUNK_ROWS]
    return part.remove_unused_categories() if isinstance(part, pd.Categorical) else part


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
