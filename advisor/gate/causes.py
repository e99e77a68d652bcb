"""Decides which hits are symptoms of which.

A link is a pair of positions in the hits: a cause and its symptom. The cause's rule must explain
the symptom's, and both hits must be about the same thing: see `link_metric`.
"""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import link_metric, scopes
from advisor.catalog.thresholds import Thresholds
from advisor.gate.hits import row_values
from advisor.model.rule import RuleInfo
from advisor.model.severity import RANK
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, Ints, numbers, texts

_NO_LINKS: Final = np.zeros((0, 2), dtype=np.int64)


def link_causes(
    hits: pd.DataFrame, rules: Sequence[RuleInfo], workload: Workload, limits: Thresholds
) -> pd.DataFrame:
    """The hits, with each cause as severe as its worst symptom.

    The new column `cause` has the position of the hit that explains each one, or -1. `capped`
    marks those whose saving was cut to their cause's.
    """
    severity, cause = hits["severity"].to_numpy(), np.full(len(hits), -1)
    links = np.concatenate([_NO_LINKS, *_declared_links(hits, rules, workload, limits)])
    severity = _raised(severity, links)
    links = np.concatenate([links, _catch_all_links(hits, rules, severity)])
    severity = _raised(severity, links)
    causes, symptoms = _strongest(links, hits, severity).T
    cause[symptoms] = causes
    return _capped(hits.assign(severity=severity, cause=cause))


def standings(hits: pd.DataFrame) -> Ints:
    """0 for a hit that gates and has no cause, 1 for a symptom, 2 if known, 3 if waived."""
    return np.select([hits["waiver"].notna(), hits["known"], hits["cause"] >= 0], [3, 2, 1], 0)


def root_causes(hits: pd.DataFrame) -> Ints:
    """The position of the hit in which each one's chain of causes ends, which may be itself."""
    cause, root = hits["cause"].to_numpy(), np.arange(len(hits))
    while (explained := cause[root] >= 0).any():
        root[explained] = cause[root[explained]]
    return root


def _capped(hits: pd.DataFrame) -> pd.DataFrame:
    """The hits, with no symptom saving more than the nearest of its causes that has a saving.

    Where none has, the limit is the time of the part that the last cause is about.
    """
    own_us, cause = numbers(hits, "saving_us"), hits["cause"].to_numpy()
    symptoms = np.flatnonzero((cause >= 0) & (own_us > 0))
    bound = cause[symptoms]
    while (passed := np.isnan(own_us[bound]) & (cause[bound] >= 0)).any():
        bound[passed] = cause[bound[passed]]
    if not len(symptoms):
        return hits.assign(capped=False)
    # One rule's symptoms in one profile share what their cause saves.
    keys = [hits["rule"].to_numpy()[symptoms], hits["profile"].to_numpy()[symptoms], bound]
    claimed_us = pd.Series(own_us[symptoms]).groupby(keys).transform("sum").to_numpy()
    factor, most_us = np.ones(len(hits)), np.where(np.isnan(own_us), hits["part_us"], own_us)
    while True:  # once for each link of the longest chain
        allowed = (most_us * factor)[bound] / claimed_us
        if not (lower := allowed < factor[symptoms] - 1e-9).any():
            break
        factor[symptoms[lower]] = allowed[lower]
    return hits.assign(saving_us=own_us * factor, share=hits["share"] * factor, capped=factor < 1)


