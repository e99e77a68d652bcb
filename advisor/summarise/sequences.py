"""What recurs on a device's timeline: gaps at one place, and chains that could be one kernel."""

import hashlib
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from msgspec import Struct
from numpy.typing import NDArray

from advisor.catalog.costs import operator_family
from advisor.catalog.policy import policy
from advisor.catalog.thresholds import Thresholds
from advisor.summarise.launches import MIXER, Launches, Small, first_rows
from advisor.support import units
from advisor.support.columns import Bools, Floats, Ints, coded, lower_median_places, numbers, texts
from advisor.support.resources import DATA, load_builtin

Row = dict[str, Any]


class Pattern(Struct, frozen=True):
    """A chain of operators for which a fused operator exists: an entry of fusions.yaml."""

    name: str
    fused: str
    steps: str

    def could_match(self, operators: set[str]) -> bool:
        needed = (step for step in self.steps.lower().split() if not step.endswith("?"))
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
        operators = [name.lower() for name in operators]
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
        tokens = [
            self._tokens.setdefault(name.lower(), len(self._tokens) + 1) for name in operators
        ]
        return b"[" + b"".join(b"\\x%02x" % token for token in tokens) + b"]"


@cache
def fusion_patterns() -> Patterns:
    data = load_builtin(DATA / "fusions.yaml")
    return Patterns([Pattern(**entry) for entry in data["patterns"]], data["between"])


class Gaps(Struct, frozen=True):
    """For each launch, the idle time before it and the launch that ended last."""

    before_us: Floats
    previous: Ints
    causes: dict[str, Floats] = {}
    """For each known cause of idle time, its part of `before_us`."""


class _Occurrences(Struct, frozen=True):
    """Every occurrence of a chain, as a slice of `order`."""

    order: Ints
    """The kernels' launches, stream by stream."""
    starts: Ints
    stops: Ints
    patterns: Ints
    marks: Ints
    """Equal for the occurrences of one chain."""


class Chain(Struct, frozen=True):
    """One of a device's costliest chains."""

    row: Row
    among: _Occurrences
    first: int
    """Its first occurrence."""

    def launches(self) -> Ints:
        found, first = self.among, self.first
        starts = found.starts[found.marks == found.marks[first]]
        places = starts[:, None] + np.arange(found.stops[first] - found.starts[first])
        return np.asarray(found.order[places.ravel()])


def sequence_table(
    launches: Launches,
    gaps: Gaps,
    chains: Sequence[Chain],
    kernels: pd.DataFrame,
    kept: Bools,
    limits: Thresholds,
) -> pd.DataFrame:
    """The `sequence` table of one device: its costliest gaps and chains."""
    rows = [*_gap_rows(launches, gaps, kernels, kept, limits), *(one.row for one in chains)]
    return pd.DataFrame(sorted(rows, key=lambda row: row["key"]))


def _recurring(keys: Ints, us: Floats) -> list[tuple[int, int, Row]]:
    """The costliest groups of equal keys: each one's first and median positions, and its times."""
    ids = pd.factorize(keys)[0]
    calls, totals = np.bincount(ids), np.bincount(ids, us)
    medians = np.lexsort((us, ids))[lower_median_places(calls)]
    first = first_rows(ids)
    costliest = np.argsort(-totals, kind="stable")[: policy().timeline.kept_sequences]
    return [
        (
            int(first[id_]),
            int(medians[id_]),
            {
                "calls": float(calls[id_]),
                "duration_us": round(float(us[medians[id_]]), 3),
                "total_us": round(float(totals[id_]), 3),
            },
        )
        for id_ in costliest
    ]


