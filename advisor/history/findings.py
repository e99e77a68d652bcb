"""The finding to fix first, of each kernel and of each profile."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from advisor.model.rule import RuleInfo
from advisor.model.severity import SEVERITIES
from advisor.support.columns import coded, numbers, texts


def top_findings(
    hits: pd.DataFrame, rules: Sequence[RuleInfo]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`finding` and `severity`, by the kernel's position and by the profile's index."""
    ranked = pd.DataFrame(
        {
            "profile": hits["profile"].to_numpy(),
            "row": hits["row"].to_numpy(),
            "subject": coded(hits, "subject")[0],
            "finding": np.array([rule.id for rule in rules], dtype=object)[hits["rule"]],
            "is_cause": hits["cause"].to_numpy() < 0,
            "severity": hits["severity"].to_numpy(),
            "saving_us": np.nan_to_num(numbers(hits, "saving_us")),
        }
    )
    by_subject = ranked.groupby(["profile", "finding", "subject", "is_cause"], as_index=False)
    findings = by_subject.agg({"severity": "max", "saving_us": "sum"})
    return _first(ranked[texts(hits, "scope") == "kernel"], "row"), _first(findings, "profile")


def _first(ranked: pd.DataFrame, of: str) -> pd.DataFrame:
    order = {"is_cause": False, "severity": False, "saving_us": False, "finding": True}
    top = ranked.sort_values(list(order), ascending=list(order.values())).drop_duplicates(of)
    severity = np.array(SEVERITIES, dtype=object)[top["severity"]]
    return top[["finding"]].assign(severity=severity).set_axis(top[of].to_numpy())
