"""What a suite refuses, in which words, and what becomes of a case that cannot be judged."""

import shutil

import pytest

import advisor
from tests.baseline.launches import kernel
from tests.jobs import noted
from tests.readers.host.logs import BURN
from tests.runs.test_several_captures import of_group
from tests.suite.library import capture, crashed, launches, saved, write_suite
from tests.support import task, write_table

TIMES = {"add/b1": 50, "mul/b1": 60}
ALL = {"mine": {"when": "true"}}


def refusal(*sides, **options):
    """What the error names as the fault, and its first sentence."""
    with pytest.raises(advisor.AdvisorError) as caught:
        advisor.check(*sides, select=["regression", "scalar-loop"], **options)
    return caught.value.source, caught.value.problem.text("en").partition(". ")[0]


def test_a_glob_that_matches_nothing_is_named_with_the_first_path(tmp_path):
    suite = write_suite(tmp_path, TIMES)
    assert refusal([suite / "add", suite / "mul"], cases=["div"]) == (
        "--case div",
        f"matches no case in {suite / 'add'}",
    )


def test_a_case_of_several_runs_is_named_with_its_side(tmp_path):
    once, twice = (write_suite(tmp_path / name, TIMES) for name in ("once", "twice"))
    write_suite(twice, {"mul/b1": 60}, minute=1)
    assert refusal(twice, once)[0] == refusal(once, twice)[0] == f"{twice} (mul/b1)"
    assert refusal(twice / "mul/b1", once / "mul/b1")[0] == str(twice / "mul/b1")


def test_a_baseline_of_one_benchmark_has_no_case_to_select(tmp_path):
    suite = write_suite(tmp_path / "new", TIMES)
    base = saved(write_suite(tmp_path / "old", TIMES) / "add/b1")
    assert refusal(suite, base, cases=["add"]) == (
        str(base),
        "was not made from the same top folder, so it has no case named add/b1",
    )


@pytest.mark.parametrize(("before", "after"), [("", "add"), ("add", "")])
def test_cases_named_from_another_folder_are_refused_either_way(tmp_path, before, after):
    times = {"add/b1": 50, "add/b2": 50, "mul/b3": 60}
    old, new = (write_suite(tmp_path / name, times) for name in ("old", "new"))
    base = saved(old / before, "--suite")
    glob = "b1" if after else "add/b1"
    assert "same top folder" in refusal(new / after, base, cases=[glob])[1]


def test_a_filter_must_match_though_one_case_is_lost(tmp_path):
    suite = write_suite(tmp_path, TIMES)
    crashed(suite / "mul")
    with pytest.raises(advisor.AdvisorError, match="Typo"):
        advisor.check(suite, suite=True, ops=["Typo"])


def test_a_damaged_case_is_still_judged(jobs):
    suite = write_suite(jobs.folder(), TIMES)
    table = next((suite / "mul").rglob("op_summary*"))
    table.write_bytes(table.read_bytes() + b"1,17800")
    assert [(one.status, len(one.result.findings)) for one in jobs.check(ALL, suite).cases] == [
        ("checked", 1),
        ("checked", 1),
    ]


def test_a_case_that_is_missing_saves_nothing_and_keeps_its_baseline(jobs):
    base, new = (write_suite(jobs.folder(), TIMES) for _ in range(2))
    shutil.rmtree(new / "mul")
    result = jobs.compare(base, new)
    lost = result.cases[1].result
    assert (lost.saving_us, lost.saving_share, result.saving_us) == (0, None, 0)
    assert [one.case for one in lost.baseline] == ["mul/b1"]
    assert [(n.code, n.hides, n.case) for n in lost.notes] == [("case-missing", "high", "mul/b1")]


def test_a_baseline_of_one_benchmark_is_named_as_no_suite_and_not_as_renamed(jobs):
    result = jobs.check(ALL, write_suite(jobs.folder(), TIMES), launches("Add", 50))
    assert [note.code for note in result.notes if note.hides] == ["baseline-no-suite"]


