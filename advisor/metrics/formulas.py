"""Computes the metrics that the catalogue defines by a formula."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from advisor.catalog.metrics import formulas, metrics, scope_kinds
from advisor.expr import Columns, Labels, Value
from advisor.expr.values import choose, is_missing
from advisor.support.columns import with_columns


def add_formulas(
    scope: str, frame: pd.DataFrame, groups: Collection[str] | None = None
) -> pd.DataFrame:
    """Fills in each formula's metric (of these groups) wherever it has no value yet."""
    columns = Columns(frame, scope_kinds(scope))
    pending = dict(formulas(scope))
    computed: dict[str, Any] = {}

    def lookup(name: str) -> Value:
        if name in pending:
            value = pending.pop(name).evaluate(lookup, len(frame))
            if name in frame.columns:
                given = columns(name)
                value = choose(np.where(is_missing(given), 1.0, 0.0), value, given)
            columns.define(name, value)
            computed[name] = value.decode() if isinstance(value, Labels) else np.array(value)
        return columns(name)

    for name in list(pending):
        if groups is None or metrics()[name].group in groups:
            lookup(name)
    return with_columns(frame, computed)
