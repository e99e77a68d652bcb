"""Lines for a terminal, measured in cells so that Chinese text lines up. Our marks are ASCII."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Final

from rich.cells import cell_len, chop_cells

from advisor.report.view.words import Badge, Table, clip
from advisor.support.text import printable

GLUE: Final = "\xa0"
"""A space at which a line does not break."""
INDENT: Final = " " * 4
_GAP: Final = 2
_NARROWEST: Final = 8
_WIDE: Final = "\u2e80-\u9fff\uff00-\uffef"
# A line may break between Chinese characters, but not inside their punctuation.
_WORD: Final = re.compile(f" *[（“]*(?:[{_WIDE}]|[^ {_WIDE}]+)[，。、；：）”！？]*")
# A number stays with its unit and its comparator, and a short command stays whole.
_TOGETHER: Final = re.compile(r"\d (?:[mu]?s|[KMG]i?B|B)\b|[<>]=? (?=\d)|`[^`\s][^`]{0,40}`")
_STYLES: Final = {
    "1": ("bold",),
    "2": ("dim", "known", "waived", "not-applicable"),
    "36": ("accent", "low"),
    "32": ("improved", "passed"),
    "1;31": ("high", "regressed", "error", "fired"),
    "33": ("medium", "inconclusive", "missing-data"),
    "1;7;31": ("fail",),
    "1;7;32": ("pass",),
    "1;7;33": ("incomplete",),
    "1;7": ("ungated",),
}
_CODES: Final = {style: code for code, styles in _STYLES.items() for style in styles}


def wrap(text: str, cells: int) -> list[str]:
    lines = [""]
    for word in _WORD.findall(_TOGETHER.sub(_glued, printable(text))):
        if cell_len(lines[-1] + word) <= cells:
            lines[-1] += word
        else:
            lines += chop_cells(word.lstrip(" "), cells)
    return [line.replace(GLUE, " ").strip() for line in lines if line] or [""]


def _glued(found: re.Match[str]) -> str:
    return found[0].replace(" ", GLUE)


@dataclass(frozen=True)
class Screen:
    width: int
    color: bool

    def paint(self, text: str, style: str | None) -> str:
        if not self.color or style not in _CODES or not text:
            return text
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m"

    def paragraph(
        self, text: str, lead: str = "", *, style: str | None = None, lead_style: str | None = None
    ) -> list[str]:
        """Wrapped text that hangs from its lead."""
        hang = cell_len(lead)
        first, *rest = (self.paint(line, style) for line in wrap(text, self.width - hang))
        painted = lead.replace(lead.strip(), self.paint(lead.strip(), lead_style), 1)
        return [painted + first, *(" " * hang + line for line in rest)]

    def table(self, table: Table, *, header: bool = True, reserve: int = 0) -> list[str]:
        """An indented table in which names are cut and prose wraps, leaving `reserve` cells."""
        titles = [column.title for column in table.columns]
        widths = _widths(table, titles if header else None, self.width - reserve)
        lines = [self.paint(line, "dim") for line in self._row(table, titles, widths) if header]
        return lines + [line for row in table.rows for line in self._row(table, row, widths)]

    def _row(self, table: Table, row: Sequence[str], widths: Sequence[int]) -> Iterator[str]:
        cells = []
        for cell, column, width in zip(row, table.columns, widths, strict=True):
            tone = cell.tone if isinstance(cell, Badge) else None
            parts = wrap(cell, width) if column.kind == "prose" else [clip(cell, width)]
            padded = [(self.paint(part, tone), " " * (width - cell_len(part))) for part in parts]
            cells.append([pad + p if column.kind == "number" else p + pad for p, pad in padded])
        for parts_of_line in zip_longest(*cells):
            filled = (
                part or " " * width for part, width in zip(parts_of_line, widths, strict=True)
            )
            yield "".join(" " * _GAP + part for part in filled).rstrip()


def _widths(table: Table, titles: Sequence[str] | None, room: int) -> list[int]:
    """Takes what does not fit from the widest names and prose, then from any column."""
    rows = [*table.rows, titles] if titles else table.rows
    widths = [
        min(max(cell_len(printable(c)) for c in cells), room) for cells in zip(*rows, strict=True)
    ]
    flexible = [i for i, column in enumerate(table.columns) if column.kind in ("name", "prose")]
    for _ in range(sum(widths) + _GAP * len(widths) - room):
        candidates = [i for i in flexible if widths[i] > _NARROWEST] or range(len(widths))
        widths[max(candidates, key=widths.__getitem__)] -= 1
    return widths
