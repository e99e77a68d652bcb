"""Which folders are the cases of a suite, and what they are called."""

import os
import re
import shutil

import pytest

import advisor
from tests.runs.test_several_captures import of_group
from tests.suite.library import (
    CALM,
    MINUTE_NS,
    TIMES,
    capture,
    crashed,
    gate,
    launches,
    saved,
    verdicts,
    write_suite,
)
from tests.support import (
    FIRST_START_NS,
    SAMPLES,
    check,
    corpus_path,
    needs_corpus,
    run,
    task,
    write_table,
)

SIZES = {"add/b1": 50, "add/b2": 100, "add/b10": 500}


def names(*args):
    return list(verdicts(check(*args)))


def test_folders_that_run_other_operators_are_cases(tmp_path):
    assert names(write_suite(tmp_path)) == ["add/b1", "add/b32", "mul/b1"]


def test_folders_that_run_the_same_are_runs_unless_a_suite_is_asked_for(tmp_path):
    write_suite(tmp_path, SIZES)
    assert names(tmp_path) == []
    assert len(check(tmp_path, "--latest")["profiles"]) == 1
    assert names(tmp_path, "--suite", "--latest") == ["add/b1", "add/b2", "add/b10"]


def test_folders_of_the_same_names_on_both_sides_are_cases_short_of_repeats(tmp_path):
    old = write_suite(tmp_path / "old", SIZES)
    new = write_suite(tmp_path / "new", SIZES | {"add/b1": 150})
    failing = {"add/b1": "fail", "add/b2": "pass", "add/b10": "pass"}
    assert verdicts(gate(new, "--baseline", old)) == failing
    assert verdicts(gate(new, "--baseline", old, "--latest")) == failing
    assert verdicts(gate(new, "--baseline", saved(old), "--repeats")) == failing
    assert gate(new, "--baseline", old, "--repeats")["cases"] == []


def test_a_baseline_that_latest_made_of_one_size_does_not_stand_for_all(tmp_path):
    old, base = write_suite(tmp_path / "old", SIZES), tmp_path / "base.json"
    assert "add --suite" in " ".join(run("baseline", old, "--latest", "-o", base).stderr.split())
    new = write_suite(tmp_path / "new", SIZES | {"add/b1": 150}, minute=1)
    done = run("check", new, "--baseline", base, "--latest", "--fail-on", "high")
    assert (done.code, "holds only add/b10" in done.stderr) == (2, True)
    # A folder that was added, and not measured again, is the next round of tuning.
    write_suite(old, {"add/b11": 1500}, minute=1)
    report = gate(old, "--baseline", base, "--latest")
    assert (report["exit"], report["cases"]) == (1, [])


def test_numbered_runs_on_both_sides_are_no_cases(tmp_path):
    for side, times in (("old", (90, 90, 50)), ("new", (90, 90))):
        for n, us in enumerate(times):
            capture(tmp_path / side / f"run{n}", launches("Add", us), minute=n)
    report = gate(tmp_path / "new", "--baseline", tmp_path / "old", "--latest")
    assert (report["exit"], report["cases"]) == (1, [])


@pytest.mark.parametrize(
    "shapes",
    [
        {"2048-64-64": None, "2048-32-32": None},
        {"repeat2": None, "repeat4": None},
        {"rep2": "8,2", "rep4": "8,4"},
    ],
)
def test_sizes_that_are_named_like_runs_stay_cases(tmp_path, shapes):
    for minute, (name, inputs) in enumerate(shapes.items()):
        capture(tmp_path / "op" / name, [task("Op", 50, aiv=CALM, inputs=inputs)], minute)
    assert set(names(tmp_path, "--suite", "--latest")) == {f"op/{name}" for name in shapes}


def test_named_tables_are_cases_against_a_suite_or_their_namesakes(tmp_path):
    for side, us in (("old", 50), ("new", 150)):
        write_table(tmp_path / side / "add.csv", launches("Add", us))
        write_table(tmp_path / side / "mul.csv", launches("Mul", 50))
    for base in ([saved(tmp_path / "old", "--suite")], [tmp_path / "old", "--latest"]):
        report = gate(tmp_path / "new", "--baseline", *base)
        assert verdicts(report) == {"add": "fail", "mul": "pass"}


def test_a_folder_is_selected_by_its_name_whatever_its_characters(tmp_path):
    write_suite(tmp_path, {"add[fp16]/b1": 50, "mul/b1": 60})
    assert names(tmp_path, "--case", "add[fp16]") == ["add[fp16]/b1"]


