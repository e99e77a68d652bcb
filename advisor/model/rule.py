"""What the gate and the reports know of rules. Their conditions stay in the engine."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import pandas as pd

from advisor.model.finding import Condition
from advisor.model.severity import Severity
from advisor.support.columns import Cell

RuleStatus = Literal["fired", "passed", "not-applicable", "missing-data", "error"]
T = TypeVar("T")


@dataclass(frozen=True)
class RuleInfo:
    """A rule's place among the others, and its prose in the report's language."""

    id: str
    title: str
    why: str
    fix: str
    """Every step of it, each with the readers, chips and frameworks that it is for."""
    source: str
    explains: tuple[str, ...] = ()
    always_gates: bool = False
    """A baseline never makes it known: budgets, regressions and hardware faults."""
    always_shown: bool = False
    """Readers look for it first, so a summary names it even as a symptom or as `info`."""
    is_budget: bool = False
    variant: str = ""
    """Tells apart rules that share an id, as budgets do."""
    catch_all: bool = False
    """It is a symptom of any other rule that names a cause on the same row."""
    across_ranks: bool = False
    """Its causes may be on any rank of the same run."""
    fixed_severity: Severity | None = None
    """The severity of all its findings, where the rule or the configuration names one."""
    settled_by: tuple[str, ...] = ()
    """The groups that would give it a saving or settle its doubt, the best first."""


@dataclass(frozen=True)
class Definition(Generic[T]):
    """What a name on a rule's page stands for, and the same in words."""

    value: T
    meaning: str


@dataclass(frozen=True)
class RulePage:
    """A rule as its documentation shows it."""

    info: RuleInfo
    family: str
    scopes: tuple[str, ...]
    logic: Mapping[str, str]
    """The source of each expression, by key. A list of levels has a line for each."""
    params: Mapping[str, Definition[float]]
    shared: Mapping[str, Definition[str | None]]
    """The shared tests that it rests on, with their formulas. A trait has none."""
    thresholds: Mapping[str, Definition[float]]
    seen_in: str | None

    def summary(self) -> dict[str, object]:
        return {
            "id": self.info.id,
            "title": self.info.title,
            "family": self.family,
            "scope": list(self.scopes),
            "params": {name: param.value for name, param in self.params.items()},
            "explains": list(self.info.explains),
            "seen_in": self.seen_in,
        }


@dataclass(frozen=True)
class RuleOutcome:
    rule: RuleInfo
    status: RuleStatus
    checked: int = 0
    """Rows on which it could be decided."""
    unchecked: int = 0
    """Rows that lacked data. A rule that fired can have some too."""
    missing: tuple[str, ...] = ()
    """The metrics that they lacked."""
    needs: tuple[str, ...] = ()
    """The ids of the catalogue groups that would supply those."""
    error: str | None = None

    @property
    def id(self) -> str:
        return self.rule.id


@dataclass(frozen=True)
class Evaluation:
    """Every rule, run over every table.

    `hits` has a row for each rule and table row on which it fired:

    | Column | Meaning |
    |---|---|
    | `rule` | index into `outcomes` |
    | `scope`, `row` | the table, and the position in it |
    | `profile`, `subject`, `key` | copied from that row |
    | `saving_us` | over all calls; NaN where the rule names none |
    | `share` | the saving as a share of the profile's time |
    | `severity` | the rank, before causes take their symptoms' |
    | `at_worst` | the same, where missing data leaves it open and turns out badly |
    | `in_doubt` | the same, if a doubt that the rule has proves true; else 0 |
    | `part`, `part_us` | the part of a kernel's time, and that time over all calls; or missing |
    """

    outcomes: tuple[RuleOutcome, ...]
    hits: pd.DataFrame


@dataclass(frozen=True)
class RuleTrace:
    """A rule's outcome on one kernel."""

    id: str
    title: str
    status: RuleStatus
    conditions: tuple[Condition, ...]
    missing: tuple[str, ...]
    saving_us: float | None


@dataclass(frozen=True)
class KernelExplanation:
    """Why each rule did or did not fire on one kernel."""

    operator: str
    name: str
    profile: str
    metrics: Mapping[str, Cell]
    """Every metric that has a value, the terms of the floor among them."""
    rules: tuple[RuleTrace, ...]
