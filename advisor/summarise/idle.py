"""Why a device was idle: every gap is shared out among the parts of `idle_us`."""

from collections.abc import Mapping
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.policy import policy
from advisor.catalog.thresholds import Thresholds
from advisor.summarise.host_causes import CAUSES, events_during, explain, site_rows
from advisor.summarise.launches import Launches
from advisor.summarise.stalls import measure_stalls
from advisor.summarise.work import Work
from advisor.support.columns import Bools, Floats, Ints, Texts, numbers, texts, with_columns

_OWN_PART: Final = ("sync", "compile", "data_loading", "gc")
"""The causes with a part of their own. The others are a cost of dispatch."""


class Idle(Struct, frozen=True):
    figures: dict[str, float]
    """The device's metrics. A part that the capture could not have shown is left out."""
    rows: pd.DataFrame
    """The `idle` table."""
    causes: dict[str, Floats]
    """For each cause that was found, its part of the gap before each launch."""
    startup: Bools
    """Whether the gap before each launch is start-up."""


def split_idle(
    launches: Launches,
    gap_us: Floats,
    elapsed_us: float,
    work: Work,
    beside: Mapping[str, pd.DataFrame],
    limits: Thresholds,
) -> Idle:
    """Shares out `gap_us`, the idle time before each launch."""
    startup = _startup(launches, gap_us, work, limits)
    left_us = np.where(startup, 0, gap_us)
    rows, causes = list[pd.DataFrame](), dict[str, Floats]()
    if "host_event" in beside:
        sites, causes = _host_causes(launches, left_us, beside["host_event"])
        rows += [sites] if len(sites) else []
        left_us = np.maximum(left_us - sum(causes.values()), 0)
    if work.is_model and len(compiles := _compiles(launches, left_us, limits)):
        # Compilation that goes on to the end was no start-up before that either.
        if launches.step.max() < 0:
            left_us = np.where(startup, gap_us, left_us)
            compiles = np.union1d(compiles, _compiles(launches, left_us, limits))
            startup[compiles] = False
            left_us[startup] = 0
        compile_us = left_us[compiles]
        causes.setdefault("compile", np.zeros(len(gap_us)))[compiles] += compile_us
        left_us[compiles] = 0
        row = {"calls": float(len(compiles)), "total_us": compile_us.sum(), "suspected": 1.0}
        rows.append(pd.DataFrame([{"idle_cause": "compile", **row}]))

    short = left_us < limits["long_gap_us"]
    recorded = texts(beside["host_recorded"], "event_kind") if "host_recorded" in beside else ()
    parts = {
        "startup_us": gap_us[startup].sum(),
        "dispatch_us": left_us[short].sum(),
        "unexplained_us": left_us[~short].sum(),
        **{f"{cause}_us": 0.0 for cause in _OWN_PART if cause in recorded},
        **measure_stalls(launches, np.where(startup, 0, gap_us), limits),
    }
    for cause, us in causes.items():
        for part in [f"{cause}_us"] if cause in _OWN_PART else ["dispatch_us", "slow_calls_us"]:
            parts[part] = parts.get(part, 0.0) + us.sum()
    found = pd.concat(rows, ignore_index=True) if rows else pd.DataFrame()
    table = _table(found, elapsed_us - parts["startup_us"])
    return Idle(parts | _host_figures(found, len(launches), beside), table, causes, startup)


def _host_figures(
    sites: pd.DataFrame, launches: int, beside: Mapping[str, pd.DataFrame]
) -> dict[str, float]:
    """What the capture records of the settings that slow the host."""
    found = {}
    if "host_recorded" in beside:
        recorded = texts(beside["host_recorded"], "event_kind")
        found["with_stacks"] = float("stacks" in recorded)
        if "sync" in recorded:
            syncs = numbers(sites, "calls")[texts(sites, "idle_cause") == "sync"]
            found["syncs_per_launch"] = syncs.sum() / launches
    if "environment" in beside:
        variables = beside["environment"]
        found |= {name: numbers(variables, name)[0] for name in ("launch_blocking", "log_level")}
    return found


def _startup(launches: Launches, gap_us: Floats, work: Work, limits: Thresholds) -> Bools:
    """The long pauses that come before the work, at places where the work does not pause too."""
    startup = np.zeros(len(gap_us), dtype=np.bool_)
    pauses = np.flatnonzero(gap_us >= limits["startup_gap_us"])
    if len(pauses):
        early = pauses < work.begins
        places = launches.kernel[pauses]
        later_us = pd.Series(gap_us[pauses[~early]]).groupby(places[~early]).max()
        usual_us = later_us.reindex(places, fill_value=0).to_numpy()
        startup[pauses] = early & (gap_us[pauses] > 2 * usual_us)
    return startup


def _compiles(launches: Launches, gap_us: Floats, limits: Thresholds) -> Ints:
    """The very long pauses before a kernel's first launch, if few others are as long."""
    pauses = np.flatnonzero(gap_us >= limits["compile_gap_us"])
    if len(pauses) < limits["compile_gaps"]:
        return pauses[:0]
    is_new = ~pd.Series(launches.kernel).duplicated().to_numpy() & (launches.kernel >= 0)
    before_new = pauses[is_new[pauses]]
    enough = len(before_new) >= max(limits["compile_gaps"], limits["compile_share"] * len(pauses))
    return before_new if enough else pauses[:0]


def _host_causes(
    launches: Launches, gap_us: Floats, host: pd.DataFrame
) -> tuple[pd.DataFrame, dict[str, Floats]]:
    """The rows of the host's call sites, and each cause's part of each gap."""
    start = (launches.start_ns - launches.start_ns[0]) / 1000
    events = events_during(host, int(launches.start_ns[0]), (start + launches.duration_us).max())
    at = np.flatnonzero(gap_us > 0)
    idle_us, by_cause = explain(events, start[at] - gap_us[at], start[at])
    causes = {CAUSES[cause]: np.bincount(at, us, len(gap_us)) for cause, us in by_cause.items()}
    return site_rows(events, idle_us), {name: us.astype(float) for name, us in causes.items()}


def _table(rows: pd.DataFrame, elapsed_us: float) -> pd.DataFrame:
    """The costliest rows, with their names."""
    if rows.empty or not elapsed_us:
        return pd.DataFrame()
    rows = rows.assign(
        cause_share=rows.groupby("idle_cause")["total_us"].transform("sum") / elapsed_us
    )
    rows = rows.sort_values([name for name in ("total_us", "host_us") if name in rows])
    rows = rows.groupby("idle_cause").tail(policy().timeline.kept_sequences).round(4)
    cause, operator, line = (
        np.where(pd.isna(values := texts(rows, name)), "", values)
        for name in ("idle_cause", "framework_operator", "caller_line")
    )
    where: Texts = np.where(line != "", line, operator)
    guess = np.where(numbers(rows, "suspected") == 1, "|suspected", "").astype(object)
    columns = {
        "subject": cause,
        "name": np.where(where != "", cause + " (" + where + ")", cause),
        "key": cause + "|" + operator + "|" + line + guess,
    }
    return with_columns(rows, columns).sort_values("key").dropna(axis=1, how="all")
