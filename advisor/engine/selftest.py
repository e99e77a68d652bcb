"""Runs the tests that a rule carries in its own file."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.metrics import scope_kinds
from advisor.catalog.thresholds import Thresholds, thresholds
from advisor.engine.evaluation import Engine
from advisor.engine.evidence import Evidence
from advisor.engine.rule import Rule
from advisor.engine.rule_file import RuleTest
from advisor.model.settings import Settings
from advisor.model.severity import SEVERITIES
from advisor.support.columns import numbers, texts, with_columns
from advisor.support.errors import problem
from advisor.support.messages import Message

Derive = Callable[[str, pd.DataFrame, Mapping[str, Any], Thresholds], pd.DataFrame]
"""Completes a scope's table, keeping the columns that were given."""


class RuleTestResult(Struct, frozen=True):
    rule: Rule
    index: int
    name: str
    failures: tuple[Message, ...]


def run_rule_tests(rule: Rule, derive: Derive) -> list[RuleTestResult]:
    return [
        RuleTestResult(rule, index, test.name, tuple(_failures(rule, test, derive)))
        for index, test in enumerate(rule.file.tests)
    ]


def _failures(rule: Rule, test: RuleTest, derive: Derive) -> Iterator[Message]:
    scope = test.scope or rule.scopes[0]
    limits = thresholds(Settings())  # a test means the same under every configuration
    engine = Engine([rule], {scope: _table(scope, test.given, derive, limits)}, limits)
    evaluation = engine.evaluation("en")
    outcome = evaluation.outcomes[0]
    fires = {"fired": True, "missing-data": "unknown", "error": "error"}.get(outcome.status, False)
    if fires != test.fires:
        detail = outcome.error or ", ".join(outcome.missing)
        actual = f"{outcome.status} {detail}".rstrip()
        yield problem("test-fires", expected=str(test.fires).lower(), actual=actual)
    elif fires is True:
        yield from _finding_failures(test, scope, engine, evaluation.hits)


def _finding_failures(
    test: RuleTest, scope: str, engine: Engine, hits: pd.DataFrame
) -> Iterator[Message]:
    severity, saving = SEVERITIES[hits["severity"].iloc[0]], float(hits["saving_us"].iloc[0])
    if test.severity and test.severity != severity:
        yield problem("test-severity", expected=test.severity, actual=severity)
    if test.saving_us is not None and not math.isclose(saving, test.saving_us, rel_tol=0.01):
        yield problem("test-saving", expected=test.saving_us, actual=saving)
    in_each_language = [Evidence(engine, "en"), Evidence(engine, "zh")]
    worked_out = in_each_language[0].savings(0, scope, np.array([0]))[0]
    found = {
        "part": texts(hits, "part")[0],
        "grounds": worked_out.grounds if worked_out else "none",
        "doubt": bool(hits["in_doubt"].iloc[0] > hits["severity"].iloc[0]),
    }
    for key, actual in found.items():
        if (expected := getattr(test, key)) not in (None, actual):
            words = {"expected": str(expected).lower(), "actual": str(actual).lower()}
            yield problem("test-differs", name=key, **words)
    said = [evidence.messages(0, scope, np.array([0]))[0] for evidence in in_each_language]
    errors = dict.fromkeys(error for one in in_each_language for error in one.errors.values())
    yield from (problem("text", text=error) for error in errors)
    if not any(test.says in message for message in said):
        yield problem("test-says", expected=test.says, actual=said[0])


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
