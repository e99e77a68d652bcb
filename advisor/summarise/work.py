"""What a device's launches amount to: a model or a benchmark, its steps, and where they begin."""

from collections.abc import Iterator
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.thresholds import Thresholds
from advisor.summarise.launches import Launches, Small
from advisor.support.columns import Ints, coded

_COUNTS_TRIED: Final = 8
_KERNELS_TRIED: Final = 3


class Work(Struct, frozen=True):
    is_model: bool
    """It has too many operators for a benchmark, whatever --op keeps."""
    begins: int
    """The position of the first launch whose wait can be no start-up."""
    steps: int = 0
    """How often a model's kernels repeat, where no steps are marked."""


class _Loop(Struct, frozen=True):
    """A run of kernels that repeats: a step, or a layer where the capture holds a single step."""

    rounds: int
    operators: int
    """The distinct operators of one round, or 1 where it times one after another."""
    newest: int
    """The position at which the last of its kernels is first launched."""


def recognise_work(launches: Launches, kernels: pd.DataFrame, limits: Thresholds) -> Work:
    step, computes = launches.step, launches.kernel >= 0
    kernel, operator_of = launches.kernel[computes], coded(kernels, "operator")[0]
    fewest = limits["whole_model_operators_with_steps"]
    is_model = len(np.unique(operator_of[np.flatnonzero(np.bincount(kernel))])) >= fewest
    if (marked := step >= 0).any():
        first = int(marked.argmax())
        later = marked & (step != step[first])
        return Work(is_model, int(later.argmax()) if later.any() else first + 1)
    if loop := _find_loop(kernel, operator_of, limits):
        begins = int(np.flatnonzero(computes)[loop.newest]) + 1
        return Work(is_model, begins, loop.rounds if loop.operators >= fewest else 0)
    done_us = np.cumsum(launches.duration_us * computes)
    begun = np.searchsorted(done_us, limits["startup_work_share"] * done_us[-1])
    return Work(is_model, int(begun) + 1)


def _find_loop(kernel: Small, operator_of: Ints, limits: Thresholds) -> _Loop | None:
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
                # A benchmark launches each kernel again and again, however many it goes through.
                times_each = np.mean(piece[1:] == piece[:-1]) > 0.5 if length > 1 else True
                operators = 1 if times_each else int(np.count_nonzero(in_round))
                return _Loop(rounds, operators, int(newest))
    return None


def _anchors(calls: Ints, span: Ints, least: float) -> Iterator[int]:
    """Kernels that could run once in each round, the rarest first: a step holds many layers."""
    wide = np.flatnonzero((calls > 1) & (span * calls >= least * (calls - 1)))
    for count in np.unique(calls[wide])[:_COUNTS_TRIED]:
        yield from wide[calls[wide] == count][:_KERNELS_TRIED].tolist()
