"""The Markdown report, sized for a pull-request comment and safe on GitHub, GitLab and Gitee."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Final

from jinja2 import Environment
from rich.cells import cell_len

from advisor.model.result import Result
from advisor.report import templating
from advisor.report.templating import context, environment
from advisor.report.view import savings, suite
from advisor.report.view.pipes import pipe_lines
from advisor.report.view.words import NOTHING, Table, split_code
from advisor.support.text import printable

if TYPE_CHECKING:
    from markdown_it.token import Token

_WIDEST_PADDED: Final = 60
_WORD: Final = re.compile(r"[!-~]+")
_PUNCTUATED: Final = re.compile(r"(\(*)(.*?)([.,;:)]*)")
_ACTIVE: Final = re.compile(
    r"[\\`*_{}\[\]|~$@#&^]|<[^\d=]|<.*>|[!%]\S*\w|://|:[\w+-]+:|\w\.[a-z]{2}|www\.|\bGH-\d",
    re.IGNORECASE,
)
# At the start of a line these open a list, a quotation, a rule or a GitLab quick action.
_OPENS_BLOCK: Final = re.compile(r"[-+=>/:]|\d+[.)]$")

MAX_BYTES: Final = 65_000
"""A comment may have 65,536 characters, however they are counted; the rest is for a CI's marker."""
_MOST_DETAILED: Final = 10
_TABLE_ROWS: Final = (40, 10, 3, 1)


def code(text: str) -> str:
    """The text as a code span."""
    text = printable(text)
    fence = _fence(text, 1)
    pad = " " if "`" in text else ""
    return f"{fence}{pad}{text}{pad}{fence}" if text.strip() else ""


def tag(name: str) -> str:
    """A name for a line of HTML, or nothing where it would need escaping there."""
    return f" · <code>{name}</code>" if re.fullmatch(r"[A-Za-z\d][\w +-]{0,60}", name) else ""


def code_block(text: str, language: str = "") -> str:
    fence = _fence(text, 3)
    return f"{fence}{language}\n{printable(text, keep=chr(10)).rstrip()}\n{fence}"


def _fence(text: str, shortest: int) -> str:
    """A run of backticks longer than any in the text."""
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def escape(text: str) -> str:
    """Text that starts a line, with each word that could be markup put in a code span."""
    return _line_start(printable(text).strip())


def _line_start(text: str) -> str:
    """As `escape`, for the first part of a line: it keeps the spaces at its end."""
    text = printable(text).lstrip()
    first = _WORD.match(text)
    if first and _OPENS_BLOCK.match(first[0]):
        return code(first[0]) + _inline_text(text[first.end() :])
    return _inline_text(text)


def _inline_text(text: str) -> str:
    """Escaped text within a line, where no block can open."""
    return _WORD.sub(_escape_word, printable(text))


def _escape_word(found: re.Match[str]) -> str:
    word = found[0]
    if not _ACTIVE.search(word):
        return word
    parts = _PUNCTUATED.fullmatch(word)
    return f"{parts[1]}{code(parts[2])}{parts[3]}" if parts else code(word)


def marked(text: str) -> str:
    """One of our own sentences, with its code kept."""
    first, *rest = split_code(text)
    parts = (_inline_text(part) if i % 2 else code(part) for i, part in enumerate(rest))
    return _line_start(first) + "".join(parts)


def table(data: Table) -> str:
    """A table with its columns lined up, for those who read it as plain text."""
    kinds = [column.kind for column in data.columns]
    rows = [[_cell(column.title, "word") for column in data.columns]]
    rows += [
        [_cell(cell, kind) for cell, kind in zip(row, kinds, strict=True)] for row in data.rows
    ]
    widths = [
        max([3, *(size for size in map(cell_len, cells) if size <= _WIDEST_PADDED)])
        for cells in zip(*rows, strict=True)
    ]
    rules = [
        "-" * (width - 1) + ":" if kind == "number" else ":" + "-" * (width - 1)
        for kind, width in zip(kinds, widths, strict=True)
    ]
    lines = [
        f"| {' | '.join(map(_padded, row, kinds, widths))} |" for row in (rows[0], rules, *rows[1:])
    ]
    return "\n".join([*lines, "", f"*{data.left_out}*"] if data.left_out else lines)


