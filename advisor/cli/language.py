"""The language of help and usage errors, which is needed before the command line is parsed."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from advisor.support.errors import ConfigError
from advisor.support.messages import Lang

_MOST_EXTENDED: Final = 100


def early_language(words: Sequence[str]) -> Lang:
    """That of --lang, or else of the configuration. Loading the settings would make help slow."""
    if lang := _known(_value_of("--lang", words)):
        return lang
    with suppress(ConfigError, OSError):  # a run reports what is wrong with the configuration
        given = _value_of("--config", words)
        path = Path(given) if given else _nearest_file()
        for _ in range(_MOST_EXTENDED):
            table = _our_table(path) if path else {}
            if not path or "lang" in table or not isinstance(table.get("extend"), str):
                return _known(table.get("lang")) or "en"
            path = path.parent / table["extend"]
    return "en"


def _value_of(option: str, words: Sequence[str]) -> str | None:
    """The option's last value, among the words before `--`."""
    value, rest = None, iter(words)
    for word in rest:
        name, equals, attached = word.partition("=")
        if word == "--":
            break
        if name == option:
            value = attached if equals else next(rest, None)
    return value


def _known(value: object) -> Lang | None:
    return "zh" if value == "zh" else "en" if value == "en" else None


def _nearest_file() -> Path | None:
    for folder in (Path.cwd(), *Path.cwd().parents):
        own, shared = folder / "advisor.toml", folder / "pyproject.toml"
        if own.exists():
            return own
        with suppress(ConfigError):  # another project's file may be broken
            if _our_table(shared):
                return shared
    return None


def _our_table(path: Path) -> dict[str, Any]:
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return {}
    from advisor.support.toml_files import parse_toml

    document = parse_toml(path)
    if path.name != "pyproject.toml" and list(document) != ["tool"]:
        return document
    tools = document.get("tool")
    table = tools.get("advisor") if isinstance(tools, dict) else None
    return table if isinstance(table, dict) else {}
