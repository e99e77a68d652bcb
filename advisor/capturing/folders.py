"""The folders that runs are captured into. Each is new, so no earlier capture is ever in one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Final

from advisor.support.errors import OutputError

FOLDER_MODE: Final = 0o750
"""`msprof op` objects to a folder that others may write to."""


def time_stamp() -> str:
    """A name that a check knows for that of a run."""
    return f"{datetime.now():%Y%m%d-%H%M%S}"


def new_folder(into: Path) -> Path:
    into.mkdir(parents=True, exist_ok=True)
    stamp, numbers = time_stamp(), count(2)
    folder = into / stamp
    while True:
        with suppress(FileExistsError):
            folder.mkdir(FOLDER_MODE)
            return folder
        folder = into / f"{stamp}-{next(numbers)}"


def output_folder(case: Path, group: str, number: int) -> Path:
    """Where one run of the profiler writes. Its name matches `OUTPUT_NAME`."""
    return case / f"msprof-{number}-{group}"


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(error.filename or folder, "unwritable", reason=error.strerror) from error
