"""How often the kernel rules name the right cause, raise a false alarm, and misjudge a saving.

    python -m benchmarks.accuracy [CORPUS]

The published cases need nothing else. CORPUS is the folder of public captures that
docs/validation.md describes; without it, only the published cases are judged.
"""

import argparse
import statistics
import tempfile
from collections.abc import Iterable
from pathlib import Path

import advisor
from advisor import Finding, Result
from advisor.engine.loading import load_rules
from tests.rules.published import CASES, OTHER_STEPS, SOC, Case
from tests.support import write_table

SCOPES = ("kernel", "core")

# Vendor libraries, and kernels that their authors call finished.
TUNED = [
    "ascend/pt-msinsight-st-level2-cluster/rank_0_ascend_pt",
    "ascend/pt-msinsight-st-level2-cluster/rank_2_ascend_pt",
    "ascend/pt-msinsight-text-level1-2rank",
    "ascend/pt-msinsight-db-level1-2rank",
    "ascend/pt-310p-qwen-prefill-excerpt",
    "ascend/pt-analyze-compute-advice",
    "ascend/pt-oam-2026-with-prof-dir",
    "ascend/msprof-310p-pipe-memory-bound-excerpt",
    "ascend/msprof-310b-old-format-yolov8n-excerpt",
    "ascend/msprof-910b-div-custom-vs-builtin/torch_b16",
    "ascend/msprof-910b-matmul-repeat-2-runs",
    "ascend/op-a3-exp-bandwidth-bound",
    "kernels/devkit-matmul-basic-a2-tuned/after",
    "kernels/hub-as-strided-tuned/after",
    "kernels/xiaolv-softmax-tuned/after",
    "kernels/yihuace-bitwisenot-tuned/after",
    "kernels/xiaolv-matmul-on-vector/after",
]

# Slow kernels whose authors wrote down a cause, with the part that it belongs to.
DIAGNOSED = {
    "ascend/msprof-910b-div-custom-vs-builtin/ascendc_b16": "scalar",
    "ascend/msprof-910b3-triton-kernels/chunk_kda_op_summary_910b3.csv": "scalar",
    "ascend/op-ako-attn-bwd-9rounds/round_001": "vector",
    "kernels/ako-dsa-single-tile-loads/before": "transfer",
    "kernels/devkit-simt-direct-gm/before": "transfer",
    "kernels/devkit-transpose-512-blocks/before": "cores",
    "kernels/devkit-transpose-strided-store/before": "transfer",
    "kernels/futuresxy-rope-d1024/before": "scalar",
    "kernels/futuresxy-rope-d30/before": "transfer",
    "kernels/futuresxy-rope-d64/before": "vector",
    "kernels/oilgas-gru-scalar/before": "scalar",
    "kernels/samples-histogram-four-blocks/before": "cores",
    "kernels/samples-histogram-scalar/before": "scalar",
    "kernels/sivan-concat-two-cores/before": "cores",
    "kernels/xiaolv-matmul-on-vector/before": "vector",
    "kernels/xiaolv-matmul-one-core/before": "cores",
    "kernels/xiaolv-matmul-small-copies/before": "transfer",
    "kernels/xiaolv-softmax-one-core/before": "cores",
    "kernels/xiaolv-softmax-three-passes/before": "transfer",
    "kernels/yihuace-conv3d-small-dma/before": "transfer",
}

# Rows rebuilt from notes on a 950 do not record their chip.
ON_A_950 = ("kernels/devkit-simt", "kernels/devkit-transpose", "kernels/samples-")

# This rule fires only on a row of a vendor's fixture whose shapes were altered.
ON_EDITED_ROWS = {"unfriendly-conv-or-attention-shape"}


def causes(result: Result) -> list[Finding]:
    return [f for f in result.findings if f.scope in SCOPES and not f.explained_by]


def fired(results: Iterable[Result]) -> set[str]:
    return {f.rule for result in results for f in result.findings if f.scope in SCOPES}


def judge_case(case: Case) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        return advisor.check(write_table(Path(folder, "op_summary.csv"), [case.before]), soc=SOC)


def judge_folders(folders: Iterable[Path]) -> dict[str, Result]:
    """Every folder that holds something to judge. Its captures count as separate runs."""
    results = {}
    for folder in sorted(path for path in folders if path.is_dir()):
        try:
            results[folder.name] = advisor.check(folder)
        except advisor.InputError:
            continue
    return results


def report_published() -> set[str]:
    results = {case.name: judge_case(case) for case in CASES + OTHER_STEPS}
    right, factors = 0, []
    print("| Case | First finding | Severity | Estimated, us | Real, us |\n|---|---|---|---:|---:|")
    for case in CASES:
        first = causes(results[case.name])[0]
        right += first.rule in case.expected
        savings = "| |"
        if case.after_us and first.saving_us:
            real = case.before["Task Duration(us)"] - case.after_us
            factors.append(first.saving_us / real)
            savings = f"{first.saving_us:,.1f} | {real:,.1f} |"
        miss = "" if first.rule in case.expected else " (miss)"
        print(f"| {case.name} | `{first.rule}`{miss} | {first.severity} | {savings}")
    print(f"\nExpected cause first: {right} of {len(CASES)}")
    print(
        f"Estimated over real saving, {len(factors)} cases:"
        f" median {statistics.median(factors):.2f}, from {min(factors):.2f} to {max(factors):.2f}"
    )
    return fired(results.values())


def judge_capture(corpus: Path, name: str) -> Result:
    soc = "950PR-958x" if name.startswith(ON_A_950) else None
    return advisor.check(corpus / name, fail_on="high", soc=soc)


def report_corpus(corpus: Path, published: set[str]) -> None:
    tuned = [judge_capture(corpus, name) for name in TUNED]
    kernels = sum(len(result.workload.tables["kernel"]) for result in tuned)
    for level in ("high", "medium"):
        count = sum(f.severity == level for result in tuned for f in causes(result))
        print(f"Causes graded {level} in {len(tuned)} tuned captures of {kernels} kernels: {count}")

    slow = {name: judge_capture(corpus, name) for name in DIAGNOSED}
    parts = {name: [f.part for f in causes(result)] for name, result in slow.items()}
    for name, result in slow.items():
        print(f"{name}: {result.verdict}; its author's is {DIAGNOSED[name]}; {parts[name][:2]}")
    for first in (1, 2):
        count = sum(DIAGNOSED[name] in found[:first] for name, found in parts.items())
        print(f"The author's part among the first {first}: {count} of {len(slow)}")

    folders = judge_folders((corpus / "ascend").iterdir())
    real = fired([*folders.values(), *tuned, *slow.values()]) - ON_EDITED_ROWS
    print("Fired only on a published case:", *sorted(published - real))
    print("Fired on neither:", *sorted(npu_rules() - published - real))


def npu_rules() -> set[str]:
    return {rule.id for rule in load_rules([]) if set(rule.scopes) <= set(SCOPES)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures the accuracy of the kernel rules.")
    parser.add_argument("corpus", nargs="?", type=Path)
    corpus = parser.parse_args().corpus
    published = report_published()
    if corpus:
        report_corpus(corpus, published)


if __name__ == "__main__":
    main()
