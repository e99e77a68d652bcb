"""Strong grounds fail the gate whatever else the counters say, and weak ones promise nothing."""

import pytest

import advisor
from benchmarks.accuracy import causes
from tests.readers.op_runs import BASIC, write
from tests.support import task, write_prof, write_table

SQUARE = "4096,4096"
# 96 MiB at 1,300 GB/s and 2 us to launch make a target of 79.4 us.
ADD = {"inputs": f"{SQUARE};{SQUARE}", "outputs": SQUARE}
LOADING = {"vec": 0.005, "scalar": 0.05, "mte2": 0.9, "mte3": 0.2}


def judge(tmp_path, row, **options):
    return advisor.check(write_prof(tmp_path, [row]), fail_on="high", **options)


@pytest.mark.parametrize("us", [250, 8000])
@pytest.mark.parametrize("blocks", [19, 20, 21, 40])
def test_idle_cores_do_not_excuse_a_kernel_that_is_far_from_its_target(tmp_path, blocks, us):
    result = judge(tmp_path, task("add_custom", us, aiv=LOADING, blocks=blocks, **ADD))
    assert result.verdict == "fail"
    assert causes(result)[0].saving_us == pytest.approx(us - 79.4, abs=0.1)


@pytest.mark.parametrize("mac", [0.74, 0.76, 0.95])
def test_a_busy_cube_unit_is_no_roof_for_a_kernel_far_from_its_target(tmp_path, mac):
    """2 x 4096^3 operations at 295 TFLOPS take 466 us."""
    ratios = {"mac": mac, "scalar": 0.1, "mte1": 0.4, "mte2": 0.5}
    assert judge(tmp_path, task("matmul_custom", 9000, aic=ratios, **ADD)).verdict == "fail"


@pytest.mark.parametrize(("vec", "blocks"), [(0.39, 40), (0.51, 40), (0.99, 40), (0.7, 24)])
def test_arithmetic_that_may_be_needed_is_a_doubt_and_no_saving(tmp_path, vec, blocks):
    """Iterating on 16,384 values in UB takes far longer than moving them."""
    ratios = {"vec": vec, "scalar": 0.1, "mte2": 0.05, "mte3": 0.02}
    shapes = {"inputs": "1024,4,4", "outputs": "1024,4,4", "dtype": "FLOAT"}
    result = judge(tmp_path, task("sinkhorn", 142, aiv=ratios, blocks=blocks, **shapes))
    assert result.verdict == "incomplete"
    assert result.next_capture.option == "advisor.toml: cost-files"
    assert result.saving_us < 142 / 2


@pytest.mark.parametrize(
    ("rule", "operator", "counters"),
    [
        ("slow-load", "Add", {"aiv": LOADING}),
        ("slow-vector", "Add", {"aiv": {"vec": 0.95, "mte2": 0.1}}),
        ("cube-starved", "MatMulV2", {"aic": {"mac": 0.05, "mte2": 0.95}}),
        ("fixpipe-bound", "MatMulV2", {"aic": {"mac": 0.05, "mte2": 0.2, "fixpipe": 0.95}}),
        ("slow-layout-op", "Transpose", {"aiv": LOADING, "inputs": f"{SQUARE};2"}),
    ],
)
def test_a_specific_rule_fails_the_gate_when_it_is_selected_alone(
    tmp_path, rule, operator, counters
):
    assert judge(tmp_path, task(operator, 9000, **ADD | counters), select=[rule]).verdict == "fail"


@pytest.mark.parametrize(("scalar", "part"), [(0.468, "scalar"), (0.1, "overlap")])
def test_pipes_wait_for_a_scalar_unit_that_leads_unless_it_mostly_waits_too(tmp_path, scalar, part):
    ratios = {"vec": 0.019, "scalar": scalar, "mte2": 0.03, "mte3": 0.02}
    first = causes(judge(tmp_path, task("forward_substitution", 20_323, aiv=ratios)))[0]
    assert (first.part, first.severity) == (part, "high")


def test_the_time_between_short_blocks_counts_against_them(tmp_path):
    """A fifth of the duration is on no core, which the Vector ratio of 94% leaves out."""
    row = task("gather_adds", 44.2, aiv={"vec": 0.94, "scalar": 0.05}, blocks=640)
    result = judge(tmp_path, row | {"Task Duration(us)": 54.1})
    assert causes(result)[0].rule == "too-many-blocks"


@pytest.mark.parametrize("soc", ["310B1", "910A"])
def test_a_chip_without_a_known_bandwidth_asks_for_that_figure(tmp_path, soc):
    ratios = {"mac": 0, "vec": 0.9, "scalar": 0.1, "mte1": 0, "mte2": 0.3, "mte3": 0.1}
    launch = task("Add", 9000, **ADD)
    row = {name: value for name, value in launch.items() if not name.startswith("ai")}
    row |= {"Task Type": "AI_CORE", "Block Dim": 32, "Op Name": "aclnnAdd_AddAiCore_Add"}
    row |= {f"{pipe}_ratio": ratio for pipe, ratio in ratios.items()}
    result = advisor.check(write_table(tmp_path / "op_summary.csv", [row]), soc=soc)
    (found,) = (one for one in result.findings if one.rule == "vector-bound")
    assert "dram_gb_per_s" in found.settled_by.option
    assert result.next_capture == found.settled_by


@pytest.mark.parametrize("mac", [0.7, 0.78])
def test_a_fused_kernel_may_hold_more_products_than_its_name_and_shapes_tell(tmp_path, mac):
    """Two products of 466 us each keep the Cube unit that busy."""
    shapes = {"inputs": ";".join([SQUARE] * 3), "outputs": SQUARE}
    ratios = {"mac": mac, "scalar": 0.1, "mte1": 0.5, "mte2": 0.9}
    row = task("dual_gemm_swiglu", round(2 * 466 / mac), aic=ratios, **shapes)
    assert judge(tmp_path, row).verdict == "pass"


@pytest.mark.parametrize(("vec", "verdict"), [("NA", "incomplete"), (0.002, "fail")])
def test_measured_bytes_are_grounds_only_beside_measured_computing(tmp_path, vec, verdict):
    """40 cores move 2 MiB each in 9 ms. Without the Vector ratio, it may be computing."""
    write(tmp_path / "OpBasicInfo.csv", [BASIC, "mine,vector,9003,40,0,77,1800,1800"])
    header = "block_id,sub_block_id,aiv_time(us),aiv_total_cycles,aiv_vec_ratio,aiv_mte2_ratio"
    header += ",aiv_mte3_ratio,GM_to_L1_datas(KB),GM_to_UB_datas(KB),UB_to_GM_datas(KB)"
    rows = [f"{n},vector0,9000,16200000,{vec},0.01,0.01,NA,1024,1024" for n in range(40)]
    write(tmp_path / "Memory.csv", [header, *rows])
    assert advisor.check(tmp_path, fail_on="high").verdict == verdict
