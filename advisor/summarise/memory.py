"""The peak of a device's allocator, and the operators whose blocks made it up."""

from typing import Final

import numpy as np
import pandas as pd

from advisor.support.columns import numbers, texts, with_columns

_ALLOCATORS: Final = ("PTA", "MindSpore", "GE")
"""The first that was recorded counts. Other components are sums, or the whole process."""
_GRAPH_BLOCK: Final = "cann::"
_KEPT_OWNERS: Final = 50
EARLIER: Final = "(before the capture)"


def memory_tables(
    records: pd.DataFrame, blocks: pd.DataFrame | None, windows: pd.DataFrame | None
) -> dict[str, pd.DataFrame]:
    """The `memory` and `allocation` tables. `windows` has the times of the steps that count."""
    records = records[(records["allocated"] > 0) & (records["reserved"] >= records["allocated"])]
    records = _in_windows(records, "time_ns", windows)
    allocator = next((name for name in _ALLOCATORS if (records["name"] == name).any()), None)
    if allocator is None:
        return {}
    records = records[records["name"] == allocator]
    peak = records.iloc[np.lexsort((records["time_ns"], -records["allocated"]))[0]]
    row = {
        **dict.fromkeys(("key", "name", "subject"), "memory"),
        "source_file": peak["source_file"],
        "source_line": float(peak["source_line"]),
        "peak_allocated_bytes": peak["allocated"].round(),
        "peak_reserved_bytes": records["reserved"].max().round(),
    }
    if blocks is None:
        return {"memory": pd.DataFrame([row])}
    elsewhere = abs(numbers(blocks, "device_id") - peak.get("device_id", np.nan)) > 0
    blocks = blocks[(blocks["size"] > 0) & ~elsewhere]
    names = pd.Series(texts(blocks, "name"), index=blocks.index).fillna("(unnamed)")
    own = (allocator == "GE") | ~names.str.startswith(_GRAPH_BLOCK).to_numpy(bool)
    blocks = blocks.assign(name=names)[own]
    if len(chosen := _in_windows(blocks, "since_ns", windows)):
        largest = chosen.iloc[int(chosen["size"].argmax())]
        row |= {
            "largest_block_bytes": largest["size"].round(),
            "largest_block_owner": largest["name"],
        }
    owners = _owners(blocks, int(peak["time_ns"]), row["peak_allocated_bytes"])
    if len(named := owners[owners["name"] != EARLIER]):
        row |= {
            "peak_owner": named["name"].iloc[0],
            "peak_owner_bytes": named["held_bytes"].iloc[0],
        }
    return {"memory": pd.DataFrame([row]), "allocation": owners}


def _in_windows(rows: pd.DataFrame, time: str, windows: pd.DataFrame | None) -> pd.DataFrame:
    if windows is None:
        return rows
    step = np.searchsorted(windows["since_ns"], rows[time], side="right") - 1
    return rows[windows["chosen"].to_numpy()[step]]


def _owners(blocks: pd.DataFrame, peak_ns: int, peak: float) -> pd.DataFrame:
    """A row for each operator that holds memory at the peak, the largest first."""
    since, until = (blocks[name].to_numpy() for name in ("since_ns", "until_ns"))
    held = (since > 0) & (since <= peak_ns) & ((until == 0) | (until > peak_ns))
    sizes = blocks["size"][held].round().groupby(blocks["name"][held])
    owners = sizes.agg(held_bytes="sum", held_blocks="size", largest_block_bytes="max").astype(
        float
    )
    if (earlier := peak - owners["held_bytes"].sum()) > 0:
        owners.loc[EARLIER] = [earlier, np.nan, np.nan]
    owners = owners.sort_values("held_bytes", ascending=False, kind="stable").head(_KEPT_OWNERS)
    labels = dict.fromkeys(("key", "name", "subject"), owners.index.to_numpy(object))
    shares = numbers(owners, "held_bytes") / peak
    return with_columns(owners, {**labels, "peak_share": shares}).reset_index(drop=True)
