"""SVG bars and plots. Horizontal positions are percentages, so text keeps its size at any width.

Colours and alignment are attributes, so a picture survives a preview that drops the style sheet.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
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
_BAR: Final = 10
_THICK_BAR: Final = 14
_CELL: Final = 19
_SPACE: Final = 7
_INDENT: Final = 14

HEIGHT: Final = 220
_MOST_TICKS: Final = 6
_ABOVE_PLOT: Final = 30
_BELOW_PLOT: Final = 42

MARK: Final = "mark"
"""The class of a line across a bar or plot."""

# c0 to c4 are Okabe and Ito's, which differ under colour blindness. report.css has the dark ones.
_COLOURS: Final = {
    "c0": "#0072b2",
    "c1": "#e69f00",
    "c2": "#009e73",
    "c3": "#cc79a7",
    "c4": "#d55e00",
    "c5": "#5b3a8e",
    "c6": "#e5d63a",
    "c7": "#3c4656",
    "neutral": "#a9b1be",
    "tint": "#b5d7ee",
    "tint-warm": "#f7cd72",
    "track": "#f1f3f6",
    "grid": "#dde1e7",
}
_LOOKS: Final = {name: f' color="{colour}"' for name, colour in _COLOURS.items()} | {
    "middle": ' text-anchor="middle"',
    "end": ' text-anchor="end"',
    "strong": ' font-weight="600"',
    "dashed": ' stroke-dasharray="5 4"',
    "band": ' opacity=".4"',
}
"""The attributes that go with a class."""


class Figure(Struct, frozen=True):
    id: str
    title: str
    caption: str
    picture: Markup
    legend: Sequence[tuple[str, str]] = ()
    """Each colour's CSS class and meaning."""


def element(tag: str, css: str = "", content: str = "", **attributes: object) -> Markup:
    """An element, whose content is escaped unless it is Markup. `_` in an attribute is `-`."""
    given = {"class": css, **attributes} if css else attributes
    listed = "".join(
        f' {name.replace("_", "-")}="{escape(printable(str(value)))}"'
        for name, value in given.items()
    )
    listed += "".join(_LOOKS.get(name, "") for name in css.split())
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


def canvas(parts: Iterable[Markup], height: float, label: str) -> Markup:
    return _svg(
        "", Markup().join(parts), "100%", height, role="img", aria_label=label, font_size=12
    )


def _svg(css: str, content: Markup, width: object, height: float, **more: object) -> Markup:
    return element(
        "svg", css, content, width=width, height=f"{height:g}", fill="currentColor", **more
    )


def legend(keys: Sequence[tuple[str, str]]) -> Markup:
    """Each text after a sample of its class, if it has one."""
    items = (element("span", content=_swatch(css) + printable(text)) for css, text in keys)
    return element("p", "legend", Markup(" ").join(items)) if keys else Markup()


def _swatch(css: str) -> Markup:
    if not css:
        return Markup()
    if css == MARK:
        sample = _mark(0.5, 0, 10)
    else:
        thickness = 2 if "dashed" in css else _BAR
        sample = element("path", css, d="M0 5h14", stroke="currentColor", stroke_width=thickness)
    return _svg("", sample, 14, 10, aria_hidden="true") + " "


def _mark(fraction: float, top: float, height: float) -> Markup:
    at = across(fraction)
    ends = {"x1": at, "x2": at, "y1": top, "y2": top + height}
    return element("line", MARK, "", stroke="currentColor", stroke_width=3, **ends)


def stacked_bar(
    shares: Sequence[float], colours: Sequence[str], mark: float | None, label: str
) -> Markup:
    """One bar of shares that add up to 1, with a line across it at `mark`."""
    lefts = accumulate(shares, initial=0.0)
    parts = [
        box(colour, left, share, 4, _THICK_BAR)
        for colour, left, share in zip(colours, lefts, shares, strict=False)
    ]
    parts += [_mark(min(max(mark, 0.003), 0.997), 0, _THICK_BAR + 8)] if mark else []
    return canvas(parts, _THICK_BAR + 8, label)


def meter(fraction: float | None) -> Markup:
    """A share as a thin bar, beside the words that state it."""
    if not fraction:
        return Markup()
    bars = box("track", 0, 1, 0, 6) + box("level c0", 0, max(fraction, 0.01), 0, 6)
    return _svg("meter", bars, "100%", 6, aria_hidden="true")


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
    mark: float | None = None
    """The amount at which a line crosses the bar."""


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
        if row.mark:
            parts.append(_mark(row.mark / full, top + _LABEL - 3, _BAR + 6))
    return canvas(parts, len(rows) * pitch, label)


def ratio_grid(rows: Sequence[Row], heads: Sequence[str], label: str) -> Markup:
    """A small bar for each row and heading, in the row's colours."""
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
    width = step - 0.006
    for index, (ratio, colour) in enumerate(zip(row.amounts, row.colours, strict=True)):
        left = index * step
        yield box("track", left, width, y, _CELL)
        if ratio > 0:
            yield box(colour, left, width * min(ratio, 1), y, _CELL)
            css = "middle" if colour == "tint" else "middle strong"
            yield element("text", css, units.percent(ratio), x=across(left + width / 2), y=y + 14)


def _label(row: Row, top: int) -> Markup:
    room = _LINE_CELLS - cell_len(row.value) - 2 * row.depth
    name = clip(row.label, room)
    detail = clip(row.detail or "", room - cell_len(name) - 1) if room - cell_len(name) > 10 else ""
    content = tooltip(" ".join(filter(None, (row.label, row.detail)))[:300]) + name
    if detail:
        content += element("tspan", "muted", f" {detail}", dx=3)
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
        stroke = {
            "stroke": "currentColor",
            "stroke_width": 2,
            "vector_effect": "non-scaling-stroke",
        }
        line = element("polyline", css, tooltip(hint), points=path, fill="none", **stroke)
        stretch = {"viewBox": f"0 0 1000 {HEIGHT}", "preserveAspectRatio": "none"}
        return element("svg", "", line, width="100%", height=HEIGHT, **stretch)

    def draw(self, marks: Iterable[Markup], label: str) -> Markup:
        content = Markup().join([*self._frame(), *marks])
        area = _svg("plot", content, "87%", HEIGHT, x="10%", y=_ABOVE_PLOT, overflow="visible")
        return canvas([area], _ABOVE_PLOT + HEIGHT + _BELOW_PLOT, label)

    def _frame(self) -> Iterator[Markup]:
        for value, text in self.y.ticks:
            y = self._down(value)
            yield element("line", "grid", x1=0, x2="100%", y1=y, y2=y, stroke="currentColor")
            yield element("text", "end muted", text, x=-6, y=f"{y + 4:g}")
        for value, text in self.x.ticks:
            yield element(
                "text", "middle muted", text, x=across(self.x.place(value)), y=HEIGHT + 17
            )
        yield element("text", "middle head", self.x.title, x="50%", y=HEIGHT + 36)
        yield element("text", "head", self.y.title, x=-30, y=-16)
