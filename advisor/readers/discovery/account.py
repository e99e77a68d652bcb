"""Accounts for every file that a search met, so that none is dropped without a reason."""

import filecmp
import os
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Final

from advisor.model.capture import FileKind
from advisor.readers.discovery.loose import holds_input
from advisor.readers.discovery.suspects import ReadNames, suspicion
from advisor.readers.formats.msprof_op.picture import PICTURE
from advisor.readers.formats.simulator.folders import TRACE
from advisor.readers.found import Found, outside_link, unreadable
from advisor.readers.msprof.names import (
    CAPTURE_NAME,
    SOURCE_NAME,
    TALLY_KINDS,
    is_companion,
    may_hold_capture,
    parse_name,
)
from advisor.readers.msprof.tallies import is_tally
from advisor.readers.sniffing import Sample
from advisor.support.errors import problem
from advisor.support.own_files import is_own_output

_LOOKED_AT_BEHIND_A_LINK: Final = 2000


@dataclass(frozen=True)
class Entry:
    """A file under a given path, a link that leads away from it, or a folder of raw data."""

    path: Path
    place: Path
    """Where the user has it. The path of an archive's member is in a temporary folder."""
    of_profiler: bool = False
    """It lies in a folder that the profiler wrote."""
    is_link: bool = False


def sort_files(
    entries: Sequence[Entry], captures: Sequence[Found], duplicates: Sequence[Found]
) -> Iterator[tuple[Entry, FileKind, Found | None]]:
    """Each entry's kind, and for a suspect that no capture speaks for, an unreadable capture.

    What advisor itself wrote is left out, so that a second run gives the same report.
    """
    kinds = _known_kinds(captures, duplicates)
    lost = {one.place for one in captures if not one.readable}
    judged = {os.path.realpath(path) for one in captures for path in (one.place, one.home) if path}
    read = [one for one in entries if kinds.get(os.path.realpath(one.path)) == "read"]
    names = ReadNames(one.place for one in read if not (one.of_profiler or _is_trace(one)))
    tallies = [file for one in captures for file in one.capture.tallies]
    served = {folder for one in read for folder in one.place.parents}
    served |= {
        folder for one in captures if not one.readable for folder in (one.place, *one.place.parents)
    }

    for entry in entries:
        real = os.path.realpath(entry.path)
        if entry.place in lost:
            yield entry, "suspect", None
        elif real in kinds:
            yield entry, kinds[real], None
        elif entry.is_link and real in judged:
            yield entry, "passed_over", None
        elif entry.is_link:
            suspect = _leads_to_input(entry, names)
            yield (
                entry,
                "suspect" if suspect else "other",
                outside_link(entry.place) if suspect else None,
            )
        elif entry.path.is_dir() or is_companion(entry.place.name) or _is_trace(entry):
            alone = entry.place.parent not in served and not entry.of_profiler
            yield entry, "companion", _orphan(entry, tallies) if alone else None
        elif not is_own_output(entry.path):
            found = _suspect(entry, names)
            yield entry, "suspect" if found else "other", found


def _known_kinds(captures: Sequence[Found], duplicates: Sequence[Found]) -> dict[str, FileKind]:
    """The kind of each file of these captures, by real path. A later kind wins."""
    files: dict[FileKind, list[Path]] = {
        "companion": [file for one in captures for file in one.capture.tallies],
        "passed_over": [
            *(file for one in (*captures, *duplicates) for file in one.passed_over),
            *(file for one in duplicates for file in one.capture.files),
        ],
        "suspect": [file for one in captures for file in one.suspects],
        "read": [file for one in captures for file in one.capture.files],
    }
    return {os.path.realpath(file): kind for kind, some in files.items() for file in some}


def _is_trace(entry: Entry) -> bool:
    """Whether it is the simulator's trace, of one core or of all."""
    return entry.place.name == TRACE and "simulator" in entry.place.parts[-3:]


def _suspect(entry: Entry, names: ReadNames) -> Found | None:
    try:
        damage = suspicion(Sample(entry.path), entry.place, names)
    except OSError as error:
        damage = problem("unreadable", reason=error.strerror)
    return unreadable(entry.place, damage) if damage else None


def _orphan(entry: Entry, tallies: Sequence[Path]) -> Found | None:
    """An unreadable capture for a file that shows lost launches. None for a copy of one in use."""
    if entry.place.name == PICTURE:
        return unreadable(entry.place, problem("op-tables-gone"))
    if not parse_name(entry.place.name, TALLY_KINDS) or not is_tally(entry.path):
        return None
    if any(filecmp.cmp(entry.path, tally, shallow=False) for tally in tallies):
        return None
    return unreadable(entry.place, problem("table-gone"))


def _leads_to_input(link: Entry, names: ReadNames) -> bool:
    """Whether a link is named like input, or leads to some. What is there is never judged."""
    target = Path(os.path.realpath(link.path))
    if any(CAPTURE_NAME.search(path.name) for path in (link.place, target)):
        return True
    if names.continues_series(link.place) or may_hold_capture(target.name):
        return True
    if not os.path.exists(target):  # noqa: PTH110 (it never raises)
        return bool(SOURCE_NAME.search(link.place.name)) or names.resembles(link.place)
    behind = islice(_everything_in(target), _LOOKED_AT_BEHIND_A_LINK)
    return any(CAPTURE_NAME.search(path.name) or holds_input(path) for path in behind)


def _everything_in(target: Path) -> Iterator[Path]:
    """The target and what is in it, the upper levels first."""
    yield target
    waiting = deque([target])
    while waiting:
        parent = waiting.popleft()
        _, folders, files = next(os.walk(parent), ("", [], []))
        yield from (parent / name for name in (*sorted(folders), *sorted(files)))
        waiting += (parent / name for name in sorted(folders) if not (parent / name).is_symlink())
