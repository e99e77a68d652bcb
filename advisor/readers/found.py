"""A capture on its way out of discovery, its name in reports, and those that cannot be read."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Final

from advisor.model.capture import Capture, Source
from advisor.model.note import Note
from advisor.support.decoding import decode_name
from advisor.support.errors import problem
from advisor.support.messages import Message

# torch_npu and MindSpore name a folder <host>_<pid>_<time>_ascend_pt, unless told a worker's name.
_HOST: Final = re.compile(r"^(?!rank[_-]?\d+_).+?_(?=(\d+_)?\d{14,17}_ascend_(pt|ms))")

LAUNCH_FORMATS: Final = ("table", "database")
"""The forms in which a profiler lists launches."""


def legible(name: str) -> str:
    """A name from the file system as text that every report can hold."""
    return name if name.isascii() else decode_name(os.fsencode(name))


def without_host(name: str) -> str:
    return _HOST.sub("", legible(name))


def display_name(path: Path) -> str:
    return without_host(Path(os.path.abspath(path)).name) or "root"  # noqa: PTH100  keeps links


def name_under(given: Path, place: Path) -> str:
    """The given path's last part and the way from there to a file, which may lie beside it."""
    shared = Path(os.path.commonpath([given, place]))
    return "/".join(map(without_host, place.relative_to(shared.parent).parts))


def make_labels(places: Sequence[tuple[Path, Path]]) -> list[str]:
    """A distinct name for each (given path, capture's place), as short as it can be."""
    parts = [[without_host(part) for part in place.parts[1:]] for _, place in places]
    shown = [max(1, len(place.parts) - len(given.parts) + 1) for given, place in places]
    while True:
        labels = ["/".join(p[-count:]) or "root" for p, count in zip(parts, shown, strict=True)]
        namesakes: dict[str, set[tuple[str, ...]]] = {}
        for label, whole in zip(labels, parts, strict=True):
            namesakes.setdefault(label, set()).add(tuple(whole))
        longer = [
            count + (len(namesakes[label]) > 1 and count < len(whole))
            for label, whole, count in zip(labels, parts, shown, strict=True)
        ]
        if longer == shown:
            return _numbered(labels)
        shown = longer


def _numbered(labels: list[str]) -> list[str]:
    """The labels with a number on each repeat, as for folders that differ only in their host."""
    seen: Counter[str] = Counter()
    numbered = []
    for label in labels:
        seen[label] += 1
        numbered.append(label if seen[label] == 1 else f"{label}#{seen[label]}")
    return numbered


@dataclass(frozen=True)
class Unreadable(Capture):
    """A capture that raises an InputError when read, so that a lost rank never passes."""

    problem: Message = field(kw_only=True)
    """If it names a command to run on the capture, `folder` is the way there from `place`."""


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
    def format(self) -> str | None:
        """The format of its first source."""
        return next((source.format for source in self.capture.sources), None)

    @property
    def is_launches(self) -> bool:
        """Whether it is a table or a database, as opposed to a log or a run of `msprof op`."""
        return self.format in LAUNCH_FORMATS

    @property
    def readable(self) -> bool:
        return not isinstance(self.capture, Unreadable)

    def with_capture(self, **changes: Any) -> "Found":
        return replace(self, capture=replace(self.capture, **changes))

    def with_notes(self, *notes: Note) -> "Found":
        return self.with_capture(notes=self.capture.notes + notes)

    def passing_over(self, files: Iterable[Path]) -> "Found":
        return replace(
            self, passed_over=tuple(sorted({*self.passed_over, *files} - {*self.capture.files}))
        )

    def finished(self, label: str) -> Capture:
        """The capture with its name, and a note on the files that were passed over."""
        args = {"used": _listed(self.capture.files), "others": _listed(self.passed_over)}
        notes = [Note("files-passed-over", args)] if self.passed_over else []
        return replace(self.with_notes(*notes).capture, label=label)


def readable(place: Path, kind: str, format: str, *files: Path) -> Found:
    return Found(place, Capture("", kind, (Source(format, files),)))


def unreadable(place: Path, why: Message) -> Found:
    return Found(place, Unreadable("", "unknown", (), problem=why))


def outside_link(link: Path) -> Found:
    return unreadable(link, problem("outside-link"))


def _listed(files: Sequence[Path]) -> str:
    names = [without_host(file.name) for file in files[:5]]
    return ", ".join(names + ["..."] * (len(files) > 5))
