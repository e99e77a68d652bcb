"""How long a launch takes on each side, and how far the two could differ by chance."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from advisor.catalog.tolerances import Tolerances
from advisor.support.columns import (
    Bools,
    Floats,
    Ints,
    Texts,
    divide,
    group_extremes,
    group_sums,
    numbers,
    texts,
)


@dataclass(frozen=True)
class Side:
    """Every value is one for each row. A row without kernels on this side has 0 calls."""

    kernels: pd.DataFrame
    row: Ints
    """The row of each kernel."""
    size: int

    def column(self, name: str) -> Floats:
        """A value for each kernel, with 0 for missing."""
        return np.nan_to_num(numbers(self.kernels, name))

    def total(self, values: Floats) -> Floats:
        return group_sums(self.row, values, self.size)

    def per_call(self, values: Floats) -> Floats:
        """The mean over the calls that have a value."""
        calls = np.where(np.isnan(values), 0, self.column("calls"))
        return divide(self.total(np.nan_to_num(values) * calls), self.total(calls))

    def extreme(self, name: str, keep: np.ufunc) -> Floats:
        return group_extremes(self.row, numbers(self.kernels, name), self.size, keep)

    def text(self, name: str) -> Texts:
        """That of the row's costliest kernel."""
        found = np.full(self.size, None, dtype=object)
        found[self.row[self._leaders]] = texts(self.kernels, name)[self._leaders]
        return found

    @cached_property
    def _leaders(self) -> Ints:
        order = np.argsort(-self.column("total_us"), kind="stable")
        return order[np.unique(self.row[order], return_index=True)[1]]

    @cached_property
    def calls(self) -> Floats:
        return self.total(self.column("calls"))

    @cached_property
    def present(self) -> Bools:
        return self.calls > 0

    @cached_property
    def median_us(self) -> Floats:
        return self.per_call(numbers(self.kernels, "duration_us"))

    @cached_property
    def total_us(self) -> Floats:
        return self.total(self.column("total_us"))

    @cached_property
    def mean_us(self) -> Floats:
        return divide(self.total_us, self.calls)

    @cached_property
    def warmup_us(self) -> Floats:
        return self.total(self.column("warmup_us"))

    @cached_property
    def min_us(self) -> Floats:
        return self.extreme("min_us", np.fmin)

    @cached_property
    def max_us(self) -> Floats:
        return self.extreme("max_us", np.fmax)

    @cached_property
    def spread(self) -> Floats:
        return self.by_time(self.column("spread"))

    @cached_property
    def runs(self) -> Floats:
        return np.fmax(self.extreme("runs", np.fmax), 1)

    def by_time(self, values: Floats) -> Floats:
        """The mean of the kernels' values, weighted by their time."""
        time = self.column("total_us")
        return np.nan_to_num(divide(self.total(values * time), self.total_us))


@dataclass(frozen=True)
class Timing:
    """One value for each row. All but the two times are ratios to the baseline's time."""

    base_us: Floats
    new_us: Floats
    slowdown: Floats
    usual: Floats
    """The smallest real slowdown, had the launches been as steady as they usually are."""
    detectable: Floats
    """The smallest real slowdown, as they were."""
    drift: Floats
    """The part of the noise that all kernels share."""
    in_doubt: Bools
    """The launches are too unsteady to say that nothing changed."""
    at_most: Floats
    """The slowdown, had only the baseline's fastest launch been undisturbed and none here."""


def measure(base: Side, new: Side, may_vary: Bools, limits: Tolerances) -> Timing:
    """`may_vary` marks the rows whose launches need not all do the same work."""
    mixed = may_vary & _mixed(base, new, limits)
    base_us, new_us = (np.where(mixed, side.mean_us, side.median_us) for side in (base, new))
    slowdown = np.nan_to_num(divide(new_us, base_us) - 1)
    typical_us = np.where(base.present, base_us, new_us)

    counted = [side.total(side.column("valid_calls")) > 0 for side in (base, new)]
    one_sided = (counted[0] != counted[1]) & base.present & new.present
    overhead = np.nan_to_num(divide(limits.counter_overhead_us * one_sided, typical_us))
    # Where launches differ in size, the largest ones carry the mean.
    launches = _harmonic(
        *(np.where(mixed, divide(side.total_us, side.max_us), side.calls) for side in (base, new))
    )
    noise = _usual_noise(typical_us, launches, _harmonic(base.runs, new.runs), limits) + overhead
    usual = np.maximum(limits.min_slowdown, limits.noise_factor * noise)

    spread = np.where(mixed, 0, np.maximum(base.spread, new.spread))
    between_runs = np.maximum(*(side.by_time(side.column("run_spread")) for side in (base, new)))
    scatter = np.where(mixed, 0, np.maximum(_scatter(base, limits), _scatter(new, limits)))
    scatter = np.maximum(scatter, np.where(between_runs >= limits.scatter_spread, between_runs, 0))
    seen = np.maximum(limits.spread_errors * spread / np.sqrt(launches), between_runs)
    detectable = np.maximum(usual, limits.noise_factor * np.maximum(seen, scatter))

    tail = np.where(mixed, 0, _tail_slowdown(base, new, limits))
    slow_tail = (tail > 2 * detectable) & (slowdown <= detectable)
    detectable = np.where(slow_tail, tail, detectable)
    unsteady = (limits.noise_factor * scatter > usual) | (slowdown > usual)
    return Timing(
        base_us=base_us,
        new_us=new_us,
        slowdown=slowdown,
        usual=usual,
        detectable=detectable,
        drift=limits.noise_factor * (limits.band("drift", typical_us) + overhead),
        in_doubt=slow_tail | (unsteady & ~beyond(slowdown, detectable)),
        at_most=divide(np.fmax(new.mean_us, new_us) - base.min_us / (1 + usual), base_us),
    )


