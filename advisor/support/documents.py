"""Reads YAML, ours and users', and checks users' documents against a JSON Schema."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import yaml

from advisor.support.errors import ConfigError
from advisor.support.resources import SCHEMAS
from advisor.support.text import did_you_mean

if TYPE_CHECKING:
    from jsonschema import ValidationError

MAX_YAML_BYTES: Final = 1 << 20
MAX_YAML_DEPTH: Final = 32
MAX_YAML_VALUES: Final = 100_000
"""Counted with every alias expanded."""
MAX_PROBLEMS: Final = 50
"""The search for faults stops here: each costs a suggestion and a line number."""

_Loader: Final = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

KeyPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Problem:
    """A fault in a document, at the keys that lead to it."""

    keys: KeyPath
    text: str


def load_untrusted(path: Path) -> Any:
    """A user's file, refused quickly where it is past a limit."""
    try:
        if not path.is_file():
            raise ConfigError(path, "is not a file", "Check the path.")
        if path.stat().st_size > MAX_YAML_BYTES:
            raise ConfigError(path, "is larger than 1 MiB", "Split it.")
        content = path.read_bytes()
        _check_structure(path, content)
        _check_keys(path, _nodes(content))
        return yaml.load(content, _Loader)
    except OSError as error:
        raise ConfigError(path, f"cannot be read ({error.strerror})", "Check the path.") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ConfigError(f"{path}:{line}", f"is not valid YAML: {error.problem}") from error
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, OverflowError) as error:
        # PyYAML lets a badly typed scalar, such as the date 2026-13-01, out as a built-in error.
        cause = f"is not valid YAML: {str(error).splitlines()[0]}"
        raise ConfigError(path, cause, "Save it as UTF-8, and quote odd values.") from error


def _check_structure(path: Path, content: bytes) -> None:
    """Measures depth and expanded size on the event stream, before anything is built."""
    sizes: dict[str | None, tuple[int, int]] = {}
    opened: list[tuple[str | None, int, int]] = []
    values = characters = 0
    for event in yaml.parse(content, _Loader):
        if isinstance(event, yaml.AliasEvent):
            # An alias within its own anchor has no size yet, and never ends.
            recursive = any(anchor == event.anchor for anchor, _, _ in opened)
            more, longer = (MAX_YAML_VALUES, 0) if recursive else sizes.get(event.anchor, (0, 0))
            values, characters = values + more, characters + longer
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1, len(event.value)
            values, characters = values + 1, characters + len(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values, characters))
            values += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, characters_before = opened.pop()
            sizes[anchor] = values - values_before, characters - characters_before
        if len(opened) > MAX_YAML_DEPTH:
            raise ConfigError(path, f"is nested more than {MAX_YAML_DEPTH} deep", "Flatten it.")
        if values > MAX_YAML_VALUES or characters > MAX_YAML_BYTES:
            limit = f"{MAX_YAML_VALUES:,} values" if values > MAX_YAML_VALUES else "1 MiB"
            cause = f"holds more than {limit} once its aliases are expanded"
            raise ConfigError(path, cause, "Remove aliases, or split it.")


def _check_keys(path: Path, node: yaml.Node | None) -> None:
    """YAML would silently keep the last of two equal keys."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check_keys(path, item)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            where = f"{path}:{key.start_mark.line + 1}"
            if not isinstance(key, yaml.ScalarNode):
                raise ConfigError(where, "has a list or a mapping for a key", "Quote the text.")
            if key.value in seen:
                raise ConfigError(where, f"the key `{key.value}` is given twice", "Keep one.")
            seen.add(key.value)
            _check_keys(path, value)


@lru_cache(maxsize=1)
def _nodes(content: bytes) -> Any:
    return yaml.compose(content, _Loader)


def line_of(path: Path, keys: KeyPath) -> int:
    """The line of the deepest of these keys that a YAML file has."""
    node = _nodes(path.read_bytes())
    line = 0
    for key in keys:
        if isinstance(node, yaml.MappingNode):
            marker, node = next((p for p in node.value if p[0].value == key), (None, None))
        elif isinstance(node, yaml.SequenceNode) and isinstance(key, int):
            marker = node = node.value[key]
        else:
            break
        line = marker.start_mark.line if marker else line
    return line + 1


@cache
def schema(name: str) -> dict[str, Any]:
    loaded: dict[str, Any] = json.loads((SCHEMAS / f"{name}.schema.json").read_bytes())
    return loaded


def schema_problems(document: Any, name: str) -> list[Problem]:
    """The first ways in which a document breaks `schemas/<name>.schema.json`."""
    from jsonschema import Draft202012Validator  # slow to import, and most runs have no user file

    errors = Draft202012Validator(schema(name)).iter_errors(document)
    try:
        return list(islice((one for error in errors for one in _describe(error)), MAX_PROBLEMS))
    except ValueError:  # Python will not print an integer of thousands of digits
        return [Problem((), "holds a number that is far too large")]


def _describe(error: "ValidationError") -> Iterator[Problem]:
    keys = tuple(error.absolute_path)
    rules: dict[str, Any] = error.schema if isinstance(error.schema, dict) else {}
    if error.validator == "additionalProperties" and isinstance(error.instance, dict):
        known = list(rules.get("properties", ()))
        for key in error.instance:
            if key not in known:
                yield Problem((*keys, key), f"unknown key `{key}`{did_you_mean(str(key), known)}")
    else:
        message = error.message if len(error.message) < 200 else f"...{error.message[-120:]}"
        yield Problem(keys, f"`{dotted(keys)}`: {message}" if keys else message)


def dotted(keys: Sequence[str | int]) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")
