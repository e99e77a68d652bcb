"""Terminal output as people keep it: pasted, coloured, and with their own words around it."""

import re
import unicodedata
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Final

from advisor.readers.layout import open_text
from advisor.support.errors import InputError

BLOCK_CHARS: Final = 256 << 10
MAX_REPORT_CHARS: Final = 16 << 20

_COLOUR: Final = re.compile(r"\x1b\[[\d;?]{0,32}[A-Za-z]")
# A word or an opening quote. Prompts, time stamps and the marks of lists end in something else.
_PROSE: Final = re.compile(
    r"""(?:(?:^|\s)[^\W\d_]+[,.:;]?\s+["'`“(]?|[^\x00-\u2e7f]:?\s*|["`“])\Z"""
)


def read_blocks(path: Path) -> Generator[str, None, None]:
    """The file's text without colours, and with full-width and no-break characters made plain."""
    try:
        with open_text(path) as stream:
            # Reading on to the line's end keeps a colour code in one block.
            while block := stream.read(BLOCK_CHARS) + stream.readline(1024):
                yield unicodedata.normalize("NFKC", _COLOUR.sub("", block))
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})") from error


def read_head(path: Path) -> str:
    with closing(read_blocks(path)) as blocks:
        return next(blocks, "")


def read_report(path: Path) -> str:
    blocks = []
    for block in read_blocks(path):
        blocks.append(block)
        if len(blocks) * BLOCK_CHARS > MAX_REPORT_CHARS:
            cause = f"is over {MAX_REPORT_CHARS >> 20} MiB, which is too long for such a report"
            raise InputError(path, cause, "Put the report in a file of its own.")
    return "".join(blocks)


def follows_prose(found: re.Match[str], previous_end: int) -> bool:
    """Whether a match is quoted in a sentence, and so not the tool's own output."""
    before = found.string[max(previous_end, found.start() - 40) : found.start()]
    return _PROSE.search(before.rpartition("\n")[2].rpartition("\r")[2]) is not None


def outside_prose(matches: Iterable[re.Match[str]]) -> Iterator[re.Match[str]]:
    end = 0
    for found in matches:
        if not follows_prose(found, end):
            end = found.end()
            yield found


def squash(label: str) -> str:
    """A label without what varies between versions and typists."""
    return re.sub(r"[\W_]+", "", label).lower()


def label_pattern(labels: Iterable[str]) -> str:
    """Matches any of these labels however it is spaced or hyphenated, the longest first."""
    ordered = sorted(set(labels), key=lambda label: (-len(label), label))
    words = (map(re.escape, re.split("[ -]", label)) for label in ordered)
    return "|".join(r"[\s-]{0,32}".join(parts) for parts in words)


class LineCounter:
    """Turns rising positions in a text into line numbers, in one pass over it."""

    def __init__(self, text: str, first_line: int = 1) -> None:
        self._text = text
        self._position = 0
        self._line = first_line

    def at(self, position: int) -> int:
        self._line += self._text.count("\n", self._position, position)
        self._position = max(self._position, position)
        return self._line
