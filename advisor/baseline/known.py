"""Tells the findings that a baseline already had from new, worse and fixed ones."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from advisor.catalog.metrics import scope_metrics
from advisor.catalog.tolerances import Tolerances
from advisor.model.comparison import Comparison
from advisor.model.finding import FixedFinding
from advisor.model.rule import Evaluation, RuleOutcome
from advisor.model.severity import RANK, SEVERITIES
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, find_twins, group_sums, numbers, owners, texts

_FINDING = ["rule", "profile", "subject"]


def steadiness(
    new: Workload, base: Workload, comparison: Comparison, limits: Tolerances
) -> tuple[dict[str, Bools], dict[str, Bools]]:
    """By scope, the candidate's rows that are no worse, and those that are no better."""
    status = comparison.status
    same = ((status == "unchanged") | (status == "inconclusive")) & ~comparison.altered
    readings = {
        scope: _same_readings(scope, new, base, comparison, limits)
        for scope in ("core", "cpu", "gpu")
    }
    cores, kernels = new.cores, new.kernels
    kernel = find_twins(
        numbers(cores, "profile"),
        texts(cores, "kernel_key"),
        numbers(kernels, "profile"),
        texts(kernels, "key"),
    )

    def by_scope(flags: Bools) -> dict[str, Bools]:
        # The blocks of `msprof op` go with their kernel.
        blocks = np.where(kernel >= 0, np.append(flags, False)[kernel], readings["core"])
        return readings | {"kernel": flags, "core": blocks}

    return by_scope(same | (status == "improved")), by_scope(same | (status == "regressed"))


def _same_readings(
    scope: str, new: Workload, base: Workload, comparison: Comparison, limits: Tolerances
) -> Bools:
    rows, earlier = new.table(scope), base.table(scope)
    if rows.empty:
        return np.zeros(0, dtype=np.bool_)
    candidates = {pair.base: index for index, pair in comparison.pairs.items()}
    paired = pd.Series(numbers(earlier, "profile")).map(candidates).to_numpy(np.float64)
    twin = find_twins(numbers(rows, "profile"), texts(rows, "key"), paired, texts(earlier, "key"))
    wobble = limits.wobble_reading
    same = twin >= 0
    for name, metric in scope_metrics(scope).items():
        if name not in rows or metric.kind == "text" or metric.unit == "id":
            continue
        before, after = np.append(numbers(earlier, name), np.nan)[twin], numbers(rows, name)
        scale = 1 if metric.unit == "ratio" else np.abs(before)
        # A reading that the baseline lacks may be what the finding is about.
        same &= np.isnan(after) | (np.abs(after - before) <= wobble * scale)
    return same


@dataclass(frozen=True)
class _Run:
    """One side, in the candidate's terms."""

    workload: Workload
    pairs: Mapping[int, int]
    """The pair of each profile that can be compared."""
    scales: Mapping[int, float]
    """What brings each one's times to the candidate's length."""

    def pair(self, scope: str) -> Floats:
        return self._by_row(scope, self.pairs)

    def time(self, scope: str, name: str) -> Floats:
        return numbers(self.workload.table(scope), name) * self._by_row(scope, self.scales)

    def _by_row(self, scope: str, values: Mapping[int, float]) -> Floats:
        by_profile = np.array([values.get(i, np.nan) for i in range(len(self.workload.profiles))])
        return by_profile[owners(self.workload.table(scope))]


def timeline_steadiness(
    new: Workload, base: Workload, comparison: Comparison, limits: Tolerances
) -> tuple[dict[str, Bools], dict[str, Bools]]:
    """By scope, the candidate's rows that did not grow, and the baseline's that did not shrink."""
    pairs = {i: pair for i, pair in comparison.pairs.items() if pair.comparable}
    after = _Run(new, {i: i for i in pairs}, dict.fromkeys(pairs, 1.0))
    before = _Run(
        base,
        {pair.base: i for i, pair in pairs.items()},
        {pair.base: pair.length for pair in pairs.values()},
    )
    changes = comparison.table
    pair, lost = numbers(changes, "profile"), numbers(changes, "lost_share")
    more_calls = numbers(changes, "calls") - numbers(changes, "expected_calls")
    faster = texts(changes, "status") == "improved"
    more_work = (more_calls > 0) | (lost >= limits.medium_share)
    return (
        _not_grown(after, before, limits, pair[more_work], pair[lost >= limits.high_share]),
        _not_grown(before, after, limits, pair[(more_calls < 0) | faster], pair[faster]),
    )


