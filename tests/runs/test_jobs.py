"""Jobs of several ranks or devices that lack a part, or were run more than once."""

import pytest

import advisor
from tests.baseline.launches import SCALAR, in_steps, kernel
from tests.support import FIRST_START_NS, write_prof, write_table

MINUTE_NS = 60 * 10**9
LARGE = "4096,4096"
FINE, FLAWED = kernel("Mine", 100, 3, inputs=LARGE), kernel("Mine", 200, 3, aiv=SCALAR)


def capture(folder, device, minute, rows=FINE, **more):
    start_ns = FIRST_START_NS + minute * MINUTE_NS
    name = f"PROF_{minute}_{device}"
    return write_prof(folder / name, rows, device=device, start_ns=start_ns, **more)


def blind_spots(result):
    return [(note.code, note.profile) for note in result.notes if note.hides]


def test_a_rank_without_the_step_is_not_passed_over(tmp_path):
    paths = [capture(tmp_path, n, 0, in_steps(FINE, 3 - n), rank=n) for n in (0, 1)]
    result = advisor.check(paths, steps=[3], fail_on="high")
    assert (result.verdict, blind_spots(result)) == ("incomplete", [("steps-absent", "PROF_0_1")])
    assert advisor.check(paths, steps=[2], fail_on="high").verdict == "pass"


def test_nor_is_a_device_of_one_table(tmp_path):
    rows = [row | {"Device_id": n} for n in (0, 1) for row in in_steps(FINE, 3 - n)]
    result = advisor.check(write_table(tmp_path / "t.csv", rows), steps=[3], fail_on="high")
    assert blind_spots(result) == [("steps-absent", "t.csv (device 1)")]


@pytest.mark.parametrize(("rerun", "verdict"), [([0], "incomplete"), ([0, 1], "pass")])
def test_an_older_jobs_rank_never_stands_in_for_the_newest(tmp_path, rerun, verdict):
    for minute, ranks in enumerate([[0, 1], rerun]):
        for rank in ranks:
            capture(tmp_path, rank, minute, rank=rank)
    result = advisor.check(tmp_path, runs="latest", fail_on="high")
    assert (result.verdict, len(result.profiles)) == (verdict, len(rerun))


def test_a_job_run_again_on_other_devices_is_another_run(tmp_path):
    for device in (0, 1):
        capture(tmp_path, device, 0, FLAWED)
        capture(tmp_path, device + 4, 1)
    assert [profile.run for profile in advisor.load(tmp_path).profiles] == [0, 1, 0, 1]
    assert advisor.check(tmp_path, runs="latest", fail_on="high").verdict == "pass"


def test_a_rank_is_compared_only_with_those_of_its_own_job(tmp_path):
    for rank, minute, us in [(0, 0, 500), (0, 1, 1000), (1, 1, 1000)]:
        capture(tmp_path, rank, minute, kernel("Mine", us, 50), rank=rank)
    assert not advisor.check(tmp_path, select=["slow-rank"]).findings


def test_two_hosts_devices_of_one_number_are_not_runs_of_each_other(tmp_path):
    for host, device in [("a", 0), ("a", 1), ("b", 0), ("b", 1)]:
        capture(tmp_path / host, device, 0)
    assert len(advisor.load(tmp_path, runs="latest").profiles) == 4


def of_arithmetic_group(op):
    (row,) = kernel(op, 100, inputs=LARGE)
    plain = {k: v for k, v in row.items() if "total_cycles" in k or not k.startswith("ai")}
    return [plain | {"aiv_vec_fp16_ratio": 0.3}]


def test_a_kernel_that_only_one_metric_group_has_is_kept(tmp_path):
    capture(tmp_path, 0, 0)
    capture(tmp_path, 0, 1, of_arithmetic_group("Mine") * 3 + of_arithmetic_group("Extra"))
    workload = advisor.load(tmp_path)
    assert (len(workload.profiles), set(workload.kernels["operator"])) == (1, {"Mine", "Extra"})


def on_another_chip(prof):
    (info,) = prof.glob("device_*/info.json*")
    info.write_text(info.read_text().replace('"ai_core_num": 20', '"ai_core_num": 24'))


def test_runs_on_different_chips_are_not_pooled(tmp_path):
    capture(tmp_path, 0, 0)
    on_another_chip(capture(tmp_path, 0, 1))
    with pytest.raises(advisor.InputError, match=r"^--repeats: .*different chips"):
        advisor.load(tmp_path, runs="repeats")


def test_metric_groups_of_different_chips_are_not_merged(tmp_path):
    capture(tmp_path, 0, 0)
    other = capture(tmp_path, 0, 1, of_arithmetic_group("Mine"))
    assert len(advisor.load(tmp_path).profiles) == 1
    on_another_chip(other)
    assert len(advisor.load(tmp_path).profiles) == 2
