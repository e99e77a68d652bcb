"""Baselines, budgets, rules and reports treat host results like any others."""

import re

import pytest

import advisor
from advisor.report import FORMATS
from tests.readers.host.logs import (
    BURN,
    CUDA_Z,
    HOST,
    HPC_PERF,
    fired,
    judge,
    subjects,
    text_of,
    with_row,
)
from tests.support import SAMPLES, run

SCOPES = ("cpu", "gpu")
PRIVATE = re.compile(r"alice|node7|aaaa-bbbb|0123456789ab")


@pytest.fixture
def revealing(save):
    """Files that name a user, a host and the cards' UUIDs wherever their tools can."""
    failure = "Couldn't init a GPU test: Error in load (/home/alice/drv.cpp:24) alice@node7:~$\n"
    return [
        save("alice@node7:~$ gpu_burn\n" + text_of(BURN).replace("5.0%", failure + "5.0%", 1)),
        save(text_of(HPC_PERF).replace("gemm.tar", "/home/alice/node7.tar")),
        save(text_of(CUDA_Z).replace("Linux", "Linux node7")),
    ]


def baseline_of(tmp_path, *paths):
    saved = tmp_path / "baseline.json"
    done = run("baseline", *paths, "-o", saved)
    assert done.code == 0, done.stderr
    return saved


def test_the_samples_show_what_they_say():
    assert fired(judge(HOST)) == {
        "cpu-core-bound": "medium",
        "cpu-memory-bound": "medium",
        "matrix-unit-unused": "medium",
        "gpu-hot": "medium",
        "gpu-slow-peer": "medium",
        "gpu-throughput-sag": "medium",
        "gpu-slow-link": "low",
        "gpu-weak-fp64": "info",
    }


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_format_has_the_finding_and_nothing_private(revealing, lang):
    result = judge(revealing, lang=lang)
    for form in FORMATS:
        report = advisor.render(result, form)
        assert "gpu-worker-died" in report, form
        assert ("工作进程" in report) == (lang == "zh"), form
        assert not PRIVATE.search(report), form


def test_metrics_and_baselines_have_nothing_private(revealing, tmp_path):
    texts = [
        "".join(run("metrics", *revealing, "--per", per, "--format", form).stdout for per in SCOPES)
        for form in ("text", "csv", "json")
    ]
    for text in [*texts, baseline_of(tmp_path, *revealing).read_text(encoding="utf-8")]:
        assert "GPU 3" in text
        assert "Kunpeng 920" in text
        assert not PRIVATE.search(text)


def test_metrics_says_what_it_left_out():
    assert "--per gpu" in run("metrics", HPC_PERF, BURN).stderr


def test_metrics_of_one_group():
    (cpu,) = run("metrics", HPC_PERF, "--group", "instruction-mix", "--format", "json").json
    assert (cpu["cpu_sve"], cpu["cpu_sme"]) == (0.375, 0)
    assert "cpu_retiring" not in cpu


@pytest.mark.parametrize(
    ("lang", "labels"),
    [
        ("en", ["SME (retired)", "Exe Ports Util", "Throughput over time", "Temperature over"]),
        ("zh", ["SME（已退休）", "执行端口利用不足", "算力随时间的变化", "温度随时间的变化"]),
    ],
)
def test_the_page_draws_the_trees_and_the_series(lang, labels):
    page = advisor.render(judge(HOST, lang=lang), "html")
    pictures = "".join(re.findall(r"(?s)<figure.*?</figure>", page))
    assert [label for label in labels if label not in pictures] == []


def test_a_baseline_excuses_known_code_but_not_new_findings(save, tmp_path):
    saved = baseline_of(tmp_path, HPC_PERF)
    assert advisor.check(HPC_PERF, fail_on="medium").verdict == "fail"
    assert advisor.check(HPC_PERF, saved, fail_on="medium").verdict == "pass"
    stalled = save(with_row(text_of(HPC_PERF), "Core Bound", "46.00"))
    assert advisor.check(stalled, saved, fail_on="low").verdict == "fail"


def test_a_baseline_never_excuses_a_hardware_fault(save, tmp_path):
    faulty = save(text_of(BURN).replace("GPU 0: OK", "GPU 0: FAULTY"))
    result = advisor.check(faulty, baseline_of(tmp_path, faulty), fail_on="high")
    assert result.verdict == "fail"
    assert all(finding.gates for finding in result.findings)


def test_budgets():
    budgets = [
        advisor.Budget("gpu_gflops >= 23000", scope="gpu"),
        advisor.Budget("cpu_sme > 0", scope="cpu"),
    ]
    result = judge([BURN, HPC_PERF], budgets=budgets)
    assert result.verdict == "fail"
    assert sorted(subjects(result, "budget")) == ["GPU 2", "Kunpeng 920 72F8"]
    assert judge(BURN, budgets=[advisor.Budget("gpu_gflops > 20000", "*", "gpu")]).verdict == "pass"


def test_a_budget_without_its_metric_does_not_pass():
    result = judge(CUDA_Z, budgets=[advisor.Budget("gpu_peak_c < 80", scope="gpu")])
    assert result.verdict == "incomplete"


def test_beside_an_npu_profile():
    both, alone = (judge([SAMPLES / "flawed", *more]) for more in ([BURN], []))
    assert fired(both) == fired(alone) | fired(judge(BURN))
