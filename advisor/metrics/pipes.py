"""Pipe metrics that mean the same on every chip: working side, Memory Bound, limiting pipe."""

from functools import cache, partial, reduce
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import PIPES, SIDES, metrics, side_name
from advisor.catalog.thresholds import Thresholds
from advisor.support.columns import Bools, Floats, divide, numbers, texts, with_columns

_YIELDS: Final = {"mte1": 1, "fixpipe": 1, "scalar": 2}
_BY_PRECEDENCE: Final = sorted(PIPES, key=lambda pipe: _YIELDS.get(pipe, 0))
"""Of equally busy pipes, the first is the limiting one. Scalar is the last."""
_UNIFIED: Final = ""
_NEEDED: Final = {
    _UNIFIED: ("mac", "vec", "scalar", "mte1", "mte2", "mte3"),
    "aic": ("mac", "scalar", "mte1", "mte2"),
    "aiv": ("vec", "scalar", "mte2", "mte3"),
}
"""What every exporter gives for a side. Fixpipe is needed only of a table that has its column."""
_NO_ROUNDING: Final = 0.05
"""No table rounds a ratio this large to 0."""
_OVER_PIPES: Final = (
    *("limiting_ratio", "next_ratio", "compute_ratio", "transfer_ratio"),
    *(f"{side}work_ratio{end}" for side in ("", "aic_", "aiv_") for end in ("", "_sum")),
)


def whole_pipes(frame: pd.DataFrame, valid: Bools) -> Bools:
    """Whether a valid launch has a ratio for every pipe of every side that ran, and one is busy."""
    lacks, busiest = _survey(frame, valid)
    return np.asarray(~np.any(list(lacks.values()), axis=0) & (busiest > 0))


def can_rank_pipes(frame: pd.DataFrame, limits: Thresholds) -> Bools:
    """Whether it can be told which pipe is the busiest, and that others are idle.

    Tables that people publish leave out the lesser pipes beside one that is plainly the limit.
    """
    lacks, busiest = _survey(frame, np.ones(len(frame), dtype=bool))
    has_main_pipes = ~(lacks["mac"] | lacks["vec"] | lacks["mte2"])
    plain = has_main_pipes & (busiest >= limits["plainly_busy_ratio"])
    return np.asarray(plain | ~np.any(list(lacks.values()), axis=0))


def _survey(frame: pd.DataFrame, among: Bools) -> tuple[dict[str, Bools], Floats]:
    """Among some rows, those on which each pipe ran without a ratio; and their highest ratios."""
    table = _Counters(frame)
    both_launched = among & (table.get("mix_block_dim") > 0)
    ran = {
        side: _ran(table, side, among) | (both_launched & np.isnan(table.get("total_cycles", side)))
        for side in SIDES
        if any(table.has(f"{pipe}_{what}", side) for pipe in PIPES for what in ("ratio", "time_us"))
    }
    split = reduce(np.logical_or, ran.values(), np.zeros(len(frame), dtype=bool))
    lacks = {pipe: np.zeros(len(frame), dtype=bool) for pipe in PIPES}
    busiest = np.zeros(len(frame))
    for side, rows in {**ran, _UNIFIED: among & ~split}.items():
        if not rows.any():
            continue
        has_fixpipe = side != "aiv" and table.has("fixpipe_ratio", side)
        highest = busiest
        for pipe in (*_NEEDED[side], "fixpipe") if has_fixpipe else _NEEDED[side]:
            ratio = table.get(f"{pipe}_ratio", side)
            if (rows & np.isnan(ratio)).any():
                ratio = _fill(ratio, _ratio_of_time(table, pipe, side))
                lacks[pipe] |= rows & np.isnan(ratio)
            highest = np.fmax(highest, ratio)
        busiest = np.where(rows, highest, busiest)
    return lacks, busiest


def _ratio_of_time(table: "_Counters", pipe: str, side: str) -> Floats:
    return divide(table.get(f"{pipe}_time_us", side), table.get("aicore_time_us", side))


