"""Checks an expression's syntax tree against an allow-list and turns it into column operations."""

import ast
import warnings
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache, reduce
from typing import Any, Final

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from advisor.expr.values import Kind, Labels, Value, both, choose, comparable, either, is_missing
from advisor.support.columns import Floats
from advisor.support.errors import problem, suggestion
from advisor.support.messages import Message

_MANY: Final = 64

MAX_LENGTH: Final = 2000
MAX_DEPTH: Final = 60
_MAX_PARTS: Final = 2 * MAX_LENGTH
"""The middle of `a < b < c` is used twice, so chains within chains double at each level."""

Lookup = Callable[[str], Value]
Choices = Mapping[str, Sequence[str]]
"""For each text name that has only certain values, those values."""
Lets = Mapping[str, ast.expr]
"""Names for parts of an expression, each with the syntax tree that it stands for."""
_Step = Callable[[Lookup], Any]

_ARITHMETIC: Final[dict[type[ast.AST], np.ufunc]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Mod: np.mod,
}
_COMPARATORS: Final[dict[type[ast.AST], tuple[str, np.ufunc]]] = {
    ast.Lt: ("<", np.less),
    ast.LtE: ("<=", np.less_equal),
    ast.Gt: (">", np.greater),
    ast.GtE: (">=", np.greater_equal),
    ast.Eq: ("==", np.equal),
    ast.NotEq: ("!=", np.not_equal),
}
_FLAGS: Final = {"true": 1.0, "false": 0.0}


class Function(Struct, frozen=True):
    """A function that expressions can call, and the arguments that it takes."""

    call: Callable[..., Any]
    takes: Kind | None
    """None is any kind, the same for every argument."""
    gives: Kind | None
    """None is the kind of the arguments."""
    fewest: int = 1
    most: int = 1


def _coalesce(*values: Value) -> Value:
    return reduce(
        lambda kept, spare: choose(np.where(is_missing(kept), 1.0, 0.0), spare, kept), values
    )


def _matches(text: Labels, *globs: Labels) -> Floats:
    return text.matches([glob.values[0] for glob in globs])


FUNCTIONS: Final[dict[str, Function]] = {
    "abs": Function(np.abs, "number", "number"),
    "ceil": Function(np.ceil, "number", "number"),
    "floor": Function(np.floor, "number", "number"),
    "sqrt": Function(np.sqrt, "number", "number"),
    "log2": Function(np.log2, "number", "number"),
    "min": Function(lambda *values: reduce(np.minimum, values), "number", "number", 2, _MANY),
    "max": Function(lambda *values: reduce(np.maximum, values), "number", "number", 2, _MANY),
    "coalesce": Function(_coalesce, None, None, 2, _MANY),
    "surely": Function(lambda flag: np.fmax(flag, 0.0), "flag", "flag"),
    "possibly": Function(lambda flag: np.fmin(flag, 1.0), "flag", "flag"),
    "missing": Function(lambda value: is_missing(value) * 1.0, None, "flag"),
    "present": Function(lambda value: 1.0 - is_missing(value), None, "flag"),
    "matches": Function(_matches, "text", "flag", 2, _MANY),
}
RESERVED: Final = frozenset({*FUNCTIONS, *_FLAGS})
"""Names that the language itself gives a meaning."""


class ExpressionError(ValueError):
    """The expression is not allowed. The caller adds the file and line."""

    def __init__(self, code: str, /, **args: object) -> None:
        self.problem = problem(f"expr-{code}", **args)
        super().__init__(self.problem)


class Expression(Struct, frozen=True, eq=False, dict=True):
    """A checked expression, with the expressions that it is made of."""

    tree: ast.expr
    kind: Kind
    step: _Step
    names: tuple[str, ...] = ()
    parts: tuple["Expression", ...] = ()
    choices: tuple[str, ...] = ()
    """All that a text can be. Empty where it can be anything."""

    @cached_property
    def source(self) -> str:
        return ast.unparse(self.tree)

    def evaluate(self, lookup: Lookup, rows: int) -> Value:
        with np.errstate(all="ignore"):
            value = self.step(lookup)
        if isinstance(value, Labels):
            return Labels(_for_each(value.codes, rows), value.values)
        return _for_each(value, rows)

    def numbers(self, lookup: Lookup, rows: int) -> Floats:
        """The value of a number or flag expression."""
        value = self.evaluate(lookup, rows)
        assert not isinstance(value, Labels)
        return value


