"""Gives the rows of cores and blocks their identity."""

import numpy as np
import pandas as pd

from advisor.metrics.counters import assess, drop_unusable
from advisor.model.capture import Facts
from advisor.model.note import Note
from advisor.support.columns import numbers, texts, with_columns


def core_table(
    rows: pd.DataFrame, kernels: pd.DataFrame | None, facts: Facts, notes: list[Note]
) -> pd.DataFrame:
    if "launch" in rows.columns and kernels is not None:
        rows = _median_launch_blocks(rows, kernels)
    else:
        device = "cores" if facts.device_id is None else f"device {facts.device_id}"
        rows = with_columns(rows, {"subject": device})
    validity = assess(rows, facts)
    if validity.impossible.any():
        first = rows[validity.impossible].iloc[0]
        file, line = str(first["source_file"]), int(first.get("source_line", 0))
        count = int(validity.impossible.sum())
        notes.append(Note("impossible-counters", {"count": count, "file": file, "line": line}))
    names = texts(rows, "core_id")
    owners = texts(rows, "kernel_key")
    columns = {
        "core_id": names,
        "name": names,
        "key": [f"{owner or ''}|{name}" for owner, name in zip(owners, names, strict=True)],
        "runs_on": "ai_core",
    }
    # An idle core counts nothing, which is a measurement.
    return with_columns(drop_unusable(rows, ~validity.impossible), columns).reset_index(drop=True)


def _median_launch_blocks(rows: pd.DataFrame, kernels: pd.DataFrame) -> pd.DataFrame:
    owner = pd.Index(numbers(kernels, "launch")).get_indexer(pd.Index(numbers(rows, "launch")))
    kept = np.flatnonzero(owner >= 0)
    operator = texts(kernels, "operator")[owner[kept]]
    key = texts(kernels, "key")[owner[kept]]
    return with_columns(
        rows.take(kept), {"operator": operator, "subject": operator, "kernel_key": key}
    )
