"""Finds the captures under a folder or in an archive, and lists every file that it meets."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Final

from advisor.readers.archives.members import Unpacked
from advisor.readers.archives.unpack import unpack
from advisor.readers.companions import with_loose_companions
from advisor.readers.discovery.account import Entry
from advisor.readers.discovery.loose import Loose, find_loose, grouped_captures
from advisor.readers.folders import Folder, Tree
from advisor.readers.found import Found, outside_link, unreadable
from advisor.readers.limits import MAX_ARCHIVE_NESTING, MAX_FOLDER_DEPTH
from advisor.readers.msprof import folders as profiler_folders
from advisor.readers.msprof.loose import without_side_tables
from advisor.readers.msprof.names import may_hold_capture, names_launches, series_of
from advisor.readers.msprof.tallies import with_tallies
from advisor.support.errors import InputError, problem
from advisor.support.files import Scratch
from advisor.support.run_folder import FAILED, mark_over, why_failed

_SIMULATED_CORE: Final = re.compile(r"core\d+\.(vec|cube)core\d+")
_COMPRESSED: Final = re.compile(r"\.(gz|bz2|xz)$", re.IGNORECASE)

_Around = tuple[Unpacked, ...]
"""An entry for each archive that a folder lies within."""


@dataclass
class Search:
    captures: list[Found] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    vacant: list[Folder] = field(default_factory=list)
    """The innermost folders that hold no capture."""


def find_in_folder(path: Path, scratch: Scratch, around: _Around = ()) -> Search:
    walk = _Walk(path, scratch, around)
    if mark := mark_over(path):
        found = walk.failed_run(mark)
    elif enclosing := profiler_folders.enclosing_folder(path):
        found = walk.profiler_folder(enclosing, 0, within=path)
    else:
        found = walk.visit(Tree(path).folder(path), 0)
    captures = without_side_tables([*found, *grouped_captures(walk.ungrouped)])
    return Search(captures, walk.entries, walk.vacant)


def find_in_archives(archives: Sequence[Path], scratch: Scratch, around: _Around = ()) -> Search:
    """What one archive holds, or several compressed files of one folder, as if unpacked there."""
    first = archives[0]
    if len(around) >= MAX_ARCHIVE_NESTING:
        raise InputError(first.name, "archive-nested", limit=MAX_ARCHIVE_NESTING)
    home = first if len(archives) == 1 else first.parent
    target = scratch() / (home.name or "root")
    target.mkdir()
    for archive in archives:
        unpacked = around[0] if around else Unpacked(archive)
        unpack(archive, target, unpacked)
    inside = find_in_folder(target, scratch, (*around, unpacked))
    own_files = {archive.stem: archive / archive.stem for archive in archives if len(archives) > 1}

    def place_of(path: Path) -> Path:
        # The folder of a run can lie above the part of it that was packed.
        inner = path.relative_to(target) if path.is_relative_to(target) else Path()
        return own_files.get(str(inner), home / inner)

    return Search(
        [replace(one, place=place_of(one.place), packed=True) for one in inside.captures],
        [replace(one, place=place_of(one.place)) for one in inside.entries],
        [replace(one, path=place_of(one.path)) for one in inside.vacant if inside.captures],
    )


class _Walk:
    def __init__(self, root: Path, scratch: Scratch, around: _Around) -> None:
        self.ungrouped: dict[Path, str] = {}
        self.entries: list[Entry] = []
        self.vacant: list[Folder] = []
        self._root = root
        self._scratch = scratch
        self._around = around
        self._seen: set[tuple[int, int]] = set()

    def visit(self, folder: Folder, depth: int) -> list[Found]:
        if depth > MAX_FOLDER_DEPTH:
            raise InputError(self._root.name, "folders-too-deep", limit=MAX_FOLDER_DEPTH)
        if folder.error:
            return [unreadable(folder.path, problem("cannot-list", reason=folder.error))]
        if folder.path / FAILED in folder.files:
            return self.failed_run(folder.path / FAILED)
        self._seen.add(_identity(folder.path))
        if profiler_folders.is_profiler_folder(folder):
            return self.profiler_folder(folder, depth)

        ungrouped = len(self.ungrouped)
        found = with_tallies(self._loose(find_loose(folder.files), [folder]), folder.files)
        found = with_loose_companions(found, folder.files)
        found += self._children(folder, folder.folders.values(), depth)
        if not found and len(self.ungrouped) == ungrouped:
            if _SIMULATED_CORE.fullmatch(folder.path.name) and "dump" not in folder.path.parts[-3:]:
                return [unreadable(folder.path, problem("simulator-core-emptied"))]
            if names_launches(folder.path):
                return [_emptied(folder.path)]
            self.vacant += [] if folder.folders else [folder]
        return found

    def failed_run(self, mark: Path) -> list[Found]:
        self.entries.append(Entry(mark, mark))
        return [unreadable(mark, why_failed(mark))]

    def profiler_folder(
        self, folder: Folder, depth: int, within: Path | None = None
    ) -> list[Found]:
        """The folder's captures, and any others put there. `within` is the part asked for."""
        parts = profiler_folders.parts_of(folder)
        own = profiler_folders.find_captures(folder)
        if within:
            own = [one for one in own if within.is_relative_to(one.place)] or own
            parts = parts.within(within)
        self.entries += [Entry(path, path, of_profiler=True) for path in parts.raw]
        own, added = profiler_folders.sort_added_files(own, parts.listed)
        found = self._loose(added, parts.listed, of_profiler=True)
        if not any(one.readable for one in own):
            # The capture's table may have been compressed where it lay.
            tables = [one for one in found if one.packed and one.is_launches]
            found = [one for one in found if one not in tables]
            tables = with_tallies(tables, [file for part in parts.listed for file in part.files])
            own = [profiler_folders.with_metadata(one, folder) for one in tables] or own
        return own + found + self._children(folder, parts.others, depth)

    def _loose(
        self, loose: Loose, folders: Sequence[Folder], of_profiler: bool = False
    ) -> list[Found]:
        """The captures among these folders' files, those in archives included."""
        self.ungrouped |= loose.ungrouped
        found, opened = list(loose.captures), set()
        for archives in _unpacked_together(loose.archives):
            try:
                inside = find_in_archives(archives, self._scratch, self._around)
            except InputError as error:
                named = (one for one in archives if one.name == error.source)
                archive = next(named, archives[0])
                if may_hold_capture(archive.name) or not _COMPRESSED.search(archive.name):
                    found.append(unreadable(archive, error.problem))
                continue
            found += inside.captures
            self.vacant += inside.vacant
            # An archive of other things is one entry. A single compressed file is that file.
            if inside.captures or len(inside.entries) == len(archives):
                self.entries += inside.entries
                opened.update(archives)
        for folder in folders:
            files = (file for file in folder.files if file not in opened)
            self.entries += [Entry(file, file, of_profiler) for file in files]
            self.entries += [Entry(link, link, of_profiler, True) for link in folder.outside]
        return found

    def _children(self, folder: Folder, paths: Iterable[Path], depth: int) -> list[Found]:
        found, with_captures, empty = [], set(), list(folder.outside)
        for path in paths:
            if _identity(path) not in self._seen:
                ungrouped = len(self.ungrouped)
                within = self.visit(folder.tree.folder(path), depth + 1)
                found += within
                if within or len(self.ungrouped) > ungrouped:
                    with_captures.add(series_of(path.name))
                else:
                    empty.append(path)
        with_captures.discard(None)
        # An empty rank_3 beside rank_0 to rank_2 is a lost rank, whatever it looks like inside.
        lost = [path for path in empty if series_of(path.name) in with_captures]
        found += [outside_link(p) if p in folder.outside else _emptied(p) for p in lost]
        return sorted(found, key=lambda one: one.place)


def _unpacked_together(archives: Sequence[Path]) -> list[list[Path]]:
    """Each archive alone, but a folder's compressed tables together: they may be one run."""
    groups: dict[Path, list[Path]] = {}
    for archive in archives:
        groups.setdefault(
            archive.parent if archive.name.endswith(".csv.gz") else archive, []
        ).append(archive)
    return list(groups.values())


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _emptied(path: Path) -> Found:
    return unreadable(path, problem("emptied-capture", folder=""))
