"""--explain in the terminal: what decides a kernel's verdict. The other reports have the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final

from advisor.model.result import Result
from advisor.report.terminal.layout import INDENT, Screen
from advisor.report.view.explanation import Explained, Outcome, explain, unexplained
from advisor.report.view.words import Translator

_FEW_RULES: Final = 6
"""So few were chosen with --select, and each is shown with its values."""
_MOST_NEAR: Final = 3
_MOST_MISSING: Final = 6
_ALWAYS_SHOWN: Final = ("error", "fired")


def explanation_lines(result: Result, tr: Translator, screen: Screen) -> Iterator[str]:
    """An operator's costliest kernel, and of its others the rules that fired differently."""
    costliest: dict[str, Explained] = {}
    for kernel in result.explanations:
        explained = explain(kernel, result, tr)
        first = costliest.setdefault(kernel.operator, explained)
        yield ""
        lead = tr.pair(tr("section.explain"), "")
        yield from screen.paragraph(explained.heading, lead, style="bold", lead_style="accent")
        if first is explained:
            yield from screen.paragraph(explained.verdict, "  ", style="bold")
        yield from screen.paragraph(explained.summary, "  ")
        if explained.parts:
            yield from screen.paragraph(explained.parts, f"  {tr.pair(tr('explain.parts'), '')}")
        if first is explained:
            yield from _floor(explained, tr, screen)
            yield from _rules(explained.outcomes, tr, screen)
        else:
            yield from _differences(explained, first, tr, screen)
    if result.explanations:
        rest = unexplained(result, tr, len(result.explanations))
        yield ""
        yield from screen.paragraph(tr.sentences(rest, tr("explain.more")), style="dim")


def _floor(kernel: Explained, tr: Translator, screen: Screen) -> Iterator[str]:
    yield ""
    lead = tr.pair(tr("section.floor"), "")
    yield from screen.paragraph(kernel.floor_remark, lead, lead_style="bold")
    for name, formula, working in kernel.floor.rows:
        whole = screen.paragraph(f"{name} = {formula} = {working}", "  ")
        if len(whole) == 1:
            yield from whole
        else:
            yield from screen.paragraph(f"{name} = {formula}", "  ")
            yield from screen.paragraph(f"= {working}", INDENT)


def _rules(outcomes: Sequence[Outcome], tr: Translator, screen: Screen) -> Iterator[str]:
    """The rules that fired, then those that nearly did or lack data, and a count of the others."""
    few = len(outcomes) <= _FEW_RULES
    shown = [one for one in outcomes if few or one.status.tone in _ALWAYS_SHOWN]
    for status, group in groupby(shown, lambda outcome: outcome.status):
        rules = list(group)
        yield ""
        yield f"{screen.paint(status[0].upper() + status[1:], status.tone)} ({len(rules)})"
        for one in rules:
            yield from _rule(one.rule, one.saw if few else one.figures, screen)
    if few:
        return
    yield ""
    near = [one for one in outcomes if one.nearly_fired][:_MOST_NEAR]
    if near:
        yield screen.paint(tr("explain.near"), "bold")
    for one in near:
        yield from _rule(one.rule, one.figures, screen)
    lacking = [one for one in outcomes if one.status.tone == "missing-data"]
    if lacking:
        named = [tr.aside(one.rule, tr.join(one.missing, 1)) for one in lacking]
        lead = tr.pair(tr("explain.missing"), "")
        yield from screen.paragraph(tr.join(named, _MOST_MISSING), lead, lead_style="missing-data")
    others = Counter(one.status for one in outcomes if one not in (*shown, *near, *lacking))
    if others:
        tally = tr.join([tr.count("explain.tally", n, what=what) for what, n in others.items()])
        yield from screen.paragraph(tr.pair(tr("explain.others"), tally), style="dim")


def _differences(
    kernel: Explained, costliest: Explained, tr: Translator, screen: Screen
) -> Iterator[str]:
    """The rules that fired on only one of the two."""
    here, there = (
        [one.rule for one in of.outcomes if one.status.tone == "fired"]
        for of in (kernel, costliest)
    )
    if set(here) == set(there):
        yield from screen.paragraph(tr("explain.no_difference"), "  ", style="dim")
    for key, own, other in (("only_here", here, there), ("not_here", there, here)):
        rules = [rule for rule in own if rule not in other]
        if rules and len(kernel.outcomes) > _FEW_RULES:
            yield from screen.paragraph(tr.join(rules), f"  {tr.pair(tr(f'explain.{key}'), '')}")
        elif rules:
            yield f"  {tr(f'explain.{key}')}"
            for one in (one for one in kernel.outcomes if one.rule in rules):
                yield from _rule(one.rule, one.saw, screen, INDENT)


def _rule(name: str, saw: str, screen: Screen, indent: str = "  ") -> Iterator[str]:
    first, *rest = screen.paragraph(f"{name}: {saw}" if saw else name, f"{indent}  ")
    # The first line starts two cells further left than the others.
    yield first[2:].replace(name, screen.paint(name, "bold"), 1)
    yield from rest
