"""A candidate against its baseline, and the change of each kernel."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal

import pandas as pd

from advisor.model.note import Note
from advisor.support.columns import Bools, Ints, Texts

REGRESSION: Final = "regression"
"""The id of the rule that decides which changes are regressions, and how severe."""

ChangeStatus = Literal["regressed", "improved", "unchanged", "inconclusive", "added", "removed"]


@dataclass(frozen=True)
class Change:
    operator: str
    status: ChangeStatus
    shapes: str | None
    base_calls: int | None
    new_calls: int | None
    base_us: float | None
    """The median launch."""
    new_us: float | None
    speedup: float | None
    added_us: float | None
    """The time gained (negative) or lost, over the candidate's calls."""
    detectable: float | None
    """The smallest slowdown that the data could have shown, as a ratio."""
    moved_pipe: str | None
    """The pipe whose busy time moved most."""
    moved_pipe_us: float | None
    """By how much, per launch."""
    profile: str


@dataclass(frozen=True)
class Pair:
    """The baseline profile that a profile of the candidate was compared with."""

    base: int
    """An index into the baseline's profiles."""
    length: float = 1.0
    """How many times as long the candidate's capture is."""
    comparable: bool = True
    """False where times cannot be compared: another chip or clock, or no kernel in common."""


@dataclass(frozen=True)
class Comparison:
    table: pd.DataFrame
    """The scope `change`."""
    changes: tuple[Change, ...]
    """The largest loss first."""
    notes: tuple[Note, ...]
    pairs: Mapping[int, Pair]
    """By index into the candidate's profiles."""

    # One value for each of the candidate's kernels.
    matched: Bools
    rows: Ints
    """Its row of `table`; -1 in a profile without a pair."""
    status: Texts
    """A `ChangeStatus`; None in a profile without a pair."""
    altered: Bools
    """It runs differently, whatever its time: other blocks or types, or ratios beyond noise."""

    # One value for each of the baseline's kernels.
    base_rows: Ints
    base_operators: Texts
    """The name that its operator has in the candidate."""
