"""Whether a device waits longer than in another run: for communication, or idle.

Both depend on the host and on other ranks, so identical runs get wide room. All is at equal work:
the other run's times are scaled to this one's length. A part has grown only by what the other parts
did not shrink, since faster kernels leave a device idle for longer, and a late rank idles where an
early one waits.
"""

from collections.abc import Mapping
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.baseline.match import twins
from advisor.catalog.thresholds import Thresholds
from advisor.model.comparison import Pair, StepChange
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, divide, numbers, owners, texts, with_columns

_SUBJECTS: Final = {"communication": "communication", "idle": "idle time"}
_PARTS: Final = (
    *("duration_us", "computing_us", "fused_wait_us"),
    *("exposed_communication_us", "exposed_transfer_us", "exposed_wait_us"),
    *("idle_us", "startup_us", "dispatch_us", "sync_us", "compile_us", "data_loading_us"),
    *("gc_us", "unexplained_us"),
)


class Growth(Struct, frozen=True):
    """One part of each device's time, against the other run's."""

    before_us: Floats
    after_us: Floats
    """Without start-up and stalls."""
    paid_us: Floats
    """By how much the other parts shrank."""
    room_us: Floats

    @property
    def lost_us(self) -> Floats:
        return self.after_us - self.before_us - self.paid_us

    @property
    def grew(self) -> Bools:
        return self.lost_us > self.room_us


class Runs(Struct, frozen=True):
    """The devices of one run, each beside its twin in another."""

    own: pd.DataFrame
    other: pd.DataFrame
    """All is missing where a device has no twin."""
    scale: Floats
    """What brings the other's times to the same amount of work."""

    @property
    def is_older(self) -> Bools:
        """Whether the other is from a release that counted idle time differently.

        It took any long pause for start-up, and left out the time between steps.
        """
        return np.isnan(numbers(self.other, "between_steps_us"))

    def scaled(self, name: str) -> Floats:
        return numbers(self.other, name) * self.scale


def paired_devices(
    own: Workload, other: Workload, pairs: Mapping[int, Pair], limits: Thresholds
) -> Runs:
    """`pairs` has the other's profile for each of its own that can be compared."""
    devices, others = (_with_stalls(one, limits) for one in (own, other))
    scale = [pairs[i].length if i in pairs else np.nan for i in owners(devices).tolist()]
    profiles = {index: pair.base for index, pair in pairs.items()}
    return Runs(devices, twins(devices, others, profiles), np.array(scale))


def _with_stalls(workload: Workload, limits: Thresholds) -> pd.DataFrame:
    """The devices, with `runs`, `steady_idle_us`, and the stalls of fused kernels too.

    A host stalls now and then, to compile or to collect garbage: 26 s in one real capture. Its
    peers then wait for it.
    """
    devices, kernels, gaps = workload.table("device"), workload.kernels, _gaps(workload)

    def by_device(values: "pd.Series[float]") -> Floats:
        return np.asarray(values.reindex(owners(devices), fill_value=0), dtype=np.float64)

    def longest(rows: pd.DataFrame, us: Floats) -> Floats:
        ordered = pd.Series(us, owners(rows))[us > 0].sort_values(ascending=False)
        if ordered.empty:
            return np.zeros(len(devices))
        kept = ordered.groupby(level=0).head(int(limits["known_stalls"]))
        return by_device(kept.groupby(level=0).sum())

    calls = numbers(gaps, "calls")
    regular_us = np.where(calls > 1, calls * numbers(gaps, "duration_us"), 0)
    one_off_us = longest(gaps, numbers(gaps, "total_us") - regular_us)
    host_wait_us = numbers(devices, "host_wait_us")
    idle_us = host_wait_us - np.minimum(one_off_us, numbers(devices, "longest_gaps_us"))
    # A baseline without the longest gaps cannot tell its stalls from its start-up.
    roughly_us = np.minimum(numbers(devices, "idle_us") - one_off_us, host_wait_us)

    slowest_us = numbers(kernels, "max_us")
    usual_us = divide(numbers(kernels, "total_us") - slowest_us, numbers(kernels, "calls") - 1)
    stalls_us = longest(kernels, (slowest_us - usual_us) * (numbers(kernels, "fused_wait_us") > 0))
    stalls_us = stalls_us + np.nan_to_num(numbers(devices, "communication_stalls_us"))
    # No other launch of a fused kernel can have waited for longer than all the others together.
    lead_us = 2 * (slowest_us - numbers(kernels, "unwaited_us")) - numbers(kernels, "fused_wait_us")
    lone_us = np.nan_to_num(numbers(devices, "lone_wait_us")) + longest(kernels, lead_us)
    stalls_us = np.minimum(stalls_us, _communication_us(devices))
    runs = pd.Series(numbers(kernels, "runs")).groupby(owners(kernels)).max()
    columns = {
        "runs": np.fmax(by_device(runs), 1),
        "steady_idle_us": np.where(np.isnan(idle_us), roughly_us, idle_us),
        "communication_stalls_us": stalls_us,
        "lone_wait_us": np.minimum(lone_us, stalls_us),
    }
    return with_columns(devices, columns)


