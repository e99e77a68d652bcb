"""A CI runner obeys some lines of a log. Users' text must never be one."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from advisor.report import FORMATS
from tests.project import FLAWED, LOADING
from tests.support import run, task, write_prof

FORGED = [
    "::warning::forged",
    "a\n::warning::forged",
    "a\r \t::warning::forged",
    "a ##[warning]forged ###vso[task.complete]",
]
forged = pytest.mark.parametrize("text", FORGED)


def obeyed(done):
    """The lines that GitHub or Azure would take for commands, but for our own annotations."""
    lines = re.split("[\r\n]", f"{done.stdout}\n{done.stderr}")
    ours = re.compile(r"::(error|warning|notice) (file|title)=")
    return [
        line
        for line in lines
        if re.search(r"##(vso)?\[", line)
        or (line.lstrip().startswith("::") and not ours.match(line))
    ]


@forged
@pytest.mark.parametrize(
    "words",
    [
        "check {}",
        "check prof --config {}",
        "check prof --fail-on {}",
        "check prof --{}",
        "check prof --select {}",
        "check prof --op {}",
        "check prof --soc {}",
        "check prof --explain {}",
        "check prof --match {}",
        "check prof -o {}",
        "baseline prof -o {}",
        "metrics prof --group {}",
        "info -dir {}",
        "rules show {}",
        "rules new mine --rules {}",
        "{}",
    ],
)
def test_an_argument_stays_text(project, words, text):
    project.profile(FLAWED)
    done = run(*(word.format(text) for word in words.split()))
    assert "forged" in done.stdout + done.stderr
    assert obeyed(done) == []


@forged
@pytest.mark.parametrize(
    "line",
    ["{} = 1", "extend = {}", "soc = {}", "ignore = [{}]", "budgets = [{{limit = {}}}]"],
)
def test_a_faulty_setting_stays_text(project, line, text):
    project.configure(line.format(json.dumps(text)))
    done = run("check", project.profile(FLAWED), "--format", "github")
    assert (done.code, "forged" in done.stderr) == (2, True)
    assert obeyed(done) == []


@forged
def test_names_and_settings_stay_text_in_all_that_is_printed(project, text):
    quoted = json.dumps(text)
    project.configure(
        f"fail-on = 'high'\ntitle = {quoted}\nreference = {quoted}\nsources.'*' = {quoted}\n"
        f"waivers = [{{rule = 'storing', reason = {quoted}}}]"
    )
    rule = {"id": "mine", "when": "calls > 0", "severity": "low"}
    prose = dict.fromkeys(("title", "message", "why", "fix"), text)
    project.write("rules/mine.yaml", json.dumps(rule | prose))
    project.profile([*FLAWED, task(text.replace("\r", ""), 300, aiv=LOADING)], text)
    Path(text, f"{text}.csv").touch()
    for rank in (0, 1):
        write_prof(Path("job", f"{text}{rank}"), FLAWED, device=rank, rank=rank)
    commands = [
        *(["check", text, "--select", "*", "--format", name] for name in FORMATS),
        *(["metrics", text, "--format", name] for name in ("text", "csv", "json")),
        ["metrics", text, "--group", "pipe"],
        *(["info", "job", "--format", name] for name in ("text", "json")),
        *(["rules", "list", "--format", name] for name in ("text", "json")),
        ["rules", "show", "mine"],
    ]
    for words in commands:
        done = run(*words)
        assert "forged" in done.stdout, (words, done.stderr)
        assert obeyed(done) == [], words


def test_programs_still_read_the_text_as_it_was(project):
    name = "a ##[b]"
    project.profile([task(name, 300, aiv=LOADING)])
    assert run("check", "prof", "--format", "json").json["findings"][0]["subject"] == name
    assert run("metrics", "prof", "--format", "json").json[0]["operator"] == name
    cases = ElementTree.fromstring(run("check", "prof", "--format", "junit").stdout)
    assert any(name in case.get("name") for case in cases.iter("testcase"))