def _gap_rows(
    launches: Launches, gaps: Gaps, kernels: pd.DataFrame, kept: Bools, limits: Thresholds
) -> list[Row]:
    at = np.flatnonzero(gaps.before_us >= limits["shortest_gap_us"])
    if not kept.all():
        wanted = np.append(kept, False)[launches.kernel]
        at = at[wanted[at] | wanted[gaps.previous[at]]]
    if not len(at):
        return []
    codes, names = coded(kernels, "operator")
    operator, names = np.append(codes, len(names)), [*names, "communication"]
    before, after = operator[launches.kernel[gaps.previous[at]]], operator[launches.kernel[at]]
    # One stall a step must not vanish among many short gaps between the same two operators.
    long = gaps.before_us[at] >= limits["long_gap_us"]
    rows = []
    places = (before * len(names) + after) * 2 + long
    ids, cause = pd.factorize(places)[0], np.full(len(at), None)
    for kind, us in gaps.causes.items():
        cause[(2 * np.bincount(ids, us[at]) >= np.bincount(ids, gaps.before_us[at]))[ids]] = kind
    for first, _, times in _recurring(places, gaps.before_us[at]):
        name = f"{names[before[first]]} -> {names[after[first]]}"
        identity = {"subject": name, "name": name, "key": f"gap|{name}|{int(long[first])}"}
        ends = {"first_operator": names[before[first]], "last_operator": names[after[first]]}
        rows.append({"sequence_kind": "gap", **identity, **ends, **times})
        rows[-1] |= {"idle_cause": cause[first]} if cause[first] else {}
    return rows


def costliest_chains(
    launches: Launches, kernels: pd.DataFrame, kept: Bools, limits: Thresholds
) -> list[Chain]:
    """The chains that the `sequence` table keeps. The launches are in time order."""
    if not (found := _search(launches, kernels, kept, limits)):
        return []
    times = _sums(launches.duration_us[found.order], found.starts, found.stops)
    describe, chains = _ChainDescriber(kernels), []
    for first, median, figures in _recurring(found.marks, times):
        own = found.order[found.starts[median] : found.stops[median]]
        row = describe(launches.kernel[own], launches.duration_us[own], found.patterns[first])
        chains.append(Chain(row | figures, found, first))
    return chains


def _search(
    launches: Launches, kernels: pd.DataFrame, kept: Bools, limits: Thresholds
) -> _Occurrences | None:
    order = np.flatnonzero(launches.kernel >= 0)
    if len(order) < 2:
        return None
    if np.ptp(launches.stream[order]):
        order = order[np.argsort(launches.stream[order], kind="stable")]
    kernel = launches.kernel[order]
    follows = _same_as_before(launches.stream[order]) & _same_as_before(launches.step[order])
    starts, stops, patterns = _find_chains(kernel, follows, kernels, kept, limits)
    if not len(starts):
        return None
    # Sums of random numbers tell chains of different kernels apart without a loop over them.
    marks = np.random.default_rng(0).integers(1 << 62, size=len(kernels))
    marks = (_sums(marks[kernel], starts, stops) * MIXER + kernel[starts]) * MIXER + patterns
    return _Occurrences(order, starts, stops, patterns, marks)


