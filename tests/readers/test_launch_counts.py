"""A table of launches is held against the counts that were exported with it."""

import pytest

import advisor
from tests.jobs import noted
from tests.readers.databases import write_database
from tests.readers.saved import MATMUL, NAME, save
from tests.support import task, write_prof, write_table

STATISTIC, TIMES = "op_statistic_20260101120000.csv", "task_time_20260101120000.csv"


@pytest.fixture
def output(tmp_path):
    """Four kernels, and three collectives of which one has no type."""
    collectives = [
        task("hcom_a", 9, **{"Task Type": "HCCL", "OP Type": "allReduce"}),
        task("hcom_b", 9, **{"Task Type": "COMMUNICATION", "OP Type": "allGather"}),
        task("hcom_c", 9, **{"Task Type": "HCCL", "OP Type": "N/A"}),
    ]
    return (
        write_prof(tmp_path / "PROF_1", [MATMUL] * 4 + collectives) / "mindstudio_profiler_output"
    )


def count(path, **counts):
    save(path, [["OP Type", "Count"], *counts.items()])


def judged(output):
    return advisor.check(output.parent, select=["scalar-loop"], fail_on="high")


def missed(output):
    notes = noted(judged(output), "launches-missing")
    assert {hides for _, hides in notes} <= {"high"}
    return [(args["file"], args["read"], args["counted"]) for args, _ in notes]


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ({}, []),
        ({"MatMul": 5}, [(STATISTIC, 4, 5)]),
        ({"MatMul": 4, "allReduce": 1, "allGather": 1}, []),
        ({"MatMul": 5, "allReduce": 1}, [(STATISTIC, 5, 6)]),
    ],
)
def test_collectives_count_only_where_the_statistic_lists_them(output, counts, expected):
    count(output / STATISTIC, **counts)
    assert missed(output) == expected


def test_the_slices_of_a_count_add_up_under_the_first_ones_name(output):
    first, second = (f"op_statistic_slice_{n}_20260101120000.csv" for n in (0, 1))
    count(output / first, MatMul=3)
    count(output / second, Other=2, allReduce=1)
    assert missed(output) == [(first, 5, 6)]


def test_the_count_that_was_exported_nearest_in_time_is_used(output):
    for stamp, calls in (("110000", 9), ("120002", 5), ("130000", 8)):
        count(output / f"op_statistic_20260101{stamp}.csv", MatMul=calls)
    assert missed(output) == [("op_statistic_20260101120002.csv", 4, 5)]


def test_each_device_of_the_old_layout_has_its_own_count(output):
    (output / NAME).rename(output / "op_summary_0_1.csv")
    count(output / "op_statistic_0_1.csv", MatMul=4)
    count(output / "op_statistic_0_0.csv", MatMul=9)
    assert missed(output) == []


def test_task_time_counts_only_named_kernels_on_the_cores(output):
    unlisted = [[name, "AI_CORE"] for name in ("N/A", "", "hcom_allReduce", "xAivKernel")]
    kernels = [["k", kind] for kind in ("KERNEL_AICORE", "AIVEC", "MIX_AIC", "AI_VECTOR_CORE")]
    rows = [["kernel_name", "kernel_type"], *kernels, *unlisted, ["k", "AI_CPU"]]
    save(output / TIMES, rows)
    assert missed(output) == []
    save(output / TIMES, [*rows, ["k", "MIX_AIV"]])
    assert missed(output) == [(TIMES, 4, 5)]


def test_one_note_is_enough_where_both_counts_disagree(output):
    count(output / STATISTIC, MatMul=5)
    save(output / TIMES, [["kernel_name", "kernel_type"], *[["k", "AI_CORE"]] * 6])
    assert len(missed(output)) == 1


def test_a_task_time_of_other_columns_is_not_damaged(output):
    save(output / TIMES, [["Time(%)", "Name"], [50, "k"]])
    result = judged(output)
    assert (result.verdict, noted(result, "tally-damaged")) == ("pass", [])


def test_the_database_counts_only_where_no_table_does(output):
    write_database(output.parent / "msprof_20260101120000.db", [MATMUL] * 5)
    (output / STATISTIC).touch()
    assert missed(output) == [("msprof_20260101120000.db", 4, 5)]
    assert noted(judged(output), "tally-damaged") == [({"file": STATISTIC}, None)]
    count(output / STATISTIC, MatMul=4)
    assert missed(output) == []


def test_devices_without_launches_are_counted(output):
    for device in (1, 2, 0):
        write_prof(output.parent, [MATMUL], device=device)
    assert noted(judged(output), "devices-missing") == [({"read": 1, "count": 3}, "high")]


def test_a_table_without_device_ids_misses_no_device(output):
    write_prof(output.parent, [MATMUL], device=1)
    table = output / NAME
    table.write_text(table.read_text().replace("Device_id", "Remark"))
    assert not noted(judged(output), "devices-missing")


def test_the_first_operator_that_is_counted_and_never_listed_is_named(output):
    count(output / STATISTIC, MatMul=1, Zeta=1, Alpha=1, **{"N/A": 1})
    expected = {"file": STATISTIC, "operator": "Alpha"}
    assert noted(judged(output), "operator-missing") == [(expected, "high")]
    for counts in ({"MatMul": 3, "N/A": 1}, {"Unrelated": 4}):
        count(output / STATISTIC, **counts)
        assert judged(output).verdict == "pass"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_count_that_was_saved_again_is_still_read(output, encoding):
    save(output / STATISTIC, [["OP Type", "Count"], ["MatMul", 5]], encoding)
    assert missed(output) == [(STATISTIC, 4, 5)]


@pytest.mark.parametrize(("tables", "verdict"), [(1, "incomplete"), (2, "pass")])
def test_a_renamed_table_has_the_count_beside_it_only_if_it_is_alone(tmp_path, tables, verdict):
    for number in range(tables):
        write_table(tmp_path / f"{'ab'[number]}.csv", [MATMUL] * (3 + number))
    count(tmp_path / STATISTIC, MatMul=5)
    assert advisor.check(tmp_path, select=["scalar-loop"], fail_on="high").verdict == verdict
