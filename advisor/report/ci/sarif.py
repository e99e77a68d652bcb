"""SARIF 2.1.0, within what GitHub code scanning demands and keeps."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Final
from urllib.parse import quote

from advisor.model.result import Result
from advisor.model.rule import RuleInfo
from advisor.model.settings import SourceLocation
from advisor.model.version import __version__
from advisor.report.ci.alerts import (
    INCOMPLETE,
    MAX_ALERTS,
    UNMAPPED,
    Alert,
    alerts,
    left_out_text,
    shortened,
    step_text,
    verdict_text,
)
from advisor.report.ci.json import to_json
from advisor.support.messages import Lang, translate
from advisor.support.text import printable

_SCHEMA: Final = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_MAX_DESCRIPTION: Final = 1024
_MOST_FIXES: Final = 3
_BRACKET: Final = re.compile(r"(\\*)([\[\]])")


def render(result: Result) -> str:
    incomplete = result.verdict == "incomplete"
    results = [_incomplete(result)] if incomplete else []
    results += [_result(alert, compared=bool(result.baseline)) for alert in alerts(result)]
    rules = {rule.id: rule for rule in _rules(result)}
    driver = {
        "name": "advisor",
        "semanticVersion": __version__,
        "rules": [_descriptor(rule) for rule in rules.values()],
    }
    invocation = {
        "executionSuccessful": not incomplete,
        "exitCode": result.exit_code,
        "toolExecutionNotifications": list(_notifications(result, len(results) - MAX_ALERTS)),
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "results": results[:MAX_ALERTS],
        "properties": {"verdict": result.verdict},
    }
    return to_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rules(result: Result) -> Iterator[RuleInfo]:
    """Each with the fixes that its findings have, since other steps do not fit this run."""
    fixes: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for finding in result.findings:
        fixes[finding.rule][finding.fix] = None
    for outcome in result.rules:
        yield replace(outcome.rule, fix="\n\n---\n\n".join(list(fixes[outcome.id])[:_MOST_FIXES]))
    if result.verdict == "incomplete":
        yield _incomplete_rule(result.settings.lang)


def _incomplete_rule(lang: Lang) -> RuleInfo:
    title, why, fix = (translate(f"ci.incomplete.{part}", lang) for part in ("title", "why", "fix"))
    return RuleInfo(INCOMPLETE, title, why, fix, source="")


def _descriptor(rule: RuleInfo) -> dict[str, Any]:
    # GitHub refuses empty strings, and a user's rule may have no prose.
    title = printable(rule.title).strip() or rule.id
    why = printable(" ".join(rule.why.split())) or title
    prose = printable(f"{rule.why.strip()}\n\n{rule.fix.strip()}", keep="\n").strip() or title
    return {
        "id": rule.id,
        "shortDescription": {"text": shortened(title, _MAX_DESCRIPTION)},
        "fullDescription": {"text": shortened(why, _MAX_DESCRIPTION)},
        "help": {"text": prose, "markdown": prose},
        "properties": {"tags": ["performance"]},
    }


def _result(alert: Alert, *, compared: bool) -> dict[str, Any]:
    finding = alert.finding
    entry = _entry(finding.rule, alert.level, alert.text, finding.location, finding.fingerprint)
    entry["properties"] = {
        "severity": finding.severity,
        "scope": finding.scope,
        "subject": alert.subject,
        "saving_us": finding.saving_us,
    }
    if finding.case:
        entry["properties"]["case"] = printable(finding.case)
    if compared:
        entry["baselineState"] = "unchanged" if finding.known else "new"
    if finding.waiver is not None:
        entry["suppressions"] = [{"kind": "external", "justification": printable(finding.waiver)}]
    return entry


def _incomplete(result: Result) -> dict[str, Any]:
    """An incomplete verdict as a result, without which code scanning would show a clean run."""
    level = "error" if result.exit_code else "warning"
    return _entry(INCOMPLETE, level, verdict_text(result), None, INCOMPLETE)


def _entry(
    rule: str, level: str, text: str, location: SourceLocation | None, fingerprint: str
) -> dict[str, Any]:
    location = location or UNMAPPED
    line = location.line
    physical = {
        "artifactLocation": {"uri": quote(location.path, errors="replace")},
        "region": {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": 1},
    }
    return {
        "ruleId": rule,
        "level": level,
        "message": _message(text),
        "locations": [{"physicalLocation": physical}],
        # GitHub reads this key alone, and would otherwise hash a line that many findings share.
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
        # SARIF wants this on every result of a run or on none.
        "suppressions": [],
    }


def _notifications(result: Result, left_out: int) -> Iterator[dict[str, Any]]:
    lang = result.settings.lang
    if step := step_text(result):
        yield {"level": "note", "message": _message(step)}
    for note in result.notes:
        text = printable(note.text(lang))
        yield {"level": "warning" if note.hides else "note", "message": _message(text)}
    if left_out > 0:
        yield {"level": "warning", "message": _message(left_out_text(left_out, lang))}


def _message(text: str) -> dict[str, str]:
    """A message with its braces and brackets escaped, which SARIF reads as markup."""
    return {"text": _BRACKET.sub(r"\1\1\\\2", text.replace("{", "{{").replace("}", "}}"))}
