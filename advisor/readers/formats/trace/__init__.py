"""Reads what the host did beside a capture's launches: from its trace, or else its database."""

import re
from collections.abc import Iterator
from typing import Final

from advisor.model.capture import Capture, Reading
from advisor.readers.formats.trace.choice import best_record, is_database
from advisor.readers.msprof.names import DATABASE_NAME
from advisor.readers.registry import Format, never


def read(capture: Capture, _chunk_bytes: int) -> Iterator[Reading]:
    files = best_record(capture.files)
    if files and is_database(files[0]):
        from advisor.readers.formats.database.calls import read_calls

        yield from read_calls(files[0])
    elif files:
        from advisor.readers.formats.trace.events import read_trace

        yield from read_trace(files)


# Users rename traces, so `best_record` looks into any JSON file that has no other purpose.
FORMAT: Final = Format(
    never, read, companions=re.compile(rf".+\.json(\.gz)?|{DATABASE_NAME.pattern}")
)