def _padded(cell: str, kind: str, width: int) -> str:
    pad = " " * (width - cell_len(cell))
    return pad + cell if kind == "number" else cell + pad


def _cell(text: str, kind: str) -> str:
    if text == NOTHING:
        return text
    # No block can open in a cell, so a leading sign is harmless.
    cell = {"name": code, "marked": marked}.get(kind, _inline_text)(text)
    # Parsers disagree on whether `\\|` ends a cell.
    return cell.replace("\\|", "\\ |").replace("|", "\\|")


def rewrite(markdown: str) -> str:
    """A rule's prose with its lists, emphasis and code kept, and all else as text."""
    return "\n".join(_blocks(templating.parse(markdown))).strip()


def _blocks(tokens: "Sequence[Token]") -> Iterator[str]:
    indents: list[str] = []
    marker = ""
    for token in tokens:
        if token.type == "list_item_open":
            indents.append(f"{token.info}{token.markup} ")
            marker = "".join(" " * len(indent) for indent in indents[:-1]) + indents[-1]
        elif token.type == "list_item_close":
            indents.pop()
        elif text := _block(token):
            margin = " " * len("".join(indents))
            yield (marker or margin) + text.replace("\n", f"\n{margin}") + "\n"
            marker = ""


def _block(token: "Token") -> str:
    if token.type in ("fence", "code_block"):
        language = token.info if re.fullmatch(r"c|cpp|python|bash|sh|toml|yaml", token.info) else ""
        return code_block(token.content.expandtabs(4), language)
    return "".join(_inline(child, first=i == 0) for i, child in enumerate(token.children or ()))


def _inline(token: "Token", *, first: bool) -> str:
    if token.type == "code_inline":
        return code(token.content)
    if token.type == "text":
        return _line_start(token.content) if first else _inline_text(token.content)
    if token.type == "link_open":
        return f"({code(str(token.attrs['href']))}) "
    return " " if token.type.endswith("break") else token.markup


@cache
def _templates() -> Environment:
    return environment(
        html=False,
        text=escape,
        marked=marked,
        code=code,
        code_block=code_block,
        tag=tag,
        table=table,
        prose=rewrite,
    )


def render(result: Result) -> str:
    templates = _templates()
    is_short, news = suite.is_short(result), suite.news(result)
    values = context(news)
    values.update(result=result, news=news, savings=savings)
    values["pipes"] = pipe_lines(result, values["tr"])
    page = templates.get_template("suite.md.j2" if is_short else "report.md.j2")
    parts = templates.get_template("parts.md.j2").make_module(values)
    explained = [str(vars(parts)["explained_kernel"](kernel)) for kernel in values["explanations"]]
    in_detail = [] if is_short else values["problems"][:_MOST_DETAILED]
    detailed = [str(vars(parts)["finding"](entry)) for entry in in_detail]
    for rows in _TABLE_ROWS:
        room = MAX_BYTES - len(page.render(values, rows=rows, explained=[], detailed=[]).encode())
        if room > MAX_BYTES // 2:
            break
    # The sentences that count what is left out can grow by a few digits.
    blocks = _fitting([*explained, *detailed], room - 100)
    return page.render(
        values, rows=rows, explained=blocks[: len(explained)], detailed=blocks[len(explained) :]
    )


def _fitting(blocks: list[str], room: int) -> list[str]:
    """The first blocks that fit `room` bytes."""
    for count, block in enumerate(blocks):
        room -= len(block.encode()) + 2
        if room < 0:
            return blocks[:count]
    return blocks
