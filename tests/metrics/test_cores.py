"""How evenly the blocks of `msprof op`, and sampled cores, share the work."""

import pytest

import advisor
from tests.support import check, findings


def write_run(folder, times_us):
    """An `msprof op` run of a vector kernel at 1800 MHz, with one block for each time."""
    basics = "Op Name,Op Type,Task Duration(us),Block Dim,Mix Block Dim,Current Freq,Rated Freq\n"
    waves = -(-len(times_us) // 40)
    basics += f"kernel,vector,{waves * max(times_us) + 2},{len(times_us)},NA,1800,1800\n"
    (folder / "OpBasicInfo.csv").write_text(basics)
    header = "block_id,sub_block_id,aiv_time(us),aiv_total_cycles,"
    header += "aiv_vec_ratio,aiv_scalar_ratio,aiv_mte2_ratio"
    rows = [f"{n},vector0,{us},{us * 1800},0.9,0.1,0.2" for n, us in enumerate(times_us)]
    (folder / "PipeUtilization.csv").write_text("\n".join([header, *rows, ""]))
    return folder


def balance(folder, times_us):
    row = advisor.load(write_run(folder, times_us), soc="910B3").tables["kernel"].iloc[0]
    return row.slowest_core_us, row.mean_core_us, row.idle_cores


def test_idle_cores_pull_the_mean_down(tmp_path):
    assert balance(tmp_path, [400] * 10 + [4] * 30) == (400, 103, 30)
    (finding,) = findings(check(tmp_path, "--soc", "910B3"), "core-imbalance")
    assert (finding["severity"], finding["saving_us"]) == ("high", 400 - 103)


def test_queued_blocks_even_out(tmp_path):
    slowest, mean, idle = balance(tmp_path, [10, 30] * 80)
    assert (slowest, mean, idle) == (4 * 20, 4 * 20, 0)


def test_a_last_wave_of_one_block_leaves_the_others_waiting(tmp_path):
    assert balance(tmp_path, [100] * 41) == pytest.approx((200, 41 * 100 / 40, 0))


def test_a_sampled_core_is_held_against_the_median_of_its_peers(tmp_path):
    rows = [f"Core{n},{read},1" for n, read in enumerate([1, 1, 1, 5])]
    header = "Core ID,main_mem_read_bw(GB/s),main_mem_write_bw(GB/s)"
    (path := tmp_path / "ai_core_utilization.csv").write_text("\n".join([header, *rows, ""]))
    assert list(advisor.load(path).tables["core"].traffic_skew) == [1, 1, 1, 3]


def test_a_threshold_says_when_a_core_is_idle(tmp_path):
    run = write_run(tmp_path, [400] * 10 + [60] * 30)  # 15% of the slowest
    assert advisor.load(run).kernels.idle_cores.tolist() == [0]
    keen = advisor.load(run, thresholds={"idle_core_share": 0.2})
    assert keen.kernels.idle_cores.tolist() == [30]
