"""A SQLite file that someone else wrote: opened without a trace, and read column by column."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, Final

import numpy as np

from advisor.readers.ahead import ahead
from advisor.readers.integer_rows import Growing, Rows
from advisor.support.columns import Ints
from advisor.support.errors import InputError, problem

MAGIC: Final = b"SQLite format 3\0"
ABSENT: Final = -1
"""What `Database.integers` gives for a cell that holds no number."""
COPY_AGAIN: Final = problem("database-again")

_BATCH_CELLS: Final = 300_000
_IDS_IN_A_QUERY: Final = 20_000
_LOWEST_ROWID: Final = -(2**63)
_HIGHEST_ROWID: Final = 2**63 - 1


class Database:
    """An open database.

    Only stored tables and their stored columns are visible, so no view or formula ever runs.
    """

    def __init__(self, uri: str, stack: ExitStack) -> None:
        self._uri = uri
        self._connection = stack.enter_context(_connect(uri))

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

    def scan(self, table: str, expressions: Sequence[str]) -> Iterator[list[Ints]]:
        """Batches of integer expressions, in row order.

        SQLite joins each column of a batch into one text, and NumPy parses that. This makes no
        Python object for a row, and frees the GIL for the whole batch.
        """
        joined = ", ".join(f"group_concat({expression})" for expression in expressions)
        # An index would give the rows in its own order.
        sql = f"SELECT {joined} FROM {table} NOT INDEXED WHERE _rowid_ BETWEEN ? AND ?"

        def read(rowids: tuple[int, int]) -> list[Ints]:
            with _connect(self._uri) as connection:  # threads that share one would take turns
                texts = connection.execute(sql, rowids).fetchone()
            return [np.fromstring(text or "", dtype=np.int64, sep=",") for text in texts]

        ((unread,),) = self.query(f"SELECT count(*) FROM {table} NOT INDEXED")
        ranges = self._ranges(table, max(_BATCH_CELLS // len(expressions), 1))
        for batch in ahead(read, ranges) if unread else ():
            unread -= len(batch[0])
            yield batch
        if unread:
            raise _out_of_order(table)

    def whole(self, table: str, expressions: Mapping[str, str]) -> Rows:
        """These integer expressions of every row, under our names."""
        rows = Growing(list(expressions))
        for batch in self.scan(table, [*expressions.values()]) if table in self.tables else ():
            rows.add(**dict(zip(expressions, batch, strict=True)))
        return rows.finish()

    def integers(self, table: str, columns: Mapping[str, str]) -> Rows:
        """Whole columns, under our names. One that the table lacks is left out."""
        stored = self.columns(table) | {"_rowid_"} if table in self.tables else set()
        found = {name: integer(column) for name, column in columns.items() if column in stored}
        return self.whole(table, found) if found else {}

    def strings(self, ids: Ints) -> list[str | None]:
        """What these ids stand for in STRING_IDS."""
        found: dict[int, str] = {}
        for start in range(0, len(ids), _IDS_IN_A_QUERY):
            some = ",".join(map(str, ids[start : start + _IDS_IN_A_QUERY].tolist()))
            found.update(
                self.query(f"SELECT id, CAST(value AS TEXT) FROM STRING_IDS WHERE id IN ({some})")
            )
        return list(map(found.get, ids.tolist()))

    def _ranges(self, table: str, rows: int) -> Iterator[tuple[int, int]]:
        """The lowest and the highest rowid of each batch of this many rows."""
        sql = f"SELECT _rowid_ FROM {table} WHERE _rowid_ >= ? ORDER BY _rowid_ LIMIT 1 OFFSET ?"
        first = _LOWEST_ROWID
        while found := self.query(sql, first, rows):
            ((following,),) = found
            if not isinstance(following, int) or following <= first:
                raise _out_of_order(table)
            yield first, following - 1
            first = following
        yield first, _HIGHEST_ROWID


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
            yield Database(_uri(path, stack), stack)
    # Python decodes SQLite's message, which may quote damaged bytes.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise InputError(
            path.name, "database-damaged", reason=str(error), remedy=COPY_AGAIN
        ) from error
    except OSError as error:
        raise InputError(path.name, "unreadable", reason=error.strerror) from error


@contextmanager
def _connect(uri: str) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(uri, uri=True)) as connection:
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.execute("PRAGMA cell_size_check = ON")
        yield connection


def _out_of_order(table: str) -> sqlite3.DatabaseError:
    return sqlite3.DatabaseError(f"the rows of {table} are out of order")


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
