"""The clock at which kernels ran, from the profiler's records of each change of it."""

import numpy as np
import pandas as pd

from advisor.summarise.launches import Launches
from advisor.support.columns import Floats, divide, numbers, texts


def measure_clock(
    launches: Launches, kernels: pd.DataFrame, records: pd.DataFrame
) -> tuple[dict[str, float], dict[str, Floats]]:
    """The device's clock and each kernel's, weighted by kernel time: an idle chip slows down."""
    device, ids = launches.device.max(), numbers(records, "device_id")
    own = ~(ids >= 0) | (ids == device) | (device < 0 and len(np.unique(ids)) == 1)
    records = records[own & (numbers(records, "clock_mhz") > 0)].sort_values("start_ns")
    if records.empty:
        return {}, {}
    mhz = numbers(records, "clock_mhz")
    since = (np.asarray(records["start_ns"], dtype=np.int64) - launches.start_ns[0]) / 1000
    start = (launches.start_ns - launches.start_ns[0]) / 1000
    on_core = np.append(~np.isin(texts(kernels, "runs_on"), ["ai_cpu", "other"]), False)
    known = on_core[launches.kernel] & (start >= since[0]) & (launches.duration_us > 0)
    if not known.any():
        return {}, {}
    start, us, kernel = start[known], launches.duration_us[known], launches.kernel[known]
    times = np.append(since, max(since[-1], (start + us).max()))
    counted = np.append(0, np.cumsum(np.diff(times) * mhz))
    cycles = np.interp(start + us, times, counted) - np.interp(start, times, counted)
    sums = (np.bincount(kernel, one, len(kernels)).astype(np.float64) for one in (cycles, us))
    current = np.round(divide(*sums), 1)
    rated = np.fmax(mhz.max(), numbers(records, "rated_clock_mhz")[0])
    columns = {
        "current_clock_mhz": current,
        "rated_clock_mhz": np.where(current > 0, rated, np.nan),
    }
    return {"mean_clock_mhz": round(cycles.sum() / us.sum(), 1)}, columns
