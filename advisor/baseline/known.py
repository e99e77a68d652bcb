"""Tells the findings that a baseline already had from new, worse and fixed ones.

A hit is known if the baseline has the same finding at about the same cost, or if its row is no
worse. A scope's `known_by` in scopes.yaml says what shows that a row is no worse:

- `kernel_change`: the comparison found the kernel faster, or the same and running as before.
- `readings`: every number is close to that of the baseline's row with the same `key`. A row whose
  `kernel_key` names a kernel goes with that kernel instead.
- `total_time`: its `total_us` did not grow by much. In a `derived` scope it cannot have grown
  unless what it is made of has: kernels, or idle time.
- `waiting`: its device's communication did not grow past its room (waiting.py). For the device
  itself, neither did its idle time, and no regression is `high`.

A finding of the baseline is fixed if it is gone and its row is better by the same measure. One
that only passed to another rule of the same `part` is neither fixed nor new.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap
from typing import Any, Final

import numpy as np
import pandas as pd
from msgspec import Struct
from numpy.typing import NDArray

from advisor.baseline.match import twins
from advisor.baseline.waiting import growth, paired_devices
from advisor.catalog.metrics import scope_kinds, scope_metrics, scopes
from advisor.catalog.thresholds import Thresholds
from advisor.model.comparison import Comparison, Pair, RegressionRule
from advisor.model.finding import FixedFinding
from advisor.model.rule import Evaluation, RuleOutcome
from advisor.model.severity import RANK, SEVERITIES
from advisor.model.stack import Stack
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, numbers, owners, texts
from advisor.support.globs import first_matches

RowFlags = dict[str, Bools]
"""By scope, a flag for each row of its table."""

_FINDING: Final = ["rule", "profile", "subject"]
_PART: Final = ["profile", "subject", "part"]


class Unchanged(Struct, frozen=True):
    """The rows of one case whose findings cannot be new, or cannot be fixed."""

    no_worse: RowFlags
    """Of the candidate's tables."""
    no_better: RowFlags
    """Of the candidate's tables."""
    not_shrunk: RowFlags
    """Of the baseline's tables."""


def find_unchanged(
    bases: Stack, news: Stack, comparison: Comparison, rule: RegressionRule, limits: Thresholds
) -> list[Unchanged]:
    """The unchanged rows of each case, from the comparison of all."""
    new, base = news.whole, bases.whole
    no_worse, no_better = _unchanged_rows(new, base, comparison, limits)
    not_grown, not_shrunk = _unchanged_times(new, base, comparison, rule, limits)
    flags = (no_worse | not_grown, news), (no_better, news), (not_shrunk, bases)
    return list(map(Unchanged, *starmap(_of_each_case, flags)))


def _of_each_case(flags: RowFlags, side: Stack) -> list[RowFlags]:
    rows = {scope: side.rows(owners(side.whole.table(scope))) for scope in flags}
    return [{s: flags[s][rows[s][at]] for s in flags} for at in range(len(side.parts))]


