"""Reads what a framework's profiler works out about a rank: its steps, collectives and links.

Each comes as text or as a table of analysis.db, and gives the same rows either way.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Final

import pandas as pd

from advisor.model.capture import Capture, Chunk, Reading
from advisor.readers.companions import damaged_companion
from advisor.readers.registry import Format, never
from advisor.support.errors import InputError

_DATABASE: Final = "analysis.db"
_TEXTS: Final = {
    "step_record": "step_trace_time.csv",
    "collective_record": "communication.json",
    "link_record": "communication_matrix.json",
}


def read(capture: Capture, _chunk_bytes: int) -> Iterator[Reading]:
    from advisor.readers.formats.communication import database, text

    files = {file.name: file for file in reversed(capture.files)}
    for rows, name in _TEXTS.items():
        ways: dict[str, Callable[[Path], pd.DataFrame]] = {
            name: text.READERS[rows],
            _DATABASE: database.READERS[rows],
        }
        for file in [files[one] for one in ways if one in files]:
            try:
                yield Chunk(rows, ways[file.name](file), file.name)
                break
            except InputError as error:
                yield damaged_companion(files.pop(file.name), error.problem)


FORMAT: Final = Format(
    never, read, companions=re.compile("|".join(map(re.escape, [_DATABASE, *_TEXTS.values()])))
)
