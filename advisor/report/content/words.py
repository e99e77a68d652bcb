"""Phrases and values in the report's language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from rich.cells import cell_len

from advisor.model.settings import Lang
from advisor.support import units
from advisor.support.columns import Cell
from advisor.support.messages import messages, translate
from advisor.support.text import printable

NOTHING: Final = "-"
_FORMATS: Final = {"ratio": units.percent, "us": units.duration, "B": units.size}
_BARE_UNITS: Final = frozenset({"count", "factor", "flag", "id", "text"})
_CODE: Final = re.compile(
    r"(?<!`)`([^`]+)`(?!`)|(?<![\w-])(--fail-on [a-z]+|--[a-z][a-z-]*)", re.ASCII
)


class Badge(str):
    """A word that is shown in the colour of its `tone`: a severity, a status or a verdict."""

    tone: str


@dataclass(frozen=True)
class Words:
    lang: Lang

    def __call__(self, key: str, /, **args: object) -> str:
        return translate(f"report.{key}", self.lang, **args)

    def count(self, key: str, n: int, /, **args: object) -> str:
        """A phrase about `n` things, in its singular form where it has one."""
        singular = n == 1 and f"report.{key}.one" in messages()
        return self(f"{key}.one" if singular else key, n=f"{n:,}", **args)

    def badge(self, tone: str) -> Badge:
        badge = Badge(self(f"badge.{tone}"))
        badge.tone = tone
        return badge

    def join(self, items: Sequence[str], most: int | None = None) -> str:
        listed = self("comma").join(items[:most])
        if most is None or len(items) <= most:
            return listed
        return self.count("and_more", len(items) - most, items=listed)

    def sentences(self, *texts: str | None) -> str:
        return self("space").join(filter(None, texts))

    def pair(self, label: str, text: str) -> str:
        return f"{label}{self('colon')}{text}"

    def aside(self, text: str, remark: str | None) -> str:
        return self("aside", text=text, remark=remark) if remark else text

    def left_out(self, shown: int, total: int) -> str | None:
        return self("left_out", shown=f"{shown:,}", total=f"{total:,}") if shown < total else None

    def value(self, value: Cell, unit: str | None = None) -> str:
        """A metric's value with its unit."""
        if value is None or value != value:
            return NOTHING
        if isinstance(value, str):
            return value
        if isinstance(value, bool) or unit == "flag":
            return self("yes" if value else "no")
        if unit in _FORMATS:
            return _FORMATS[unit](value)
        if unit == "percent":
            return f"{units.number(value)}%"
        text = f"{value:.0f}" if unit == "id" else units.number(value)
        return f"{text} {unit}" if shows_unit(unit) else text


def shows_unit(unit: str | None) -> bool:
    return unit is not None and unit not in _BARE_UNITS


def split_code(text: str) -> list[str]:
    """Our own sentence as text, code, text and so on. Code is in backticks, or an option."""
    return [part for part in _CODE.split(text) if part is not None]


def elide(text: str, most: int) -> str:
    """Cuts the middle out, since long kernel and capture names differ at both ends."""
    if len(text) <= most:
        return text
    tail = max(most - 3, 0) // 3
    return f"{text[: max(most - 3 - tail, 0)]}...{text[len(text) - tail :]}"


def clip(text: str, cells: int) -> str:
    """Elides to a width in terminal cells, of which a Chinese character takes two."""
    text = elide(printable(text), max(cells, 3))
    if cell_len(text) <= cells:
        return text
    fitting = (elide(text, most) for most in range(cells, 2, -1))
    return next((short for short in fitting if cell_len(short) <= cells), "")
