"""Which changes of a series exceed the noise: its steps, its drift, and all of it together."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from advisor.model.trend import BEYOND_NOISE
from advisor.support.columns import Ints, texts

Test = Callable[[Ints, Ints], pd.DataFrame]
"""A method of `NoiseTest`, which is asked about the points' `at`."""


def with_changes(points: pd.DataFrame, test: Test) -> pd.DataFrame:
    """The points, which are in the order of `series` and `run`, with three tests on them.

    `step` is against the point before. `drift` is on the last point of a stretch without a step,
    against its first: one test a stretch, so that a long history raises no more false alarms than
    a comparison does. `overall` is on the last point of a series, against its first.
    """
    place = pd.Series(np.arange(len(points)))
    series = points["series"].to_numpy()
    later = np.flatnonzero(place.groupby(series).cumcount() > 0)
    steps = _tested(points, later - 1, later, test)
    calm = ~np.isin(texts(steps, "status"), BEYOND_NOISE) & steps["change"].notna().to_numpy()

    stretches = place.groupby(np.cumsum(~calm)).agg(["first", "last"]).query("last - first > 1")
    drifts = _tested(points, stretches["first"].to_numpy(), stretches["last"].to_numpy(), test)
    drifts = drifts[drifts["status"].isin(BEYOND_NOISE)]

    ends = place.groupby(series).agg(["first", "last"]).query("last > first")
    overall = _tested(points, ends["first"].to_numpy(), ends["last"].to_numpy(), test)
    named = (
        frame.add_prefix(f"{name}_").rename(columns={f"{name}_status": name})
        for name, frame in (("step", steps), ("drift", drifts), ("overall", overall))
    )
    return pd.concat([points.reset_index(drop=True), *named], axis=1)


def _tested(points: pd.DataFrame, before: Ints, after: Ints, test: Test) -> pd.DataFrame:
    """A row for each point, which has the test's columns and `since` at the places `after`."""
    columns = ["status", "since", "change", "noise"]
    at, run = points["at"].to_numpy(), points["run"].to_numpy()
    found = pd.DataFrame()
    if len(after):
        found = test(at[before], at[after]).assign(since=run[before]).set_axis(after)
    return found.reindex(index=range(len(points)), columns=columns)
