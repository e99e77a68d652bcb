"""A rule's Markdown, in which a rule from a pull request can hide no HTML, image or script."""

from functools import cache
from typing import TYPE_CHECKING

from advisor.support.text import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LONGEST = 8000


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and a clean report has no prose

    allowed = [
        "backticks",
        "code",
        "emphasis",
        "entity",
        "escape",
        "fence",
        "link",
        "list",
        "newline",
    ]
    return MarkdownIt("zero").enable(allowed)


def parse(markdown: str) -> "list[Token]":
    return _parser().parse(printable(markdown[:_LONGEST], keep="\n\t"))


def to_html(markdown: str) -> str:
    parser = _parser()
    html: str = parser.renderer.render(parse(markdown), parser.options, {})
    return html
