"""What one device did over time: busy, idle, waiting for communication, and in which steps."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from advisor.catalog.thresholds import Thresholds
from advisor.summarise.clock import measure_clock
from advisor.summarise.idle import split_idle
from advisor.summarise.intervals import covered_us, latest_end_before, union_us
from advisor.summarise.launches import NO_KERNEL, Launches, Small
from advisor.summarise.sequences import Chain, Gaps, sequence_table
from advisor.summarise.work import recognise_work
from advisor.support.columns import Bools, Floats, divide, numbers, texts


def find_strays(
    launches: Launches, steps: Small, kernels: int, limits: Thresholds
) -> tuple[int, Floats]:
    """How many of the `steps`, which are in time order, are partial, and each kernel's strays."""
    whole, strays = steps, np.zeros(kernels)
    # Once for each end: seen backwards, the start of a capture is its end.
    for direction in (1, -1):
        side = launches.take(np.s_[::direction])
        whole = whole[::direction]
        edges = [np.logical_and.accumulate(side.step[::-1] < 0)[::-1]]
        if len(whole) > 1:
            last = side.step == whole[-1]
            if _is_part(side, last, side.step == whole[-2], limits):
                edges, whole = [*edges, last], whole[:-1]
        step = side.step == whole[-1]
        for edge in edges:
            if edge.any() and _is_part(side, edge, step, limits):
                # What a whole step does not have is work of its own, such as set-up.
                counts = (_calls(side.kernel[rows], kernels) for rows in (edge, step))
                strays += np.minimum(*counts)[1:]
    return len(steps) - len(whole), strays


def _is_part(launches: Launches, edge: Bools, step: Bools, limits: Thresholds) -> bool:
    """Whether the edge is part of a step: small beside it, or its start that breaks off."""
    own, other = launches.kernel[edge], launches.kernel[step]
    own_us, other_us = (launches.duration_us[rows].sum() for rows in (edge, step))
    share = limits["partial_step_share"]
    if len(own) <= share * len(other) and own_us <= share * other_us:
        return True
    if len(own) >= len(other):
        return False
    kernels = int(launches.kernel.max()) + 1
    same_start, same_end = (
        np.minimum(_calls(own, kernels), _calls(part, kernels)).sum()
        for part in (other[: len(own)], other[-len(own) :])
    )
    # A whole step after one with set-up has that one's end.
    return bool(same_start >= max(same_end, limits["partial_step_start_share"] * len(own)))


def _calls(kernel: Small, kernels: int) -> Floats:
    """The number of communication tasks, and then of each kernel's launches."""
    return np.bincount(kernel - NO_KERNEL, minlength=kernels + 1).astype(np.float64)


def measure_timeline(
    launches: Launches,
    kernels: pd.DataFrame,
    kept: Bools,
    chains: Sequence[Chain],
    beside: Mapping[str, pd.DataFrame],
    limits: Thresholds,
) -> tuple[dict[str, pd.DataFrame], dict[str, Floats]]:
    """The device, sequence and idle tables, and columns for the kernels.

    The launches are in time order and include those that --op dropped, which are not idle time.
    `beside` has what the host recorded.
    """
    computes = launches.kernel >= 0
    steps = pd.unique(launches.step[launches.step >= 0])
    device: dict[str, Any] = {
        "calls": 1,
        "tasks": len(launches),
        "steps": len(steps) or np.nan,
        "compute_time_us": launches.duration_us[computes].sum(),
    }
    tables: dict[str, pd.DataFrame] = {}
    columns: dict[str, Floats] = {}
    named: dict[str, Any] = {}
    if len(steps):
        device["partial_steps"], strays = find_strays(launches, steps, len(kernels), limits)
        columns |= {"stray_calls": strays} if strays.any() else {}
    if len(steps) > 1:
        later = computes & (launches.step != steps[0])
        calls = np.bincount(launches.kernel[later], minlength=len(kernels))
        columns["one_off"] = (calls == 0).astype(np.float64)
    if launches.start_ns.all():
        gaps, between, times, per_kernel = _measure_intervals(launches, kernels, computes)
        work = recognise_work(launches, kernels, limits)
        idle = split_idle(launches, gaps.before_us, times["total_us"], work, beside, limits)
        device |= times | idle.figures | ({"found_steps": work.steps} if work.steps else {})
        columns |= per_kernel
        if len(idle.rows) and (costs := numbers(idle.rows, "total_us")).max() > 0:
            device["costliest_idle_us"] = costs.max()
            named["costliest_idle"] = texts(idle.rows, "name")[costs.argmax()]
        if "clock" in beside:
            clock, per_kernel = measure_clock(launches, kernels, beside["clock"])
            device, columns = device | clock, columns | per_kernel
        gaps.before_us[idle.startup] = 0
        if not work.is_model:  # a benchmark pauses between its measurements
            gaps.before_us[between] = 0
        gaps = Gaps(gaps.before_us, gaps.previous, idle.causes)
        sequences = sequence_table(launches, gaps, chains, kernels, kept, limits)
        tables = {n: t for n, t in {"sequence": sequences, "idle": idle.rows}.items() if len(t)}
    row = {name: [round(float(value), 3)] for name, value in device.items()}
    return {"device": pd.DataFrame({"key": ["device"], **row, **named}), **tables}, columns


