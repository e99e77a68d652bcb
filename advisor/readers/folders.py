"""Lists folders under one root. Links are followed only within it, and only plain files count."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from advisor.readers.limits import MAX_ENTRIES
from advisor.support.errors import InputError


@dataclass
class Folder:
    path: Path
    tree: "Tree"
    files: list[Path] = field(default_factory=list)
    folders: dict[str, Path] = field(default_factory=dict)
    outside: list[Path] = field(default_factory=list)
    """Links that lead out of the tree, or nowhere."""
    error: str | None = None

    def child(self, name: str) -> "Folder":
        """The folder of this name, or an empty one if there is none."""
        if name in self.folders:
            return self.tree.folder(self.folders[name])
        return Folder(self.path / name, self.tree)


class Tree:
    def __init__(self, root: Path) -> None:
        self._name = root.name
        self._real_root = Path(os.path.realpath(root))
        self._listed: dict[Path, Folder] = {}
        self._entries = 0

    def folder(self, path: Path) -> Folder:
        if path not in self._listed:
            self._listed[path] = folder = Folder(path, self)
            try:
                self._fill(folder)
            except OSError as error:
                folder.error = error.strerror
        return self._listed[path]

    def _fill(self, folder: Folder) -> None:
        with os.scandir(folder.path) as scan:
            entries = [
                entry for entry in scan if not entry.name.startswith((".", "~$", "__MACOSX"))
            ]
        self._entries += len(entries)
        if self._entries > MAX_ENTRIES:
            raise InputError(self._name, "too-many-files", limit=MAX_ENTRIES)
        # Links come last, so that what can be reached in two ways keeps its real name.
        for entry in sorted(entries, key=lambda entry: (entry.is_symlink(), entry.name)):
            path = folder.path / entry.name
            if entry.is_symlink() and not self._holds(path):
                folder.outside.append(path)
            elif entry.is_dir():
                folder.folders[entry.name] = path
            elif entry.is_file():
                folder.files.append(path)

    def _holds(self, link: Path) -> bool:
        target = Path(os.path.realpath(link))
        return target.is_relative_to(self._real_root) and os.path.exists(target)  # noqa: PTH110
