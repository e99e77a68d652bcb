"""Makes a group of very slow launches a kernel of its own, since the median would hide it."""

from dataclasses import replace

import numpy as np
import pandas as pd
from msgspec import structs

from advisor.catalog.thresholds import Thresholds
from advisor.summarise.launches import Identities, Launches
from advisor.summarise.medians import kernel_statistics, warming_launches
from advisor.support.columns import Floats, Ints


def with_slow_groups(
    launches: Launches, identities: Identities, limits: Thresholds
) -> tuple[Launches, Identities, Ints, dict[str, Floats]]:
    """The launches and kernels with the slow groups apart, and then their `kernel_statistics`.

    Both parts of a kernel keep the `spread` of the whole, and its median as `overall_us`. With
    `leading_us`, a comparison then does not depend on whether a side was split.
    """
    count = len(identities.kept)
    median, whole = kernel_statistics(launches, count, limits["warmup_factor"])
    typical_us = launches.duration_us[median]
    slow = _slow_launches(launches, typical_us, whole, limits)
    if not len(slow):
        return launches, identities, median, whole

    split, group = np.unique(launches.kernel[slow], return_inverse=True)
    kernel = launches.kernel.copy()
    kernel[slow] = count + group
    launches, origin = replace(launches, kernel=kernel), np.r_[:count, split].astype(np.int64)
    identities = Identities(*(field[origin] for field in structs.astuple(identities)))
    median, columns = kernel_statistics(launches, len(origin), limits["warmup_factor"])
    leading_us = whole["warmup_us"] - np.bincount(origin, columns["warmup_us"])
    columns |= {
        "leading_us": np.r_[np.full(count, np.nan), leading_us[split].clip(0).round(4)],
        "spread": whole["spread"][origin],
        "overall_us": np.where(np.isin(origin, split), typical_us[origin], np.nan),
        "slow_group": np.where(np.arange(len(origin)) >= count, 1, np.nan),
    }
    return launches, identities, median, columns


def _slow_launches(
    launches: Launches, typical_us: Floats, whole: dict[str, Floats], limits: Thresholds
) -> Ints:
    """The positions of the launches in slow groups. Without counters, rules could say nothing."""
    least_us = np.maximum(limits["slow_group_factor"] * typical_us, limits["tiny_us"])
    suspects = np.append(whole["max_us"] >= least_us, False)
    if not suspects.any():
        return np.zeros(0, dtype=np.int64)
    rows = np.flatnonzero(suspects[launches.kernel])
    kernel, duration_us = launches.kernel[rows].astype(np.int64), launches.duration_us[rows]
    slow = launches.valid[rows] & (duration_us >= least_us[kernel])
    above = duration_us > limits["warmup_factor"] * typical_us[kernel]
    warming = warming_launches(pd.factorize(kernel)[0], above)
    # A cold start is over after a few launches. More are a benchmark's first and largest size.
    is_cold = np.bincount(kernel[warming], slow[warming], len(typical_us)) < limits["tail_launches"]
    slow[warming[is_cold[kernel[warming]]]] = False
    calls, slow_us = (np.bincount(kernel, of, len(typical_us)) for of in (slow, duration_us * slow))
    steady_us = whole["total_us"] - whole["warmup_us"] * is_cold
    is_group = (calls >= limits["slow_group_launches"]) & (
        slow_us >= limits["slow_group_share"] * steady_us
    )
    return np.asarray(rows[slow & is_group[kernel]])
