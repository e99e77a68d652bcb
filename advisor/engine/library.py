"""Reads the built-in rules and the user's."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Final, NoReturn

from advisor.engine.budgets import BUDGET_ID
from advisor.engine.rule import Rule
from advisor.engine.validation import rule_problems, set_problems
from advisor.support.documents import (
    MAX_PROBLEMS,
    Problem,
    line_of,
    load_untrusted,
    parse_builtin,
    schema_problems,
)
from advisor.support.errors import ConfigError
from advisor.support.resources import bundled

MAX_RULE_FILES: Final = 2000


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
