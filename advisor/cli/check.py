"""advisor check, compare and baseline. `settings_of` reads the parameters that look unused."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from advisor.cli import options, streams
from advisor.cli.command import WITHDRAWN
from advisor.cli.outputs import refuse_to_overwrite
from advisor.support.files import write_atomically


def check(
    context: typer.Context,
    paths: options.Paths,
    baseline: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH", help="Gate only on what got worse since this capture or file."
        ),
    ] = None,
    fail_on: options.FailOn = None,
    matches: options.Matches = None,
    allow_incomplete: options.AllowIncomplete = False,
    format: options.ReportFormat = options.Format.TEXT,
    outputs: options.Outputs = None,
    lang: options.Lang = None,
    title: options.Title = None,
    reference: options.Reference = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    rule_dirs: options.RuleDirs = None,
    explain: options.Explain = None,
    ops: options.Ops = None,
    exclude_ops: options.ExcludeOps = None,
    steps: options.Steps = None,
    soc: options.Soc = None,
    latest: options.Latest = False,
    repeats: options.Repeats = False,
    config: options.Config = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Find what is slow, rank it by saving, and gate on it."""
    _judge(context, paths, [baseline] if baseline else [], format, outputs or [])


def compare(
    context: typer.Context,
    base: Annotated[Path, typer.Argument(metavar="BASE", help="A capture or a baseline file.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The candidate, in either form.")],
    fail_on: options.FailOn = None,
    matches: options.Matches = None,
    allow_incomplete: options.AllowIncomplete = False,
    format: options.ReportFormat = options.Format.TEXT,
    outputs: options.Outputs = None,
    lang: options.Lang = None,
    title: options.Title = None,
    reference: options.Reference = None,
    select: options.Select = None,
    ignore: options.Ignore = None,
    rule_dirs: options.RuleDirs = None,
    explain: options.Explain = None,
    ops: options.Ops = None,
    exclude_ops: options.ExcludeOps = None,
    steps: options.Steps = None,
    soc: options.Soc = None,
    latest: options.Latest = False,
    repeats: options.Repeats = False,
    config: options.Config = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Show what got slower or faster. The verdict is that of check --baseline."""
    _judge(context, [new], [base], format, outputs or [])


def baseline(
    context: typer.Context,
    paths: options.Paths,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="Where to write.")],
    ops: options.Ops = None,
    exclude_ops: options.ExcludeOps = None,
    steps: options.Steps = None,
    soc: options.Soc = None,
    latest: options.Latest = False,
    repeats: options.Repeats = False,
    config: options.Config = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Save a run's metrics as a small file to compare against."""
    from advisor.pipeline import check

    settings = options.settings_of(context)
    refuse_to_overwrite(output, "baseline", paths, settings)
    with streams.progress_bar() as progress:
        text, gaps = check.baseline_file(paths, settings, progress)
    write_atomically(output, text)
    for note in gaps:
        streams.warn(f"warning: {note.text('en')}")
    streams.warn(f"Wrote {output}")


def _judge(
    context: typer.Context,
    paths: Sequence[Path],
    base: Sequence[Path],
    format: options.Format,
    outputs: Sequence[Path],
) -> None:
    from advisor.pipeline import check
    from advisor.report import format_of, render

    settings = options.settings_of(context)
    formats = {path: format_of(path) for path in outputs}
    for path in outputs:
        refuse_to_overwrite(path, "report", [*paths, *base], settings)
    with streams.progress_bar() as progress:
        result = check.check(paths, base, settings, progress)
    page = None
    try:
        for path, file_format in formats.items():
            write_atomically(path, render(result, file_format), context.meta[WITHDRAWN].get(path))
            page = path.name if file_format == "html" else page
    finally:
        if format is options.Format.TEXT:
            from advisor.report.terminal import report

            shown = report.render(
                result, width=streams.width(), color=streams.use_color(), page=page
            )
        else:
            shown = render(result, format.value)
        streams.say(shown, for_people=format is options.Format.TEXT)
    for remedy in result.workload.account.remedies:
        streams.warn(remedy.text(result.settings.lang))
    raise typer.Exit(result.exit_code)
