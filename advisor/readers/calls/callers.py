"""From the host's calls to the caller of each launch, and to the events that hold a device up."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.model.capture import Chunk
from advisor.readers.calls.log import HostLog
from advisor.readers.calls.nesting import Nest, TooDeepError
from advisor.readers.integer_rows import NONE, Rows, at, first_position, keep, take
from advisor.readers.limits import MAX_CALL_DEPTH
from advisor.support.columns import Bools, Ints
from advisor.support.errors import InputError

_API_EVENTS: Final = {
    "sync": r"aclrtSynchronize(Stream|Device|Event)(WithTimeout)?",
    "compile": r"opCompile",
    "compile_path": r"aclopCompileAndExecute(V2)?",
    "allocator": r"aclMallocMemInner|aclrt(Malloc|Free)(Physical|Align32|Cached|WithCfg)?",
}
_OPERATOR_EVENTS: Final = {
    "data_loading": r"enumerate\(DataLoader\)#.*",
    "step": r"ProfilerStep#\d+",
    "sync_batch_norm": r"SyncBatchNorm",
}
_OPTIMIZER_STEP: Final = r"Optimizer\.step#.+"
_MOST_FORWARD_THREADS: Final = 32
_LONGEST_NAME: Final = 300
# Users name their own ranges, as in `record_function(f"load {path}")`.
_PRIVATE: Final = re.compile(
    r"\b\w+://\S*|(?<![\w.])([A-Za-z]:|~\w*)?[/\\]([^\s/\\]*[/\\])+| at 0x[0-9a-f]+"
)


def host_chunks(log: HostLog, file: str) -> list[Chunk]:
    """`launch_caller`, `host_event`, `host_recorded` and `traced_task`. It uses the log up."""
    try:
        calls = _Calls(log)
        frames = {
            "launch_caller": calls.of_launches(log.tables["launches"].finish()),
            "host_event": calls.events(log.tables["collections"].finish()),
        }
    except TooDeepError as error:
        raise InputError(file, "trace-too-deep", limit=MAX_CALL_DEPTH) from error
    kinds = [*calls.recorded(), *["gc"] * log.watched_collections]
    frames["host_recorded"] = pd.DataFrame({"event_kind": pd.Categorical(kinds)})
    frames["traced_task"] = pd.DataFrame(
        {"start_ns": np.sort(log.tables["tasks"].finish()["start"])}
    )
    return [Chunk(name, frame, file) for name, frame in frames.items() if len(frame)]


class _Calls:
    def __init__(self, log: HostLog) -> None:
        self._names = log.names
        self._operators, self._modules, self._api, self._dequeued = (
            Nest(log.tables[name].finish()) for name in ("operators", "modules", "api", "dequeued")
        )
        self._enqueued = log.tables["enqueued"].finish()
        # A step is around everything, and its stack is that of the call which began it.
        self._is_step = self._named(self._operators, _OPERATOR_EVENTS["step"])

    def recorded(self) -> Iterator[str]:
        """The kinds of event that would show if they had happened."""
        yield from _API_EVENTS if len(self._api) else ()
        yield from _OPERATOR_EVENTS if len(self._operators) else ()
        if len(self._modules) or (self._operators.rows["line"] >= 0).any():
            yield "stacks"

    def of_launches(self, launches: Rows) -> pd.DataFrame:
        """A row for each task whose caller is known, in the order of their starts."""
        keep(launches, np.argsort(launches["task_start"], kind="stable"))
        thread, time = self._before_queue(launches["thread"], launches["start"])
        inner = self._operator_at(thread, time)
        callers = self._callers(thread, time, inner)
        # Without a framework there is still the call of AscendCL.
        call = self._api.around(launches["thread"], launches["start"])
        call = self._api.value("name", self._api.nearest(call, self._api.parent < 0))
        callers["framework_operator"] = np.where(inner < 0, call, callers["framework_operator"])
        step = self._operators.nearest(inner, self._named(self._operators, _OPTIMIZER_STEP))
        callers["optimizer"] = self._operators.value("name", step)
        known = callers["framework_operator"] >= 0
        keep(callers, known)
        numbers = {"start_ns": launches["task_start"][known], "optimizer_call": step[known]}
        return pd.DataFrame(numbers | self._as_texts(callers), copy=False)

    def events(self, collections: Rows) -> pd.DataFrame:
        """The events in the order of their starts. One within another of its kind is left out."""
        found = {"gc": collections | {"name": np.full_like(collections["end"], self._names["GC"])}}
        for nest, patterns in ((self._api, _API_EVENTS), (self._operators, _OPERATOR_EVENTS)):
            for kind, pattern in patterns.items():
                own = Nest(take(nest.rows, self._named(nest, pattern)))
                found[kind] = take(own.rows, own.parent < 0)
        rows = {name: np.concatenate([one[name] for one in found.values()]) for name in found["gc"]}
        rows["kind"] = np.repeat(range(len(found)), [len(one["end"]) for one in found.values()])
        rows = take(rows, np.argsort(rows["start"], kind="stable"))
        thread, time = self._before_queue(rows["thread"], rows["start"])
        callers = self._callers(thread, time, self._operator_at(thread, time))
        columns = {
            "event_kind": pd.Categorical.from_codes(rows["kind"], pd.Index(found, dtype=object)),
            "start_ns": rows["start"],
            "duration_us": (rows["end"] - rows["start"]) / 1e3,
        }
        return pd.DataFrame(columns | self._as_texts({"name": rows["name"], **callers}))

    def _before_queue(self, thread: Ints, time: Ints) -> tuple[Ints, Ints]:
        """These moments. One on the task queue's thread becomes that at which it was asked for."""
        item = self._dequeued.value("item", self._dequeued.around(thread, time))
        asked = first_position(self._enqueued["item"], item)
        return (
            np.where(asked < 0, thread, at(self._enqueued["thread"], asked)),
            np.where(asked < 0, time, at(self._enqueued["start"], asked)),
        )

    def _operator_at(self, thread: Ints, time: Ints) -> Ints:
        inner = self._operators.around(thread, time)
        return self._operators.nearest(inner, ~self._is_step)

    def _callers(self, thread: Ints, time: Ints, inner: Ints) -> Rows:
        """The operator, module and line at these moments, given the innermost operator of each."""
        place = self._place(thread, time, inner)
        backward = self._operators.nearest(inner, self._forward >= 0)
        within = np.flatnonzero(backward >= 0)
        backward = backward[within]
        around, inherited = self._place_of(backward), self._place_of(self._forward[backward])
        for name, column in place.items():
            # What was around the backward operator already is whoever called `backward()`.
            own = column[within]
            is_own = (own >= 0) & (own != around[name])
            column[within] = np.where(is_own | (inherited[name] < 0), own, inherited[name])
        return {"framework_operator": self._operator_name(inner), **place}

    def _operator_name(self, inner: Ints) -> Ints:
        """The innermost is the backend's call, such as aclnnAddmm, which users do not write."""
        named = inner
        for pattern in (r"\w+::\w+", r"aten::(?!_local_scalar_dense).+"):
            outer = self._operators.nearest(inner, self._named(self._operators, pattern))
            named = np.where(outer < 0, named, outer)
        return self._operators.value("name", named)

    def _place(self, thread: Ints, time: Ints, inner: Ints) -> Rows:
        has_line = (self._operators.rows["line"] >= 0) & ~self._is_step
        with_line = self._operators.nearest(inner, has_line)
        return {
            "module": self._modules.value("name", self._modules.around(thread, time)),
            "caller_line": self._operators.value("line", with_line),
        }

    def _place_of(self, operators: Ints) -> Rows:
        thread, time = (self._operators.value(name, operators) for name in ("thread", "start"))
        return self._place(thread, time, operators)

    @cached_property
    def _forward(self) -> Ints:
        """For each operator that computes a gradient, the operator whose gradient it is."""
        nest, rows = self._operators, self._operators.rows
        backward = np.flatnonzero((rows["sequence"] >= 0) & (rows["backward"] > 0))
        forward = np.full(len(nest), NONE)
        forward[backward] = _forward_operators(rows, backward)
        # The engine's call around it also sums and accumulates that gradient.
        engine = self._names.matching("autograd::engine::.+")
        within = backward[engine[nest.value("name", nest.parent[backward])]]
        forward[nest.parent[within]] = forward[within]
        return forward

    def _named(self, nest: Nest, pattern: str) -> Bools:
        return self._names.matching(pattern)[nest.rows["name"]]

    def _as_texts(self, rows: Rows) -> dict[str, Any]:
        return {
            name: self._names.column(codes, str if name == "caller_line" else _shown_name)
            for name, codes in rows.items()
        }


