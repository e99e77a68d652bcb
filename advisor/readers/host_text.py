"""What host tools print, as people keep it, and the rows that are collected from it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import scope_kinds
from advisor.model.capture import Chunk, Facts
from advisor.readers.tabular.header import open_text
from advisor.support.columns import Cell
from advisor.support.errors import InputError

BLOCK_CHARS: Final = 256 << 10
MAX_REPORT_CHARS: Final = 16 << 20

_COLOUR: Final = re.compile(r"\x1b\[[\d;?]{0,32}[A-Za-z]")
# A word or an opening quote. Prompts, time stamps and the marks of lists end in something else.
_PROSE: Final = re.compile(
    r"""(?:(?:^|\s)[^\W\d_]+[,.:;]?\s+["'`“(]?|[^\x00-\u2e7f]:?\s*|["`“])\Z"""
)

MAX_ROWS: Final = 4096

Row = dict[str, Cell]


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
            cause = f"holds results for more than {MAX_ROWS:,} processors or runs"
            raise InputError(self._path, cause, "Split it into several files.")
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
