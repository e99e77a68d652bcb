"""One module for each output format. They format a Result and compute nothing."""

from __future__ import annotations

import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Final

from advisor.support.errors import ConfigError
from advisor.support.text import inert, inert_json, inert_markup, inert_tags

if TYPE_CHECKING:
    from advisor.model.result import Result

# Each format, and how it keeps a CI runner from obeying users' text when it is printed.
_INERT: Final = {
    "text": inert,
    "markdown": inert,
    "html": inert_markup,
    "json": inert_json,
    "sarif": inert_json,
    "junit": inert_markup,
    "gitlab": inert_json,
    "github": inert_tags,
}
FORMATS: Final = tuple(_INERT)

_MODULES: Final = {"text": "terminal.report", "markdown": "markdown", "html": "html.page"}

# The first match decides.
_FILE_NAMES: Final = {
    r"\.sarif(\.json)?$": "sarif",
    r"code[-_]?(quality|climate).*\.json$": "gitlab",
    r"\.json$": "json",
    r"\.(md|markdown)$": "markdown",
    r"\.html?$": "html",
    r"\.xml$": "junit",
    r"\.txt$": "text",
}


def render(result: Result, format: str, *, width: int = 80, color: bool = False) -> str:
    """The report in one of `FORMATS`. Only `text` has a width and colour."""
    if format not in FORMATS:
        raise ConfigError(format, "report-format", formats=", ".join(FORMATS))
    # Imported on demand: a run should not pay for the libraries of formats that it does not write.
    module = import_module(f"{__name__}.{_MODULES.get(format, f'ci.{format}')}")
    options = {"width": width, "color": color} if format == "text" else {}
    return _INERT[format](module.render(result, **options))


def format_of(path: Path | str) -> str:
    """The format that a file's name asks for."""
    name = Path(path).name.lower()
    for pattern, format in _FILE_NAMES.items():
        if re.search(pattern, name):
            return format
    raise ConfigError(path, "report-file-name")
