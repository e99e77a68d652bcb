"""Compares two workloads, every pair of profiles at once."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Final

import numpy as np
import pandas as pd
from msgspec import structs

from advisor.baseline.changes import kernel_changes, runs_differently
from advisor.baseline.file import other_filters
from advisor.baseline.fused import OwnTimes, absorbed_us, own_times, waiting_notes
from advisor.baseline.gone import gone_work
from advisor.baseline.gpu_rates import gpu_notes
from advisor.baseline.length import compare_lengths, count_steps
from advisor.baseline.match import incomparable_pairs, match_kernels, pair_profiles
from advisor.baseline.noise import kernel_scatter, measure
from advisor.baseline.notes import kernel_notes, length_notes
from advisor.baseline.records import list_changes
from advisor.baseline.renames import as_one_launch, unused_notes
from advisor.baseline.sides import is_present, paired_kernels, summarise_sides
from advisor.baseline.sums import add_sums, profile_totals
from advisor.baseline.waiting import (
    freed_communication_us,
    growth,
    paired_devices,
    step_changes,
    waiting_rows,
    with_more_wait,
)
from advisor.catalog.metrics import scope_kinds
from advisor.catalog.policy import policy
from advisor.catalog.thresholds import Thresholds, thresholds
from advisor.model.capture import Facts
from advisor.model.comparison import Comparison, Pair, RegressionRule, StepChange
from advisor.model.settings import Settings
from advisor.model.workload import Chip, Profile, Workload
from advisor.support.columns import (
    Bools,
    Floats,
    Ints,
    Texts,
    divide,
    numbers,
    owners,
    texts,
    with_columns,
)

_TEST_PROFILE: Final = Profile("test", "table", 1, 0, Chip(), Facts())


def compare(
    base: Workload,
    new: Workload,
    settings: Settings,
    rule: RegressionRule,
    waived: Sequence[str] = (),
    cases: int = 1,
) -> Comparison:
    """The change of each kernel. A pair of profiles goes by the index of the candidate's.

    `waived` has globs on the operators whose regressions are accepted. `cases` is how many such
    comparisons decide the verdict together.
    """
    limits = {**thresholds(settings), **rule.params}
    pairs, unpaired = pair_profiles(base, new)
    kernels, rows = match_kernels(paired_kernels(base, new, pairs), settings.matches)
    kernels["scatter"] = kernel_scatter(kernels, limits)
    sides = summarise_sides(as_one_launch(kernels), len(rows))
    own = own_times(*sides, rows["paired_with"].notna().to_numpy(), limits)
    before, after = own.sides
    pair, matched = rows["profile"].to_numpy(), is_present(before) & is_present(after)
    aside = _only_makes_inputs(before, after, pair)
    incomparable = incomparable_pairs(base, new, pairs, pair[matched & ~aside], limits)

    steps = (
        count_steps(base, pairs, len(new.profiles), before, pair),
        count_steps(new, {index: index for index in pairs}, len(new.profiles), after, pair),
    )
    lengths = compare_lengths(before, after, pair, steps, limits)

    gone = ~is_present(after)
    variable_work = np.where(gone, before["variable_work"], after["variable_work"]) > 0
    family = np.where(is_present(before), texts(before, "family"), texts(after, "family"))
    may_vary = rows["input_shapes"].isna().to_numpy() | variable_work
    peers = np.fmax(np.bincount(pair, matched)[pair], 1)
    noise = measure(before, after, may_vary, limits, cases, peers)
    columns = {
        **noise,
        # How long a kernel waits depends on the others, so no slowdown of it is certain.
        "by_chance": np.where(own.may_be_waiting, np.nan, noise["by_chance"]),
        "may_be_waiting": own.may_be_waiting,
        "name": np.where(gone, texts(before, "name"), texts(after, "name")),
        "key": np.where(gone, texts(before, "key"), texts(after, "key")),
        "overhead": np.isin(family, policy().comparison.overhead_families),
        "aside": aside,
        "variable_work": variable_work,
        "makes_inputs": np.where(gone, before["makes_inputs"], after["makes_inputs"]) > 0,
        "warms_up": steps[0].only_first & lengths.marked[pair],
        "length": lengths.factor[pair],
        "shorter": (lengths.factor * steps[0].runs / steps[1].runs < 1)[pair],
        "comparable": ~np.isin(pair, list(incomparable)),
        "marks_steps": lengths.marked[pair],
        "base_calls": lengths.calls[0],
        "calls": lengths.calls[1],
        "expected_calls": lengths.expected_calls,
    }
    rows = with_columns(rows, columns)
    rows["reference_us"] = _reference_us(rows, before)
    freed_us = freed_communication_us(base, new, pairs, lengths.with_strays)
    rows["absorbed_us"] = absorbed_us(rows, after, freed_us[pair])
    rows = kernel_changes(rows, before, after, rule, limits)
    not_whole, gone_notes = gone_work(rows, limits)
    totals = profile_totals(rows[~aside], not_whole | incomparable.keys(), limits)

    notes = (
        # What the baseline lacks could hide a regression just as well.
        *(
            replace(note, profile=f"--baseline {note.profile or base.profiles[0].path}")
            for note in base.notes
            if note.hides
        ),
        *unpaired,
        *(incomparable[index] for index in sorted(incomparable)),
        *gpu_notes(base, new, pairs, limits),
        *unused_notes(base.kernels, new.kernels, settings.matches),
        *other_filters(base.notes, settings),
        *length_notes(lengths.factor, lengths.steps, new.profiles),
        *gone_notes,
        *waiting_notes(rows, own),
        *kernel_notes(rows, settings, rule, limits, cases),
    )
    outcomes = {
        "status": texts(rows, "status"),
        "matched": matched,
        "altered": runs_differently(before, after, numbers(rows, "usual"), limits),
        "operator": np.where(matched, texts(after, "operator"), texts(rows, "operator")),
    }
    by_kernel, is_new = _by_kernel(kernels, outcomes), kernels["is_new"].to_numpy()
    # However small its share of the launches, a slow group that came is not as it was.
    came = rows["very_slow"].to_numpy()[kernels["row"]]
    by_kernel["altered"] |= came & (numbers(kernels, "slow_group") == 1)
    costliest = np.where(
        is_new, *(numbers(it, "position")[kernels["row"]] for it in (after, before))
    )
    shown = kernels[kernels["split"] | (kernels["position"] == costliest)]
    paired = {
        i: Pair(
            old, lengths.with_strays[i], i not in incomparable, i not in not_whole, totals.get(i)
        )
        for i, old in pairs.items()
    }
    waits, step_parts = _device_changes(base, new, paired, own, pair, limits)
    return Comparison(
        table=_change_table(
            pd.concat([add_sums(rows, rule, limits, waived), *waits], ignore_index=True)
        ),
        changes=list_changes(rows, (base.kernels, new.kernels), shown, new.profiles, limits),
        notes=notes,
        pairs=paired,
        kernels=by_kernel[is_new],
        base_kernels=by_kernel[~is_new],
        steps=step_parts,
    )


def _device_changes(
    base: Workload,
    new: Workload,
    pairs: Mapping[int, Pair],
    own: OwnTimes,
    pair: Ints,
    limits: Thresholds,
) -> tuple[list[pd.DataFrame], dict[int, StepChange]]:
    """The `change` rows of longer waiting, and the parts of a model's step."""
    devices = new.table("device")
    in_model = numbers(devices, "whole_model") == 1
    if not (in_model | (numbers(devices, "fused_wait_us") > 0)).any():
        return [], {}
    usable = {index: one for index, one in pairs.items() if one.comparable}
    runs = paired_devices(new, base, usable, limits)
    before_us, after_us = (
        np.bincount(pair, us, len(new.profiles)).astype(float)[owners(devices)]
        for us in own.more_wait_us
    )
    runs = structs.replace(
        runs, own=with_more_wait(runs.own, after_us), other=with_more_wait(runs.other, before_us)
    )
    steps = step_changes(runs) if in_model.any() else {}
    return waiting_rows(runs, growth(runs, new, limits)), steps