def _for_each(values: NDArray[Any], rows: int) -> NDArray[Any]:
    """A value for each row, where a constant has only one."""
    return values if len(values) == rows else np.broadcast_to(values, rows)


def compile_expression(
    source: str,
    kinds: Mapping[str, Kind],
    expected: Kind | None = None,
    choices: Choices | None = None,
) -> Expression:
    """The expression in `source`. `kinds` holds every name that it may use."""
    return compile_tree(parse_expression(source), kinds, expected, choices)


def compile_tree(
    tree: ast.expr,
    kinds: Mapping[str, Kind],
    expected: Kind | None = None,
    choices: Choices | None = None,
) -> Expression:
    """`compile_expression` for a tree from `parse_expression`."""
    return _Compiler(kinds, choices or {}).compile(tree, expected)


def parse_expression(source: str, lets: Lets | None = None) -> ast.expr:
    """The syntax tree of `source`, not yet checked, with each name of `lets` written out."""
    if len(source) > MAX_LENGTH:
        raise ExpressionError("too-long", most=MAX_LENGTH)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # The brackets let an expression span lines.
            tree = ast.parse(f"({source}\n)", mode="eval").body
    except SyntaxError as error:
        raise ExpressionError("syntax", text=source.strip(), reason=error.msg) from None
    except (ValueError, RecursionError, MemoryError):
        raise ExpressionError("unparsable", text=source.strip()) from None
    return _written_out(tree, lets) if lets and any(name in source for name in lets) else tree


def names_in(tree: ast.expr) -> list[str]:
    """The names in a tree from `parse_expression`, in reading order."""
    found = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return [node.id for node in sorted(found, key=lambda node: (node.lineno, node.col_offset))]


def _written_out(tree: ast.expr, lets: Lets) -> ast.expr:
    size = 0

    def replaced(node: Any) -> Any:
        nonlocal size
        if isinstance(node, list):
            return list(map(replaced, node))
        if isinstance(node, ast.Name) and node.id in lets:
            size += _size(lets[node.id])
            return lets[node.id]
        if isinstance(node, ast.AST):
            size += 1
            for name in node._fields:
                setattr(node, name, replaced(getattr(node, name)))
        return node

    try:
        whole: ast.expr = replaced(tree)
    except RecursionError:
        raise ExpressionError("too-deep", most=MAX_DEPTH) from None
    # Names that each use the one before twice would double the size at every step.
    if size > _MAX_PARTS:
        raise ExpressionError("too-large", most=_MAX_PARTS)
    return whole


@lru_cache(maxsize=512)
def _size(tree: ast.expr) -> int:
    return sum(1 for _ in ast.walk(tree))


