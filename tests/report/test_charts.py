"""The HTML report's pictures, held against worked examples and against the findings."""

import json
import re

import pytest

import advisor
from tests.readers.simulated_runs import write_run
from tests.report.runs import Page, arguments, report, slow, tuned
from tests.support import SAMPLES, corpus_path, needs_corpus, task, write_prof


def chart(html, name):
    return re.search(f'<figure id="chart-{name}".*?</figure>', html, re.DOTALL)[0]


def words(html, name):
    return Page(chart(html, name)).text


def widths(picture, colour):
    return [float(w) for w in re.findall(f'<rect class="{colour}"[^>]*width="([\\d.]+)%', picture)]


def marked_pipes(html):
    """The pipes that the chart of one kernel picks out."""
    rows = chart(html, "pipes").split("<title>")[1:]
    return [row.split()[0] for row in rows if '<rect class="c1"' in row]


def test_a_kernels_parts_are_those_of_the_manuals_example(tmp_path):
    mine = task("Mine", 101, blocks=30, aiv={"scalar": 0.1, "vec": 0.2, "mte2": 0.4, "mte3": 0.2})
    html = report("html", *arguments(tmp_path, [mine]))
    parts = "Launch 1 us Idle cores 25 us Transfers 45 us Missing overlap 30 us"
    assert f"Mine 101 us {parts} No target time is known" in words(html, "parts")
    drawn = [widths(chart(html, "parts"), colour)[0] for colour in ("neutral", "c1", "c0", "c3")]
    assert drawn == pytest.approx([100 * us / 101 for us in (1, 25, 45, 30)], abs=0.01)
    assert html.index('id="chart-parts"') < html.index("</header>")


def test_the_line_on_a_bar_stands_at_the_time_that_its_work_needs(tmp_path):
    (tmp_path / "chip.toml").write_text("[chip]\ndram_gb_per_s = 1000\n")
    add = tuned("Add", 1000, inputs="50000000;50000000", outputs="50000000")
    html = report("html", *arguments(tmp_path, [add]), "--config", tmp_path / "chip.toml")
    # Three tensors of 100 MB take 300 us at 1,000 GB/s, and a launch costs 2 us.
    assert "698 us above its target of 302 us" in words(html, "parts")
    assert re.search('<line class="mark"[^>]*x1="30.20%"', chart(html, "parts"))


def test_the_kernel_of_the_first_finding_is_drawn_before_costlier_ones():
    html = report("html", SAMPLES / "flawed")
    assert re.findall("<code>(.*?)</code>", chart(html, "parts"))[0] == "RopeCustom"


@pytest.mark.parametrize(
    ("sides", "marked"),
    [
        ({"aiv": {"scalar": 0.9, "vec": 0.2, "mte2": 0.1}}, ["Scalar"]),
        # In turn, loads and stores are 63% together.
        ({"aiv": {"scalar": 0.1, "vec": 0.4, "mte2": 0.34, "mte3": 0.29}}, ["MTE2", "MTE3"]),
        # The cube side's Scalar unit only polls for the vector side.
        (
            {
                "aic": {"scalar": 0.9, "mac": 0.35, "fixpipe": 0.8},
                "aiv": {"scalar": 0.3, "vec": 0.5},
            },
            ["FixPipe"],
        ),
    ],
)
def test_the_marked_pipe_is_that_of_the_busiest_unit(tmp_path, sides, marked):
    assert (
        marked_pipes(report("html", *arguments(tmp_path, [task("Mine", 900, **sides)]))) == marked
    )


def test_the_charts_of_a_job_show_the_rank_of_its_findings_and_name_it(tmp_path):
    for rank, us in enumerate((100, 300)):
        rows = [slow("Loop", us), tuned("Other", 100)]
        write_prof(tmp_path / "job" / f"PROF_{rank}", rows, device=rank, rank=rank)
    html = report("html", tmp_path / "job")
    assert re.search(r"compute time \(400 us\).* Loop 1 call 300 us \(75%\)", words(html, "time"))
    for name in ("parts", "time", "pipes"):
        assert "Only rank 1 is drawn" in words(html, name)


def test_a_benchmarks_shares_leave_out_making_its_inputs_as_its_findings_do(tmp_path):
    rows = [tuned("StatelessRandomNormalV2", 600), slow("Loop", 300), tuned("Other", 100)]
    html = report("html", *arguments(tmp_path, rows))
    assert re.search(r"inputs \(400 us\).* Loop 1 call 300 us \(75%\)", words(html, "time"))
    assert "Random" not in words(html, "time")