def compare_test_row(given: Mapping[str, Any], rule: RegressionRule) -> pd.DataFrame:
    """The `change` row of a rule's test that gives a steady kernel's `base_us` and `duration_us`.

    Both captures have one step. The kernel is all of the baseline, unless `reference_us` is given.
    """
    calls = given.get("calls", 1.0)
    base_calls = given.get("base_calls", calls)
    place = np.where(given.get("moved_to_ai_cpu", 0), "ai_cpu", "ai_core")
    reference_us = given.get("reference_us", given["base_us"] * base_calls)

    def workload(duration_us: Floats, calls: Floats, runs_on: Texts | str) -> Workload:
        kernel = {
            **dict.fromkeys(["operator", "name", "key", "input_shapes", "task_type"], "test"),
            **dict.fromkeys(["duration_us", "min_us", "max_us"], duration_us),
            "profile": [0],
            "calls": calls,
            "total_us": duration_us * calls,
            "reference_us": reference_us,
            "runs_on": runs_on,
        }
        device = {"profile": [0], "steps": 1.0, "partial_steps": 0.0}
        tables = {"kernel": pd.DataFrame(kernel), "device": pd.DataFrame(device)}
        return Workload((_TEST_PROFILE,), tables)

    base = workload(given["base_us"], base_calls, "ai_core")
    new = workload(given["duration_us"], calls, place)
    return compare(base, new, Settings(), rule).table.head(1)


