"""The HTML report's content and size. test_browser.py opens it."""

import re
from dataclasses import replace

import numpy as np
import pytest

import advisor
from advisor.report import render
from tests.report.runs import Page, arguments, checked, first_cause, hostile, report, slow, tuned
from tests.support import SAMPLES, corpus_path, needs_corpus

OPTIONS = ("--fail-on", "high", "--title", "Nightly", "--reference", "OPS-7")


def charts(html):
    return re.findall(r'<figure id="chart-([\w-]+)"', html)


def text_of(html, start, end):
    return Page(re.search(f"{start}.*?{end}", html, re.DOTALL)[0]).text


@pytest.fixture(scope="module")
def flawed():
    return report("html", SAMPLES / "flawed", *OPTIONS)


def test_the_top_has_the_verdict_the_first_problem_its_worth_and_its_fix(flawed):
    top = text_of(flawed, "<header>", "</header>")
    assert re.match(r"Nightly Fail \d findings? reach(es)? --fail-on high", top)
    assert re.search(
        r"Start here .* RopeCustom · saves up to [\d.]+ ms \(\d+%\) .*vector instructions", top
    )
    for fact in ("Reference OPS-7", "Device 910B3", "20 Cube, 40 Vector, 1,800 MHz"):
        assert fact in top


def test_it_holds_pictures_meanings_what_was_not_checked_and_the_way_to_reproduce_it(flawed):
    text = Page(flawed).text
    assert {"time", "pipes", "roofline"} <= set(charts(flawed))
    assert "vec_ratio Share of cycles with the Vector unit busy" in text
    assert "L0A/L0B/L0C bandwidth" in text
    assert "Most worth adding" in text
    assert re.search(r"advisor \d+\.\d+\.\d+\. .* advisor check \S*flawed --fail-on high", text)
    assert str(SAMPLES) not in flawed
    assert report("html", SAMPLES / "flawed", *OPTIONS) == flawed


def test_it_refers_to_nothing_outside_itself(flawed):
    attributes = Page(flawed).attributes
    targets = [value for name, value in attributes if name in ("href", "src")]
    assert all(target.startswith(("#", "data:")) for target in targets)
    assert all(f'id="{target[1:]}"' in flawed for target in targets if target.startswith("#"))
    assert "default-src 'none'" in dict(reversed(attributes))["content"]


def test_bars_are_to_scale(tmp_path):
    html = report("html", *arguments(tmp_path, [tuned("Long", 400), tuned("Short", 100)]))
    chart = re.search(r'id="chart-time".*?</figure>', html, re.DOTALL)[0]
    assert re.findall(r'class="c0"[^>]*width="([\d.]+)%"', chart) == ["100.00", "25.00"]


def test_evidence_has_its_source_and_is_not_rounded_onto_its_threshold(tmp_path):
    rows = [slow("Edge") | {"aiv_vec_ratio": 0.5, "aiv_mte2_ratio": 0.501}]
    html = report("html", *arguments(tmp_path, rows), "--select", "memory-bound")
    finding = text_of(html, '<details class="finding', "</details>")
    assert "Memory Bound 1.002 > 1" in finding
    assert "op_summary_20260101120000.csv:2" in finding


def test_one_kernel_has_its_pipes_drawn_and_its_metrics_listed(tmp_path):
    html = report("html", *arguments(tmp_path, [tuned("Mine")]))
    assert "Vector vec_ratio 90%" in text_of(html, '<figure id="chart-pipes"', "</figure>")
    assert "vec_ratio 90% Share of cycles" in text_of(html, '<section id="metrics"', "</section>")


def test_a_comparison_without_a_new_finding_leads_with_what_moved(tmp_path):
    html = report("html", *arguments(tmp_path, [slow("Mine", 400)], [slow("Mine", 800)]))
    assert "1 improved Mine 800 us → 400 us (2.00x faster)" in text_of(
        html, "<header>", "</header>"
    )
    assert html.index('id="changes"') < html.index('id="findings"')


def test_a_job_shows_each_rank():
    chart = text_of(report("html", SAMPLES / "job"), 'id="chart-step"', "</figure>")
    assert re.search(r"compute \d+%, communication \d+%.*rank 0 .* ms.*rank 1 .* ms", chart)


def test_only_options_are_set_as_code():
    top = Page(re.search("<header>.*</header>", report("html", SAMPLES / "flawed"), re.DOTALL)[0])
    options = [text for text, in_code in top.pieces if in_code and text.startswith("--")]
    assert options
    assert all(re.fullmatch(r"--[a-z-]+( (high|medium|low))?", text) for text in options)


def test_hostile_names_add_no_tag_or_attribute(tmp_path):
    page = Page(report("html", *hostile(tmp_path)))
    assert page.tags.count("script") == page.tags.count("h1") == 1
    assert "img" not in page.tags
    assert not [name for name, _ in page.attributes if name.startswith("on")]
    assert not re.search("[\x1b\u202e]", page.text)
    assert "{{ 7*7 }}{% raw %}{0} takes {{ 7*7 }}" in page.text


def test_a_rules_prose_is_markdown_without_html_images_or_script_links(tmp_path):
    result = checked(tmp_path, [slow("Mine")])
    fix = "Use **wide** copies <img src=x> ![i](http://example.invalid/i) [a](javascript:hit())."
    html = render(replace(result, findings=(replace(first_cause(result), fix=fix),)), "html")
    assert "<strong>wide</strong>" in html
    assert "img" not in Page(html).tags
    assert 'href="javascript' not in html


def test_50000_distinct_kernels_stay_under_5_mb_and_say_what_is_left_out(tmp_path):
    launches = [slow(f"Op{i}", inputs="1") for i in range(100)]
    rows = [launch | {"Input Shapes": f'"{n + 1},64"'} for launch in launches for n in range(500)]
    html = report("html", *arguments(tmp_path, rows), "--select", "scalar-loop")
    assert len(html.encode()) < 5_000_000
    assert "Showing 300 of 50,000." in html
    assert "Showing 12 of 500." in html


def test_so_do_long_names_on_256_ranks_with_5000_findings():
    flawed, name = advisor.check([SAMPLES / "flawed"]), "VeryLongKernelName" * 20
    tables = {
        scope: table.iloc[np.arange(512) % len(table)]
        .assign(profile=np.arange(512) % 256, name=name)
        .reset_index(drop=True)
        for scope, table in flawed.workload.tables.items()
        if len(table)
    }
    profiles = tuple(replace(flawed.profiles[0], path=f"rank_{i}") for i in range(256))
    first = first_cause(flawed)
    first = replace(first, subject=name, kernels=(replace(first.kernels[0], name=name),) * 100)
    findings = tuple(replace(first, fingerprint=str(i)) for i in range(5000))
    workload = replace(flawed.workload, profiles=profiles, tables=tables)
    html = render(replace(flawed, workload=workload, findings=findings), "html")
    assert len(html.encode()) < 5_000_000
    assert "Showing 500 of 4,920." in html


def test_host_reports_get_their_trees_and_curves():
    html = report("html", SAMPLES / "host")
    kinds = {re.sub(r"-\d+$", "", chart) for chart in charts(html)}
    assert kinds == {"instruction-mix", "top-down", "gpu_gflops", "gpu_peak_c"}


@needs_corpus
def test_the_llm_step_is_under_1_mb():
    step = corpus_path("ascend/pt-msinsight-st-level2-cluster/rank_2_ascend_pt")
    assert len(report("html", step, "--lang", "zh").encode()) < 1_000_000
