"""Compares two workloads, every pair of profiles at once."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from advisor.baseline.changes import kernel_changes, list_changes, runs_differently
from advisor.baseline.file import other_filters
from advisor.baseline.gpu_rates import gpu_notes
from advisor.baseline.length import compare_lengths, count_steps
from advisor.baseline.match import (
    Matching,
    hardware_notes,
    host_profiles,
    match_kernels,
    pair_profiles,
    unused_renames,
)
from advisor.baseline.noise import Side, measure
from advisor.baseline.notes import kernel_notes, length_notes
from advisor.baseline.sums import add_sums
from advisor.catalog.metrics import scope_kinds
from advisor.catalog.tolerances import tolerances
from advisor.model.comparison import Comparison, Pair
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.workload import Workload
from advisor.support.columns import (
    Floats,
    Ints,
    divide,
    first_rows,
    group_sums,
    numbers,
    owners,
    texts,
    with_columns,
)


def compare(
    base: Workload, new: Workload, settings: Settings, accepted: Sequence[str] = ()
) -> Comparison:
    """A pair goes by the index of its candidate profile.

    `accepted` has globs on the operators whose regressions are waived.
    """
    limits = tolerances(settings)
    pairs, notes = pair_profiles(base, new)
    base_pair = _pair_of(base.kernels, {old: index for index, old in pairs.items()})
    new_pair = _pair_of(new.kernels, {index: index for index in pairs})
    base_kept, new_kept = base_pair >= 0, new_pair >= 0
    base_kernels, new_kernels = base.kernels[base_kept], new.kernels[new_kept]
    kernel_pair = np.concatenate([base_pair[base_kept], new_pair[new_kept]])

    matching = match_kernels(base_kernels, new_kernels, kernel_pair, settings.matches)
    rows = _rows(matching, kernel_pair)
    before = Side(base_kernels, matching.row[: len(base_kernels)], len(rows))
    after = Side(new_kernels, matching.row[len(base_kernels) :], len(rows))
    pair, matched = rows["profile"].to_numpy(), before.present & after.present

    obstacles = _nothing_in_common(base, new, pairs, pair[matched])
    obstacles |= hardware_notes(base, new, pairs, limits)
    steps = (
        count_steps(base, pairs, len(new.profiles), before, pair),
        count_steps(new, {index: index for index in pairs}, len(new.profiles), after, pair),
    )
    lengths = compare_lengths(before, after, pair, steps, limits)
    varied, varies = (side.total(side.column("variable_work")) > 0 for side in (before, after))
    variable_work = np.where(after.present, varies, varied)
    may_vary = rows["input_shapes"].isna() | variable_work
    timing = measure(before, after, may_vary.to_numpy(), limits)
    columns = {
        "name": np.where(after.present, after.text("name"), before.text("name")),
        "key": np.where(after.present, after.text("key"), before.text("key")),
        "family": before.text("family"),
        "variable_work": variable_work,
        "comparable": ~np.isin(pair, list(obstacles)),
        "marks_steps": lengths.marked[pair],
        "base_calls": lengths.calls[0],
        "calls": lengths.calls[1],
        "expected_calls": lengths.expected_calls,
        "reference_us": _reference_us(before, timing.base_us, lengths.expected_calls, pair),
    }
    kernels = kernel_changes(with_columns(rows, columns), before, after, timing, limits)
    table = add_sums(kernels, limits, accepted)

    notes += [obstacles[index] for index in sorted(obstacles)]
    notes += gpu_notes(base, new, pairs, limits)
    notes += unused_renames(base.kernels, new.kernels, settings.matches)
    notes += other_filters(base.notes, settings)
    notes += length_notes(lengths.factor, lengths.steps, new.profiles)
    notes += kernel_notes(kernels, settings, limits)

    base_operators = texts(base.kernels, "operator")
    base_operators[base_kept] = np.where(
        matched[before.row],
        after.text("operator")[before.row],
        matching.operator[: base_kept.sum()],
    )
    base_rows, new_rows = np.full(len(base_kept), -1), np.full(len(new_kept), -1)
    base_rows[base_kept], new_rows[new_kept] = before.row, after.row
    return Comparison(
        table=_judged(table),
        changes=list_changes(table, new.profiles),
        notes=tuple(notes),
        pairs={
            i: Pair(old, lengths.with_strays[i], i not in obstacles) for i, old in pairs.items()
        },
        matched=np.append(matched, False)[new_rows],
        rows=new_rows,
        status=np.append(texts(kernels, "status"), np.array([None]))[new_rows],
        altered=np.append(runs_differently(before, after, timing, limits), False)[new_rows],
        base_rows=base_rows,
        base_operators=base_operators,
    )


def _pair_of(table: pd.DataFrame, pairs: Mapping[int, int]) -> Ints:
    """For each row of a table, the pair of its profile, or -1."""
    found = pd.Series(numbers(table, "profile")).map(dict(pairs))
    return np.asarray(found.fillna(-1), dtype=np.int64)


def _rows(matching: Matching, kernel_pair: Ints) -> pd.DataFrame:
    first = first_rows(matching.row)
    operator = pd.Series(matching.operator[first], dtype=object)
    shapes = pd.Series(matching.shapes[first], dtype=object)
    columns = {"operator": operator, "subject": operator, "input_shapes": shapes}
    return pd.DataFrame({"profile": kernel_pair[first], **columns})


def _nothing_in_common(
    base: Workload, new: Workload, pairs: Mapping[int, int], matched: Ints
) -> dict[int, Note]:
    strangers = set(pairs) - set(np.unique(matched).tolist()) - host_profiles(new)
    if len(matched):
        # In a pipelined job, only some ranks run the operator that --op asks for.
        before = _emptied_by_filters(base)
        strangers -= {index for index in _emptied_by_filters(new) if pairs.get(index) in before}
    return {
        index: Note("baseline-nothing-in-common", {}, "high", new.profiles[index].path)
        for index in strangers
    }


def _emptied_by_filters(workload: Workload) -> set[int]:
    launched = {index for index, profile in enumerate(workload.profiles) if profile.tasks}
    return launched - set(owners(workload.kernels).tolist())


def _reference_us(base: Side, base_us: Floats, expected_calls: Floats, pair: Ints) -> Floats:
    """The baseline's compute time, had its capture been as long as the candidate's."""
    base_us = np.nan_to_num(base_us)
    scaled, own = (group_sums(pair, base_us * calls) for calls in (expected_calls, base.calls))
    recorded = np.zeros(len(own))
    np.fmax.at(recorded, pair, base.extreme("reference_us", np.fmax))
    return np.asarray((recorded * divide(scaled, own))[pair])


def _judged(table: pd.DataFrame) -> pd.DataFrame:
    """The catalogue's metrics, in the types that every table has."""
    types = {
        name: "category" if kind == "text" else "float64"
        for name, kind in scope_kinds("change").items()
        if name in table.columns
    }
    return table[["profile", *types]].astype(types)
