"""advisor check, compare and baseline."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from advisor.cli import options, streams
from advisor.cli.command import Run
from advisor.cli.outputs import refuse_to_overwrite
from advisor.support.files import write_atomically
from advisor.support.messages import translate

if TYPE_CHECKING:
    from advisor.model.result import Result
    from advisor.model.settings import Settings

Baseline = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="Gate only on what got worse since this capture or file."),
]


@options.with_options(options.judging, options.reading)
def check(
    context: typer.Context,
    paths: options.Paths,
    baseline: Baseline = None,
    **flags: Any,
) -> None:
    """Find what is slow, rank it by saving, and gate on it."""
    _judge(context, paths, [baseline] if baseline else [], **flags)


@options.with_options(options.judging, options.reading)
def compare(
    context: typer.Context,
    base: Annotated[Path, typer.Argument(metavar="BASE", help="A capture or a baseline file.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The new capture or baseline file.")],
    **flags: Any,
) -> None:
    """Show what got slower or faster. The verdict is that of check --baseline."""
    _judge(context, [new], [base], **flags)


@options.with_options(options.reading)
def baseline(
    context: typer.Context,
    paths: options.Paths,
    output: Annotated[Path, typer.Option("-o", "--output", metavar="FILE", help="Where to write.")],
    update: Annotated[
        bool, typer.Option("--update", help="Replace only these cases, and keep the file's others.")
    ] = False,
    reference: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The commit that was measured.")
    ] = None,
    **flags: Any,
) -> None:
    """Save a run or a suite as one file to compare against."""
    from advisor.pipeline.baseline import save_baseline

    settings = options.settings_of(context, reference=reference, **flags)
    refuse_to_overwrite(output, "baseline", paths, settings)
    with streams.progress_bar(settings.lang) as progress:
        saved = save_baseline(paths, output, settings, progress, update=update)
    for note in saved.warnings:
        streams.warn(translate("cli.warning", settings.lang, text=note.text(settings.lang)))
    streams.warn(saved.message.text(settings.lang))


def _judge(
    context: typer.Context,
    paths: Sequence[Path],
    base: Sequence[Path],
    format: options.Format,
    outputs: Sequence[Path] | None,
    **flags: Any,
) -> None:
    from advisor.pipeline import check

    settings = options.settings_of(context, **flags)
    files = report_files(outputs, [*paths, *base], settings)
    with streams.progress_bar(settings.lang) as progress:
        result = check.check(paths, base, settings, progress, locate=shows_code(format, files))
    write_reports(context, result, format, files)
    raise typer.Exit(result.exit_code)


def report_files(
    outputs: Sequence[Path] | None, inputs: Sequence[Path], settings: "Settings"
) -> dict[Path, str]:
    """The format of each file that -o names, once it is clear that all may be written."""
    from advisor.report import format_of

    formats = {path: format_of(path) for path in outputs or ()}
    for path in formats:
        refuse_to_overwrite(path, "report", inputs, settings)
    return formats


def shows_code(format: options.Format, files: Mapping[Path, str]) -> bool:
    """Whether the search for kernels' code is worth its time. For the terminal alone it is not."""
    return {format.value, *files.values()} != {"text"}


def write_reports(
    context: typer.Context, result: "Result", format: options.Format, files: Mapping[Path, str]
) -> None:
    from advisor.report import render

    page, withdrawn = None, context.ensure_object(Run).withdrawn
    try:
        for path, file_format in files.items():
            write_atomically(path, render(result, file_format), withdrawn.get(path))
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
