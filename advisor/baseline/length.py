"""Tells a longer or shorter capture from more or fewer calls, by the steps that it holds."""

from collections.abc import Mapping
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.baseline.sides import is_present
from advisor.catalog.thresholds import Thresholds
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, Ints, divide, numbers

_EDGES: Final = 2
"""A capture can start and end within a step."""


class Steps(Struct, frozen=True):
    """The steps and calls of one side. Counts are those of one run."""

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
    workload: Workload, profiles: Mapping[int, int], count: int, side: pd.DataFrame, pair: Ints
) -> Steps:
    """The steps of one side. `profiles` has its profile for each of the `count` pairs."""
    devices = workload.table("device")
    runs = side["runs"].groupby(pair).max().reindex(range(count), fill_value=1).to_numpy()

    def by_pair(name: str) -> Floats:
        values = dict(zip(numbers(devices, "profile"), numbers(devices, name), strict=True))
        return divide(
            np.array([values.get(profiles.get(i, -1), np.nan) for i in range(count)]), runs
        )

    calls = (numbers(side, "calls") - numbers(side, "stray_calls")) / runs[pair]
    only_first = numbers(side, "one_off") == 1
    return Steps(runs, by_pair("steps"), by_pair("partial_steps"), calls, only_first)


def _with_partial_steps(own: Steps, other: Steps, pair: Ints) -> Steps:
    """The steps, with the partial ones guessed from the other side's calls where none are given."""
    unsaid = np.isnan(own.partial) & (own.marked > 1) & (other.whole > 0)
    if not unsaid.any():
        return own
    shared = (own.calls > 0) & (other.calls > 0)

    def majority(flags: Bools) -> Bools:
        """For each pair, whether most rows that both sides have agree."""
        votes = pd.Series(np.where(flags, 1, -1) * shared).groupby(pair).sum()
        return np.isin(np.arange(len(own.marked)), votes.index[votes > 0])

    steps_held = divide(own.calls * other.whole[pair], other.calls)
    # Without a sign of a partial step, calls that all grew alike would pass for one.
    uneven = (own.calls % own.marked[pair] > 0) & ~own.only_first
    signs = np.isin(np.arange(len(own.marked)), pair[uneven])
    signs |= majority(own.only_first) | (other.partial > 0)
    partial = np.where(own.marked == other.marked, np.nan_to_num(other.partial), 0)
    for edges in range(_EDGES + 1):
        fits = majority(steps_held == (own.marked - edges)[pair])
        partial = np.where(signs & fits, edges, partial)
    partial = np.where(unsaid, partial, own.partial)

    whole = np.fmax(own.marked - partial, 1)[pair]
    guessed = (unsaid & (partial > 0))[pair] & (own.calls > whole) & ~own.only_first
    # Calls that the other side lacks must not pay for added ones, if they could be strays.
    surplus = own.calls - divide(other.calls, other.whole[pair]) * whole
    surplus = np.floor(np.minimum(surplus, own.calls / (whole + 1))) * shared
    strays = np.where(guessed, np.maximum(own.calls % whole, surplus), 0)
    return Steps(own.runs, own.marked, partial, own.calls - strays, own.only_first)


class Lengths(Struct, frozen=True):
    """How the lengths of the two captures compare, and what that means for the calls."""

    factor: Floats
    """For each pair, how many times as long the candidate's capture is."""
    with_strays: Floats
    """The same, counting the launches outside whole steps too."""
    steps: tuple[Floats, Floats]
    """For each pair, the whole steps of the baseline and of the candidate; missing if unmarked."""
    marked: Bools
    """For each pair, whether both sides mark steps, so that the length is no guess."""
    calls: tuple[Floats, Floats]
    """For each row, the calls of the baseline and of the candidate, without strays."""
    expected_calls: Floats
    """For each row, the baseline's calls at that length; the candidate's where they agree."""


