"""What a finding holds: its kernels, savings, causes, waiver and identity."""

import hashlib
from datetime import date

import pytest

import advisor
from tests.baseline.launches import HEALTHY, SCALAR, in_steps, kernel
from tests.jobs import noted
from tests.readers.host.logs import BURN

ALL = {"when": "true"}
THIRD = ALL | {"saving_us": "duration_us / 3"}


def test_a_finding_lists_its_kernels_worst_first_with_where_each_was_read(jobs):
    rows = kernel("A", 100, 2, inputs="8") + kernel("A", 400, **{"Op Name": "large"})
    rows += kernel("A", 20, inputs="4")
    rule = THIRD | {"severity": "'high' if duration_us < 50 else 'low'"}
    (found,) = jobs.check({"mine": rule}, rows).findings
    assert [
        (k.name, k.shapes, k.calls, k.duration_us, k.saving_us, k.severity) for k in found.kernels
    ] == [
        ("A", "4", 1, 20, 6.667, "high"),
        ("large", "1024,1024", 1, 400, 133.333, "low"),
        ("A", "8", 2, 100, 66.667, "low"),
    ]
    assert [one.source.rpartition(".")[2] for one in found.kernels] == ["csv:5", "csv:4", "csv:2"]
    assert (found.operator, found.saving_us, found.saving_share) == ("A", 206.667, 0.333333)


def test_a_part_is_added_up_over_the_calls_to_the_nanosecond(jobs):
    rule = ALL | {"part": "vector", "part_us": "duration_us / 3"}
    (found,) = jobs.check({"mine": rule}, kernel("A", 100, 2)).findings
    assert found.part_us == 66.667


def test_a_finding_on_a_device_has_no_kernels_figures(jobs):
    ranks = jobs.ranks(kernel("A", 100), kernel("A", 100))
    (found,) = jobs.check({"mine": ALL | {"scope": "device"}}, ranks).findings
    assert (found.operator, found.saving_us, found.saving_share) == (None, None, None)
    assert [(one.profile[-6:], one.calls, one.shapes, one.source) for one in found.kernels] == [
        ("PROF_0", 1, None, None),
        ("PROF_1", 1, None, None),
    ]


def test_a_gpu_counts_as_one_call_and_has_no_total_saving(jobs):
    result = jobs.check({"mine": ALL | {"scope": "gpu"}}, BURN)
    assert {(one.calls, one.duration_us) for one in result.findings[0].kernels} == {(1, None)}
    assert (result.saving_us, result.saving_share) == (0, None)


def test_a_kernel_on_several_ranks_is_listed_once_where_it_is_worst(jobs):
    ranks = jobs.ranks(*(kernel("A", us) for us in (300, 900, 600)))
    result = jobs.check({"mine": THIRD}, ranks)
    (found,) = result.findings
    assert [path[-1] for path in found.profiles] == ["1", "2", "0"]
    assert ([one.duration_us for one in found.kernels], found.kernel_count) == ([900], 1)
    assert (found.saving_us, result.saving_us, result.saving_share) == (300, 300, 0.333333)


def test_a_hundred_kernels_of_each_finding_are_listed(jobs):
    rows = [row for op in "AB" for n in range(101) for row in kernel(op, 30 + n, inputs=str(n + 1))]
    found = jobs.check({"mine": THIRD}, rows).findings
    assert [(f.kernel_count, len(f.kernels), f.kernels[-1].duration_us) for f in found] == [
        (101, 100, 31)
    ] * 2


def test_the_fingerprint_stays_from_release_to_release(jobs):
    """Code scanning keeps alerts by it."""
    (found,) = jobs.check({"mine": ALL}, kernel("A", 100)).findings
    assert found.fingerprint == hashlib.sha256(b"mine\0\0kernel\0A").hexdigest()[:32]


