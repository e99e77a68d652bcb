"""advisor trend."""

from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import typer

from advisor.cli import options, streams
from advisor.cli.command import Run
from advisor.cli.outputs import refuse_to_overwrite
from advisor.support.files import write_atomically


class TrendFormat(str, Enum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"
    CSV = "csv"


@options.with_options(options.reading)
def trend(
    context: typer.Context,
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...", help="Runs or baseline files, oldest first; or one folder of them."
        ),
    ],
    format: Annotated[TrendFormat, typer.Option(help="What goes to stdout.")] = TrendFormat.TEXT,
    outputs: Annotated[
        list[Path] | None,
        typer.Option(
            "-o", "--output", metavar="FILE", help="Also write: .html, .md, .json, .csv or .txt."
        ),
    ] = None,
    matches: Annotated[
        list[str] | None,
        typer.Option("--match", metavar="OLD=NEW", help="Follow an operator that was renamed."),
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The report's title.")] = None,
    rule_dirs: options.RuleDirs = None,
    **flags: Any,
) -> None:
    """Follow kernels or cases through runs: steps and slow drift."""
    from advisor.pipeline import trend as job
    from advisor.report.trend import format_of, render

    settings = options.settings_of(
        context, matches=matches, title=title, rule_dirs=rule_dirs, **flags
    )
    formats = {path: format_of(path) for path in outputs or ()}
    for path in formats:
        refuse_to_overwrite(path, "report", paths, settings)
    with streams.progress_bar(settings.lang) as progress:
        found = job.trend(paths, settings, progress)
    withdrawn = context.ensure_object(Run).withdrawn
    for path, file_format in formats.items():
        write_atomically(path, render(found, file_format), withdrawn.get(path))
    shown = render(found, format.value, width=streams.width(), color=streams.use_color())
    streams.say(shown, for_people=format is TrendFormat.TEXT)
