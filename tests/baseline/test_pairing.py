"""Which profile and which kernel is compared with which."""

import json
import shutil

import pytest

import advisor
from tests.baseline.launches import kernel, level0
from tests.jobs import changes, noted
from tests.readers.host.logs import BURN, CUDA_Z, HPC_PERF, burn_log, text_of
from tests.readers.op_runs import BUSY, write_launch
from tests.support import write_prof

MINE = kernel("Mine", 200, 5)


def job(jobs, times, ranked=True):
    """One kernel on each of these devices."""
    folder = jobs.folder()
    for device, us in times.items():
        rank = device if ranked else -1
        write_prof(folder / f"PROF_{device}", kernel("Mine", us), device=device, rank=rank)
    return folder


def met(result):
    return sorted((one.base_us, one.new_us) for one in result.changes)


def unpaired(result):
    lacking = [n.profile[-6:] for n in result.notes if n.code == "baseline-lacks-profile"]
    return lacking, [args["name"][-6:] for args, _ in noted(result, "baseline-profile-missing")]


def test_ranks_meet_by_number_and_devices_without_ranks_in_order(jobs):
    before, after = {0: 100, 1: 200}, {1: 101, 2: 201}
    ranked = jobs.compare(job(jobs, before), job(jobs, after))
    assert (met(ranked), unpaired(ranked)) == ([(200, 101)], (["PROF_2"], ["PROF_0"]))
    for base_has_ranks in (False, True):
        result = jobs.compare(job(jobs, before, base_has_ranks), job(jobs, after, ranked=False))
        assert (met(result), unpaired(result)) == ([(100, 101), (200, 201)], ([], []))


def test_unequal_numbers_of_devices_meet_by_device(jobs):
    base, new = job(jobs, {1: 100, 2: 200}, False), job(jobs, {0: 50, 1: 101, 2: 201}, False)
    result = jobs.compare(base, new)
    assert (met(result), unpaired(result)) == ([(100, 101), (200, 201)], (["PROF_0"], []))


def test_the_findings_of_a_rank_that_the_baseline_lacks_are_new(jobs):
    base, new = job(jobs, {1: 100, 2: 200}), job(jobs, {0: 50, 1: 100, 2: 200})
    (found,) = jobs.check({"mine": {"when": "true"}}, new, base).findings
    assert (found.known, found.profiles[0][-6:]) == (False, "PROF_0")


def test_a_rank_with_no_kernel_in_common_cannot_be_compared(jobs):
    result = jobs.compare(jobs.ranks(MINE, MINE), jobs.ranks(MINE, kernel("Other", 900, 5)))
    (note,) = (note for note in result.notes if note.code == "baseline-nothing-in-common")
    assert (note.hides, note.profile[-6:], result.verdict) == ("high", "PROF_1", "incomplete")


def with_files(folder, **texts):
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return folder


def test_a_new_host_report_hides_nothing_unless_nothing_was_compared(jobs):
    new = with_files(jobs.runs(MINE), burn=text_of(BURN))
    assert noted(jobs.compare(MINE, new), "baseline-lacks-profile") == [({}, None)]
    alone = jobs.compare(MINE, new / "burn.txt")
    assert noted(alone, "baseline-lacks-profile") == [({}, "high")]


def test_host_reports_meet_by_kind_and_name_and_then_in_order(jobs):
    slow, fast = burn_log([10_000] * 8), burn_log([20_000] * 8, first_card=1)
    base = with_files(jobs.folder(), b=fast, c=slow, z=text_of(CUDA_Z))
    new = with_files(jobs.folder(), a=slow, a0=text_of(CUDA_Z), b=fast)
    result = advisor.compare(sorted(base.iterdir()), sorted(new.iterdir()), fail_on="high")
    assert not [note.code for note in result.notes if note.code.startswith("baseline-")]


def test_only_a_cpu_report_says_that_just_its_findings_were_compared(jobs):
    result = advisor.compare(HPC_PERF, shutil.copy(HPC_PERF, jobs.folder()))
    assert noted(result, "baseline-host-findings-only") == [({}, None)]


