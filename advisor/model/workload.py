"""Everything that was loaded, with every metric derived, and the chip that it is judged against."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from advisor.model.capture import Facts, InputAccount, Series
from advisor.model.note import Note


@dataclass(frozen=True)
class Chip:
    """The chip that a profile is judged against. Where several fit, each peak is the lowest."""

    name: str | None = None
    """Its name, such as 910B3, or 910B2/A3-9382 where the capture cannot tell them apart."""
    family: str | None = None
    basis: Literal["given", "recorded", "inferred", "unknown"] = "unknown"
    cube_cores: int | None = None
    vector_cores: int | None = None
    clock_mhz: float | None = None
    dram_gb_per_s: float | None = None
    l2_gb_per_s: float | None = None
    l2_mib: float | None = None
    cube_fp16_tflops: float | None = None
    peak_in_doubt: bool = False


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
    case: str | None = None
    """Its case, in a suite."""
    reference: str | None = None
    """The commit that a baseline file records for it."""
    framework: str | None = None
    """`torch_npu` or `mindspore`, where the capture shows which ran the kernels."""

    @property
    def soc(self) -> str | None:
        return self.chip.name


@dataclass(frozen=True)
class Workload:
    """Profiles and their tables.

    Each scope has one table, with the rows of all profiles and a plain 0..n index. The column
    `profile` is an index into `profiles`. The other columns are metrics, and one without any value
    may be absent.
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
        """The rows of a scope. The table is empty where the captures have none."""
        return self.tables[scope] if scope in self.tables else pd.DataFrame()

    @property
    def kernels(self) -> pd.DataFrame:
        return self.table("kernel")

    @property
    def cores(self) -> pd.DataFrame:
        return self.table("core")
