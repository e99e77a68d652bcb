"""Reads a user's YAML file within limits, and finds the lines of its faults."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

import yaml

from advisor.support.documents import Fault, KeyPath
from advisor.support.errors import ConfigError, problem
from advisor.support.messages import Message

MAX_YAML_BYTES: Final = 1 << 20
MAX_YAML_DEPTH: Final = 32
MAX_YAML_VALUES: Final = 100_000
"""Counted with every alias expanded."""

_Loader: Final = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read_yaml(path: Path) -> Any:
    """The document in a user's file, which is refused quickly where it is past a limit."""
    try:
        if not path.is_file():
            raise ConfigError(path, "yaml-not-a-file")
        if path.stat().st_size > MAX_YAML_BYTES:
            raise ConfigError(path, "yaml-too-large")
        content = path.read_bytes()  # YAML defines its own encodings, so none is guessed
        _check_structure(path, content)
        _check_keys(path, _nodes(content))
        return yaml.load(content, _Loader)
    except OSError as error:
        raise ConfigError(path, "unreadable", reason=error.strerror) from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ConfigError(f"{path}:{line}", "yaml-syntax", reason=error.problem) from error
    except (yaml.YAMLError, ValueError, LookupError, AttributeError, OverflowError) as error:
        # PyYAML lets a badly typed scalar, such as the date 2026-13-01, out as a built-in error.
        raise ConfigError(path, "yaml-value", reason=str(error).splitlines()[0]) from error


def located(path: Path, faults: Iterable[Fault]) -> list[Message]:
    """Each fault as `file:line: message`."""
    return [problem("at", source=place_of(path, one.keys), problem=one.message) for one in faults]


def place_of(path: Path, keys: KeyPath) -> str:
    """`file:line` of the deepest of these keys that the file has."""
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
    return f"{path}:{line + 1}"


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
            raise ConfigError(path, "yaml-too-deep", most=MAX_YAML_DEPTH)
        if values > MAX_YAML_VALUES:
            raise ConfigError(path, "yaml-too-many-values", most=MAX_YAML_VALUES)
        if characters > MAX_YAML_BYTES:
            raise ConfigError(path, "yaml-too-much-text")


def _check_keys(path: Path, node: yaml.Node | None) -> None:
    """Refuses a key that is given twice, of which YAML would silently keep the last."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            _check_keys(path, item)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            where = f"{path}:{key.start_mark.line + 1}"
            if not isinstance(key, yaml.ScalarNode):
                raise ConfigError(where, "yaml-complex-key")
            if key.value in seen:
                raise ConfigError(where, "yaml-repeated-key", name=key.value)
            seen.add(key.value)
            _check_keys(path, value)


@lru_cache(maxsize=1)
def _nodes(content: bytes) -> Any:
    return yaml.compose(content, _Loader)
