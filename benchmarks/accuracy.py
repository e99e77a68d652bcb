"""How often the kernel rules name the right cause, raise a false alarm, and misjudge a saving.

    python -m benchmarks.accuracy [CORPUS]

The published cases need nothing else. CORPUS is the folder of public captures that
docs/accuracy.md describes; without it, only the published cases are judged.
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

# Vendor libraries, and kernels that their authors found to be at a roof.
TUNED = [
    "pt-msinsight-st-level2-cluster/rank_0_ascend_pt",
    "pt-msinsight-st-level2-cluster/rank_2_ascend_pt",
    "pt-msinsight-text-level1-2rank",
    "pt-msinsight-db-level1-2rank",
    "pt-310p-qwen-prefill-excerpt",
    "pt-analyze-compute-advice",
    "pt-oam-2026-with-prof-dir",
    "msprof-310p-pipe-memory-bound-excerpt",
    "msprof-310b-old-format-yolov8n-excerpt",
    "msprof-910b-div-custom-vs-builtin/torch_b16",
    "msprof-910b-matmul-repeat-2-runs",
    "op-a3-exp-bandwidth-bound",
]

# Slow kernels whose authors wrote down a cause, with the rules that name it.
DIAGNOSED = {
    "msprof-910b-div-custom-vs-builtin/ascendc_b16": ("scalar-bound",),
    "msprof-910b3-triton-kernels/chunk_kda_op_summary_910b3.csv": ("scalar-loop", "scalar-bound"),
    "op-ako-attn-bwd-9rounds/round_001": ("matmul-on-vector",),
}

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


def report_corpus(corpus: Path, published: set[str]) -> None:
    tuned = [advisor.check(corpus / name) for name in TUNED]
    kernels = sum(len(result.workload.tables["kernel"]) for result in tuned)
    for level in ("high", "medium"):
        count = sum(f.severity == level for result in tuned for f in causes(result))
        print(f"Causes graded {level} in {len(tuned)} tuned captures of {kernels} kernels: {count}")
    for name, expected in DIAGNOSED.items():
        found = causes(advisor.check(corpus / name))
        places = [f"{n} ({f.severity})" for n, f in enumerate(found, 1) if f.rule in expected]
        print(f"Place of the author's cause in {name}: {next(iter(places), 'none')}")
    real = fired(judge_folders(corpus.iterdir()).values()) - ON_EDITED_ROWS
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
