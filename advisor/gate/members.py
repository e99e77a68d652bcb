"""Says which kernels or collectives make up most of a finding on a family or a device."""

from collections.abc import Collection
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.families import family_definitions, steady_us
from advisor.catalog.metrics import scope_kinds
from advisor.catalog.thresholds import Thresholds
from advisor.expr import Columns
from advisor.model.finding import Makeup, Measure, Member, Occurrence
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, numbers, owners, texts

MAX_MEMBERS: Final = 5

_MEASURES: Final[dict[str, Measure]] = {
    "stage_excess_us": "excess",
    "peer_excess_us": "excess",
    "waited_us": "waiting",
    "exposed_communication_us": "exposed",
}
"""The metrics of a device that can be divided, and how."""
_WHO: Final = ["name", "shapes"]


def makeups(
    leads: pd.DataFrame,
    kernels: dict[int, list[Occurrence]],
    workload: Workload,
    limits: Thresholds,
) -> dict[int, Makeup | None]:
    """By the number of each finding on a family or a device, what it consists of."""
    scope, owner, found = texts(leads, "scope"), owners(leads), {}
    for at in np.flatnonzero(scope == "family").tolist():
        found[at] = _of_family(kernels[at][0].name, owner[at], workload, limits)
    for at in np.flatnonzero(scope == "device").tolist():
        found[at] = _of_device(kernels[at][0].evidence, owner[at], workload)
    return found


def _of_family(family: str, profile: int, workload: Workload, limits: Thresholds) -> Makeup | None:
    kernels = workload.kernels
    columns = Columns(kernels, scope_kinds("kernel"), limits)
    belongs = family_definitions()[0][family].numbers(columns, len(kernels)) == 1
    return _largest("time", _kernel_times(kernels, belongs & (owners(kernels) == profile)))


def _of_device(evidence: Collection[str], profile: int, workload: Workload) -> Makeup | None:
    """`evidence` names the metrics that the finding's rule read."""
    measure = next((_MEASURES[name] for name in _MEASURES if name in evidence), None)
    if measure is None:
        return None
    if measure == "excess":
        return _largest(measure, _excess_times(profile, workload))
    collectives, kernels = workload.table("collective"), workload.kernels
    time_us = numbers(collectives, "peer_wait_us" if measure == "waiting" else "exposed_us")
    times = [_times(collectives, "name", time_us, owners(collectives) == profile)]
    if measure == "waiting":
        fused_us = numbers(kernels, "fused_wait_us")
        times.append(_times(kernels, "operator", fused_us, owners(kernels) == profile))
    return _largest(measure, pd.concat(times))


def _times(table: pd.DataFrame, name: str, time_us: Floats, rows: Bools) -> pd.DataFrame:
    """The calls and the time of these rows, by name and shapes."""
    columns = {
        "name": texts(table, name),
        "shapes": texts(table, "input_shapes"),
        "calls": numbers(table, "calls"),
        "time_us": time_us,
    }
    own = pd.DataFrame({key: values[rows] for key, values in columns.items()})
    return own.fillna({"shapes": ""}).groupby(_WHO).sum()


def _kernel_times(kernels: pd.DataFrame, rows: Bools) -> pd.DataFrame:
    return _times(kernels, "operator", steady_us(kernels), rows)


def _excess_times(profile: int, workload: Workload) -> pd.DataFrame:
    """How much longer its kernels take than on the rank of its run that computes least."""
    kernels, profiles = workload.kernels, workload.profiles
    peers = [
        at for at, one in enumerate(profiles) if one.tasks and one.run == profiles[profile].run
    ]
    lightest = min(peers, key=lambda at: profiles[at].compute_time_us, default=profile)
    own, other = (_kernel_times(kernels, owners(kernels) == at) for at in (profile, lightest))
    return own.assign(time_us=own["time_us"] - other["time_us"].reindex(own.index, fill_value=0))


def _largest(measure: Measure, times: pd.DataFrame) -> Makeup | None:
    times = times[times["time_us"] > 0]
    if times.empty:
        return None
    largest = times.nlargest(MAX_MEMBERS, "time_us").reset_index()
    members = tuple(
        Member(name, shapes or None, int(calls), round(time_us, 3))
        for name, shapes, calls, time_us in largest.itertuples(index=False, name=None)
    )
    return Makeup(measure, round(float(times["time_us"].sum()), 3), members, len(times))
