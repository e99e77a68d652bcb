import re
import tarfile

import pytest

from tests.readers.host.logs import (
    HPC_PERF,
    TOP_DOWN,
    fired,
    judge,
    message,
    notes,
    rows,
    text_of,
    with_row,
)
from tests.support import run

REPORT, TREE = text_of(HPC_PERF), text_of(TOP_DOWN)
COLLECTION = """\
Version : DevKit 26.0.RC1
Command : devkit tuner hpc-perf -o /home/alice/gemm.tar mpirun -n 64 ./gemm
PARAM CHECK success.
"""


def statuses(result):
    return {outcome.id: outcome.status for outcome in result.rules}


def interval(number, cycles, retiring):
    block = with_row(TREE.replace("Report-ALL", f"Report-{number}"), "Retiring", retiring)
    return block.replace("Cycles              12,000,000,000", f"Cycles {cycles}")


def test_labels_that_occur_twice_are_kept_apart(save):
    report = with_row(REPORT, "SME (retired)", "0.70")
    report = re.sub(r"(?m)^(    Integer +: )0.00", r"\g<1>0.10", report)
    report = re.sub(r"(?m)^(    Floating Point +: )0.00", r"\g<1>0.60", report)
    wanted = {"scalar_integer": 0.129, "scalar_float": 0.017, "sme_integer": 0.001}
    wanted |= {"sme_float": 0.006, "memory_access": 0.412, "dmb": 0.0002, "memory_bound": 0.475}
    wanted |= {"store": 0.061, "store_bound": 0.008, "not_retired": 0.018, "sme": 0.007}
    wanted |= {"instructions": 382.9e9, "dram_read_gb_per_s": 81.25, "bandwidth_bound": 0.42}
    for text in (report, " ".join(report.split())):
        (cpu,) = rows(judge(save(text)))
        assert {name: cpu[f"cpu_{name}"] for name in wanted} == wanted


@pytest.mark.parametrize(
    ("sme", "rules"), [("0.00", ["unused"]), ("0.01", ["light"]), ("0.99", ["light"]), ("1.00", [])]
)
def test_the_matrix_unit(save, sme, rules):
    found = fired(judge(save(with_row(REPORT, "SME (retired)", sme))))
    assert [rule.removeprefix("matrix-unit-") for rule in found if "matrix" in rule] == rules


def test_a_missing_sme_row_is_unknown(save):
    result = judge(save(re.sub(r"  SME.*\n.*\n.*\n", "", REPORT)))
    assert statuses(result)["matrix-unit-unused"] == "missing-data"
    assert rows(result)[0]["cpu_scalar_float"] == 0.017


@pytest.mark.parametrize("rest", ["", "Top-down\n========\nNo data to show\n"])
def test_a_section_may_be_absent(save, rest):
    result = judge(save(REPORT[: REPORT.index("Top-down")] + rest))
    assert (result.verdict, statuses(result)["cpu-memory-bound"]) == ("pass", "missing-data")


def test_a_report_of_mpi_figures_alone_does_not_pass(save):
    result = judge(save(REPORT[: REPORT.index("Instruction Mix")]))
    assert (result.verdict, notes(result)) == ("incomplete", ["devkit-nothing-to-judge"])


def test_a_short_run_lowers_the_findings(save):
    assert fired(judge(save(with_row(REPORT, "Elapsed Time", "0.4")))) == {
        "matrix-unit-unused": "low",
        "cpu-memory-bound": "low",
        "cpu-unreliable-sample": "info",
    }


def test_idle_cores_are_counted_against_the_launch_command(save):
    assert "15.8 CPUs were busy, of the 64" in message(
        judge(save(COLLECTION + REPORT)), "cpu-idle-cores"
    )


def test_a_collection_log_says_how_to_get_the_report(save):
    done = run("check", save(COLLECTION), "--fail-on", "high")
    assert (done.code, done.stdout) == (2, "")
    assert "devkit report -i gemm.tar" in done.stderr


def test_an_archive_says_how_to_get_the_report(save, tmp_path):
    with tarfile.open(tmp_path / "gemm.tar", "w") as archive:
        archive.add(save("\0\1\2"), "data/rank0.bin")
    done = run("check", tmp_path / "gemm.tar")
    assert done.code == 2
    assert "devkit report -i gemm.tar" in done.stderr


def test_the_top_down_tree():
    (cpu,) = rows(judge(TOP_DOWN))
    wanted = {"ipc": 2, "cycles": 12e9, "elapsed_us": 5e6, "target": "program", "core_bound": 0.52}
    wanted |= {"memory_bound": 0.15, "dram_bound": 0.0125, "no_port_serializing": 0.015}
    wanted |= {"resource_bound": 0.045, "other_nodes": "1 ports 15.00%"}
    assert {name: cpu[f"cpu_{name}"] for name in wanted} == wanted


def test_a_node_is_placed_by_its_parent(save):
    tree = re.sub(r".*(Resource Bound|Pipeline).*\n", "", TREE)
    tree = tree.replace("  ├── Core", "  ├── Resource Bound  0.40  --\n  ├── Core")
    tree = tree.replace("      ├── L3", "      │   └── Pipeline  3.00  --\n      ├── L3")
    (cpu,) = rows(judge(save(tree)))
    assert cpu["cpu_backend_resource_bound"] == 0.004
    assert not {"cpu_resource_bound", "cpu_l1_pipeline"} & cpu.keys()
    assert "Pipeline 3.00%" in cpu["cpu_other_nodes"]


def test_a_tree_copied_without_its_heading(save):
    result = judge(save(TREE[TREE.index("  Bad Spec") : TREE.index("0.25") + 4]))
    assert (result.verdict, fired(result)) == ("pass", {"cpu-core-bound": "medium"})


def test_the_total_is_judged_and_not_its_intervals(save):
    log = interval(1, 100, "10.00") + interval(2, 300, "30.00") + TREE
    assert rows(judge(save(log))) == rows(judge(TOP_DOWN))


def test_intervals_without_a_total_are_weighted_by_cycles(save):
    result = judge(save(interval(1, 100, "10.00") + interval(2, 300, "30.00")))
    assert (result.verdict, notes(result)) == ("incomplete", ["devkit-cut-short"])
    assert rows(result)[0]["cpu_retiring"] == pytest.approx((100 * 0.1 + 300 * 0.3) / 400)


def test_counting_the_whole_system_lowers_the_findings(save):
    result = judge(save(TREE.replace("process id '4242'", "the system")))
    assert fired(result) == {"cpu-core-bound": "low"}
