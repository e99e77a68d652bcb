"""How hits become findings and a verdict, over ranks, scopes and a baseline."""

import itertools
from datetime import date, timedelta

import pytest
import yaml

import advisor
from tests.baseline.launches import HEALTHY, SCALAR, in_steps, kernel
from tests.readers.op_runs import block, write_launch
from tests.support import FIRST_START_NS, task, write_prof

BUSY_SCALAR = "scalar_ratio > 0.5"
NEVER = {"never": {"when": "false"}}


@pytest.fixture
def job(tmp_path):
    """Writes one list of launches for each rank."""
    numbers = itertools.count()

    def write(*ranks, **more):
        folder = tmp_path / f"job{next(numbers)}"
        for rank, rows in enumerate(ranks):
            write_prof(folder / f"PROF_{rank}", rows, rank=rank, device=rank, **more)
        return folder

    return write


@pytest.fixture
def judge(tmp_path):
    """Checks by these rules and no others. They are high unless they say otherwise."""

    def check(rules, paths, baseline=None, **options):
        folder = tmp_path / "rules"
        folder.mkdir(exist_ok=True)
        for id_, fields in rules.items():
            rule = {"id": id_, "title": "T", "message": "M", "severity": "high"} | fields
            (folder / f"{id_}.yaml").write_text(yaml.safe_dump(rule))
        own = {"rule_dirs": [folder], "select": list(rules), "fail_on": "high"}
        return advisor.check(paths, baseline, **own, **options)

    return check


def test_a_known_cause_does_not_explain_a_new_symptom(judge, job):
    rules = {
        "cause": {"when": "true", "severity": "low", "explains": ["symptom"]},
        "symptom": {"when": BUSY_SCALAR},
    }
    result = judge(rules, job(kernel("A", 100, aiv=SCALAR)), job(kernel("A", 100)))
    found = [(f.rule, f.severity, f.known, f.explained_by) for f in result.findings]
    assert found == [("symptom", "high", False, None), ("cause", "low", True, None)]


def test_a_family_explains_only_the_kernels_of_its_own_rank(judge, job):
    many_casts = "family == 'cast' and calls > 1"
    rules = {
        "cause": {"scope": "family", "when": many_casts, "explains": ["symptom"]},
        "symptom": {"when": "true"},
    }
    result = judge(rules, job(kernel("Cast", 100, 2), kernel("Cast", 100, 1)))
    (symptom,) = (found for found in result.findings if found.rule == "symptom")
    assert (symptom.explained_by, symptom.kernels[0].calls) == (None, 1)


def test_a_finding_known_on_one_rank_still_fails_where_it_is_new(judge, job):
    flawed, fine = kernel("A", 100, aiv=SCALAR), kernel("A", 100)
    result = judge({"mine": {"when": BUSY_SCALAR}}, job(flawed, flawed), job(flawed, fine))
    assert (result.verdict, result.findings[0].profiles[0][-6:]) == ("fail", "PROF_1")


def test_the_gravest_rank_decides_even_if_another_could_save_more(judge, job):
    rule = {"when": "true", "saving_us": "duration_us"}
    rule["severity"] = "'high' if duration_us < 500 else 'low'"
    result = judge({"mine": rule}, job(kernel("A", 900), kernel("A", 100)))
    assert (result.verdict, result.findings[0].saving_us) == ("fail", 100)


def test_findings_that_do_not_gate_come_last(judge, job):
    rules = {"grave": {"when": "true"}, "slight": {"when": "true", "severity": "low"}}
    result = judge(rules, job(kernel("A", 100)), waivers=[advisor.Waiver("grave", "Accepted")])
    assert [found.rule for found in result.findings] == ["slight", "grave"]


def test_the_first_waiver_that_fits_gives_the_reason(judge, job):
    waivers = [advisor.Waiver("mine", "First", "A"), advisor.Waiver("mine", "Second")]
    result = judge(
        {"mine": {"when": "true"}}, job(kernel("A", 100) + kernel("B", 100)), waivers=waivers
    )
    assert {found.subject: found.waiver for found in result.findings} == {
        "A": "First",
        "B": "Second",
    }


