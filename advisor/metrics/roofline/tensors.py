"""The exported shape, type and format lists as arrays. Each distinct text is parsed once."""

from collections.abc import Callable
from typing import Any, Final

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Struct
from numpy.typing import NDArray

from advisor.catalog.tensors import WIDTHS, plain_dtype
from advisor.expr import Labels, Value
from advisor.support.columns import Bools, Floats, Ints, divide

_FRACTAL_ROWS: Final = 16
_TILED_FORMATS: Final = ("FRACTAL", "NC1HWC0", "NDC1HWC0", "C1HWNC")
_LARGEST: Final = 1e18
"""No real tensor has more elements, and arithmetic on this many cannot overflow."""


class _Lists(Struct, frozen=True):
    """The `;` lists of a column: row r has `items[first[r] : first[r] + count[r]]`."""

    items: Any
    first: Ints
    count: Ints

    def index(self, rows: Ints, positions: Ints | int) -> Ints:
        """The index into `items` of these positions, with -1 past the end of a list."""
        return np.where(positions < self.count[rows], self.first[rows] + positions, -1)


def _split(kernels: pd.DataFrame, name: str) -> _Lists:
    column = kernels[name] if name in kernels else [None] * len(kernels)
    coded = pa.array(column, from_pandas=True)
    coded = coded.combine_chunks() if isinstance(coded, pa.ChunkedArray) else coded
    if not pa.types.is_dictionary(coded.type):
        coded = coded.cast(pa.string()).dictionary_encode()
    lists = pc.split_pattern(coded.dictionary.cast(pa.string()), ";")
    codes = coded.indices.cast(pa.int64()).fill_null(-1).to_numpy()
    offsets = lists.offsets.to_numpy().astype(np.int64)
    items = pc.ascii_trim(lists.flatten(), ' "')
    return _Lists(items, offsets[codes], np.append(np.diff(offsets), 0)[codes])


def _pick(values: NDArray[Any], index: Ints, absent: float = np.nan) -> NDArray[Any]:
    """`values[index]`, with `absent` for -1."""
    if not len(values):
        return np.full(len(index), absent)
    return np.where(index < 0, absent, values[index])


def _labels(lists: _Lists, index: Ints, tidy: Callable[[str], str]) -> Labels:
    coded = lists.items.dictionary_encode()
    codes = _pick(coded.indices.to_numpy().astype(np.int64), index, -1)
    return Labels(codes, [tidy(text) for text in coded.dictionary.to_pylist()])


class _Shapes:
    """The axes of some shapes. One that is not a count, such as -1, is missing."""

    def __init__(self, texts: Any) -> None:
        lists = pc.split_pattern(texts, ",")
        axes = pc.ascii_trim_whitespace(lists.flatten())
        counts = pc.if_else(pc.ascii_is_decimal(axes), axes, None).cast(pa.float64())
        offsets = lists.offsets.to_numpy().astype(np.int64)
        scalar = pc.binary_length(texts).to_numpy() == 0
        self.axes: Floats = np.array(counts.to_numpy(zero_copy_only=False))
        self.axes[self.axes > _LARGEST] = np.nan
        self.axes[offsets[:-1][scalar]] = 1
        self.first: Ints = offsets[:-1]
        self.rank: Ints = np.where(scalar, 0, np.diff(offsets))
        with np.errstate(all="ignore"):
            elements = np.multiply.reduceat(self.axes, self.first)
        self.elements: Floats = np.where(elements <= _LARGEST, elements, np.nan)
        longer = np.where(self.axes != 1, np.arange(len(self.axes)), -1)
        self.inner: Floats = self.axes[
            np.maximum(np.maximum.reduceat(longer, self.first), self.first)
        ]


