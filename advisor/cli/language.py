"""The language of help and usage errors, which is needed before the command line is parsed."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from advisor.support.config_files import MAX_FILES, nearest_file, our_table
from advisor.support.errors import ConfigError
from advisor.support.messages import Lang

_KEYS: Final = ("lang", "extend")


def early_language(words: Sequence[str]) -> Lang:
    """That of --lang, or else of the configuration. Loading the settings would make help slow."""
    if lang := _known(_value_of("--lang", words)):
        return lang
    with suppress(ConfigError):  # a run reports what is wrong with the configuration
        given = _value_of("--config", words)
        path = Path(given) if given else nearest_file(_KEYS)
        for _ in range(MAX_FILES):
            # What is read from a pipe is gone.
            table = our_table(path, _KEYS) if path and os.path.isfile(path) else None  # noqa: PTH113
            if not (path and isinstance(table, dict)):
                break
            if "lang" in table or not isinstance(table.get("extend"), str):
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