class _Compiler:
    def __init__(self, kinds: Mapping[str, Kind], choices: Choices) -> None:
        self._kinds = kinds
        self._choices = choices
        self._depth = self._parts = 0
        self._builders: dict[type[ast.AST], Callable[[Any], Expression]] = {
            ast.Constant: self._constant,
            ast.Name: self._name,
            ast.BinOp: self._arithmetic,
            ast.UnaryOp: self._unary,
            ast.BoolOp: self._logic,
            ast.Compare: self._compare,
            ast.IfExp: self._conditional,
            ast.Call: self._call,
        }

    def compile(self, node: ast.expr, expected: Kind | None = None) -> Expression:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise ExpressionError("too-deep", most=MAX_DEPTH)
        self._parts += 1
        if self._parts > _MAX_PARTS:
            raise ExpressionError("chained")
        if type(node) not in self._builders:
            raise _refusal(node)
        expression = self._builders[type(node)](node)
        self._depth -= 1
        if expected and expected != expression.kind:
            kind, needed = _in_words(expression.kind), _in_words(expected)
            raise ExpressionError("wrong-kind", text=expression.source, kind=kind, needed=needed)
        return expression

    def _constant(self, node: ast.Constant) -> Expression:
        value = node.value
        if isinstance(value, str):
            label = Labels(np.zeros(1, dtype=np.int64), [value])
            return Expression(node, "text", lambda _: label, choices=(value,))
        if not isinstance(value, int | float) or abs(value) > 1e300:
            raise _refusal(node)
        array = np.array([float(value)])
        return Expression(node, "flag" if isinstance(value, bool) else "number", lambda _: array)

    def _name(self, node: ast.Name) -> Expression:
        name = node.id
        if name in _FLAGS:
            return Expression(node, "flag", lambda _: np.array([_FLAGS[name]]))
        if name not in self._kinds:
            raise ExpressionError("unknown-name", name=name, hint=suggestion(name, self._kinds))
        choices = tuple(self._choices.get(name, ()))
        return Expression(node, self._kinds[name], lambda find: find(name), (name,), (), choices)

    def _arithmetic(self, node: ast.BinOp) -> Expression:
        if type(node.op) not in _ARITHMETIC:
            raise _refusal(node)
        operation = _ARITHMETIC[type(node.op)]
        parts = [self.compile(node.left, "number"), self.compile(node.right, "number")]
        return _combine(node, "number", lambda a, b: _finite(operation(a, b)), parts)

    def _unary(self, node: ast.UnaryOp) -> Expression:
        if isinstance(node.op, ast.Not):
            return _combine(node, "flag", lambda a: 1 - a, [self.compile(node.operand, "flag")])
        if isinstance(node.op, ast.USub):
            return _combine(node, "number", np.negative, [self.compile(node.operand, "number")])
        raise _refusal(node)

    def _logic(self, node: ast.BoolOp) -> Expression:
        join, final = (both, 0) if isinstance(node.op, ast.And) else (either, 1)
        parts = [self.compile(value, "flag") for value in node.values]

        def step(lookup: Lookup) -> Any:
            flags = parts[0].step(lookup)
            for part in parts[1:]:
                if (flags == final).all():  # most rules concern no row of a table
                    break
                flags = join(flags, part.step(lookup))
            return flags

        return Expression(node, "flag", step, _names(parts), tuple(parts))

    def _compare(self, node: ast.Compare) -> Expression:
        sides = [node.left, *node.comparators]
        links = [self._link(*link) for link in zip(sides, node.ops, sides[1:], strict=False)]
        if len(links) == 1:
            return links[0]
        return _combine(node, "flag", lambda *flags: reduce(both, flags), links)

    def _link(self, left_node: ast.expr, operator: ast.cmpop, right_node: ast.expr) -> Expression:
        node = ast.Compare(left_node, [operator], [right_node])
        left = self.compile(left_node)
        if isinstance(operator, ast.In | ast.NotIn):
            return self._membership(node, left)
        if type(operator) not in _COMPARATORS:
            raise _refusal(node)
        symbol, test = _COMPARATORS[type(operator)]
        if left.kind != "number" and symbol not in ("==", "!="):
            raise ExpressionError("no-order", text=left.source, kind=_in_words(left.kind))
        right = self.compile(right_node, left.kind)
        _check_literals(left, [right])
        _check_literals(right, [left])
        return _combine(node, "flag", lambda a, b: _test(test, a, b), [left, right])

    def _membership(self, node: ast.Compare, left: Expression) -> Expression:
        options = node.comparators[0]
        if not isinstance(options, ast.Tuple | ast.List) or not options.elts:
            raise ExpressionError("needs-list")
        parts = [left, *(self.compile(option, left.kind) for option in options.elts)]
        _check_literals(left, parts[1:])
        negated = isinstance(node.ops[0], ast.NotIn)

        def member(value: Value, *candidates: Value) -> Floats:
            found = reduce(either, (_test(np.equal, value, one) for one in candidates))
            return 1 - found if negated else found

        return _combine(node, "flag", member, parts)

    def _conditional(self, node: ast.IfExp) -> Expression:
        then = self.compile(node.body)
        parts = [self.compile(node.test, "flag"), then, self.compile(node.orelse, then.kind)]
        return _one_of(_combine(node, then.kind, choose, parts), parts[1:])

    def _call(self, node: ast.Call) -> Expression:
        if not isinstance(node.func, ast.Name) or node.keywords:
            raise _refusal(node)
        name = node.func.id
        if name not in FUNCTIONS:
            raise ExpressionError("unknown-function", name=name, hint=suggestion(name, FUNCTIONS))
        function = FUNCTIONS[name]
        if not function.fewest <= len(node.args) <= function.most:
            raise ExpressionError("arguments", name=name, count=len(node.args))
        if name == "matches" and not all(isinstance(arg, ast.Constant) for arg in node.args[1:]):
            raise ExpressionError("needs-globs")
        first = self.compile(node.args[0], function.takes)
        parts = [first, *(self.compile(arg, first.kind) for arg in node.args[1:])]
        if function.gives == "number":
            return _combine(node, "number", lambda *args: _finite(function.call(*args)), parts)
        if name == "matches":
            _check_literals(first, parts[1:], _fits_glob)
        call = _combine(node, function.gives or first.kind, function.call, parts)
        return call if function.gives else _one_of(call, parts)


