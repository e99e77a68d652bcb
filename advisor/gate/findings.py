"""Gathers hits into findings, and ranks them."""

import hashlib
import math
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Final, Protocol, TypeVar

import numpy as np
import pandas as pd

from advisor.catalog.metrics import scopes
from advisor.catalog.thresholds import thresholds
from advisor.expr import as_cells
from advisor.gate.callers import finding_callers
from advisor.gate.captures import Captures
from advisor.gate.causes import root_causes, standings
from advisor.gate.hits import row_values
from advisor.gate.members import makeups
from advisor.gate.rounds import superseded
from advisor.gate.steps import step_times
from advisor.gate.total import terms_of_total
from advisor.model.finding import Condition, Finding, Occurrence, Saving, Term
from advisor.model.rule import RuleInfo
from advisor.model.settings import Settings, SourceLocation
from advisor.model.severity import RANK, SEVERITIES
from advisor.model.workload import Workload
from advisor.support.columns import (
    Cell,
    Floats,
    Ints,
    Texts,
    coded,
    numbers,
    owners,
    texts,
    with_columns,
)
from advisor.support.globs import first_matches
from advisor.support.text import natural_order

T = TypeVar("T")
_Rank = tuple[float | str, ...]

MAX_LISTED_KERNELS: Final = 100

_WORST_FIRST: Final = {
    "finding": True,
    "standing": True,
    "part_severity": False,
    "apart": True,
    "superseded": True,
    "part_saving_us": False,
    "stake_us": False,
    "profile": True,
    "severity": False,
    "own_saving_us": False,
    "part_us": False,
}
"""The columns that order hits, and whether each ascends."""
_OF_KERNELS: Final = ("kernel", "core", "line", "instruction", "sequence", "family", "change")


class Evidence(Protocol):
    """Says what a rule, by its index, saw on each of some rows of a scope."""

    def messages(self, index: int, scope: str, rows: Ints) -> list[str]: ...
    def evidence(self, index: int, scope: str, rows: Ints) -> list[dict[str, Cell]]: ...
    def conditions(self, index: int, scope: str, rows: Ints) -> list[tuple[Condition, ...]]: ...
    def savings(self, index: int, scope: str, rows: Ints) -> list[Saving | None]: ...
    def fixes(self, index: int, scope: str, rows: Ints) -> list[str]: ...


def ranked_findings(
    hits: pd.DataFrame,
    rules: Sequence[RuleInfo],
    workload: Workload,
    evidence: Evidence,
    settings: Settings,
) -> tuple[Finding, ...]:
    """A finding for each rule and subject that has hits, the one to fix first at the top."""
    if hits.empty:
        return ()
    hits = _with_findings(hits, rules).assign(superseded=superseded(workload)[hits["profile"]])
    ordered = hits.take(_worst_first(hits))
    # The same kernel on many ranks is listed once, where it is worst.
    distinct = ordered.drop_duplicates(["finding", "identity"])
    finding = distinct["finding"].to_numpy()
    place = np.arange(len(finding)) - np.searchsorted(finding, finding)
    # A finding's first hit leads it: it gives the severity, the message and the standing.
    leads, listed = distinct[place == 0], distinct[place < MAX_LISTED_KERNELS]

    kernels = _by_finding(listed, _occurrences(listed, workload, evidence))
    kernel_counts = np.bincount(finding).tolist()
    seen_on = ordered.drop_duplicates(["finding", "profile"])
    profiles = _by_finding(seen_on, [workload.profiles[i].path for i in seen_on["profile"]])
    messages, conditions = _ask(evidence.messages, leads), _ask(evidence.conditions, leads)
    operators = row_values(leads, workload, "operator")
    savings = _optional(np.where(leads["priced"], leads["part_saving_us"], np.nan), 3)
    shares = _optional(np.where(leads["priced"], leads["part_share"], np.nan), 6)
    fixes, caps = _ask(evidence.fixes, leads), leads["saving_us"].where(leads["capped"])
    arithmetic = list(map(_held_to, _ask(evidence.savings, leads), caps))
    kernel_parts, stakes = texts(leads, "part"), _optional(numbers(leads, "stake_us"), 3)
    settlements = Captures(workload).settling(leads, hits, rules)
    locations = _locations(texts(leads, "subject"), settings)
    code_lines = row_values(leads, workload, "code_line")
    step_us = step_times(workload)[owners(leads)]
    step_shares = _optional(np.where(leads["priced"], leads["part_saving_us"] / step_us, np.nan), 6)
    callers = finding_callers(hits, leads, workload)
    roots, terms = leads["root"].tolist(), terms_of_total(hits, workload)
    made_of = makeups(leads, kernels, workload, thresholds(settings))

    names = ("rule", "scope", "subject", "severity", "explained_by", "known", "waiver")
    records = list(zip(*(leads[name].tolist() for name in names), strict=True))
    prints = [_fingerprint(rules[rule], scope, subject) for rule, scope, subject, *_ in records]
    findings = [
        Finding(
            rule=rules[rule].id,
            severity=SEVERITIES[severity],
            scope=scope,
            subject=subject,
            operator=operators[index],
            title=rules[rule].title,
            message=messages[index],
            why=rules[rule].why,
            fix=fixes[index],
            saving_us=savings[index],
            saving_share=shares[index],
            explained_by=cause or None,
            folded_under=None if roots[index] < 0 else prints[roots[index]],
            fingerprint=prints[index],
            conditions=conditions[index],
            kernels=tuple(kernels[index]),
            kernel_count=kernel_counts[index],
            profiles=tuple(profiles[index]),
            known=known,
            waiver=None if math.isnan(waiver) else settings.waivers[int(waiver)].reason,
            location=locations[index],
            definitions=_definitions(locations[index], code_lines[index]),
            part=kernel_parts[index],
            part_us=stakes[index],
            saving=arithmetic[index],
            settled_by=settlements[index][0],
            could_be=settlements[index][1],
            step_share=step_shares[index],
            callers=callers.get(index, ()),
            makeup=made_of.get(index),
            counted=terms.get(index),
        )
        for index, (rule, scope, subject, severity, cause, known, waiver) in enumerate(records)
    ]
    ranks = list(map(_rank, findings, leads["superseded"].tolist(), step_us.tolist()))
    ranks = _causes_first(ranks, findings, [rules[index] for index in leads["rule"]])
    return tuple(
        finding for _, finding in sorted(zip(ranks, findings, strict=True), key=itemgetter(0))
    )