def find_known(
    new: Evaluation,
    base_hits: pd.DataFrame,
    workload: Workload,
    base_workload: Workload,
    comparison: Comparison,
    unchanged: Unchanged,
    limits: Thresholds,
    accepted: Sequence[str] = (),
) -> tuple[Bools, tuple[FixedFinding, ...]]:
    """Whether each of the candidate's hits is known, and the baseline's findings that are fixed.

    `base_hits` are those of the same rules. `accepted` has globs on the operators whose
    regressions are waived.
    """
    known = _on_flagged_rows(new.hits, unchanged.no_worse)
    may_be_fixed = numbers(base_hits, "severity") > RANK["info"]
    may_be_fixed &= ~_on_flagged_rows(base_hits, unchanged.not_shrunk)
    always_gates = np.array([outcome.rule.always_gates for outcome in new.outcomes])
    can_be_known = ~always_gates[new.hits["rule"].to_numpy()]
    is_open = (can_be_known & ~known).any()
    if not (is_open or may_be_fixed.any()):
        return known & can_be_known, ()

    hits = pd.DataFrame(_plain_columns(new.hits))
    earlier = _in_candidate_terms(base_hits, base_workload, comparison)
    if is_open:
        known |= _waits_unrecorded(hits, base_workload, comparison)
        known |= _costs_no_more(hits, earlier, limits)
        known |= _grew_by_accepted_slowdown(hits, earlier, workload, comparison, accepted)
        # A finding that is still there has not been replaced, and excuses nothing else.
        replaced = earlier[~_among(earlier, hits, _FINDING) & ~always_gates[earlier["rule"]]]
        if len(replaced):
            cleared = replaced[_decided_again(replaced, new, workload)]
            # A rule that accounts for no part of the time says nothing of one that does.
            for has_part in (True, False):
                alike = cleared[cleared["part"].notna() == has_part]
                own = hits["part"].notna().to_numpy() == has_part
                known |= _replaces_known(hits, alike, comparison) & own
            known |= _same_part_no_graver(hits, replaced, limits)

    gone = may_be_fixed[earlier.index] & earlier["comparable"].to_numpy()
    gone &= ~_among(earlier, hits, ["rule", "subject"])
    if not gone.any():
        return known & can_be_known, ()
    gone &= ~_under_another_rule(earlier, hits, limits) & ~_may_not_have_run(earlier, comparison)
    return known & can_be_known, _fixed(earlier[gone], new, workload, unchanged.no_better)


def _plain_columns(hits: pd.DataFrame) -> dict[str, NDArray[Any]]:
    """An evaluation's hits, in types that any other's share."""
    return {
        **{name: hits[name].to_numpy() for name in ("rule", "profile", "row", "severity")},
        **{name: texts(hits, name) for name in ("scope", "subject", "part")},
        "saving_us": np.nan_to_num(numbers(hits, "saving_us")),
    }


def _keys(hits: pd.DataFrame, names: list[str]) -> pd.MultiIndex:
    return pd.MultiIndex.from_arrays([hits[name].to_numpy() for name in names])


def _among(hits: pd.DataFrame, others: pd.DataFrame, names: list[str]) -> Bools:
    """Whether one of the others agrees with each hit in these columns."""
    own, theirs = (
        zip(*(it[name].tolist() for name in names), strict=True) for it in (hits, others)
    )
    return np.fromiter(map(set(theirs).__contains__, own), np.bool_, len(hits))


def _kernel_parts() -> list[str]:
    """The scopes whose rows can belong to a kernel, as the blocks of `msprof op` do."""
    return [scope for scope in scopes() if "kernel_key" in scope_kinds(scope)]


def _in_candidate_terms(
    base_hits: pd.DataFrame, base_workload: Workload, comparison: Comparison
) -> pd.DataFrame:
    """The baseline's hits, with the candidate's profiles, operator names and length.

    Those of a profile without a pair are left out. The index has the positions of the others.
    """
    hits = _plain_columns(base_hits)
    operators = texts(base_workload.kernels, "operator")[comparison.base_kernels.index]
    renamed = dict(zip(operators, texts(comparison.base_kernels, "operator"), strict=True))
    of_kernels = np.isin(hits["scope"], ["kernel", *_kernel_parts()])
    hits["subject"][of_kernels] = [renamed.get(name, name) for name in hits["subject"][of_kernels]]

    pairs = np.full((len(base_workload.profiles), 3), -1.0)
    for index, pair in comparison.pairs.items():
        pairs[pair.base] = index, pair.length, pair.comparable
    profile, length, comparable = pairs[hits["profile"]].T
    hits["profile"], hits["comparable"] = profile.astype(np.int64), comparable == 1
    hits["saving_us"] *= length
    paired = np.flatnonzero(profile >= 0)
    return pd.DataFrame({name: values[paired] for name, values in hits.items()}, paired)


