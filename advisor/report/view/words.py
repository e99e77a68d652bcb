"""Phrases, names, values and tables of them, in the report's language."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Final, Literal

from msgspec import Struct
from rich.cells import cell_len

from advisor.catalog.metrics import scopes
from advisor.model.workload import Chip, Profile
from advisor.support import units
from advisor.support.columns import Cell
from advisor.support.messages import Lang, messages, translate
from advisor.support.text import printable

NOTHING: Final = "-"
_FORMATS: Final = {"ratio": units.percent, "us": units.duration, "B": units.size}
_BARE_UNITS: Final = frozenset({"count", "factor", "flag", "id", "text"})
_CODE: Final = re.compile(
    r"(?<!`)`([^`]+)`(?!`)|(?<![\w-])(--fail-on (?:high|medium|low|info)|--[a-z][a-z-]*)", re.ASCII
)

Kind = Literal["name", "prose", "marked", "word", "number"]
"""A name is an identifier, from a profile or ours. Marked prose is ours, with code in backticks.

Words and numbers are never cut or wrapped.
"""

_LONGEST: Final = {"name": 160, "prose": 600, "marked": 600}


class Badge(str):
    """A word that is shown in the colour of its `tone`: a severity, a status or a verdict."""

    tone: str

    def __new__(cls, text: str, tone: str) -> "Badge":
        badge = super().__new__(cls, text)
        badge.tone = tone
        return badge


class Translator(Struct, frozen=True):
    """Puts the report's phrases and values into one language. A call gives the phrase of a key."""

    lang: Lang

    def __call__(self, key: str, /, **args: object) -> str:
        return translate(f"report.{key}", self.lang, **args)

    def count(self, key: str, n: int, /, **args: object) -> str:
        """A phrase about `n` things, in its singular form where it has one."""
        singular = n == 1 and f"report.{key}.one" in messages()
        return self(f"{key}.one" if singular else key, n=f"{n:,}", **args)

    def scope_title(self, scope: str) -> str:
        return scopes()[scope].title[self.lang]

    def badge(self, tone: str) -> Badge:
        return Badge(self(f"badge.{tone}"), tone)

    def join(self, items: Sequence[str], most: int | None = None) -> str:
        """The first `most` items as a list in words, with a count of the others."""
        listed = self("comma").join(items[:most])
        if most is None or len(items) <= most:
            return listed
        return self.count("and_more", len(items) - most, items=listed)

    def sentences(self, *texts: str | None) -> str:
        return self("space").join(filter(None, texts))

    def pair(self, label: str, text: str) -> str:
        return f"{label}{self('colon')}{text}"

    def aside(self, text: str, remark: str | None) -> str:
        """The text, with any remark in brackets."""
        return self("aside", text=text, remark=remark) if remark else text

    def left_out(self, shown: int, total: int) -> str | None:
        """A sentence that says how many are shown, unless all are."""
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
    """The text cut to `most` characters in the middle, since long names differ at both ends."""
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


def shared_folder(profiles: Sequence[Profile]) -> str:
    """What the paths of several profiles start with, up to a slash."""
    paths = {profile.path for profile in profiles}
    levels = zip(*(path.split("/")[:-1] for path in paths), strict=False) if len(paths) > 1 else ()
    return "".join(f"{level[0]}/" for level in takewhile(lambda at: len(set(at)) == 1, levels))


def short_paths(profiles: Sequence[Profile]) -> list[str | None]:
    """What tells each profile from the others: nothing, where there is one."""
    folder = shared_folder(profiles)
    return [p.path.removeprefix(folder) if len(profiles) > 1 else None for p in profiles]


def profile_names(profiles: Sequence[Profile], tr: Translator) -> dict[str, str]:
    """By path, the rank or else the short path of each profile that is not alone in its case."""
    by_case: dict[str | None, list[Profile]] = {}
    for profile in profiles:
        by_case.setdefault(profile.case, []).append(profile)
    names = {}
    for some in (some for some in by_case.values() if len(some) > 1):
        by_rank = len({one.facts.rank for one in some} - {None}) == len(some)
        for one, path in zip(some, short_paths(some), strict=True):
            names[one.path] = tr("rank", n=one.facts.rank) if by_rank else elide(path or "", 60)
    return names


def without_guesses(chip: Chip) -> Chip:
    """The chip without core counts that are only assumed, as they are for a bare family."""
    guessed = chip.basis == "inferred" and chip.family in (chip.name or "").split("/")
    return replace(chip, cube_cores=None, vector_cores=None) if guessed else chip


def shapes(text: str | None) -> str | None:
    """Input shapes without the empty places of optional inputs at the end."""
    return text and text.rstrip(";")


class Column(Struct, frozen=True):
    title: str
    kind: Kind
    unit: str | None = None
    meaning: str | None = None


@dataclass(frozen=True)
class Table:
    """Cells as plain text, which each format escapes in its own way."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[str]]
    left_out: str | None = None

    def __bool__(self) -> bool:
        return bool(self.rows)


def columns(tr: Translator, **kinds: Kind) -> list[Column]:
    """A column for each keyword, titled by the phrase `column.<keyword>`."""
    return [Column(tr(f"column.{key}"), kind) for key, kind in kinds.items()]


def tabulate(
    heads: Sequence[Column], rows: Iterable[Sequence[str | None]], left_out: str | None = None
) -> Table:
    """A table without its empty columns, and with cells of bounded length."""
    kept, by_column = [], []
    for head, cells in zip(heads, zip(*rows, strict=True), strict=False):
        most = _LONGEST.get(head.kind, 160)
        fitted = [
            cell if cell and len(cell) <= most else elide(cell or NOTHING, most) for cell in cells
        ]
        if fitted.count(NOTHING) < len(fitted):
            kept.append(head)
            by_column.append(fitted)
    return Table(kept, list(zip(*by_column, strict=True)), left_out)
