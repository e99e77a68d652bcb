"""Writes findings out in full, ranks them, and adds up what they could save."""

import hashlib
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from typing import Protocol, TypeVar

import numpy as np

from advisor.catalog.metrics import metrics
from advisor.expr import Columns, as_cells
from advisor.gate.hits import Groups, Hits, group_hits
from advisor.model.finding import Condition, Finding, Occurrence
from advisor.model.result import OperatorTime
from advisor.model.settings import Settings, SourceLocation
from advisor.model.severity import RANK, SEVERITIES
from advisor.model.workload import Workload
from advisor.support.columns import (
    Cell,
    Floats,
    Ints,
    coded,
    divide,
    first_rows,
    group_sums,
    numbers,
    owners,
    texts,
)
from advisor.support.text import natural_order

T = TypeVar("T")


class Narrator(Protocol):
    """Says what a rule, by its index, saw on each of some rows of a scope."""

    def messages(self, index: int, scope: str, rows: Ints) -> list[str]: ...
    def evidence(self, index: int, scope: str, rows: Ints) -> list[dict[str, Cell]]: ...
    def conditions(self, index: int, scope: str, rows: Ints) -> list[tuple[Condition, ...]]: ...


def ranked_findings(
    hits: Hits, workload: Workload, narrator: Narrator, settings: Settings
) -> tuple[Finding, ...]:
    groups = group_hits(hits)
    rows = _RowReader(workload)
    kernels: list[list[Occurrence]] = [[] for _ in groups.lead]
    occurrences = _occurrences(hits, groups.listed, rows, narrator, workload)
    for index, occurrence in zip(groups.finding[groups.listed].tolist(), occurrences, strict=True):
        kernels[index].append(occurrence)

    lead = groups.lead
    prints = [_fingerprint(hits, hit) for hit in lead.tolist()]
    messages = _ask(narrator.messages, hits, lead)
    conditions = _ask(narrator.conditions, hits, lead)
    operators = _ask(rows.column("operator"), hits, lead)
    savings, shares = _optional(groups.saving_us, 3), _optional(groups.share, 6)
    findings = []
    for index, hit in enumerate(lead.tolist()):
        rule, subject = hits.rules[hits.rule[hit]], hits.subjects[hits.subject[hit]]
        root, waiver = _root(hits, groups, index), hits.waiver[hit]
        findings.append(
            Finding(
                rule=rule.id,
                severity=SEVERITIES[hits.severity[hit]],
                scope=hits.scopes[hits.scope[hit]],
                subject=subject,
                operator=_text(operators[index]),
                title=rule.title,
                message=messages[index],
                why=rule.why,
                fix=rule.fix,
                saving_us=savings[index],
                saving_share=shares[index],
                explained_by=_cause_id(hits, hit),
                folded_under=None if root == index else prints[root],
                fingerprint=prints[index],
                conditions=conditions[index],
                kernels=tuple(kernels[index]),
                kernel_count=int(groups.kernel_count[index]),
                profiles=tuple(workload.profiles[p].path for p in groups.profiles[index]),
                known=bool(hits.known[hit]),
                waiver=settings.waivers[waiver].reason if waiver >= 0 else None,
                location=_location(subject, settings),
            )
        )
    return tuple(sorted(findings, key=_rank))


def _rank(finding: Finding) -> tuple[bool, int, float, str, str, str]:
    worth = -RANK[finding.severity], -(finding.saving_us or 0)
    subject = natural_order(finding.subject)
    return not finding.gates, *worth, finding.rule, subject, finding.fingerprint


class _RowReader:
    def __init__(self, workload: Workload) -> None:
        self._kinds = {name: metric.kind for name, metric in metrics().items()}
        self._tables = {scope: Columns(t, self._kinds) for scope, t in workload.tables.items()}

    def column(self, name: str) -> Callable[[int, str, Ints], list[Cell]]:
        return lambda _, scope, rows: as_cells(self._tables[scope](name), rows, self._kinds[name])


