"""One rank's collectives, launch by launch: how much of each was exposed, and how much transfer."""

import re
from collections.abc import Mapping
from typing import Any, Final

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from advisor.catalog.thresholds import Thresholds
from advisor.summarise.intervals import covered_us, new_us
from advisor.summarise.launches import Launches
from advisor.support.columns import Floats, coded, divide, numbers, texts

_NAME: Final = r"^hcom_(?P<kind>[A-Za-z]{1,32})(?:_+(?P<short_group>\d+)_\d+)?"
_DRIVER: Final = re.compile("AicpuKernel|AivKernel")
_ONE_WAY: Final = ("send", "receive", "batchSendRecv")
_ROOTED: Final = ("broadcast", "scatter")
_RECORDED: Final = (
    *("transit_us", "notify_us", "link_us", "unaligned_us", "stalled_us"),
    *("bytes", "rdma_bytes"),
)
_MOST_LINKS: Final = 16
"""The links that one device can use side by side."""
_SLACK_NS: Final = 1_000_000


def named_collectives(tasks: pd.DataFrame) -> pd.DataFrame | None:
    """The collectives of a chunk, without the kernels that are listed as driving them."""
    codes, names = coded(tasks, "name")
    own = [name.startswith("hcom_") and not _DRIVER.search(name) for name in names]
    if not any(own) or "start_ns" not in tasks:
        return None
    rows = np.array([*own, False])[codes]
    columns: dict[str, Any] = {
        n: numbers(tasks, n)[rows] for n in ("duration_us", "device_id", "step")
    }
    columns["name"] = np.array(names, dtype=object)[codes[rows]]
    return pd.DataFrame(columns | {"start_ns": tasks["start_ns"].to_numpy()[rows]})


def uncovered_us(rows: pd.DataFrame, launches: Launches | None) -> Floats:
    """The part of each collective that no earlier one covers, and no compute. Both are in order."""
    origin = rows["start_ns"].iloc[0]
    start = (rows["start_ns"].to_numpy() - origin) / 1000
    end = start + numbers(rows, "duration_us")
    own_us = new_us(start, end)
    if launches is None:
        return own_us
    computes = launches.kernel >= 0
    since = (launches.start_ns[computes] - origin) / 1000
    hidden_us = covered_us(end - own_us, end, since, since + launches.duration_us[computes])
    return np.maximum(own_us - hidden_us, 0)


def with_records(rows: pd.DataFrame, records: pd.DataFrame) -> pd.DataFrame:
    """The launches, each with the record of its name that starts while it runs."""
    own = records[["name", "group", *_RECORDED]].assign(recorded_ns=records["start_ns"])
    joined = pd.merge_asof(
        rows.astype({"name": object}),
        own.astype({"name": object}).sort_values("recorded_ns"),
        left_on="start_ns",
        right_on="recorded_ns",
        by="name",
        direction="nearest",
    )
    after_ns = numbers(joined, "recorded_ns") - numbers(joined, "start_ns")
    fits = (after_ns > -_SLACK_NS) & (after_ns < 1000 * numbers(joined, "duration_us") + _SLACK_NS)
    return joined.assign(**{name: joined[name].where(fits) for name in ("group", *_RECORDED)})


def describe(rows: pd.DataFrame, exposed_us: Floats, limits: Thresholds) -> pd.DataFrame:
    """The table that `Summary.collectives` describes."""
    names = pa.array(rows["name"], pa.string())
    parts = pc.extract_regex(names, _NAME)
    kind, short_group = (
        pc.struct_field(parts, name).fill_null("").to_numpy(zero_copy_only=False)
        for name in ("kind", "short_group")
    )
    paired = pc.replace_substring_regex(names, "^hcom_receive", "hcom_send")
    duration = numbers(rows, "duration_us")
    moving = np.minimum(_moving_us(rows), duration)
    transfer = _own_transfer_us(rows, kind, moving, limits)
    # Links run side by side, so a loss on them counts at the rate at which their times do.
    of_links = divide(moving, numbers(rows, "link_us"))
    columns: Mapping[str, Any] = {
        "name": pd.arrays.ArrowExtensionArray(names),
        "kind": pd.Categorical(np.where(kind == "", "collective", kind)),
        "identity": pd.util.hash_array(paired.to_numpy(zero_copy_only=False)),
        "short_group": pd.util.hash_array(short_group),
        "group": pd.util.hash_array(pd.Series(texts(rows, "group")).fillna("").to_numpy(object)),
        "one_way": np.isin(kind, _ONE_WAY),
        "numbered": short_group != "",
        "step": numbers(rows, "step"),
        "start_ns": rows["start_ns"].to_numpy(),
        "duration_us": duration,
        "exposed_us": exposed_us,
        "transfer_us": transfer,
        "moving_us": moving,
        "transit_us": numbers(rows, "transit_us"),
        "bytes": numbers(rows, "bytes"),
        "rdma_bytes": numbers(rows, "rdma_bytes"),
        "unaligned_us": numbers(rows, "unaligned_us") * of_links,
        "stalled_us": np.minimum(numbers(rows, "stalled_us"), duration),
    }
    return pd.DataFrame(columns)


def _moving_us(rows: pd.DataFrame) -> Floats:
    """The time in which data moved.

    The profiler's transit time can be 0 for gigabytes. The time of all links together then stands
    in, which is too long where they ran side by side, and so never invents a wait.
    """
    transit, links = numbers(rows, "transit_us"), numbers(rows, "link_us")
    stalled = numbers(rows, "stalled_us")
    return np.maximum(np.where(transit * _MOST_LINKS >= links, transit, links), stalled)


def _own_transfer_us(rows: pd.DataFrame, kind: Any, moving: Floats, limits: Thresholds) -> Floats:
    """What is not waiting, as far as this rank's records tell. Missing where they do not."""
    duration, notify = numbers(rows, "duration_us"), numbers(rows, "notify_us")
    # A sender records no data, and waits while the other side reads.
    only_waits = (notify > 0) & ~np.isin(kind, _ONE_WAY + _ROOTED)
    needed = np.select([moving > 0, only_waits], [moving, np.maximum(duration - notify, 0)], np.nan)
    usual = needed * limits["collective_overhead"] + limits["collective_latency_us"]
    return np.where(duration <= usual, duration, needed)
