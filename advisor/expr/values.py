"""Values and their three-valued logic, and a table as expressions see it."""

import fnmatch
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final, Literal

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.support.columns import Bools, Cell, Floats, Ints, Texts, coded, numbers

Kind = Literal["number", "flag", "text"]

_WILDCARD: Final = re.compile(r"[*?]|\[.*", re.DOTALL)


class Labels(Struct, frozen=True):
    """A column of text, with each distinct text held once."""

    codes: Ints
    """Into `values`, with -1 for missing."""
    values: Sequence[str]

    def measure(self, function: Callable[[str], float]) -> Floats:
        """`function` of each row's text, or NaN where that is missing."""
        return np.array([*map(function, self.values), np.nan], dtype=np.float64)[self.codes]

    def matches(self, globs: Iterable[str]) -> Floats:
        """Whether each row's text matches any of the globs, whatever its case."""
        # A pattern is slow to compile and to try, and most globs have a part that no text has.
        everything = "".join(self.values).casefold()
        possible = [
            glob for glob in globs if max(_WILDCARD.split(glob.casefold()), key=len) in everything
        ]
        if not possible:
            return np.where(self.codes < 0, np.nan, 0.0)
        pattern = re.compile("|".join(map(fnmatch.translate, possible)), re.IGNORECASE)
        return self.measure(lambda value: pattern.match(value) is not None)

    def decode(self) -> Texts:
        return np.array([*self.values, None], dtype=object)[self.codes]


Value = Floats | Labels


def is_missing(value: Value) -> Bools:
    return value.codes < 0 if isinstance(value, Labels) else np.isnan(value)


def both(left: Floats, right: Floats) -> Floats:
    """`and` of flags, which are 1, 0 or NaN for missing."""
    return np.where((left == 0) | (right == 0), 0.0, left * right)


def either(left: Floats, right: Floats) -> Floats:
    """`or` of flags."""
    return np.where((left == 1) | (right == 1), 1.0, left + right)


def choose(condition: Floats, then: Value, otherwise: Value) -> Value:
    """`then` where the condition holds, `otherwise` where it does not, and else missing."""
    if isinstance(then, Labels) and isinstance(otherwise, Labels):
        shifted = np.where(otherwise.codes < 0, -1, otherwise.codes + len(then.values))
        codes = np.where(condition == 1, then.codes, np.where(condition == 0, shifted, -1))
        return Labels(codes, [*then.values, *otherwise.values])
    assert not isinstance(then, Labels)
    assert not isinstance(otherwise, Labels)
    return np.where(condition == 1, then, np.where(condition == 0, otherwise, np.nan))


def comparable(left: Value, right: Value) -> tuple[Floats, Floats]:
    """Two values of one kind as numbers that are equal where the values are."""
    if isinstance(left, Labels) and isinstance(right, Labels):
        ids = {text: index for index, text in enumerate([*left.values, *right.values])}
        return left.measure(ids.__getitem__), right.measure(ids.__getitem__)
    assert not isinstance(left, Labels)
    assert not isinstance(right, Labels)
    return left, right


class Columns:
    """Looks columns up by name and converts each once. An absent column is all missing.

    `constants` are names that have one number on every row.
    """

    def __init__(
        self,
        frame: pd.DataFrame,
        kinds: Mapping[str, Kind],
        constants: Mapping[str, float] | None = None,
    ) -> None:
        self.frame = frame
        self.rows = len(frame)
        self._kinds = kinds
        self._constants = constants or {}
        self._values: dict[str, Value] = {}

    def __call__(self, name: str) -> Value:
        if name in self._constants:
            return np.array([float(self._constants[name])])
        if name not in self._values:
            is_text = self._kinds[name] == "text"
            self._values[name] = (
                Labels(*coded(self.frame, name)) if is_text else numbers(self.frame, name)
            )
        return self._values[name]

    def define(self, name: str, value: Value) -> None:
        self._values[name] = value

    def at(self, rows: Ints) -> Callable[[str], Value]:
        """A lookup of only these rows."""

        def find(name: str) -> Value:
            value = self(name)
            if name in self._constants:
                return value
            return (
                Labels(value.codes[rows], value.values)
                if isinstance(value, Labels)
                else value[rows]
            )

        return find


def as_cells(value: Value, rows: Ints, kind: Kind) -> list[Cell]:
    """These rows in plain Python, with None for missing and an int where a number is whole."""
    if isinstance(value, Labels):
        return [None if code < 0 else value.values[code] for code in value.codes[rows].tolist()]
    convert = bool if kind == "flag" else _plain_number
    found = value[rows].tolist()
    cells = {number: convert(number) for number in set(filter(math.isfinite, found))}
    return list(map(cells.get, found))


def _plain_number(number: float) -> float:
    # Twelve digits keep every measured one and drop the noise of binary arithmetic.
    return int(number) if number.is_integer() else float(f"{number:.12g}")
