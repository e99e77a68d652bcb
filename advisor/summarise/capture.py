"""Reduces what a reader yields to one Summary for each device."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from advisor.catalog.metrics import groups, scope_metrics
from advisor.catalog.thresholds import Thresholds, thresholds
from advisor.model.capture import Capture, Chunk, Facts, Reading, Series, Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.summarise.counters import assess, captured_groups, drop_unusable
from advisor.summarise.filters import Filters
from advisor.summarise.launches import (
    AI_CORE,
    PLACES,
    TENSOR_COLUMNS,
    Identities,
    LaunchCollector,
    Launches,
)
from advisor.summarise.medians import MAX_KERNELS, kernel_statistics
from advisor.summarise.spill import Spill
from advisor.summarise.timeline import measure_timeline
from advisor.support.columns import Texts, first_rows, group_ids, numbers, texts, with_columns
from advisor.support.errors import InputError

Tables = dict[str, pd.DataFrame]


def core_table(
    rows: pd.DataFrame,
    kernels: pd.DataFrame | None,
    facts: Facts,
    notes: list[Note],
    limits: Thresholds,
) -> pd.DataFrame:
    if "launch" in rows.columns and kernels is not None:
        rows = _median_launch_blocks(rows, kernels)
    else:
        device = "cores" if facts.device_id is None else f"device {facts.device_id}"
        rows = with_columns(rows, {"subject": device})
    validity = assess(rows, facts, limits)
    if validity.impossible.any():
        first = rows[validity.impossible].iloc[0]
        file, line = str(first["source_file"]), int(first.get("source_line", 0))
        count = int(validity.impossible.sum())
        notes.append(Note("impossible-counters", {"count": count, "file": file, "line": line}))
    names = texts(rows, "core_id")
    owners = texts(rows, "kernel_key")
    columns = {
        "core_id": names,
        "name": names,
        "key": [f"{owner or ''}|{name}" for owner, name in zip(owners, names, strict=True)],
        "runs_on": "ai_core",
    }
    # An idle core counts nothing, which is a measurement.
    return with_columns(drop_unusable(rows, ~validity.impossible), columns).reset_index(drop=True)


def _median_launch_blocks(rows: pd.DataFrame, kernels: pd.DataFrame) -> pd.DataFrame:
    owner = pd.Index(numbers(kernels, "launch")).get_indexer(pd.Index(numbers(rows, "launch")))
    kept = np.flatnonzero(owner >= 0)
    operator = texts(kernels, "operator")[owner[kept]]
    key = texts(kernels, "key")[owner[kept]]
    return with_columns(
        rows.take(kept), {"operator": operator, "subject": operator, "kernel_key": key}
    )


def summarise(capture: Capture, readings: Iterable[Reading], settings: Settings) -> list[Summary]:
    facts, notes, series = capture.facts, list(capture.notes), list[Series]()
    finished: dict[str, list[pd.DataFrame]] = {}
    filters, limits = Filters(settings), thresholds(settings)
    with ExitStack() as resources:
        spill = Spill(resources, {*scope_metrics("kernel"), "launch"})
        collector = LaunchCollector(filters, spill, limits)
        for reading in readings:
            if isinstance(reading, Facts):
                facts = _revealed(facts, reading)
            elif isinstance(reading, Note):
                notes.append(reading)
            elif isinstance(reading, Series):
                series.append(reading)
            elif reading.scope == "task":
                collector.add(reading, facts)
            else:
                finished.setdefault(reading.scope, []).append(_with_source(reading))
        devices = _reduce_launches(capture, facts, collector, spill, notes, limits)
    tables = {scope: pd.concat(frames, ignore_index=True) for scope, frames in finished.items()}
    if "core" in tables:
        devices = _attach_cores(capture, facts, devices, tables.pop("core"), notes, limits)
    if tables:
        first, *others = devices or [Summary(capture.label, capture.kind, facts)]
        devices = [replace(first, tables={**first.tables, **tables}), *others]
    if not devices and not settings.steps:
        raise _no_kernels(capture)
    facts = replace(facts, started_ns=facts.started_ns or filters.first_start_ns)
    devices += _outside_steps(capture, facts, devices, filters.devices)
    shared: dict[str, Any] = {
        "series": tuple(series),
        "matched_filters": frozenset(filters.matched),
    }
    return [
        replace(
            _name_device(one, len(devices)), notes=(*(() if index else notes), *one.notes), **shared
        )
        for index, one in enumerate(devices)
    ]


def _revealed(known: Facts, new: Facts) -> Facts:
    """One file can hold the output of several tools, each with its own hardware and versions."""
    hardware = ", ".join(dict.fromkeys(filter(None, (known.hardware, new.hardware))))
    return replace(new, hardware=hardware or None, versions={**known.versions, **new.versions})


def _outside_steps(
    capture: Capture, facts: Facts, devices: Sequence[Summary], seen: set[int]
) -> list[Summary]:
    """An empty summary for each device that --step left no launch."""
    absent = seen - {one.facts.device_id for one in devices} if len(seen) > 1 else set()
    empty = [replace(facts, device_id=id_) for id_ in sorted(absent)] or (
        [] if devices else [facts]
    )
    notes = (Note("steps-absent", hides="high"),)
    return [Summary(capture.label, capture.kind, own, notes=notes) for own in empty]


def _with_source(chunk: Chunk) -> pd.DataFrame:
    return with_columns(chunk.frame, {"source_file": chunk.source_file})


def _no_kernels(capture: Capture) -> InputError:
    return InputError(
        capture.files[0] if capture.files else capture.label,
        "holds no kernel launch",
        "Check that the program ran an operator while it was profiled, and capture it again.",
    )


def _reduce_launches(
    capture: Capture,
    facts: Facts,
    collector: LaunchCollector,
    spill: Spill,
    notes: list[Note],
    limits: Thresholds,
) -> list[Summary]:
    collected = collector.finish()
    if collected is None or not len(collected[1].kept):
        return []
    launches, identities = collected
    del collected
    if len(identities.kept) >= MAX_KERNELS:
        cause = f"holds more than {MAX_KERNELS:,} distinct kernels"
        raise InputError(capture.label, cause, "Pick some steps with --step.")
    if (np.diff(launches.start_ns) < 0).any() and launches.start_ns.all():
        launches = launches.take(np.argsort(launches.start_ns, kind="stable"))
    if collector.first_impossible:
        file, line = collector.first_impossible
        count = int(launches.impossible.sum())
        notes.append(Note("impossible-counters", {"count": count, "file": file, "line": line}))

    kernels = _kernel_table(launches, identities, spill, limits)
    ids = sorted(pd.unique(launches.device[launches.kernel >= 0]).tolist())
    summaries = []
    for device in ids:
        own = launches if len(ids) == 1 else launches.take(launches.device == device)
        tables = _device_tables(own, kernels, identities, limits)
        own_facts = replace(facts, device_id=device if device >= 0 else facts.device_id)
        if own.start_ns.all():
            own_facts = replace(
                own_facts, started_ns=int(own.start_ns[0]), ended_ns=int(own.start_ns[-1])
            )
        summaries.append(Summary(capture.label, capture.kind, own_facts, len(own), tables))
    return summaries


def _kernel_table(
    launches: Launches, identities: Identities, spill: Spill, limits: Thresholds
) -> pd.DataFrame:
    median, statistics = kernel_statistics(launches, len(identities.kept), limits["warmup_factor"])
    valid = launches.valid[median]
    frame = drop_unusable(spill.take(launches.row[median].astype(np.int64)), valid)
    counted = (statistics["valid_calls"] + statistics["impossible_calls"]) > 0
    # Without a task type, only counters show that a kernel ran on an AI Core.
    assumed = (identities.place == AI_CORE) & pd.isna(texts(frame, "task_type")) & ~counted
    runs_on = np.array([*PLACES, None], dtype=object)[np.where(assumed, -1, identities.place)]
    names = texts(frame, "name")
    columns = {
        "operator": identities.operator,
        "subject": identities.operator,
        "name": np.where(pd.isna(names), identities.operator, names),
        "key": _keys(frame, identities, runs_on),
        "runs_on": runs_on,
    }
    return with_columns(frame, columns | statistics)


def _keys(frame: pd.DataFrame, identities: Identities, runs_on: Texts) -> Any:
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
    launches: Launches, kernels: pd.DataFrame, identities: Identities, limits: Thresholds
) -> Tables:
    tables, columns = measure_timeline(launches, kernels, identities.kept, limits)
    ids = launches.kernel[launches.kernel >= 0]
    here = np.flatnonzero((np.bincount(ids, minlength=len(kernels)) > 0) & identities.kept)
    table = with_columns(kernels, columns).take(here)
    table = table.sort_values("key", kind="stable").dropna(axis=1, how="all")
    return {"kernel": table.reset_index(drop=True), **tables}


def _attach_cores(
    capture: Capture,
    facts: Facts,
    devices: Sequence[Summary],
    rows: pd.DataFrame,
    notes: list[Note],
    limits: Thresholds,
) -> list[Summary]:
    """Blocks go to the device of their launch; sampled cores to the device that they name."""
    by_id = {one.facts.device_id: one for one in devices}
    if "launch" in rows.columns:
        parts = dict.fromkeys(by_id, rows)
    else:
        alone = devices[0].facts.device_id if len(devices) == 1 else facts.device_id
        named = np.nan_to_num(numbers(rows, "device_id"), nan=-1 if alone is None else alone)
        ids = named[first_rows(group_ids(named))].tolist()
        parts = {int(id_) if id_ >= 0 else None: rows[named == id_] for id_ in ids}
    for id_, part in parts.items():
        one = by_id.get(id_) or Summary(capture.label, capture.kind, replace(facts, device_id=id_))
        cores = core_table(part, one.tables.get("kernel"), one.facts, notes, limits)
        by_id[id_] = replace(one, tables={**one.tables, "core": cores})
    return list(by_id.values())


def _name_device(summary: Summary, devices: int) -> Summary:
    tables = {s: t.drop(columns="launch", errors="ignore") for s, t in summary.tables.items()}
    found = set().union(*(captured_groups(tables[s]) for s in ("kernel", "core") if s in tables))
    facts = replace(summary.facts, metric_groups=tuple(id_ for id_ in groups() if id_ in found))
    if devices == 1:
        return replace(summary, facts=facts, tables=tables)
    label = f"{summary.label} (device {facts.device_id})"
    return replace(summary, label=label, facts=replace(facts, rank=None), tables=tables)
