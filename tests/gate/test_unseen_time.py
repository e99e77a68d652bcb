"""The gate is incomplete wherever time without pipe ratios could hold a failing finding."""

import json

import pytest

import advisor
from tests.baseline.launches import HEALTHY, SCALAR, kernel, notes
from tests.metrics.tables import unified, without
from tests.readers.op_runs import block, write_launch
from tests.support import FIRST_START_NS, check, findings, task, write_prof

LOOP = task("Loop", 2000, aiv=SCALAR)
REST = [task("Rest", 3000, aiv=HEALTHY)]


@pytest.fixture
def gate(tmp_path):
    def judge(rows, *options):
        return check(write_prof(tmp_path / "prof", rows), "--fail-on", "high", *options)

    return judge


def called(op, us, **more):
    """A library's kernel, which is graded by its operator's share alone."""
    return task(op, us, **more) | {"Op Name": f"aclnn{op}"}


def hidden(report):
    return notes(report).get("no-pipe-ratios")


def said(report, code="no-pipe-ratios"):
    (note,) = (note for note in report["notes"] if note["code"] == code)
    return note["text"]


@pytest.mark.parametrize(
    ("blind_us", "calls", "seen_us", "level"),
    [
        (100, 1, 900, "high"),  # a tenth of the time
        (99, 1, 901, "medium"),
        (20, 5, 900, "high"),
        (20, 1, 1980, "medium"),  # a hundredth
        (20, 1, 1981, "low"),
        (19.9, 50, 100, "low"),  # no kernel this short is graded higher
    ],
)
def test_unseen_time_hides_what_losing_all_of_it_would_earn(gate, blind_us, calls, seen_us, level):
    report = gate([called("Blind", blind_us)] * calls + [task("Seen", seen_us, aiv=HEALTHY)])
    assert hidden(report) == level
    assert report["verdict"] == ("incomplete" if level == "high" else "pass")


def test_the_unseen_kernels_of_one_operator_add_up_and_others_do_not(gate):
    seen = task("Seen", 880, aiv=HEALTHY)
    assert hidden(gate([seen, called("A", 60, inputs="8"), called("A", 60, inputs="16")])) == "high"
    assert hidden(gate([seen, called("A", 60), called("B", 60)])) == "medium"


@pytest.mark.parametrize(("seen_us", "level"), [(1980, "high"), (1981, "low")])
def test_a_hundredth_of_the_time_could_hide_a_grave_fault_of_an_own_kernel(gate, seen_us, level):
    assert hidden(gate([task("Blind", 20), task("Seen", seen_us, aiv=HEALTHY)])) == level


def test_an_unseen_kernel_adds_to_what_was_found_on_its_operator(gate):
    """Each shape is 7% of the time, and the two reach a tenth only together."""
    loops = [called("Loop", 700, aiv=SCALAR, inputs=size) for size in ("8", "16")]
    rest = task("Rest", 8600, aiv=HEALTHY)
    assert gate([*loops, rest])["verdict"] == "fail"
    assert gate([loops[0], called("Loop", 700, inputs="16"), rest])["verdict"] == "incomplete"
    assert gate([loops[0], called("Other", 700, inputs="16"), rest])["verdict"] == "pass"


@pytest.mark.parametrize("cell", ["N/A", "", "#VALUE!", 1.9, -0.5])
def test_damage_to_the_one_kernel_that_fails_does_not_make_it_pass(gate, cell):
    assert gate([LOOP, *REST])["verdict"] == "fail"
    report = gate([LOOP | {"aiv_scalar_ratio": cell, "aiv_scalar_time(us)": cell}, *REST])
    assert (report["verdict"], report["exit"]) == ("incomplete", 2)
    assert "40% of the kernel time" in said(report)
    assert "(Loop)" in said(report)
    assert "`msprof --aic-metrics=PipeUtilization`" in said(report)


@pytest.mark.parametrize("cell", ["N/A", 0])
def test_a_lost_ratio_follows_from_its_time(gate, cell):
    report = gate([LOOP | {"aiv_scalar_ratio": cell}, *REST])
    assert findings(report, "scalar-loop")[0]["severity"] == "high"


