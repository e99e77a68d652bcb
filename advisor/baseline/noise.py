"""How large a slowdown must be before it is more than noise.

A profile keeps statistics of its launches, not the launches, and often has only one. So there is no
significance test. Each row gets a limit, `detectable`, as a ratio to the baseline's time:

1. A launch takes the median time. Where one row holds launches of several sizes, it takes the mean.
2. `expected` noise is what identical workloads were measured to differ by, for launches of that
   duration: sqrt((launch² - run²) / launches + run² / runs). `launch` is the difference between two
   single launches, and `run` is the part of it that a whole run shares. The thresholds put both
   near three standard deviations or more. This gives the `usual` limit, at least `min_slowdown`.
3. `observed` noise is what these launches show: the standard error of the medians, from their
   quartiles, or the spread between repeated runs.
4. `scatter` is how far another process on the card may have moved the median. More launches do not
   shrink it.
5. `detectable` is the largest of the three. It rises further where many launches are slow but the
   median is not.

Of many cases, one would cross these limits by chance, so steps 2 and 3 widen with their number.

A row is `in_doubt` where the steps after 2 could hide a slowdown that step 2 would have reported.
docs/validation.md has the measurements, and the error rates that follow from them.
"""

from typing import Final

import numpy as np
import pandas as pd

from advisor.baseline.sides import is_present
from advisor.catalog.thresholds import Thresholds
from advisor.support.columns import Bools, Floats, divide, numbers, texts

BANDS: Final = {
    "under_10us": 0,
    "under_20us": 10,
    "under_100us": 20,
    "under_1ms": 100,
    "from_1ms": 1000,
}
"""The durations for which noise was measured: the end of their thresholds' names, and from when."""


def measure(
    base: pd.DataFrame,
    new: pd.DataFrame,
    may_vary: Bools,
    limits: Thresholds,
    cases: int,
    peers: Floats,
) -> dict[str, Floats | Bools]:
    """Each row's times, `slowdown` and limits, by the method above.

    `may_vary` marks the rows whose launches need not all do the same work. Beside the columns that
    the method names, `drift` is the part of the noise that all kernels of a run share, and
    `at_most` is the slowdown if only the baseline's fastest launch was undisturbed.
    `alone` is `detectable` for a single case. `by_chance` is `usual` for one of all the rows, of
    which each has `peers` in its profile. `behind_median` is what a group of slow launches adds to
    the slowdown, and `very_slow` says that they take many times the median. `suspected` is the
    slowdown if the scatter is the kernel's own.
    """
    sides, factor = (base, new), limits["noise_factor"]
    mixed = may_vary & _has_mixed_work(base, new, limits)
    base_us, new_us = (np.where(mixed, _mean_us(s), numbers(s, "median_us")) for s in sides)
    slowdown = np.nan_to_num(divide(new_us, base_us) - 1)
    typical_us = np.where(is_present(base), base_us, new_us)

    launches = _harmonic_mean(*(_effective_launches(side, mixed) for side in sides))
    runs = _harmonic_mean(*(numbers(side, "runs") for side in sides))
    launch, run = (band_noise(part, typical_us, limits) for part in ("launch", "run"))
    overhead = _counter_overhead(base, new, typical_us, limits)
    expected = np.sqrt(np.maximum(launch**2 - run**2, 0) / launches + run**2 / runs)

    def limit_among(count: Floats | int) -> Floats:
        widening = np.maximum(
            _widening(count, limits), _outliers(count, launches, typical_us, limits)
        )
        noise = (1 + expected) ** widening - 1 + overhead
        return np.asarray(np.maximum(limits["min_slowdown"], factor * noise.round(12)))

    usual, widening = limit_among(cases), _widening(cases, limits)

    def larger(name: str) -> Floats:
        return np.maximum(numbers(base, name), numbers(new, name))

    between_runs = larger("run_spread")
    median_error = limits["median_error_factor"] * larger("spread") / np.sqrt(launches)
    observed = np.maximum(np.where(mixed, 0, median_error), between_runs)
    scatter = np.maximum(
        np.where(mixed, 0, larger("scatter")),
        np.where(between_runs >= limits["scatter_spread"], between_runs, 0),
    )
    detectable = np.maximum(usual, factor * np.maximum(widening * observed, scatter))

    tail, group, very_slow = _tail_slowdown(base, new, limits)
    tail, group = np.where(mixed, 0, tail), np.where(mixed, 0, group)
    behind_median = group - np.maximum(slowdown, 0)
    behind_median *= behind_median > limits["tail_noise_factor"] * usual
    # The median of two sizes of launch can jump from one to the other while no time is lost.
    same_mean = np.abs(divide(_steady_us(new), _steady_us(base)) - 1) <= usual
    slow_tail = (tail > limits["tail_noise_factor"] * detectable) & (slowdown <= detectable)
    detectable = np.where(slow_tail, tail, detectable)
    unsteady = (factor * scatter > usual) | (slowdown > usual)
    changed = (slowdown > detectable) | is_faster(slowdown, detectable)
    undisturbed_us = numbers(base, "min_us") / (1 + usual)
    return {
        "base_us": base_us,
        "duration_us": new_us,
        "slowdown": slowdown,
        "usual": usual,
        "detectable": detectable,
        "alone": np.maximum(limit_among(1), factor * np.maximum(observed, scatter)),
        "by_chance": np.maximum(limit_among(cases * peers), _crowding(new, typical_us, limits)),
        "behind_median": behind_median,
        "very_slow": very_slow & (behind_median > 0),
        "suspected": np.maximum(np.where(same_mean, 0, slowdown), group),
        "drift": factor * (widening * band_noise("drift", typical_us, limits) + overhead),
        "in_doubt": slow_tail | (unsteady & ~changed),
        "at_most": divide(np.fmax(_mean_us(new), new_us) - undisturbed_us, base_us),
    }


