"""A workload's tables as the Python API gives them. Inside, every number and flag is a float."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from advisor.catalog.metrics import Metric, public_metrics
from advisor.model.workload import Workload
from advisor.support.columns import numbers


def with_public_tables(workload: Workload) -> Workload:
    """The workload without internal metrics, and with flags as booleans and counts as integers."""
    tables = {}
    for scope, frame in workload.tables.items():
        known = (metric for name, metric in public_metrics(scope).items() if name in frame)
        columns = {metric.name: _typed(frame, metric) for metric in known}
        tables[scope] = pd.DataFrame({"profile": frame["profile"], **columns})
    return replace(workload, tables=tables)


def _typed(frame: pd.DataFrame, metric: Metric) -> "pd.Series[Any]":
    column = frame[metric.name]
    if metric.kind == "flag":
        return column.astype("boolean")
    if metric.unit in ("count", "id") and not metric.fractional:
        # An input can state a fraction or an absurd size, which must not be rounded away.
        values = np.nan_to_num(numbers(frame, metric.name))
        if ((values % 1 == 0) & (abs(values) < 2**63)).all():
            return column.astype("Int64")
    return column
