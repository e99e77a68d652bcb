"""Finds the tests that decided a condition, so that a report shows those and no others."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Final

import numpy as np

from advisor.catalog.metrics import metrics
from advisor.expr import Expression, as_cells
from advisor.expr.compiler import Lookup
from advisor.model.finding import Condition
from advisor.support.columns import Bools, Cell

# Each comparator as it is written, under `not`, and with its sides swapped.
_SYMBOLS: Final[dict[type[ast.AST], str]] = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Eq: "==", ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
_OPPOSITES: Final = {"<": ">=", "<=": ">", "==": "!=", "in": "not in"}
_NEGATED: Final = _OPPOSITES | {second: first for first, second in _OPPOSITES.items()}
_SWAPPED: Final = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_KEEP_THE_UNIT: Final = ("coalesce", "max", "min", "abs")


@dataclass(frozen=True)
class Reasons:
    """On a row where a condition is true, all its reasons hold; where it is false, none does."""

    lookup: Lookup
    rows: int
    formulas: Mapping[str, Expression]
    """Flags to look into, in place of saying only yes or no."""

    def of(self, condition: Expression) -> list[tuple[Condition, ...]]:
        found: list[list[Condition]] = [[] for _ in range(self.rows)]
        for test, wanted, decides in self._tests(condition, True, np.ones(self.rows, dtype=bool)):
            for row, reason in zip(
                np.flatnonzero(decides), self._describe(test, wanted, decides), strict=True
            ):
                found[row].append(reason)
        return [tuple(dict.fromkeys(reasons)) for reasons in found]

    def _tests(
        self, flag: Expression, wanted: bool, decides: Bools
    ) -> Iterator[tuple[Expression, bool, Bools]]:
        tree = flag.tree
        value = flag.numbers(self.lookup, self.rows)
        decides = decides & ~np.isnan(value)
        if not flag.names or not decides.any():
            return
        if isinstance(tree, ast.UnaryOp):
            yield from self._tests(flag.parts[0], not wanted, decides)
        elif isinstance(tree, ast.IfExp):
            chosen = flag.parts[0].numbers(self.lookup, self.rows)
            yield from self._tests(flag.parts[1], wanted, decides & (chosen == 1))
            yield from self._tests(flag.parts[2], wanted, decides & (chosen == 0))
        # A flag that must be off is clearer by its name than by each way of turning it off.
        elif (wanted or not isinstance(tree, ast.Name)) and (parts := self._alternatives(flag)):
            for part in parts:
                agrees = part.numbers(self.lookup, self.rows) == value
                yield from self._tests(part, wanted, decides & agrees)
        else:
            yield flag, wanted, decides

    def _alternatives(self, flag: Expression) -> tuple[Expression, ...]:
        """The flags of which those with the same value as this one are its reasons."""
        tree = flag.tree
        if isinstance(tree, ast.Name):
            return (self.formulas[tree.id],) if tree.id in self.formulas else ()
        chain = isinstance(tree, ast.Compare) and len(tree.ops) > 1
        joins = isinstance(tree, ast.BoolOp) or _function(flag) == "coalesce"
        return flag.parts if chain or joins else ()

    def _describe(self, test: Expression, wanted: bool, rows: Bools) -> list[Condition]:
        def cells(part: Expression) -> list[Cell]:
            return as_cells(part.evaluate(self.lookup, self.rows), np.flatnonzero(rows), part.kind)

        outcomes = [bool(cell) for cell in cells(test)]
        if not isinstance(test.tree, ast.Compare):
            return [Condition(test.source, v, "==", wanted, v == wanted, "flag") for v in outcomes]
        symbol = _SYMBOLS[type(test.tree.ops[0])]
        symbol = symbol if wanted else _NEGATED[symbol]
        left, right = test.parts[:2]
        limits: list[Cell]
        if symbol.endswith("in"):
            limits, against = [ast.unparse(test.tree.comparators[0])] * len(outcomes), None
        else:
            if _is_measured(right) and not _is_measured(left):
                left, right, symbol = right, left, _SWAPPED.get(symbol, symbol)
            limits, against = cells(right), right.source if _is_measured(right) else None
        unit = _unit(left) or _unit(right)
        return [
            Condition(left.source, value, symbol, limit, outcome == wanted, unit, against)
            for value, limit, outcome in zip(cells(left), limits, outcomes, strict=True)
        ]


def _function(expression: Expression) -> str | None:
    return ast.unparse(expression.tree.func) if isinstance(expression.tree, ast.Call) else None


def _is_measured(expression: Expression) -> bool:
    return any(name in metrics() for name in expression.names)


def _unit(expression: Expression) -> str | None:
    tree = expression.tree
    if isinstance(tree, ast.Name):
        return metrics()[tree.id].unit if tree.id in metrics() else None
    adds = isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub)
    if not adds and _function(expression) not in _KEEP_THE_UNIT:
        return None
    found = {_unit(part) for part in expression.parts if _is_measured(part)}
    return found.pop() if len(found) == 1 else None