def _on_flagged_rows(hits: pd.DataFrame, by_scope: RowFlags) -> Bools:
    """Whether the row that each hit is on has the flag."""
    found, scope, row = np.zeros(len(hits), dtype=np.bool_), texts(hits, "scope"), hits["row"]
    for name in by_scope.keys() & set(scope):
        found[scope == name] = by_scope[name][row.to_numpy()[scope == name]]
    return found


def _waits_unrecorded(hits: pd.DataFrame, base: Workload, comparison: Comparison) -> Bools:
    """Whether each hit is on the waiting of a rank of which the baseline has nothing.

    It cannot be called worse, and that comparison is incomplete as it is.
    """
    recorded = set(owners(base.table("device")).tolist())
    blank = [index for index, pair in comparison.pairs.items() if pair.base not in recorded]
    unknown = [index for index in blank if not comparison.pairs[index].comparable]
    return np.asarray(hits["profile"].isin(unknown) & hits["scope"].isin([*_known_by("waiting")]))


def _costs_no_more(hits: pd.DataFrame, earlier: pd.DataFrame, limits: Thresholds) -> Bools:
    """Whether the baseline has each hit's finding: about as costly, or free and as severe."""
    if earlier.empty:
        return np.zeros(len(hits), dtype=np.bool_)
    # Costs on another chip say nothing, and that comparison is incomplete as it is.
    cost_us = np.where(earlier["comparable"], earlier["saving_us"], np.inf)
    by_finding = earlier.assign(cost_us=cost_us).groupby(_FINDING)
    before = pd.concat([by_finding["severity"].max(), by_finding["cost_us"].sum()], axis=1)
    before = before.reindex(_keys(hits, _FINDING))
    cost_us = hits.groupby(_FINDING)["saving_us"].transform("sum").to_numpy()
    # At the same cost, a higher severity is noise at a threshold, or the gain of other kernels.
    as_severe = (numbers(hits, "severity") <= numbers(before, "severity")) | (cost_us > 0)
    allowed_us = numbers(before, "cost_us") * (1 + limits["known_growth"])
    return np.asarray(as_severe & (cost_us <= allowed_us))


def _grew_by_accepted_slowdown(
    hits: pd.DataFrame,
    earlier: pd.DataFrame,
    workload: Workload,
    comparison: Comparison,
    accepted: Sequence[str],
) -> Bools:
    """Whether each hit is on a kernel with a waived regression, and the baseline has its finding.

    Such a finding costs more only because the kernel is slower, which the user has accepted.
    """
    kernels = workload.kernels
    if not accepted or kernels.empty:
        return np.zeros(len(hits), dtype=np.bool_)
    glob, _ = first_matches(accepted, texts(kernels, "operator"), texts(kernels, "name"))
    status = texts(comparison.kernels.reindex(range(len(kernels))), "status")
    slower = {"kernel": ~np.isnan(glob) & (status == "regressed")}
    keys = _keys(kernels, ["profile", "key"])[slower["kernel"]]
    for scope in _kernel_parts():
        if "kernel_key" in (rows := workload.table(scope)):
            slower[scope] = _keys(rows, ["profile", "kernel_key"]).isin(keys)
    problems = earlier[numbers(earlier, "severity") > RANK["info"]]
    return _on_flagged_rows(hits, slower) & _among(hits, problems, _FINDING)


def _may_not_have_run(earlier: pd.DataFrame, comparison: Comparison) -> Bools:
    """Whether each hit is of a profile that lacks work, unless all of its operator still runs."""
    cut = earlier["profile"].isin([i for i, pair in comparison.pairs.items() if not pair.whole])
    if not cut.any():
        return np.zeros(len(earlier), dtype=np.bool_)
    kernels = comparison.base_kernels
    runs = set(kernels["operator"]) - set(kernels["operator"][~kernels["matched"]])
    return np.asarray(cut & ~earlier["subject"].isin(runs))


