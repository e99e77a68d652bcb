"""Tables of a pyproject.toml that were meant to be [tool.advisor]."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, Final

from advisor.support.documents import schema

_NAMES: Final = ("advisor", "ascendadvisor", "tooladvisor", "toolsadvisor")
_SIMILAR: Final = 0.75


def misspelt_table(document: Mapping[str, Any]) -> tuple[str, ...] | None:
    """The keys of the first. A name that is only similar may be another tool's: its keys tell."""
    for keys, table in _tables(document):
        name = _plain(keys[-1])
        if keys != ("tool", "advisor") and (
            name in _NAMES or (_resembles(name, *_NAMES[:2]) and _could_be_ours(table))
        ):
            return keys
    return None


def _tables(document: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in document.items():
        yield (key,), value
        if isinstance(value, dict) and _resembles(_plain(key), "tool"):
            yield from (((key, name), table) for name, table in value.items())


def _could_be_ours(table: Any) -> bool:
    ours = {_plain(key) for key in schema("config")["properties"]}
    return isinstance(table, dict) and (not table or any(_plain(key) in ours for key in table))


def _resembles(name: str, *known: str) -> bool:
    return bool(get_close_matches(name, known, n=1, cutoff=_SIMILAR))


def _plain(key: str) -> str:
    return re.sub(r"[\W_]", "", key).lower()
