"""The judgements that belong to no single rule. data/policy.yaml explains each."""

from functools import cache

import msgspec

from advisor.model.severity import Severity
from advisor.support.documents import Table
from advisor.support.resources import DATA, load_builtin


class Level(Table, frozen=True):
    """One way to reach a severity."""

    severity: Severity
    loss: str
    """An expression."""
    share: str
    """The name of a threshold."""
    loss_by_scope: dict[str, str] = msgspec.field(default_factory=dict)
    scope: str | None = None
    where: str = "true"
    """An expression."""
    across_subjects: bool = False


class Grading(Table, frozen=True):
    levels: tuple[Level, ...]
    ceilings: dict[str, str]
    """By scope, an expression that gives a severity."""
    ceilings_by_seen_in: dict[str, Severity]


class Completeness(Table, frozen=True):
    ceiling: str
    """An expression that gives a severity."""


class Timeline(Table, frozen=True):
    chain_families: tuple[str, ...]
    kept_sequences: int
    kept_callers: int


class Comparison(Table, frozen=True):
    overhead_families: tuple[str, ...]
    filler_words: frozenset[str]


class Policy(Table, frozen=True):
    grading: Grading
    completeness: Completeness
    timeline: Timeline
    comparison: Comparison


@cache
def policy() -> Policy:
    return msgspec.convert(load_builtin(DATA / "policy.yaml"), Policy)
