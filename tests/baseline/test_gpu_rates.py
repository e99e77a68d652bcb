"""GPUs against their baseline."""

import pytest

import advisor
from tests.readers.host.logs import BURN, CUDA_Z, HPC_PERF, burn_log


def against(tmp_path, base, new, fail_on="high"):
    for name, text in (("base.txt", base), ("new.txt", new)):
        (tmp_path / name).write_text(text, encoding="utf-8")
    return advisor.compare(tmp_path / "base.txt", tmp_path / "new.txt", fail_on=fail_on)


def slower(result):
    return [(n.args["rate"], n.hides) for n in result.notes if n.code == "baseline-gpu-slower"]


@pytest.mark.parametrize(
    ("rate", "hides"), [(30000, None), (18001, None), (18000, "medium"), (15000, "high")]
)
def test_a_gpu_that_lost_its_speed_does_not_pass(tmp_path, rate, hides):
    result = against(tmp_path, burn_log([20000] * 8), burn_log([rate] * 8), "medium")
    assert slower(result) == ([("gpu_gflops", hides)] if hides else [])
    assert result.verdict == ("incomplete" if hides else "pass")


def missing(result):
    return [n.args["name"] for n in result.notes if n.code == "baseline-profile-missing"]


def test_another_test_of_the_same_gpu_is_neither_slower_nor_a_pass(tmp_path):
    result = against(tmp_path, burn_log([20000] * 8), burn_log([500] * 8, using="DOUBLES"))
    assert (result.verdict, slower(result), len(missing(result))) == ("incomplete", [], 1)


def test_a_gpu_may_be_added_but_not_lost(tmp_path):
    one, two = burn_log([20000] * 8), burn_log([20000] * 8, [20000] * 8)
    assert against(tmp_path, one, two).verdict == "pass"
    result = against(tmp_path, two, one)
    assert (result.verdict, missing(result)) == ("incomplete", ["GPU 1 (base.txt)"])


def test_a_host_report_that_the_baseline_has_must_be_there(tmp_path):
    (tmp_path / "burn.log").write_bytes(BURN.read_bytes())
    result = advisor.compare([BURN, CUDA_Z, HPC_PERF], tmp_path / "burn.log", fail_on="high")
    assert (result.verdict, len(missing(result))) == ("incomplete", 2)