def test_each_case_has_its_own_rows_numbered_from_its_first_rank(jobs):
    suite = jobs.folder()
    for minute, (case, ranks) in enumerate({"a": 2, "b": 1, "c": 2}.items()):
        for rank in range(ranks):
            rows = launches(case.upper(), 50 + rank)
            capture(suite / case / f"rank{rank}", rows, minute, rank=rank, device=rank)
    result = jobs.check(ALL, suite, suite=True)
    assert result.workload.kernels["profile"].to_dict() == {n: n for n in range(5)}
    last = result.cases[2].result.workload.kernels
    assert last[["operator", "profile", "duration_us"]].to_dict("index") == {
        0: {"operator": "C", "profile": 0, "duration_us": 50},
        1: {"operator": "C", "profile": 1, "duration_us": 51},
    }
    assert "index" not in last


def test_a_kernel_is_explained_though_its_case_has_others(jobs):
    suite = jobs.folder()
    capture(suite / "alone", kernel("Add", 50))
    capture(suite / "among", kernel("Add", 70) + kernel("Other", 900))
    explained = jobs.check(ALL, suite, explain="Add").explanations
    assert [one.metrics["duration_us"] for one in explained] == [70, 50]


def test_an_option_is_named_if_any_case_could_use_it(jobs):
    suite = jobs.folder()
    capture(suite / "a", [*kernel("A", 50), task("Blind", 50)])
    capture(suite / "b", [task("Blind", 50)])
    (unchecked,) = jobs.check({"mine": {"when": "vec_ratio > 2"}}, suite).unchecked
    assert unchecked.option == "msprof --aic-metrics=PipeUtilization"


def test_findings_that_do_not_gate_come_after_those_of_all_cases(jobs):
    rule = {"when": "true", "severity": "'high' if operator == 'Add' else 'low'"}
    waivers = [advisor.Waiver("mine", "Accepted", "Add")]
    result = jobs.check({"mine": rule}, write_suite(jobs.folder(), TIMES), waivers=waivers)
    assert [one.subject for one in result.findings] == ["Mul", "Add"]


def cases(jobs, folder, **options):
    return [one.name for one in jobs.check(ALL, folder, **options).cases]


def test_a_run_without_shapes_is_no_other_size(jobs):
    suite = jobs.folder()
    for minute, inputs in enumerate(["8", None]):
        capture(suite / f"add/rep{minute}", kernel("Add", 50, inputs=inputs), minute)
    assert cases(jobs, suite, suite=True, runs="latest") == ["add"]


@pytest.mark.parametrize(
    ("lost", "is_suite"), [("mul/b32", True), ("add/b32", False), ("mul/large", False)]
)
def test_a_lost_folder_makes_a_suite_if_it_is_named_as_another_operators(jobs, lost, is_suite):
    suite = write_suite(jobs.folder(), {"add/b1": 50, lost: 50})
    crashed(suite / lost)
    assert bool(cases(jobs, suite)) == is_suite


def test_a_case_is_selected_without_the_folder_of_its_metric_group(jobs):
    suite = jobs.folder()
    for case in ("add", "mul"):
        capture(suite / "PipeUtilization/run1" / case, launches("Add", 50))
        rows = [of_group(50, aiv_vec_fp16_ratio=0.3)] * 20
        capture(suite / "ArithmeticUtilization/run1" / case, rows, minute=1)
    (case,) = jobs.check(ALL, suite, cases=["add"], runs="latest").cases
    assert (case.name, [one.tasks for one in case.result.profiles]) == ("add", [40])


def test_the_shortest_collective_shows_a_job(jobs):
    job = jobs.folder()
    for device, name in enumerate(("First", "Last")):
        collective = task("hcom_allReduce_", 0.5, **{"Task Type": "COMMUNICATION"})
        capture(job / name, [*launches(name, 50), collective], device=device)
    assert cases(jobs, job) == []


def prompts(jobs, base, new, **options):
    return len(noted(jobs.compare(saved(base), new, **options), "baseline-outdated"))


