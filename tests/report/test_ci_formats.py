"""SARIF, JUnit, GitLab Code Quality and GitHub annotations, as their consumers read them."""

import json
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft4Validator
from junitparser import Error, Failure, JUnitXml, Skipped

import advisor
from advisor.report import render
from tests.project import BLIND, CALM, CLEAN, FLAWED, LOADING
from tests.support import SAMPLES, SHARED, check, run, task

SARIF_SCHEMA = SHARED / "schemas" / "sarif-schema-2.1.0.json"
CI_FORMATS = ("sarif", "junit", "gitlab", "github")
WAIVER = "[[waivers]]\nrule = 'slow'\nreason = 'Ticket 7'\n"


def output(profile, format, *args, level="high"):
    return run("check", profile, "--fail-on", level, "--format", format, *args).stdout


def sarif_run(text):
    (only,) = json.loads(text)["runs"]
    return only


def junit_cases(text, kind):
    (suite,) = JUnitXml.fromstring(text.encode())
    return [case for case in suite if any(isinstance(part, kind) for part in case.result)]


def annotations(text):
    """Each line as the runner parses it: level, properties and message."""
    found = [re.fullmatch(r"::(\w+) (.*?)::(.*)", line).groups() for line in text.splitlines()]
    return [
        (
            level,
            {key: unquote(value) for key, value in re.findall(r"(\w+)=([^,]*)", pairs)},
            unquote(message),
        )
        for level, pairs, message in found
    ]


@pytest.fixture(scope="module")
def sample_result():
    return advisor.check(SAMPLES / "flawed", fail_on="high")


@pytest.mark.skipif(not SARIF_SCHEMA.is_file(), reason="../shared/schemas is not here")
def test_sarif_is_valid(project, sample_result):
    validator = Draft4Validator(json.loads(SARIF_SCHEMA.read_bytes()))
    project.configure(WAIVER + "[sources]\nBig = 'src/big op.cpp:3'")
    flawed, blind = project.profile(FLAWED), project.profile(BLIND, "blind")
    validator.validate(json.loads(render(sample_result, "sarif")))
    before = project.profile(FLAWED, "before")
    for profile, *args in ([flawed], [flawed, "--baseline", before], [blind, "--lang", "zh"]):
        validator.validate(json.loads(output(profile, "sarif", *args)))


def test_sarif_has_what_github_demands(project, sample_result):
    own_rules = output(project.profile(FLAWED), "sarif")  # these have no prose
    for sarif in map(sarif_run, (own_rules, render(sample_result, "sarif"))):
        rules = {rule["id"]: rule for rule in sarif["tool"]["driver"]["rules"]}
        for rule in rules.values():
            assert 0 < len(rule["shortDescription"]["text"]) <= 1024
            assert 0 < len(rule["fullDescription"]["text"]) <= 1024
            assert rule["help"]["text"]
        assert sarif["results"]
        for result in sarif["results"]:
            place = result["locations"][0]["physicalLocation"]
            assert result["ruleId"] in rules
            assert result["partialFingerprints"]["primaryLocationLineHash"]
            assert not place["artifactLocation"]["uri"].startswith(("/", "."))
            assert set(place["region"]) == {"startLine", "startColumn", "endLine", "endColumn"}


def test_every_format_folds_symptoms_and_grades_causes(project):
    profile = project.profile(FLAWED)
    results = sarif_run(output(profile, "sarif"))["results"]
    graded = [(result["ruleId"], result["level"]) for result in results]
    assert graded == [("slow", "error"), ("loading", "warning"), ("storing", "note")]
    assert results[0]["message"]["text"] == "Big: It takes 200 us. It also explains: loading."
    entries = json.loads(output(profile, "gitlab"))
    assert [entry["severity"] for entry in entries] == ["critical", "major", "minor"]
    levels = [level for level, *_ in annotations(output(profile, "github"))]
    assert levels == ["error", "warning", "notice", "notice"]  # the last is the verdict


