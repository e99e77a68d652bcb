"""The verdict of a suite: each case has its own, and the worst decides."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Final, TypeVar

from advisor.gate.verdict import verdict, worst_first
from advisor.model.comparison import Total, add_totals
from advisor.model.finding import Finding
from advisor.model.note import Note
from advisor.model.result import Case, OperatorTime, Result, Unchecked
from advisor.model.rule import RuleOutcome
from advisor.model.settings import Budget, Settings, Waiver
from advisor.model.severity import RANK
from advisor.model.workload import Workload
from advisor.support.globs import names_case

T = TypeVar("T")

_OF_THE_SUITE: Final = (
    "budget-unmatched",
    "waiver-unused",
    "waiver-expired",
    "baseline-match-unused",
)
"""Notes on settings that met nothing. In a suite they need to meet something in one case only."""
_TELLING_STATUS: Final = ("error", "fired", "missing-data", "passed", "not-applicable")


def as_case(case: Case) -> Case:
    """The case with its name on all that was found, and without the notes that are the suite's."""
    result, name = case.result, case.name
    notes = tuple(replace(n, case=name) for n in result.notes if n.code not in _OF_THE_SUITE)
    result = replace(
        result,
        verdict=verdict(result.findings, notes, result.settings.fail_on),
        findings=tuple(_in_case(one, name) for one in result.findings),
        notes=notes,
        changes=tuple(replace(one, case=name) for one in result.changes),
        fixed=tuple(replace(one, case=name) for one in result.fixed),
    )
    return replace(case, result=result)


def _in_case(finding: Finding, case: str) -> Finding:
    def own(fingerprint: str) -> str:
        text = f"{case}\0{fingerprint}".encode(errors="backslashreplace")
        return hashlib.sha256(text).hexdigest()[:32]

    cause = finding.folded_under and own(finding.folded_under)
    return replace(finding, case=case, fingerprint=own(finding.fingerprint), folded_under=cause)


def unused_notes(
    cases: Sequence[Case], budgets: Mapping[str, Budget], settings: Settings
) -> Iterator[Note]:
    """Notes on the budgets (by variant), waivers and matches that met nothing in any case."""
    judged = [case for case in cases if case.result.rules]
    met = {
        one.rule.variant for c in judged for one in c.result.rules if one.checked or one.unchecked
    }
    whole = not settings.cases and all(c.status not in ("missing", "unreadable") for c in cases)
    named = {*settings.cases, *(case.name for case in judged)} if judged else set()
    for variant, budget in budgets.items():
        # What it names may be in a case that was not judged.
        if variant not in met and (whole or _lies_within(budget.case, named)):
            yield Note("budget-unmatched", {"budget": variant}, budget.severity)
    for waiver in settings.waivers:
        covered = [c for c in judged if waiver.case is None or names_case(waiver.case, c.name)]
        idle = [_idle_note(waiver, case.result) for case in covered]
        if idle and idle[0] and all(idle) and (whole or idle[0].code == "waiver-expired"):
            yield replace(idle[0], case=waiver.case)
        elif whole and not covered:
            yield _unused(waiver)
    compared = [case.result.notes for case in cases if case.status == "compared"]
    for note in compared[0] if compared and whole else ():
        if note.code == "baseline-match-unused" and all(_has(notes, note) for notes in compared):
            yield note


def _lies_within(glob: str | None, globs: Iterable[str]) -> bool:
    """Whether one of the globs names all that this one does, as `add` does for `add/*`."""
    return glob is not None and any(names_case(one, f"{glob}/*") for one in globs)


def _has(notes: Iterable[Note], match: Note) -> bool:
    return any(one.code == match.code and one.args["old"] == match.args["old"] for one in notes)


def _idle_note(waiver: Waiver, result: Result) -> Note | None:
    own = {"rule": waiver.rule, "operator": waiver.operator}.items()
    idle = (note for note in result.notes if note.code.startswith("waiver-"))
    return next((note for note in idle if own <= note.args.items()), None)


def _unused(waiver: Waiver) -> Note:
    args = {"rule": waiver.rule, "operator": waiver.operator}
    return Note("waiver-unused", args, case=waiver.case)


