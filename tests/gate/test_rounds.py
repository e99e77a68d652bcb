"""Several runs of the same work: the newest leads the report, and the worst decides."""

from tests.jobs import noted
from tests.project import CALM, LOADING, STORING
from tests.support import CORPUS, check, needs_corpus, run, task


def rounds(project, *launches):
    for number, launch in enumerate(launches, 1):
        project.profile([launch], f"rounds/r{number}")
    return "rounds"


def words(*args):
    return " ".join(run("check", *args).stdout.split())


def test_an_older_run_decides_and_the_newest_leads(project):
    path = rounds(project, task("Add", 200, aiv=CALM), task("Add", 50, aiv=STORING))
    report = check(path, "--fail-on", "high")
    assert report["exit"] == 1
    assert [one["rule"] for one in report["findings"]] == ["storing", "slow"]
    said = words(path, "--fail-on", "high")
    assert "The newest of 2 runs, rounds/r2, has no finding that fails." in said
    assert "An older run decides: rounds/r1, with slow." in said
    assert "rounds/r1，问题为 slow" in words(path, "--fail-on", "high", "--lang", "zh")


def test_an_older_run_decides_by_the_cause_and_not_its_costlier_symptom(jobs):
    slow = {"when": "duration_us > 100"}
    rules = {
        "cause": slow | {"saving_us": "1", "explains": ["symptom"]},
        "symptom": slow | {"saving_us": "100"},
    }
    runs = jobs.runs([task("Add", 200, aiv=CALM)], [task("Add", 50, aiv=CALM)])
    ((args, _),) = noted(jobs.check(rules, runs), "round-older-decides")
    assert (args["rule"], args["count"]) == ("cause", 2)


def test_a_finding_that_the_newest_shares_has_its_figures(project):
    path = rounds(project, task("Add", 300, aiv=CALM), task("Add", 200, aiv=CALM))
    (finding,) = check(path, "--fail-on", "high")["findings"]
    assert finding["message"] == "It takes 200 us."
    assert "The newest of 2 runs, rounds/r2, decides." in words(path, "--fail-on", "high")


def test_the_total_saving_is_that_of_the_newest_run(jobs):
    rules = {"mine": {"when": "true", "saving_us": "duration_us / 2"}}
    runs = jobs.runs([task("Add", 300, aiv=CALM)], [task("Add", 200, aiv=CALM)])
    assert jobs.check(rules, runs).saving_us == 100


def test_without_a_failure_the_report_names_the_newest(project):
    path = rounds(project, task("Add", 60, aiv=LOADING), task("Add", 50, aiv=CALM))
    assert "rounds/r2, is shown first" in words(path, "--fail-on", "high")


def test_runs_of_different_kernels_rank_by_severity(project):
    project.profile([task("Add", 200, aiv=CALM)], "both/PROF_000001_20260101120000000_a")
    project.profile([task("Mul", 50, aiv=STORING)], "both/PROF_000001_20260101130000000_b")
    report = check("both", "--fail-on", "high")
    assert [one["rule"] for one in report["findings"]] == ["slow", "storing"]
    assert "newest of" not in words("both", "--fail-on", "high")


@needs_corpus
def test_nine_real_rounds():
    path = CORPUS / "ascend/op-ako-attn-bwd-9rounds"
    report = check(path, "--fail-on", "high")
    assert report["exit"] == 1
    assert report["findings"][0]["kernels"][0]["profile"].endswith("round_009")
    (note,) = (one for one in report["notes"] if one["code"] == "round-older-decides")
    assert "round_001" in note["text"]
