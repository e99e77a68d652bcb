"""Joins the summaries of one device: runs with different metric groups, or repeats of one run."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from advisor.catalog.metrics import counter_groups, groups, median_metric, scope_metrics, scopes
from advisor.model.capture import Summary
from advisor.support.columns import divide, lower_median_places, numbers, texts, with_columns


def common_share(main: Summary, other: Summary) -> float:
    """The part of the other's kernel time that is in kernels of both."""
    if "kernel" not in main.tables or "kernel" not in other.tables:
        return 1.0
    kernels = other.tables["kernel"]
    time = numbers(kernels, "total_us")
    common = _keys(kernels).isin(_keys(main.tables["kernel"]))
    return float(time[common].sum() / time.sum()) if time.sum() else 1.0


def slower_share(main: Summary, other: Summary, factor: float, slack_us: float) -> float:
    """The part of the other's kernel time that it loses in kernels far slower than in `main`."""
    if "kernel" not in main.tables or "kernel" not in other.tables:
        return 0.0
    kernels, usual = other.tables["kernel"], main.tables["kernel"].drop_duplicates("key")
    before = numbers(usual.set_axis(_keys(usual)).reindex(_keys(kernels)), "duration_us")
    after, calls = numbers(kernels, "duration_us"), numbers(kernels, "calls")
    # A disturbance slows some launches; changed code slows the fastest too.
    slow = np.fmin(after, numbers(kernels, "min_us")) > factor * before + slack_us
    return (
        float(((after - before) * calls)[slow].sum() / (after * calls).sum()) if slow.any() else 0.0
    )


def merge_groups(summaries: Sequence[Summary]) -> Summary:
    """One summary with the first one's times and rows, and the others' counters."""
    main = summaries[0]
    tables = dict(main.tables)
    for other in summaries[1:]:
        for scope, rows in other.tables.items():
            if scope not in tables:
                tables[scope] = rows
            elif scopes()[scope].merged:
                tables[scope] = _with_counters(tables[scope], rows, other.facts.metric_groups)
    found = {group for one in summaries for group in one.facts.metric_groups}
    facts = replace(main.facts, metric_groups=tuple(id_ for id_ in groups() if id_ in found))
    return replace(_together(main, summaries), facts=facts, tables=tables)


def pool_repeats(summaries: Sequence[Summary]) -> Summary:
    """One summary that has each row as in its median run, with counts and totals summed."""
    tables = {}
    for scope in scopes():
        frames = [one.tables[scope] for one in summaries if len(one.tables.get(scope, ()))]
        if frames:
            tables[scope] = _pool(scope, pd.concat(frames, ignore_index=True))
    return replace(_together(summaries[-1], summaries), tables=tables)


def _keys(rows: pd.DataFrame) -> "pd.Index[str]":
    return pd.Index(texts(rows, "key"), dtype=object)


def _with_counters(table: pd.DataFrame, other: pd.DataFrame, wanted: Sequence[str]) -> pd.DataFrame:
    """The table with the other's counters of the `wanted` groups, and with its further rows."""
    other = other.drop_duplicates("key")
    names = [name for name in other.columns if counter_groups().get(name) in wanted]
    counters = other[names].set_axis(_keys(other)).reindex(_keys(table))
    merged = with_columns(table, {name: numbers(counters, name) for name in names})
    # A kernel that only the other run has must not go unjudged.
    further = other[~_keys(other).isin(_keys(table))]
    parts = [part for part in (merged, further) if len(part)]
    return pd.concat(parts or [merged], ignore_index=True)


def _pool(name: str, rows: pd.DataFrame) -> pd.DataFrame:
    """One row for each key, from the rows of all runs."""
    scope = scopes()[name]
    ids = pd.Series(pd.factorize(rows["key"])[0])
    value = pd.Series(numbers(rows, median_metric(name)))
    chosen = _median_runs(rows, ids, value)
    columns = {}
    for how, metrics in {"sum": scope.summed, "min": scope.lowest, "max": scope.highest}.items():
        for metric in metrics:
            if metric in rows and rows[metric].notna().any():
                pooled = rows[metric].groupby(ids).agg(how).to_numpy(float)
                columns[metric] = pooled.round(4) if how == "sum" else pooled
    if "runs" in scope_metrics(name):
        runs = pd.Series(numbers(rows, "runs")).fillna(1).groupby(ids).sum()
        extent = value.groupby(ids).max() - value.groupby(ids).min()
        columns["runs"] = runs.to_numpy(float)
        columns["run_spread"] = divide(np.asarray(extent), np.asarray(value[chosen]))
    return with_columns(rows.loc[chosen].reset_index(drop=True), columns)


def _median_runs(
    rows: pd.DataFrame, ids: "pd.Series[int]", value: "pd.Series[float]"
) -> "pd.Index[int]":
    """For each id, the row with the lower median of `value` among its best-measured runs."""
    has_pipes = numbers(rows, "unseen_us") < numbers(rows, "total_us")
    has_counters = numbers(rows, "valid_calls") != 0
    runs = pd.DataFrame({"id": ids, "value": value})
    runs["quality"] = np.select([value.isna(), has_pipes, has_counters], [0, 3, 2], 1)
    best = runs[runs["quality"] == runs.groupby("id")["quality"].transform("max")]
    best = best.sort_values(["id", "value"])
    return best.index[lower_median_places(np.asarray(best.groupby("id").size()))]


def _together(main: Summary, summaries: Sequence[Summary]) -> Summary:
    """`main` with the label, the task count and the notes of them all."""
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
