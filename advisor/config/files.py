"""Finds configuration files, reads them and follows `extend`."""

import os
import re
import sys
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from advisor.config.document import document_problems, settings_fields, spelled_as_json
from advisor.config.near_misses import misspelt_table
from advisor.support.documents import KeyPath, Problem, dotted
from advisor.support.errors import ConfigError
from advisor.support.text import printable

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MAX_BYTES: Final = 1 << 20
MAX_FILES: Final = 100
"""In one chain of `extend`."""
_TABLE: Final = ("tool", "advisor")
_NAMES_TABLE: Final = re.compile(r"^(?:\[*tools?\.|\[+)advis[eo]r\b", re.MULTILINE | re.IGNORECASE)
"""In a text without blanks and quotes."""
_DEEP_KEY: Final = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){32}""")
"""Parsing a dotted key takes time and memory by the square of its parts."""
_PROBLEMS_SHOWN: Final = 10
_SEARCH_BYTES: Final = 1 << 20
"""How much text may be parsed again to find the lines of a file's problems."""


@dataclass(frozen=True)
class _File:
    path: Path
    text: str
    prefix: KeyPath
    """The keys that lead to our table."""
    table: Any

    def error(self, problems: Sequence[Problem]) -> ConfigError:
        finder = _LineFinder(self.text)
        located = sorted(
            (finder.line_of((*self.prefix, *problem.keys)) or 0, printable(problem.text))
            for problem in problems[:_PROBLEMS_SHOWN]
        )
        (where, cause), *others = (
            (printable(f"{self.path}:{line}" if line else str(self.path)), text)
            for line, text in located
        )
        return ConfigError(where, "\n".join([cause, *(": ".join(other) for other in others)]))


def nearest_file() -> Path | None:
    """From the working directory upwards. A pyproject.toml counts only if it has our table."""
    try:
        here = Path.cwd()
    except OSError as error:
        raise ConfigError("the working directory", "is gone", "Change to another.") from error
    for folder in (here, *here.parents):
        own, shared = (
            Path(os.path.relpath(folder / name)) for name in ("advisor.toml", "pyproject.toml")
        )
        if os.path.lexists(own):
            return own
        if os.path.isfile(shared) and _has_table(shared):  # noqa: PTH113 (it never raises)
            return shared
    return None


def read_with_parents(path: Path, heirs: tuple[str, ...] = ()) -> dict[Path, dict[str, Any]]:
    """The Settings fields of the files that `path` extends, and last its own."""
    file = _read(path)
    document = file.table
    if problems := document_problems(document):
        raise file.error(problems)
    own = settings_fields(document, path.parent)
    if "extend" not in document:
        return {path: own}
    parent = path.parent / document["extend"]
    heirs = (*heirs, os.path.realpath(path))
    if not os.path.isfile(parent):  # noqa: PTH113 (it never raises)
        raise file.error([Problem(("extend",), f"`extend` names {parent}, which is not a file")])
    if os.path.realpath(parent) in heirs:
        raise file.error([Problem(("extend",), f"`extend` leads in a circle back to {parent}")])
    if len(heirs) >= MAX_FILES:
        raise file.error([Problem(("extend",), f"`extend` chains more than {MAX_FILES} files")])
    return {**read_with_parents(parent, heirs), path: own}


def _has_table(path: Path) -> bool:
    """Or one that was meant to be ours, which reading then reports."""
    try:
        document = _parse(path, _text_of(path))
    except ConfigError:
        # Another project's broken file must not stop us; one that may hold a gate must.
        content = _bytes_of(path)
        bare = content.translate(None, b" \t\"'\0").decode("ascii", errors="ignore")
        return len(content) > MAX_BYTES or bool(_NAMES_TABLE.search(bare))
    return _holds(document, _TABLE) or bool(misspelt_table(document))


def _read(path: Path) -> _File:
    text = _text_of(path)
    document = _parse(path, text)
    shared = path.name == "pyproject.toml" or list(document) == ["tool"]
    if shared and (keys := misspelt_table(document)):
        problem = Problem(keys, f"[{dotted(keys)}] is not read; did you mean [tool.advisor]?")
        raise _File(path, text, (), document).error([problem])
    if _holds(document, _TABLE) and shared:
        return _File(path, text, _TABLE, document["tool"]["advisor"])
    if path.name == "pyproject.toml":
        raise ConfigError(path, "has no [tool.advisor] table", "Add one, or use advisor.toml.")
    return _File(path, text, (), document)


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ConfigError(path, f"cannot be read ({error.strerror})", "Check the path.") from error


def _text_of(path: Path) -> str:
    content = _bytes_of(path)
    if len(content) > MAX_BYTES:
        raise ConfigError(path, "is larger than 1 MiB", "Split it, and join it with `extend`.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ConfigError(path, "is not UTF-8, as TOML must be", "Save it as UTF-8.") from error


def _parse(path: Path, text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise ConfigError(path, "is nested too deeply", "Flatten it.")
    try:
        document: dict[str, Any] = spelled_as_json(tomllib.loads(text))
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        where = f"{path}:{line[1]}" if line else path
        raise ConfigError(where, f"is not valid TOML: {error}") from error
    except RecursionError as error:
        raise ConfigError(path, "is nested too deeply", "Flatten it.") from error
    return document


def _holds(document: Any, keys: KeyPath) -> bool:
    try:
        for key in keys:
            document = document[key]
    except (LookupError, TypeError):
        return False
    return True


class _LineFinder:
    """TOML parsers keep no positions, so this seeks the shortest start of the file with a key."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._allowance = _SEARCH_BYTES

    def line_of(self, keys: KeyPath) -> int | None:
        count = len(self._lines)
        found = bisect_left(range(count), True, key=lambda last: self._reached(keys, last))
        return found + 1 if keys and found < count and self._allowance > 0 else None

    def _reached(self, keys: KeyPath, last: int) -> bool:
        # A value may go on over several lines.
        for end in range(last + 1, len(self._lines) + 1):
            if self._allowance <= 0:
                break
            if end > last + 1 and not re.search(r"[\]}]|\"{3}|'{3}", self._lines[end - 1]):
                continue
            start = "\n".join([*self._lines[:end], ""])
            self._allowance -= len(start)
            with suppress(tomllib.TOMLDecodeError):
                return _holds(tomllib.loads(start), keys)
        return False
