"""Turns each configured budget into a rule."""

from typing import Final

from advisor.catalog.metrics import compile_over
from advisor.engine.rule import Rule
from advisor.expr import ExpressionError
from advisor.model.settings import Budget
from advisor.support.documents import load_builtin
from advisor.support.errors import ConfigError
from advisor.support.resources import DATA

BUDGET_ID: Final = "budget"


def budget_rule(budget: Budget) -> Rule:
    try:
        limit = compile_over(budget.scope, budget.limit, "flag")
    except ExpressionError as error:
        raise ConfigError(f"the budget on `{budget.operator}`", str(error)) from None
    if not limit.names:
        raise ConfigError(f"the budget `{budget.limit}`", "names no metric")
    path = DATA / "budget.yaml"
    document = load_builtin(path)
    # As a Jinja string, so that the user's text is never read as a template.
    quoted = f"{{{{ {limit.source!r} }}}}"
    values = ", ".join(f"{name} = {{{{ {name} }}}}" for name in limit.names)
    glob = repr(budget.operator)
    document |= {
        "scope": budget.scope,
        "applies": f"matches(subject, {glob}) or coalesce(matches(name, {glob}), false)",
        "when": f"not ({limit.source})",
        "severity": budget.severity,
        "message": {
            lang: text.format(limit=quoted, values=values)
            for lang, text in document["message"].items()
        },
    }
    return Rule(document, path, builtin=True, variant=f"{budget.operator}: {limit.source}")
