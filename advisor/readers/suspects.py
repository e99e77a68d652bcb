"""Tells a file that should have held launches or a log from one that is plainly something else."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Final

from advisor.readers.limits import MAX_TITLE_ROWS, MIB, LimitError
from advisor.readers.msprof.names import SOURCE_NAME, parse_name, series_of
from advisor.readers.sniffing import DATABASE_SUFFIXES, TABLE_SUFFIXES, head_of, is_sqlite
from advisor.readers.tabular.header import find_layout, map_header, open_text
from advisor.support.errors import InputError

_AGAIN: Final = "Copy or export it again, or move it out of the folder."
_UNPACK: Final = "Unpack it and give the folder."
_CLOSED_ARCHIVES: Final = {b"Rar!": "RAR", b"7z\xbc\xaf": "7z", b"\x28\xb5\x2f\xfd": "zstd"}
_OLD_WORKBOOK: Final = b"\xd0\xcf\x11\xe0"
_LFS_POINTER: Final = b"version https://git-lfs"
_ERROR_PAGE: Final = re.compile(
    r"\s*(<(!doctype html|html|\?xml[^>]*>\s*<Error)"
    r'|\{\s*"(message|errors?|error_\w+|detail|code|status)"\s*:'
    r"|(\d{3}:? )?((entry )?not found|forbidden|unauthorized|access denied|bad gateway)\b)",
    re.IGNORECASE,
)
_LAUNCH_ROW: Final = re.compile(r"\b(AI_CORE|AI_VECTOR_CORE|MIX_AI[CV]|AI_CPU)\W{1,3}\d{13}")
_TELLING_COLUMNS: Final = 8
"""More than any aggregate of launches has, and fewer than any export."""
_DATA_SUFFIXES: Final = {*TABLE_SUFFIXES, *DATABASE_SUFFIXES, ".xls"}
_ALIKE: Final = 0.7


@dataclass(frozen=True)
class Damage:
    cause: str
    remedy: str = _AGAIN


class ReadNames:
    """The names of the loose files that were read, to which a damaged file's name is held."""

    def __init__(self, places: Iterable[Path]) -> None:
        self._beside: dict[Path, list[Path]] = {}
        self._series: set[str | None] = set()
        self._table_suffixes: set[str] = set()
        for place in places:
            self._beside.setdefault(place.parent, []).append(place)
            self._series.add(series_of(place.name))
            if not parse_name(place.name):
                self._table_suffixes |= _suffixes(place) & _DATA_SUFFIXES
        self._series.discard(None)

    def continues_series(self, place: Path) -> bool:
        """As node2.log does beside node1.log."""
        return series_of(place.name) in self._series

    def promises_table(self, place: Path) -> bool:
        """As rope.csv does beside add.csv, and op_summary.csv.part does anywhere."""
        suffixes = _suffixes(place) & _DATA_SUFFIXES
        beside = (suffixes & _suffixes(other) for other in self._beside.get(place.parent, ()))
        named = bool(suffixes and SOURCE_NAME.search(place.name))
        return named or bool(suffixes & self._table_suffixes) or any(beside)

    def resembles(self, place: Path) -> bool:
        """As burn-b.log does beside burn-a.log, and stderr.log does not."""
        return self.promises_table(place) or any(
            _suffixes(place) & _suffixes(other) and _alike(_stem(place), _stem(other))
            for other in self._beside.get(place.parent, ())
        )


def suspicion(path: Path, place: Path, read: ReadNames) -> Damage | None:
    """What is wrong with a file that was not read. None if it is something else."""
    head = head_of(path)
    if damage := _closed_archive(head) or _past_a_limit(path) or _lost_table(path):
        return damage
    if read.continues_series(place):
        return evident_damage(path) or Damage(
            "is named like the files that were read, but holds nothing of their kind"
        )
    if not read.resembles(place):
        return None
    return evident_damage(path) or (_no_table(path) if read.promises_table(place) else None)


def evident_damage(path: Path) -> Damage | None:
    """What its first bytes show to be wrong with a file, whatever it was meant to hold."""
    head = head_of(path)
    if not head:
        return Damage("is empty (0 bytes)")
    if not head.strip(b"\0 \t\r\n\xef\xbb\xbf\xff\xfe"):
        return Damage("is empty")
    if head.startswith(_LFS_POINTER):
        return Damage("is a Git LFS pointer, not the file itself", "Fetch it with `git lfs pull`.")
    if head.startswith(_OLD_WORKBOOK):
        cause = "is an .xls or encrypted workbook, which is not read"
        return Damage(cause, "Save it as plain .xlsx or CSV.")
    if _ERROR_PAGE.match(head.decode(errors="replace")):
        return Damage("is a web page or a server's error message", "Download the raw file again.")
    return _closed_archive(head)


def _closed_archive(head: bytes) -> Damage | None:
    kinds = (kind for start, kind in _CLOSED_ARCHIVES.items() if head.startswith(start))
    return next(
        (Damage(f"is a {kind} archive, which is not read", _UNPACK) for kind in kinds), None
    )


def _past_a_limit(path: Path) -> Damage | None:
    try:
        if _suffixes(path) & set(TABLE_SUFFIXES):
            find_layout(path)
    except InputError as error:
        return Damage(error.cause, error.remedy) if isinstance(error, LimitError) else None
    return None


def _lost_table(path: Path) -> Damage | None:
    """A table of launches by its content, whose header is too low or lacks the duration."""
    if not _suffixes(path) & {*TABLE_SUFFIXES, ".txt"}:
        return None
    for number, line in enumerate(_start(path).splitlines()):
        cells = re.split(r"[,;\t|]", line[:20_000])
        if len(cells) >= _TELLING_COLUMNS and "ratio" in line.lower():
            names = {column.name for column in map_header(cells).values()}
            if len(names) >= _TELLING_COLUMNS and names & {"start_ns", "task_id"}:
                if number > MAX_TITLE_ROWS:
                    cause = f"has more than {MAX_TITLE_ROWS} rows above its header"
                    return Damage(cause, "Delete them.")
                return Damage("is a table of launches without their names or durations")
    return None


def _no_table(path: Path) -> Damage | None:
    """Another table is text of whole lines, a workbook or a database, and lists no launches."""
    if is_sqlite(path) or head_of(path).startswith(b"PK\x03\x04"):
        return _unopenable(path)
    text = _start(path)
    if "\0" in text or text.count("\ufffd") > len(text) // 10:
        return Damage("is damaged or encrypted: it holds no text")
    if _LAUNCH_ROW.search(text):
        return Damage("lists launches, but has lost its header")
    if text.lstrip().startswith(("[", "{")):
        whole = len(text) >= MIB or text.rstrip().endswith(("]", "}"))
    else:
        whole = "\n" in text or "\r" in text
    return None if whole else Damage("is cut off before its first row")


def _unopenable(path: Path) -> Damage | None:
    from advisor.readers.sqlite import open_database

    try:
        if is_sqlite(path):
            with open_database(path) as database:
                database.has("TASK")
        else:
            find_layout(path)
    except InputError as error:
        return Damage(error.cause, error.remedy)
    return None


def _start(path: Path) -> str:
    with open_text(path) as file:
        return file.read(MIB)


def _suffixes(place: Path) -> set[str]:
    return {suffix.lower() for suffix in place.suffixes}


def _stem(place: Path) -> str:
    return place.name.partition(".")[0].lower()


def _alike(one: str, other: str) -> bool:
    first_words = (re.split(r"[\W_\d]+", stem)[0] for stem in (one, other))
    return len(set(first_words)) == 1 or SequenceMatcher(None, one, other).ratio() >= _ALIKE
