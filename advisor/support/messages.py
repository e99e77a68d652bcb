"""Text for users in each language, from templates/messages."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Final, Literal

from advisor.support.resources import bundled, load_builtin

Lang = Literal["en", "zh"]

_CHINESE: Final = "[\u3000-\u9fff\uff00-\uffef]"
_SPACED_FIELD: Final = re.compile(rf"((?<={_CHINESE}) )?\{{(\w+)\}}( (?={_CHINESE}))?")


@dataclass(frozen=True)
class Message:
    """A text that is put into words only when its reader's language is known."""

    key: str
    args: Mapping[str, object] = field(default_factory=dict)
    """An argument can be a Message too."""

    def text(self, lang: Lang) -> str:
        return translate(self.key, lang, **self.args)

    def __str__(self) -> str:
        return self.text("en")


class Joined(Message):
    """Several texts or messages, with a separator between them."""

    def __init__(self, parts: Iterable[str | Message], separator: str | Message) -> None:
        self.parts, self.separator = list(parts), separator
        super().__init__("joined", {"parts": self.parts, "separator": separator})

    def text(self, lang: Lang) -> str:
        separator, *parts = (
            one if isinstance(one, str) else one.text(lang) for one in (self.separator, *self.parts)
        )
        return separator.join(parts)


@cache
def messages(folder: str = "") -> Mapping[str, Mapping[str, str]]:
    """Key to language to a `str.format` template."""
    files = sorted((bundled("templates") / "messages" / folder).glob("*.yaml"))
    return {key: texts for path in files for key, texts in load_builtin(path).items()}


def translate(key: str, lang: Lang, /, **args: object) -> str:
    # Errors have a folder of their own, which a run without any never reads.
    template = (messages("errors") if key.startswith("error.") else messages())[key][lang]
    args = {name: arg.text(lang) if isinstance(arg, Message) else arg for name, arg in args.items()}
    return (_closed_up(template, args) if lang == "zh" else template).format_map(args)


def _closed_up(template: str, args: Mapping[str, object]) -> str:
    """The template without the spaces that would stand between two Chinese characters."""

    def closed(found: re.Match[str]) -> str:
        before, name, after = found.groups("")
        value = str(args.get(name, ""))
        before = "" if re.match(_CHINESE, value) else before
        after = "" if re.match(_CHINESE, value[-1:]) else after
        return f"{before}{{{name}}}{after}"

    return _SPACED_FIELD.sub(closed, template)
