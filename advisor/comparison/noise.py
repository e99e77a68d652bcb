"""How long a launch takes on each side, and how far the two could differ by chance."""

import fnmatch
import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from advisor.catalog.tolerances import Tolerances
from advisor.comparison.sides import Side
from advisor.support.columns import Bools, Floats, Texts, divide, numbers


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


def variable_work(operators: Texts, limits: Tolerances) -> Bools:
    pattern = re.compile("|".join(map(fnmatch.translate, limits.variable_work)), re.IGNORECASE)
    codes, names = pd.factorize(operators)
    return np.array([pattern.match(name) is not None for name in names], dtype=np.bool_)[codes]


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
