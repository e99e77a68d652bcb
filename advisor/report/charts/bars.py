"""Charts with one labelled row for each item."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isnan
from typing import Final

from markupsafe import Markup
from rich.cells import cell_len

from advisor.report.charts.svg import across, box, canvas, element, tooltip
from advisor.report.content.words import clip
from advisor.support import units

_LINE_CELLS: Final = 48
"""What fits a row's label and value on a phone."""
_LABEL: Final = 19
_BAR: Final = 9
_CELL: Final = 19
_SPACE: Final = 7
_INDENT: Final = 14


@dataclass(frozen=True)
class Row:
    label: str
    value: str
    amounts: Sequence[float]
    """One for each of the chart's colours; NaN is left out."""
    detail: str | None = None
    depth: int = 0
    colours: Sequence[str] = ()
    """In place of the chart's."""


def bar_chart(
    rows: Sequence[Row], colours: Sequence[str], full: float, label: str, *, stacked: bool = True
) -> Markup:
    """A row's amounts end to end, or one under the other. `full` spans the chart."""
    lanes = 1 if stacked else len(colours)
    pitch = _LABEL + lanes * (_BAR + 1) + _SPACE
    parts = []
    for index, row in enumerate(rows):
        top = index * pitch
        parts += [_label(row, top), box("track", 0, 1, top + _LABEL, lanes * (_BAR + 1) - 1)]
        left = 0.0
        for lane, (amount, colour) in enumerate(
            zip(row.amounts, row.colours or colours, strict=True)
        ):
            if amount > 0 and full > 0:
                y = top + _LABEL + (0 if stacked else lane * (_BAR + 1))
                parts.append(box(colour, left, min(max(amount / full, 0.003), 1 - left), y, _BAR))
                left += amount / full if stacked else 0
    return canvas(parts, len(rows) * pitch, label)


def ratio_grid(rows: Sequence[Row], heads: Sequence[str], label: str) -> Markup:
    """A small bar for each row and heading, with each row's largest picked out."""
    pitch = _LABEL + _CELL + _SPACE
    step = 1 / len(heads)
    parts = [
        element("text", "head middle", head, x=across((i + 0.5) * step), y=12)
        for i, head in enumerate(heads)
    ]
    for index, row in enumerate(rows):
        top = _LABEL + index * pitch
        parts += [_label(row, top), *_ratio_cells(row, top + _LABEL, step)]
    return canvas(parts, _LABEL + len(rows) * pitch, label)


def _ratio_cells(row: Row, y: int, step: float) -> Iterator[Markup]:
    busiest = max((ratio for ratio in row.amounts if not isnan(ratio)), default=0)
    width = step - 0.006
    for index, ratio in enumerate(row.amounts):
        left = index * step
        yield box("track", left, width, y, _CELL)
        if ratio > 0:
            peak = ratio == busiest
            yield box("tint-warm" if peak else "tint", left, width * min(ratio, 1), y, _CELL)
            css = "middle strong" if peak else "middle"
            yield element("text", css, units.percent(ratio), x=across(left + width / 2), y=y + 14)


def _label(row: Row, top: int) -> Markup:
    room = _LINE_CELLS - cell_len(row.value) - 2 * row.depth
    name = clip(row.label, room)
    detail = clip(row.detail or "", room - cell_len(name) - 1) if room - cell_len(name) > 10 else ""
    content = tooltip(" ".join(filter(None, (row.label, row.detail)))[:300]) + name
    if detail:
        content += element("tspan", "muted", detail, dx=6)
    label = element("text", "", content, x=row.depth * _INDENT, y=top + 14)
    return label + element("text", "end muted", row.value, x="100%", y=top + 14)
