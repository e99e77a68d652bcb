"""What the user asked for, from flags, a configuration file or the Python API."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal

from advisor.model.severity import Severity
from advisor.support.messages import Lang

Runs = Literal["separate", "latest", "repeats"]


@dataclass(frozen=True)
class Budget:
    """A limit that every matching row must keep."""

    limit: str
    """A condition such as `duration_us <= 120`."""
    operator: str = "*"
    """A glob on the operator or name; for other scopes, on the subject."""
    scope: str = "kernel"
    severity: Severity = "high"


@dataclass(frozen=True)
class Waiver:
    """Findings that stay in the report but do not count for the gate."""

    rule: str
    reason: str
    operator: str = "*"
    """A glob on the finding's subject, or on a kernel's name."""
    expires: date | None = None
    """The last day on which it holds."""

    def holds_on(self, day: date) -> bool:
        return self.expires is None or day <= self.expires


@dataclass(frozen=True)
class SourceLocation:
    """Where an operator's code is, relative to the repository."""

    path: str
    line: int = 1


@dataclass(frozen=True)
class Settings:
    # Which launches to read, and how.
    ops: Sequence[str] = ()
    exclude_ops: Sequence[str] = ()
    steps: Sequence[int] = ()
    runs: Runs = "separate"
    jobs: int = 1
    scheduler: str | None = None

    # The hardware and the work.
    soc: str | None = None
    chip: Mapping[str, float] = field(default_factory=dict)
    """Overrides of the numeric fields of `Chip`."""
    cost_files: Sequence[Path] = ()

    # The rules.
    rule_dirs: Sequence[Path] = ()
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    params: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    severities: Mapping[str, Severity] = field(default_factory=dict)
    thresholds: Mapping[str, float] = field(default_factory=dict)
    """Those that differ from the catalogue's."""

    # The gate.
    fail_on: Severity | None = None
    allow_incomplete: bool = False
    matches: Mapping[str, str] = field(default_factory=dict)
    """An operator's name in the baseline to its new name."""
    budgets: Sequence[Budget] = ()
    waivers: Sequence[Waiver] = ()

    # The report.
    lang: Lang = "en"
    title: str | None = None
    reference: str | None = None
    """A ticket or commit."""
    explain: str | None = None
    sources: Mapping[str, SourceLocation] = field(default_factory=dict)
    """By operator glob; the first match wins."""

    # Where these came from. Neither is an option.
    config_files: Sequence[Path] = ()
    """The files that were read; each extends the one before it."""
    overridden: Sequence[str] = ()
    """The fields that flags or the Python API changed."""