def add_pipes(frame: pd.DataFrame, limits: Thresholds, ranked: Bools | None = None) -> pd.DataFrame:
    """Adds the working side, the limiting pipe, and the plain names of sided metrics.

    Outside the `ranked` rows, the metrics that compare several pipes are missing.
    """
    table = _Counters(frame)
    ran = {side: _ran(table, side) for side in SIDES}
    for side in (_UNIFIED, *SIDES):
        _complete_side(table, side, ran.get(side))
    work = _weighted_work(table, limits["short_side_share"])
    on_vector = _works_on_vector_side(table, ran, work)
    split = ran["aic"] | ran["aiv"]
    unified = ~split & _ran(table, _UNIFIED)
    _rank_pipes(table, ran, work, on_vector)
    if split.any():
        _give_plain_names(table, on_vector, split)
    _add_busiest_of_kind(table)
    if ranked is not None:
        for name in table.added.keys() & _OVER_PIPES:
            table.added[name] = np.where(ranked, table.added[name], np.nan)
        table.added["limiting_pipe"][~ranked] = None
    sides = np.select([split & on_vector, split, unified], [0, 1, 2], -1)
    table.added["working_side"] = pd.Categorical.from_codes(
        sides, pd.Index(["aiv", "aic", "unified"])
    )
    table.added["mixed"] = np.where(split | unified, ran["aic"] & ran["aiv"], np.nan)
    times = [table.get("aicore_time_us", side) for side in (_UNIFIED, *SIDES)]
    table.added["core_time_us"] = reduce(np.fmax, times)
    if "runs_on" not in frame.columns:
        table.added["runs_on"] = np.array([None, "ai_core"])[(split | unified).astype(int)]
    return with_columns(frame, table.added)


class _Counters:
    """The frame's columns with those derived so far, by plain name and side."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame = frame
        self.added: dict[str, Any] = {}
        self._names = set(frame.columns.tolist())
        self._read = cache(partial(numbers, frame))
        self._nothing = np.full(len(frame), np.nan)

    def get(self, name: str, side: str = _UNIFIED) -> Floats:
        name = side_name(name, side) if side else name
        if name in self.added:
            return np.asarray(self.added[name])
        return self._read(name) if name in self._names else self._nothing

    def put(self, name: str, side: str, values: Floats) -> None:
        if not np.isnan(values).all():
            self.added[side_name(name, side) if side else name] = values

    def has(self, name: str, side: str) -> bool:
        name = side_name(name, side) if side else name
        return name in self._names or name in self.added

    def ratios(self, side: str) -> Floats:
        """The side's ratios, with one row for each pipe in order of precedence."""
        return np.array([self.get(f"{pipe}_ratio", side) for pipe in _BY_PRECEDENCE])


def _fill(values: Floats, spare: Floats) -> Floats:
    return np.where(np.isnan(values), spare, values)


def _ran(table: _Counters, side: str, among: Bools | bool = True) -> Bools:
    """Whether the side ran: by its cycles, or else by any counter. Task types do not tell."""
    cycles = table.get("total_cycles", side)
    if not (among & np.isnan(cycles)).any():
        return among & (cycles > 0)
    counted = np.zeros(len(cycles), dtype=bool)
    for metric in metrics().values():
        if metric.sides and table.has(metric.name, side):
            counted |= table.get(metric.name, side) > 0
    return among & np.where(np.isnan(cycles), counted, cycles > 0)


def _complete_side(table: _Counters, side: str, ran: Bools | None) -> None:
    """Fills in one side's ratios from times and times from ratios, and what follows from them."""
    time = table.get("aicore_time_us", side)
    if ran is not None:
        time = np.where(ran | np.isnan(time), time, 0.0)
        table.put("aicore_time_us", side, time)
    for pipe in PIPES:
        ratio, busy = table.get(f"{pipe}_ratio", side), table.get(f"{pipe}_time_us", side)
        # A ratio of 0 beside a busy time has been lost, not measured.
        ratio = np.where((ratio == 0) & (divide(busy, time) >= _NO_ROUNDING), np.nan, ratio)
        # A side that did not run has no time to divide by, and its pipes were not busy.
        table.put(f"{pipe}_ratio", side, _fill(ratio, np.where(busy == 0, 0, divide(busy, time))))
        table.put(f"{pipe}_time_us", side, _fill(busy, ratio * time))
    work = table.ratios(side)[:-1]
    busiest = np.fmax.reduce(work)
    table.put("work_ratio", side, busiest)
    table.put("work_ratio_sum", side, np.where(np.isnan(busiest), np.nan, np.nansum(work, axis=0)))
    mac, vec = table.get("mac_ratio", side), table.get("vec_ratio", side)
    # One core of a split chip has only one of the two units; a whole task has both.
    one_unit = np.isnan(table.get("duration_us")) | bool(side)
    computing = np.where(one_unit, np.fmax(mac, vec), np.maximum(mac, vec))
    table.put("memory_bound", side, divide(table.get("mte2_ratio", side), computing))


