"""Which runs a trend's paths hold, their order and their names."""

import shutil
from pathlib import Path

import pytest

import advisor
from tests.history.runs import column, launches, names, rounds, write_run
from tests.support import ROOT, SAMPLES, run, write_table

ADD = launches("Add", 1000, 10)
SUITE = SAMPLES / "suite"


def test_paths_keep_their_order_and_a_folder_goes_by_recorded_time():
    for name, hour in (("c", 1), ("a", 2), ("b", 3)):
        write_run(f"all/{name}", ADD, hour)
    assert names("all/b", "all/c", "all/a") == ["b", "c", "a"]
    assert names("all") == ["c", "a", "b"]


@pytest.mark.parametrize("place", ["r{}/table.csv", "r{}.csv"])
def test_without_times_a_folder_goes_by_natural_order(place):
    for number in (10, 2, 1):
        write_table(Path("all", place.format(number)), launches("Add", 100 * number, 3))
    assert column(advisor.trend("all"), "time_us") == [100, 200, 1000]


def test_before_comes_first_and_a_gpu_log_is_no_run():
    for name in ("after", "before"):
        write_table(Path("all", name, "table.csv"), ADD)
    shutil.copytree(SAMPLES / "host", "all/machine")
    assert names("all") == ["before", "after"]


def test_the_profilers_own_folders_are_runs_or_ranks():
    for hour in (2, 1):
        for rank in (0, 1):
            folder = f"prof/PROF_00000{rank}_2026010{hour}120000000_x"
            write_run(folder, launches("Add", 1000 * hour, 10), hour, rank=rank, device=rank)
    assert column(advisor.trend("prof"), "time_us", rank=1) == [1000, 2000]


def test_one_job_or_one_suite_is_one_run():
    for rank in (0, 1):
        write_run(f"job/rank{rank}", ADD, rank=rank, device=rank)
    assert names("job") == ["job"]
    assert names(SUITE / "main") == names(SUITE / "main", cases=["add/small"]) == ["main"]


def test_a_suite_whose_cases_each_hold_their_runs():
    for case, hours in (("Add", (1, 2, 3)), ("Mul", (2, 3))):
        for hour in hours:
            folder = f"suite/{case}/PROF_000001_2026010{hour}120000000_x"
            write_run(folder, launches(case, 1000 * hour, 10), hour)
    trend = advisor.trend("suite")
    assert column(trend, "time_us", case="Add") == [1000, 2000, 3000]
    assert column(trend, "run", case="Mul") == [1, 2]


def test_folders_of_the_same_names_are_cases_even_with_one_kernel():
    for hour, times in enumerate([(100, 1000), (200, 1000)]):
        for size, us in zip(("b1", "b32"), times, strict=True):
            write_run(f"v{hour}/{size}", launches("Add", us), hour)
    trend = advisor.trend(["v0", "v1"])
    assert trend.series.set_index("case")["status"].to_dict() == {
        "b1": "regressed",
        "b32": "unchanged",
    }


def test_repeats_pool_within_each_round():
    for hour, us in enumerate((1000, 1000, 2000, 2000)):
        write_run(
            f"all/r{hour // 2}/PROF_000001_2026010{hour + 1}120000000_x", launches("Add", us), hour
        )
    assert column(advisor.trend("all", runs="repeats"), "time_us") == [1000, 2000]


def test_archives_are_runs():
    rounds(ADD, ADD)
    for name in ("r1", "r2"):
        shutil.make_archive(f"packed/{name}", "zip", f"rounds/{name}")
    assert names("packed") == ["r1.zip", "r2.zip"]


def test_baseline_files_give_the_same_trend_as_their_captures():
    versions = ["v1", "v2", "v3", "main"]
    for number, version in enumerate(versions):
        file = f"history/{9 - number}.json"  # the names run the other way
        run("baseline", SUITE / version, "--reference", version, "-o", file)
    stored, captured = advisor.trend("history"), advisor.trend([SUITE / v for v in versions])
    assert [one.name for one in stored.runs] == versions
    assert stored.points.equals(captured.points)
    assert stored.series.equals(captured.series)


