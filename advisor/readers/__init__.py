"""Finds captures by their content, and reads them as chunks in the catalogue's names and units."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.model.capture import Capture, Chunk, Reading
from advisor.model.note import Note
from advisor.readers.companions import read_companions
from advisor.readers.discovery.paths import Discovery, discover
from advisor.readers.found import Unreadable, display_name, legible
from advisor.readers.limits import DEFAULT_CHUNK_BYTES
from advisor.readers.msprof import tallies
from advisor.readers.registry import format_named
from advisor.support.errors import InputError

__all__ = [
    "DEFAULT_CHUNK_BYTES",
    "Discovery",
    "discover",
    "display_name",
    "read",
    "read_step_records",
]


def read(capture: Capture, chunk_bytes: int = DEFAULT_CHUNK_BYTES) -> Iterator[Reading]:
    """What the capture's sources hold. The notes of discovery stay in `capture.notes`."""
    if isinstance(capture, Unreadable):
        raise InputError(capture.label, capture.problem)
    try:
        for reading in tallies.checked(capture, _read_sources(capture, chunk_bytes)):
            yield _with_legible_names(reading)
        yield from map(_with_legible_names, read_companions(capture, chunk_bytes))
    except OSError as error:
        reason = error.strerror or type(error).__name__
        raise InputError(capture.label, "unreadable", reason=reason) from error


def read_step_records(capture: Capture) -> Iterator[Reading]:
    """What the profiler worked out about a rank's steps, which can outlast its launches."""
    kept = tuple(one for one in capture.companions if one.format == "communication")
    return read_companions(replace(capture, companions=kept), DEFAULT_CHUNK_BYTES)


def _read_sources(capture: Capture, chunk_bytes: int) -> Iterator[Reading]:
    for source in capture.sources:
        yield from format_named(source.format).read(
            replace(capture, sources=(source,)), chunk_bytes
        )


def _with_legible_names(reading: Reading) -> Reading:
    if isinstance(reading, Chunk):
        return replace(reading, source_file=legible(reading.source_file))
    if isinstance(reading, Note) and "file" in reading.args:
        return replace(reading, args={**reading.args, "file": legible(str(reading.args["file"]))})
    return reading
