"""The change of each kernel: in its time per launch, in its calls, and in where it runs."""

import numpy as np
import pandas as pd

from advisor.catalog.tolerances import Tolerances
from advisor.comparison.noise import Timing, beyond
from advisor.comparison.pipes import moved_pipes
from advisor.comparison.sides import Side
from advisor.support.columns import (
    Bools,
    Floats,
    Ints,
    divide,
    group_ids,
    group_sums,
    texts,
    with_columns,
)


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
    for groups in (operator, pair):
        added, removed = (group_sums(groups, time)[groups] for time in (grown, shrunk))
        grown = grown * np.nan_to_num(divide(np.maximum(added - removed, 0), added))
        shrunk = shrunk * np.nan_to_num(divide(np.maximum(removed - added, 0), removed))
    return np.where(real[pair], grown, 0)
