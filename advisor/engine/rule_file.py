"""The format of a rule file. docs/generate.py writes rule.schema.json from it."""

from typing import Annotated, Literal

from msgspec import Meta, field

from advisor.catalog.metrics import scopes
from advisor.model.finding import Grounds, KernelPart
from advisor.model.severity import Severity
from advisor.support.documents import NonEmpty, Table, Version
from advisor.support.messages import Lang

RuleId = Annotated[str, Meta(pattern="^[a-z][a-z0-9]*(-[a-z0-9]+)*$", max_length=80)]
RuleOrTag = Annotated[str, Meta(pattern="^(tag:)?[a-z][a-z0-9]*(-[a-z0-9]+)*$", max_length=84)]
Name = Annotated[str, Meta(pattern="^[a-z][a-z0-9_]*$")]
Number = int | Annotated[float, Meta(ge=-1e300, le=1e300)]
# validation.py refuses a scope that the catalogue lacks; the list here is for editors.
ScopeName = Annotated[str, Meta(extra_json_schema={"enum": list(scopes())})]
Prose = NonEmpty | Annotated[dict[Lang, NonEmpty], Meta(min_length=1)]
Formula = str | int | float | bool
Formulas = Formula | dict[ScopeName, Formula]
"""One expression, or one for each scope."""


class Param(Table, frozen=True):
    """A parameter with its description."""

    value: Number
    en: str = ""
    """What it decides, in English."""
    zh: str = ""
    """The same in Chinese."""


class Level(Table, frozen=True):
    """One of a list of levels, of which the first that holds is taken."""

    level: Severity
    when: NonEmpty | None = None
    """The last level, and no other, has no condition."""

    def __str__(self) -> str:
        return f"{self.level} when {' '.join(self.when.split())}" if self.when else self.level


Levels = Formula | Annotated[tuple[Level, ...], Meta(min_length=1, max_length=16)]
"""A level, a list of them, or an expression that gives one."""


class Estimate(Table, frozen=True):
    """One of a list of savings, of which the first that holds and has a value is taken."""

    grounds: Grounds
    us: NonEmpty
    """An upper bound on what a fix saves, per call."""
    when: NonEmpty | None = None

    def __str__(self) -> str:
        condition = f" when {self.when}" if self.when else ""
        return " ".join(f"{self.grounds}: {self.us}{condition}".split())


Estimates = Formula | Annotated[tuple[Estimate, ...], Meta(min_length=1, max_length=8)]
"""A list of savings with their grounds, or one expression."""


class Step(Table, frozen=True):
    """A piece of a fix, in Markdown. It is left out wherever it is known not to fit."""

    en: str = ""
    zh: str = ""
    reader: Literal["author", "caller"] | None = None
    """It is for a kernel's author, or for the caller of a library's kernel."""
    framework: Literal["torch_npu", "mindspore"] | None = None
    needs: tuple[NonEmpty, ...] = ()
    """Features that the chip must have, by their names in the catalogue."""
    when: NonEmpty | None = None
    """It is shown only where this is true."""
    alone: bool = False
    """Where it is shown, the steps without this are not."""


class RuleTest(Table, frozen=True):
    """One row of metrics, and what the rule should make of it."""

    name: str
    given: dict[str, str | int | float | bool | None]
    """Metrics of one row. Pipe metrics and formulas are derived from them."""
    fires: bool | Literal["unknown"]
    """`unknown` expects missing data."""
    scope: ScopeName | None = None
    """By default, the rule's first."""
    severity: Severity | None = None
    """Expected where the row is the whole profile."""
    saving_us: Annotated[float, Meta(ge=0, le=1e300)] | None = None
    """Expected over all calls, within 1%."""
    grounds: Grounds | Literal["none"] | None = None
    """Expected of the saving. `none` expects no saving."""
    part: KernelPart | None = None
    doubt: bool | None = None
    """Whether a grave doubt is expected."""
    says: str = ""
    """Text that the message contains."""


class RuleFile(Table, frozen=True, kw_only=True):
    """A condition over metrics, how to grade it, and what to say about it."""

    version: Version = 1
    """The format of this file."""
    id: RuleId
    scope: ScopeName | Annotated[tuple[ScopeName, ...], Meta(min_length=1)] = "kernel"
    """The tables that it judges."""
    title: Prose
    """One line of plain text."""
    params: dict[Name, Number | Param] = field(default_factory=dict)
    """Named numbers, which a configuration file can override."""
    retired_params: tuple[Name, ...] = ()
    """Parameters that it once had. A configuration that sets one still opens, with a note."""
    let: Annotated[dict[Name, Formula], Meta(max_length=64)] = field(default_factory=dict)
    """Names for parts of the expressions. Each can use those before it."""
    applies: Formulas = field(default_factory=dict)
    """Rows where this is false are not applicable."""
    when: Formulas
    """The rule fires where this is true."""
    part: Formulas = field(default_factory=dict)
    """The part of a kernel's time that it is about, or an expression that gives one."""
    part_us: Formulas = field(default_factory=dict)
    """The time of that part, per call. It ranks findings, and grades those without a saving."""
    saving_us: Estimates | dict[ScopeName, Estimates] = field(default_factory=dict)
    """An upper bound on what a fix saves, per call: a list with grounds, or an expression."""
    doubt: Formulas = field(default_factory=dict)
    """Where this is true, a finding may be grave, which makes the verdict incomplete."""
    settled_by: tuple[NonEmpty, ...] = ()
    """The metric groups that would give a saving or settle the doubt, the best first."""
    severity: Levels | dict[ScopeName, Levels] = field(default_factory=dict)
    """A level, a list of levels with conditions, or an expression; in place of grading."""
    max_severity: Levels | dict[ScopeName, Levels] = field(default_factory=dict)
    """A level, a list of levels with conditions, or an expression, which caps the grade."""
    explains: tuple[RuleOrTag, ...] = ()
    """The rules that are its symptoms, by id or as tag:NAME."""
    explained_by: tuple[RuleOrTag, ...] = ()
    """The rules that it is a symptom of, by id or as tag:NAME."""
    tags: tuple[RuleId, ...] = ()
    """Names for groups of rules, for `explains` and `explained_by`."""
    catch_all: bool = False
    """It is a symptom of whatever other rule names a cause on the same row."""
    across_ranks: bool = False
    """On a device, its causes may be on any rank of the same run."""
    always_gates: bool = False
    """Count for the gate even where the baseline has the same finding."""
    always_shown: bool = False
    """The report's summary names it wherever it fires, even as a symptom or as `info`."""
    message: Prose
    """What was measured: plain text, with metrics and parameters in {{ }}."""
    why: Prose | None = None
    """Why it matters, in Markdown."""
    fix: (
        Prose | Annotated[tuple[Step | NonEmpty, ...], Meta(min_length=1, max_length=32)] | None
    ) = None
    """What to change, in Markdown: one text, or a list of steps and of names of shared steps."""
    source: str = ""
    """Where the thresholds come from."""
    seen_in: Literal["real", "published", "synthetic"] | None = None
    """The best data that it was tested on: a real capture, a published case, or synthetic data."""
    tests: tuple[RuleTest, ...] = ()