def _widening(count: Floats | int, limits: Thresholds) -> Floats:
    """By how much a limit must grow, for one of `count` normal errors to cross it as seldom."""
    return np.asarray(np.sqrt(1 + 2 * np.log(count) / limits["noise_deviations"] ** 2))


def _outliers(
    count: Floats | int, launches: Floats, duration_us: Floats, limits: Thresholds
) -> Floats:
    """The same for tiny launches, whose errors have heavy tails. Half of them move a median."""
    power = limits["noise_outlier_power"] / np.ceil(launches / 2)
    return np.where(duration_us < limits["tiny_us"], count**power, 1)


def _crowding(new: pd.DataFrame, duration_us: Floats, limits: Thresholds) -> Floats:
    """What the kernels around it can add to a library's launch in a model, as a ratio."""
    in_model = (numbers(new, "whole_model") > 0) & (texts(new, "reader") == "caller")
    return np.nan_to_num(divide(limits["noise_model_us"] * in_model, duration_us))


def is_faster(slowdown: Floats, detectable: Floats) -> Bools:
    """Whether a row gained so much that going back would be a detectable slowdown."""
    return np.asarray((1 + slowdown) * (1 + detectable) < 1)


def band_noise(part: str, duration_us: Floats, limits: Thresholds) -> Floats:
    """The `launch`, `run` or `drift` noise of launches that take this long."""
    noise = np.array([limits[f"noise_{part}_{band}"] for band in BANDS])
    return np.asarray(noise[np.searchsorted(list(BANDS.values())[1:], duration_us, side="right")])


def kernel_scatter(kernels: pd.DataFrame, limits: Thresholds) -> Floats:
    """How far another process may have moved each kernel's median, as a ratio.

    With quartiles far apart, it is a multiple of their distance. With impossible counters or a long
    warm-up, it is the whole range of the launches.
    """
    calls, median, spread, slowest, warmup_us, impossible = (
        np.nan_to_num(numbers(kernels, name))
        for name in ("calls", "duration_us", "spread", "max_us", "warmup_us", "impossible_calls")
    )
    wide = (spread >= limits["scatter_spread"]) & (spread * median >= limits["scatter_min_us"])
    # At least this many launches were slow at the start. One in each run is the usual cold start.
    warming = np.nan_to_num(divide(warmup_us, slowest - median)).round(3)
    runs = np.fmax(kernels.groupby(["is_new", "row"])["runs"].transform("max").to_numpy(), 1)
    long_warmup = (warming > runs) & (warming >= limits["scatter_warmup_share"] * calls)
    disturbed = long_warmup | (impossible >= limits["scatter_impossible_share"] * calls)
    range_factor = np.nan_to_num(divide(slowest, numbers(kernels, "min_us")))
    return np.maximum(
        np.where(wide, limits["scatter_spread_factor"] * spread, 0),
        np.where(disturbed & (range_factor >= limits["scatter_range_factor"]), range_factor - 1, 0),
    )


def _mean_us(side: pd.DataFrame) -> Floats:
    return divide(numbers(side, "total_us"), numbers(side, "calls"))


def _steady_us(side: pd.DataFrame) -> Floats:
    """The mean launch, without the warm-up."""
    return divide(numbers(side, "total_us") - numbers(side, "warmup_us"), numbers(side, "calls"))


def _excess_us(side: pd.DataFrame) -> Floats:
    """The time beyond warm-up that the launches took over their median."""
    return np.maximum(_steady_us(side) - numbers(side, "median_us"), 0) * numbers(side, "calls")


def _effective_launches(side: pd.DataFrame, mixed: Bools) -> Floats:
    """The launches that average the noise out. Where they differ in size, only the largest do."""
    of_largest_size = divide(numbers(side, "total_us"), numbers(side, "max_us"))
    return np.where(mixed, of_largest_size, numbers(side, "calls"))


