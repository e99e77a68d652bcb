"""A SQLite file that someone else wrote: opened without a trace, and read column by column."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Final

import numpy as np

from advisor.support.columns import Ints
from advisor.support.errors import InputError, problem

MAGIC: Final = b"SQLite format 3\0"
ABSENT: Final = -1
"""What `Database.integers` gives for a cell that holds no number."""
COPY_AGAIN: Final = problem("database-again")

_BATCH_ROWS: Final = 250_000
_IDS_IN_A_QUERY: Final = 20_000


class Database:
    """An open database.

    Only stored tables and their stored columns are visible, so no view or formula ever runs.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @cached_property
    def tables(self) -> frozenset[str]:
        stored = "type = 'table' AND rootpage > 0 AND sql LIKE 'CREATE TABLE%'"
        return frozenset(
            name for (name,) in self.query(f"SELECT name FROM sqlite_master WHERE {stored}")
        )

    def columns(self, table: str) -> set[str]:
        if table not in self.tables:
            return set()
        return {name for (name,) in self.query("SELECT name FROM pragma_table_info(?)", table)}

    def has(self, table: str, *columns: str) -> bool:
        return table in self.tables and self.columns(table) >= set(columns)

    def query(self, sql: str, *parameters: object) -> list[Any]:
        return self._connection.execute(sql, parameters).fetchall()

    def scan(self, table: str, expressions: Iterable[str]) -> Iterator[list[Ints]]:
        """Batches of integer expressions, in row order.

        SQLite joins each column of a batch into one text, and NumPy parses that. This takes under
        half the time of fetching the rows as Python objects.
        """
        named = {f"c{number}": expression for number, expression in enumerate(expressions)}
        joined = ", ".join(f"group_concat({name})" for name in named)
        chosen = ", ".join(f"{expression} AS {name}" for name, expression in named.items())
        sql = (
            f"SELECT max(position), {joined} FROM (SELECT _rowid_ AS position, {chosen}"
            f" FROM {table} WHERE _rowid_ > ? ORDER BY _rowid_ LIMIT {_BATCH_ROWS})"
        )
        done = -(2**63)
        while True:
            ((last, *columns),) = self.query(sql, done)
            if last is None:
                return
            if not isinstance(last, int) or last <= done:
                raise sqlite3.DatabaseError(f"the rows of {table} are out of order")
            done = last
            yield [np.fromstring(column, dtype=np.int64, sep=",") for column in columns]

    def integers(self, table: str, columns: Mapping[str, str]) -> dict[str, Ints]:
        """Whole columns, under our names. One that the table lacks is left out."""
        stored = self.columns(table) | {"_rowid_"} if table in self.tables else set()
        found = {name: column for name, column in columns.items() if column in stored}
        batches = list(self.scan(table, map(integer, found.values()))) if found else []
        empty = np.empty(0, dtype=np.int64)
        return {
            name: np.concatenate([empty, *(batch[position] for batch in batches)])
            for position, name in enumerate(found)
        }

    def strings(self, ids: Ints) -> list[str | None]:
        """What these ids stand for in STRING_IDS."""
        found: dict[int, str] = {}
        for start in range(0, len(ids), _IDS_IN_A_QUERY):
            some = ",".join(map(str, ids[start : start + _IDS_IN_A_QUERY].tolist()))
            found.update(
                self.query(f"SELECT id, CAST(value AS TEXT) FROM STRING_IDS WHERE id IN ({some})")
            )
        return list(map(found.get, ids.tolist()))


def is_number(column: str) -> str:
    """The SQL test for a number. In SQLite, numbers sort before all text."""
    return f"{column} < ''"


def integer(column: str) -> str:
    return f"CASE WHEN {is_number(column)} THEN CAST({column} AS INTEGER) ELSE {ABSENT} END"


@contextmanager
def open_database(path: Path) -> Iterator[Database]:
    """The database, read-only. Any fault of the file, now or later, becomes an InputError."""
    try:
        _check_whole(path)
        with ExitStack() as stack:
            connection = stack.enter_context(closing(sqlite3.connect(_uri(path, stack), uri=True)))
            connection.text_factory = lambda raw: raw.decode(errors="replace")
            connection.execute("PRAGMA trusted_schema = OFF")
            connection.execute("PRAGMA cell_size_check = ON")
            yield Database(connection)
    # Python decodes SQLite's message, which may quote damaged bytes.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise InputError(
            path.name, "database-damaged", reason=str(error), remedy=COPY_AGAIN
        ) from error
    except OSError as error:
        raise InputError(path.name, "unreadable", reason=error.strerror) from error


def _uri(path: Path, stack: ExitStack) -> str:
    """The address to open it by.

    `immutable` creates no -wal or -shm file. It also ignores a log, so that needs a copy.
    """
    logs = [path.with_name(path.name + suffix) for suffix in ("-wal", "-journal")]
    logs = [log for log in logs if log.is_file() and not log.is_symlink() and log.stat().st_size]
    if not logs:
        return f"{path.resolve().as_uri()}?mode=ro&immutable=1"
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="advisor-")))
    for file in (path, *logs):
        shutil.copyfile(file, folder / file.name)
    return (folder / path.name).resolve().as_uri()


def _check_whole(path: Path) -> None:
    """Refuses a file that is cut off.

    SQLite reads the missing end of a last page as zeros, without a word.
    """
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(MAGIC):
        code = "not-sqlite" if header else "table-zero-bytes"
        raise InputError(path.name, code, remedy=COPY_AGAIN)
    page_size = int.from_bytes(header[16:18], "big")
    stated = int.from_bytes(header[28:32], "big") * (65536 if page_size == 1 else page_size)
    if (size := path.stat().st_size) < stated:
        raise InputError(path.name, "database-cut-off", size=size, stated=stated, remedy=COPY_AGAIN)