def _with_findings(hits: pd.DataFrame, rules: Sequence[RuleInfo]) -> pd.DataFrame:
    """The hits with the number of their `finding`, and what orders them within it.

    A finding stands or falls by its hits that gate and that nothing explains, so it is cut into
    parts by `standing`, by profile, and by `root`: the finding in which a symptom's causes end.
    Its saving is that of its worst part.
    """
    cause, saving_us = hits["cause"].to_numpy(), numbers(hits, "saving_us")
    # By their codes, which pandas groups faster than categories.
    keys = [hits["rule"].to_numpy(), coded(hits, "scope")[0], coded(hits, "subject")[0]]
    finding = hits.groupby(keys, sort=False).ngroup().to_numpy()
    standing, root = standings(hits), np.where(cause >= 0, finding[root_causes(hits)], -1)
    parts = hits.groupby([finding, standing, root, hits["profile"].to_numpy()], sort=False)
    part_saving_us = parts["saving_us"].transform("sum", min_count=1).to_numpy()
    # Devices share one key, and each is worth listing.
    whole = hits["scope"].isin([name for name, one in scopes().items() if one.whole_profile])
    rule_ids = np.array([rule.id for rule in rules], dtype=object)[hits["rule"]]
    columns = {
        "finding": finding,
        "root": root,
        "apart": np.zeros(len(hits), dtype=bool),
        "standing": standing,
        "part_severity": parts["severity"].transform("max").to_numpy(),
        "part_saving_us": np.nan_to_num(part_saving_us),
        "part_share": parts["share"].transform("sum").to_numpy(),
        "stake_us": parts["part_us"].transform("sum", min_count=1).to_numpy(),
        "priced": ~np.isnan(part_saving_us),
        "own_saving_us": np.nan_to_num(saving_us),
        "identity": np.where(whole, hits["profile"], coded(hits, "key")[0]),
        "explained_by": np.where(cause >= 0, rule_ids[cause], ""),
    }
    return with_columns(hits, columns)


def _worst_first(hits: pd.DataFrame) -> Ints:
    """The order of the hits. A symptom leads with the profile that its cause leads with."""

    def order() -> Ints:
        keys = [numbers(hits, name) * (1 if up else -1) for name, up in _WORST_FIRST.items()]
        return np.lexsort(keys[::-1])

    first, root, profile = order(), hits["root"].to_numpy(), owners(hits)
    if (root < 0).all() or (profile == profile[0]).all():
        return first
    leads = first[np.unique(hits["finding"].to_numpy()[first], return_index=True)[1]]
    hits = hits.assign(apart=(root >= 0) & (profile[root_causes(hits)] != profile[leads][root]))
    return order()


def _held_to(saving: Saving | None, cap_us: float) -> Saving | None:
    """The arithmetic of a symptom that saves only what its cause does."""
    if saving is None or math.isnan(cap_us):
        return saving
    per_call_us = cap_us / saving.calls
    cap = Term("cause_saving_us", round(per_call_us, 3), "us")
    formula, terms = f"min({saving.formula}, {cap.name})", (*saving.terms, cap)
    return Saving(saving.grounds, formula, terms, per_call_us, saving.calls)