def test_the_note_names_the_three_costliest_operators(gate):
    rows = [task(op, us) for op, us in {"A": 700, "B": 900, "C": 800, "D": 600}.items()]
    assert "(B, C, A, ...)" in said(gate(rows))
    assert "(B, C, A)" in said(gate(rows[:3]))


def test_some_launches_with_ratios_stand_for_their_kernel(gate):
    report = gate([task("A", 150)] * 9 + [task("A", 100, aiv=HEALTHY)])
    assert (report["verdict"], hidden(report)) == ("pass", None)


def test_a_far_shorter_launch_does_not_stand_for_its_kernel(gate):
    assert gate([task("A", 151)] * 9 + [task("A", 100, aiv=HEALTHY)])["verdict"] == "incomplete"


def test_slow_launches_count_when_damage_leaves_the_short_ones_in_the_majority(gate):
    short, lost = task("Loop", 5, aiv=HEALTHY), task("Loop", 2000)
    assert gate([lost, lost, LOOP, short, short, *REST])["verdict"] == "fail"
    assert gate([lost, lost, lost, short, short, *REST])["verdict"] == "incomplete"


def test_one_slow_launch_without_ratios_is_a_warm_up(gate):
    assert gate([task("A", 5000)] + [task("A", 100, aiv=HEALTHY)] * 3)["verdict"] == "pass"


def test_a_short_median_does_not_excuse_long_unseen_launches(gate):
    seen = task("Seen", 100, aiv=HEALTHY)
    short, long = task("A", 5), task("A", 500)
    assert hidden(gate([seen, short, short, long])) == "high"
    assert hidden(gate([seen, long, short, short])) == "low"  # a warm-up


def test_a_capture_without_any_ratios_is_incomplete_however_short(gate):
    assert gate([task("A", 2)])["verdict"] == "incomplete"


def test_tasks_that_never_have_ratios_need_none(gate):
    others = [task("A", 900, **{"Task Type": kind}) for kind in ("DSA_SQE", "HCCL")]
    report = gate([*others, task("Seen", 100, aiv=HEALTHY)])
    assert (report["verdict"], hidden(report)) == ("pass", None)


def test_a_kernel_that_waits_for_peers_could_hide_little(gate):
    assert hidden(gate([task("MatmulAllReduce", 900), *REST])) == "low"


def test_a_launch_without_a_duration_could_have_taken_any_time(gate):
    report = gate([LOOP | {"Task Duration(us)": 0}, *REST * 9])
    assert (report["verdict"], notes(report)["no-durations"]) == ("incomplete", "high")
    assert "Loop" in said(report, "no-durations")
    assert "no-durations" not in notes(gate([task("A", 0.001), *REST]))


def test_a_raised_severity_raises_what_could_be_hidden(tmp_path):
    profile = write_prof(tmp_path, [task("Blind", 25), *REST])
    verdicts = [
        advisor.check(profile, fail_on="high", severities={"scalar-loop": level}).verdict
        for level in ("medium", "high")
    ]
    assert verdicts == ["pass", "incomplete"]


@pytest.mark.parametrize(
    ("severity", "level"),
    [
        ("high", "high"),
        ("'high' if vec_ratio < 0.1 else 'low'", "high"),
        ("'high' if duration_us > 99 else 'medium'", "medium"),
    ],
)
def test_a_rule_that_states_its_severity_could_fire_on_any_unseen_kernel(bench, severity, level):
    bench.rule(when="scalar_ratio > 0.5", severity=severity)
    assert hidden(bench.check([task("Blind", 5), *REST])) == level


def test_a_rule_that_was_decided_hides_nothing(bench):
    bench.rule(when="duration_us > 9000", severity="high")
    assert hidden(bench.check([task("Blind", 5), *REST])) == "low"


@pytest.mark.parametrize(
    ("limit", "severity", "verdict"),
    [
        ("duration_us < 999", "high", "pass"),
        ("duration_us < 999", "medium", "incomplete"),
        ("vec_ratio > 0.1", "high", "incomplete"),
    ],
)
def test_a_budget_covers_a_kernel_if_it_could_fail_the_gate(tmp_path, limit, severity, verdict):
    profile = write_prof(tmp_path, [task("Blind", 900), *REST])
    budget = advisor.Budget(limit, "Blind", severity=severity)
    assert advisor.check(profile, fail_on="high", budgets=[budget]).verdict == verdict


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        ({}, "pass"),
        ({"ignore": ["regression"]}, "incomplete"),
        ({"severities": {"regression": "medium"}}, "incomplete"),
    ],
)
def test_a_baseline_covers_a_kernel_if_it_could_fail_the_gate(tmp_path, options, verdict):
    rows = [task("Blind", 900)] * 5 + REST
    base = write_prof(tmp_path / "base", rows)
    new = write_prof(tmp_path / "new", rows, start_ns=FIRST_START_NS + 10**12)
    assert advisor.check(new, base, fail_on="high", **options).verdict == verdict