def _one_of(whole: Expression, parts: Sequence[Expression]) -> Expression:
    """`whole`, whose value is that of one of `parts`, with all of their choices."""
    if not all(part.choices for part in parts):
        return whole
    return replace(whole, choices=tuple(dict.fromkeys(c for part in parts for c in part.choices)))


def _fits_glob(text: str, glob: str) -> bool:
    return fnmatchcase(text.lower(), glob.lower())


def _check_literals(
    text: Expression, others: Sequence[Expression], fits: Callable[[str, str], bool] = str.__eq__
) -> None:
    """Refuses a test against a value that `text` never has, since its answer could not change."""
    if not text.names or not text.choices:
        return
    for literal in (one.choices[0] for one in others if isinstance(one.tree, ast.Constant)):
        if not any(fits(choice, literal) for choice in text.choices):
            raise _never(text.source, literal, text.choices)


def _never(name: str, value: str, choices: Sequence[str]) -> ExpressionError:
    alike = [choice for choice in choices if _fits_glob(choice, value)]
    hint = suggestion(alike[0] if alike else value.lower(), choices)
    listed = ", ".join(map(repr, choices))
    return ExpressionError("never", text=name, value=repr(value), choices=listed, hint=hint)


def _in_words(kind: Kind) -> Message:
    return problem(f"expr-{kind}")


def _combine(
    node: ast.expr, kind: Kind, operation: Callable[..., Any], parts: Sequence[Expression]
) -> Expression:
    steps = [part.step for part in parts]
    return Expression(
        node,
        kind,
        lambda lookup: operation(*[step(lookup) for step in steps]),
        _names(parts),
        tuple(parts),
    )


def _names(parts: Sequence[Expression]) -> tuple[str, ...]:
    return tuple({name: None for part in parts for name in part.names})


def _test(test: np.ufunc, left: Value, right: Value) -> Floats:
    a, b = comparable(left, right)
    flags, missing = test(a, b).astype(np.float64), np.isnan(a) | np.isnan(b)
    return np.where(missing, np.nan, flags) if missing.any() else flags


def _finite(values: Floats) -> Floats:
    endless = np.isinf(values)
    return np.where(endless, np.nan, values) if endless.any() else values


def _refusal(node: ast.expr) -> ExpressionError:
    try:
        return ExpressionError("not-allowed", text=ast.unparse(node))
    except (RecursionError, ValueError):
        return ExpressionError("syntax-not-allowed")
