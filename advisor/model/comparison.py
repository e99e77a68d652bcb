"""A candidate against its baseline, and the change of each kernel."""

from collections.abc import Iterable, Mapping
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
class PipeChange:
    """How long one pipe is busy in a kernel's median launch. Missing where it was not measured."""

    pipe: str
    side: str | None
    """`aic` or `aiv`, where the kernel runs on both."""
    base_us: float | None
    new_us: float | None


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
    within_noise: bool = False
    """The times differ by enough to matter, but the data cannot tell that from noise."""
    paired_with: str | None = None
    """The baseline's operator, where --match or a guess paired it with one of another name."""
    pipes: tuple[PipeChange, ...] = ()
    """Only the 100 kernels that moved most have them."""
    lost_us: float = 0.0
    """The time that counts as a regression, over all calls. An added kernel can have some too."""
    replaces: "Change | None" = None
    """For an added kernel, the removed one of its operator with the nearest shapes."""
    is_replaced: bool = False
    """Another change `replaces` this one."""


@dataclass(frozen=True)
class Total:
    """The kernels' time on both sides: median launches times calls, at the candidate's length."""

    base_us: float
    new_us: float
    noise_us: float
    """How far the two could differ by chance."""
    conclusive: bool = True
    """False where the times cannot be compared, work is gone, or scatter could hide a loss."""

    def __add__(self, other: "Total") -> "Total":
        # Cases and ranks can drift together, so their noise adds up plainly.
        return Total(
            self.base_us + other.base_us,
            self.new_us + other.new_us,
            self.noise_us + other.noise_us,
            self.conclusive and other.conclusive,
        )

    @property
    def speedup(self) -> float | None:
        return self.base_us / self.new_us if self.base_us and self.new_us else None

    @property
    def status(self) -> ChangeStatus:
        if not self.conclusive:
            return "inconclusive"
        if self.new_us > self.base_us + self.noise_us:
            return "regressed"
        # A gain counts if going back would be a loss beyond noise.
        faster = self.new_us * (self.base_us + self.noise_us) < self.base_us**2
        return "improved" if faster else "unchanged"


def add_totals(totals: Iterable[Total | None]) -> Total | None:
    """The sum of those that exist."""
    found = [total for total in totals if total]
    return sum(found[1:], found[0]) if found else None


@dataclass(frozen=True)
class Pair:
    """The baseline profile that a profile of the candidate was compared with."""

    base: int
    """An index into the baseline's profiles."""
    length: float = 1.0
    """How many times as long the candidate's capture is."""
    comparable: bool = True
    """False where times cannot be compared: another chip or clock, or no kernel in common."""
    whole: bool = True
    """False where the candidate lacks work that nothing replaced, as if it had stopped early."""
    total: Total | None = None
    """None for a pair without kernels."""


@dataclass(frozen=True)
class StepChange:
    """The parts of a device's time on both sides, by metric. What is not known is absent."""

    base: int
    """An index into the baseline's profiles."""
    before: Mapping[str, float]
    """Scaled to the candidate's amount of work."""
    after: Mapping[str, float]
    """As in its row of `device`, but for waiting that only the comparison could show."""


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
    steps: Mapping[int, StepChange]
    """By index into the candidate's profiles, for a whole model."""

    @property
    def total(self) -> Total | None:
        return add_totals(pair.total for pair in self.pairs.values())
