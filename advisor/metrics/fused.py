"""Sets apart the time that fused kernels spend waiting for other devices.

Such a kernel ends only when its peers have arrived. Its fastest launch waited least, so that
stands for its own work, and what the launches took beyond it is waiting.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from advisor.model.workload import Profile
from advisor.support.columns import Bools, coded, numbers, owners, with_columns


def has_peers(profiles: Sequence[Profile], devices: pd.DataFrame) -> Bools:
    """For each profile, whether its capture shows another device."""
    run = np.array([one.run for one in profiles])
    on_npu = np.isin(np.arange(len(profiles)), owners(devices))
    communicating = owners(devices)[numbers(devices, "communication_us") > 0]
    in_job = [bool(one.facts.rank) or (one.facts.world_size or 0) > 1 for one in profiles]
    several = np.bincount(run, on_npu)[run] > 1
    return np.asarray(several | in_job | np.isin(np.arange(len(profiles)), communicating))


def with_waits(kernels: pd.DataFrame) -> pd.DataFrame:
    """The kernels with `fused_wait_us`. A fused kernel's slow start is waiting, not warm-up."""
    own_us = numbers(kernels, "calls") * numbers(kernels, "unwaited_us")
    if np.isnan(own_us).all():
        return kernels
    columns = {
        "fused_wait_us": np.maximum(numbers(kernels, "total_us") - own_us, 0).round(3),
        "warmup_us": np.where(np.isnan(own_us), numbers(kernels, "warmup_us"), 0),
    }
    return with_columns(kernels, columns)


def device_waits(devices: pd.DataFrame, kernels: pd.DataFrame) -> dict[str, Any]:
    """Each device's `fused_wait_us`, and the operator with most of it."""
    # While another kernel computes, the device is not waiting.
    alone = 1 - np.nan_to_num(numbers(kernels, "overlap_share"))
    waited_us, owner = np.nan_to_num(numbers(kernels, "fused_wait_us")) * alone, owners(kernels)
    total_us = pd.Series(waited_us).groupby(owner).sum().reindex(owners(devices)).to_numpy()
    elapsed_us, exposed_us, idle_us = (
        numbers(devices, name) for name in ("duration_us", "exposed_communication_us", "idle_us")
    )
    # A device's parts add up, even where rounded start times hide an overlap.
    busy_us = np.nan_to_num(elapsed_us - exposed_us - idle_us, nan=np.inf)
    columns: dict[str, Any] = {"fused_wait_us": np.minimum(total_us, busy_us).round(3)}
    if (waits := waited_us > 0).any():
        codes, names = coded(kernels, "operator")
        times = pd.Series(waited_us[waits]).groupby([owner[waits], codes[waits]]).sum()
        # Each profile's longest comes last, and so stays.
        longest = dict(times.sort_values(kind="stable").index.tolist())
        operators = [names[longest[i]] if i in longest else None for i in owners(devices)]
        columns["fused_wait_operator"] = np.array(operators, dtype=object)
    return columns
