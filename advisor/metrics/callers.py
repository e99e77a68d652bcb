"""Gives each row its costliest caller, and each family the callers of its kernels."""

import numpy as np
import pandas as pd

from advisor.model.capture import CALLER_METRICS
from advisor.support.columns import numbers, owners, texts, with_columns


def with_costliest_callers(tables: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    """The tables with the caller of each row that has some. Runs are pooled by now."""
    if "caller" not in tables:
        return tables
    callers = tables["caller"]
    callers = callers.take(np.argsort(-numbers(callers, "total_us"), kind="stable"))
    scopes, tables = texts(callers, "of_scope"), dict(tables)
    for scope in tables.keys() & set(scopes):
        rows = tables[scope]
        own = callers[scopes == scope].drop_duplicates(["profile", "of_key"])
        found = _identities(own, "of_key").get_indexer(_identities(rows, "key"))
        columns = {
            name: np.where(found < 0, texts(rows, name), texts(own, name)[found])
            for name in CALLER_METRICS
        }
        tables[scope] = with_columns(rows, columns)
    return tables


def with_family_callers(callers: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """The `caller` table with rows for the families, of which `members` lists the kernels."""
    of_kernels = callers[texts(callers, "of_scope") == "kernel"]
    who = {name: texts(of_kernels, name) for name in ("name", *CALLER_METRICS)}
    times = {name: numbers(of_kernels, name) for name in ("calls", "total_us")}
    keys = {"profile": owners(of_kernels), "key": texts(of_kernels, "of_key")}
    joined = pd.DataFrame(keys | who | times).merge(members, on=list(keys))
    by_caller = joined.groupby(["profile", "family", *who], dropna=False, as_index=False)
    rows = by_caller[list(times)].sum().rename(columns={"family": "of_key"})
    rows = rows.assign(
        of_scope="family", subject=rows["name"], key=rows["of_key"] + "|" + rows["name"]
    )
    return pd.concat([callers, rows], ignore_index=True) if len(rows) else callers


def _identities(rows: pd.DataFrame, key: str) -> pd.MultiIndex:
    return pd.MultiIndex.from_arrays([owners(rows), texts(rows, key)])