@pytest.mark.parametrize(("level", "failures"), [("high", 1), ("medium", 2), ("low", 3)])
def test_failures_follow_the_gate(project, level, failures):
    profile = project.profile(FLAWED)
    failed = junit_cases(output(profile, "junit", level=level), Failure)
    assert [case.name for case in failed] == ["slow: Big", "loading: Load", "storing: Store"][
        :failures
    ]
    assert all(case.result[0].message and case.result[0].text for case in failed)
    assert output(profile, "github", level=level).count("::error ") == failures


def test_junit_of_a_clean_run_has_passing_and_skipped_cases(project):
    text = output(project.profile(CLEAN), "junit")
    (suite,) = JUnitXml.fromstring(text.encode())
    assert {"slow", "loading", "storing"} <= {case.name for case in suite if case.is_passed}
    (skipped,) = junit_cases(text, Skipped)
    assert "--aic-metrics=ResourceConflictRatio" in skipped.result[0].message
    assert (suite.tests, suite.failures, suite.errors, suite.skipped) == (len(list(suite)), 0, 0, 1)


def test_junit_without_a_gate_has_no_failure(project):
    text = run("check", project.profile(FLAWED), "--format", "junit").stdout
    assert "Big" in text
    assert not junit_cases(text, (Failure, Error))


def test_junit_names_are_distinct(project):
    project.configure("budgets = [{limit = 'calls < 1'}, {limit = 'duration_us < 1'}]")
    failed = junit_cases(output(project.profile(CLEAN), "junit"), Failure)
    assert len({case.name for case in failed}) == 2


def test_every_sarif_result_says_whether_it_is_suppressed(project):
    """SARIF 2.1.0, section 3.27.23. The schema does not check it."""
    project.configure(WAIVER)
    results = sarif_run(output(project.profile(FLAWED), "sarif"))["results"]
    counts = {(result["ruleId"], len(result["suppressions"])) for result in results}
    assert counts == {("slow", 1), ("loading", 0), ("storing", 0)}


@pytest.mark.parametrize("accepted", ["known", "waived"])
def test_accepted_findings_are_no_failures(project, accepted):
    profile = project.profile(FLAWED)
    project.configure(WAIVER if accepted == "waived" else "")
    args = ["--baseline", project.profile(FLAWED, "before")] if accepted == "known" else []
    sarif, junit, gitlab, github = (output(profile, format, *args) for format in CI_FORMATS)
    (slow,) = (result for result in sarif_run(sarif)["results"] if result["ruleId"] == "slow")
    assert slow["level"] == "note"
    assert slow["baselineState"] == "unchanged" if args else slow["suppressions"]
    assert not junit_cases(junit, (Failure, Error))
    assert "slow: Big" in [case.name for case in junit_cases(junit, Skipped)]
    assert [e["severity"] for e in json.loads(gitlab) if e["check_name"] == "slow"] == ["info"]
    assert "::error" not in github


def test_an_incomplete_verdict_shows_with_its_reason_everywhere(project):
    profile = project.profile(BLIND)
    reason = next(n["text"] for n in check(profile, "--fail-on", "high")["notes"] if n["hides"])
    sarif, junit, gitlab, github = (output(profile, format) for format in CI_FORMATS)
    assert sarif_run(sarif)["invocations"][0]["executionSuccessful"] is False
    assert sarif_run(sarif)["results"][0]["ruleId"] == "incomplete"
    (case,) = junit_cases(junit, Error)
    assert reason in case.result[0].message
    assert not junit_cases(junit, Failure)
    assert reason in json.loads(gitlab)[0]["description"]
    ((level, _, message),) = annotations(github)
    assert level == "error"
    assert reason in message
    assert annotations(output(profile, "github", "--allow-incomplete"))[0][0] == "warning"


