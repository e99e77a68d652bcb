"""What else could be captured, with the chip and the profiler of this run."""

from collections.abc import Sequence
from functools import cached_property
from operator import itemgetter
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.chips import variants
from advisor.catalog.features import features, has_feature
from advisor.catalog.metrics import Group, groups, metrics
from advisor.gate.hits import row_values
from advisor.model.finding import DECLARE_COST, STATE_PEAK, NextCapture
from advisor.model.result import Unchecked
from advisor.model.rule import RuleInfo, RuleOutcome
from advisor.model.severity import SEVERITIES, Severity
from advisor.model.workload import Profile, Workload
from advisor.support.columns import Bools, numbers, owners, texts

_COUNTER_OPTIONS: Final = {
    "msprof-op": "msprof op --aic-metrics=Default",
    "torch_npu": "torch_npu: aic_metrics=AiCMetrics.{}",
    "mindspore": "MindSpore: aic_metrics=AicoreMetrics.{}",
}
_LEVEL_OPTIONS: Final = {
    "torch_npu": "torch_npu: ProfilerLevel.Level1",
    "mindspore": "MindSpore: ProfilerLevel.Level1",
}
_PIPE_OPTIONS: Final = {
    "torch_npu": "torch_npu: ProfilerLevel.Level1, AiCMetrics.PipeUtilization",
    "mindspore": "MindSpore: ProfilerLevel.Level1, AicoreMetrics.PipeUtilization",
    "msprof-op": _COUNTER_OPTIONS["msprof-op"],
}
_PIPES_OF_310B: Final = "msprof --aic-metrics=PipelineExecuteUtilization"
"""This chip leaves the Vector unit out of PipeUtilization."""

Settlement = tuple[NextCapture | None, Severity | None]
"""The capture that would settle a finding, and the severity that it could show."""


def pipe_option(profile: Profile) -> str:
    """The option that captures a whole set of pipe ratios, with this profile's tool and chip."""
    if profile.kind != "msprof-op" and profile.chip.family == "310B":
        return _PIPES_OF_310B
    return _PIPE_OPTIONS.get(_profiler(profile), str(groups()["pipe"].option))


def _has_no_published_peak(profile: Profile) -> bool:
    """Whether naming the chip would give no bandwidth either."""
    chip = profile.chip
    if chip.dram_gb_per_s or not chip.family:
        return False
    family = [one for one in variants() if one.family == chip.family]
    named = [one for one in family if one.name in (chip.name or "").split("/")]
    return not any(one.dram_gb_per_s for one in named or family)


def _profiler(profile: Profile) -> str:
    return profile.kind if profile.kind == "msprof-op" else profile.framework or profile.kind