def _by_part(hits: pd.DataFrame, wanted: pd.DataFrame) -> pd.DataFrame:
    """For each wanted hit, the worst `severity` and `saving_us` of the findings on its part."""
    findings = hits.groupby([*_PART, "rule", "scope"]).agg({"severity": "max", "saving_us": "sum"})
    return findings.groupby(_PART).max().reindex(_keys(wanted, _PART))


def _finding_saving_us(hits: pd.DataFrame) -> Floats:
    return np.asarray(hits.groupby([*_FINDING, "scope"])["saving_us"].transform("sum"))


def _same_part_no_graver(hits: pd.DataFrame, replaced: pd.DataFrame, limits: Thresholds) -> Bools:
    """Whether each hit only took over a finding on its part, as severe and about as costly."""
    replaced = replaced[replaced["part"].notna() & replaced["comparable"]]
    if replaced.empty:
        return np.zeros(len(hits), dtype=np.bool_)
    before = _by_part(replaced, hits)
    allowed_us = numbers(before, "saving_us") * (1 + limits["known_growth"])
    no_graver = numbers(hits, "severity") <= numbers(before, "severity")
    return np.asarray(no_graver & (_finding_saving_us(hits) <= allowed_us))


def _under_another_rule(earlier: pd.DataFrame, hits: pd.DataFrame, limits: Thresholds) -> Bools:
    """Whether the part of each earlier hit still has a finding as severe, or about as costly."""
    # A remark that stood beside the earlier finding has not taken its place.
    beside = _among(hits, earlier, _FINDING)
    hits = hits[hits["part"].notna() & ~(beside & (hits["severity"] <= RANK["low"]))]
    if earlier.empty or hits.empty:
        return np.zeros(len(earlier), dtype=np.bool_)
    now, before_us = _by_part(hits, earlier), _finding_saving_us(earlier)
    as_costly = numbers(now, "saving_us") * (1 + limits["known_growth"]) > before_us
    as_severe = numbers(now, "severity") >= numbers(earlier, "severity")
    return np.asarray(as_severe | (as_costly & (before_us > 0)))


def _decided_again(earlier: pd.DataFrame, new: Evaluation, workload: Workload) -> Bools:
    """Whether the candidate has the data for each hit's rule, so that its silence counts."""
    decided = np.zeros(len(earlier), dtype=np.bool_)
    for rule, scope in earlier[["rule", "scope"]].drop_duplicates().to_numpy().tolist():
        doubted = _doubted_subjects(new.outcomes[rule], scope, workload, {})
        if doubted is not None and not workload.table(scope).empty:
            here = (earlier["rule"] == rule) & (earlier["scope"] == scope)
            decided |= (here & ~earlier["subject"].isin(doubted)).to_numpy()
    return decided


def _replaces_known(hits: pd.DataFrame, earlier: pd.DataFrame, comparison: Comparison) -> Bools:
    """Whether each hit is on an unchanged kernel that lost another finding, at least as severe."""
    kernels = comparison.kernels.reindex(hits["row"].to_numpy())
    unchanged = (texts(hits, "scope") == "kernel") & (texts(kernels, "status") == "unchanged")
    if earlier.empty or not unchanged.any():
        return np.zeros(len(hits), dtype=np.bool_)
    on_kernels = earlier[earlier["scope"] == "kernel"]
    row = comparison.base_kernels["row"].loc[on_kernels["row"]].to_numpy()
    worst = on_kernels["severity"].groupby(row).max().reindex(kernels["row"]).to_numpy(float)
    if len(on_parts := earlier[earlier["scope"].isin(_kernel_parts())]):
        by_subject = on_parts.groupby(["profile", "subject"])["severity"].max()
        worst = np.fmax(worst, by_subject.reindex(_keys(hits, ["profile", "subject"])).to_numpy())
    return np.asarray(unchanged & (numbers(hits, "severity") <= worst))


