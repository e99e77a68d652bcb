"""Works a saving out again for single rows, so that a reader can check it."""

import ast
from typing import Final

import numpy as np

from advisor.catalog.metrics import formulas, metrics
from advisor.engine.evaluation import ScopeTable
from advisor.engine.rule import Rule
from advisor.expr import Expression, as_cells
from advisor.expr.compiler import names_in, parse_expression
from advisor.model.finding import Saving, Term
from advisor.support.columns import Cell, Floats, Ints

_CHOICES: Final = ("coalesce", "min", "max")


class Arithmetic:
    """One rule's savings on some rows of a table."""

    def __init__(self, rule: Rule, table: ScopeTable, rows: Ints) -> None:
        self._rule, self._table, self._rows = rule, table, rows
        self._lookup = rule.lookup(table.columns.at(rows))
        self._values: dict[int, tuple[Expression, Floats]] = {}
        self._named: dict[str, dict[str, list[Cell]]] = {}

    def savings(self) -> list[Saving | None]:
        rule, scope, count = self._rule, self._table.scope, len(self._rows)
        found: list[Saving | None] = [None] * count
        lets = rule.lets(scope)
        most = np.nan_to_num(self._table.duration_us[self._rows], nan=np.inf)
        for estimate in rule.estimates(scope):
            formula = rule.compile(parse_expression(estimate.us, lets), scope)
            test = rule.compile(parse_expression(estimate.when or "true", lets), scope)
            per_call = np.clip(self._numbers(formula), 0, most)
            taken = np.flatnonzero((self._numbers(test) == 1) & ~np.isnan(per_call))
            for row in (row for row in taken.tolist() if found[row] is None):
                source = ast.unparse(self._spelt_out(formula, row))
                time, calls = round(float(per_call[row]), 3), self._table.calls[self._rows[row]]
                terms = self._terms(source, row)
                found[row] = Saving(estimate.grounds, source, terms, time, int(calls))
        return found

    def _numbers(self, part: Expression) -> Floats:
        # The expression is kept beside its value, so that no other can take its id.
        if id(part) not in self._values:
            self._values[id(part)] = part, part.numbers(self._lookup, len(self._rows))
        return self._values[id(part)][1]

    def _terms(self, source: str, row: int) -> tuple[Term, ...]:
        if source not in self._named:
            kinds, every = self._rule.kinds(self._table.scope), np.arange(len(self._rows))
            names = [name for name in names_in(parse_expression(source)) if name in kinds]
            values = {n: self._rule.compile(ast.Name(n), self._table.scope) for n in names}
            self._named[source] = {
                name: as_cells(one.evaluate(self._lookup, len(every)), every, one.kind)
                for name, one in values.items()
            }
        named = self._named[source].items()
        return tuple(Term(name, cells[row], _unit(self._rule, name)) for name, cells in named)

    def _spelt_out(self, formula: Expression, row: int) -> ast.expr:
        """What this row took of the formula. Where that is one metric, the metric's own formula."""
        tree = self._taken(formula, row)
        inner = formulas(self._table.scope).get(tree.id) if isinstance(tree, ast.Name) else None
        if not inner or self._rule.params.keys() & inner.names:
            return tree
        is_computed = self._numbers(inner)[row] == self._numbers(formula)[row]
        return self._spelt_out(inner, row) if is_computed else tree

    def _taken(self, formula: Expression, row: int) -> ast.expr:
        """The formula with each choice in it replaced by what this row chose."""
        tree, parts = formula.tree, formula.parts
        if isinstance(tree, ast.IfExp):
            return self._taken(parts[1 if self._numbers(parts[0])[row] == 1 else 2], row)
        function = getattr(tree.func, "id", None) if isinstance(tree, ast.Call) else None
        if function in _CHOICES:
            same = [self._numbers(one)[row] == self._numbers(formula)[row] for one in parts]
            if not any(same):
                return tree
            *earlier, chosen = parts[: same.index(True) + 1]
            # An earlier bound is often the grounds themselves, unless it is only the duration.
            duration = self._table.duration_us[self._rows[row]]
            is_min = function == "min"
            bounds = [one for one in earlier if is_min and self._numbers(one)[row] < duration]
            taken = [self._taken(one, row) for one in (*bounds, chosen)]
            return ast.Call(ast.Name("min"), taken, []) if bounds else taken[0]
        if isinstance(tree, ast.BinOp):
            return ast.BinOp(self._taken(parts[0], row), tree.op, self._taken(parts[1], row))
        return tree


def _unit(rule: Rule, name: str) -> str | None:
    if name in metrics() and name not in rule.params:
        return metrics()[name].unit
    return "us" if name.endswith("_us") else None
