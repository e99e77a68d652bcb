"""Which kernels, cores and host readings are as in the baseline, so that a finding only wobbles."""

import numpy as np
import pandas as pd

from advisor.catalog.metrics import scope_metrics
from advisor.catalog.tolerances import Tolerances
from advisor.model.comparison import Comparison
from advisor.model.workload import Workload
from advisor.support.columns import Bools, find_twins, numbers, texts


def steadiness(
    new: Workload, base: Workload, comparison: Comparison, limits: Tolerances
) -> tuple[dict[str, Bools], dict[str, Bools]]:
    """By scope, the candidate's rows that are no worse, and those that are no better."""
    status = comparison.status
    same = ((status == "unchanged") | (status == "inconclusive")) & ~comparison.altered
    readings = {
        scope: _same_readings(scope, new, base, comparison, limits)
        for scope in ("core", "cpu", "gpu")
    }
    cores, kernels = new.cores, new.kernels
    kernel = find_twins(
        numbers(cores, "profile"),
        texts(cores, "kernel_key"),
        numbers(kernels, "profile"),
        texts(kernels, "key"),
    )

    def by_scope(flags: Bools) -> dict[str, Bools]:
        # The blocks of `msprof op` go with their kernel.
        blocks = np.where(kernel >= 0, np.append(flags, False)[kernel], readings["core"])
        return readings | {"kernel": flags, "core": blocks}

    return by_scope(same | (status == "improved")), by_scope(same | (status == "regressed"))


def _same_readings(
    scope: str, new: Workload, base: Workload, comparison: Comparison, limits: Tolerances
) -> Bools:
    rows, earlier = new.table(scope), base.table(scope)
    if rows.empty:
        return np.zeros(0, dtype=np.bool_)
    candidates = {pair.base: index for index, pair in comparison.pairs.items()}
    paired = pd.Series(numbers(earlier, "profile")).map(candidates).to_numpy(np.float64)
    twin = find_twins(numbers(rows, "profile"), texts(rows, "key"), paired, texts(earlier, "key"))
    wobble = limits.wobble_reading
    same = twin >= 0
    for name, metric in scope_metrics(scope).items():
        if name not in rows or metric.kind == "text" or metric.unit == "id":
            continue
        before, after = np.append(numbers(earlier, name), np.nan)[twin], numbers(rows, name)
        scale = 1 if metric.unit == "ratio" else np.abs(before)
        # A reading that the baseline lacks may be what the finding is about.
        same &= np.isnan(after) | (np.abs(after - before) <= wobble * scale)
    return same
