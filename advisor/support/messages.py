"""Report text in each language, from templates/messages/*.yaml."""

import re
from collections.abc import Mapping
from functools import cache

from advisor.model.note import Note
from advisor.model.settings import Lang
from advisor.support.documents import load_builtin
from advisor.support.resources import bundled


@cache
def messages() -> Mapping[str, Mapping[str, str]]:
    """Key to language to a `str.format` template."""
    files = sorted((bundled("templates") / "messages").glob("*.yaml"))
    return {key: texts for path in files for key, texts in load_builtin(path).items()}


def translate(key: str, lang: Lang, /, **args: object) -> str:
    return messages()[key][lang].format(**args)


def note_text(note: Note, lang: Lang) -> str:
    args = dict(note.args)
    if note.code == "unreadable" and "cause" in args and lang != "en":
        args["cause"] = _translated_cause(str(args["cause"]), lang)
    try:
        text = translate(f"note.{note.code}", lang, **args)
    except (KeyError, ValueError):
        # A baseline can hold a note that another release wrote.
        text = " ".join([note.code, *(f"{name}={value}" for name, value in note.args.items())])
    return f"{note.profile}: {text}" if note.profile else text


def _translated_cause(text: str, lang: Lang) -> str:
    """A reader's English error, with each sentence that is a `cause.*` message translated."""
    for key, texts in messages().items():
        if key.startswith("cause."):
            pattern = re.escape(texts["en"]).replace(r"\{command\}", "([^`]*)")
            text = re.sub(f"{pattern} ?", texts[lang].format(command=r"\1"), text)
    return text
