"""One side's kernels, pooled into the rows of a comparison."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from advisor.support.columns import (
    Bools,
    Floats,
    Ints,
    Texts,
    divide,
    group_extremes,
    group_sums,
    numbers,
    texts,
)


@dataclass(frozen=True)
class Side:
    """Every value is one for each row. A row without kernels on this side has 0 calls."""

    kernels: pd.DataFrame
    row: Ints
    """The row of each kernel."""
    size: int

    def column(self, name: str) -> Floats:
        """A value for each kernel, with 0 for missing."""
        return np.nan_to_num(numbers(self.kernels, name))

    def total(self, values: Floats) -> Floats:
        return group_sums(self.row, values, self.size)

    def per_call(self, values: Floats) -> Floats:
        """The mean over the calls that have a value."""
        calls = np.where(np.isnan(values), 0, self.column("calls"))
        return divide(self.total(np.nan_to_num(values) * calls), self.total(calls))

    def extreme(self, name: str, keep: np.ufunc) -> Floats:
        return group_extremes(self.row, numbers(self.kernels, name), self.size, keep)

    def text(self, name: str) -> Texts:
        """That of the row's costliest kernel."""
        found = np.full(self.size, None, dtype=object)
        found[self.row[self._leaders]] = texts(self.kernels, name)[self._leaders]
        return found

    @cached_property
    def _leaders(self) -> Ints:
        order = np.argsort(-self.column("total_us"), kind="stable")
        return order[np.unique(self.row[order], return_index=True)[1]]

    @cached_property
    def calls(self) -> Floats:
        return self.total(self.column("calls"))

    @cached_property
    def present(self) -> Bools:
        return self.calls > 0

    @cached_property
    def median_us(self) -> Floats:
        return self.per_call(numbers(self.kernels, "duration_us"))

    @cached_property
    def total_us(self) -> Floats:
        return self.total(self.column("total_us"))

    @cached_property
    def mean_us(self) -> Floats:
        return divide(self.total_us, self.calls)

    @cached_property
    def warmup_us(self) -> Floats:
        return self.total(self.column("warmup_us"))

    @cached_property
    def min_us(self) -> Floats:
        return self.extreme("min_us", np.fmin)

    @cached_property
    def max_us(self) -> Floats:
        return self.extreme("max_us", np.fmax)

    @cached_property
    def spread(self) -> Floats:
        return self.by_time(self.column("spread"))

    @cached_property
    def runs(self) -> Floats:
        return np.fmax(self.extreme("runs", np.fmax), 1)

    def by_time(self, values: Floats) -> Floats:
        """The mean of the kernels' values, weighted by their time."""
        time = self.column("total_us")
        return np.nan_to_num(divide(self.total(values * time), self.total_us))
