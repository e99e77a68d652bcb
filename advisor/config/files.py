"""The format of a configuration file, and how one is read."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, Final

from msgspec import field, structs

from advisor.config.benchmarks import CaseEntry, benchmarks_of
from advisor.model.settings import CommonSettings, Params, SourceLocation
from advisor.model.severity import Severity
from advisor.support.config_files import our_table
from advisor.support.documents import (
    DocumentError,
    Fault,
    KeyPath,
    NonEmpty,
    Table,
    Version,
    convert,
    dotted,
)
from advisor.support.errors import ConfigError, problem
from advisor.support.messages import Joined

MAX_VALUES: Final = 50_000
MAX_DEPTH: Final = 32

_FAULTS_SHOWN: Final = 10
_PLACE: Final = re.compile(r"(?P<path>.*?)(?::(?P<line>[1-9]\d{0,8}))?", re.DOTALL)


class RuleSettings(Table, frozen=True):
    """What a configuration changes in one rule."""

    severity: Severity | None = None
    """In place of the rule's own grading."""
    params: Params = field(default_factory=dict)


class ConfigFile(CommonSettings, frozen=True):
    """advisor.toml, or [tool.advisor] in pyproject.toml. Paths are relative to the file."""

    version: Version = 1
    """The version of this format."""
    extend: Path | None = None
    """A file whose settings this one builds on."""
    rules: dict[str, RuleSettings] = field(default_factory=dict)
    """Severities and parameters, by rule id."""
    sources: dict[str, NonEmpty] = field(default_factory=dict)
    """An operator glob, to `path` or `path:line`. The first match wins."""
    cases: tuple[CaseEntry, ...] = ()
    """The benchmarks that `advisor run` captures."""


KEYS: Final = ConfigFile.__struct_fields__


def read_file(path: Path) -> dict[str, Any]:
    """The fields of Settings that a file gives, and its `extend`, with the paths made whole."""
    table = our_table(path, KEYS)
    _check_values(path, table)
    try:
        file = convert(_respelt(table), ConfigFile)
        benchmarks = benchmarks_of(file.cases, path.parent)
    except DocumentError as error:
        raise file_error(path, error.faults) from None
    fields = structs.fields(file)
    given = {one.name: getattr(file, one.name) for one in fields if one.encode_name in table}
    given.pop("version", None)
    given.pop("rules", None)
    if given.pop("cases", None) is not None:
        given["benchmarks"] = benchmarks
    if file.source_root:
        given["source_root"] = path.parent / file.source_root
    # These add to earlier layers, so an empty one is the same as none.
    return given | {
        "extend": file.extend and path.parent / file.extend,
        "rule_dirs": tuple(path.parent / folder for folder in file.rule_dirs),
        "cost_files": tuple(path.parent / costs for costs in file.cost_files),
        "sources": {glob: _in_repository(path.parent, to) for glob, to in file.sources.items()},
        "params": {id_: rule.params for id_, rule in file.rules.items() if rule.params},
        "severities": {id_: rule.severity for id_, rule in file.rules.items() if rule.severity},
    }


def file_error(path: Path, faults: Sequence[Fault]) -> ConfigError:
    """An error that lists a file's first faults, one on each line."""
    first, *others = (one.message for one in faults[:_FAULTS_SHOWN])
    lines = [first, *(problem("at", source=str(path), problem=other) for other in others)]
    return ConfigError(path, Joined(lines, "\n"))


def source_location(place: os.PathLike[str] | str) -> SourceLocation:
    """The location that `path` or `path:line` names."""
    parts = _PLACE.fullmatch(os.fspath(place))
    assert parts, "the pattern matches any text"
    return SourceLocation(parts["path"].replace("\\", "/"), int(parts["line"] or 1))


def _in_repository(folder: Path, place: str) -> SourceLocation:
    """The place from the repository's root, with links resolved, as code hosts want it."""
    given = source_location(place)
    folder, here = folder.resolve(), Path.cwd()
    checkouts = (above for above in (folder, *folder.parents) if os.path.lexists(above / ".git"))
    root = next(checkouts, here if folder.is_relative_to(here) else folder)
    path = os.path.relpath(os.path.realpath(folder / given.path), root)
    return SourceLocation(Path(path).as_posix(), given.line)


def _check_values(path: Path, table: Any) -> None:
    """Refuses a table that is past a limit, and texts that can mean nothing."""
    for count, (keys, value) in enumerate(_values(table, ()), 1):
        if count > MAX_VALUES:
            raise ConfigError(path, "config-too-many-values", most=MAX_VALUES)
        if len(keys) > MAX_DEPTH:
            raise ConfigError(path, "config-too-deep")
        if isinstance(value, str) and (not value or "\0" in value):
            raise ConfigError(path, "config-blank-text", key=dotted(keys))


def _values(value: Any, keys: KeyPath) -> Iterator[tuple[KeyPath, Any]]:
    """This value and every value within it, each with its keys."""
    yield keys, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _values(item, (*keys, key))


def _respelt(value: Any, key: str = "") -> Any:
    """The value with the other spellings that version 1 allows turned into the usual ones."""
    match key, value:
        case _, dict():
            return {name: _respelt(item, f"{key}.{name}") for name, item in value.items()}
        case _, list():
            return [_respelt(item, key) for item in value]
        case ".jobs", 0 if value is not False:
            return 1
        case ".jobs" | ".steps", float() if value.is_integer():
            return int(value)
        case ".waivers.expires", str():
            with suppress(ValueError):
                return date.fromisoformat(value)  # such as 20301231
    return value
