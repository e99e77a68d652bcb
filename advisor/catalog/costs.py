"""Operator costs: the built-in ones, and those that users declare in the same format."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct, field

from advisor.catalog.tensors import WIDTHS, formula_kinds, plain_dtype
from advisor.catalog.traits import Operators, TraitEntry, traits
from advisor.expr import Expression, ExpressionError, Kind, compile_expression
from advisor.support.documents import (
    MAX_FAULTS,
    DocumentError,
    Fault,
    KeyPath,
    Table,
    Version,
    convert,
    fault,
)
from advisor.support.errors import ConfigError, suggestion
from advisor.support.messages import Joined
from advisor.support.resources import DATA, load_builtin
from advisor.support.yaml_files import located, place_of, read_yaml

UNKNOWN: Final = "unknown"
QUALITIES: Final = ("exact", "bounded", UNKNOWN)
DETAILS: Final = ("matmul_m", "matmul_n", "matmul_k", "shape_fill")
"""Names under `let` that become metrics."""

AMOUNTS: Final = ("bytes", "flops", "least_bytes", "least_flops")

_CUBE_FAMILIES: Final = ("matmul", "convolution", "attention")
_VERSION: Final = re.compile(r"v\d+$")
_STATIC: Final = re.compile(r"(v\d)?d$")
_IMPLEMENTATION: Final = re.compile(r"(aicore|withimplmode|(bf16|f16|f32)?tactic)$")
"""Endings that name one implementation of an operator."""
_FORMULA_KINDS: Final[dict[str, Kind]] = {
    "requires": "flag",
    "quality": "text",
    **dict.fromkeys(AMOUNTS, "number"),
    "dtype": "text",
}

Family = Literal[
    "matmul", "convolution", "attention", "elementwise", "cast", "reduction", "pooling", "norm",
    "transdata", "copy", "gather", "scatter", "fill", "optimizer", "sort", "scan", "random",
    "dynamic-shape", "communication", "unknown",
]  # fmt: skip
_Formula = str | int | float
_LetName = Annotated[str, Meta(pattern="^[a-z_][a-z0-9_]*$")]
_Tensor = Annotated[str, Meta(pattern="^(in|out)([0-9]|[12][0-9]|3[01])$")]


class CostEntry(Table, frozen=True):
    """The work that the shapes of some operators imply."""

    operators: Operators
    """Names or globs: a list, or one text with spaces between them."""
    family: Family | None = None
    """By default, the family of the built-in cost that this one replaces."""
    quality: str = "exact"
    """exact, bounded or unknown, or an expression that gives one."""
    let: Annotated[dict[_LetName, _Formula], Meta(max_length=64)] = field(default_factory=dict)
    """Named numbers and flags for the formulas. Each can use those before it."""
    requires: str = "true"
    """Unless this holds, the cost is unknown."""
    bytes: _Formula = "input_bytes + output_bytes"
    """The bytes that move. Where they depend on the data, the most."""
    flops: _Formula = 0
    """Useful operations. Where they depend on the data, the most."""
    least_bytes: _Formula | None = None
    """The fewest bytes, for the floor. It can use `bytes`, which is also its default."""
    least_flops: _Formula | None = None
    """The fewest operations, for the floor. It can use `flops`, which is also its default."""
    unit: Literal["cube", "vector"] | None = None
    """What does the operations. By default cube for matmul, convolution and attention."""
    dtype: str | None = None
    """The type that it computes in, or an expression that gives it. By default that of `data`."""
    data: _Tensor | None = None
    """The tensor that holds the data. By default the one with the most elements."""


class CostFile(Table, frozen=True):
    """A file that `cost-files` names. The first entry that matches an operator is used."""

    version: Version
    costs: Annotated[tuple[CostEntry, ...], Meta(min_length=1, max_length=1000)] = ()
    traits: Annotated[tuple[TraitEntry, ...], Meta(min_length=1, max_length=1000)] = ()
    """Operator traits to give or take away."""


@dataclass(frozen=True, eq=False)
class Cost:
    """An entry with its formulas, which are compiled when a kernel first needs them."""

    entry: CostEntry
    declared: bool = False

    @property
    def operators(self) -> Sequence[str]:
        given = self.entry.operators
        return given.split() if isinstance(given, str) else given

    @property
    def family(self) -> str:
        return self.entry.family or UNKNOWN

    @property
    def is_guess(self) -> bool:
        """It rests on a word in a custom kernel's name."""
        return self.family == UNKNOWN and not self.declared

    @property
    def on_cube(self) -> bool:
        return self.entry.unit == "cube" if self.entry.unit else self.family in _CUBE_FAMILIES

    @cached_property
    def lets(self) -> Mapping[str, Expression]:
        compiled: dict[str, Expression] = {}
        for name, source in self.entry.let.items():
            if name in formula_kinds():
                raise DocumentError(fault(("let", name), "cost-name-taken", name=name))
            kind: Kind | None = "number" if name in DETAILS else None
            compiled[name] = _compile(("let", name), str(source), compiled, kind)
            if compiled[name].kind == "text":
                raise DocumentError(fault(("let", name), "cost-let-text"))
        return compiled

    @cached_property
    def formulas(self) -> Mapping[str, Expression]:
        compiled: dict[str, Expression] = {}
        for name, kind in _FORMULA_KINDS.items():
            if (source := getattr(self.entry, name)) is not None:
                known = {**compiled, **self.lets} if name.startswith("least_") else self.lets
                compiled[name] = _compile((name,), _quoted(name, str(source)), known, kind)
        return compiled


