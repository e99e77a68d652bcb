"""Reads the built-in rules and the user's, and picks those that the settings ask for."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Final, NoReturn

import msgspec

from advisor.engine.links import symptoms_by_cause
from advisor.engine.rule import BUDGET_ID, Rule, budget_rule
from advisor.engine.rule_file import RuleFile
from advisor.engine.validation import faults_among, rule_faults
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.support.documents import MAX_FAULTS, DocumentError, convert
from advisor.support.errors import ConfigError, problem, suggestion
from advisor.support.messages import Joined, Message
from advisor.support.resources import bundled, parse_builtin
from advisor.support.yaml_files import located, read_yaml

MAX_RULE_FILES: Final = 2000

_CONFIGURATION: Final = problem("the-configuration")


def load_rules(places: Sequence[Path], recheck: Sequence[Path] = ()) -> tuple[Rule, ...]:
    """The built-in rules and those in `places`, by id; or an error that lists their faults.

    Built-in rules are trusted and come without their tests, but for those under `recheck`.
    """
    rules = {rule.path: rule for rule in _trusted_rules()}
    own = {os.path.realpath(path): path for path in rules} if places or recheck else {}
    found = (path for place in [*places, *recheck] for path in _rule_files(place))
    files = {os.path.realpath(path): path for path in found}
    errors: list[Message] = []
    for real, path in files.items():
        rules.pop(own.get(real, path), None)
        rule, faults = _read_checked(path, builtin=real in own)
        rules |= {path: rule} if rule else {}
        errors += faults
        if len(errors) >= MAX_FAULTS:
            break
    if files and len(errors) < MAX_FAULTS:
        among = islice(faults_among(list(rules.values()), reserved=[BUDGET_ID]), MAX_FAULTS)
        errors += [line for rule, fault in among for line in located(rule.path, [fault])]
    if len(errors) >= MAX_FAULTS:
        errors[MAX_FAULTS:] = [problem("first-faults", most=MAX_FAULTS)]
    if errors:
        raise ConfigError(problem("the-rules"), "rules-invalid", faults=Joined(errors, "\n  "))
    ordered = sorted(rules.values(), key=lambda rule: rule.id)
    symptoms = symptoms_by_cause(ordered)
    return tuple(replace(rule, explains=symptoms[rule.id]) for rule in ordered)


def _builtin_files() -> list[Path]:
    files = sorted(bundled("rules").glob("*/*.yaml"))
    if not files:
        raise ConfigError(bundled("rules"), "rules-not-installed")
    return files


@cache
def _trusted_rules() -> tuple[Rule, ...]:
    # `tests` comes last in a built-in rule, and parsing it would slow every start.
    heads = {path: path.read_bytes().partition(b"\ntests:")[0] for path in _builtin_files()}
    return tuple(
        Rule(msgspec.convert(parse_builtin(head), RuleFile), path, builtin=True)
        for path, head in heads.items()
    )


def _rule_files(place: Path) -> list[Path]:
    try:
        if place.is_file():
            return [place]
        if not place.is_dir():
            raise ConfigError(place, "rule-folder-missing")
        files = list(islice(_visible_yaml(place), MAX_RULE_FILES + 1))
    except OSError as error:
        _refuse_unreadable(error)
    if len(files) > MAX_RULE_FILES:
        raise ConfigError(place, "rule-folder-too-full", most=MAX_RULE_FILES)
    if not files:
        raise ConfigError(place, "rule-folder-empty")
    return sorted(files)


def _visible_yaml(root: Path) -> Iterator[Path]:
    """The YAML files under a folder. One that cannot be searched is an error, not a pass."""
    for parent, folders, files in os.walk(root, onerror=_refuse_unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in folders):
            if not path.resolve().is_relative_to(root.resolve()):
                raise ConfigError(path, "rule-folder-link")
        for name in files:
            if name.lower().endswith((".yaml", ".yml")) and not name.startswith("."):
                yield Path(parent, name)


def _refuse_unreadable(error: OSError) -> NoReturn:
    raise ConfigError(error.filename, "unreadable", reason=error.strerror) from error


def _read_checked(path: Path, builtin: bool) -> tuple[Rule | None, list[Message]]:
    """The rule in a file, unless its faults prevent reading it, and those faults."""
    try:
        document = read_yaml(path)
    except ConfigError as error:
        return None, [problem("at", source=error.source, problem=error.problem)]
    try:
        rule, faults = Rule(convert(document, RuleFile), path, builtin), []
    except DocumentError as error:
        faults = list(error.faults)
        # An unknown key does not stop the other checks, so that one run lists every fault.
        known = RuleFile.__struct_fields__
        if len(faults) >= MAX_FAULTS or any(not f.keys or f.keys[0] in known for f in faults):
            return None, located(path, faults)
        rest = {key: value for key, value in document.items() if key in known}
        rule = Rule(convert(rest, RuleFile), path, builtin)
    return rule, located(path, [*faults, *rule_faults(rule)])


def select_rules(settings: Settings) -> tuple[Rule, ...]:
    """The rules and budgets to run, with the parameters and severities of the settings."""
    rules = load_rules(settings.rule_dirs)
    families = {rule.id: rule.family for rule in rules} | {BUDGET_ID: BUDGET_ID}
    for id_ in [*settings.params, *settings.severities]:
        if id_ not in families:
            raise ConfigError(_CONFIGURATION, _unknown(id_, list(families)))
    _expand(list(dict.fromkeys(one.rule for one in settings.waivers)), families, "waiver")
    wanted = _expand(settings.select, families, "--select") if settings.select else set(families)
    ignored = _expand(settings.ignore, families, "--ignore")
    # A budget was asked for by name, so only --ignore takes it away.
    kept = (wanted | {BUDGET_ID}) - ignored
    budgets = [budget_rule(budget) for budget in dict.fromkeys(settings.budgets)]
    configured = [_configure(rule, settings) for rule in (*rules, *budgets)]
    chosen = tuple(rule for rule in configured if rule.id in kept)
    if not chosen:
        raise ConfigError(problem("the-selection"), "no-rule-left")
    return chosen


def builtin_rule(id_: str, settings: Settings) -> Rule:
    """A built-in rule with the parameters and severity of the settings, selected or not."""
    return _configure(next(rule for rule in _trusted_rules() if rule.id == id_), settings)


def _expand(patterns: Sequence[str], families: dict[str, str], option: str) -> set[str]:
    """The ids that these patterns name: ids, globs or families, with commas between several."""
    chosen: set[str] = set()
    for pattern in (part.strip() for given in patterns for part in given.split(",")):
        ids = _named(pattern, families)
        if not ids:
            raise ConfigError(option, _unknown(pattern, list(families)))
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
        if name not in (*rule.params, *rule.file.retired_params):
            hint = suggestion(name, rule.params)
            raise ConfigError(_CONFIGURATION, "unknown-parameter", id=rule.id, name=name, hint=hint)
    params = {name: value for name, value in params.items() if name in rule.params}
    return replace(rule, param_overrides=params, severity_override=settings.severities.get(rule.id))


def retired_notes(rules: Sequence[Rule], settings: Settings) -> Iterator[Note]:
    """A note for each parameter that the configuration sets, and that its rule no longer has."""
    for rule in rules:
        for name in settings.params.get(rule.id, {}):
            if name not in rule.params:
                yield Note("parameter-retired", {"rule": rule.id, "name": name})


def _unknown(id_: str, known: list[str]) -> Message:
    return problem("unknown-rule", id=id_, hint=suggestion(id_, known))