def test_a_slower_gpu_is_named_with_its_loss(jobs):
    base = with_files(jobs.folder(), burn=burn_log([20_000] * 8, [20_000] * 8))
    new = with_files(jobs.folder(), burn=burn_log([20_000] * 8, [15_200] * 8))
    result = advisor.compare(base / "burn.txt", new / "burn.txt")
    ((args, hides),) = noted(result, "baseline-gpu-slower")
    assert (args["gpu"][:5], args["loss"], hides) == ("GPU 1", "24%", "medium")


def recorded(jobs, rows=MINE, platform="5", **chip):
    folder = jobs.runs(rows)
    (info,) = folder.rglob("info.json.0")
    content = json.loads(info.read_text()) | {"platform_version": platform}
    content["DeviceInfo"][0] |= chip
    info.write_text(json.dumps(content))
    return folder


@pytest.mark.parametrize(("mhz", "differs"), [(1836, False), (1837, True), (1763, True)])
def test_the_clock_may_move_by_two_percent_of_the_baselines(jobs, mhz, differs):
    result = jobs.compare(MINE, recorded(jobs, aic_frequency=str(mhz)))
    expected = [({"base": 1800, "new": mhz}, "high")]
    assert noted(result, "baseline-other-clock") == (expected if differs else [])


def test_a_kernel_without_a_measured_clock_does_not_lower_it(jobs):
    base, new = (jobs.folder() / "OPPROF_20260101120000_A" for _ in range(2))
    for folder in (base, new):
        write_launch(folder / "Add" / "0", BUSY, 300)
        write_launch(folder / "Mul" / "0", BUSY, 100, name="Mul")
    basic = new / "Mul" / "0" / "OpBasicInfo.csv"
    basic.write_text(basic.read_text().replace("1800,1800", "NA,1800"))
    assert jobs.compare(base, new).verdict == "pass"


def test_the_measured_clock_is_weighted_by_time(jobs):
    """A quarter of the time at 1,400 MHz, where 1,800 is rated."""
    base, new = (jobs.folder() / "OPPROF_20260101120000_A" for _ in range(2))
    for folder in (base, new):
        write_launch(folder / "Add" / "0", BUSY, 300)
        write_launch(folder / "Mul" / "0", BUSY, 100, name="Mul")
    basic = new / "Mul" / "0" / "OpBasicInfo.csv"
    basic.write_text(basic.read_text().replace("1800,1800", "1400,1800"))
    result = jobs.compare(base, new)
    assert noted(result, "baseline-other-clock") == [({"base": 1800, "new": 1700}, "high")]


def test_another_chip_is_named_and_nothing_on_it_is_a_regression_or_fixed(jobs):
    rows = kernel("Mine", 200, 5, blocks=48)
    base = recorded(jobs, rows, ai_core_num=24, aiv_num=48)
    rules = {"mine": {"when": "duration_us > 150"}}
    new = kernel("Mine", 100, 5) + kernel("Added", 100, 5)
    result = jobs.check(rules, new, base, select=["mine", "regression"])
    ((args, hides),) = noted(result, "baseline-other-chip")
    assert ("910B2" in args["base"], "910B3" in args["new"], hides) == (True, True, "high")
    assert (result.findings, result.fixed) == ((), ())


def test_kernels_of_one_shape_are_told_apart_by_their_types(jobs):
    def both(half_us, full_us):
        return kernel("Mine", half_us) + kernel("Mine", full_us, dtype="FLOAT")

    assert met(jobs.compare(both(100, 200), both(200, 100))) == [(100, 200), (200, 100)]
    # What finds no twin meets what is left.
    retyped = kernel("Mine", 101) + kernel("Mine", 201, dtype="BF16")
    assert met(jobs.compare(both(100, 200), retyped)) == [(100, 101), (200, 201)]