def beyond(slowdown: Floats, limit: Floats) -> Bools:
    """Slower by more than the limit, or so much faster that going back would be."""
    return np.asarray((slowdown > limit) | ((1 + slowdown) * (1 + limit) < 1))


def _harmonic(base: Floats, new: Floats) -> Floats:
    """The count that, on both sides, gives a difference the same error as these two."""
    return 2 / (1 / np.fmax(base, 1) + 1 / np.fmax(new, 1))


def _usual_noise(duration_us: Floats, launches: Floats, runs: Floats, limits: Tolerances) -> Floats:
    launch, run = limits.band("launch", duration_us), limits.band("run", duration_us)
    return np.asarray(np.sqrt((launch**2 - run**2) / launches + run**2 / runs))


def _mixed(base: Side, new: Side, limits: Tolerances) -> Bools:
    """Launches of several sizes in a pattern that both sides share. Their median says little."""
    factor, tolerance = limits.mixed_factor, limits.mixed_tolerance
    wide = [
        (side.min_us * factor < side.median_us)
        | (side.total_us - side.warmup_us > factor * side.median_us * side.calls)
        | (side.spread >= limits.scatter_spread)
        for side in (base, new)
    ]
    peaks = divide(divide(new.max_us, new.mean_us), divide(base.max_us, base.mean_us))
    same_peak = np.abs(np.log(peaks)) < np.log1p(tolerance)
    same_spread = np.abs(new.spread - base.spread) < tolerance * (1 + base.spread)
    # One side tells apart by shapes or blocks what the other cannot.
    base_count, new_count = (side.total(np.ones(len(side.row))) for side in (base, new))
    split = (base_count != new_count) & (wide[0] | wide[1])
    clean = ~_polluted(base, limits) & ~_polluted(new, limits)
    both = base.present & new.present
    return np.asarray(both & clean & (split | (wide[0] & wide[1] & same_peak & same_spread)))


def _polluted(side: Side, limits: Tolerances) -> Bools:
    impossible = side.total(side.column("impossible_calls"))
    return np.asarray(impossible >= limits.scatter_impossible * np.fmax(side.calls, 1))


def _scatter(side: Side, limits: Tolerances) -> Floats:
    """How far another process may have moved the median. More launches would not shrink it."""
    calls, median, spread = (side.column(name) for name in ("calls", "duration_us", "spread"))
    slowest = side.column("max_us")
    reach = np.nan_to_num(divide(slowest, numbers(side.kernels, "min_us")))
    # At least this many launches were slow at the start. One is the usual cold start.
    warming = np.nan_to_num(divide(side.column("warmup_us"), slowest - median)).round(3)
    disturbed = (side.column("impossible_calls") >= limits.scatter_impossible * calls) | (
        (warming > side.runs[side.row]) & (warming >= limits.scatter_warming * calls)
    )
    wide = (spread >= limits.scatter_spread) & (spread * median >= limits.scatter_us)
    ranged = disturbed & (reach >= limits.scatter_range)
    return side.by_time(np.maximum(np.where(ranged, reach - 1, 0), np.where(wide, 2 * spread, 0)))


def _tail_slowdown(base: Side, new: Side, limits: Tolerances) -> Floats:
    """The slowdown of the mean, where a good part of the launches is slow but not the median."""
    excess = [
        np.maximum(side.total_us - side.warmup_us - side.median_us * side.calls, 0)
        for side in (base, new)
    ]
    reach = new.max_us - new.median_us
    # A few slow launches at the start are a cold start; many more than in the baseline are not.
    longer_warmup = new.warmup_us - base.warmup_us * new.runs / base.runs
    too_long = divide(longer_warmup, reach).round(3) >= limits.tail_launches * new.runs
    excess[1] = excess[1] + np.where(too_long, longer_warmup, 0)
    slow_launches = divide(excess[1], reach)
    enough = np.minimum(limits.tail_share * new.calls, limits.tail_launches * new.runs)
    many = (slow_launches.round(3) > new.runs) & (slow_launches.round(3) >= enough)
    before = base.median_us + divide(excess[0], base.calls)
    after = new.median_us + divide(excess[1], new.calls)
    return np.where(many, np.nan_to_num(divide(after, before) - 1), 0)
