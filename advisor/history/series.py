"""Lines up the kernels and the totals of all runs as series of points."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import pandas as pd

from advisor.history.changes import with_changes
from advisor.history.findings import top_findings
from advisor.model.rule import RuleInfo
from advisor.model.trend import BEYOND_NOISE, NoiseTest
from advisor.model.workload import Workload
from advisor.support.columns import Ints, coded, divide, numbers, owners, texts

_SERIES: Final = [
    "case",
    "rank",
    "operator",
    "shapes",
    "dtypes",
    "slow_group",
    "whole",
    "status",
    "change",
    "noise",
]
_TESTS: Final = [
    f"{test}{part}" for test in ("step", "drift") for part in ("", "_since", "_change", "_noise")
]
_POINTS: Final = ["series", "run", "time_us", "calls", "part", "finding", "severity", *_TESTS]
_PRECEDENCE: Final = {"regressed": 0, "removed": 1, "improved": 2, "added": 4, "unchanged": 5}
_DIGITS: Final = 6
_MOVED: Final = 3
"""The precedence of a series that is inconclusive, or that moved and came back."""


def follow(
    workload: Workload, runs: Ints, hits: pd.DataFrame, rules: Sequence[RuleInfo], test: NoiseTest
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The `series` and `points` of a Trend. `runs` has the run of each profile, in rising order."""
    places = _places(workload, runs)
    before = places["at"].groupby(places["track"]).shift().dropna()
    totals, matches = pd.DataFrame(), np.full(len(workload.kernels), -1)
    if len(before):
        totals, matches = test.of_profiles(before.to_numpy(np.int64), before.index.to_numpy())
    totals = totals.set_axis(before.index).reindex(places.index)
    by_kernel, by_profile = top_findings(hits, rules)

    kernels = _kernel_points(workload, places, matches).join(by_kernel, on="at")
    points = with_changes(kernels, test.of_kernels)
    sums = _total_points(kernels, places, totals).join(by_profile, on="at")
    if len(sums):
        sums = with_changes(sums, lambda before, after: test.of_profiles(before, after)[0])
        points = pd.concat([sums, points], ignore_index=True)
    return _ranked(points, int(runs.max()))


def _places(workload: Workload, runs: Ints) -> pd.DataFrame:
    """The profiles that have kernels. A `track` is one rank or device of one case, in all runs."""
    profiles, at = workload.profiles, np.unique(owners(workload.kernels))
    places = pd.DataFrame(
        {
            "at": at,
            "run": runs[at],
            "case": pd.Series([profiles[i].case for i in at], at, dtype=object),
            "rank": np.array([profiles[i].facts.rank for i in at], dtype=np.float64),
        },
        index=at,
    )
    job = places.groupby(["run", "case"], dropna=False)["rank"]
    size = job.transform("size")
    # Device ids are whatever the scheduler handed out, so only their order counts.
    rank = places["rank"].where((size > 1) & (job.transform("nunique") == size), job.cumcount())
    several = size.groupby(places["case"], dropna=False).transform("max") > 1
    places["rank"] = rank.where(several)
    return places.assign(track=places.groupby(["case", "rank"], dropna=False).ngroup())


def _kernel_points(workload: Workload, places: pd.DataFrame, matches: Ints) -> pd.DataFrame:
    kernels = workload.kernels
    points = places.loc[owners(kernels)].rename(columns={"at": "profile"}).reset_index(drop=True)
    named = {"operator": "operator", "shapes": "input_shapes", "dtypes": "input_dtypes"}
    for name, metric in (named | {"part": "main_part"}).items():
        points[name] = pd.Series(texts(kernels, metric), dtype=object)
    points["time_us"], points["calls"] = numbers(kernels, "duration_us"), numbers(kernels, "calls")
    points["total_us"], points["at"] = points["time_us"] * points["calls"], points.index
    points["slow_group"] = numbers(kernels, "slow_group") == 1

    # A kernel that some runs lack goes on where it left off.
    alike = points["at"].groupby([points["track"], coded(kernels, "key")[0]])
    last_seen = alike.shift(fill_value=-1).to_numpy()
    resumes = (matches < 0) & ~np.isin(last_seen, matches) & (last_seen >= 0)
    resumes &= points["run"].to_numpy()[last_seen] < points["run"].to_numpy()
    first = np.select([resumes, matches >= 0], [last_seen, matches], points["at"])
    while (first[first] != first).any():
        first = first[first]
    return points.assign(series=first).sort_values(["series", "run"], ignore_index=True)


def _total_points(
    kernels: pd.DataFrame, places: pd.DataFrame, totals: pd.DataFrame
) -> pd.DataFrame:
    """The time of each track with several kernels, at the length of its newest capture.

    `totals` has each place's comparison with the one before it.
    """
    sums = kernels.groupby("profile")[["total_us", "calls"]].sum()
    by_part = kernels.groupby(["profile", "part"], as_index=False)[["total_us"]].sum()
    parts = by_part.sort_values("total_us").groupby("profile")["part"].last()
    after_us, track = numbers(totals, "after_us"), places["track"]
    factor = divide(after_us, numbers(totals, "before_us"))
    grown = pd.Series(np.where(factor > 0, factor, 1), places.index).groupby(track).cumprod()
    own_us = pd.Series(after_us, places.index).fillna(sums["total_us"])
    time_us = grown * (own_us / grown).groupby(track).transform("last")
    points = places.join(sums).assign(part=parts, time_us=time_us)
    points["series"] = -1 - points["track"]
    counts = kernels.groupby("track")["series"].nunique()
    several = points["track"].map(counts) > 1
    return points[several].sort_values(["series", "run"], ignore_index=True)


def _ranked(points: pd.DataFrame, newest: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each series, in the order of reports, and the points under those numbers."""
    by_series = points.groupby("series")
    series = points.drop_duplicates("series", keep="last").set_index("series")
    series["slow_group"] = series["slow_group"].eq(True)
    alone = ~series["track"].duplicated(keep=False)
    series["whole"] = series["operator"].isna() | alone
    status = series["overall"].astype(object).fillna("added" if newest else "unchanged")
    series["status"] = status.where(series["run"] == newest, "removed")
    series = series.rename(columns={"overall_change": "change", "overall_noise": "noise"})

    moved = points[["step", "drift"]].isin(BEYOND_NOISE).any(axis=1).groupby(points["series"]).any()
    precedence = series["status"].map(_PRECEDENCE).fillna(_MOVED)
    first_us = by_series["time_us"].first()
    moved_us = (series["total_us"] * (1 - first_us / series["time_us"])).abs()
    series["precedence"] = precedence.mask(
        moved.reindex(series.index) & (precedence > _MOVED), _MOVED
    )
    series["weight"] = series["total_us"].mask(series["status"].isin(BEYOND_NOISE), moved_us)
    series["is_kernel"] = series["operator"].notna()
    series = series.sort_values(
        ["precedence", "is_kernel", "weight"], ascending=[True, True, False]
    )

    number = pd.Series(np.arange(len(series)), series.index)
    points = points.assign(series=points["series"].map(number))
    points = points.sort_values(["series", "run"], ignore_index=True)
    whole = dict.fromkeys(["step_since", "drift_since", "calls"], "Int64")
    return (
        series[_SERIES].astype({"rank": "Int64"}).round(_DIGITS).reset_index(drop=True),
        points[_POINTS].astype(whole).round(_DIGITS),
    )
