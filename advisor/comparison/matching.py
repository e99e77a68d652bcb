"""Puts the kernels of both sides into rows, so that those of one row do the same work."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Final

import numpy as np
import pandas as pd

from advisor.model.note import Note
from advisor.support.columns import Bools, Ints, Texts, group_ids, group_sums, texts

_DETAILS: Final = ("input_dtypes", "input_formats", "output_shapes", "output_dtypes")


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
