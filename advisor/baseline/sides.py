"""What each row of a comparison measured on its two sides, the baseline and the candidate."""

from functools import cache
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import PIPES, groups, scope_metrics
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, Ints, numbers, owners, texts

_SUMMED: Final = [
    *("calls", "valid_calls", "impossible_calls", "stray_calls"),
    *("total_us", "warmup_us", "variable_work", "makes_inputs", "slow_group", "communicates"),
    *("draws_tensors", "whole_model", "fused_wait_us"),
]
_HIGHEST: Final = ["max_us", "runs", "block_dim", "reference_us"]
_BY_TIME: Final = ["spread", "run_spread", "scatter"]
_OF_COSTLIEST: Final = [
    *("name", "key", "operator", "family", "reader"),
    *("runs_on", "input_dtypes", "input_formats"),
]


@cache
def counter_ratios() -> list[str]:
    """The ratios that the hardware counts, which show how a kernel runs."""
    return [
        name
        for name, metric in scope_metrics("kernel").items()
        if metric.unit == "ratio" and not metric.side and groups()[metric.group].vendor_name
    ]


def paired_kernels(base: Workload, new: Workload, pairs: dict[int, int]) -> pd.DataFrame:
    """The kernels of the paired profiles in one table: the baseline's, then the candidate's.

    Beside the metrics that a comparison reads it has `is_new`, `position` (in its own side's
    table) and `profile`, which names the pair by the candidate's profile.
    """
    tables = base.kernels, new.kernels
    profiles = [
        pd.Series(owners(base.kernels)).map({old: index for index, old in pairs.items()}),
        pd.Series(owners(new.kernels)).map({index: index for index in pairs}),
    ]
    profile = np.concatenate([side.to_numpy(np.float64) for side in profiles])
    paired = ~np.isnan(profile)
    numeric = [*_SUMMED, *_HIGHEST, "min_us", "duration_us", "spread", "run_spread", "one_off"]
    numeric += [
        "overall_us",
        "unwaited_us",
        "leading_us",
        "on_core_us",
        *(f"{pipe}_ratio" for pipe in PIPES),
        *counter_ratios(),
    ]
    text = [*_OF_COSTLIEST, "input_shapes", "output_shapes", "output_dtypes", "task_type"]
    columns = {
        "is_new": [np.full(len(table), is_new) for is_new, table in enumerate(tables)],
        "position": [np.arange(len(table)) for table in tables],
        **{name: [numbers(table, name) for table in tables] for name in numeric},
        **{name: [texts(table, name) for table in tables] for name in text},
    }
    kernels = {name: np.concatenate(sides)[paired] for name, sides in columns.items()}
    # A slow group is judged as a kernel of its own, but compared as a part of the whole.
    overall_us = kernels.pop("overall_us")
    kernels["duration_us"] = np.where(np.isnan(overall_us), kernels["duration_us"], overall_us)
    kernels["warmup_us"] += np.nan_to_num(kernels.pop("leading_us"))
    kernels |= {"is_new": kernels["is_new"] == 1, "profile": profile[paired].astype(np.int64)}
    return pd.DataFrame(kernels)


def summarise_sides(kernels: pd.DataFrame, rows: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The baseline and the candidate, each with a line for every `row` of these kernels.

    A row can hold several kernels of a side, such as those with different block counts. Their
    counts add up, times per launch and ratios are means over the calls, the scatter is a mean over
    the time, and texts are those of the costliest. A side that lacks a row has 0 calls there.
    """
    # Both sides are grouped at once, with the candidate's rows after the baseline's.
    slot = kernels["row"].to_numpy() + rows * kernels["is_new"].to_numpy()
    slots, by_slot = pd.RangeIndex(2 * rows), kernels.groupby(slot)
    time = np.nan_to_num(numbers(kernels, "total_us"))
    costliest = pd.Series(time * (numbers(kernels, "slow_group") != 1)).groupby(slot).idxmax()
    by_time = _means(kernels[_BY_TIME].fillna(0), time, slot)
    parts = [
        by_slot[_SUMMED].sum().assign(kernels=by_slot.size()).reindex(slots, fill_value=0),
        by_slot[_HIGHEST].max(),
        by_slot[["min_us"]].min(),
        _means(_per_launch(kernels), numbers(kernels, "calls"), slot),
        by_time.reindex(slots).fillna(0),
        kernels[[*_OF_COSTLIEST, "position"]].iloc[costliest.to_numpy()].set_axis(costliest.index),
    ]
    sides = pd.concat([part.reindex(slots) for part in parts], axis=1)
    sides["kernels"] -= sides["slow_group"]
    sides["runs"] = np.fmax(numbers(sides, "runs"), 1)
    return sides.iloc[:rows], sides.iloc[rows:].reset_index(drop=True)


def _per_launch(kernels: pd.DataFrame) -> pd.DataFrame:
    """What describes one launch of each kernel."""
    on_ai_cpu = texts(kernels, "runs_on") == "ai_cpu"
    # A capture at level 0 does not say where a kernel ran.
    place_known = on_ai_cpu | texts(kernels, "task_type").astype(bool)
    # The pipes' own time columns are 0 at level 0, and too small where the clock dropped.
    on_core_us = numbers(kernels, "on_core_us")
    return pd.DataFrame(
        {
            "median_us": numbers(kernels, "duration_us"),
            "unwaited_us": numbers(kernels, "unwaited_us"),
            "one_off": np.nan_to_num(numbers(kernels, "one_off")),
            "on_ai_cpu": np.where(place_known, on_ai_cpu, np.nan),
            **{f"{pipe}_busy_us": numbers(kernels, f"{pipe}_ratio") * on_core_us for pipe in PIPES},
            **{name: numbers(kernels, name) for name in counter_ratios()},
        }
    )


def _means(values: pd.DataFrame, weights: Floats, by: Ints) -> pd.DataFrame:
    """Each column's weighted mean in each group, over the rows that have a value."""
    weighted = values.mul(weights, axis=0).groupby(by).sum()
    return weighted / values.notna().mul(weights, axis=0).groupby(by).sum()


def is_present(side: pd.DataFrame) -> Bools:
    """Whether this side has each row."""
    return numbers(side, "calls") > 0
