"""Decides, row by row, which hits are symptoms of which."""

from collections.abc import Collection, Mapping, Sequence
from graphlib import TopologicalSorter

import numpy as np
import pandas as pd

from advisor.gate.hits import Hits
from advisor.model.severity import RANK
from advisor.support.columns import Ints, group_ids, group_sums, texts

Links = tuple[Ints, Ints]
Pair = tuple[Ints, Ints, Links]
"""Hits of a cause, hits of a symptom, and what ties them."""


def link_causes(
    hits: Hits, tables: Mapping[str, pd.DataFrame], catch_alls: Collection[str]
) -> None:
    """Raises each cause to its worst symptom's severity, and gives each symptom its cause."""
    parts: dict[str, list[Ints]] = {}
    # The engine lists hits rule by rule and scope by scope.
    for part in hits.batches(np.flatnonzero(hits.gates)):
        parts.setdefault(hits.rules[hits.rule[part[0]]].id, []).append(part)
    symptoms = {rule.id: rule.explains for rule in hits.rules if rule.id in parts}
    pairs = [
        (causes, effects, links)
        for id_ in TopologicalSorter(symptoms).static_order()  # symptoms first
        for causes in parts.get(id_, ())
        for symptom in symptoms[id_]
        for effects in parts.get(symptom, ())
        if (links := _links(hits, tables, causes, effects))
    ]
    _raise_causes(hits, pairs)
    if caught := _catch_all_pairs(hits, catch_alls):
        _raise_causes(hits, [*caught, *pairs])
        pairs += caught

    by_strength = _by_strength(hits)
    strength = np.argsort(by_strength)
    strongest = np.full(len(hits), -1)
    for causes, effects, (cause_link, effect_link) in pairs:
        best = np.full(max(cause_link.max(), effect_link.max()) + 1, -1)
        np.maximum.at(best, cause_link, strength[causes])
        strongest[effects] = np.maximum(strongest[effects], best[effect_link])
    hits.cause[strongest >= 0] = by_strength[strongest[strongest >= 0]]


def _raise_causes(hits: Hits, pairs: Sequence[Pair]) -> None:
    for causes, effects, (cause_link, effect_link) in pairs:
        worst = np.zeros(max(cause_link.max(), effect_link.max()) + 1, dtype=np.int64)
        np.maximum.at(worst, effect_link, hits.severity[effects])
        hits.severity[causes] = np.maximum(hits.severity[causes], worst[cause_link])


def _by_strength(hits: Hits) -> Ints:
    """Of several causes, a symptom gets the most severe, and then the one that saves most."""
    return np.lexsort((-hits.rule, np.nan_to_num(hits.saving_us), hits.severity))


def _catch_all_pairs(hits: Hits, catch_alls: Collection[str]) -> list[Pair]:
    """A catch-all is a symptom of the strongest other hit that names a cause on its row."""
    symptoms = {rule.id: rule.explains for rule in hits.rules}
    # A remark names no cause, nor does a budget, nor what a catch-all itself explains.
    mute, pending = set(), list(catch_alls)
    while pending:
        if (id_ := pending.pop()) not in mute:
            mute.add(id_)
            pending += symptoms.get(id_, ())
    speaks = np.array([rule.id not in mute and not rule.is_budget for rule in hits.rules])
    catches = np.array([rule.id in catch_alls for rule in hits.rules])
    effects = np.flatnonzero(hits.gates & catches[hits.rule])
    if not len(effects):
        return []
    order = _by_strength(hits)[::-1]
    order = order[(hits.gates & speaks[hits.rule] & (hits.severity > RANK["info"]))[order]]
    place = group_ids(hits.scope, hits.row)
    causes = order[np.unique(place[order], return_index=True)[1]]
    return [(causes, effects, (place[causes], place[effects]))] if len(causes) else []


def _links(
    hits: Hits, tables: Mapping[str, pd.DataFrame], causes: Ints, effects: Ints
) -> Links | None:
    """An id for each hit, equal where a cause and a symptom are about the same thing."""
    scopes = [hits.scopes[hits.scope[part[0]]] for part in (causes, effects)]
    if scopes[0] == scopes[1]:
        return hits.row[causes], hits.row[effects]
    if "device" in scopes:
        # Nothing else ties them together, so the causes must account for half of the symptom.
        cause, effect = hits.profile[causes], hits.profile[effects]
        count = int(hits.profile.max()) + 1
        offered, owed = (
            group_sums(hits.profile[part], hits.saving_us[part], count)
            for part in (causes, effects)
        )
        return np.where((2 * offered >= owed)[cause], cause, count), effect
    if set(scopes) != {"kernel", "family"}:
        return None
    families = [
        texts(tables[scope], "family")[hits.row[part]]
        for scope, part in zip(scopes, (causes, effects), strict=True)
    ]
    ids = group_ids(hits.profile[np.append(causes, effects)], np.concatenate(families))
    return ids[: len(causes)], ids[len(causes) :]
