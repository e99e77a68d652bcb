"""Finds every fault in a rule file, and in a set of rules, without a profile."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import chain, islice
from typing import Final

from advisor.catalog.features import features
from advisor.catalog.metrics import groups, metrics, scope_kinds, scopes
from advisor.catalog.thresholds import definitions
from advisor.engine.fix import shared_steps
from advisor.engine.links import references, rules_by_reference, symptoms_by_cause
from advisor.engine.message import MessageError, message_names, render_message
from advisor.engine.rule import EXPRESSION_KINDS, PARTS, Rule
from advisor.engine.rule_file import Level, Step
from advisor.expr import ExpressionError
from advisor.expr.compiler import RESERVED, parse_expression
from advisor.model.severity import SEVERITIES
from advisor.support.columns import Cell
from advisor.support.documents import MAX_FAULTS, Fault, KeyPath, fault
from advisor.support.errors import suggestion

_STAND_INS: Final[dict[str, Cell]] = {"number": 1.0, "flag": True, "text": "text"}
_LEVEL_KEYS: Final = ("severity", "max_severity")


def rule_faults(rule: Rule) -> list[Fault]:
    """The faults that the types of RuleFile cannot show."""
    if unknown := list(islice(_unknown_scopes(rule), MAX_FAULTS)):
        return unknown
    checks = [_param_faults(rule), _scope_faults(rule), _advice_faults(rule), _test_faults(rule)]
    let_fault = _let_fault(rule)
    for scope in rule.scopes:
        # A fault in a `let` would show again in each expression that uses it.
        checks.append(iter([let_fault]) if let_fault else _expression_faults(rule, scope))
        checks += [_level_faults(rule, scope), _message_faults(rule, scope)]
    # Each scope that shares an expression finds the same fault in it.
    distinct = {(one.keys, str(one.message)): one for one in islice(chain(*checks), MAX_FAULTS)}
    return list(distinct.values())


def _unknown_scopes(rule: Rule) -> Iterator[Fault]:
    for scope in rule.scopes:
        if scope not in scopes():
            yield fault(("scope",), "unknown-scope", scope=scope, hint=suggestion(scope, scopes()))


def _param_faults(rule: Rule) -> Iterator[Fault]:
    for name in rule.params:
        if _is_public_metric(rule, name):
            yield fault(("params", name), "parameter-hides-metric", name=name)


def _is_public_metric(rule: Rule, name: str) -> bool:
    """Internal metrics do not count, so that adding one never breaks a user's rule."""
    known = any(name in scope_kinds(scope) for scope in rule.scopes)
    return known and not metrics()[name].internal


def _let_fault(rule: Rule) -> Fault | None:
    """The first `let` whose name is taken, or that is wrong in every scope of the rule."""
    lets = {scope: rule.helpers(scope) for scope in rule.scopes}
    for name, source in rule.file.let.items():
        if name in (*rule.params, *RESERVED, *definitions()) or _is_public_metric(rule, name):
            return fault(("let", name), "let-name-taken", name=name)
        errors = []
        for scope, earlier in lets.items():
            try:
                earlier[name] = parse_expression(str(source), earlier)
            except ExpressionError as error:
                return fault(("let", name), "in-key", problem=error.problem)
            try:
                rule.compile(earlier[name], scope)
            except ExpressionError as error:
                errors.append(error.problem)
        if len(errors) == len(lets):
            return fault(("let", name), "in-key", problem=errors[0])
    return None


def _scope_faults(rule: Rule) -> Iterator[Fault]:
    """Expressions that no scope uses, and scopes that lack one. Both would pass in silence."""
    for name in EXPRESSION_KINDS:
        given = rule.formulas(name)
        for scope in given if isinstance(given, Mapping) else ():
            if scope not in rule.scopes:
                yield _other_scope((name, scope), scope)
    grades = ["saving_us", "severity", "part_us"]
    if rule.file.saving_us != {}:
        # A cap alone will do for one scope of several, such as cores, which have no saving.
        grades.append("max_severity")
    for scope in rule.scopes:
        if rule.formula("when", scope) is None:
            yield fault(("when",), "scope-without-condition", scope=scope)
        if all(rule.formula(name, scope) is None for name in grades):
            yield fault(("when",), "scope-without-grade", scope=scope)


def _other_scope(keys: KeyPath, scope: str) -> Fault:
    if scope in scopes():
        return fault(keys, "scope-not-judged", scope=scope)
    return fault(keys, "unknown-scope", scope=scope, hint=suggestion(scope, scopes()))


def _expression_faults(rule: Rule, scope: str) -> Iterator[Fault]:
    lets = rule.lets(scope)
    for name in EXPRESSION_KINDS:
        keys = _keys_of(rule, name, scope)
        try:
            expression = rule.expression(name, scope, lets)
        except ExpressionError as error:
            listed = isinstance(rule.formula(name, scope), tuple)
            code = "wrong-level-expression" if name in _LEVEL_KEYS and not listed else "in-key"
            yield fault(keys, code, problem=error.problem, levels=", ".join(SEVERITIES))
            continue
        if not expression:
            continue
        if name in _LEVEL_KEYS and not _gives_level(expression.tree):
            yield fault(keys, "not-a-level", levels=", ".join(map(repr, SEVERITIES)))
        if name == "part" and not (expression.choices and set(expression.choices) <= set(PARTS)):
            yield fault(keys, "not-a-part", parts=", ".join(PARTS))
    for index, step in _steps_by_entry(rule):
        try:
            if step.when:
                rule.step_test(step.when, scope, lets)
        except ExpressionError as error:
            yield fault(("fix", index, "when"), "in-key", problem=error.problem)


