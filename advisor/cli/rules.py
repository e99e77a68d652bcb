"""advisor rules: tools for those who read and write rules."""

import json
import shlex
from pathlib import Path
from typing import Annotated

import typer

from advisor.cli import options, streams
from advisor.cli.command import Command, Group, Run
from advisor.support.errors import ConfigError, suggestion
from advisor.support.messages import translate
from advisor.support.text import printable

app = typer.Typer(name="rules", cls=Group, rich_markup_mode=None)

Format = Annotated[options.TextOrJson, typer.Option(help="What goes to stdout.")]
Places = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[PATH]...", help="Rule files or folders (default: every rule)."),
]


@app.callback()
def _options(lang: options.Lang = None) -> None:
    """List, show, check, test and start rules."""


@app.command("list", cls=Command)
def list_rules(
    context: typer.Context,
    format: Format = options.TextOrJson.TEXT,
    rule_dirs: options.RuleDirs = None,
    lang: options.Lang = None,
    config: options.Config = None,
) -> None:
    """List the rules."""
    from advisor.pipeline.rules import rule_pages
    from advisor.report.rule_pages import rule_list

    pages = rule_pages(options.settings_of(context, config, rule_dirs=rule_dirs, lang=lang))
    if format is options.TextOrJson.JSON:
        streams.say_json(json.dumps([page.summary() for page in pages], indent=2))
    else:
        streams.say(rule_list(pages))


@app.command(cls=Command)
def show(
    context: typer.Context,
    rule: Annotated[
        str,
        typer.Argument(metavar="ID", help="Such as scalar-loop.", autocompletion=options.rule_ids),
    ],
    rule_dirs: options.RuleDirs = None,
    lang: options.Lang = None,
    config: options.Config = None,
) -> None:
    """Show what a rule tests, why, and how to fix what it finds."""
    from advisor.pipeline.rules import rule_pages
    from advisor.report.rule_pages import rule_page

    settings = options.settings_of(context, config, rule_dirs=rule_dirs, lang=lang)
    pages = {page.info.id: page for page in rule_pages(settings)}
    if rule not in pages:
        raise ConfigError(rule, "no-such-rule", hint=suggestion(rule, pages))
    streams.say(printable(rule_page(pages[rule], settings.lang), keep="\n"))


@app.command(cls=Command)
def check(
    context: typer.Context,
    places: Places = None,
    rule_dirs: options.RuleDirs = None,
    lang: options.Lang = None,
    config: options.Config = None,
) -> None:
    """Report every fault in rule files, with its line. Exit 2 if there is one."""
    from advisor.pipeline.rules import checked_rules

    settings = options.settings_of(context, config, rule_dirs=rule_dirs, lang=lang)
    rules = checked_rules(places or rule_dirs or [], settings)
    key = "cli.rule-checked" if len(rules) == 1 else "cli.rules-checked"
    streams.say(translate(key, settings.lang, n=len(rules)))


@app.command("test", cls=Command)
def run_tests(
    context: typer.Context,
    places: Places = None,
    rule_dirs: options.RuleDirs = None,
    lang: options.Lang = None,
    config: options.Config = None,
) -> None:
    """Run the tests inside rule files. Exit 1 if one fails."""
    from advisor.pipeline import rules as rule_tools

    settings = options.settings_of(context, config, rule_dirs=rule_dirs, lang=lang)
    report = rule_tools.run_tests(rule_tools.checked_rules(places or rule_dirs or [], settings))
    for rule_id in report.untested:
        streams.warn(translate("cli.rule-untested", settings.lang, rule=rule_id))
    failures = (printable(failure.text(settings.lang)) for failure in report.failures)
    tally = translate("cli.rules-tested", settings.lang, passed=report.passed, failed=report.failed)
    streams.say("\n".join([*failures, tally]))
    raise typer.Exit(1 if report.failed else 0)


@app.command(cls=Command)
def new(
    context: typer.Context,
    rule: Annotated[str, typer.Argument(metavar="ID", help="Such as team-stores.")],
    folder: Annotated[
        Path, typer.Option("--rules", metavar="DIR", help="The folder to put it in.")
    ] = Path("advisor-rules"),
    lang: options.Lang = None,
) -> None:
    """Start a rule from a small working example."""
    from advisor.pipeline.rules import start_rule

    language = context.ensure_object(Run).lang
    path = start_rule(rule, folder)
    place = shlex.quote(str(folder))
    steps = (
        translate("cli.rule-written", language, path=path, folder=place),
        translate("cli.rule-use", language, folder=place),
    )
    streams.say("\n".join(map(printable, steps)))
