"""Text from a profile or a rule, made safe to show and fit to sort."""

import difflib
import re
from collections.abc import Iterable
from typing import Final

# Control characters, line and bidi overrides, and what XML and UTF-8 cannot hold.
_UNPRINTABLE: Final = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# CI runners obey `::error::` at the start of a line, and `##[error]` or `##vso[...]` anywhere.
_COMMAND_LINE: Final = re.compile(r"^([^\S\n]*:):", re.MULTILINE)
_COMMAND_TAG: Final = re.compile(r"##(?=\w*\[)")
_DIGITS: Final = re.compile(r"\d+")


def printable(text: str, keep: str = "") -> str:
    """Writes out the characters that could steer a terminal or break a line, but for `keep`."""
    return _UNPRINTABLE.sub(
        lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text
    )


def inert(text: str) -> str:
    """Plain text in which a CI runner finds no command. Its lines keep their width."""
    return inert_tags(_COMMAND_LINE.sub(r"\1\\", text))


def inert_tags(text: str) -> str:
    """As `inert`, but for what starts a line."""
    return _COMMAND_TAG.sub(r"#\\", text)


def inert_json(text: str) -> str:
    """The same JSON value, spelt so that a CI runner finds no command in it."""
    return _COMMAND_TAG.sub(r"#\\u0023", text)


def inert_markup(text: str) -> str:
    """The same XML or HTML, spelt so that a CI runner finds no command in it."""
    return _COMMAND_TAG.sub("#&#35;", _COMMAND_LINE.sub(r"\1&#58;", text))


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one may be a misspelling of."""
    return next(iter(difflib.get_close_matches(word, list(known), n=1)), None)


def natural_order(text: str) -> str:
    """A sort key that puts rank 2 before rank 10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(20), text)


def squeeze(label: str) -> str:
    """A label without case, spacing or punctuation, which vary between versions and typists."""
    return re.sub(r"[\W_]", "", label.casefold())
