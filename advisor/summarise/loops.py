"""Finds the run of kernels that a capture repeats, where it marks no steps."""

from collections.abc import Iterator
from typing import Final

import numpy as np
from msgspec import Struct

from advisor.catalog.thresholds import Thresholds
from advisor.summarise.launches import Small
from advisor.support.columns import Ints

_TRIES: Final = 24
_TRIES_FOR_A_COUNT: Final = 3


class Loop(Struct, frozen=True):
    """A run of kernels that repeats: a step, or a layer where the capture holds a single step."""

    rounds: int
    operators: int
    """The distinct operators of one round."""
    first_round_end: int
    """The position of the launch that follows the first round."""


def find_loop(kernel: Small, operator_of: Ints, limits: Thresholds) -> Loop | None:
    """The longest loop that makes up most of these launches, which are in time order.

    A kernel that runs once in each round cuts the launches into like pieces. Their order is not
    compared, since streams interleave, nor are their shapes, which grow in a decoder.
    """
    calls = np.bincount(kernel)
    first, last = np.zeros((2, len(calls)), dtype=np.int32)
    places = np.arange(len(kernel), dtype=np.int32)
    first[kernel[::-1]], last[kernel] = places[::-1], places
    in_all = np.bincount(operator_of[: len(calls)], calls, operator_of.max() + 1)
    least, slack = limits["loop_share"] * len(kernel), limits["loop_tolerance"]
    for anchor in _anchors(calls, last - first, least):
        cuts = np.flatnonzero(kernel == anchor)
        lengths = np.diff(cuts)
        typical = np.argsort(lengths, kind="stable")[len(lengths) // 2]
        length, piece = lengths[typical], kernel[cuts[typical] : cuts[typical + 1]]
        if np.mean(abs(lengths - length) <= slack * length) <= 0.5:
            continue
        in_round = np.bincount(operator_of[piece], minlength=len(in_all))
        # The capture can end within its last round.
        for rounds in range(len(cuts), max(len(cuts) - 2, 1), -1):
            repeated = np.minimum(in_all, rounds * in_round).sum()
            if repeated >= max((1 - slack) * rounds * length, least):
                newest = first[piece][first[piece] < cuts[1]].max()
                return Loop(rounds, int(np.count_nonzero(in_round)), int(newest) + 1)
    return None


def _anchors(calls: Ints, span: Ints, least: float) -> Iterator[int]:
    """Kernels that could run once in each round, the rarest first: a step holds many layers."""
    wide = np.flatnonzero((calls > 1) & (span * calls >= least * (calls - 1)))
    for count in np.unique(calls[wide])[: _TRIES // _TRIES_FOR_A_COUNT]:
        yield from wide[calls[wide] == count][:_TRIES_FOR_A_COUNT].tolist()
