"""The entry point: it registers the commands and turns every failure into an exit code."""

import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated, Any, NoReturn

import typer

from advisor.cli import check, info, metrics, options, rules, run, trend
from advisor.cli.command import BenchmarkCommand, Command, Group, ReportCommand, Run
from advisor.cli.streams import warn
from advisor.model.version import __version__
from advisor.support.errors import AdvisorError, problem
from advisor.support.messages import Lang, Message
from advisor.support.text import printable

app = typer.Typer(
    name="advisor",
    cls=Group,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(cls=BenchmarkCommand)(run.run)
for judging in (check.check, check.compare, trend.trend):
    app.command(cls=ReportCommand)(judging)
for command in (check.baseline, metrics.metrics, info.info):
    app.command(cls=Command)(command)
app.add_typer(rules.app)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"advisor {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
    lang: options.Lang = None,
) -> None:
    """A performance linter for Huawei Ascend NPU profiles.

    Start with: advisor check PROF_dir --fail-on high -o report.html

    Exits 0 on a pass, 1 on a fail, and 2 if the input is bad or incomplete.
    """


def main(args: Sequence[str] | None = None) -> NoReturn:
    state = Run(sys.argv[1:] if args is None else args)
    try:
        sys.exit(app(args, prog_name="advisor", standalone_mode=False, obj=state) or 0)
    except Exception as error:  # Python's own exit code 1 would read as a failed gate
        warn(*_in_words(error, state.lang).split("\n"))
    sys.exit(2)


def _in_words(error: Exception, lang: Lang) -> str:
    # A usage error's class comes from click or from typer, by typer's version.
    if hasattr(error, "show"):
        return _usage_error(error, lang)
    return problem("prefix", text=_cause(error, lang)).text(lang)


def _usage_error(error: Any, lang: Lang) -> str:
    if lang == "zh":
        from advisor.cli.chinese import usage_error

        return usage_error(error)
    error.show(usage := io.StringIO())
    return usage.getvalue().removesuffix("\n")


def _cause(error: Exception, lang: Lang) -> Message | str:
    if isinstance(error, AdvisorError):
        return error.text(lang)
    if isinstance(error, MemoryError):
        return problem("out-of-memory")
    if os.environ.get("ADVISOR_TRACEBACK"):
        raise error
    return problem("unexpected", reason=printable(f"{type(error).__name__}: {error}"))
