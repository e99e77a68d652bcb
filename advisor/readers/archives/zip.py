"""The members of a zip file."""

import io
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Final

from advisor.readers.archives.members import Member, check_count, check_expansion
from advisor.readers.limits import MAX_ZIP_LISTING_BYTES, MIB, LimitError
from advisor.support.decoding import decode_name
from advisor.support.errors import InputError

BOUNDED_METHODS: Final = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""With any other, zipfile expands all that it has read, and 40 bytes of bzip2 can be 45 MB."""


@contextmanager
def open_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """The open zip file. One whose list of members is over a limit is refused."""
    with _File(path) as file, zipfile.ZipFile(file) as opened:
        check_expansion(path, sum(member.file_size for member in opened.infolist()))
        yield opened


def zip_names(path: Path) -> list[str]:
    with _File(path) as file, zipfile.ZipFile(file) as opened:
        return opened.namelist()


def zip_members(archive: Path) -> Iterator[Member]:
    with open_zip(archive) as opened:
        for member in opened.infolist():
            if member.flag_bits & 1:
                raise InputError(archive.name, "archive-password")
            name = member.orig_filename
            # Unless flagged as UTF-8, a name is in the packer's own encoding, which is often GBK.
            name = name if member.flag_bits & 0x800 else decode_name(name.encode("cp437"))
            if name.endswith(("/", "\\")):
                yield name, 0, None
            elif stat.S_ISLNK(member.external_attr >> 16):
                yield name, 0, iter(())
            else:
                yield name, member.file_size, _pieces(opened, member)


def _pieces(opened: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    file = opened.fp
    with opened.open(member) as content:
        assert isinstance(file, _File)
        assert isinstance(content, zipfile.ZipExtFile)
        file.at_most = None if member.compress_type in BOUNDED_METHODS else 32
        yield from iter(partial(content.read1, MIB), b"")
        file.at_most = None


class _File(io.BufferedReader):
    """Checks the list of members, which zipfile takes in one read, before it is parsed."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path))
        self.at_most: int | None = None
        """How many bytes one read gives."""
        self._path = path

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_ZIP_LISTING_BYTES:
            raise LimitError(self._path.name, "zip-listing", mib=MAX_ZIP_LISTING_BYTES // MIB)
        data = super().read(min(size, self.at_most) if size and self.at_most else size)
        if data.startswith(b"PK\x01\x02"):
            check_count(self._path, data.count(b"PK\x01\x02"))
        return data
