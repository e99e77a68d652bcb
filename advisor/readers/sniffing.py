"""What the start of a file shows: to the formats that may recognise it, and of plain damage."""

import re
from functools import cached_property
from pathlib import Path
from typing import Final

from msgspec import Struct

from advisor.readers.archives.unpack import is_archive
from advisor.readers.sqlite import MAGIC
from advisor.readers.tabular.header import Layout, find_layout, table_layout
from advisor.readers.tabular.json_xlsx import is_workbook
from advisor.support.decoding import open_text
from advisor.support.errors import problem
from advisor.support.messages import Message

SAMPLE_CHARS: Final = 256 << 10

_CLOSED_ARCHIVES: Final = {
    b"Rar!": "RAR",
    b"7z\xbc\xaf": "7z",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"\x04\x22\x4d\x18": "LZ4",
}
_OLD_WORKBOOK: Final = b"\xd0\xcf\x11\xe0"
_LFS_POINTER: Final = b"version https://git-lfs"
_ERROR_PAGE: Final = re.compile(
    r"\s*(<(!doctype html|html|\?xml[^>]*>\s*<Error)"
    r'|\{\s*"(message|errors?|error_\w+|detail|code|status)"\s*:'
    r"|(\d{3}:? )?((entry )?not found|forbidden|unauthorized|access denied|bad gateway)\b)",
    re.IGNORECASE,
)


class Sample(Struct, frozen=True, dict=True):
    """The start of a file. Each view of it is read once, when it is first asked for."""

    path: Path
    named: bool = False
    """The user gave this very file, and so is told why it is no table."""

    @cached_property
    def head(self) -> bytes:
        with self.path.open("rb") as file:
            return file.read(512)

    @cached_property
    def text(self) -> str:
        with open_text(self.path, newline="") as file:
            return file.read(SAMPLE_CHARS)

    @cached_property
    def last_text(self) -> str:
        """Its end, if it is longer than `text`."""
        if len(self.text) < SAMPLE_CHARS:
            return ""
        with open_text(self.path, newline="") as file:
            file.seek(self.path.stat().st_size - SAMPLE_CHARS)
            return file.read()

    @cached_property
    def layout(self) -> Layout | None:
        """Its header, if it is a table with columns that the catalogue knows."""
        return find_layout(self.path) if self.named else table_layout(self.path)

    @property
    def is_archive(self) -> bool:
        return is_archive(self.head) and not is_workbook(self.path)

    @property
    def is_sqlite(self) -> bool:
        return self.head.startswith(MAGIC)


def evident_damage(file: Sample) -> Message | None:
    """What its first bytes show to be wrong with a file, whatever it was meant to hold."""
    if not file.head:
        return problem("zero-bytes")
    if not file.text.strip("\0 \t\r\n"):
        return problem("blank-file")
    if file.head.startswith(_LFS_POINTER):
        return problem("lfs-pointer")
    if file.head.startswith(_OLD_WORKBOOK):
        return problem("old-workbook")
    if _ERROR_PAGE.match(file.text[:512]):
        return problem("error-page")
    return closed_archive(file)


def closed_archive(file: Sample) -> Message | None:
    """Why an archive of a kind that cannot be unpacked is not read. None for any other file."""
    kinds = (kind for start, kind in _CLOSED_ARCHIVES.items() if file.head.startswith(start))
    return next((problem("closed-archive", kind=kind) for kind in kinds), None)
