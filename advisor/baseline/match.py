"""Decides what is compared with what: profiles, their hardware, and then their kernels."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Final, TypeVar

import numpy as np
import pandas as pd

from advisor.baseline.renames import guessed, renamed, split_calls, without_extra_inputs
from advisor.baseline.simulated import absent_core_notes, unlike_times
from advisor.catalog.chips import variants
from advisor.catalog.thresholds import Thresholds
from advisor.model.capture import NPU_SCOPES
from advisor.model.note import Note
from advisor.model.workload import Profile, Workload
from advisor.support.columns import Bools, Ints, Texts, coded, numbers, owners, texts, with_columns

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
    return pairs, [*notes, *absent_core_notes(base, new, pairs)]


def _host_profiles(workload: Workload) -> set[int]:
    """The profiles that have rows, but none of an NPU's run: CPU and GPU reports, and the like."""
    rows = {scope: set(owners(table).tolist()) for scope, table in workload.tables.items()}
    on_npu = [rows.pop(scope, set()) for scope in (*NPU_SCOPES, "device")]
    return set[int]().union(*rows.values()).difference(*on_npu)


def _split(workload: Workload) -> tuple[dict[int, Profile], dict[int, Profile]]:
    """The NPU profiles and the host profiles, each by index and in the order of their lanes."""
    hosts = _host_profiles(workload)
    ordered = sorted(enumerate(workload.profiles), key=lambda entry: entry[1].lane)
    return {i: p for i, p in ordered if i not in hosts}, {i: p for i, p in ordered if i in hosts}


def _pair_npus(base: Mapping[int, Profile], new: Mapping[int, Profile]) -> dict[int, int]:
    """Pairs by rank, or in order where there are no ranks."""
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
    """Pairs by kind: those with the same name first, then in order."""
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


def incomparable_pairs(
    base: Workload, new: Workload, pairs: Mapping[int, int], matched: Ints, limits: Thresholds
) -> dict[int, Note]:
    """The pairs whose times cannot be compared, and why. `matched` have a kernel in common."""
    unrelated = set(pairs) - set(np.unique(matched).tolist()) - _host_profiles(new)
    if unrelated and len(matched):
        # In a pipelined job, only some ranks run the operator that --op asks for.
        before = _emptied_by_filters(base)
        unrelated -= {index for index in _emptied_by_filters(new) if pairs.get(index) in before}
    notes = {
        index: Note("baseline-nothing-in-common", {}, "high", new.profiles[index].path)
        for index in unrelated
    }
    return notes | _hardware_notes(base, new, pairs, limits) | unlike_times(base, new, pairs)


def _emptied_by_filters(workload: Workload) -> set[int]:
    launched = {index for index, profile in enumerate(workload.profiles) if profile.tasks}
    return launched - set(owners(workload.kernels).tolist())


def _hardware_notes(
    base: Workload, new: Workload, pairs: Mapping[int, int], limits: Thresholds
) -> dict[int, Note]:
    """A note for each pair that is known to differ in chip or clock."""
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
        elif clock and abs(clock[1] - clock[0]) > limits["clock_tolerance"] * clock[0]:
            mhz = {"base": round(clock[0]), "new": round(clock[1])}
            notes[index] = Note("baseline-other-clock", mhz, "high", after.path)
    return notes


def _known_for_both(base: Sequence[T | None], new: Sequence[T | None]) -> Iterator[tuple[T, T]]:
    return ((a, b) for a, b in zip(base, new, strict=True) if a and b)


def _chip_traits(profile: Profile) -> list[str | None]:
    """The chip's name, family and cores. The name is not enough: `--soc` gives both sides one."""
    facts = profile.facts
    cores = f"{facts.cube_cores} AI Cores" if facts.cube_cores else None
    return [profile.chip.name, facts.chip_family, cores]


def _overlap(base: str, new: str) -> bool:
    return not _could_be(base).isdisjoint(_could_be(new))


@cache
def _could_be(name: str) -> frozenset[str]:
    """The chips that a name stands for. It lists chips or families, with `/` between them."""
    listed = frozenset(name.split("/"))
    return listed | {variant.name for variant in variants() if variant.family in listed}


def _clocks(workload: Workload) -> list[list[float | None]]:
    """For each profile, the measured, the recorded and the inferred clock."""
    kernels, measured = workload.kernels, {}
    clock, time = numbers(kernels, "current_clock_mhz"), numbers(kernels, "total_us")
    if (known := (clock > 0) & (time > 0)).any():
        terms = pd.DataFrame({"cycles": clock * time, "us": time}, index=owners(kernels))[known]
        totals = terms.groupby(level=0).sum()
        measured = (totals["cycles"] / totals["us"]).to_dict()
    return [
        [measured.get(index), profile.facts.clock_mhz, _inferred_clock(profile)]
        for index, profile in enumerate(workload.profiles)
    ]


def _inferred_clock(profile: Profile) -> float | None:
    """The chip's usual clock. None where chips of several clocks fit the capture."""
    fitting = _could_be(profile.chip.name or "")
    usual = {v.name: v.clock_mhz for v in reversed(variants()) if v.name in fitting}
    return profile.chip.clock_mhz if len(set(usual.values())) == 1 else None


