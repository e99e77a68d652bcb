"""Runs of `msprof op`: a task for each launch, and a core for each block."""

import pytest

from tests.readers.op_runs import BASIC, BUSY, block, write, write_launch
from tests.readers.saved import gate, rows_of, task_counts
from tests.support import check


def test_idle_cores_do_not_sway_the_ratios(tmp_path):
    idle = [block(number, "vector0", 1, scalar=0.97) for number in (2, 3)]
    (kernel,) = rows_of(write_launch(tmp_path, BUSY[:2] + idle), per="kernel")
    assert (kernel["duration_us"], kernel["block_dim"], kernel["limiting_pipe"]) == (102, 4, "vec")
    assert kernel["vec_ratio"] == pytest.approx(180 / 202, abs=1e-6)
    assert kernel["scalar_ratio"] == pytest.approx(1.94 / 202, abs=1e-6)
    cores = rows_of(tmp_path, per="core")
    assert [core["aicore_time_us"] for core in cores] == [100, 100, 1, 1]


def test_the_ratios_of_a_mixed_kernel_are_of_each_block_s_own_time(tmp_path):
    cube = [block(number, "cube0", 50, 500, cube=40, mte2=10) for number in range(200)]
    vector = [block(number, "vector0", 50, 500, vec=20) for number in range(200)]
    (row,) = rows_of(write_launch(tmp_path, cube + vector, 500.5, kind="mix"))
    assert (row["mac_ratio"], row["vec_ratio"], row["working_side"]) == (0.8, 0.4, "aic")


def test_a_cube_side_that_only_starts_and_stops_did_not_run(tmp_path):
    idle = [block(number, "cube0", 2, scalar=1.9) for number in range(2)]
    (row,) = rows_of(write_launch(tmp_path, idle + BUSY[:2], kind="mix"))
    assert (row["mixed"], row["working_side"], row["aic_scalar_ratio"]) == (False, "aiv", 0)


def test_several_kernels_and_launches_are_one_run(tmp_path):
    run = tmp_path / "OPPROF_20260101120000_ABC"
    for second, (name, index) in enumerate([("Add", 0), ("Add", 1), ("Mul", 0)]):
        folder = run / "device0" / name / str(index)
        write_launch(folder, BUSY, name=name, stamp=f"_2026010112000{second}000")
    calls = {row["operator"]: row["calls"] for row in rows_of(tmp_path, per="kernel")}
    assert calls == {"Add": 2, "Mul": 1}


def test_moved_runs_stay_apart_and_one_table_brings_the_others(tmp_path):
    for stamp in ("_before", "_after"):
        write_launch(tmp_path / "two", BUSY, stamp=stamp)
    assert task_counts(check(tmp_path / "two")) == [1, 1]
    (row,) = rows_of(write_launch(tmp_path / "one", BUSY) / "PipeUtilization.csv")
    assert (row["operator"], row["duration_us"]) == ("Add", 102)


def test_the_310p_writes_one_row_for_all_blocks(tmp_path):
    write(tmp_path / "OpBasicInfo.csv", [BASIC, "Add,vector,52,8,0,77,1080,1080"])
    pipes = "aic_time(us),aic_total_cycles,aic_cube_ratio,aic_mte2_ratio,aic_vec_ratio"
    pipes += ",aic_scalar_ratio,aic_mte1_ratio,aic_mte3_ratio"
    write(tmp_path / "PipeUtilization.csv", [pipes, "50,432000,0,0.6,0.8,0.1,0,0.2"])
    write(tmp_path / "L2Cache.csv", ["aic_l2_cache_hit_rate(%)", "71.5"])
    (row,) = rows_of(tmp_path)
    assert (row["working_side"], row["aicore_time_us"], row["vec_ratio"]) == ("unified", 50, 0.8)
    assert row["memory_bound"] == pytest.approx(0.75)
    report = check(tmp_path, "--fail-on", "high")
    assert (report["verdict"], report["profiles"][0]["soc"][:4]) == ("pass", "310P")


def test_the_950_is_known_by_its_columns(tmp_path):
    write_launch(tmp_path, BUSY[:2])
    header = "block_id,sub_block_id,aiv_time(us),aiv_total_cycles"
    rows = ["0,vector0,100,180000,30,10", "1,vector0,100,180000,50,10"]
    write(tmp_path / "L2Cache.csv", [f"{header},aiv_read_close_hit,aiv_read_close_miss", *rows])
    (kernel,) = rows_of(tmp_path, per="kernel")
    assert (kernel["chip_family"], kernel["l2_read_hit_rate"]) == ("950", 0.8)


def test_without_basic_info_the_core_time_stands_in(tmp_path):
    (write_launch(tmp_path, BUSY) / "OpBasicInfo.csv").unlink()
    assert rows_of(tmp_path)[0]["duration_us"] == 100
    assert "no usable OpBasicInfo.csv" in gate(tmp_path)[2]


def test_a_whole_run_passes(tmp_path):
    assert gate(write_launch(tmp_path, BUSY))[:2] == ("pass", [1])


def test_lost_blocks_make_the_gate_incomplete(tmp_path):
    verdict, _, text = gate(write_launch(tmp_path, BUSY[:30], launched=40))
    assert (verdict, "lists 30 of 40 blocks" in text) == ("incomplete", True)


@pytest.mark.parametrize("name", ["OpBasicInfo.csv", "Memory.csv"])
def test_an_empty_table_makes_the_gate_incomplete(tmp_path, name):
    (write_launch(tmp_path, BUSY) / name).write_text("")
    verdict, _, text = gate(tmp_path)
    assert (verdict, f"{name} is empty" in text) == ("incomplete", True)
