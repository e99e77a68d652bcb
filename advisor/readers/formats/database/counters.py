"""The hardware counters of a database, which stores one row for each value."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.metrics import groups
from advisor.readers.sqlite import ABSENT, Database, integer, is_number
from advisor.readers.tabular.header import find_column
from advisor.support.columns import Floats, Ints

_NO_VALUE: Final = 2**63 - 1
"""Also what SQLite makes of a number too large for an integer, such as infinity."""
# The CSV has three decimals. Rounding alike gives both the same Memory Bound and the same verdict.
_THOUSANDTHS: Final = (
    f"CASE WHEN {is_number('value')} THEN CAST(round(value * 1000) AS INTEGER) ELSE {_NO_VALUE} END"
)
# msprof blanks these in the CSV (chip_model_decorators.py), but not in the database.
_NOT_ON_310B: Final = re.compile(
    r"vec_(?!exe).*(ratio|time)|(ub_read|ub_write|l0c_write|l2_write)_bw$"
)


class _Counter(Struct, frozen=True):
    name: str
    scale: float

    def values(self, thousandths: Ints) -> Floats:
        values = np.round(thousandths / 1e3 * self.scale, 3)
        return np.where(thousandths == _NO_VALUE, np.nan, values)


class _Pairing:
    """Matches counter values with launches.

    Graph replays share a task id: the k-th value of a counter is that of the k-th launch.
    """

    def __init__(self, task_ids: Ints) -> None:
        self._launches = np.argsort(task_ids, kind="stable")
        self._tasks = task_ids[self._launches]
        counting = np.min_scalar_type(np.unique(self._tasks, return_counts=True)[1].max())
        # For each counter, at each task's first place: how many of its launches have their value.
        self._paired = defaultdict[str, Any](lambda: np.zeros(len(task_ids), counting))

    def store(self, name: str, tasks: Ints, values: Floats, column: Floats) -> None:
        order = np.argsort(tasks, kind="stable")
        tasks, places, last = tasks[order], np.arange(len(tasks)), len(column) - 1
        first = np.searchsorted(self._tasks, tasks).clip(max=last)
        run_start = np.maximum.accumulate(np.where(np.diff(tasks, prepend=ABSENT) != 0, places, 0))
        nth = self._paired[name][first] + places - run_start
        place = first + nth
        fits = (place <= last) & (self._tasks[place.clip(max=last)] == tasks)
        self._paired[name][first[fits]] = nth[fits] + 1
        column[self._launches[place[fits]]] = values[order[fits]]


def task_counters(
    database: Database, task_ids: Ints, family: str | None
) -> tuple[dict[str, Floats], int]:
    """A column for each counter, for launches in order of start, and the count of non-numbers."""
    if not database.has("TASK_PMU_INFO", "globalTaskId", "name", "value"):
        return {}, 0
    pairing = _Pairing(task_ids)
    columns: dict[str, Floats] = {}
    empty = 0
    stored = (integer("globalTaskId"), integer("name"), _THOUSANDTHS)
    for owners, names, values in database.scan("TASK_PMU_INFO", stored):
        empty += int((values == _NO_VALUE).sum())
        for counter, rows in _by_counter(database, names, family, sampled=False):
            rows = rows[owners[rows] != ABSENT]
            if counter.name not in columns:
                columns[counter.name] = np.full(len(task_ids), np.nan)
            pairing.store(
                counter.name, owners[rows], counter.values(values[rows]), columns[counter.name]
            )
    return columns, empty


def sampled_cores(database: Database, family: str | None) -> Iterator[pd.DataFrame]:
    """A table for each kind of core, as ai_core_utilization and its vector twin would be."""
    keys = ("coreType", "deviceId", "coreId", "metric")
    if not database.has("SAMPLE_PMU_SUMMARY", *keys, "value"):
        return
    stored = {"line": "_rowid_", **{key: integer(key) for key in keys}, "value": _THOUSANDTHS}
    lines, kinds, devices, cores, names, values = database.whole(
        "SAMPLE_PMU_SUMMARY", stored
    ).values()
    distinct = np.unique(kinds)
    for kind, word in zip(distinct, database.strings(distinct), strict=True):
        own = np.flatnonzero(kinds == kind)
        pairs = np.column_stack([devices[own], cores[own]])
        pairs, first, core_of = np.unique(pairs, axis=0, return_index=True, return_inverse=True)
        columns = {}
        for counter, rows in _by_counter(database, names[own], family, sampled=True):
            columns[counter.name] = np.full(len(pairs), np.nan)
            columns[counter.name][core_of.ravel()[rows]] = counter.values(values[own][rows])
        prefix = "VectorCore" if word == "AIV" else "Core"
        identity = {
            "device_id": pairs[:, 0].astype(np.float64),
            "core_id": pd.Categorical([f"{prefix}{core}" for core in pairs[:, 1]]),
            "source_line": lines[own][first],
        }
        yield pd.DataFrame(identity | columns)


def _by_counter(
    database: Database, names: Ints, family: str | None, sampled: bool
) -> Iterator[tuple[_Counter, Ints]]:
    """Each counter that we know, with the rows that hold it."""
    codes, ids = pd.factorize(names)
    counters = [_counter(word or "", family, sampled) for word in database.strings(ids)]
    for counter in dict.fromkeys(filter(None, counters)):
        yield counter, np.flatnonzero(np.array([found == counter for found in counters])[codes])


def _counter(stored: str, family: str | None, sampled: bool) -> _Counter | None:
    """The metric and scale of a counter, as named in msprof's unified_pmu_processor.cpp."""
    name = re.sub("^total_time$", "aicore_time", stored.replace("_extra", ""))
    column = find_column(name.replace("_total_time", "_time"))
    if column is None or column.scale is None or (family == "310B" and _NOT_ON_310B.match(name)):
        return None
    if not groups()[column.metric.group].vendor_name and column.metric.group != "core-time":
        return None
    unstated = {"us": 1e-3, "GiB/s": 2**-30 if sampled else 1}.get(column.metric.unit, 1)
    return _Counter(column.name, column.scale if column.stated_unit else unstated)
