"""Tells what a file is from its first bytes. The readers of other formats are loaded on demand."""

from pathlib import Path
from typing import Final

from advisor.readers.archives.unpack import is_archive
from advisor.readers.tabular.header import Layout, find_layout
from advisor.readers.tabular.json_xlsx import is_workbook
from advisor.readers.tabular.rows import sample_rows
from advisor.support.errors import InputError

DATABASE_SUFFIXES: Final = (".db", ".sqlite", ".sqlite3")
TABLE_SUFFIXES: Final = (".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".xlsm")

_SQLITE: Final = b"SQLite format 3\0"


def head_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(512)


def is_packed(path: Path) -> bool:
    head = head_of(path)
    return is_archive(head) and not is_workbook(path, head)


def is_sqlite(path: Path) -> bool:
    return head_of(path).startswith(_SQLITE)


def holds_tasks(path: Path) -> bool:
    """Whether it is a database with a task table."""
    from advisor.readers.formats.database import is_task_database

    try:
        return is_sqlite(path) and is_task_database(path)
    except (InputError, OSError):
        return False


def table_layout(path: Path) -> Layout | None:
    """None also for a damaged file. Reading it tells why."""
    try:
        return find_layout(path)
    except (InputError, OSError):
        return None


def first_row(layout: Layout | None) -> list[str] | None:
    try:
        rows = sample_rows(layout, 1) if layout and layout.scope else []
    except (InputError, OSError):
        return None
    return rows[0][1] if rows else None
