"""The kernel rules over the corpus."""

import re
import shutil

import pytest

import advisor
from advisor.engine.loading import load_rules
from benchmarks.accuracy import (
    DIAGNOSED,
    ON_EDITED_ROWS,
    SCOPES,
    TUNED,
    causes,
    fired,
    judge_capture,
    judge_case,
    judge_folders,
    npu_rules,
)
from tests.rules.published import CASES
from tests.rules.test_library import RULES
from tests.support import CORPUS, corpus_path, needs_corpus

pytestmark = needs_corpus

# Many runs of one kernel, on which no further rule fires. benchmarks/accuracy.py judges them too.
SERIES = ("lpnorm", "microbench", "fast-vs-slow", "level0", "repeat", "barrier")


@pytest.fixture(scope="module")
def results():
    folders = (CORPUS / "ascend").iterdir()
    return judge_folders(path for path in folders if not any(s in path.name for s in SERIES))


@pytest.fixture(scope="module")
def traces():
    return judge_folders(path for path in (CORPUS / "traces").iterdir() if path.is_dir())


@pytest.fixture(scope="module")
def slow():
    return {name: judge_capture(CORPUS, name) for name in DIAGNOSED}


@pytest.mark.parametrize("name", TUNED)
def test_a_tuned_capture_is_not_high_and_is_promised_half_only_by_its_work(name):
    findings = [f for f in judge_capture(CORPUS, name).findings if f.scope == "kernel"]
    assert findings
    assert "high" not in {finding.severity for finding in findings}
    for finding in findings:
        lead = finding.kernels[0]
        if (lead.saving_us or 0) >= lead.calls * lead.duration_us / 2:
            assert finding.saving.grounds in ("floor", "idle-cores", "removed-work"), finding.rule


@pytest.mark.parametrize(
    ("name", "verdict", "rule"),
    [
        ("xiaolv-matmul-on-vector", "fail", "matmul-on-vector"),
        ("samples-histogram-four-blocks", "fail", "too-few-cores"),
        ("yihuace-conv3d-small-dma", "incomplete", "cube-starved"),
        ("futuresxy-rope-d30", "pass", "transfer-bound"),
        ("futuresxy-rope-d64", "pass", "vector-bound"),
        ("futuresxy-rope-d1024", "pass", "scalar-bound"),
        ("devkit-simt-direct-gm", "pass", "simt-bound"),
    ],
)
def test_a_slow_kernel_gets_its_authors_cause(slow, name, verdict, rule):
    result = slow[f"kernels/{name}/before"]
    assert (result.verdict, causes(result)[0].rule) == (verdict, rule)


def test_active_bandwidths_give_the_traffic_that_the_memory_table_states(tmp_path):
    whole = corpus_path("ascend/op-ako-attn-bwd-9rounds/round_009")
    for name in ("OpBasicInfo.csv", "PipeUtilization.csv"):
        shutil.copy(next(whole.rglob(name)), tmp_path)
    stated, derived = (advisor.check(path).workload.kernels.iloc[0] for path in (whole, tmp_path))
    for name in ("gm_to_ub_datas", "ub_to_gm_datas", "l0c_to_gm_datas"):
        assert derived[name] == pytest.approx(stated[name], rel=1e-4)


def test_seen_in_is_the_best_evidence_on_which_a_rule_has_fired(results, slow, traces):
    floor_mod = advisor.check(corpus_path("ascend/msprof-910b3-barrier-on-off/seeded_on_op_*"))
    real = fired([floor_mod, *results.values(), *slow.values(), *traces.values()]) - ON_EDITED_ROWS
    published = fired(judge_case(case) for case in CASES if real.isdisjoint(case.expected))
    seen = {
        name: "real" if name in real else "published" if name in published else "synthetic"
        for name in npu_rules()
    }
    assert {name: RULES[name]["seen_in"] for name in seen} == seen


def test_a_rule_on_steps_or_lines_is_seen_in_real_captures_if_it_fires_there(results, traces):
    # The vendor's test fixtures are cut and edited, so their pauses and peaks are no evidence.
    whole = (
        one for name, one in (results | traces).items() if not re.search("fixture|advice", name)
    )
    real = {f.rule for one in whole for f in one.findings}
    elsewhere = {"kernel", "core", "change", "cpu", "gpu"}
    rules = [one.id for one in load_rules([]) if elsewhere.isdisjoint(one.scopes)]
    assert {name for name in rules if RULES[name]["seen_in"] == "real"} == real.intersection(rules)


def test_no_saving_exceeds_the_time_of_its_kernel_and_no_message_lacks_a_figure(results):
    found = [f for result in results.values() for f in result.findings if f.scope in SCOPES]
    assert len(found) > 100
    for finding in found:
        assert finding.message != finding.title
        for kernel in finding.kernels:
            assert (kernel.saving_us or 0) <= kernel.calls * (kernel.duration_us or 0) + 0.001


@pytest.mark.parametrize("job", ["st-level2-cluster", "text-level1-2rank", "db-level1-2rank"])
def test_nothing_in_a_tuned_training_step_is_high(results, job):
    severities = {finding.severity for finding in results[f"pt-msinsight-{job}"].findings}
    assert severities == {"info", "low", "medium"}


def test_the_vocabulary_product_is_among_the_first_three_that_are_not_on_waiting(results):
    found = results["pt-msinsight-st-level2-cluster"].findings
    causes = [f for f in found if not f.explained_by and f.scope != "device"]
    assert ("unaligned-inner-axis", "MatMulV3") in [(f.rule, f.operator) for f in causes[:3]]
