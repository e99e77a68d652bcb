"""Pairs operators that have different names on the two sides: by --match, or by a guess."""

import glob
import re
import shlex
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import PIPES
from advisor.catalog.policy import policy
from advisor.model.note import Note
from advisor.support.columns import Bools, Ints, Texts, numbers, texts
from advisor.support.globs import first_matches

_WORD: Final = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SHORTEST_STEM: Final = 3
_SUGGESTED: Final = 3
_ADDED_UP: Final = ["duration_us", "min_us", "max_us", "total_us", "warmup_us", "on_core_us"]


def renamed(kernels: pd.DataFrame, renames: Mapping[str, str]) -> Texts:
    """The operators, with those of the baseline under the names that --match gives them.

    Of several that fit a glob, an operator takes the one that has its own name, or the same text
    for each `*`, or its shapes, or else the first. What one took by name is left to no other.
    """
    operator, is_new = texts(kernels, "operator"), kernels["is_new"].to_numpy()
    result, shapes = operator.copy(), texts(kernels, "input_shapes")
    for old, new in renames.items():
        sources, targets = ~is_new & _called(old, kernels), is_new & _called(new, kernels)
        if not targets.any():
            continue
        names = set(operator[targets])
        by_name = {
            source: name
            for source in set(operator[sources])
            for name in (_filled(old, new, source), source)
            if name in names
        }
        if "*" in new:
            targets &= ~pd.Series(operator).isin(by_name.values()).to_numpy()
        by_shapes = pd.Series(operator[targets], shapes[targets]).groupby(level=0).min()
        found = pd.Series(operator[sources]).map(by_name).astype(object)
        fallback = pd.Series(shapes[sources]).map(by_shapes).astype(object)
        found = found.where(found.notna(), fallback)
        rest = min(operator[targets]) if targets.any() else operator[sources]
        result[sources] = np.where(found.notna(), found, rest)
    return result


def split_calls(kernels: pd.DataFrame, renames: Mapping[str, str]) -> Iterator[Ints]:
    """The kernels, of both sides, of each call that --match pairs and that one side splits up.

    Each has an operator of its own, all run equally often, and the sides start from the same input.
    """
    operator, is_new = texts(kernels, "operator"), kernels["is_new"].to_numpy()
    calls = numbers(kernels, "calls") / np.fmax(numbers(kernels, "runs"), 1)
    shapes, profile = texts(kernels, "input_shapes"), kernels["profile"].to_numpy()
    for new in dict.fromkeys(renames.values()):
        olds = [old for old, target in renames.items() if target == new]
        fits = np.where(
            is_new, _called(new, kernels), np.any([_called(o, kernels) for o in olds], 0)
        )
        for index in np.unique(profile[fits]):
            at = np.flatnonzero(fits & (profile == index))
            sides = at[~is_new[at]], at[is_new[at]]
            if min(map(len, sides)) != 1 or not 2 < len(at) == len(set(operator[at])):
                continue
            filled = {_filled(old, new, name) for old in olds for name in operator[sides[0]]}
            by_name = "*" in new and filled & set(operator[sides[1]])
            before, after = ({it and it.split(";")[0] for it in shapes[side]} for side in sides)
            if (
                not by_name
                and np.ptp(calls[at]) == 0
                and (before & after or None in before | after)
            ):
                yield at


def as_one_launch(kernels: pd.DataFrame) -> pd.DataFrame:
    """The kernels, where the costliest of each side of a `split` call has the time of all."""
    if not kernels["split"].any():
        return kernels
    result, parts = kernels.copy(), kernels[kernels["split"]]
    by_side = parts.groupby(["row", "is_new"])
    sums, ratios = by_side[_ADDED_UP].transform("sum"), [f"{pipe}_ratio" for pipe in PIPES]
    busy_us = parts[ratios].mul(parts["on_core_us"], axis=0).groupby(by_side.ngroup())
    result.loc[parts.index, _ADDED_UP] = sums
    own_us = parts["unwaited_us"].fillna(parts["duration_us"])
    result.loc[parts.index, "unwaited_us"] = own_us.groupby(by_side.ngroup()).transform("sum")
    waits = ["communicates", "fused_wait_us"]
    result.loc[parts.index, waits] = by_side[waits].transform("sum")
    result.loc[parts.index, ratios] = busy_us.transform("sum").div(sums["on_core_us"], axis=0)
    return result.drop(parts.index.difference(by_side["total_us"].idxmax().tolist()))


