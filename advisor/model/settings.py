"""What the user asked for, from flags, a configuration file or the Python API.

The types here check all three, and docs/generate.py writes config.schema.json from them.
"""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Final, Literal

from msgspec import Meta, field

from advisor.model.severity import Severity
from advisor.support.documents import NonEmpty, Table
from advisor.support.messages import Lang

MAX_BUDGETS: Final = 1000
MAX_WAIVERS: Final = 5000
CHIP_CORES: Final = ("cube_cores", "vector_cores")
CHIP_FIGURES: Final = (
    *CHIP_CORES,
    *("clock_mhz", "dram_gb_per_s", "l2_gb_per_s", "l2_mib", "cube_fp16_tflops"),
)

Runs = Literal["separate", "latest", "repeats"]
Params = dict[str, int | Annotated[float, Meta(ge=-1e100, le=1e100)]]
_ChipFigure = Annotated[str, Meta(extra_json_schema={"enum": list(CHIP_FIGURES)})]
_Positive = Annotated[int, Meta(gt=0)] | Annotated[float, Meta(gt=0, le=1e300)]


class Budget(Table, frozen=True):
    """A limit that every matching row must keep."""

    limit: NonEmpty
    """A condition on metrics, such as `duration_us <= 120`."""
    operator: NonEmpty = "*"
    """A glob on the operator or name; in other scopes, on the subject."""
    scope: NonEmpty = "kernel"
    """The table that it judges."""
    severity: Severity = "high"
    case: NonEmpty | None = None
    """A glob on the cases of a suite that it holds in."""


class Waiver(Table, frozen=True):
    """Findings that stay in the report but do not count for the gate."""

    rule: NonEmpty
    """A rule id, glob or family."""
    reason: str
    """Why the finding is accepted."""
    operator: NonEmpty = "*"
    """A glob on the finding's subject, or on a kernel's name."""
    expires: date | None = None
    """The last day on which it holds."""
    case: NonEmpty | None = None
    """A glob on the cases of a suite that it holds in."""

    def holds_on(self, day: date) -> bool:
        return self.expires is None or day <= self.expires


@dataclass(frozen=True)
class SourceLocation:
    """Where an operator's code is, relative to the repository."""

    path: str
    line: int = 1


@dataclass(frozen=True)
class Benchmark:
    """A command that `advisor run` captures as one case. No other command runs it."""

    name: str
    command: tuple[str, ...]
    folder: Path
    """Its working directory."""


class CommonSettings(Table, frozen=True, rename="kebab"):
    """The settings that a configuration file and the Python API give in the same form."""

    # Which launches to read, and how.
    ops: tuple[NonEmpty, ...] = ()
    """Globs on the operator or name, of the launches to keep."""
    exclude_ops: tuple[str, ...] = ()
    """Globs on the operator or name, of the launches to drop."""
    steps: tuple[int, ...] = ()
    """The steps to keep."""
    runs: Runs = "separate"
    """How to treat several runs."""
    suite: bool = False
    """Each named folder is a case, even where all run the same operators."""
    jobs: Annotated[int, Meta(ge=1)] = 1
    """Processes that read captures, and judge the cases of a suite."""

    # The hardware and the work.
    soc: NonEmpty | None = None
    """The chip, such as 910B3."""
    chip: dict[_ChipFigure, _Positive] = field(default_factory=dict)
    """Figures that replace those of the chip table."""
    cost_files: tuple[Path, ...] = ()
    """Files that declare the cost of your own operators."""

    # The rules.
    rule_dirs: tuple[Path, ...] = ()
    """Folders of your own rules."""
    select: tuple[NonEmpty, ...] = ()
    """The rules to run. All, if left out."""
    ignore: tuple[str, ...] = ()
    """Rules to leave out."""
    thresholds: dict[str, int | float] = field(default_factory=dict)
    """Numbers that several rules or the grading share, by name."""

    # The gate.
    fail_on: Literal["high", "medium", "low"] | None = None
    """The least severity that fails the gate."""
    allow_incomplete: bool = False
    """Exit 0 on the verdict `incomplete`."""
    matches: dict[str, NonEmpty] = field(default_factory=dict)
    """An operator's name in the baseline, to its new name."""
    budgets: Annotated[tuple[Budget, ...], Meta(max_length=MAX_BUDGETS)] = ()
    """Limits that must hold, with or without a baseline."""
    waivers: Annotated[tuple[Waiver, ...], Meta(max_length=MAX_WAIVERS)] = ()
    """Findings that stay in the report but do not count for the gate."""

    # The report.
    lang: Lang = "en"
    """The language of reports and errors."""
    title: str | None = None
    """The title of reports."""
    reference: str | None = None
    """A ticket or commit, shown in reports."""
    source_root: Path | None = None
    """Where to look for the code of kernels. The Git work tree, if left out."""


class Settings(CommonSettings, frozen=True):
    """The settings of one run."""

    # A file gives these in another form.
    params: dict[str, Params] = field(default_factory=dict)
    """By rule id."""
    severities: dict[str, Severity] = field(default_factory=dict)
    """By rule id."""
    sources: dict[str, SourceLocation] = field(default_factory=dict)
    """By operator glob; the first match wins."""

    # A file cannot give these.
    cases: tuple[NonEmpty, ...] = ()
    scheduler: str | None = None
    explain: str | None = None

    # None of these is an option.
    benchmarks: tuple[Benchmark, ...] = ()
    """From a file's [[cases]]."""
    config_files: tuple[Path, ...] = ()
    """The files that were read; each extends the one before it."""
    overridden: tuple[str, ...] = ()
    """The fields that flags or the Python API changed."""
