"""Picks the rules that the settings ask for, and applies their overrides."""

from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from advisor.engine.budgets import BUDGET_ID, budget_rule
from advisor.engine.library import load_rules
from advisor.engine.rule import Rule
from advisor.model.settings import Settings
from advisor.support.errors import ConfigError
from advisor.support.text import did_you_mean

_SEE_LIST = "`advisor rules list` shows the ids."


def select_rules(settings: Settings) -> tuple[Rule, ...]:
    rules = load_rules(settings.rule_dirs)
    families = {rule.id: rule.family for rule in rules} | {BUDGET_ID: BUDGET_ID}
    for id_ in [*settings.params, *settings.severities]:
        if id_ not in families:
            raise ConfigError("configuration", _unknown(id_, list(families)), _SEE_LIST)
    _expand([waiver.rule for waiver in settings.waivers], families, "waiver")
    wanted = _expand(settings.select, families, "--select") if settings.select else set(families)
    ignored = _expand(settings.ignore, families, "--ignore")
    # A budget was asked for by name, so only --ignore takes it away.
    kept = (wanted | {BUDGET_ID}) - ignored
    budgets = [budget_rule(budget) for budget in dict.fromkeys(settings.budgets)]
    configured = [_configure(rule, settings) for rule in (*rules, *budgets)]
    chosen = tuple(rule for rule in configured if rule.id in kept)
    if not chosen:
        raise ConfigError("--select and --ignore", "leave no rule to run", _SEE_LIST)
    return chosen


def _expand(patterns: Sequence[str], families: dict[str, str], option: str) -> set[str]:
    """Each pattern is an id, a glob or a family's folder name; commas part several."""
    chosen: set[str] = set()
    for pattern in (part.strip() for given in patterns for part in given.split(",")):
        ids = _named(pattern, families)
        if not ids:
            raise ConfigError(option, _unknown(pattern, list(families)), _SEE_LIST)
        chosen |= ids
    return chosen


def rules_named(patterns: str, rules: Sequence[Rule]) -> set[str]:
    """The ids among these rules that --select would take `patterns` for."""
    families = {rule.id: rule.family for rule in rules}
    return {id_ for part in patterns.split(",") for id_ in _named(part.strip(), families)}


def _named(pattern: str, families: dict[str, str]) -> set[str]:
    ids = {id_ for id_ in families if fnmatchcase(id_, pattern)}
    return ids or {id_ for id_, family in families.items() if family == pattern}


def _configure(rule: Rule, settings: Settings) -> Rule:
    params = settings.params.get(rule.id, {})
    for name in params:
        if name not in rule.params:
            cause = f"`{rule.id}` has no parameter `{name}`{did_you_mean(name, rule.params)}"
            raise ConfigError("configuration", cause, f"See `advisor rules show {rule.id}`.")
    return replace(rule, param_overrides=params, severity_override=settings.severities.get(rule.id))


def _unknown(id_: str, known: list[str]) -> str:
    return f"unknown rule `{id_}`{did_you_mean(id_, known)}"
