"""Sorts the events of trace_view.json or of msprof's timeline into a log of the host's calls."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from advisor.model.capture import Chunk
from advisor.readers.calls.callers import host_chunks
from advisor.readers.calls.log import MODULE_PREFIX, HostLog
from advisor.readers.calls.stacks import UserLines
from advisor.readers.formats.trace.blocks import Event, read_events
from advisor.readers.formats.trace.choice import missing_slices
from advisor.readers.integer_rows import NONE, Growing, Rows, first_position
from advisor.readers.limits import MAX_TRACE_NAMES
from advisor.support.columns import Ints
from advisor.support.errors import InputError

_API_PREFIX: Final = "AscendCL@"
_CLOCKS: Final = ("AI Core Freq", "AI Core Freq Die 0")
_DEVICE_LABEL: Final = re.compile(r"NPU (\d{1,9})")
_LONGEST_US: Final = 1e12
_NO_ID: Final = 2**64 - 1
"""msprof's connection id for a task that no call launched."""

_Phases = dict[str, list[Event]]


def read_trace(files: Sequence[Path]) -> Iterator[Chunk]:
    """What a trace adds to the launches. The files are its slices."""
    if missing := missing_slices(files):
        raise InputError(files[-1], "trace-slice-missing", slice=missing[0])
    trace = _Trace()
    for file in files:
        for events in read_events(file, Event):
            try:
                trace.add(events)
            except (pa.ArrowInvalid, OverflowError) as error:
                raise InputError(file, "trace-damaged") from error
            if len(trace.log.names) > MAX_TRACE_NAMES:
                raise InputError(file, "trace-too-many-names", limit=MAX_TRACE_NAMES)
    trace.link_launches()
    yield from host_chunks(trace.log, files[0].name)
    if len(clock := trace.clock()):
        yield Chunk("clock", clock, files[0].name)


