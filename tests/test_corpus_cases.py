"""The acceptance cases of ../shared/corpus/cases.toml, whose header explains their fields."""

import sys

import pytest

from tests.support import CORPUS, needs_corpus, run

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

LEVELS = ["none", "info", "low", "medium", "high"]
FILE = CORPUS / "cases.toml"
CASES = tomllib.loads(FILE.read_text(encoding="utf-8"))["case"] if FILE.is_file() else []

pytestmark = needs_corpus


def named(cases):
    return [pytest.param(case, id=f"{case['stage']}-{CASES.index(case)}") for case in cases]


@pytest.mark.parametrize("case", named(CASES) or [None])
def test_case(case):
    holds(case, expand(case["baseline"]) if "baseline" in case else [])


@pytest.mark.parametrize("case", named([case for case in CASES if "baseline" in case]) or [None])
def test_case_with_its_baseline_saved(case, tmp_path):
    saved = tmp_path / "baseline.json"
    assert run("baseline", *expand(case["baseline"]), "-o", saved).code == 0
    holds(case, [saved])


def expand(*patterns):
    found = [sorted(CORPUS.glob(pattern)) for pattern in patterns]
    assert all(found), patterns
    return [path for paths in found for path in paths]


def holds(case, baseline):
    options = [*case.get("args", []), *(["--baseline", *baseline] if baseline else [])]
    done = run("check", *expand(*case["paths"]), *options, "--fail-on", "high", "--format", "json")
    assert "unexpectedly" not in done.stderr
    if "exit" in case:
        assert done.code == case["exit"], case["why"]
    else:  # any verdict will do, but there must be one
        assert done.code == {"pass": 0, "fail": 1, "incomplete": 2}[done.json["verdict"]]
    for text in case.get("says", []):
        assert text in done.stdout + done.stderr
    if case.keys() & {"tasks", "top", "fires", "quiet", "changes"}:
        report_holds(case, done.json)


def report_holds(case, report):
    findings = report["findings"]
    roots = [finding for finding in findings if not finding["explained_by"]]
    if "tasks" in case:
        assert sum(profile["tasks"] for profile in report["profiles"]) == case["tasks"]
    if "top" in case:
        assert roots[0]["rule"] in case["top"]
    for wanted in case.get("fires", []):
        assert worst(findings, wanted) >= LEVELS.index(wanted.get("at_least", "info")), wanted
    for unwanted in case.get("quiet", []):
        assert worst(roots, unwanted) <= LEVELS.index(unwanted["at_most"]), unwanted
    for operator, status in case.get("changes", {}).items():
        assert status in [row["status"] for row in report["changes"] if operator in row["operator"]]


def worst(findings, entry):
    levels = [
        LEVELS.index(finding["severity"])
        for finding in findings
        if finding["rule"] in entry.get("rules", [finding["rule"]])
        and entry.get("operator", "") in (finding["operator"] or "")
    ]
    return max(levels, default=0)
