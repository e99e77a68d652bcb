"""The engine's hits, which of them are waived, and how they gather into findings."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Final

import numpy as np

from advisor.model.note import Note
from advisor.model.rule import Evaluation, RuleInfo
from advisor.model.settings import Waiver
from advisor.model.workload import Workload
from advisor.support.columns import (
    Bools,
    Floats,
    Ints,
    coded,
    first_rows,
    group_ids,
    group_sums,
    is_about,
    numbers,
)

MAX_LISTED_KERNELS: Final = 100


@dataclass
class Hits:
    rules: Sequence[RuleInfo]
    scopes: Sequence[str]
    subjects: Sequence[str]

    # One element a hit. The first three index the lists above.
    rule: Ints
    scope: Ints
    subject: Ints
    key: Ints
    """Equal for the same kernel in different profiles."""
    row: Ints
    profile: Ints
    saving_us: Floats
    share: Floats
    severity: Ints
    at_worst: Ints
    """Its severity, had the data that would decide it been at its worst."""
    known: Bools
    waiver: Ints
    """The index of the waiver that covers it, or -1."""
    cause: Ints
    """The hit that explains it, or -1."""

    @classmethod
    def of(cls, evaluation: Evaluation, known: Bools | None) -> "Hits":
        frame = evaluation.hits
        scope, scopes = coded(frame, "scope")
        subject, subjects = coded(frame, "subject")
        whole = {
            n: np.array(frame[n], dtype=np.int64)
            for n in ("rule", "row", "profile", "severity", "at_worst")
        }
        return cls(
            rules=[outcome.rule for outcome in evaluation.outcomes],
            scopes=scopes,
            subjects=subjects,
            scope=scope,
            subject=subject,
            key=coded(frame, "key")[0],
            saving_us=numbers(frame, "saving_us"),
            share=numbers(frame, "share"),
            known=np.zeros(len(frame), dtype=bool) if known is None else known,
            waiver=np.full(len(frame), -1),
            cause=np.full(len(frame), -1),
            **whole,
        )

    def __len__(self) -> int:
        return len(self.rule)

    @property
    def gates(self) -> Bools:
        return ~self.known & (self.waiver < 0)

    def batches(self, which: Ints) -> list[Ints]:
        """Cuts these hits wherever the rule or the scope changes."""
        batch = self.rule[which] * len(self.scopes) + self.scope[which]
        return np.split(which, np.flatnonzero(np.diff(batch)) + 1) if len(which) else []


@dataclass(frozen=True)
class Groups:
    finding: Ints
    """Each hit's finding."""
    listed: Ints
    """The hits to list, finding by finding, the worst first."""

    # One element a finding.
    lead: Ints
    """The hit that gives it its severity, its message and its standing."""
    saving_us: Floats
    share: Floats
    kernel_count: Ints
    profiles: list[list[int]]


def group_hits(hits: Hits) -> Groups:
    finding = group_ids(hits.rule, hits.scope, hits.subject)
    # A finding stands or falls by its hits that gate and that nothing explains.
    standing = np.select([hits.waiver >= 0, hits.known, hits.cause >= 0], [3, 2, 1], 0)
    part = group_ids(finding, standing, hits.profile)
    priced = group_sums(part, ~np.isnan(hits.saving_us)) > 0
    saving, share = group_sums(part, hits.saving_us), group_sums(part, hits.share)
    worst = np.zeros(len(saving), dtype=np.int64)
    np.maximum.at(worst, part, hits.severity)

    own_saving = np.nan_to_num(hits.saving_us)
    order = np.lexsort(
        (-own_saving, -hits.severity, hits.profile, -saving[part], -worst[part], standing, finding)
    )
    lead = order[first_rows(finding[order])]
    # The same kernel on many ranks is listed once, where it is worst.
    distinct = order[first_rows(group_ids(finding[order], _identity(hits)[order]))]
    counts = np.bincount(finding[distinct], minlength=len(lead))
    place = np.arange(len(distinct)) - (np.cumsum(counts) - counts)[finding[distinct]]

    profiles: list[list[int]] = [[] for _ in lead]
    seen = order[first_rows(group_ids(finding[order], hits.profile[order]))]
    for index, profile in zip(finding[seen].tolist(), hits.profile[seen].tolist(), strict=True):
        profiles[index].append(profile)
    return Groups(
        finding=finding,
        listed=distinct[place < MAX_LISTED_KERNELS],
        lead=lead,
        saving_us=np.where(priced, saving, np.nan)[part[lead]],
        share=np.where(priced, share, np.nan)[part[lead]],
        kernel_count=counts,
        profiles=profiles,
    )


def _identity(hits: Hits) -> Ints:
    """Devices share one key, and each is worth listing."""
    is_device = np.array([scope == "device" for scope in hits.scopes], dtype=bool)[hits.scope]
    return np.where(is_device, hits.profile, hits.key)


def apply_waivers(
    hits: Hits,
    workload: Workload,
    waivers: Sequence[Waiver],
    rule_ids: Sequence[Container[str]],
    today: date,
) -> list[Note]:
    """`rule_ids` has, for each waiver, the rules that it names."""
    notes = []
    for index, waiver in enumerate(waivers):
        named = {"rule": waiver.rule, "operator": waiver.operator}
        if not waiver.holds_on(today):
            notes.append(Note("waiver-expired", {**named, "date": str(waiver.expires)}))
            continue
        rules = np.array([rule.id in rule_ids[index] for rule in hits.rules], dtype=bool)
        covered = rules[hits.rule] & _about(hits, workload, waiver.operator)
        hits.waiver[covered & (hits.waiver < 0)] = index
        if not covered.any():
            notes.append(Note("waiver-unused", named))
    return notes


def _about(hits: Hits, workload: Workload, glob: str) -> Bools:
    found = np.zeros(len(hits), dtype=np.bool_)
    for index, scope in enumerate(hits.scopes):
        here = hits.scope == index
        found[here] = is_about(workload.table(scope), glob)[hits.row[here]]
    return found
