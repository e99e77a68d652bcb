"""The options that commands share, their shell completion, and the settings that they add up to."""

from collections.abc import Callable
from enum import Enum
from inspect import Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from advisor.cli.command import Run
from advisor.support.errors import ConfigError, problem
from advisor.support.resources import bundled

if TYPE_CHECKING:
    from advisor.model.settings import Settings

Function = Callable[..., None]


def rule_ids() -> list[str]:
    """The ids of the built-in rules, from their file names: loading them would make Tab slow."""
    return sorted(path.stem for path in bundled("rules").glob("*/*.yaml"))


def rules_and_families() -> list[str]:
    return sorted({*rule_ids(), *(path.parent.name for path in bundled("rules").glob("*/*.yaml"))})


def chips() -> list[str]:
    from advisor.catalog.chips import variants

    return sorted({name for one in variants() for name in (one.name, *one.aliases)})


def metric_groups() -> list[str]:
    from advisor.report.metrics_export import group_ids

    return group_ids()


class Level(str, Enum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Language(str, Enum):
    EN = "en"
    ZH = "zh"


class Format(str, Enum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"
    SARIF = "sarif"
    JUNIT = "junit"
    GITLAB = "gitlab"
    GITHUB = "github"


class TextOrJson(str, Enum):
    TEXT = "text"
    JSON = "json"


def _option(*names: str, help: str, metavar: str | None = None, **more: Any) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False, **more)


Paths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", help="Capture folders, tables, archives or logs."),
]
Config = Annotated[
    Path | None,
    _option("--config", metavar="FILE", help="Use this file instead of the nearest advisor.toml."),
]
Soc = Annotated[
    str | None,
    _option(
        "--soc",
        metavar="NAME",
        help="The chip, such as 910B3, if the capture does not name it.",
        autocompletion=chips,
    ),
]
Lang = Annotated[
    Language | None, _option("--lang", help="The language of help, errors and reports.")
]
RuleDirs = Annotated[
    list[Path] | None, _option("--rules", metavar="DIR", help="Add the rules in this folder.")
]


def reading(
    ops: Annotated[
        list[str] | None, _option("--op", metavar="GLOB", help="Only these operators or names.")
    ] = None,
    exclude_ops: Annotated[
        list[str] | None,
        _option("--exclude-op", metavar="GLOB", help="Leave out these operators or names."),
    ] = None,
    steps: Annotated[
        list[int] | None, _option("--step", metavar="N", help="Only these steps.")
    ] = None,
    soc: Soc = None,
    latest: Annotated[bool, _option("--latest", help="Of several runs, take the newest.")] = False,
    repeats: Annotated[
        bool, _option("--repeats", help="Pool several runs of the same code.")
    ] = False,
    suite: Annotated[
        bool, _option("--suite", help="Each named folder is a case, even if all run one operator.")
    ] = False,
    cases: Annotated[
        list[str] | None, _option("--case", metavar="GLOB", help="Only these cases of a suite.")
    ] = None,
    lang: Lang = None,
    config: Config = None,
    jobs: Annotated[
        int | None,
        _option(
            "--jobs", metavar="N", min=1, help="Read captures, and judge cases, in N processes."
        ),
    ] = None,
    scheduler: Annotated[
        str | None,
        _option("--scheduler", metavar="ADDRESS", help="Read captures on a Dask cluster."),
    ] = None,
) -> None:
    """The options of every command that reads captures."""


def judging(
    fail_on: Annotated[
        Level | None,
        _option(
            "--fail-on", case_sensitive=False, help="Exit 1 if a finding is this severe or worse."
        ),
    ] = None,
    matches: Annotated[
        list[str] | None,
        _option(
            "--match",
            metavar="OLD=NEW",
            help="Pair an operator with one of another name in the baseline. Takes globs.",
        ),
    ] = None,
    allow_incomplete: Annotated[
        bool, _option("--allow-incomplete", help="Exit 0 where data for the verdict is missing.")
    ] = False,
    format: Annotated[
        Format, _option("--format", help="What goes to stdout (default: text).")
    ] = Format.TEXT,
    outputs: Annotated[
        list[Path] | None,
        _option(
            "-o",
            "--output",
            metavar="FILE",
            help="Also write a report: .html, .md, .json, .txt, .sarif or .xml (JUnit).",
        ),
    ] = None,
    title: Annotated[
        str | None, _option("--title", metavar="TEXT", help="The report's title.")
    ] = None,
    reference: Annotated[
        str | None,
        _option("--reference", metavar="TEXT", help="A ticket or commit to name in the report."),
    ] = None,
    select: Annotated[
        list[str] | None,
        _option(
            "--select",
            metavar="RULE",
            help="Only these rules: ids, globs or families.",
            autocompletion=rules_and_families,
        ),
    ] = None,
    ignore: Annotated[
        list[str] | None,
        _option(
            "--ignore",
            metavar="RULE",
            help="Leave out these rules.",
            autocompletion=rules_and_families,
        ),
    ] = None,
    rule_dirs: RuleDirs = None,
    source_root: Annotated[
        Path | None,
        _option(
            "--source-root",
            metavar="DIR",
            help="Where to look for the code of kernels (default: the Git work tree).",
        ),
    ] = None,
    explain: Annotated[
        str | None,
        _option(
            "--explain",
            metavar="OPERATOR",
            help="Show where this operator's time goes, and why rules fired.",
        ),
    ] = None,
) -> None:
    """The options of the commands that judge and report."""


def with_options(*groups: Function) -> Callable[[Function], Function]:
    """A decorator that gives a command the parameters of these groups, as its `**flags`."""

    def add(command: Function) -> Function:
        every = (one for part in (command, *groups) for one in signature(part).parameters.values())
        # Typer makes the options from a function's signature.
        named = Signature([one for one in every if one.kind is not one.VAR_KEYWORD])
        command.__signature__ = named  # type: ignore[attr-defined]
        return command

    return add


def settings_of(
    context: typer.Context,
    config: Path | None,
    latest: bool = False,
    repeats: bool = False,
    matches: list[str] | None = None,
    **flags: Any,
) -> "Settings":
    """The settings that a command's flags and its configuration add up to.

    Each of `flags` is named as a field of Settings; any other name is an error.
    """
    from advisor.config import load_settings

    if latest and repeats:
        raise ConfigError(problem("the-run-flags"), "flags-exclude")
    flags["runs"] = "latest" if latest else "repeats" if repeats else None
    # --lang may also stand before the command.
    outer = (one.params.get("lang") for one in (context.parent, context.find_root()) if one)
    flags["lang"] = flags.get("lang") or next(filter(None, outer), None)
    flags["matches"] = dict(map(_match, matches or []))
    # Typer gives False, or an empty list, for a flag that was left out.
    given = {name: getattr(value, "value", value) or None for name, value in flags.items()}
    settings = load_settings(config, given)
    context.ensure_object(Run).settled_lang = settings.lang
    return settings


def _match(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not old or not new:
        raise ConfigError(f"--match {text}", "match-form")
    return old, new
