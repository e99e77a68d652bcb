"""The verdict, and the missing data that can make it incomplete."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import Group, groups
from advisor.gate.hits import Hits
from advisor.model.finding import Finding
from advisor.model.note import Note
from advisor.model.result import Unchecked, Verdict
from advisor.model.rule import RuleOutcome
from advisor.model.severity import RANK, SEVERITIES, Severity
from advisor.model.workload import Profile, Workload
from advisor.support import units
from advisor.support.columns import Bools, Ints, group_sums, numbers, owners, texts

_COUNTER_OPTIONS: Final = {
    "msprof-op": "msprof op --aic-metrics=Default",
    "torch_npu": "torch_npu: aic_metrics=AiCMetrics.{}",
}
_PIPES_OF_310B: Final = "msprof --aic-metrics=PipelineExecuteUtilization"
"""This chip leaves the Vector unit out of PipeUtilization."""
_DECLARE_COST: Final = "advisor.toml: cost-files"

_TICK_US = 0.001
"""The smallest duration that an export can hold."""
_NAMED = 3


def verdict(
    findings: Sequence[Finding], notes: Sequence[Note], fail_on: Severity | None
) -> Verdict:
    if fail_on is None:
        return "ungated"
    if any(one.gates and RANK[one.severity] >= RANK[fail_on] for one in findings):
        return "fail"
    if any(note.hides and RANK[note.hides] >= RANK[fail_on] for note in notes):
        return "incomplete"
    return "pass"


def unchecked(outcomes: Sequence[RuleOutcome], workload: Workload) -> tuple[Unchecked, ...]:
    lacking = {id_: [one.id for one in outcomes if id_ in one.needs] for id_ in groups()}
    return tuple(
        Unchecked(id_, _option(groups()[id_], workload), tuple(dict.fromkeys(rules)))
        for id_, rules in lacking.items()
        if rules
    )


def pipe_option(profile: Profile) -> str:
    """What captures a whole set of pipe ratios, with this profile's tool and chip."""
    pipes = groups()["pipe"]
    if profile.kind != "msprof-op" and profile.chip.family == "310B":
        return _PIPES_OF_310B
    if profile.kind == "torch_npu":
        return "torch_npu: ProfilerLevel.Level1, AiCMetrics.PipeUtilization"
    return _COUNTER_OPTIONS.get(profile.kind, str(pipes.option)).format(pipes.vendor_name)


def _option(group: Group, workload: Workload) -> str | None:
    """None where the capture was already made that way, or its profiler has no such option."""
    profiles = [one for one in workload.profiles if one.tasks or one.facts.metric_groups]
    kinds = {profile.kind for profile in profiles}
    kind = kinds.pop() if len(kinds) == 1 else None
    if group.id == "pipe" and {pipe_option(one) for one in profiles} == {_PIPES_OF_310B}:
        lacks_vector = np.isnan(numbers(workload.kernels, "vec_ratio")).all()
        return _PIPES_OF_310B if lacks_vector else None
    if group.vendor_name:
        if all(group.id in profile.facts.metric_groups for profile in profiles):
            return None
        if kind in _COUNTER_OPTIONS:
            return _COUNTER_OPTIONS[kind].format(group.vendor_name)
    if group.id in ("blocks", "timeline") and kind == "msprof-op":
        return None
    if group.id in ("shapes", "core-time", "roofline"):
        kernels = workload.kernels
        shaped = set(kernels["profile"][pd.notna(texts(kernels, "input_shapes"))])
        at_top_level = all(
            one.kind == "msprof-op" or one.facts.level in ("l1", "l2") or index in shaped
            for index, one in enumerate(workload.profiles)
            if one.tasks
        )
        if at_top_level and group.id == "roofline":
            # A cost gives a floor only on a chip whose bandwidth is known.
            usable = all(one.chip.dram_gb_per_s for one in profiles)
            declared = set(texts(kernels, "cost_basis")) == {"declared"}
            return _DECLARE_COST if usable and not declared else None
        if at_top_level and (group.id == "shapes" or kind == "msprof-op"):
            return None
    return group.option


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
