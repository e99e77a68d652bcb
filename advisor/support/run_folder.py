"""What `advisor run` leaves beside its captures, so that every later command judges them alike."""

import os
import re
from pathlib import Path
from typing import Final, Literal, get_args

from advisor.support.errors import problem
from advisor.support.messages import Message

Failure = Literal["unfinished", "not-started", "status", "signal", "timeout", "profiler", "no-data"]

FAILED: Final = "advisor-run.failed"
"""Nothing in or below a folder with this file is judged: what a crash leaves can look whole."""
FLAGS: Final = "advisor-run.flags"
"""Has `--suite` or `--repeats`, where the captures were made as such."""
OUTPUT_NAME: Final = r"^msprof-\d+-[A-Z][A-Za-z0-9]+$"
"""A folder that one run of the profiler wrote into. It is no part of a case's name."""
HEADING: Final = "# advisor run: "
"""Starts these files and the logs, so that what a benchmark prints is never taken for input."""


def mark_failed(folder: Path, failure: Failure, number: int = 0) -> None:
    (folder / FAILED).write_text(f"{HEADING}{failure} {number}\n", encoding="utf-8")


def mark_over(folder: Path) -> Path | None:
    """The mark of a failed run, in this folder or in one above it."""
    marks = (one / FAILED for one in (folder, *folder.parents))
    return next(filter(os.path.isfile, marks), None)


def why_failed(mark: Path) -> Message:
    found = re.match(rf"{HEADING}({'|'.join(get_args(Failure))}) (\d+)", _first_line(mark))
    failure, number = found.groups() if found else ("unfinished", 0)
    return problem("run-failed", cause=problem(f"run-{failure}", number=number))


def is_failed_run(cause: object) -> bool:
    """Whether `why_failed` gave this cause."""
    return isinstance(cause, Message) and cause.key == "error.run-failed"


def record_flags(folder: Path, flags: list[str]) -> None:
    if flags:
        (folder / FLAGS).write_text(f"{HEADING}{' '.join(flags)}\n", encoding="utf-8")


def recorded_flags(folder: Path) -> list[str]:
    return _first_line(folder / FLAGS).split() if os.path.isfile(folder / FLAGS) else []  # noqa: PTH113


def _first_line(path: Path) -> str:
    try:
        with path.open(encoding="utf-8", errors="replace") as file:
            return file.readline(200)
    except OSError:
        return ""
