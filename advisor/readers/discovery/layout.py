"""The folders that users named, in which their captures lie. A suite's cases come from them."""

import os
import re
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Final

from msgspec import Struct

from advisor.readers.folders import Folder
from advisor.readers.found import Found, legible, make_labels
from advisor.readers.msprof.names import CAPTURE_NAME, SOURCE_NAME
from advisor.support.run_folder import OUTPUT_NAME

_PROFILERS_FOLDER: Final = re.compile(
    rf"{CAPTURE_NAME.pattern}|(?i:_profiler_output)$|{OUTPUT_NAME}"
)
_PACKED: Final = re.compile(r"(\.tar)?\.(zip|tar|tgz|7z|rar|gz|bz2|xz|zst|lz4)$", re.IGNORECASE)
_FOR_OUTPUT: Final = re.compile(
    r"(?i)(report|(.*[-_]|p)?log|out|output|result|artifact|build|cache|te?mp|kernel_meta)s?"
    r"([-_]?\d+)?"
)
"""Folders that a job makes before it has anything to put in them."""
_LOG: Final = re.compile(r"(?i)(^|[._-])(log|out|err|stdout|stderr|core)(\.txt|\.\d+)?$")
"""What a benchmark leaves when it crashes."""

Parts = tuple[str, ...]
"""The way to a folder from the top of the given paths."""


class Layout(Struct, frozen=True):
    folders: Mapping[str, Parts]
    """By label, the folder of each capture, without the folders that a profiler names."""
    stems: Mapping[str, str]
    """By label, the name that a user gave to a capture that is one file."""
    emptied: Sequence[Parts]
    """Folders that stand where the others hold captures, and hold none."""


def layout_of(
    found: Mapping[str, tuple[Path, Found]],
    vacant: Sequence[tuple[Path, Folder]],
    files: Container[Path],
) -> Layout:
    """`found` has each capture by label, with the path that led to it. `files` are no folders."""
    leads = _leads(list(dict.fromkeys(given for given, _ in found.values())))
    folders, stems = {}, {}
    for label, (given, one) in found.items():
        parts = _way(given, one.place, leads[given])
        is_file = one.place in files and not _PACKED.search(one.place.name)
        folders[label] = _named_part(parts[:-1] if is_file else parts)
        if is_file and not SOURCE_NAME.search(one.place.name):
            stems[label] = legible(one.place.stem)
    used = set(folders.values())
    depths, names = set(map(len, used)), {parts[-1] for parts in used if parts}
    emptied = []
    for given, folder in vacant:
        parts = _way(given, folder.path, leads.get(given, ()))
        like_a_case = parts and (parts[-1] in names or _left_by_a_crash(folder))
        inside_one = any(parts[:depth] in used for depth in range(1, len(parts) + 1))
        if like_a_case and len(parts) in depths and not inside_one:
            emptied.append(parts)
    return Layout(folders, stems, emptied)


def _left_by_a_crash(folder: Folder) -> bool:
    """Whether it is empty or has a log, and is not a place for such things."""
    is_empty = not (folder.files or folder.outside)
    has_log = any(_LOG.search(file.name) for file in folder.files)
    return (is_empty or has_log) and not _FOR_OUTPUT.fullmatch(folder.path.name)


def _leads(given: Sequence[Path]) -> dict[Path, Parts]:
    """What each given path adds to the names of the folders in it. A lone path adds nothing."""
    if len(given) < 2:
        return dict.fromkeys(given, ())
    if len({(path.anchor, len(path.parts)) for path in given}) == 1:
        shared = Path(os.path.commonpath(given))
        if shared.name:
            return {path: path.relative_to(shared).parts for path in given}
    # Paths that lie far apart go by their own names: a report tells no absolute path.
    labels = make_labels([(path, path) for path in given])
    return {path: tuple(label.split("/")) for path, label in zip(given, labels, strict=True)}


def _way(given: Path, place: Path, lead: Parts) -> Parts:
    """The way to a place, as if each archive on it were unpacked."""
    within = place.relative_to(given).parts if place.is_relative_to(given) else ()
    parts: list[str] = []
    unpacked = _PACKED.sub("", given.name) if _PACKED.search(given.name) and not lead else None
    for part in (*lead, *within):
        # main.tgz usually holds the folder main, and a.csv.gz holds a.csv.
        parts += [] if part == unpacked else [legible(_PACKED.sub("", part) or part)]
        unpacked = _PACKED.sub("", part) if _PACKED.search(part) else None
    return tuple(parts)


def _named_part(parts: Parts) -> Parts:
    own = (index for index, part in enumerate(parts) if _PROFILERS_FOLDER.search(part))
    return parts[: next(own, None)]
