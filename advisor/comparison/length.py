"""Tells a longer capture from more calls."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from advisor.catalog.tolerances import Tolerances
from advisor.comparison.sides import Side
from advisor.comparison.steps import Steps, with_partial_steps
from advisor.support.columns import Bools, Floats, Ints, divide, group_extremes, group_sums


@dataclass(frozen=True)
class Lengths:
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
    base: Side, new: Side, pair: Ints, steps: tuple[Steps, Steps], limits: Tolerances
) -> Lengths:
    earlier = with_partial_steps(*steps, pair)
    later = with_partial_steps(steps[1], earlier, pair)
    count, runs = len(later.runs), later.runs[pair]
    marked = (earlier.whole > 0) & (later.whole > 0)
    # A side without marks still has its strays, so the other keeps its own.
    before = np.where(marked[pair], earlier.calls, base.calls / earlier.runs[pair])
    after = np.where(marked[pair], later.calls, new.calls / runs)

    inferred, base_loops = _infer(before, after, pair, count, limits)
    factor = np.where(marked, divide(later.whole, earlier.whole), inferred)
    base_loops = np.where(marked, earlier.whole, base_loops)[pair]

    # What runs less often than the loop is set-up, which a longer loop does not repeat.
    loops = np.where(new.present, base_loops * np.maximum(factor[pair], 1), base_loops)
    set_up = (before < loops) & ((before == after) | ~new.present)
    expected = np.where(set_up, before, before * factor[pair]) * runs

    guessed = (~marked & (factor != 1))[pair]
    tolerance = np.maximum(limits.min_slowdown, limits.length_tolerance * guessed)
    calls = (after * runs).round()
    gap = np.abs(calls - expected)
    lost_row = (gap <= runs) & (np.fmin(before, after) >= limits.lost_row_calls)
    agree = base.present & new.present & ((gap <= tolerance * expected) | (gap < 1) | lost_row)

    def stretch(side: Side, calls: Floats) -> Floats:
        """All of a side's launches, over those of one run's whole steps."""
        found = divide(group_sums(pair, side.calls, count), group_sums(pair, calls, count))
        return np.nan_to_num(found, nan=1.0)

    return Lengths(
        factor=factor * later.runs / earlier.runs,
        with_strays=factor * stretch(new, after) / stretch(base, before),
        steps=(earlier.whole * earlier.runs, later.whole * later.runs),
        marked=marked,
        calls=((before * earlier.runs[pair]).round(), calls),
        expected_calls=np.where(agree, calls, expected),
    )


def _infer(
    before: Floats, after: Floats, pair: Ints, count: int, limits: Tolerances
) -> tuple[Floats, Floats]:
    """The ratio of calls that the looping kernels agree on, and the baseline's loop count."""
    fewer = np.minimum(before, after)
    most = group_extremes(pair, fewer, count, np.fmax)[pair]
    loops = (fewer > 0) & (fewer >= limits.loop_share * most)
    votes = pd.DataFrame({"ratio": after[loops] / before[loops], "calls": before[loops]})
    by_pair = votes.assign(kept=votes["ratio"] == 1).groupby(pair[loops])

    def spread_out(values: "pd.Series[float]") -> Floats:
        return np.asarray(values.reindex(range(count), fill_value=1), dtype=np.float64)

    # Of two middle values, the one that claims the smaller change in length.
    low, high = (spread_out(by_pair["ratio"].quantile(0.5, way)) for way in ("lower", "higher"))
    same = spread_out(by_pair["kept"].mean()) >= limits.same_length_share
    return np.where(same, 1, np.clip(1, low, high)), spread_out(by_pair["calls"].min())
