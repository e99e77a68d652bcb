"""Cells as the vendor and spreadsheets write them, turned into text and numbers."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, Final

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pandas.arrays import ArrowExtensionArray

from advisor.support.columns import Floats

MISSING_WORDS: Final = ("", "N/A", "NA", "NULL", "n/a", "null", "NaN", "nan", "None", "#N/A", "-")
PADDING: Final = "\"' \t\r\n\u00a0\u3000\u200b"
NOT_A_NUMBER: Final = np.inf
"""Marks a cell that holds something, but no finite number. NaN marks one that holds nothing."""

_MISSING: Final = pa.array(MISSING_WORDS)
_PREFIXES: Final = {"dtypes": r"\bDT_", "formats": r"\bFORMAT_"}
_FLAGS: Final = {"yes": 1.0, "true": 1.0, "1": 1.0, "no": 0.0, "false": 0.0, "0": 0.0}
_NUMBERS: Final = {
    mark: re.compile(
        rf"([+-]?(?:[1-9]\d{{0,2}}(?:[{group}'’ ]\d{{3}})+|\d*)(?:[{mark}]\d*)?)"
        r"(?:e([+-]?\d{1,4}))?\s*(%?)",
        re.IGNORECASE,
    )
    for mark, group in ((".", ","), (",", "."))
}


def trimmed(cells: pa.Array) -> pa.Array:
    """The cells as text without padding or inner quotes, and null where one says "missing"."""
    text = pc.utf8_trim(cells.cast(pa.string()), PADDING)
    return pc.if_else(pc.is_in(text, _MISSING), pa.scalar(None, pa.string()), text)


def text_column(name: str, cells: pa.Array | Sequence[str | None]) -> "pd.Categorical[Any]":
    """The text metric `name`, cleaned once for each distinct value."""
    codes, values = _cleaned(name, _as_array(cells))
    categories = pd.Index(values.to_numpy(zero_copy_only=False), dtype=object)
    return pd.Categorical.from_codes(codes, dtype=pd.CategoricalDtype(categories), validate=False)


def varied_text_column(name: str, cells: pa.Array) -> ArrowExtensionArray:
    """The same for text that can differ on every row, without an object for each value."""
    codes, values = _cleaned(name, cells)
    return ArrowExtensionArray(pa.DictionaryArray.from_arrays(codes, values, mask=codes < 0))


def _cleaned(name: str, cells: pa.Array) -> tuple[Any, pa.Array]:
    coded = cells.dictionary_encode()
    values = trimmed(coded.dictionary)
    if prefix := _PREFIXES.get(name.rpartition("_")[2]):
        values = pc.replace_substring_regex(values, prefix, "")
    distinct = values.dictionary_encode()
    return np.append(_codes(distinct), np.int32(-1))[_codes(coded)], distinct.dictionary


def _codes(coded: pa.DictionaryArray) -> Any:
    return (coded.indices.fill_null(-1) if coded.null_count else coded.indices).to_numpy()


def flag_column(cells: pa.Array | Sequence[str | None]) -> Floats:
    words = text_column("", cells)
    values = [_FLAGS.get(word.casefold(), np.nan) for word in words.categories]
    return np.take(np.array([*values, np.nan]), words.codes)


def number_column(cells: pa.Array, unit: str, scale: float = 1, decimal: str = ".") -> Floats:
    """The cells in the catalogue's `unit`: NaN for missing, NOT_A_NUMBER for anything else."""
    if pa.types.is_floating(cells.type):
        return _scaled(cells.to_numpy(zero_copy_only=False), scale)
    text = trimmed(cells)
    if decimal == ".":
        try:
            return number_column(text.cast(pa.float64()), unit, scale)
        except pa.ArrowInvalid:
            pass
    coded = text.dictionary_encode()
    parsed = [_parse(cell, unit, decimal) for cell in coded.dictionary.to_pylist()]
    numbers, percent = np.array([*parsed, (np.nan, False)]).T
    values = np.where(percent, numbers, _scaled(numbers, scale))
    return np.asarray(values[coded.indices.fill_null(-1).to_numpy()])


def plain_number(cell: str, decimal: str) -> tuple[str, int, bool] | None:
    """A number's digits with a decimal point, its exponent, and whether it ends in `%`."""
    found = _NUMBERS[decimal].fullmatch(unicodedata.normalize("NFKC", cell).replace("\u2212", "-"))
    if not found or not re.search(r"\d", found[1]):
        return None
    digits = re.sub(rf"[^\d{decimal}-]", "", found[1]).replace(",", ".")
    return digits, int(found[2] or 0), bool(found[3])


def _parse(cell: str, unit: str, decimal: str) -> tuple[float, bool]:
    digits, exponent, percent = plain_number(cell, decimal) or ("", 0, False)
    if not digits or (percent and unit not in ("ratio", "percent")):
        return NOT_A_NUMBER, False
    # Moving the exponent gives the very float that the plain ratio would have been.
    return float(f"{digits}e{exponent - 2 * (percent and unit == 'ratio')}"), percent


def _scaled(values: Floats, scale: float) -> Floats:
    if scale == 1:
        return values
    with np.errstate(over="ignore"):
        return np.round(values * scale, 9)


def _as_array(cells: pa.Array | Sequence[str | None]) -> pa.Array:
    return cells if isinstance(cells, pa.Array) else pa.array(cells, pa.string())
