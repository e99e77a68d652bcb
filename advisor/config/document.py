"""Checks a parsed configuration, and turns it into fields of Settings."""

import math
import os
import re
from collections.abc import Iterator, Mapping
from datetime import date, datetime, time
from pathlib import Path
from typing import Any, Final

from advisor.catalog.metrics import compile_over, scopes
from advisor.catalog.thresholds import threshold_problem
from advisor.model.settings import Budget, SourceLocation, Waiver
from advisor.support.documents import KeyPath, Problem, dotted, schema_problems
from advisor.support.text import did_you_mean

VERSION: Final = 1
MAX_VALUES: Final = 50_000
_MOST_ENTRIES: Final = {"budgets": 1000, "waivers": 5000}
_LINE: Final = re.compile(r"(?P<path>.*?)(?::(?P<line>[1-9]\d{0,8}))?", re.DOTALL)


def spelled_as_json(value: Any) -> Any:
    """Dates as text and tuples as lists, which is how the schema knows them."""
    if isinstance(value, Mapping):
        return {key: spelled_as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [spelled_as_json(item) for item in value]
    if isinstance(value, datetime):
        value = value.date()
    return value.isoformat() if isinstance(value, date | time) else value


def document_problems(document: Any) -> list[Problem]:
    version = document.get("version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > VERSION:
        # Its other keys may mean something that this release does not know.
        text = f"`version` is {version}, and this release reads version {VERSION}. Upgrade advisor"
        return [Problem(("version",), text)]
    return (
        _past_limits(document)
        or schema_problems(document, "config")
        or [
            *_not_finite(document, ()),
            *_threshold_problems(document.get("thresholds", {})),
            *_budget_problems(document.get("budgets", ())),
            *_waiver_problems(document.get("waivers", ())),
        ]
    )


def too_many(name: str, entries: Any) -> Problem | None:
    most = _MOST_ENTRIES[name]
    if isinstance(entries, list | tuple) and len(entries) > most:
        return Problem((name,), f"has more than {most:,} {name}. Join some with a glob")
    return None


def _past_limits(document: Any) -> list[Problem]:
    """Before the schema, which takes its time over each value."""
    lists = _MOST_ENTRIES if isinstance(document, dict) else {}
    found = [problem for name in lists if (problem := too_many(name, document.get(name)))]
    if not found and _count(document) > MAX_VALUES:
        return [Problem((), f"holds more than {MAX_VALUES:,} values. Join some with a glob")]
    return found


def _count(value: Any) -> int:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_count, items))


def _not_finite(value: Any, keys: KeyPath) -> Iterator[Problem]:
    """TOML has `nan` and `inf`, which would pass every threshold in silence."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _not_finite(item, (*keys, key))
    elif isinstance(value, float) and not math.isfinite(value):
        yield Problem(keys, f"`{dotted(keys)}`: {value} is not a finite number")


def _threshold_problems(given: Mapping[str, float]) -> Iterator[Problem]:
    for name, value in given.items():
        if fault := threshold_problem(name, value):
            yield Problem(("thresholds", name), str(fault))


def _budget_problems(budgets: list[dict[str, str]]) -> Iterator[Problem]:
    for index, budget in enumerate(budgets):
        from advisor.expr import ExpressionError

        scope = budget.get("scope", Budget.scope)
        if scope not in scopes():
            text = f"`{scope}` is not a scope{did_you_mean(scope, scopes())}"
            yield Problem(("budgets", index, "scope"), text)
            continue
        try:
            compile_over(scope, budget["limit"], "flag")
        except ExpressionError as error:
            yield Problem(("budgets", index, "limit"), f"budget `{budget['limit']}`: {error}")


def _waiver_problems(waivers: list[dict[str, str]]) -> Iterator[Problem]:
    for index, waiver in enumerate(waivers):
        keys = ("waivers", index)
        if not waiver["reason"].strip():
            yield Problem((*keys, "reason"), f"the waiver of `{waiver['rule']}` needs a reason")
        try:
            _waiver(waiver)
        except ValueError:
            text = f"`expires`: {waiver['expires']} is not a date such as 2030-12-31"
            yield Problem((*keys, "expires"), text)


def settings_fields(document: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Of a document without problems, whose paths are relative to `folder`."""
    found: dict[str, Any] = {}
    for key, value in document.items():
        match key:
            case "version" | "extend":
                pass
            case "rule-dirs" | "cost-files":
                found[key.replace("-", "_")] = tuple(folder / path for path in value)
            case "rules":
                found["params"] = _of_rules(value, "params")
                found["severities"] = _of_rules(value, "severity")
            case "budgets":
                found[key] = tuple(Budget(**budget) for budget in value)
            case "waivers":
                found[key] = tuple(map(_waiver, value))
            case "sources":
                found[key] = {glob: _in_repository(folder, place) for glob, place in value.items()}
            case "steps":
                found[key] = tuple(map(int, value))  # the schema takes 2.0 for an integer
            case "jobs":
                found[key] = max(int(value), 1)  # a file may say 0
            case _:
                found[key.replace("-", "_")] = tuple(value) if isinstance(value, list) else value
    return found


def source_location(place: str) -> SourceLocation:
    """From `path` or `path:line`."""
    parts = _LINE.fullmatch(place)
    assert parts, "the pattern matches any text"
    return SourceLocation(parts["path"].replace("\\", "/"), int(parts["line"] or 1))


def _of_rules(rules: Mapping[str, Mapping[str, Any]], key: str) -> dict[str, Any]:
    return {id_: entry[key] for id_, entry in rules.items() if key in entry}


def _waiver(entry: Mapping[str, Any]) -> Waiver:
    expires = date.fromisoformat(entry["expires"]) if "expires" in entry else None
    return Waiver(**{**entry, "expires": expires})


def _in_repository(folder: Path, place: str) -> SourceLocation:
    """Code hosts want a path from the repository's root, with links resolved."""
    given = source_location(place)
    folder, here = folder.resolve(), Path.cwd()
    checkouts = (above for above in (folder, *folder.parents) if os.path.lexists(above / ".git"))
    root = next(checkouts, here if folder.is_relative_to(here) else folder)
    path = os.path.relpath(os.path.realpath(folder / given.path), root)
    return SourceLocation(Path(path).as_posix(), given.line)
