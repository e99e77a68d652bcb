"""Turns summaries into a workload: one table a scope, with every metric derived."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.catalog.costs import load_cost_files, operator_family
from advisor.catalog.metrics import formulas, metrics, scope_kinds
from advisor.catalog.thresholds import Thresholds, thresholds
from advisor.catalog.traits import trait_columns
from advisor.expr import Columns, Labels, Value
from advisor.expr.values import choose, is_missing
from advisor.metrics.chip.identify import chip_notes, identify_chip
from advisor.metrics.cores import add_core_balance, add_traffic_skew
from advisor.metrics.families import family_table
from advisor.metrics.pipes import add_pipes, can_rank_pipes
from advisor.metrics.ranks import peer_columns
from advisor.metrics.roofline.floors import add_roofline
from advisor.model.capture import Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.workload import Chip, Profile, Workload
from advisor.support.columns import (
    Bools,
    Floats,
    coded,
    divide,
    first_rows,
    group_ids,
    group_sums,
    numbers,
    owners,
    texts,
    with_columns,
)

_PEAKS: Final = (
    *("cube_cores", "vector_cores", "clock_mhz"),
    *("dram_gb_per_s", "l2_gb_per_s", "l2_mib", "cube_fp16_tflops"),
)
_PIPED: Final = ("task", "kernel", "core")

Tables = dict[str, pd.DataFrame]


def add_formulas(
    scope: str, frame: pd.DataFrame, limits: Thresholds, groups: Collection[str] | None = None
) -> pd.DataFrame:
    """Fills in each formula's metric (of these groups) wherever it has no value yet."""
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
        if groups is None or metrics()[name].group in groups:
            lookup(name)
    return with_columns(frame, computed)


def derive(summaries: Sequence[Summary], notes: Sequence[Note], settings: Settings) -> Workload:
    profiles = tuple(_profile(summary, settings) for summary in summaries)
    tables, limits = _stack(summaries), thresholds(settings)
    notes = list(notes)
    if "core" in tables:
        cores = tables["core"]
        cores = with_columns(cores, _chip_columns(cores, profiles))
        # Other chips have cores with only one of the two compute units.
        has_both_units = texts(cores, "chip_family") == "310B"
        cores = add_pipes(cores, ~has_both_units | can_rank_pipes(cores))
        tables["core"] = add_traffic_skew(cores)
    if "kernel" in tables:
        tables |= _derive_npu(tables, profiles, settings)
        notes += chip_notes(profiles, tables["kernel"])
    if "gpu" in tables:
        from advisor.metrics.gpus import relate_gpus

        tables["gpu"], assumptions = relate_gpus(tables["gpu"])
        notes += assumptions
    tables = {scope: add_formulas(scope, frame, limits) for scope, frame in tables.items()}
    return Workload(profiles, tables, tuple(notes))


def complete_rows(
    scope: str,
    frame: pd.DataFrame,
    given: Mapping[str, Any],
    limits: Thresholds,
    ranked: Bools | None = None,
) -> pd.DataFrame:
    """What can be derived from each row alone. The `given` columns stay as they are."""
    if scope in _PIPED:
        frame = with_columns(add_pipes(frame, ranked), given)
    if scope == "kernel":
        frame = with_columns(frame, {**trait_columns(frame), **given})
    return with_columns(add_formulas(scope, frame, limits), given)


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
    )


def _stack(summaries: Sequence[Summary]) -> Tables:
    parts: dict[str, dict[int, pd.DataFrame]] = {}
    for index, summary in enumerate(summaries):
        for scope, frame in summary.tables.items():
            if len(frame):
                parts.setdefault(scope, {})[index] = frame
    return {
        scope: with_columns(
            _with_coded_text(pd.concat(frames.values(), ignore_index=True)),
            {"profile": np.repeat(list(frames), [len(frame) for frame in frames.values()])},
        )
        for scope, frames in parts.items()
    }