def _declared_links(
    hits: pd.DataFrame, rules: Sequence[RuleInfo], workload: Workload, limits: Thresholds
) -> Iterator[Ints]:
    """The links that the rules' `explains` make, for one pair of scopes after another."""
    rule, scope, gates = hits["rule"].to_numpy(), texts(hits, "scope"), hits["gates"].to_numpy()
    explains = np.zeros((len(rules), len(rules)), dtype=np.bool_)
    for index in np.unique(rule):
        explains[index] = [one.id in rules[index].explains for one in rules]
    across_ranks = np.array([one.across_ranks for one in rules])[rule]
    in_scope = {name: gates & (scope == name) for name in sorted(set(scope))}
    for cause_scope, could_cause in in_scope.items():
        for symptom_scope, could_follow in in_scope.items():
            metric = link_metric(cause_scope, symptom_scope)
            cause_rules = np.nonzero(explains[:, np.unique(rule[could_follow])])[0]
            symptom_rules = np.nonzero(explains[np.unique(rule[could_cause])])[1]
            causes = could_cause & np.isin(rule, cause_rules)
            symptoms = could_follow & np.isin(rule, symptom_rules)
            if not metric or not causes.any():
                continue
            links = _in_same_place(causes, symptoms, _places(hits, workload, metric))
            of_devices = metric == "row" and scopes()[cause_scope].whole_profile
            if of_devices:
                run = np.array([one.run for one in workload.profiles], float)[hits["profile"]]
                links = np.concatenate(
                    [links, _in_same_place(causes, symptoms & across_ranks, run)]
                )
            cause, symptom = links.T
            holds = explains[rule[cause], rule[symptom]]
            if metric == "profile" or of_devices:
                # Nothing else ties them together, so the cause must account for much of the loss.
                by_rule = hits.groupby(["rule", "scope", "profile"], observed=True)
                saving = by_rule["saving_us"].transform("sum").to_numpy()
                # On another rank it must account for all, or it is only a neighbour.
                share = np.where(across_ranks[symptom], 1 - 1e-9, limits["cause_min_share"])
                holds &= saving[cause] >= share * saving[symptom]
            yield links[holds]


def _places(hits: pd.DataFrame, workload: Workload, metric: str) -> Floats:
    """A number for each hit, equal where the profile and this metric are. Missing where it is."""
    if metric in ("row", "profile"):
        return numbers(hits, metric)
    values = row_values(hits, workload, metric)
    return np.asarray(hits.groupby([numbers(hits, "profile"), values]).ngroup(), dtype=np.float64)


def _catch_all_links(hits: pd.DataFrame, rules: Sequence[RuleInfo], severity: Ints) -> Ints:
    """Makes each hit of a catch-all the symptom of the strongest hit that names a cause there."""
    rule, gates = hits["rule"].to_numpy(), hits["gates"].to_numpy()
    symptoms = gates & np.array([one.catch_all for one in rules])[rule]
    # A remark names no cause, nor does a budget, nor what a catch-all itself explains.
    vague = _with_symptoms([one.id for one in rules if one.catch_all], rules)
    names_cause = np.array([one.id not in vague and not one.is_budget for one in rules])
    causes = gates & names_cause[rule] & (severity > RANK["info"])
    links, scope = _in_same_place(causes, symptoms, numbers(hits, "row")), texts(hits, "scope")
    cause, symptom = links.T
    return _strongest(links[scope[cause] == scope[symptom]], hits, severity)


def _with_symptoms(ids: Sequence[str], rules: Sequence[RuleInfo]) -> set[str]:
    """These rules, and all that they explain, directly or not."""
    explains = {rule.id: rule.explains for rule in rules}
    found, pending = set(), list(ids)
    while pending:
        if (id_ := pending.pop()) not in found:
            found.add(id_)
            pending += explains.get(id_, ())
    return found


def _in_same_place(causes: Bools, symptoms: Bools, place: Floats) -> Ints:
    """Links each of these causes to each of these symptoms that has the same `place`."""
    in_common = np.isin(place, np.intersect1d(place[causes], place[symptoms]))
    if not in_common.any():
        return _NO_LINKS
    left, right = (np.flatnonzero(side & in_common) for side in (causes, symptoms))
    cause = pd.Series(left, index=place[left], name="cause")
    symptom = pd.Series(right, index=place[right], name="symptom")
    return pd.merge(cause, symptom, left_index=True, right_index=True).to_numpy()


def _raised(severity: Ints, links: Ints) -> Ints:
    """The severities, once every cause along every chain has taken that of its worst symptom."""
    cause, symptom = links.T
    raised = severity.copy()
    while (lower := raised[cause] < raised[symptom]).any():
        raised[cause[lower]] += 1
    return raised


def _strongest(links: Ints, hits: pd.DataFrame, severity: Ints) -> Ints:
    """One link for each symptom: to the most severe cause, and then the longest part or saving."""
    if len(links) < 2:
        return links
    cause, symptom = links.T
    ranked = pd.DataFrame(
        {
            "severity": severity[cause],
            "time_us": np.nan_to_num(hits["part_us"].fillna(hits["saving_us"]).to_numpy())[cause],
            "rule": hits["rule"].to_numpy()[cause],
            "cause": cause,
            "symptom": symptom,
        }
    ).sort_values(["severity", "time_us", "rule", "cause"], ascending=[False, False, True, False])
    return links[ranked["symptom"].drop_duplicates().index]
