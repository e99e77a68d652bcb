"""What the gate could not see."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from advisor.gate.hits import Hits
from advisor.gate.unchecked import pipe_option
from advisor.model.note import Note
from advisor.model.rule import RuleOutcome
from advisor.model.severity import RANK, SEVERITIES
from advisor.model.workload import Workload
from advisor.support import units
from advisor.support.columns import Bools, Ints, group_sums, numbers, owners, texts

_TICK_US = 0.001
"""The smallest duration that an export can hold."""
_NAMED = 3


def coverage_notes(
    workload: Workload, covered: Bools, worst_ranks: Callable[[Ints], Ints]
) -> Iterator[Note]:
    """`covered` marks the kernels that a baseline or a budget holds to account.

    `worst_ranks` tells how grave a finding each of some kernels could hide.
    """
    kernels, cores, count = workload.kernels, workload.cores, len(workload.profiles)
    owner, time, places = owners(kernels), numbers(kernels, "total_us"), texts(kernels, "runs_on")
    # A launch without a duration could have taken any time.
    shortest = np.fmin(numbers(kernels, "min_us"), numbers(kernels, "duration_us"))
    untimed = (shortest < _TICK_US) & (places != "other")

    on_cores = ~np.isin(places, ["ai_cpu", "other"])
    unseen = on_cores & ~covered & (numbers(kernels, "unseen_us") >= time)
    hidden = np.zeros(len(kernels), dtype=np.int64)
    if unseen.any():
        hidden[unseen] = worst_ranks(np.flatnonzero(unseen))
    # Where nothing at all was seen, the capture is of the wrong kind, whatever its kernels' size.
    blind = group_sums(owner, on_cores & ~unseen, count) == 0
    hidden[unseen & blind[owner]] = RANK["high"]

    core_owner = owners(cores)
    piped = (numbers(cores, "limiting_ratio") > 0) & (numbers(cores, "scalar_ratio") >= 0)
    piped_cores = group_sums(core_owner, piped, count)
    only_cores = set(core_owner.tolist()) - set(owner.tolist())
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
        if index in only_cores and not piped_cores[index]:
            yield Note("no-core-ratios", {"option": pipe_option(profile)}, "high", label)


def _operators(workload: Workload, rows: Bools) -> str:
    """The costliest few of these kernels' operators."""
    order = np.argsort(-numbers(workload.kernels, "total_us")[rows], kind="stable")
    names = list(dict.fromkeys(texts(workload.kernels, "operator")[rows][order]))
    return ", ".join([*names[:_NAMED], *["..."] * (len(names) > _NAMED)])


def idle_selection_notes(workload: Workload, judged: set[int]) -> Iterator[Note]:
    """`judged` has the profiles on which some rule could run. Ranks stand in for each other."""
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


def open_severity_notes(hits: Hits) -> Iterator[Note]:
    """For each rule whose findings would be graver if missing data turned out badly."""
    open_ = hits.gates & (hits.at_worst > hits.severity)
    for index in np.unique(hits.rule[open_]).tolist():
        worst = hits.at_worst[open_ & (hits.rule == index)].max()
        yield Note("severity-open", {"rule": hits.rules[index].id}, SEVERITIES[worst])


def rule_notes(outcomes: Sequence[RuleOutcome]) -> Iterator[Note]:
    for outcome in outcomes:
        if outcome.error:
            yield Note("rule-error", {"rule": outcome.id, "error": outcome.error}, "high")
