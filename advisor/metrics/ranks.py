"""Compares the ranks of a job on the kernels that they have in common."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from advisor.model.workload import Profile
from advisor.support.columns import Floats, coded, divide, group_ids, group_sums, numbers, owners


def peer_columns(kernels: pd.DataFrame, profiles: Sequence[Profile]) -> dict[str, Floats]:
    """By profile. Kernel against equal kernel, so a pipeline stage with more work is not slow."""
    count = len(profiles)
    profile = owners(kernels)
    run = np.array([one.run for one in profiles])
    running = np.bincount(profile, minlength=count) > 0
    duration, calls = numbers(kernels, "duration_us"), numbers(kernels, "calls")
    # Without shapes, only equal counts suggest that two ranks gave an operator the same work.
    shapeless = coded(kernels, "input_shapes")[0] < 0
    ids = group_ids(run[profile], coded(kernels, "key")[0], np.where(shapeless, calls, 0))

    sizes = np.bincount(ids)
    ordered, starts = duration[np.lexsort((duration, ids))], np.cumsum(sizes) - sizes
    lower, upper = ordered[starts + (sizes - 1) // 2][ids], ordered[starts + sizes // 2][ids]
    # Of two ranks, each is held against the other.
    peer = np.where(duration > lower, lower, upper)
    # A kernel that waits for its peers is longest on the fastest rank.
    own_work = numbers(kernels, "waits_for_peers") != 1
    shared = (sizes[ids] > 1) & own_work

    def total(us: Floats) -> Floats:
        return group_sums(profile[shared], (us * calls)[shared], count)

    excess = total(duration) - total(peer)
    return {
        "peer_count": np.maximum(group_sums(run, running)[run] - 1, 0),
        "peer_share": divide(
            total(duration), group_sums(profile, duration * calls * own_work, count)
        ),
        "peer_excess_us": excess,
        "peer_slowdown": divide(excess, total(peer)),
    }
