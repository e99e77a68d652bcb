"""Whether a file is part of some capture, be it one that is being read or not."""

import re
from pathlib import Path
from typing import Final

from advisor.readers.discovery.paths import discover
from advisor.readers.folders import Tree
from advisor.readers.msprof.folders import is_profiler_folder
from advisor.readers.msprof.names import is_companion, parse_name
from advisor.support.errors import AdvisorError

_OP_FOLDER: Final = re.compile(r"OPPROF_\d")


def belongs_to_capture(file: Path) -> bool:
    """Whether its place, name or content makes a file part of a capture. It is absolute."""
    placed = any(map(_is_written_by_profiler, file.parents))
    return placed or has_profilers_name(file) or _is_capture(file)


def has_profilers_name(file: Path) -> bool:
    return is_companion(file.name) or parse_name(file.name) is not None


def _is_written_by_profiler(folder: Path) -> bool:
    return bool(_OP_FOLDER.match(folder.name)) or is_profiler_folder(Tree(folder).folder(folder))


def _is_capture(file: Path) -> bool:
    if not file.stat().st_size:
        return False
    try:
        with discover([file]):
            return True
    except AdvisorError:
        return False
