"""What reports say about the cases of a suite. A short one shows only what is new."""

from collections import Counter
from dataclasses import replace
from typing import Final

from advisor.model.finding import Finding
from advisor.model.result import Case, Result, Verdict
from advisor.report.view.words import Table, Translator, columns, elide, tabulate
from advisor.support import units

_WORST_FIRST: Final[tuple[Verdict, ...]] = ("fail", "incomplete", "pass", "ungated")
_LONGEST_NAME: Final = 80


def verdict_sentence(result: Result, tr: Translator) -> str | None:
    """How many cases decide the verdict. None where a plain sentence says it better."""
    deciding = sum(case.verdict == result.verdict for case in result.cases)
    if not deciding or not is_short(result) or result.verdict == "ungated":
        return None
    total, level = len(result.cases), result.settings.fail_on
    sentence = tr.count(f"suite.{result.verdict}", deciding, total=f"{total:,}", level=level)
    allowed = result.verdict == "incomplete" and result.settings.allow_incomplete
    return tr.sentences(sentence, tr("suite.allowed") if allowed else None)


def roll_call(result: Result, tr: Translator, most: int) -> list[tuple[str, str]]:
    """A label and the first names, for the cases that fail, are incomplete, or are new."""
    kinds = {
        "fail": [case for case in result.cases if case.verdict == "fail"],
        "incomplete": [case for case in result.cases if case.verdict == "incomplete"],
        "new": [case for case in result.cases if case.status == "new"],
    }
    return [
        (tr(f"suite.cases.{kind}"), tr.join([elide(c.name, _LONGEST_NAME) for c in cases], most))
        for kind, cases in kinds.items()
        if cases
    ]


def is_short(result: Result) -> bool:
    """Whether a summary keeps to what is new. One case alone is shown in full."""
    return len(result.cases) > 1


def news(result: Result) -> Result:
    """What a summary shows: if short, no known or `info` findings, nor unchanged kernels."""
    if not is_short(result):
        return result
    kept = {f.fingerprint for f in result.findings if not f.known and f.severity != "info"}
    # A finding that counts must not go with a known one that it is shown under.
    findings = (
        one if one.folded_under in kept else replace(one, folded_under=None)
        for one in result.findings
        if one.fingerprint in kept
    )
    changes = (change for change in result.changes if change.status != "unchanged")
    return replace(result, findings=tuple(findings), changes=tuple(changes))


def left_unsaid(result: Result, tr: Translator) -> str | None:
    """A count of the findings that `news` leaves out."""
    counts = Counter(
        "known" if one.known else "info"
        for one in result.findings
        if not one.folded_under and (one.known or one.severity == "info")
    )
    tally = [tr.count("tally", n, what=tr.badge(tone)) for tone, n in counts.most_common()]
    return tr("suite.unsaid", tally=tr.join(tally)) if tally else None


def case_table(result: Result, tr: Translator, most: int) -> Table:
    """Every case, the worst first, with the finding or the gap that leads it."""
    heads = columns(tr, case="name", verdict="word", status="word", compute="number")
    heads += columns(tr, severity="word", mark="word", finding="prose", reference="name")
    ordered = sorted(result.cases, key=lambda case: _WORST_FIRST.index(case.verdict))
    rows = []
    for case in ordered[:most]:
        top, time_us = _leading(case), sum(one.compute_time_us for one in case.result.profiles)
        gap = next((note for note in case.result.notes if note.hides), None)
        text = tr.pair(top.subject, top.title) if top else None
        if gap and (case.verdict == "incomplete" or not top):
            top, text = None, replace(gap, profile=None, case=None).text(tr.lang)
        rows.append(
            (
                case.name,
                tr.badge(case.verdict) if result.settings.fail_on else None,
                tr.badge(case.status) if case.status not in ("checked", "compared") else None,
                units.duration(time_us) if time_us else None,
                tr.badge(top.severity) if top else None,
                tr.badge("known" if top.known else "waived") if top and not top.gates else None,
                text,
                next((one.reference for one in case.result.baseline), None),
            )
        )
    return tabulate(heads, rows, tr.left_out(len(rows), len(ordered)))


def _leading(case: Case) -> Finding | None:
    causes = (one for one in case.result.findings if not one.folded_under)
    return next((one for one in causes if one.severity != "info"), None)
