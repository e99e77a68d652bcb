"""Checks the options that flags and the Python API give, and lays them over those of files."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, fields
from numbers import Integral
from pathlib import Path
from typing import Any, Final, get_args

from advisor.config.document import (
    document_problems,
    settings_fields,
    source_location,
    spelled_as_json,
    too_many,
)
from advisor.model.settings import Budget, Runs, Settings, SourceLocation, Waiver
from advisor.model.severity import SEVERITIES
from advisor.support.errors import ConfigError
from advisor.support.messages import Lang
from advisor.support.text import did_you_mean

_CHOICES: Final = {"fail_on": SEVERITIES[:0:-1], "lang": get_args(Lang), "runs": get_args(Runs)}
_PATH_LISTS: Final = ("rule_dirs", "cost_files")
_TEXT_LISTS: Final = ("ops", "exclude_ops", "select", "ignore")
_TABLES: Final = ("chip", "params", "severities", "thresholds", "matches", "sources")
_ORIGIN: Final = ("config_files", "overridden")
_NEVER_EMPTY: Final = ("ops", "select", "soc")
"""Left empty by mistake, these would make the gate see less."""
_ADDED_UP: Final = ("ignore", "rule_dirs", "cost_files", "budgets", "waivers")


def checked_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """In the types of Settings. An option that is None was not given."""
    known = [field.name for field in fields(Settings) if field.name not in _ORIGIN]
    for name in options:
        if name not in known:
            cause = f"is not an option{did_you_mean(name, known)}"
            raise ConfigError(name, cause, f"The options are {', '.join(known)}.")
    return {name: _checked(name, value) for name, value in options.items() if value is not None}


def checked_path(name: str, value: Any) -> Path:
    _require(name, value, isinstance(value, str | os.PathLike), "a path")
    _refuse_empty(name, os.fspath(value))
    return Path(value)


def layered(layers: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Later layers win, but for the lists that add up and the tables that merge."""
    merged: dict[str, Any] = {}
    for layer in layers:
        # Asking for a rule by name beats an earlier layer that ignores it.
        asked = layer.get("select", ())
        merged["ignore"] = tuple(id_ for id_ in merged.get("ignore", ()) if id_ not in asked)
        for name, value in layer.items():
            if name in _ADDED_UP:
                value = tuple(dict.fromkeys((*merged.get(name, ()), *value)))
            elif name in _TABLES:
                value = _merged(merged.get(name, {}), value)
            merged[name] = value
    if problem := too_many("waivers", merged.get("waivers")):
        raise ConfigError("the configuration", problem.text)
    return merged


def _merged(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """The later keys come first, since the first glob that matches wins."""
    both = {
        key: _merged(earlier.get(key, {}), value) if isinstance(value, Mapping) else value
        for key, value in later.items()
    }
    return both | {key: value for key, value in earlier.items() if key not in later}


def _checked(name: str, value: Any) -> Any:
    if name in _CHOICES:
        _require(name, value, value in _CHOICES[name], f"one of {', '.join(_CHOICES[name])}")
    elif name in _TEXT_LISTS:
        texts = _items(name, value, str, "text")
        _refuse_empty(name, *(texts if name in _NEVER_EMPTY else ()))
        return texts
    elif name in _PATH_LISTS:
        paths = _items(name, value, (str, os.PathLike), "a path")
        return tuple(checked_path(name, path) for path in paths)
    elif name == "steps":
        return tuple(map(int, _items(name, value, Integral, "a whole number")))
    elif name in ("budgets", "waivers"):
        return _entries(name, value)
    elif name in _TABLES:
        return _table(name, value)
    elif name == "jobs":
        _require(name, value, type(value) is int and value >= 1, "a whole number, 1 or more")
    elif name == "allow_incomplete":
        _require(name, value, isinstance(value, bool), "True or False")
    else:
        _require(name, value, isinstance(value, str), "text")
        _refuse_empty(name, *([value] if name in _NEVER_EMPTY else ()))
    return value


def _require(name: str, value: object, holds: bool, expected: str) -> None:
    if not holds:
        raise ConfigError(name, f"{value!r} is not {expected}")


def _refuse_empty(name: str, *values: object) -> None:
    if "" in values:
        raise ConfigError(name, "is empty", "Is a variable not set?")


def _items(name: str, value: Any, kind: Any, expected: str) -> tuple[Any, ...]:
    """A lone value is a list of one, so that a string never falls apart into its letters."""
    lone = isinstance(value, (kind, str)) or not isinstance(value, Iterable)
    items = (value,) if lone else tuple(value)
    for item in items:
        _require(name, item, isinstance(item, kind), expected)
    return items


def _entries(name: str, value: Any) -> Sequence[Budget | Waiver]:
    kind = Budget if name == "budgets" else Waiver
    items = _items(name, value, (kind, Mapping), f"a {kind.__name__} or a dict of its fields")
    given = (item if isinstance(item, Mapping) else asdict(item) for item in items)
    entries = [{key: part for key, part in entry.items() if part is not None} for entry in given]
    checked: Sequence[Budget | Waiver] = _as_in_a_file(name, name, entries) if entries else ()
    return checked


def _table(name: str, value: Any) -> Any:
    _require(name, value, isinstance(value, Mapping), "a dict")
    _items(name, list(value), str, "text")
    if not value:
        return {}
    if name == "sources":
        places = _items(name, value.values(), (str, os.PathLike, SourceLocation), "a path")
        _refuse_empty(name, *places)
        found = (p if isinstance(p, SourceLocation) else source_location(str(p)) for p in places)
        return dict(zip(value, found, strict=True))
    if name in ("params", "severities"):
        key = "severity" if name == "severities" else name
        return _as_in_a_file(name, "rules", {id_: {key: entry} for id_, entry in value.items()})
    return _as_in_a_file(name, name, value)


def _as_in_a_file(name: str, key: str, value: Any) -> Any:
    """Structured options are held to the schema that files are held to."""
    document = {key: spelled_as_json(value)}
    if problems := document_problems(document):
        raise ConfigError(name, "; ".join(problem.text for problem in problems))
    return settings_fields(document, Path())[name]
