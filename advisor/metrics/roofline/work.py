"""Evaluates each kernel's cost formulas on its tensors."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

from advisor.catalog.costs import (
    AMOUNTS,
    DETAILS,
    QUALITIES,
    UNKNOWN,
    Cost,
    find_cost,
    operator_family,
)
from advisor.catalog.tensors import split_name
from advisor.expr import Expression, Labels, Value
from advisor.metrics.roofline.tensors import Tensors
from advisor.support.columns import Bools, Floats, Ints, Texts, coded, numbers


class Work:
    """What the shapes say about each kernel, before any peak is known."""

    def __init__(self, kernels: pd.DataFrame, declared: Sequence[Cost], line_bytes: Floats) -> None:
        size = len(kernels)
        self.tensors = {"in": Tensors(kernels, "input"), "out": Tensors(kernels, "output")}
        self.totals = {"line_bytes": line_bytes, **self._totals()}
        self.has_shapes: Bools = (self.tensors["in"].count + self.tensors["out"].count) > 0
        self.data = self._largest()
        """Each kernel's data tensor among its inputs or its outputs; the other has -1."""
        self.totals["data_elements"] = self.data_number("elements")
        self.figures = {name: np.full(size, np.nan) for name in (*AMOUNTS, *DETAILS)}
        self.figures["shape_fill"][self.has_shapes] = 1
        self.modelled, self.declared, self.guessed, self.fits, self.exact, self.on_cube = (
            np.zeros(size, dtype=bool) for _ in range(6)
        )
        self._dtype: Texts = np.full(size, None)

        codes, operators = coded(kernels, "operator")
        costs = [find_cost(operator, declared) for operator in operators]
        families = [
            cost.family if cost and cost.declared else operator_family(operator)
            for operator, cost in zip(operators, costs, strict=True)
        ]
        self.family = Labels(codes, families)
        for cost, rows in _rows_by_cost(codes, costs).items():
            self._evaluate(cost, rows)

        self.data_dtype = self._data_dtype()
        dtype = np.where(pd.isna(self._dtype), self.data_dtype, self._dtype)
        fp32, hf32 = self.on_cube & (dtype == "FLOAT"), numbers(kernels, "hf32")
        self.dtype: Texts = np.where(fp32 & (hf32 == 1), "HF32", dtype)
        # Older exports do not say whether HF32 was on, and fp32 is the slow end.
        self.exact &= ~(fp32 & np.isnan(hf32))
        self.fastest_dtype: Texts = np.where(fp32 & (hf32 != 0), "HF32", dtype)

    @property
    def listed_bytes(self) -> Floats:
        inputs, outputs = self.totals["input_bytes"], self.totals["output_bytes"]
        # Triton lists no outputs. A list that is there but cannot be read spoils the sum.
        listed = np.where(self.tensors["in"].count > 0, inputs, 0)
        listed += np.where(self.tensors["out"].count > 0, outputs, 0)
        return np.where(listed > 0, listed, np.nan)

    def data_number(self, name: str) -> Floats:
        inputs, outputs = (self.tensors[end].number(name, self.data[end]) for end in ("in", "out"))
        return np.where(self.data["in"] >= 0, inputs, outputs)

    def broadcasts(self) -> Floats:
        """Whether an input is neither one value nor as large as the data."""
        inputs = self.tensors["in"]
        whole = self.totals["data_elements"][inputs.row]
        partial = (inputs.elements > 1) & (inputs.elements < whole)
        return np.sign(inputs.total(partial.astype(np.float64)))

    def unaligned_row_bytes(self, least_share: float) -> Floats:
        """The row length of the largest plain operand whose rows straddle memory lines, or 0."""
        largest, found = np.zeros(len(self.exact)), np.zeros(len(self.exact))
        for tensors in self.tensors.values():
            line, row = self.totals["line_bytes"][tensors.row], np.maximum(tensors.inner_bytes, 1)
            straddles = (row % line > 0) & (line % row > 0) & (tensors.bytes > row) & ~tensors.tiled
            matters = tensors.bytes >= least_share * self.listed_bytes[tensors.row]
            index = tensors.best(np.where(straddles & matters, tensors.bytes, 0))
            size = tensors.number("bytes", index)
            found = np.where(size > largest, tensors.number("inner_bytes", index), found)
            largest = np.fmax(largest, size)
        return found

    def _totals(self) -> dict[str, Floats]:
        totals = {}
        for end, tensors in self.tensors.items():
            totals[f"{end}puts"] = np.where(tensors.count > 0, tensors.count, np.nan)
            totals[f"{end}put_elements"] = tensors.total(tensors.elements)
            totals[f"{end}put_bytes"] = tensors.total(tensors.bytes)
        return totals

    def _largest(self) -> dict[str, Ints]:
        """The tensor with the most elements. Of equal ones the wider (not a mask), or the input."""
        best = {
            end: tensors.best(tensors.elements + np.nan_to_num(tensors.width) / 32)
            for end, tensors in self.tensors.items()
        }
        inputs, outputs = (self.tensors[end].number("elements", best[end]) for end in ("in", "out"))
        output = (outputs > inputs) | (best["in"] < 0)
        return {"in": np.where(output, -1, best["in"]), "out": np.where(output, best["out"], -1)}

    def _data_dtype(self) -> Texts:
        inputs, outputs = (
            _texts(self.tensors[w].value("dtype", self.data[w])) for w in ("in", "out")
        )
        return np.where(self.data["in"] >= 0, inputs, outputs)

    def _evaluate(self, cost: Cost, rows: Ints) -> None:
        self.on_cube[rows] = cost.on_cube and not cost.is_guess
        self.declared[rows] = cost.declared
        if not cost.declared:
            rows = rows[self.has_shapes[rows]]
        if not len(rows):
            return
        if chosen := split_name(cost.entry.data or ""):
            self.data["in"][rows] = self.data["out"][rows] = -1
            self.data[chosen[0]][rows] = self.tensors[chosen[0]].at(rows, chosen[1])
        names = _CostNames(self, cost, rows)
        found = {name: names.evaluate(name, formula) for name, formula in cost.formulas.items()}
        quality = _texts(found["quality"])
        bytes_, flops = _numbers(found["bytes"]), _numbers(found["flops"])
        fits = (_numbers(found["requires"]) == 1) & (np.minimum(bytes_, flops) >= 0)
        fits &= np.maximum(bytes_, flops) > 0
        if cost.is_guess:
            # Shapes that do not bear it out leave the kernel as if it had no formula.
            quality = np.where(fits, quality, UNKNOWN)
            self.on_cube[rows] = self.guessed[rows] = fits
        self.modelled[rows] = (quality == QUALITIES[0]) | (quality == QUALITIES[1])
        self.exact[rows], self.fits[rows] = quality == QUALITIES[0], fits
        for name, most in (("bytes", bytes_), ("flops", flops)):
            least = _numbers(found.get(f"least_{name}", most))
            self.figures[name][rows] = most
            self.figures[f"least_{name}"][rows] = np.clip(np.nan_to_num(least), 0, most)
        for name in set(DETAILS) & set(cost.lets):
            self.figures[name][rows[fits]] = np.broadcast_to(_numbers(names(name)), len(rows))[fits]
        if "dtype" in found:
            self._dtype[rows] = _texts(found["dtype"])