def _not_grown(
    own: _Run, other: _Run, limits: Tolerances, more_work: Floats, slower: Floats
) -> dict[str, Bools]:
    """The last two list the pairs in which `own` has more kernel work, and much slower kernels."""
    slack = limits.high_share * _twin_time(own, other, "device", "compute_time_us")

    def waits_longer(time: Floats, name: str, growth: float) -> Bools:
        return np.asarray(time > _twin_time(own, other, "device", name) * (1 + growth) + slack)

    devices = own.pair("device")
    idle = np.fmin(_idle_without_stalls(own, limits), own.time("device", "host_wait_us"))
    idler = waits_longer(idle, "host_wait_us", limits.wobble_idle)
    exposed = own.time("device", "exposed_communication_us")
    held_up = waits_longer(exposed, "exposed_communication_us", limits.wobble_communication)
    grown = {"device": idler | held_up | np.isin(devices, slower)}
    for scope in ("sequence", "family"):
        rows, pair = own.workload.table(scope), own.pair(scope)
        allowed = _twin_time(own, other, scope, "total_us") * (1 + limits.wobble_growth)
        # A row cannot have grown unless what it is made of has: idle time, or kernels.
        cause = np.where(
            texts(rows, "sequence_kind") == "gap",
            np.isin(pair, devices[idler]) & (numbers(rows, "calls") > 1),
            np.isin(pair, more_work),
        )
        grown[scope] = cause & ~(own.time(scope, "total_us") <= allowed)
    return {scope: ~flags & ~np.isnan(own.pair(scope)) for scope, flags in grown.items()}


def _idle_without_stalls(run: _Run, limits: Tolerances) -> Floats:
    """A host stalls now and then, to compile or to collect garbage: 26 s in one real capture."""
    rows = run.workload.table("sequence")
    calls = numbers(rows, "calls")
    regular = np.where(calls > 1, calls * run.time("sequence", "duration_us"), 0)
    stalled = np.maximum(run.time("sequence", "total_us") - regular, 0)
    is_gap = texts(rows, "sequence_kind") == "gap"
    gaps = pd.DataFrame({"profile": numbers(rows, "profile"), "us": stalled})[is_gap].dropna()
    longest = gaps.sort_values("us").groupby("profile").tail(limits.stalls)
    count = len(run.workload.profiles)
    stalls = group_sums(longest["profile"].to_numpy(np.int64), longest["us"].to_numpy(), count)
    owner = owners(run.workload.table("device"))
    return np.asarray(run.time("device", "idle_us") - stalls[owner])


def _twin_time(own: _Run, other: _Run, scope: str, name: str) -> Floats:
    """For each of its own rows, the time of the other run's row with the same key."""
    key, their_key = (texts(run.workload.table(scope), "key") for run in (own, other))
    twin = find_twins(own.pair(scope), key, other.pair(scope), their_key)
    return np.append(other.time(scope, name), np.nan)[twin]


def list_fixed(
    gone: pd.DataFrame, new: Evaluation, workload: Workload, no_better: dict[str, Bools]
) -> tuple[FixedFinding, ...]:
    worst: dict[tuple[str, str, str], int] = {}
    for (_, scope), hits in gone.groupby(["rule", "scope"]):
        outcome = new.outcomes[int(hits["rule"].iloc[0])]
        if outcome.status == "error":
            continue
        table = workload.table(str(scope))
        subjects = texts(table, "subject")
        # What slipped under a threshold, got slower or could not be checked is not fixed.
        doubted = set(subjects[_unchecked(table, outcome)])
        if str(scope) in no_better and not outcome.rule.always_gates:
            doubted |= set(subjects) - set(subjects[~no_better[str(scope)]])
        if table.empty and scope not in ("sequence", "family"):
            continue
        for subject, rank in hits.groupby("subject")["severity"].max().items():
            if subject not in doubted:
                finding = (outcome.id, outcome.rule.title, str(subject))
                worst[finding] = max(worst.get(finding, 0), rank)
    ranked = sorted(worst, key=lambda finding: (-worst[finding], finding))
    return tuple(FixedFinding(*finding, SEVERITIES[worst[finding]]) for finding in ranked)


def _unchecked(table: pd.DataFrame, outcome: RuleOutcome) -> Bools:
    """The rows that lack a metric which the rule missed."""
    return np.asarray(table.reindex(columns=list(outcome.missing)).isna().any(axis=1), dtype=bool)


def find_known(
    new: Evaluation,
    base: Evaluation,
    workload: Workload,
    base_workload: Workload,
    comparison: Comparison,
    limits: Tolerances,
) -> tuple[Bools, tuple[FixedFinding, ...]]:
    """A flag for each of the candidate's hits, and the baseline's findings that are gone."""
    hits = _plain(new.hits)
    earlier = _in_candidate_terms(base, new, base_workload, comparison)
    steady, no_better = steadiness(workload, base_workload, comparison, limits)
    not_grown, not_shrunk = timeline_steadiness(workload, base_workload, comparison, limits)

    known = _no_worse(hits, earlier, limits) | _on_flagged_rows(hits, steady | not_grown)
    always = np.array([outcome.rule.always_gates for outcome in new.outcomes], dtype=np.bool_)
    known |= _left_over(hits, earlier[~always[earlier["rule"].to_numpy()]], comparison)
    known &= ~always[hits["rule"].to_numpy()]

    gone = earlier[~_among(earlier, hits, ["rule", "subject"])]
    gone = gone[gone["comparable"] & (gone["severity"] > RANK["info"])]
    gone = gone[~_on_flagged_rows(gone, not_shrunk)]
    return known, list_fixed(gone, new, workload, no_better)


