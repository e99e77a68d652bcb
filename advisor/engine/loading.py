"""Reads the built-in rules and the user's, and picks those that the settings ask for."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Final, NoReturn

from advisor.engine.rule import BUDGET_ID, Rule, budget_rule
from advisor.engine.validation import rule_problems, set_problems
from advisor.model.settings import Settings
from advisor.support.documents import (
    MAX_PROBLEMS,
    Problem,
    line_of,
    load_untrusted,
    schema_problems,
)
from advisor.support.errors import ConfigError
from advisor.support.resources import bundled, parse_builtin
from advisor.support.text import did_you_mean

MAX_RULE_FILES: Final = 2000

_SEE_LIST = "`advisor rules list` shows the ids."


def load_rules(places: Sequence[Path], recheck: Sequence[Path] = ()) -> tuple[Rule, ...]:
    """The built-in rules and those in `places`, by id; or an error that lists their faults.

    Built-in rules are trusted and come without their tests, but for those under `recheck`.
    """
    rules = {rule.path: rule for rule in _trusted_rules()}
    own = {os.path.realpath(path): path for path in rules} if places or recheck else {}
    found = (path for place in [*places, *recheck] for path in _rule_files(place))
    files = {os.path.realpath(path): path for path in found}
    errors: list[str] = []
    for real, path in files.items():
        rules.pop(own.get(real, path), None)
        rule, faults = _read_checked(path, builtin=real in own)
        rules |= {path: rule} if rule else {}
        errors += faults
        if len(errors) >= MAX_PROBLEMS:
            break
    if files and len(errors) < MAX_PROBLEMS:
        among = islice(set_problems(list(rules.values()), reserved=[BUDGET_ID]), MAX_PROBLEMS)
        errors += [_located(rule.path, problem) for rule, problem in among]
    if len(errors) >= MAX_PROBLEMS:
        errors[MAX_PROBLEMS:] = [f"These are the first {MAX_PROBLEMS} faults"]
    if errors:
        raise ConfigError("rules", "cannot be loaded:" + "".join(f"\n  {one}" for one in errors))
    return tuple(sorted(rules.values(), key=lambda rule: rule.id))


def _builtin_files() -> list[Path]:
    files = sorted(bundled("rules").glob("*/*.yaml"))
    if not files:
        raise ConfigError(bundled("rules"), "holds no built-in rules", "Install advisor again.")
    return files


@cache
def _trusted_rules() -> tuple[Rule, ...]:
    # `tests` comes last in a built-in rule, and parsing it would slow every start.
    return tuple(
        Rule(parse_builtin(path.read_bytes().partition(b"\ntests:")[0]), path, builtin=True)
        for path in _builtin_files()
    )


def _rule_files(place: Path) -> list[Path]:
    try:
        if place.is_file():
            return [place]
        if not place.is_dir():
            raise ConfigError(place, "no such rule folder", "Check the path.")
        files = list(islice(_visible_yaml(place), MAX_RULE_FILES + 1))
    except OSError as error:
        _refuse_unreadable(error)
    if len(files) > MAX_RULE_FILES:
        cause = f"holds more than {MAX_RULE_FILES:,} YAML files"
        raise ConfigError(place, cause, "Name the folder that holds only your rules.")
    if not files:
        raise ConfigError(place, "holds no rule (*.yaml)", "Start one with `advisor rules new ID`.")
    return sorted(files)


def _visible_yaml(root: Path) -> Iterator[Path]:
    """A folder that cannot be searched is an error, or its rules would pass unseen."""
    for parent, folders, files in os.walk(root, onerror=_refuse_unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in folders):
            if not path.resolve().is_relative_to(root.resolve()):
                cause = "is a link to a folder elsewhere, which is not followed"
                raise ConfigError(path, cause, "Remove it, and give that folder with --rules.")
        for name in files:
            if name.lower().endswith((".yaml", ".yml")) and not name.startswith("."):
                yield Path(parent, name)


def _refuse_unreadable(error: OSError) -> NoReturn:
    cause = f"cannot be read ({error.strerror})"
    raise ConfigError(error.filename, cause, "Check the path and its permissions.") from error


def _read_checked(path: Path, builtin: bool) -> tuple[Rule | None, list[str]]:
    try:
        document = load_untrusted(path)
    except ConfigError as error:
        return None, [str(error)]
    problems = schema_problems(document, "rule")
    # An unknown key does not stop the other checks, so that one run lists every fault.
    harmless = all(one.text.startswith("unknown key") and not one.keys[1:] for one in problems)
    if not harmless or len(problems) >= MAX_PROBLEMS:
        return None, [_located(path, problem) for problem in problems]
    rule = Rule(document, path, builtin)
    return rule, [_located(path, problem) for problem in [*problems, *rule_problems(rule)]]


def _located(path: Path, problem: Problem) -> str:
    return f"{path}:{line_of(path, problem.keys)}: {problem.text}"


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
