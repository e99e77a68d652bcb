"""A rule as its file or a budget gives it, and its expressions compiled for one scope."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Final, Literal, get_args

import msgspec
import numpy as np

from advisor.catalog.metrics import (
    compile_over,
    expression_kinds,
    helper_trees,
    scope_choices,
    scope_kinds,
)
from advisor.engine.fix import shared_steps, whole_fix
from advisor.engine.rule_file import Estimate, Estimates, Level, Levels, Param, RuleFile, Step
from advisor.expr import Expression, ExpressionError, Kind, Value
from advisor.expr.compiler import Lets, Lookup, compile_tree, names_in, parse_expression
from advisor.model.finding import KernelPart
from advisor.model.rule import RuleInfo
from advisor.model.settings import Budget
from advisor.model.severity import SEVERITIES, Severity
from advisor.support.errors import ConfigError, problem
from advisor.support.messages import Lang
from advisor.support.resources import DATA, load_builtin

EXPRESSION_KINDS: Final[dict[str, Kind]] = {
    "applies": "flag",
    "when": "flag",
    "part": "text",
    "part_us": "number",
    "saving_us": "number",
    "doubt": "flag",
    "severity": "text",
    "max_severity": "text",
}

PARTS: Final[tuple[KernelPart, ...]] = get_args(KernelPart)
WORDS: Final[dict[str, tuple[str, ...]]] = {
    "part": PARTS,
    "severity": SEVERITIES,
    "max_severity": SEVERITIES,
}
"""All that each key of the kind `text` can be. Alone, such a word needs no quotes."""

BUDGET_ID: Final = "budget"

_GROUNDS: Final = "grounds"
_AFTER_THE_SAVING: Final = ("doubt", "severity", "max_severity")
"""The keys whose expressions can use the name `grounds`."""
_NO_VALUE: Final = "0 / 0"

Given = Levels | Estimates


def _on_first_use(key: str) -> "cached_property[Expression | None]":
    return cached_property(lambda logic: logic.compile(key))


class Logic:
    """A rule's expressions for one scope, compiled on first use: most rules never fire."""

    applies = _on_first_use("applies")
    part = _on_first_use("part")
    part_us = _on_first_use("part_us")
    saving_us = _on_first_use("saving_us")
    doubt = _on_first_use("doubt")
    severity = _on_first_use("severity")
    max_severity = _on_first_use("max_severity")

    def __init__(self, rule: "Rule", scope: str) -> None:
        self.lets = lets = rule.lets(scope)
        self.compile = partial(rule.expression, scope=scope, lets=lets)
        self.step_test = cache(partial(rule.step_test, scope=scope, lets=lets))
        self.of = cache(lambda source: rule.compile(parse_expression(source, lets), scope))
        """Any other expression in the rule's names."""

    @cached_property
    def when(self) -> Expression:
        when = self.compile("when")
        assert when is not None
        return when


