"""The families of kernels in families.yaml, and the time that a kernel adds to one."""

from functools import cache

import numpy as np
import pandas as pd

from advisor.catalog.metrics import compile_over
from advisor.expr import Expression
from advisor.support.columns import Floats, numbers
from advisor.support.resources import DATA, load_builtin


def steady_us(kernels: pd.DataFrame) -> Floats:
    """Each kernel's total time without its warm-up and its waiting for peers."""
    aside_us = (np.nan_to_num(numbers(kernels, name)) for name in ("warmup_us", "fused_wait_us"))
    return numbers(kernels, "total_us") - sum(aside_us)


@cache
def family_definitions() -> tuple[dict[str, Expression], Expression, Expression]:
    """The condition of each family, and those for matrix work and for a narrow data type."""
    data = load_builtin(DATA / "families.yaml")

    def condition(source: str) -> Expression:
        return compile_over("kernel", source, "flag")

    families = {name: condition(source) for name, source in data["families"].items()}
    return families, condition(data["matrix"]), condition(data["half"])
