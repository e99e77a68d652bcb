"""Decides what is compared with what: profiles, their hardware, and then their kernels."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, TypeVar

import numpy as np
import pandas as pd

from advisor.catalog.chips import variants
from advisor.catalog.tolerances import Tolerances
from advisor.model.capture import NPU_SCOPES
from advisor.model.note import Note
from advisor.model.workload import Profile, Workload
from advisor.support.columns import (
    Bools,
    Ints,
    Texts,
    group_ids,
    group_sums,
    numbers,
    owners,
    texts,
)

T = TypeVar("T")

_DETAILS: Final = ("input_dtypes", "input_formats", "output_shapes", "output_dtypes")


def pair_profiles(base: Workload, new: Workload) -> tuple[dict[int, int], list[Note]]:
    """The baseline's profile for each of the candidate's, and notes on those left over."""
    (base_npus, base_hosts), (new_npus, new_hosts) = _split(base), _split(new)
    pairs = _pair_npus(base_npus, new_npus) | _pair_hosts(base_hosts, new_hosts)
    paired = set(pairs.values())
    # A host report is judged in full without a baseline, so one on its own hides nothing.
    notes = [
        Note("baseline-lacks-profile", {}, "high" if i in new_npus or not pairs else None, p.path)
        for i, p in enumerate(new.profiles)
        if i not in pairs
    ]
    notes += [
        Note("baseline-profile-missing", {"name": p.path}, "high")
        for i, p in enumerate(base.profiles)
        if i not in paired
    ]
    if pairs.keys() & set(owners(new.table("cpu")).tolist()):
        notes.append(Note("baseline-host-findings-only"))
    return pairs, notes


def host_profiles(workload: Workload) -> set[int]:
    """The profiles that have rows, but none of an NPU's run: CPU and GPU reports, and the like."""
    rows = {scope: set(owners(table).tolist()) for scope, table in workload.tables.items()}
    on_npu = [rows.pop(scope, set()) for scope in (*NPU_SCOPES, "device")]
    return set[int]().union(*rows.values()).difference(*on_npu)


def _split(workload: Workload) -> tuple[dict[int, Profile], dict[int, Profile]]:
    hosts = host_profiles(workload)
    ordered = sorted(enumerate(workload.profiles), key=lambda entry: entry[1].lane)
    return {i: p for i, p in ordered if i not in hosts}, {i: p for i, p in ordered if i in hosts}


def _pair_npus(base: Mapping[int, Profile], new: Mapping[int, Profile]) -> dict[int, int]:
    ranked = all(_has_ranks(list(side.values())) for side in (base, new))
    # Device ids are whatever the scheduler handed out, so only their order counts.
    if len(base) == len(new) and (len(new) == 1 or not ranked):
        return dict(zip(new, base, strict=True))

    def lane(profile: Profile) -> int | None:
        return profile.facts.rank if ranked else profile.lane

    free = {lane(profile): index for index, profile in base.items()}
    return {i: free.pop(lane(profile)) for i, profile in new.items() if lane(profile) in free}


def _has_ranks(profiles: Sequence[Profile]) -> bool:
    return len({profile.facts.rank for profile in profiles} - {None}) == len(profiles)


def _pair_hosts(base: Mapping[int, Profile], new: Mapping[int, Profile]) -> dict[int, int]:
    """By kind: those with the same name first, then in order."""
    pairs: dict[int, int] = {}
    for by_name in (True, False):
        for index, profile in new.items():
            fitting = (
                i
                for i, other in base.items()
                if other.kind == profile.kind
                and i not in pairs.values()
                and (other.path == profile.path or not by_name)
            )
            if index not in pairs and (found := next(fitting, None)) is not None:
                pairs[index] = found
    return pairs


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


@dataclass(frozen=True)
class Matching:
    """Each array has the baseline's kernels and then the candidate's."""

    row: Ints
    operator: Texts
    """One name for the kernels of a row."""
    shapes: Texts
    """None where the row was not matched by them."""


