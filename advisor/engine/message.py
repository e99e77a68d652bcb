"""A rule's message: a Jinja template, held to a small syntax and run in the sandbox."""

import math
import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any, Final

from jinja2 import StrictUndefined, Template, TemplateError, nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from advisor.catalog.metrics import PIPES
from advisor.support import units
from advisor.support.columns import Cell
from advisor.support.errors import problem

MAX_LENGTH: Final = 4000

# No loops, calls, attributes or powers: a message can neither reach Python nor run for long.
_ALLOWED: Final = (
    *(nodes.Output, nodes.TemplateData, nodes.Name, nodes.Const, nodes.Filter),
    *(nodes.If, nodes.CondExpr, nodes.Compare, nodes.Operand, nodes.List, nodes.Tuple),
    *(nodes.And, nodes.Or, nodes.Not, nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.Neg),
)


class MessageError(ValueError):
    """The template is not allowed, or cannot be filled in."""

    def __init__(self, code: str, /, **args: object) -> None:
        self.problem = problem(code, **args)
        super().__init__(self.problem)


class _Missing(float):
    """A missing number: false and unordered."""

    def __bool__(self) -> bool:
        return False


_MISSING: Final = _Missing("nan")
_GAP: Final = "\ufdd0"
"""Printed for a missing value. It is a noncharacter, so no name has it."""
_SENTENCE_END: Final = re.compile(r"(?<=\. )|(?<=。)")


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset("+-*/")

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        # As floats, so that text cannot be multiplied into gigabytes.
        a, b = float(left), float(right)
        return _MISSING if operator == "/" and b == 0 else self.binop_table[operator](a, b)


def _or_gap(show: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda v: _GAP if isinstance(v, float) and not math.isfinite(v) else show(v)


_number: Final = _or_gap(units.number)


def _show(value: object) -> object:
    return _number(value) if isinstance(value, float) else value


@cache
def _sandbox() -> _Sandbox:
    sandbox = _Sandbox(undefined=StrictUndefined, finalize=_show, optimized=False)
    sandbox.globals.clear()
    filters: dict[str, Callable[[Any], object]] = {
        "percent": units.percent,
        "duration": units.duration,
        "size": units.size,
        "number": units.number,
        "upper": lambda text: str(text).upper(),
        "pipe": lambda name: PIPES.get(name, str(name).upper()),
    }
    sandbox.filters = {name: _or_gap(show) for name, show in filters.items()}
    return sandbox


@lru_cache(maxsize=1024)
def _parse(source: str) -> nodes.Template:
    if len(source) > MAX_LENGTH:
        raise MessageError("message-too-long", most=MAX_LENGTH)
    try:
        tree = _sandbox().parse(source)
        for node in tree.find_all(nodes.Node):
            if not isinstance(node, _ALLOWED):
                raise MessageError("message-syntax-refused", syntax=type(node).__name__)
            # Jinja would compile it to the name `inf`, which nothing defines.
            if isinstance(node, nodes.Const) and node.value == math.inf:
                raise MessageError("message-number-too-large")
            if isinstance(node, nodes.Filter) and node.name not in _sandbox().filters:
                known = ", ".join(_sandbox().filters)
                raise MessageError("message-unknown-filter", name=node.name, known=known)
    except (TemplateError, RecursionError, SyntaxError) as error:
        raise MessageError("message-invalid", reason=str(error)) from None
    return tree


def message_names(source: str) -> list[str]:
    return list(dict.fromkeys(node.name for node in _parse(source).find_all(nodes.Name)))


@lru_cache(maxsize=1024)
def _compile(source: str) -> Template:
    return _sandbox().from_string(_parse(source))


def render_message(source: str, values: Mapping[str, Cell]) -> str:
    """The message, without the sentences that would show a missing value."""
    filled = {name: _MISSING if value is None else value for name, value in values.items()}
    try:
        text = " ".join(_compile(source).render(filled).split())
    except (TemplateError, TypeError, ValueError, ArithmeticError, RuntimeError, SyntaxError) as e:
        raise MessageError("message-unfilled", reason=str(e)) from None
    if _GAP not in text:
        return text
    return "".join(one for one in _SENTENCE_END.split(text) if _GAP not in one).strip()
