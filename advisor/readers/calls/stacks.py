"""The line of a Python stack that its reader can change."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final

from advisor.support.source_paths import shown_path, work_tree

_LONGEST_FRAME: Final = 4096
_FRAME: Final = re.compile(r"\s*([^<\s].*?)\((\d{1,9})\): ")
_PACKAGES: Final = re.compile(r"(^|/)(site|dist)-packages/")
# Python itself, the frameworks (also as checkouts), generated code and the scripts that pip writes.
_PLUMBING: Final = re.compile(
    r"(^|/)(torch|torch_npu|mindspore|triton|torchinductor_[^/]*)/"
    r"(_|(nn|autograd|optim|distributed|utils|amp|npu|cuda|fx|jit|profiler|multiprocessing|contrib"
    r"|dynamo|runtime|backends|compiler|ops|common|\w\w)/|(functional|library|overrides)\.py$)"
    r"|-packages/(torch|torch_npu|mindspore|triton)/"
    r"|/(lib(64)?/python[23][.\d]*t?|Lib)/(?!(site|dist)-packages/)"
    r"|(^|/)bin/[^/.]+$"
)

USERS, LIBRARY, NOBODYS = range(3)


class UserLines:
    """Gives `file.py:line` for a stack, with the path as reports show it."""

    def __init__(self) -> None:
        self._root = work_tree()
        self.judge = lru_cache(maxsize=1 << 16)(self._judge)

    def of(self, frames: Iterable[str]) -> str | None:
        """The user's innermost frame. A program that is all installed has only a library's."""
        best: tuple[int, str | None] = NOBODYS, None
        for whose, line in map(self.judge, frames):
            if whose == USERS:
                return line
            if whose < best[0]:
                best = whose, line
        return best[1]

    def _judge(self, frame: str) -> tuple[int, str | None]:
        """Whose code a frame is in, the user's being the lowest, and its line."""
        found = _FRAME.match(frame[:_LONGEST_FRAME])
        path = found[1].replace("\\", "/") if found else ""
        if not found or _PLUMBING.search(path):
            return NOBODYS, None
        whose = LIBRARY if _PACKAGES.search(path) else USERS
        return whose, f"{shown_path(path, self._root)}:{int(found[2])}"
