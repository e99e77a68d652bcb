"""A capture on its way out of discovery, and the captures that are there but cannot be read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final

from advisor.model.capture import Capture
from advisor.model.note import Note
from advisor.readers.labels import without_host

FOLDER: Final = "{folder}"
"""In a remedy, stands for the capture's own path."""


@dataclass(frozen=True)
class Unreadable(Capture):
    """Reading it raises an InputError. It is kept so that a lost rank is never a silent pass."""

    cause: str = ""
    remedy: str = ""


@dataclass(frozen=True)
class Found:
    place: Path
    """The folder or file that names it."""
    capture: Capture
    home: Path | None = None
    """The profiler's folder, all of whose tables and databases hold the same launches."""
    passed_over: tuple[Path, ...] = ()
    """Files that repeat its launches."""
    suspects: tuple[Path, ...] = ()
    """Files that may hold more of it, and cannot be used. It has a note on each."""
    packed: bool = False
    """It was unpacked from an archive."""

    @property
    def is_launches(self) -> bool:
        """Whether it is a table or a database, as opposed to a log or a run of `msprof op`."""
        return self.capture.reader in ("table", "database")

    @property
    def readable(self) -> bool:
        return not isinstance(self.capture, Unreadable)

    def having(self, **changes: Any) -> "Found":
        return replace(self, capture=replace(self.capture, **changes))

    def noting(self, *notes: Note) -> "Found":
        return self.having(notes=self.capture.notes + notes)

    def passing_over(self, files: Iterable[Path]) -> "Found":
        return replace(
            self, passed_over=tuple(sorted({*self.passed_over, *files} - {*self.capture.files}))
        )

    def finished(self, label: str) -> Capture:
        """With its name, and a note on the files that were passed over."""
        args = {"used": _listed(self.capture.files), "others": _listed(self.passed_over)}
        notes = [Note("files-passed-over", args)] if self.passed_over else []
        return replace(self.noting(*notes).capture, label=label)


def readable(place: Path, kind: str, reader: str, *files: Path) -> Found:
    return Found(place, Capture("", kind, reader, files))


def unreadable(place: Path, cause: str, remedy: str) -> Found:
    return Found(place, Unreadable("", "unknown", "none", (), cause=cause, remedy=remedy))


def outside_link(link: Path) -> Found:
    cause = "is a link that leads outside the given folder, or nowhere"
    return unreadable(link, cause, "Give its target as a path of its own.")


def _listed(files: Sequence[Path]) -> str:
    names = [without_host(file.name) for file in files[:5]]
    return ", ".join(names + ["..."] * (len(files) > 5))
