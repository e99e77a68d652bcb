"""Decides which chip a capture is judged against."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.catalog.chips import CUBE_FLOPS_PER_CYCLE, Variant, families, variants
from advisor.metrics.chip.evidence import Evidence, gather_evidence, near, possible_families
from advisor.metrics.chip.named import as_recorded, parts_recorded_by_name, parts_that_fit
from advisor.model.capture import Facts
from advisor.model.note import Note
from advisor.model.settings import CHIP_CORES, CHIP_FIGURES, Settings
from advisor.model.workload import Chip, Profile
from advisor.support.columns import numbers, owners

_FIGURES: Final = tuple(name for name in CHIP_FIGURES if name != "cube_fp16_tflops")
"""Those that the chip table states. The cube's peak follows from its cores and clock."""
_MOST_NAMES: Final = 3
_MOST_FAMILIES: Final = 2


def identify_chip(facts: Facts, kernels: pd.DataFrame, settings: Settings) -> Chip:
    """The chip that `--soc` names, else the recorded one, else what the counters reveal."""
    overrides = {n: int(value) if n in CHIP_CORES else value for n, value in settings.chip.items()}
    evidence = gather_evidence(kernels)
    if facts.chip_family and facts.chip_family in families():
        possible = [facts.chip_family]
    else:
        possible = possible_families(kernels, per_block=facts.clock_mhz is not None)
    # Only a baseline gets here from another chip than the named one.
    if settings.soc and (named := parts_that_fit(settings.soc, facts, kernels, overrides)):
        fitting = _best_matching(_likely(named, facts) or named, facts, evidence)
        chip = _lowest_peaks([as_recorded(variant, facts) for variant in fitting], overrides)
        name = fitting[0].full_name if "@" in settings.soc else chip.name
        return replace(chip, name=name, basis="given")
    if recorded_parts := parts_recorded_by_name(facts):
        fitting = [
            as_recorded(one, facts) for one in _best_matching(recorded_parts, facts, evidence)
        ]
        return replace(_lowest_peaks(fitting, overrides), basis="recorded")
    fitting = _fitting(possible, facts, evidence)
    if not fitting:
        return _unlisted(possible, facts, evidence, overrides)
    recorded = facts.cube_cores and facts.clock_mhz
    return replace(_lowest_peaks(fitting, overrides), basis="recorded" if recorded else "inferred")


def chip_notes(profiles: Sequence[Profile], kernels: pd.DataFrame) -> list[Note]:
    """Names the chips whose unknown bandwidth keeps kernels with shapes from having a floor."""
    lacking = (numbers(kernels, "cost_bytes") > 0) & np.isnan(numbers(kernels, "dram_gb_per_s"))
    names = dict.fromkeys(profiles[i].chip.name for i in np.unique(owners(kernels)[lacking]))
    return [Note("peak-unknown", {"chip": n}) if n else Note("chip-unknown") for n in names]


def _likely(candidates: Sequence[Variant], facts: Facts) -> list[Variant]:
    """The candidates without the rare ones, unless the capture records just those."""
    return [
        variant
        for variant in candidates
        if not variant.rare
        or (variant.cube_cores == facts.cube_cores and near(facts.clock_mhz, variant.clock_mhz))
    ]


def _fitting(possible: Sequence[str], facts: Facts, evidence: Evidence) -> Sequence[Variant]:
    """The listed chips that fit the capture. Empty if none does, or nearly all do."""
    if not possible and not facts.cube_cores:
        return []
    listed = [
        variant
        for variant in _likely(variants(), facts)
        if (variant.family in possible or not possible)
        and facts.cube_cores in (None, variant.cube_cores)
    ]
    # Boards are sold at other clocks than the listed ones. The core times of a split chip do not
    # give its rated clock: they are measured, or figured at the clock of the moment.
    unified = not any(families()[variant.family].split for variant in listed)
    clock = facts.clock_mhz or (evidence.clock_mhz() if unified else None)
    if clock and not any(near(clock, variant.clock_mhz) for variant in listed):
        listed += [replace(variant, clock_mhz=clock) for variant in listed]
    fitting = _best_matching(listed, facts, evidence)
    if evidence.chip_mhz and not facts.cube_cores:
        return [variant for variant in fitting if evidence.fits_utilization(variant)]
    return [] if len({variant.family for variant in fitting}) > _MOST_FAMILIES else fitting