def outside_suite(result: Result, budgets: Mapping[str, Budget], settings: Settings) -> Result:
    """The result with notes on the budgets and waivers that name a case, where there is none."""
    notes = [
        *result.notes,
        *(
            Note("budget-unmatched", {"budget": v}, b.severity)
            for v, b in budgets.items()
            if b.case
        ),
        *(_unused(waiver) for waiver in settings.waivers if waiver.case),
    ]
    decided = verdict(result.findings, notes, settings.fail_on)
    return replace(result, verdict=decided, notes=worst_first(notes), settings=settings)


def joined(
    cases: Sequence[Case],
    notes: Sequence[Note],
    workload: Workload,
    operators: tuple[OperatorTime, ...],
    settings: Settings,
    command: str,
) -> Result:
    """The result of the suite. `notes` are those on the suite as a whole."""
    results = [case.result for case in cases]
    findings = _ranked(results)
    notes = [*notes, *_all(one.notes for one in results)]
    changes = _all(one.changes for one in results)
    worst = max(results, key=lambda one: one.saving_us)
    return Result(
        verdict=verdict(findings, notes, settings.fail_on),
        findings=tuple(findings),
        rules=_outcomes(_all(one.rules for one in results)),
        notes=worst_first(notes),
        unchecked=_unchecked(_all(one.unchecked for one in results)),
        operators=operators,
        saving_us=worst.saving_us,
        saving_share=worst.saving_share,
        workload=workload,
        settings=settings,
        command=command,
        baseline=_all(one.baseline for one in results),
        changes=tuple(sorted(changes, key=lambda change: -(change.added_us or 0))),
        total=_total(cases),
        fixed=_all(one.fixed for one in results),
        explanations=_all(one.explanations for one in results),
        cases=tuple(cases),
        steps=_all(one.steps for one in results),
        step_share=worst.step_share,
    )


def _total(cases: Sequence[Case]) -> Total | None:
    """The total of the cases that were compared. It says little if some did not run."""
    total = add_totals(case.result.total for case in cases)
    lacking = any(case.status in ("missing", "unreadable") for case in cases)
    return replace(total, conclusive=False) if total and lacking else total


def _ranked(results: Sequence[Result]) -> list[Finding]:
    """By the share of their own case, so that a small case matters as much as a large one."""
    if len(results) == 1:
        return list(results[0].findings)
    keyed = []
    for result in results:
        shares: dict[tuple[bool, int], float] = {}
        # Each case keeps its own order, in which a finding without a saving can lead.
        for place, finding in reversed(list(enumerate(result.findings))):
            level = not finding.gates, -RANK[finding.severity]
            shares[level] = max(shares.get(level, 0), finding.saving_share or 0)
            keyed.append(((*level, -shares[level], place), finding))
    return [finding for _, finding in sorted(keyed, key=lambda pair: pair[0])]


def _all(parts: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple(chain.from_iterable(parts))


def _distinct(parts: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(parts)))


def _outcomes(outcomes: Iterable[RuleOutcome]) -> tuple[RuleOutcome, ...]:
    """Each rule's outcome over all cases."""
    by_rule: dict[tuple[str, str], list[RuleOutcome]] = {}
    for one in outcomes:
        by_rule.setdefault((one.id, one.rule.variant), []).append(one)
    return tuple(
        replace(
            min(some, key=lambda one: _TELLING_STATUS.index(one.status)),
            checked=sum(one.checked for one in some),
            unchecked=sum(one.unchecked for one in some),
            missing=_distinct(one.missing for one in some),
            needs=_distinct(one.needs for one in some),
        )
        for some in by_rule.values()
    )


def _unchecked(items: Iterable[Unchecked]) -> tuple[Unchecked, ...]:
    """For each group, the rules that lacked it in any case."""
    by_group: dict[str, list[Unchecked]] = {}
    for one in items:
        by_group.setdefault(one.group, []).append(one)
    return tuple(
        replace(
            max(some, key=lambda one: bool(one.option)),
            rules=_distinct(o.rules for o in some),
            profiles=_distinct(o.profiles for o in some) if all(o.profiles for o in some) else (),
        )
        for some in by_group.values()
    )
