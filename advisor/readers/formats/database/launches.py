"""The rows of op_summary, rebuilt from a database as msprof's op_summary_assembler.cpp does."""

from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.readers.integer_rows import Rows, first_position, keep, take
from advisor.readers.sqlite import ABSENT, Database
from advisor.readers.tabular.cells import flag_column, text_column
from advisor.support.columns import Floats, Ints

_TASK: Final = {
    "source_line": "_rowid_",
    "start_ns": "startNs",
    "end_ns": "endNs",
    "device_id": "deviceId",
    "connection": "connectionId",
}
_HARDWARE: Final = {
    "task": "globalTaskId",
    "stream_id": "streamId",
    "task_id": "taskId",
    "model_id": "modelId",
}
_TEXTS: Final = {
    "name": "name",
    "op_type": "opType",
    "task_type": "taskType",
    **{
        f"{way}_{ours}": way + theirs
        for way in ("input", "output")
        for ours, theirs in (("shapes", "Shapes"), ("dtypes", "DataTypes"), ("formats", "Formats"))
    },
}
_NUMBERS: Final = (
    "device_id",
    "stream_id",
    "task_id",
    "model_id",
    "block_dim",
    "mix_block_dim",
    "step",
)
_NO_ID: Final = 2**32 - 1
_COLLECTIVE: Final = -2
"""Stands for the task type of a collective, which STRING_IDS need not have."""
_NOT_EXPORTED: Final = ("WRITE_BACK", "INVALID", "HCCL_AI_CPU", "FFTS_PLUS")


def read_launches(database: Database) -> Rows:
    """Kernels and collectives, in the order of device and start."""
    tasks = database.integers("TASK", _TASK | _HARDWARE)
    described = _stack(
        *(
            _described(database, table)
            for table in ("COMPUTE_TASK_INFO", "COMMUNICATION_SCHEDULE_TASK_INFO")
        )
    )
    collectives, kernels = _collectives(database, tasks), {}
    if "task" in tasks and "task" in described:
        # The replays of a graph share one description.
        position = first_position(described["task"], tasks["task"])
        keep(tasks, position >= 0)
        keep(described, position[position >= 0])
        kernels = tasks | described
    del tasks, described
    rows = _stack(kernels, collectives)
    if not rows:
        return rows
    keep(rows, np.lexsort((rows["start_ns"], rows.get("device_id", rows["start_ns"]))))
    return rows | _steps(database, rows)


def count_compute_launches(database: Database) -> int:
    described = _described(database, "COMPUTE_TASK_INFO")
    tasks = database.integers("TASK", {"task": "globalTaskId"})["task"]
    kernels = described["task"]
    if "task_type" in described:
        codes, ids = pd.factorize(described["task_type"])
        collective = [kind == "COMMUNICATION" for kind in database.strings(ids)]
        kernels = kernels[~np.array(collective, dtype=bool)[codes]]
    return int((first_position(kernels, tasks) >= 0).sum())


def launch_columns(database: Database, rows: Rows) -> dict[str, Any]:
    """The launches' columns, in the catalogue's names and units. It uses the rows up."""
    columns: dict[str, Any] = {name: _number(rows[name]) for name in _NUMBERS if name in rows}
    for name in [name for name in (*_TEXTS, "hf32") if name in rows]:
        codes, ids = pd.factorize(rows.pop(name))
        words = database.strings(ids)
        for position in np.flatnonzero(ids == _COLLECTIVE):
            words[position] = "COMMUNICATION"
        columns[name] = (flag_column(words) if name == "hf32" else text_column(name, words)).take(
            codes
        )
    return columns | {
        "start_ns": rows["start_ns"],
        "duration_us": (rows["end_ns"] - rows["start_ns"]) / 1e3,
        "wait_us": _waits(rows),
        "source_line": rows["source_line"],
    }


