"""What a configuration does to the gate: rule settings, budgets and waivers."""

import pytest

from tests.project import BLIND, CALM, CLEAN, FLAWED, by_subject
from tests.support import check, findings, run, task


def budget(limit, operator="*", more=""):
    return f"[[budgets]]\nlimit = '{limit}'\noperator = '{operator}'\n{more}\n"


def waiver(rule, operator="*", more=""):
    return f"[[waivers]]\nrule = '{rule}'\noperator = '{operator}'\nreason = 'Ticket 7'\n{more}\n"


def gate(project, rows, config, *args, level="high"):
    project.configure(config)
    return check(project.profile(rows), "--fail-on", level, *args)


def notes(report):
    return " ".join(note["text"] for note in report["notes"])


def test_a_parameter_moves_the_threshold(project):
    assert gate(project, FLAWED, "[rules.slow.params]\nlimit = 200")["verdict"] == "pass"
    assert gate(project, FLAWED, "[rules.slow.params]\nlimit = 199.9")["verdict"] == "fail"


def test_a_severity_can_be_raised_and_lowered(project):
    report = gate(
        project, FLAWED, "rules.storing.severity = 'high'\nrules.slow.severity = 'medium'"
    )
    assert by_subject(report)["storing", "Store"] == "high"
    assert by_subject(report)["slow", "Big"] == "medium"


@pytest.mark.parametrize(
    ("config", "meant"),
    [
        ("ignore = ['storng']", "storing"),
        ("rules.storng.severity = 'low'", "storing"),
        ("rules.slow.params.limt = 1", "limit"),
        (waiver("storng"), "storing"),
    ],
)
def test_a_misspelt_rule_or_parameter_is_an_error(project, config, meant):
    project.configure(config)
    done = run("check", project.profile(CLEAN))
    assert done.code == 2
    assert f"`{meant}`" in done.stderr


def test_filters_and_the_chip_come_from_the_file(project):
    config = "exclude-ops = ['B*']\nsoc = 'A3-9372'\nlang = 'zh'\n[chip]\ndram_gb_per_s = 700"
    report = gate(project, FLAWED, config)
    (profile,) = report["profiles"]
    assert (report["verdict"], report["lang"]) == ("pass", "zh")
    assert (profile["soc"], profile["chip"]["dram_gb_per_s"]) == ("A3-9372", 700)


def test_match_pairs_a_renamed_operator(project):
    base = project.profile([task("OldAdd", 50, aiv=CALM, inputs="8,8;8,8")], "base")
    report = gate(project, CLEAN, "matches.OldAdd = 'Add'", "--baseline", base)
    assert [change["status"] for change in report["changes"]] == ["unchanged"]


@pytest.mark.parametrize(
    ("limit", "verdict"),
    [
        ("duration_us <= 50", "pass"),
        ("duration_us < 50", "fail"),
        ("memory_bound <= 1", "pass"),  # 0.5 / 0.7
        ("memory_bound <= 0.7", "fail"),
    ],
)
def test_a_budget_is_held_to_the_letter(project, limit, verdict):
    assert gate(project, CLEAN, budget(limit, "Add"))["verdict"] == verdict


def test_a_budget_judges_only_its_operators_at_its_severity(project):
    config = "ignore = ['slow']\n" + budget("duration_us <= 10", "[LS]*", "severity = 'medium'")
    report = gate(project, FLAWED, config)
    broken = {found["subject"]: found["severity"] for found in findings(report, "budget")}
    assert broken == {"Load": "medium", "Store": "medium"}
    assert report["verdict"] == "pass"


def test_two_budgets_on_one_operator_stay_apart(project):
    report = gate(project, CLEAN, budget("duration_us <= 10") + budget("memory_bound <= 0.1"))
    assert len({found["fingerprint"] for found in findings(report, "budget")}) == 2


def test_a_budget_can_limit_a_whole_device(project):
    config = budget("compute_time_us <= 349", more="scope = 'device'")
    (found,) = findings(gate(project, FLAWED, config), "budget")  # 200 + 60 + 40 + 50
    assert found["scope"] == "device"


@pytest.mark.parametrize(
    "config",
    [budget("ub_read_bw >= 1", "Add"), budget("duration_us <= 99", "Renamed")],
    ids=["unmeasured", "no operator"],
)
def test_a_budget_that_cannot_be_checked_does_not_pass(project, config):
    report = gate(project, CLEAN, config)
    assert report["verdict"] in ("fail", "incomplete")
    assert report["exit"] != 0


def test_a_budget_unmeasured_on_one_of_its_kernels_does_not_pass(project):
    rows = [*CLEAN, task("Add", 1, inputs="1;1")]
    assert gate(project, rows, budget("mte2_ratio <= 1", "Add"))["exit"] != 0


def test_a_budget_lets_the_gate_see_kernels_without_counters(project):
    assert gate(project, BLIND, "")["verdict"] == "incomplete"
    assert gate(project, BLIND, budget("duration_us <= 60"))["verdict"] == "pass"


def test_a_budget_counts_although_the_baseline_breaks_it_too(project):
    base = project.profile(FLAWED, "base")
    assert gate(project, FLAWED, "", "--baseline", base)["verdict"] == "pass"
    report = gate(project, FLAWED, budget("duration_us <= 10", "Add"), "--baseline", base)
    assert report["verdict"] == "fail"
    assert [found["known"] for found in findings(report, "budget")] == [False]


@pytest.mark.parametrize("expiry", ["", "expires = 2999-01-01", "expires = '2999-01-01'"])
def test_a_waived_finding_is_shown_but_does_not_count(project, expiry):
    report = gate(project, FLAWED, waiver("slow", "B*", expiry))
    assert report["verdict"] == "pass"
    assert [found["waiver"] for found in findings(report, "slow")] == ["Ticket 7"]


def test_a_waived_cause_uncovers_its_symptom(project):
    report = gate(project, FLAWED[:1], waiver("slow"), level="medium")
    assert report["verdict"] == "fail"
    assert [found["explained_by"] for found in findings(report, "loading")] == [None]


def test_an_expired_waiver_is_reported_and_covers_nothing(project):
    report = gate(project, FLAWED, waiver("slow", more="expires = 2020-02-03"))
    assert report["verdict"] == "fail"
    assert "2020-02-03" in notes(report)


def test_an_unused_waiver_is_reported(project):
    report = gate(project, FLAWED, waiver("slow", "Gone") + waiver("storing", "Sto*"))
    assert report["verdict"] == "fail"
    assert "Gone" in notes(report)
    assert "Sto*" not in notes(report)
