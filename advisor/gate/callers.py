"""Gathers, for each finding, the code that launched its kernels."""

from collections import defaultdict
from typing import Final

import pandas as pd

from advisor.gate.hits import row_values
from advisor.model.capture import CALLER_METRICS
from advisor.model.finding import Caller
from advisor.model.workload import Workload
from advisor.support.columns import numbers, owners, texts

MAX_CALLERS: Final = 10

_WHO: Final = list(CALLER_METRICS)
_PART: Final = ["finding", "standing", "profile"]
_ROW: Final = ["profile", "scope", "key"]


def finding_callers(
    hits: pd.DataFrame, leads: pd.DataFrame, workload: Workload
) -> dict[int, tuple[Caller, ...]]:
    """By the number of each finding, the costliest callers in the part that its lead is of."""
    named = (table[name] for table in workload.tables.values() for name in _WHO if name in table)
    if not len(workload.table("caller")) and not any(column.notna().any() for column in named):
        return {}
    hits = hits.merge(leads[_PART], on=_PART)
    rows = pd.DataFrame(
        {
            "finding": hits["finding"].to_numpy(),
            "profile": owners(hits),
            **{name: texts(hits, name) for name in ("scope", "key")},
            **{name: row_values(hits, workload, name) for name in (*_WHO, "calls", "total_us")},
        }
    )
    listed = _listed_callers(workload)
    found = rows[["finding", *_ROW]].merge(listed, on=_ROW)
    # A row that is itself a place in the code, as a pause is, has no list.
    own = rows[~rows["scope"].isin(listed["scope"]) & rows[_WHO].notna().any(axis=1)]
    every = pd.concat([part for part in (found, own) if len(part)] or [found])
    every[_WHO] = every[_WHO].fillna("")
    summed = every.groupby(["finding", *_WHO], as_index=False)[["calls", "total_us"]].sum()
    costliest = summed.sort_values("total_us", ascending=False, kind="stable")
    callers = defaultdict(list)
    kept = costliest.groupby("finding").head(MAX_CALLERS).itertuples(index=False, name=None)
    for finding, operator, module, line, calls, total_us in kept:
        callers[finding].append(
            Caller(operator or None, module or None, line or None, int(calls), round(total_us, 3))
        )
    return {finding: tuple(some) for finding, some in callers.items()}


def _listed_callers(workload: Workload) -> pd.DataFrame:
    """The `caller` table, in the columns of the hits."""
    table = workload.table("caller")
    return pd.DataFrame(
        {
            "profile": owners(table),
            "scope": texts(table, "of_scope"),
            "key": texts(table, "of_key"),
            **{name: texts(table, name) for name in _WHO},
            **{name: numbers(table, name) for name in ("calls", "total_us")},
        }
    )
