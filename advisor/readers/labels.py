"""The names of captures in reports: short, distinct, never absolute, and without a host name."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from advisor.readers.cells import decode

# torch_npu and MindSpore name a folder <host>_<pid>_<time>_ascend_pt, unless told a worker's name.
_HOST: Final = re.compile(r"^(?!rank[_-]?\d+_).+?_(?=(\d+_)?\d{14,17}_ascend_(pt|ms))")


def legible(name: str) -> str:
    """A file's name as text. `unzip` leaves the GBK names of Chinese Windows undecoded."""
    return name if name.isascii() else decode(name.encode(errors="surrogateescape"))


def without_host(name: str) -> str:
    return _HOST.sub("", legible(name))


def display_name(path: Path) -> str:
    return without_host(Path(os.path.abspath(path)).name) or "root"  # noqa: PTH100  keeps links


def name_under(given: Path, place: Path) -> str:
    """The given path's last part and the way from there to a file, which may lie beside it."""
    shared = Path(os.path.commonpath([given, place]))
    return "/".join(map(without_host, place.relative_to(shared.parent).parts))


def make_labels(places: Sequence[tuple[Path, Path]]) -> list[str]:
    """For each (given path, capture's place): the former's last part and the way to the latter."""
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
    """Folders that differ only in their host need another mark."""
    seen: Counter[str] = Counter()
    numbered = []
    for label in labels:
        seen[label] += 1
        numbered.append(label if seen[label] == 1 else f"{label}#{seen[label]}")
    return numbered
