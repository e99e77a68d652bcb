"""Of the baseline's findings that are gone, those that can be called fixed."""

import numpy as np
import pandas as pd

from advisor.model.finding import FixedFinding
from advisor.model.rule import Evaluation, RuleOutcome
from advisor.model.severity import SEVERITIES
from advisor.model.workload import Workload
from advisor.support.columns import Bools, texts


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
