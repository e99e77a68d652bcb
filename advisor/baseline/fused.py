"""Compares fused kernels by their own time, without their waiting for peers.

That is their fastest launch. Where a peer is late every time, the fastest launch waits as well, and
only the counters tell: polling neither multiplies nor stores, so those pipes stay as busy as they
were. The slower side's excess is then waiting too.
"""

from collections.abc import Iterator
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.baseline.notes import weightiest
from advisor.catalog.thresholds import Thresholds
from advisor.model.note import Note
from advisor.support.columns import Bools, Floats, divide, numbers, texts, with_columns

_WORKING_PIPES: Final = ("mac", "mte1", "fixpipe", "mte3")


class OwnTimes(Struct, frozen=True):
    """The two sides of a comparison, with the waiting taken out of their fused kernels."""

    sides: tuple[pd.DataFrame, pd.DataFrame]
    more_wait_us: tuple[Floats, Floats]
    """For each row of each side, the waiting that the comparison adds to its `fused_wait_us`."""
    may_be_waiting: Bools
    """For each row, whether nothing tells a slower kernel from a longer wait."""


def own_times(
    base: pd.DataFrame, new: pd.DataFrame, renamed: Bools, limits: Thresholds
) -> OwnTimes:
    sides = base, new
    fused = (numbers(base, "communicates") > 0) & (numbers(new, "communicates") > 0) & ~renamed
    if not fused.any():
        return OwnTimes(sides, (np.zeros(len(base)), np.zeros(len(new))), fused)

    # Where only one side tells sizes apart, the smallest is all that both have.
    alike = numbers(base, "kernels") == numbers(new, "kernels")
    unwaited_us = [numbers(side, "unwaited_us") for side in sides]
    measured = fused & ~np.isnan(sum(unwaited_us))
    base_us, new_us = (
        np.where(alike, us, numbers(side, "min_us"))
        for us, side in zip(unwaited_us, sides, strict=True)
    )
    base_work_us, new_work_us = (
        np.nansum([numbers(side, f"{pipe}_busy_us") for pipe in _WORKING_PIPES], axis=0)
        for side in sides
    )
    # A kernel's author, or a benchmark of it, answers for all of its time.
    of_library = fused & (numbers(new, "whole_model") > 0) & (texts(new, "reader") == "caller")
    counted = measured & (np.minimum(base_work_us, new_work_us) > 0)
    longer, more_work = divide(new_us, base_us), divide(new_work_us, base_work_us)
    kept_up = (more_work - longer ** limits["fused_work_power"]) * (longer - 1) >= 0
    only_waits = of_library & counted & ~kept_up
    own_us = [np.where(only_waits, np.minimum(base_us, new_us), us) for us in (base_us, new_us)]

    def more_wait_us(side: pd.DataFrame, us: Floats) -> Floats:
        waited_us = np.where(measured, numbers(side, "total_us") - numbers(side, "calls") * us, 0)
        return np.where(fused, waited_us - numbers(side, "fused_wait_us"), 0)

    return OwnTimes(
        (_steady(base, measured, own_us[0]), _steady(new, measured, own_us[1])),
        (more_wait_us(base, own_us[0]), more_wait_us(new, own_us[1])),
        of_library & ~counted,
    )


def _steady(side: pd.DataFrame, rows: Bools, own_us: Floats) -> pd.DataFrame:
    """The side, as if each launch of these rows had taken `own_us`."""
    values = {
        **dict.fromkeys(("median_us", "min_us", "max_us"), own_us),
        **dict.fromkeys(("spread", "run_spread", "scatter"), np.zeros(len(side))),
        "total_us": own_us * numbers(side, "calls"),
    }
    return with_columns(side, {n: np.where(rows, v, numbers(side, n)) for n, v in values.items()})


def waiting_notes(rows: pd.DataFrame, own: OwnTimes) -> Iterator[Note]:
    """A note on the kernels whose fastest launch was slower, beyond noise, only by waiting."""
    more_us = own.more_wait_us[1]
    waited = more_us > numbers(rows, "detectable") * numbers(own.sides[1], "total_us")
    if (waited := waited & rows["comparable"].to_numpy()).any():
        yield Note("baseline-fused-wait", {"operators": weightiest(rows, waited, more_us)})