def without_extra_inputs(kernels: pd.DataFrame, operator_id: Ints, paired: Bools) -> Texts:
    """The input shapes, less the inputs that only one of two `paired` kernels lists at its end.

    A user's kernel often lists a workspace, which the library's does not.
    """
    shapes = texts(kernels, "input_shapes").copy()
    listed = pd.DataFrame({"id": operator_id, "is_new": kernels["is_new"], "shapes": shapes})
    alone = listed[paired].dropna().drop_duplicates().drop_duplicates(["id", "shapes"], keep=False)
    alone["first"] = alone["shapes"].map(lambda text: text.split(";")[0])
    lone = alone.drop_duplicates(["id", "is_new", "first"], keep=False)
    pairs = lone[~lone["is_new"]].merge(lone[lone["is_new"]], on=["id", "first"])
    for number, *both in pairs[["id", "shapes_x", "shapes_y"]].to_numpy().tolist():
        short, long = sorted(both, key=len)
        if long.startswith(f"{short};"):
            shapes[(operator_id == number) & (shapes == long)] = short
    return shapes


def _called(pattern: str, kernels: pd.DataFrame) -> Bools:
    """The kernels whose operator or name is this text, or matches it as a glob."""
    columns = texts(kernels, "operator"), texts(kernels, "name")
    return ~np.isnan(first_matches([glob.escape(pattern), pattern], *columns)[0])


def _filled(old: str, new: str, name: str) -> str | None:
    """`new` with each `*` replaced by what that of `old` stands for in the name."""
    before, after = old.split("*"), new.split("*")
    found = re.fullmatch("(.*)".join(map(re.escape, before)), name)
    if not found or len(before) != len(after):
        return None
    return "".join(map("".join, zip(after, (*found.groups(), ""), strict=True)))


def guessed(kernels: pd.DataFrame, operator: Texts) -> Texts:
    """The operators, with a profile's lone removed one under the name of its lone added one.

    Their names must share a stem, and their shapes must not differ.
    """
    keys = {"profile": kernels["profile"], "operator": operator, "is_new": kernels["is_new"]}
    sides = pd.DataFrame(keys).drop_duplicates()
    alone = sides.drop_duplicates(["profile", "operator"], keep=False)
    lone = alone.drop_duplicates(["profile", "is_new"], keep=False)
    pairs = lone[~lone["is_new"]].merge(lone[lone["is_new"]], on="profile")
    if pairs.empty:
        return operator
    result, shapes = operator.copy(), texts(kernels, "input_shapes")
    rows_of = kernels.groupby("profile").indices
    for profile, old, new in pairs[["profile", "operator_x", "operator_y"]].to_numpy().tolist():
        here = np.asarray(rows_of[profile])
        gone, came = (here[operator[here] == name] for name in (old, new))
        before, after = (set(shapes[side]) - {None} for side in (gone, came))
        if _stems(old) & _stems(new) and (before == after or not before or not after):
            result[gone] = new
    return result


def _stems(name: str) -> set[str]:
    """What a name could be known by: matmul for both MatMulV2 and naive_matmul_kernel."""
    fillers = policy().comparison.filler_words

    def beginnings(text: str) -> Iterator[str]:
        words = (word.lower() for word in _WORD.findall(text))
        return accumulate(word for word in words if word not in fillers)

    stems = {stem for text in (name, *re.split(r"[\W_]+", name)) for stem in beginnings(text)}
    return {stem for stem in stems if len(stem) >= _SHORTEST_STEM}


def unused_notes(
    base: pd.DataFrame, new: pd.DataFrame, renames: Mapping[str, str]
) -> Iterator[Note]:
    """A note for each --match that names an operator which its side does not have."""
    for old, target in renames.items():
        for name, kernels in ((old, base), (target, new)):
            if not _called(name, kernels).any():
                yield Note("baseline-match-unused", {"old": old, "new": target, "name": name})
                break


def pairing_notes(rows: pd.DataFrame) -> Iterator[Note]:
    """Notes on the pairs that were guessed, and on those that the reader may want to make."""
    names = (texts(rows, name)[rows["guessed"].to_numpy()] for name in ("paired_with", "operator"))
    for old, new in dict.fromkeys(zip(*names, strict=True)):
        # The baseline could be that of another workload, so a guess never passes.
        args = {"old": old, "new": new, "pair": shlex.quote(f"{old}={new}")}
        yield Note("baseline-guessed-pair", args, "high")
    status = texts(rows, "status")
    if not {"added", "removed"} <= set(status):
        return
    operators, shapes = rows["operator"], rows["input_shapes"]

    def by_shapes(only: str) -> dict[frozenset[str], str]:
        chosen = ~operators.isin(operators[status != only]) & shapes.notna()
        found = shapes[chosen].groupby(operators[chosen]).agg(frozenset)
        return {kept: str(name) for name, kept in found.drop_duplicates(keep=False).items()}

    gone, added = by_shapes("removed"), by_shapes("added")
    for old, new in sorted((gone[same], added[same]) for same in gone.keys() & added)[:_SUGGESTED]:
        yield Note("baseline-renamed", {"old": old, "new": new})