def test_findings_land_on_the_mapped_source(project):
    sources = "[sources]\nBig = '../src/大, op.cpp:12'\n'[BL]*' = 'kernels\\load.cpp'"
    project.write("ops/gate.toml", "extend = '../advisor.toml'\n" + sources)
    profile, args = project.profile(FLAWED), ("--config", "ops/gate.toml")
    entries = json.loads(output(profile, "gitlab", *args))
    places = [(entry["location"]["path"], entry["location"]["lines"]["begin"]) for entry in entries]
    assert places == [("src/大, op.cpp", 12), ("ops/kernels/load.cpp", 1), ("advisor.toml", 1)]
    result = sarif_run(output(profile, "sarif", *args))["results"][0]
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "src/%E5%A4%A7%2C%20op.cpp"
    properties = annotations(output(profile, "github", *args))[0][1]
    assert (properties["file"], properties["line"]) == ("src/大, op.cpp", "12")


def test_fingerprints_survive_a_new_capture(project):
    again = [row | {"Task Duration(us)": row["Task Duration(us)"] + 3} for row in FLAWED[::-1]]
    first, second = (
        {
            entry["fingerprint"]
            for entry in json.loads(output(project.profile(rows, name), "gitlab"))
        }
        for rows, name in ((FLAWED, "PROF_1"), (again, "PROF_2"))
    )
    assert first == second
    assert len(first) == 3


def test_annotations_stop_at_githubs_limit_and_count_the_rest(project):
    rows = [task(f"Slow{letter}", 200, aiv=CALM) for letter in "ABCDEFGHIJKLM"]
    found = annotations(output(project.profile([*rows, task("Load", 9, aiv=LOADING)]), "github"))
    assert [level for level, *_ in found] == ["error"] * 10 + ["warning", "notice"]
    assert "3 more findings" in found[-1][2]


def test_long_lists_are_cut_and_say_so(sample_result):
    worst = sample_result.findings[0]
    many = tuple(replace(worst, fingerprint=str(n), kernels=()) for n in range(5007))
    result = replace(sample_result, findings=many)
    sarif = render(result, "sarif")
    assert len(sarif_run(sarif)["results"]) == 5000
    for text in (sarif, render(result, "gitlab"), render(result, "junit")):
        assert "7 more findings" in text


def test_markup_in_a_name_stays_text(project):
    name = "=a&b%0A{0}[x](y)]]>"
    profile = project.profile([task(name, 200, aiv=CALM)])
    message = sarif_run(output(profile, "sarif"))["results"][0]["message"]["text"]
    assert message.startswith(r"=a&b%0A{{0}}\[x\](y)\]\]>")
    assert junit_cases(output(profile, "junit"), Failure)[0].name == f"slow: {name}"
    assert annotations(output(profile, "github"))[0][2].startswith(name)


PIECES = ["\n::error::x", "\r", "\x1b[2J", "\x00", "\ud800", "\uffff", "\u2028", "</a>", "x" * 5000]


@given(st.lists(st.sampled_from(PIECES) | st.text(), min_size=1, max_size=4).map("".join))
def test_no_text_breaks_a_format(sample_result, text):
    fields = dict.fromkeys(("subject", "message", "title", "fix"), text)
    result = replace(sample_result, findings=(replace(sample_result.findings[0], **fields),))
    sarif, junit, gitlab, github = (render(result, format).encode() for format in CI_FORMATS)
    assert len(sarif_run(sarif)["results"]) == len(json.loads(gitlab)) == 1
    assert len(junit_cases(junit.decode(), Failure)) == 1
    found = annotations(github.decode())
    assert [level for level, *_ in found] == ["error", "notice"]
    assert len(found[0][2]) <= 4096


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("r.sarif", "sarif"),
        ("r.sarif.json", "sarif"),
        ("out/R.XML", "junit"),
        ("gl-code-quality-report.json", "gitlab"),
        ("r.json", "json"),
    ],
)
def test_a_files_name_picks_its_format(project, name, format):
    done = run(
        "check", project.profile(FLAWED), "--fail-on", "high", "--format", format, "-o", name
    )
    assert done.code == 1
    assert Path(name).read_text(encoding="utf-8") == done.stdout


def test_an_unknown_suffix_is_refused(project):
    done = run("check", project.profile(CLEAN), "-o", "report.pdf")
    assert (done.code, done.stdout) == (2, "")
    assert ".html" in done.stderr
