"""Finds a configuration file, and our table in it. It is light enough for --help.

`known` are keys of our table, by which one with a misspelt name is recognised.
"""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Final

from advisor.support.errors import ConfigError, problem
from advisor.support.text import printable, squeeze
from advisor.support.toml_files import MAX_BYTES, first_bytes, parse_toml

MAX_FILES: Final = 100
"""In one chain of `extend`."""

_OUR_TABLE: Final = re.compile(r"^(?:\[*tools?\.|\[+)advis[eo]r\b", re.MULTILINE | re.IGNORECASE)
"""Finds our table, or a near miss, in a text without blanks and quotes."""


def nearest_file(known: Collection[str]) -> Path | None:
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
        if os.path.isfile(shared) and _is_meant_for_us(shared, known):  # noqa: PTH113 (no error)
            return shared
    return None


def our_table(path: Path, known: Collection[str]) -> Any:
    """The whole of a file of our own, or the [tool.advisor] of a shared one."""
    document = parse_toml(path)
    if path.name != "pyproject.toml" and list(document) != ["tool"]:
        return document
    if keys := _misspelt_table(document, known):
        raise ConfigError(path, "config-misspelt-table", table=printable(".".join(keys)))
    if _has_our_table(document):
        return document["tool"]["advisor"]
    if path.name == "pyproject.toml":
        raise ConfigError(path, "config-no-table")
    return document


def _is_meant_for_us(path: Path, known: Collection[str]) -> bool:
    """Whether a pyproject.toml has our table, or a near miss that reading it then reports."""
    try:
        document = parse_toml(path)
    except ConfigError:
        # Another project's broken file must not stop us; one that may hold a gate must.
        content = first_bytes(path)
        bare = content.translate(None, b" \t\"'\0").decode("ascii", errors="ignore")
        return len(content) > MAX_BYTES or bool(_OUR_TABLE.search(bare))
    return _has_our_table(document) or bool(_misspelt_table(document, known))


def _has_our_table(document: Mapping[str, Any]) -> bool:
    return isinstance(document.get("tool"), dict) and "advisor" in document["tool"]


def _misspelt_table(document: Mapping[str, Any], known: Collection[str]) -> tuple[str, ...] | None:
    """The keys of the first table that was meant to be [tool.advisor]."""
    for keys, table in _tool_tables(document):
        name = squeeze(keys[-1])
        surely = name in ("advisor", "ascendadvisor", "tooladvisor", "toolsadvisor")
        # A name that is only similar may be another tool's: its keys tell.
        likely = _resembles(name, "advisor", "ascendadvisor") and _could_be_ours(table, known)
        if keys != ("tool", "advisor") and (surely or likely):
            return keys
    return None


def _tool_tables(document: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The tables at the top, and those under `tool` or a key like it."""
    for key, value in document.items():
        yield (key,), value
        if isinstance(value, dict) and _resembles(squeeze(key), "tool"):
            yield from (((key, name), table) for name, table in value.items())


def _could_be_ours(table: Any, known: Collection[str]) -> bool:
    ours = set(map(squeeze, known))
    return isinstance(table, dict) and (not table or any(squeeze(key) in ours for key in table))


def _resembles(name: str, *known: str) -> bool:
    return bool(get_close_matches(name, known, n=1, cutoff=0.75))
