"""Tells a re-saved, sorted or filtered copy of a table from another run."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.readers.limits import DEFAULT_CHUNK_BYTES
from advisor.readers.tabular.frames import read_parts
from advisor.readers.tabular.header import Layout, table_layout
from advisor.readers.tabular.notation import find_notation
from advisor.support.columns import Ints, coded, numbers
from advisor.support.errors import InputError

_START_TOLERANCE_NS: Final = 10_000
"""A spreadsheet rounds a start time to this."""
_DURATION: Final = ("duration_us",)


class _Rows(Struct, frozen=True):
    hashes: Ints
    """Of each row's numbers."""
    starts: Ints
    """The known start times, in order."""
    names: frozenset[str]
    """The names and operator types, without case."""


def name_parts(stem: str) -> Iterator[str]:
    """What the original's name may have been: `run - Copy` and `Copy of run` both hold `run`."""
    for separator in re.finditer(r"[^A-Za-z0-9]", stem):
        yield stem[: separator.start()]
        yield stem[separator.end() :]
    yield stem


def layouts_of(files: Sequence[Path]) -> list[Layout]:
    return [layout for layout in map(table_layout, files) if layout and layout.scope]


class Copies:
    """Compares tables. It reads each once, however many others it is compared with."""

    def __init__(self) -> None:
        self._read: dict[tuple[Path, str, tuple[str, ...]], _Rows] = {}

    def is_copy(self, table: Layout, original: Sequence[Layout]) -> bool:
        """Whether the original has its every column, and its every row at about the same time."""
        if not original or not table.positions.keys() <= original[0].positions.keys():
            return False
        numeric = {c.name for c in table.columns.values() if c.metric.kind == "number"}
        return self._lies_within([table], original, tuple(sorted(numeric - {"start_ns"})))

    def has_no_other_launch(self, table: Sequence[Layout], original: Sequence[Layout]) -> bool:
        """Whether the original has its every launch, whatever their columns."""
        return self._lies_within(table, original, _DURATION)

    def share_a_name(self, table: Layout, original: Sequence[Layout]) -> bool:
        """Whether some kernel or operator type is in both."""
        try:
            own = self._rows(table, _DURATION).names
            return any(own & self._rows(layout, _DURATION).names for layout in original)
        except InputError:
            return False

    def _lies_within(
        self, table: Sequence[Layout], original: Sequence[Layout], names: tuple[str, ...]
    ) -> bool:
        try:
            own, whole = (
                _joined([self._rows(layout, names) for layout in layouts])
                for layouts in (table, original)
            )
        except InputError:
            return False
        if not np.isin(own.hashes, whole.hashes).all():
            return False
        if not len(own.starts) or not len(whole.starts):
            return True
        nearest = np.searchsorted(whole.starts, own.starts - _START_TOLERANCE_NS)
        distance = whole.starts[nearest.clip(max=len(whole.starts) - 1)] - own.starts
        return bool((np.abs(distance) <= _START_TOLERANCE_NS).all())

    def _rows(self, layout: Layout, names: tuple[str, ...]) -> _Rows:
        key = layout.path, layout.sheet, names
        if key not in self._read:
            parts = read_parts(layout, find_notation(layout), DEFAULT_CHUNK_BYTES)
            self._read[key] = _joined([_fingerprints(part.frame, names) for part in parts])
        return self._read[key]


def _fingerprints(frame: pd.DataFrame, names: Sequence[str]) -> _Rows:
    values = pd.DataFrame({name: numbers(frame, name).round(6) for name in names}, frame.index)
    hashes = pd.util.hash_pandas_object(values.fillna(-1), index=False).to_numpy()
    starts = frame["start_ns"].to_numpy() if "start_ns" in frame else np.zeros(0, np.int64)
    labels = (label for column in ("name", "op_type") for label in coded(frame, column)[1])
    return _Rows(hashes.view(np.int64), starts[starts > 0], frozenset(map(str.casefold, labels)))


def _joined(parts: Sequence[_Rows]) -> _Rows:
    none = np.zeros(0, np.int64)
    hashes = np.concatenate([none, *(part.hashes for part in parts)])
    starts = np.sort(np.concatenate([none, *(part.starts for part in parts)]))
    return _Rows(hashes, starts, frozenset().union(*(part.names for part in parts)))
