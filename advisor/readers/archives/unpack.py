"""Unpacks .zip, .tar and .gz files. Only plain files are written, and only under the target."""

import os
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from advisor.readers import limits
from advisor.readers.archives.members import Member, Unpacked, check_expansion
from advisor.readers.found import legible
from advisor.support.errors import InputError
from advisor.support.files import NO_ROOM, scratch_error

ARCHIVE_SUFFIX: Final = re.compile(r"\.(zip|tgz|tar|tar\.(gz|bz2|xz)|gz)$", re.IGNORECASE)

_STARTS: Final = (b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b", b"BZh9", b"\xfd7zXZ")
_NEVER_READ: Final = re.compile(r"(^|/)((device_\d+|host)/data|FRAMEWORK)/")


def is_archive(head: bytes) -> bool:
    return head.startswith(_STARTS) or head[257:262] == b"ustar"


def unpack(archive: Path, target: Path, unpacked: Unpacked) -> None:
    import lzma
    import tarfile
    import zipfile

    from advisor.readers.archives.tar import tar_members
    from advisor.readers.archives.zip import zip_members

    with archive.open("rb") as file:
        members = zip_members if file.read(4) in _STARTS[:2] else tar_members
    damage = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError)
    try:
        _write(archive, members(archive), target, unpacked)
    except (*damage, OSError, RuntimeError, ValueError) as error:
        if isinstance(error, OSError) and error.errno in NO_ROOM:
            raise scratch_error(error) from error
        reason = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise InputError(archive.name, "archive-damaged", reason=reason) from error


def _write(archive: Path, members: Iterator[Member], target: Path, unpacked: Unpacked) -> None:
    for name, size, content in members:
        unpacked.add(members=1)
        check_expansion(unpacked.archive, unpacked.size + size)
        path = _place(archive, name, target)
        (path if content is None else path.parent).mkdir(parents=True, exist_ok=True)
        if content is None or _NEVER_READ.search(name):
            unpacked.add(size=size)
        elif path.is_file():
            unpacked.add(size=size)
            if not _holds(path, content):
                raise InputError(archive.name, "archive-member-twice", name=legible(name))
        else:
            with path.open("wb") as file:
                for piece in content:
                    unpacked.add(size=file.write(piece))


def _holds(path: Path, content: Iterator[bytes]) -> bool:
    with path.open("rb") as file:
        return all(file.read(len(piece)) == piece for piece in content) and not file.read(1)


def _place(archive: Path, name: str, target: Path) -> Path:
    if os.name == "nt":
        name = name.replace(":", "_")  # it would name a drive
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
    if ".." in parts:
        raise InputError(archive.name, "archive-escapes")
    if len(parts) > limits.MAX_FOLDER_DEPTH:
        raise InputError(archive.name, "archive-too-deep", limit=limits.MAX_FOLDER_DEPTH)
    return target.joinpath(*parts)