def test_a_commit_is_shortened_and_a_repeated_reference_names_nothing():
    write_run("prof", ADD)
    for name, reference in (("a", "0123456789" * 4), ("b", "main"), ("c", "main")):
        run("baseline", "prof", "--reference", reference, "-o", f"history/{name}.json")
    assert names("history") == ["0123456789", "b", "c"]


def test_baselines_of_the_first_release_open():
    for name in ("a", "b"):
        shutil.copy(ROOT / "tests/contract/v1/baseline.json", f"{name}.json")
    assert set(advisor.trend(["a.json", "b.json"]).series["status"]) == {"unchanged"}


@pytest.mark.parametrize("length", [0, 200])
def test_a_damaged_baseline_in_a_folder_is_named_and_alone_an_error(length):
    rounds(ADD, ADD, launches("Add", 2000, 10))
    for name in ("r1", "r2", "r3"):
        run("baseline", f"rounds/{name}", "-o", f"history/{name}.json")
    damaged = Path("history/r2.json")
    damaged.write_bytes(damaged.read_bytes()[:length])
    trend = advisor.trend("history")
    assert [note.profile for note in trend.notes if note.hides] == ["r2"]
    assert (column(trend, "run"), column(trend, "step")) == ([0, 2], [None, "regressed"])
    assert run("trend", "history/r1.json", damaged).code == 2


def test_an_error_page_among_the_baselines_of_a_suite_is_a_gap():
    for number in (1, 3):
        run("baseline", SUITE / f"v{number}", "--case", "matmul", "-o", f"history/{number}.json")
    Path("history/2.json").write_text("<html><body>404 Not Found</body></html>")
    assert [note.profile for note in advisor.trend("history").notes if note.hides] == ["2"]


def test_a_budget_is_the_top_finding_only_of_its_cases():
    Path("advisor.toml").write_text('[[budgets]]\ncase = "matmul"\nlimit = "duration_us <= 1"\n')
    trend = advisor.trend([SUITE / "v1", SUITE / "v2"], config="advisor.toml")
    broken = trend.points.loc[trend.points["finding"] == "budget", "series"]
    assert set(trend.series["case"][broken]) == {"matmul/large"}


def test_a_round_that_lost_its_table_is_named():
    rounds(ADD, ADD, ADD)
    next(Path("rounds/r2").rglob("*.csv")).write_text("")
    assert "\n! r2: " in run("trend", "rounds").stdout


def test_a_case_that_is_gone_is_removed_not_faster():
    for version in ("v1", "v2"):
        shutil.copytree(SUITE / version, version)
    shutil.rmtree("v2/matmul")
    statuses = advisor.trend(["v1", "v2"]).series.set_index("case")["status"]
    assert statuses["matmul/large"] == "removed"


def test_runs_with_nothing_in_common_say_so():
    trend = advisor.trend(rounds(ADD, launches("Conv2D", 50, inputs="3,3")))
    assert [note.code for note in trend.notes if note.hides] == ["trend-incomparable"]
    trend = advisor.trend([SUITE / "v1", SUITE / "v2/add"])
    assert [note.code for note in trend.notes if note.hides] == ["trend-nothing-in-common"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["gone"], "gone: "),
        ([SAMPLES / "host"], "no NPU kernel"),
        ([SUITE, "--op", "Typo"], "Typo"),
        ([SUITE, "--case", "typo"], "--case typo"),
        ([SUITE, "-o", "trend.sarif"], ".csv"),
    ],
)
def test_bad_input_is_an_error(words, said):
    done = run("trend", *words)
    assert (done.code, done.stdout) == (2, "")
    assert said in done.stderr
    assert "unexpectedly" not in done.stderr
