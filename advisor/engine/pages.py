"""A rule as its documentation shows it, with the shared flags and thresholds that it rests on."""

from collections.abc import Iterable, Iterator, Mapping

from advisor.catalog.metrics import formulas, metrics
from advisor.catalog.thresholds import definitions
from advisor.engine.rule import EXPRESSION_KINDS, Rule
from advisor.engine.rule_file import Estimate, Param
from advisor.expr.compiler import names_in, parse_expression
from advisor.model.rule import Definition, RulePage
from advisor.support.messages import Lang


def page_of(rule: Rule, lang: Lang) -> RulePage:
    logic = {f"let {name}": _one_line(source) for name, source in rule.file.let.items()}
    for key in EXPRESSION_KINDS:
        given = rule.formulas(key)
        for scope, formula in (given if isinstance(given, Mapping) else {"": given}).items():
            label = f"{key}.{scope}" if scope else key
            logic[label] = (
                "\n".join(map(str, formula)) if isinstance(formula, tuple) else _one_line(formula)
            )
    if rule.file.settled_by:
        logic["settled_by"] = ", ".join(rule.file.settled_by)
    shared = dict.fromkeys(name for scope in rule.scopes for name in _shared_names(rule, scope))
    return RulePage(
        info=rule.info(lang),
        family=rule.family,
        scopes=rule.scopes,
        logic=logic,
        params={name: _param(rule, name, lang) for name in rule.params},
        shared={name: _metric(name, lang) for name in shared if name in metrics()},
        thresholds={name: _threshold(name, lang) for name in definitions() if name in shared},
        seen_in=rule.file.seen_in,
    )


def _one_line(formula: object) -> str:
    return " ".join(str(formula).split())


def _shared_names(rule: Rule, scope: str) -> Iterator[str]:
    """The thresholds and shared tests that the rule names, each followed by those that it uses."""
    sources = [str(source) for source in rule.file.let.values()]
    for key in EXPRESSION_KINDS:
        formula = rule.formula(key, scope)
        if isinstance(formula, tuple):
            sources += [entry.when for entry in formula if entry.when]
            sources += [entry.us for entry in formula if isinstance(entry, Estimate)]
        elif formula is not None:
            sources.append(str(formula))
    own = {*rule.params, *rule.file.let}
    names = (name for source in sources for name in names_in(parse_expression(source)))
    return _with_their_parts((name for name in names if name not in own), scope)


def _with_their_parts(names: Iterable[str], scope: str) -> Iterator[str]:
    for name in names:
        formula = formulas(scope).get(name)
        if name in definitions() or (name in metrics() and metrics()[name].trait):
            yield name
        # Other formulas are plain arithmetic, which the metric reference shows.
        elif formula and (formula.kind == "flag" or definitions().keys() & formula.names):
            yield name
            yield from _with_their_parts(formula.names, scope)


def _param(rule: Rule, name: str, lang: Lang) -> Definition[float]:
    given = rule.file.params[name]
    meaning = (getattr(given, lang) or given.en or given.zh) if isinstance(given, Param) else ""
    return Definition(rule.params[name], meaning)


def _metric(name: str, lang: Lang) -> Definition[str | None]:
    metric = metrics()[name]
    return Definition(metric.formula and _one_line(metric.formula), metric.meaning[lang])


def _threshold(name: str, lang: Lang) -> Definition[float]:
    return Definition(definitions()[name].default, definitions()[name].meaning[lang])
