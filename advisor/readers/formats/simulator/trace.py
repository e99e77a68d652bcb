"""What only a core's trace.json tells: how long it ran, and each instruction's source lines."""

import mmap
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Raw, Struct

from advisor.readers.limits import MIB
from advisor.support.errors import InputError

MAX_TRACE_BYTES: Final = 512 * MIB

_LONGEST_US: Final = 1e12


class _Arguments(Struct, gc=False):
    pc_addr: str = ""
    code: Raw = Raw(b'""')
    """It is the same at each execution of an address, so it is decoded once."""


class _Event(Struct, gc=False):
    ph: str = ""
    name: str = ""
    ts: float = 0
    dur: float = 0
    args: _Arguments | None = None


class _File(Struct, rename="camel"):
    trace_events: list[_Event]


class Trace(Struct, frozen=True):
    duration_us: float
    stacks: dict[int, list[str]]
    """By address, each `path:line` that the instruction was inlined from, the innermost first."""
    ended: bool


def read_trace(path: Path) -> Trace:
    name = f"{path.parent.name}/{path.name}"
    if path.stat().st_size > MAX_TRACE_BYTES:
        raise InputError(name, "simulator-too-large", mib=MAX_TRACE_BYTES // MIB)
    try:
        with path.open("rb") as file:
            # The events point into the map, which closes when the last of them goes.
            return _summary(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(name, "simulator-trace-damaged") from error


def _summary(content: mmap.mmap) -> Trace:
    events = [e for e in msgspec.json.decode(content, type=_File).trace_events if e.ph == "X"]
    span = max(e.ts + e.dur for e in events) - min(e.ts for e in events)
    if not 0 <= span < _LONGEST_US:
        raise ValueError(span)
    # A miss of the instruction cache has an address too, but no stack.
    codes = {e.args.pc_addr: e.args.code for e in events if e.args and len(e.args.code) > 2}
    stacks = {
        int(address, 16): msgspec.json.decode(code, type=str).splitlines()
        for address, code in codes.items()
        if address
    }
    return Trace(round(span, 3), stacks, any(e.name == "END" for e in events))
