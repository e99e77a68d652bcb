"""advisor metrics."""

from enum import Enum
from typing import Annotated, Any

import typer

from advisor.cli import options, streams
from advisor.support.messages import translate


def _row_kinds() -> list[str]:
    from advisor.catalog.metrics import scopes

    return ["task", *scopes()]


class TableFormat(str, Enum):
    TEXT = "text"
    CSV = "csv"
    JSON = "json"


@options.with_options(options.reading)
def metrics(
    context: typer.Context,
    paths: options.Paths,
    per: Annotated[
        str | None,
        typer.Option(
            metavar="SCOPE",
            help="What a row is: task (one launch), or a scope such as kernel, core, device, cpu "
            "or gpu. The default is what the capture has, kernel first.",
            autocompletion=_row_kinds,
        ),
    ] = None,
    group: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Only this metric group, such as pipe or MemoryL0.",
            autocompletion=options.metric_groups,
        ),
    ] = None,
    format: Annotated[TableFormat, typer.Option(help="What goes to stdout.")] = TableFormat.TEXT,
    **flags: Any,
) -> None:
    """Print the metrics of each kernel, launch, core, CPU or GPU."""
    from advisor.pipeline.metrics import metric_tables
    from advisor.report.metrics_export import resolve_groups, write_metrics

    settings, groups = options.settings_of(context, **flags), resolve_groups(group or [])
    with streams.progress_bar(settings.lang) as progress:
        tables = metric_tables(paths, per, settings, progress)
    with streams.stdout(for_people=format is TableFormat.TEXT) as stream:
        write_metrics(
            tables.frames, tables.scope, groups, format.value, stream, width=streams.width()
        )
    for note in tables.notes:
        streams.warn(translate("cli.note", settings.lang, text=note.text(settings.lang)))
