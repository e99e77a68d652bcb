"""The format of a configuration file, and how one is found and read."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Final

from msgspec import field, structs

from advisor.config.benchmarks import CaseEntry, benchmarks_of
from advisor.model.settings import CommonSettings, Params, SourceLocation
from advisor.model.severity import Severity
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
from advisor.support.text import squeeze
from advisor.support.toml_files import MAX_BYTES, first_bytes, parse_toml

MAX_VALUES: Final = 50_000
MAX_DEPTH: Final = 32

_FAULTS_SHOWN: Final = 10
_OUR_TABLE: Final = re.compile(r"^(?:\[*tools?\.|\[+)advis[eo]r\b", re.MULTILINE | re.IGNORECASE)
"""Finds our table, or a near miss, in a text without blanks and quotes."""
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


def nearest_file() -> Path | None:
    """The first configuration from the working directory upwards."""
    try:
        here = Path.cwd()
    except OSError as error:
        raise ConfigError(problem("the-working-directory"), "folder-gone") from error
    for folder in (here, *here.parents):
        own, shared = (
            Path(os.path.relpath(folder / name)) for name in ("advisor.toml", "pyproject.toml")
        )
        if os.path.lexists(own):
            return own
        if os.path.isfile(shared) and _is_meant_for_us(shared):  # noqa: PTH113 (it never raises)
            return shared
    return None


def read_file(path: Path) -> dict[str, Any]:
    """The fields of Settings that a file gives, and its `extend`, with the paths made whole."""
    table = _our_table(path)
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


def _our_table(path: Path) -> Any:
    """The whole of a file of our own, or the [tool.advisor] of a shared one."""
    document = parse_toml(path)
    if path.name != "pyproject.toml" and list(document) != ["tool"]:
        return document
    if keys := _misspelt_table(document):
        raise ConfigError(path, "config-misspelt-table", table=dotted(keys))
    if _has_our_table(document):
        return document["tool"]["advisor"]
    if path.name == "pyproject.toml":
        raise ConfigError(path, "config-no-table")
    return document


def _is_meant_for_us(path: Path) -> bool:
    """Whether a pyproject.toml has our table, or a near miss that reading it then reports."""
    try:
        document = parse_toml(path)
    except ConfigError:
        # Another project's broken file must not stop us; one that may hold a gate must.
        content = first_bytes(path)
        bare = content.translate(None, b" \t\"'\0").decode("ascii", errors="ignore")
        return len(content) > MAX_BYTES or bool(_OUR_TABLE.search(bare))
    return _has_our_table(document) or bool(_misspelt_table(document))


def _has_our_table(document: Mapping[str, Any]) -> bool:
    return isinstance(document.get("tool"), dict) and "advisor" in document["tool"]


def _misspelt_table(document: Mapping[str, Any]) -> KeyPath | None:
    """The keys of the first table that was meant to be [tool.advisor]."""
    for keys, table in _tool_tables(document):
        name = squeeze(keys[-1])
        surely = name in ("advisor", "ascendadvisor", "tooladvisor", "toolsadvisor")
        # A name that is only similar may be another tool's: its keys tell.
        likely = _resembles(name, "advisor", "ascendadvisor") and _could_be_ours(table)
        if keys != ("tool", "advisor") and (surely or likely):
            return keys
    return None


def _tool_tables(document: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The tables at the top, and those under `tool` or a key like it."""
    for key, value in document.items():
        yield (key,), value
        if isinstance(value, dict) and _resembles(squeeze(key), "tool"):
            yield from (((key, name), table) for name, table in value.items())


def _could_be_ours(table: Any) -> bool:
    ours = set(map(squeeze, ConfigFile.__struct_fields__))
    return isinstance(table, dict) and (not table or any(squeeze(key) in ours for key in table))


def _resembles(name: str, *known: str) -> bool:
    return bool(get_close_matches(name, known, n=1, cutoff=0.75))
