"""How evenly work fell on the cores: the blocks of `msprof op`, and sampled cores."""

from string import digits
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.support.columns import (
    Bools,
    Floats,
    divide,
    find_twins,
    group_ids,
    numbers,
    texts,
    with_columns,
)

_IDLE_SHARE: Final = 0.1
"""A core is idle below this share of the slowest one's time."""
_FEWEST_PEERS: Final = 4


def add_core_balance(kernels: pd.DataFrame, cores: pd.DataFrame) -> pd.DataFrame:
    """Adds `slowest_core_us`, `mean_core_us` and `idle_cores` to kernels that have block rows."""
    if kernels.empty or "kernel_key" not in cores.columns:
        return kernels
    owner = find_twins(
        numbers(cores, "profile"),
        texts(cores, "kernel_key"),
        numbers(kernels, "profile"),
        texts(kernels, "key"),
    )
    cores, owner = cores[owner >= 0], owner[owner >= 0]
    on_vector = _judged_on_vector(kernels)
    time = np.where(on_vector[owner], numbers(cores, "aiv_time_us"), numbers(cores, "aic_time_us"))
    # A row of the other side has no time on this one.
    times = pd.Series(time, index=owner)[time > 0]
    by_kernel = times.groupby(level=0)

    def per_kernel(values: "pd.Series[Any]") -> Floats:
        return np.asarray(values.reindex(range(len(kernels))), dtype=np.float64)

    slowest, mean = per_kernel(by_kernel.max()), per_kernel(by_kernel.mean())
    is_idle = times < _IDLE_SHARE * by_kernel.transform("max").to_numpy()
    idle = per_kernel(is_idle.groupby(level=0).sum())

    # With more blocks than cores, each core takes the next block when it is free. Short and long
    # blocks then even out, and only a partly filled last wave leaves cores waiting.
    launched = np.fmax(numbers(kernels, "working_blocks"), per_kernel(by_kernel.size()))
    load = launched / numbers(kernels, "cores_available")
    queued = (load > 1) & (mean > 0)
    last_wave = np.fmax(slowest, np.fmin(np.ceil(load) * mean, numbers(kernels, "duration_us")))
    return with_columns(
        kernels,
        {
            "slowest_core_us": np.where(queued, last_wave, slowest),
            "mean_core_us": np.where(queued, np.fmin(load * mean, last_wave), mean),
            "idle_cores": np.where(queued, 0, idle),
        },
    )


def add_traffic_skew(cores: pd.DataFrame) -> pd.DataFrame:
    """Adds `traffic_skew` to the sampled cores that have the Memory group."""
    traffic = numbers(cores, "main_mem_read_bw") + numbers(cores, "main_mem_write_bw")
    traffic[pd.notna(texts(cores, "kernel_key"))] = np.nan
    if np.isnan(traffic).all():
        return cores
    kinds = np.array([(core or "").rstrip(digits) for core in texts(cores, "core_id")])
    peers = pd.Series(traffic).groupby(group_ids(numbers(cores, "profile"), kinds))
    usual = peers.transform("median").where(peers.transform("count") >= _FEWEST_PEERS)
    return with_columns(cores, {"traffic_skew": divide(traffic, usual.to_numpy(np.float64))})


def _judged_on_vector(kernels: pd.DataFrame) -> Bools:
    """The working side decides. Without pipe ratios there may be none, and the longer side does."""
    side = texts(kernels, "working_side")
    longer = numbers(kernels, "aiv_time_us") > np.nan_to_num(numbers(kernels, "aic_time_us"))
    return np.asarray(np.where(pd.isna(side), longer, side == "aiv"), dtype=bool)