def test_equal_findings_sort_by_subject_and_a_small_saving_before_none(jobs):
    rows = kernel("Op10", 100) + kernel("Op9", 100)
    result = jobs.check({"a-rule": ALL, "b-rule": ALL | {"saving_us": "0.5"}}, rows)
    assert [(found.rule[0], found.subject) for found in result.findings] == [
        ("b", "Op9"),
        ("b", "Op10"),
        ("a", "Op9"),
        ("a", "Op10"),
    ]


def test_operators_come_costliest_first_with_the_pipe_of_their_costliest_kernel(jobs):
    rows = kernel("B", 100.125) + kernel("A", 50, 2) + kernel("A", 200, aiv=SCALAR, inputs="8")
    operators = jobs.check({"mine": ALL}, rows).operators
    assert [(o.operator, o.calls, o.total_us, o.share, o.limiting_pipe) for o in operators] == [
        ("A", 3, 300, round(300 / 400.125, 6), "scalar"),
        ("B", 1, 100.125, round(100.125 / 400.125, 6), "vec"),
    ]


def test_the_total_saving_is_of_medium_and_high_findings_on_kernels(jobs):
    rules = {
        "kernels": THIRD | {"severity": "'medium' if operator == 'A' else 'low'"},
        "device": THIRD | {"scope": "device"},
    }
    result = jobs.check(rules, kernel("A", 100) + kernel("B", 600))
    assert (result.saving_us, result.saving_share) == (33.333, round(100 / 3 / 700, 6))


def test_the_first_waiver_that_holds_gives_the_reason(jobs):
    waivers = [
        advisor.Waiver("mine", "Too old", "A", date(2020, 1, 31)),
        advisor.Waiver("mine", "By name", "special"),
        advisor.Waiver("mine", "Second", "[AB]"),
        advisor.Waiver("mine", "Idle", "Z*"),
    ]
    rows = kernel("A", 100, **{"Op Name": "special"}) + kernel("B", 100) + kernel("C", 100)
    result = jobs.check({"mine": ALL}, rows, waivers=waivers)
    assert {f.subject: f.waiver for f in result.findings} == {
        "A": "By name",
        "B": "Second",
        "C": None,
    }
    assert noted(result, "waiver-unused") == [({"rule": "mine", "operator": "Z*"}, None)]
    expired = {"rule": "mine", "operator": "A", "date": "2020-01-31"}
    assert noted(result, "waiver-expired") == [(expired, None)]


def test_a_finding_stands_by_its_new_then_its_explained_then_its_known_kernels(jobs):
    """The others cost more, and yet none of them takes the lead."""
    times = {"waived": 400, "known": 300, "explained": 200, "new": 100}
    rules = {
        "cause": {
            "when": "name == 'explained' and vec_ratio < 0.5",
            "explains": ["mine"],
            "severity": "low",
        },
        "mine": {"when": "vec_ratio < 0.5", "saving_us": "duration_us"},
    }

    def rows(flawed):
        return [
            row
            for name, us in times.items()
            for row in kernel(
                "A",
                us,
                inputs=str(us),
                aiv=SCALAR if name in flawed else HEALTHY,
                **{"Op Name": name},
            )
        ]

    waivers = [advisor.Waiver("mine", "Accepted", "waived")]
    result = jobs.check(rules, rows(times), rows(["known"]), waivers=waivers)
    (found,) = (one for one in result.findings if one.rule == "mine")
    assert [one.name for one in found.kernels] == ["new", "explained", "known", "waived"]
    assert (found.saving_us, found.explained_by, found.gates) == (100, None, True)


def explained(result):
    return {(f.rule, f.subject): (f.severity, f.explained_by) for f in result.findings}


@pytest.mark.parametrize(("offered", "cause"), [(25, "cause"), (24.5, None)])
def test_kernels_explain_a_device_if_they_account_for_half_of_its_saving(jobs, offered, cause):
    rules = {
        "cause": ALL | {"saving_us": str(offered), "severity": "low", "explains": ["symptom"]},
        "symptom": ALL | {"scope": "device", "saving_us": "100"},
    }
    found = explained(jobs.check(rules, kernel("A", 100) + kernel("B", 100)))
    assert found["symptom", "device"] == ("high", cause)
    assert found["cause", "A"] == ("high" if cause else "low", None)


