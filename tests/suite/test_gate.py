"""The verdict of a suite and of its cases."""

import random
import shutil

import pytest

import advisor
from tests.suite.library import (
    TIMES,
    capture,
    codes,
    crashed,
    gate,
    launches,
    saved,
    verdicts,
    write_suite,
)
from tests.support import SAMPLES, corpus_path, findings, needs_corpus, run

PASSING = dict.fromkeys(TIMES, "pass")


@pytest.fixture
def base(tmp_path):
    return saved(write_suite(tmp_path / "main"))


def configured(tmp_path, text):
    (tmp_path / "advisor.toml").write_text(text)
    return "--config", tmp_path / "advisor.toml"


def test_a_small_case_is_graded_against_its_own_time(tmp_path, base):
    report = gate(write_suite(tmp_path / "new", TIMES | {"add/b1": 65}), "--baseline", base)
    assert (report["exit"], verdicts(report)) == (1, PASSING | {"add/b1": "fail"})
    (slower,) = findings(report, "regression")
    # 15 us on each of 20 launches: 0.3% of the suite, and 30% of the case.
    assert (slower["case"], slower["saving_us"]) == ("add/b1", 300)
    assert [c["case"] for c in report["changes"] if c["status"] == "regressed"] == ["add/b1"]


def essentials(result):
    """Without the messages, which quote a noise limit that grows with the number of cases."""
    found = [(f.rule, f.subject, f.severity, f.saving_us, f.known, f.part) for f in result.findings]
    changes = [(c.operator, c.status, c.added_us) for c in result.changes]
    return result.verdict, found, changes, sorted(note.code for note in result.notes)


def test_each_case_ends_as_it_does_alone(tmp_path):
    for side, trained in (("old", "healthy"), ("new", "flawed")):
        samples = {"a": trained, "b": "decode", "c": "unified", "d": "job"}
        for case, sample in samples.items():
            shutil.copytree(SAMPLES / sample, tmp_path / side / case)
    whole = advisor.compare(tmp_path / "old", tmp_path / "new", fail_on="high")
    assert [case.name for case in whole.cases] == ["a", "b", "c", "d"]
    for case in whole.cases:
        sides = (tmp_path / side / case.name for side in ("old", "new"))
        alone = advisor.compare(*sides, fail_on="high")
        assert essentials(case.result) == essentials(alone)
        for scope in alone.workload.tables.keys() - {"change"}:  # it has that noise limit too
            own, rows = case.result.workload.table(scope), alone.workload.table(scope)
            for name in rows:
                assert own[name].dropna().tolist() == rows[name].dropna().tolist(), (scope, name)


def test_workers_give_the_same_report(tmp_path, base, monkeypatch):
    monkeypatch.setattr("advisor.pipeline.suite._BATCH", 2)
    new = write_suite(tmp_path / "new", TIMES | {"mul/b1": 180})
    assert gate(new, "--baseline", base, "--jobs", 2) == gate(new, "--baseline", base)


def gone(folder):
    shutil.rmtree(folder)


def emptied(folder):
    shutil.rmtree(folder / "PROF_1")


def only_logged(folder):
    emptied(folder)
    (folder / "run.log").write_text("Segmentation fault\n")


@pytest.mark.parametrize("damage", [emptied, crashed, only_logged])
def test_damage_to_one_of_two_cases_does_not_hide_the_suite(tmp_path, damage):
    write_suite(tmp_path, {"add/b1": 500}, loops=["add/b1"])
    write_suite(tmp_path, {"mul/b2": 500}, minute=1)
    damage(tmp_path / "add/b1")
    assert verdicts(gate(tmp_path, "--latest")) == {"add/b1": "incomplete", "mul/b2": "pass"}


def test_a_benchmark_that_left_only_a_log_in_the_baseline_does_not_pass_as_new(tmp_path):
    times = {"add": 50, "mul": 60, "relu": 70}
    main = write_suite(tmp_path / "main", times)
    only_logged(main / "mul")
    new = write_suite(tmp_path / "new", times | {"mul": 600})
    for base in (main, saved(main), shutil.make_archive(main, "gztar", tmp_path, "main")):
        assert verdicts(gate(new, "--baseline", base))["mul"] == "incomplete"


