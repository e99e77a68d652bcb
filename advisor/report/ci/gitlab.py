"""GitLab Code Quality: one JSON array."""

from typing import Any, Final

from advisor.model.result import Result
from advisor.model.settings import SourceLocation
from advisor.report.ci.alerts import (
    INCOMPLETE,
    MAX_ALERTS,
    UNMAPPED,
    Alert,
    alerts,
    left_out_text,
    verdict_text,
)
from advisor.report.ci.json import to_json

_SEVERITIES: Final = {"high": "critical", "medium": "major", "low": "minor", "info": "info"}


def render(result: Result) -> str:
    found = alerts(result)
    entries = [_finding(alert) for alert in found[:MAX_ALERTS]]
    if result.verdict == "incomplete":
        severity = "blocker" if result.exit_code else "major"
        entries.insert(0, _entry(INCOMPLETE, verdict_text(result), severity, INCOMPLETE))
    if len(found) > MAX_ALERTS:
        text = left_out_text(len(found) - MAX_ALERTS, result.settings.lang)
        entries.append(_entry("left-out", text, "info", "left-out"))
    return to_json(entries)


def _finding(alert: Alert) -> dict[str, Any]:
    finding = alert.finding
    # Known and waived findings stay, or GitLab would list them as fixed.
    severity = _SEVERITIES[finding.severity if finding.gates else "info"]
    return _entry(finding.rule, alert.text, severity, finding.fingerprint, finding.location)


def _entry(
    rule: str, text: str, severity: str, fingerprint: str, location: SourceLocation | None = None
) -> dict[str, Any]:
    location = location or UNMAPPED
    return {
        "description": text,
        "check_name": rule,
        "fingerprint": fingerprint,
        "severity": severity,
        "location": {"path": location.path, "lines": {"begin": location.line}},
    }
