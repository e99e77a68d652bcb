"""Safe expressions over whole columns, for rules, budgets, metric formulas and operator costs.

The syntax is a small part of Python's. It is interpreted from the syntax tree, never executed.
"""

from advisor.expr.compiler import Expression, ExpressionError, compile_expression
from advisor.expr.values import Columns, Kind, Labels, Value, as_cells

__all__ = [
    "Columns",
    "Expression",
    "ExpressionError",
    "Kind",
    "Labels",
    "Value",
    "as_cells",
    "compile_expression",
]
