"""SVG pieces. Horizontal positions are percentages, so that text keeps its size at any width."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from markupsafe import Markup, escape

from advisor.support.text import printable


@dataclass(frozen=True)
class Figure:
    id: str
    title: str
    caption: str
    svg: Markup
    legend: Sequence[tuple[str, str]] = ()
    """Each colour's CSS class and meaning."""


def element(tag: str, css: str = "", content: str = "", **attributes: object) -> Markup:
    """Content is escaped unless it is Markup. An attribute's `_` stands for `-`."""
    given = {"class": css, **attributes} if css else attributes
    listed = "".join(
        f' {name.replace("_", "-")}="{escape(printable(str(value)))}"'
        for name, value in given.items()
    )
    inner = content if isinstance(content, Markup) else escape(printable(content))
    return Markup(f"<{tag}{listed}>{inner}</{tag}>")


def across(fraction: float) -> str:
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
