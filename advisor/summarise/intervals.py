"""Arithmetic on intervals of time, which are given as starts and ends, in order of their starts."""

import numpy as np

from advisor.support.columns import Floats


def latest_end_before(start: Floats, end: Floats) -> Floats:
    return np.concatenate([start[:1], np.maximum.accumulate(end)[:-1]])


def new_us(start: Floats, end: Floats) -> Floats:
    """The part of each interval that no earlier one covers."""
    return np.maximum(end - np.maximum(start, latest_end_before(start, end)), 0)


def union_us(start: Floats, end: Floats) -> float:
    return float(new_us(start, end).sum())


def covered_us(start: Floats, end: Floats, since: Floats, until: Floats) -> Floats:
    """The part of each interval that lies in the union of the intervals `since` to `until`."""
    if not len(start) or not len(since):
        return np.zeros(len(start))
    lengths = new_us(since, until)
    ends, covered = np.maximum.accumulate(until), np.cumsum(lengths)

    def covered_by(times: Floats) -> Floats:
        # What each interval adds to the union ends where the union then does.
        at = np.searchsorted(ends[:-1], times)
        return np.asarray(covered[at] - (ends[at] - times).clip(0, lengths[at]))

    return covered_by(end) - covered_by(start)
