"""The SQLite export gives what the CSV gives, and is never written to."""

import sqlite3
from contextlib import closing

import pytest

from advisor.readers import sqlite
from advisor.readers.formats import database
from tests.readers.databases import execute, write_database
from tests.readers.saved import MATMUL, ROWS, SLOW, gate, measured, refusal, rows_of, snapshot
from tests.support import FIRST_START_NS, check, task, write_table

NAME = "msprof_20260101120000.db"


def known(rows):
    """The synthetic table has no wait times."""
    return [{k: v for k, v in row.items() if v is not None and k != "wait_us"} for row in rows]


@pytest.mark.parametrize("blocks", ["Num", "Dim"])
def test_a_database_gives_the_metrics_of_its_table(tmp_path, blocks):
    stored = measured(write_database(tmp_path / NAME, ROWS, blocks=blocks))
    assert known(stored) == known(measured(write_table(tmp_path / "a.csv", ROWS)))
    assert [row["wait_us"] for row in stored] == [0] + [0.5] * 8


@pytest.mark.parametrize(
    ("name", "kind"),
    [("ascend_pytorch_profiler_3.db", "torch_npu"), ("ascend_mindspore_profiler.db", "mindspore")],
)
def test_the_database_of_a_framework(tmp_path, name, kind):
    write_database(tmp_path / "ASCEND_PROFILER_OUTPUT" / name, ROWS)
    report = check(tmp_path, "--fail-on", "high")
    assert (report["verdict"], report["findings"][0]["operator"]) == ("fail", "Slow")
    assert [(one["kind"], one["tasks"]) for one in report["profiles"]] == [(kind, 9)]


def test_the_310b_has_one_core_and_counters_that_mean_nothing(tmp_path):
    stored = {"total_time": 48_000, "vec_exe_ratio": 0.2, "mte2_exe_ratio": 0.8, "ub_read_bw": 3}
    counters = [{"globalTaskId": 0, "name": name, "value": v} for name, v in stored.items()]
    path = write_database(tmp_path / NAME, [task("Add", 50)], TASK_PMU_INFO=counters)
    execute(path, "CREATE TABLE NPU_INFO (id, name); INSERT INTO NPU_INFO VALUES (0, 'Ascend310B')")
    (row,) = rows_of(path)
    figures = [row[name] for name in ("aicore_time_us", "vec_ratio", "mte2_ratio", "ub_read_bw")]
    assert figures == [48, 0.2, 0.8, None]


def test_each_replay_of_a_graph_keeps_its_own_counters(tmp_path):
    replays = [task("Add", 10, aiv={"vec": ratio}) for ratio in (0.1, 0.2, 0.3)]
    path = write_database(tmp_path / NAME, replays, task_ids=[7, 7, 7])
    assert [row["vec_ratio"] for row in rows_of(path)] == [0.1, 0.2, 0.3]


def test_collectives_and_steps(tmp_path):
    later = FIRST_START_NS + 10**7
    collective = {"opName": "hcom_allReduce_1", "startNs": later, "endNs": later + 4000}
    steps = [{"id": 4, "startNs": FIRST_START_NS}, {"id": 5, "startNs": FIRST_START_NS + 900_000}]
    path = write_database(
        tmp_path / NAME, [SLOW, MATMUL], COMMUNICATION_OP=[collective], STEP_TIME=steps
    )
    assert [(row["runs_on"], row["duration_us"], row["step"]) for row in rows_of(path)] == [
        ("ai_core", 900.25, 4),
        ("ai_core", 1250.5, 5),
        ("communication", 4, 5),
    ]


def test_sampled_cores_are_stored_in_bytes_a_second(tmp_path):
    cores = [
        {"deviceId": 0, "coreId": 1, "coreType": kind, "metric": "main_mem_read_bw", "value": rate}
        for kind, rate in (("AIC", 2**30), ("AIV", 3 * 2**29))
    ]
    rows = rows_of(write_database(tmp_path / NAME, SAMPLE_PMU_SUMMARY=cores), per="core")
    assert {r["core_id"]: r["main_mem_read_bw"] for r in rows} == {"Core1": 1, "VectorCore1": 1.5}


