"""What each side launched in whole steps, without the strays at the edges of its capture."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

import numpy as np

from advisor.comparison.sides import Side
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, Ints, divide, group_extremes, group_sums, numbers

_EDGES: Final = 2


@dataclass(frozen=True)
class Steps:
    """One side. Counts are those of one run."""

    runs: Floats
    """For each pair."""
    marked: Floats
    """For each pair; missing where the capture marks no steps."""
    partial: Floats
    """For each pair, how many of those are not whole; missing where a baseline does not say."""
    calls: Floats
    """For each row, without the strays."""
    only_first: Bools
    """For each row, whether only the first of several steps has it."""

    @property
    def whole(self) -> Floats:
        return self.marked - np.nan_to_num(self.partial)


def count_steps(
    workload: Workload, profiles: Mapping[int, int], count: int, side: Side, pair: Ints
) -> Steps:
    """`profiles` has this side's profile for each of the `count` pairs."""
    devices = workload.table("device")
    runs = np.fmax(group_extremes(pair, side.runs, count, np.fmax), 1)

    def by_pair(name: str) -> Floats:
        values = dict(zip(numbers(devices, "profile"), numbers(devices, name), strict=True))
        return divide(
            np.array([values.get(profiles.get(i, -1), np.nan) for i in range(count)]), runs
        )

    calls = (side.calls - side.total(side.column("stray_calls"))) / runs[pair]
    only_first = side.per_call(side.column("one_off")) == 1
    return Steps(runs, by_pair("steps"), by_pair("partial_steps"), calls, only_first)


def with_partial_steps(own: Steps, other: Steps, pair: Ints) -> Steps:
    """Where a side does not say which steps are whole, its calls tell, by the other side's."""
    count = len(own.marked)
    unsaid = np.isnan(own.partial) & (own.marked > 1) & (other.whole > 0)
    shared = (own.calls > 0) & (other.calls > 0)

    def most(flags: Bools) -> Bools:
        return np.asarray(group_sums(pair, np.where(flags, 1, -1) * shared, count) > 0)

    steps_held = divide(own.calls * other.whole[pair], other.calls)
    # Without a sign of a partial step, calls that all grew alike would pass for one.
    uneven = (own.calls % own.marked[pair] > 0) & ~own.only_first
    signs = (group_sums(pair, uneven, count) > 0) | most(own.only_first) | (other.partial > 0)
    partial = np.where(own.marked == other.marked, np.nan_to_num(other.partial), 0)
    for edges in range(_EDGES + 1):
        partial = np.where(signs & most(steps_held == (own.marked - edges)[pair]), edges, partial)
    partial = np.where(unsaid, partial, own.partial)

    whole = np.fmax(own.marked - partial, 1)[pair]
    guessed = (unsaid & (partial > 0))[pair] & (own.calls > whole) & ~own.only_first
    # Calls that the other side lacks must not pay for added ones, if they could be strays.
    surplus = own.calls - divide(other.calls, other.whole[pair]) * whole
    surplus = np.floor(np.minimum(surplus, own.calls / (whole + 1))) * shared
    strays = np.where(guessed, np.maximum(own.calls % whole, surplus), 0)
    return Steps(own.runs, own.marked, partial, own.calls - strays, own.only_first)