def test_a_waived_finding_of_open_severity_hides_nothing(judge, job):
    rule = {"when": "true", "severity": "'high' if cube_fops > 1 else 'low'"}
    waivers = [advisor.Waiver("mine", "Accepted")]
    assert judge({"mine": rule}, job(kernel("A", 100)), waivers=waivers).verdict == "pass"


def test_a_waiver_holds_through_its_last_day():
    waiver = advisor.Waiver("mine", "Accepted", expires=(last := date(2030, 1, 31)))
    assert [waiver.holds_on(last + timedelta(days)) for days in (0, 1)] == [True, False]


def test_time_on_the_ai_cpu_does_not_dilute_a_blind_spot(judge, job):
    rows = [task("Blind", 100), task("Sort", 900, **{"Task Type": "AI_CPU"})]
    assert judge(NEVER, job(rows)).verdict == "incomplete"


def test_a_budget_covers_only_its_own_kernels(judge, job):
    budgets = [advisor.Budget("duration_us <= 200", "Small")]
    rows = [task("Small", 100), task("Large", 900)]
    assert judge(NEVER, job(rows), budgets=budgets).verdict == "incomplete"


def test_a_longer_capture_does_not_make_a_finding_costlier(judge, job):
    """It has a new shape, so only its cost says that it is no worse."""
    rules = {"mine": {"when": "operator == 'A'", "saving_us": "duration_us"}}
    rest = kernel("Rest", 900)
    base, new = kernel("A", 100, inputs="8") + rest, kernel("A", 100, inputs="16") + rest
    assert judge(rules, job(in_steps(new, 4)), job(in_steps(base, 2))).verdict == "pass"


def test_on_a_kernel_that_is_no_slower_one_finding_may_replace_another(judge, job):
    rules = {"before": {"when": "vec_ratio > 0.5"}, "after": {"when": BUSY_SCALAR}}
    result = judge(rules, job(kernel("A", 100, aiv=SCALAR)), job(kernel("A", 100, aiv=HEALTHY)))
    assert [(found.rule, found.known) for found in result.findings] == [("after", True)]


@pytest.mark.parametrize(("waits_us", "verdict"), [(700, "pass"), (1200, "fail")])
def test_exposed_communication_counts_once_it_has_doubled(judge, job, waits_us, verdict):
    def waiting(us):
        return job([*kernel("A", 1000), task("hcom_allReduce_", us, **{"Task Type": "HCCL"})])

    rules = {"mine": {"scope": "device", "when": "exposed_communication_us > 600"}}
    assert judge(rules, waiting(waits_us), waiting(500)).verdict == verdict


def test_a_cut_off_baseline_could_hide_a_regression(judge, job):
    base, new = job(kernel("A", 100, 3)), job(kernel("A", 100, 3))
    (table,) = base.rglob("op_summary_*.csv")
    table.write_bytes(table.read_bytes()[:-60])
    assert judge(NEVER, new, base).verdict == "incomplete"


def test_a_baseline_of_several_runs_needs_a_choice(judge, job):
    rows = kernel("A", 100)
    runs = [job(rows), job(rows, start_ns=FIRST_START_NS + 10**12)]
    with pytest.raises(advisor.InputError, match="several runs"):
        judge(NEVER, job(rows), runs)


def test_a_rule_of_two_scopes_has_a_finding_in_each(jobs):
    blocks = [block(0, "vector0", 100, vec=90), block(1, "vector0", 100, vec=50)]
    rule = {"scope": ["kernel", "core"], "when": "vec_ratio > 0.6", "message": "{{ vec_ratio }}"}
    result = jobs.check({"mine": rule}, write_launch(jobs.folder(), blocks))
    seen = {one.scope: float(one.message) for one in result.findings}
    assert seen == pytest.approx({"kernel": 0.7, "core": 0.9})
