"""analysis.db. A table that the profiling level does not fill is absent."""

from pathlib import Path
from typing import Final

import pandas as pd

from advisor.readers.formats.communication import records
from advisor.readers.sqlite import COPY_AGAIN, open_database
from advisor.support.errors import InputError

_IDENTITY: Final = ("step", "hccl_op_name", "group_name")


def _steps(path: Path) -> pd.DataFrame:
    columns = ("computing", "communication_not_overlapped", "communication", "free")
    found = _rows(path, "StepTraceTime", "step", *columns, optional="deviceId")
    rows = pd.DataFrame(found, columns=["step", *records.STEP_TIMES, "device_id"], dtype=object)
    numbers = {name: pd.to_numeric(rows[name], errors="coerce") for name in rows.columns[1:]}
    return records.step_records(path, rows.assign(**numbers))


def _collectives(path: Path) -> pd.DataFrame:
    times = ("start_timestamp", "elapse_time", "transit_time", "wait_time")
    packets = ("transport_type", "package_size", "count", "total_duration")
    return records.collective_records(
        path,
        _rows(path, "CommAnalyzerTime", *_IDENTITY, *times),
        _rows(path, "CommAnalyzerBandwidth", *_IDENTITY, *packets),
    )


def _links(path: Path) -> pd.DataFrame:
    columns = ("src_rank", "dst_rank", "transport_type", "transit_size", "transit_time")
    rows = _rows(path, "CommAnalyzerMatrix", *_IDENTITY, *columns)
    return records.link_records(path, [(*r[:3], f"{r[3]}-{r[4]}", *r[5:]) for r in rows])


def _rows(path: Path, table: str, *columns: str, optional: str | None = None) -> records.Rows:
    with open_database(path) as database:
        if table not in database.tables:
            return []
        if not database.has(table, *columns):
            args = {"table": table, "columns": ", ".join(columns), "remedy": COPY_AGAIN}
            raise InputError(path.name, "database-lacks-table", **args)
        more = [optional if database.has(table, optional) else "NULL"] if optional else []
        cells = (f"CASE typeof({n}) WHEN 'blob' THEN NULL ELSE {n} END" for n in (*columns, *more))
        rows = database.query(
            f"SELECT {', '.join(cells)} FROM {table} LIMIT {records.MAX_ROWS + 1}"
        )
    if len(rows) > records.MAX_ROWS:
        raise InputError(path.name, "companion-too-many-rows", table=table, limit=records.MAX_ROWS)
    return rows


READERS: Final = {"step_record": _steps, "collective_record": _collectives, "link_record": _links}
