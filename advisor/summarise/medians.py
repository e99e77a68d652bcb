"""Each kernel's median launch, and the statistics of the rest."""

from typing import Final

import numpy as np

from advisor.summarise.launches import Launches, first_rows
from advisor.support.columns import Bools, Floats, Ints, divide, lower_median_places

# Kernel, a flag and the duration in ns are packed into one integer, so one plain sort orders all.
_DURATION_BITS: Final = 40
_DURATION_MASK: Final = (1 << _DURATION_BITS) - 1
MAX_KERNELS: Final = 1 << (62 - _DURATION_BITS)


def kernel_statistics(
    launches: Launches, kernels: int, warmup_factor: float
) -> tuple[Ints, dict[str, Floats]]:
    """The position of each kernel's median launch, and its columns.

    The launches are in time order, and every kernel from 0 up has one.
    """
    # Communication becomes one more kernel, which is cheaper than copying the rest out.
    kernel = np.where(launches.kernel < 0, kernels, launches.kernel).astype(np.int64)
    duration, invalid = launches.duration_us, ~launches.valid
    calls = np.bincount(kernel)
    starts = np.cumsum(calls) - calls

    def count(rows: Bools | Ints) -> Floats:
        return np.bincount(kernel[rows], minlength=len(calls)).astype(np.float64)

    def total(rows: Bools | Ints, us: Floats) -> Floats:
        return _rounded(np.bincount(kernel[rows], us, minlength=len(calls)).astype(np.float64))

    valid_calls = calls - count(invalid)
    # The median is of the launches with whole pipe ratios, or else of those with any counters.
    unseen = ~launches.has_pipes
    passed_over = np.where((count(unseen) < calls)[kernel], unseen, invalid)
    among = (calls - count(passed_over)).astype(np.int64)
    among = np.where(among > 0, among, calls)
    nanoseconds = np.minimum(np.rint(duration * 1000), _DURATION_MASK).astype(np.int64)
    plain_keys = (kernel << (_DURATION_BITS + 1)) | nanoseconds
    median = _medians(kernel, _flagged(plain_keys, passed_over), calls, among)
    typical = duration[median]
    if (among < calls).any():
        # Launches that are far shorter than the typical one cannot stand for it.
        seen_first = (kernel << (_DURATION_BITS + 1)) | (nanoseconds << 1) | unseen
        overall = _medians(kernel, seen_first, calls, calls)
        longer = duration[overall] > warmup_factor * typical
        typical = np.where(longer, duration[overall], typical)
        median = np.where(longer & ~unseen[overall], overall, median)
        unseen = unseen | (longer & unseen[overall])[kernel]

    warming = warming_launches(kernel, duration > (warmup_factor * typical)[kernel])
    steady = calls - count(warming).astype(np.int64)
    ordered = np.sort(_flagged(plain_keys, warming)) & _DURATION_MASK
    quartiles = [_quantile(ordered, starts, steady, share) / 1000 for share in (0.25, 0.75)]
    columns = {
        "calls": calls.astype(np.float64),
        "total_us": _rounded(np.bincount(kernel, duration).astype(np.float64)),
        "warmup_us": total(warming, duration[warming] - typical[kernel[warming]]),
        "min_us": np.minimum.reduceat(ordered, starts) / 1000,
        "max_us": np.maximum.reduceat(ordered, starts) / 1000,
        "spread": divide(quartiles[1] - quartiles[0], typical),
        "valid_calls": valid_calls,
        "impossible_calls": count(launches.impossible),
        "unseen_us": total(unseen, duration[unseen]),
    }
    return median[:kernels], {name: values[:kernels] for name, values in columns.items()}


def _medians(kernel: Ints, keys: Ints, calls: Ints, among: Ints) -> Ints:
    """The position of the lower median of each kernel's first `among` launches, by key."""
    # The earliest of equal launches, so that the order of rows in the file does not matter.
    equal = np.flatnonzero(keys == np.sort(keys)[lower_median_places(calls, among)][kernel])
    return equal[first_rows(kernel[equal])]


def _flagged(keys: Ints, last: Bools | Ints) -> Ints:
    """The keys, changed so that the `last` launches sort after the others of their kernel."""
    flagged = keys.copy()
    flagged[last] |= 1 << _DURATION_BITS
    return flagged


def warming_launches(kernel: Ints, slow: Bools) -> Ints:
    """The slow launches that come before a kernel's first ordinary one."""
    suspects = np.flatnonzero(slow)
    first_ordinary = first_rows(np.where(slow, -1, kernel) + 1)[1:]
    return suspects[suspects < first_ordinary[kernel[suspects]]]


def _quantile(ordered: Ints, starts: Ints, counts: Ints, share: float) -> Floats:
    """The interpolated quantile of the `counts` sorted values from each start."""
    position = (counts - 1) * share
    below = ordered[starts + np.floor(position).astype(np.int64)]
    above = ordered[starts + np.ceil(position).astype(np.int64)]
    return np.asarray(below + (above - below) * (position % 1))


def _rounded(sums: Floats) -> Floats:
    """The sums without the last digits, which depend on the order of adding."""
    return np.round(sums, 4)
