import csv
import itertools
import shutil

import pandas as pd
import pytest

import advisor
from advisor.baseline.compare import compare
from advisor.model.settings import Settings
from advisor.model.severity import RANK
from advisor.pipeline.check import load, regression_rule
from tests.baseline.launches import notes, regressions, statuses
from tests.support import CORPUS, corpus_path, needs_corpus, run

pytestmark = needs_corpus

IDENTICAL = {
    "one step at two levels, in two formats": "pt-msinsight-*-level[01]-2rank/rank?_ascend_pt",
    "a matmul twice": "msprof-910b-matmul-repeat-2-runs/PROF_*",
    "equivalent builds": "msprof-910b3-barrier-on-off/seeded_o*.csv",
    "equivalent builds, half the size": "msprof-910b3-barrier-on-off/seeded_calib*.csv",
    "msprof op": "op-ako-attn-bwd-9rounds/round_00[45]",
    "msprof op on two devices": "op-ako-attn-bwd-9rounds/round_00[89]",
    "a decode whose longest wait moved": "../models/vllm-moe-decode-steps/*",
    "27 benchmarks in one capture": "../suite/one-capture/[ma][ag]*.csv",
}


def worst_regression(pattern, settings):
    """The highest rank of a regression, and what notes could hide, between any two captures."""
    workloads = [load([path], settings) for path in sorted((CORPUS / "ascend").glob(pattern))]
    assert len(workloads) > 1
    rule, worst, hidden = regression_rule(settings), 0, set()
    for base, new in itertools.permutations(workloads, 2):
        comparison = compare(base, new, settings, rule)
        assert comparison.kernels["matched"].sum() == len(new.kernels)
        slower = comparison.table[comparison.table["status"] == "regressed"]
        worst = rule.ranks(**slower).max(initial=worst)
        hidden |= {note.hides for note in comparison.notes}
    return worst, hidden


@pytest.mark.parametrize("pattern", IDENTICAL.values(), ids=IDENTICAL)
def test_identical_workloads_never_regress_above_low(pattern):
    worst, hidden = worst_regression(pattern, Settings())
    assert worst <= RANK["low"]
    assert hidden <= {None, "low"}


@pytest.mark.parametrize(
    "pattern",
    [
        "ascend/pt-msinsight-text-level[01]-2rank",
        "traces/trace-alexnet-*-level1-2rank",
        "traces/trace-alexnet-*-level0",
        "traces/trace-mlp-2026-stacks",
        "traces/sim-add-loop-source-lines",
        "models/late-ranks",
        "models/vllm-moe-decode-steps/*",
    ],
)
def test_a_saved_baseline_of_an_identical_job_knows_every_finding(tmp_path, pattern):
    captures, saved = sorted(CORPUS.glob(pattern)), tmp_path / "baseline.json"
    assert run("baseline", captures[0], "-o", saved).code == 0
    for capture in captures:
        findings = advisor.compare(saved, capture).findings
        assert findings
        assert not [one for one in findings if not one.known and one.fails("medium")]


@pytest.mark.parametrize(
    ("base", "new", "subject", "lost_us"),
    [
        # The 24 dispatches take 170.9 us in place of 60.18.
        ("models/moe-wait-regression/base", "new", "communication", 24 * 110.72),
        ("faults/slower-run-passes/jb.csv", "c_steps_comm10.csv", "communication", 9 * 4753),
        ("faults/slower-run-passes/hb.csv", "c_idle_x.csv", "idle time", 179 * 300),
    ],
)
def test_longer_waiting_is_a_medium_regression(base, new, subject, lost_us):
    result = advisor.compare(CORPUS / base, (CORPUS / base).parent / new, select=["regression"])
    (finding,) = result.findings
    assert (finding.subject, finding.severity) == (subject, "medium")
    assert finding.saving_us == pytest.approx(lost_us, rel=0.04)  # stalls are left out


def test_without_the_noise_limits_they_would():
    settings = Settings(params={"regression": {"noise_factor": 0}})
    pattern = IDENTICAL["one step at two levels, in two formats"]
    assert worst_regression(pattern, settings)[0] == RANK["high"]


@pytest.mark.parametrize(
    ("change", "matches", "verdict"),
    [
        ({}, {}, "pass"),
        ({"factor": 1.6}, {}, "fail"),
        ({"dropped": True}, {}, "incomplete"),
        ({"name": "relu_v2"}, {}, "pass"),
        ({"name": "relu_v2", "factor": 1.6}, {"relu_kernel": "relu_v2"}, "fail"),
    ],
    ids=["as it is", "slowed", "dropped", "renamed", "renamed and slowed"],
)
def test_a_change_to_one_of_27_real_benchmarks_in_one_capture(tmp_path, change, matches, verdict):
    """It takes 1.3% of the time."""
    table = pd.read_csv(corpus_path("suite/one-capture/again.csv"), keep_default_na=False)
    relu = table["Op Name"] == "relu_kernel"
    chosen = relu & table["Input Shapes"].str.startswith('"64,')
    table.loc[chosen, "Task Duration(us)"] *= change.get("factor", 1)
    table.loc[relu if matches else chosen, "Op Name"] = change.get("name", "relu_kernel")
    table[~chosen | ("dropped" not in change)].to_csv(tmp_path / "new.csv", index=False)
    sides = corpus_path("suite/one-capture/main.csv"), tmp_path / "new.csv"
    assert advisor.compare(*sides, matches=matches, fail_on="high").verdict == verdict


