"""A rule as its file or a budget gives it, and its expressions compiled for one scope."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, Literal

import msgspec
import numpy as np

from advisor.catalog.metrics import compile_over, expression_kinds, scope_choices, scope_kinds
from advisor.engine.rule_file import Formulas, RuleFile
from advisor.expr import Expression, ExpressionError, Kind, Value, compile_expression
from advisor.expr.compiler import Lookup
from advisor.model.rule import RuleInfo, RulePage
from advisor.model.settings import Budget
from advisor.model.severity import SEVERITIES, Severity
from advisor.support.errors import ConfigError, problem
from advisor.support.messages import Lang
from advisor.support.resources import DATA, load_builtin

EXPRESSION_KINDS: Final[dict[str, Kind]] = {
    "applies": "flag",
    "when": "flag",
    "saving_us": "number",
    "severity": "text",
    "max_severity": "text",
}

BUDGET_ID: Final = "budget"


@dataclass(frozen=True)
class Logic:
    when: Expression
    applies: Expression | None
    saving_us: Expression | None
    severity: Expression | None
    max_severity: Expression | None


@dataclass(frozen=True)
class Rule:
    """A rule file, with what the settings override."""

    file: RuleFile
    path: Path
    builtin: bool = False
    variant: str = ""
    param_overrides: Mapping[str, float] = field(default_factory=dict)
    severity_override: Severity | None = None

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

    @property
    def params(self) -> dict[str, float]:
        return {**self.file.params, **self.param_overrides}

    @property
    def explains(self) -> tuple[str, ...]:
        return self.file.explains

    @property
    def catch_all(self) -> bool:
        return self.file.catch_all

    def prose(self, name: Literal["title", "message", "why", "fix"], lang: Lang) -> str:
        """One of the rule's texts, in that language or else in the one that it has."""
        text = getattr(self.file, name) or ""
        if isinstance(text, Mapping):
            text = text.get(lang) or next(iter(text.values()))
        return str(text).strip()

    def info(self, lang: Lang) -> RuleInfo:
        return RuleInfo(
            id=self.id,
            title=self.prose("title", lang),
            why=self.prose("why", lang),
            fix=self.prose("fix", lang),
            source=self.file.source.strip(),
            explains=self.explains,
            always_gates=self.file.always_gates,
            variant=self.variant,
        )

    def page(self, lang: Lang) -> RulePage:
        logic: dict[str, str] = {}
        for name in EXPRESSION_KINDS:
            given = self.formulas(name)
            by_scope = given if isinstance(given, Mapping) else {"": given}
            logic |= {f"{name}.{scope}".rstrip("."): str(s) for scope, s in by_scope.items()}
        seen_in = self.file.seen_in
        return RulePage(self.info(lang), self.family, self.scopes, logic, self.params, seen_in)

    def kinds(self, scope: str) -> Mapping[str, Kind]:
        params: dict[str, Kind] = dict.fromkeys(self.params, "number")
        return ChainMap(params, expression_kinds(scope))  # type: ignore[arg-type]  # only read

    def lookup(self, columns: Lookup) -> Lookup:
        params = self.params

        def find(name: str) -> Value:
            return np.array([float(params[name])]) if name in params else columns(name)

        return find

    def formulas(self, name: str) -> Formulas:
        """What the file gives for a key of EXPRESSION_KINDS."""
        given: Formulas = getattr(self.file, name)
        return given

    def source_of(self, name: str, scope: str) -> str | None:
        given = self.formulas(name)
        source = given.get(scope) if isinstance(given, Mapping) else given
        return None if source is None else str(source)

    def expression(self, name: str, scope: str) -> Expression | None:
        source = self.source_of(name, scope)
        if source is None:
            return None
        kind = EXPRESSION_KINDS[name]
        is_level = kind == "text" and source in SEVERITIES
        source = repr(source) if is_level else source
        return compile_expression(source, self.kinds(scope), kind, scope_choices(scope))

    def logic(self, scope: str) -> Logic:
        parts = {name: self.expression(name, scope) for name in EXPRESSION_KINDS}
        when = parts.pop("when")
        assert when is not None
        return Logic(when, **parts)


def budget_rule(budget: Budget) -> Rule:
    source = problem("the-budget", limit=budget.limit)
    try:
        limit = compile_over(budget.scope, budget.limit, "flag")
    except ExpressionError as error:
        raise ConfigError(source, "text", text=str(error)) from None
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
        "applies": f"matches(subject, {glob}) or coalesce(matches(name, {glob}), false)",
        "when": f"not ({limit.source})",
        "severity": budget.severity,
        "message": {
            lang: text.format(limit=quoted, values=values)
            for lang, text in document["message"].items()
        },
    }
    file = msgspec.convert(document, RuleFile)
    return Rule(file, path, builtin=True, variant=f"{budget.operator}: {limit.source}")
