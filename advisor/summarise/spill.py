"""Keeps launches until the median ones are known: the first in memory, the rest on disk."""

import pickle
import tempfile
from collections.abc import Container
from contextlib import ExitStack, suppress
from threading import Thread
from typing import IO, Any, Final

import numpy as np
import pandas as pd
import pyarrow as pa
from msgspec import Struct
from numpy.typing import NDArray

from advisor.support.columns import Ints, arrow_coded
from advisor.support.errors import OutputError

_ROWS_IN_MEMORY: Final = 100_000


class _Text(Struct, frozen=True):
    """A text column in Arrow's form, which is stored without an object for each value."""

    codes: NDArray[Any]
    values: pa.Array

    def __getitem__(self, rows: Ints) -> NDArray[np.object_]:
        codes = self.codes[rows]
        needed, position = np.unique(codes, return_inverse=True)
        texts = self.values.take(pa.array(needed, mask=needed < 0))
        return np.asarray(texts.to_numpy(zero_copy_only=False)[position])


_Columns = dict[str, NDArray[Any] | _Text]


class Spill:
    """A store of task rows, numbered in the order in which they were added."""

    def __init__(self, resources: ExitStack, wanted: Container[str]) -> None:
        self._wanted = wanted
        self._resources = resources
        self._file: IO[bytes] | None = None
        self._chunks: list[tuple[_Columns | int, str]] = []
        """Its columns or their offset in the file, and the name of its source."""
        self._starts = [0]

    @property
    def rows(self) -> int:
        return self._starts[-1]

    def add(self, frame: pd.DataFrame, rows: Ints, source_file: str) -> None:
        wanted = filter(self._wanted.__contains__, frame.columns.tolist())
        columns = {name: _stored(frame[name], rows) for name in wanted}
        fits = self.rows + len(rows) <= _ROWS_IN_MEMORY
        self._chunks.append((columns if fits else self._write(columns), source_file))
        self._starts.append(self.rows + len(rows))

    def take(self, rows: Ints) -> pd.DataFrame:
        """These rows of all chunks together, in this order."""
        order = np.argsort(rows)
        bounds = np.searchsorted(rows[order], self._starts)
        taken: dict[str, NDArray[Any]] = {"source_file": np.empty(len(rows), dtype=object)}
        for index in np.flatnonzero(np.diff(bounds)).tolist():
            held, source_file = self._chunks[index]
            places = order[bounds[index] : bounds[index + 1]]
            own = rows[places] - self._starts[index]
            taken["source_file"][places] = source_file
            for name, column in (self._read(held) if isinstance(held, int) else held).items():
                values = column[own]
                if name not in taken:  # the files of one capture need not have the same columns
                    missing = {"O": None, "f": np.nan}.get(values.dtype.kind, 0)
                    taken[name] = np.full(len(rows), missing, dtype=values.dtype)
                taken[name][places] = values
        return pd.DataFrame(taken)

    def _write(self, columns: _Columns) -> int:
        try:
            if self._file is None:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115
                # Freeing its pages takes a while, and nothing needs to wait for that.
                self._resources.callback(Thread(target=_discard, args=[self._file]).start)
            offset = self._file.tell()
            pickle.dump(columns, self._file, protocol=5)
            self._file.flush()
        except OSError as error:
            folder = tempfile.gettempdir()
            raise OutputError(folder, "no-room-for-launches", reason=error.strerror) from error
        return offset

    def _read(self, offset: int) -> _Columns:
        assert self._file is not None
        self._file.seek(offset)
        columns: _Columns = pickle.load(self._file)  # our own unnamed file
        return columns


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # a write that failed is tried again here, and was reported
        file.close()


def _stored(column: "pd.Series[Any]", rows: Ints) -> NDArray[Any] | _Text:
    if isinstance(column.array, pd.Categorical):
        values = pa.array(np.asarray(column.array.categories, dtype=object), pa.large_string())
        return _Text(column.array.codes[rows], values)
    if arrow := arrow_coded(column):
        return _Text(arrow[0][rows], arrow[1])
    return column.to_numpy()[rows]
