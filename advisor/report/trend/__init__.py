"""One module for each format of a trend."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Final

from advisor.support.errors import ConfigError
from advisor.support.text import inert, inert_json, inert_markup, inert_tags

if TYPE_CHECKING:
    from advisor.model.trend import Trend

# Each format, and how it keeps a CI runner from obeying users' text when it is printed.
_INERT: Final = {
    "text": inert,
    "markdown": inert,
    "html": inert_markup,
    "json": inert_json,
    "csv": inert_tags,
}
_SUFFIXES: Final = {
    ".txt": "text",
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm"), "html"),
    ".json": "json",
    ".csv": "csv",
}


def render(trend: Trend, format: str, *, width: int = 80, color: bool = False) -> str:
    """The trend in one of its formats. Only `text` has a width and colour."""
    if format not in _INERT:
        raise ConfigError(format, "report-format", formats=", ".join(_INERT))
    options = {"width": width, "color": color} if format == "text" else {}
    return _INERT[format](import_module(f"{__name__}.{format}").render(trend, **options))


def format_of(path: Path) -> str:
    """The format that a file's name asks for."""
    if path.suffix.lower() not in _SUFFIXES:
        raise ConfigError(path, "trend-file-name")
    return _SUFFIXES[path.suffix.lower()]