def match_kernels(
    base: pd.DataFrame, new: pd.DataFrame, pair: Ints, renames: Mapping[str, str]
) -> Matching:
    """`pair` says, for the kernels of both sides, which pair of profiles they belong to."""

    def column(name: str) -> Texts:
        return np.concatenate([texts(base, name), texts(new, name)])

    is_new = np.arange(len(pair)) >= len(base)
    names, shapes = column("name"), column("input_shapes")
    shapeless = pd.isna(shapes)
    operator = _renamed(column("operator"), names, is_new, renames)
    operator = _typed(operator, names, is_new, shapeless)

    by_operator = group_ids(pair, operator)
    # Shapes are no use for an operator that one side recorded without any.
    blind = np.zeros(len(pair), dtype=np.bool_)
    for side in (is_new, ~is_new):
        blind |= _any(by_operator, side) & ~_any(by_operator, side & ~shapeless)
    shapes = np.where(blind, None, shapes)  # type: ignore[call-overload]
    loose = group_ids(by_operator, shapes)
    exact = np.where(blind, 0, group_ids(*(column(name) for name in _DETAILS)))
    exact = group_ids(loose, exact)
    # What finds no twin may still be the same kernel with another data type or format.
    twinned = _any(exact, is_new) & _any(exact, ~is_new)
    return Matching(group_ids(loose, np.where(twinned, exact, -1)), operator, shapes)


def _any(groups: Ints, flags: Bools) -> Bools:
    """For each element, whether any of its group has the flag."""
    return np.asarray(group_sums(groups, flags)[groups] > 0)


def _renamed(operator: Texts, names: Texts, is_new: Bools, renames: Mapping[str, str]) -> Texts:
    renamed = operator.copy()
    for old, new in renames.items():
        sources = ~is_new & _called(old, operator, names)
        targets = operator[is_new & _called(new, operator, names)]
        if len(targets):
            renamed[sources] = min(targets)
    return renamed


def _called(name: str, operator: Texts, names: Texts) -> Bools:
    return np.asarray((operator == name) | (names == name))


def unused_renames(
    base: pd.DataFrame, new: pd.DataFrame, renames: Mapping[str, str]
) -> Iterator[Note]:
    for old, renamed in renames.items():
        for name, kernels in ((old, base), (renamed, new)):
            if not _called(name, texts(kernels, "operator"), texts(kernels, "name")).any():
                yield Note("baseline-match-unused", {"old": old, "new": renamed, "name": name})
                break


def _typed(operator: Texts, names: Texts, is_new: Bools, shapeless: Bools) -> Texts:
    """Gives kernels that only have a name, as at level 0, the type that the other side knows."""
    typed = operator.copy()
    for side in (is_new, ~is_new):
        has_type = ~side & (~shapeless | (operator != names))
        types = set(operator[has_type])
        untyped = set(operator[side & shapeless]) - set(operator[~side])
        if not types or not untyped:
            continue
        by_name = dict(sorted(set(zip(names[has_type], operator[has_type], strict=True)), key=str))
        own = np.flatnonzero(side & shapeless)
        found = {name: by_name.get(name) or _type_in(name, types) for name in untyped}
        typed[own] = [found.get(name) or name for name in operator[own]]
    return typed


def _type_in(name: str, types: set[str]) -> str | None:
    """Names end in the type and perhaps a serial number: trans_TransData_12, Conv2D4."""
    stem = name.rstrip("0123456789")
    if stem.endswith(("_", "-op")):
        endings = [name, stem.removesuffix("_").removesuffix("-op")]
    else:
        # The 2 of MatMulV2 is no serial number.
        shortest = len(stem) + stem.endswith("V")
        endings = [name[:end] for end in range(len(name), shortest - 1, -1)]
    last_words = (re.split("[_/]", ending)[-1] for ending in endings)
    return next((word for word in last_words if word in types and word[:1].isupper()), None)
