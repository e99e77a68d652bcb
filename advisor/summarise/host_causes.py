"""Holds a device's idle gaps against what a trace shows the host doing at the time."""

from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.model.capture import CALLER_METRICS
from advisor.summarise.intervals import covered_us
from advisor.support.columns import Floats, Ints, numbers, texts

CAUSES: Final = (
    "gc",
    "compile",
    "data_loading",
    "allocator",
    "sync_batch_norm",
    "compile_path",
    "sync",
)
"""The kinds of host event that explain idle time. Where two hold at once, the earlier has it."""
_SYNC: Final = CAUSES.index("sync")
_SKEW_US: Final = 20.0
"""How far the host's clock and the device's may be apart."""


class Events(Struct, frozen=True):
    """Host events in time order, in microseconds from the device's first launch."""

    rows: pd.DataFrame
    cause: Ints
    start: Floats
    end: Floats


def events_during(host: pd.DataFrame, first_ns: int, end_us: float) -> Events:
    """The events from the start of the first launch's step to the end of the last launch."""
    start = (np.asarray(host["start_ns"], dtype=np.int64) - first_ns) / 1000
    end, kind = start + np.nan_to_num(numbers(host, "duration_us")), texts(host, "event_kind")
    since = max(start[(kind == "step") & (start <= 0) & (end > 0)], default=0)
    cause = pd.Index(CAUSES).get_indexer(pd.Index(kind))
    at = np.flatnonzero((cause >= 0) & (end > since) & (start < end_us))
    at = at[np.argsort(start[at], kind="stable")]
    return Events(host.take(at), cause[at], start[at], end[at])


def explain(events: Events, since: Floats, until: Floats) -> tuple[Floats, dict[int, Floats]]:
    """The idle time that each event explains, and for each cause its part of each gap."""
    start, end = _blamed_times(events, since, until)
    edges = np.unique(np.concatenate([start, end]))
    left, right = edges[:-1], edges[1:]
    owner, by_cause = np.full(len(left), -1), {}
    for cause in np.unique(events.cause).tolist():
        own = np.flatnonzero(events.cause == cause)
        own = own[np.argsort(start[own], kind="stable")]
        # Of the events that have begun, the one that ends last.
        lasting = np.where(end[own] == np.maximum.accumulate(end[own]), np.arange(len(own)), 0)
        holder = own[np.maximum.accumulate(lasting)][np.searchsorted(start[own], left, "right") - 1]
        won = (owner < 0) & (start[holder] <= left) & (end[holder] > left)
        owner[won] = holder[won]
        by_cause[cause] = covered_us(since, until, left[won], right[won])
    owned = owner >= 0
    idle_us = covered_us(left[owned], right[owned], since, until)
    return np.bincount(owner[owned], idle_us, len(start)).astype(np.float64), by_cause


def _blamed_times(events: Events, since: Floats, until: Floats) -> tuple[Floats, Floats]:
    """The time for which each event answers: its own, but for a synchronisation.

    That one waits while the device works, and answers for the gap that it ends in. Without it the
    host would be ahead by the length of the wait, so it answers for no more than that.
    """
    start, end = events.start.copy(), events.end.copy()
    syncs = events.cause == _SYNC
    gap = np.searchsorted(until, end[syncs], "right")
    gap_start, gap_end = (np.append(times, np.inf)[gap] for times in (since, until))
    drained = gap_start <= end[syncs] + _SKEW_US
    begin = np.where(drained, np.maximum(start[syncs], gap_start), end[syncs])
    end[syncs] = np.minimum(begin + (end - start)[syncs] * drained, gap_end)
    start[syncs] = begin
    return start, end


def site_rows(events: Events, idle_us: Floats) -> pd.DataFrame:
    """A row for each cause and call site."""
    columns = {
        "idle_cause": np.array(CAUSES, dtype=object)[events.cause],
        **{name: texts(events.rows, name) for name in CALLER_METRICS},
        "calls": 1.0,
        "total_us": idle_us,
        "host_us": events.end - events.start,
        "before_launches_us": np.maximum(np.minimum(events.end, 0) - events.start, 0),
    }
    rows = pd.DataFrame(columns).sort_values(["total_us", "host_us"], ascending=False)
    # One line serves every layer of a model, so the costliest module stands for them all.
    sites = rows.groupby(["idle_cause", "framework_operator", "caller_line"], dropna=False)
    how = dict.fromkeys(rows.select_dtypes("number"), "sum") | {"module": "first"}
    return sites.agg(how).reset_index()
