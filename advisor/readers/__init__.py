"""Finds captures by their content and reads them as chunks. Every vendor quirk ends here."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.model.capture import Capture, Chunk, Reading
from advisor.model.note import Note
from advisor.readers.discovery.paths import Discovery, discover
from advisor.readers.formats import table
from advisor.readers.found import Unreadable, display_name, legible
from advisor.readers.limits import DEFAULT_CHUNK_BYTES
from advisor.readers.msprof import tallies
from advisor.support.errors import InputError

__all__ = ["DEFAULT_CHUNK_BYTES", "Discovery", "discover", "display_name", "read"]


def read(capture: Capture, chunk_bytes: int = DEFAULT_CHUNK_BYTES) -> Iterator[Reading]:
    """What the capture's files hold. The notes of discovery stay in `capture.notes`."""
    if isinstance(capture, Unreadable):
        raise InputError(capture.label, capture.cause, capture.remedy)
    try:
        for reading in tallies.checked(capture, _read(capture, chunk_bytes)):
            yield _with_legible_names(reading)
    except OSError as error:
        cause = f"cannot be read ({error.strerror or type(error).__name__})"
        raise InputError(capture.label, cause, "Check the file and its permissions.") from error


def _with_legible_names(reading: Reading) -> Reading:
    if isinstance(reading, Chunk):
        return replace(reading, source_file=legible(reading.source_file))
    if isinstance(reading, Note) and "file" in reading.args:
        return replace(reading, args={**reading.args, "file": legible(str(reading.args["file"]))})
    return reading


def _read(capture: Capture, chunk_bytes: int) -> Iterator[Reading]:
    if capture.reader == "table":
        return table.read(capture, chunk_bytes)
    if capture.reader == "database":
        from advisor.readers.formats import database

        return database.read(capture)
    if capture.reader == "msprof-op":
        from advisor.readers.formats import msprof_op

        return msprof_op.read(capture)
    from advisor.readers import host_formats

    return host_formats.read(capture)
