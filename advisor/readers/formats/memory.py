"""Reads an allocator's totals over time, and its blocks: from text, or from the database."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.model.capture import Capture, Chunk, Reading
from advisor.readers.companions import damaged_companion
from advisor.readers.registry import Format, never
from advisor.readers.sqlite import ABSENT, open_database
from advisor.readers.tabular.named import Wanted, read_named
from advisor.support.errors import InputError

_NAME: Final = re.compile(
    r"(memory_record|operator_memory)\.csv|ascend_(pytorch|mindspore)_profiler[\d_]*\.db"
)
_DEVICE: Final = Wanted("Device Type", "text", needed=False)
_TEXTS: Final = {
    "memory_record": (
        "memory_record.csv",
        {
            "name": Wanted("Component", "text"),
            "time_ns": Wanted("Timestamp", "time"),
            "allocated": Wanted("Total Allocated", "bytes"),
            "reserved": Wanted("Total Reserved", "bytes"),
            "device_id": _DEVICE,
        },
    ),
    "memory_block": (
        "operator_memory.csv",
        {
            "name": Wanted("Name", "text"),
            "size": Wanted("Size", "bytes"),
            "since_ns": Wanted("Allocation Time", "time"),
            "until_ns": Wanted("Release Time", "time"),
            "device_id": _DEVICE,
        },
    ),
}
_TABLES: Final = {
    "memory_record": (
        "MEMORY_RECORD",
        {
            "name": "component",
            "time_ns": "timestamp",
            "allocated": "totalAllocated",
            "reserved": "totalReserved",
        },
    ),
    "memory_block": (
        "OP_MEMORY",
        {"name": "name", "size": "size", "since_ns": "allocationTime", "until_ns": "releaseTime"},
    ),
}


def read(capture: Capture, _chunk_bytes: int) -> Iterator[Reading]:
    files = {file.name: file for file in reversed(capture.files)}
    database = next((file for file in capture.files if file.suffix == ".db"), None)
    for rows, (name, columns) in _TEXTS.items():
        try:
            if name in files:
                yield Chunk(rows, _from_text(files[name], columns), name)
                continue
        except InputError as error:
            yield damaged_companion(files[name], error.problem)
        if database:
            yield Chunk(rows, _from_table(database, *_TABLES[rows]), database.name)


def _from_text(path: Path, columns: Mapping[str, Wanted]) -> pd.DataFrame:
    rows = read_named(path, columns)
    if "device_id" not in rows:
        return rows
    codes, devices = pd.factorize(rows["device_id"].fillna("").astype(str))
    ids = devices.str.extract(r"(\d{1,9})$", expand=False).to_numpy(dtype=float, na_value=np.nan)
    return rows.assign(device_id=ids[codes])[~devices.str.startswith("CPU")[codes]]


def _from_table(path: Path, table: str, columns: Mapping[str, str]) -> pd.DataFrame:
    with open_database(path) as database:
        if not database.has(table, *columns.values()):
            return pd.DataFrame()
        found = database.integers(
            table, {**columns, "device_id": "deviceId", "source_line": "_rowid_"}
        )
        ids, codes = np.unique(found.pop("name"), return_inverse=True)
        cells: dict[str, Any] = {"name": np.array(database.strings(ids), dtype=object)[codes]}
    for name, values in found.items():
        missing = 0 if name.endswith("_ns") else np.nan
        cells[name] = np.where(values == ABSENT, missing, values)
    return pd.DataFrame(cells)


FORMAT: Final = Format(never, read, companions=_NAME)
