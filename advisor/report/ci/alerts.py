"""A result as the flat list that CI systems take: causes, with their symptoms folded in."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final, Literal

from msgspec import Struct

from advisor.model.finding import Finding
from advisor.model.result import Result
from advisor.model.settings import SourceLocation
from advisor.model.severity import RANK, Severity
from advisor.report.view import code, steps
from advisor.report.view.words import Translator
from advisor.support import units
from advisor.support.messages import Lang, translate
from advisor.support.text import printable

Level = Literal["error", "warning", "note"]

MAX_ALERTS: Final = 5000
"""GitHub keeps no more results of a SARIF run, and no reader gets further in the other formats."""
UNMAPPED: Final = SourceLocation("advisor.toml")
"""For formats that need a file. A profile's own path would change with every capture."""
INCOMPLETE: Final = "incomplete"
"""The rule id and fingerprint under which an incomplete verdict is reported."""

_MAX_SUBJECT: Final = 200
_MAX_TEXT: Final = 3000


class Alert(Struct, frozen=True):
    """A finding as a CI system shows it."""

    finding: Finding
    fails: bool
    """It makes the verdict `fail`."""
    level: Level
    subject: str
    text: str
    """One printable line, which starts with the subject."""


def alerts(result: Result) -> list[Alert]:
    """The alerts: those that fail the gate first, and otherwise in rank order."""
    causes = {finding.fingerprint: finding for finding in result.findings}
    symptoms = defaultdict(list)
    shown = []
    for finding in result.findings:
        cause = causes.get(finding.folded_under or "")
        # Folding must never hide what fails the gate.
        if cause and cause.fails(result.settings.fail_on) >= finding.fails(result.settings.fail_on):
            symptoms[cause.fingerprint].append(finding.rule)
        else:
            shown.append(finding)
    found = (_alert(finding, symptoms[finding.fingerprint], result) for finding in shown)
    return sorted(found, key=lambda alert: not alert.fails)


def verdict_text(result: Result) -> str:
    """The verdict as a sentence, with the reasons where it is `incomplete`."""
    settings = result.settings
    verdict = translate(f"ci.verdict.{result.verdict}", settings.lang, level=settings.fail_on)
    reasons = blind_spots(result) if result.verdict == "incomplete" else []
    return shortened(" ".join([verdict, *_unpassed_cases(result), *reasons]), _MAX_TEXT)


def step_text(result: Result) -> str | None:
    """The sentence on what bounds the step of a whole model."""
    return steps.summary(result, Translator(result.settings.lang))


def _unpassed_cases(result: Result) -> Iterator[str]:
    for verdict in ("fail", "incomplete"):
        if names := [printable(case.name) for case in result.cases if case.verdict == verdict]:
            listed = shortened(", ".join(names), _MAX_TEXT // 3)
            yield translate(f"ci.cases.{verdict}", result.settings.lang, cases=listed)


def blind_spots(result: Result) -> list[str]:
    """The texts of the notes that could hide a finding that counts."""
    settings = result.settings
    return [
        printable(note.text(settings.lang))
        for note in result.notes
        if note.hides and _reaches(note.hides, settings.fail_on or "low")
    ]


def left_out_text(count: int, lang: Lang) -> str:
    return translate("ci.left-out", lang, count=count)


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 3] + "..."


def _reaches(severity: Severity, level: Severity) -> bool:
    return RANK[severity] >= RANK[level]


def _level(finding: Finding, result: Result) -> Level:
    """The alert's level. An error fails the gate or, without one, would fail it at `high`."""
    if not finding.gates:
        return "note"
    if finding.fails(result.settings.fail_on or "high"):
        return "error"
    return "warning" if _reaches(finding.severity, "medium") else "note"


def _alert(finding: Finding, symptoms: Sequence[str], result: Result) -> Alert:
    lang, tr = result.settings.lang, Translator(result.settings.lang)
    subject = shortened(printable(finding.place), _MAX_SUBJECT)
    parts = [translate("ci.finding", lang, subject=subject, message=finding.message)]
    if finding.saving_us:
        parts.append(translate("ci.saving", lang, saving=units.duration(finding.saving_us)))
    if symptoms:
        parts.append(translate("ci.symptoms", lang, rules=", ".join(dict.fromkeys(symptoms))))
    # The alert lands on the first candidate, and must name the others.
    places = [code.definition(finding, tr, 20)] if len(finding.definitions) > 1 else []
    places.append(code.first_callers(finding, tr, 3))
    parts += [translate("ci.sentence", lang, text=place) for place in places if place]
    if finding.known:
        parts.append(translate("ci.known", lang))
    if finding.waiver is not None:
        parts.append(translate("ci.waived", lang, reason=finding.waiver))
    text = shortened(printable(" ".join(parts)), _MAX_TEXT)
    return Alert(
        finding, finding.fails(result.settings.fail_on), _level(finding, result), subject, text
    )
