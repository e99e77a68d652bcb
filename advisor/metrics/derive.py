"""Turns summaries into a workload: one table a scope, with every metric derived."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.catalog.costs import load_cost_files, operator_family
from advisor.catalog.families import steady_us
from advisor.catalog.metrics import formulas, metrics, scope_kinds
from advisor.catalog.thresholds import Thresholds, thresholds
from advisor.catalog.traits import trait_columns
from advisor.expr import Columns, Labels, Value
from advisor.expr.values import choose, is_missing
from advisor.metrics.callers import with_costliest_callers, with_family_callers
from advisor.metrics.chip.identify import chip_notes, identify_chip
from advisor.metrics.cores import add_core_balance, add_traffic_skew
from advisor.metrics.families import family_members, family_table
from advisor.metrics.fused import device_waits, has_peers, with_waits
from advisor.metrics.gpus import relate_gpus
from advisor.metrics.job import with_job_columns
from advisor.metrics.pipes import add_pipes, can_rank_pipes
from advisor.metrics.ranks import peer_columns
from advisor.metrics.roofline.floors import add_roofline
from advisor.metrics.slow_groups import slow_group_notes, without_slow_groups
from advisor.model.capture import NPU_SCOPES, Summary
from advisor.model.note import Note
from advisor.model.settings import CHIP_FIGURES, Settings
from advisor.model.workload import Chip, Profile, Workload
from advisor.support.columns import (
    coded,
    divide,
    numbers,
    owners,
    texts,
    with_columns,
)

Tables = dict[str, pd.DataFrame]

_MINDSPORE_NAME: Final = re.compile(r"(Kernel::KernelLaunch::)?(Default|Gradients)/")


def derive(summaries: Sequence[Summary], notes: Sequence[Note], settings: Settings) -> Workload:
    """The workload of these summaries, with one profile for each."""
    profiles = tuple(_profile(summary, settings) for summary in summaries)
    tables, limits = with_costliest_callers(_stack(summaries)), thresholds(settings)
    notes = list(notes)
    if "core" in tables:
        tables["core"] = _derive_cores(tables["core"], profiles, limits)
    if "kernel" in tables:
        kernels = _derive_kernels(tables, profiles, settings)
        totals = _profile_totals(tables | {"kernel": kernels}, len(profiles))
        kernels = add_formulas("kernel", _with_shares(kernels, totals, limits), limits)
        profiles = _without_waits(profiles, kernels)
        tables |= {"kernel": kernels, "family": family_table(kernels, limits)}
        if "caller" in tables:
            members = family_members(kernels, limits)
            tables["caller"] = with_family_callers(tables["caller"], members)
        if "device" in tables:
            tables["device"] = _derive_devices(tables["device"], kernels, profiles, totals)
        if "sequence" in tables:
            tables["sequence"] = _derive_sequences(tables["sequence"], totals)
        if "idle" in tables:
            tables["idle"] = _derive_idle(tables["idle"], totals)
        notes += [*chip_notes(profiles, kernels), *slow_group_notes(kernels)]
    if "gpu" in tables:
        tables["gpu"], assumptions = relate_gpus(tables["gpu"], limits)
        notes += assumptions
    if {"kernel", "device"} <= tables.keys():
        tables["device"] = with_job_columns(tables["device"], tables.get("link"), profiles, limits)
    # The kernels have theirs, which the other tables are derived from.
    tables |= {s: add_formulas(s, rows, limits) for s, rows in tables.items() if s != "kernel"}
    return Workload(profiles, tables, tuple(notes))


def add_formulas(
    scope: str, frame: pd.DataFrame, limits: Thresholds, groups: Collection[str] | None = None
) -> pd.DataFrame:
    """Fills in each formula's metric (of these groups or names) wherever it has no value yet."""
    columns = Columns(frame, scope_kinds(scope), limits)
    pending = dict(formulas(scope))
    computed: dict[str, Any] = {}

    def lookup(name: str) -> Value:
        if name in pending:
            value = pending.pop(name).evaluate(lookup, len(frame))
            if name in frame.columns:
                given = columns(name)
                value = choose(np.where(is_missing(given), 1.0, 0.0), value, given)
            columns.define(name, value)
            computed[name] = value.decode() if isinstance(value, Labels) else np.array(value)
        return columns(name)

    for name in list(pending):
        if groups is None or name in groups or metrics()[name].group in groups:
            lookup(name)
    return with_columns(frame, computed)


def complete_rows(
    scope: str, frame: pd.DataFrame, given: Mapping[str, Any], limits: Thresholds
) -> pd.DataFrame:
    """The rows of a rule's test with all that each implies. The `given` columns stay."""
    if scope in NPU_SCOPES:
        frame = with_columns(add_pipes(frame, limits), given)
    if scope == "kernel":
        frame = with_columns(frame, {**trait_columns(frame), **given})
    return with_columns(add_formulas(scope, frame, limits), given)


