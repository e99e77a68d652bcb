"""Streams the events of a Chrome trace, a few megabytes at a time."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Final, TypeVar

import msgspec
from msgspec import Raw, Struct

from advisor.readers.limits import (
    FREE_EXPANSION_BYTES,
    GIB,
    KIB,
    MAX_EXPANSION,
    MAX_FILE_BYTES,
    MAX_TRACE_EVENT_BYTES,
    MIB,
)
from advisor.readers.sniffing import Sample, evident_damage
from advisor.support.errors import InputError

BLOCK_BYTES: Final = 2 * MIB

_OPENING: Final = re.compile(rb'\s*(\[|\{.*?"traceEvents"\s*:\s*\[)', re.DOTALL)
_BETWEEN_EVENTS: Final = re.compile(rb'\}\s*,\s*(?=\{\s*")')
_CUTS_TRIED: Final = 32
# The group takes what is sound, so that nothing within it is repaired: a string, an escaped
# backslash, and the two halves of one character.
_NOT_FINITE: Final = re.compile(rb'("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity')
_HALF_CHARACTER: Final = re.compile(
    rb"(\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\ud[89a-f][0-9a-f]{2}"
)
_NULL_ARGS: Final = re.compile(rb'"args"\s*:\s*null')


class Args(Struct, gc=False, frozen=True):
    stack: str | None = msgspec.field(name="Call stack", default=None)
    sequence: int | None = msgspec.field(name="Sequence number", default=None)
    forward_thread: int | None = msgspec.field(name="Fwd thread id", default=None)
    correlation_id: int | str | None = None
    connection_id: int | str | None = None
    level: int | str | None = None
    mhz: float | None = msgspec.field(name="MHz", default=None)
    name: int | str | None = None
    labels: str | None = None


class Event(Struct, gc=False):
    """What is used of an event. The rest is skipped without becoming a Python object."""

    ph: str = ""
    cat: str | None = None
    name: str | None = None
    pid: int | str | None = None
    tid: int | str | None = None
    ts: Raw = Raw(b"0")
    """Microseconds, as a text or a number, with more digits than a float holds."""
    dur: float | None = None
    id: int | float | str | None = None
    args: Args = Args()


class _Wrapped(Struct, rename="camel"):
    trace_events: Raw


E = TypeVar("E", bound=Struct)


def start_of(path: Path) -> bytes:
    """The start of a file that may be a trace. Empty if it cannot be read."""
    with suppress(InputError, OSError), closing(_blocks(path, 64 * KIB)) as blocks:
        return next(blocks, b"")
    return b""


def read_events(path: Path, kind: type[E]) -> Iterator[list[E]]:
    """The events in batches. The file is an array of them, or an object with `traceEvents`."""
    with closing(_blocks(path, BLOCK_BYTES)) as blocks:
        pending = next(blocks, b"")
        if not (opening := _OPENING.match(pending)):
            raise InputError(path, evident_damage(Sample(path)) or "not-a-trace")
        pending = pending[opening.end() :]
        for block in blocks:
            events, used = _whole_events(path, pending, kind)
            yield events
            pending = pending[used:] + block
    wrapped = opening[1] != b"["
    try:
        yield _decode(b'{"traceEvents":[' + pending if wrapped else b"[" + pending, kind, wrapped)
    except ValueError as error:
        whole = pending.rstrip().endswith(b"}" if wrapped else b"]")
        cut_off = not whole or "truncated" in str(error)
        raise InputError(path, "trace-cut-off" if cut_off else "trace-damaged") from error


def _whole_events(path: Path, text: bytes, kind: type[E]) -> tuple[list[E], int]:
    """The events that end in this text, and the bytes that they take.

    A cut within an event leaves a bracket or a quote open, so it never decodes.
    """
    near_end = max(len(text) - 32 * KIB, 0)
    cuts = [*_BETWEEN_EVENTS.finditer(text, near_end)] or [*_BETWEEN_EVENTS.finditer(text)]
    for cut in cuts[::-1][:_CUTS_TRIED]:
        with suppress(ValueError):
            array = b"".join((b"[", memoryview(text)[: cut.start()], b"}]"))
            return _decode(array, kind), cut.end()
    if len(text) <= MAX_TRACE_EVENT_BYTES and len(cuts) < _CUTS_TRIED:
        return [], 0
    if cuts:
        raise InputError(path, "trace-damaged")
    raise InputError(path, "trace-event-too-large", mib=MAX_TRACE_EVENT_BYTES // MIB)


def _decode(text: bytes, kind: type[E], wrapped: bool = False) -> list[E]:
    events: type[list[E]] = list[kind]  # type: ignore[valid-type]

    def decoded(text: bytes) -> list[E]:
        try:
            array = msgspec.json.decode(text, type=_Wrapped).trace_events if wrapped else text
            return msgspec.json.decode(array, type=events, strict=False)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(str(error)) from error

    try:
        return decoded(text)
    except ValueError:
        return decoded(_repaired(text))


def _repaired(text: bytes) -> bytes:
    """Python writes NaN, and the bytes of a path that are no UTF-8, in ways that JSON forbids."""
    text = _NOT_FINITE.sub(lambda found: found[1] or b"null", text)
    text = _HALF_CHARACTER.sub(lambda found: found[1] or b"?", text)
    return _NULL_ARGS.sub(b'"args":{}', text).decode(errors="replace").encode()


def _blocks(path: Path, size: int) -> Generator[bytes, None, None]:
    """The file as UTF-8, whether it is compressed or was saved as UTF-16."""
    is_packed = Sample(path).head.startswith(b"\x1f\x8b")
    most = max(path.stat().st_size * MAX_EXPANSION, FREE_EXPANSION_BYTES)
    try:
        with gzip.open(path) if is_packed else path.open("rb") as file:
            codec = json.detect_encoding(file.read(4))
            file.seek(0)
            text = io.TextIOWrapper(file, codec, "replace", newline="")
            while block := file.read(size) if codec == "utf-8" else text.read(size).encode():
                if max(file.tell(), path.stat().st_size) > min(most, MAX_FILE_BYTES):
                    limits = {"gib": MAX_FILE_BYTES // GIB, "times": MAX_EXPANSION}
                    raise InputError(path, "trace-too-large", **limits)
                yield block
    except EOFError as error:
        raise InputError(path, "trace-cut-off") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputError(path, "trace-damaged") from error
