"""The verdict, and the missing data that can make it incomplete."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Final

import numpy as np
import pandas as pd

from advisor.gate.captures import pipe_option
from advisor.model.comparison import REGRESSION, Comparison
from advisor.model.finding import DECLARE_COST, Finding
from advisor.model.note import Note
from advisor.model.result import Verdict
from advisor.model.rule import RuleInfo, RuleOutcome
from advisor.model.severity import RANK, SEVERITIES, Severity
from advisor.model.workload import Workload
from advisor.support import units
from advisor.support.columns import Bools, Ints, numbers, owners, texts
from advisor.support.messages import Message

_TICK_US: Final = 0.001
"""The smallest duration that an export can hold."""
_NAMED: Final = 3


def verdict(
    findings: Sequence[Finding], notes: Sequence[Note], fail_on: Severity | None
) -> Verdict:
    if fail_on is None:
        return "ungated"
    if any(finding.fails(fail_on) for finding in findings):
        return "fail"
    if any(note.hides and RANK[note.hides] >= RANK[fail_on] for note in notes):
        return "incomplete"
    return "pass"


def worst_first(notes: Iterable[Note]) -> tuple[Note, ...]:
    """The notes, with those that could hide the most severe finding first."""
    return tuple(sorted(notes, key=lambda note: -RANK[note.hides] if note.hides else 1))


def covered_kernels(
    workload: Workload,
    rules: Sequence[RuleInfo],
    decided: Callable[[int], Bools],
    comparison: Comparison | None,
    fail_on: Severity | None,
) -> Bools:
    """The kernels that a baseline or a budget could fail at this level, without counters.

    `decided` gives the kernels on which a rule, by its index, had the data to fire.
    """
    covered = np.zeros(len(workload.kernels), dtype=bool)
    for index, rule in enumerate(rules):
        if RANK[rule.fixed_severity or "high"] < RANK[fail_on or "low"]:
            continue
        if rule.id == REGRESSION and comparison:
            covered[comparison.kernels.index] |= comparison.kernels["matched"].to_numpy()
        elif rule.is_budget:
            covered |= decided(index)
    return covered


def coverage_notes(
    workload: Workload, covered: Bools, worst_ranks: Callable[[Ints], Ints]
) -> Iterator[Note]:
    """Notes on the kernels and cores that lack the times or ratios to be judged.

    `covered` marks the kernels that a baseline or a budget holds to account. `worst_ranks` tells
    how severe a finding each of some kernels could hide.
    """
    kernels, cores, count = workload.kernels, workload.cores, len(workload.profiles)
    owner, time, places = owners(kernels), numbers(kernels, "total_us"), texts(kernels, "runs_on")
    # A launch without a duration could have taken any time.
    shortest = np.fmin(numbers(kernels, "min_us"), numbers(kernels, "duration_us"))
    untimed = (shortest < _TICK_US) & (places != "other")

    on_cores = ~np.isin(places, ["ai_cpu", "other", "simulator"])
    unseen = on_cores & ~covered & (numbers(kernels, "unseen_us") >= time)
    hidden = np.zeros(len(kernels), dtype=np.int64)
    if unseen.any():
        hidden[unseen] = worst_ranks(np.flatnonzero(unseen))
    # Where nothing at all was seen, the capture is of the wrong kind, whatever its kernels' size.
    hidden[unseen & ~np.isin(owner, owner[on_cores & ~unseen])] = RANK["high"]

    core_owner = owners(cores)
    piped = (numbers(cores, "limiting_ratio") > 0) & (numbers(cores, "scalar_ratio") >= 0)
    only_blank_cores = np.setdiff1d(core_owner, np.union1d(owner, core_owner[piped]))
    for index, profile in enumerate(workload.profiles):
        label, here = profile.path if count > 1 else None, owner == index
        if (here & untimed).any():
            operators = _operators(workload, here & untimed)
            yield Note("no-durations", {"operators": operators}, "high", label)
        if (worst := hidden[here & ~untimed].max(initial=0)) > RANK["info"]:
            args = {
                "share": units.percent(time[here & unseen].sum() / time[here].sum()),
                "operators": _operators(workload, here & (hidden == worst)),
                "option": pipe_option(profile),
            }
            yield Note("no-pipe-ratios", args, SEVERITIES[worst], label)
        if index in only_blank_cores:
            yield Note("no-core-ratios", {"option": pipe_option(profile)}, "high", label)


def lower_bound_notes(workload: Workload, budgeted: Callable[[], Bools]) -> Iterator[Note]:
    """A note if a budget was held against a simulated time that is only a lower bound."""
    bounded = texts(workload.kernels, "timed_by") == "instructions"
    if bounded.any() and (rows := bounded & budgeted()).any():
        yield Note("budget-lower-bound", {"operators": _operators(workload, rows)}, "high")


def _operators(workload: Workload, rows: Bools) -> str:
    """The costliest few of these kernels' operators."""
    order = np.argsort(-numbers(workload.kernels, "total_us")[rows], kind="stable")
    names = list(dict.fromkeys(texts(workload.kernels, "operator")[rows][order]))
    return ", ".join(names if len(names) <= _NAMED else [*names[:_NAMED], "..."])


