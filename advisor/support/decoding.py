"""The one place where the bytes of a user's file become text."""

from pathlib import Path
from typing import Final, TextIO

UTF_8: Final = "utf_8_sig"

# Without this list, GBK is mistaken for other code pages.
_CODECS: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030"]
_HEAD_BYTES: Final = 1 << 16


def codec_of(path: Path) -> str:
    """The encoding that a file's start shows. UTF-8 where it shows none."""
    from charset_normalizer import from_bytes

    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    while len(head) > _HEAD_BYTES // 2 and not head[-1:].isascii():  # end on a whole character
        head = head[:-2]
    found = from_bytes(head, cp_isolation=_CODECS).best()
    return found.encoding if found and found.encoding != "utf_8" else UTF_8


def open_text(path: Path) -> TextIO:
    """The file as text with line feeds, and U+FFFD in place of bytes that are no text."""
    return path.open(encoding=codec_of(path), errors="replace")


def read_text(path: Path) -> str:
    with open_text(path) as file:
        return file.read()
