"""The total saving, as a sum whose terms are findings of the same report."""

from collections.abc import Sequence
from typing import Final

from advisor.model.result import Result
from advisor.report.view.findings import Entry
from advisor.report.view.labels import title
from advisor.report.view.words import Table, Translator, columns, elide, profile_names, tabulate
from advisor.support import units

_MOST_TERMS: Final = 4
_MOST_LEFT_OUT: Final = 6


def total(result: Result, tr: Translator) -> str | None:
    """The saving, what it is a share of, and the profile that it is in."""
    profile = result.saving_profile
    if not profile or not result.saving_share:
        return None
    if result.step_share:
        whole_us = next(one.elapsed_us for one in result.steps if one.profile == profile.path)
        share, key = result.step_share, "saving.of_step"
    else:
        share, whole_us = result.saving_share, result.saving_us / result.saving_share
        is_all = units.duration(whole_us) == units.duration(profile.compute_time_us)
        key = "saving.of_compute" if is_all else "saving.of_steady_compute"
    part = tr(key, share=units.percent(share), whole=units.duration(whole_us))
    case = profile.case if len(result.cases) > 1 else None
    place = tr.join([*filter(None, (case, profile_names(result.profiles, tr).get(profile.path)))])
    args = {"time": units.duration(result.saving_us), "part": part, "place": elide(place, 80)}
    return tr("saving.total_in" if place else "saving.total", **args)


def _terms(result: Result, entries: Sequence[Entry]) -> list[tuple[Entry, float]]:
    counted = {one.fingerprint: one.counted.saving_us for one in result.saving_terms if one.counted}
    return [
        (e, counted[e.finding.fingerprint]) for e in entries if e.finding.fingerprint in counted
    ]


def _left_out(result: Result, entries: Sequence[Entry]) -> list[Entry]:
    """The findings whose saving a reader could expect in the sum: the first, and serious ones."""
    counted = {one.fingerprint for one in result.saving_terms}
    return [
        entry
        for entry in entries
        if (entry.number == 1 or entry.finding.severity in ("high", "medium"))
        and entry.finding.saving_us
        and entry.finding.fingerprint not in counted
    ]


def sum_line(result: Result, entries: Sequence[Entry], tr: Translator) -> str | None:
    """The terms of the total, and the findings that are not in it."""
    terms, profile = _terms(result, entries), result.saving_profile
    if not terms or not profile:
        return None
    rest = terms[_MOST_TERMS - 1 :] if len(terms) > _MOST_TERMS else []
    said = [
        tr.aside(units.duration(time_us), elide(entry.finding.subject, 24))
        for entry, time_us in terms[: len(terms) - len(rest)]
    ]
    if rest:
        rest_us = sum(time_us for _, time_us in rest)
        said.append(tr.aside(units.duration(rest_us), tr.count("sum.others", len(rest))))
    others = _left_out(result, entries)
    numbers = tr.join([str(entry.number) for entry in others], _MOST_LEFT_OUT)
    reasons = dict.fromkeys(tr(f"sum.why.{_why_not(entry, profile.path)}") for entry in others)
    left_out = tr.count("sum.left_out", len(others), numbers=numbers, why=tr("or").join(reasons))
    return tr.sentences(tr("sum.terms", terms=" + ".join(said)), left_out if others else None)


def sum_table(result: Result, entries: Sequence[Entry], tr: Translator, most: int) -> Table:
    """Each term of the total, and why the rest of a finding's saving is not in it."""
    terms, profile = _terms(result, entries), result.saving_profile
    if not terms or not profile:
        return Table([], [])
    heads = columns(tr, rank="number", subject="name", rule="name", saving="number")
    heads += columns(tr, origin="word")
    heads += columns(tr, counted="number", not_counted="prose")

    def row(entry: Entry, time_us: float | None) -> tuple[str | None, ...]:
        own, counted = (tr.value(us, "us") for us in (entry.finding.saving_us, time_us))
        why = None if own == counted else title(tr(f"sum.why.{_why_not(entry, profile.path)}"))
        return str(entry.number), entry.subject, entry.finding.rule, own, entry.origin, counted, why

    def summed(label: str, time_us: float) -> tuple[str | None, ...]:
        return label, None, None, None, None, units.duration(time_us), None

    others, rest = _left_out(result, entries), terms[most:]
    rows = [row(*term) for term in terms[:most]]
    if rest:
        rows.append(summed(tr.count("sum.others", len(rest)), sum(us for _, us in rest)))
    rows.append(summed(tr("sum.total"), result.saving_us))
    rows += [row(entry, None) for entry in others[:most]]
    shown = len(terms) + len(others[:most])
    return tabulate(heads, rows, tr.left_out(shown, len(terms) + len(others)))


def _why_not(entry: Entry, profile: str) -> str:
    """The key of the reason why its saving is not in the total, or only in part."""
    finding = entry.finding
    if finding.scope != "kernel":
        return "lost" if finding.scope == "change" else "scope"
    if finding.profiles[0] != profile:
        return "elsewhere"
    return "overlap" if finding.severity in ("high", "medium") else "low"
