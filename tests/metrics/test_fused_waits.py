"""Time that a fused kernel spends waiting for its peers."""

import pytest

import advisor
from tests.baseline.launches import SCALAR, kernel, series
from tests.jobs import noted
from tests.support import CORPUS, needs_corpus, task, write_prof

DISPATCH = "MoeDistributeDispatchV2"
COLLECTIVE = task("hcom_allReduce_", 50, **{"Task Type": "COMMUNICATION"})


@pytest.fixture
def judged(tmp_path):
    def judge(rows, rank=-1, **options):
        folder = tmp_path / f"PROF_{len(list(tmp_path.iterdir()))}"
        return advisor.check(write_prof(folder, rows, rank=rank), fail_on="high", **options)

    return judge


def column(result, name):
    kernels = result.workload.kernels.reindex(columns=["operator", name])
    return dict(kernels.dropna().itertuples(index=False))


def device(result):
    return result.workload.tables["device"].iloc[0]


@pytest.mark.parametrize(
    "times",
    [[5000, 60, 60, 70, 4000, 60], [60, 60, 70, 4000, 5000, 60], [5000, 4000, 70, 60, 60, 60]],
)
def test_what_launches_take_beyond_the_fastest_is_waiting_wherever_it_comes(judged, times):
    result = judged(series(DISPATCH, times) + kernel("Work", 640))
    assert column(result, "fused_wait_us") == {DISPATCH: 4940 + 3940 + 10}
    assert column(result, "calls") == {DISPATCH: 6, "Work": 1}
    assert column(result, "max_us")[DISPATCH] == 5000
    assert column(result, "idle_before_us")[DISPATCH] == pytest.approx(0.5 * 5 / 6, abs=0.001)
    assert column(result, "warmup_us")[DISPATCH] == 0
    assert not noted(result, "slow-group")
    assert column(result, "share") == {DISPATCH: 0.36, "Work": 0.64}
    assert {one.operator: one.share for one in result.operators} == {DISPATCH: 0.36, "Work": 0.64}
    assert result.profiles[0].compute_time_us == 1000
    assert (device(result).fused_wait_us, device(result).fused_wait_operator) == (8890, DISPATCH)


def test_another_kernel_keeps_its_slow_group_and_its_warm_up(judged):
    slow = series("Mine", [200, 60, 60, 4000, 60, 5000, 60])
    result = judged(slow + series(DISPATCH, [60, 4000, 60, 5000, 60]))
    assert noted(result, "slow-group") == [({"operators": "Mine"}, None)]
    assert result.workload.kernels["warmup_us"].sum() == 140


def test_a_device_without_fused_kernels_waits_for_nothing(judged):
    assert device(judged(series("Mine", [60, 90]))).fused_wait_us == 0


def test_waiting_does_not_hide_a_slow_kernel(judged):
    rows = kernel("Loop", 500, aiv=SCALAR) + series(DISPATCH, [60, 900_000, 60])
    assert judged(rows).verdict == "fail"


def test_a_device_does_not_wait_while_another_kernel_computes(judged):
    beside = kernel("Work", 500, gap_us=-900, **{"Stream ID": 3})
    result = judged(series(DISPATCH, [100, 900]) + beside)
    assert column(result, "fused_wait_us") == {DISPATCH: 800}
    assert device(result).fused_wait_us == 400


def test_the_device_names_the_operator_that_waits_most(judged):
    rows = series("MoeDistributeCombineV2", [30, 330]) + series(DISPATCH, [600, 700])
    assert device(judged(rows)).fused_wait_operator == "MoeDistributeCombineV2"


def test_time_on_the_cube_unit_is_no_waiting(judged):
    # Few tokens reach this rank's experts in one launch. In the others the Cube is busy for 400 us.
    cube = {"mac": 0.8, "scalar": 0.1, "mte1": 0.3, "mte2": 0.5, "fixpipe": 0.1}
    rows = [task("DispatchFFNCombine", us, aic=cube, inputs="8,8") for us in (300, 501, 501)]
    waited_us = column(judged(rows), "fused_wait_us")["DispatchFFNCombine"]
    assert waited_us == pytest.approx(1302 - 3 * 400, abs=3)


def test_without_shapes_a_larger_product_is_no_waiting(judged):
    rows = series("MatmulAllReduce", [100, 350], inputs=None) + series(
        DISPATCH, [60, 70], inputs=None
    )
    assert column(judged(rows), "fused_wait_us") == {DISPATCH: 10}


def test_polling_for_a_scheduler_is_no_waiting_for_peers(judged):
    assert device(judged(series("PYPTO_add", [60, 90]))).fused_wait_us == 0


def test_it_gets_no_tuning_advice(judged):
    polling = {"vec": 0.05, "scalar": 0.25, "mte2": 0.3, "mte3": 0.05, "icache": 0.2}
    result = judged(kernel(DISPATCH, 600, 4, aiv=polling))
    found = {one.rule: (one.severity, one.fix[:26]) for one in result.findings}
    advice = ("info", "Leave this kernel as it is")
    assert found == {"memory-bound": advice, "icache-miss-high": advice}


@pytest.mark.parametrize(
    "name", ["my_allreduce", "AllGatherRows", "shmem_copy", "GemmAllReduce", "FastAllGather"]
)
def test_a_users_kernel_waits_only_where_there_is_another_device(judged, name):
    rows = kernel(name, 500, 3, aiv=SCALAR)
    assert judged(rows).verdict == judged(rows, rank=0).verdict == "fail"
    assert judged([*rows, COLLECTIVE]).verdict == judged(rows, rank=1).verdict == "pass"


def test_the_other_ranks_of_a_job_are_peers(jobs):
    rows = kernel("my_allreduce", 500, 3, aiv=SCALAR)
    assert advisor.check(jobs.ranks(rows, rows), fail_on="high").verdict == "pass"


@pytest.mark.parametrize(
    "name", ["SmallGather", "small_reduce", "SmallReduce", "small_gather", "HashMemory"]
)
def test_a_part_of_another_word_makes_no_collective(judged, name):
    assert judged([*kernel(name, 500, 3, aiv=SCALAR), COLLECTIVE]).verdict == "fail"


def test_a_cost_file_says_who_waits(judged, tmp_path):
    costs = tmp_path / "costs.yaml"
    costs.write_text(
        "version: 1\ntraits:\n- {operators: exchange, add: [waits_for_peers]}\n"
        f"- {{operators: {DISPATCH}, remove: [waits_for_peers]}}\n"
    )
    rows = series("exchange", [60, 90]) + series(DISPATCH, [60, 80])
    assert column(judged(rows, cost_files=[costs]), "fused_wait_us") == {"exchange": 30}


@needs_corpus
@pytest.mark.parametrize("capture", ["first-wait", "later-waits"])
def test_a_real_decode(capture):
    # The 192 dispatches take 96,742 us together, and the fastest 60.18 us.
    result = advisor.check(CORPUS / "models/vllm-moe-decode-steps" / capture)
    assert device(result).fused_wait_us == pytest.approx(96_742 - 192 * 60.18, abs=1)
