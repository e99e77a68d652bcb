"""Splits the step of a whole model, and holds findings against it."""

from collections.abc import Mapping
from typing import Final

import numpy as np

from advisor.model.comparison import Comparison
from advisor.model.step import Parts, StepPart, StepSplit
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, numbers, owners, texts

_IDLE_CAUSES: Final[Mapping[StepPart, str]] = {
    "dispatch": "dispatch_us",
    "sync": "sync_us",
    "compile": "compile_us",
    "data_loading": "data_loading_us",
    "gc": "gc_us",
    "startup": "startup_us",
}


def step_times(workload: Workload) -> Floats:
    """For each profile, the elapsed time that its findings rank against. Missing in a benchmark."""
    devices, elapsed = workload.table("device"), np.full(len(workload.profiles), np.nan)
    split = _is_split(workload)
    elapsed[owners(devices)[split]] = numbers(devices, "duration_us")[split]
    return elapsed


def step_splits(workload: Workload, comparison: Comparison | None) -> tuple[StepSplit, ...]:
    """The split of each profile that has one, beside its baseline's."""
    if not (split := _is_split(workload)).any():
        return ()
    devices = workload.table("device")[split]
    figures = devices.select_dtypes("number").to_dict("records")
    splits = []
    for owner, name, row in zip(owners(devices), texts(devices, "name"), figures, strict=True):
        own, profile = {str(metric): row[metric] for metric in row}, workload.profiles[owner]
        # A comparison can show waiting that neither run shows alone.
        change = comparison.steps.get(owner) if comparison else None
        splits.append(
            StepSplit(
                profile=profile.path,
                name=name,
                steps=int(np.nan_to_num(own.get("steps", 0))) or None,
                elapsed_us=round(own["duration_us"], 3),
                parts=_parts(change.after if change else own),
                before=_parts(change.before) if change else None,
                case=profile.case,
            )
        )
    return tuple(splits)


def _is_split(workload: Workload) -> Bools:
    """The devices with a timeline, in each run in which one of them runs a model."""
    devices = workload.table("device")
    waits = np.fmax(*(numbers(devices, n) for n in ("exposed_communication_us", "fused_wait_us")))
    # A job is one, however few its operators, unless it is the benchmark of one kernel.
    in_job = (waits > 0) & ~(numbers(devices, "profile_operators") == 1)
    model = (numbers(devices, "whole_model") == 1) | in_job
    runs = np.array([one.run for one in workload.profiles], dtype=int)[owners(devices)]
    return np.asarray(np.isin(runs, runs[model]) & (numbers(devices, "duration_us") > 0))


def _parts(device: Mapping[str, float]) -> Parts:
    def time(metric: str) -> float:
        return float(np.nan_to_num(device.get(metric, 0.0)))

    exposed, fused, idle = map(time, ("exposed_communication_us", "fused_wait_us", "idle_us"))
    transfer, waiting = time("exposed_transfer_us"), time("exposed_wait_us")
    causes = {part: time(metric) for part, metric in _IDLE_CAUSES.items()}
    parts: Parts = {
        "compute": time("duration_us") - exposed - fused - idle,
        "transfer": transfer,
        "waiting": waiting + fused,
        "communication": exposed - transfer - waiting,
        **causes,
        "unexplained": idle - sum(causes.values()),
    }
    # Less is what the rounding of the metrics leaves over.
    return {part: round(time_us, 3) for part, time_us in parts.items() if time_us > 0.01}
