"""What every command does around typer's parsing."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

from typer.core import TyperCommand, TyperGroup

from advisor.cli.language import early_language
from advisor.cli.outputs import withdraw_reports
from advisor.cli.streams import warn
from advisor.support.errors import ConfigError
from advisor.support.messages import Lang

_MAY_BE_EMPTY: Final = ("title", "reference", "explain", "exclude_ops", "scheduler")
"""Left empty by mistake, these hide nothing from the gate."""


@dataclass
class Run:
    """What a command's parsing, its work and the report of its failure share."""

    words: Sequence[str] = ()
    """The command line."""
    settled_lang: Lang | None = None
    """That of the settings, once they are loaded."""
    withdrawn: dict[Path, os.stat_result] = field(default_factory=dict)
    """What `withdraw_reports` returned."""
    command: list[str] = field(default_factory=list)
    """The benchmark of `advisor run`."""

    @property
    def lang(self) -> Lang:
        """The language of help and errors."""
        return self.settled_lang or early_language(self.words)


def _chinese_help(ctx: Any) -> str | None:
    """The help page, if the user reads Chinese."""
    if ctx.ensure_object(Run).lang != "zh":
        return None
    from advisor.cli.chinese import help_page

    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return help_page(ctx, ctx.make_formatter().width).encode(encoding, "replace").decode(encoding)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _chinese_help(ctx) or super().get_help(ctx)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Without a command, shows the help as an error. Click before 8.2 would exit with 0."""
        if not args and not ctx.resilient_parsing:
            warn(*self.get_help(ctx).split("\n"))
            ctx.exit(2)
        return super().parse_args(ctx, args)


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _chinese_help(ctx) or super().get_help(ctx)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Arguments as their metavars spell them, without typer's braces and extra dots."""
        arguments = (one for one in self.params if one.param_type_name == "argument")
        return ["[OPTIONS]", *(str(one.metavar) for one in arguments)]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuses an empty value while it is text: as a Path it is the working directory."""
        rest = super().parse_args(ctx, args)
        if ctx.resilient_parsing:  # the shell is completing a word
            return rest
        for one in self.params:
            value = ctx.params.get(one.name)
            values = value if isinstance(value, list | tuple) else [value]
            if "" in values and one.name not in _MAY_BE_EMPTY:
                name = one.opts[-1] if one.param_type_name == "option" else str(one.metavar)
                raise ConfigError(name.strip("[]."), "empty-value")
        return rest


class ReportCommand(Command):
    """A command whose -o names reports."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        judges_nothing = {*ctx.help_option_names, "--dry-run"}
        runs = not ctx.resilient_parsing and judges_nothing.isdisjoint(args)
        ctx.ensure_object(Run).withdrawn = withdraw_reports(args) if runs else {}
        return super().parse_args(ctx, args)


class BenchmarkCommand(ReportCommand):
    """A command whose words after `--` are another program's, and none of ours."""

    allow_extra_args = True

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", "[-- COMMAND...]"]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        stray = super().parse_args(ctx, args[:end])
        ctx.ensure_object(Run).command = command = args[end + 1 :]
        if stray and not ctx.resilient_parsing:
            raise ConfigError(stray[0], "command-without-dashes")
        # An unset variable must not run the configuration's cases in the command's place.
        if end < len(args) and not any(command[:1]) and not ctx.resilient_parsing:
            raise ConfigError("COMMAND", "empty-value")
        return stray
