"""Joins the summaries of one device: different metric groups, or repeats of one run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import counter_groups, groups
from advisor.model.capture import Summary
from advisor.support.columns import coded, divide, group_sums, numbers, texts, with_columns

_SUMMED: Final = {
    "kernel": (
        "calls",
        "stray_calls",
        "total_us",
        "warmup_us",
        "valid_calls",
        "impossible_calls",
        "unseen_us",
    ),
    "sequence": ("calls", "total_us"),
    "device": (
        *("tasks", "steps", "partial_steps", "compute_time_us", "duration_us", "total_us"),
        *("idle_us", "startup_us", "communication_us", "exposed_communication_us"),
    ),
    "core": (),
}


def common_share(main: Summary, other: Summary) -> float:
    """The part of the other's kernel time that is in kernels of both."""
    if "kernel" not in main.tables or "kernel" not in other.tables:
        return 1.0
    kernels = other.tables["kernel"]
    time = numbers(kernels, "total_us")
    common = pd.Index(texts(kernels, "key")).isin(texts(main.tables["kernel"], "key"))
    return float(time[common].sum() / time.sum()) if time.sum() else 1.0


def merge_groups(summaries: Sequence[Summary]) -> Summary:
    """The first one's times and rows, with the others' counters."""
    main = summaries[0]
    tables = dict(main.tables)
    for other in summaries[1:]:
        for scope in ("kernel", "core"):
            if scope in tables and scope in other.tables:
                tables[scope] = _with_counters(tables[scope], other.tables[scope], other)
        tables = {**other.tables, **tables}
    found = {group for one in summaries for group in one.facts.metric_groups}
    facts = replace(main.facts, metric_groups=tuple(id_ for id_ in groups() if id_ in found))
    return replace(_together(main, summaries), facts=facts, tables=tables)


def _with_counters(table: pd.DataFrame, extra: pd.DataFrame, source: Summary) -> pd.DataFrame:
    extra = extra.drop_duplicates("key")
    keys, extra_keys = pd.Index(texts(table, "key")), pd.Index(texts(extra, "key"))
    position = extra_keys.get_indexer(keys)
    wanted = [n for n in extra.columns if counter_groups().get(n) in source.facts.metric_groups]
    columns = {name: np.append(numbers(extra, name), np.nan)[position] for name in wanted}
    # A kernel that only the other run has must not go unjudged.
    parts = [with_columns(table, columns), extra[~extra_keys.isin(keys)]]
    return pd.concat([part for part in parts if len(part)] or parts[:1], ignore_index=True)


def pool_repeats(summaries: Sequence[Summary]) -> Summary:
    """Each row as in its median run, with counts and totals summed."""
    tables = {}
    for scope in _SUMMED:
        frames = [one.tables[scope] for one in summaries if len(one.tables.get(scope, ()))]
        if frames:
            tables[scope] = _pool(scope, pd.concat(frames, ignore_index=True))
    return replace(_together(summaries[-1], summaries), tables=tables)


def _pool(scope: str, rows: pd.DataFrame) -> pd.DataFrame:
    ids, duration = coded(rows, "key")[0], numbers(rows, "duration_us")
    runs = np.bincount(ids)
    starts = np.cumsum(runs) - runs
    usable = ~(numbers(rows, "valid_calls") == 0)
    piped = numbers(rows, "unseen_us") < numbers(rows, "total_us")
    usable = np.where(group_sums(ids, piped)[ids] > 0, piped, usable)
    among = np.bincount(ids[usable], minlength=len(runs))
    order = np.lexsort((duration, ~usable, ids))
    median = order[starts + (np.where(among > 0, among, runs) - 1) // 2]
    summed = [name for name in _SUMMED[scope] if not np.isnan(numbers(rows, name)).all()]
    columns = {name: np.round(group_sums(ids, numbers(rows, name)), 4) for name in summed}
    if scope == "kernel":
        slowest, fastest = (f.reduceat(duration[order], starts) for f in (np.maximum, np.minimum))
        columns |= {
            "runs": group_sums(ids, np.nan_to_num(numbers(rows, "runs"), nan=1.0)),
            "run_spread": divide(slowest - fastest, duration[median]),
            "min_us": np.minimum.reduceat(numbers(rows, "min_us")[order], starts),
            "max_us": np.maximum.reduceat(numbers(rows, "max_us")[order], starts),
        }
    return with_columns(rows.take(median).reset_index(drop=True), columns)


def _together(main: Summary, summaries: Sequence[Summary]) -> Summary:
    notes = [
        replace(note, profile=note.profile or one.label) for one in summaries for note in one.notes
    ]
    return replace(
        main,
        label=f"{main.label} (+{len(summaries) - 1})",
        tasks=sum(one.tasks for one in summaries),
        notes=tuple(notes),
        matched_filters=frozenset().union(*(one.matched_filters for one in summaries)),
    )