def _forward_operators(rows: Rows, backward: Ints) -> Ints:
    """The forward operator of each of these backward ones. The rows are a nest's.

    Each thread counts by itself, so a recomputed layer repeats the numbers of other operators.
    Nothing says which thread `backward` stands for: it is the one that has most of its numbers.
    """
    forward = np.flatnonzero((rows["sequence"] >= 0) & (rows["backward"] <= 0))
    threads, counts = np.unique(rows["thread"][forward], return_counts=True)
    origin, origins = pd.factorize(rows["backward"][backward])
    best, most = np.full(len(backward), NONE), np.zeros(len(origins))
    for thread in threads[np.argsort(-counts, kind="stable")[:_MOST_FORWARD_THREADS]]:
        # Operators share a number until one needs a gradient, so that one is the last.
        own = forward[rows["thread"][forward] == thread][::-1]
        found = at(own, first_position(rows["sequence"][own], rows["sequence"][backward]))
        found[at(rows["start"], found) > rows["start"][backward]] = NONE
        matches = np.bincount(origin, found >= 0)
        best, most = np.where((matches > most)[origin], found, best), np.maximum(matches, most)
    return best


def _shown_name(name: str) -> str:
    """It without the folders of an absolute path, and without addresses."""
    return _PRIVATE.sub("", name[:_LONGEST_NAME])
