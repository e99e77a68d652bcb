"""How evenly work fell on the cores: the blocks of `msprof op`, and sampled cores."""

from string import digits

import numpy as np
import pandas as pd

from advisor.catalog.metrics import SIDES
from advisor.catalog.thresholds import Thresholds
from advisor.support.columns import Bools, divide, numbers, owners, texts, with_columns


def add_core_balance(
    kernels: pd.DataFrame, cores: pd.DataFrame, limits: Thresholds
) -> pd.DataFrame:
    """Adds `slowest_core_us`, `mean_core_us` and `idle_cores` to kernels that have block rows."""
    if "kernel_key" not in cores.columns:
        return kernels
    times = _block_times(kernels, cores)
    by_kernel = times.groupby(level=0)
    is_idle = times < limits["idle_core_share"] * by_kernel.transform("max").to_numpy()
    found = by_kernel.agg(["max", "mean", "size"]).assign(idle=is_idle.groupby(level=0).sum())
    found = found.reindex(range(len(kernels)))
    slowest, mean, idle = (numbers(found, name) for name in ("max", "mean", "idle"))

    # With more blocks than cores, each core takes the next block when it is free. Short and long
    # blocks then even out, and only a partly filled last wave leaves cores waiting.
    launched = np.fmax(numbers(kernels, "working_blocks"), numbers(found, "size"))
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


def add_traffic_skew(cores: pd.DataFrame, limits: Thresholds) -> pd.DataFrame:
    """Adds `traffic_skew` to the sampled cores that have the Memory group."""
    traffic = numbers(cores, "main_mem_read_bw") + numbers(cores, "main_mem_write_bw")
    traffic[pd.notna(texts(cores, "kernel_key"))] = np.nan
    if np.isnan(traffic).all():
        return cores
    kinds = np.array([(core or "").rstrip(digits) for core in texts(cores, "core_id")])
    peers = pd.Series(traffic).groupby([owners(cores), kinds])
    usual = peers.transform("median").where(peers.transform("count") >= limits["fewest_peer_cores"])
    return with_columns(cores, {"traffic_skew": divide(traffic, usual.to_numpy(np.float64))})


def _block_times(kernels: pd.DataFrame, cores: pd.DataFrame) -> "pd.Series[float]":
    """The time of each block on its kernel's judged side, by the kernel's row number."""
    launches = {
        "profile": owners(kernels),
        "key": texts(kernels, "key"),
        "kernel": np.arange(len(kernels)),
        "on_vector": _judged_on_vector(kernels),
    }
    blocks = {
        "profile": owners(cores),
        "key": texts(cores, "kernel_key"),
        **{side: numbers(cores, f"{side}_time_us") for side in SIDES},
    }
    rows = pd.DataFrame(blocks).dropna(subset="key").merge(pd.DataFrame(launches))
    times = rows["aiv"].where(rows["on_vector"], rows["aic"]).set_axis(rows["kernel"])
    return times[times > 0]  # a row of the other side has no time on this one


def _judged_on_vector(kernels: pd.DataFrame) -> Bools:
    """Whether the vector side is the working side or, where that is unknown, the longer one."""
    side = texts(kernels, "working_side")
    longer = numbers(kernels, "aiv_time_us") > np.nan_to_num(numbers(kernels, "aic_time_us"))
    return np.asarray(np.where(pd.isna(side), longer, side == "aiv"), dtype=bool)
