"""Pipe metrics that mean the same on every chip: working side, Memory Bound, limiting pipe."""

from functools import reduce
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import PIPES, SIDES, metrics, side_name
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
_PLAINLY_BUSY: Final = 0.8
_NO_ROUNDING: Final = 0.05
"""No table rounds a ratio this large to 0."""
_OVER_PIPES: Final = (
    *("limiting_ratio", "next_ratio", "compute_ratio", "transfer_ratio"),
    *(f"{side}work_ratio{end}" for side in ("", "aic_", "aiv_") for end in ("", "_sum")),
)

Table = dict[str, Any]


def whole_pipes(frame: pd.DataFrame) -> Bools:
    """Whether a launch has a ratio for every pipe of every side that ran, and one is busy."""
    lacks, busiest = _survey(frame)
    return np.asarray(~np.any(list(lacks.values()), axis=0) & (busiest > 0))


def can_rank_pipes(frame: pd.DataFrame) -> Bools:
    """Whether it can be told which pipe is the busiest, and that others are idle.

    Tables that people publish leave out the lesser pipes beside one that is plainly the limit.
    """
    lacks, busiest = _survey(frame)
    plain = ~(lacks["mac"] | lacks["vec"] | lacks["mte2"]) & (busiest >= _PLAINLY_BUSY)
    return np.asarray(plain | ~np.any(list(lacks.values()), axis=0))


def _survey(frame: pd.DataFrame) -> tuple[dict[str, Bools], Floats]:
    """For each pipe, the rows on which it ran without a ratio; and each row's highest ratio."""
    sheet = _Sheet(frame)
    both_launched = sheet.get("mix_block_dim") > 0
    ran = {
        side: _ran(sheet, side) | (both_launched & np.isnan(sheet.get("total_cycles", side)))
        for side in SIDES
        if any(sheet.has(f"{pipe}_{what}", side) for pipe in PIPES for what in ("ratio", "time_us"))
    }
    split = reduce(np.logical_or, ran.values(), np.zeros(len(frame), dtype=bool))
    lacks = {pipe: np.zeros(len(frame), dtype=bool) for pipe in PIPES}
    busiest = np.zeros(len(frame))
    for side, rows in {**ran, _UNIFIED: ~split}.items():
        if not rows.any():
            continue
        drains = side != "aiv" and sheet.has("fixpipe_ratio", side)
        for pipe in (*_NEEDED[side], *["fixpipe"] * drains):
            ratio = sheet.get(f"{pipe}_ratio", side)
            if np.isnan(ratio[rows]).any():
                ratio = _fill(ratio, _ratio_of_time(sheet, pipe, side))
            lacks[pipe] |= rows & np.isnan(ratio)
            np.fmax(busiest, ratio, out=busiest, where=rows)
    return lacks, busiest


def _ratio_of_time(sheet: "_Sheet", pipe: str, side: str) -> Floats:
    return divide(sheet.get(f"{pipe}_time_us", side), sheet.get("aicore_time_us", side))


def add_pipes(frame: pd.DataFrame, ranked: Bools | None = None) -> pd.DataFrame:
    """Outside the `ranked` rows, whatever is taken over several pipes is missing."""
    sheet = _Sheet(frame)
    ran = {side: _ran(sheet, side) for side in SIDES}
    for side in (_UNIFIED, *SIDES):
        _complete_side(sheet, side, ran.get(side))
    on_vector = _works_on_vector_side(sheet, ran)
    split = ran["aic"] | ran["aiv"]
    unified = ~split & _ran(sheet, _UNIFIED)
    _rank_pipes(sheet, ran, on_vector, split)
    if split.any():
        _give_plain_names(sheet, on_vector, split)
    _add_busiest_of_kind(sheet)
    if ranked is not None:
        for name in sheet.added.keys() & _OVER_PIPES:
            sheet.added[name] = np.where(ranked, sheet.added[name], np.nan)
        sheet.added["limiting_pipe"][~ranked] = None
    sides = np.select([split & on_vector, split, unified], [0, 1, 2], -1)
    sheet.added["working_side"] = pd.Categorical.from_codes(
        sides, pd.Index(["aiv", "aic", "unified"])
    )
    sheet.added["mixed"] = np.where(split | unified, ran["aic"] & ran["aiv"], np.nan)
    times = [sheet.get("aicore_time_us", side) for side in (_UNIFIED, *SIDES)]
    sheet.added["core_time_us"] = reduce(np.fmax, times)
    if "runs_on" not in frame.columns:
        sheet.added["runs_on"] = np.array([None, "ai_core"])[(split | unified).astype(int)]
    return with_columns(frame, sheet.added)