def _only_makes_inputs(base: pd.DataFrame, new: pd.DataFrame, pair: Ints) -> Bools:
    """The rows that are no part of the work, so that they neither pay for it nor dilute it.

    A fill that runs as often as the work can be a part of it, which a fusion may take over.
    """
    side = base.where(pd.Series(is_present(base)), new)
    makes_inputs, calls = numbers(side, "makes_inputs") > 0, numbers(side, "calls")
    work_calls = pd.Series(np.where(is_present(base) & ~makes_inputs, calls, np.nan))
    fewest = work_calls.groupby(pair).transform("min").to_numpy()
    set_up = (numbers(side, "draws_tensors") > 0) | (calls < fewest)
    return np.asarray(makes_inputs & set_up & (fewest > 0))


def _reference_us(rows: pd.DataFrame, base: pd.DataFrame) -> Floats:
    """The baseline's compute time, had its capture been as long as the candidate's."""
    inputs, profile = rows["makes_inputs"], rows["profile"]
    only_inputs = inputs.groupby(profile).transform("all")
    base_us = np.nan_to_num(numbers(rows, "base_us")) * (only_inputs | ~inputs).to_numpy()
    times = pd.DataFrame(
        {
            "scaled": base_us * numbers(rows, "expected_calls"),
            "own": base_us * numbers(base, "calls"),
            "recorded": numbers(base, "reference_us"),
        }
    ).groupby(rows["profile"].to_numpy())
    scaled_us, own_us = (times[name].transform("sum").to_numpy() for name in ("scaled", "own"))
    # Only the kernels that make inputs have the larger one, which includes them.
    least_us, most_us = (times["recorded"].transform(how).to_numpy() for how in ("min", "max"))
    recorded_us = np.nan_to_num(np.where(rows["makes_inputs"], most_us, least_us))
    return np.asarray(recorded_us * divide(scaled_us, own_us))


def _by_kernel(kernels: pd.DataFrame, by_row: Mapping[str, Any]) -> pd.DataFrame:
    """Each kernel's `row` and that row's values, indexed by the kernel's position on its side."""
    row = kernels["row"].to_numpy()
    columns = {name: values[row] for name, values in by_row.items()}
    return pd.DataFrame({"row": row, **columns}, index=kernels["position"].to_numpy())


def _change_table(table: pd.DataFrame) -> pd.DataFrame:
    """The catalogue's metrics, in the types that every scope's table has."""
    columns = {
        name: pd.Categorical(texts(table, name)) if kind == "text" else numbers(table, name)
        for name, kind in scope_kinds("change").items()
        if name in table.columns
    }
    return pd.DataFrame({"profile": table["profile"], **columns})
