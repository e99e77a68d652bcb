"""Each headline figure can be worked out from other figures of the same report."""

import ast
import json
import operator
import re
from collections import Counter

import pytest

import advisor
from tests.support import CORPUS, SAMPLES, needs_corpus

TIME = r"[\d,.]+ (?:us|ms|s)\b"
SHARE = r"[<>]?[\d.]+%"
ROUNDING = 0.011
"""Two figures of three digits can each be half a percent off."""
COMMUNICATION = ("Transfer", "Waiting for peers", "Transfer or waiting")
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}

UNREADABLE = {
    "msprof-910a-old-layout-metadata-only",
    "msprof-empty-and-sliced-names",
    "msmodeling-lfs-pointer",
    "no-kernel-details",
    "meta-8rank-tp2-pp2-dp2",
    "opbin-matmul-leakyrelu-mix",
    "opbin-roofline",
    "trace-2024-aicpu-adam",
    "trace-host-only-no-kernels",
}
CAPTURES = [
    pytest.param([path], id=path.name, marks=needs_corpus)
    for kind in ("ascend", "kernels", "models", "traces")
    for path in sorted(CORPUS.glob(f"{kind}/*"))
    if path.is_dir() and path.name not in UNREADABLE
]
OWN = [
    pytest.param([path], id=f"sample-{path.name}")
    for path in sorted(SAMPLES.iterdir())
    if path.is_dir() and not path.name.startswith("_")
]
SUITES = [SAMPLES / "suite/slower", SAMPLES / "suite/main"]
COMPARED = [
    pytest.param([SAMPLES / "flawed", SAMPLES / "healthy"], id="sample-comparison"),
    pytest.param(SUITES, id="sample-suites"),
]


def us(text):
    number, unit = text.split()[:2] if text != "-" else ("0", "us")
    return float(number.replace(",", "")) * {"us": 1, "ms": 1e3, "s": 1e6}[unit]


def about(value):
    return pytest.approx(value, rel=ROUNDING, abs=0.002)


def is_share(text, part, whole):
    """A share is rounded to a whole percent, or to a tenth below 10%."""
    shown, exact = float(text.strip("<>%")), 100 * min(part / whole, 1)
    return abs(shown - exact) <= (0.5 if shown >= 10 else 0.1) + ROUNDING * exact


def table(page, heading):
    """The rows of the first table with this column, and whether they are all."""
    found = re.search(rf"(?m)^(\|.* {heading} .*\|\n(?:\|.*\n)+)(\n\*Showing)?", page)
    head, _, *rows = ([c.strip() for c in row[1:-1].split("|")] for row in found[1].splitlines())
    return [dict(zip(head, row, strict=True)) for row in rows], not found[2]


def value(node, terms):
    if isinstance(node, ast.BinOp):
        return OPERATORS[type(node.op)](value(node.left, terms), value(node.right, terms))
    if isinstance(node, ast.Call):
        return {"min": min, "max": max}[node.func.id](value(one, terms) for one in node.args)
    return terms[node.id] if isinstance(node, ast.Name) else node.value


def counts_agree(terminal, text):
    said = re.search(r"^NEEDS WORK Findings: ([^.]*)\.", text)
    listed = Counter(re.findall(r"(?m)^ ?\d+\. (HIGH|MEDIUM) (?!KNOWN|WAIVED)", terminal))
    more = re.search(r"\d+ more findings?: ([^.]*)\.", text)

    def tally(found):
        pairs = re.findall(r"(\d+) (high|medium)", found[1] if found else "")
        return Counter({level.upper(): int(count) for count, level in pairs})

    assert tally(said) == listed + tally(more)


def step_agrees(page):
    said = re.search(rf"\*\*(?:The run|The step|\d+ steps) takes? ({TIME})[^:]*: (.*)\.\*\*", page)
    if not said:
        assert "| Device | Elapsed |" not in " ".join(page.split())
        return
    rows, is_whole = table(page, "Elapsed")
    rows = [row for row in rows if not row["Device"].endswith(" before")]
    sums = Counter()
    for row in rows:
        parts = {name: us(cell) for name, cell in row.items() if name not in ("Device", "Elapsed")}
        assert sum(parts.values()) == about(us(row["Elapsed"]))
        for name, time in parts.items():
            group = "communication" if name in COMMUNICATION else "idle"
            sums["compute" if name == "Compute" else group] += time
    if is_whole:
        assert us(said[1]) == about(sums.total() / len(rows))
        for group, share in re.findall(rf"(\w+) ({SHARE})", said[2]):
            assert is_share(share, sums[group], sums.total())


def total_agrees(text):
    """Gives the total, or None if the report has none."""
    said = re.search(
        rf"aster kernels could save up to ({TIME}), ({SHARE}) of ({TIME}).*? That is (.*?\))\.",
        text,
    )
    if not said:
        assert "aster kernels could save" not in text
        return None
    total, terms = us(said[1]), re.findall(rf"(?:^| \+ )({TIME}) \(", said[4])
    assert total == about(sum(us(time) for time in terms))
    assert is_share(said[2], total, us(said[3]))
    return total


