"""The one place where the bytes of a user's file become text."""

from pathlib import Path
from typing import Final, TextIO

UTF_8: Final = "utf_8_sig"

# Without this list, GBK is mistaken for other code pages.
_CODECS: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030"]
_ASCII_CODECS: Final = ["utf_8", "gb18030"]
_HEAD_BYTES: Final = 1 << 16
_MESS: Final = 0.2
"""The library's own limit on how garbled a decoded text may look."""
_MESS_OF_ANY_TEXT: Final = 2.5
"""Only UTF-16 looks worse than this as UTF-8."""


def codec_of(path: Path) -> str:
    """The encoding that a file's start shows. UTF-8 where it shows none."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    # Whole lines, since a character that is cut in two would rule its encoding out.
    end = head.rfind(b"\n") + 1 or len(head)
    return _codec(head[: end + (end % 2 and head[end : end + 1] == b"\0")], _CODECS)


def codec_of_line(line: bytes) -> str:
    """The encoding of a name, or of one line of a file in which ASCII is itself."""
    return _codec(line, _ASCII_CODECS)


def open_text(path: Path, newline: str | None = None) -> TextIO:
    """The file as text, with U+FFFD in place of bytes that are none. `newline` is as for `open`."""
    return path.open(encoding=codec_of(path), errors="replace", newline=newline)


def read_text(path: Path) -> str:
    with open_text(path) as file:
        return file.read()


def decode_name(name: bytes) -> str:
    """A file's name as text. Chinese Windows packs names as GBK, and `unzip` leaves them so."""
    # Names that differ must stay apart, or two cases would be taken for runs of one.
    return name.decode(codec_of_line(name), errors="backslashreplace")


def _codec(content: bytes, candidates: list[str]) -> str:
    from charset_normalizer import from_bytes, utils  # `advisor --help` does not need it

    if (marked := utils.identify_sig_or_bom(content)[0]) in candidates:  # even if it is damaged
        return UTF_8 if marked == "utf_8" else str(marked)
    fitting = from_bytes(content, cp_isolation=candidates, threshold=_MESS_OF_ANY_TEXT)
    # Signs such as ° count as mess, and would be read as the Chinese that their bytes also spell.
    best = min(fitting, key=lambda match: (match.encoding != "utf_8", match), default=None)
    return best.encoding if best and best.encoding != "utf_8" and best.chaos < _MESS else UTF_8
