"""Everything that a report can say exists in English and in Chinese."""

import re
from string import Formatter

import pytest
import yaml
from jinja2 import Environment, nodes

from advisor.catalog.metrics import groups, metrics, scopes
from advisor.support.messages import messages
from tests.support import ROOT, SAMPLES, run

CHINESE = re.compile("[\u4e00-\u9fff]")
RULES = sorted((ROOT / "rules").rglob("*.yaml"))


def load(path):
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def format_fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def template_fields(text):
    return {name.name for name in Environment().parse(text).find_all(nodes.Name)}


def faults(texts, fields=lambda text: None):
    if not isinstance(texts, dict) or set(texts) != {"en", "zh"}:
        return "needs exactly en and zh"
    if not all(isinstance(text, str) for text in texts.values()):
        return "is not text"
    if fields(texts["en"]) != fields(texts["zh"]):
        return "has different fields"
    if texts["en"].strip() and not texts["zh"].strip():
        return "has no Chinese"
    # Names such as gpu-burn are the same in both languages; sentences are not.
    if len(re.findall(r"(?<!\S)[a-z]+(?!\S)", texts["zh"])) > 3 and not CHINESE.search(texts["zh"]):
        return "is not translated"
    return None if texts["en"] or not texts["zh"] else "has no English"


@pytest.mark.parametrize(
    "texts",
    [
        {"en": "Only one."},
        {"en": "Text.", "zh": ""},
        {"en": "{n} rules", "zh": "{count} 条规则"},
        {"en": "This was just left in English.", "zh": "This was just left in English."},
    ],
)
def test_the_check_finds_faults(texts):
    assert faults(texts, format_fields)


def test_every_message_has_both_languages():
    assert not {key: why for key, t in messages().items() if (why := faults(t, format_fields))}


def test_no_message_is_defined_twice():
    keys = [key for path in (ROOT / "templates/messages").glob("*.yaml") for key in load(path)]
    assert len(keys) == len(set(keys))


def test_the_catalogue_has_both_languages():
    texts = {name: metric.meaning for name, metric in metrics().items()}
    texts |= {f"label {name}": metric.label for name, metric in metrics().items() if metric.label}
    texts |= {f"group {id_}": group.title for id_, group in groups().items()}
    texts |= {f"scope {name}": scope.meaning for name, scope in scopes().items()}
    texts |= {f"title {name}": scope.title for name, scope in scopes().items()}
    assert not {key: why for key, pair in texts.items() if (why := faults(dict(pair)))}


def test_every_built_in_rule_has_both_languages():
    found = {}
    for path in RULES:
        rule = load(path)
        for key in ("title", "message", "why"):
            found[path.stem, key] = faults(rule[key], template_fields if key == "message" else bool)
        steps = rule["fix"] if isinstance(rule["fix"], list) else [rule["fix"]]
        # The others are names of shared steps, which the tests of the advice cover.
        for place, step in enumerate(one for one in steps if isinstance(one, dict)):
            found[path.stem, place] = faults({lang: step.get(lang) for lang in ("en", "zh")}, bool)
    assert found
    assert not {where: why for where, why in found.items() if why}


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_chinese_report_keeps_rule_ids_and_loses_the_english(format):
    report = run("check", SAMPLES / "flawed", "--lang", "zh", "--format", format).stdout
    english = [t["en"] for t in messages().values() if len(t["en"]) > 16 and t["en"] != t["zh"]]
    assert "不作拦截" in report
    assert "scalar-loop" in report
    assert not [text for text in english if text in report]


def test_a_users_rule_may_have_one_language(tmp_path):
    rule = {"id": "mine", "scope": "kernel", "when": "duration_us > 1", "severity": "low"}
    rule |= dict.fromkeys(("title", "message", "why", "fix", "source"), "Only English.")
    rule["tests"] = [{"name": "fires", "given": {"duration_us": 2}, "fires": True}]
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(rule))
    options = ["--rules", tmp_path, "--select", "mine", "--lang", "zh"]
    assert "建议：Only English." in run("check", SAMPLES / "healthy", *options).stdout


def test_every_phrase_that_a_report_asks_for_by_name_exists():
    sources = [*(ROOT / "advisor/report").rglob("*.py"), *(ROOT / "templates").glob("*.j2")]
    asking = re.compile(r"""\btr(?:\.count)?\(["']([\w.-]+)["'][,)]""")
    asked = {key for path in sources for key in asking.findall(path.read_text(encoding="utf-8"))}
    assert len(asked) > 50
    assert not {key for key in asked if f"report.{key}" not in messages()}