class Captures:
    """The further captures that are open to a workload, or to one of its profiles."""

    def __init__(self, workload: Workload, only: int | None = None) -> None:
        self._workload = workload
        self._profiles = {
            index: one
            for index, one in enumerate(workload.profiles)
            if (one.tasks or one.facts.metric_groups) and only in (None, index)
        }
        kinds = {_profiler(profile) for profile in self._profiles.values()}
        self._kind = kinds.pop() if len(kinds) == 1 else ""
        self._options: dict[str, str | None] = {}

    def unchecked(self, outcomes: Sequence[RuleOutcome]) -> tuple[Unchecked, ...]:
        """For each metric group that some rules lacked, those rules and how to capture it."""
        lacking = {id_: [one for one in outcomes if id_ in one.needs] for id_ in groups()}
        return tuple(
            Unchecked(
                id_,
                self.option(id_),
                tuple(dict.fromkeys(one.id for one in some)),
                self._without(id_, {name for one in some for name in one.missing}),
            )
            for id_, some in lacking.items()
            if some
        )

    def _without(self, group: str, missing: set[str]) -> tuple[str, ...]:
        """The profiles that have no value of a group's metric, where other profiles have one."""
        profiles, found = self._workload.profiles, set[int]()
        names = [n for n in missing if metrics()[n].group == group or metrics()[n].formula]
        for table in self._workload.tables.values() if len(profiles) > 1 else ():
            for name in table.columns.intersection(names):
                if having := set(np.unique(owners(table)[table[name].notna()]).tolist()):
                    found |= set(np.unique(owners(table)).tolist()) - having
        return tuple(profiles[index].path for index in sorted(found))

    def settling(
        self, leads: pd.DataFrame, hits: pd.DataFrame, rules: Sequence[RuleInfo]
    ) -> list[Settlement]:
        """For each finding, by its leading hit, what would give it a saving or settle its doubt."""
        doubts = np.array([hits[name].to_numpy() for name in ("finding", "in_doubt", "profile")]).T
        doubts = doubts[hits["gates"].to_numpy() & (doubts[:, 1] > 0)].tolist()
        # Each finding keeps its gravest doubt, which comes last.
        doubt_of = {finding: rest for finding, *rest in sorted(doubts, key=itemgetter(1))}
        by_profile: dict[int, Captures] = {}
        settlements: list[Settlement] = []
        # Only a kernel's author knows its cost better than the catalogue does.
        callers = row_values(leads, self._workload, "reader") == "caller"
        has_bytes = row_values(leads, self._workload, "cost_bytes") > 0
        no_peak = has_bytes & np.isnan(row_values(leads, self._workload, "dram_gb_per_s"))
        names = ("finding", "rule", "profile", "severity", "priced")
        for finding, rule, profile, severity, priced, costed, lacks_peak in zip(
            *(leads[n] for n in names), callers & has_bytes, no_peak, strict=True
        ):
            could_be, where = doubt_of.get(finding, (0, profile))
            capture = None
            if could_be > severity or not priced:
                if where not in by_profile:
                    by_profile[where] = Captures(self._workload, where)
                ids = [id_ for id_ in rules[rule].settled_by if not (costed and id_ == "roofline")]
                capture = by_profile[where].first_of(ids)
            is_open = capture and could_be > severity
            if not (capture or priced) and lacks_peak and "roofline" in rules[rule].settled_by:
                capture = by_profile[where].first_of(["chip"])
            settlements.append((capture, SEVERITIES[could_be] if is_open else None))
        return settlements

    def first_of(self, ids: Sequence[str]) -> NextCapture | None:
        found = (NextCapture(id_, option) for id_ in ids if (option := self.option(id_)))
        return next(found, None)

    def option(self, id_: str) -> str | None:
        """The option that captures a group. None if it was used, or does not exist here."""
        if id_ not in self._options:
            group = groups()[id_]
            self._options[id_] = self._option(group) if self._exists(group) else None
        return self._options[id_]

    def _exists(self, group: Group) -> bool:
        name = group.vendor_name or group.option or ""
        chips = [profile.chip for profile in self._profiles.values()]
        return name not in features() or all(has_feature(name, c.family, c.name) for c in chips)

    def _option(self, group: Group) -> str | None:
        profiles, kind = self._profiles.values(), self._kind
        if group.id == "pipe" and {pipe_option(one) for one in profiles} == {_PIPES_OF_310B}:
            lacks_vector = np.isnan(numbers(self._workload.kernels, "vec_ratio")[self._rows]).all()
            return _PIPES_OF_310B if lacks_vector else None
        if group.vendor_name:
            if all(group.id in profile.facts.metric_groups for profile in profiles):
                return None
            if kind in _COUNTER_OPTIONS:
                return _COUNTER_OPTIONS[kind].format(group.vendor_name)
        if group.id in ("blocks", "timeline") and kind == "msprof-op":
            return None
        if group.id == "chip" and profiles and all(map(_has_no_published_peak, profiles)):
            return STATE_PEAK
        if group.id == "chip" and all(one.chip.basis == "given" for one in profiles):
            return None
        if group.id not in ("shapes", "core-time", "roofline"):
            return group.option
        if self._at_top_level and group.id == "roofline":
            # A cost gives a floor only on a chip whose bandwidth is known.
            usable = all(one.chip.dram_gb_per_s for one in profiles)
            declared = set(texts(self._workload.kernels, "cost_basis")[self._rows]) == {"declared"}
            return DECLARE_COST if usable and not declared else None
        if self._at_top_level and (group.id == "shapes" or kind == "msprof-op"):
            return None
        return _LEVEL_OPTIONS.get(kind, group.option)

    @cached_property
    def _rows(self) -> Bools:
        return np.isin(owners(self._workload.kernels), list(self._profiles))

    @cached_property
    def _at_top_level(self) -> bool:
        """Whether a higher profiling level would add nothing."""
        kernels = self._workload.kernels
        shaped = set(owners(kernels)[pd.notna(texts(kernels, "input_shapes"))].tolist())
        return all(
            one.kind == "msprof-op" or one.facts.level in ("l1", "l2") or index in shaped
            for index, one in self._profiles.items()
            if one.tasks
        )
