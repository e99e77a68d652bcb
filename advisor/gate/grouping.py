"""Gathers hits into findings: one rule on one subject, over all profiles."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from advisor.gate.hits import Hits
from advisor.support.columns import Floats, Ints, first_rows, group_ids, group_sums

MAX_LISTED_KERNELS: Final = 100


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
