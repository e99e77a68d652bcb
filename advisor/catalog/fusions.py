"""Runs of operators that have a fused form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from advisor.support.columns import Bools, Ints
from advisor.support.documents import load_builtin
from advisor.support.resources import DATA


@dataclass(frozen=True)
class Pattern:
    name: str
    fused: str
    steps: str

    def could_match(self, operators: set[str]) -> bool:
        needed = (step for step in self.steps.split() if not step.endswith("?"))
        return all(operators.intersection(step.split("|")) for step in needed)


class Patterns:
    """Writes a stream of launches as one byte each, so that a regular expression can search it."""

    def __init__(self, patterns: Sequence[Pattern], between: Sequence[str]) -> None:
        self.patterns = patterns
        self._tokens: dict[str, int] = {}
        filler = self._class(between) + b"{0,3}"
        self._sources = [filler.join(map(self._step, p.steps.split())) for p in patterns]

    def find(
        self, codes: Ints, operators: Sequence[str], follows: Bools
    ) -> tuple[Ints, Ints, Ints]:
        """The start, stop and pattern of each match. `codes` index `operators`; -1 is any other."""
        tokens = np.array([*(self._tokens.get(name, 0) for name in operators), 0], dtype=np.uint8)
        # Most profiles lack an operator of most patterns, and need not be searched for those.
        possible = [i for i, one in enumerate(self.patterns) if one.could_match(set(operators))]
        regex = re.compile(b"|".join(b"(%s)" % self._sources[index] for index in possible))
        found = regex.finditer(tokens[codes].tobytes()) if possible else ()
        rows = np.array([(*match.span(), match.lastindex) for match in found], dtype=np.int64)
        starts, stops, groups = rows.reshape(-1, 3).T
        breaks = np.cumsum(~follows)
        whole = breaks[stops - 1] == breaks[starts]
        return starts[whole], stops[whole], np.array(possible, np.int64)[groups[whole] - 1]

    def _step(self, step: str) -> bytes:
        return self._class(step.rstrip("?").split("|")) + (b"?" if step.endswith("?") else b"")

    def _class(self, operators: Sequence[str]) -> bytes:
        tokens = [self._tokens.setdefault(name, len(self._tokens) + 1) for name in operators]
        return b"[" + b"".join(b"\\x%02x" % token for token in tokens) + b"]"


@cache
def fusion_patterns() -> Patterns:
    data = load_builtin(DATA / "fusions.yaml")
    return Patterns([Pattern(**entry) for entry in data["patterns"]], data["between"])