def match_kernels(
    kernels: pd.DataFrame, renames: Mapping[str, str], cases: Sequence[Ints]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The kernels of both sides with the `row` in which each is compared, and those rows.

    A row has one operator and one set of input shapes, in one pair of profiles. Kernels that also
    agree with the other side in data types, formats and outputs get a row to themselves.
    `operator_id` numbers the operators of each pair. `paired_with` is the baseline's name for an
    operator that --match paired, or that was `guessed`. The row of a `helper` has kernels that
    --match put under another of the baseline's operators.

    `cases` has the positions of each case's kernels. The names in one say nothing of another's.
    """
    profile, is_new = kernels["profile"].to_numpy(), kernels["is_new"].to_numpy()
    names, shapes = texts(kernels, "name"), texts(kernels, "input_shapes")
    shapeless = pd.isna(shapes)
    own_name = texts(kernels, "operator")
    chosen = own_name.copy()
    for at in cases if renames else ():
        chosen[at] = renamed(kernels.take(at), renames)
    old_name, split = own_name.copy(), np.zeros_like(is_new)
    old_name[own_name == chosen] = None
    for at in split_calls(kernels, renames):
        old_name[at], chosen[at] = (" + ".join(own_name[at][is_new[at] == it]) for it in (0, 1))
        split[at] = True
    typed = chosen.copy()
    for at in cases:
        found = _typed(chosen[at], names[at], is_new[at], shapeless[at])
        typed[at] = np.where(split[at], chosen[at], found)
    operator = guessed(kernels, typed)
    is_guess = operator != typed

    def numbered(*keys: Bools | Ints | Texts) -> Ints:
        """A number for each combination of the keys, in the order of the kernels."""
        return np.asarray(kernels.groupby(list(keys), sort=False, dropna=False).ngroup())

    # Shapes are no use for an operator that one side recorded without any.
    operator_id, by_name = numbered(profile, operator), split.copy()
    for side in (is_new, ~is_new):
        without_shapes = np.setdiff1d(operator_id[side], operator_id[side & ~shapeless])
        by_name |= np.isin(operator_id, without_shapes)
    if (is_paired := np.isin(operator_id, operator_id[pd.notna(old_name)])).any():
        shapes = without_extra_inputs(kernels, operator_id, is_paired)
    shapes[by_name] = None
    shape_id = pd.factorize(shapes)[0]
    details = (np.where(by_name, -1, coded(kernels, name)[0]) for name in _DETAILS)
    exact = numbered(operator_id, shape_id, *details)
    # What finds no twin may still be the same kernel with another data type or format.
    has_twin = np.isin(exact, np.intersect1d(exact[is_new], exact[~is_new]))
    row = numbered(operator_id, shape_id, np.where(has_twin, exact, -1))

    source = numbered(operator_id, is_new, own_name)
    has_partner = np.isin(source, source[np.isin(row, row[is_new])])

    rows = pd.DataFrame(
        {
            "helper": is_paired & ~has_partner,
            "profile": profile,
            "operator_id": operator_id,
            "operator": operator,
            "subject": operator,
            "input_shapes": shapes,
        }
    )
    rows = rows[~pd.Index(row).duplicated()].reset_index(drop=True)
    pairings = pd.DataFrame(
        {"paired_with": np.where(is_guess, typed, old_name), "guessed": is_guess}, index=operator_id
    ).dropna()
    by_row = pairings[~pairings.index.duplicated()].reindex(rows["operator_id"])
    columns = {"paired_with": texts(by_row, "paired_with"), "guessed": by_row["guessed"].eq(True)}
    return kernels.assign(row=row, split=split), with_columns(
        rows, {n: np.asarray(v) for n, v in columns.items()}
    )


def twins(rows: pd.DataFrame, others: pd.DataFrame, profiles: Mapping[int, int]) -> pd.DataFrame:
    """For each row, the row of `others` with the same `key`. All is missing where there is none.

    `profiles` says in which profile of `others` to look for the rows of each profile.
    """
    if rows.empty or others.empty:
        return pd.DataFrame(index=range(len(rows)))
    wanted = pd.Series(owners(rows)).map(dict(profiles)).to_numpy(np.float64), texts(rows, "key")
    keys = pd.MultiIndex.from_arrays([numbers(others, "profile"), texts(others, "key")])
    unique = others.set_axis(keys)[~keys.duplicated(keep="last")]
    return unique.reindex(pd.MultiIndex.from_arrays(wanted))


def _typed(operator: Texts, names: Texts, is_new: Bools, shapeless: Bools) -> Texts:
    """The operators, with the other side's type for kernels that have only a name (level 0)."""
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
    """The type that a name ends in, perhaps before a serial number: trans_TransData_12, Conv2D4."""
    stem = name.rstrip("0123456789")
    if stem.endswith(("_", "-op")):
        endings = [name, stem.removesuffix("_").removesuffix("-op")]
    else:
        # The 2 of MatMulV2 is no serial number.
        shortest = len(stem) + stem.endswith("V")
        endings = [name[:end] for end in range(len(name), shortest - 1, -1)]
    last_words = (re.split("[_/]", ending)[-1] for ending in endings)
    return next((word for word in last_words if word in types and word[:1].isupper()), None)
