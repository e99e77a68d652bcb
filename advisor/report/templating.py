"""What the Markdown and HTML templates share, and a rule's Markdown with no HTML hidden in it."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, Final

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from advisor.model.result import Result
from advisor.model.version import __version__
from advisor.report.view import (
    changes,
    code,
    explanation,
    findings,
    overview,
    steps,
    suite,
    verdict,
)
from advisor.report.view.metrics import reading_tables
from advisor.report.view.words import Translator, elide
from advisor.support import units
from advisor.support.resources import bundled
from advisor.support.text import printable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MOST_READINGS: Final = 32
_LONGEST_PROSE: Final = 8000


def environment(*, html: bool, **filters: Callable[..., str]) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(bundled("templates")),
        autoescape=html,
        finalize=_printable if html else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,  # most processes render once
    )
    templates.filters |= filters
    return templates


def _printable(value: object) -> object:
    return printable(value) if isinstance(value, str) and not hasattr(value, "__html__") else value


def context(result: Result) -> dict[str, Any]:
    """The values and helpers that a template can use."""
    tr = Translator(result.settings.lang)
    problems, observed = findings.split_entries(result, tr)
    return {
        "result": result,
        "tr": tr,
        "title": elide(result.settings.title or tr("title"), 200),
        "command": elide(result.command, 4000),
        "version": __version__,
        "problems": problems,
        "observed": observed,
        "explanations": [explanation.explain(kernel, result, tr) for kernel in result.explanations],
        "readings": list(reading_tables(result, tr, _MOST_READINGS)),
        "changes": changes,
        "code": code,
        "explanation": explanation,
        "findings": findings,
        "overview": overview,
        "verdict": verdict,
        "steps": steps,
        "suite": suite,
        "units": units,
    }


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
    """The tokens of a rule's Markdown, in which HTML and images are plain text."""
    return _parser().parse(printable(markdown[:_LONGEST_PROSE], keep="\n\t"))


def to_html(markdown: str) -> str:
    parser = _parser()
    html: str = parser.renderer.render(parse(markdown), parser.options, {})
    return html