def test_only_the_slowed_cases_of_a_real_suite_regress():
    sides = corpus_path("suite/main"), corpus_path("suite/slower")
    result = advisor.compare(*sides, select=["regression"], runs="latest")
    assert {one.case for one in result.findings} == {"div/b32", "relu/b64", "add/b1"}


@pytest.mark.parametrize(
    "pattern",
    [
        "pt-msinsight-text-level*-2rank/rank1_ascend_pt",  # exposed communication: 65 and 96 ms
        "msprof-910b3-barrier-on-off/seeded_off_*.csv",  # idle: 0.14 and 26 s
    ],
)
def test_no_finding_of_an_identical_workload_is_new_or_fixed(gate, pattern):
    for base, new in itertools.permutations(sorted((CORPUS / "ascend").glob(pattern))):
        report = gate(base, new, fail_on="medium")
        assert (report["verdict"], report["fixed"]) == ("pass", [])
        assert all(finding["known"] for finding in report["findings"])


def test_undoing_the_first_round_of_tuning_fails(gate):
    """146.4 ms back to 162.8 ms, in a single launch."""
    report = gate(*(corpus_path(f"ascend/op-ako-*/round_00{number}") for number in (2, 1)))
    assert regressions(report) == {"attention_backward_custom": "high"}


def slowed(source, target, operator, factor):
    """A copy of a capture in which one operator's launches take longer."""
    shutil.copytree(source, target, copy_function=shutil.copyfile)
    (table,) = [*target.rglob("op_summary*.csv"), *target.rglob("kernel_details.csv")]
    with table.open(newline="") as file:
        header, *rows = csv.reader(file)
    duration = next(i for i, name in enumerate(header) if name.endswith("Duration(us)"))
    for row in rows:
        if operator in ",".join(row):
            row[duration] = f"{float(row[duration]) * factor:.3f}"
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return target


@pytest.mark.parametrize(
    ("pattern", "operator", "factor", "severity"),
    [
        ("msprof-910b-div-custom-vs-builtin/torch_b16", "Div", 1.1, "high"),
        ("msprof-910b-div-custom-vs-builtin/ascendc_b16", "div", 1.1, "high"),
        # It takes 15.7% of the step, so it loses 4.7%.
        ("pt-msinsight-st-level2-cluster/rank_2_*", "FlashAttentionScoreGrad", 1.3, "medium"),
    ],
)
def test_a_slowed_operator_fails_and_comes_first(
    gate, tmp_path, pattern, operator, factor, severity
):
    base = corpus_path(f"ascend/{pattern}")
    report = gate(base, slowed(base, tmp_path / base.name, operator, factor), fail_on=severity)
    first, change = report["findings"][0], report["changes"][0]
    assert (report["exit"], first["rule"], first["severity"]) == (1, "regression", severity)
    assert operator in first["operator"]
    assert (change["operator"], change["status"]) == (first["operator"], "regressed")


@pytest.mark.parametrize(
    ("base", "new"),
    [
        ("PipeUtilization", "L2Cache"),
        ("Memory", "PipeUtilization"),
        ("MemoryUB", "ResourceConflictRatio"),
    ],
)
def test_a_shared_card_is_inconclusive(gate, base, new):
    files = (corpus_path(f"ascend/*seven-groups*/op_summary_{name}.csv") for name in (base, new))
    report = gate(*files)
    assert statuses(report) == [("add_rms_norm_bias_custom", "inconclusive")]
    assert (report["verdict"], notes(report)["baseline-scatter"]) == ("incomplete", "high")


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        ("ascend/pt-msinsight-st-level2-cluster/rank_0_ascend_pt", 0),
        ("ascend/op-cube-spmm-imbalanced", 0),
        ("host/devkit/hpc-perf-report-oneline.txt", 0),
        ("host/gpu-burn/x16-faulty-negative-counts.log", 1),  # a hardware fault is never known
    ],
)
def test_a_profile_against_its_own_baseline(gate, tmp_path, pattern, code):
    file = tmp_path / "baseline.json"
    assert run("baseline", corpus_path(pattern), "-o", file).code == 0
    report = gate(file, corpus_path(pattern), fail_on="low")
    assert (report["exit"], report["fixed"]) == (code, [])