def _harmonic_mean(base: Floats, new: Floats) -> Floats:
    """The count that, on both sides, gives a difference the same error as these two."""
    return 2 / (1 / np.fmax(base, 1) + 1 / np.fmax(new, 1))


def _counter_overhead(
    base: pd.DataFrame, new: pd.DataFrame, duration_us: Floats, limits: Thresholds
) -> Floats:
    """What reading the counters can add to a launch where only one side read them, as a ratio."""
    counted = [numbers(side, "valid_calls") > 0 for side in (base, new)]
    one_sided = (counted[0] != counted[1]) & is_present(base) & is_present(new)
    return np.nan_to_num(divide(limits["counter_overhead_us"] * one_sided, duration_us))


def _has_mixed_work(base: pd.DataFrame, new: pd.DataFrame, limits: Thresholds) -> Bools:
    """Whether a row has launches of several sizes, in a pattern that both sides share.

    Its median says little then. Noise would not repeat the pattern, or has impossible counters.
    """
    factor, tolerance = limits["mixed_work_factor"], limits["mixed_work_tolerance"]

    def is_wide(side: pd.DataFrame) -> Bools:
        median_us = numbers(side, "median_us")
        return np.asarray(
            (numbers(side, "min_us") * factor < median_us)
            | (_steady_us(side) > factor * median_us)
            | (numbers(side, "spread") >= limits["scatter_spread"])
        )

    def is_clean(side: pd.DataFrame) -> Bools:
        most = limits["scatter_impossible_share"] * numbers(side, "calls")
        return is_present(side) & (numbers(side, "impossible_calls") < most)

    base_peak, new_peak = (divide(numbers(s, "max_us"), _mean_us(s)) for s in (base, new))
    base_spread, new_spread = numbers(base, "spread"), numbers(new, "spread")
    same_peak = np.abs(np.log(divide(new_peak, base_peak))) < np.log1p(tolerance)
    same_spread = np.abs(new_spread - base_spread) < tolerance * (1 + base_spread)
    base_wide, new_wide = is_wide(base), is_wide(new)
    same_pattern = base_wide & new_wide & same_peak & same_spread
    # One side tells apart by shapes or blocks what the other cannot.
    split = (numbers(base, "kernels") != numbers(new, "kernels")) & (base_wide | new_wide)
    return np.asarray(is_clean(base) & is_clean(new) & (same_pattern | split))


def _tail_slowdown(
    base: pd.DataFrame, new: pd.DataFrame, limits: Thresholds
) -> tuple[Floats, Floats, Bools]:
    """The slowdown of the mean where a group of launches is slower than the median, and else 0.

    A group is many launches, or a few that are very slow. The excess time, over that of the slowest
    launch, is the fewest launches that could hold it. The second array is the slowdown that no
    isolated stall explains, and the third marks the rows with very slow launches.
    """
    calls, runs = numbers(new, "calls"), numbers(new, "runs")
    slowest_excess_us = numbers(new, "max_us") - numbers(new, "median_us")
    # A few slow launches at the start are a cold start; many more than in the baseline are not.
    base_warmup_us = numbers(base, "warmup_us") * runs / numbers(base, "runs")
    more_warmup_us = numbers(new, "warmup_us") - base_warmup_us
    too_long = divide(more_warmup_us, slowest_excess_us).round(3) >= limits["tail_launches"] * runs
    excess_us = _excess_us(new) + np.where(too_long, more_warmup_us, 0)

    slow_launches = divide(excess_us, slowest_excess_us).round(3)
    enough = np.minimum(limits["tail_share"] * calls, limits["tail_launches"] * runs)

    def slowdown(before_us: Floats, after_us: Floats) -> Floats:
        """Of the mean, with these excess times."""
        before, after = (
            numbers(side, "median_us") + divide(np.maximum(time_us, 0), numbers(side, "calls"))
            for side, time_us in ((base, before_us), (new, after_us))
        )
        return np.nan_to_num(divide(after, before) - 1)

    whole = slowdown(_excess_us(base), excess_us)
    # One long stall, on either side, must not hide a group of shorter ones.
    base_stall_us = numbers(base, "max_us") - numbers(base, "median_us")
    rest = slowdown(_excess_us(base) - base_stall_us, excess_us - runs * slowest_excess_us)
    many = (slow_launches > runs) & (slow_launches >= enough)
    very_slow = numbers(new, "max_us") >= limits["slow_group_factor"] * numbers(new, "median_us")
    several = slow_launches.round() >= limits["slow_group_launches"] * runs
    several |= (numbers(new, "slow_group") > 0) & (runs == 1)
    group = np.maximum(rest * (many | very_slow), whole * (very_slow & several))
    return np.maximum(whole * many, group), group, very_slow
