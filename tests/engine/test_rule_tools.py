"""`advisor rules`, and the built-in rules as those tools see them."""

import json

import jsonschema
import pytest
import yaml

from tests.support import ROOT, check, findings, run, task, write_prof

BUILT_IN = {path: yaml.safe_load(path.read_bytes()) for path in (ROOT / "rules").glob("*/*.yaml")}


def test_the_built_in_rules_pass_their_own_tests():
    done = run("rules", "test")
    count = sum(len(rule["tests"]) for rule in BUILT_IN.values())
    assert (done.code, done.stdout, done.stderr) == (0, f"{count} passed, 0 failed\n", "")


def test_every_built_in_rule_is_whole():
    for path, rule in BUILT_IN.items():
        assert rule["id"] == path.stem
        assert {"why", "fix", "source", "seen_in"} <= rule.keys(), path
        assert {test["fires"] for test in rule["tests"]} == {True, False, "unknown"}, path
        assert list(rule)[-1] == "tests", f"{path}: what follows `tests` is not loaded"


def test_a_graded_rule_that_met_only_synthetic_data_cannot_reach_high():
    unproven = [r for r in BUILT_IN.values() if r["seen_in"] == "synthetic" and "severity" not in r]
    assert unproven
    assert [
        rule["id"] for rule in unproven if "high" in str(rule.get("max_severity", "high"))
    ] == []


def test_list_and_show():
    listed = [rule["id"] for rule in run("rules", "list", "--format", "json").json]
    assert listed == sorted(rule["id"] for rule in BUILT_IN.values())
    rule = BUILT_IN[ROOT / "rules" / "scalar" / "scalar-loop.yaml"]
    for lang in ("en", "zh"):
        shown = "".join(run("rules", "show", "scalar-loop", "--lang", lang).stdout.split())
        steps = [step[lang] for step in rule["fix"] if isinstance(step, dict)]
        assert steps
        assert all("".join(step.split()) in shown for step in steps)
    done = run("rules", "show", "scalar-lop")
    assert (done.code, "`scalar-loop`" in done.stderr) == (2, True)


def test_a_new_rule_works_as_it_is_written(tmp_path):
    folder = tmp_path / "team rules"
    assert run("rules", "new", "team-stores", "--rules", folder).code == 0
    assert run("rules", "test", folder).stdout == "3 passed, 0 failed\n"
    schema = json.loads((folder / "rule.schema.json").read_text())
    jsonschema.validate(yaml.safe_load((folder / "team-stores.yaml").read_text()), schema)
    profile = write_prof(tmp_path / "prof", [task("Store", 101, aiv={"mte3": 0.9, "vec": 0.3})])
    (found,) = findings(check(profile, "--rules", folder), "team-stores")
    assert found["saving_us"] == pytest.approx(100 * (0.9 - 0.3))


@pytest.mark.parametrize("id_", ["mine", "scalar-loop", "../escape", "Upper"])
def test_new_replaces_nothing(bench, id_):
    before = bench.rule(when="true", severity="low").read_text()
    assert run("rules", "new", id_, "--rules", bench.rules).code == 2
    assert [path.read_text() for path in bench.root.rglob("*.yaml")] == [before]


def test_check_lists_every_fault_with_its_line(bench):
    first = bench.rule("first", when="mte2_ration > 1", savings_us="1", severity="grave")
    second = bench.rule("second", when="true", severity="low", explains=["memory-bond"])
    done = run("rules", "check", bench.rules)
    assert done.code == 2
    for expected in (
        f"{first}:4: `when`: unknown name `mte2_ration`; did you mean `mte2_ratio`?",
        f"{first}:5: unknown key `savings_us`; did you mean `saving_us`?",
        f"{first}:6: `severity`",
        f"{second}:7: `explains`: unknown rule `memory-bond`; did you mean `memory-bound`?",
    ):
        assert expected in done.stderr


def test_rules_that_explain_each_other_or_share_an_id_are_refused(bench):
    bench.rule("hen", when="true", severity="low", explains=["egg"])
    bench.rule("egg", when="true", severity="low", explains=["hen"])
    bench.rule("scalar-loop", when="true", severity="low")
    errors = run("rules", "check", bench.rules).stderr
    assert "explain each other" in errors
    assert "`scalar-loop` is taken" in errors


@pytest.mark.parametrize(
    "wrong", [{"fires": False}, {"severity": "low"}, {"saving_us": 52}, {"says": "never said"}]
)
def test_a_wrong_expectation_fails_with_its_line(bench, wrong):
    case = {"name": "case", "given": {"duration_us": 100}, "fires": True}
    right = {"severity": "high", "saving_us": 50, "says": "A message"}
    path = bench.rule(when="true", saving_us="duration_us / 2", tests=[case | wrong, case | right])
    done = run("rules", "test", path)
    assert done.code == 1
    assert done.stdout.startswith(f"{path}:7: case: expected")
    assert done.stdout.endswith("1 passed, 1 failed\n")


BOMB = "a: &a [1,1,1,1,1,1,1,1,1]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BOMB, "aliases are expanded"),
        ("a: &a [*a]", "aliases are expanded"),
        ("[" * 100 + "]" * 100, "nested more than"),
        ("#" * (2**20 + 1), "larger than 1 MiB"),
        ("id: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("id: a\nid: b", "given twice"),
        ("id: \udcff", "not valid YAML"),
        ("", "must be a table of keys and values"),
        ("- id: a", "must be a table of keys and values"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_hostile_file_is_refused_before_any_capture_is_read(bench, content, cause):
    (bench.rules / "bad.yaml").write_text(content, errors="surrogateescape")
    done = run("check", bench.root / "no-capture", "--rules", bench.rules)
    assert done.code == 2
    assert "bad.yaml" in done.stderr
    assert cause in done.stderr


def test_a_folder_without_rules_is_an_error(bench):
    done = run("check", bench.root, "--rules", bench.rules)
    assert (done.code, "holds no rule" in done.stderr) == (2, True)
