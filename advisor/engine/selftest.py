"""Runs the tests that a rule carries in its own file."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from advisor.catalog.metrics import scope_kinds
from advisor.catalog.thresholds import Thresholds, thresholds
from advisor.engine.evaluation import Engine
from advisor.engine.evidence import Narrator
from advisor.engine.rule import Rule
from advisor.model.settings import Settings
from advisor.model.severity import SEVERITIES
from advisor.support.columns import numbers, with_columns

Derive = Callable[[str, pd.DataFrame, Mapping[str, Any], Thresholds], pd.DataFrame]
"""Completes a scope's table, keeping the columns that were given."""


@dataclass(frozen=True)
class RuleTestResult:
    rule: Rule
    index: int
    name: str
    failures: tuple[str, ...]


def run_rule_tests(rule: Rule, derive: Derive) -> list[RuleTestResult]:
    return [
        RuleTestResult(rule, index, test["name"], tuple(_failures(rule, test, derive)))
        for index, test in enumerate(rule.document.get("tests", ()))
    ]


def _failures(rule: Rule, test: Mapping[str, Any], derive: Derive) -> Iterator[str]:
    scope = test.get("scope", rule.scopes[0])
    limits = thresholds(Settings())  # a test means the same under every configuration
    engine = Engine([rule], {scope: _table(scope, test["given"], derive, limits)}, limits)
    evaluation = engine.evaluation("en")
    outcome = evaluation.outcomes[0]
    fires = {"fired": True, "missing-data": "unknown", "error": "error"}.get(outcome.status, False)
    if fires != test["fires"]:
        detail = outcome.error or ", ".join(outcome.missing)
        expected = str(test["fires"]).lower()
        yield f"expected fires: {expected}, but it was {outcome.status} {detail}".rstrip()
    elif fires is True:
        yield from _finding_failures(test, scope, engine, evaluation.hits)


def _finding_failures(
    test: Mapping[str, Any], scope: str, engine: Engine, hits: pd.DataFrame
) -> Iterator[str]:
    severity, saving = SEVERITIES[hits["severity"].iloc[0]], float(hits["saving_us"].iloc[0])
    if test.get("severity", severity) != severity:
        yield f"expected severity {test['severity']}, but it was {severity}"
    if "saving_us" in test and not math.isclose(saving, test["saving_us"], rel_tol=0.01):
        yield f"expected a saving of {test['saving_us']} us, but it was {saving:.6g}"
    narrators = [Narrator(engine, "en"), Narrator(engine, "zh")]
    said = [narrator.messages(0, scope, np.array([0]))[0] for narrator in narrators]
    yield from dict.fromkeys(error for one in narrators for error in one.errors.values())
    if not any(test.get("says", "") in message for message in said):
        yield f"expected the message to say {test['says']!r}, but it was {said[0]!r}"


def _table(
    scope: str, given: Mapping[str, Any], derive: Derive, limits: Thresholds
) -> pd.DataFrame:
    """One row that is the whole profile, on the AI Core, unless the test says otherwise."""
    kinds = scope_kinds(scope)
    columns: dict[str, Any] = {
        name: np.array([value], dtype=object if kinds[name] == "text" else np.float64)
        for name, value in given.items()
    }
    frame = pd.DataFrame(
        {"profile": [0], "subject": ["test"], "name": ["test"], "key": ["test"], "calls": [1.0]}
        | columns
    )
    with np.errstate(all="ignore"):
        total = columns.get("total_us", numbers(frame, "calls") * numbers(frame, "duration_us"))
        reference = total / columns.get("share", 1)
    defaults = {"total_us": total, "reference_us": reference, "share": [1.0]}
    if scope == "kernel":
        defaults["runs_on"] = np.array(["ai_core"], dtype=object)
    absent = {name: value for name, value in defaults.items() if name not in columns}
    return derive(scope, with_columns(frame, absent), columns, limits)
