"""Holds the ranks of a run against each other, collective by collective.

A collective ends at the same time on all of its ranks. So the rank on which it is shortest came
last, and whatever it took longer on another was waiting. That needs no common clock.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Final

import numpy as np
import pandas as pd

from advisor.model.capture import CALLER_METRICS, Summary
from advisor.support.columns import Bools, Floats, divide, numbers, texts, with_columns

_MIXER: Final = np.uint64(6364136223846793005)
_NO_GROUP: Final = pd.util.hash_array(np.array([""], dtype=object))[0]
_END_SPREAD: Final = 0.1
"""How far apart, as a share of the longest, the ends of one collective can be."""


def with_waiting(ranks: Sequence[Summary], limits: Mapping[str, float]) -> list[Summary]:
    """The ranks, each with its `collective` table and its waiting, and without single launches."""
    own = {at: one.collectives for at, one in enumerate(ranks) if one.collectives is not None}
    if not own:
        return list(ranks)
    rows = pd.concat(own, names=["rank", None]).reset_index(level="rank").reset_index(drop=True)
    if not all((part["group"] != _NO_GROUP).any() for part in own.values()):
        rows["group"] = rows["short_group"]
    rows["shared"], shortest = _match(rows, limits)
    # Data that was seen to move is no wait, though a peer with less to move finished sooner.
    by_peers = np.maximum(shortest, np.nan_to_num(numbers(rows, "transit_us")))
    by_records = numbers(rows, "transfer_us")
    # With a rank missing, even the shortest may have waited.
    if len(own) >= max((one.facts.world_size or 0 for one in ranks), default=0) > 0:
        transfer = np.where(shortest > 0, by_peers, by_records)
        rows["sure"] = ~np.isnan(transfer)
    else:
        transfer = np.fmin(by_records, by_peers)
        rows["sure"] = ~np.isnan(by_records)
    rows["transfer_us"] = np.minimum(transfer, numbers(rows, "duration_us"))
    rows["waiting_us"] = rows["duration_us"] - rows["transfer_us"]
    # Compute that runs beside a collective hides its start, which is where it waits.
    rows["exposed_wait_us"] = (rows["exposed_us"] - rows["transfer_us"]).clip(0)
    rows["startup"] = _startup(rows, [one.tables.get("device") for one in ranks], limits)
    late = _late_us(rows, {at: _role(ranks[at], part) for at, part in own.items()})
    by_rank, tables = dict(list(rows.groupby("rank"))), _collective_tables(rows)
    return [
        _finished(one, by_rank[at], tables[at], late.get(at, np.nan), limits)
        if at in by_rank
        else one
        for at, one in enumerate(ranks)
    ]


def _match(rows: pd.DataFrame, limits: Mapping[str, float]) -> tuple[np.ndarray, Floats]:
    """An id that the launches of one collective share, or -1, and the shortest of those."""
    name = rows["identity"].to_numpy() * _MIXER + rows["group"].to_numpy()
    on_rank = rows.groupby([name, rows["rank"]], sort=False)
    turn = on_rank.cumcount().to_numpy(np.uint64)
    ids = pd.factorize(name * _MIXER + turn)[0]
    end_us = (rows["start_ns"] - rows["start_ns"].min()) / 1000 + rows["duration_us"]
    seen = pd.DataFrame({"end": end_us, "us": rows["duration_us"]})
    seen["repeats"] = on_rank["rank"].transform("size")
    low, high = (seen.groupby(ids).transform(how) for how in ("min", "max"))
    # Each rank numbers its own sends, and a name without a number could be of any group.
    by_name = rows["numbered"] & ~rows["one_way"] & (low["repeats"] == high["repeats"])
    slack_us = _END_SPREAD * high["us"] + limits["collective_latency_us"]
    by_time = (high["end"] - low["end"] <= slack_us) & (high["end"] - low["end"] < low["us"])
    shared = (np.bincount(ids)[ids] > 1) & (by_name | by_time) & (low["us"] > 0)
    return np.where(shared, ids, -1), np.where(shared, low["us"], np.nan)


def _startup(
    rows: pd.DataFrame, devices: Sequence[pd.DataFrame | None], limits: Mapping[str, float]
) -> Bools:
    """The long waits of the first of several steps, unless later steps wait there too.

    Their cause is a peer that was still compiling, or that began to profile later.
    """
    found = [np.nan if one is None else numbers(one, "found_steps")[0] for one in devices]
    on_rank = rows.groupby("rank")
    rounds = on_rank.cumcount() * np.array(found)[rows["rank"]] // on_rank["rank"].transform("size")
    step = rows["step"].fillna(rounds)
    later = step > step.groupby(rows["rank"]).transform("min")
    waits, place = rows["waiting_us"].fillna(0), [rows[name] for name in ("rank", "group", "kind")]
    usual_us = waits.where(later, 0).groupby(place, observed=True).transform("max")
    early = ~later & later.groupby(rows["rank"]).transform("any")
    return np.asarray(early & (waits >= limits["long_gap_us"]) & (waits > 2 * usual_us))


def _role(summary: Summary, launches: pd.DataFrame) -> str:
    """What ranks have in common that should arrive together: pipeline stages never do."""
    if summary.facts.pipeline_stage is not None or not launches["one_way"].any():
        return str(summary.facts.pipeline_stage)
    return str(sorted(Counter(texts(launches, "kind")).items()))


def _late_us(rows: pd.DataFrame, roles: Mapping[int, str]) -> Mapping[int, float]:
    """For each rank that has peers, how long it kept them waiting.

    Ranks that take turns at being last are not late, nor is one that was itself kept waiting.
    """
    at_start = rows["shared"].isin(rows["shared"][rows["startup"] & (rows["shared"] >= 0)])
    rows = rows.assign(role=rows["rank"].map(roles))[~at_start & ~rows["startup"]]
    met = (rows["shared"] >= 0) & ~rows["one_way"] & rows.duplicated(["shared", "role"], keep=False)
    waits = rows[met].groupby(["role", "group", "rank"])[["waiting_us", "exposed_wait_us"]].sum()
    least, most = (waits.groupby(["role", "group"]).transform(how) for how in ("min", "max"))
    last = waits["waiting_us"] <= most["waiting_us"] / 2
    caused = (most - waits).min(axis=1).where(last, 0).groupby("rank").max()
    suffered = (waits - least)["exposed_wait_us"].groupby("rank").sum()
    # Another stage keeps a rank waiting too: that shows against the others of its own.
    across = rows["exposed_us"].mask(met, 0).groupby([rows["role"], rows["rank"]]).sum()
    across = (across - across.groupby("role").transform("min")).droplevel("role")
    return dict((caused - suffered - across).clip(0).items())  # type: ignore[arg-type]


def _finished(
    summary: Summary,
    rows: pd.DataFrame,
    collectives: pd.DataFrame,
    late_us: float,
    limits: Mapping[str, float],
) -> Summary:
    device = summary.tables["device"]
    columns = {"late_us": late_us}
    exposed_us = numbers(device, "exposed_communication_us")[0]
    exposed, waits = (np.nan_to_num(numbers(rows, n)) for n in ("exposed_us", "exposed_wait_us"))
    if exposed[~np.isnan(numbers(rows, "transfer_us"))].sum() >= exposed_us / 2:
        columns["exposed_wait_us"] = min(waits.sum(), exposed_us)
        columns["startup_wait_us"] = min(waits[numbers(rows, "startup") == 1].sum(), exposed_us)
        columns["only_transfer"] = exposed[numbers(rows, "sure") == 1].sum() >= exposed_us / 2
    if (numbers(rows, "bytes") > 0).any():
        columns |= _losses(rows, limits)
    known = {name: round(float(us), 3) for name, us in columns.items() if not np.isnan(us)}
    tables = {"device": with_columns(device, known), "collective": collectives}
    return replace(summary, tables={**summary.tables, **tables}, collectives=None)


def _losses(rows: pd.DataFrame, limits: Mapping[str, float]) -> dict[str, float]:
    """What small, unaligned and repeated transfers cost, where no compute hid them."""
    exposed = np.fmin(rows["exposed_us"], rows["transfer_us"])
    share = divide(np.asarray(exposed), numbers(rows, "transfer_us"))
    small = (rows["bytes"] > 0) & (rows["bytes"] < limits["small_collective_bytes"])
    latency = (rows["transfer_us"] - rows["moving_us"]).clip(0)
    return {
        "small_collectives": small.sum(),
        "small_collective_us": (latency * share)[small].sum(),
        "unaligned_collective_us": (rows["unaligned_us"] * share)[~small].sum(),
        "retransmission_us": np.minimum(rows["stalled_us"], exposed).sum(),
    }


def _collective_tables(rows: pd.DataFrame) -> dict[Hashable, pd.DataFrame]:
    """For each rank, a row for each kind of collective and size, to two digits."""
    size = np.nan_to_num(numbers(rows, "bytes"))
    unit = 10 ** (np.floor(np.log10(np.maximum(size, 1))) - 1)
    keys = [rows["rank"], rows["kind"].astype(str), np.round(size / unit) * unit]
    groups = rows.groupby(keys, dropna=False)
    sums = groups[["duration_us", "exposed_us", "bytes", "rdma_bytes"]].sum()
    told = groups[["transfer_us", "waiting_us"]].sum(min_count=1)
    longest, calls = rows.loc[groups["duration_us"].idxmax()], groups.size().to_numpy(float)
    name = [f"{kind} {_size_name(size)}".strip() for _, kind, size in sums.index.tolist()]
    columns = {
        **dict.fromkeys(("key", "name", "subject"), name),
        "collective_kind": sums.index.get_level_values(1),
        "calls": calls,
        "total_us": numbers(sums, "duration_us"),
        "exposed_us": numbers(sums, "exposed_us"),
        "transfer_us": numbers(told, "transfer_us"),
        "peer_wait_us": numbers(told, "waiting_us"),
        "sent_bytes": np.where(sums["bytes"] > 0, sums["bytes"], np.nan),
        "rdma_bytes": np.where(sums["bytes"] > 0, sums["rdma_bytes"], np.nan),
        "longest_launch": longest["name"].tolist(),
        "longest_us": numbers(longest, "duration_us"),
        **{name: texts(longest, name) for name in CALLER_METRICS},
    }
    by_rank = pd.DataFrame(columns).round(3).groupby(longest["rank"].to_numpy())
    return {rank: own.reset_index(drop=True) for rank, own in by_rank}


def _size_name(size: float) -> str:
    units = ((1e9, "GB"), (1e6, "MB"), (1e3, "kB"), (1, "B"))
    return next((f"{size / unit:g} {name}" for unit, name in units if size >= unit), "")
