"""The rows of a comparison as reports show them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from advisor.model.comparison import Change
from advisor.model.workload import Profile
from advisor.support.columns import Floats, divide, numbers, texts


def list_changes(table: pd.DataFrame, profiles: Sequence[Profile]) -> tuple[Change, ...]:
    """Each kernel, the largest loss first."""
    rows = table[table["covers"] == "kernel"]
    added_us = (numbers(rows, "total_us") - numbers(rows, "base_total_us")).round(3)
    order = np.lexsort((numbers(rows, "profile"), texts(rows, "key").astype(str), -added_us))
    rows = rows.iloc[order]
    base_us, new_us = numbers(rows, "base_us"), numbers(rows, "duration_us")
    fields = {
        "operator": texts(rows, "operator"),
        "status": texts(rows, "status"),
        "shapes": texts(rows, "input_shapes"),
        "base_calls": [int(calls) or None for calls in rows["base_calls"].tolist()],
        "new_calls": [int(calls) or None for calls in rows["calls"].tolist()],
        "base_us": _plain(base_us, 6),
        "new_us": _plain(new_us, 6),
        "speedup": _plain(divide(base_us, new_us), 6),
        "added_us": _plain(added_us[order], 3),
        "detectable": _plain(
            np.where(np.isnan(base_us + new_us), np.nan, numbers(rows, "detectable")), 4
        ),
        "moved_pipe": texts(rows, "moved_pipe"),
        "moved_pipe_us": _plain(numbers(rows, "moved_pipe_us"), 3),
        "profile": [profiles[index].path for index in rows["profile"].tolist()],
    }
    cells = zip(*fields.values(), strict=True)
    return tuple(Change(**dict(zip(fields, values, strict=True))) for values in cells)


def _plain(values: Floats, digits: int) -> list[Any]:
    """Python's floats, with None for missing and no negative zero."""
    plain = (values.round(digits) + 0.0).astype(object)
    plain[np.isnan(values)] = None
    return list(plain)
