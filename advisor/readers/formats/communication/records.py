"""The rows that the text files and the database have in common, in our names and units."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.support.columns import Floats, coded
from advisor.support.errors import InputError

Rows = Sequence[Sequence[Any]]

MAX_ROWS: Final = 5_000_000
STEP_TIMES: Final = ("computing_us", "exposed_communication_us", "communication_us", "idle_us")

_MS, _MB = 1e3, 1e6
_IDENTITY: Final = ("step", "name", "group")
_TIMES: Final = {"start_ns": 1e3, "duration_us": _MS, "transit_us": _MS, "notify_us": _MS}
_PACKETS: Final = {"packet_bytes": _MB, "count": 1, "link_us": _MS}
_LINKS: Final = {"bytes": _MB, "transit_us": _MS}
_LARGEST: Final = 2.0**62
_ALIGNMENT: Final = 512
_LARGE_PACKET_BYTES: Final = 1e6
_USUAL_BYTES_PER_US: Final = 15e3
"""The slowest that real HCCS links run with aligned packets."""
_STALLED_US: Final = 1e6
"""No RDMA packet takes a second, but for the wait before it is sent again."""
_TRANSPORTS: Final = ("HCCS", "RDMA", "PCIE", "SIO")
"""SDMA repeats those within a node, and LOCAL is a copy on the chip."""


def step_records(path: Path, rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each step and device."""
    times = rows[list(STEP_TIMES)].to_numpy(float)
    _require(path, (times >= 0) & (times < _LARGEST))
    return rows.assign(step=_step_numbers(rows))


def collective_records(path: Path, times: Rows, packets: Rows) -> pd.DataFrame:
    """A row for each collective.

    Both kinds of rows start with step, name and group. `times` go on as _TIMES does, and `packets`
    with the transport and then as _PACKETS does.
    """
    if not times:
        return pd.DataFrame()
    rows = _frame(path, times, _IDENTITY, _TIMES)
    sent = _frame(path, packets, (*_IDENTITY, "transport"), _PACKETS)
    sent = sent[sent["transport"].isin(_TRANSPORTS)]
    size, link_us = sent["packet_bytes"].round() * sent["count"], sent["link_us"]
    large = (sent["transport"] == "HCCS") & (sent["packet_bytes"] >= _LARGE_PACKET_BYTES)
    odd = sent["packet_bytes"].round() % _ALIGNMENT > 0
    aligned_us = link_us[large & ~odd].sum()
    rate = size[large & ~odd].sum() / aligned_us if aligned_us else _USUAL_BYTES_PER_US
    stalled = (sent["transport"] == "RDMA") & (link_us >= _STALLED_US * sent["count"].clip(1))
    sums = sent[[*_IDENTITY, "link_us"]].assign(
        bytes=size,
        rdma_bytes=size.where(sent["transport"] == "RDMA", 0),
        unaligned_us=(link_us - size / rate).clip(0).where(large & odd, 0),
        stalled_us=(link_us - size / _USUAL_BYTES_PER_US).clip(0).where(stalled, 0),
    )
    rows = rows.merge(sums.groupby(list(_IDENTITY)).sum(), how="left", on=list(_IDENTITY)).fillna(0)
    return rows.assign(step=_step_numbers(rows), start_ns=rows["start_ns"].astype(np.int64))


def link_records(path: Path, links: Rows) -> pd.DataFrame:
    """A row for each link, step, group and kind of collective.

    The rows have the step, the kind, the group, the two ends and the transport, and then _LINKS.
    """
    if not links:
        return pd.DataFrame()
    rows = _frame(path, links, ("step", "kind", "group", "ends", "transport"), _LINKS)
    # The other entries are samples of the total.
    kind = rows["kind"].str.extract(r"^([A-Za-z\d]{1,32})-total$")[0]
    known = rows["transport"].isin(_TRANSPORTS) & rows["ends"].str.fullmatch(r"\d{1,7}-\d{1,7}")
    return rows.assign(step=_step_numbers(rows), kind=kind)[kind.notna() & known]


def _frame(
    path: Path, rows: Rows, texts: Sequence[str], scales: Mapping[str, float]
) -> pd.DataFrame:
    cells = pd.DataFrame(rows, columns=[*texts, *scales], dtype=object)
    numbers = {name: pd.to_numeric(cells[name], errors="coerce").astype(float) for name in scales}
    for name, values in numbers.items():
        _require(path, values.between(0, _LARGEST / scales[name]))
    columns = {name: cells[name].fillna("").astype(str) for name in texts}
    return pd.DataFrame(columns | {name: numbers[name] * scales[name] for name in scales})


def _require(path: Path, possible: Any) -> None:
    if not np.all(possible):
        raise InputError(path.name, "companion-impossible")


def _step_numbers(rows: pd.DataFrame) -> Floats:
    """A step is `50` or `step50`. Without a schedule it has no number."""
    codes, steps = coded(rows, "step")
    found = (re.search("[0-9]{1,15}", str(step)) for step in steps)
    return np.array([*(float(one[0]) if one else np.nan for one in found), np.nan])[codes]