def _stack(*parts: Rows) -> Rows:
    """One table below the other. A column that a part lacks is absent in its rows.

    It uses the parts up.
    """
    sized = [(part, len(next(iter(part.values())))) for part in parts if part]
    sized = [(part, size) for part, size in sized if size]
    if len(sized) == 1:
        return sized[0][0]
    return {
        name: np.concatenate(
            [part.pop(name) if name in part else np.full(size, ABSENT) for part, size in sized]
        )
        for name in dict.fromkeys(name for part, _ in sized for name in part)
    }


def _described(database: Database, table: str) -> Rows:
    # Since `blockNum` exists, `blockDim` is a string id for the thread blocks of 950.
    count = "Num" if database.has(table, "blockNum") else "Dim"
    blocks = {"block_dim": f"block{count}", "mix_block_dim": f"mixBlock{count}"}
    rows = database.integers(
        table, {"task": "globalTaskId", "hf32": "hf32Eligible"} | _TEXTS | blocks
    )
    if not {"task_type", "name"} <= rows.keys():
        return rows
    codes, ids = pd.factorize(rows["task_type"])
    types = np.array(database.strings(ids), dtype=object)
    dropped = np.array([kind in _NOT_EXPORTED for kind in types], dtype=bool)[codes]
    # Of the small tasks that make up a collective, only the kernel that drives it is exported.
    parts = np.flatnonzero((types == "COMMUNICATION")[codes])
    codes, ids = pd.factorize(rows["name"][parts])
    drives = np.array(
        [(name or "").endswith("AivKernel") for name in database.strings(ids)], dtype=bool
    )
    dropped[parts] = ~drives[codes]
    keep(rows, ~dropped)
    return rows


def _collectives(database: Database, tasks: Rows) -> Rows:
    rows = database.integers("COMMUNICATION_OP", _TASK | {"name": "opName", "op_type": "opType"})
    count = len(rows.get("source_line", ()))
    if count and "device_id" not in rows and len(tasks.get("device_id", ())):
        # Older schemas name the device only on the tasks that the collective launched.
        devices = tasks["device_id"]
        only_device = devices[0] if (devices == devices[0]).all() else ABSENT
        known = "connection" in rows and "connection" in tasks
        position = (
            first_position(tasks["connection"], rows["connection"]) if known else np.full(count, -1)
        )
        rows["device_id"] = np.where(position >= 0, devices[position], only_device)
    return rows | {"task_type": np.full(count, _COLLECTIVE), "block_dim": np.zeros(count, np.int64)}


def _steps(database: Database, rows: Rows) -> Rows:
    """The step of each launch.

    Steps are marked on the host, which runs ahead, so a kernel belongs to its launch's step.
    """
    steps = database.integers("STEP_TIME", {"step": "id", "start_ns": "startNs"})
    if len(steps) < 2 or not len(steps["step"]):
        return {}
    steps = take(steps, np.argsort(steps["start_ns"], kind="stable"))
    times = rows["start_ns"]
    if (
        len(steps["step"]) > 1
        and "connection" in rows
        and database.has("CANN_API", "connectionId", "startNs")
    ):
        calls = database.integers("CANN_API", {"connection": "connectionId", "start_ns": "startNs"})
        position = first_position(calls["connection"], rows["connection"])
        launched = np.append(calls["start_ns"], ABSENT)[position]
        # A graph's tasks were launched once, when it was built.
        in_graph = _number(rows["model_id"]) >= 0 if "model_id" in rows else False
        times = np.where((launched < steps["start_ns"][0]) | in_graph, times, launched)
    begun = np.searchsorted(steps["start_ns"], times, side="right")
    return {"step": np.append(ABSENT, steps["step"])[begun]}


def _number(stored: Ints) -> Floats:
    return np.where((stored < 0) | (stored == _NO_ID), np.nan, stored)


def _waits(rows: Rows) -> Floats:
    """The gap since the previous row of the same device."""
    gaps = np.maximum(rows["start_ns"][1:] - rows["end_ns"][:-1], 0)
    if "device_id" in rows:
        gaps[np.diff(rows["device_id"]) != 0] = 0
    return np.append(0.0, gaps / 1e3)
