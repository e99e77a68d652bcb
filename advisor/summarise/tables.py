"""The tables that a reader yields ready-made: cores, and the rows of any other scope."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from advisor.catalog.metrics import metrics, scopes
from advisor.catalog.thresholds import Thresholds
from advisor.model.capture import SIMULATOR, Summary
from advisor.summarise.counters import ImpossibleRows, assess, drop_unusable
from advisor.summarise.filters import Filters
from advisor.support.columns import numbers, texts, with_columns


def attach_cores(
    devices: Sequence[Summary], blank: Summary, rows: pd.DataFrame, limits: Thresholds
) -> list[Summary]:
    """The summaries with their `core` tables. `blank` is the capture without any table.

    Blocks go to the device of their launch, and sampled cores to the device that they name.
    """
    by_id = {one.facts.device_id: one for one in devices}
    if "launch" in rows.columns:
        parts = dict.fromkeys(by_id, rows)
    else:
        parts = _by_device(rows, (devices[0] if len(devices) == 1 else blank).facts.device_id)
    for id_, part in parts.items():
        by_id[id_] = _with_cores(by_id.get(id_) or _on_device(blank, id_), part, limits)
    return list(by_id.values())


def attach_table(
    devices: Sequence[Summary], blank: Summary, scope: str, rows: pd.DataFrame, filters: Filters
) -> list[Summary]:
    """The summaries with this scope's rows: each on the device that it names, or on the first."""
    by_id = {one.facts.device_id: one for one in devices}
    parts = _by_device(rows, next(iter(by_id), blank.facts.device_id))
    if list(by_id) == [None] and len(parts) == 1:  # the one device, which the launches do not name
        parts = {None: rows}
    for id_, part in parts.items():
        one = by_id.get(id_) or _on_device(blank, id_)
        if "launch" in part.columns:
            kernels = one.tables.get("kernel", pd.DataFrame())
            part = _median_launch_blocks(part, kernels).reset_index(drop=True)
        table = _with_identity(scope, part)
        if scopes()[scope].filtered:
            table = filters.chosen_rows(table)
        by_id[id_] = replace(one, tables={**one.tables, scope: table})
    return list(by_id.values())


def _by_device(rows: pd.DataFrame, default: int | None) -> dict[int | None, pd.DataFrame]:
    """The rows of each device. Those that name none belong to `default`."""
    ids = np.nan_to_num(numbers(rows, "device_id"), nan=-1 if default is None else default)
    return {
        int(id_) if id_ >= 0 else None: rows[ids == id_].reset_index(drop=True)
        for id_ in pd.unique(ids)
    }


def _on_device(blank: Summary, device_id: int | None) -> Summary:
    return replace(blank, facts=replace(blank.facts, device_id=device_id))


def _with_identity(scope: str, rows: pd.DataFrame) -> pd.DataFrame:
    """The rows with a `key`, a `name` and a `subject`, where their reader gave none."""
    if {"key", "name", "subject"} <= set(rows.columns):
        return rows
    key, *others = (_as_text(rows, name) for name in scopes()[scope].key)
    for part in others:
        key = key + "|" + part
    key = key.replace("", scope)
    # Rows that are alike in all of these are numbered, or --repeats would pool them as one.
    number = key.groupby(key).cumcount() + 1
    key = key.where(number == 1, key + " #" + number.astype("string"))
    columns, fallback = {}, key.to_numpy(dtype=object)
    for name in ("key", "name", "subject"):
        given = texts(rows, name)
        columns[name] = fallback = np.where(pd.isna(given), fallback, given)
    return with_columns(rows, columns)


def _as_text(rows: pd.DataFrame, name: str) -> "pd.Series[str]":
    """A column as text, which is empty where it is missing. Whole numbers have no point."""
    values = texts(rows, name) if metrics()[name].kind == "text" else numbers(rows, name)
    return pd.Series(values).convert_dtypes().astype("string").fillna("")


def _with_cores(summary: Summary, rows: pd.DataFrame, limits: Thresholds) -> Summary:
    facts, kernels = summary.facts, summary.tables.get("kernel")
    if "launch" in rows.columns and kernels is not None:
        rows = _median_launch_blocks(rows, kernels)
    else:
        device = "cores" if facts.device_id is None else f"device {facts.device_id}"
        rows = with_columns(rows, {"subject": device})
    impossible, found = assess(rows, facts, limits).impossible, ImpossibleRows()
    if impossible.any():
        found.add(rows, impossible, texts(rows, "source_file")[impossible][0])
    names, kernel_keys = texts(rows, "core_id"), texts(rows, "kernel_key")
    columns = {
        "core_id": names,
        "name": names,
        "key": [f"{key or ''}|{name}" for key, name in zip(kernel_keys, names, strict=True)],
        "runs_on": "simulator" if summary.kind == SIMULATOR else "ai_core",
    }
    # An idle core counts nothing, which is a measurement.
    cores = with_columns(drop_unusable(rows, ~impossible), columns).reset_index(drop=True)
    notes = (*summary.notes, *found.notes())
    return replace(summary, tables={**summary.tables, "core": cores}, notes=notes)


def _median_launch_blocks(rows: pd.DataFrame, kernels: pd.DataFrame) -> pd.DataFrame:
    """The blocks of each kernel's median launch, with that kernel's operator and key."""
    owner = pd.Index(numbers(kernels, "launch")).get_indexer(pd.Index(numbers(rows, "launch")))
    kept = np.flatnonzero(owner >= 0)
    operator = texts(kernels, "operator")[owner[kept]]
    key = texts(kernels, "key")[owner[kept]]
    return with_columns(
        rows.take(kept), {"operator": operator, "subject": operator, "kernel_key": key}
    )
