"""Reads a configuration's TOML, within limits."""

import re
import sys
from pathlib import Path
from typing import Any, Final

from advisor.support.errors import ConfigError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

MAX_BYTES: Final = 1 << 20
_DEEP_KEY: Final = re.compile(r"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){32}""")
"""Finds a dotted key of many parts: parsing one takes time and memory by their square."""


def parse_toml(path: Path) -> dict[str, Any]:
    content = first_bytes(path)
    if len(content) > MAX_BYTES:
        raise ConfigError(path, "config-too-large")
    try:
        text = content.decode("utf-8-sig")  # TOML has no other encoding
        if _DEEP_KEY.search(text):
            raise ConfigError(path, "config-too-deep")
        document: dict[str, Any] = tomllib.loads(text)
    except UnicodeDecodeError as error:
        raise ConfigError(path, "config-not-utf-8") from error
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        place = f"{path}:{line[1]}" if line else path
        raise ConfigError(place, "config-syntax", reason=str(error)) from error
    except RecursionError as error:
        raise ConfigError(path, "config-too-deep") from error
    return document


def first_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ConfigError(path, "unreadable", reason=error.strerror) from error