def test_latest_and_repeats_work_within_each_case(tmp_path):
    write_suite(tmp_path, {"add/b1": 500, "mul/b1": 60}, loops=["add/b1"])
    write_suite(tmp_path, {"add/b1": 50, "mul/b1": 70}, minute=1)
    assert verdicts(gate(tmp_path)) == {"add/b1": "fail", "mul/b1": "pass"}
    assert verdicts(gate(tmp_path, "--latest")) == {"add/b1": "pass", "mul/b1": "pass"}
    assert advisor.load(tmp_path, runs="latest").kernels["duration_us"].tolist() == [50, 70]
    assert advisor.load(tmp_path, runs="repeats").kernels["calls"].tolist() == [40, 40]
    rows = run("metrics", tmp_path, "--latest", "--per", "task", "--format", "json").json
    assert {row["duration_us"] for row in rows} == {50, 70}
    refused = run("baseline", tmp_path, "-o", tmp_path / "b.json")
    assert (refused.code, "(add/b1): holds several runs" in refused.stderr) == (2, True)
    assert "--suite" not in refused.stderr
    config = tmp_path / "advisor.toml"
    config.write_text(re.search(r'runs = "\w+"', refused.stderr)[0])
    assert run("baseline", tmp_path, "--config", config, "-o", tmp_path / "b.json").code == 0


@pytest.mark.parametrize("layout", ["run{n}/{case}", "{case}/run_{n}", "{case}/2026-01-0{n}"])
def test_folders_named_as_runs_are_the_repeats_of_a_case(tmp_path, layout):
    for n in (1, 2):
        for case in ("Add", "Mul"):
            capture(tmp_path / layout.format(n=n, case=case), launches(case, 50), minute=n)
    report = check(tmp_path, "--repeats")
    assert [(one["case"], one["tasks"]) for one in report["profiles"]] == [("Add", 40), ("Mul", 40)]
    assert names(tmp_path, "--repeats", "--case", "Mul") == ["Mul"]


def test_ranks_and_metric_groups_stay_within_their_case(tmp_path):
    for rank in (0, 1):
        capture(tmp_path / f"job/stage{rank}", launches(f"Op{rank}", 50), rank=rank, device=rank)
    capture(tmp_path / "add/pipes", launches("Add", 50))
    capture(tmp_path / "add/units", [of_group(50, aiv_vec_fp16_ratio=0.3)] * 20, minute=1)
    assert [one["case"] for one in check(tmp_path)["profiles"]] == ["add", "job", "job"]
    assert names(tmp_path / "job") == names(tmp_path / "add") == []


def test_cases_that_ran_side_by_side_or_are_named_like_ranks_stay_cases(tmp_path):
    for device, name in enumerate(("lora/rank8", "lora/rank16")):
        capture(tmp_path / name, launches("Lora", 50), minute=device)
    for device, name in enumerate(("add/b1", "add/b2")):
        write_table(
            tmp_path / name / "op_summary.csv",
            [row | {"Device_id": device} for row in launches("Add", 50)],
        )
    assert names(tmp_path, "--latest") == ["add/b1", "add/b2", "lora/rank8", "lora/rank16"]


def test_reports_of_the_host_make_no_suite():
    assert names(SAMPLES / "healthy", SAMPLES / "host") == []


def test_the_names_are_the_same_from_several_paths_and_from_archives(tmp_path):
    main = write_suite(tmp_path / "main")
    assert names(main / "add", main / "mul") == list(TIMES)
    assert names(*(main / name for name in TIMES)) == list(TIMES)
    assert names(shutil.make_archive(main, "gztar", tmp_path, "main")) == list(TIMES)
    shutil.make_archive(main / "mul/b1", "zip", main / "mul/b1")
    shutil.rmtree(main / "mul/b1")
    assert names(main) == list(TIMES)


def test_with_the_flag_named_tables_of_one_folder_are_cases(tmp_path):
    for op in ("Add", "Mul"):
        write_table(tmp_path / f"{op.lower()}.csv", launches(op, 50))
    assert names(tmp_path) == []
    assert names(tmp_path, "--suite", "--latest") == ["add", "mul"]