def _add_busiest_of_kind(table: _Counters) -> None:
    table.put("compute_ratio", _UNIFIED, np.fmax(table.get("mac_ratio"), table.get("vec_ratio")))
    others = ("mte1", "mte3", "fixpipe", "aic_mte2", "aiv_mte2", "aiv_mte3")
    busiest = reduce(np.fmax, (table.get(f"{pipe}_ratio") for pipe in others), np.zeros(1))
    table.put("transfer_ratio", _UNIFIED, np.maximum(table.get("mte2_ratio"), busiest))


def _weighted_work(table: _Counters, short_share: float) -> dict[str, Floats]:
    """Each side's `work_ratio`, scaled down by its time where that is far under the other's.

    A side that only starts and stops can be busy for all of its few microseconds.
    """
    times = {side: table.get("aicore_time_us", side) for side in SIDES}
    parts = {side: divide(time, np.fmax(*times.values())) for side, time in times.items()}
    return {
        side: table.get("work_ratio", side) * np.where(part < short_share, part, 1.0)
        for side, part in parts.items()
    }


def _works_on_vector_side(
    table: _Counters, ran: dict[str, Bools], work: dict[str, Floats]
) -> Bools:
    cube, vector = work["aic"], work["aiv"]
    main_is_cube = np.isin(texts(table.frame, "task_type"), ["MIX_AIC", "AI_CORE"])
    busier = np.where(np.isnan(cube + vector), ~main_is_cube, vector >= cube)
    return np.where(ran["aic"] & ran["aiv"], busier, ran["aiv"])


def _rank_pipes(
    table: _Counters, ran: dict[str, Bools], work: dict[str, Floats], on_vector: Bools
) -> None:
    """Adds `limiting_pipe`, `limiting_ratio` and `next_ratio`."""
    split, mixed = ran["aic"] | ran["aiv"], ran["aic"] & ran["aiv"]
    sided = np.where(on_vector, table.ratios("aiv"), table.ratios("aic"))
    ratios = np.nan_to_num(np.where(split, sided, table.ratios(_UNIFIED)), nan=-1.0)
    ordered = np.sort(ratios, axis=0)
    known = ordered[-1] > 0
    other_side = np.where(mixed, np.where(on_vector, work["aic"], work["aiv"]), np.nan)
    table.added["limiting_pipe"] = pd.Categorical.from_codes(
        np.where(known, ratios.argmax(axis=0), -1), pd.Index(_BY_PRECEDENCE)
    )
    table.added["limiting_ratio"] = np.where(known, ordered[-1], np.nan)
    second = np.where(known & (ordered[-2] >= 0), ordered[-2], np.nan)
    table.added["next_ratio"] = np.fmax(second, other_side)


def _give_plain_names(table: _Counters, on_vector: Bools, split: Bools) -> None:
    """Gives each sided metric's plain name the value of its only side, or of the working side."""
    for name, metric in metrics().items():
        if not any(table.has(name, side) for side in metric.sides):
            continue
        cube, vector = (table.get(name, side) for side in SIDES)
        if len(metric.sides) == 1:
            value = table.get(name, metric.sides[0])
        elif name.startswith("mte3_"):
            # On A2 only the vector side reports MTE3.
            value = np.where(on_vector, vector, _fill(cube, vector))
        else:
            value = np.where(on_vector, vector, cube)
        table.put(name, _UNIFIED, np.where(split, _fill(value, table.get(name)), table.get(name)))