def test_a_steps_bar_marks_the_time_that_faster_kernels_would_leave():
    result = advisor.check([SAMPLES / "flawed"])
    left = 1 - result.saving_us / result.steps[0].elapsed_us
    mark = re.search(
        r'class="mark"[^>]*x1="([\d.]+)%', chart(advisor.render(result, "html"), "step")
    )
    assert float(mark[1]) == pytest.approx(100 * left, abs=0.01)


def test_a_suite_names_each_kernels_case_and_takes_no_shares_across_cases():
    html = report("html", SAMPLES / "suite" / "main")
    assert "SoftmaxCustom softmax/large" in words(html, "parts")
    assert 'id="chart-time"' not in html


def test_a_simulated_kernels_slow_and_idle_cores_are_named(tmp_path):
    html = report("html", write_run(tmp_path / "OPPROF_1", working=1, cores=3))
    named = (
        "Slow cores: core0.veccore0 (100 us). "
        "Almost idle: core1.veccore0 (1 us), core2.veccore0 (1 us)."
    )
    assert named in words(html, "cores-0")


@needs_corpus
def test_a_simulated_kernels_idle_cores_are_on_the_first_screen():
    html = report("html", corpus_path("traces/sim-catlass-gemv-60cores"))
    assert "Almost idle: core" in Page(html.split("</header>")[0]).text


def test_a_simulated_kernel_leads_with_its_longest_lines():
    # The sample's line 11 runs for 23,040 cycles of 1,800 MHz, in a kernel of 22.6 us.
    lines = words(report("html", SAMPLES / "simulator"), "lines")
    assert "add_custom.cpp:11 12.8 us (57%)" in lines


def test_sampled_cores_are_named_too(tmp_path):
    times = enumerate((100, 100, 100, 5, 195))
    table = tmp_path / "ai_core_utilization_0.csv"
    rows = (f"Core{core},{us},0.5,0.2" for core, us in times)
    table.write_text("\n".join(["Core ID,aicore_time(us),mac_ratio,vec_ratio", *rows, ""]))
    named = "Slow cores: Core4 (195 us). Almost idle: Core3 (5 us)."
    assert named in words(report("html", table), "cores-0")


@needs_corpus
def test_a_simulated_kernel_without_lines_leads_with_its_instructions():
    html = report("html", corpus_path("ascend/op-catlass-simulator-only"))
    assert "WAIT_FLAG 18.9 us (77%)" in words(html, "instructions")  # 18.45 + 0.45 of 24.39 us


@needs_corpus
def test_on_a_real_job_the_charts_agree_with_the_findings():
    job = corpus_path("ascend/pt-msinsight-st-level2-cluster")
    html, found = report("html", job), json.loads(report("json", job))["findings"]
    (fixpipe,) = (one for one in found if one["rule"] == "fixpipe-bound")
    assert fixpipe["subject"] == "FlashAttentionScore"
    assert fixpipe["kernels"][0]["profile"].endswith("rank_2_ascend_pt")
    row = next(
        r for r in chart(html, "pipes").split("<title>") if r.startswith("FlashAttentionScore ")
    )
    assert re.findall(r'class="middle strong"[^>]*>(\d+%)', row) == ["80%"]  # as the finding says
    # rank_2's op_statistic.csv gives FlashAttentionScoreGrad 62,998.88 us.
    assert re.search(r"Only rank 2 .*\(810 ms\).*Grad 28 calls 63 ms \(7.8%\)", words(html, "time"))


@needs_corpus
def test_slow_and_idle_cores_are_named_and_picked_out():
    html = report("html", corpus_path("ascend/op-cube-spmm-imbalanced"))
    # In PipeUtilization.csv the mean is 251 us, so slow is over 326 us, and idle under 41.2 us.
    names = (
        "Slow cores: 23/cube0 (412 us), 19/cube0 (348 us), 18/cube0 (337 us). Almost idle: 20/cube0"
    )
    assert names in words(html, "parts")
    assert names in words(html, "cores-0")
    assert [len(widths(chart(html, "cores-0"), c)) for c in ("c4", "c1", "c0")] == [3, 1, 20]


@needs_corpus
def test_cores_without_a_block_are_counted():
    html = report("html", corpus_path("ascend/op-add-8blocks"))
    assert "32 of the chip's 40 cores got no block." in words(html, "parts")


@needs_corpus
def test_blocks_that_queue_for_the_cores_are_neither_slow_nor_idle():
    html = report("html", corpus_path("ascend/op-triton-gqa-1024blocks-excerpt"))
    assert "more blocks than cores" in words(html, "cores-0")
    assert not re.search("Slow cores|Almost idle|got no block", html)
