"""The members of a tar file, compressed or not. Any other compressed file is its own one member."""

import bz2
import gzip
import io
import lzma
import tarfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO, Final, cast

import numpy as np

from advisor.readers.archives.members import Member, check_count, check_expansion
from advisor.readers.limits import KIB, MAX_METADATA_BYTES, MAX_TAR_HEADER_BYTES, MIB, LimitError

_END: Final = bytes(tarfile.BLOCKSIZE)
_MAX_ATTRIBUTES: Final = 1000
"""Global ones add up, and tarfile copies them to each member."""
_MANY_MEMBERS: Final = 5000
"""From here it pays to count the rest, which takes a second pass, before they are written."""


def tar_members(archive: Path) -> Iterator[Member]:
    with _decompressed(archive) as stream:
        head = stream.read(tarfile.BLOCKSIZE)
        stream.seek(0)
        if isinstance(stream, io.BufferedReader) or _starts_tar(head):
            yield from _members(archive, stream)
        else:
            yield archive.stem, 0, _pieces(stream)


def _decompressed(archive: Path) -> IO[bytes]:
    with archive.open("rb") as file:
        start = file.read(5)
    if start.startswith(b"\x1f\x8b"):
        return cast("IO[bytes]", gzip.open(archive))
    if start.startswith(b"BZh9"):
        return bz2.open(archive)
    return lzma.open(archive) if start == b"\xfd7zXZ" else archive.open("rb")


def _starts_tar(head: bytes) -> bool:
    try:
        tarfile.TarInfo.frombuf(head, "utf-8", "replace")
    except tarfile.HeaderError:
        return head == _END
    return True


def _members(archive: Path, stream: IO[bytes]) -> Iterator[Member]:
    metered = _Metered(archive, stream)
    with tarfile.TarFile(fileobj=cast("IO[bytes]", metered)) as opened:
        for count, member in enumerate(iter(opened.next, None)):
            metered.room = None
            check_expansion(archive, opened.offset)
            if count == _MANY_MEMBERS:
                _count_ahead(archive)
            if member.size < 0 or len(member.pax_headers) > _MAX_ATTRIBUTES:
                raise tarfile.HeaderError("a header is impossible")
            if member.isfile():
                yield member.name, member.size, _pieces(opened.extractfile(member))
            elif member.isdir():
                yield member.name, 0, None
            elif member.linkname != member.name:  # tar links a file that is named twice to itself
                yield member.name, 0, iter(())
            metered.room = MAX_TAR_HEADER_BYTES
            vars(opened)["members"].clear()  # tarfile would keep them all
        # tarfile takes a missing or broken header for the end. A real end is a block of zeros,
        # and only reading on to the last byte checks a compressed file's sum.
        if metered.last != _END:
            raise EOFError("it stops before its end mark")
        stream.read(MAX_METADATA_BYTES)


def _pieces(content: IO[bytes] | None) -> Iterator[bytes]:
    return iter(partial(content.read, MIB), b"") if content else iter(())


def _count_ahead(archive: Path) -> None:
    """Counts the blocks that head a member, in a small part of the time that tarfile needs."""
    block = np.dtype(
        {"names": ["type", "mark"], "formats": ["S1", "S5"], "offsets": [156, 257], "itemsize": 512}
    )
    count = 0
    with _decompressed(archive) as stream:
        for piece in _pieces(stream):
            blocks = np.frombuffer(piece, block, len(piece) // block.itemsize)
            kinds = blocks["type"][blocks["mark"] == b"ustar"].tobytes()
            count += len(kinds.translate(None, b"xgLK"))  # these only extend the next header
            check_count(archive, count)
            check_expansion(archive, stream.tell())


class _Metered:
    """A stream that refuses an oversized header, which tarfile would read whole into memory."""

    def __init__(self, archive: Path, stream: IO[bytes]) -> None:
        self.room: int | None = MAX_TAR_HEADER_BYTES
        """What is left for the header that is being read. None while content is."""
        self.last = b""
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable
        self._archive, self._stream = archive, stream

    def read(self, size: int) -> bytes:
        if self.room is not None:
            if not 0 <= size <= self.room:
                raise LimitError(self._archive.name, "tar-header", kib=MAX_TAR_HEADER_BYTES // KIB)
            self.room -= size
        self.last = self._stream.read(size)
        return self.last
