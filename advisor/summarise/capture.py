"""Reduces what a reader yields to one Summary for each device."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from advisor.catalog.metrics import groups, scope_metrics, scopes
from advisor.catalog.thresholds import Thresholds, thresholds
from advisor.model.capture import NPU_SCOPES, Capture, Chunk, Facts, Reading, Series, Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.summarise.callers import check_trace, with_callers, with_collective_callers
from advisor.summarise.counters import captured_groups, drop_unusable
from advisor.summarise.filters import Filters
from advisor.summarise.launches import (
    AI_CORE,
    PLACES,
    TENSOR_COLUMNS,
    Identities,
    LaunchCollector,
    Launches,
)
from advisor.summarise.medians import MAX_KERNELS
from advisor.summarise.rank import TaskWatcher, with_rank_records
from advisor.summarise.sequences import costliest_chains
from advisor.summarise.slow_groups import with_slow_groups
from advisor.summarise.spill import Spill
from advisor.summarise.tables import attach_cores, attach_table
from advisor.summarise.timeline import measure_timeline
from advisor.support.columns import Floats, Ints, Texts, numbers, texts, with_columns
from advisor.support.errors import InputError

Tables = dict[str, pd.DataFrame]


def summarise(capture: Capture, readings: Iterable[Reading], settings: Settings) -> list[Summary]:
    """One summary for each device of the capture. The first has the capture's notes."""
    facts, notes, series = capture.facts, list(capture.notes), list[Series]()
    finished: dict[str, list[pd.DataFrame]] = {}
    filters, limits, has_tasks = Filters(settings), thresholds(settings), False
    with ExitStack() as resources:
        spill = Spill(resources, {*scope_metrics("kernel"), "launch"})
        collector, watcher = LaunchCollector(filters, spill, limits), TaskWatcher(settings)
        for reading in readings:
            if isinstance(reading, Facts):
                facts = _updated(facts, reading)
            elif isinstance(reading, Note):
                notes.append(reading)
            elif isinstance(reading, Series):
                series.append(reading)
            elif reading.scope == "task":
                has_tasks = True
                collector.add(reading, facts)
                watcher.add(reading.frame)
            elif len(reading.frame):
                finished.setdefault(reading.scope, []).append(_with_source(reading))
        blank = Summary(capture.label, capture.kind, facts)
        tables = {scope: pd.concat(rows, ignore_index=True) for scope, rows in finished.items()}
        beside = {name: tables.pop(name) for name in finished if name not in scopes()}
        if "clock" in beside:
            beside["clock"]["rated_clock_mhz"] = facts.clock_mhz or np.nan
        beside |= watcher.tables()
        devices = _reduce_launches(blank, collector, spill, beside, limits)
    notes += collector.impossible.notes()
    if "core" in tables:
        devices = attach_cores(devices, blank, tables.pop("core"), limits)
    # Another table must not hide that the launches are missing.
    if has_tasks or not tables:
        if not devices and not settings.steps:
            raise InputError(capture.files[0] if capture.files else capture.label, "no-launches")
        devices += _outside_steps(blank, devices, filters)
    for scope, rows in tables.items():
        devices = attach_table(devices, blank, scope, rows, filters)
    devices[0] = replace(devices[0], notes=(*notes, *devices[0].notes))
    matched = frozenset(filters.matched)
    return [
        replace(_finished(one, len(devices)), series=tuple(series), matched_filters=matched)
        for one in devices
    ]


def _with_source(chunk: Chunk) -> pd.DataFrame:
    """The chunk's rows, each with its file."""
    file: Any = chunk.source_file
    if chunk.scope not in scopes():  # a trace has a row for each launch, so spare the copies
        file = pd.Categorical([file]).repeat(len(chunk.frame))
    return with_columns(chunk.frame, {"source_file": file})


def _updated(known: Facts, new: Facts) -> Facts:
    """The new facts, with the hardware and versions of both: one file can hold several tools."""
    hardware = ", ".join(dict.fromkeys(filter(None, (known.hardware, new.hardware))))
    return replace(new, hardware=hardware or None, versions={**known.versions, **new.versions})


def _outside_steps(blank: Summary, devices: Sequence[Summary], filters: Filters) -> list[Summary]:
    """An empty summary for each device in which --step left no launch."""
    facts = replace(blank.facts, started_ns=blank.facts.started_ns or filters.first_start_ns)
    if len(filters.devices) > 1:
        absent = filters.devices - {one.facts.device_id for one in devices}
        empty = [replace(facts, device_id=id_) for id_ in sorted(absent)]
    else:
        empty = [] if devices else [facts]
    notes = (Note("steps-absent", hides="high"),)
    return [replace(blank, facts=own, notes=notes) for own in empty]


