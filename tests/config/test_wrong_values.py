"""Any value at any key of a user's file is accepted or explained, as its JSON Schema expects."""

import math

import pytest
from jsonschema import Draft202012Validator

from advisor.catalog.costs import CostFile
from advisor.config.files import ConfigFile
from advisor.engine.rule_file import RuleFile
from advisor.support.documents import DocumentError, convert
from tests.support import schema

TEST = {"name": "n", "given": {"calls": 1}, "fires": True, "severity": "low", "saving_us": 1}
RULE = {"id": "a", "title": {"en": "T"}, "when": "true", "message": "M", "params": {"p": 1}}
COST = {"operators": ["A"], "let": {"x": 1}, "family": "copy", "data": "in0", "unit": "cube"}
CONFIG = {
    "ops": ["A"],
    "rules": {"a": {"severity": "low", "params": {"p": 1}}},
    "budgets": [{"limit": "calls < 1", "severity": "low"}],
    "waivers": [{"rule": "a", "reason": "r"}],
    "chip": {"l2_mib": 1},
    "matches": {"A": "B"},
}
FORMATS = {
    "rule": (RuleFile, RULE | {"explains": ["b"], "tests": [TEST]}),
    "cost": (CostFile, {"version": 1, "costs": [COST]}),
    "config": (ConfigFile, CONFIG),
}
VALUES = [None, True, -1, 1, 2.5, math.inf, "", "low", "A b", [], ["a"], [{}], {}, {"en": "x"}]


def variants(value, keys=()):
    """The value with one part replaced, and the keys of that part."""
    yield from ((keys, other) for other in VALUES)
    if isinstance(value, dict):
        for key, item in value.items():
            yield from ((at, value | {key: new}) for at, new in variants(item, (*keys, key)))
    elif isinstance(value, list):
        yield from ((at, [new]) for at, new in variants(value[0], (*keys, 0)))


@pytest.mark.parametrize("name", FORMATS)
def test_a_fault_lies_at_the_changed_key_and_the_schema_sees_it_too(name):
    kind, document = FORMATS[name]
    validator = Draft202012Validator(schema(name))
    convert(document, kind)
    for keys, changed in variants(document):
        try:
            convert(changed, kind)
            faults = ()
        except DocumentError as error:
            faults = error.faults
        assert all(fault.keys[: len(keys)] == keys for fault in faults), changed
        assert all(fault.message.text("en") != fault.message.text("zh") for fault in faults)
        # The catalogue's names are in the schema, but are checked after the types.
        if keys not in (("chip",), ("when",)):
            assert validator.is_valid(changed) == (not faults), changed
