"""Which capture would settle a finding, on which rank, and what a rule says that it lacked."""

import pytest

import advisor
from tests.baseline.launches import kernel
from tests.gate.test_missing_data import SEEN, bare_table, options, torch_capture
from tests.gate.test_unseen_time import write_310b
from tests.jobs import noted
from tests.metrics.tables import unified
from tests.readers.host.logs import BURN
from tests.readers.op_runs import BUSY, write_launch
from tests.support import task, write_table

STATE_PEAK = "advisor.toml: [chip] dram_gb_per_s"
TORCH_MEMORY = "torch_npu: aic_metrics=AiCMetrics.Memory"
ALL = {"when": "true"}


@pytest.mark.parametrize("soc", ["A3-9372", "950DT"])
def test_a_peak_is_asked_for_where_no_chip_of_that_name_has_one(jobs, soc):
    """Others of their families have one."""
    assert options(jobs, bare_table(jobs), "dram_gb_per_s", soc=soc) == {"chip": STATE_PEAK}


def test_a_host_report_does_not_change_the_tool_that_is_named(jobs):
    assert options(jobs, (torch_capture(jobs, SEEN), BURN), "ub_read_bw") == {
        "memory": TORCH_MEMORY
    }


def test_msprof_op_has_no_higher_level_to_ask_for(jobs):
    bare = write_launch(jobs.folder(), BUSY)
    (bare / "PipeUtilization.csv").unlink()
    assert options(jobs, bare, "aiv_time_us") == {"core-time": None}


def test_a_cost_is_asked_for_only_if_every_chip_is_known(jobs):
    assert options(jobs, (jobs.runs(SEEN), bare_table(jobs)), "cost_flops")["roofline"] is None


def test_a_310b_that_gave_a_vector_ratio_has_no_other_group_to_ask_for(jobs):
    rows = [
        unified(op, 900, blocks=1, cores=1, mhz=1224, scalar=0.1, vec=0.8, mte2=0.1)
        for op in ("seen", "blind")
    ]
    capture = write_310b(jobs.folder(), rows[0])
    blind = rows[1] | {name: "N/A" for name in rows[1] if "_ratio" in name or "_time" in name}
    write_table(next(capture.rglob("op_summary*")), [rows[0], blind])
    assert options(jobs, capture, "vec_ratio") == {"pipe": None}


def settled(result):
    return {f.subject: (f.settled_by and f.settled_by.option, f.could_be) for f in result.findings}


def test_each_finding_is_settled_with_the_tool_of_its_own_capture(jobs):
    both = torch_capture(jobs, SEEN), write_launch(jobs.folder(), BUSY)
    assert settled(jobs.check({"mine": ALL | {"settled_by": ["memory"]}}, both)) == {
        "Seen": (TORCH_MEMORY, None),
        "Add": ("msprof op --aic-metrics=Default", None),
    }


@pytest.mark.parametrize(
    ("rule", "option"),
    [
        ({"settled_by": ["roofline"]}, "advisor check --soc NAME"),
        ({"settled_by": ["roofline"], "saving_us": "1"}, None),
        ({"settled_by": ["shapes"]}, None),
        ({"settled_by": ["roofline", "memory"]}, "msprof --aic-metrics=Memory"),
    ],
    ids=["a cost", "a saving", "no use for a floor", "another way"],
)
def test_the_chip_is_asked_for_where_only_its_peak_is_lacking(jobs, rule, option):
    (row,) = kernel("Add", 900, inputs="8;8", outputs="8")
    bare = {name: cell for name, cell in row.items() if not name.startswith(("ai", "Mix"))}
    table = write_table(jobs.folder() / "bare.csv", [bare])
    assert settled(jobs.check({"mine": ALL | rule}, table)) == {"Add": (option, None)}


def test_a_doubt_counts_where_it_is_graver_than_the_finding(jobs):
    """Losing all of its time would be high for Large, and low for the two under 20 us."""
    rule = ALL | {
        "saving_us": "1",
        "severity": "'low' if operator in ['Large', 'Equal'] else 'info'",
        "doubt": "operator != 'Sure'",
        "settled_by": ["memory"],
    }
    times = {"Large": 900, "Equal": 9, "Remark": 9, "Sure": 9}
    rows = [row for op, us in times.items() for row in kernel(op, us)]
    option = "msprof --aic-metrics=Memory"
    assert settled(jobs.check({"mine": rule}, rows)) == {
        "Large": (option, "high"),
        "Equal": (None, None),
        "Remark": (option, "low"),
        "Sure": (None, None),
    }


def test_a_doubt_as_grave_as_a_finding_without_a_saving_leaves_nothing_open(jobs):
    rule = ALL | {"doubt": "true", "settled_by": ["memory"]}
    result = jobs.check({"mine": rule}, SEEN)
    assert settled(result) == {"Seen": ("msprof --aic-metrics=Memory", None)}


