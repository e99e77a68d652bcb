"""Tells a file that should have held launches or a log from one that is plainly something else."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from advisor.readers.limits import MAX_TITLE_ROWS
from advisor.readers.msprof.names import SOURCE_NAME, may_hold_capture, parse_name, series_of
from advisor.readers.sniffing import SAMPLE_CHARS, Sample, closed_archive, evident_damage
from advisor.readers.sqlite import open_database
from advisor.readers.tabular.header import find_layout, map_header
from advisor.support.errors import InputError, problem
from advisor.support.messages import Message

_LAUNCH_ROW: Final = re.compile(r"\b(AI_CORE|AI_VECTOR_CORE|MIX_AI[CV]|AI_CPU)\W{1,3}\d{13}")
_TELLING_COLUMNS: Final = 8
"""More than any aggregate of launches has, and fewer than any export."""
_TABLE_SUFFIXES: Final = {".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".xlsm"}
_DATA_SUFFIXES: Final = {*_TABLE_SUFFIXES, ".xls", ".db", ".sqlite", ".sqlite3"}
_COMPRESSED: Final = re.compile(r"\.\w+\.(zst|lz4)$")
_OFTEN_EMPTY: Final = re.compile(r"(?<![a-z])(std(err|out)|err|errors?)(?![a-z])", re.IGNORECASE)


class ReadNames:
    """The names of the loose files that were read, to which a damaged file's name is held."""

    def __init__(self, places: Iterable[Path]) -> None:
        self._beside: dict[Path, list[Path]] = {}
        self._series: set[str | None] = set()
        self._table_suffixes: set[str] = set()
        self._namesakes: set[tuple[Path, str]] = set()
        for place in places:
            self._beside.setdefault(place.parent, []).append(place)
            self._series.add(series_of(place.name))
            if not parse_name(place.name):
                self._table_suffixes |= _suffixes(place) & _DATA_SUFFIXES
            self._namesakes.add((place.parent.parent, place.name))
        self._series.discard(None)

    def continues_series(self, place: Path) -> bool:
        """Whether it is named as node2.log is beside node1.log, or b/burn.log beside a/burn.log."""
        is_namesake = (place.parent.parent, place.name) in self._namesakes
        return is_namesake or series_of(place.name) in self._series

    def promises_table(self, place: Path) -> bool:
        """Whether it is named like a table: rope.csv beside add.csv, or op_summary.csv.part."""
        suffixes = _suffixes(place) & _DATA_SUFFIXES
        beside = (suffixes & _suffixes(other) for other in self._beside.get(place.parent, ()))
        named = bool(suffixes and SOURCE_NAME.search(place.name))
        return named or bool(suffixes & self._table_suffixes) or any(beside)

    def resembles(self, place: Path) -> bool:
        """Whether it is named like a table, or has the suffix of a file that was read beside it."""
        beside = self._beside.get(place.parent, ())
        return self.promises_table(place) or any(_suffixes(place) & _suffixes(x) for x in beside)


def suspicion(file: Sample, place: Path, read: ReadNames) -> Message | None:
    """What is wrong with a file that was not read. None if it is something else."""
    if may_hold_capture(place.name) and not file.is_archive:
        return evident_damage(file) or problem("no-archive")
    if closed := closed_archive(file):
        return None if _COMPRESSED.search(place.name) else closed
    if damage := _unopenable(file) or _lost_table(file):
        return damage
    if _OFTEN_EMPTY.search(place.name) and not file.head:
        return None
    if read.continues_series(place):
        return evident_damage(file) or problem("not-of-its-series")
    if not read.resembles(place):
        return None
    return evident_damage(file) or (_no_table(file) if read.promises_table(place) else None)


def _unopenable(file: Sample) -> Message | None:
    """Why nothing shows what a table holds: it is past a limit, or a damaged workbook."""
    try:
        if _suffixes(file.path) & _TABLE_SUFFIXES:
            find_layout(file.path)
    except InputError as error:
        return error.problem
    return None


def _lost_table(file: Sample) -> Message | None:
    """The fault of a table of launches whose header is too low, or lacks the duration."""
    if not _suffixes(file.path) & {*_TABLE_SUFFIXES, ".txt"}:
        return None
    for number, line in enumerate(file.text.splitlines()):
        cells = re.split(r"[,;\t|]", line[:20_000])
        if len(cells) >= _TELLING_COLUMNS and "ratio" in line.lower():
            names = {column.name for column in map_header(cells).values()}
            if len(names) >= _TELLING_COLUMNS and names & {"start_ns", "task_id"}:
                if number > MAX_TITLE_ROWS:
                    return problem("header-too-low", limit=MAX_TITLE_ROWS)
                return problem("no-durations")
    return None


def _no_table(file: Sample) -> Message | None:
    """What keeps a file from being a table of something else: whole, and without launches."""
    if file.is_sqlite:
        return _database_damage(file.path)
    if file.head.startswith(b"PK\x03\x04"):
        return None
    text = file.text
    if "\0" in text or text.count("\ufffd") > len(text) // 10:
        return problem("no-text")
    if _LAUNCH_ROW.search(text):
        return problem("lost-header")
    if text.lstrip().startswith(("[", "{")):
        whole = len(text) >= SAMPLE_CHARS or text.rstrip().endswith(("]", "}"))
    else:
        whole = "\n" in text or "\r" in text or text[:1].isdigit()  # no header starts so
    return None if whole else problem("cut-in-header")


def _database_damage(path: Path) -> Message | None:
    try:
        with open_database(path) as database:
            database.has("TASK")
    except InputError as error:
        return error.problem
    return None


def _suffixes(place: Path) -> set[str]:
    return {suffix.lower() for suffix in place.suffixes}
