"""Tables of integers, in which databases and traces are joined. A text is a number there too."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import pandas as pd

from advisor.support.columns import Bools, Ints

Rows = dict[str, Ints]
"""Columns of equal length."""

NONE: Final = -1
"""No value, or no position."""


class Growing:
    """Columns that grow in place. Joining pieces would need their memory twice."""

    def __init__(self, names: Sequence[str]) -> None:
        self._columns = {name: bytearray() for name in names}

    def __bool__(self) -> bool:
        return any(self._columns.values())

    def add(self, **columns: Ints) -> None:
        for name, column in self._columns.items():
            column += np.ascontiguousarray(columns[name], dtype=np.int64).data

    def finish(self) -> Rows:
        """The columns, which it lets go of."""
        columns = self._columns
        return {name: np.frombuffer(columns.pop(name), np.int64) for name in list(columns)}


def take(rows: Rows, chosen: Ints | Bools) -> Rows:
    return {name: column[chosen] for name, column in rows.items()}


def keep(rows: Rows, chosen: Ints | Bools) -> None:
    """`take` in place, a column at a time, so that the table is never in memory twice."""
    for name in rows:
        rows[name] = rows[name][chosen]


def at(column: Ints, positions: Ints) -> Ints:
    """The values at these positions, and `NONE` where there is no position."""
    return np.where(positions < 0, NONE, column[positions] if len(column) else NONE)


def first_position(keys: Ints, wanted: Ints) -> Ints:
    """Where each wanted key first occurs, or `NONE`."""
    distinct, first = np.unique(keys, return_index=True)
    found = pd.Index(distinct).get_indexer(pd.Index(wanted))
    return np.where(wanted == NONE, NONE, at(first, found))
