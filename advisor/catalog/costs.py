"""Operator costs: the built-in ones, and those that users declare in the same format."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Final

from advisor.catalog.tensors import WIDTHS, formula_kinds, plain_dtype
from advisor.expr import Expression, ExpressionError, Kind, compile_expression
from advisor.support import documents
from advisor.support.documents import KeyPath, Problem
from advisor.support.errors import ConfigError
from advisor.support.resources import DATA, load_builtin

UNKNOWN: Final = "unknown"
QUALITIES: Final = ("exact", "bounded", UNKNOWN)
DETAILS: Final = ("matmul_m", "matmul_n", "matmul_k", "shape_fill")
"""Names under `let` that become metrics."""

_CUBE_FAMILIES: Final = ("matmul", "convolution", "attention")
_FIELDS: Final[dict[str, tuple[Kind, str | None]]] = {
    "requires": ("flag", "true"),
    "quality": ("text", "exact"),
    "bytes": ("number", "input_bytes + output_bytes"),
    "flops": ("number", "0"),
    "dtype": ("text", None),
}


class _FormulaError(ValueError):
    def __init__(self, keys: KeyPath, text: str) -> None:
        self.problem = Problem(keys, text)


@dataclass(frozen=True, eq=False)
class Cost:
    """One entry. Its formulas are compiled when a kernel first needs them."""

    entry: Mapping[str, Any]
    declared: bool = False

    @property
    def operators(self) -> list[str]:
        given = self.entry["operators"]
        return given.split() if isinstance(given, str) else list(given)

    @property
    def family(self) -> str:
        return str(self.entry.get("family", UNKNOWN))

    @property
    def on_cube(self) -> bool:
        usual = "cube" if self.family in _CUBE_FAMILIES else "vector"
        return bool(self.entry.get("unit", usual) == "cube")

    @property
    def data(self) -> str | None:
        return self.entry.get("data")

    @cached_property
    def lets(self) -> Mapping[str, Expression]:
        compiled: dict[str, Expression] = {}
        for name, source in self.entry.get("let", {}).items():
            if name in formula_kinds():
                raise _FormulaError(("let", name), f"`{name}` is already a name")
            kind: Kind | None = "number" if name in DETAILS else None
            compiled[name] = _compile(("let", name), str(source), compiled, kind)
            if compiled[name].kind == "text":
                raise _FormulaError(("let", name), f"`{name}` must be a number or a flag")
        return compiled

    @cached_property
    def formulas(self) -> Mapping[str, Expression]:
        sources = {name: self.entry.get(name, default) for name, (_, default) in _FIELDS.items()}
        return {
            name: _compile((name,), _quoted(name, str(source)), self.lets, _FIELDS[name][0])
            for name, source in sources.items()
            if source is not None
        }


def _quoted(field: str, source: str) -> str:
    """A quality or a type may be written as a bare word."""
    word = re.fullmatch(r"[A-Za-z0-9_]+", source) and not source.endswith("_dtype")
    if not word or field not in ("quality", "dtype"):
        return source
    value, known = (source, QUALITIES) if field == "quality" else (plain_dtype(source), WIDTHS)
    if value not in known:
        raise _FormulaError((field,), f"`{source}` is not one of {', '.join(known)}")
    return repr(value)


def _compile(
    keys: KeyPath, source: str, lets: Mapping[str, Expression], kind: Kind | None
) -> Expression:
    kinds = formula_kinds() | {name: expression.kind for name, expression in lets.items()}
    try:
        return compile_expression(source, kinds, kind)
    except ExpressionError as error:
        raise _FormulaError(keys, str(error)) from None


@cache
def builtin_costs() -> tuple[Cost, ...]:
    return tuple(map(Cost, load_builtin(DATA / "costs.yaml")["costs"]))


@cache
def _builtin_index() -> tuple[dict[str, Cost], list[tuple[str, str, Cost]]]:
    """By name, and by the start and the end that a name with one `*` must have."""
    named = {name: cost for cost in builtin_costs() for name in cost.operators}
    parts = [(name.partition("*"), cost) for name, cost in named.items() if "*" in name]
    return named, [(start, end, cost) for (start, _, end), cost in parts]


def _builtin(operator: str) -> Cost | None:
    named, globs = _builtin_index()
    # Without a type, a kernel is named aclnn<call>_<implementation>_<type>.
    untyped = re.fullmatch(r"aclnn\w+", operator) and operator[6:-1].count("_") >= 2
    name = operator.rpartition("_")[2] if untyped else operator
    forms = [name, re.sub(r"V\d$", "", name), re.sub(r"(V\d)?D$", "", name)]
    exact = (named[form] for form in forms if form in named)
    loose = (c for f in forms for start, end, c in globs if f.startswith(start) and f.endswith(end))
    return next(exact, None) or next(loose, None)


def find_cost(operator: str, declared: Sequence[Cost] = ()) -> Cost | None:
    """The first declaration that matches, or else the built-in cost."""
    matching = (c for c in declared if any(fnmatchcase(operator, glob) for glob in c.operators))
    own, builtin = next(matching, None), _builtin(operator)
    if own and builtin and "family" not in own.entry:
        return Cost({"family": builtin.family, **own.entry}, declared=True)
    return own or builtin


@cache
def operator_family(operator: str) -> str:
    """Also for the names of graph nodes, which hint at a type without promising its shapes."""
    node = re.sub(r"^.*/|^trans_|(-op|_|(?<!\d))\d+$", "", operator)
    forms = ["MemSet"] if operator.endswith("_MemSet") else [operator, node]
    cost = next(filter(None, map(_builtin, forms)), None)
    return cost.family if cost else UNKNOWN


def load_costs(paths: Sequence[Path]) -> list[Cost]:
    """Users' declarations, in order."""
    return [cost for path in paths for cost in _load(Path(path))]


def _load(path: Path) -> list[Cost]:
    document = documents.load_untrusted(path)
    problems = documents.schema_problems(document, "cost")
    costs = [] if problems else [Cost(entry, declared=True) for entry in document["costs"]]
    problems += islice(_formula_problems(costs), documents.MAX_PROBLEMS)
    if not problems:
        return costs
    lines = sorted((documents.line_of(path, problem.keys), problem.text) for problem in problems)
    (line, text), *others = lines
    cause = "; ".join([text, *(f"line {number}: {more}" for number, more in others)])
    raise ConfigError(f"{path}:{line}", cause, "docs/cost-model.md describes the format.")


def _formula_problems(costs: Sequence[Cost]) -> Iterator[Problem]:
    for number, cost in enumerate(costs):
        try:
            _ = cost.formulas
        except _FormulaError as error:
            yield Problem(("costs", number, *error.problem.keys), error.problem.text)
