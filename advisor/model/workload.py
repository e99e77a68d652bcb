"""Everything that was loaded, with every metric derived."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from advisor.model.account import InputAccount
from advisor.model.capture import Facts, Series
from advisor.model.chip import Chip
from advisor.model.note import Note


@dataclass(frozen=True)
class Profile:
    """One device of one run."""

    path: str
    """The capture's label: relative, and without a host name."""
    kind: str
    tasks: int
    compute_time_us: float
    chip: Chip
    facts: Facts
    series: tuple[Series, ...] = ()
    lane: int = 0
    run: int = 0

    @property
    def soc(self) -> str | None:
        return self.chip.name


@dataclass(frozen=True)
class Workload:
    """Profiles and their tables.

    There is one table a scope, with the rows of all profiles and a plain 0..n index. The int column
    `profile` indexes `profiles`. Other columns are metrics of the catalogue, and one that has no
    value may be left out: read them with `advisor.model.table`.
    """

    profiles: tuple[Profile, ...]
    tables: Mapping[str, pd.DataFrame]
    notes: tuple[Note, ...] = ()
    account: InputAccount = field(default_factory=InputAccount)

    @property
    def ranks(self) -> tuple[int, ...]:
        """The ranks that were judged."""
        judged = {one.facts.rank for one in self.profiles if one.tasks or one.facts.metric_groups}
        return tuple(sorted(rank for rank in judged if rank is not None))

    @property
    def world_size(self) -> int | None:
        """The number of ranks in their job, where a capture records it."""
        return max((one.facts.world_size or 0 for one in self.profiles), default=0) or None

    def table(self, scope: str) -> pd.DataFrame:
        return self.tables[scope] if scope in self.tables else pd.DataFrame()

    @property
    def kernels(self) -> pd.DataFrame:
        return self.table("kernel")

    @property
    def cores(self) -> pd.DataFrame:
        return self.table("core")
