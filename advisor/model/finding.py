"""A rule's verdict on one operator or other subject."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal

from advisor.model.settings import SourceLocation
from advisor.model.severity import RANK, Severity
from advisor.support.columns import Cell

KernelPart = Literal["launch", "cores", "scalar", "vector", "cube", "transfer", "overlap"]
"""A part of a kernel's time."""
Grounds = Literal[
    "floor",
    "traffic",
    "bandwidth",
    "idle-cores",
    "pipes-in-turn",
    "scalar-work",
    "counter",
    "rate",
    "published",
    "launch",
    "removed-work",
    "idle-time",
    "estimate",
]
"""What a saving rests on. `estimate` is the formula of a rule that names no grounds."""


@dataclass(frozen=True, slots=True)
class Condition:
    """One comparison of a rule, with the values that it saw: `mac_ratio` (0.09) `<` 0.5."""

    expression: str
    """The left side: a metric name, or arithmetic on some."""
    value: Cell
    comparator: str
    threshold: Cell
    holds: bool | None
    unit: str | None
    """The catalogue's unit, where the left side is one metric."""
    against: str | None = None
    """The right side, where it is measured too."""
    short: str | None = None
    """The left side by the name that its rule gives it, or with numbers for parameters."""
    short_against: str | None = None


@dataclass(frozen=True, slots=True)
class Term:
    """A name in the formula of a saving, with its value."""

    name: str
    value: Cell
    unit: str | None


@dataclass(frozen=True, slots=True)
class Saving:
    """How the saving on one kernel was worked out."""

    grounds: Grounds
    formula: str
    """For one call, with only the branches that were taken."""
    terms: tuple[Term, ...]
    per_call_us: float
    """The formula's value, held between 0 and the kernel's duration."""
    calls: int


DECLARE_COST: Final = "advisor.toml: cost-files"
"""The option of a NextCapture that is no capture, but a kernel's cost in a file."""
STATE_PEAK: Final = "advisor.toml: [chip] dram_gb_per_s"
"""Likewise, for a chip whose bandwidth is not known."""


@dataclass(frozen=True)
class NextCapture:
    """Data that the capture lacks, and that this chip and profiler can give."""

    group: str
    """The id of a catalogue group."""
    option: str


@dataclass(frozen=True, slots=True)
class Occurrence:
    """A kernel that a finding is about; in other scopes a core, chain, device, CPU or GPU."""

    name: str
    shapes: str | None
    calls: int
    duration_us: float | None
    saving_us: float | None
    """Over all its calls."""
    severity: Severity
    evidence: Mapping[str, Cell]
    explained_by: str | None
    profile: str
    source: str | None
    """The file and line of the launch that the figures come from."""


@dataclass(frozen=True)
class Caller:
    """The code that launched some of a finding's kernels. What the capture lacks is None."""

    framework_operator: str | None
    module: str | None
    line: str | None
    """The first line of the user's code, such as `train.py:54`."""
    calls: int
    total_us: float


Measure = Literal["time", "excess", "waiting", "exposed"]
"""`excess` is the time beyond that on the rank that computes least. `waiting` is for peers."""


@dataclass(frozen=True)
class Member:
    """An operator with one set of input shapes, or a collective."""

    name: str
    shapes: str | None
    calls: int
    time_us: float


@dataclass(frozen=True)
class Makeup:
    """What a finding on a family or a device consists of."""

    measure: Measure
    total_us: float
    """Of all `member_count` members."""
    members: tuple[Member, ...]
    """The five largest."""
    member_count: int


@dataclass(frozen=True)
class Counted:
    """What a finding adds to the total saving, and the profile that the total is of."""

    profile: str
    saving_us: float


# With slots, since a report can have 100,000 of these.
@dataclass(frozen=True, slots=True)
class Finding:
    """One rule that fired on one subject, with its evidence and advice."""

    rule: str
    severity: Severity
    scope: str
    subject: str
    operator: str | None
    title: str
    message: str
    """Plain text about the first of `kernels`. It may hold text from the profile."""
    why: str
    """Markdown."""
    fix: str
    """Markdown."""
    saving_us: float | None
    """An upper bound over all calls, in the profile where the finding is worst."""
    saving_share: float | None
    """Of that profile's compute time; of its elapsed time where the saving is idle time."""
    explained_by: str | None
    """The rule that names the cause on all of its kernels."""
    folded_under: str | None
    """The fingerprint of the unexplained finding that it is shown under."""
    fingerprint: str
    conditions: tuple[Condition, ...]
    """The rule's comparisons on the first of `kernels`."""
    kernels: tuple[Occurrence, ...]
    """The worst first; at most 100 of `kernel_count`."""
    kernel_count: int
    profiles: tuple[str, ...]
    known: bool = False
    """The baseline has it too, and it is no worse."""
    waiver: str | None = None
    """The reason of the waiver that covers it."""
    location: SourceLocation | None = None
    """Where annotations land: on the kernel's code, or else on its costliest caller."""
    case: str | None = None
    """Its case, in a suite."""
    part: KernelPart | None = None
    """The part of the kernel's time that it is about. None outside kernels."""
    part_us: float | None = None
    """The time of that part over all calls, where the rule gives it."""
    saving: Saving | None = None
    """The grounds and the arithmetic of the saving on the first of `kernels`."""
    settled_by: NextCapture | None = None
    """What would give it a saving, or settle the doubt about it."""
    could_be: Severity | None = None
    """Where its rule has a grave doubt, the severity that `settled_by` could show."""
    step_share: float | None = None
    """In a whole model, its saving as a share of the elapsed time."""
    callers: tuple[Caller, ...] = ()
    """The costliest first, in the profile where the finding is worst."""
    definitions: tuple[SourceLocation, ...] = ()
    """Each place that may hold its kernel's code, by path and line."""
    makeup: Makeup | None = None
    """In the profile where the finding is worst."""
    counted: Counted | None = None
    """Its term in the total saving; in a suite, in that of its case."""

    @property
    def place(self) -> str:
        """Its subject, after its case in a suite."""
        return f"{self.case}: {self.subject}" if self.case else self.subject

    @property
    def gates(self) -> bool:
        """It counts for the gate: it is neither known nor waived."""
        return not self.known and self.waiver is None

    def fails(self, fail_on: Severity | None) -> bool:
        """Whether it fails a gate at this level. None is no gate."""
        return fail_on is not None and self.gates and RANK[self.severity] >= RANK[fail_on]


@dataclass(frozen=True)
class FixedFinding:
    """A finding of the baseline that is gone."""

    rule: str
    title: str
    subject: str
    severity: Severity
    case: str | None = None
