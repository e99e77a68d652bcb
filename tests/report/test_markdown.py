"""The Markdown report, as a GitHub-flavoured parser reads it."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from msgspec import structs
from rich.cells import cell_len

from advisor.report import render
from tests.report.runs import (
    HOSTILE,
    Page,
    arguments,
    checked,
    first_cause,
    hostile,
    note,
    report,
    slow,
    tuned,
)
from tests.support import task

OUR_TAGS = {"h2", "h3", "p", "strong", "em", "b", "code", "pre", "ul", "ol", "li", "blockquote"}
OUR_TAGS |= {"table", "thead", "tbody", "tr", "th", "td", "details", "summary"}
# What the forges turn into a mention, a reference, a link, an emoji or a formula, outside code.
FORGE_MARKUP = re.compile(r"@\w|[#!]\d|GH-\d|://|www\.|:\w+:|\$")
PIECES = [*"`*_|\\<>[]()!#@&~$-+=:/ \n", "a", "1", "1.", "<b>", "算", "http://"]
SLOWER = [slow("Spence", inputs="64,64")] * 20, [tuned("Spence", 450, inputs="64,64")] * 20


def parsed(markdown):
    return Page(MarkdownIt().enable(["table", "strikethrough"]).render(markdown))


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    return checked(tmp_path_factory.mktemp("failing"), *SLOWER, fail_on="high")


def with_first_finding(result, **fields):
    return render(replace(result, findings=(replace(first_cause(result), **fields),)), "markdown")


def test_the_verdict_and_the_tables_come_first_and_the_command_last(tmp_path):
    options = ["--fail-on", "high", "--title", "New tiling", "--reference", "OPS-7"]
    markdown = report("markdown", *arguments(tmp_path, *SLOWER), *options)
    top = re.sub(" +", " ", markdown[: markdown.index("<details")])
    assert top.startswith("## ❌ Fail: New tiling\n")
    assert re.search(r"\*\*Start here\*\* · `Spence` · .* ms .*\n\n\*\*Fix\*\* · \w", top)
    assert "| 1 | high | `Spence` |" in top
    assert (
        "| `Spence` | `64,64` | 20 | 450 us | 900 us | 2.00x slower | regressed | Scalar +" in top
    )
    assert "Reference: OPS-7" in markdown
    assert re.search(r"advisor \d+\.\d+\.\d+.*\n\n```sh\nadvisor .*PROF_after.*\n```\n$", markdown)


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_ranked_table_lines_up_as_plain_text(tmp_path, lang):
    paths = arguments(tmp_path, [slow("自定义算子"), slow("Mine", 90)])
    table = re.search(r"(^\|.*\n)+", report("markdown", *paths, "--lang", lang), re.MULTILINE)[0]
    assert len(table.splitlines()) >= 4
    assert len(set(map(cell_len, table.splitlines()))) == 1


def test_an_incomplete_result_says_why_with_the_command_as_code(tmp_path):
    paths = arguments(tmp_path, [task("Blind", 100, **{"Task Type": "AI_CORE"})])
    markdown = report("markdown", *paths, "--fail-on", "high")
    assert markdown.startswith("## ⚠️ Incomplete")
    assert re.search(r"^> ⚠️ .* `msprof --aic-metrics=PipeUtilization`", markdown, re.MULTILINE)


def test_hostile_names_stay_text(tmp_path):
    page = parsed(report("markdown", *hostile(tmp_path)))
    assert set(page.tags) <= OUR_TAGS
    assert not FORGE_MARKUP.search(page.text_outside_code)
    for name in (*HOSTILE[:3], "`tick``s`", "[red]x[/red]", "\\x1b[31mred"):
        assert name in page.text


@given(text=st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_changes_the_structure(failing, text):
    def structure(name):
        page = parsed(with_first_finding(failing, subject=name, message=name, title=name))
        assert not FORGE_MARKUP.search(page.text_outside_code)
        return [tag for tag in page.tags if tag != "code"]

    assert structure(text + "z") == structure("plain name!")


@given(text=st.lists(st.sampled_from([*PIECES, "--soc"]), max_size=12).map("".join))
def test_no_text_in_a_note_changes_the_structure(failing, text):
    def structure(said):
        result = replace(failing, notes=(note(said, hides="high"), note(said)))
        page = parsed(render(result, "markdown"))
        assert not FORGE_MARKUP.search(page.text_outside_code)
        return [tag for tag in page.tags if tag != "code"]

    assert structure(text + "z") == structure("plain note")


def test_a_rules_prose_keeps_its_lists_and_code_but_no_html_image_or_mention(failing):
    fix = (
        "Use **wide** `DataCopy`, @all.\n\n- one <img src=x>\n  1. ![i](http://example.invalid/i)\n"
        "- two\n\n</details>\n\n/close\n\n```cpp\nif (a < b) {}"
    )
    markdown = with_first_finding(failing, fix=fix)
    page = parsed(markdown)
    assert set(page.tags) <= OUR_TAGS
    assert not FORGE_MARKUP.search(page.text_outside_code)
    assert "Use **wide** `DataCopy`" in markdown
    assert "\n/close" not in markdown
    assert "```cpp\nif (a < b) {}\n```" in markdown
    assert "ol" in page.tags
    assert "Made by advisor" in page.text_outside_code


@pytest.mark.parametrize("name", ["K", "算" * 500, "|`" * 500])
def test_a_long_report_is_cut_between_findings_and_says_so(failing, name):
    first = replace(first_cause(failing), subject=name, message=name)
    findings = [replace(first, fingerprint=str(i), fix=f"Fix {i}. " * 900) for i in range(300)]
    changes = [replace(failing.changes[0], operator=name, shapes=name)] * 5000
    result = replace(failing, findings=tuple(findings), changes=tuple(changes))
    markdown = render(result, "markdown")
    shown = len(re.findall("<summary><b>", markdown))
    assert 0 < shown < 10
    assert f"{shown} of 300 findings are shown" in markdown
    assert "of 5,000." in markdown
    assert markdown.count("<details") == markdown.count("</details>")
    assert markdown.endswith("```\n")
    assert len(markdown.encode()) < 65_536
    chinese = replace(result, settings=structs.replace(result.settings, lang="zh"))
    assert len(render(chinese, "markdown").encode()) < 65_536