def test_a_device_is_explained_only_by_its_own_kernels(jobs):
    rules = {
        "cause": {"when": "operator == 'A'", "saving_us": "duration_us", "explains": ["symptom"]},
        "symptom": ALL | {"scope": "device", "saving_us": "100"},
    }
    ranks = jobs.ranks(*(kernel("A", us) + kernel("B", 200) for us in (10, 90, 10)))
    (found,) = (one for one in jobs.check(rules, ranks).findings if one.rule == "symptom")
    assert {one.profile[-1]: one.explained_by for one in found.kernels} == {
        "0": None,
        "1": "cause",
        "2": None,
    }


def test_a_kernel_explains_its_own_family_and_no_gap(jobs):
    rules = {
        "cause": {
            "when": "operator == 'Cast'",
            "severity": "low",
            "explains": ["families", "gaps"],
        },
        "families": {
            "scope": "family",
            "when": "family in ['cast', 'transdata']",
            "severity": "medium",
        },
        "gaps": ALL | {"scope": "sequence"},
    }
    rows = in_steps(kernel("TransData", 100) + kernel("Cast", 100, gap_us=90), 1)
    assert explained(jobs.check(rules, rows)) == {
        ("cause", "Cast"): ("medium", None),
        ("families", "cast"): ("medium", "cause"),
        ("families", "transdata"): ("medium", None),
        ("gaps", "TransData -> Cast"): ("high", None),
    }


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ({}, {}, "first"),
        ({"saving_us": "1"}, {"saving_us": "2"}, "second"),
        ({"saving_us": "2", "severity": "medium"}, {"saving_us": "1"}, "second"),
        ({"saving_us": "2"}, {"saving_us": "1"}, "first"),
    ],
)
def test_of_two_causes_the_graver_explains_and_then_the_costlier(jobs, first, second, cause):
    common = ALL | {"explains": ["symptom"]}
    rules = {
        "first": common | first,
        "second": common | second,
        "symptom": ALL | {"severity": "low"},
    }
    result = jobs.check(rules, kernel("A", 100))
    by_rule = {found.rule: found for found in result.findings}
    assert (by_rule["symptom"].explained_by, by_rule["symptom"].folded_under) == (
        cause,
        by_rule[cause].fingerprint,
    )
    assert by_rule[cause].folded_under is None


def test_a_remark_that_explains_a_remark_stays_one(jobs):
    remark = ALL | {"severity": "info"}
    rules = {
        "cause": remark | {"explains": ["symptom"]},
        "symptom": remark | {"when": "operator == 'A'"},
    }
    assert explained(jobs.check(rules, kernel("A", 100) + kernel("B", 100))) == {
        ("cause", "A"): ("info", None),
        ("cause", "B"): ("info", None),
        ("symptom", "A"): ("info", "cause"),
    }


def test_a_kernel_counts_once_in_the_total_saving_with_its_largest(jobs):
    rules = {"less": ALL | {"saving_us": "10"}, "more": ALL | {"saving_us": "30"}}
    result = jobs.check(rules, kernel("A", 100))
    assert (result.saving_us, result.saving_share) == (30, 0.3)
    calm = jobs.check({"mine": THIRD | {"severity": "low"}}, kernel("A", 100))
    assert (calm.saving_us, calm.saving_share) == (0, 0)


def test_a_remark_of_the_newest_run_comes_after_a_problem_of_an_older_one(jobs):
    rules = {"remark": ALL | {"severity": "info"}, "slow": {"when": "duration_us > 100"}}
    result = jobs.check(rules, jobs.runs(kernel("A", 200), kernel("A", 50)))
    assert [one.rule for one in result.findings] == ["slow", "remark"]
