"""Works a saving out again for single rows, so that a reader can check it."""

import ast
from collections.abc import Iterator
from typing import Final

import numpy as np

from advisor.catalog.metrics import formulas, metrics
from advisor.engine.evaluation import ScopeTable
from advisor.engine.rule import Rule
from advisor.expr import Expression, as_cells
from advisor.expr.compiler import names_in, parse_expression
from advisor.model.finding import Saving, Term
from advisor.support.columns import Bools, Floats, Ints

_CHOICES: Final = ("coalesce", "min", "max")
_ROUNDING: Final = 1 + 1e-9


class _Path:
    """The choices of the first of some rows. Rows that choose otherwise drop out."""

    def __init__(self, rows: Bools) -> None:
        self.rows = rows
        self._first = rows.argmax()

    def takes(self, choice: Bools) -> bool:
        self.rows = self.rows & (choice == choice[self._first])
        return bool(choice[self._first])


class Arithmetic:
    """One rule's savings on some rows of a table."""

    def __init__(self, rule: Rule, table: ScopeTable, rows: Ints) -> None:
        self._rule, self._table, self._rows = rule, table, rows
        self._lookup = rule.lookup(table.columns.at(rows))
        self._values: dict[int, tuple[Expression, Floats]] = {}

    def savings(self) -> list[Saving | None]:
        rule, scope, count = self._rule, self._table.scope, len(self._rows)
        found: list[Saving | None] = [None] * count
        left = np.ones(count, dtype=bool)
        logic, calls = rule.logic(scope), self._table.calls[self._rows]
        most = np.nan_to_num(self._table.duration_us[self._rows], nan=np.inf)
        for estimate in rule.estimates(scope):
            formula, test = logic.of(estimate.us), logic.of(estimate.when or "true")
            per_call = np.clip(self._numbers(formula), 0, most)
            taken = left & (self._numbers(test) == 1) & ~np.isnan(per_call)
            left = left & ~taken
            for source, rows in self._sources(formula, taken):
                terms = self._terms(source, rows)
                for row, own in zip(rows.tolist(), terms, strict=True):
                    time = round(float(per_call[row]), 3)
                    found[row] = Saving(estimate.grounds, source, own, time, int(calls[row]))
        return found

    def _sources(self, formula: Expression, rows: Bools) -> Iterator[tuple[str, Ints]]:
        """The formula as each of these rows took it, once for all rows that took it alike."""
        while rows.any():
            path = _Path(rows)
            source = ast.unparse(self._spelt_out(formula, path))
            if path.takes(self._numbers(formula) > self._table.duration_us[self._rows] * _ROUNDING):
                source = f"min({source}, duration_us)"
            yield source, np.flatnonzero(path.rows)
            rows = rows & ~path.rows

    def _numbers(self, part: Expression) -> Floats:
        # The expression is kept beside its value, so that no other can take its id.
        if id(part) not in self._values:
            self._values[id(part)] = part, part.numbers(self._lookup, len(self._rows))
        return self._values[id(part)][1]

    def _terms(self, source: str, rows: Ints) -> list[tuple[Term, ...]]:
        rule, scope, columns = self._rule, self._table.scope, []
        for name in dict.fromkeys(names_in(parse_expression(source))):
            if name in rule.kinds(scope):
                term, unit = rule.compile(ast.Name(name), scope), _unit(rule, name)
                cells = as_cells(term.evaluate(self._lookup, len(self._rows)), rows, term.kind)
                columns.append([Term(name, cell, unit) for cell in cells])
        return list(zip(*columns, strict=True)) or [()] * len(rows)

    def _spelt_out(self, formula: Expression, path: _Path) -> ast.expr:
        """What the path takes of the formula. Where that is one metric, that metric's formula."""
        tree = self._taken(formula, path)
        inner = formulas(self._table.scope).get(tree.id) if isinstance(tree, ast.Name) else None
        if not inner or self._rule.params.keys() & inner.names:
            return tree
        is_computed = path.takes(self._numbers(inner) == self._numbers(formula))
        return self._spelt_out(inner, path) if is_computed else tree

    def _taken(self, formula: Expression, path: _Path) -> ast.expr:
        """The formula with each choice in it replaced by what the path takes."""
        tree, parts = formula.tree, formula.parts
        if isinstance(tree, ast.IfExp):
            return self._taken(parts[1 if path.takes(self._numbers(parts[0]) == 1) else 2], path)
        function = getattr(tree.func, "id", None) if isinstance(tree, ast.Call) else None
        if function in _CHOICES:
            same = [path.takes(self._numbers(one) == self._numbers(formula)) for one in parts]
            if not any(same):
                return tree
            *earlier, chosen = parts[: same.index(True) + 1]
            # An earlier bound is often the grounds themselves, unless it is only the duration.
            duration = self._table.duration_us[self._rows]
            limits = earlier if function == "min" else []
            bounds = [one for one in limits if path.takes(self._numbers(one) < duration)]
            taken = [self._taken(one, path) for one in (*bounds, chosen)]
            return ast.Call(ast.Name("min"), taken, []) if bounds else taken[0]
        if isinstance(tree, ast.BinOp):
            return ast.BinOp(self._taken(parts[0], path), tree.op, self._taken(parts[1], path))
        return tree


def _unit(rule: Rule, name: str) -> str | None:
    if name in metrics() and name not in rule.params:
        return metrics()[name].unit
    return "us" if name.endswith("_us") else None
