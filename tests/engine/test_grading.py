"""Savings become severities, causes explain symptoms, and findings are ranked."""

import pytest

from tests.support import findings, task

BUSY = {"vec": 0.6, "mte2": 0.3}


def launches(**times):
    return [task(op, us, aiv=BUSY) for op, us in times.items()]


def graded(report):
    return [(found["rule"], found["subject"], found["severity"]) for found in report["findings"]]


@pytest.mark.parametrize(
    ("loss", "own_us", "other_us", "severity"),
    [
        (0.5, 200, 800, "high"),  # half of itself, and a tenth of all
        (0.49, 1000, 20, "medium"),
        (0.5, 199, 801, "medium"),
        (0.2, 50, 950, "medium"),  # a fifth of itself, and a hundredth of all
        (0.19, 1000, 20, "low"),
        (0.2, 49, 951, "low"),
        (0.9, 19.9, 1, "low"),  # too short to matter
        (0.9, 20, 1, "high"),
    ],
)
def test_severity_follows_the_saving(bench, loss, own_us, other_us, severity):
    bench.rule(when="operator == 'Own'", saving_us=f"{loss} * duration_us")
    report = bench.check(launches(Own=own_us, Other=other_us), "--fail-on", "high")
    assert graded(report) == [("mine", "Own", severity)]
    assert report["findings"][0]["saving_us"] == pytest.approx(loss * own_us)
    assert report["exit"] == (severity == "high")


def test_an_exact_floor_lowers_the_bar_for_high(bench):
    bench.rule(when="true", saving_us="0.3 * duration_us")
    shapes = {"inputs": "512,512;512,512", "outputs": "512,512"}
    rows = [task(op, 500, aiv=BUSY, **shapes) for op in ("Add", "my_kernel")]
    assert graded(bench.check(rows)) == [("mine", "Add", "high"), ("mine", "my_kernel", "medium")]


def test_the_kernels_of_one_operator_are_graded_together(bench):
    bench.rule(when="operator == 'Own'", saving_us="0.5 * duration_us")
    own = [task("Own", 100, aiv=BUSY, inputs=f"{size},8") for size in (8, 16)]
    (found,) = bench.check([*own, *launches(Other=800)])["findings"]
    assert (found["severity"], found["saving_us"], len(found["kernels"])) == ("high", 100, 2)


def test_a_saving_counts_every_call_and_never_exceeds_the_time(bench):
    bench.rule(when="true", saving_us="5 * duration_us")
    (found,) = bench.check(launches(Own=100) * 3)["findings"]
    assert found["saving_us"] == 300


def test_a_cap_holds_and_a_stated_severity_is_not_graded(bench):
    bench.rule("capped", when="duration_us > 50", saving_us="duration_us", max_severity="medium")
    bench.rule("stated", when="duration_us < 50", severity="'high' if vec_ratio > 0.5 else 'low'")
    report = bench.check(launches(Long=1000, Short=2))
    assert graded(report) == [("stated", "Short", "high"), ("capped", "Long", "medium")]


def test_findings_sort_by_severity_then_saving_then_id(bench):
    for id_, share in {"b-rule": 0.25, "a-rule": 0.25, "c-rule": 0.3}.items():
        bench.rule(id_, when="true", saving_us=f"{share} * duration_us")
    bench.rule("d-rule", when="true", severity="high")
    order = [found["rule"] for found in bench.check(launches(Own=100))["findings"]]
    assert order == ["d-rule", "c-rule", "a-rule", "b-rule"]


@pytest.fixture
def cause_and_symptom(bench):
    bench.rule("symptom", when="duration_us > 50", severity="high")
    bench.rule(
        "cause", when="operator == 'A'", saving_us="1", max_severity="low", explains=["symptom"]
    )
    return bench


def test_a_cause_takes_its_symptoms_severity_on_its_own_kernels_only(cause_and_symptom):
    report = cause_and_symptom.check(launches(A=100, B=100))
    assert findings(report, "cause")[0]["severity"] == "high"
    explained = {one["subject"]: one["explained_by"] for one in findings(report, "symptom")}
    assert explained == {"A": "cause", "B": None}


def test_an_ignored_cause_explains_nothing(cause_and_symptom):
    report = cause_and_symptom.check(launches(A=100), "--ignore", "cause", "--fail-on", "high")
    assert [(one["rule"], one["explained_by"]) for one in report["findings"]] == [("symptom", None)]
    assert report["exit"] == 1


def test_severity_climbs_a_chain_of_causes(cause_and_symptom):
    cause_and_symptom.rule("root", when="true", severity="low", explains=["cause"])
    report = cause_and_symptom.check(launches(A=100))
    roots = [one for one in report["findings"] if not one["explained_by"]]
    assert [(one["rule"], one["severity"]) for one in roots] == [("root", "high")]
    assert findings(report, "symptom")[0]["folded_under"] == roots[0]["fingerprint"]


def test_savings_on_one_kernel_are_not_added_up(bench):
    bench.rule("small", when="true", saving_us="0.2 * duration_us")
    bench.rule("large", when="operator == 'A'", saving_us="0.6 * duration_us")
    bench.rule("loose", when="true", saving_us="0.9 * duration_us", max_severity="low")
    assert bench.check(launches(A=100, B=100))["saving_us"] == 60 + 20


def test_the_gate_must_see_the_time_whatever_the_rules(bench):
    bench.rule(when="false", severity="low")
    rows = [*launches(Seen=900), task("Blind", 100)]
    report = bench.check(rows, "--fail-on", "high")
    assert (report["verdict"], report["exit"]) == ("incomplete", 2)
    allowed = bench.check(rows, "--fail-on", "high", "--allow-incomplete")
    assert (allowed["verdict"], allowed["exit"]) == ("incomplete", 0)
    assert bench.check(rows)["verdict"] == "ungated"