def test_a_database_that_is_still_open_is_read_whole_and_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "_BATCH_CELLS", 60)  # on several connections
    path = write_database(tmp_path / "性能 #1?" / NAME, ROWS)
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.execute("PRAGMA journal_mode = WAL")
        writer.execute("DELETE FROM TASK WHERE taskId > 3")
        before = snapshot(tmp_path)
        assert len(rows_of(path)) == 4
        assert snapshot(tmp_path) == before
    before = snapshot(tmp_path)
    assert len(rows_of(path)) == 4
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("sql", "tasks", "says"),
    [
        ("UPDATE TASK SET endNs = NULL WHERE taskId = 1", 2, "row 2 of TASK"),
        ("UPDATE TASK SET endNs = 5 WHERE taskId = 1", 2, "row 2 of TASK"),
        ("DELETE FROM TASK WHERE taskId = 1", 2, "row 2 of COMPUTE_TASK_INFO"),
    ],
)
def test_a_lost_launch_makes_the_gate_incomplete(tmp_path, sql, tasks, says):
    verdict, counts, text = gate(execute(write_database(tmp_path / NAME, [MATMUL] * 3), sql))
    assert (verdict, counts) == ("incomplete", [tasks])
    assert says in text


def test_a_counter_that_is_no_number_is_missing(tmp_path):
    name = "(SELECT id FROM STRING_IDS WHERE value = 'aic_icache_miss_rate')"
    sql = f"UPDATE TASK_PMU_INFO SET value = 'oops' WHERE name = {name}"
    path = execute(write_database(tmp_path / NAME, [MATMUL]), sql)
    assert rows_of(path)[0]["icache_miss_rate"] is None
    assert "of TASK_PMU_INFO: not a number" in gate(path)[2]


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-10]), "is cut off"),
        (lambda path: path.write_text("<html>Sign in</html>"), "is not a SQLite database"),
        (lambda path: execute(path, "DROP TABLE STRING_IDS"), "has no table STRING_IDS"),
        (lambda path: execute(path, "DELETE FROM COMPUTE_TASK_INFO"), "holds no kernels"),
    ],
)
def test_a_broken_database_is_refused(tmp_path, damage, says):
    damage(write_database(tmp_path / NAME, ROWS))
    assert says in refusal(tmp_path)


def test_another_database_names_the_right_one(tmp_path):
    assert "Give msprof_*.db" in refusal(execute(tmp_path / "time.db", "CREATE TABLE Time (a)"))


@pytest.mark.parametrize(("cells", "rows"), [(7, 1), (40, 4), (10**6, 10**6)])
def test_the_sizes_of_batches_and_chunks_change_nothing(tmp_path, monkeypatch, cells, rows):
    monkeypatch.setattr(sqlite, "_BATCH_CELLS", cells)
    monkeypatch.setattr(database, "_CHUNK_ROWS", rows)
    launches = [task("Add", 10, aiv={"vec": tenths / 10}) for tenths in range(1, 7)]
    path = write_database(tmp_path / NAME, launches, task_ids=[7, 2**40, 7, 3, 7, 5])
    vec = "(SELECT id FROM STRING_IDS WHERE value = 'aiv_vec_ratio')"
    execute(
        path,
        # Types that change late, counters without a launch, far rowids, and another order.
        f"""UPDATE TASK SET streamId = 'main', taskId = 5.5 WHERE taskId = 5;
        UPDATE TASK_PMU_INFO SET value = 'N/A' WHERE globalTaskId = 5;
        INSERT INTO TASK_PMU_INFO VALUES (7, {vec}, 0.9), (4, {vec}, 0.9), ({2**41}, {vec}, 0.9);
        UPDATE TASK_PMU_INFO SET _rowid_ = (_rowid_ - 20) * {2**50};
        CREATE INDEX falling ON TASK_PMU_INFO (value DESC, name, globalTaskId)""",
    )
    found = rows_of(path)
    assert [row["vec_ratio"] for row in found] == [0.1, 0.2, 0.3, 0.4, 0.5, None]
    assert [row["task_id"] for row in found] == [0, 1, 2, 3, 4, 5]
    assert [row["stream_id"] is None for row in found] == [False] * 5 + [True]
    assert [row["wait_us"] for row in found] == [0] + [0.5] * 5


def test_a_graph_can_be_replayed_hundreds_of_times(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "_BATCH_CELLS", 600)
    ratios = [number / 1000 for number in range(1, 301)]
    replays = [task("Add", 10, aiv={"vec": ratio}) for ratio in ratios]
    path = write_database(tmp_path / NAME, replays, task_ids=[7] * 300)
    assert [row["vec_ratio"] for row in rows_of(path)] == ratios


@pytest.mark.parametrize("cells", [12, 10**6])
@pytest.mark.parametrize("rowid", ["NULL", "'first'"])
def test_rows_that_cannot_be_reached_are_not_passed_over(tmp_path, monkeypatch, cells, rowid):
    monkeypatch.setattr(sqlite, "_BATCH_CELLS", cells)
    sql = f"ALTER TABLE TASK_PMU_INFO ADD COLUMN _rowid_ DEFAULT {rowid}"
    execute(write_database(tmp_path / NAME, ROWS), sql)
    assert "the rows of TASK_PMU_INFO are out of order" in refusal(tmp_path)
