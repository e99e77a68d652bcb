"""Adds up what faster kernels could save, from savings that the report shows."""

import numpy as np
import pandas as pd

from advisor.gate.causes import standings
from advisor.gate.rounds import superseded
from advisor.model.severity import RANK
from advisor.model.workload import Workload
from advisor.support.columns import Ints, coded, numbers, owners, texts


def counted_hits(hits: pd.DataFrame, workload: Workload) -> Ints:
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
