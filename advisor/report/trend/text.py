"""A trend for the terminal."""

from typing import Final

from advisor.model.trend import Trend
from advisor.report.terminal.layout import Screen
from advisor.report.terminal.tables import table_lines
from advisor.report.view.trend import TrendView
from advisor.report.view.words import Table, Translator, clip

_FEW_SERIES: Final = 3
"""Up to this many are all shown run by run."""
_MOST_ROWS: Final = 30
_MOST_EVENTS: Final = 15
_MOST_NOTES: Final = 6
_RUN_CELLS: Final = 10
_OTHER_CELLS: Final = 56
"""What the overview needs beside its times."""


def render(trend: Trend, *, width: int = 80, color: bool = False) -> str:
    tr, screen = Translator(trend.settings.lang), Screen(min(max(width, 40), 120), color)
    view = TrendView(trend, tr)

    def section(heading: str | None, table: Table) -> list[str]:
        if not table:
            return []
        lead = [screen.paint(clip(heading, screen.width), "bold")] if heading else []
        rest = screen.paragraph(table.left_out, style="dim") if table.left_out else []
        return [*lead, *table_lines(table, screen, indent="  " if heading else ""), *rest]

    def listed(texts: list[str], lead: str, tone: str) -> list[str]:
        return [line for text in texts for line in screen.paragraph(text, lead, lead_style=tone)]

    badge = f"{tr('trend.badge').upper()}  "
    top = screen.paragraph(view.headline(), badge, style="bold", lead_style="ungated")
    top += listed(view.notes(_MOST_NOTES, hiding=True), "! ", "medium")
    top += screen.paragraph(view.title) if trend.settings.title else []
    if len(view.listed) <= _FEW_SERIES:
        body = [section(view.label(i), view.history(i, _MOST_ROWS)) for i in view.listed.index]
    else:
        runs = max((screen.width - _OTHER_CELLS) // (_RUN_CELLS + 2), 2)
        body = [section(None, view.overview(_MOST_ROWS, runs, _RUN_CELLS))]
        body.append(section(tr("trend.step"), view.events("step", _MOST_EVENTS)))
    body.append(section(tr("trend.drift"), view.events("drift", _MOST_EVENTS)))
    end = listed(view.notes(_MOST_NOTES, hiding=False), "- ", "dim")
    end += screen.paragraph(tr("trend.pointer"), style="dim")
    return "\n\n".join("\n".join(lines) for lines in (top, *body, end) if lines) + "\n"