def test_the_note_names_the_rank_that_was_not_seen(tmp_path):
    for rank, row in enumerate([*kernel("A", 900, inputs=None), task("A", 900)]):
        write_prof(tmp_path / f"PROF_{rank}", [row, *REST], rank=rank, device=rank)
    (note,) = (n for n in advisor.check(tmp_path).notes if n.code == "no-pipe-ratios")
    assert (note.profile[-6:], note.hides, note.args["share"]) == ("PROF_1", "high", "23%")


@pytest.mark.parametrize(
    ("ratios", "verdict"),
    [
        ({"vec": 0.7, "scalar": 0, "mte2": 0.5, "mte3": 0.1}, "pass"),
        ({"vec": 0.7, "mte2": 0.5, "mte3": 0.1}, "incomplete"),
        ({"vec": 0, "scalar": 0, "mte2": 0, "mte3": 0}, "incomplete"),
    ],
)
def test_sampled_cores_need_pipe_ratios_too(tmp_path, ratios, verdict):
    table = tmp_path / "ai_vector_core_utilization_20260101120000.csv"
    header = ",".join(f"{pipe}_ratio" for pipe in ratios)
    table.write_text(f"Core ID,{header}\nCore0,{','.join(map(str, ratios.values()))}\n")
    report = check(table, "--fail-on", "high")
    assert report["verdict"] == verdict
    assert ("no-core-ratios" in notes(report)) == (verdict == "incomplete")


def write_310b(folder, row):
    write_prof(folder, [row] * 3)
    chip = {"id": 0, "ai_core_num": 1, "aiv_num": 1, "aic_frequency": "1224"}
    info = {"platform_version": "7", "devices": "0", "DeviceInfo": [chip]}
    (folder / "device_0" / "info.json.0").write_text(json.dumps(info))
    return folder


@pytest.mark.parametrize("scalar", [0.9, 0.3])
def test_the_310b_leaves_out_the_vector_ratio_which_is_no_idle_unit(tmp_path, scalar):
    row = unified("mine", 900, blocks=1, cores=1, mhz=1224, scalar=scalar, mte2=0.1, mte3=0.05)
    report = check(write_310b(tmp_path, row | {"vec_ratio": "N/A"}), "--fail-on", "high")
    assert report["verdict"] == "incomplete"
    assert not findings(report, "scalar-loop") + findings(report, "idle-pipes")
    assert "PipelineExecuteUtilization" in said(report)
    options = {one["group"]: one["option"] for one in report["unchecked"]}
    assert options["pipe"] == "msprof --aic-metrics=PipelineExecuteUtilization"


def test_a_310b_with_an_idle_vector_unit_still_fails(tmp_path):
    row = unified("mine", 900, blocks=1, cores=1, mhz=1224, scalar=0.9, mte2=0.1, mte3=0.05)
    assert findings(check(write_310b(tmp_path, row)), "scalar-loop")[0]["severity"] == "high"


def test_an_msprof_op_group_without_the_scalar_ratio_is_not_a_whole_set(tmp_path):
    blocks = [block(number, "vector0", 9000, scalar=8900, mte2=9) for number in range(40)]
    write_launch(tmp_path / "pipes", blocks, 9002)
    assert check(tmp_path / "pipes", "--fail-on", "high")["verdict"] == "fail"
    write_launch(tmp_path / "memory", [without(one, "scalar", "vec_") for one in blocks], 9002)
    (tmp_path / "memory/PipeUtilization.csv").rename(tmp_path / "memory/Memory.csv")
    report = check(tmp_path / "memory", "--fail-on", "high")
    assert report["verdict"] == "incomplete"
    assert "`msprof op --aic-metrics=Default`" in said(report)
