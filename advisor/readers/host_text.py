"""What host tools print, as people keep it, and the rows that are collected from it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import scope_kinds
from advisor.model.capture import Chunk, Facts, Reading
from advisor.readers.registry import Format
from advisor.readers.sniffing import Sample
from advisor.support.columns import Cell
from advisor.support.decoding import open_text
from advisor.support.errors import InputError

BLOCK_CHARS: Final = 256 << 10
MAX_REPORT_CHARS: Final = 16 << 20

_JSON_OR_XML: Final = re.compile(r'\s*(?:\[\s*)?(?:\{\s*"|\[\s*")|<\?xml[^>]*>\s*<(?!!|html)')
_COLOUR: Final = re.compile(r"\x1b\[[\d;?]{0,32}[A-Za-z]")
# A word or an opening quote. Prompts, time stamps and the marks of lists end in something else.
_PROSE: Final = re.compile(
    r"""(?:(?:^|\s)[^\W\d_]+[,.:;]?\s+["'`“(]?|[^\x00-\u2e7f]:?\s*|["`“])\Z"""
)

MAX_ROWS: Final = 4096

Row = dict[str, Cell]


def tool_format(
    recognises: Callable[[str], bool], read: Callable[[Path], Iterator[Reading]], order: int
) -> Format:
    """The format of what a tool prints. One file, such as a write-up, can hold several of them."""

    def recognise(file: Sample) -> bool:
        head = _plain(file.text)
        if _JSON_OR_XML.match(head):
            return False
        # A job's log can start with much else. Only a file of text is worth the second look.
        return recognises(head) or ("\0" not in head and recognises(_plain(file.last_text)))

    return Format(recognise, lambda capture, _: read(capture.files[0]), order, shares_files=True)


def _plain(text: str) -> str:
    """The text without colours, and with full-width and no-break characters made plain."""
    return unicodedata.normalize("NFKC", _COLOUR.sub("", text))


def read_blocks(path: Path) -> Generator[str, None, None]:
    """The file's plain text, a block at a time."""
    try:
        with open_text(path, newline="") as stream:
            # Reading on to the line's end keeps a colour code in one block.
            while block := stream.read(BLOCK_CHARS) + stream.readline(1024):
                yield _plain(block)
    except OSError as error:
        raise InputError(path, "unreadable", reason=error.strerror) from error


def read_report(path: Path) -> str:
    blocks = []
    for block in read_blocks(path):
        blocks.append(block)
        if len(blocks) * BLOCK_CHARS > MAX_REPORT_CHARS:
            raise InputError(path, "report-too-long", mib=MAX_REPORT_CHARS >> 20)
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


class Rows:
    def __init__(self, scope: str, path: Path) -> None:
        self._scope = scope
        self._path = path
        self._rows: list[Row] = []
        self._names: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, row: Row, subject: str, name: str) -> str:
        """Returns the row's name, which is numbered where the file has had it before."""
        if len(self._rows) == MAX_ROWS:
            raise InputError(self._path, "too-many-results", limit=MAX_ROWS)
        self._names[name] += 1
        name = name if self._names[name] == 1 else f"{name} #{self._names[name]}"
        self._rows.append(row | {"subject": subject, "name": name, "key": name})
        return name

    def facts(self, versions: dict[str, str]) -> Facts:
        models = (row.get(f"{self._scope}_model") for row in self._rows)
        hardware = ", ".join(dict.fromkeys(str(model) for model in models if model))
        return Facts(hardware=hardware or None, versions=versions)

    def chunk(self) -> Chunk:
        kinds = scope_kinds(self._scope)
        names = dict.fromkeys(name for row in self._rows for name in row)
        cells = {name: [row.get(name) for row in self._rows] for name in names}
        columns = {
            name: pd.Categorical(values) if kinds[name] == "text" else np.array(values, dtype=float)
            for name, values in cells.items()
            if any(value is not None for value in values)
        }
        frame = pd.DataFrame(columns).astype({"source_line": np.int64})
        return Chunk(self._scope, frame, self._path.name)