def _measure_intervals(
    launches: Launches, kernels: pd.DataFrame, computes: Bools
) -> tuple[Gaps, Bools, dict[str, float], dict[str, Floats]]:
    """The gaps, which of them are between steps, the device's times, and the kernels' columns."""
    start = (launches.start_ns - launches.start_ns[0]) / 1000
    end = start + launches.duration_us
    gaps, busy = _gaps(launches, start, end)
    between = np.append(False, launches.step[1:] != launches.step[:-1])
    communication = union_us(start[~computes], end[~computes])
    start, end, idle = start[computes], end[computes], float(gaps.before_us.sum())
    times = {
        "duration_us": busy + idle,
        "total_us": busy + idle,
        "idle_us": idle,
        "between_steps_us": float(gaps.before_us[between].sum()),
        "communication_us": communication,
        "exposed_communication_us": max(busy - union_us(start, end), 0),
    }
    ids, count = launches.kernel[computes], len(kernels)
    on_ai_cpu = (texts(kernels, "runs_on") == "ai_cpu")[ids]
    shared = np.bincount(ids, _overlapped_us(start, end, on_ai_cpu), count).astype(np.float64)
    waited = np.bincount(ids, (gaps.before_us * ~between)[computes], count)
    columns = {
        "overlap_share": np.round(divide(shared, numbers(kernels, "total_us")).clip(0, 1), 4),
        "idle_before_us": np.round(waited / numbers(kernels, "calls"), 3),
    }
    return gaps, between, times, columns


def _gaps(launches: Launches, start: Floats, end: Floats) -> tuple[Gaps, float]:
    """The idle gaps, and the time in which some stream is busy. Steps left out are neither."""
    latest = latest_end_before(start, end)
    idle = np.maximum(start - latest, 0)
    busy = float(end.max() - idle.sum())
    reached = np.maximum.accumulate(launches.step)
    idle[1:][(np.diff(reached) > 1) & (reached[:-1] >= 0)] = 0
    if reached[-1] >= 0 > launches.step[-1]:  # the last step ends with its last task
        idle[len(idle) - (launches.step[::-1] >= 0).argmax()] = 0
    last_to_end = np.maximum.accumulate(np.where(end >= latest, np.arange(len(end)), 0))
    return Gaps(idle, np.concatenate([[0], last_to_end[:-1]])), busy


def _overlapped_us(start: Floats, end: Floats, on_ai_cpu: Bools) -> Floats:
    """For each task, the time during which another ran as well. An AI CPU task hides nothing."""
    if on_ai_cpu.any():
        since, until = start[~on_ai_cpu], end[~on_ai_cpu]
        overlapped = np.zeros(len(start))
        overlapped[on_ai_cpu] = covered_us(start[on_ai_cpu], end[on_ai_cpu], since, until)
        overlapped[~on_ai_cpu] = _doubled_us(since, until)
        return overlapped
    return _doubled_us(start, end)


def _doubled_us(start: Floats, end: Floats) -> Floats:
    """The part of each interval that another covers too."""
    twice_until = np.minimum(end, latest_end_before(start, end))
    # Under a microsecond is the rounding of start times, or the hand-over between two tasks.
    doubled = twice_until > start + 1
    return covered_us(start, end, start[doubled], twice_until[doubled])
