"""What each format of a trend shows, and where its files may go."""

import csv
import io
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import advisor
from advisor.support.messages import messages
from tests.history.runs import launches, rounds, write_run
from tests.support import ROOT, SAMPLES, check, run

SUITE = SAMPLES / "suite"
FILES = {"t.txt": "text", "t.md": "markdown", "t.html": "html", "t.json": "json", "t.csv": "csv"}
HOSTILE = "=<script>[a](b)|##[error]\x1b[2J"


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@pytest.fixture(scope="module")
def suite():
    return advisor.trend(SUITE)


def test_few_series_are_shown_run_by_run():
    rounds(*(launches("Add", us) for us in (1000, 1030, 1060, 1590, 530)))
    text = run("trend", "rounds").stdout
    assert re.search(r"r2 +1\.03 ms +unchanged", text)
    assert re.search(r"r4 +1\.59 ms +\+50%", text)
    assert re.search(r"r5 +530 us +3x faster", text)
    assert re.search(
        r"Gradual changes over.*\n.*\n +Add 8,8 +r1 +r3 +1 ms +1\.06 ms +\+6% +5%", text
    )


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_suite_has_what_changed_on_top(suite, format):
    report = advisor.render(suite, format)
    places = [report.index(case) for case in ("add/small", "matmul/large", "add/large")]
    assert places == sorted(places)
    assert "Gradual changes over several runs" in report


def test_the_manual_shows_todays_output(suite):
    page = (ROOT / "docs/trend.md").read_text("utf-8")
    assert re.search(r"```text\n(.*?)```", page, re.S)[1] in advisor.render(suite, "text")


@pytest.mark.parametrize("width", [40, 80, 120])
def test_the_text_fits_the_terminal(suite, width):
    assert max(map(len, advisor.render(suite, "text", width=width).splitlines())) <= width


def test_the_page_has_a_chart_for_each_case_and_loads_nothing(suite):
    found = tags(advisor.render(suite, "html"))
    count = [tag for tag, _ in found].count
    assert (count("figure"), count("circle"), count("script")) == (5, 25, 0)
    assert count("polyline") == 6  # one is the drift
    assert [a for _, a in found if "src" in a or a.get("href", "data:,") != "data:,"] == []


def test_json_and_csv_have_every_point():
    rounds(launches("Add", 1000), launches("Add", 1500))
    report = run("trend", "rounds", "--format", "json").json
    assert [one["name"] for one in report["runs"]] == ["r1", "r2"]
    assert [(p["time_us"], p["step_change"]) for p in report["points"]] == [
        (1000, None),
        (1500, 0.5),
    ]
    first, second = csv.DictReader(io.StringIO(run("trend", "rounds", "--format", "csv").stdout))
    assert (first["operator"], first["run"], first["step"]) == ("Add", "r1", "")
    assert (second["step"], second["step_since"], second["calls"]) == ("regressed", "r1", "100")


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_a_chinese_trend_has_no_english_phrase(format):
    report = run("trend", SUITE, "--lang", "zh", "--format", format).stdout
    english = [t["en"] for t in messages().values() if len(t["en"]) > 16 and t["en"] != t["zh"]]
    assert "渐变" in report
    assert not [text for text in english if text in report]


def test_users_text_stays_text():
    for hour in (1, 2):
        write_run(f"all/::{hour}{HOSTILE}", launches(HOSTILE, 1000 * hour), hour)
    trend = advisor.trend("all", title=HOSTILE)
    reports = {format: advisor.render(trend, format) for format in FILES.values()}
    for report in reports.values():
        assert not re.search(r"\x1b|##\[|^\s*::", report, re.M)
    for html in (reports["html"], MarkdownIt().enable("table").render(reports["markdown"])):
        assert not {"script", "a"} & {tag for tag, _ in tags(html)}
    assert all(row["operator"][:2] == "'=" for row in csv.DictReader(io.StringIO(reports["csv"])))


def test_a_long_history_of_many_kernels_fits_a_comment():
    def rows(number):
        return [
            r for n in range(70) for r in launches(f"{'长' * 150}{n}", 100 * (1 + number % 2), 1)
        ]

    report = advisor.render(advisor.trend(rounds(*map(rows, range(12)))), "markdown")
    assert len(report.encode()) <= 65_000
    assert "of 71." in report


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_our_files_obstruct_no_later_run(lang):
    rounds(launches("Add", 1000), launches("Add", 1500))
    before = check("rounds", "--fail-on", "high")
    outputs = [
        word for at in ("rounds", "rounds/r2") for name in FILES for word in ("-o", f"{at}/{name}")
    ]
    first, second = (run("trend", "rounds", "--lang", lang, *outputs) for _ in range(2))
    assert (first.code, first) == (0, second)
    after = check("rounds", "--fail-on", "high")
    assert [after[key] for key in ("verdict", "notes")] == [
        before[key] for key in ("verdict", "notes")
    ]


def test_our_files_are_no_runs_among_baselines():
    run("baseline", write_run("prof", launches("Add", 1000)), "-o", "history/a.json")
    outputs = [word for name in FILES for word in ("-o", f"history/{name}")]
    assert run("trend", "history", *outputs) == run("trend", "history", *outputs)


def test_an_output_replaces_no_input():
    rounds(launches("Add", 1000))
    run("baseline", "rounds/r1", "-o", "history/a.json")
    table = next(Path("rounds").rglob("*.csv"))
    for path, output in (("history", "history/a.json"), ("history/a.json",) * 2, ("rounds", table)):
        content = Path(output).read_bytes()
        assert run("trend", path, "-o", output).code == 2
        assert Path(output).read_bytes() == content
