"""JUnit XML: a case for each finding, each rule that found nothing, and the gate itself."""

from collections import Counter
from collections.abc import Iterator
from typing import Final, Literal
from xml.etree import ElementTree

from msgspec import Struct

from advisor.catalog.metrics import groups
from advisor.model.result import Result
from advisor.model.rule import RuleOutcome
from advisor.report.ci.alerts import (
    MAX_ALERTS,
    Alert,
    alerts,
    blind_spots,
    left_out_text,
    shortened,
    step_text,
    verdict_text,
)
from advisor.support import units
from advisor.support.messages import Lang, translate
from advisor.support.text import printable

_KERNELS_SHOWN: Final = 5
_MAX_KERNEL_NAME: Final = 200


class _Case(Struct, frozen=True):
    rule: str
    name: str
    outcome: Literal["failure", "error", "skipped"] | None = None
    message: str = ""
    details: str = ""
    file: str | None = None


def render(result: Result) -> str:
    cases = list(_cases(result))
    outcomes = Counter(case.outcome for case in cases)
    totals = {
        "name": "advisor",
        "tests": str(len(cases)),
        "failures": str(outcomes["failure"]),
        "errors": str(outcomes["error"]),
        "time": "0",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, skipped=str(outcomes["skipped"]))
    properties = ElementTree.SubElement(suite, "properties")
    ElementTree.SubElement(properties, "property", name="verdict", value=result.verdict)
    if step := step_text(result):
        ElementTree.SubElement(properties, "property", name="step", value=step)
    seen: Counter[tuple[str, str]] = Counter()
    for case in cases:
        # GitLab keeps only the first of cases that share a name.
        seen[case.rule, case.name] += 1
        suite.append(_element(case, seen[case.rule, case.name]))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _element(case: _Case, occurrence: int) -> ElementTree.Element:
    name = printable(case.name if occurrence == 1 else f"{case.name} #{occurrence}")
    element = ElementTree.Element("testcase", classname=f"advisor.{case.rule}", name=name, time="0")
    if case.file:
        element.set("file", printable(case.file))
    # Jenkins shows the attribute, and GitLab the text.
    text = printable(f"{case.message}\n\n{case.details}".strip(), keep="\n")
    if case.outcome:
        ElementTree.SubElement(element, case.outcome, message=printable(case.message)).text = text
    elif text:
        ElementTree.SubElement(element, "system-out").text = text
    return element


def _cases(result: Result) -> Iterator[_Case]:
    lang = result.settings.lang
    found = alerts(result)
    yield from (_finding(alert, lang) for alert in found[:MAX_ALERTS])
    if len(found) > MAX_ALERTS:
        yield _Case("gate", "left-out", "skipped", left_out_text(len(found) - MAX_ALERTS, lang))
    yield from (_rule(outcome, lang) for outcome in result.rules if outcome.status != "fired")
    yield from (_completeness(case.result, f"completeness: {case.name}") for case in result.cases)
    yield _completeness(result, "completeness")


def _finding(alert: Alert, lang: Lang) -> _Case:
    finding = alert.finding
    kernels = (
        translate(
            "ci.kernel",
            lang,
            name=shortened(printable(f"{row.name} {row.shapes or ''}".strip()), _MAX_KERNEL_NAME),
            calls=row.calls,
            duration=units.duration(row.duration_us),
        )
        for row in finding.kernels[:_KERNELS_SHOWN]
        if row.duration_us is not None
    )
    return _Case(
        rule=finding.rule,
        # The rule is repeated because GitLab's merge request widget lists names alone.
        name=f"{finding.rule}: {alert.subject}",
        outcome="failure" if alert.fails else None if finding.gates else "skipped",
        message=f"[{finding.severity}] {alert.text}",
        details="\n".join([*kernels, "", finding.fix if alert.fails else ""]).strip(),
        file=finding.location.path if finding.location else None,
    )


def _rule(outcome: RuleOutcome, lang: Lang) -> _Case:
    name = f"{outcome.id} {outcome.rule.variant}".strip()
    if outcome.status == "error":
        return _Case(outcome.id, name, "error", outcome.error or outcome.status)
    if outcome.status == "passed":
        return _Case(outcome.id, name)
    parts = [translate(f"ci.rule.{outcome.status}", lang, metrics=", ".join(outcome.missing))]
    options = dict.fromkeys(filter(None, (groups()[group].option for group in outcome.needs)))
    if options:
        parts.append(translate("ci.rule.capture", lang, options="; ".join(options)))
    return _Case(outcome.id, name, "skipped", " ".join(parts))


def _completeness(result: Result, name: str) -> _Case:
    if result.verdict == "incomplete":
        return _Case("gate", name, "error", verdict_text(result))
    reasons = " ".join(blind_spots(result))
    return _Case("gate", name, "skipped" if reasons else None, reasons)
