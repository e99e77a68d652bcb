"""Adds up what faster kernels could save, from savings that the report shows."""

import numpy as np
import pandas as pd

from advisor.gate.causes import standings
from advisor.gate.rounds import superseded
from advisor.gate.steps import step_times
from advisor.model.finding import Counted
from advisor.model.severity import RANK
from advisor.model.workload import Workload
from advisor.support.columns import Ints, coded, numbers, owners, texts


def total_saving(
    hits: pd.DataFrame, workload: Workload
) -> tuple[float, float | None, float | None]:
    """What the findings on kernels could save in the worst profile, and its share of that one's
    compute time and step."""
    if workload.kernels.empty:
        return 0.0, None, None
    if not len(counted := _counted_hits(hits, workload)):
        return 0.0, 0.0, None
    saving_us, share = (numbers(hits, name)[counted].sum() for name in ("saving_us", "share"))
    step_us = step_times(workload)[owners(hits)[counted[0]]]
    step_share = None if np.isnan(step_us) else round(min(float(saving_us / step_us), 1.0), 6)
    return round(float(saving_us), 3), round(min(float(share), 1.0), 6), step_share


def terms_of_total(hits: pd.DataFrame, workload: Workload) -> dict[int, Counted]:
    """By the number of each finding in the total saving, what it adds."""
    if not len(counted := _counted_hits(hits, workload)):
        return {}
    path = workload.profiles[owners(hits)[counted[0]]].path
    sums = np.bincount(hits["finding"].to_numpy()[counted], numbers(hits, "saving_us")[counted])
    return {at: Counted(path, round(float(sums[at]), 3)) for at in np.flatnonzero(sums).tolist()}


def _counted_hits(hits: pd.DataFrame, workload: Workload) -> Ints:
    """The positions of the hits in the total: those of the profile where it is largest.

    Savings on one kernel overlap, so each kernel counts once, with its largest. Symptoms do not
    count. Nor do low findings, whose bound is mostly launch cost or has no floor to hold it.
    """
    on_kernels = np.flatnonzero(texts(hits, "scope") == "kernel")
    if not (numbers(hits, "severity")[on_kernels] >= RANK["medium"]).any():
        return on_kernels[:0]
    columns = {name: numbers(hits, name) for name in ("rule", "row", "severity", "saving_us")}
    keys = {"subject": coded(hits, "subject")[0], "standing": standings(hits)}
    own = pd.DataFrame({**columns, **keys, "profile": owners(hits)}).take(on_kernels)
    # A finding shows the saving of those of its hits that stand best.
    shown = own["standing"] == own.groupby(["rule", "subject"])["standing"].transform("min")
    own = own[shown & (hits["cause"].to_numpy()[on_kernels] < 0)]
    severity = own.groupby(["rule", "subject", "profile"])["severity"].transform("max")
    newest = ~superseded(workload)[own["profile"].to_numpy()]
    own = own[(severity >= RANK["medium"]) & (own["saving_us"] > 0) & newest]
    if own.empty:
        return on_kernels[:0]
    largest = own.sort_values("saving_us", ascending=False, kind="stable").drop_duplicates("row")
    worst = largest.groupby("profile")["saving_us"].sum().idxmax()
    return np.asarray(largest.index[largest["profile"] == worst])