def _occurrences(listed: pd.DataFrame, workload: Workload, evidence: Evidence) -> list[Occurrence]:
    """What a report shows of each of these hits."""

    def cells(metric: str) -> list[Cell]:
        return as_cells(row_values(listed, workload, metric), np.arange(len(listed)), "number")

    names, shapes = (row_values(listed, workload, name) for name in ("name", "input_shapes"))
    calls, durations = cells("calls"), cells("duration_us")
    files, lines = row_values(listed, workload, "source_file"), cells("source_line")
    savings, seen = _optional(numbers(listed, "saving_us"), 3), _ask(evidence.evidence, listed)
    own = zip(listed["severity"], listed["explained_by"].tolist(), listed["profile"], strict=True)
    return [
        Occurrence(
            name=str(names[i]),
            shapes=shapes[i],
            calls=1 if (count := calls[i]) is None else int(count),
            duration_us=None if (duration := durations[i]) is None else float(duration),
            saving_us=savings[i],
            severity=SEVERITIES[severity],
            evidence=seen[i],
            explained_by=cause or None,
            profile=workload.profiles[profile].path,
            source=f"{files[i]}:{lines[i]}" if files[i] and lines[i] else files[i],
        )
        for i, (severity, cause, profile) in enumerate(own)
    ]


def _ask(question: Callable[[int, str, Ints], list[T]], hits: pd.DataFrame) -> list[T]:
    """An answer for each hit. Neighbours with the same rule and scope are asked about together."""
    rule, scope, row = hits["rule"].to_numpy(), texts(hits, "scope"), hits["row"].to_numpy()
    starts = np.flatnonzero((rule[1:] != rule[:-1]) | (scope[1:] != scope[:-1])) + 1
    return [
        answer
        for start, rows in zip([0, *starts], np.split(row, starts), strict=True)
        for answer in question(int(rule[start]), scope[start], rows)
    ]


def _by_finding(hits: pd.DataFrame, values: Sequence[T]) -> dict[int, list[T]]:
    """A value for each hit, gathered by the number of its finding."""
    gathered: dict[int, list[T]] = {}
    for finding, value in zip(hits["finding"].tolist(), values, strict=True):
        gathered.setdefault(finding, []).append(value)
    return gathered


def _fingerprint(rule: RuleInfo, scope: str, subject: str) -> str:
    """A finding's id, hashed from nothing that changes between runs."""
    parts = rule.id, rule.variant, scope, subject
    return hashlib.sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()[:32]


def _locations(subjects: Texts, settings: Settings) -> list[SourceLocation | None]:
    """Where the configuration says that each subject's code is."""
    locations = list(settings.sources.values())
    found, _ = first_matches(list(settings.sources), subjects)
    return [None if math.isnan(index) else locations[int(index)] for index in found.tolist()]


def _definitions(given: SourceLocation | None, code_line: str | None) -> tuple[SourceLocation, ...]:
    """What is known without a search: the configuration's place, or else the simulator's line."""
    if given or not code_line:
        return (given,) if given else ()
    path, _, line = code_line.rpartition(":")
    return (SourceLocation(path, int(line)),) if line.isdecimal() else ()


def _rank(finding: Finding, of_older_run: bool, step_us: float) -> _Rank:
    time_us = finding.saving_us if finding.part_us is None else finding.part_us
    worth = -_worth_in_step(finding, step_us), -RANK[finding.severity], -(time_us or 0)
    subject = natural_order(finding.subject)
    later = of_older_run or finding.severity == "info"
    return not finding.gates, later, *worth, finding.rule, subject, finding.fingerprint


def _causes_first(
    ranks: Sequence[_Rank], findings: Sequence[Finding], rules: Sequence[RuleInfo]
) -> list[_Rank]:
    """The ranks, with what holds a job up just before its waiting, folded or not."""
    lifted = list(ranks)
    for at in (at for at, rule in enumerate(rules) if rule.across_ranks):
        for other, (finding, rule) in enumerate(zip(findings, rules, strict=True)):
            as_grave = (
                ranks[other][:2] == ranks[at][:2] and finding.severity == findings[at].severity
            )
            if rules[at].id in rule.explains and as_grave and not finding.explained_by:
                lifted[other] = min(lifted[other], (*ranks[at][:3], -np.inf, *ranks[other][2:]))
    return lifted


def _worth_in_step(finding: Finding, step_us: float) -> float:
    """What ranks a finding of a whole model before its severity does: its share of the step."""
    # A low finding on kernels has a loose bound: mostly launch cost, or no floor to hold it.
    loose = finding.severity == "low" and finding.scope in _OF_KERNELS
    if math.isnan(step_us) or loose or finding.severity == "info":
        return 0
    if time_us := finding.saving_us or finding.part_us:
        # Against a baseline, what got slower comes before what was slow already.
        return time_us / step_us + (finding.scope == "change")
    return np.inf if finding.severity == "high" else 0  # such as a broken budget


def _optional(values: Floats, digits: int) -> list[float | None]:
    """Rounded floats, with None for missing."""
    return [None if value != value else value for value in np.round(values, digits).tolist()]
