"""Works a saving out again for single rows, so that a reader can check it."""

import ast

import numpy as np

from advisor.catalog.metrics import metrics
from advisor.engine.evaluation import ScopeTable
from advisor.engine.rule import Rule
from advisor.expr import Expression, Value, as_cells
from advisor.expr.compiler import names_in, parse_expression
from advisor.model.finding import Saving, Term
from advisor.support.columns import Ints


class Arithmetic:
    """One rule's savings on some rows of a table."""

    def __init__(self, rule: Rule, table: ScopeTable, rows: Ints) -> None:
        self._rule, self._table, self._rows = rule, table, rows
        self._lookup = rule.lookup(table.columns.at(rows))
        self._choices: dict[int, Ints] = {}

    def savings(self) -> list[Saving | None]:
        rule, scope, count = self._rule, self._table.scope, len(self._rows)
        found: list[Saving | None] = [None] * count
        lets, kinds, every = rule.lets(scope), rule.kinds(scope), np.arange(count)
        most = np.nan_to_num(self._table.duration_us[self._rows], nan=np.inf)
        estimates = rule.estimates(scope)
        formulas = [rule.compile(parse_expression(one.us, lets), scope) for one in estimates]
        for estimate, formula in zip(estimates, formulas, strict=True):
            per_call = np.clip(formula.numbers(self._lookup, count), 0, most)
            test = rule.compile(parse_expression(estimate.when or "true", lets), scope)
            taken = np.flatnonzero((test.numbers(self._lookup, count) == 1) & ~np.isnan(per_call))
            values = {
                name: as_cells(self._value(name), every, kinds[name]) for name in formula.names
            }
            for row in (row for row in taken.tolist() if found[row] is None):
                source = ast.unparse(self._taken(formula, row))
                names = dict.fromkeys(names_in(parse_expression(source)))
                terms = tuple(Term(n, values[n][row], _unit(rule, n)) for n in names if n in values)
                calls = int(self._table.calls[self._rows[row]])
                time = round(float(per_call[row]), 3)
                found[row] = Saving(estimate.grounds, source, terms, time, calls)
        return found

    def _value(self, name: str) -> Value:
        named = self._rule.compile(ast.Name(name), self._table.scope)
        return named.evaluate(self._lookup, len(self._rows))

    def _taken(self, formula: Expression, row: int) -> ast.expr:
        """The formula with each choice in it replaced by what this row chose."""
        tree, parts = formula.tree, formula.parts
        if isinstance(tree, ast.IfExp) or _function(tree) in ("coalesce", "min", "max"):
            return self._taken(parts[self._chosen(formula)[row]], row)
        if isinstance(tree, ast.BinOp):
            return ast.BinOp(self._taken(parts[0], row), tree.op, self._taken(parts[1], row))
        return tree

    def _chosen(self, choice: Expression) -> Ints:
        """For each row, the index of the part that gives the choice its value."""
        if id(choice) not in self._choices:
            count = len(self._rows)
            if isinstance(choice.tree, ast.IfExp):
                chosen = np.where(choice.parts[0].numbers(self._lookup, count) == 1, 1, 2)
            else:
                value = choice.numbers(self._lookup, count)
                same = [part.numbers(self._lookup, count) == value for part in choice.parts]
                chosen = np.argmax(same, axis=0)
            self._choices[id(choice)] = chosen
        return self._choices[id(choice)]


def _function(tree: ast.expr) -> str | None:
    return ast.unparse(tree.func) if isinstance(tree, ast.Call) else None


def _unit(rule: Rule, name: str) -> str | None:
    if name in metrics() and name not in rule.params:
        return metrics()[name].unit
    return "us" if name.endswith("_us") else None
