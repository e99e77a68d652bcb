"""The host's calls as columns of integers, in the form that traces and databases both give."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Final

import numpy as np
import pandas as pd

from advisor.readers.integer_rows import NONE, Growing
from advisor.support.columns import Bools, Ints

MODULE_PREFIX: Final = "nn.Module: "

_SPAN: Final = ("thread", "start", "end")  # in ns
COLUMNS: Final = {
    # `line` is the user's line. `sequence` ties a backward operator to its forward one, and
    # `backward` is then the framework's own number for the thread of that one.
    "operators": (*_SPAN, "name", "line", "sequence", "backward"),
    "modules": (*_SPAN, "name"),
    # The calls of AscendCL. The levels below it repeat them.
    "api": (*_SPAN, "name"),
    "enqueued": (*_SPAN, "item"),
    "dequeued": (*_SPAN, "item"),
    "collections": _SPAN,
    # A device's task by its start, with the thread and the time at which the host launched it.
    "launches": ("task_start", "thread", "start"),
    # Every task of a device, whether or not its launch was recorded.
    "tasks": ("start",),
}


class Names(dict[str | None, int]):
    """Numbers each text as it is first looked up. None is `NONE`."""

    def __init__(self) -> None:
        super().__init__({None: NONE})

    def __missing__(self, text: str) -> int:
        self[text] = code = len(self) - 1
        return code

    def codes(self, texts: Iterable[str | None]) -> Ints:
        return np.fromiter(map(self.__getitem__, texts), np.int64)

    def texts(self) -> list[str]:
        return [text for text in self if text is not None]

    def column(self, codes: Ints, shown: Callable[[str], str] = str) -> "pd.Categorical[str]":
        """The texts of these codes, each as `shown` gives it."""
        positions, used = pd.factorize(codes)
        known = [*self.texts(), None]
        texts = [(text := known[code]) and shown(text) for code in used.tolist()]
        own, distinct = pd.factorize(np.array(texts, dtype=object))
        return pd.Categorical.from_codes(own[positions], pd.Index(distinct, dtype=object))

    def matching(self, pattern: str) -> Bools:
        """For each code, whether its text matches as a whole. `NONE` indexes a last False."""
        matches = re.compile(pattern).fullmatch
        return np.array([*(matches(text) is not None for text in self.texts()), False])


@dataclass
class HostLog:
    names: Names = field(default_factory=Names)
    tables: dict[str, Growing] = field(
        default_factory=lambda: {table: Growing(names) for table, names in COLUMNS.items()}
    )
    watched_collections: bool = False
    """Garbage collections were recorded, even if there was none."""

    def add(self, table: str, **columns: Ints) -> None:
        self.tables[table].add(**columns)
