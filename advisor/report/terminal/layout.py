"""Wrapped and coloured lines for a terminal, measured in cells so that Chinese text lines up."""

import re
from functools import lru_cache
from typing import Final

from msgspec import Struct
from rich.cells import cell_len, chop_cells

from advisor.support.text import printable

GLUE: Final = "\xa0"
"""A space at which a line does not break."""
INDENT: Final = " " * 4

STYLES: Final = {
    "bold": "bold",
    **dict.fromkeys(("dim", "known", "waived", "not-applicable"), "dim"),
    **dict.fromkeys(("accent", "low"), "cyan"),
    **dict.fromkeys(("improved", "passed"), "green"),
    **dict.fromkeys(("high", "regressed", "error", "fired"), "bold red"),
    **dict.fromkeys(("medium", "inconclusive", "missing-data"), "yellow"),
    "fail": "bold reverse red",
    "pass": "bold reverse green",
    "incomplete": "bold reverse yellow",
    "ungated": "bold reverse",
}
"""The rich style of each tone. Other tones are plain."""

_WIDE: Final = "\u2e80-\u9fff\uff00-\uffef"
# A line may break between Chinese characters, but not inside their punctuation.
_WORD: Final = re.compile(f" *[（“]*(?:[{_WIDE}]|[^ {_WIDE}]+)[，。、；：）”！？]*")
# A number stays with its unit and its comparator, and a short command stays whole.
_TOGETHER: Final = re.compile(r"\d (?:[mu]?s|[KMG]i?B|B)\b|[<>]=? (?=\d)|`[^`\s][^`]{0,40}`")


@lru_cache(maxsize=512)  # a report that is too long is laid out again
def wrap(text: str, cells: int) -> tuple[str, ...]:
    """Printable lines of at most `cells`. rich breaks only at spaces, which Chinese lacks."""
    glued = _TOGETHER.sub(lambda found: found[0].replace(" ", GLUE), printable(text))
    lines = [""]
    for word in _WORD.findall(glued):
        if cell_len(lines[-1] + word) <= cells:
            lines[-1] += word
        else:
            lines += chop_cells(word.lstrip(" "), cells)
    return tuple(line.replace(GLUE, " ").strip() for line in lines if line) or ("",)


class Screen(Struct, frozen=True):
    """A terminal's width, and whether it shows colour."""

    width: int = 1_000_000
    """By default so wide that nothing is cut."""
    color: bool = False

    def paint(self, text: str, tone: str | None) -> str:
        """The text in the style of its tone."""
        if not self.color or tone not in STYLES:
            return text
        from rich.style import Style  # a run without colour starts sooner without it

        return Style.parse(STYLES[tone]).render(text)

    def paragraph(
        self, text: str, lead: str = "", *, style: str | None = None, lead_style: str | None = None
    ) -> list[str]:
        """Wrapped text that hangs from its lead."""
        hang = cell_len(lead)
        first, *rest = (self.paint(line, style) for line in wrap(text, self.width - hang))
        painted = lead.replace(lead.strip(), self.paint(lead.strip(), lead_style), 1)
        return [painted + first, *(" " * hang + line for line in rest)]
