"""Whether two profiles ran on the same kind of chip, at the same clock."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np

from advisor.catalog.chips import variants
from advisor.catalog.tolerances import Tolerances
from advisor.model.note import Note
from advisor.model.workload import Profile, Workload
from advisor.support.columns import group_sums, numbers, owners

T = TypeVar("T")


def hardware_notes(
    base: Workload, new: Workload, pairs: Mapping[int, int], limits: Tolerances
) -> dict[int, Note]:
    """Why times cannot be compared, for each pair that is known to differ in chip or clock."""
    base_clocks, new_clocks = _clocks(base), _clocks(new)
    notes = {}
    for index, base_index in pairs.items():
        before, after = base.profiles[base_index], new.profiles[index]
        chips = _known_for_both(_chip_traits(before), _chip_traits(after))
        clocks = _known_for_both(base_clocks[base_index], new_clocks[index])
        other_chip = next(((a, b) for a, b in chips if not _overlap(a, b)), None)
        clock = next(clocks, None)
        if other_chip:
            args = {"base": other_chip[0], "new": other_chip[1]}
            notes[index] = Note("baseline-other-chip", args, "high", after.path)
        elif clock and abs(clock[1] - clock[0]) > limits.clock_tolerance * clock[0]:
            mhz = {"base": round(clock[0]), "new": round(clock[1])}
            notes[index] = Note("baseline-other-clock", mhz, "high", after.path)
    return notes


def _known_for_both(base: Sequence[T | None], new: Sequence[T | None]) -> Iterator[tuple[T, T]]:
    return ((a, b) for a, b in zip(base, new, strict=True) if a and b)


def _chip_traits(profile: Profile) -> list[str | None]:
    """What was recorded counts too, since `--soc` gives both sides one name."""
    facts = profile.facts
    cores = f"{facts.cube_cores} AI Cores" if facts.cube_cores else None
    return [profile.chip.name, facts.chip_family, cores]


def _overlap(base: str, new: str) -> bool:
    return not _could_be(base).isdisjoint(_could_be(new))


def _could_be(name: str) -> set[str]:
    """A name lists the chips, or the families, that fit the capture, with `/` between them."""
    listed = set(name.split("/"))
    return listed | {variant.name for variant in variants() if variant.family in listed}


def _clocks(workload: Workload) -> list[list[float | None]]:
    """For each profile, the measured, the recorded and the inferred clock."""
    kernels = workload.kernels
    clock = numbers(kernels, "current_clock_mhz")
    weight = np.where(clock > 0, numbers(kernels, "total_us"), 0)
    owner, count = owners(kernels), len(workload.profiles)
    weights = group_sums(owner, weight, count)
    sums = group_sums(owner, weight * np.nan_to_num(clock), count)
    return [
        [sums[i] / weights[i] if weights[i] else None, p.facts.clock_mhz, _inferred_clock(p)]
        for i, p in enumerate(workload.profiles)
    ]


def _inferred_clock(profile: Profile) -> float | None:
    """None where chips of several clocks fit the capture."""
    fitting = _could_be(profile.chip.name or "")
    usual = {v.name: v.clock_mhz for v in reversed(variants()) if v.name in fitting}
    return profile.chip.clock_mhz if len(set(usual.values())) == 1 else None