def test_one_rank_of_a_case_does_not_pass_as_a_new_case(tmp_path):
    for side, us in (("main", 50), ("new", 150)):
        write_suite(tmp_path / side, {"add": 50})
        for rank in (0, 1):
            capture(tmp_path / side / f"job/rank{rank}", launches("Op", us), rank=rank, device=rank)
    base, chosen = saved(tmp_path / "main"), (tmp_path / "new", "--case", "job/rank0")
    for command in (("check", "--baseline", base), ("baseline", "--update", "-o", base)):
        done = run(*command, *chosen)
        assert (done.code, "only a part of" in " ".join(done.stderr.split())) == (2, True)


@pytest.mark.parametrize("damage", [gone, emptied, crashed])
def test_a_lost_case_is_incomplete_and_fixes_nothing(tmp_path, damage):
    base = saved(write_suite(tmp_path / "main", loops=["mul/b1"]))
    new = write_suite(tmp_path / "new")
    damage(new / "mul/b1")
    report = gate(new, "--baseline", base)
    assert (report["exit"], verdicts(report)) == (2, PASSING | {"mul/b1": "incomplete"})
    assert report["fixed"] == []
    assert gate(new, "--baseline", base, "--case", "add")["exit"] == 0
    assert verdicts(gate(new, "--baseline", base, "--case", "mul")) == {"mul/b1": "incomplete"}


def test_an_empty_case_is_incomplete_without_a_baseline_but_a_folder_of_logs_is_none(tmp_path):
    write_suite(tmp_path)
    (tmp_path / "mul/logs").mkdir()
    (tmp_path / "mul/logs/build.txt").write_text("Built.\n")
    (tmp_path / "mul/logs/build.log").write_text("Built.\n")
    (tmp_path / "add/reports").mkdir()
    (tmp_path / "add/kernel_meta").mkdir()
    assert verdicts(gate(tmp_path)) == PASSING
    (tmp_path / "relu/b7").mkdir(parents=True)
    assert verdicts(gate(tmp_path)) == PASSING | {"relu/b7": "incomplete"}


def test_a_new_case_is_judged_without_a_baseline(tmp_path, base):
    new = write_suite(tmp_path / "new", TIMES | {"div/b1": 900, "div/b2": 900}, loops=["div/b2"])
    report = gate(new, "--baseline", base)
    assert verdicts(report) == PASSING | {"div/b1": "pass", "div/b2": "fail"}
    assert [one["name"] for one in report["cases"] if one["status"] == "new"] == [
        "div/b1",
        "div/b2",
    ]
    assert gate(new, "--baseline", base, "--case", "div/b1")["exit"] == 0


def test_a_case_whose_baseline_was_lost_does_not_pass_as_new(tmp_path):
    crashed(write_suite(tmp_path / "main") / "mul/b1")
    new = write_suite(tmp_path / "new", TIMES | {"mul/b1": 600})
    for base in (tmp_path / "main", saved(tmp_path / "main")):
        assert verdicts(gate(new, "--baseline", base)) == PASSING | {"mul/b1": "incomplete"}


def test_sides_from_other_folders_never_pass_as_new_cases(tmp_path, base):
    new = write_suite(tmp_path / "new", TIMES | {"add/b1": 500})
    assert "cases-all-new" in codes(gate(new / "add", "--baseline", base))
    one_run = saved(tmp_path / "main/add/b1")
    assert "baseline-no-suite" in codes(gate(new, "--baseline", one_run))
    for other in (one_run, tmp_path / "main/add"):
        for chosen in ([], ["--case", "add/b1"]):
            assert run("check", new, "--baseline", other, "--fail-on", "high", *chosen).code == 2


def test_no_removal_of_cases_turns_a_fail_into_a_pass(tmp_path, base):
    chance = random.Random(15)
    for trial in range(4):
        new = write_suite(tmp_path / f"new{trial}", TIMES | {"add/b1": 150})
        for name in chance.sample(list(TIMES), chance.choice([1, 2])):
            chance.choice([gone, emptied, crashed])(new / name)
        flag = chance.choice([[], ["--latest"], ["--repeats"]])
        assert run("check", new, "--baseline", base, "--fail-on", "high", *flag).code in (1, 2)


def test_op_needs_to_match_in_one_case_only(tmp_path, base):
    new = write_suite(tmp_path / "new")
    assert verdicts(gate(new, "--baseline", base, "--op", "Mul")) == {"mul/b1": "pass"}
    assert run("check", new, "--op", "Div").code == 2
    shutil.rmtree(new / "add/b1")
    shutil.copytree(new / "mul/b1", new / "add/b1")
    report = gate(new, "--baseline", base, "--op", "Add")
    assert verdicts(report) == {"add/b1": "incomplete", "add/b32": "pass"}