def _fixed(
    gone: pd.DataFrame, new: Evaluation, workload: Workload, no_better: RowFlags
) -> tuple[FixedFinding, ...]:
    """The findings of these hits, the most severe first, unless their absence proves nothing."""
    worst: dict[tuple[str, str, str], int] = {}
    doubted: dict[tuple[int, str], set[str] | None] = {}
    by_finding = gone.groupby(["rule", "scope", "subject"])["severity"].max()
    for (rule, scope, subject), rank in zip(by_finding.index, by_finding, strict=True):
        outcome = new.outcomes[rule]
        if (rule, scope) not in doubted:
            doubted[rule, scope] = _doubted_subjects(outcome, scope, workload, no_better)
        if (subjects := doubted[rule, scope]) is not None and subject not in subjects:
            finding = outcome.id, outcome.rule.title, subject
            worst[finding] = max(worst.get(finding, 0), rank)
    ranked = sorted(worst, key=lambda finding: (-worst[finding], finding))
    return tuple(FixedFinding(*finding, SEVERITIES[worst[finding]]) for finding in ranked)


def _doubted_subjects(
    outcome: RuleOutcome, scope: str, workload: Workload, no_better: RowFlags
) -> set[str] | None:
    """The subjects on which a rule may be silent without a fix. None stands for all of them.

    They lack a metric that the rule needs, or slipped under its threshold without getting better.
    """
    table = workload.table(scope)
    if outcome.status == "error" or (table.empty and not scopes()[scope].found_in):
        return None
    subjects, doubted = texts(table, "subject"), set[str]()
    for name in outcome.missing:
        doubted |= set(subjects[table[name].isna()] if name in table else subjects)
    if scope in no_better and not outcome.rule.always_gates:
        doubted |= set(subjects) - set(subjects[~no_better[scope]])
    return doubted


def _unchanged_rows(
    new: Workload, base: Workload, comparison: Comparison, limits: Thresholds
) -> tuple[RowFlags, RowFlags]:
    """The candidate's rows that are no worse, and those that are no better.

    It covers the scopes that are known by `kernel_change` or by `readings`.
    """
    kernels = comparison.kernels.reindex(range(len(new.kernels)))
    status = texts(kernels, "status")
    same = np.isin(status, ["unchanged", "inconclusive"]) & (numbers(kernels, "altered") == 0)
    by_kernel = same | (status == "improved"), same | np.isin(status, ["regressed", "inconclusive"])
    pairs = {index: pair.base for index, pair in comparison.pairs.items()}

    no_worse, no_better = RowFlags(), RowFlags()
    for scope in _known_by("kernel_change"):
        no_worse[scope], no_better[scope] = by_kernel
    for scope in _known_by("readings"):
        rows = new.table(scope)
        same = _same_readings(scope, rows, base.table(scope), pairs, limits)
        no_worse[scope] = no_better[scope] = same
        if "kernel_key" in rows and len(new.kernels):
            parents = new.kernels[["profile", "key"]].assign(
                worse=~by_kernel[0], better=~by_kernel[1]
            )
            parent = twins(rows.assign(key=rows["kernel_key"]), parents, {i: i for i in pairs})
            has_kernel = ~np.isnan(numbers(parent, "profile"))
            no_worse[scope] = np.where(has_kernel, numbers(parent, "worse") == 0, same)
            no_better[scope] = np.where(has_kernel, numbers(parent, "better") == 0, same)
    return no_worse, no_better


def _known_by(method: str) -> Iterator[str]:
    return (name for name, scope in scopes().items() if scope.known_by == method)


def _same_readings(
    scope: str,
    rows: pd.DataFrame,
    base_rows: pd.DataFrame,
    pairs: Mapping[int, int],
    limits: Thresholds,
) -> Bools:
    """Whether every number of each row is close to that of its twin in the baseline."""
    if rows.empty or base_rows.empty:
        return np.zeros(len(rows), dtype=np.bool_)
    earlier = twins(rows, base_rows, pairs)
    same = ~np.isnan(numbers(earlier, "profile"))
    for name, metric in scope_metrics(scope).items():
        if name not in rows or metric.kind == "text" or metric.unit == "id":
            continue
        before, after = numbers(earlier, name), numbers(rows, name)
        scale = 1 if metric.unit == "ratio" else np.abs(before)
        # A reading that the baseline lacks may be what the finding is about.
        same &= np.isnan(after) | (np.abs(after - before) <= limits["known_reading_change"] * scale)
    return same


