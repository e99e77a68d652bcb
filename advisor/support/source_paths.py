"""The paths of source files as reports give them, which are never absolute."""

import os
from contextvars import ContextVar
from pathlib import Path, PureWindowsPath
from typing import Final

CLIENTS_TREE: Final[ContextVar[Path | None]] = ContextVar("clients_tree", default=None)
"""On a cluster's worker, which runs in a folder of its own: the work tree of whoever asked."""


def work_tree() -> Path:
    """The Git work tree around the working directory, or else that directory."""
    if given := CLIENTS_TREE.get():
        return given
    try:
        here = Path.cwd()
    except OSError:  # it was removed
        return Path(os.sep)
    return next((up for up in (here, *here.parents) if os.path.lexists(up / ".git")), here)


def shown_path(path: str | Path, root: Path) -> str:
    """The way from `root` to a file. One that lies elsewhere is cut to its name.

    The path may come from any system. Nothing lies within the root of a file system, since the way
    from there is an absolute path in all but its first character.
    """
    foreign = PureWindowsPath(path)  # which knows both separators
    given = Path(foreign.as_posix())
    # A relative path started from a folder that nobody recorded.
    is_placed = given.is_absolute() or (not foreign.anchor and os.path.lexists(root / given))
    if is_placed and root != root.parent and "\0" not in str(path):
        for resolve in (os.path.normpath, os.path.realpath):
            file, base = Path(resolve(root / given)), Path(resolve(root))
            if base in file.parents:
                return file.relative_to(base).as_posix()
    return foreign.name