class Tensors:
    """The inputs, or the outputs, of every kernel, in one flat list.

    A property takes indices into that list, where -1 is a tensor that is not listed.
    """

    def __init__(self, kernels: pd.DataFrame, end: str) -> None:
        shapes = _split(kernels, f"{end}_shapes")
        self.count = shapes.count
        self.first: Ints = np.cumsum(self.count) - self.count
        self.row: Ints = np.repeat(np.arange(len(kernels)), self.count)
        self.all: Ints = np.arange(len(self.row))
        position = self.all - self.first[self.row]
        self._shapes = _Shapes(shapes.items)
        self._shape = shapes.index(self.row, position)
        dtypes, formats = (_split(kernels, f"{end}_{what}") for what in ("dtypes", "formats"))
        self._dtype = _labels(dtypes, dtypes.index(self.row, position), plain_dtype)
        self._format = _labels(formats, formats.index(self.row, position), str.upper)
        self.width = self._dtype.measure(lambda dtype: WIDTHS.get(dtype, np.nan))
        self.rank = self._shapes.rank[self._shape]
        # An optional input that was left out keeps its place, with no shape and no real type.
        absent = (self.rank == 0) & np.isnan(self.width)
        self.elements = np.where(absent, 0.0, self._shapes.elements[self._shape])
        self.bytes = np.where(absent, 0.0, self.elements * self.width)
        self.inner_bytes = self._shapes.inner[self._shape] * self.width
        # Some exports print the logical shape beside an NZ format.
        self._nz = self._is("FRACTAL_NZ") & (self.rank >= 4)
        self._nz &= self._axis(self.all, -2) == _FRACTAL_ROWS
        self.tiled = self._is(*_TILED_FORMATS)

    def at(self, rows: Ints, position: int) -> Ints:
        return np.where(position < self.count[rows], self.first[rows] + position, -1)

    def total(self, values: Floats) -> Floats:
        """The sum over each kernel's tensors. Missing where none is listed."""
        sums = np.bincount(self.row, weights=values, minlength=len(self.count))
        return np.where(self.count > 0, sums, np.nan)

    def best(self, score: Floats) -> Ints:
        """Each kernel's first tensor with the highest score above 0."""
        score = np.nan_to_num(score)
        highest = np.zeros(len(self.count))
        listed = self.count > 0
        highest[listed] = np.maximum.reduceat(score, self.first[listed])
        winners = np.flatnonzero((score == highest[self.row]) & (score > 0))[::-1]
        index = np.full(len(self.count), -1)
        index[self.row[winners]] = winners
        return index

    def value(self, name: str, index: Ints) -> Value:
        if name in ("dtype", "format"):
            labels = self._dtype if name == "dtype" else self._format
            return Labels(_pick(labels.codes, index, -1), labels.values)
        return self.number(name, index)

    def number(self, name: str, index: Ints) -> Floats:
        if name in ("elements", "bytes", "width", "rank", "tiled", "inner_bytes"):
            return _pick(getattr(self, name), index).astype(np.float64)
        values = np.full(len(index), np.nan)
        values[index >= 0] = self._derived(name, index[index >= 0])
        return values

    def _derived(self, name: str, index: Ints) -> Floats:
        if name.startswith("dim"):
            return self._axis(index, int(name.removeprefix("dim")))
        last = np.where(self.rank[index] == 0, 1, self._axis(index, -1))
        if name == "last":
            return last
        if name == "channels":
            return self._channels(index, last)
        # FRACTAL_NZ is [..., column blocks, row blocks, 16, columns of a block].
        nz = self._nz[index]
        before = np.where(self.rank[index] < 2, 1, self._axis(index, -2))
        rows = np.where(nz, self._axis(index, -3) * before, before)
        cols = np.where(nz, self._axis(index, -4) * last, last)
        return {"rows": rows, "cols": cols, "batch": divide(self.elements[index], rows * cols)}[
            name
        ]

    def _channels(self, index: Ints, last: Floats) -> Floats:
        second = self._axis(index, 1)
        layouts = [self._is(*names)[index] for names in (["NC1"], ["NDC1"], ["NHWC", "NDHWC"])]
        return np.select(layouts, [second * last, self._axis(index, 2) * last, last], second)

    def _axis(self, index: Ints, axis: int) -> Floats:
        rank = self.rank[index]
        place = rank + axis if axis < 0 else axis
        inside = (place >= 0) & (place < rank)
        first = self._shapes.first[self._shape[index]]
        return _pick(self._shapes.axes, np.where(inside, first + place, -1))

    def _is(self, *formats: str) -> Bools:
        found: Bools = self._format.measure(lambda name: name.startswith(formats)) == 1
        return found
