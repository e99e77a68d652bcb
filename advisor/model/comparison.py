"""A candidate against its baseline, and the change of each kernel."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal, Protocol

import pandas as pd

from advisor.model.note import Note
from advisor.support.columns import Bools, Ints

REGRESSION: Final = "regression"
"""The id of the rule that decides which changes are regressions, and how severe."""

ChangeStatus = Literal["regressed", "improved", "unchanged", "inconclusive", "added", "removed"]


class RegressionRule(Protocol):
    """The rule `regression`. The comparison asks it, so that the two cannot disagree."""

    @property
    def params(self) -> Mapping[str, float]: ...

    def fires(self, **metrics: object) -> Bools:
        """Whether each change with these metrics is a regression."""

    def ranks(self, **metrics: object) -> Ints:
        """The rank of the severity that each would have."""


@dataclass(frozen=True)
class Change:
    """One kernel, in the baseline and in the candidate."""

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
    case: str | None = None
    """Its case, in a suite."""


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
    kernels: pd.DataFrame
    """The candidate's kernels in paired profiles, indexed by their position in its table.

    | Column | Meaning |
    |---|---|
    | `row`, `status` | its row of `table`, and that row's `ChangeStatus` |
    | `matched` | both sides have it |
    | `altered` | whatever its time, it has other blocks or types, or ratios beyond noise |
    | `operator` | the name that its operator has in the candidate |
    """
    base_kernels: pd.DataFrame
    """The same for the baseline's kernels."""