@pytest.mark.parametrize(
    ("glob", "chosen"),
    [
        ("add/*", ["add/b1", "add/b32"]),
        ("add/", ["add/b1", "add/b32"]),
        ("*/b1", ["add/b1", "mul/b1"]),
        ("add/b32", ["add/b32"]),
    ],
)
def test_case_selects_by_glob_or_folder(tmp_path, glob, chosen):
    write_suite(tmp_path)
    assert names(tmp_path, "--case", glob) == chosen
    assert [one.case for one in advisor.load(tmp_path, cases=glob).profiles] == chosen
    for per in ("kernel", "task"):
        rows = run("metrics", tmp_path, "--case", glob, "--per", per, "--format", "json").json
        assert {"/".join(row["profile"].split("/")[1:3]) for row in rows} == set(chosen)


@pytest.mark.parametrize("command", [["check"], ["metrics"], ["metrics", "--per", "task"]])
def test_a_case_glob_that_matches_nothing_is_an_error(tmp_path, command):
    done = run(*command, write_suite(tmp_path), "--case", "add/*", "--case", "ad")
    assert (done.code, done.stdout) == (2, "")
    assert "--case ad: matches no case" in done.stderr


@needs_corpus
def test_nine_rounds_of_one_kernel_are_no_suite():
    report = check(corpus_path("ascend/op-ako-attn-bwd-9rounds"), "--latest")
    assert (report["cases"], len(report["profiles"])) == ([], 1)


def test_one_suite_in_a_trend_makes_the_run_with_one_case_a_suite_too(tmp_path):
    first = write_suite(tmp_path / "v1", {"add/b1": 50})
    second = write_suite(tmp_path / "v2", {"mul/b1": 60, "relu/b1": 70}, minute=1)
    assert set(advisor.trend([first, second]).series["case"]) == {"add/b1", "mul/b1", "relu/b1"}


def test_a_case_that_lost_only_one_of_its_runs_does_not_make_a_suite(tmp_path):
    write_suite(tmp_path, {"add/b1": 50})
    for minute in (1, 2):
        capture(tmp_path / "tuned/b1", launches("Add", 50), minute)
    crashed(tmp_path / "tuned/b1/PROF_2")
    assert names(tmp_path) == []


def test_one_named_folder_is_saved_as_one_benchmark(tmp_path):
    old = write_suite(tmp_path / "old", {"add/b1": 50})
    done = run("baseline", old, "--latest", "-o", tmp_path / "base.json")
    assert (done.code, "--suite" in done.stderr) == (0, False)
    assert gate(old / "add/b1", "--baseline", saved(old))["cases"] == []


def test_one_named_folder_or_table_on_both_sides_is_no_suite(tmp_path):
    for side, us in (("old", 50), ("new", 150)):
        write_suite(tmp_path / side, {"add/b1": us})
        write_table(tmp_path / f"{side}-table/add.csv", launches("Add", us))
    for kind in ("", "-table"):
        report = gate(tmp_path / f"new{kind}", "--baseline", tmp_path / f"old{kind}", "--latest")
        assert (report["exit"], report["cases"]) == (1, [])


def test_tables_of_the_same_names_are_cases_only_under_latest(tmp_path):
    for side in ("old", "new"):
        for minute, name in enumerate(("first", "second")):
            start_ns = FIRST_START_NS + minute * MINUTE_NS
            write_table(tmp_path / side / f"{name}.csv", launches("Add", 50), start_ns)
    sides = tmp_path / "new", "--baseline", tmp_path / "old"
    assert (names(*sides, "--repeats"), names(*sides, "--latest")) == ([], ["first", "second"])


def test_a_case_glob_must_match_on_one_side_of_a_comparison(tmp_path):
    old, new = write_suite(tmp_path / "old"), write_suite(tmp_path / "new")
    done = run("check", new, "--baseline", old, "--case", "add", "--case", "ad")
    assert (done.code, "--case ad: matches no case" in done.stderr) == (2, True)


def test_the_export_of_tasks_says_which_run_latest_took(tmp_path):
    for minute in (0, 1):
        capture(tmp_path, launches("Add", 50), minute)
    done = run("metrics", tmp_path, "--latest", "--per", "task", "--format", "json")
    assert (len(done.json), "PROF_2" in done.stderr) == (20, True)
    assert len(run("metrics", tmp_path, "--per", "task", "--format", "json").json) == 40


def test_cases_whose_names_cannot_be_decoded_stay_apart(tmp_path):
    for name, us in ((b"\xfe", 10), (b"\xff", 20)):
        capture(tmp_path / os.fsdecode(name), launches("Add", us))
    result = advisor.check(tmp_path, suite=True, runs="latest")
    assert [case.name for case in result.cases] == ["\\xfe", "\\xff"]
