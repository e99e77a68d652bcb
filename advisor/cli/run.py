"""advisor run."""

from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import typer

from advisor.cli import options, streams
from advisor.cli.check import Baseline, report_files, shows_code, write_reports
from advisor.cli.command import Run
from advisor.support.errors import ConfigError
from advisor.support.messages import Message


class Profiler(str, Enum):
    MSPROF = "msprof"
    OP = "op"
    SIMULATOR = "simulator"


@options.with_options(options.judging, options.reading)
def run(
    context: typer.Context,
    into: Annotated[
        Path, typer.Option(metavar="DIR", help="Make the folder of captures in this one.")
    ] = Path("advisor-runs"),
    groups: Annotated[
        str,
        typer.Option(
            metavar="auto|all|NAME,...", help="The metric groups to capture after the pipe ratios."
        ),
    ] = "auto",
    profiler: Annotated[
        Profiler, typer.Option(help="msprof, `msprof op` or `msprof op simulator`.")
    ] = Profiler.MSPROF,
    runs: Annotated[
        int, typer.Option(metavar="N", min=1, max=100, help="Time each benchmark N times.")
    ] = 1,
    timeout: Annotated[
        int | None,
        typer.Option(metavar="SECONDS", min=1, max=10**6, help="Stop a run that takes longer."),
    ] = None,
    launches: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=1000, help="Let `msprof op` capture only the first N launches."
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the commands, and run nothing.")
    ] = False,
    baseline: Baseline = None,
    **flags: Any,
) -> None:
    """Profile a benchmark, or the configured cases, and check it."""
    from advisor.capturing.profilers import Plan, parse_groups
    from advisor.pipeline import run as pipeline

    format, outputs = flags.pop("format"), flags.pop("outputs")
    settings = options.settings_of(context, **flags)
    if flags["latest"] and runs > 1:
        raise ConfigError("--latest, --runs", "flags-exclude")
    command = context.ensure_object(Run).command
    benchmarks = pipeline.benchmarks_for(command, settings)
    plan = Plan(profiler.value, parse_groups(groups), runs, timeout, launches)
    base = [baseline] if baseline else []
    files = report_files(outputs, base, settings)
    if dry_run:
        streams.say("\n".join(pipeline.planned_commands(benchmarks, plan, into, settings)))
        return
    if not command and not flags["config"]:
        pipeline.require_trusted(settings.config_files[-1])

    def tell(message: Message) -> None:
        streams.warn(*message.text(settings.lang).split("\n"))

    result = pipeline.run(benchmarks, plan, into, base, settings, tell, shows_code(format, files))
    if result is None:
        raise typer.Exit(2)
    write_reports(context, result, format, files)
    raise typer.Exit(result.exit_code)
