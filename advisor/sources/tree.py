"""The source files under a root, within limits. Links are not followed, so none leads out."""

import os
import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from advisor.sources.definitions import C_SUFFIXES, PYTHON_SUFFIX

MAX_ENTRIES: Final = 200_000
MAX_FILE_BYTES: Final = 2 << 20
MAX_BYTES: Final = 256 << 20

_NOT_WRITTEN_HERE: Final = re.compile(
    r"build([-_](out|debug|release))?|cmake-build.*|__pycache__|kernel_meta.*|node_modules"
    r"|(site|dist)-packages|(third|3rd)[-_]?party|vendors?|(OP)?PROF_\d.*|.*_ascend_(pt|ms)",
    re.IGNORECASE,
)
_MARKS: Final = {"CMakeCache.txt", "pyvenv.cfg", "conda-meta"}
"""What a build folder or an environment holds, whatever its name."""


class TooLargeError(Exception):
    """The tree goes on past a limit."""


def source_files(root: Path) -> Iterator[tuple[Path, str]]:
    """Each file with its text, the upper folders first and then by name."""
    waiting, entries, size = deque([root]), 0, 0
    while waiting:
        folder = waiting.popleft()
        listed = _listing(folder, MAX_ENTRIES - entries)
        entries += len(listed)
        if folder != root and any(entry.name in _MARKS for entry in listed):
            continue
        for entry in (one for one in listed if not one.name.startswith((".", "auto_gen_"))):
            if entry.is_dir(follow_symlinks=False):
                waiting += [] if _NOT_WRITTEN_HERE.fullmatch(entry.name) else [Path(entry)]
            elif entry.name.endswith((*C_SUFFIXES, PYTHON_SUFFIX)):
                size += len(text := _text(entry))
                if size > MAX_BYTES:
                    raise TooLargeError
                yield Path(entry), text


def _listing(folder: Path, most: int) -> list[os.DirEntry[str]]:
    listed: list[os.DirEntry[str]] = []
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                if len(listed) == most:
                    raise TooLargeError
                listed.append(entry)
    except OSError:
        return []
    return sorted(listed, key=lambda entry: entry.name)


def _text(entry: os.DirEntry[str]) -> str:
    """Only ASCII matters, so any encoding will do. A file that is no source has no text."""
    try:
        if entry.is_file(follow_symlinks=False) and entry.stat().st_size <= MAX_FILE_BYTES:
            return Path(entry).read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        pass
    return ""
