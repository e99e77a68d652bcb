"""Every error that the source can raise has a text in both languages, with its arguments."""

import ast
from string import Formatter

from advisor.support.messages import messages
from tests.support import ROOT

MAKERS = {"problem": 0, "InputError": 1, "ConfigError": 1, "OutputError": 1, "LimitError": 1}


def source_trees():
    return [(path, ast.parse(path.read_bytes())) for path in (ROOT / "advisor").rglob("*.py")]


def raised():
    """Each literal code, with where it stands and the names of its arguments."""
    for path, tree in source_trees():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            at = MAKERS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None))
            if at is not None and len(call.args) > at and isinstance(call.args[at], ast.Constant):
                names = {keyword.arg for keyword in call.keywords}
                yield f"{path.name}:{call.lineno}", call.args[at].value, names


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_error_has_a_text_that_its_arguments_fill():
    texts, found = messages("errors"), list(raised())
    assert len(found) > 100
    assert [(where, code) for where, code, _ in found if f"error.{code}" not in texts] == []
    # Discovery gives a `path` to every problem that has a `folder`.
    unfilled = [
        (where, code)
        for where, code, names in found
        if None not in names and not fields(texts[f"error.{code}"]["en"]) <= names | {"path"}
    ]
    assert unfilled == []


def test_both_languages_of_an_error_take_the_same_arguments():
    texts = messages("errors").items()
    assert [key for key, text in texts if fields(text["en"]) != fields(text["zh"])] == []
