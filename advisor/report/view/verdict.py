"""The first line of a report: how the run is doing, and what a good result leaves out."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from advisor.model.finding import Finding
from advisor.model.result import Result
from advisor.model.severity import RANK
from advisor.report.view import suite
from advisor.report.view.overview import group_title, is_on_rounds, places_of
from advisor.report.view.words import Badge, Translator, elide

_SERIOUS: Final = ("high", "medium")
_MOST_FILTERS: Final = 3


def status(result: Result, tr: Translator) -> Badge:
    """The verdict. Without a gate, how the run is doing."""
    if result.verdict != "ungated":
        return tr.badge(result.verdict)
    if _new(result):
        key = "work"
    elif any(note.hides in _SERIOUS for note in result.notes):
        key = "partly"
    else:
        key = "excused" if _serious(result.findings) else "good"
    return Badge(tr(f"status.{key}"), result.verdict)


def headline(result: Result, tr: Translator) -> str:
    """The sentences beside the status."""
    notes = () if result.cases else filter(is_on_rounds, result.notes)
    return tr.sentences(
        _of_suite(result, tr) or _of_run(result, tr),
        *(elide(note.text(tr.lang), 600) for note in notes),
        limits_of_pass(result, tr),
        _filters(result, tr),
    )


def limits_of_pass(result: Result, tr: Translator) -> str | None:
    """What could not be checked, where a report has no serious finding to lead with."""
    if not _is_clean(result) or not result.unchecked:
        return None
    rules = {rule for one in result.unchecked for rule in one.rules}
    most_needed = sorted(result.unchecked, key=lambda one: -len(one.rules))
    titles = [
        tr.aside(group_title(one.group, tr), places_of(one.profiles, result, tr))
        for one in most_needed
    ]
    return tr.count("verdict.unchecked", len(rules), missing=tr.join(titles, 2))


def _serious(findings: Iterable[Finding]) -> Counter[str]:
    """The high and medium findings by severity, without symptoms."""
    causes = (one for one in findings if not one.folded_under)
    return Counter(one.severity for one in causes if one.severity in _SERIOUS)


def _new(result: Result) -> Counter[str]:
    """Those of them that a gate would count."""
    return _serious(one for one in result.findings if one.gates)


def _is_clean(result: Result) -> bool:
    return result.verdict == "pass" or (result.verdict == "ungated" and not _new(result))


def _filters(result: Result, tr: Translator) -> str | None:
    """The options that kept a part of the input or of the rules out of a good result."""
    settings = result.settings
    given = {
        "--op": settings.ops,
        "--exclude-op": settings.exclude_ops,
        "--step": settings.steps,
        "--case": settings.cases,
        "--ignore": settings.ignore,
        "--select": settings.select,
    }
    used = [f"{flag} {elide(str(one), 40)}" for flag, values in given.items() for one in values]
    if not used or not _is_clean(result):
        return None
    return tr("verdict.filtered", options=tr.join(used, _MOST_FILTERS))


def _of_suite(result: Result, tr: Translator) -> str | None:
    sentence, level = suite.verdict_sentence(result, tr), result.settings.fail_on
    if sentence and level and result.verdict == "pass":
        excused = any(RANK[one.severity] >= RANK[level] for one in result.findings)
        return tr.sentences(sentence, tr("verdict.excused") if excused else None)
    return sentence


def _of_run(result: Result, tr: Translator) -> str:
    level = result.settings.fail_on
    if result.verdict == "fail":
        failing = sum(f.fails(level) and not f.folded_under for f in result.findings)
        return tr.count("verdict.fail", max(failing, 1), level=level)
    if result.verdict == "pass" and not all(finding.gates for finding in result.findings):
        return tr("verdict.pass_excused", level=level)
    if result.verdict == "incomplete" and result.settings.allow_incomplete:
        return tr("verdict.incomplete_allowed")
    if result.verdict == "ungated":
        return tr.sentences(_found(result, tr), tr("verdict.ungated"))
    return tr(f"verdict.{result.verdict}", level=level)


def _found(result: Result, tr: Translator) -> str:
    new = _new(result)
    if not (counts := new or _serious(result.findings)):
        return tr("verdict.nothing_serious")
    tally = [tr.count("tally", counts[s], what=tr.badge(s)) for s in _SERIOUS if counts[s]]
    return tr("verdict.found" if new else "verdict.found_excused", tally=tr.join(tally))
