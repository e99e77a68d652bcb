"""Says what a rule saw on given rows: its message, its evidence and the tests that decided."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Final

import numpy as np
from msgspec import Struct

from advisor.catalog.metrics import formulas, metrics, scope_kinds
from advisor.engine.arithmetic import Arithmetic
from advisor.engine.evaluation import Engine, savings, status_of
from advisor.engine.fix import Audience, fitting_fix
from advisor.engine.message import MessageError, message_names, render_message
from advisor.engine.rule import Rule
from advisor.expr import Expression, as_cells
from advisor.expr.compiler import Lookup
from advisor.model.finding import Condition, Saving
from advisor.model.rule import KernelExplanation, RuleTrace
from advisor.model.workload import Profile, Workload
from advisor.support.columns import Bools, Cell, Ints, matches_glob, numbers, texts
from advisor.support.errors import InputError, suggestion
from advisor.support.messages import Lang

MAX_EXPLAINED_KERNELS: Final = 5

# Each comparator as it is written, under `not`, and with its sides swapped.
_SYMBOLS: Final[dict[type[ast.AST], str]] = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Eq: "==", ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not in",
}  # fmt: skip
_OPPOSITES: Final = {"<": ">=", "<=": ">", "==": "!=", "in": "not in"}
_NEGATED: Final = _OPPOSITES | {second: first for first, second in _OPPOSITES.items()}
_SWAPPED: Final = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_NAME: Final = re.compile(r"\b[a-z]\w*")
_FALLBACKS: Final = ("coalesce", "surely", "possibly")
_UNIT_BY_ENDING: Final = {"us": "us", "share": "ratio"}
"""Of a `let`, by the last word of its name."""
_KEEP_THE_UNIT: Final = ("coalesce", "max", "min", "abs")


class DecidingTests(Struct, frozen=True):
    """Finds the comparisons that decided a condition on each row.

    Where the condition is true, all of them hold. Where it is false, none does.
    """

    lookup: Lookup
    rows: int
    formulas: Mapping[str, Expression]
    """Flags to look into, in place of saying only yes or no."""
    shorten: Callable[[Expression], str | None] = lambda _: None
    """Gives one side of a comparison in the form that a reader sees."""

    def of(self, condition: Expression) -> list[tuple[Condition, ...]]:
        found: list[list[Condition]] = [[] for _ in range(self.rows)]
        for test, wanted, decides in self._tests(condition, True, np.ones(self.rows, dtype=bool)):
            for row, reason in zip(
                np.flatnonzero(decides), self._describe(test, wanted, decides), strict=True
            ):
                found[row].append(reason)
        return [tuple(dict.fromkeys(reasons)) for reasons in found]

    def _tests(
        self, flag: Expression, wanted: bool, decides: Bools
    ) -> Iterator[tuple[Expression, bool, Bools]]:
        """Each innermost test, the value that it should have, and the rows that it decides."""
        tree = flag.tree
        value = flag.numbers(self.lookup, self.rows)
        decides = decides & ~np.isnan(value)
        if not flag.names or not decides.any():
            return
        if isinstance(tree, ast.UnaryOp):
            yield from self._tests(flag.parts[0], not wanted, decides)
        elif isinstance(tree, ast.IfExp):
            chosen = flag.parts[0].numbers(self.lookup, self.rows)
            yield from self._tests(flag.parts[1], wanted, decides & (chosen == 1))
            yield from self._tests(flag.parts[2], wanted, decides & (chosen == 0))
        # A flag that must be off is clearer by its name than by each way of turning it off.
        elif (wanted or not isinstance(tree, ast.Name)) and (parts := self._alternatives(flag)):
            for part in parts:
                agrees = part.numbers(self.lookup, self.rows) == value
                yield from self._tests(part, wanted, decides & agrees)
        else:
            yield flag, wanted, decides

    def _alternatives(self, flag: Expression) -> tuple[Expression, ...]:
        """The flags of which those with the same value as this one are its reasons."""
        tree = flag.tree
        if isinstance(tree, ast.Name):
            return (self.formulas[tree.id],) if tree.id in self.formulas else ()
        chain = isinstance(tree, ast.Compare) and len(tree.ops) > 1
        joins = isinstance(tree, ast.BoolOp) or _function(flag) in _FALLBACKS
        return flag.parts if chain or joins else ()

    def _describe(self, test: Expression, wanted: bool, rows: Bools) -> list[Condition]:
        def cells(part: Expression) -> list[Cell]:
            return as_cells(part.evaluate(self.lookup, self.rows), np.flatnonzero(rows), part.kind)

        outcomes = [bool(cell) for cell in cells(test)]
        if not isinstance(test.tree, ast.Compare):
            return [Condition(test.source, v, "==", wanted, v == wanted, "flag") for v in outcomes]
        symbol = _SYMBOLS[type(test.tree.ops[0])]
        symbol = symbol if wanted else _NEGATED[symbol]
        left, right = test.parts[:2]
        limits: list[Cell]
        if symbol.endswith("in"):
            limits, against = [ast.unparse(test.tree.comparators[0])] * len(outcomes), None
        else:
            if _is_measured(right) and not _is_measured(left):
                left, right, symbol = right, left, _SWAPPED.get(symbol, symbol)
            limits, against = cells(right), right.source if _is_measured(right) else None
        source, unit = left.source, _unit(left) or _unit(right)
        short = self.shorten(left), self.shorten(right) if against else None
        if not unit and short[0] and short[0].isidentifier():
            unit = _UNIT_BY_ENDING.get(short[0].rpartition("_")[2])
        return [
            Condition(source, value, symbol, limit, outcome == wanted, unit, against, *short)
            for value, limit, outcome in zip(cells(left), limits, outcomes, strict=True)
        ]


def _function(expression: Expression) -> str | None:
    return ast.unparse(expression.tree.func) if isinstance(expression.tree, ast.Call) else None


def _is_measured(expression: Expression) -> bool:
    return any(name in metrics() for name in expression.names)


def _unit(expression: Expression) -> str | None:
    tree = expression.tree
    if isinstance(tree, ast.Name):
        return metrics()[tree.id].unit if tree.id in metrics() else None
    if isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Div):
        return "ratio" if {_unit(part) for part in expression.parts} in ({"us"}, {"B"}) else None
    adds = isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub)
    if not adds and _function(expression) not in _KEEP_THE_UNIT:
        return None
    found = {_unit(part) for part in expression.parts if _is_measured(part)}
    return found.pop() if len(found) == 1 else None


def _shortened(rule: Rule, scope: str, fixed: Mapping[str, float], side: Expression) -> str | None:
    """A formula by its `let` name, or else with numbers for its parameters and thresholds."""
    if isinstance(side.tree, ast.Name):
        return None
    source = side.source
    lets = rule.logic(scope).lets
    alike = ((n, tree) for n, tree in lets.items() if type(tree) is type(side.tree))
    named = next((name for name, tree in alike if ast.unparse(tree) == source), None)
    return named or _NAME.sub(lambda m: f"{fixed[m[0]]:.12g}" if m[0] in fixed else m[0], source)


class Evidence:
    """Describes what rules saw. A method takes a rule's index, a scope and rows of its table."""

    def __init__(self, engine: Engine, lang: Lang, profiles: Sequence[Profile] = ()) -> None:
        self._engine = engine
        self._profiles = profiles
        self._lang = lang
        self.errors: dict[int, str] = {}
        """By rule, for messages that could not be filled in."""

    def messages(self, index: int, scope: str, rows: Ints) -> list[str]:
        rule = self._engine.rules[index]
        source, params = rule.prose("message", self._lang), {**self._engine.limits, **rule.params}
        try:
            used = message_names(source)
            fixed = {name: params[name] for name in used if name in params}
            cells = self._cells([name for name in used if name not in params], scope, rows)
            said = (render_message(source, fixed | one) for one in cells)
            return [text or rule.prose("title", self._lang) for text in said]
        except MessageError as error:
            self.errors[index] = str(error)
            return [rule.prose("title", self._lang)] * len(rows)

    def evidence(self, index: int, scope: str, rows: Ints) -> list[dict[str, Cell]]:
        rule, logic = self._engine.rules[index], self._engine.masks[index][scope].logic
        names = [*logic.when.names, *(logic.saving_us.names if logic.saving_us else ())]
        try:
            names += message_names(rule.prose("message", self._lang))
        except MessageError as error:
            self.errors[index] = str(error)
        known = scope_kinds(scope)
        return self._cells([name for name in dict.fromkeys(names) if name in known], scope, rows)

    def conditions(self, index: int, scope: str, rows: Ints) -> list[tuple[Condition, ...]]:
        rule, logic = self._engine.rules[index], self._engine.masks[index][scope].logic
        lookup = rule.lookup(self._engine.tables[scope].columns.at(rows))
        shorten = partial(_shortened, rule, scope, {**self._engine.limits, **rule.params})
        return DecidingTests(lookup, len(rows), {}, shorten).of(logic.when)

    def savings(self, index: int, scope: str, rows: Ints) -> list[Saving | None]:
        return Arithmetic(self._engine.rules[index], self._engine.tables[scope], rows).savings()

    def fixes(self, index: int, scope: str, rows: Ints) -> list[str]:
        """The steps of the fix that fit each row's reader, chip and framework."""
        rule, table = self._engine.rules[index], self._engine.tables[scope]
        lookup = rule.lookup(table.columns.at(rows))
        holds = np.ones((len(rows), len(rule.steps)), dtype=bool)
        for place, step in enumerate(rule.steps):
            if step.when:
                test = rule.logic(scope).step_test(step.when)
                holds[:, place] = test.numbers(lookup, len(rows)) == 1 if test else False
        readers = self._cells(["reader", "reader_in_doubt"], scope, rows)
        profiles = (self._profiles[owner] for owner in table.profile[rows])
        audiences = (Audience.of(p, **one) for p, one in zip(profiles, readers, strict=True))
        cases = list(zip(map(tuple, holds.tolist()), audiences, strict=True))
        fixes = {
            (held, audience): fitting_fix(compress(rule.steps, held), audience, self._lang)
            for held, audience in set(cases)
        }
        return [fixes[case] for case in cases]

    def explanations(self, workload: Workload, glob: str | None) -> Iterator[KernelExplanation]:
        """For --explain: every rule's outcome on the costliest kernels that match the glob."""
        if glob is None:
            return
        kernels = workload.kernels
        operators, names = texts(kernels, "operator"), texts(kernels, "name")
        asked = matches_glob(kernels, "operator", glob) | matches_glob(kernels, "name", glob)
        costliest_first = np.argsort(-numbers(kernels, "total_us"), kind="stable")
        rows = costliest_first[asked[costliest_first]][:MAX_EXPLAINED_KERNELS]
        if not len(rows):
            hint = suggestion(glob, set(operators))
            raise InputError(f"--explain {glob}", "explain-no-operator", hint=hint)
        judging = [i for i, by_scope in enumerate(self._engine.masks) if "kernel" in by_scope]
        shown = [name for name in scope_kinds("kernel") if not metrics()[name].internal]
        for row, cells in zip(rows.tolist(), self._cells(shown, "kernel", rows), strict=True):
            yield KernelExplanation(
                operator=operators[row],
                name=names[row],
                profile=workload.profiles[self._engine.tables["kernel"].profile[row]].path,
                metrics={name: cell for name, cell in cells.items() if cell is not None},
                rules=tuple(self._trace(index, row) for index in judging),
            )

    def _trace(self, index: int, row: int) -> RuleTrace:
        engine, rows = self._engine, np.array([row])
        rule, table = engine.rules[index], engine.tables["kernel"]
        masks = engine.masks[index]["kernel"]
        fires, logic = masks.fires[row], masks.logic
        status = status_of(fires == 1, bool(np.isnan(fires)), masks.applies[row] != 0)
        deciding = logic.applies if logic.applies and status == "not-applicable" else logic.when
        # A parameter may have the name of a threshold, and must not stand for it in a formula.
        shared = {
            n: f for n, f in formulas("kernel").items() if not rule.params.keys() & {n, *f.names}
        }
        reasons = DecidingTests(rule.lookup(table.columns.at(rows)), 1, shared)
        missing = engine.lacking(index, "kernel", rows)[0] if status == "missing-data" else []
        saving = savings(rule, logic, table, rows)[0][0] if fires == 1 else np.nan
        return RuleTrace(
            id=rule.id,
            title=rule.prose("title", self._lang),
            status=status,
            conditions=reasons.of(deciding)[0],
            missing=tuple(dict.fromkeys(missing)),
            saving_us=None if np.isnan(saving) else float(saving),
        )

    def _cells(self, names: list[str], scope: str, rows: Ints) -> list[dict[str, Cell]]:
        columns, kinds = self._engine.tables[scope].columns, scope_kinds(scope)
        cells = [
            as_cells(columns(name), rows, kinds[name]) if name in kinds else [None] * len(rows)
            for name in names
        ]
        by_row = zip(*cells, strict=True) if names else [()] * len(rows)
        return [dict(zip(names, row, strict=True)) for row in by_row]
