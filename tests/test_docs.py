"""The manual's commands run, its code runs, and its links lead somewhere."""

import re
import shlex
import shutil

import pytest

from tests.support import ROOT, SAMPLES, run

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands(page):
    """Those that need no capture of the reader's, with the exit code that a comment states."""
    lines = "".join(blocks(page, "sh")).splitlines()
    for line in (one for one in lines if re.match(r"advisor (rules |.*sample_data)", one)):
        code = re.search(r"# (?:exit|退出码) (\d)", line)
        yield shlex.split(line.partition(" > ")[0], comments=True)[1:], int(code[1]) if code else 0


def pages_with(find):
    return [
        pytest.param(page, id=str(page.relative_to(ROOT))) for page in PAGES if list(find(page))
    ]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(SAMPLES, tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", pages_with(commands))
def test_commands_exit_as_the_page_says(page, checkout):
    for words, code in commands(page):
        done = run(*words)
        assert done.code == code, (words, done.stderr)


@pytest.mark.parametrize("page", pages_with(lambda page: blocks(page, "python")))
def test_python_examples_run(page, checkout, capsys):
    for code in blocks(page, "python"):
        exec(code, {})
    assert capsys.readouterr().out


def test_the_example_rule_passes_its_tests(tmp_path):
    rule, *fragments = blocks(ROOT / "docs" / "rules.md", "yaml")
    (tmp_path / "rule.yaml").write_text(rule)
    assert run("rules", "test", tmp_path).stdout == "2 passed, 0 failed\n"
    for fragment in fragments:
        head = "id: mine\ntitle: T\nmessage: M\nwhen: true\nseverity: low\n"
        (tmp_path / "rule.yaml").write_text(head + fragment)
        assert run("rules", "check", tmp_path).code == 0


@pytest.mark.parametrize(("readme", "lang"), [("README.md", "en"), ("README.zh.md", "zh")])
def test_the_readme_shows_todays_output(readme, lang, checkout):
    shown = blocks(ROOT / readme, "text")[0].splitlines()
    printed = run("check", SAMPLES / "traced", "--fail-on", "high", "--lang", lang).stdout
    assert [line for line in shown if line != "..." and line not in printed.splitlines()] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    broken = []
    for page in [*PAGES, ROOT / "docs" / "rules" / "README.md"]:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text("utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_index_lists_every_page():
    index = ROOT / "docs" / "README.md"
    text = index.read_text("utf-8")
    assert [page for page in index.parent.glob("*.md") if f"({page.name})" not in text] == [index]


@pytest.mark.parametrize("readme", ["README.md", "README.zh.md"])
def test_the_readme_links_to_the_index(readme):
    assert "(docs/README.md)" in (ROOT / readme).read_text("utf-8")
