"""Pairs operators that have different names on the two sides: by --match, or by a guess."""

import glob
import re
import shlex
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.policy import policy
from advisor.model.note import Note
from advisor.support.columns import Bools, Texts, texts
from advisor.support.globs import first_matches

_WORD: Final = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SHORTEST_STEM: Final = 3
_SUGGESTED: Final = 3


def renamed(kernels: pd.DataFrame, renames: Mapping[str, str]) -> Texts:
    """The operators, with those of the baseline under the names that --match gives them.

    Of several that fit a glob, an operator takes the one that has its own name, or the same text
    for each `*`, or its shapes, or else the first.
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
        by_shapes = pd.Series(operator[targets], shapes[targets]).groupby(level=0).min()
        found = pd.Series(operator[sources]).map(by_name).astype(object)
        fallback = pd.Series(shapes[sources]).map(by_shapes).astype(object)
        found = found.where(found.notna(), fallback)
        result[sources] = found.where(found.notna(), min(names)).to_numpy()
    return result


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
    guesses = rows.loc[rows["guessed"], ["paired_with", "operator"]].drop_duplicates()
    for old, new in guesses.to_numpy().tolist():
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
