"""Which changes of a series exceed the noise: its steps, its drift, and all of it together."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from advisor.model.trend import BEYOND_NOISE
from advisor.support.columns import Ints, numbers, texts

Test = Callable[[Ints, Ints], pd.DataFrame]
"""A method of `NoiseTest`, which is asked about the points' `at`."""


def with_changes(points: pd.DataFrame, test: Test) -> pd.DataFrame:
    """The points, which are in the order of `series` and `run`, with three tests on them.

    `step` is against the point before. `drift` is on the last point of a stretch without a step,
    against its first: few tests a stretch, so that a long history raises hardly more false alarms
    than a comparison does. `overall` is on the last point of a series, against its first.
    """
    place = pd.Series(np.arange(len(points)))
    series = points["series"].to_numpy()
    later = np.flatnonzero(place.groupby(series).cumcount() > 0)
    steps = _tested(points, later - 1, later, test)
    calm = ~np.isin(texts(steps, "status"), BEYOND_NOISE) & steps["change"].notna().to_numpy()

    drifts = _drifts(points, np.cumsum(~calm), test)

    ends = place.groupby(series).agg(["first", "last"]).query("last > first")
    overall = _tested(points, ends["first"].to_numpy(), ends["last"].to_numpy(), test)
    named = (
        frame.add_prefix(f"{name}_").rename(columns={f"{name}_status": name})
        for name, frame in (("step", steps), ("drift", drifts), ("overall", overall))
    )
    return pd.concat([points.reset_index(drop=True), *named], axis=1)


def _drifts(points: pd.DataFrame, stretch: Ints, test: Test) -> pd.DataFrame:
    """The drift of each stretch, or its two where it went one way and then the other."""
    time_us = pd.Series(numbers(points, "time_us"))
    start_us, end_us = (time_us.groupby(stretch).transform(end) for end in ("first", "last"))
    outside = np.fmax(time_us / np.fmax(start_us, end_us), np.fmin(start_us, end_us) / time_us)
    places = pd.Series(time_us.index).groupby(stretch).agg(["first", "last"])
    places["turn"] = pd.Series(outside).fillna(0).groupby(stretch).idxmax()

    def beyond_noise(spans: pd.DataFrame, start: str, end: str) -> pd.DataFrame:
        spans = spans[spans[end] - spans[start] > 1]
        found = _tested(points, spans[start].to_numpy(), spans[end].to_numpy(), test)
        return found[found["status"].isin(BEYOND_NOISE)]

    out = beyond_noise(places, "first", "turn")
    back = beyond_noise(places[places["turn"].isin(out.index)], "turn", "last")
    turned = places["last"].isin(back.index)
    straight = beyond_noise(places[~turned], "first", "last")
    found = [out.loc[places["turn"][turned]], back, straight]
    return pd.concat([one for one in found if len(one)] or [straight])


def _tested(points: pd.DataFrame, before: Ints, after: Ints, test: Test) -> pd.DataFrame:
    """A row for each point, which has the test's columns and `since` at the places `after`."""
    columns = ["status", "since", "change", "noise"]
    at, run = points["at"].to_numpy(), points["run"].to_numpy()
    found = pd.DataFrame()
    if len(after):
        found = test(at[before], at[after]).assign(since=run[before]).set_axis(after)
    return found.reindex(index=range(len(points)), columns=columns)