def test_explain_needs_to_match_in_one_case_only(tmp_path):
    explained = gate(write_suite(tmp_path), "--explain", "Add")["explanations"]
    assert [one["metrics"]["duration_us"] for one in explained] == [5000, 50]
    assert "matches no operator" in run("check", tmp_path, "--explain", "Div").stderr


def test_a_case_that_no_selected_rule_covers_is_incomplete(tmp_path):
    config = configured(tmp_path, '[[budgets]]\ncase = "add"\nlimit = "duration_us <= 9000"\n')
    report = gate(write_suite(tmp_path / "new"), *config, "--select", "budget")
    assert verdicts(report) == PASSING | {"mul/b1": "incomplete"}


def test_metrics_of_only_lost_cases_are_an_error(tmp_path):
    crashed(write_suite(tmp_path) / "mul/b1")
    assert "no readable capture of mul/b1" in run("metrics", tmp_path, "--case", "mul").stderr


WAIVER = '[[waivers]]\nrule = "regression"\ncase = "{}"\nreason = "More exact"\n'


def test_a_waiver_holds_in_its_cases_and_revives_nothing(tmp_path):
    slow = {"add/b1": 500, "add/b2": 500, "mul/b1": 60}
    loops = ["add/b1", "add/b2"]
    base = saved(write_suite(tmp_path / "main", slow, loops=loops))
    new = write_suite(tmp_path / "new", slow | dict.fromkeys(loops, 1500), loops=loops)
    report = gate(new, "--baseline", base, *configured(tmp_path, WAIVER.format("add/b1")))
    assert verdicts(report) == {"add/b1": "pass", "add/b2": "fail", "mul/b1": "pass"}
    known = {one["case"]: one["known"] for one in report["findings"] if one["scope"] == "kernel"}
    assert (known["add/b1"], known["add/b2"]) == (True, False)
    assert "waiver-unused" not in codes(report)


def test_a_waived_regression_does_not_excuse_a_new_fault(tmp_path, base):
    new = write_suite(tmp_path / "new", TIMES | {"add/b1": 1500}, loops=["add/b1"])
    report = gate(new, "--baseline", base, *configured(tmp_path, WAIVER.format("add/*")))
    assert findings(report, "regression")[0]["waiver"] == "More exact"
    assert verdicts(report)["add/b1"] == "fail"


def test_a_waiver_of_another_case_or_outside_a_suite_is_unused(tmp_path, base):
    new = write_suite(tmp_path / "new", TIMES | {"add/b1": 150})
    for case, paths in (
        ("mul/*", (new, "--baseline", base)),
        ("div/*", (new, "--baseline", base)),
        ("*", (new / "add/b1", "--baseline", tmp_path / "main/add/b1")),
    ):
        report = gate(*paths, *configured(tmp_path, WAIVER.format(case)))
        assert (report["exit"], codes(report).count("waiver-unused")) == (1, 1)


@pytest.mark.parametrize(
    ("covers", "options", "code", "failing"),
    [
        ('operator = "Add"', [], 1, ["add/b32"]),
        ('operator = "Mul"', [], 0, []),
        ('case = "*/b1"', [], 0, []),
        ('case = "add"', [], 1, ["add/b32"]),
        ('operator = "Add"', ["--case", "mul/*"], 0, []),
        ('operator = "Div"', [], 2, []),
        ('case = "div/*"', [], 2, []),
        ('case = "mul/b1"\noperator = "Add"', ["--case", "mul/*"], 2, []),
        ('case = "mul/*"\noperator = "Add"', ["--case", "mul"], 2, []),
        ('case = "*/b1"\noperator = "Add"', ["--case", "mul"], 0, []),
    ],
)
def test_a_budget_must_meet_something_in_one_of_its_cases(tmp_path, covers, options, code, failing):
    config = configured(tmp_path, f'[[budgets]]\n{covers}\nlimit = "duration_us <= 100"\n')
    report = gate(write_suite(tmp_path / "new"), *config, *options)
    unpassed = [name for name, verdict in verdicts(report).items() if verdict != "pass"]
    assert (report["exit"], unpassed) == (code, failing)


@needs_corpus
def test_three_slowdowns_among_27_real_benchmarks():
    result = advisor.compare(corpus_path("suite/main"), corpus_path("suite/slower"), fail_on="high")
    unpassed = [case.name for case in result.cases if case.verdict != "pass"]
    assert (len(result.cases), unpassed) == (27, ["add/b1", "div/b32", "relu/b64"])
