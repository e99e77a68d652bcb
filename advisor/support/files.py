"""Files that are written whole or not at all, and temporary folders."""

import errno
import os
import secrets
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Final

from advisor.support.errors import OutputError

Scratch = Callable[[], Path]
"""Makes a folder that lasts as long as the captures are in use."""

NO_ROOM: Final = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def write_atomically(path: Path, text: str, earlier: os.stat_result | None = None) -> None:
    """Writes with the permissions of the file that it replaces, or of an `earlier`, removed one.

    The old file is never written to, so its other names, if it has hard links, keep their content.
    """
    try:
        # A device or a pipe, such as /dev/stdout, cannot be replaced.
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8", errors="replace")
        else:
            target = Path(os.path.realpath(path))
            _replace(target, text, target.stat() if target.exists() else earlier)
    except OSError as error:
        raise OutputError(path, "unwritable", reason=error.strerror) from error


def _replace(path: Path, text: str, earlier: os.stat_result | None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".advisor-{secrets.token_hex(6)}.tmp")
    try:
        draft.touch(0o600 if earlier else 0o666, exist_ok=False)
        draft.write_text(text, encoding="utf-8", errors="replace", newline="")
        if earlier:
            _inherit(draft, earlier)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _inherit(path: Path, earlier: os.stat_result) -> None:
    """As far as this user and this file system may."""
    for owner in (-1, earlier.st_uid) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(path, owner, earlier.st_gid)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(earlier.st_mode))


@contextmanager
def exclusively(folder: Path) -> Iterator[None]:
    """Takes turns with other processes that ask for this folder, where the system can lock it."""
    with ExitStack() as stack:
        with suppress(OSError, ImportError):
            import fcntl

            handle = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, handle)
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def scratch_folder(stack: ExitStack) -> Path:
    try:
        return Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="advisor-")))
    except OSError as error:
        raise scratch_error(error) from error


def scratch_error(error: OSError) -> OutputError:
    """Names the temporary folder: the input is not at fault."""
    folder = tempfile.tempdir or os.environ.get("TMPDIR", "the temporary folder")
    return OutputError(folder, "no-scratch-space", reason=error.strerror)