class _Sheet:
    """The frame's columns with those derived so far, by plain name and side."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self.frame = frame
        self.added: Table = {}
        self._read = set(frame.columns)
        self._nothing = np.full(len(frame), np.nan)

    def get(self, name: str, side: str = _UNIFIED) -> Floats:
        name = side_name(name, side) if side else name
        if name in self.added:
            return np.asarray(self.added[name])
        return numbers(self.frame, name) if name in self._read else self._nothing

    def put(self, name: str, side: str, values: Floats) -> None:
        if not np.isnan(values).all():
            self.added[side_name(name, side) if side else name] = values

    def has(self, name: str, side: str) -> bool:
        name = side_name(name, side) if side else name
        return name in self._read or name in self.added

    def ratios(self, side: str) -> Floats:
        """One row a pipe."""
        return np.array([self.get(f"{pipe}_ratio", side) for pipe in _BY_PRECEDENCE])


def _fill(values: Floats, spare: Floats) -> Floats:
    return np.where(np.isnan(values), spare, values)


def _ran(sheet: _Sheet, side: str) -> Bools:
    """By cycles, since neither the task type nor the times tell; without them, by any counter."""
    cycles = sheet.get("total_cycles", side)
    counted = np.zeros(len(cycles), dtype=bool)
    for metric in metrics().values():
        if metric.sides and sheet.has(metric.name, side):
            counted |= sheet.get(metric.name, side) > 0
    return np.where(np.isnan(cycles), counted, cycles > 0)


def _complete_side(sheet: _Sheet, side: str, ran: Bools | None) -> None:
    time = sheet.get("aicore_time_us", side)
    if ran is not None:
        time = np.where(ran | np.isnan(time), time, 0.0)
        sheet.put("aicore_time_us", side, time)
    for pipe in PIPES:
        ratio, busy = sheet.get(f"{pipe}_ratio", side), sheet.get(f"{pipe}_time_us", side)
        # A ratio of 0 beside a busy time has been lost, not measured.
        ratio = np.where((ratio == 0) & (divide(busy, time) >= _NO_ROUNDING), np.nan, ratio)
        # A side that did not run has no time to divide by, and its pipes were not busy.
        sheet.put(f"{pipe}_ratio", side, _fill(ratio, np.where(busy == 0, 0, divide(busy, time))))
        sheet.put(f"{pipe}_time_us", side, _fill(busy, ratio * time))
    work = sheet.ratios(side)[:-1]
    busiest = np.fmax.reduce(work)
    sheet.put("work_ratio", side, busiest)
    sheet.put("work_ratio_sum", side, np.where(np.isnan(busiest), np.nan, np.nansum(work, axis=0)))
    mac, vec = sheet.get("mac_ratio", side), sheet.get("vec_ratio", side)
    # One core of a split chip has only one of the two units; a whole task has both.
    one_unit = np.isnan(sheet.get("duration_us")) | bool(side)
    computing = np.where(one_unit, np.fmax(mac, vec), np.maximum(mac, vec))
    sheet.put("memory_bound", side, divide(sheet.get("mte2_ratio", side), computing))


def _add_busiest_of_kind(sheet: _Sheet) -> None:
    sheet.put("compute_ratio", _UNIFIED, np.fmax(sheet.get("mac_ratio"), sheet.get("vec_ratio")))
    others = ("mte1", "mte3", "fixpipe", "aic_mte2", "aiv_mte2", "aiv_mte3")
    busiest = reduce(np.fmax, (sheet.get(f"{pipe}_ratio") for pipe in others), np.zeros(1))
    sheet.put("transfer_ratio", _UNIFIED, np.maximum(sheet.get("mte2_ratio"), busiest))


def _weights(sheet: _Sheet) -> dict[str, Floats]:
    """A side that only starts and stops can be busy for all of its few microseconds."""
    times = {side: sheet.get("aicore_time_us", side) for side in SIDES}
    parts = {side: divide(time, np.fmax(*times.values())) for side, time in times.items()}
    return {side: np.where(part < 0.5, part, 1.0) for side, part in parts.items()}


def _works_on_vector_side(sheet: _Sheet, ran: dict[str, Bools]) -> Bools:
    weight = _weights(sheet)
    cube, vector = (sheet.get("work_ratio", side) * weight[side] for side in SIDES)
    main_is_cube = np.isin(texts(sheet.frame, "task_type"), ["MIX_AIC", "AI_CORE"])
    busier = np.where(np.isnan(cube + vector), ~main_is_cube, vector >= cube)
    return np.where(ran["aic"] & ran["aiv"], busier, ran["aiv"])


def _rank_pipes(sheet: _Sheet, ran: dict[str, Bools], on_vector: Bools, split: Bools) -> None:
    sided = np.where(on_vector, sheet.ratios("aiv"), sheet.ratios("aic"))
    ratios = np.nan_to_num(np.where(split, sided, sheet.ratios(_UNIFIED)), nan=-1.0)
    ordered = np.sort(ratios, axis=0)
    known = ordered[-1] > 0
    weight = _weights(sheet)
    cube, vector = (sheet.get("work_ratio", side) * weight[side] for side in SIDES)
    other_side = np.where(ran["aic"] & ran["aiv"], np.where(on_vector, cube, vector), np.nan)
    sheet.added["limiting_pipe"] = pd.Categorical.from_codes(
        np.where(known, ratios.argmax(axis=0), -1), pd.Index(_BY_PRECEDENCE)
    )
    sheet.added["limiting_ratio"] = np.where(known, ordered[-1], np.nan)
    second = np.where(known & (ordered[-2] >= 0), ordered[-2], np.nan)
    sheet.added["next_ratio"] = np.fmax(second, other_side)


def _give_plain_names(sheet: _Sheet, on_vector: Bools, split: Bools) -> None:
    for name, metric in metrics().items():
        if not any(sheet.has(name, side) for side in metric.sides):
            continue
        cube, vector = (sheet.get(name, side) for side in SIDES)
        if len(metric.sides) == 1:
            value = sheet.get(name, metric.sides[0])
        elif name.startswith("mte3_"):
            # On A2 only the vector side reports MTE3.
            value = np.where(on_vector, vector, _fill(cube, vector))
        else:
            value = np.where(on_vector, vector, cube)
        sheet.put(name, _UNIFIED, np.where(split, _fill(value, sheet.get(name)), sheet.get(name)))
