"""The rules that lacked data, and what would supply it to this kind of capture."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import Group, groups
from advisor.model.result import Unchecked
from advisor.model.rule import RuleOutcome
from advisor.model.workload import Profile, Workload
from advisor.support.columns import numbers, texts

_COUNTER_OPTIONS: Final = {
    "msprof-op": "msprof op --aic-metrics=Default",
    "torch_npu": "torch_npu: aic_metrics=AiCMetrics.{}",
}
_PIPES_OF_310B: Final = "msprof --aic-metrics=PipelineExecuteUtilization"
"""This chip leaves the Vector unit out of PipeUtilization."""
_DECLARE_COST: Final = "advisor.toml: cost-files"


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