class _Trace:
    """Events come in no order, so nothing is joined before the last one."""

    def __init__(self) -> None:
        self.log = HostLog()
        # Both kinds of link have an end on the host, and one at the start of a device's task.
        self._host_ends = {kind: Growing(("id", "thread", "start")) for kind in ("flow", "call")}
        self._task_ends = {kind: Growing(("id", "start")) for kind in ("flow", "call")}
        self._clock: list[tuple[object, int, float]] = []
        self._devices: dict[object, float] = {}
        lines = UserLines()
        self._line_of = lru_cache(maxsize=4096)(lambda stack: lines.of(stack.split(";")))

    def add(self, events: Iterable[Event]) -> None:
        # By category, which msprof's own events lack, and then by phase.
        kinds: dict[str | None, _Phases] = defaultdict(lambda: defaultdict(list))
        for event in events:
            kinds[event.cat][event.ph].append(event)
        self._add_operators(kinds["cpu_op"]["X"])
        functions = kinds["python_function"]["X"]
        modules = [e for e in functions if e.name and e.name.startswith(MODULE_PREFIX)]
        names = (e.name and e.name.removeprefix(MODULE_PREFIX) for e in modules)
        self.log.add("modules", **_spans(modules), name=self.log.names.codes(names))
        for category in ("enqueue", "dequeue"):
            own = kinds[category]["X"]
            items = _ids([e.args.correlation_id for e in own])
            self.log.add(f"{category}d", **_spans(own), item=items)
        self.log.watched_collections |= "GC" in kinds
        self.log.add("collections", **_spans(kinds["GC"]["X"]))
        starts, ends = kinds["async_npu"]["s"], kinds["async_npu"]["f"]
        self._host_ends["flow"].add(id=_ids([e.id for e in starts]), **_moments(starts))
        self._task_ends["flow"].add(id=_ids([e.id for e in ends]), start=_starts(ends))
        self._add_from_msprof(kinds[None])

    def link_launches(self) -> None:
        """By the framework's flows, which level 0 has too, or else by msprof's connection ids."""
        kind = "flow" if self.log.tables["operators"] else "call"
        hosts, tasks = self._host_ends[kind].finish(), self._task_ends[kind].finish()
        self.log.add("tasks", start=tasks["start"])  # not every trace has connection ids
        host = first_position(hosts["id"], tasks["id"])
        known = host >= 0
        if kind == "flow":  # its id is the task's start, which two streams can share
            known[known] = ~pd.Index(hosts["id"]).duplicated(keep=False)[host[known]]
        moments = {name: hosts[name][host[known]] for name in ("thread", "start")}
        self.log.add("launches", task_start=tasks["start"][known], **moments)
        self._host_ends, self._task_ends = {}, {}

    def clock(self) -> pd.DataFrame:
        rows = [(self._devices.get(pid, np.nan), ns, mhz) for pid, ns, mhz in self._clock]
        frame = pd.DataFrame(rows, columns=["device_id", "start_ns", "clock_mhz"])
        return frame.sort_values("start_ns", kind="stable", ignore_index=True)

    def _add_operators(self, events: Sequence[Event]) -> None:
        args, codes = [e.args for e in events], self.log.names.codes
        self.log.add(
            "operators",
            **_spans(events),
            name=codes([e.name for e in events]),
            line=codes([self._line_of(a.stack) if a.stack else None for a in args]),
            sequence=_ids([a.sequence for a in args]),
            backward=_ids([a.forward_thread or 0 for a in args]),
        )

    def _add_from_msprof(self, phases: _Phases) -> None:
        spans = phases["X"]
        api = [e for e in spans if e.args.level == "acl" or (e.name or "").startswith(_API_PREFIX)]
        names = [e.name and e.name.removeprefix(_API_PREFIX) for e in api]
        self.log.add("api", **_spans(api), name=self.log.names.codes(names))
        self._add_connections([e for e in spans if e.args.connection_id is not None])
        clock = [e for e in phases["C"] if e.args.mhz and e.name in _CLOCKS]
        for event, start in zip(clock, _starts(clock).tolist(), strict=True):
            self._clock.append((event.pid, start, event.args.mhz or 0))
        for event in phases["M"]:
            self.log.watched_collections |= event.args.name == "Python GC"
            if label := _DEVICE_LABEL.fullmatch(event.args.labels or ""):
                self._devices[event.pid] = float(label[1])

    def _add_connections(self, events: Sequence[Event]) -> None:
        tasks = [e for e in events if e.args.level is None]
        self.log.add("tasks", start=(starts := _starts(tasks)))
        if self.log.tables["operators"]:  # whose flows make the rest needless
            return
        calls = [e for e in events if e.args.level is not None]
        ids = [_ids([e.args.connection_id for e in some]) for some in (calls, tasks)]
        self._host_ends["call"].add(id=ids[0], **_moments(calls))
        self._task_ends["call"].add(id=ids[1], start=starts)


def _spans(events: Sequence[Event]) -> Rows:
    rows = _moments(events)
    us = np.nan_to_num(np.array([e.dur for e in events], dtype=float)).clip(0, _LONGEST_US)
    return rows | {"end": rows["start"] + np.rint(us * 1e3).astype(np.int64)}


def _moments(events: Sequence[Event]) -> Rows:
    return {"thread": _ids([e.tid for e in events]), "start": _starts(events)}


def _ids(values: Sequence[int | float | str | None]) -> Ints:
    """Integers that are equal where the values are, which are mostly integers already."""
    try:
        return np.array(values, dtype=np.int64)
    except (TypeError, ValueError, OverflowError):
        return np.array([*map(_id, values)], np.int64)


@lru_cache(maxsize=4096)
def _id(value: int | float | str | None) -> int:
    """The same in every block and process, and for a number the same as `_ids` gives."""
    if value is None or value == _NO_ID:
        return NONE
    try:
        return int(np.int64(value))
    except (ValueError, OverflowError):
        return int.from_bytes(blake2b(str(value).encode(), digest_size=7).digest(), "big")


def _starts(events: Sequence[Event]) -> Ints:
    """In whole nanoseconds, by way of decimals: a float is a quarter of a microsecond off."""
    if not events:
        return np.empty(0, np.int64)
    joined = b"\0".join([e.ts for e in events]).translate(None, b'" ').replace(b"\\t", b"")
    texts = pc.split_pattern(pa.array([joined]), b"\0").flatten()
    ns = pc.cast(texts, options=pc.CastOptions(pa.decimal128(19, 3), allow_decimal_truncate=True))
    return np.frombuffer(ns.buffers()[1], np.int64)[: 2 * len(events) : 2]
