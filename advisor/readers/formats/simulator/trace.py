"""What only a core's trace.json tells: how long it ran, and each instruction's source lines."""

import math
from pathlib import Path
from typing import Final

from msgspec import Struct

from advisor.readers.formats.trace.blocks import read_events
from advisor.support.errors import InputError

MAX_ADDRESSES: Final = 250_000

_LONGEST_US: Final = 1e12


class _Arguments(Struct, gc=False):
    pc_addr: str = ""
    code: str = ""


class _Event(Struct, gc=False):
    ph: str = ""
    ts: float = 0
    dur: float = 0
    args: _Arguments | None = None


class Trace(Struct, frozen=True):
    duration_us: float
    stacks: dict[int, str]
    """By address, a `path:line` on each line: where it was inlined from, the innermost first."""


def read_trace(path: Path) -> Trace:
    name = f"{path.parent.name}/{path.name}"
    try:
        return _summary(path)
    except OverflowError as error:
        raise InputError(name, "simulator-many-addresses", most=f"{MAX_ADDRESSES:,}") from error
    except (ValueError, InputError) as error:
        raise InputError(name, "simulator-trace-damaged") from error


def _summary(path: Path) -> Trace:
    start, end, codes = math.inf, -math.inf, dict[str, str]()
    for batch in read_events(path, _Event):
        if events := [e for e in batch if e.ph == "X"]:
            start = min(start, *(e.ts for e in events))
            end = max(end, *(e.ts + e.dur for e in events))
        # A miss of the instruction cache has an address too, but no stack.
        codes |= {e.args.pc_addr: e.args.code for e in events if e.args and e.args.code}
        if len(codes) > MAX_ADDRESSES:
            raise OverflowError
    if not 0 <= end - start < _LONGEST_US:
        raise ValueError(end - start)
    stacks = {int(address, 16): code for address, code in codes.items() if address}
    return Trace(round(end - start, 3), stacks)
