"""`--soc` against what a capture records."""

import json

import pytest

import advisor
from tests.metrics.tables import unified, without
from tests.readers.op_runs import BASIC, BUSY, block, write, write_launch
from tests.support import check, findings, run, task, write_prof, write_table

ADD = task("Add", 100, aiv={"vec": 0.1, "mte2": 0.9}, inputs="64,64")


def recording(folder, cores=20, mhz=1800, platform=5):
    info = write_prof(folder, [ADD]) / "device_0" / "info.json.0"
    chip = {"id": 0, "ai_core_num": cores, "aiv_num": 2 * cores, "aic_frequency": str(mhz)}
    info.write_text(json.dumps({"platform_version": str(platform), "DeviceInfo": [chip]}))
    return folder


def figures(path, **options):
    chip = advisor.load(path, **options).profiles[0].chip
    return chip.name, chip.cube_cores, chip.vector_cores, chip.clock_mhz


@pytest.mark.parametrize(
    ("cores", "mhz", "soc"),
    [
        (20, 1800, "310P3"),
        (20, 1800, "950PR-959x"),
        (20, 1800, "910B2"),
        (24, 1800, "910B3"),
        (20, 1800, "910B4"),
        (20, 1650, "910B3"),
        (20, 1900, "910B3"),
    ],
    ids=["family", "950", "fewer cores", "more cores", "faster", "a sister part", "too fast"],
)
def test_a_soc_that_the_capture_contradicts_is_an_error(tmp_path, cores, mhz, soc):
    for command in ("check", "info"):
        done = run(command, recording(tmp_path / "PROF_1", cores, mhz), "--soc", soc)
        assert done.code == 2
        assert f"family A2, {cores} AI Cores, {mhz} MHz" in " ".join(done.stderr.split())


def test_so_is_one_in_the_configuration(tmp_path):
    (tmp_path / "advisor.toml").write_text('soc = "310P3"')
    done = run("check", recording(tmp_path / "PROF_1"), "--config", tmp_path / "advisor.toml")
    assert (done.code, "910B3" in done.stderr) == (2, True)


def test_the_columns_of_a_bare_table_tell_its_family(tmp_path):
    split = write_table(tmp_path / "a" / "op_summary.csv", [ADD])
    one_core = write_table(tmp_path / "b" / "op_summary.csv", [unified("Add", 100, vec=0.9)])
    for table, soc in ((split, "310P3"), (split, "950PR"), (one_core, "910B3")):
        assert run("check", table, "--soc", soc).code == 2
    either = write_table(tmp_path / "c" / "op_summary.csv", [without(ADD, "fixpipe")])
    assert figures(either, soc="950PR-958x")[0] == "950PR-958x"


def test_msprof_op_records_a_family_and_a_clock(tmp_path):
    launch = write_launch(tmp_path, BUSY)
    codes = {soc: run("check", launch, "--soc", soc).code for soc in ("310P3", "910B4", "910B2")}
    assert codes == {"310P3": 2, "910B4": 2, "910B2": 0}


@pytest.mark.parametrize(
    ("cores", "mhz", "chip", "expected"),
    [
        (10, 1800, {}, (10, 20, 1800)),
        (20, 1200, {}, (20, 40, 1200)),
        (20, 1650, {"clock_mhz": 1650}, (20, 40, 1650)),
        (18, 1800, {"cube_cores": 18}, (18, 36, 1800)),
    ],
    ids=["a virtual NPU", "a lowered clock", "a set clock", "set cores"],
)
def test_what_is_no_contradiction(tmp_path, cores, mhz, chip, expected):
    capture = recording(tmp_path / "PROF_1", cores, mhz)
    assert figures(capture, soc="910B3", chip=chip) == ("910B3", *expected)


def test_a_baseline_from_another_chip_keeps_its_own(tmp_path):
    base, new = recording(tmp_path / "PROF_1", mhz=1650), recording(tmp_path / "PROF_2")
    report = check(new, "--baseline", base, "--soc", "910B3", "--fail-on", "high")
    (note,) = (note for note in report["notes"] if note["code"] == "baseline-other-chip")
    assert (report["verdict"], "910B4" in note["text"]) == ("incomplete", True)


# From the platform_config files of hicann/runtime.
@pytest.mark.parametrize(
    ("soc", "cores", "mhz", "l2_mib"),
    [
        ("Ascend310P5", 8, 800, 16),
        ("Ascend310P7", 8, 550, 16),
        ("Ascend910ProA", 32, 1100, 32),
        ("Ascend910PremiumA", 32, 1220, 32),
        ("Ascend910_9363", 20, 1500, 168),
        ("Ascend950DT_9583", 32, 1650, 112),
        ("Ascend950DT_9581x", 32, 1650, 112),  # it has 128, and its sister above the least
        ("Ascend950PR_957bx", 28, 1650, 96),  # it has 112, and the 957d the least
        ("Ascend950PR_958b", 32, 1650, 112),
        ("Ascend950PR_9599", 36, 1800, 128),
        ("Ascend950DT_95A1", 36, 1800, 128),
        ("Ascend950PR_950z", 4, 1650, 16),
        ("Ascend950DT_950x", 8, 1650, 32),
        ("Ascend950DT_950y", 8, 1650, 32),
        ("Ascend350_354f", 14, 1650, 56),
        ("Ascend350_355e", 16, 1650, 64),
        ("950", 28, 1650, 96),
    ],
)
def test_the_names_that_the_runtime_defines(tmp_path, soc, cores, mhz, l2_mib):
    table = write_table(tmp_path / "op_summary.csv", [without(task("Add", 100), "aic", "aiv")])
    chip = advisor.load(table, soc=soc).profiles[0].chip
    assert (chip.cube_cores, chip.clock_mhz, chip.l2_mib) == (cores, mhz, l2_mib)


def test_a_small_part_is_taken_where_it_is_recorded(tmp_path):
    assert figures(recording(tmp_path / "PROF_1", 4, 1650, platform=15))[0] == "950PR-950z"


@pytest.mark.parametrize(
    ("clocks", "family"),
    [("1224,1224", "310B"), ("1250,NA", "310B"), ("500,500", "310B"), ("1224,1800", "A2")],
)
def test_the_rated_clock_tells_a_310b_under_msprof_op(tmp_path, clocks, family):
    write_launch(tmp_path, [block(0, "vector0", 2000, vec=600, mte2=1840)])
    write(tmp_path / "OpBasicInfo.csv", [BASIC, f"Add,vector,2003,1,0,77,{clocks}"])
    report = check(tmp_path)
    assert report["profiles"][0]["chip"]["family"] == family
    assert bool(findings(report, "too-few-cores")) == (family == "A2")


def test_so_do_the_cycles_where_no_clock_is_stated(tmp_path):
    write_launch(tmp_path, [block(0, "vector0", 2000, vec=600) | {"aiv_total_cycles": 2000 * 1224}])
    (tmp_path / "OpBasicInfo.csv").unlink()
    assert check(tmp_path)["profiles"][0]["chip"]["family"] == "310B"
