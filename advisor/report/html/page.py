"""The HTML report: one file that loads nothing and is complete without its script."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Final

from jinja2 import Environment, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from advisor.model.result import Result
from advisor.report import templating
from advisor.report.html.charts import figures
from advisor.report.html.splits import splits
from advisor.report.html.svg import legend, meter
from advisor.report.templating import context, environment
from advisor.report.view import savings
from advisor.report.view.charted import charted
from advisor.report.view.metrics import meanings, metric_tables
from advisor.report.view.words import Badge, Column, Table, split_code
from advisor.support.resources import bundled
from advisor.support.text import printable

_LONGEST_UNWRAPPED: Final = 26
_TABLE: Final = '<table border="1" cellspacing="0" cellpadding="4">'
"""The attributes keep cells apart in a preview that drops the style sheet."""


@cache
def templates() -> Environment:
    return environment(
        html=True,
        prose=_prose,
        badge=_badge,
        table=_table,
        meter=meter,
        legend=legend,
        marked=_marked,
    )


def render(result: Result) -> str:
    values = context(result)
    shown = charted(result, values["tr"])
    style, script = (asset(name) for name in ("report.css", "report.js"))
    return (
        templates()
        .get_template("report.html.j2")
        .render(
            values,
            style=style,
            script=script,
            meanings=meanings,
            savings=savings,
            policy=f"default-src 'none'; style-src {digest(style)}; script-src {digest(script)}; "
            "img-src data:; base-uri 'none'; form-action 'none'",
            splits=splits(result, shown, values["tr"]),
            figures=figures(result, shown, values["tr"]),
            metric_tables=list(metric_tables(result.workload, values["tr"])),
        )
    )


def asset(name: str) -> Markup:
    return Markup((bundled("templates") / name).read_text(encoding="utf-8"))


def digest(inline: str) -> str:
    """The hash by which the Content-Security-Policy allows an inline style or script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


@lru_cache
def _prose(markdown: str) -> Markup:
    return Markup(templating.to_html(markdown))


def _badge(badge: Badge) -> Markup:
    return Markup('<span class="badge {}">{}</span>').format(badge.tone, badge)


def _marked(text: str) -> Markup:
    """One of our own sentences, with its code in `code` elements."""
    parts = enumerate(split_code(printable(text)))
    return Markup().join(Markup("<code>{}</code>").format(p) if i % 2 else p for i, p in parts)


@pass_context
def _table(page: Context, table: Table) -> Markup:
    """A table's HTML. Cells are most of a page, and a Jinja macro writes them far more slowly."""
    if not table:
        return Markup()
    label = page["tr"]("html.table")
    by_column = map(_cells, table.columns, zip(*table.rows, strict=True))
    rows = ("<tr>" + "".join(row) for row in zip(*by_column, strict=True))
    head = "".join(_heading(column) for column in table.columns)
    body = "\n".join(rows)
    rest = f'<p class="aside">{escape(table.left_out)}</p>' if table.left_out else ""
    return Markup(
        f'<div class="scroll" tabindex="0" role="group" aria-label="{escape(label)}">'
        f"{_TABLE}<thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table></div>{rest}"
    )


def _cells(column: Column, cells: Sequence[str]) -> list[str]:
    long = column.kind == "name" and max(map(len, cells)) > _LONGEST_UNWRAPPED
    css = "name long" if long else column.kind
    opener = "<td>" if column.kind == "number" else f'<td class="{css}">'
    write = _marked if column.kind == "marked" else _cell
    written = {cell: f"{opener}{write(cell)}" for cell in set(cells)}
    return [written[cell] for cell in cells]


def _cell(text: str) -> str:
    return _badge(text) if isinstance(text, Badge) else escape(printable(text))


def _heading(column: Column) -> str:
    meaning = (column.meaning or "").replace("`", "")
    hint = f' title="{escape(meaning)}"' if meaning else ""
    unit = f" <small>{escape(column.unit)}</small>" if column.unit else ""
    return f'<th scope="col" class="{column.kind}"{hint}>{escape(column.title)}{unit}</th>'
