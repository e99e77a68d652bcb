"""What a report asks for where rules lacked data, and whom it names."""

import pytest

import advisor
from advisor.catalog.chips import variants
from tests.baseline.launches import kernel, level0
from tests.jobs import noted
from tests.readers.op_runs import BUSY, write_launch
from tests.support import task, write_table

LEVEL_1 = "msprof --task-time=l1 (torch_npu: ProfilerLevel.Level1)"
SEEN = kernel("Seen", 900)


def torch_capture(jobs, rows):
    folder = jobs.folder() / "worker_ascend_pt"
    write_table(folder / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv", rows)
    return folder


def options(jobs, capture, *metrics, **more):
    """What to capture for each group, given a rule on each of these metrics."""
    rules = {f"needs-{n}": {"when": f"{metric} == {metric}"} for n, metric in enumerate(metrics)}
    return {one.group: one.option for one in jobs.check(rules, capture, **more).unchecked}


def test_counters_are_asked_for_in_the_words_of_the_captures_own_tool(jobs):
    torch, op = torch_capture(jobs, SEEN), write_launch(jobs.folder(), BUSY)
    assert options(jobs, torch, "ub_read_bw") == {
        "memory": "torch_npu: aic_metrics=AiCMetrics.Memory"
    }
    assert options(jobs, op, "ub_read_bw") == {"memory": "msprof op --aic-metrics=Default"}
    assert options(jobs, (torch, op), "ub_read_bw") == {"memory": "msprof --aic-metrics=Memory"}


def test_a_group_is_not_asked_for_where_every_rank_has_it(jobs):
    blind = [task("Blind", 100, inputs="8")]
    assert options(jobs, SEEN + blind, "vec_ratio") == {"pipe": None}
    asked = options(jobs, jobs.ranks(SEEN, blind), "vec_ratio")
    assert asked == {"pipe": "msprof --aic-metrics=PipeUtilization"}


def test_shapes_are_asked_for_only_below_level_1(jobs):
    bare = level0("Bare", [100])
    assert options(jobs, bare, "input_shapes") == {"shapes": LEVEL_1}
    assert options(jobs, jobs.ranks(SEEN, bare), "input_shapes") == {"shapes": LEVEL_1}
    assert options(jobs, SEEN + bare, "input_shapes") == {"shapes": None}
    assert options(jobs, write_launch(jobs.folder(), BUSY), "input_shapes") == {"shapes": None}


def test_core_time_is_asked_for_even_at_level_1(jobs):
    asked = options(jobs, [task("Blind", 100, inputs="8")], "aiv_time_us")
    assert asked == {"core-time": "msprof --task-time=l1 --ai-core=on"}


def test_a_cost_is_asked_for_once_the_shapes_and_the_chip_are_known(jobs):
    assert options(jobs, SEEN, "cost_flops")["roofline"] == "advisor.toml: cost-files"
    assert options(jobs, level0("Bare", [100]), "cost_flops")["roofline"] == LEVEL_1
    assert options(jobs, bare_table(jobs), "cost_flops")["roofline"] is None


def test_msprof_op_has_no_timeline_to_ask_for(jobs):
    assert options(jobs, write_launch(jobs.folder(), BUSY), "idle_before_us") == {"timeline": None}
    untimed = kernel("A", 100, **{"Task Start Time(us)": "N/A"})
    assert options(jobs, untimed, "idle_before_us") == {"timeline": "msprof --task-time=on"}


def test_each_group_lists_the_rules_that_lacked_it(jobs):
    rules = {"both": {"when": "cube_fops > ub_read_bw"}, "one": {"when": "ub_read_bw > 1"}}
    assert [(one.group, one.rules) for one in jobs.check(rules, SEEN).unchecked] == [
        ("arithmetic", ("both",)),
        ("memory", ("both", "one")),
    ]


NEVER = {"never": {"when": "false"}}


def test_unseen_time_is_named_by_its_gravest_operators_and_its_whole_share(jobs):
    capture = torch_capture(jobs, [*kernel("Seen", 750), task("Large", 235), task("Small", 15)])
    (note,) = (n for n in jobs.check(NEVER, capture).notes if n.code == "no-pipe-ratios")
    option = "torch_npu: ProfilerLevel.Level1, AiCMetrics.PipeUtilization"
    assert dict(note.args) == {"share": "25%", "operators": "Large", "option": option}
    assert (note.hides, note.profile) == ("high", None)


def test_a_launch_without_a_duration_is_named_once_and_on_its_own_rank(jobs):
    ranks = jobs.ranks(SEEN, [*SEEN, task("Zero", 500), task("Zero", 500), task("Zero", 0)])
    result = jobs.check(NEVER, ranks)
    said = [(note.code, note.profile[-6:], dict(note.args)) for note in result.notes if note.hides]
    assert said == [("no-durations", "PROF_1", {"operators": "Zero"})]


@pytest.mark.parametrize(("kind", "verdict"), [("DSA_SQE", "pass"), ("AI_CPU", "incomplete")])
def test_only_a_task_that_is_no_kernel_may_take_no_time(jobs, kind, verdict):
    assert jobs.check(NEVER, [*SEEN, task("Zero", 0, **{"Task Type": kind})]).verdict == verdict


def test_a_capture_of_ai_cpu_tasks_alone_lacks_no_ratios(jobs):
    assert jobs.check(NEVER, [task("Sort", 900, **{"Task Type": "AI_CPU"})]).verdict == "pass"


def test_each_open_severity_and_each_error_names_its_rule(jobs):
    def open_(gravest):
        return {"when": "true", "severity": f"({gravest}) if cube_fops > 1 else 'low'"}

    rules = {
        "grave": open_("'high'"),
        "mild": open_("'medium'"),
        "broken": {
            "when": "true",
            "severity": "low",
            "message": "{{ operator + 1 if duration_us == 900 else 0 }}",
        },
    }
    result = jobs.check(rules, SEEN)
    assert noted(result, "severity-open") == [
        ({"rule": "grave"}, "high"),
        ({"rule": "mild"}, "medium"),
    ]
    assert [(args["rule"], hides) for args, hides in noted(result, "rule-error")] == [
        ("broken", "high")
    ]


def test_an_open_severity_is_that_of_the_kernel_that_could_be_gravest(jobs):
    rule = {"when": "true", "saving_us": "duration_us"}
    rule |= {"severity": None, "max_severity": "'high' if cube_fops > 1 else 'low'"}
    result = jobs.check({"mine": rule}, SEEN + kernel("Lesser", 30))
    assert noted(result, "severity-open") == [({"rule": "mine"}, "high")]
    assert result.verdict == "incomplete"


def test_an_idle_selection_is_noted_without_a_name_for_a_single_profile(jobs):
    result = jobs.check({"gpus": {"scope": "gpu", "when": "true"}}, SEEN)
    assert [(n.hides, n.profile) for n in result.notes if n.code == "no-rule-ran"] == [
        ("high", None)
    ]


def test_an_unreadable_rank_is_not_blamed_on_the_selection(jobs):
    ranks = jobs.ranks(SEEN, SEEN)
    table = next((ranks / "PROF_1").rglob("op_summary*"))
    table.write_bytes(table.read_bytes() + b"1,17800")
    result = jobs.check({"gpus": {"scope": "gpu", "when": "true"}}, ranks)
    assert [n.profile[-6:] for n in result.notes if n.code == "no-rule-ran"] == ["PROF_0"]


def test_a_budget_that_could_not_be_checked_hides_its_own_severity(jobs):
    budgets = [
        advisor.Budget("cube_fops < ub_read_bw", severity="medium"),
        advisor.Budget("duration_us < 9", "Absent"),
    ]
    result = jobs.check(NEVER, SEEN, budgets=budgets)
    unmatched, unmeasured = result.notes[:2]
    assert (unmatched.code, unmatched.hides) == ("budget-unmatched", "high")
    assert (unmeasured.code, unmeasured.hides) == ("budget-unmeasured", "medium")
    assert ("Absent" in unmatched.args["budget"], unmeasured.args["missing"]) == (
        True,
        "cube_fops, ub_read_bw",
    )


def test_a_gap_in_the_baseline_is_named_as_the_baselines(jobs):
    base = jobs.ranks(SEEN * 2, SEEN * 2)
    table = next((base / "PROF_1").rglob("op_summary*"))
    table.write_bytes(table.read_bytes() + b"1,17800")
    (note,) = (n for n in jobs.compare(base, jobs.ranks(SEEN * 2, SEEN * 2)).notes if n.hides)
    assert (note.profile.split()[0], note.profile[-6:]) == ("--baseline", "PROF_1")


def test_a_baseline_does_not_cover_an_unseen_kernel_that_it_lacks(jobs):
    result = jobs.compare(SEEN + kernel("Old", 900), [*SEEN, task("Blind", 900)])
    assert [args["operators"] for args, _ in noted(result, "no-pipe-ratios")] == ["Blind"]


def test_a_task_that_is_no_kernel_lacks_no_ratios(jobs):
    result = jobs.check(NEVER, [*SEEN, task("Random", 900, **{"Task Type": "DSA_SQE"})])
    assert (result.verdict, noted(result, "no-pipe-ratios")) == ("pass", [])


def test_blocks_are_asked_for_unless_msprof_op_has_given_them(jobs):
    assert options(jobs, SEEN, "core_imbalance") == {"blocks": "msprof op"}
    bare = write_launch(jobs.folder(), BUSY)
    (bare / "PipeUtilization.csv").unlink()
    assert options(jobs, bare, "core_imbalance") == {"blocks": None}


def test_the_level_is_asked_for_in_the_words_of_the_captures_own_tool(jobs):
    torch = torch_capture(jobs, level0("Bare", [100]))
    for metric, group in (("input_shapes", "shapes"), ("aiv_time_us", "core-time")):
        assert options(jobs, torch, metric) == {group: "torch_npu: ProfilerLevel.Level1"}


def test_a_cost_is_not_asked_for_where_all_are_declared(jobs):
    costs = jobs.folder() / "costs.yaml"
    costs.write_text("version: 1\ncosts: [{operators: Seen, bytes: 7}]")
    rules = {"mine": {"when": "true", "settled_by": ["roofline"]}}
    assert jobs.check(rules, SEEN).findings[0].settled_by.option == "advisor.toml: cost-files"
    assert jobs.check(rules, SEEN, cost_files=[costs]).findings[0].settled_by is None


def bare_table(jobs):
    row = {name: cell for name, cell in SEEN[0].items() if not name.startswith(("ai", "Mix"))}
    return write_table(jobs.folder() / "bare.csv", [row])


def test_the_chip_is_asked_for_until_it_is_named_and_then_its_peak_if_none_is_published(jobs):
    assert options(jobs, bare_table(jobs), "dram_gb_per_s") == {"chip": "advisor check --soc NAME"}
    unpublished = next(one.name for one in variants() if not one.dram_gb_per_s)
    assert options(jobs, bare_table(jobs), "dram_gb_per_s", soc=unpublished) == {
        "chip": "advisor.toml: [chip] dram_gb_per_s"
    }


@pytest.mark.parametrize(
    ("name", "settled_by", "option"),
    [
        ("my_add", ["roofline", "memory"], "advisor.toml: cost-files"),
        ("aclnnAdd_Add", ["roofline", "memory"], "msprof --aic-metrics=Memory"),
        ("aclnnAdd_Add", ["roofline"], None),
    ],
)
def test_only_its_author_is_asked_for_the_cost_of_a_kernel_that_has_one(
    jobs, name, settled_by, option
):
    rows = kernel("Add", 900, inputs="8;8", outputs="8", **{"Op Name": name})
    (found,) = jobs.check({"mine": {"when": "true", "settled_by": settled_by}}, rows).findings
    assert (found.settled_by and found.settled_by.option) == option


def test_a_finding_with_a_saving_and_no_doubt_needs_no_capture(jobs):
    rule = {"when": "true", "saving_us": "1", "settled_by": ["memory"]}
    assert jobs.check({"mine": rule}, SEEN).findings[0].settled_by is None


@pytest.mark.parametrize(
    ("severity", "fail_on", "verdict"),
    [("high", "high", "pass"), ("medium", "high", "incomplete"), ("medium", "medium", "pass")],
)
def test_a_budget_stands_in_for_counters_only_if_it_could_fail_the_gate(
    jobs, severity, fail_on, verdict
):
    budgets = [advisor.Budget("duration_us < 1000", severity=severity)]
    own = {"budgets": budgets, "select": ["never", "budget"], "fail_on": fail_on}
    assert jobs.check(NEVER, [task("Blind", 900)], **own).verdict == verdict
