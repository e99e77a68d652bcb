"""Matches many globs against many names, without a Python call for each pair."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from fnmatch import fnmatchcase, translate
from typing import Final

import numpy as np
import pandas as pd

from advisor.support.columns import Floats, Texts

_WILDCARD: Final = re.compile(r"[*?\[]")
_LAST_CHARACTER: Final = "\U0010ffff"


def first_matches(globs: Sequence[str], *columns: Texts) -> tuple[Floats, list[bool]]:
    """The first glob that matches each row in any column, and whether each glob matches at all.

    A glob is given by its index, which is missing where none matches.
    """
    if not globs:
        return np.full(len(columns[0]), np.nan), []
    names = sorted(set(np.concatenate(columns)) - {None})
    first: dict[str, int] = {}
    used = [False] * len(globs)
    for index in reversed(range(len(globs))):
        found = _matching(globs[index], names)
        first |= dict.fromkeys(found, index)
        used[index] = bool(found)
    indexes = [pd.Series(column, dtype=object).map(first).to_numpy(float) for column in columns]
    return np.fmin.reduce(indexes), used


def names_case(glob: str, case: str | None) -> bool:
    """Whether the glob names the case, or a folder that it lies in."""
    if case is None:
        return False
    folder = glob.removeprefix("./").rstrip("/") or glob
    literally = f"{case}/".startswith(f"{folder}/")
    return literally or fnmatchcase(case, folder) or fnmatchcase(case, f"{folder}/*")


def _matching(glob: str, names: list[str]) -> list[str]:
    """Those of the sorted names that match. Only names with the glob's plain start are tried."""
    prefix = _WILDCARD.split(glob, maxsplit=1)[0]
    start = bisect_left(names, prefix)
    if prefix == glob:
        return [glob] if glob in names[start : start + 1] else []
    tried = names[start : bisect_left(names, prefix + _LAST_CHARACTER)]
    return list(filter(re.compile(translate(glob)).match, tried)) if tried else []