@dataclass(frozen=True)
class Rule:
    """A rule file, with what the settings override."""

    file: RuleFile
    path: Path
    builtin: bool = False
    explains: tuple[str, ...] = ()
    """The ids of its symptoms, whether it names them, names their tag, or they name it."""
    budget: Budget | None = None
    """The budget that it was made from, if any."""
    variant: str = ""
    """Tells apart rules that share an id, as budgets do."""
    param_overrides: Mapping[str, float] = field(default_factory=dict)
    severity_override: Severity | None = None
    _logic: dict[str, Logic] = field(default_factory=dict, init=False, repr=False, compare=False)
    _info: dict[Lang, RuleInfo] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def id(self) -> str:
        return self.file.id

    @property
    def family(self) -> str:
        return self.path.parent.name

    @property
    def scopes(self) -> tuple[str, ...]:
        scope = self.file.scope
        return (scope,) if isinstance(scope, str) else tuple(dict.fromkeys(scope))

    @cached_property
    def params(self) -> dict[str, float]:
        """The value in force of each parameter."""
        given = self.file.params.items()
        defaults = {name: one.value if isinstance(one, Param) else one for name, one in given}
        return {**defaults, **self.param_overrides}

    @property
    def catch_all(self) -> bool:
        return self.file.catch_all

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Its fix as steps. A plain text is one step for everyone."""
        fix = self.file.fix
        if isinstance(fix, Mapping):
            return (Step(fix.get("en", ""), fix.get("zh", "")),)
        if isinstance(fix, str):
            return (Step(fix),)
        lists = (
            shared_steps().get(one, ()) if isinstance(one, str) else [one] for one in fix or ()
        )
        return tuple(chain.from_iterable(lists))

    def prose(self, name: Literal["title", "message", "why"], lang: Lang) -> str:
        """One of the rule's texts, in that language or else in the one that it has."""
        text = getattr(self.file, name) or ""
        if isinstance(text, Mapping):
            text = text.get(lang) or next(iter(text.values()))
        return str(text).strip()

    def info(self, lang: Lang) -> RuleInfo:
        if lang not in self._info:  # each case of a suite asks
            self._info[lang] = self._described(lang)
        return self._info[lang]

    def _described(self, lang: Lang) -> RuleInfo:
        stated = next((level for level in SEVERITIES if level == self.file.severity), None)
        return RuleInfo(
            id=self.id,
            title=self.prose("title", lang),
            why=self.prose("why", lang),
            fix=whole_fix(self.steps, lang),
            source=self.file.source.strip(),
            explains=self.explains,
            always_gates=self.file.always_gates,
            always_shown=self.file.always_shown,
            is_budget=self.budget is not None,
            variant=self.variant,
            catch_all=self.catch_all,
            across_ranks=self.file.across_ranks,
            fixed_severity=self.severity_override or stated,
            settled_by=self.file.settled_by,
        )

    def kinds(self, scope: str) -> Mapping[str, Kind]:
        """The names that its expressions may use: parameters, metrics and thresholds."""
        return {**expression_kinds(scope), **dict.fromkeys(self.params, "number")}

    def lookup(self, columns: Lookup) -> Lookup:
        """`columns`, with the parameters added."""
        params = self.params

        def find(name: str) -> Value:
            return np.array([float(params[name])]) if name in params else columns(name)

        return find

    def formulas(self, key: str) -> Given | Mapping[str, Given]:
        """What the file gives for a key of EXPRESSION_KINDS."""
        given: Given | Mapping[str, Given] = getattr(self.file, key)
        return given

    def formula(self, key: str, scope: str) -> Given | None:
        given = self.formulas(key)
        return given.get(scope) if isinstance(given, Mapping) else given

    def lets(self, scope: str) -> Lets:
        """The syntax tree of each `let` name, and of each helper metric.

        They are written out wherever they are used, so that a finding's evidence shows the measured
        comparisons behind them.
        """
        lets = self.helpers(scope)
        for name, source in self.file.let.items():
            lets[name] = parse_expression(str(source), lets)
        return lets

    def helpers(self, scope: str) -> dict[str, ast.expr]:
        return {name: tree for name, tree in helper_trees(scope).items() if name not in self.params}

    def compile(self, tree: ast.expr, scope: str, kind: Kind | None = None) -> Expression:
        return compile_tree(tree, self.kinds(scope), kind, scope_choices(scope))

    def expression(self, key: str, scope: str, lets: Lets) -> Expression | None:
        """The expression for a key of EXPRESSION_KINDS, if the rule has one for this scope."""
        formula, kind = self.formula(key, scope), EXPRESSION_KINDS[key]
        if formula is None:
            return None
        if key in _AFTER_THE_SAVING and _GROUNDS in str(formula) and _GROUNDS not in self.params:
            lets = {_GROUNDS: _first_grounds(self.estimates(scope), lets), **lets}
        if key == "saving_us":
            tree = _first_saving(self.estimates(scope), lets)
        elif isinstance(formula, tuple):
            tree = _first_level([one for one in formula if isinstance(one, Level)], lets)
        elif formula in WORDS.get(key, ()):
            tree = ast.Constant(formula)
        else:
            tree = parse_expression(str(formula), lets)
        return self.compile(tree, scope, kind)

    def step_test(self, source: str, scope: str, lets: Lets) -> Expression | None:
        """A step's condition. None where it names what only the rule's other scopes have."""
        tree = parse_expression(source, lets)
        absent = [name for name in names_in(tree) if name not in self.kinds(scope)]
        if any(name in self.kinds(other) for other in self.scopes for name in absent):
            return None
        return self.compile(tree, scope, "flag")

    def estimates(self, scope: str) -> list[Estimate]:
        given = self.formula("saving_us", scope)
        if isinstance(given, tuple):
            return [one for one in given if isinstance(one, Estimate)]
        return [] if given is None else [Estimate("estimate", str(given))]

    def logic(self, scope: str) -> Logic:
        """Its expressions for one scope, compiled once for the candidate and the baseline."""
        if scope not in self._logic:
            self._logic[scope] = Logic(self, scope)
        return self._logic[scope]


