"""The launches at a capture's edges that belong to a step which it does not hold whole."""

import numpy as np

from advisor.catalog.tolerances import Tolerances, tolerances
from advisor.metrics.launches import NO_KERNEL, Launches, Small
from advisor.support.columns import Bools, Floats


def find_strays(launches: Launches, steps: Small, kernels: int) -> tuple[int, Floats]:
    """How many of the `steps`, which are in time order, are partial, and each kernel's strays."""
    limits, whole, strays = tolerances(), steps, np.zeros(kernels)
    # Once for each end: seen backwards, the start of a capture is its end.
    for way in (1, -1):
        side = launches.take(np.s_[::way])
        whole = whole[::way]
        edges = [np.logical_and.accumulate(side.step[::-1] < 0)[::-1]]
        if len(whole) > 1:
            last = side.step == whole[-1]
            if _is_part(side, last, side.step == whole[-2], limits):
                edges, whole = [*edges, last], whole[:-1]
        step = side.step == whole[-1]
        for edge in edges:
            if edge.any() and _is_part(side, edge, step, limits):
                # What a whole step does not have is work of its own, such as set-up.
                counts = (_calls(side.kernel[rows], kernels) for rows in (edge, step))
                strays += np.minimum(*counts)[1:]
    return len(steps) - len(whole), strays


def _is_part(launches: Launches, edge: Bools, step: Bools, limits: Tolerances) -> bool:
    """The edge is small beside the step, or starts as it does and breaks off."""
    own, other = launches.kernel[edge], launches.kernel[step]
    own_us, other_us = (launches.duration_us[rows].sum() for rows in (edge, step))
    if len(own) <= limits.stray_share * len(other) and own_us <= limits.stray_share * other_us:
        return True
    if len(own) >= len(other):
        return False
    kernels = int(launches.kernel.max()) + 1
    same_start, same_end = (
        np.minimum(_calls(own, kernels), _calls(part, kernels)).sum()
        for part in (other[: len(own)], other[-len(own) :])
    )
    # A whole step after one with set-up has that one's end.
    return bool(same_start >= max(same_end, limits.same_start_share * len(own)))


def _calls(kernel: Small, kernels: int) -> Floats:
    """The communication tasks, and then each kernel's launches."""
    return np.bincount(kernel - NO_KERNEL, minlength=kernels + 1).astype(np.float64)