def _quoted(key: str, source: str) -> str:
    """The source as an expression: a quality or a type may be written as a bare word."""
    word = re.fullmatch(r"[A-Za-z0-9_]+", source) and not source.endswith("_dtype")
    if not word or key not in ("quality", "dtype"):
        return source
    value, known = (source, QUALITIES) if key == "quality" else (plain_dtype(source), WIDTHS)
    if value not in known:
        raise DocumentError(fault((key,), "cost-word", word=source, known=", ".join(known)))
    return repr(value)


def _compile(
    keys: KeyPath, source: str, lets: Mapping[str, Expression], kind: Kind | None
) -> Expression:
    kinds = formula_kinds() | {name: expression.kind for name, expression in lets.items()}
    try:
        return compile_expression(source, kinds, kind)
    except ExpressionError as error:
        raise DocumentError(fault(keys, "in-key", problem=error.problem)) from None


@cache
def builtin_costs() -> tuple[Cost, ...]:
    return tuple(map(Cost, msgspec.convert(load_builtin(DATA / "costs.yaml"), CostFile).costs))


@cache
def _builtin_index() -> tuple[dict[str, Cost], re.Pattern[str], list[Cost]]:
    """The built-in costs by name in lower case, and a pattern whose groups stand for the globs."""
    named = {name.lower(): cost for cost in builtin_costs() for name in cost.operators}
    globs = [name for name in named if "*" in name]
    pattern = "|".join(f"({glob.replace('*', '.*')})" for glob in globs)
    return named, re.compile(pattern), [named[glob] for glob in globs]


@cache
def _builtin(name: str) -> Cost | None:
    """The cost of a name in lower case."""
    named, globs, globbed = _builtin_index()
    # Without a type, a kernel is named aclnn<call>_<implementation>_<type>.
    if name.startswith("aclnn") and name[6:-1].count("_") >= 2:
        name = name.rpartition("_")[2]
    name = _IMPLEMENTATION.sub("", name)
    forms = dict.fromkeys([name, _VERSION.sub("", name), _STATIC.sub("", name)])
    exact = (named[form] for form in forms if form in named)
    loose = (globbed[(hit.lastindex or 0) - 1] for hit in map(globs.fullmatch, forms) if hit)
    return next(exact, None) or next(loose, None)


def find_cost(operator: str, declared: Sequence[Cost] = ()) -> Cost | None:
    """The first declaration that matches, or else the built-in cost."""
    name = operator.lower()
    matching = (c for c in declared if any(fnmatchcase(name, one.lower()) for one in c.operators))
    own, builtin = next(matching, None), _builtin(name)
    if own and builtin and not own.entry.family:
        return Cost(msgspec.structs.replace(own.entry, family=builtin.family), declared=True)
    return own or builtin


@cache
def operator_family(operator: str) -> str:
    """The family of an operator, or of a graph node, whose name only hints at a type."""
    name = operator.lower()
    node = re.sub(r"^.*/|^trans_|(-op|_|(?<!\d))\d+$", "", name)
    forms = ["memset"] if name.endswith("_memset") else [name, node]
    found = (cost.family for cost in map(_builtin, forms) if cost)
    return next((family for family in found if family != UNKNOWN), UNKNOWN)


class Declarations(Struct, frozen=True):
    """What users' cost files say, in order."""

    costs: Sequence[Cost]
    traits: Sequence[TraitEntry]


def load_cost_files(paths: Sequence[Path]) -> Declarations:
    files = [_load(Path(path)) for path in paths]
    costs = [cost for file in files for cost in file.costs]
    return Declarations(costs, [entry for file in files for entry in file.traits])


def _load(path: Path) -> Declarations:
    try:
        file = convert(read_yaml(path), CostFile)
        if not file.costs and not file.traits:
            raise DocumentError(fault(("costs",), "missing-key"))
        costs = [Cost(entry, declared=True) for entry in file.costs]
        faults = tuple(islice(chain(_formula_faults(costs), _trait_faults(file)), MAX_FAULTS))
    except DocumentError as error:
        faults = error.faults
    if faults:
        first, *others = faults
        listed = Joined([first.message, *located(path, others)], "\n")
        raise ConfigError(place_of(path, first.keys), "costs-invalid", faults=listed)
    return Declarations(costs, file.traits)


def _trait_faults(file: CostFile) -> Iterator[Fault]:
    for number, entry in enumerate(file.traits):
        keys, named = ("traits", number), (*entry.add, *entry.remove)
        if not named or set(entry.add) & set(entry.remove):
            yield fault(keys, "trait-add-or-remove")
        for name in named:
            if name not in traits():
                yield fault(keys, "trait-unknown", name=name, hint=suggestion(name, traits()))


def _formula_faults(costs: Sequence[Cost]) -> Iterator[Fault]:
    for number, cost in enumerate(costs):
        try:
            _ = cost.formulas
        except DocumentError as error:
            yield from (Fault(("costs", number, *one.keys), one.message) for one in error.faults)