def _with_coded_text(frame: pd.DataFrame) -> pd.DataFrame:
    """Once here, or every later stage would hash the same texts again."""
    columns = {}
    for name in frame.columns.tolist():
        if name in metrics() and metrics()[name].kind == "text":
            codes, values = coded(frame, name)
            columns[name] = pd.Categorical.from_codes(codes, pd.Index(values, dtype=object))
    return with_columns(frame, columns)


def _chip_columns(frame: pd.DataFrame, profiles: Sequence[Profile]) -> dict[str, Any]:
    chips, owner = [profile.chip for profile in profiles], owners(frame)
    return {
        "soc": pd.Categorical([chip.name for chip in chips])[owner],
        "chip_family": pd.Categorical([chip.family for chip in chips])[owner],
        **{n: np.array([getattr(chip, n) for chip in chips], dtype=float)[owner] for n in _PEAKS},
    }


def _by_profile(frame: pd.DataFrame, name: str, count: int) -> Floats:
    values = np.full(count, np.nan)
    if len(frame):
        values[owners(frame)] = numbers(frame, name)
    return values


def _derive_npu(tables: Tables, profiles: Sequence[Profile], settings: Settings) -> Tables:
    kernels, count, limits = tables["kernel"], len(profiles), thresholds(settings)
    devices, owner = tables.get("device", pd.DataFrame()), owners(kernels)
    steady = numbers(kernels, "total_us") - np.nan_to_num(numbers(kernels, "warmup_us"))
    compute, steps = group_sums(owner, steady, count), _by_profile(devices, "steps", count)
    distinct = owner[first_rows(group_ids(owner, coded(kernels, "operator")[0]))]
    operators = np.bincount(distinct, minlength=count).astype(float)
    columns = {
        "reference_us": compute[owner],
        "share": divide(steady, compute[owner]),
        "steps": steps[owner],
        "profile_operators": operators[owner],
    }
    kernels = with_columns(kernels, columns | _chip_columns(kernels, profiles))
    kernels = add_pipes(kernels, can_rank_pipes(kernels))
    kernels = add_formulas("kernel", kernels, limits, ("core-time", "chip"))
    if "core" in tables:
        kernels = add_core_balance(kernels, tables["core"])
    declared = load_cost_files(settings.cost_files)
    kernels = add_roofline(kernels, declared.costs)
    kernels = with_columns(kernels, trait_columns(kernels, declared.traits))
    derived = {"kernel": kernels, "family": family_table(kernels, count, limits)}
    if len(devices):
        derived["device"] = _derive_devices(devices, kernels, profiles)
    if "sequence" in tables:
        elapsed = _by_profile(devices, "duration_us", count)
        derived["sequence"] = _derive_sequences(tables["sequence"], compute, elapsed, steps)
    for scope in derived.keys() & {"device", "sequence"}:
        table = derived[scope]
        derived[scope] = with_columns(table, {"profile_operators": operators[owners(table)]})
    return derived


def _derive_devices(
    devices: pd.DataFrame, kernels: pd.DataFrame, profiles: Sequence[Profile]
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
        **{name: values[owner] for name, values in peer_columns(kernels, profiles).items()},
    }
    return with_columns(devices, columns | _chip_columns(devices, profiles))


def _derive_sequences(
    sequences: pd.DataFrame, compute: Floats, elapsed: Floats, steps: Floats
) -> pd.DataFrame:
    owner = owners(sequences)
    kinds, names = coded(sequences, "sequence_kind")
    is_gap = np.array([name == "gap" for name in names])[kinds]
    reference = np.where(is_gap, elapsed[owner], compute[owner])
    codes, operators = coded(sequences, "first_operator")
    columns = {
        "reference_us": reference,
        "share": divide(numbers(sequences, "total_us"), reference),
        "steps": steps[owner],
        "step_us": (elapsed / np.nan_to_num(steps, nan=1.0))[owner],
        "first_family": np.array([*map(operator_family, operators), None], dtype=object)[codes],
    }
    return with_columns(sequences, columns)
