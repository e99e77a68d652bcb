"""The change of each kernel: in its time per launch, its calls, its pipes and where it runs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from advisor.baseline.noise import Side, Timing, beyond
from advisor.catalog.metrics import PIPES, groups, scope_metrics
from advisor.catalog.tolerances import Tolerances
from advisor.model.comparison import Change
from advisor.model.workload import Profile
from advisor.support.columns import (
    Bools,
    Floats,
    Ints,
    Texts,
    divide,
    group_ids,
    group_sums,
    numbers,
    texts,
    with_columns,
)


def moved_pipes(base: Side, new: Side, slowdown: Floats) -> tuple[Texts, Floats]:
    """The pipe whose busy time moved most in the direction of the change, and by how much."""
    moves = np.array([_busy_us(new, pipe) - _busy_us(base, pipe) for pipe in PIPES])
    along = np.nan_to_num(moves * np.sign(slowdown))
    most = along.argmax(axis=0)
    moved = along.max(axis=0) > 0
    names = np.array([*PIPES, None], dtype=object)[np.where(moved, most, -1)]
    return names, np.where(moved, moves[most, np.arange(len(most))], np.nan)


def _busy_us(side: Side, pipe: str) -> Floats:
    # The pipes' own time columns are 0 at level 0, and too small where the clock dropped.
    ratio = numbers(side.kernels, f"{pipe}_ratio")
    return side.per_call(ratio * numbers(side.kernels, "on_core_us"))


def runs_differently(base: Side, new: Side, timing: Timing, limits: Tolerances) -> Bools:
    """Whether anything but the time tells the two sides apart. What one side lacks does not."""
    altered = np.zeros(base.size, dtype=np.bool_)
    for name in ("runs_on", "input_dtypes", "input_formats"):
        before, after = base.text(name), new.text(name)
        altered |= (before != after) & before.astype(bool) & after.astype(bool)
    altered |= np.abs(new.extreme("block_dim", np.fmax) - base.extreme("block_dim", np.fmax)) > 0
    wobble = np.maximum(limits.wobble_ratio, timing.usual)
    for name in _counter_ratios():
        if name in base.kernels and name in new.kernels:
            old, now = (side.per_call(numbers(side.kernels, name)) for side in (base, new))
            altered |= np.abs(now - old) > wobble
    return altered


def _counter_ratios() -> list[str]:
    return [
        name
        for name, metric in scope_metrics("kernel").items()
        if metric.unit == "ratio" and not metric.side and groups()[metric.group].vendor_name
    ]


def kernel_changes(
    rows: pd.DataFrame, base: Side, new: Side, timing: Timing, limits: Tolerances
) -> pd.DataFrame:
    """Adds to rows that have `profile`, `operator`, `comparable`, `calls` and `expected_calls`."""
    pair, comparable = rows["profile"].to_numpy(), rows["comparable"].to_numpy()
    calls, expected = rows["calls"].to_numpy(), rows["expected_calls"].to_numpy()
    base_us, new_us = np.nan_to_num(timing.base_us), np.nan_to_num(timing.new_us)
    both = base.present & new.present
    in_doubt = both & (timing.in_doubt | ~comparable)

    real = comparable & beyond(timing.slowdown, timing.detectable)
    slower, faster = real & (timing.slowdown > 0), real & (timing.slowdown < 0)
    to_ai_cpu = comparable & ~faster & (_on_ai_cpu(new) > _on_ai_cpu(base))
    slower_us = np.where(both, (new_us - base_us) * np.minimum(calls, expected), 0)

    grown = np.maximum(calls - expected, 0) * new_us * comparable
    shrunk = np.maximum(expected - calls, 0) * base_us
    # A kernel split into more, shorter launches has paid for them.
    paid = np.minimum(grown, np.where(faster, -slower_us, 0))
    operator = group_ids(pair, texts(rows, "operator"))
    extra_us = _not_offset(grown - paid, shrunk, operator, pair, timing, limits)
    lost_us = extra_us + np.where(slower | to_ai_cpu, np.maximum(slower_us, 0), 0)

    status = np.select(
        [
            ~base.present,
            ~new.present,
            slower | to_ai_cpu | (extra_us > 0),
            in_doubt,
            faster & (new_us * calls * (1 + timing.usual) < base_us * expected),
        ],
        ["added", "removed", "regressed", "inconclusive", "improved"],
        "unchanged",
    )
    # Another process would have disturbed the other kernels too.
    unsure, time = status == "inconclusive", base_us * expected
    unsure_share = divide(group_sums(pair, time * unsure), group_sums(pair, time))[pair]
    shared_card = unsure_share >= limits.shared_card_share
    moved_pipe, moved_pipe_us = moved_pipes(base, new, timing.slowdown)
    columns = {
        "status": status.astype(object),
        "base_us": timing.base_us,
        "duration_us": timing.new_us,
        "total_us": new_us * calls,
        "base_total_us": time,
        "slowdown": timing.slowdown,
        "usual": timing.usual,
        "detectable": timing.detectable,
        "trusted": both & comparable & ~(unsure & shared_card),
        "could_hide": np.clip(np.where(shared_card, np.inf, timing.at_most), 0, timing.detectable),
        "drift": timing.drift,
        "extra_us": extra_us,
        "moved_to_ai_cpu": to_ai_cpu,
        "lost_us": lost_us,
        "moved_pipe": moved_pipe,
        "moved_pipe_us": moved_pipe_us,
    }
    return with_columns(rows, columns)


def _on_ai_cpu(side: Side) -> Floats:
    """1 if any launch ran there; missing where the capture does not say, as at level 0."""
    on_ai_cpu = texts(side.kernels, "runs_on") == "ai_cpu"
    known = on_ai_cpu | texts(side.kernels, "task_type").astype(bool)
    return np.ceil(side.per_call(np.where(known, on_ai_cpu, np.nan)))


def _not_offset(
    grown: Floats, shrunk: Floats, operator: Ints, pair: Ints, timing: Timing, limits: Tolerances
) -> Floats:
    """Sets removed work against added work, first within an operator and then within a profile."""
    # Only a replacement is uncertain: that a kernel was added is no matter of noise.
    variance = group_sums(pair, (shrunk * timing.detectable) ** 2)
    shared = group_sums(pair, shrunk * np.maximum(timing.drift, limits.pooled_slowdown))
    net = group_sums(pair, grown - shrunk)
    real: Bools = net > np.maximum(np.sqrt(variance), shared)
    for ids in (operator, pair):
        added, removed = (group_sums(ids, time)[ids] for time in (grown, shrunk))
        grown = grown * np.nan_to_num(divide(np.maximum(added - removed, 0), added))
        shrunk = shrunk * np.nan_to_num(divide(np.maximum(removed - added, 0), removed))
    return np.where(real[pair], grown, 0)


def list_changes(table: pd.DataFrame, profiles: Sequence[Profile]) -> tuple[Change, ...]:
    """Each kernel, the largest loss first."""
    rows = table[table["covers"] == "kernel"]
    added_us = (numbers(rows, "total_us") - numbers(rows, "base_total_us")).round(3)
    order = np.lexsort((numbers(rows, "profile"), texts(rows, "key").astype(str), -added_us))
    rows = rows.iloc[order]
    base_us, new_us = numbers(rows, "base_us"), numbers(rows, "duration_us")
    fields = {
        "operator": texts(rows, "operator"),
        "status": texts(rows, "status"),
        "shapes": texts(rows, "input_shapes"),
        "base_calls": [int(calls) or None for calls in rows["base_calls"].tolist()],
        "new_calls": [int(calls) or None for calls in rows["calls"].tolist()],
        "base_us": _plain(base_us, 6),
        "new_us": _plain(new_us, 6),
        "speedup": _plain(divide(base_us, new_us), 6),
        "added_us": _plain(added_us[order], 3),
        "detectable": _plain(
            np.where(np.isnan(base_us + new_us), np.nan, numbers(rows, "detectable")), 4
        ),
        "moved_pipe": texts(rows, "moved_pipe"),
        "moved_pipe_us": _plain(numbers(rows, "moved_pipe_us"), 3),
        "profile": [profiles[index].path for index in rows["profile"].tolist()],
    }
    cells = zip(*fields.values(), strict=True)
    return tuple(Change(**dict(zip(fields, values, strict=True))) for values in cells)


def _plain(values: Floats, digits: int) -> list[Any]:
    """Python's floats, with None for missing and no negative zero."""
    plain = (values.round(digits) + 0.0).astype(object)
    plain[np.isnan(values)] = None
    return list(plain)