def _best_matching(
    candidates: Sequence[Variant], facts: Facts, evidence: Evidence
) -> Sequence[Variant]:
    """The candidates that fit the evidence best, strongest evidence first. One always stays."""
    tests: list[Callable[[Variant], float]] = [
        lambda variant: variant.cube_cores == facts.cube_cores,
        lambda variant: near(facts.clock_mhz, variant.clock_mhz),
        evidence.fits_utilization,
        evidence.timed_rows_that_fit,
        evidence.has_enough_cores,
    ]
    for test in tests:
        builds = {_build(variant): variant for variant in candidates}
        if len(builds) > 1:
            scores = {build: test(variant) for build, variant in builds.items()}
            best = max(scores.values())
            candidates = [variant for variant in candidates if scores[_build(variant)] == best]
    # A launch of 48 blocks speaks against 40 cores, but one of 40 says nothing against 48.
    filled = [v.cube_cores for v in candidates if evidence.launches_one_block_a_core(v)]
    usual_clock = {v.name: v.clock_mhz for v in reversed(candidates)}
    return [
        variant
        for variant in candidates
        if variant.cube_cores >= max(filled, default=0)
        and variant.clock_mhz == usual_clock[variant.name]
    ]


def _build(variant: Variant) -> tuple[int, int, float]:
    """All that counters can tell about a chip."""
    return variant.cube_cores, variant.vector_cores, variant.clock_mhz


def _lowest_peaks(fitting: Sequence[Variant], overrides: Mapping[str, Any]) -> Chip:
    """A chip with the lowest of each figure, which gives the highest floors."""
    family = min(fitting, key=lambda variant: variant.cube_cores * variant.clock_mhz).family
    figures = [
        {name: getattr(variant, name) for name in _FIGURES} | dict(overrides) for variant in fitting
    ]
    peaks = [(one["dram_gb_per_s"], _cube_peak(one)) for one in figures]
    lowest = {name: _lowest(one[name] for one in figures) for name in _FIGURES}
    names = list(dict.fromkeys(variant.name for variant in fitting))
    if len(names) > _MOST_NAMES:
        names = list(dict.fromkeys(variant.family for variant in fitting))
    return Chip(
        name="/".join(names),
        family=family,
        cube_fp16_tflops=_lowest(cube for _, cube in peaks),
        peak_in_doubt=len(set(peaks)) > 1,
        **lowest,
    )


def _unlisted(
    possible: Sequence[str], facts: Facts, evidence: Evidence, overrides: Mapping[str, Any]
) -> Chip:
    """A new or a virtual chip: cores and clock may be known, its memory is not."""
    clock = facts.clock_mhz or evidence.clock_mhz()
    cores = facts.cube_cores
    if not cores and clock and evidence.chip_mhz:
        cores = round(evidence.chip_mhz / clock) or None
    figures = {"cube_cores": cores, "vector_cores": facts.vector_cores, "clock_mhz": clock}
    merged: dict[str, Any] = figures | dict(overrides)
    family = possible[0] if len(possible) == 1 else None
    merged["cube_fp16_tflops"] = _cube_peak(merged)
    chip = Chip(name=family, family=family, **merged)
    if overrides:
        return replace(chip, basis="given")
    return replace(chip, basis="recorded" if facts.cube_cores else "inferred") if cores else chip


def _cube_peak(figures: Mapping[str, Any]) -> float | None:
    if "cube_fp16_tflops" in figures:
        return float(figures["cube_fp16_tflops"])
    if not (figures["cube_cores"] and figures["clock_mhz"]):
        return None
    return float(figures["cube_cores"] * figures["clock_mhz"] * CUBE_FLOPS_PER_CYCLE / 1e6)


def _lowest(values: Iterable[Any]) -> Any:
    return min((value for value in values if value is not None), default=None)