def compare_lengths(
    base: pd.DataFrame,
    new: pd.DataFrame,
    pair: Ints,
    steps: tuple[Steps, Steps],
    limits: Thresholds,
) -> Lengths:
    """The lengths, from the whole steps where both sides mark them, and else from the calls."""
    earlier = _with_partial_steps(*steps, pair)
    later = _with_partial_steps(steps[1], earlier, pair)
    count, runs = len(later.runs), later.runs[pair]
    marked = (earlier.whole > 0) & (later.whole > 0)
    # A side without marks still has its strays, so the other keeps its own.
    before = np.where(marked[pair], earlier.calls, numbers(base, "calls") / earlier.runs[pair])
    after = np.where(marked[pair], later.calls, numbers(new, "calls") / runs)

    makes_inputs = numbers(base, "makes_inputs") > 0
    inferred, base_loops = _inferred_length(before, after, makes_inputs, pair, count, limits)
    factor = np.where(marked, divide(later.whole, earlier.whole), inferred)
    base_loops = np.where(marked, earlier.whole, base_loops)[pair]

    # What runs less often than the loop is set-up, which a longer loop does not repeat.
    loops = np.where(is_present(new), base_loops * np.maximum(factor[pair], 1), base_loops)
    set_up = (before < loops) & ((before == after) | ~is_present(new))
    expected = np.where(set_up, before, before * factor[pair]) * runs

    guessed = (~marked & (factor != 1))[pair]
    tolerance = np.maximum(limits["min_slowdown"], limits["length_tolerance"] * guessed)
    calls = (after * runs).round()
    gap = np.abs(calls - expected)
    lost_row = (gap <= runs) & (np.fmin(before, after) >= limits["lost_row_calls"])
    agree = (
        is_present(base) & is_present(new) & ((gap <= tolerance * expected) | (gap < 1) | lost_row)
    )

    launches = pd.DataFrame(
        {"base": base["calls"], "base_steps": before, "new": new["calls"], "new_steps": after}
    )
    totals = launches.groupby(pair).sum().reindex(range(count))
    # All of a side's launches, over those of one run's whole steps.
    base_stretch, new_stretch = (
        np.nan_to_num(divide(numbers(totals, side), numbers(totals, f"{side}_steps")), nan=1.0)
        for side in ("base", "new")
    )
    return Lengths(
        factor=factor * later.runs / earlier.runs,
        with_strays=factor * new_stretch / base_stretch,
        steps=(earlier.whole * earlier.runs, later.whole * later.runs),
        marked=marked,
        calls=((before * earlier.runs[pair]).round(), calls),
        expected_calls=np.where(agree, calls, expected),
    )


def _inferred_length(
    before: Floats, after: Floats, makes_inputs: Bools, pair: Ints, count: int, limits: Thresholds
) -> tuple[Floats, Floats]:
    """The ratio of calls that the looping kernels agree on, and the baseline's loop count."""
    fewer = np.minimum(before, after)
    most = pd.Series(fewer).groupby(pair).transform("max").to_numpy()
    loops = (fewer > 0) & (fewer >= limits["length_loop_share"] * most)
    # However short the loop is, inputs that are made less often are made before it.
    loops &= ~(makes_inputs & (fewer < most))
    votes = pd.DataFrame({"ratio": after[loops] / before[loops], "calls": before[loops]})
    by_pair = votes.assign(kept=votes["ratio"] == 1).groupby(pair[loops])

    def for_each_pair(values: "pd.Series[float]") -> Floats:
        return np.asarray(values.reindex(range(count), fill_value=1), dtype=np.float64)

    # Of two middle values, the one that claims the smaller change in length.
    low, high = (for_each_pair(by_pair["ratio"].quantile(0.5, way)) for way in ("lower", "higher"))
    same = for_each_pair(by_pair["kept"].mean()) >= limits["same_length_share"]
    return np.where(same, 1, np.clip(1, low, high)), for_each_pair(by_pair["calls"].min())