def _ask(question: Callable[[int, str, Ints], list[T]], hits: Hits, which: Ints) -> list[T]:
    """One answer a hit, asked for in batches of the same rule and scope."""
    return [
        answer
        for part in hits.batches(which)
        for answer in question(
            int(hits.rule[part[0]]), hits.scopes[hits.scope[part[0]]], hits.row[part]
        )
    ]


def _occurrences(
    hits: Hits, listed: Ints, rows: _RowReader, narrator: Narrator, workload: Workload
) -> Iterator[Occurrence]:
    names = ("name", "input_shapes", "calls", "duration_us", "source_file", "source_line")
    columns = [_ask(rows.column(name), hits, listed) for name in names]
    evidence = _ask(narrator.evidence, hits, listed)
    savings = _optional(hits.saving_us[listed], 3)
    for index, (name, shapes, calls, duration, file, line) in enumerate(zip(*columns, strict=True)):
        hit = listed[index]
        yield Occurrence(
            name=str(name),
            shapes=_text(shapes),
            calls=int(1 if calls is None else calls),
            duration_us=None if duration is None else float(duration),
            saving_us=savings[index],
            severity=SEVERITIES[hits.severity[hit]],
            evidence=evidence[index],
            explained_by=_cause_id(hits, hit),
            profile=workload.profiles[hits.profile[hit]].path,
            source=f"{file}:{line}" if file and line else _text(file),
        )


def _cause_id(hits: Hits, hit: int) -> str | None:
    cause = hits.cause[hit]
    return hits.rules[hits.rule[cause]].id if cause >= 0 else None


def _root(hits: Hits, groups: Groups, index: int) -> int:
    while (cause := hits.cause[groups.lead[index]]) >= 0:
        index = int(groups.finding[cause])
    return index


def _fingerprint(hits: Hits, hit: int) -> str:
    """Of nothing that changes from run to run."""
    rule = hits.rules[hits.rule[hit]]
    parts = rule.id, rule.variant, hits.scopes[hits.scope[hit]], hits.subjects[hits.subject[hit]]
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]


def _location(subject: str, settings: Settings) -> SourceLocation | None:
    return next((to for glob, to in settings.sources.items() if fnmatchcase(subject, glob)), None)


def _optional(values: Floats, digits: int) -> list[float | None]:
    return [None if value != value else value for value in np.round(values, digits).tolist()]


def _text(cell: Cell) -> str | None:
    return None if cell is None else str(cell)


def operator_times(workload: Workload) -> tuple[OperatorTime, ...]:
    kernels = workload.kernels
    codes, names = coded(kernels, "operator")
    time = numbers(kernels, "total_us")
    totals, calls = group_sums(codes, time), group_sums(codes, numbers(kernels, "calls"))
    costliest_first = np.argsort(-time, kind="stable")
    pipes = texts(kernels, "limiting_pipe")[costliest_first[first_rows(codes[costliest_first])]]
    shares = totals / (totals.sum() or 1)
    return tuple(
        OperatorTime(
            names[i],
            int(calls[i]),
            round(float(totals[i]), 3),
            round(float(shares[i]), 6),
            pipes[i],
        )
        for i in np.argsort(-totals, kind="stable").tolist()
        if calls[i]
    )


def total_saving(hits: Hits, workload: Workload) -> tuple[float, float | None]:
    """Savings on one kernel overlap, so each kernel counts once, with its largest.

    A low finding's bound is left out: it is mostly launch cost, or has no floor to hold it.
    """
    kernels = workload.kernels
    if not len(kernels):
        return 0.0, None
    on_kernel = hits.scope == list(hits.scopes).index("kernel")
    real = on_kernel & (hits.severity >= RANK["medium"])
    largest = np.zeros(len(kernels))
    np.fmax.at(largest, hits.row[real], hits.saving_us[real])
    owner = owners(kernels)
    savings = group_sums(owner, largest)
    shares = group_sums(owner, divide(largest, numbers(kernels, "reference_us")))
    worst = int(savings.argmax())
    return round(float(savings[worst]), 3), round(min(float(shares[worst]), 1.0), 6)
