"""Errors that users can fix. The command line prints them without a traceback and exits 2."""

from collections.abc import Iterable

from advisor.support.messages import Lang, Message
from advisor.support.text import closest


def problem(code: str, /, **args: object) -> Message:
    """A cause and the way out: the text `error.<code>` of templates/messages/errors."""
    return Message(f"error.{code}", args)


def suggestion(word: str, known: Iterable[str]) -> Message:
    """The end of a sentence about an unknown word: "; did you mean ...?", or a full stop."""
    meant = closest(word, known)
    return problem("did-you-mean", meant=meant) if meant else problem("full-stop")


class AdvisorError(Exception):
    """Names the file or option at fault, and its problem."""

    def __init__(self, source: object, code: str | Message, /, **args: object) -> None:
        self.source = source if isinstance(source, Message) else str(source)
        self.problem = code if isinstance(code, Message) else problem(code, **args)
        super().__init__(self.source, self.problem)

    def text(self, lang: Lang) -> str:
        return problem("at", source=self.source, problem=self.problem).text(lang)

    def __str__(self) -> str:
        return self.text("en")


class InputError(AdvisorError):
    """A capture or baseline cannot be read, or holds nothing to judge."""


class ConfigError(AdvisorError):
    """An option, a configuration file, a rule or a cost declaration is wrong."""


class OutputError(AdvisorError):
    """A report cannot be written."""
