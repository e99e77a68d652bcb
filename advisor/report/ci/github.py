"""GitHub Actions annotations, as workflow commands."""

from collections import Counter
from typing import Final

from advisor.model.result import Result
from advisor.report.ci.alerts import (
    Alert,
    alerts,
    left_out_text,
    shortened,
    step_text,
    verdict_text,
)
from advisor.support.messages import translate
from advisor.support.text import printable

_COMMANDS: Final = {"error": "error", "warning": "warning", "note": "notice"}
_PER_LEVEL: Final = 10
"""A step shows no more annotations of one level."""
_MAX_TITLE: Final = 255
_IN_MESSAGE: Final = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_IN_PROPERTY: Final = _IN_MESSAGE | {ord(":"): "%3A", ord(","): "%2C"}


def render(result: Result) -> str:
    closing = "notice"
    if result.verdict == "incomplete":
        closing = "error" if result.exit_code else "warning"
    used = Counter([closing])
    lines = []
    found = alerts(result)
    counted = [alert for alert in found if alert.finding.gates]
    for alert in counted:
        command = _COMMANDS[alert.level]
        used[command] += 1
        if used[command] <= _PER_LEVEL:
            lines.append(_annotation(command, alert))
    summary = _summary(result, len(counted) - len(lines), len(found) - len(counted))
    return "".join([*lines, _command(closing, {"title": f"advisor: {result.verdict}"}, summary)])


def _summary(result: Result, left_out: int, accepted: int) -> str:
    lang = result.settings.lang
    parts = list(filter(None, (verdict_text(result), step_text(result))))
    if left_out:
        parts.append(left_out_text(left_out, lang))
    if accepted:
        parts.append(translate("ci.accepted", lang, count=accepted))
    return " ".join(parts)


def _annotation(command: str, alert: Alert) -> str:
    finding = alert.finding
    properties = {}
    if finding.location:
        properties = {"file": finding.location.path, "line": str(finding.location.line)}
    where = f" [{finding.case}]" if finding.case else ""
    title = printable(f"{finding.rule} ({finding.severity}){where}: {finding.title}")
    advice = shortened(printable(" ".join(finding.fix.strip().split("\n\n")[0].split())), 1000)
    message = f"{alert.text}\n{advice}".rstrip()
    return _command(command, properties | {"title": shortened(title, _MAX_TITLE)}, message)


def _command(command: str, properties: dict[str, str], message: str) -> str:
    pairs = (f"{key}={value.translate(_IN_PROPERTY)}" for key, value in properties.items())
    return f"::{command} {','.join(pairs)}::{message.translate(_IN_MESSAGE)}\n"