def test_a_gain_prompts_without_a_gate_but_not_against_another_operator(jobs):
    base = jobs.runs(kernel("Lib", 200, 9))
    assert prompts(jobs, base, kernel("Lib", 100, 9), fail_on=None) == 1
    assert prompts(jobs, base, kernel("mine", 100, 9), matches={"Lib": "mine"}) == 0


def test_a_gain_must_be_a_hundredth_of_the_busiest_rank(jobs):
    base, new = (jobs.ranks(kernel("A", us), kernel("B", 10_001)) for us in (200, 100))
    assert prompts(jobs, base, new) == 0


def test_a_symptom_is_folded_under_its_own_cases_cause_and_a_fix_has_its_case(jobs):
    slow = {"when": "duration_us > 55"}
    rules = {"cause": slow | {"explains": ["symptom"]}, "symptom": slow}
    base = write_suite(jobs.folder(), dict.fromkeys("abc", 100))
    result = jobs.check(rules, write_suite(jobs.folder(), {"a": 100, "b": 100, "c": 50}), base)
    assert {(one.case, one.rule) for one in result.fixed} == {("c", "cause"), ("c", "symptom")}
    found = jobs.check(rules, base).findings
    causes = {one.case: one.fingerprint for one in found if one.rule == "cause"}
    assert {one.case: one.folded_under for one in found if one.rule == "symptom"} == causes


def test_as_many_faster_cases_as_a_command_can_name_are_named(jobs, monkeypatch):
    monkeypatch.setattr("advisor.gate.gains._MOST_CASES", 2)
    base, new = (write_suite(jobs.folder(), dict.fromkeys("ab", us)) for us in (200, 100))
    ((args, _),) = noted(jobs.compare(saved(base), new), "baseline-outdated")
    assert "--case a --case b" in args["command"]


@pytest.mark.parametrize(("before", "after"), [("a", "ab"), ("ab", "a")])
def test_two_folders_on_either_side_make_a_suite_if_one_is_on_both(jobs, before, after):
    base, new = (write_suite(jobs.folder(), {f"add/{n}": 50 for n in s}) for s in (before, after))
    assert [one.name for one in jobs.compare(base, new).cases] == ["add/a", "add/b"]


def test_two_runs_of_a_trend_with_the_same_folders_make_all_of_them_suites(jobs):
    runs = [
        write_suite(jobs.folder(), {f"add/{name}": 50 for name in names}, minute)
        for minute, names in enumerate(["ab", "ab", "c"])
    ]
    assert set(advisor.trend(runs).series["case"]) == {"add/a", "add/b", "add/c"}


def test_a_folder_without_a_rank_is_not_the_other_rank_of_a_job(jobs):
    suite = jobs.folder()
    capture(suite / "add", launches("Add", 50), rank=0)
    capture(suite / "mul", launches("Mul", 50), minute=1)
    assert cases(jobs, suite) == ["add", "mul"]


def test_devices_are_a_job_though_each_folder_has_two_runs(jobs):
    job = jobs.folder()
    for minute in (0, 1):
        for device, operator in enumerate(["Add", "Mul"]):
            capture(job / f"npu{device}", launches(operator, 50), minute, device=device)
    assert cases(jobs, job, runs="latest") == []


def test_a_folder_with_a_hosts_report_is_still_a_rank_and_a_benchmark(jobs):
    for ranks, expected in [((0, 1), []), ((-1, -1), ["a", "b"])]:
        folder = jobs.folder()
        for name, rank in zip("ab", ranks, strict=True):
            capture(folder / name, launches(name.upper(), 50), rank=rank)
        shutil.copy(BURN, folder / "b")
        assert cases(jobs, folder) == expected


def test_the_first_file_that_both_sides_hold_is_named(jobs):
    folder = jobs.folder()
    for name in "ab":
        write_table(folder / f"{name}.csv", launches(name.upper(), 50))
    with pytest.raises(advisor.InputError, match=r"both sides hold a\.csv"):
        jobs.compare(folder, folder, suite=True)