def _first_level(levels: Sequence[Level], lets: Lets) -> ast.expr:
    """A list of levels as `'high' if ... else 'medium' if ... else 'low'`."""
    first, *others = levels
    level = ast.Constant(first.level)
    if not first.when or not others:
        return level
    return ast.IfExp(parse_expression(first.when, lets), level, _first_level(others, lets))


def _first_saving(estimates: Sequence[Estimate], lets: Lets) -> ast.expr:
    """The value of the first estimate that holds and has one."""
    values = [_value_of(estimate, lets) for estimate in estimates]
    return _call("coalesce", *values) if len(values) > 1 else values[0]


def _first_grounds(estimates: Sequence[Estimate], lets: Lets) -> ast.expr:
    """The grounds of that estimate, or `none`."""
    tree: ast.expr = ast.Constant("none")
    for estimate in reversed(estimates):
        has_value = _call("present", _value_of(estimate, lets))
        tree = ast.IfExp(has_value, ast.Constant(estimate.grounds), tree)
    return tree


def _value_of(estimate: Estimate, lets: Lets) -> ast.expr:
    value = parse_expression(estimate.us, lets)
    if not estimate.when:
        return value
    return ast.IfExp(parse_expression(estimate.when, lets), value, parse_expression(_NO_VALUE))


def _call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(function), list(arguments), [])


def budget_rule(budget: Budget) -> Rule:
    """The rule that fires where this budget is broken."""
    source = problem("the-budget", limit=budget.limit)
    try:
        limit = compile_over(budget.scope, budget.limit, "flag")
        # The rule's condition is one level deeper than the limit, and may be too deep.
        broken = compile_over(budget.scope, f"not ({limit.source})", "flag")
    except ExpressionError as error:
        raise ConfigError(source, error.problem) from None
    if not any(name in scope_kinds(budget.scope) for name in limit.names):
        raise ConfigError(source, "budget-without-metric")
    path = DATA / "budget.yaml"
    document = load_builtin(path)
    # As a Jinja string, so that the user's text is never read as a template.
    quoted = f"{{{{ {limit.source!r} }}}}"
    values = ", ".join(f"{name} = {{{{ {name} }}}}" for name in limit.names)
    glob = repr(budget.operator)
    document |= {
        "scope": budget.scope,
        "applies": f"matches(subject, {glob}) or surely(matches(name, {glob}))",
        "when": broken.source,
        "severity": budget.severity,
        "message": {
            lang: text.format(limit=quoted, values=values)
            for lang, text in document["message"].items()
        },
    }
    file = msgspec.convert(document, RuleFile)
    covers = f"{budget.case} {budget.operator}" if budget.case else budget.operator
    return Rule(file, path, builtin=True, budget=budget, variant=f"{covers}: {limit.source}")