def idle_selection_notes(workload: Workload, judged: set[int]) -> Iterator[Note]:
    """A note for each kind of input on which no rule could run. Ranks stand in for each other.

    `judged` has the profiles on which some rule could run.
    """
    on_npu = {*owners(workload.kernels).tolist(), *owners(workload.cores).tolist()}
    filled = {index for table in workload.tables.values() for index in owners(table).tolist()}
    kinds = {i: None if i in on_npu else workload.profiles[i].kind for i in sorted(filled)}
    checked = {kinds[index] for index in judged}
    # Where the input itself is at fault, its own note gives better advice.
    faulty = {note.profile for note in workload.notes if note.hides == "high"}
    for index, kind in kinds.items():
        label = workload.profiles[index].path if len(workload.profiles) > 1 else None
        if kind not in checked and label not in faulty:
            yield Note("no-rule-ran", {}, "high", label)


def open_severity_notes(hits: pd.DataFrame, rules: Sequence[RuleInfo]) -> Iterator[Note]:
    """A note for each rule whose findings would be more severe if missing data turned out badly."""
    is_open = hits["gates"].to_numpy() & (numbers(hits, "at_worst") > numbers(hits, "severity"))
    if is_open.any():
        worst = hits[is_open].groupby("rule")["at_worst"].max()
        for index, rank in zip(worst.index, worst, strict=True):
            yield Note("severity-open", {"rule": rules[index].id}, SEVERITIES[rank])


def doubt_notes(findings: Sequence[Finding]) -> Iterator[Note]:
    """A note for each subject with a grave doubt, which names the capture that settles it."""
    doubted = [one for one in findings if one.gates and one.could_be]
    seen = set()
    for finding in sorted(doubted, key=lambda one: -RANK[one.could_be or "info"]):
        if finding.settled_by and finding.subject not in seen:
            seen.add(finding.subject)
            option = finding.settled_by.option
            step = "declare" if option == DECLARE_COST else "capture"
            way = Message(f"advice.{step}", {"option": option})
            args: dict[str, str | Message] = {
                "operator": finding.subject,
                "rule": finding.rule,
                "option": option,
                "way": way,
            }
            yield Note("grave-doubt", args, finding.could_be)


def rule_notes(outcomes: Sequence[RuleOutcome]) -> Iterator[Note]:
    """Notes on rules that could not run, and on budgets that lacked data or matched nothing."""
    for outcome in outcomes:
        if outcome.error:
            yield Note("rule-error", {"rule": outcome.id, "error": outcome.error}, "high")
    for budget in (outcome for outcome in outcomes if outcome.rule.is_budget):
        args, hides = {"budget": budget.rule.variant}, budget.rule.fixed_severity
        if budget.unchecked:
            yield Note("budget-unmeasured", {**args, "missing": ", ".join(budget.missing)}, hides)
        elif not budget.checked:
            yield Note("budget-unmatched", args, hides)


def regression_off_notes(rules: Sequence[RuleInfo], comparison: Comparison | None) -> list[Note]:
    """A note where there is a baseline, but not the rule that fails on slowdowns."""
    is_off = comparison and not any(rule.id == REGRESSION for rule in rules)
    return [Note("baseline-regression-off")] if is_off else []