def _gaps(workload: Workload) -> pd.DataFrame:
    rows = workload.table("sequence")
    return rows.take(np.flatnonzero(texts(rows, "sequence_kind") == "gap"))


def _communication_us(devices: pd.DataFrame) -> Floats:
    fused_us = np.nan_to_num(numbers(devices, "fused_wait_us"))
    return numbers(devices, "exposed_communication_us") + fused_us


def freed_communication_us(
    base: Workload, new: Workload, pairs: Mapping[int, int], scale: Floats
) -> Floats:
    """For each of the candidate's profiles, by how much its exposed collectives shrank."""
    before, after = (
        pd.Series(numbers(devices, "exposed_communication_us"), owners(devices))
        for devices in (base.table("device"), new.table("device"))
    )
    profiles = range(len(new.profiles))
    before_us = before.reindex([pairs.get(index, -1) for index in profiles]).to_numpy()
    return np.asarray(before_us * scale - after.reindex(profiles).to_numpy())


def with_more_wait(devices: pd.DataFrame, wait_us: Floats) -> pd.DataFrame:
    """The devices, with this much of their computing taken for waiting inside fused kernels."""
    computing_us, fused_us = numbers(devices, "computing_us"), numbers(devices, "fused_wait_us")
    wait_us = np.clip(wait_us, -fused_us, computing_us)
    columns = {"computing_us": computing_us - wait_us, "fused_wait_us": fused_us + wait_us}
    return with_columns(devices, columns)


def growth(runs: Runs, workload: Workload, limits: Thresholds) -> dict[str, Growth]:
    """The growth of `communication` and of `idle` time. `workload` is that of the own devices."""
    own, other, scale = runs.own, runs.other, runs.scale
    before_us, after_us = _communication_us(other) * scale, _communication_us(own)
    stalls_us = numbers(own, "communication_stalls_us")
    after_us = after_us - stalls_us
    idle_after_us = numbers(own, "steady_idle_us") - _unseen_pauses_us(runs, _gaps(workload))

    def shrunk_us(before: Floats, after: Floats) -> Floats:
        return np.fmax(before - after, 0)

    def lone_us(name: str, own_stalls_us: Floats) -> Floats:
        """The other's one outstanding stall, which gives no room unless this run has its like.

        What came once in a much shorter run may come again and again in this one.
        """
        return shrunk_us(runs.scaled(name), own_stalls_us) * (scale.round() <= 1)

    gaps_us = numbers(own, "host_wait_us") - numbers(own, "steady_idle_us")
    idle_before_us = runs.scaled("host_wait_us") - lone_us("lone_gap_us", gaps_us)
    idle_before_us = np.where(runs.is_older, runs.scaled("idle_us"), idle_before_us)
    # The other run's stalls pay for nothing.
    less_communication_us = shrunk_us(before_us - runs.scaled("communication_stalls_us"), after_us)
    before_us = before_us - lone_us("lone_wait_us", stalls_us)
    less_idle_us = shrunk_us(runs.scaled("steady_idle_us"), numbers(own, "steady_idle_us"))
    computing_us = runs.scaled("computing_us")
    less_computing_us = shrunk_us(computing_us, numbers(own, "computing_us"))
    slack_us = limits["known_wait_share"] * computing_us
    # Recording Python stacks slows the host.
    burdened = (numbers(own, "with_stacks") == 1) & (numbers(other, "with_stacks") != 1)
    return {
        "communication": Growth(
            before_us,
            after_us,
            less_computing_us + less_idle_us,
            limits["known_communication_growth"] * before_us + slack_us,
        ),
        "idle": Growth(
            idle_before_us,
            idle_after_us,
            less_computing_us + less_communication_us,
            np.where(burdened, np.inf, limits["known_idle_growth"] * idle_before_us + slack_us),
        ),
    }