@pytest.mark.parametrize("flipped", [False, True])
def test_a_name_without_a_type_ends_in_its_type_and_perhaps_a_number(jobs, flipped):
    types = {
        "Default/net/Relu-op12": "Relu",
        "model/Gelu": "Gelu",
        "trans_Cast_7": "Cast",
        "Conv3D25": "Conv3D",
        "Pad0": "Pad",
        "x_TileV23": "TileV2",
        "x_Log1": "Log1",
        "its_own_name": "Custom",
    }
    strangers = {"SortV2": "SortV", "my_add_1": "add", "BigMul": "Mul", "AbsX": "Abs"}
    named = [row for name in types | strangers for row in level0(name, [100])]
    typed = [row for op in (types | strangers).values() for row in kernel(op, 100)]
    typed = [
        row | {"Op Name": "its_own_name"} if row["OP Type"] == "Custom" else row for row in typed
    ]
    result = jobs.compare(*((typed, named) if flipped else (named, typed)))
    assert {one.operator for one in result.changes if one.status == "unchanged"} == {
        *types.values()
    }
    assert {one.shapes for one in result.changes if one.status == "unchanged"} == {None}


def test_a_type_without_shapes_still_names_an_untyped_kernel(jobs):
    typed = kernel("Gelu", 100, inputs=None, **{"Op Name": "first"})
    assert changes(jobs.compare(level0("x_Gelu_1", [100]), typed), "status") == {
        "Gelu": ("unchanged",)
    }


def test_one_launch_without_shapes_does_not_merge_the_others(jobs):
    rows = kernel("Mine", 100, inputs=None) + kernel("Mine", 200) + kernel("Mine", 300, inputs="8")
    assert met(jobs.compare(rows, rows)) == [(100, 100), (200, 200), (300, 300)]


def test_a_match_takes_an_operator_or_a_kernels_name(jobs):
    base = kernel("Old", 100, **{"Op Name": "old_name"}) + kernel("Was", 200)
    new = kernel("New", 100) + kernel("Is", 200, **{"Op Name": "new_name"})
    matches = {"old_name": "New", "Was": "new_name", "Typo": "Absent", "Old": "Missing"}
    result = jobs.compare(base, new, matches=matches)
    assert changes(result, "status") == {"New": ("unchanged",), "Is": ("unchanged",)}
    assert [args for args, _ in noted(result, "baseline-match-unused")] == [
        {"old": "Typo", "new": "Absent", "name": "Typo"},
        {"old": "Old", "new": "Missing", "name": "Missing"},
    ]


def test_a_gpu_is_named_with_the_rate_that_fell_most(jobs):
    """Copies on the device fell by 12%, and double precision by 30%."""
    slower = text_of(CUDA_Z).replace("352.5 GiB", "310.2 GiB").replace("480 Gflop", "336 Gflop")
    result = advisor.compare(CUDA_Z, with_files(jobs.folder(), z=slower) / "z.txt")
    ((args, hides),) = noted(result, "baseline-gpu-slower")
    assert (args["rate"], args["loss"], hides) == ("gpu_fp64_gflops", "30%", "high")


def test_the_same_gpu_with_tensor_cores_is_another_test(jobs):
    base = with_files(
        jobs.folder(), burn=burn_log([40_000] * 8, using="FLOATS, using Tensor Cores")
    )
    new = with_files(jobs.folder(), burn=burn_log([20_000] * 8))
    codes = [note.code for note in advisor.compare(base, new).notes if note.hides]
    assert codes == ["baseline-profile-missing"]


def test_kernels_of_one_input_shape_are_told_apart_by_formats_and_outputs(jobs):
    details = {"Input Formats": "NCHW", "Output Shapes": '"4"', "Output Data Types": "INT8"}

    def rows(plain_us, other_us):
        return [
            row
            for op, (header, cell) in zip("ABC", details.items(), strict=True)
            for row in kernel(op, plain_us, outputs="8")
            + kernel(op, other_us, outputs="8", **{header: cell})
        ]

    assert met(jobs.compare(rows(100, 200), rows(200, 100))) == [(100, 200)] * 3 + [(200, 100)] * 3


def test_the_same_gpu_at_another_precision_is_another_test(jobs):
    base = with_files(jobs.folder(), burn=burn_log([40_000] * 8))
    new = with_files(jobs.folder(), burn=burn_log([20_000] * 8, using="DOUBLES"))
    codes = [note.code for note in advisor.compare(base, new).notes if note.hides]
    assert codes == ["baseline-profile-missing"]