class _CostNames:
    """The names of one cost's formulas, on its rows. Each is worked out once, if it is used."""

    def __init__(self, work: Work, cost: Cost, rows: Ints) -> None:
        self._work, self._rows = work, rows
        self._values: dict[str, Value] = {}
        for name, formula in cost.lets.items():
            self.evaluate(name, formula)

    def evaluate(self, name: str, formula: Expression) -> Value:
        """The formula's value, which later ones can use by this name unless a `let` has it."""
        value = formula.evaluate(self, len(self._rows))
        self._values.setdefault(name, value)
        return value

    def __call__(self, name: str) -> Value:
        if name not in self._values:
            if parts := split_name(name):
                end, position, wanted = parts
                tensors = self._work.tensors[end]
                self._values[name] = tensors.value(wanted, tensors.at(self._rows, position))
            else:
                self._values[name] = self._work.totals[name][self._rows]
        return self._values[name]


def _rows_by_cost(codes: Ints, costs: Sequence[Cost | None]) -> dict[Cost, Ints]:
    operators: dict[Cost, list[int]] = defaultdict(list)
    for code, cost in enumerate(costs):
        if cost:
            operators[cost].append(code)
    owner = np.full(len(costs) + 1, -1)
    for number, members in enumerate(operators.values()):
        owner[members] = number
    owners = owner[codes]
    return {cost: np.flatnonzero(owners == number) for number, cost in enumerate(operators)}


def _texts(value: Value) -> Texts:
    assert isinstance(value, Labels)
    return value.decode()


def _numbers(value: Value) -> Floats:
    assert not isinstance(value, Labels)
    return value
