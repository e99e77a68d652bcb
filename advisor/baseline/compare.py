"""Compares two workloads, or the cases of two suites, every pair of profiles at once."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, Final, TypeVar

import numpy as np
import pandas as pd
from msgspec import Struct, structs

from advisor.baseline.changes import kernel_changes, runs_differently
from advisor.baseline.file import other_filters
from advisor.baseline.fused import OwnTimes, absorbed_us, longer_wait_us, own_times, waiting_notes
from advisor.baseline.gone import gone_work
from advisor.baseline.gpu_rates import gpu_notes
from advisor.baseline.length import Lengths, compare_lengths, count_steps
from advisor.baseline.match import incomparable_pairs, match_kernels, pair_profiles
from advisor.baseline.noise import kernel_scatter, measure
from advisor.baseline.notes import kernel_notes, length_notes, profile_noise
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
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.stack import Stack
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

_Paired = TypeVar("_Paired", Pair, StepChange)

_TEST_PROFILE: Final = Profile("test", "table", 1, 0, Chip(), Facts())


class Comparisons(Struct, frozen=True):
    """The comparison of each case, and that of all their profiles together."""

    parts: Sequence[Comparison]
    whole: Comparison


class _Case(Struct, frozen=True):
    """The two sides of one case."""

    base: Workload
    new: Workload
    base_first: int
    """The index that the baseline's first profile has among those of all cases."""
    first: int
    pairs: Mapping[int, int]
    """By the case's own indexes."""
    unpaired: Sequence[Note]

    @property
    def profiles(self) -> range:
        """The candidate's, among those of all cases."""
        return range(self.first, self.first + len(self.new.profiles))

    def incomparable(self, matched: Ints, limits: Thresholds) -> dict[int, Note]:
        own = matched[(matched >= self.first) & (matched < self.profiles.stop)] - self.first
        found = incomparable_pairs(self.base, self.new, self.pairs, own, limits)
        return {self.first + index: note for index, note in found.items()}

    def notes(
        self,
        incomparable: Mapping[int, Note],
        lengths: Lengths,
        settings: Settings,
        limits: Thresholds,
    ) -> Iterator[Note]:
        """The notes on its profiles, as opposed to those on the changes of its kernels."""
        base, new, own = self.base, self.new, np.array(self.profiles, dtype=np.int64)
        for note in base.notes:
            if note.hides:  # what the baseline lacks could hide a regression just as well
                yield replace(note, profile=f"--baseline {note.profile or base.profiles[0].path}")
        yield from self.unpaired
        yield from (incomparable[index] for index in self.profiles if index in incomparable)
        yield from gpu_notes(base, new, self.pairs, limits)
        yield from unused_notes(base.kernels, new.kernels, settings.matches)
        yield from other_filters(base.notes, settings)
        steps = lengths.steps[0][own], lengths.steps[1][own]
        yield from length_notes(lengths.factor[own], steps, new.profiles)

    def own(self, by_profile: Mapping[int, _Paired]) -> dict[int, _Paired]:
        """Its entries, with the indexes that its profiles have in the case."""
        return {
            index - self.first: replace(one, base=one.base - self.base_first)
            for index, one in by_profile.items()
            if index in self.profiles
        }


def compare(
    base: Workload,
    new: Workload,
    settings: Settings,
    rule: RegressionRule,
    cases: int = 1,
) -> Comparison:
    """`compare_each` for one case."""
    return compare_each(Stack.of([base]), Stack.of([new]), settings, rule, (), cases).whole


