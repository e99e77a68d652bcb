"""Several workloads as one, since pandas takes as long for a few rows as for a few thousand."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.model.workload import Workload
from advisor.support.columns import Ints, owners, with_columns


class Stack(Struct, frozen=True):
    """Workloads, such as the cases of a suite, and the one that holds them all end to end."""

    parts: Sequence[Workload]
    whole: Workload
    """Their profiles and tables. Notes stay with the parts."""

    @staticmethod
    def of(parts: Sequence[Workload]) -> "Stack":
        if len(parts) == 1:
            return Stack(parts, parts[0])
        found: dict[str, list[tuple[int, pd.DataFrame]]] = {}
        for first, part in zip(_firsts(parts), parts, strict=True):
            for scope, rows in part.tables.items():
                found.setdefault(scope, []).append((first, rows))
        profiles = tuple(profile for part in parts for profile in part.profiles)
        return Stack(parts, Workload(profiles, {s: _joined(some) for s, some in found.items()}))

    @property
    def firsts(self) -> list[int]:
        """For each part, the index that its first profile has in the whole."""
        return _firsts(self.parts)

    @property
    def part_of(self) -> Ints:
        """For each profile of the whole, the index of its part."""
        return np.repeat(np.arange(len(self.parts)), [len(part.profiles) for part in self.parts])

    def rows(self, owner: Ints) -> list[Ints]:
        """For each part, the positions of its rows. `owner` has each row's profile in the whole."""
        part = self.part_of[owner]
        ends = np.cumsum(np.bincount(part, minlength=len(self.parts)))
        return np.split(np.argsort(part, kind="stable"), ends[:-1])

    def places(self, owner: Ints) -> Ints:
        """For each row, its position among the rows of its part."""
        places = np.zeros(len(owner), dtype=np.int64)
        for rows in self.rows(owner):
            places[rows] = np.arange(len(rows))
        return places

    def split(self, table: pd.DataFrame) -> list[pd.DataFrame]:
        """A table of the whole as one for each part, with that part's indexes in `profile`."""
        if len(self.parts) == 1:
            return [table]
        owner = owners(table)
        rows = self.rows(owner)
        table = with_columns(table, {"profile": owner - np.take(self.firsts, self.part_of[owner])})
        # A copy has fewer blocks, and slices of it are cheap.
        ordered, sizes = table.take(np.concatenate(rows)).copy(), list(map(len, rows))
        ordered.columns = ordered.columns.astype(object)  # twice as fast to look up as Arrow's
        ends = np.cumsum(sizes).tolist()
        tables = [ordered.iloc[end - size : end] for size, end in zip(sizes, ends, strict=True)]
        for one in tables:
            one.index = pd.RangeIndex(len(one))
        return tables

    def with_table(self, scope: str, table: pd.DataFrame) -> "Stack":
        """The stack with one more table, which is given for the whole."""
        whole, *parts = (
            replace(one, tables={**one.tables, scope: rows})
            for one, rows in zip(
                (self.whole, *self.parts), (table, *self.split(table)), strict=True
            )
        )
        return Stack(parts, whole)


def _firsts(parts: Sequence[Workload]) -> list[int]:
    sizes = [len(part.profiles) for part in parts]
    return list((np.cumsum(sizes) - sizes).tolist())


def _joined(tables: Sequence[tuple[int, pd.DataFrame]]) -> pd.DataFrame:
    """These tables as one. Each comes with what is added to its `profile`."""
    firsts, frames = zip(*tables, strict=True)
    rows = pd.concat([one for one in frames if len(one)] or frames, ignore_index=True)
    profile = owners(rows) + np.repeat(firsts, [len(one) for one in frames])
    return with_columns(rows, {"profile": profile})
