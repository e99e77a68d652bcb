"""Traces an undecided rule to the metrics that it lacks, and those to what should be captured."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from advisor.catalog.metrics import metrics
from advisor.expr import Expression
from advisor.expr.compiler import Lookup
from advisor.expr.values import is_missing
from advisor.support.columns import Bools


@dataclass(frozen=True)
class Gaps:
    lookup: Lookup
    formulas: Mapping[str, Expression]

    def names(self, expression: Expression, rows: Bools) -> Iterator[tuple[str, Bools]]:
        """The metrics whose absence makes it missing on some of these rows, and on which."""
        if not expression.names or not rows.any():
            return
        rows = rows & is_missing(expression.evaluate(self.lookup, len(rows)))
        if not rows.any():
            return
        parts = expression.parts
        if isinstance(expression.tree, ast.Name):
            yield expression.tree.id, rows
        elif isinstance(expression.tree, ast.IfExp):
            chosen = parts[0].numbers(self.lookup, len(rows))
            for part, where in zip(parts, (True, chosen == 1, chosen == 0), strict=True):
                yield from self.names(part, rows & where)
        else:
            for part in parts:
                yield from self.names(part, rows)

    def groups(self, name: str, rows: Bools) -> Iterator[str]:
        """A formula is traced to its inputs. If it has them all, no capture would help."""
        if name not in self.formulas:
            yield metrics()[name].group
            return
        for source, where in self.names(self.formulas[name], rows):
            yield from self.groups(source, where)
