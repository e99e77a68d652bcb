"""What the formats of archives share: a member, and the limits on all of them together."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from advisor.readers import limits

Member = tuple[str, int, Iterator[bytes] | None]
"""A name, the size that it claims, and the content in pieces. A folder has none.

A link is an empty file: it leads nowhere, and a table that it stood for is seen to be gone.
"""


@dataclass
class Unpacked:
    """What has come out of an archive. Archives within it count towards its limits."""

    archive: Path
    members: int = 0
    size: int = 0

    def add(self, members: int = 0, size: int = 0) -> None:
        self.members += members
        self.size += size
        check_count(self.archive, self.members)
        check_expansion(self.archive, self.size)


def check_count(archive: Path, members: int) -> None:
    if members > limits.MAX_ENTRIES:
        raise limits.LimitError(archive.name, "archive-too-many", limit=limits.MAX_ENTRIES)


def check_expansion(archive: Path, unpacked: int) -> None:
    if unpacked <= limits.FREE_EXPANSION_BYTES:
        return
    if unpacked > min(limits.MAX_EXPANSION * archive.stat().st_size, limits.MAX_UNPACKED_BYTES):
        gib = limits.MAX_UNPACKED_BYTES // limits.GIB
        raise limits.LimitError(
            archive.name, "archive-expands", times=limits.MAX_EXPANSION, gib=gib
        )