def _reduce_launches(
    blank: Summary, collector: LaunchCollector, spill: Spill, beside: Tables, limits: Thresholds
) -> list[Summary]:
    """A summary for each device that ran a kernel. `blank` is the capture without any table.

    `beside` has the rows that are of no scope, and are held against the launches.
    """
    collected = collector.finish()
    if collected is None or not len(collected[1].kept):
        return []
    launches, identities = collected
    del collected  # so that sorting frees the unsorted launches
    if len(identities.kept) >= MAX_KERNELS:
        raise InputError(blank.label, "too-many-kernels", limit=MAX_KERNELS)
    if (np.diff(launches.start_ns) < 0).any() and launches.start_ns.all():
        launches = launches.take(np.argsort(launches.start_ns, kind="stable"))

    launches, identities, median, statistics = with_slow_groups(launches, identities, limits)
    kernels = _kernel_table(launches, identities, spill, median, statistics)
    ids = sorted(pd.unique(launches.device[launches.kernel >= 0]).tolist())
    beside, notes = check_trace(launches, beside)
    summaries = []
    for device in ids:
        own = launches if len(ids) == 1 else launches.take(launches.device == device)
        tables = _device_tables(own, kernels, identities, beside, limits)
        facts = replace(blank.facts, device_id=device) if device >= 0 else blank.facts
        if own.start_ns.all():
            facts = replace(facts, started_ns=int(own.start_ns[0]), ended_ns=int(own.start_ns[-1]))
        summary = replace(blank, facts=facts, tasks=len(own), tables=tables, notes=notes)
        summary = with_rank_records(summary, own, beside, len(ids) == 1, limits)
        summaries.append(with_collective_callers(summary, beside))
        notes = ()
    return summaries


def _kernel_table(
    launches: Launches,
    identities: Identities,
    spill: Spill,
    median: Ints,
    statistics: dict[str, Floats],
) -> pd.DataFrame:
    """A row for each kernel of all devices: its median launch, its names and its statistics."""
    valid = launches.valid[median]
    frame = drop_unusable(spill.take(launches.row[median].astype(np.int64)), valid)
    counted = (statistics["valid_calls"] + statistics["impossible_calls"]) > 0
    # Without a task type, only counters show that a kernel ran on an AI Core.
    assumed = (identities.place == AI_CORE) & pd.isna(texts(frame, "task_type")) & ~counted
    runs_on = np.array([*PLACES, None], dtype=object)[np.where(assumed, -1, identities.place)]
    names = texts(frame, "name")
    keys = _keys(frame, identities, runs_on)
    if "slow_group" in statistics:
        keys[statistics["slow_group"] == 1] += "|slow"
    columns = {
        "operator": identities.operator,
        "subject": identities.operator,
        "name": np.where(pd.isna(names), identities.operator, names),
        "key": keys,
        "runs_on": runs_on,
    }
    return with_columns(frame, columns | statistics)


def _keys(frame: pd.DataFrame, identities: Identities, runs_on: Texts) -> Any:
    """Each kernel's `key`: its operator, tensors and block count, joined by `|`."""
    count = numbers(frame, "block_dim")
    known = (count > 0) & (count < 2.0**63)
    blocks = pa.array(np.where(known, count, 0).round().astype(np.int64), mask=~known)
    parts = [identities.operator, *(texts(frame, name) for name in TENSOR_COLUMNS), blocks]
    joined = pc.binary_join_element_wise(
        *(pa.array(part).cast(pa.string()) for part in parts), "|", null_handling="replace"
    )
    keys = joined.to_numpy(zero_copy_only=False)
    keys[runs_on == "ai_cpu"] += "|ai_cpu"
    return keys


def _device_tables(
    launches: Launches,
    kernels: pd.DataFrame,
    identities: Identities,
    beside: Tables,
    limits: Thresholds,
) -> Tables:
    """The tables of the device that ran these launches."""
    kept, timed = identities.kept, launches.start_ns.all()
    chains = costliest_chains(launches, kernels, kept, limits) if timed else []
    tables, columns = measure_timeline(launches, kernels, kept, chains, beside, limits)
    if (linked := beside.get("launch_caller")) is not None and timed:
        tables = with_callers(tables, launches, kernels, kept, chains, linked)
    ids = launches.kernel[launches.kernel >= 0]
    here = np.flatnonzero((np.bincount(ids, minlength=len(kernels)) > 0) & kept)
    in_order = here[kernels["key"].array.take(here).argsort(kind="stable")]
    table = with_columns(kernels, columns).take(in_order).dropna(axis=1, how="all")
    return {"kernel": table.reset_index(drop=True), **tables}


def _finished(summary: Summary, devices: int) -> Summary:
    """The summary with its metric groups, and with a label of its own among several devices."""
    tables = {
        scope: rows.drop(columns="launch") if "launch" in rows else rows
        for scope, rows in summary.tables.items()
    }
    found = set().union(*(captured_groups(tables[s]) for s in NPU_SCOPES if s in tables))
    facts = replace(summary.facts, metric_groups=tuple(id_ for id_ in groups() if id_ in found))
    if devices == 1:
        return replace(summary, facts=facts, tables=tables)
    label = f"{summary.label} (device {facts.device_id})"
    return replace(summary, label=label, facts=replace(facts, rank=None), tables=tables)
