"""advisor info."""

from pathlib import Path
from typing import Annotated

import typer

from advisor.cli import options, streams
from advisor.support.errors import AdvisorError, ConfigError
from advisor.support.messages import translate


def info(
    context: typer.Context,
    path: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PATH]", help="A capture, its device_N or host, or a folder of captures."
        ),
    ] = None,
    collection_dir: Annotated[
        Path | None,
        typer.Option(
            "-dir",
            "--collection-dir",
            metavar="PATH",
            help="In place of PATH, as get_msprof_info.py takes it: implies JSON and --write.",
        ),
    ] = None,
    format: Annotated[options.TextOrJson | None, typer.Option(help="What goes to stdout.")] = None,
    write: Annotated[
        bool, typer.Option("--write", help="Save query/cluster_info.json in a cluster's folder.")
    ] = False,
    lang: options.Lang = None,
    soc: options.Soc = None,
    config: options.Config = None,
) -> None:
    """Print a capture's device, host and versions."""
    from advisor.pipeline.info import describe, save_cluster_file
    from advisor.report.info import answer, failure, render_json, render_text

    target = path or collection_dir
    if target is None or (path and collection_dir):
        raise ConfigError("advisor info", "info-needs-capture")
    settings = options.settings_of(context, config, lang=lang, soc=soc)
    as_vendor = collection_dir is not None and format is not options.TextOrJson.TEXT
    try:
        found = describe(target, settings)
        saves = write or (collection_dir is not None and found.level == "cluster")
        saved = save_cluster_file(target, found) if saves else None
    except AdvisorError as error:
        if as_vendor:
            streams.say_json(failure(str(error)))
        raise
    if as_vendor and saved:
        streams.say_json(answer(str(saved)))
        return
    if as_vendor or format is options.TextOrJson.JSON:
        streams.say_json(render_json(found))
    else:
        streams.say(render_text(found, settings.lang))
    for note in found.notes:
        streams.warn(translate("cli.note", settings.lang, text=note.text(settings.lang)))
    if saved:
        streams.warn(translate("info.written", settings.lang, file=str(saved)))
