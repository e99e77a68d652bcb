"""Compares the ranks of a job on the kernels that they have in common."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from advisor.model.workload import Profile
from advisor.support.columns import (
    Floats,
    Ints,
    coded,
    divide,
    lower_median_places,
    numbers,
    owners,
)


def peer_columns(kernels: pd.DataFrame, profiles: Sequence[Profile]) -> dict[str, Floats]:
    """The `peer_` metrics, with one value for each profile.

    A kernel is compared only with the same kernel, so a pipeline stage with more work is not slow.
    """
    profile, run = owners(kernels), np.array([one.run for one in profiles])
    calls, duration = numbers(kernels, "calls"), numbers(kernels, "duration_us")
    stage = np.array([one.facts.pipeline_stage or 0 for one in profiles])
    shapeless = coded(kernels, "input_shapes")[0] < 0
    rows = pd.DataFrame(
        {
            "run": run[profile],
            "key": coded(kernels, "key")[0],
            # Without shapes, only equal counts in one stage suggest that two ranks did the same.
            "calls": np.where(shapeless, calls, 0),
            "stage": np.where(shapeless, stage[profile], 0),
        }
    )
    # A kernel that waits for its peers is longest on the fastest rank.
    own_calls = np.where(numbers(kernels, "waits_for_peers") == 1, 0, calls)
    peer = _peer_durations(rows, duration)
    times = {
        "all": duration * own_calls,
        "shared": np.where(np.isnan(peer), 0, duration) * own_calls,
        "peer": peer * own_calls,
    }
    sums = pd.DataFrame(times).groupby(profile).sum()
    ranks = np.bincount(run[sums.index], minlength=run.max() + 1)
    sums = sums.reindex(range(len(profiles)), fill_value=0)
    excess = numbers(sums, "shared") - numbers(sums, "peer")
    return {
        "peer_count": np.maximum(ranks[run] - 1.0, 0),
        "peer_share": divide(numbers(sums, "shared"), numbers(sums, "all")),
        "peer_excess_us": excess,
        "peer_slowdown": divide(excess, numbers(sums, "peer")),
    } | _fused_lateness(kernels, run, stage)


def _fused_lateness(kernels: pd.DataFrame, run: Ints, stage: Ints) -> dict[str, Floats]:
    """How much later than the first rank each comes to the kernels that communicate.

    Like collectives, they are shortest on the rank that came last.
    """
    fused = numbers(kernels, "communicates") == 1
    if len(run) < 2 or not fused.any():
        return {}
    rows = pd.DataFrame({name: numbers(kernels, name) for name in ("calls", "total_us", "min_us")})
    groups = rows[fused].groupby([owners(kernels)[fused], coded(kernels, "operator")[0][fused]])
    own = groups.agg({"calls": "sum", "total_us": "sum", "min_us": "min"})
    profile, operator = (own.index.get_level_values(level).to_numpy() for level in (0, 1))
    alike = own.groupby([run[profile], stage[profile], operator, own["calls"].to_numpy()])
    waited = own["total_us"] - own["calls"] * alike["min_us"].transform("min")
    waits = waited[alike["calls"].transform("size") > 1].groupby(level=0).sum()
    waits = waits.reindex(range(len(run)))
    most = waits.groupby([run, stage]).transform("max")
    return {"fused_late_us": np.asarray((most - waits).mask(waits > most / 2, 0))}


def _peer_durations(identity: pd.DataFrame, duration: Floats) -> Floats:
    """The median duration of the rows with each row's identity. Missing where it is alone."""
    peer, shared = np.full(len(duration), np.nan), identity.duplicated(keep=False).to_numpy()
    if shared.any():
        ids = identity[shared].groupby(list(identity.columns)).ngroup().to_numpy()
        own, sizes = duration[shared], np.bincount(ids)
        ordered, middle = own[np.lexsort((own, ids))], lower_median_places(sizes)
        lower, upper = ordered[middle][ids], ordered[middle + 1 - sizes % 2][ids]
        # Of two ranks, each is compared with the other.
        peer[shared] = np.where(own > lower, lower, upper)
    return peer
