"""The rows of a comparison as the records that reports show."""

from dataclasses import replace
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.baseline.noise import is_faster
from advisor.catalog.metrics import PIPES, SIDES
from advisor.catalog.thresholds import Thresholds
from advisor.model.comparison import Change, PipeChange
from advisor.model.stack import Stack
from advisor.support.columns import Floats, divide, numbers, owners, texts

_WITH_PIPES: Final = 100


def list_changes(
    rows: pd.DataFrame,
    kernels: tuple[pd.DataFrame, pd.DataFrame],
    shown: pd.DataFrame,
    cases: Stack,
    limits: Thresholds,
) -> list[tuple[Change, ...]]:
    """For each of the candidate's cases, a record for each of its rows, the largest loss first.

    `kernels` are the tables of the two sides. `shown` has the `row`, `is_new` and `position` of the
    kernels whose pipes stand for each row.
    """
    base_us, new_us = numbers(rows, "base_us"), numbers(rows, "duration_us")
    added_us = (numbers(rows, "total_us") - numbers(rows, "base_total_us")).round(3)
    detectable = np.where(np.isnan(base_us + new_us), np.nan, numbers(rows, "detectable"))
    slowdown, least = numbers(rows, "slowdown"), np.full(len(rows), limits["min_slowdown"])
    beyond = [(slowdown > limit) | is_faster(slowdown, limit) for limit in (least, detectable)]
    replaced = rows["replaced"].to_numpy()
    fields = {
        "operator": texts(rows, "operator"),
        "status": texts(rows, "status"),
        "shapes": texts(rows, "input_shapes"),
        "base_calls": [int(calls) or None for calls in rows["base_calls"].tolist()],
        "new_calls": [int(calls) or None for calls in rows["calls"].tolist()],
        "base_us": _rounded(base_us, 6),
        "new_us": _rounded(new_us, 6),
        "speedup": _rounded(divide(base_us, new_us), 6),
        "added_us": _rounded(added_us, 3),
        "detectable": _rounded(detectable, 4),
        "moved_pipe": texts(rows, "moved_pipe"),
        "moved_pipe_us": _rounded(numbers(rows, "moved_pipe_us"), 3),
        "profile": [cases.whole.profiles[index].path for index in rows["profile"].tolist()],
        "within_noise": (beyond[0] & ~beyond[1]).tolist(),
        "paired_with": texts(rows, "paired_with"),
        "pipes": _pipes(rows, kernels, shown, added_us, cases),
        "lost_us": _rounded(numbers(rows, "lost_us") * (numbers(rows, "joint_loss") < 0), 3),
        "is_replaced": np.isin(np.arange(len(rows)), replaced).tolist(),
    }
    cells = zip(*fields.values(), strict=True)
    changes = [Change(**dict(zip(fields, values, strict=True))) for values in cells]
    for row in np.flatnonzero(replaced >= 0):
        changes[row] = replace(changes[row], replaces=changes[replaced[row]])
    keys = pd.DataFrame({"saved_us": -added_us, "key": rows["key"], "profile": rows["profile"]})
    keys = keys.sort_values(list(keys.columns))
    return [tuple(changes[row] for row in keys.index[own]) for own in cases.rows(owners(keys))]


def _pipes(
    rows: pd.DataFrame,
    kernels: tuple[pd.DataFrame, pd.DataFrame],
    shown: pd.DataFrame,
    added_us: Floats,
    cases: Stack,
) -> list[tuple[PipeChange, ...]]:
    """The pipes of each row, if it is among those that moved most in its case."""
    on_both = ~np.isnan(numbers(rows, "base_us") + numbers(rows, "duration_us"))
    order = np.lexsort((-np.abs(added_us), texts(rows, "status") == "unchanged"))
    order = order[on_both[order]]
    chosen = order[cases.places(owners(rows)[order]) < _WITH_PIPES]
    shown = shown[shown["row"].isin(chosen)]
    members = shown[~shown["is_new"]], shown[shown["is_new"]]
    base, new = (
        table.take(own["position"].to_numpy()).set_axis(own["row"].to_numpy())
        for table, own in zip(kernels, members, strict=True)
    )
    mixed = np.isin(
        chosen, [row for it in (base, new) for row in it.index[numbers(it, "mixed") == 1]]
    )

    def busy_us(table: pd.DataFrame, side: str | None) -> Floats:
        times = pd.DataFrame(_busy_us(table, side).T, index=table.index)
        return times.groupby(level=0).sum(min_count=1).reindex(chosen).to_numpy().T

    pipes: list[tuple[PipeChange, ...]] = [()] * len(rows)
    for side in (None, *SIDES) if mixed.any() else (None,):
        for pipe, before, after in zip(PIPES, busy_us(base, side), busy_us(new, side), strict=True):
            used = (mixed == bool(side)) & (np.fmax(before, after) > 0)
            times = (_rounded(us[used], 3) for us in (before, after))
            for row, base_us, new_us in zip(chosen[used], *times, strict=True):
                pipes[row] += (PipeChange(pipe, side, base_us, new_us),)
    return pipes


def _busy_us(kernels: pd.DataFrame, side: str | None) -> Floats:
    """Each pipe's busy times. Its own column is 0 at level 0, and too small at a low clock."""
    on_core_us, prefix = numbers(kernels, "on_core_us"), f"{side}_" if side else ""
    if side:
        part = divide(numbers(kernels, f"{side}_time_us"), numbers(kernels, "core_time_us"))
        on_core_us = on_core_us * np.nan_to_num(part, nan=1)
    busy_us = np.array([numbers(kernels, f"{prefix}{pipe}_ratio") for pipe in PIPES]) * on_core_us
    # Where the kernel has ratios, a pipe without one is on cores that did not run.
    return np.where(numbers(kernels, "scalar_ratio") >= 0, np.nan_to_num(busy_us), busy_us)


def _rounded(values: Floats, digits: int) -> list[Any]:
    """Python's floats, with None for missing and no negative zero."""
    plain = (values.round(digits) + 0.0).astype(object)
    plain[np.isnan(values)] = None
    return list(plain)
