"""Judges each case of a suite on its own, and joins what was found."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np
import pandas as pd
from msgspec import structs

from advisor.engine.rule import Rule
from advisor.gate import suite as gate
from advisor.gate.findings import operator_times
from advisor.gate.verdict import verdict, worst_first
from advisor.model.note import Note
from advisor.model.result import Case, CaseStatus, Result
from advisor.model.settings import Budget, Settings, Waiver
from advisor.model.workload import Workload
from advisor.pipeline.cases import Cases, some_names
from advisor.pipeline.load import Loaded
from advisor.runs.cases import TOP
from advisor.support.columns import owners, with_columns
from advisor.support.globs import names_case
from advisor.support.text import natural_order


class Judge(Protocol):
    def __call__(
        self,
        workload: Workload,
        baseline: Workload | None,
        rules: Sequence[Rule],
        settings: Settings,
        command: str,
        cases: int,
        /,
    ) -> Result: ...


def judge_cases(
    new: Cases,
    base: Cases | None,
    rules: Sequence[Rule],
    settings: Settings,
    command: str,
    judge: Judge,
) -> Result:
    """The result of a suite, or of the one benchmark that is no suite."""
    before = base.loaded if base else {}
    names = sorted({*new.loaded, *before}, key=lambda name: (natural_order(name), name))
    if new.is_suite:
        names = [n for n in names if not _filtered_out(new.loaded.get(n), before.get(n))]

    def judged(name: str) -> Case:
        case, after = name if new.is_suite else None, new.loaded.get(name)
        waivers = tuple(one for one in settings.waivers if _holds_in(one, case))
        own = structs.replace(settings, waivers=waivers)
        earlier = before[name].workload(own) if name in before else None
        if after is None or not any(one.tables for one in after.summaries):
            workload = after.workload(own) if after else Workload((), {}, (_missing(name),))
            return Case(
                name,
                "unreadable" if after else "missing",
                _unjudged(workload, earlier, own, command),
            )
        workload = after.workload(own)
        status: CaseStatus = "compared" if earlier else "new" if base else "checked"
        if earlier and not any(one.tables for one in before[name].summaries):
            gap = Note("case-baseline-unreadable", {}, "high")
            workload, earlier = replace(workload, notes=(*workload.notes, gap)), None
        chosen = [rule for rule in rules if not rule.budget or _holds_in(rule.budget, case)]
        return Case(name, status, judge(workload, earlier, chosen, own, command, len(names)))

    cases = [judged(name) for name in names]
    budgets = {rule.variant: rule.budget for rule in rules if rule.budget}
    if not new.is_suite:
        return gate.outside_suite(cases[0].result, budgets, settings)
    notes = [*new.notes, *_renamed_notes(cases), *gate.unused_notes(cases, budgets, settings)]
    cases = [gate.as_case(case) for case in cases]
    workload = joined_workload({case.name: case.result.workload for case in cases}, new)
    return gate.joined(cases, notes, workload, operator_times(workload), settings, command)


def _holds_in(entry: Waiver | Budget, case: str | None) -> bool:
    return entry.case is None or names_case(entry.case, case)


def _filtered_out(*sides: Loaded | None) -> bool:
    """Whether --op or --exclude-op leave nothing of a case, on any side that has it."""
    return all(
        "kernel" in one.tables
        and not len(one.tables["kernel"])
        and not any(note.hides for note in one.notes)
        for side in filter(None, sides)
        for one in side.summaries
    )


def _missing(name: str) -> Note:
    return Note("baseline-no-suite" if name == TOP else "case-missing", {}, "high")


def _renamed_notes(cases: Sequence[Case]) -> Iterator[Note]:
    """A note where the sides share no case, as when one of them is a folder within the suite."""
    missing, new = ([one.name for one in cases if one.status == s] for s in ("missing", "new"))
    if new and missing and missing != [TOP] and len(new) + len(missing) == len(cases):
        yield Note("cases-all-new", {"new": some_names(new), "old": some_names(missing)}, "high")


def _unjudged(
    workload: Workload, baseline: Workload | None, settings: Settings, command: str
) -> Result:
    """The result of a case that has nothing to judge."""
    notes = workload.notes
    if not any(note.hides == "high" for note in notes):
        notes += (Note("no-rule-ran", {}, "high"),)
    return Result(
        verdict=verdict((), notes, settings.fail_on),
        findings=(),
        rules=(),
        notes=worst_first(notes),
        unchecked=(),
        operators=(),
        saving_us=0.0,
        saving_share=None,
        workload=workload,
        settings=settings,
        command=command,
        baseline=baseline.profiles if baseline else (),
    )


def joined_workload(workloads: Mapping[str, Workload], cases: Cases) -> Workload:
    """The profiles of all cases, end to end."""
    parts: dict[str, list[pd.DataFrame]] = {}
    firsts: dict[str, list[int]] = {}
    count = 0
    for workload in workloads.values():
        for scope, rows in workload.tables.items():
            parts.setdefault(scope, []).append(rows)
            firsts.setdefault(scope, []).append(count)
        count += len(workload.profiles)
    tables = {}
    for scope, frames in parts.items():
        rows = pd.concat([one for one in frames if len(one)] or frames, ignore_index=True)
        profile = owners(rows) + np.repeat(firsts[scope], [len(one) for one in frames])
        tables[scope] = with_columns(rows, {"profile": profile})
    notes = (replace(note, case=name) for name, one in workloads.items() for note in one.notes)
    profiles = tuple(profile for one in workloads.values() for profile in one.profiles)
    return Workload(profiles, tables, (*cases.notes, *notes), cases.account)


def case_workload(suite: Workload, case: Case) -> Workload:
    """The workload of a case, with its rows from the tables of the suite."""
    own = [index for index, one in enumerate(suite.profiles) if one.case == case.name]
    tables = {}
    for scope in case.result.workload.tables:
        rows = suite.tables[scope]
        tables[scope] = rows = rows[np.isin(owners(rows), own)].reset_index(drop=True)
        rows["profile"] -= own[0]
    return replace(case.result.workload, tables=tables)