def _unseen_pauses_us(runs: Runs, gaps: pd.DataFrame) -> Floats:
    """Each device's time between steps that the other run had no occasion to show.

    Ten steps have nine pauses between them, and one step has none.
    """
    own, other = runs.own, runs.other
    own_pauses, other_pauses = (numbers(it, "steps") - numbers(it, "runs") for it in (own, other))
    seen = np.minimum(divide(other_pauses * runs.scale, own_pauses), 1) * ~runs.is_older
    # A single pause has been left out as a stall.
    unseen_us = numbers(own, "between_steps_us") * (1 - seen) * (own_pauses > 1)
    # Without marks, such a pause is a gap that comes once too seldom for the length of the run.
    devices = pd.DataFrame({"scale": runs.scale, "runs": numbers(own, "runs")}, owners(own))
    scale, count = devices.reindex(owners(gaps)).to_numpy().T
    calls = numbers(gaps, "calls")
    misfit, misfit_of_pause = (abs(n - (n / scale).round() * scale) for n in (calls, calls + count))
    is_pause = (calls > 1) & (misfit_of_pause < misfit)
    pauses_us = np.clip(scale - count, 0, calls) * numbers(gaps, "duration_us") * is_pause
    by_device = pd.Series(pauses_us).groupby(owners(gaps)).sum().reindex(owners(own))
    return np.nan_to_num(np.where(np.isnan(seen), by_device, unseen_us))


def waiting_rows(runs: Runs, parts: Mapping[str, Growth]) -> list[pd.DataFrame]:
    """The `change` rows of the devices whose waiting grew past its room.

    A benchmark's waiting counts only where it is inside fused kernels, which it measures.
    """
    in_model = numbers(runs.own, "whole_model") == 1
    judged = {
        "idle": in_model,
        "communication": in_model | (numbers(runs.own, "fused_wait_us") > 0),
    }
    elapsed_us = runs.scaled("computing_us") + sum(part.before_us for part in parts.values())
    elapsed_us -= runs.scaled("startup_us") * runs.is_older
    tables = []
    for covers, part in parts.items():
        if not (grew := part.grew & judged[covers]).any():
            continue
        columns = {
            **dict.fromkeys(["subject", "name", "key"], _SUBJECTS[covers]),
            **dict.fromkeys(["comparable", "may_be_waiting"], True),
            **dict.fromkeys(["duration_us", "total_us"], part.after_us),
            **dict.fromkeys(["lost_us", "extra_us"], part.lost_us),
            "profile": owners(runs.own),
            "covers": covers,
            "calls": 1.0,
            "base_us": part.before_us,
            "status": "regressed",
            "moved_to_ai_cpu": False,
            "allowed_us": part.before_us + part.paid_us + part.room_us,
            "reference_us": elapsed_us,
            "lost_share": divide(part.lost_us, elapsed_us).round(9),
        }
        tables.append(pd.DataFrame(columns)[grew])
    return tables


def step_changes(runs: Runs) -> dict[int, StepChange]:
    """The parts of each device's time in both runs, where both have the same kind of timeline."""
    before = np.array([runs.scaled(name) for name in _PARTS]).T
    after = np.array([numbers(runs.own, name) for name in _PARTS]).T
    profiles = zip(owners(runs.own).tolist(), numbers(runs.other, "profile"), strict=True)
    unlike = runs.is_older & (numbers(runs.own, "between_steps_us") > 0)
    unlike |= np.isnan(runs.scaled("duration_us") + numbers(runs.own, "duration_us"))

    def known(times: Floats) -> dict[str, float]:
        return {n: us for n, us in zip(_PARTS, times.round(3).tolist(), strict=True) if us == us}

    return {
        index: StepChange(int(base), known(before[row]), known(after[row]))
        for row, (index, base) in enumerate(profiles)
        if not unlike[row]
    }
