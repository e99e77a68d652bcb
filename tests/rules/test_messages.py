"""No built-in message shows a value that is missing."""

import pytest

from advisor.catalog.metrics import scope_kinds
from advisor.engine.loading import load_rules
from advisor.engine.message import message_names, render_message


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_whichever_value_a_rule_lacks_its_message_shows_no_gap(lang):
    for rule in load_rules([]):
        source, kinds = rule.prose("message", lang), scope_kinds(rule.scopes[0])
        whole = {name: "a" if kinds.get(name) == "text" else 3 for name in message_names(source)}
        assert render_message(source, whole), rule.id
        for name in whole:
            words = set(render_message(source, whole | {name: None}).lower().split())
            assert not words & {"n/a", "n/a.", "nan", "nan.", "none."}, (rule.id, name)


@pytest.mark.parametrize(
    ("rule", "lacks", "en", "zh"),
    [
        ("memory-bound", "compute_ratio", "nothing computes", "没有任何计算"),
        ("scalar-loop", "compute_ratio", "do nothing", "完全空闲"),
        ("simt-bound", "transfer_share", "no MTE work", "没有 MTE"),
    ],
)
def test_a_ratio_that_is_missing_is_not_told_as_zero(rule, lacks, en, zh):
    (found,) = (one for one in load_rules([]) if one.id == rule)
    for lang, words in (("en", en), ("zh", zh)):
        source = found.prose("message", lang)
        whole = dict.fromkeys(message_names(source), 3)
        assert words in render_message(source, whole | {lacks: 0})
        assert words not in render_message(source, whole | {lacks: None})
