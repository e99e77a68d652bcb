"""What holds a job up: a late rank, a heavier pipeline stage, or a slow link."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.catalog.thresholds import Thresholds
from advisor.model.workload import Profile
from advisor.support.columns import Floats, divide, numbers, owners, texts, with_columns

_LEAST_LINK_BYTES: Final = 16e6
"""With less, a link's bandwidth is mostly latency."""


def with_job_columns(
    devices: pd.DataFrame,
    links: pd.DataFrame | None,
    profiles: Sequence[Profile],
    limits: Thresholds,
) -> pd.DataFrame:
    """The devices with what they cost their peers, and with what those cost them."""
    own = [profiles[index] for index in owners(devices)]
    run = np.array([one.run for one in own])
    if len(set(run)) == len(run) and links is None:  # none has a peer
        return devices
    stage = np.array([one.facts.pipeline_stage for one in own], dtype=float)
    idle = numbers(devices, "idle_us") - np.nan_to_num(numbers(devices, "startup_us"))
    late = numbers(devices, "late_us")
    held_us = np.nan_to_num(numbers(devices, "exposed_wait_us"))
    late = np.fmax(late, np.maximum(numbers(devices, "fused_late_us") - held_us, 0))
    # What came before a rank's capture began is not its time to save.
    late = np.minimum(late, numbers(devices, "duration_us"))
    columns = _stage_columns(devices, run, stage) | {"late_us": late}
    if links is not None:
        columns |= _slow_links(devices, links, profiles, limits)
    least_idle = pd.Series(idle).groupby([run, np.nan_to_num(stage)]).transform("min")
    columns["extra_idle_us"] = np.where(np.isnan(late), np.nan, idle - least_idle)

    slow_link = columns.get("slow_link_us", np.zeros(len(run)))
    by_late, by_link = _most_of_others(late, run), _most(slow_link, run)
    by_link = np.fmax(by_link, _most(numbers(devices, "retransmission_us"), run))
    lighter_us = columns.pop("lighter_us")
    by_stage = np.where(lighter_us > 0, _most(columns["stage_excess_us"], run), 0)
    columns["held_up_us"] = np.fmax.reduce([by_late, lighter_us, by_link])
    columns["held_up_saving_us"] = np.fmax.reduce([by_late, by_stage, by_link])
    return with_columns(devices, columns)


def _most(values: Floats, run: Any) -> Floats:
    return np.asarray(pd.Series(values).groupby(run).transform("max"))


def _most_of_others(values: Floats, run: Any) -> Floats:
    """How far the largest value of each row's run is above its own."""
    return _most(values, run) - np.nan_to_num(values)


def _stage_columns(devices: pd.DataFrame, run: Any, stage: Floats) -> dict[str, Any]:
    """Each stage's compute time against the others'. A straggler does not count for its stage."""
    steps = np.nan_to_num(numbers(devices, "steps"), nan=1)
    rest = ("exposed_communication_us", "idle_us")
    work = numbers(devices, "duration_us") - sum(numbers(devices, name) for name in rest)
    work -= np.nan_to_num(numbers(devices, "fused_wait_us"))
    stages = pd.Series(work / steps).groupby([run, stage]).min()
    by_run = stages.groupby(level=0).agg(["min", "mean", "max", "count"]).reindex(run)
    several = np.where(numbers(by_run, "count") > 1, steps, np.nan)
    own_us = stages.reindex(pd.MultiIndex.from_arrays([run, stage])).to_numpy(float) * several
    return {
        "pipeline_stage": stage,
        "stage_computing_us": own_us,
        "lightest_stage_us": numbers(by_run, "min") * several,
        "mean_stage_us": numbers(by_run, "mean") * several,
        "stage_excess_us": own_us - numbers(by_run, "mean") * several,
        "lighter_us": numbers(by_run, "max") * several - own_us,
    }


def _slow_links(
    devices: pd.DataFrame, links: pd.DataFrame, profiles: Sequence[Profile], limits: Thresholds
) -> dict[str, Any]:
    """Each device's slowest link, against the run's links of its type that carried as much."""
    size, time, owner = numbers(links, "sent_bytes"), numbers(links, "total_us"), owners(links)
    rows = pd.DataFrame(
        {
            "profile": owner,
            "run": np.array([one.run for one in profiles])[owner],
            **{name: texts(links, name) for name in ("name", "transport", "collective_kind")},
            "size": np.round(np.log2(np.fmax(size, 1))),
            "rate": divide(size, time) / 1000,
            "time": time,
        }
    )[size >= _LEAST_LINK_BYTES]
    alike = ["run", "transport", "collective_kind", "size"]
    rows["usual"] = rows.groupby(alike)["rate"].transform("quantile", 0.5, "higher")
    ratio = rows["rate"] / rows["usual"]
    rows["lost"] = (rows["time"] * (1 - ratio)).where(ratio <= limits["slow_link_ratio"], 0)
    # The links of one collective run side by side, so only the slowest costs time.
    worst = rows.sort_values("lost", ascending=False).drop_duplicates(["profile", *alike])
    lost = worst.groupby("profile")["lost"].sum().reindex(owners(devices)).to_numpy(float)
    worst = worst[worst["lost"] > 0].drop_duplicates("profile").set_index("profile")
    worst = worst.reindex(owners(devices))
    exposed = numbers(devices, "exposed_communication_us")
    return {
        "slow_link": pd.Categorical(worst["name"]),
        "slow_link_gb_per_s": numbers(worst, "rate"),
        "usual_link_gb_per_s": numbers(worst, "usual"),
        "slow_link_us": np.minimum(
            lost * divide(exposed, numbers(devices, "communication_us")), exposed
        ),
    }