def _steps_by_entry(rule: Rule) -> Iterator[tuple[int, Step]]:
    """Each step of a listed fix, after the place of its entry in the list."""
    for index, entry in enumerate(rule.file.fix if isinstance(rule.file.fix, tuple) else ()):
        for step in shared_steps().get(entry, ()) if isinstance(entry, str) else [entry]:
            yield index, step


def _advice_faults(rule: Rule) -> Iterator[Fault]:
    capturable = [id_ for id_, group in groups().items() if group.option]
    for index, id_ in enumerate(rule.file.settled_by):
        if id_ not in capturable:
            yield fault(("settled_by", index), "unknown-group", id=id_, known=", ".join(capturable))
    if rule.file.doubt != {} and not rule.file.settled_by:
        yield fault(("doubt",), "doubt-without-way-out")
    for index, entry in enumerate(rule.file.fix if isinstance(rule.file.fix, tuple) else ()):
        if isinstance(entry, str) and entry not in shared_steps():
            yield fault(
                ("fix", index), "unknown-steps", name=entry, known=", ".join(shared_steps())
            )
    for index, step in _steps_by_entry(rule):
        if not step.en and not step.zh:
            yield fault(("fix", index), "step-without-text")
        for name in (name for name in step.needs if name not in features()):
            hint = suggestion(name, features())
            yield fault(("fix", index, "needs"), "unknown-feature", name=name, hint=hint)


def _level_faults(rule: Rule, scope: str) -> Iterator[Fault]:
    """Lists of levels that leave some rows without a level, or have a level that no row reaches."""
    for name in _LEVEL_KEYS:
        levels = rule.formula(name, scope)
        if isinstance(levels, tuple):
            for index, level in enumerate(one for one in levels if isinstance(one, Level)):
                if (level.when is None) != (index == len(levels) - 1):
                    yield fault((*_keys_of(rule, name, scope), index), "level-condition")


def _keys_of(rule: Rule, name: str, scope: str) -> KeyPath:
    return (name, scope) if isinstance(rule.formulas(name), Mapping) else (name,)


def _gives_level(node: ast.expr) -> bool:
    if isinstance(node, ast.IfExp):
        return _gives_level(node.body) and _gives_level(node.orelse)
    return isinstance(node, ast.Constant) and node.value in SEVERITIES


def _message_faults(rule: Rule, scope: str) -> Iterator[Fault]:
    message = rule.file.message
    sources: dict[KeyPath, str] = (
        {("message",): message}
        if isinstance(message, str)
        else {("message", lang): source for lang, source in message.items()}
    )
    kinds = rule.kinds(scope)
    # A message may name a metric of any of the rule's scopes; in the others it is missing.
    known = {name: kind for one in rule.scopes for name, kind in rule.kinds(one).items()}
    for keys, source in sources.items():
        try:
            names = message_names(source)
            unknown = [name for name in names if name not in known]
            for name in unknown:
                yield fault(keys, "message-unknown-name", name=name, hint=suggestion(name, known))
            if not unknown:
                render_message(source, {n: _STAND_INS.get(kinds.get(n, "")) for n in names})
        except MessageError as error:
            yield Fault(keys, error.problem)


def _test_faults(rule: Rule) -> Iterator[Fault]:
    for index, test in enumerate(rule.file.tests):
        scope = rule.scopes[0] if test.scope is None else test.scope
        if scope not in rule.scopes:
            yield _other_scope(("tests", index, "scope"), scope)
            continue
        kinds = scope_kinds(scope)
        for name, value in test.given.items():
            keys = ("tests", index, "given", name)
            if name not in kinds:
                yield fault(keys, "test-unknown-metric", name=name, hint=suggestion(name, kinds))
            elif value is not None and isinstance(value, str) != (kinds[name] == "text"):
                yield fault(keys, "test-wrong-kind", name=name, kind=kinds[name], value=value)


def faults_among(rules: Sequence[Rule], reserved: Sequence[str]) -> Iterator[tuple[Rule, Fault]]:
    """Duplicate ids, links to rules that do not exist, and causes that explain each other."""
    by_id: dict[str, Rule] = {}
    for rule in rules:
        if by_id.setdefault(rule.id, rule) is not rule or rule.id in reserved:
            yield rule, fault(("id",), "rule-id-taken", id=rule.id)
    known = rules_by_reference(rules)
    for rule in rules:
        for key, index, name in references(rule):
            if name not in known:
                hint = suggestion(name, known)
                yield rule, fault((key, index), "unknown-linked-rule", link=key, id=name, hint=hint)
    try:
        TopologicalSorter(symptoms_by_cause(rules)).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        culprit = min((by_id[id_] for id_ in cycle), key=lambda rule: rule.builtin)
        key = "explained_by" if culprit.file.explained_by else "explains"
        yield culprit, fault((key,), "rules-in-a-circle", circle=" -> ".join(cycle))
