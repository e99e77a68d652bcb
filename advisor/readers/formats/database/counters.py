"""The hardware counters of a database, which stores one row for each value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct
from numpy.typing import NDArray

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


@dataclass
class _Pairing:
    """Matches counter values with launches.

    Graph replays share a task id: the k-th value of a counter is that of the k-th launch.
    """

    launches: Ints
    """The launches, ordered by task id and then by start."""
    first: Ints
    count: Ints
    paired: dict[str, NDArray[np.int32]] = field(default_factory=dict)

    def store(self, name: str, tasks: Ints, values: Floats, column: Floats) -> None:
        if name not in self.paired:
            self.paired[name] = np.zeros(len(self.first), dtype=np.int32)
        order = np.argsort(tasks, kind="stable")
        tasks, places = tasks[order], np.arange(len(tasks))
        run_start = np.maximum.accumulate(np.where(np.diff(tasks, prepend=-1) != 0, places, 0))
        nth = self.paired[name][tasks] + places - run_start
        self.paired[name][tasks] = nth + 1
        fits = nth < self.count[tasks]
        column[self.launches[(self.first[tasks] + nth)[fits]]] = values[order][fits]


def task_counters(
    database: Database, task_ids: Ints, family: str | None
) -> tuple[dict[str, Floats], int]:
    """A column for each counter, for launches in order of start, and the count of non-numbers."""
    if not database.has("TASK_PMU_INFO", "globalTaskId", "name", "value"):
        return {}, 0
    ids, count = np.unique(task_ids, return_counts=True)
    pairing = _Pairing(np.argsort(task_ids, kind="stable"), np.cumsum(count) - count, count)
    index = pd.Index(ids)
    columns: dict[str, Floats] = {}
    empty = 0
    stored = (integer("globalTaskId"), integer("name"), _THOUSANDTHS)
    for owners, names, values in database.scan("TASK_PMU_INFO", stored):
        tasks = np.where(owners == ABSENT, -1, index.get_indexer(pd.Index(owners)))
        empty += int((values == _NO_VALUE).sum())
        for counter, rows in _by_counter(database, names, family, sampled=False):
            rows = rows[tasks[rows] >= 0]
            if counter.name not in columns:
                columns[counter.name] = np.full(len(task_ids), np.nan)
            pairing.store(
                counter.name, tasks[rows], counter.values(values[rows]), columns[counter.name]
            )
    return columns, empty


def sampled_cores(database: Database, family: str | None) -> Iterator[pd.DataFrame]:
    """A table for each kind of core, as ai_core_utilization and its vector twin would be."""
    keys = ("coreType", "deviceId", "coreId", "metric")
    if not database.has("SAMPLE_PMU_SUMMARY", *keys, "value"):
        return
    batches = list(
        database.scan("SAMPLE_PMU_SUMMARY", ["_rowid_", *map(integer, keys), _THOUSANDTHS])
    )
    if not batches:
        return
    lines, kinds, devices, cores, names, values = map(np.concatenate, zip(*batches, strict=True))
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