def compare_each(
    bases: Stack,
    news: Stack,
    settings: Settings,
    rule: RegressionRule,
    waived: Sequence[str],
    cases: int,
) -> Comparisons:
    """The change of each kernel. A pair of profiles goes by the index of the candidate's.

    `waived` has globs on the operators whose regressions are accepted. `cases` is how many such
    comparisons decide the verdict together.
    """
    limits = {**thresholds(settings), **rule.params}
    base, new = bases.whole, news.whole
    each = [
        _Case(before, after, base_first, first, *pair_profiles(before, after))
        for before, after, base_first, first in zip(
            bases.parts, news.parts, bases.firsts, news.firsts, strict=True
        )
    ]
    pairs = {one.first + i: one.base_first + old for one in each for i, old in one.pairs.items()}
    kernels = paired_kernels(base, new, pairs)
    kernels, rows = match_kernels(kernels, settings.matches, news.rows(owners(kernels)))
    kernels["scatter"] = kernel_scatter(kernels, limits)
    sides = summarise_sides(as_one_launch(kernels), len(rows))
    own = own_times(*sides, rows["paired_with"].notna().to_numpy(), limits)
    before, after = own.sides
    pair, matched = rows["profile"].to_numpy(), is_present(before) & is_present(after)
    aside = _only_makes_inputs(before, after, pair)
    shared = pair[matched & ~aside]
    incomparable = {i: note for one in each for i, note in one.incomparable(shared, limits).items()}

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
    rows["longer_wait_us"] = longer_wait_us(rows, own)
    rows["profile_noise"] = profile_noise(rows, limits)
    not_whole, notes = set[int](), []
    for one, own_rows in zip(each, news.split(rows), strict=True):
        cut, gone_notes = gone_work(own_rows, limits)
        not_whole |= {one.first + index for index in cut}
        notes.append(
            (
                *one.notes(incomparable, lengths, settings, limits),
                *gone_notes,
                *waiting_notes(own_rows),
                *kernel_notes(own_rows, settings, rule, limits, cases),
            )
        )
    totals = profile_totals(rows[~aside], not_whole | incomparable.keys(), limits)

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
    waits, step_parts = _device_changes(base, news, paired, own, pair, limits)
    changes = list_changes(rows, (base.kernels, new.kernels), shown, news, limits)
    whole = Comparison(
        table=_change_table(
            pd.concat([add_sums(rows, rule, limits, waived), *waits], ignore_index=True)
        ),
        changes=tuple(chain.from_iterable(changes)),
        notes=tuple(chain.from_iterable(notes)),
        pairs=paired,
        kernels=by_kernel[is_new],
        base_kernels=by_kernel[~is_new],
        steps=step_parts,
    )
    if len(each) == 1:
        return Comparisons([whole], whole)
    places = news.places(owners(whole.table))
    fields = zip(
        each,
        news.split(whole.table),
        changes,
        notes,
        _kernels_of_each(whole.kernels, news, places),
        _kernels_of_each(whole.base_kernels, bases, places),
        strict=True,
    )
    parts = [
        Comparison(table, listed, said, one.own(paired), after, before, one.own(step_parts))
        for one, table, listed, said, after, before in fields
    ]
    return Comparisons(parts, whole)


def _kernels_of_each(kernels: pd.DataFrame, side: Stack, places: Ints) -> list[pd.DataFrame]:
    """`Comparison.kernels` of one side, for each case. `places` numbers the rows of each case."""
    position, owner = kernels.index.to_numpy(), owners(side.whole.kernels)
    own = kernels.assign(row=places[kernels["row"]]).set_axis(side.places(owner)[position])
    return [own.take(rows) for rows in side.rows(owner[position])]


def _device_changes(
    base: Workload,
    news: Stack,
    pairs: Mapping[int, Pair],
    own: OwnTimes,
    pair: Ints,
    limits: Thresholds,
) -> tuple[list[pd.DataFrame], dict[int, StepChange]]:
    """The `change` rows of longer waiting, and the parts of a model's step."""
    new, case = news.whole, news.part_of
    devices = new.table("device")

    def in_cases_of(chosen: Bools) -> Bools:
        """For each profile, whether its case has one of these devices."""
        return np.isin(case, case[owners(devices)[chosen]])

    in_model = in_cases_of(numbers(devices, "whole_model") == 1)
    waits = in_model | in_cases_of(numbers(devices, "fused_wait_us") > 0)
    if not waits.any():
        return [], {}
    usable = {index: one for index, one in pairs.items() if one.comparable and waits[index]}
    runs = paired_devices(new, base, usable, limits)
    before_us, after_us = (
        np.bincount(pair, us, len(new.profiles)).astype(float)[owners(devices)]
        for us in own.more_wait_us
    )
    runs = structs.replace(
        runs, own=with_more_wait(runs.own, after_us), other=with_more_wait(runs.other, before_us)
    )
    steps = {index: one for index, one in step_changes(runs).items() if in_model[index]}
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