def terms_are_findings(page, total):
    rows, _ = table(page, "In the sum")
    by_number = {row["No."]: row for row in rows}
    assert us(by_number.pop("Total")["In the sum"]) == total
    assert sum(us(row["In the sum"]) for row in by_number.values()) == about(total)
    for listed in table(page, "Severity")[0]:
        saving = listed.get("Saves up to", "-").split(" (")[0]
        if saving != "-" and (listed["No."] == "1" or listed["Severity"] in ("high", "medium")):
            row = by_number[listed["No."]]
            assert (row["Rule"], row["Saves up to"]) == (listed["Rule"], saving)
            assert (row["In the sum"] == saving) == (row.get("Why they differ", "-") == "-")


def arithmetic_ends_in_the_saving(page):
    for block in page.split("<details>")[1:]:
        if not (line := re.search(r"Saving, from [^:]*: (.*)", block)):
            continue
        assert us(re.findall(TIME, line[1])[-1]) == about(
            us(re.search(f"up to ({TIME})", block)[1])
        )
        if calls := re.search(rf"({TIME})\)? a call, x ([\d,]+) calls = ({TIME})", line[1]):
            assert us(calls[1]) * int(calls[2].replace(",", "")) == about(us(calls[3]))
        if rest := re.search(rf"({TIME})\)?; with ({TIME}) from .*, ({TIME})", line[1]):
            assert us(rest[1]) + us(rest[2]) == about(us(rest[3]))


def json_agrees(report):
    findings = {one["fingerprint"]: one for one in report["findings"]}
    terms = report["saving_terms"]
    assert report["saving_us"] == pytest.approx(sum(t["saving_us"] for t in terms), abs=0.1)
    assert not any(findings[term["fingerprint"]]["folded_under"] for term in terms)
    for found in findings.values():
        cause = findings.get(found["folded_under"])
        if cause and (most := cause["saving_us"] or cause["part_us"]):
            assert (found["saving_us"] or 0) <= most + 0.002, found["rule"]
        if (saving := found["saving"]) and saving["per_call_us"] and found["scope"] != "change":
            named = {one["name"]: one["value"] for one in saving["terms"]}
            worked = value(ast.parse(saving["formula"], mode="eval").body, named)
            assert worked == pytest.approx(saving["per_call_us"], rel=0.002, abs=0.002)


def comparison_agrees(page, report):
    if not report["changes"]:
        return
    said = re.search(rf"Total of median launches: ({TIME}) → ({TIME}) \((.*)\)", page)
    for side, time in (("base", said[1]), ("new", said[2])):
        terms = ((c[f"{side}_us"] or 0) * (c[f"{side}_calls"] or 0) for c in report["changes"])
        assert us(time) == about(sum(terms))
    if factor := re.search(r"takes ([\d.]+)x", said[3]):
        assert float(factor[1]) == about(us(said[2]) / us(said[1]))
    counted = re.search(r"(\d+) (?:operators? )?regressed", page)
    assert int(counted[1]) == sum(one["rule"] == "regression" for one in report["findings"])


@pytest.mark.parametrize("paths", [*OWN, *COMPARED, *CAPTURES])
def test_the_headlines_follow_from_the_rest_of_the_report(paths):
    result = advisor.check(*paths)
    terminal, page = advisor.render(result, "text"), advisor.render(result, "markdown")
    text, page = " ".join(terminal.split()), page.replace("`", "")
    counts_agree(terminal, text)
    report = json.loads(advisor.render(result, "json"))
    json_agrees(report)
    comparison_agrees(page, report)
    if len(result.cases) > 1:  # the summary of a suite has no step and no total
        return
    step_agrees(page)
    arithmetic_ends_in_the_saving(page)
    total = total_agrees(page)
    assert (total or 0) == about(result.saving_us)
    assert total_agrees(text) == total or result.changes
    if total:
        terms_are_findings(page, total)


def test_a_suites_headline_counts_its_cases():
    result = advisor.check(*SUITES, fail_on="high")
    page = advisor.render(result, "markdown")
    verdicts = [one["verdict"] for one in json.loads(advisor.render(result, "json"))["cases"]]
    said = re.search(r"\*\*(\d+) of (\d+) cases fail", page)
    assert (int(said[1]), int(said[2])) == (verdicts.count("fail"), len(verdicts))
    assert len(re.search("Failing: (.*)", page)[1].split(", ")) == int(said[1])
    assert table(page, "Severity")[0][0]["Saves up to"].endswith(" (lost)")


def test_a_trends_headline_counts_the_rows_of_its_tables():
    page = advisor.render(advisor.trend(SAMPLES / "suite"), "markdown").replace("`", "")
    cases = [row["Change"] for row in table(page, "Top finding")[0] if " " not in row["Name"]]
    words = {"+": "regressed", "-": "improved"}
    listed = Counter(words.get(change[0], change) for change in cases)
    tally = re.findall(r"(\d+) (\w+)", re.search(r"against the first: ([^.]*)", page)[1])
    assert {status: int(count) for count, status in tally} == listed
    for kind in ("Sudden", "Gradual"):
        rows, _ = table(re.split(f"{kind} changes (?:between|over)", page)[1], "Noise")
        assert int(re.search(rf"{kind} changes: (\d+)", page)[1]) == len(rows)
