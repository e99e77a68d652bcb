"""Column access that treats an absent column as missing values, on pandas 2 and 3 alike."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Texts = NDArray[np.object_]
Cell = float | int | str | bool | None


def numbers(frame: pd.DataFrame, name: str) -> Floats:
    """A number or flag column, with NaN for missing. Do not write to it."""
    if name not in frame.columns:
        return np.full(len(frame), np.nan)
    return np.asarray(frame[name].values, dtype=np.float64)


def owners(frame: pd.DataFrame) -> Ints:
    """For each row of a workload's table, the index of its profile."""
    return numbers(frame, "profile").astype(np.int64)


def texts(frame: pd.DataFrame, name: str) -> Texts:
    """A text column, with None for missing."""
    codes, values = coded(frame, name)
    return np.array([*values, None], dtype=object)[codes]


def coded(frame: pd.DataFrame, name: str) -> tuple[Ints, list[str]]:
    """A text column as codes into its distinct values, with -1 for missing."""
    if name not in frame.columns:
        return np.full(len(frame), -1), []
    column = frame[name]
    if isinstance(column.array, pd.Categorical):
        return column.array.codes.astype(np.int64), column.array.categories.tolist()
    if arrow := arrow_coded(column):
        return arrow[0].astype(np.int64), arrow[1].to_numpy(zero_copy_only=False).tolist()
    codes, values = pd.factorize(column)
    return codes.astype(np.int64), np.asarray(values, dtype=object).tolist()


def matches_glob(frame: pd.DataFrame, name: str, glob: str) -> Bools:
    """Where a text column matches. A missing text matches nothing."""
    return matching(*coded(frame, name), glob)


def matching(codes: Ints, values: Sequence[str], glob: str) -> Bools:
    """Where a column that `coded` gave matches."""
    return np.array([*(fnmatchcase(value, glob) for value in values), False])[codes]


def arrow_coded(column: "pd.Series[Any]") -> tuple[NDArray[np.int32], pa.Array] | None:
    """The codes and values of a column that is an Arrow dictionary."""
    dtype = column.dtype
    if not (isinstance(dtype, pd.ArrowDtype) and pa.types.is_dictionary(dtype.pyarrow_dtype)):
        return None
    array = pa.array(column.array)
    if isinstance(array, pa.ChunkedArray):
        array = array.combine_chunks()
    return array.indices.fill_null(-1).to_numpy(), array.dictionary


def with_columns(frame: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """The frame with these columns added or replaced. `assign` would add a block for each."""
    if not columns:
        return frame
    replaced = [name for name in columns if name in frame.columns]
    added = pd.DataFrame(dict(columns), index=frame.index, copy=False)
    return pd.concat([frame.drop(columns=replaced) if replaced else frame, added], axis=1)


def lower_median_places(sizes: Ints, among: Ints | None = None) -> Ints:
    """Where each group's lower median stands, in rows that are sorted by group and then by value.

    `sizes` counts the rows of each group. With `among`, only that many of its first rows count.
    """
    return np.cumsum(sizes) - sizes + ((sizes if among is None else among) - 1) // 2


def divide(numerator: Floats, denominator: Floats) -> Floats:
    """The quotient, missing where the denominator is zero, or small enough to overflow it."""
    return numerator / np.where(abs(denominator) < 1e-200, np.nan, denominator)
