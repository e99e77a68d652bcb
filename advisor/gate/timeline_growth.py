"""Which devices, gaps, chains and families differ between two runs by no more than chance."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from advisor.catalog.tolerances import Tolerances
from advisor.model.comparison import Comparison
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, find_twins, group_sums, numbers, owners, texts


@dataclass(frozen=True)
class _Run:
    """One side, in the candidate's terms."""

    workload: Workload
    pairs: Mapping[int, int]
    """The pair of each profile that can be compared."""
    scales: Mapping[int, float]
    """What brings each one's times to the candidate's length."""

    def pair(self, scope: str) -> Floats:
        return self._by_row(scope, self.pairs)

    def time(self, scope: str, name: str) -> Floats:
        return numbers(self.workload.table(scope), name) * self._by_row(scope, self.scales)

    def _by_row(self, scope: str, values: Mapping[int, float]) -> Floats:
        by_profile = np.array([values.get(i, np.nan) for i in range(len(self.workload.profiles))])
        return by_profile[owners(self.workload.table(scope))]


def timeline_steadiness(
    new: Workload, base: Workload, comparison: Comparison, limits: Tolerances
) -> tuple[dict[str, Bools], dict[str, Bools]]:
    """By scope, the candidate's rows that did not grow, and the baseline's that did not shrink."""
    pairs = {i: pair for i, pair in comparison.pairs.items() if pair.comparable}
    after = _Run(new, {i: i for i in pairs}, dict.fromkeys(pairs, 1.0))
    before = _Run(
        base,
        {pair.base: i for i, pair in pairs.items()},
        {pair.base: pair.length for pair in pairs.values()},
    )
    changes = comparison.table
    pair, lost = numbers(changes, "profile"), numbers(changes, "lost_share")
    more_calls = numbers(changes, "calls") - numbers(changes, "expected_calls")
    faster = texts(changes, "status") == "improved"
    more_work = (more_calls > 0) | (lost >= limits.medium_share)
    return (
        _not_grown(after, before, limits, pair[more_work], pair[lost >= limits.high_share]),
        _not_grown(before, after, limits, pair[(more_calls < 0) | faster], pair[faster]),
    )


def _not_grown(
    own: _Run, other: _Run, limits: Tolerances, more_work: Floats, slower: Floats
) -> dict[str, Bools]:
    """The last two list the pairs in which `own` has more kernel work, and much slower kernels."""
    slack = limits.high_share * _twin_time(own, other, "device", "compute_time_us")

    def waits_longer(time: Floats, name: str, growth: float) -> Bools:
        return np.asarray(time > _twin_time(own, other, "device", name) * (1 + growth) + slack)

    devices = own.pair("device")
    idle = np.fmin(_idle_without_stalls(own, limits), own.time("device", "host_wait_us"))
    idler = waits_longer(idle, "host_wait_us", limits.wobble_idle)
    exposed = own.time("device", "exposed_communication_us")
    held_up = waits_longer(exposed, "exposed_communication_us", limits.wobble_communication)
    grown = {"device": idler | held_up | np.isin(devices, slower)}
    for scope in ("sequence", "family"):
        rows, pair = own.workload.table(scope), own.pair(scope)
        allowed = _twin_time(own, other, scope, "total_us") * (1 + limits.wobble_growth)
        # A row cannot have grown unless what it is made of has: idle time, or kernels.
        cause = np.where(
            texts(rows, "sequence_kind") == "gap",
            np.isin(pair, devices[idler]) & (numbers(rows, "calls") > 1),
            np.isin(pair, more_work),
        )
        grown[scope] = cause & ~(own.time(scope, "total_us") <= allowed)
    return {scope: ~flags & ~np.isnan(own.pair(scope)) for scope, flags in grown.items()}


def _idle_without_stalls(run: _Run, limits: Tolerances) -> Floats:
    """A host stalls now and then, to compile or to collect garbage: 26 s in one real capture."""
    rows = run.workload.table("sequence")
    calls = numbers(rows, "calls")
    regular = np.where(calls > 1, calls * run.time("sequence", "duration_us"), 0)
    stalled = np.maximum(run.time("sequence", "total_us") - regular, 0)
    is_gap = texts(rows, "sequence_kind") == "gap"
    gaps = pd.DataFrame({"profile": numbers(rows, "profile"), "us": stalled})[is_gap].dropna()
    longest = gaps.sort_values("us").groupby("profile").tail(limits.stalls)
    count = len(run.workload.profiles)
    stalls = group_sums(longest["profile"].to_numpy(np.int64), longest["us"].to_numpy(), count)
    owner = owners(run.workload.table("device"))
    return np.asarray(run.time("device", "idle_us") - stalls[owner])


def _twin_time(own: _Run, other: _Run, scope: str, name: str) -> Floats:
    """For each of its own rows, the time of the other run's row with the same key."""
    key, their_key = (texts(run.workload.table(scope), "key") for run in (own, other))
    twin = find_twins(own.pair(scope), key, other.pair(scope), their_key)
    return np.append(other.time(scope, name), np.nan)[twin]
