"""What becomes of the groups of very slow launches that a summary has set apart."""

from typing import Any, Final, Literal

import numpy as np
import pandas as pd

from advisor.catalog.metrics import scopes
from advisor.model.note import Note
from advisor.support.columns import Floats, numbers, owners, texts, with_columns

_NAMED: Final = 3


def without_slow_groups(kernels: pd.DataFrame) -> pd.DataFrame:
    """The kernels, with the slow group of a fused kernel, which is waiting, back in its row."""
    split = (numbers(kernels, "communicates") == 1) & ~np.isnan(numbers(kernels, "overall_us"))
    if not split.any():
        return kernels
    keys = [key.removesuffix("|slow") for key in texts(kernels, "key")[split]]
    parts, by = kernels[split], [owners(kernels)[split], np.array(keys)]
    scope, columns = scopes()["kernel"], dict[str, Any]()

    def together(values: Floats, how: Literal["sum", "max"]) -> Floats:
        return np.asarray(pd.Series(values).groupby(by).transform(how), dtype=np.float64)

    columns |= {n: together(numbers(parts, n), "sum") for n in scope.summed if n in parts}
    columns |= {n: together(numbers(parts, n), "max") for n in scope.highest if n in parts}
    for name, weight in {"overlap_share": "total_us", "idle_before_us": "calls"}.items():
        if name in parts:
            weighted = together(numbers(parts, name) * numbers(parts, weight), "sum")
            columns[name] = weighted / columns[weight]
    columns["overall_us"] = np.nan
    whole = {name: numbers(kernels, name).copy() for name in columns}
    for name, values in columns.items():
        whole[name][split] = values
    is_group = split & (numbers(kernels, "slow_group") == 1)
    return with_columns(kernels, whole).take(np.flatnonzero(~is_group)).reset_index(drop=True)


def slow_group_notes(kernels: pd.DataFrame) -> tuple[Note, ...]:
    """A note that names the costliest slow groups, if there are any."""
    groups = numbers(kernels, "slow_group") == 1
    order = np.argsort(-numbers(kernels, "total_us")[groups], kind="stable")
    names = list(dict.fromkeys(texts(kernels, "operator")[groups][order]))
    operators = ", ".join(names if len(names) <= _NAMED else [*names[:_NAMED], "..."])
    return (Note("slow-group", {"operators": operators}),) if names else ()
