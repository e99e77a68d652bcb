"""The format of a rule file. docs/generate.py writes rule.schema.json from it."""

from typing import Annotated, Literal

from msgspec import Meta, field

from advisor.catalog.metrics import scopes
from advisor.model.severity import Severity
from advisor.support.documents import NonEmpty, Table, Version
from advisor.support.messages import Lang

RuleId = Annotated[str, Meta(pattern="^[a-z][a-z0-9]*(-[a-z0-9]+)*$", max_length=80)]
Name = Annotated[str, Meta(pattern="^[a-z][a-z0-9_]*$")]
Number = int | Annotated[float, Meta(ge=-1e300, le=1e300)]
# validation.py refuses a scope that the catalogue lacks; the list here is for editors.
ScopeName = Annotated[str, Meta(extra_json_schema={"enum": list(scopes())})]
Prose = NonEmpty | Annotated[dict[Lang, NonEmpty], Meta(min_length=1)]
Formula = str | int | float | bool
Formulas = Formula | dict[ScopeName, Formula]
"""One expression, or one for each scope."""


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
    params: dict[Name, Number] = field(default_factory=dict)
    """Named thresholds, which a configuration file can override."""
    applies: Formulas = field(default_factory=dict)
    """Rows where this is false are not applicable."""
    when: Formulas
    """The rule fires where this is true."""
    saving_us: Formulas = field(default_factory=dict)
    """An upper bound on what a fix saves, per call."""
    severity: Formulas = field(default_factory=dict)
    """A level, or an expression that gives one, in place of grading by the saving."""
    max_severity: Formulas = field(default_factory=dict)
    """A level, or an expression that gives one, which caps the grade."""
    explains: tuple[RuleId, ...] = ()
    """The rules that are its symptoms."""
    catch_all: bool = False
    """It is a symptom of whatever other rule names a cause on the same row."""
    always_gates: bool = False
    """Count for the gate even where the baseline has the same finding."""
    message: Prose
    """What was measured: plain text, with metrics and parameters in {{ }}."""
    why: Prose | None = None
    """Why it matters, in Markdown."""
    fix: Prose | None = None
    """What to change, in Markdown."""
    source: str = ""
    """Where the thresholds come from."""
    seen_in: Literal["real", "published", "synthetic"] | None = None
    """The best data that it was tested on: a real capture, a published case, or synthetic data."""
    tests: tuple[RuleTest, ...] = ()
