"""Which call lies within which. Profilers record only threads and times."""

import numpy as np

from advisor.readers.integer_rows import NONE, Rows, at, keep
from advisor.readers.limits import MAX_CALL_DEPTH
from advisor.support.columns import Bools, Ints


class TooDeepError(Exception):
    """Calls lie deeper within each other than any program's do."""


class Nest:
    """Spans in the order of thread and start, each with the one directly around it."""

    def __init__(self, rows: Rows) -> None:
        """Sorts `rows` in place."""
        keep(rows, np.lexsort((-rows["end"], rows["start"], rows["thread"])))
        self.rows = rows
        self.parent = np.arange(len(rows["start"])) - 1
        self.parent[1:][np.diff(rows["thread"]) != 0] = NONE
        self._climb(self.parent, rows["start"])

    def __len__(self) -> int:
        return len(self.parent)

    def around(self, thread: Ints, time: Ints) -> Ints:
        """The innermost span that is open at each moment."""
        found = np.full(len(time), NONE)
        threads, starts = self.rows["thread"], self.rows["start"]
        order = np.argsort(thread, kind="stable")
        distinct, firsts = np.unique(thread[order], return_index=True)
        lows, highs = (np.searchsorted(threads, distinct, side) for side in ("left", "right"))
        for own, low, high in zip(np.split(order, firsts[1:]), lows, highs, strict=False):
            begun = np.searchsorted(starts[low:high], time[own], side="right")
            found[own] = np.where(begun > 0, low + begun - 1, NONE)
        self._climb(found, time)
        return found

    def nearest(self, spans: Ints, wanted: Bools) -> Ints:
        """Each of these spans if it is wanted, or else the first one around it that is."""
        found, open_ = spans.copy(), np.flatnonzero(spans >= 0)
        for _ in range(MAX_CALL_DEPTH):
            open_ = open_[~wanted[found[open_]]]
            if not len(open_):
                return found
            found[open_] = self.parent[found[open_]]
            open_ = open_[found[open_] >= 0]
        raise TooDeepError

    def value(self, column: str, spans: Ints) -> Ints:
        return at(self.rows[column], spans)

    def _climb(self, spans: Ints, time: Ints) -> None:
        """Moves each of these outwards until it is still open at its time."""
        open_ = np.flatnonzero(spans >= 0)
        for _ in range(MAX_CALL_DEPTH):
            open_ = open_[self.rows["end"][spans[open_]] <= time[open_]]
            if not len(open_):
                return
            spans[open_] = self.parent[spans[open_]]
            open_ = open_[spans[open_] >= 0]
        raise TooDeepError
