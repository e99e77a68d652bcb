"""Compares fused kernels by their own time, without their waiting for peers.

That is their fastest launch. Where a peer is late every time, the fastest launch waits as well, and
only the counters tell: polling neither multiplies nor stores, so those pipes stay as busy as they
were. The slower side's excess is then waiting too. The counters are those of the median launch, so
they also tell where that got slower and the fastest did not.
"""

from collections.abc import Iterator
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.baseline.notes import weightiest
from advisor.baseline.sides import is_present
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
    fused = [numbers(side, "communicates") > 0 for side in sides]
    if not np.any(fused):
        return OwnTimes(sides, (np.zeros(len(base)), np.zeros(len(new))), fused[0])

    # A kernel that both sides have is measured in the same way on both.
    same = is_present(base) & is_present(new) & ~renamed
    known = [
        it & ~np.isnan(numbers(side, "unwaited_us")) for it, side in zip(fused, sides, strict=True)
    ]
    measured = [np.where(same, known[0] & known[1], it) for it in known]
    # Where only one side tells sizes apart, the smallest is all that both have.
    unlike = same & (numbers(base, "kernels") != numbers(new, "kernels"))
    base_us, new_us = (
        np.where(unlike, numbers(side, "min_us"), numbers(side, "unwaited_us")) for side in sides
    )
    base_work_us, new_work_us = (
        np.nansum([numbers(side, f"{pipe}_busy_us") for pipe in _WORKING_PIPES], axis=0)
        for side in sides
    )
    counted = same & measured[0] & (np.minimum(base_work_us, new_work_us) > 0)
    longer, more_work = divide(new_us, base_us), divide(new_work_us, base_work_us)

    # A kernel's author, or a benchmark of it, answers for all of its time.
    of_library = (numbers(new, "whole_model") > 0) & (texts(new, "reader") == "caller")
    of_library &= same & fused[0] & fused[1]
    kept_up = (more_work - longer ** limits["fused_work_power"]) * (longer - 1) >= 0
    only_waits = of_library & counted & ~kept_up
    own_us = [np.where(only_waits, np.minimum(base_us, new_us), us) for us in (base_us, new_us)]

    # A launch with little to do stays fast, while the median one works and takes much longer.
    usual_us, now_us = (numbers(side, "median_us") for side in sides)
    due = more_work ** limits["fused_work_power"]
    hidden = counted & ~unlike & (more_work >= 1 + limits["large_slowdown"])
    hidden &= (longer < due) & (divide(now_us, usual_us) >= due)
    medians_us = usual_us, np.minimum(now_us, usual_us * more_work)
    own_us = [np.where(hidden, *times) for times in zip(medians_us, own_us, strict=True)]

    def more_wait_us(at: int) -> Floats:
        side = sides[at]
        waited_us = numbers(side, "total_us") - numbers(side, "calls") * own_us[at]
        return np.where(measured[at], waited_us, 0) - numbers(side, "fused_wait_us")

    return OwnTimes(
        (_steady(base, measured[0], own_us[0]), _steady(new, measured[1], own_us[1])),
        (more_wait_us(0), more_wait_us(1)),
        of_library & ~counted,
    )


def absorbed_us(rows: pd.DataFrame, new: pd.DataFrame, freed_us: Floats) -> Floats:
    """For each row of fused kernels, its part of the communication that its profile got rid of.

    Fusing a collective into a kernel moves the transfer into that kernel's time. `freed_us` has a
    value for each row.
    """
    added = np.maximum(numbers(rows, "calls") - numbers(rows, "expected_calls"), 0)
    added_us = np.where(numbers(new, "communicates") > 0, added * numbers(rows, "duration_us"), 0)
    pair = rows["profile"].to_numpy()
    return np.fmax(divide(added_us, np.bincount(pair, added_us).astype(float)[pair]) * freed_us, 0)


def _steady(side: pd.DataFrame, rows: Bools, own_us: Floats) -> pd.DataFrame:
    """The side, as if each launch of these rows had taken `own_us`."""
    values = {
        **dict.fromkeys(("median_us", "min_us", "max_us"), own_us),
        **dict.fromkeys(("spread", "run_spread", "scatter"), np.zeros(len(side))),
        "total_us": own_us * numbers(side, "calls"),
    }
    return with_columns(side, {n: np.where(rows, v, numbers(side, n)) for n, v in values.items()})


def longer_wait_us(rows: pd.DataFrame, own: OwnTimes) -> Floats:
    """For each row whose fastest launch was slower, beyond noise, only by waiting: that waiting."""
    more_us = own.more_wait_us[1]
    waited = more_us > numbers(rows, "detectable") * numbers(own.sides[1], "total_us")
    return np.where(waited & rows["comparable"].to_numpy(), more_us, np.nan)


def waiting_notes(rows: pd.DataFrame) -> Iterator[Note]:
    """A note on the kernels that have a `longer_wait_us`."""
    more_us = numbers(rows, "longer_wait_us")
    if (waited := ~np.isnan(more_us)).any():
        yield Note("baseline-fused-wait", {"operators": weightiest(rows, waited, more_us)})
