"""The options that commands share, their shell completion, and the settings that they add up to."""

from __future__ import annotations

from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from advisor.support.errors import ConfigError
from advisor.support.resources import bundled

if TYPE_CHECKING:
    from advisor.model.settings import Settings


def rule_ids() -> list[str]:
    """The built-in ones, from their file names: loading the rules would make Tab slow."""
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

# For every command that reads captures.
Ops = Annotated[
    list[str] | None, _option("--op", metavar="GLOB", help="Only these operators or names.")
]
ExcludeOps = Annotated[
    list[str] | None,
    _option("--exclude-op", metavar="GLOB", help="Leave out these operators or names."),
]
Steps = Annotated[list[int] | None, _option("--step", metavar="N", help="Only these steps.")]
Soc = Annotated[
    str | None,
    _option(
        "--soc",
        metavar="NAME",
        help="The chip, such as 910B3, if in doubt.",
        autocompletion=chips,
    ),
]
Latest = Annotated[bool, _option("--latest", help="Of several runs, take the newest.")]
Repeats = Annotated[bool, _option("--repeats", help="Pool several runs of the same code.")]
Config = Annotated[
    Path | None,
    _option("--config", metavar="FILE", help="In place of the nearest advisor.toml."),
]
Jobs = Annotated[
    int | None, _option("--jobs", metavar="N", min=1, help="Read captures in N processes.")
]
Scheduler = Annotated[
    str | None, _option("--scheduler", metavar="ADDRESS", help="Read captures on a Dask cluster.")
]

# For the commands that judge.
FailOn = Annotated[
    Level | None,
    _option("--fail-on", case_sensitive=False, help="Exit 1 if a finding is this severe or worse."),
]
AllowIncomplete = Annotated[
    bool, _option("--allow-incomplete", help="Exit 0 where the gate could not see.")
]
Matches = Annotated[
    list[str] | None,
    _option("--match", metavar="OLD=NEW", help="Pair a renamed operator with its baseline."),
]
ReportFormat = Annotated[Format, _option("--format", help="What goes to stdout (default: text).")]
Outputs = Annotated[
    list[Path] | None,
    _option(
        "-o",
        "--output",
        metavar="FILE",
        help="Also write a report: .html, .md, .json, .txt, .sarif or .xml (JUnit).",
    ),
]
Lang = Annotated[Language | None, _option("--lang", help="The language of reports.")]
Select = Annotated[
    list[str] | None,
    _option(
        "--select",
        metavar="RULE",
        help="Only these rules: ids, globs or families.",
        autocompletion=rules_and_families,
    ),
]
Ignore = Annotated[
    list[str] | None,
    _option(
        "--ignore",
        metavar="RULE",
        help="Leave out these rules.",
        autocompletion=rules_and_families,
    ),
]
RuleDirs = Annotated[
    list[Path] | None, _option("--rules", metavar="DIR", help="Add the rules in this folder.")
]
Explain = Annotated[
    str | None,
    _option("--explain", metavar="OPERATOR", help="Show each rule's outcome on this operator."),
]
Title = Annotated[str | None, _option("--title", metavar="TEXT", help="The report's title.")]
Reference = Annotated[
    str | None, _option("--reference", metavar="TEXT", help="A ticket or commit to name in it.")
]


def settings_of(context: typer.Context) -> Settings:
    """A command's parameters are named as the fields of Settings, so none is passed on by hand."""
    from advisor.config import OPTIONS, load_settings

    params = context.params
    given = {
        name: getattr(params[name], "value", params[name]) for name in OPTIONS if params.get(name)
    }
    if params.get("latest") and params.get("repeats"):
        raise ConfigError("--latest and --repeats", "exclude each other", "Give one of them.")
    if params.get("latest") or params.get("repeats"):
        given["runs"] = "latest" if params["latest"] else "repeats"
    if "matches" in given:
        given["matches"] = dict(map(_match, given["matches"]))
    return load_settings(params.get("config"), given)


def _match(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not old or not new:
        raise ConfigError(f"--match {text}", "is not of the form OLD=NEW", "Name both operators.")
    return old, new
