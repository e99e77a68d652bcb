"""Charts on two axes."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from markupsafe import Markup

from advisor.report.charts.svg import across, box, canvas, element, tooltip
from advisor.support import units

HEIGHT: Final = 220
_MOST_TICKS: Final = 6


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    log: bool = False

    def place(self, value: float) -> float:
        """From 0 at the low end to 1 at the high end."""
        if self.log:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


def linear_axis(title: str, highest: float) -> Axis:
    """From zero to a round number."""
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


@dataclass(frozen=True)
class Plot:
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
