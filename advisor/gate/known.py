"""Tells the findings that a baseline already had from new and worse ones."""

import numpy as np
import pandas as pd

from advisor.catalog.tolerances import Tolerances
from advisor.gate.fixed import list_fixed
from advisor.gate.steadiness import steadiness
from advisor.gate.timeline_growth import timeline_steadiness
from advisor.model.comparison import Comparison
from advisor.model.finding import FixedFinding
from advisor.model.rule import Evaluation
from advisor.model.severity import RANK
from advisor.model.workload import Workload
from advisor.support.columns import Bools, numbers, texts

_FINDING = ["rule", "profile", "subject"]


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