def _on_flagged_rows(hits: pd.DataFrame, by_scope: dict[str, Bools]) -> Bools:
    found, scopes = np.zeros(len(hits), dtype=np.bool_), texts(hits, "scope")
    for scope, flags in by_scope.items():
        found[scopes == scope] = flags[hits["row"].to_numpy()[scopes == scope]]
    return found


def _plain(hits: pd.DataFrame) -> pd.DataFrame:
    """In types that two evaluations share."""
    whole = ("rule", "profile", "row", "severity")
    return pd.DataFrame(
        {name: numbers(hits, name).astype(np.int64) for name in whole}
        | {name: pd.Series(texts(hits, name), dtype=object) for name in ("scope", "subject")}
        | {"saving_us": np.nan_to_num(numbers(hits, "saving_us"))}
    )


def _in_candidate_terms(
    base: Evaluation, new: Evaluation, base_workload: Workload, comparison: Comparison
) -> pd.DataFrame:
    """The baseline's hits, with the candidate's rules, profiles, operator names and length."""
    hits = _plain(base.hits)
    rules = {(outcome.id, outcome.rule.variant): i for i, outcome in enumerate(new.outcomes)}
    rule = np.array([rules.get((o.id, o.rule.variant), -1) for o in base.outcomes], dtype=np.int64)
    operators = texts(base_workload.kernels, "operator")
    renamed = dict(zip(operators, comparison.base_operators, strict=True))
    on_operator = hits["scope"].isin(["kernel", "core"])
    subject = hits["subject"].mask(on_operator, hits["subject"].map(lambda s: renamed.get(s, s)))
    pairs = pd.DataFrame(
        [(pair.base, i, pair.length, pair.comparable) for i, pair in comparison.pairs.items()],
        columns=["profile", "candidate", "length", "comparable"],
    ).astype({"profile": "int64", "candidate": "int64", "length": float, "comparable": bool})
    hits = hits.assign(rule=rule[hits["rule"]], subject=subject.astype(object))
    hits = hits[hits["rule"] >= 0].merge(pairs, on="profile")
    return hits.assign(profile=hits["candidate"], saving_us=hits["saving_us"] * hits["length"])


def _no_worse(hits: pd.DataFrame, earlier: pd.DataFrame, limits: Tolerances) -> Bools:
    """The baseline has the same finding, about as costly or, without a cost, at least as grave."""
    # Costs on another chip say nothing, and that comparison is incomplete as it is.
    earlier = earlier.assign(cost=earlier["saving_us"].where(earlier["comparable"], np.inf))
    before = earlier.groupby(_FINDING).agg(rank=("severity", "max"), cost=("cost", "sum"))
    joined = hits.join(before, on=_FINDING)
    cost = hits.groupby(_FINDING)["saving_us"].transform("sum")
    allowed = joined["cost"] * (1 + limits.wobble_growth)
    # At the same cost, a graver severity is a wobble over the line, or the gain of other kernels.
    no_graver = (joined["severity"] <= joined["rank"]) | (cost > 0)
    return np.array(no_graver & (cost <= allowed), dtype=np.bool_)


def _left_over(hits: pd.DataFrame, earlier: pd.DataFrame, comparison: Comparison) -> Bools:
    """On a kernel that is no slower, one finding may take the place of another as grave."""
    own = earlier[earlier["scope"] == "kernel"]
    on_row = np.full(len(comparison.table) + 1, -1)
    np.maximum.at(on_row, comparison.base_rows[own["row"].to_numpy()], own["severity"].to_numpy())
    cores = earlier[earlier["scope"] == "core"]
    on_cores = cores.groupby(["profile", "subject"])["severity"].max().rename("rank")

    on_kernel = texts(hits, "scope") == "kernel"
    joined = hits[on_kernel].join(on_cores, on=["profile", "subject"])
    kernel = joined["row"].to_numpy()
    worst = np.fmax(on_row[comparison.rows[kernel]], numbers(joined, "rank"))
    found = np.zeros(len(hits), dtype=np.bool_)
    found[on_kernel] = (comparison.status[kernel] == "unchanged") & (joined["severity"] <= worst)
    return found


def _among(rows: pd.DataFrame, others: pd.DataFrame, names: list[str]) -> Bools:
    return np.asarray(rows.set_index(names).index.isin(others.set_index(names).index))
