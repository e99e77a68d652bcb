"""Finds every fault in a rule file, and in a set of rules, without a profile."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import chain, islice
from typing import Final

from advisor.catalog.metrics import metrics, scope_kinds
from advisor.engine.message import MessageError, message_names, render_message
from advisor.engine.rule import EXPRESSION_KINDS, Rule
from advisor.expr import ExpressionError
from advisor.model.severity import SEVERITIES
from advisor.support.columns import Cell
from advisor.support.documents import MAX_PROBLEMS, Problem
from advisor.support.text import did_you_mean

_STAND_INS: Final[dict[str, Cell]] = {"number": 1.0, "flag": True, "text": "text"}


def rule_problems(rule: Rule) -> list[Problem]:
    """The faults that the schema cannot see. The rule's document must follow the schema."""
    checks = [_param_problems(rule), _scope_problems(rule), _test_problems(rule)]
    for scope in rule.scopes:
        checks += [_expression_problems(rule, scope), _message_problems(rule, scope)]
    return list(dict.fromkeys(islice(chain(*checks), MAX_PROBLEMS)))


def _param_problems(rule: Rule) -> Iterator[Problem]:
    for name, value in rule.params.items():
        if any(name in scope_kinds(scope) for scope in rule.scopes):
            yield Problem(("params", name), f"the parameter `{name}` hides a metric; rename it")
        if value != value:
            yield Problem(("params", name), f"the parameter `{name}` is not a number")


def _scope_problems(rule: Rule) -> Iterator[Problem]:
    """An expression that no scope uses, or a scope that lacks one, would pass in silence."""
    for name in EXPRESSION_KINDS:
        given = rule.document.get(name)
        for scope in given if isinstance(given, Mapping) else ():
            if scope not in rule.scopes:
                yield Problem((name, scope), f"`{name}`: add `{scope}` to the rule's `scope`")
    for scope in rule.scopes:
        if rule.source_of("when", scope) is None:
            yield Problem(("when",), f"`when` has no expression for the scope `{scope}`")
        # A cap alone will do for one scope of several, such as cores, which have no saving.
        grades = ["saving_us", "severity", *["max_severity"] * ("saving_us" in rule.document)]
        if all(rule.source_of(name, scope) is None for name in grades):
            text = "give `saving_us`, to be graded by it, or state a `severity`"
            yield Problem(("when",), f"{text}, for the scope `{scope}`")


def _expression_problems(rule: Rule, scope: str) -> Iterator[Problem]:
    for name, kind in EXPRESSION_KINDS.items():
        try:
            expression = rule.expression(name, scope)
        except ExpressionError as error:
            levels = f" (the levels are {', '.join(SEVERITIES)})" if kind == "text" else ""
            yield Problem((name, scope), f"`{name}`: {error}{levels}")
            continue
        if expression and kind == "text" and not _gives_level(expression.tree):
            text = f"`{name}` must give one of {', '.join(map(repr, SEVERITIES))}"
            yield Problem((name, scope), text)


def _gives_level(node: ast.expr) -> bool:
    if isinstance(node, ast.IfExp):
        return _gives_level(node.body) and _gives_level(node.orelse)
    return isinstance(node, ast.Constant) and node.value in SEVERITIES


def _message_problems(rule: Rule, scope: str) -> Iterator[Problem]:
    message = rule.document["message"]
    kinds = rule.kinds(scope)
    # A message may name a metric of any of the rule's scopes; in the others it is missing.
    known = {name: kind for one in rule.scopes for name, kind in rule.kinds(one).items()}
    for lang, source in (message if isinstance(message, Mapping) else {"en": message}).items():
        try:
            names = message_names(source)
            unknown = [name for name in names if name not in known]
            for name in unknown:
                text = f"`message`: unknown name `{name}`{did_you_mean(name, known)}"
                yield Problem(("message", lang), text)
            if not unknown:
                render_message(source, {n: _STAND_INS.get(kinds.get(n, "")) for n in names})
        except MessageError as error:
            yield Problem(("message", lang), str(error))


def _test_problems(rule: Rule) -> Iterator[Problem]:
    for index, test in enumerate(rule.document.get("tests", ())):
        scope = test.get("scope", rule.scopes[0])
        if scope not in rule.scopes:
            yield Problem(("tests", index, "scope"), f"the rule does not judge the scope `{scope}`")
        kinds = scope_kinds(scope)
        for name, value in test["given"].items():
            keys = ("tests", index, "given", name)
            if name not in kinds:
                yield Problem(keys, f"unknown metric `{name}`{did_you_mean(name, kinds)}")
            elif value is not None and isinstance(value, str) != (kinds[name] == "text"):
                yield Problem(keys, f"`{name}` takes a {metrics()[name].kind}, not {value!r}")


def set_problems(rules: Sequence[Rule], reserved: Sequence[str]) -> Iterator[tuple[Rule, Problem]]:
    """Duplicate ids, symptoms that do not exist, and causes that explain each other."""
    by_id: dict[str, Rule] = {}
    for rule in rules:
        if by_id.setdefault(rule.id, rule) is not rule or rule.id in reserved:
            yield rule, Problem(("id",), f"the id `{rule.id}` is taken; choose another")
    for rule in rules:
        for index, symptom in enumerate(rule.explains):
            if symptom not in by_id:
                text = f"`explains`: unknown rule `{symptom}`{did_you_mean(symptom, by_id)}"
                yield rule, Problem(("explains", index), text)
    try:
        TopologicalSorter({id_: rule.explains for id_, rule in by_id.items()}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        culprit = min((by_id[id_] for id_ in cycle), key=lambda rule: rule.builtin)
        yield culprit, Problem(("explains",), f"rules explain each other: {' -> '.join(cycle)}")
