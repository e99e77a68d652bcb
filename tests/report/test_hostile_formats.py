"""Hostile text in the formats for programs. The reports for people have tests of their own."""

import json
import re
from xml.etree import ElementTree

import pytest

from tests.report.runs import HOSTILE, hostile, report


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    return hostile(tmp_path_factory.mktemp("hostile"))


@pytest.mark.parametrize("format", ["json", "sarif", "gitlab"])
def test_json_keeps_the_text_and_holds_no_command_for_a_ci_runner(options, format):
    written = report(format, *options)
    parsed = str(json.loads(written))
    assert HOSTILE[0] in parsed
    assert "::error::boom ##" in parsed
    assert not re.search(r"^\s*::|##\[", written, re.MULTILINE)


@pytest.mark.parametrize("format", ["sarif", "gitlab"])
def test_text_that_a_ci_system_shows_has_its_control_characters_written_out(options, format):
    spelt = json.dumps(json.loads(report(format, *options)))
    assert r"\\x1b" in spelt
    assert not re.search(r"(?<!\\)\\u(001b|0007|202e)", spelt)


def test_junit_gains_no_element(options):
    root = ElementTree.fromstring(report("junit", *options))
    assert not {"script", "img", "h1"} & {element.tag for element in root.iter()}
    assert HOSTILE[0] in "".join(root.itertext())


def test_github_gets_only_our_annotations(options):
    lines = report("github", *options).splitlines()
    commands = [line for line in lines if line.lstrip().startswith("::")]
    assert commands
    assert all(re.match(r"::(error|warning|notice) \w+=", line) for line in commands)
    assert not any("\x1b" in line for line in lines)
