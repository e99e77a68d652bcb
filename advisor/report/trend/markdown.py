"""A trend in Markdown, sized for a comment."""

from collections.abc import Iterator
from typing import Final

from advisor.model.trend import Trend
from advisor.model.version import __version__
from advisor.report.markdown import MAX_BYTES, code, code_block, escape, marked, table
from advisor.report.view.trend import TrendView
from advisor.report.view.words import Translator, elide

_TABLE_ROWS: Final = (60, 20, 5, 1)
_MOST_RUNS: Final = 8


def render(trend: Trend) -> str:
    view = TrendView(trend, Translator(trend.settings.lang))
    pages = ("\n\n".join(_blocks(view, rows)) + "\n" for rows in _TABLE_ROWS)
    return next(page for page in pages if len(page.encode()) <= MAX_BYTES)


def _blocks(view: TrendView, rows: int) -> Iterator[str]:
    tr = view.tr
    yield f"## 📈 {escape(view.title)}"
    yield escape(view.headline())
    yield from (f"> ⚠️ {marked(note)}" for note in view.notes(min(rows, 12), hiding=True))
    yield table(view.overview(rows, _MOST_RUNS))
    for kind in ("step", "drift"):
        if events := view.events(kind, rows):
            yield from (f"### {tr(f'trend.{kind}')}", table(events))
    shown = view.listed.index[: max(rows // 6, 1)]
    unfolded = " open" if len(view.listed) == 1 else ""
    yield f"<details{unfolded}><summary>{tr('trend.runs_title')}</summary>"
    for series in shown:
        yield from (code(view.label(series)), table(view.history(series, max(rows // 2, 2))))
    if rest := tr.left_out(len(shown), len(view.listed)):
        yield f"*{rest}*"
    yield "</details>"
    yield from (f"- {marked(note)}" for note in view.notes(min(rows, 12), hiding=False))
    yield tr("reproduce", version=__version__)
    yield code_block(elide(view.trend.command, 4000), "sh")
