"""A device's longest waits, which a comparison leaves out because identical runs differ in them."""

import numpy as np

from advisor.catalog.thresholds import Thresholds
from advisor.summarise.launches import Launches
from advisor.support.columns import Floats


def measure_stalls(launches: Launches, gap_us: Floats, limits: Thresholds) -> dict[str, float]:
    """`gap_us` is the idle time before each launch, without start-up."""
    most = int(limits["known_stalls"])
    # What comes in every step is no stall, and what comes twice is taken to come in every step.
    steps = np.ptp(launches.step[launches.step >= 0]) + 1 if launches.step.max() >= 0 else 0
    count = min(max(int(steps), 2), most + 1)
    collectives_us = _longest(launches.duration_us[launches.kernel < 0], count)
    return {
        "longest_gaps_us": _longest(gap_us, most).sum(),
        "communication_stalls_us": (collectives_us - collectives_us.min(initial=np.inf)).sum(),
        "lone_gap_us": _lead(gap_us),
        "lone_wait_us": _lead(collectives_us),
    }


def _lead(times: Floats) -> float:
    """What the longest took beyond the second longest."""
    return float(np.ptp(_longest(times, 2))) if len(times) else 0.0


def _longest(times: Floats, count: int) -> Floats:
    return -np.partition(-times, count)[:count] if count < len(times) else times
