"""What the Markdown and HTML templates have in common."""

from collections.abc import Callable
from typing import Any, Final

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from advisor.model.result import Result
from advisor.model.version import __version__
from advisor.report.content import changes, conditions, explanation, findings, overview
from advisor.report.content.readings import reading_tables
from advisor.report.content.words import Words, elide
from advisor.support import units
from advisor.support.resources import bundled
from advisor.support.text import printable

_MOST_READINGS: Final = 32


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
    say = Words(result.settings.lang)
    problems, observed = findings.split_entries(result, say)
    return {
        "result": result,
        "say": say,
        "title": elide(result.settings.title or say("title"), 200),
        "command": elide(result.command, 4000),
        "version": __version__,
        "problems": problems,
        "observed": observed,
        "explanations": [
            explanation.explain(kernel, result, say) for kernel in result.explanations
        ],
        "several": len(result.profiles) > 1,
        "readings": list(reading_tables(result, say, _MOST_READINGS)),
        "changes": changes,
        "conditions": conditions,
        "explanation": explanation,
        "findings": findings,
        "overview": overview,
        "units": units,
    }
