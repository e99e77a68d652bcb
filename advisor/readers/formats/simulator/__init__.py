"""A run of `msprof op simulator`: a task for each launch, with its cores and lines."""

from collections.abc import Iterator
from typing import Final

from advisor.model.capture import Capture, Reading
from advisor.readers.formats.simulator.folders import group_runs, recognise
from advisor.readers.registry import Format


def read(capture: Capture, _chunk_bytes: int) -> Iterator[Reading]:
    from advisor.readers.formats.simulator.launch import read_run  # other runs do not need it

    return read_run(capture)


FORMAT: Final = Format(recognise, read, order=5, group=group_runs)
