"""What every built-in rule must have."""

import ast
import re

import pytest
import yaml

from advisor.catalog.chips import families
from advisor.catalog.costs import UNKNOWN, builtin_costs
from advisor.catalog.traits import traits
from advisor.engine.loading import load_rules
from tests.support import ROOT

LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
TEXTS = {path: path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("rules/*/*.yaml"))}
RULES = {path.stem: yaml.load(text, LOADER) for path, text in TEXTS.items()}
NPU_RULES = [
    name for name, rule in RULES.items() if re.search("kernel|core", str(rule.get("scope", "core")))
]


@pytest.mark.parametrize("name", NPU_RULES)
def test_a_rule_fires_stays_quiet_and_lacks_data_in_its_tests(name):
    assert {test["fires"] for test in RULES[name]["tests"]} == {True, False, "unknown"}


@pytest.mark.parametrize(
    ("metric", "known"),
    [
        ("family", {UNKNOWN, *(cost.family for cost in builtin_costs())}),
        ("chip_family", set(families())),
        ("cost_quality", {"exact", "bounded", UNKNOWN}),
    ],
)
def test_conditions_name_only_values_that_exist(metric, known):
    """A misspelt value is no error to the engine: the condition just never holds."""
    shared = ROOT / "advisor/catalog/data/metrics/judgement.yaml"
    texts = [text for path, text in TEXTS.items() if path.stem in NPU_RULES]
    compared = re.compile(rf"\b{metric} (?:==|!=|in|not in)\s+('[^']*'|\[[^\]]*\])")
    found = compared.findall("\n".join([*texts, shared.read_text(encoding="utf-8")]))
    named = set(re.findall("'([^']*)'", " ".join(found)))
    assert named
    assert named <= known


def test_traits_name_only_families_that_exist():
    named = {family for trait in traits().values() for family in trait.families}
    assert named
    assert named <= {cost.family for cost in builtin_costs()}


def test_every_parameter_is_described_in_both_languages():
    bare = [
        f"{id_}.{name}"
        for id_, rule in RULES.items()
        for name, param in rule.get("params", {}).items()
        if not (isinstance(param, dict) and param.get("en") and param.get("zh"))
    ]
    assert bare == []


def test_a_condition_names_its_numbers():
    """All but 0, 1 and the factors between units, so that users can set them."""
    bare = {
        (rule.id, node.value)
        for rule in load_rules([])
        for logic in map(rule.logic, rule.scopes)
        for expression in filter(
            None, (logic.applies, logic.when, logic.severity, logic.max_severity)
        )
        for node in ast.walk(expression.tree)
        if isinstance(node, ast.Constant) and not isinstance(node.value, str)
        if node.value not in (0, 1, 1000, 1024, 1048576)
    }
    assert bare == set()
