"""Help and the parser's errors in Chinese. Typer has them only in English."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Final

from advisor.report.terminal.layout import Screen
from advisor.support.errors import problem, suggestion
from advisor.support.messages import Message
from advisor.support.resources import bundled, load_builtin
from advisor.support.text import printable

_TERM_CELLS: Final = 28
_ERRORS: Final = {
    "no-such-option": r"No such option",
    "no-such-command": r"No such command ['\"](?P<word>.*?)['\"]\.",
    "missing-command": r"Missing command",
    "missing": r"Missing (?:argument|option)",
    "needs-value": r"Option .* requires an argument",
    "takes-no-value": r"Option .* does not take a value",
    "extra-argument": r"Got unexpected extra argument\S* \((?P<word>.*)\)",
    "not-a-choice": r"Invalid value .*?: (?P<word>.*) is not one of (?P<choices>.*)\.",
    "out-of-range": r"Invalid value .*?: (?P<word>.*) is not in the range (?P<range>.*)\.",
    "not-a-number": r"Invalid value .*?: (?P<word>.*) is not a valid int",
    "unreadable": r"Invalid value .*?: \w+ (?P<word>.*) is not readable",
}
"""How each starts in English. Most have one class, which versions keep in different modules."""


@cache
def _phrases() -> Mapping[str, str]:
    phrases: Mapping[str, str] = load_builtin(bundled("templates") / "help.zh.yaml")
    return phrases


def _zh(english: str) -> str:
    """Another version of typer may word its own options differently, and they stay English."""
    english = " ".join(english.split())
    return _phrases().get(english, english)


def help_page(context: Any, width: int) -> str:
    command, screen = context.command, Screen(width)
    blocks = [[_usage(context)]]
    blocks += (screen.paragraph(_zh(part), "  ") for part in command.help.split("\n\n"))
    for kind, title in (("argument", "Arguments:"), ("option", "Options:")):
        rows = [
            (one.metavar if kind == "argument" else one.get_help_record(context)[0], _meaning(one))
            for one in command.get_params(context)
            if one.param_type_name == kind
        ]
        blocks += [[_zh(title), *_definitions(rows, screen)]] if rows else []
    if rows := [(name, _zh(one.help)) for name, one in getattr(command, "commands", {}).items()]:
        blocks.append([_zh("Commands:"), *_definitions(rows, screen)])
    return "\n\n".join(map("\n".join, blocks))


def _usage(context: Any) -> str:
    pieces = [context.command_path, *context.command.collect_usage_pieces(context)]
    return _zh("Usage:") + " ".join(pieces)


def _meaning(parameter: Any) -> str:
    """An option's or argument's help, with its default and its range."""
    remarks = [_zh("required")] if parameter.required else []
    default = getattr(parameter.default, "value", parameter.default)
    if default and parameter.show_default:
        remarks.append(_zh("default: {}").format(default))
    least, most = (getattr(parameter.type, end, None) for end in ("min", "max"))
    if least is not None:
        remarks.append(_zh("{} to {}" if most else "{} or more").format(least, most))
    meaning = _zh(parameter.help)
    return f"{meaning.removesuffix('。')}（{'；'.join(remarks)}）。" if remarks else meaning


def _definitions(rows: Sequence[tuple[str, str]], screen: Screen) -> Iterator[str]:
    cells = min(max(len(term) for term, _ in rows), _TERM_CELLS)
    for term, meaning in rows:
        if len(term) > cells:
            yield f"  {term}"
        yield from screen.paragraph(meaning, f"  {term if len(term) <= cells else '':{cells}}  ")


def usage_error(error: Any) -> str:
    context = getattr(error, "ctx", None)
    lines = [problem("prefix", text=_cause(error, context)).text("zh")]
    if context:
        hint = problem("usage.see-help", command=context.command_path).text("zh")
        lines = [_usage(context), hint, "", *lines]
    return "\n".join(map(printable, lines))


def _cause(error: Any, context: Any) -> Message:
    english = error.format_message()
    for code, pattern in _ERRORS.items():
        if found := re.match(pattern, english, re.DOTALL):
            args = {"name": _name(error), **found.groupdict()}
            hint = suggestion(args.get("word", args["name"]), _offered(context))
            return problem(f"usage.{code}", hint=hint, **args)
    return problem("usage.other", english=english)


def _name(error: Any) -> str:
    """The option or argument at fault, as the user types it."""
    if one := getattr(error, "param", None):
        return str(one.metavar if one.param_type_name == "argument" else one.opts[-1])
    return getattr(error, "option_name", "")


def _offered(context: Any) -> list[str]:
    """The options and commands that could have been meant."""
    if not context:
        return []
    options = [name for one in context.command.get_params(context) for name in one.opts]
    return [
        *(name for name in options if name[0] == "-"),
        *getattr(context.command, "commands", ()),
    ]
