"""Kernels and cases over several runs. Reports format it and compute nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Protocol

import pandas as pd

from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.support.columns import Ints

BEYOND_NOISE: Final = ("regressed", "improved")
"""The statuses of a change that the noise cannot explain."""


class NoiseTest(Protocol):
    """The comparison, on any pairs within one workload.

    A test has a row for each pair, with the columns `status`, `change` and `noise`. The last two
    are ratios to the earlier time, and missing where times cannot be compared.
    """

    def of_kernels(self, before: Ints, after: Ints) -> pd.DataFrame:
        """The test of one launch of each kernel, by position in the workload's table."""

    def of_profiles(self, before: Ints, after: Ints) -> tuple[pd.DataFrame, Ints]:
        """The test of each profile's total, and each kernel's match in `before`, or -1.

        The test also has `before_us` and `after_us`, both at the length of the later capture.
        """


@dataclass(frozen=True)
class TrendRun:
    """One run of a trend."""

    name: str
    """The reference that its baseline file records, or else what tells its path from the others."""
    path: str
    """Relative, and without a host name."""
    started_ns: int | None


@dataclass(frozen=True)
class Trend:
    """What `advisor trend` shows. docs/trend.md describes the columns of the two tables."""

    runs: tuple[TrendRun, ...]
    """The oldest first."""
    series: pd.DataFrame
    """A row for each kernel, and for each total of several. What changed comes first."""
    points: pd.DataFrame
    """A row for each series in each run that has it. `series` and `run` are indexes."""
    titles: Mapping[str, str]
    """The title of each rule in `points.finding`."""
    notes: tuple[Note, ...]
    settings: Settings
    command: str

    def __repr__(self) -> str:
        return f"<Trend: {len(self.series)} series over {len(self.runs)} run(s)>"
