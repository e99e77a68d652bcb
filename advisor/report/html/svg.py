"""SVG bars and plots. Horizontal positions are percentages, so text keeps its size at any width."""

import math
from collections.abc import Iterable, Iterator, Sequence
from math import isnan
from typing import Final

from markupsafe import Markup, escape
from msgspec import Struct
from rich.cells import cell_len

from advisor.report.view.words import clip
from advisor.support import units
from advisor.support.text import printable

_LINE_CELLS: Final = 48
"""What fits a row's label and value on a phone."""
_LABEL: Final = 19
_BAR: Final = 9
_CELL: Final = 19
_SPACE: Final = 7
_INDENT: Final = 14

HEIGHT: Final = 220
_MOST_TICKS: Final = 6


class Figure(Struct, frozen=True):
    id: str
    title: str
    caption: str
    svg: Markup
    legend: Sequence[tuple[str, str]] = ()
    """Each colour's CSS class and meaning."""


def element(tag: str, css: str = "", content: str = "", **attributes: object) -> Markup:
    """An element, whose content is escaped unless it is Markup. `_` in an attribute is `-`."""
    given = {"class": css, **attributes} if css else attributes
    listed = "".join(
        f' {name.replace("_", "-")}="{escape(printable(str(value)))}"'
        for name, value in given.items()
    )
    inner = content if isinstance(content, Markup) else escape(printable(content))
    return Markup(f"<{tag}{listed}>{inner}</{tag}>")


def across(fraction: float) -> str:
    """A fraction of the chart's width, as SVG takes it."""
    return f"{min(max(fraction, 0), 1):.2%}"


def tooltip(text: str) -> Markup:
    return element("title", content=text) if text else Markup()


def box(css: str, left: float, width: float, y: float, height: float, hint: str = "") -> Markup:
    return element(
        "rect",
        css,
        tooltip(hint),
        x=across(left),
        y=f"{y:g}",
        width=across(width),
        height=f"{height:g}",
    )


def canvas(parts: Iterable[Markup], height: float, label: str, css: str = "") -> Markup:
    content = Markup().join(parts)
    return element(
        "svg", css, content, width="100%", height=f"{height:g}", role="img", aria_label=label
    )


def meter(fraction: float | None) -> Markup:
    """A share as a thin bar, beside the words that state it."""
    if not fraction:
        return Markup()
    bars = box("track", 0, 1, 0, 6) + box("level", 0, max(fraction, 0.01), 0, 6)
    return element("svg", "meter", bars, width="100%", height=6, aria_hidden="true")


class Row(Struct, frozen=True):
    """One row of a bar chart or grid."""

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
    """A bar for each row, its amounts end to end or one under the other. `full` spans it."""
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


class Axis(Struct, frozen=True):
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    log: bool = False

    def place(self, value: float) -> float:
        """The value's position, from 0 at the low end to 1 at the high end."""
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


def linear_axis(title: str, highest: float) -> Axis:
    """An axis from zero to a round number."""
    highest = max(highest, 1e-3)
    power = 10.0 ** math.floor(math.log10(highest / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if highest <= 5 * power * factor * 1.001)
    values = [index * step for index in range(math.ceil(highest / step) + 1)]
    return Axis(title, 0, values[-1], [(value, _short(value)) for value in values])


def log_axis(title: str, values: Sequence[float]) -> Axis:
    first = math.floor(math.log10(min(values)) - 0.1)
    last = math.ceil(math.log10(max(values)) + 0.1)
    powers = range(first, last + 1, math.ceil((last - first + 1) / _MOST_TICKS))
    ticks = [(10.0**power, _short(10.0**power)) for power in powers]
    return Axis(title, 10.0**first, 10.0**last, ticks, log=True)


def _short(value: float) -> str:
    for scale, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= scale:
            return f"{units.number(value / scale)}{suffix}"
    return f"{value:.0e}" if 0 < value < 0.001 else units.number(value)


class Plot(Struct, frozen=True):
    x: Axis
    y: Axis

    def _down(self, value: float) -> float:
        return round(HEIGHT * (1 - self.y.place(value)), 1)

    def _at(self, x: float, y: float) -> dict[str, str]:
        return {"x": across(self.x.place(x)), "y": f"{self._down(y):g}"}

    def dot(self, x: float, y: float, radius: float, css: str, hint: str) -> Markup:
        at = self._at(x, y)
        return element("circle", css, tooltip(hint), cx=at["x"], cy=at["y"], r=f"{radius:.1f}")

    def text(self, x: float, y: float, css: str, text: str, dx: float, dy: float) -> Markup:
        return element(
            "text", f"halo {css}", text, dx=f"{dx:.0f}", dy=f"{dy:.0f}", **self._at(x, y)
        )

    def column(self, index: int, value: float, css: str, hint: str) -> Markup:
        step = 1 / self.x.high
        top = self._down(value)
        return box(css, (index + 0.12) * step, 0.76 * step, top, round(HEIGHT - top, 1), hint)

    def line(self, points: Iterable[tuple[float, float]], css: str, hint: str = "") -> Markup:
        # A polyline takes no percentages, so it gets a canvas of its own that stretches.
        path = " ".join(f"{1000 * self.x.place(x):.0f},{self._down(y):g}" for x, y in points)
        line = element("polyline", css, tooltip(hint), points=path)
        stretch = {"viewBox": f"0 0 1000 {HEIGHT}", "preserveAspectRatio": "none"}
        return element("svg", "", line, width="100%", height=HEIGHT, **stretch)

    def draw(self, marks: Iterable[Markup], label: str) -> Markup:
        return canvas([*self._frame(), *marks], HEIGHT, label, "plot")

    def _frame(self) -> Iterator[Markup]:
        for value, text in self.y.ticks:
            y = self._down(value)
            yield element("line", "grid", x1=0, x2="100%", y1=y, y2=y)
            yield element("text", "end muted", text, x=-6, y=f"{y + 4:g}")
        for value, text in self.x.ticks:
            yield element(
                "text", "middle muted", text, x=across(self.x.place(value)), y=HEIGHT + 17
            )
        yield element("text", "middle head", self.x.title, x="50%", y=HEIGHT + 36)
        yield element("text", "head", self.y.title, x=-40, y=-14)
