"""The kernels that a report's charts show, and the time that their shares are taken of."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.model.result import Result
from advisor.report.view.words import Translator, elide, profile_names, shapes
from advisor.support import units
from advisor.support.columns import numbers, owners, texts


class Charted(Struct, frozen=True):
    """One profile's kernels where several run the same work, as a finding's figures are."""

    kernels: pd.DataFrame
    profile: int | None
    """The profile that they are all from. None for different benchmarks, each with its own time."""
    names: Sequence[str]
    """What each profile is called."""

    def scope(self, tr: Translator) -> str | None:
        """A sentence that names the profile, where it is one of several."""
        if self.profile is None or len(self.names) == 1:
            return None
        return tr("chart.only", profile=elide(self.names[self.profile], 80))

    def details(self, kernels: pd.DataFrame) -> list[str]:
        """What tells kernels of one operator apart: their shapes, after any case."""
        places = [self.names[at] if self.profile is None else None for at in owners(kernels)]
        pairs = zip(places, map(shapes, texts(kernels, "input_shapes")), strict=True)
        return [" ".join(filter(None, pair)) for pair in pairs]


def charted(result: Result, tr: Translator) -> Charted:
    kernels, profiles = result.workload.kernels, result.profiles
    by_path = profile_names(profiles, tr)
    names = [" ".join(filter(None, (one.case, by_path.get(one.path)))) for one in profiles]
    ran = np.unique(owners(kernels)).tolist()
    if len(ran) < 2:
        return Charted(kernels, ran[0] if ran else None, names)
    is_job = len({profiles[index].lane for index in ran}) > 1
    if len(result.cases) > 1 or not (is_job or _repeats_its_work(kernels)):
        return Charted(kernels, None, names)
    lead = _leading_profile(result, ran)
    return Charted(kernels[owners(kernels) == lead], lead, names)


def _repeats_its_work(kernels: pd.DataFrame) -> bool:
    """Whether several profiles have the costliest kernel."""
    top = np.nan_to_num(numbers(kernels, "total_us")).argmax()
    operators, inputs = texts(kernels, "operator"), texts(kernels, "input_shapes")
    return len(set(owners(kernels)[(operators == operators[top]) & (inputs == inputs[top])])) > 1


def _leading_profile(result: Result, ran: Sequence[int]) -> int:
    """That of the total saving, or of the first finding on a kernel, or the newest and busiest."""
    profiles = result.profiles
    by_path = {profiles[index].path: index for index in ran}
    saving = [result.saving_profile.path] if result.saving_profile else []
    worst = chain(saving, (one.profiles[0] for one in result.findings if one.scope == "kernel"))
    busiest = max(ran, key=lambda at: (profiles[at].run, profiles[at].compute_time_us))
    return next((by_path[path] for path in worst if path in by_path), busiest)


class OperatorTimes(Struct, frozen=True):
    times: pd.DataFrame
    """`calls` and `us`, by operator."""
    whole_us: float
    """The time that findings on this profile give their shares of."""
    basis: str
    """A sentence that says what that time is."""


def operator_times(result: Result, shown: Charted, tr: Translator) -> OperatorTimes | None:
    """None for different benchmarks, whose times are no shares of one whole."""
    if shown.profile is None:
        return None
    kernels, profile = shown.kernels, result.profiles[shown.profile]
    if step := next((one for one in result.steps if one.profile == profile.path), None):
        own_us = numbers(kernels, "total_us") - np.nan_to_num(numbers(kernels, "fused_wait_us"))
        whole_us, key = step.elapsed_us, "chart.of_step"
    else:
        kernels = kernels[numbers(kernels, "makes_inputs") != 1]
        own_us = numbers(kernels, "share") * numbers(kernels, "reference_us")
        whole_us = float(np.nansum(own_us))
        is_all = units.duration(whole_us) == units.duration(profile.compute_time_us)
        key = "chart.of_compute" if is_all else "chart.of_steady_compute"
    times = (
        kernels[["operator", "calls"]].assign(us=own_us).groupby("operator", observed=True).sum()
    )
    return OperatorTimes(times, whole_us, tr(key, time=units.duration(whole_us)))