@pytest.mark.parametrize(("group", "verb"), [("memory", "apture"), ("roofline", "eclare")])
def test_a_grave_doubt_says_whether_to_capture_or_to_declare(jobs, group, verb):
    rule = ALL | {"severity": "low", "doubt": "true", "settled_by": [group]}
    result = jobs.check({"mine": rule}, SEEN)
    ((args, hides),) = noted(result, "grave-doubt")
    assert (args["operator"], args["rule"], hides) == ("Seen", "mine", "high")
    assert args["option"] == result.findings[0].settled_by.option
    assert verb in args["way"].text("en")


def lacked(jobs, rule, rows):
    (outcome,) = jobs.check({"mine": rule}, rows).rules
    return outcome.missing


def test_a_rule_names_what_each_of_its_kernels_lacks(jobs):
    rule = {"when": "vec_ratio > 2 or input_shapes == '9'"}
    rows = kernel("A", 100, aiv=None) + kernel("B", 100, inputs=None)
    assert lacked(jobs, rule, rows) == ("vec_ratio", "input_shapes")


@pytest.mark.parametrize(
    ("test", "missing"),
    [
        ("duration_us > 1", "ub_read_bw"),
        ("duration_us < 1", "cube_fops"),
        ("ub_write_bw > 1", "ub_write_bw"),
    ],
)
def test_a_choice_lacks_only_its_test_or_the_branch_that_it_took(jobs, test, missing):
    rule = {"when": f"(ub_read_bw if {test} else cube_fops) > 1"}
    assert lacked(jobs, rule, SEEN) == (missing,)


@pytest.mark.parametrize(("severity", "is_noted"), [("low", False), ("info", True)])
def test_without_a_gate_any_budget_but_a_remark_stands_in_for_counters(jobs, severity, is_noted):
    budgets = [advisor.Budget("duration_us < 1000", severity=severity)]
    result = advisor.check(jobs.runs([task("Blind", 900)]), budgets=budgets, select=["budget"])
    assert bool(noted(result, "no-pipe-ratios")) == is_noted


@pytest.mark.parametrize(
    ("times", "seen_us"),
    [([1000, 25, 25, 25], 5000), ([100, 100, 10], 1900)],
    ids=["a warm-up is not lost", "no more than it took"],
)
def test_an_unseen_kernel_could_lose_its_steady_time(jobs, times, seen_us):
    """100 of 6,075 us, and 210 of 2,110: over a hundredth, and under a tenth."""
    rows = [task("Blind", us, **{"Op Name": "aclnnBlind"}) for us in times]
    result = jobs.check({"never": {"when": "false"}}, rows + kernel("Seen", seen_us))
    assert [hides for _, hides in noted(result, "no-pipe-ratios")] == ["medium"]


def test_the_operators_of_two_ranks_are_never_graded_together(jobs):
    """Each could save 6% of its own rank's time."""
    rows = [row for op in "ABC" for row in kernel(op, 60, **{"Op Name": f"aclnn{op}"})]
    rows = rows + kernel("B", 820, inputs="8", **{"Op Name": "aclnnB"})
    rule = {"when": "duration_us == 60", "saving_us": "duration_us", "severity": None}
    result = jobs.check({"mine": rule}, jobs.ranks(rows, rows))
    assert [one.severity for one in result.findings] == ["medium"] * 3


def test_of_two_causes_the_one_on_the_longer_part_explains(jobs):
    common = ALL | {"explains": ["symptom"], "part": "vector"}
    rules = {
        "costlier": common | {"saving_us": "20", "part_us": "30"},
        "longer": common | {"saving_us": "10", "part_us": "40"},
        "symptom": ALL,
    }
    found = {one.rule: one.explained_by for one in jobs.check(rules, SEEN).findings}
    assert found["symptom"] == "longer"


def test_a_subject_has_one_note_for_its_gravest_doubt_and_none_if_it_is_waived(jobs):
    """To lose 47% of the time is high, and 3% medium."""
    rule = {"severity": "low", "doubt": "true", "settled_by": ["memory"]}
    rules = {
        "a-small": rule | {"when": "duration_us == 60"},
        "b-large": rule | {"when": "duration_us > 100"},
    }
    rows = (
        kernel("A", 940)
        + kernel("A", 60, inputs="8", **{"Op Name": "aclnnA"})
        + kernel("Waived", 1000)
    )
    result = jobs.check(rules, rows, waivers=[advisor.Waiver("b-large", "Accepted", "Waived")])
    assert [(a["operator"], a["rule"], hides) for a, hides in noted(result, "grave-doubt")] == [
        ("A", "b-large", "high")
    ]


@pytest.mark.parametrize(("count", "named"), [(3, "C, B, A"), (4, "D, C, B, ...")])
def test_the_three_costliest_unseen_operators_are_named(jobs, count, named):
    rows = [task(op, 100 + number) for number, op in enumerate("ABCD"[:count])]
    result = jobs.check({"never": {"when": "false"}}, rows)
    assert [args["operators"] for args, _ in noted(result, "no-pipe-ratios")] == [named]