def test_a_failure_outranks_a_blind_spot(bench):
    bench.rule(when="operator == 'Seen'", severity="medium")
    rows = [*launches(Seen=100), task("Blind", 900)]
    report = bench.check(rows, "--fail-on", "medium", "--allow-incomplete")
    assert (report["verdict"], report["exit"]) == ("fail", 1)


def test_a_rule_that_lacks_data_names_the_option_that_captures_it(bench):
    bench.rule(when="cube_fops > 1", severity="low")
    report = bench.check(launches(A=100))
    assert report["rules"][0]["status"] == "missing-data"
    assert [one["option"] for one in report["unchecked"]] == [
        "msprof --aic-metrics=ArithmeticUtilization"
    ]


def test_a_guard_makes_a_rule_not_applicable(bench):
    bench.rule(applies="operator == 'MatMul'", when="cube_fops > 1", severity="low")
    assert bench.check(launches(A=100))["rules"][0]["status"] == "not-applicable"


def test_a_rule_in_error_makes_the_gate_incomplete(bench):
    bench.rule(when="true", severity="low", message="{{ operator + 1 if duration_us > 50 else 0 }}")
    report = bench.check(launches(A=100), "--fail-on", "high")
    assert (report["rules"][0]["status"], report["verdict"]) == ("error", "incomplete")


def test_only_what_leaves_a_rule_undecided_is_asked_for(bench):
    spared = "coalesce(ub_read_bw, 0) < 1 and (l0a_read_bw if false else 0) < 1"
    bench.rule(when=f"{spared} and cube_fops > 1", severity="low")
    assert [one["group"] for one in bench.check(launches(A=100))["unchecked"]] == ["arithmetic"]


@pytest.mark.parametrize(("other", "expected"), [("medium", "medium"), ("info", "low")])
def test_an_undecided_severity_is_the_mildest_that_it_could_be(bench, other, expected):
    bench.rule(when="true", severity=f"'high' if cube_fops > 1 else '{other}'")
    (found,) = bench.check([task("Add", 100, aiv={"vec": 0.5})])["findings"]
    assert found["severity"] == expected


@pytest.mark.parametrize(
    ("grading", "hides"),
    [
        ({"severity": "'high' if cube_fops > 1 else 'low'"}, ["high"]),
        ({"severity": "'medium' if cube_fops > 1 else 'low'"}, ["medium"]),
        ({"severity": "'high' if duration_us > 100 else 'low'"}, []),
        ({"max_severity": "'high' if cube_fops > 1 else 'low'", "saving_us": "50"}, ["high"]),
        ({"max_severity": "'high' if cube_fops > 1 else 'low'", "saving_us": "19"}, []),
    ],
)
def test_an_undecided_severity_could_hide_the_gravest_that_it_could_be(bench, grading, hides):
    bench.rule(when="true", **grading)
    report = bench.check(launches(A=100), "--fail-on", "high")
    assert [note["hides"] for note in report["notes"] if note["code"] == "severity-open"] == hides
    assert report["verdict"] == ("incomplete" if hides == ["high"] else "pass")


def test_a_rule_seen_only_in_synthetic_data_stops_at_medium(bench):
    for seen_in in ("published", "synthetic"):
        bench.rule(seen_in, when="true", saving_us="duration_us", seen_in=seen_in)
    assert graded(bench.check(launches(A=100))) == [
        ("published", "A", "high"),
        ("synthetic", "A", "medium"),
    ]


def test_only_kernels_that_lose_enough_count_towards_a_level(bench):
    # 60 of 1,100 us is under a tenth. The large kernel's 100 us would lift it over.
    bench.rule(when="true", saving_us="60 if duration_us < 500 else 100")
    rows = [task("A", us, aiv=BUSY, inputs=str(us)) for us in (100, 1000)]
    assert graded(bench.check(rows)) == [("mine", "A", "medium")]


def test_a_catch_all_is_not_held_back_by_its_own_symptom(bench):
    bench.rule("symptom", when="true", severity="low")
    bench.rule("rest", when="true", severity="low", catch_all=True, explains=["symptom"])
    (symptom,) = findings(bench.check(launches(A=90)), "symptom")
    assert symptom["explained_by"] == "rest"


def test_a_rule_that_is_undecided_on_one_kernel_names_what_it_lacks(bench):
    bench.rule(when="operator == 'A' and cube_fops > 1", severity="low")
    (outcome,) = bench.check(launches(A=100, B=100, C=100))["rules"]
    assert (outcome["checked"], outcome["unchecked"], outcome["missing"]) == (2, 1, ["cube_fops"])


def test_a_row_without_calls_saves_once(bench):
    bench.rule(scope="device", when="true", saving_us="7")
    assert bench.check(launches(A=100))["findings"][0]["saving_us"] == 7


def test_the_gravest_of_a_rules_open_findings_counts(bench):
    bench.rule(
        when="true", saving_us="duration_us", max_severity="'high' if cube_fops > 1 else 'low'"
    )
    assert bench.check(launches(A=950, B=50), "--fail-on", "high")["verdict"] == "incomplete"


def test_a_finding_lists_a_hundred_kernels_and_counts_all(bench):
    bench.rule(when="true", severity="low")
    rows = [task("A", 100, aiv=BUSY, inputs=str(size)) for size in range(1, 103)]
    (found,) = bench.check(rows)["findings"]
    assert (len(found["kernels"]), found["kernel_count"]) == (100, 102)
