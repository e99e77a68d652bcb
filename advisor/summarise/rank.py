"""Adds to a device's summary what its collectives and the files beside its launches record."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.thresholds import Thresholds, thresholds
from advisor.model.capture import Chunk, Reading, Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.summarise.collectives import describe, named_collectives, uncovered_us, with_records
from advisor.summarise.launches import Launches
from advisor.summarise.memory import memory_tables
from advisor.support.columns import numbers

Tables = Mapping[str, pd.DataFrame]

_STEP_PARTS: Final = ["computing_us", "exposed_communication_us", "idle_us"]
_LEAST_LINK_BYTES: Final = 1e6


class TaskWatcher:
    """Keeps of the task chunks what `Launches` does not: collectives' names, and steps' starts."""

    def __init__(self, settings: Settings) -> None:
        self._steps = settings.steps
        self._collectives: list[pd.DataFrame] = []
        self._starts: list[pd.Series[int]] = []

    def add(self, tasks: pd.DataFrame) -> None:
        if (rows := named_collectives(tasks)) is not None:
            self._collectives.append(_in_steps(rows, self._steps))
        if self._steps and {"step", "start_ns"} <= set(tasks.columns):
            self._starts.append(tasks.groupby("step")["start_ns"].min())

    def tables(self) -> dict[str, pd.DataFrame]:
        """`collective_launch`, and with --step `step_window`: each step lasts until the next."""
        tables = {}
        if self._collectives:
            tables["collective_launch"] = pd.concat(self._collectives, ignore_index=True)
        if self._starts and len(starts := pd.concat(self._starts).groupby(level=0).min()):
            starts = starts.sort_values()
            windows = {"step": starts.index, "since_ns": [0, *starts.iloc[1:]]}
            tables["step_window"] = pd.DataFrame(
                windows | {"chosen": starts.index.isin(self._steps)}
            )
        return tables


def with_rank_records(
    summary: Summary, launches: Launches, beside: Tables, alone: bool, limits: Thresholds
) -> Summary:
    """The summary of the device that ran these launches. It may be `alone` in its capture."""
    if not alone:  # the records of communication name no device
        beside = {
            name: rows
            if name == "step_window"
            else rows[rows["device_id"] == summary.facts.device_id]
            for name, rows in beside.items()
            if name == "step_window" or "device_id" in rows
        }
    windows, tables = beside.get("step_window"), dict(summary.tables)
    if "device" in tables:
        tables["device"] = tables["device"].assign(**_membership(beside))
    if "memory_record" in beside:
        tables |= memory_tables(beside["memory_record"], beside.get("memory_block"), windows)
    tables |= _link_table(
        beside, () if windows is None else windows["step"][windows["chosen"]].tolist()
    )
    rows = beside.get("collective_launch")
    if rows is None or rows.empty or not launches.start_ns.all():
        return replace(summary, tables=tables)
    rows = rows.sort_values("start_ns", kind="stable")
    if "collective_record" in beside:
        rows = with_records(rows, beside["collective_record"])
    collectives = describe(rows, uncovered_us(rows, launches), limits)
    return replace(summary, tables=tables, collectives=collectives)


def without_kernels(lost: Summary, companions: Iterable[Reading], settings: Settings) -> Summary:
    """A rank whose launches cannot be read, with what the profiler's step times say of it."""
    readings = list(companions)
    beside = {one.scope: one.frame for one in readings if isinstance(one, Chunk) and len(one.frame)}
    lost = replace(lost, notes=(*lost.notes, *(one for one in readings if isinstance(one, Note))))
    steps = _in_steps(beside.get("step_record", pd.DataFrame()), settings.steps)
    if steps.empty or len(pd.unique(numbers(steps, "device_id"))) > 1:
        return lost
    times = steps[[*_STEP_PARTS, "communication_us"]].sum().astype(float).round(3)
    elapsed = round(times[_STEP_PARTS].sum(), 3)
    row = {"key": "device", "calls": 1.0, "duration_us": elapsed, "total_us": elapsed}
    row |= {name: times[name] for name in times.index if name != "computing_us"}  # a formula
    row |= {"steps": steps["step"].nunique() or np.nan}
    row |= _membership(beside)
    lost = replace(
        lost, tables={"device": pd.DataFrame([row]), **_link_table(beside, settings.steps)}
    )
    rows = _in_steps(beside.get("collective_record", pd.DataFrame()), settings.steps)
    if rows.empty:
        return lost
    rows = rows.sort_values("start_ns", kind="stable")
    # Which collectives compute hid is not known, so it hid the same share of each.
    alone = uncovered_us(rows, None)
    share = min(float(times["exposed_communication_us"]) / (float(alone.sum()) or 1), 1)
    return replace(lost, collectives=describe(rows, alone * share, thresholds(settings)))


def _membership(beside: Tables) -> dict[str, str]:
    return {name: rows.iloc[0] for name, rows in dict(beside.get("membership", {})).items()}


def _in_steps(rows: pd.DataFrame, steps: Sequence[float]) -> pd.DataFrame:
    return rows[np.isin(numbers(rows, "step"), steps)] if steps else rows


def _link_table(beside: Tables, steps: Sequence[float]) -> Tables:
    """The `link` table, if any link carried enough to have a bandwidth."""
    rows = _in_steps(beside.get("link_record", pd.DataFrame()), steps)
    if rows.empty:
        return {}
    sums = rows.groupby(["kind", "transport", "ends", "group"])[["bytes", "transit_us"]].sum()
    sums = sums[(sums["bytes"] >= _LEAST_LINK_BYTES) & (sums["transit_us"] > 0)].reset_index()
    sums = sums.sort_values("bytes", ascending=False, kind="stable")
    name = sums["transport"] + " " + sums["ends"] + " in " + sums["kind"]
    # A group's id changes from run to run, so groups are numbered by what they carried.
    number = name.groupby(name).cumcount() + 1
    name = name.where(number == 1, name + " #" + number.astype(str))
    columns = {
        **dict.fromkeys(("key", "name", "subject"), name),
        "collective_kind": sums["kind"],
        "transport": sums["transport"],
        "sent_bytes": sums["bytes"].round(),
        "total_us": sums["transit_us"].round(3),
    }
    return {"link": pd.DataFrame(columns).reset_index(drop=True)} if len(sums) else {}
