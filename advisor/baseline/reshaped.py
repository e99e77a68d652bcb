"""Pairs each kernel that has new shapes with the removed one that it most likely replaces."""

import math
import re
from typing import Final

import numpy as np
import pandas as pd

from advisor.support.columns import Bools, Ints, texts

_SIZE: Final = re.compile(r"\d{1,18}")
_MOST_CANDIDATES: Final = 1000
"""Pairs to weigh in one operator. With more, its shapes follow the data and have no partners."""


def replaced_rows(rows: pd.DataFrame, added: Bools, removed: Bools) -> Ints:
    """For each added row, the position of the removed row that it replaces; else -1.

    The two have one operator, and as many inputs and axes. The nearest sizes are paired first.
    """
    replaced, operator = np.full(len(rows), -1), rows["operator_id"].to_numpy()
    reshaped = np.isin(operator, np.intersect1d(operator[added], operator[removed]))
    at = np.flatnonzero(reshaped & (added | removed) & rows["input_shapes"].notna().to_numpy())
    if not len(at):
        return replaced
    codes, shapes = pd.factorize(texts(rows, "input_shapes")[at])
    layouts = pd.Series(shapes, dtype=object).str.replace(_SIZE, "0", regex=True).to_numpy()
    kernels = pd.DataFrame({"row": at, "shapes": codes, "added": added[at]})
    alike = kernels.groupby([operator[at], rows["aside"].to_numpy()[at], layouts[codes]])["added"]
    came, size = alike.transform("sum"), alike.transform("size")
    kernels = kernels.assign(group=alike.ngroup())[came * (size - came) <= _MOST_CANDIDATES]
    pairs = kernels[kernels["added"]].merge(kernels[~kernels["added"]], on="group")
    if pairs.empty:
        return replaced

    # The ranks of a job have the same shapes, so each distance is worked out once.
    both, distinct = pd.factorize(pairs["shapes_x"] * len(shapes) + pairs["shapes_y"])
    distances = np.array(
        [_distance(*shapes[list(divmod(one, len(shapes)))]) for one in distinct.tolist()]
    )
    pairs = pairs.iloc[np.argsort(distances[both], kind="stable")]
    while not pairs.empty:
        nearest = pairs[~pairs["row_x"].duplicated() & ~pairs["row_y"].duplicated()]
        replaced[nearest["row_x"]] = nearest["row_y"]
        taken = pairs["row_x"].isin(nearest["row_x"]) | pairs["row_y"].isin(nearest["row_y"])
        pairs = pairs[~taken]
    return replaced


def unpaired_groups(rows: pd.DataFrame, added: Bools, removed: Bools, replaced: Ints) -> Ints:
    """A number for the rows of each operator that has both added and removed ones without a pair.

    Those replace each other as a whole. The other rows have -1.
    """
    group = 2 * rows["operator_id"].to_numpy() + rows["aside"].to_numpy()
    added, removed = added & (replaced < 0), removed & ~np.isin(np.arange(len(rows)), replaced)
    has_both = np.isin(group, np.intersect1d(group[added], group[removed]))
    return np.where(has_both & (added | removed), group, -1)


def _distance(one: str, other: str) -> float:
    """The sum over the axes of how many times larger one is than the other, as logarithms."""
    sizes = zip(_SIZE.findall(one), _SIZE.findall(other), strict=True)
    return sum(abs(math.log((int(a) + 1) / (int(b) + 1))) for a, b in sizes)