def complete_launches(frame: pd.DataFrame, limits: Thresholds) -> pd.DataFrame:
    """Single launches with all the metrics that follow from each one alone."""
    return add_formulas("task", add_pipes(frame, limits, can_rank_pipes(frame, limits)), limits)


def _profile(summary: Summary, settings: Settings) -> Profile:
    kernels = summary.tables["kernel"] if "kernel" in summary.tables else pd.DataFrame()
    return Profile(
        path=summary.label,
        kind=summary.kind,
        tasks=summary.tasks,
        compute_time_us=round(float(numbers(kernels, "total_us").sum()), 3),
        chip=identify_chip(summary.facts, kernels, settings) if summary.on_npu else Chip(),
        facts=summary.facts,
        series=summary.series,
        lane=summary.lane,
        run=summary.run,
        case=summary.case,
        reference=summary.reference,
        framework=_framework(summary, kernels),
    )


def _framework(summary: Summary, kernels: pd.DataFrame) -> str | None:
    if summary.kind in ("torch_npu", "mindspore"):
        return summary.kind
    # MindSpore names each kernel by its place in the network, so a few names tell.
    names = texts(kernels, "name")[:100]
    return "mindspore" if any(_MINDSPORE_NAME.match(name or "") for name in names) else None


def _stack(summaries: Sequence[Summary]) -> Tables:
    """For each scope, the rows of all summaries, with the index of each as `profile`."""
    parts: dict[str, dict[int, pd.DataFrame]] = {}
    for index, summary in enumerate(summaries):
        for scope, frame in summary.tables.items():
            if len(frame):
                parts.setdefault(scope, {})[index] = frame
    return {scope: _stacked(frames) for scope, frames in parts.items()}


def _stacked(frames: Mapping[int, pd.DataFrame]) -> pd.DataFrame:
    """The frames as one. Texts become categories, so that later stages need not hash them."""
    frame = pd.concat(frames.values(), ignore_index=True)
    columns: dict[str, Any] = {}
    for name in frame.columns.tolist():
        if name in metrics() and metrics()[name].kind == "text":
            codes, values = coded(frame, name)
            columns[name] = pd.Categorical.from_codes(codes, pd.Index(values, dtype=object))
    columns["profile"] = np.repeat(list(frames), [len(part) for part in frames.values()])
    return with_columns(frame, columns)


def _chip_columns(frame: pd.DataFrame, profiles: Sequence[Profile]) -> dict[str, Any]:
    """The name and the peaks of each row's chip."""
    chips, owner = [profile.chip for profile in profiles], owners(frame)
    return {
        "soc": pd.Categorical([chip.name for chip in chips])[owner],
        "chip_family": pd.Categorical([chip.family for chip in chips])[owner],
        **{n: np.array([getattr(one, n) for one in chips], float)[owner] for n in CHIP_FIGURES},
    }


def _profile_totals(tables: Tables, profiles: int) -> pd.DataFrame:
    """A row for each profile: its `compute_us`, `operators`, `elapsed_us`, and its steps."""
    kernels, devices = tables["kernel"], tables.get("device", pd.DataFrame())
    rows = pd.DataFrame({"us": steady_us(kernels), "operator": coded(kernels, "operator")[0]})
    by_profile = rows.groupby(owners(kernels))
    columns = {
        "compute_us": by_profile["us"].sum(),
        "operators": by_profile["operator"].nunique(),
        "elapsed_us": pd.Series(numbers(devices, "duration_us"), owners(devices)),
        **{
            name: pd.Series(numbers(devices, name), owners(devices))
            for name in ("steps", "found_steps", "with_stacks")
        },
    }
    return pd.DataFrame(columns, index=range(profiles), dtype=float)


def _derive_cores(
    cores: pd.DataFrame, profiles: Sequence[Profile], limits: Thresholds
) -> pd.DataFrame:
    cores = with_columns(cores, _chip_columns(cores, profiles))
    # Other chips have cores with only one of the two compute units.
    has_both_units = texts(cores, "chip_family") == "310B"
    cores = add_pipes(cores, limits, ~has_both_units | can_rank_pipes(cores, limits))
    return add_traffic_skew(cores, limits)