class _Direction(Struct, frozen=True):
    """One run seen against the other. Growth one way is shrinking the other way."""

    own: Workload
    other: Workload
    pairs: Mapping[int, Pair]
    """The other's profile for each of its own that can be compared."""
    more_work: list[int]
    """Its own profiles with more calls, or slower kernels."""
    much_slower: list[int]

    def other_total_us(self, scope: str) -> Floats:
        """For each of its own rows, the time of the other run's row with the same key."""
        rows, pairs = self.own.table(scope), self.pairs
        twin = twins(rows, self.other.table(scope), {i: pair.base for i, pair in pairs.items()})
        scale = pd.Series(owners(rows)).map({i: pair.length for i, pair in pairs.items()})
        return numbers(twin, "total_us") * scale.to_numpy(np.float64)


def _unchanged_times(
    new: Workload, base: Workload, comparison: Comparison, rule: RegressionRule, limits: Thresholds
) -> tuple[RowFlags, RowFlags]:
    """The candidate's rows that did not grow, and the baseline's that did not shrink.

    It covers the scopes that are known by `total_time` or by `waiting`.
    """
    pairs = {index: pair for index, pair in comparison.pairs.items() if pair.comparable}
    changes = comparison.table[numbers(comparison.table, "may_be_waiting") != 1]
    rank = rule.ranks(lost_share=numbers(changes, "lost_share"))
    more_calls = numbers(changes, "calls") - numbers(changes, "expected_calls")
    faster = texts(changes, "status") == "improved"

    def profiles(chosen: Bools) -> list[int]:
        return sorted(pairs.keys() & set(owners(changes)[chosen].tolist()))

    forward = _Direction(
        own=new,
        other=base,
        pairs=pairs,
        more_work=profiles((more_calls > 0) | (rank >= RANK["medium"])),
        much_slower=profiles(rank >= RANK["high"]),
    )
    backward = _Direction(
        own=base,
        other=new,
        pairs={pair.base: Pair(index, 1 / pair.length) for index, pair in pairs.items()},
        more_work=[pairs[index].base for index in profiles((more_calls < 0) | faster)],
        much_slower=[pairs[index].base for index in profiles(faster)],
    )
    return _not_grown(forward, limits), _not_grown(backward, limits)


def _not_grown(run: _Direction, limits: Thresholds) -> RowFlags:
    """The rows of a run whose time did not grow over that of the other run."""
    devices = paired_devices(run.own, run.other, run.pairs, limits)
    parts, grown = growth(devices, run.own, limits), RowFlags()
    more_idle, more_waiting = (
        owners(devices.own)[parts[n].grew] for n in ("idle", "communication")
    )
    for scope in _known_by("waiting"):
        others = [*more_idle, *run.much_slower] if scopes()[scope].whole_profile else []
        grown[scope] = np.isin(owners(run.own.table(scope)), [*more_waiting, *others])
    for scope in _known_by("total_time"):
        rows = run.own.table(scope)
        could_grow = np.ones(len(rows), dtype=np.bool_)
        if scopes()[scope].derived:
            could_grow = np.where(
                (texts(rows, "sequence_kind") == "gap") | (scope == "idle"),
                np.isin(owners(rows), more_idle) & (numbers(rows, "calls") > 1),
                np.isin(owners(rows), run.more_work),
            )
        if could_grow.any():
            before_us = run.other_total_us(scope)
            could_grow &= ~(numbers(rows, "total_us") <= before_us * (1 + limits["known_growth"]))
        grown[scope] = could_grow
    return {
        scope: ~flags & np.isin(owners(run.own.table(scope)), list(run.pairs))
        for scope, flags in grown.items()
    }