def optimizer_row(name: str, launches: Launches, calls: Ints, kernels: pd.DataFrame) -> Row:
    """An optimizer, as in its median step. `calls` tells the steps of these launches apart."""
    name, ids = name.partition("#")[2].removesuffix(".step"), pd.factorize(calls)[0]
    totals = np.bincount(ids, launches.duration_us)
    step = launches.take(ids == np.argsort(totals, kind="stable")[(len(totals) - 1) // 2])
    operators, busy_us = texts(kernels, "operator")[step.kernel], step.duration_us.sum()
    elapsed_us = ((step.start_ns - step.start_ns[0]) / 1e3 + step.duration_us).max()
    return {
        "sequence_kind": "optimizer",
        "subject": f"{name}.step",
        "name": f"{name}.step",
        "key": f"optimizer|{name}",
        "first_operator": operators[0],
        "last_operator": operators[-1],
        "chain_length": float(len(step)),
        "chain_operators": float(len(set(operators))),
        "chain_idle_us": round(max(float(elapsed_us - busy_us), 0), 3),
        "fused_operator": load_builtin(DATA / "fusions.yaml")["optimizers"].get(name),
        "calls": float(len(totals)),
        "duration_us": round(float(busy_us), 3),
        "total_us": round(float(totals.sum()), 3),
    }


def _sums(values: NDArray[Any], starts: Ints, stops: Ints) -> NDArray[Any]:
    """The sum of each slice. It overwrites `values`, to spare a copy of a long column."""
    first = values[starts]
    np.cumsum(values, out=values)
    return np.asarray(values[stops - 1] - values[starts] + first)


def _same_as_before(values: Small) -> Bools:
    return np.append(False, values[1:] == values[:-1])


def _find_chains(
    kernel: Small, follows: Bools, kernels: pd.DataFrame, kept: Bools, limits: Thresholds
) -> tuple[Ints, Ints, Ints]:
    """Each chain's start, stop and known pattern (-1 for a plain element-wise chain)."""
    codes, operators = coded(kernels, "operator")
    starts, stops, patterns = fusion_patterns().find(
        np.where(kept, codes, -1)[kernel], operators, follows
    )
    taken = np.zeros(len(kernel) + 1, dtype=np.int8)
    np.add.at(taken, starts, 1)
    np.add.at(taken, stops, -1)
    families = policy().timeline.chain_families
    simple = np.array([operator_family(name) in families for name in operators])
    shape = coded(kernels, "output_shapes")[0]
    member = (simple[codes] & kept & (shape >= 0))[kernel] & (np.cumsum(taken, out=taken)[:-1] == 0)
    alike = _same_as_before(shape.astype(np.int32)[kernel])
    joined = member & follows & alike & np.append(False, member[:-1])
    first = np.flatnonzero(member & ~joined)
    past = np.flatnonzero(member & ~np.append(joined[1:], False)) + 1
    # A kernel that only repeats itself is a benchmark's loop, not a chain.
    changes = np.cumsum(~_same_as_before(kernel), dtype=np.int32)
    chain = (past - first >= limits["shortest_chain"]) & (changes[past - 1] > changes[first])
    return (
        np.append(starts, first[chain]),
        np.append(stops, past[chain]),
        np.append(patterns, np.full(chain.sum(), -1)),
    )


class _ChainDescriber:
    """Makes the row of a chain from its kernels."""

    def __init__(self, kernels: pd.DataFrame) -> None:
        self._operators = texts(kernels, "operator")
        self._keys = texts(kernels, "key")
        self._shapes = texts(kernels, "input_shapes")
        self._durations = numbers(kernels, "duration_us")

    def __call__(self, members: Small, times_us: Floats, pattern: int) -> Row:
        """`times_us` are those of the members in the chain's median occurrence."""
        operators, durations = self._operators[members], self._durations[members]
        names, times = list(operators), list(times_us)
        if len(members) > 8:
            names[7:], times[7:] = ["..."], [sum(times[7:])]
        name = " -> ".join(names)
        terms = (f"{one} {units.duration(us)}" for one, us in zip(names, times, strict=True))
        digest = hashlib.sha256("\n".join(self._keys[members]).encode(errors="replace"))
        on_cube = np.array([operator_family(one) == "matmul" for one in operators])
        known = fusion_patterns().patterns[pattern] if pattern >= 0 else None
        return {
            "sequence_kind": "chain",
            "subject": known.name if known else name,
            "name": name,
            "key": f"chain|{digest.hexdigest()[:16]}",
            "input_shapes": self._shapes[members[0]],
            "first_operator": operators[0],
            "last_operator": operators[-1],
            "chain_length": float(len(members)),
            "chain_times": " + ".join(terms),
            "fused_operator": known.fused if known else None,
            "fused_us": round(float(max(durations.max(), durations[on_cube].sum())), 3),
        }
