"""Whether a file is part of some capture, be it one that is being read or not."""

import re
from pathlib import Path
from typing import Final

from advisor.model.errors import AdvisorError
from advisor.readers.discovery import discover
from advisor.readers.exports import is_companion
from advisor.readers.folders import Tree
from advisor.readers.profiler_folders import is_profiler_folder, other_folders

_OP_FOLDER: Final = re.compile(r"OPPROF_\d")


def belongs_to_capture(file: Path) -> bool:
    """By its place, its name or its content. `file` is absolute."""
    return _in_profiler_folder(file) or is_companion(file.name) or _is_capture(file)


def _in_profiler_folder(file: Path) -> bool:
    for inner in (file, *file.parents):
        folder = Tree(inner.parent).folder(inner.parent)
        if is_profiler_folder(folder) and inner not in other_folders(folder):
            return True
    return any(_OP_FOLDER.match(above.name) for above in file.parents)


def _is_capture(file: Path) -> bool:
    if not file.stat().st_size:
        return False
    try:
        with discover([file]):
            return True
    except AdvisorError:
        return False
