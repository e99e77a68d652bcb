"""The host's calls as a database holds them. Only a framework's export has its operators."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd

from advisor.model.capture import Chunk
from advisor.readers.calls.callers import host_chunks
from advisor.readers.calls.log import MODULE_PREFIX, HostLog, Names
from advisor.readers.calls.stacks import UserLines
from advisor.readers.integer_rows import NONE, Rows, at, first_position, take
from advisor.readers.sqlite import Database, open_database
from advisor.support.columns import Ints

_SPAN: Final = {"thread": "globalTid", "start": "startNs", "end": "endNs"}
_FRAMEWORK: Final = {
    "name": "name",
    "type": "type",
    "link": "connectionId",
    "stack": "callchainId",
    "sequence": "sequenceNumber",
    "backward": "fwdThreadId",
}
# Of ENUM_API_TYPE.
_ACL: Final = 20000
_OPERATOR: Final = 50001


def read_calls(path: Path) -> Iterator[Chunk]:
    log = HostLog()
    with open_database(path) as database:
        if not database.has("STRING_IDS", "id", "value"):
            return
        _add_cann(database, log)
        _add_framework(database, log)
        log.watched_collections = database.has("GC_RECORD", *_SPAN.values())
        log.add("collections", **_columns(database, "GC_RECORD", _SPAN))
        clock = _clock(database)
    yield from host_chunks(log, path.name)
    if len(clock):
        yield Chunk("clock", clock, path.name)


def _add_cann(database: Database, log: HostLog) -> None:
    own = {"name": "name", "type": "type", "connection": "connectionId"}
    calls = _columns(database, "CANN_API", _SPAN | own)
    api = take(calls, calls["type"] == _ACL)
    log.add("api", **api | {"name": _coded(database, api["name"], log.names)})
    # CONNECTION_IDS would lead to the operator too, but mixes the ids of several counters.
    for table in ("TASK", "COMMUNICATION_OP"):
        tasks = _columns(database, table, {"start": "startNs", "connection": "connectionId"})
        log.add("tasks", start=tasks["start"])
        call = first_position(calls["connection"], tasks["connection"])
        moments = {name: calls[name][call[call >= 0]] for name in ("thread", "start")}
        log.add("launches", task_start=tasks["start"][call >= 0], **moments)


def _add_framework(database: Database, log: HostLog) -> None:
    if not database.has("PYTORCH_API"):
        return
    rows = _columns(database, "PYTORCH_API", _SPAN | _FRAMEWORK)
    stored = Names()
    names = _coded(database, rows["name"], stored)
    links = _columns(database, "CONNECTION_IDS", {"id": "id", "item": "connectionId"})
    for table, pattern in (("enqueued", "Enqueue(@.*)?"), ("dequeued", "Dequeue(@.*)?")):
        own = take(rows, stored.matching(pattern)[names])
        log.add(table, **own, item=at(links["item"], first_position(links["id"], own["link"])))
    rows["name"] = at(log.names.codes(n.removeprefix(MODULE_PREFIX) for n in stored.texts()), names)
    log.add("modules", **take(rows, stored.matching(f"{MODULE_PREFIX}.*")[names]))
    # Early exports have no type, and a sequence number for operators alone.
    is_operator = rows["type"] == _OPERATOR if (rows["type"] >= 0).any() else rows["backward"] >= 0
    rows = take(rows, is_operator)
    log.add("operators", **rows, line=_lines(database, rows["stack"], log.names))


def _lines(database: Database, stacks: Ints, names: Names) -> Ints:
    """The user's line in each of these call chains."""
    columns = {"id": "id", "frame": "stack", "depth": "stackDepth"}
    frames = _columns(database, "PYTORCH_CALLCHAINS", columns)
    codes, ids = pd.factorize(frames["frame"])
    judge = UserLines().judge
    judged = [judge(text or "") for text in database.strings(ids)]
    whose = np.array([one for one, _ in judged], dtype=np.int64)[codes]
    best_first = np.lexsort((frames["depth"], whose))
    line = names.codes(line for _, line in judged)[codes[best_first]]
    return at(line, first_position(frames["id"][best_first], stacks))


def _clock(database: Database) -> pd.DataFrame:
    columns = {"device": "deviceId", "start": "timestampNs", "mhz": "freq", "die": "dieId"}
    rows = _columns(database, "AICORE_FREQ", columns)
    rows = take(rows, (rows["mhz"] > 0) & (rows["start"] >= 0) & (rows["die"] <= 0))
    rows = take(rows, np.argsort(rows["start"], kind="stable"))
    devices = np.where(rows["device"] < 0, np.nan, rows["device"])
    return pd.DataFrame(
        {"device_id": devices, "start_ns": rows["start"], "clock_mhz": rows["mhz"].astype(float)}
    )


def _columns(database: Database, table: str, columns: Mapping[str, str]) -> Rows:
    """These columns, with `NONE` for what the table lacks. torch_npu stores its times as text."""
    stored = database.columns(table)
    cells = {
        ours: f"coalesce(CAST({name} AS INTEGER), {NONE})" if name in stored else str(NONE)
        for ours, name in columns.items()
    }
    return database.whole(table, cells)


def _coded(database: Database, string_ids: Ints, names: Names) -> Ints:
    codes, ids = pd.factorize(string_ids)
    return names.codes(database.strings(ids))[codes]
