"""Metrics by their plain names, and formulas in those names."""

import ast
from collections.abc import Callable, Mapping

from advisor.catalog.metrics import metrics
from advisor.report.view.words import Translator
from advisor.support.columns import Cell
from advisor.support.messages import messages


def label(name: str, tr: Translator, rule: str = "") -> str:
    """The plain name of a metric or of this rule's `let`. One without keeps its own words."""
    labels, metric = messages("labels"), metrics().get(name)
    own = labels.get(f"{rule}.{name}") or labels.get(name) or (metric and metric.label)
    return own[tr.lang] if own else name.removesuffix("_us").replace("_", " ")


def title(text: str) -> str:
    """The text with a capital, as a table's row or column has."""
    return text[:1].upper() + text[1:]


def simplified(source: str, values: Mapping[str, Cell], word: Callable[[str], str] = str) -> str:
    """The formula without unused fallbacks and terms of 0."""
    return ast.unparse(_Reworded(values, word).visit(ast.parse(source, mode="eval").body))


def formula(source: str, values: Mapping[str, Cell], word: Callable[[str], str]) -> str:
    """The simplified formula as a reader sees it, with a word for each name."""
    return simplified(source, values, word).replace(" * ", " x ")


class _Reworded(ast.NodeTransformer):
    def __init__(self, values: Mapping[str, Cell], word: Callable[[str], str]) -> None:
        self._values, self._word = values, word

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Name(self._word(node.id))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) == "coalesce":
            taken: ast.AST = self.visit(next(filter(self._is_known, node.args), node.args[-1]))
            return taken
        return ast.Call(node.func, [self.visit(one) for one in node.args], [])

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        left: ast.expr = self.visit(node.left)
        right: ast.expr = self.visit(node.right)
        if isinstance(node.op, ast.Add | ast.Sub) and _is_zero(right):
            return left
        if isinstance(node.op, ast.Add) and _is_zero(left):
            return right
        return ast.BinOp(left, node.op, right)

    def _is_known(self, node: ast.expr) -> bool:
        names = (one.id for one in ast.walk(node) if isinstance(one, ast.Name))
        return all(self._values.get(name, 0) is not None for name in names)


def _is_zero(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value == 0