def _derive_kernels(
    tables: Tables, profiles: Sequence[Profile], settings: Settings
) -> pd.DataFrame:
    """The kernels with all that does not depend on the other kernels of their profile."""
    kernels, limits = tables["kernel"], thresholds(settings)
    peers = has_peers(profiles, tables.get("device", pd.DataFrame()))[owners(kernels)]
    kernels = with_columns(kernels, {"has_peers": peers * 1.0} | _chip_columns(kernels, profiles))
    kernels = add_pipes(kernels, limits, can_rank_pipes(kernels, limits))
    kernels = add_formulas("kernel", kernels, limits, ("core-time", "chip"))
    if "core" in tables:
        kernels = add_core_balance(kernels, tables["core"], limits)
    declared = load_cost_files(settings.cost_files)
    kernels = add_roofline(kernels, declared.costs, limits)
    kernels = with_columns(kernels, trait_columns(kernels, declared.traits))
    kernels = without_slow_groups(add_formulas("kernel", kernels, limits, ("communicates",)))
    return with_waits(add_formulas("kernel", kernels, limits, ("unwaited_us",)))


def _without_waits(profiles: Sequence[Profile], kernels: pd.DataFrame) -> tuple[Profile, ...]:
    """The profiles, with the waiting inside fused kernels taken off their compute time."""
    waited_us = np.nan_to_num(numbers(kernels, "fused_wait_us"))
    waits = np.bincount(owners(kernels), waited_us, len(profiles)).tolist()
    return tuple(
        replace(one, compute_time_us=round(one.compute_time_us - us, 3))
        for one, us in zip(profiles, waits, strict=True)
    )


def _with_shares(kernels: pd.DataFrame, totals: pd.DataFrame, limits: Thresholds) -> pd.DataFrame:
    """The kernels with `reference_us` and `share`. Those that make inputs count only for theirs."""
    own = totals.take(owners(kernels))
    compute_us = numbers(own, "compute_us")
    counts = {"steps": numbers(own, "steps"), "profile_operators": numbers(own, "operators")}
    kernels = with_columns(kernels, counts)
    kernels = add_formulas("kernel", kernels, limits, ("makes_inputs",))
    makes_inputs, owner = numbers(kernels, "makes_inputs") == 1, owners(kernels)
    time_us = steady_us(kernels)
    inputs_us = np.bincount(owner, np.nan_to_num(time_us) * makes_inputs)[owner]
    reference_us = np.where(makes_inputs, compute_us, compute_us - inputs_us)
    columns = {"reference_us": reference_us, "share": divide(time_us, reference_us)}
    return with_columns(kernels, columns)


def _derive_devices(
    devices: pd.DataFrame, kernels: pd.DataFrame, profiles: Sequence[Profile], totals: pd.DataFrame
) -> pd.DataFrame:
    owner = owners(devices)
    facts = [profiles[index].facts for index in owner]
    columns = {
        # One subject for all, so that a finding merges over the ranks of a job.
        "subject": "device",
        "name": [
            f"device {one.device_id or 0}" if one.rank is None else f"rank {one.rank}"
            for one in facts
        ],
        "rank": np.array([one.rank for one in facts], dtype=float),
        "device_id": np.array([one.device_id for one in facts], dtype=float),
        "reference_us": np.fmax(*(numbers(devices, n) for n in ("duration_us", "compute_time_us"))),
        "profile_operators": numbers(totals, "operators")[owner],
        **{name: values[owner] for name, values in peer_columns(kernels, profiles).items()},
        **device_waits(devices, kernels),
    }
    return with_columns(devices, columns | _chip_columns(devices, profiles))


def _derive_sequences(sequences: pd.DataFrame, totals: pd.DataFrame) -> pd.DataFrame:
    own = totals.take(owners(sequences))
    elapsed, steps = numbers(own, "elapsed_us"), numbers(own, "steps")
    is_gap = texts(sequences, "sequence_kind") == "gap"
    reference = np.where(is_gap, elapsed, numbers(own, "compute_us"))
    codes, operators = coded(sequences, "first_operator")
    columns = {
        "reference_us": reference,
        "share": divide(numbers(sequences, "total_us"), reference),
        "steps": steps,
        "found_steps": numbers(own, "found_steps"),
        "step_us": elapsed / np.nan_to_num(steps, nan=1.0),
        "profile_operators": numbers(own, "operators"),
        "first_family": np.array([*map(operator_family, operators), None], dtype=object)[codes],
    }
    return with_columns(sequences, columns)


def _derive_idle(causes: pd.DataFrame, totals: pd.DataFrame) -> pd.DataFrame:
    own, total_us = totals.take(owners(causes)), numbers(causes, "total_us")
    columns = {
        "duration_us": divide(total_us, numbers(causes, "calls")),
        "reference_us": numbers(own, "elapsed_us"),
        "share": divide(total_us, numbers(own, "elapsed_us")),
        "profile_operators": numbers(own, "operators"),
        **{name: numbers(own, name) for name in ("steps", "found_steps", "with_stacks")},
    }
    return with_columns(causes, columns)
