"""What `advisor rules` does."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from msgspec import Struct

from advisor.baseline.compare import compare_test_row
from advisor.catalog.thresholds import Thresholds
from advisor.engine.loading import load_rules
from advisor.engine.pages import page_of
from advisor.engine.rule import Rule
from advisor.engine.rule_file import RuleId
from advisor.engine.selftest import run_rule_tests
from advisor.metrics.derive import complete_rows
from advisor.model.comparison import REGRESSION
from advisor.model.rule import RulePage
from advisor.model.settings import Settings
from advisor.pipeline.check import regression_rule
from advisor.support.columns import with_columns
from advisor.support.documents import fits
from advisor.support.errors import ConfigError, problem
from advisor.support.files import write_atomically
from advisor.support.messages import Message
from advisor.support.resources import SCHEMAS, bundled
from advisor.support.yaml_files import place_of


class TestReport(Struct, frozen=True):
    passed: int
    failed: int
    failures: Sequence[Message]
    """Each as `file:line: test: what happened`."""
    untested: Sequence[str]


def rule_pages(settings: Settings) -> list[RulePage]:
    return [page_of(rule, settings.lang) for rule in load_rules(settings.rule_dirs)]


def checked_rules(places: Sequence[Path], settings: Settings) -> list[Rule]:
    """The rules in these places, or every rule. Either way they are checked among all."""
    rules = load_rules([*settings.rule_dirs, *places], recheck=places or [bundled("rules")])
    roots = [place.resolve() for place in places]
    return [r for r in rules if not roots or any(r.path.resolve().is_relative_to(p) for p in roots)]


def run_tests(rules: Sequence[Rule]) -> TestReport:
    results = [
        result
        for rule in rules
        for result in run_rule_tests(rule, _compared if rule.id == REGRESSION else complete_rows)
    ]
    if not results:
        raise ConfigError(problem("the-rules"), "no-rule-tests")
    failed = [result for result in results if result.failures]
    failures = [
        problem(
            "test-failed",
            place=place_of(one.rule.path, ("tests", one.index)),
            name=one.name,
            failure=failure,
        )
        for one in failed
        for failure in one.failures
    ]
    untested = [rule.id for rule in rules if not rule.file.tests]
    return TestReport(len(results) - len(failed), len(failed), failures, untested)


def _compared(
    scope: str, frame: pd.DataFrame, given: Mapping[str, Any], limits: Thresholds
) -> pd.DataFrame:
    """The row of a test of `regression`, from a real comparison where the test gives two times."""
    if {"base_us", "duration_us"} <= set(given):
        frame = with_columns(compare_test_row(given, regression_rule(Settings())), given)
    return complete_rows(scope, frame, given, limits)


def start_rule(rule_id: str, folder: Path) -> Path:
    """Writes an example rule, and beside it the schema that editors check it against."""
    if not fits(rule_id, RuleId):
        raise ConfigError(rule_id, "not-a-rule-id")
    path = folder / f"{rule_id}.yaml"
    exists = os.path.lexists(path)
    if exists or any(rule.id == rule_id for rule in load_rules([])):
        raise ConfigError(path if exists else rule_id, "rule-exists")
    example = (bundled("templates") / "new-rule.yaml").read_text(encoding="utf-8")
    schema = (SCHEMAS / "rule.schema.json").read_text(encoding="utf-8")
    beside = folder / "rule.schema.json"
    if not os.path.lexists(beside) or _has_title(beside, json.loads(schema)["title"]):
        write_atomically(beside, schema)
    write_atomically(path, example.replace("id: new-rule", f'id: "{rule_id}"'))
    return path


def _has_title(path: Path, title: str) -> bool:
    """Whether the file is a JSON Schema with this title."""
    try:
        return path.is_file() and json.loads(path.read_bytes())["title"] == title
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return False
