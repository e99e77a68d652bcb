"""Compares many pairs of profiles, or of kernels, of one workload at once."""

from dataclasses import replace
from typing import Final, cast

import numpy as np
import pandas as pd
from msgspec import Struct, structs

from advisor.baseline.compare import compare
from advisor.baseline.noise import is_faster
from advisor.model.comparison import Comparison, RegressionRule, Total
from advisor.model.settings import Settings
from advisor.model.workload import Workload
from advisor.support.columns import (
    Bools,
    Floats,
    Ints,
    Texts,
    coded,
    divide,
    numbers,
    owners,
    texts,
    with_columns,
)

_NAMES: Final = ("operator", "name", "subject", "key")


class Batch(Struct, frozen=True):
    """The `NoiseTest` of a workload that holds all runs."""

    workload: Workload
    settings: Settings
    rule: RegressionRule

    def of_kernels(self, before: Ints, after: Ints) -> pd.DataFrame:
        kernels = self.workload.kernels
        owner = owners(kernels)
        pairs, pair = np.unique(np.c_[owner[before], owner[after]], axis=0, return_inverse=True)
        # Under a name of their own, the two match each other and nothing else.
        names = pd.Categorical.from_codes(
            np.arange(len(after)), pd.RangeIndex(len(after)).astype(str)
        )
        columns = {"profile": pair.ravel(), **dict.fromkeys(_NAMES, names)}
        # A group of very slow launches is a series of its own, with its own median.
        columns |= dict.fromkeys(("overall_us", "leading_us", "slow_group"), np.nan)
        base, new = (
            self._side(profiles, with_columns(kernels.iloc[rows].reset_index(drop=True), columns))
            for profiles, rows in ((pairs[:, 0], before), (pairs[:, 1], after))
        )
        comparison = self._compare(base, new, structs.replace(self.settings, matches={}))
        found = comparison.kernels.sort_index()
        rows = comparison.table.iloc[found["row"].to_numpy()]
        # The row's own status also speaks of the number of calls, which the total shows.
        change, noise = numbers(rows, "slowdown"), numbers(rows, "detectable")
        status = np.select(
            [change > noise, is_faster(change, noise), texts(rows, "status") == "inconclusive"],
            ["regressed", "improved", "inconclusive"],
            "unchanged",
        )
        comparable = (numbers(rows, "comparable") == 1) & found["matched"].to_numpy()
        return _test(status, change, noise, comparable)

    def of_profiles(self, before: Ints, after: Ints) -> tuple[pd.DataFrame, Ints]:
        kernels = self.workload.kernels
        # A renaming holds only for the pair in which the name changed.
        batches = np.array_split(np.arange(len(after)), len(after) if self.settings.matches else 1)
        tests, matches = [], np.full(len(kernels), -1)
        for batch in batches:
            (old, base), (rows, new) = self._whole(before[batch]), self._whole(after[batch])
            comparison = self._compare(base, new, self.settings)
            tests.append(_totals(comparison))
            earlier, later = _matches(comparison, coded(kernels, "key")[0], old, rows)
            matches[later] = earlier
        return pd.concat(tests, ignore_index=True), matches

    def _compare(self, base: Workload, new: Workload, settings: Settings) -> Comparison:
        cases = len({profile.case for profile in self.workload.profiles})
        return compare(base, new, settings, self.rule, cases=cases)

    def _whole(self, profiles: Ints) -> tuple[Ints, Workload]:
        """These profiles as a workload, and where each of its kernels comes from."""
        rows, kernels = _rows_of(self.workload.kernels, profiles)
        return rows, self._side(profiles, kernels)

    def _side(self, profiles: Ints, kernels: pd.DataFrame) -> Workload:
        """A workload whose profiles have no ranks, so that they pair in their order."""
        chosen = (self.workload.profiles[index] for index in profiles)
        unranked = tuple(
            replace(one, lane=lane, run=0, case=None, facts=replace(one.facts, rank=None))
            for lane, one in enumerate(chosen)
        )
        tables = {"kernel": kernels}
        if "device" in self.workload.tables:
            tables["device"] = _rows_of(self.workload.tables["device"], profiles)[1]
        return Workload(unranked, tables)


def _rows_of(table: pd.DataFrame, profiles: Ints) -> tuple[Ints, pd.DataFrame]:
    """The positions and rows of these profiles, which are numbered anew and may repeat."""
    wanted = pd.DataFrame({"owner": profiles, "profile": np.arange(len(profiles))})
    found = wanted.merge(pd.DataFrame({"owner": owners(table), "row": np.arange(len(table))}))
    rows = found["row"].to_numpy()
    return rows, table.iloc[rows].assign(profile=found["profile"].to_numpy()).reset_index(drop=True)


def _matches(comparison: Comparison, keys: Ints, old: Ints, new: Ints) -> tuple[Ints, Ints]:
    """The kernels that match one to one: by their key, or as the only two left in their row."""
    sides = [
        pd.DataFrame({"row": side["row"].to_numpy(), "at": source[side.index]}).assign(
            key=lambda frame: keys[frame["at"]]
        )
        for side, source in ((comparison.base_kernels, old), (comparison.kernels, new))
    ]
    found = []
    for on in (["row", "key"], ["row"]):
        base, later = (side[[*on, "at"]].drop_duplicates(on, keep=False) for side in sides)
        found.append(base.merge(later, on=on)[["at_x", "at_y"]])
        sides = [
            side[~side["at"].isin(found[-1][at])] for side, at in zip(sides, found[-1], strict=True)
        ]
    pairs = pd.concat(found)
    return pairs["at_x"].to_numpy(), pairs["at_y"].to_numpy()


def _totals(comparison: Comparison) -> pd.DataFrame:
    pairs = [pair for _, pair in sorted(comparison.pairs.items())]
    totals = [cast("Total", pair.total) for pair in pairs]  # every pair has kernels
    before_us, after_us, noise_us = np.array([(t.base_us, t.new_us, t.noise_us) for t in totals]).T
    test = _test(
        np.array([total.status for total in totals]),
        divide(after_us, before_us) - 1,
        divide(noise_us, before_us),
        np.array([pair.comparable for pair in pairs]),
    )
    return test.assign(before_us=before_us, after_us=after_us)


def _test(status: Texts, change: Floats, noise: Floats, comparable: Bools) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "status": np.where(comparable, status, "inconclusive").astype(object),
            "change": np.where(comparable, change, np.nan),
            "noise": np.where(comparable, noise, np.nan),
        }
    )
