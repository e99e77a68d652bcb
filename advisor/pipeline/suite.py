"""Gives each case of a suite the result that it has on its own, and joins what was found."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Final, Protocol

import numpy as np
from msgspec import Struct, structs

from advisor.engine.evidence import MAX_EXPLAINED_KERNELS
from advisor.engine.loading import select_rules
from advisor.engine.rule import Rule
from advisor.gate import suite as gate
from advisor.gate.operators import operator_times
from advisor.gate.verdict import verdict, worst_first
from advisor.model.note import Note
from advisor.model.result import Case, CaseStatus, Result
from advisor.model.settings import Budget, Settings, Waiver
from advisor.model.stack import Stack
from advisor.model.workload import Workload
from advisor.pipeline.cases import Cases, some_names
from advisor.pipeline.load import Loaded, Progress, workloads
from advisor.runs.cases import TOP
from advisor.support.columns import matches_glob, numbers, owners
from advisor.support.globs import names_case
from advisor.support.text import natural_order

_BATCH: Final = 50
"""Cases that are derived and judged together, and that one worker takes at a time."""
_BATCH_ROWS: Final = 5000
"""Larger tables gain nothing from company, and joining them would cost memory."""


class Judge(Protocol):
    def __call__(
        self,
        candidates: Sequence[Workload],
        baselines: Sequence[Workload],
        rules: Sequence[Rule],
        settings: Settings,
        command: str,
        cases: int,
        /,
    ) -> list[Result]: ...


class _Sides(Struct, frozen=True):
    """One case, as each side has it."""

    name: str
    new: Loaded | None
    base: Loaded | None

    @property
    def rows(self) -> int:
        summaries = (one for side in (self.new, self.base) if side for one in side.summaries)
        return sum(len(table) for one in summaries for table in one.tables.values())


class _Trial(Struct, frozen=True):
    """One case, with the rules and the settings that hold in it."""

    name: str
    status: CaseStatus
    new: Workload
    base: Workload | None
    rules: Sequence[Rule]
    settings: Settings

    @property
    def terms(self) -> object:
        """What cases must share to be judged together."""
        chosen = tuple(map(id, (*self.rules, *self.settings.waivers)))
        return self.base is None, self.settings.explain, chosen


class _Job(Struct, frozen=True):
    """What all cases of a check share. It can be sent to another process."""

    judge: Judge
    command: str
    count: int
    is_suite: bool
    has_baseline: bool
    explained: Collection[str]
    """The cases that --explain is for."""

    def in_worker(self, batch: Sequence[_Sides], settings: Settings) -> list[Case]:
        return self.judged(batch, select_rules(settings), settings)

    def judged(
        self, batch: Sequence[_Sides], rules: Sequence[Rule], settings: Settings
    ) -> list[Case]:
        loaded = [side for sides in batch for side in (sides.new, sides.base) if side]
        derived = iter(workloads(loaded, settings))
        cases: dict[str, Case] = {}
        alike: dict[object, list[_Trial]] = {}
        for one in batch:
            new, base = (next(derived) if side else None for side in (one.new, one.base))
            if isinstance(found := self._trial(one.name, new, base, rules, settings), Case):
                cases[one.name] = found
            else:
                alike.setdefault(found.terms, []).append(found)
        for trials in alike.values():
            news, bases = [one.new for one in trials], [one.base for one in trials if one.base]
            first = trials[0]
            results = self.judge(news, bases, first.rules, first.settings, self.command, self.count)
            for trial, result in zip(trials, results, strict=True):
                cases[trial.name] = Case(trial.name, trial.status, result)
        return [cases[one.name] for one in batch]

    def _trial(
        self,
        name: str,
        new: Workload | None,
        base: Workload | None,
        rules: Sequence[Rule],
        settings: Settings,
    ) -> _Trial | Case:
        """What to judge of a case, or its result if there is nothing."""
        case = name if self.is_suite else None
        waivers = tuple(one for one in settings.waivers if _holds_in(one, case))
        explain = settings.explain if name in self.explained else None
        settings = structs.replace(settings, waivers=waivers, explain=explain)
        if new is None:
            missing = Workload((), {}, (_missing(name),))
            return Case(name, "missing", _unjudged(missing, base, settings, self.command))
        if case and _is_lost(new):
            return Case(name, "unreadable", _unjudged(new, base, settings, self.command))
        status: CaseStatus = "compared" if base else "new" if self.has_baseline else "checked"
        if case and base and _is_lost(base):
            gap = Note("case-baseline-unreadable", {}, "high")
            new, base = replace(new, notes=(*new.notes, gap)), None
        chosen = [rule for rule in rules if not rule.budget or _holds_in(rule.budget, case)]
        if not chosen:
            idle = replace(new, notes=(*new.notes, Note("no-rule-ran", {}, "high")))
            return Case(name, status, _unjudged(idle, base, settings, self.command))
        return _Trial(name, status, new, base, chosen, settings)


def judge_cases(
    new: Cases,
    base: Cases | None,
    rules: Sequence[Rule],
    settings: Settings,
    command: str,
    judge: Judge,
    progress: Progress,
) -> Result:
    """The result of a suite, or of the one benchmark that is no suite."""
    before = base.loaded if base else {}
    names = sorted({*new.loaded, *before}, key=lambda name: (natural_order(name), name))
    sides = [_Sides(name, new.loaded.get(name), before.get(name)) for name in names]
    if new.is_suite:
        sides = [one for one in sides if any(s and not s.filtered_out for s in (one.new, one.base))]
    job = _Job(
        judge, command, len(sides), new.is_suite, base is not None, _explained(new, settings)
    )
    cases = _judged_in_batches(job, sides, rules, settings, progress)
    budgets = {rule.variant: rule.budget for rule in rules if rule.budget}
    if not new.is_suite:
        return gate.outside_suite(cases[0].result, budgets, settings)
    notes = [*new.notes, *_renamed_notes(cases), *gate.unused_notes(cases, budgets, settings)]
    cases = [gate.as_case(case) for case in cases]
    workload = joined_workload({case.name: case.result.workload for case in cases}, new)
    result = gate.joined(cases, notes, workload, operator_times(workload), settings, command)
    costliest = sorted(
        result.explanations, key=lambda one: -float(one.metrics.get("total_us") or 0)
    )
    return replace(result, explanations=tuple(costliest[:MAX_EXPLAINED_KERNELS]))


def _judged_in_batches(
    job: _Job,
    sides: Sequence[_Sides],
    rules: Sequence[Rule],
    settings: Settings,
    progress: Progress,
) -> list[Case]:
    batches = list(_batches(sides))
    done: dict[int, list[Case]] = {}
    if settings.jobs > 1 and len(batches) > 1:
        from advisor.pipeline.parallel import run_in_processes

        with closing(run_in_processes(job.in_worker, batches, settings)) as finished:
            for at, cases in finished:
                done[at] = cases
                progress(len(done) / len(batches))
    for at, batch in enumerate(batches):
        if at not in done:  # also what a lost worker left
            done[at] = job.judged(batch, rules, settings)
            progress(len(done) / len(batches))
    return [case for at in sorted(done) for case in done[at]]


def _batches(sides: Sequence[_Sides]) -> Iterator[list[_Sides]]:
    batch, rows = list[_Sides](), 0
    for one in sides:
        if batch and (len(batch) == _BATCH or rows + one.rows > _BATCH_ROWS):
            yield batch
            batch, rows = [], 0
        batch.append(one)
        rows += one.rows
    if batch:
        yield batch


def _explained(cases: Cases, settings: Settings) -> Collection[str]:
    """The cases with the costliest kernels that --explain names. With none, any may refuse it."""
    time_us: Counter[str] = Counter()
    for name, case in cases.loaded.items() if settings.explain else ():
        for rows in (one.tables["kernel"] for one in case.summaries if "kernel" in one.tables):
            by_operator, by_name = (
                matches_glob(rows, column, str(settings.explain)) for column in ("operator", "name")
            )
            if (asked := by_operator | by_name).any():
                time_us[name] += int(np.nansum(numbers(rows, "total_us")[asked]))
    return [name for name, _ in time_us.most_common(MAX_EXPLAINED_KERNELS)] or list(cases.loaded)


def _is_lost(workload: Workload) -> bool:
    """Whether it has nothing to judge, and a note that says why."""
    return not workload.tables and any(note.hides == "high" for note in workload.notes)


def _holds_in(entry: Waiver | Budget, case: str | None) -> bool:
    return entry.case is None or names_case(entry.case, case)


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


def joined_workload(by_name: Mapping[str, Workload], cases: Cases) -> Workload:
    """The profiles of all cases, end to end."""
    notes = (replace(note, case=name) for name, one in by_name.items() for note in one.notes)
    whole = Stack.of(list(by_name.values())).whole
    return replace(whole, notes=(*cases.notes, *notes), account=cases.account)


def case_workload(suite: Workload, case: Case) -> Workload:
    """The workload of a case, with its rows from the tables of the suite."""
    own = [index for index, one in enumerate(suite.profiles) if one.case == case.name]
    tables = {}
    for scope in case.result.workload.tables:
        rows = suite.tables[scope]
        tables[scope] = rows = rows[np.isin(owners(rows), own)].reset_index(drop=True)
        rows["profile"] -= own[0]
    return replace(case.result.workload, tables=tables)
