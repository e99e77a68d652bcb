"""Where a finding stops being known, and where one counts as fixed, in each scope."""

from datetime import date

import pytest

import advisor
from tests.baseline.launches import HEALTHY, SCALAR, in_steps, kernel
from tests.jobs import known
from tests.readers.host.logs import HPC_PERF, burn_log, text_of
from tests.readers.op_runs import BUSY, block, write_launch
from tests.support import task

REST = kernel("Rest", 1000, 10)


def fixed(result):
    return [(one.rule, one.subject, one.severity) for one in result.fixed]


def test_a_kernel_that_takes_the_same_time_is_worse_only_if_it_runs_differently(jobs):
    """Each crosses the rule's line by 1 us. Ratios may move by 0.15, or by the kernel's noise."""
    cases = {
        "Same": (100, {}, True),
        "Blocks": (100, {"blocks": 39}, False),
        "Type": (100, {"dtype": "FLOAT"}, False),
        "Format": (100, {"Input Formats": "NCHW"}, False),
        "NoFormat": (100, {"Input Formats": "N/A"}, True),
        "NoCounters": (100, {"aiv": None}, True),
        "Wobble": (100, {"aiv": HEALTHY | {"mte2": 0.64}}, True),
        "Up": (100, {"aiv": HEALTHY | {"mte2": 0.66}}, False),
        "Down": (100, {"aiv": HEALTHY | {"mte3": 0.14}}, False),
        "ShortWobble": (50, {"aiv": HEALTHY | {"mte2": 0.86}}, True),
        "ShortUp": (50, {"aiv": HEALTHY | {"mte2": 0.88}}, False),
    }
    base = [row for op, (us, *_) in cases.items() for row in kernel(op, us)]
    new = [row for op, (us, more, _) in cases.items() for row in kernel(op, us + 1, **more)]
    result = jobs.check({"mine": {"when": "duration_us == 101 or duration_us == 51"}}, new, base)
    assert known(result) == {op: case[2] for op, case in cases.items()}


def test_a_kernel_that_left_the_ai_cpu_runs_differently(jobs):
    base = kernel("A", 100, aiv=None, blocks=40, **{"Task Type": "AI_CPU"})
    assert known(
        jobs.check({"mine": {"when": "runs_on == 'ai_core'"}}, kernel("A", 100), base)
    ) == {"A": False}


def test_a_kernel_that_is_only_unsteady_is_no_worse(jobs):
    new = [row for us in (70, 101, 101, 135, 140) for row in kernel("A", us)]
    result = jobs.check({"mine": {"when": "duration_us > 100"}}, new, kernel("A", 100, 5))
    assert (result.changes[0].status, known(result)) == ("inconclusive", {"A": True})


def test_a_finding_on_a_slower_kernel_is_known_up_to_a_quarter_more_cost(jobs):
    def sides(**times):
        return [row for op, us in times.items() for row in kernel(op, us)]

    base = sides(Within=400, Beyond=400) + kernel("Two", 200) + kernel("Two", 200, inputs="8")
    new = sides(Within=500, Beyond=501) + kernel("Two", 250) + kernel("Two", 251, inputs="8")
    base += kernel("Joined", 200) + kernel("Joined", 200, inputs="8")
    new += kernel("Joined", 450)
    result = jobs.check({"mine": {"when": "true", "saving_us": "duration_us"}}, new, base)
    assert known(result) == {"Within": True, "Beyond": False, "Two": False, "Joined": True}


@pytest.mark.parametrize(("saving", "graver"), [(None, False), ("0.5", True)])
def test_a_graver_finding_is_known_only_at_the_same_cost(jobs, saving, graver):
    rule = {
        "when": "true",
        "severity": "'high' if duration_us > 300 else 'low'",
        "saving_us": saving,
    }
    base = (
        kernel("Graver", 100)
        + kernel("Alike", 100)
        + kernel("Had", 100)
        + kernel("Had", 400, inputs="8")
    )
    new = kernel("Graver", 400) + kernel("Alike", 200) + kernel("Had", 400)
    assert known(jobs.check({"mine": rule}, new, base)) == {
        "Graver": graver,
        "Alike": True,
        "Had": True,
    }


def test_a_longer_captures_stray_launches_count_towards_its_cost(jobs):
    """A new shape, so only the cost can tell. Five launches for four, and 25%, allow 1.56 times."""

    def step(shape):
        return kernel("A", 100, inputs=shape) + kernel("B", 100)

    rules = {"mine": {"when": "operator == 'A'", "saving_us": "duration_us"}}
    frayed = in_steps(step("16"), 2) + [row | {"Step Id": 3} for row in step("16")[:1]]
    assert known(jobs.check(rules, frayed, in_steps(step("8"), 2))) == {"A": True}
    dearer = in_steps(kernel("A", 151, inputs="8") + step("8")[1:], 2)
    assert known(jobs.check(rules, dearer, frayed)) == {"A": False}


def test_one_finding_replaces_another_only_if_it_is_no_graver_and_the_time_stayed(jobs):
    rules = {
        "before": {
            "when": "vec_ratio > 0.5",
            "severity": "'low' if operator == 'Mild' else 'medium'",
        },
        "after": {"when": "scalar_ratio > 0.5", "severity": "medium"},
    }
    times = {"Mild": 100, "Same": 100, "Slower": 200}
    base = [row for op in times for row in kernel(op, 100)]
    new = [row for op, us in times.items() for row in kernel(op, us, aiv=SCALAR)]
    assert known(jobs.check(rules, new, base)) == {"Mild": False, "Same": True, "Slower": False}


def test_a_first_remark_on_a_kernel_that_runs_differently_is_new(jobs):
    rules = {"mine": {"when": "scalar_ratio > 0.5", "severity": "info"}}
    assert known(jobs.check(rules, kernel("A", 100, aiv=SCALAR), kernel("A", 100))) == {"A": False}


def op_run(jobs, us, vec, **more):
    blocks = [block(number, "vector0", 100, vec=vec, mte2=40) for number in range(2)]
    return write_launch(jobs.folder(), blocks, us, **more)


@pytest.mark.parametrize(("us", "is_known"), [(102, True), (204, False)])
def test_a_blocks_finding_goes_with_its_kernel(jobs, us, is_known):
    rules = {"mine": {"scope": "core", "when": "vec_ratio > 0.85"}}
    result = jobs.check(rules, op_run(jobs, us, 90), op_run(jobs, 102, 80))
    assert known(result) == {"Add": is_known}


@pytest.mark.parametrize(("severity", "is_known"), [("high", True), ("medium", False)])
def test_a_kernels_finding_may_replace_one_of_its_blocks(jobs, severity, is_known):
    rules = {
        "before": {"scope": "core", "when": "vec_ratio > 0.5", "severity": severity},
        "after": {"when": "vec_ratio < 0.5"},
    }
    base = op_run(jobs, 102, 90, name="Old")
    result = jobs.check(rules, op_run(jobs, 102, 20), base, matches={"Old": "Add"})
    assert known(result) == {"Add": is_known}


def report(jobs, text):
    path = jobs.folder() / "report.txt"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize(("rate", "is_known"), [(19_000, True), (18_999, False)])
def test_a_gpu_is_no_worse_while_its_readings_are_within_five_percent(jobs, rate, is_known):
    rules = {"mine": {"scope": "gpu", "when": "gpu_gflops < 19500"}}
    fast, slow = (report(jobs, burn_log([one] * 8)) for one in (20_000, rate))
    assert list(known(jobs.check(rules, slow, fast)).values()) == [is_known]


@pytest.mark.parametrize(("rate", "count"), [(21_000, 0), (21_001, 1)])
def test_a_gpus_finding_is_fixed_once_a_reading_moved_by_more(jobs, rate, count):
    rules = {"mine": {"scope": "gpu", "when": "gpu_gflops < 20500"}}
    slow, fast = (report(jobs, burn_log([one] * 8)) for one in (20_000, rate))
    assert len(jobs.check(rules, fast, slow).fixed) == count


def test_a_finding_is_not_fixed_because_its_rows_were_not_captured(jobs, tmp_path):
    """Only `msprof op` times each core."""
    rules = {"mine": {"scope": "core", "when": "true"}}
    base = write_launch(tmp_path / "op", BUSY)
    assert jobs.check(rules, base).findings
    assert not jobs.check(rules, kernel("Add", 50, inputs=None), base).fixed


@pytest.mark.parametrize(("points", "is_known"), [(4.9, True), (5.1, False)])
def test_a_cpus_ratio_may_move_by_five_points(jobs, points, is_known):
    """From Retiring to Frontend Bound, so that the four shares still add up."""
    text = text_of(HPC_PERF).replace(": 4.50 %", f": {4.5 + points:.2f} %")
    new = report(jobs, text.replace(": 31.25 %", f": {31.25 - points:.2f} %"))
    rules = {"mine": {"scope": "cpu", "when": "cpu_frontend_bound > 0.05"}}
    assert set(known(jobs.check(rules, new, HPC_PERF)).values()) == {is_known}


def test_a_new_gpus_finding_is_new(jobs):
    one, two = (report(jobs, burn_log(*[[20_000] * 8] * count)) for count in (1, 2))
    result = jobs.check({"mine": {"scope": "gpu", "when": "true"}}, two, one)
    assert [is_known for _, is_known in sorted(known(result).items())] == [True, False]


def test_a_cpus_finding_is_known_while_its_readings_stay(jobs):
    result = jobs.check(
        {"mine": {"scope": "cpu", "when": "true"}}, report(jobs, text_of(HPC_PERF)), HPC_PERF
    )
    assert set(known(result).values()) == {True}


def waiting(*gaps_us):
    """A step that computes for 2,000 us, and idles this long between its first kernels."""
    rows = kernel("A", 50, gap_us=0)
    for gap_us in gaps_us:
        rows += kernel("A", 50, gap_us=gap_us)
    return in_steps(rows + kernel("A", 50, 40 - len(rows), gap_us=0), 1)


def device(when):
    return {"mine": {"scope": "device", "when": when}}


@pytest.mark.parametrize(("gap_us", "is_known"), [(160, True), (161, False)])
def test_idle_time_may_grow_by_half_and_a_twentieth_of_the_compute_time(jobs, gap_us, is_known):
    """From 1,000 us to 1,500 + 100."""
    short, long = waiting(*[100] * 10), waiting(*[gap_us] * 10)
    rules = device("idle_us > 1200") | {"gaps": {"scope": "sequence", "when": "total_us > 1200"}}
    assert known(jobs.check(rules, long, short)) == {"device": is_known, "A -> A": is_known}
    assert {one.rule for one in jobs.check(rules, short, long).fixed} == (
        set() if is_known else {*rules}
    )


@pytest.mark.parametrize(("stalls", "is_known"), [(5, True), (6, False)])
def test_the_five_longest_stalls_are_left_out(jobs, stalls, is_known):
    def stalled(us):
        rows = [row for n in range(stalls) for row in kernel(f"Op{n}", 100, gap_us=us * (n + 1))]
        return in_steps(kernel("First", 100) + rows, 1)

    rules = device("idle_us > 1000") | {"gaps": {"scope": "sequence", "when": "true"}}
    found = known(jobs.check(rules, stalled(200), stalled(0)))
    # A gap that happened once is never new.
    assert (found.pop("device"), set(found.values())) == (is_known, {True})


def test_one_long_wait_among_regular_ones_is_a_stall(jobs):
    base, new = waiting(*[100] * 10), waiting(*[100] * 9, 900)
    assert known(jobs.check(device("idle_us > 1200"), new, base)) == {"device": True}


@pytest.mark.parametrize(("gap_us", "is_known"), [(125, True), (126, False)])
def test_on_an_idler_device_a_gap_may_grow_by_a_quarter(jobs, gap_us, is_known):
    def rows(own_us, other_us):
        step = kernel("A", 50, gap_us=other_us) + kernel("B", 50, gap_us=own_us)
        return in_steps(step * 2 + kernel("A", 50, gap_us=other_us), 1)

    rules = {"gaps": {"scope": "sequence", "when": "duration_us > 110"}}
    result = jobs.check(rules, rows(gap_us, 900), rows(100, 100))
    assert known(result) == {"A -> B": is_known, "B -> A": False}


@pytest.mark.parametrize(("us", "is_known"), [(1050, True), (1051, False)])
def test_exposed_communication_may_double_and_grow_by_a_twentieth(jobs, us, is_known):
    def rows(us):
        return [*kernel("A", 1000), task("hcom_allReduce_", us, **{"Task Type": "HCCL"})]

    result = jobs.check(device("exposed_communication_us > 600"), rows(us), rows(500))
    assert known(result) == {"device": is_known}


@pytest.mark.parametrize(("us", "is_known"), [(1499, True), (1500, False)])
def test_a_device_is_worse_from_a_high_regression(jobs, us, is_known):
    base, new = (REST[1:] + kernel("A", one) for one in (1000, us))
    assert known(jobs.check(device("compute_time_us > 10100"), new, base)) == {"device": is_known}


def test_a_devices_finding_is_fixed_by_a_faster_kernel_and_not_by_a_wobble(jobs):
    rules, base = device("compute_time_us >= 10000"), REST[1:] + kernel("A", 1000)
    assert not jobs.check(rules, REST[1:] + kernel("A", 990), base).fixed
    assert fixed(jobs.check(rules, REST[1:] + kernel("A", 500), base)) == [
        ("mine", "device", "high")
    ]


def casts(over_us):
    return {"mine": {"scope": "family", "when": f"family == 'cast' and total_us > {over_us}"}}


@pytest.mark.parametrize(
    ("new", "is_known"),
    [
        (kernel("Cast", 100, 5), True),  # a quarter more
        (kernel("Cast", 101, 5), False),
        (kernel("Cast", 149.75, 4), True),  # just under 2% of the compute time
        (kernel("Cast", 150, 4), False),
    ],
)
def test_a_family_is_worse_with_more_work_and_over_a_quarter_more_time(jobs, new, is_known):
    rest = kernel("Rest", 960, 10)
    result = jobs.check(casts(450), rest + new, rest + kernel("Cast", 100, 4))
    assert list(known(result).values()) == [is_known]


@pytest.mark.parametrize(
    ("new", "count"),
    [(kernel("Cast", 5, 2), 1), (kernel("Cast", 2, 3), 1), ([], 1), (kernel("Cast", 3.9, 3), 0)],
    ids=["fewer calls", "faster", "gone", "a wobble"],
)
def test_a_familys_finding_is_fixed_by_less_work(jobs, new, count):
    assert len(jobs.check(casts(14), REST + new, REST + kernel("Cast", 5, 3)).fixed) == count


def test_fixed_findings_come_gravest_first_with_their_worst_severity_and_without_remarks(jobs):
    levels = "'high' if duration_us > 800 else 'low' if duration_us > 400 else 'info'"
    rules = {"mine": {"when": "duration_us > 200 and operator != 'Rest'", "severity": levels}}
    base = kernel("A", 500) + kernel("B", 500) + kernel("B", 900, inputs="8") + kernel("Cast", 500)
    base += kernel("Remark", 300) + kernel("Stays", 500)
    new = kernel("A", 100) + kernel("B", 100) + kernel("B", 100, inputs="8")
    result = jobs.check(
        rules, REST + new + kernel("Remark", 100) + kernel("Stays", 300), REST + base
    )
    assert fixed(result) == [("mine", "B", "high"), ("mine", "A", "low"), ("mine", "Cast", "low")]


def test_a_finding_is_not_fixed_while_another_rank_has_it(jobs):
    slow, fast = kernel("A", 500), kernel("A", 100)
    rules = {"mine": {"when": "duration_us > 200"}}
    assert not jobs.check(rules, jobs.ranks(fast, slow), jobs.ranks(slow, fast)).fixed


def test_a_budget_that_is_kept_again_is_fixed_however_narrowly(jobs):
    budgets = [advisor.Budget("duration_us <= 100")]
    result = jobs.compare(kernel("A", 101), kernel("A", 100), budgets=budgets)
    assert fixed(result) == [("budget", "A", "high")]


def test_a_finding_is_not_fixed_where_one_of_its_metrics_is_missing(jobs):
    rules = {"mine": {"when": "scalar_ratio > 0.5 or duration_us > 9000"}}
    base = kernel("Blind", 900, aiv=SCALAR) + kernel("Seen", 900, aiv=SCALAR)
    result = jobs.check(rules, kernel("Blind", 100, aiv=None) + kernel("Seen", 100), base)
    assert fixed(result) == [("mine", "Seen", "high")]


def test_a_finding_on_another_chip_is_known_whatever_it_costs(jobs):
    base = jobs.runs(kernel("A", 100))
    (info,) = base.rglob("info.json.0")
    info.write_text(info.read_text().replace('"1800"', '"1700"'))
    rules = {"mine": {"when": "true", "saving_us": "duration_us"}}
    result = jobs.check(rules, kernel("A", 900, aiv=SCALAR), base)
    assert (known(result), result.verdict) == ({"A": True}, "incomplete")


@pytest.mark.parametrize(("step", "is_known"), [(1, True), (2, False)])
def test_long_waits_in_the_first_of_several_steps_are_start_up(jobs, step, is_known):
    calm = in_steps(kernel("A", 100, 4), 2)
    waits = [row | {"gap_us": 20_000} if row["Step Id"] == step else row for row in calm]
    assert known(jobs.check(device("idle_us > 1000"), waits, calm)) == {"device": is_known}


def test_a_ratio_may_move_by_just_as_much_as_the_kernels_noise(jobs):
    base, new = (kernel("A", 100, aiv=HEALTHY | {"mte2": ratio}) for ratio in (0.5, 0.75))
    params = {"regression": {"min_slowdown": 0.25}}
    result = jobs.check({"mine": {"when": "mte2_ratio > 0.6"}}, new, base, params=params)
    assert known(result) == {"A": True}


def test_a_kernel_that_gained_its_type_keeps_its_findings(jobs):
    """It is slower, so only the baseline's finding under its old name makes it known."""
    base = [task("x_Gelu_1", 100, **{"OP Type": "N/A", "Task Type": "N/A"})]
    assert known(jobs.check({"mine": {"when": "true"}}, kernel("Gelu", 200), base)) == {
        "Gelu": True
    }


def test_a_kernel_with_several_block_counts_runs_differently_when_the_largest_moves(jobs):
    def rows(us, **counts):
        return [row for op, own in counts.items() for n in own for row in kernel(op, us, blocks=n)]

    base, new = rows(100, A=(8, 40), B=(8, 40)), rows(101, A=(16, 40), B=(8, 32))
    result = jobs.check({"mine": {"when": "duration_us > 100"}}, new, base)
    assert known(result) == {"A": True, "B": False}


@pytest.mark.parametrize(("us", "count"), [(102, 0), (51, 1)])
def test_a_blocks_finding_is_fixed_only_if_its_kernel_got_faster(jobs, us, count):
    rules = {"mine": {"scope": "core", "when": "vec_ratio > 0.85"}}
    assert len(jobs.check(rules, op_run(jobs, us, 80), op_run(jobs, 102, 90)).fixed) == count


def on_vector(when, severity, saving_us):
    return {"when": when, "part": "vector", "severity": severity, "saving_us": str(saving_us)}


BEFORE, AFTER = "duration_us == 100", "duration_us != 100"


def slower_kernel(jobs, rules):
    return jobs.check(rules, kernel("A", 200, aiv=SCALAR), kernel("A", 100))


@pytest.mark.parametrize(
    ("severity", "saving_us", "is_known"),
    [("medium", 50, True), ("medium", 51, False), ("high", 40, False), ("low", 1, True)],
)
def test_a_finding_may_take_over_the_worst_that_its_part_lost(jobs, severity, saving_us, is_known):
    """The part had a medium finding and one of 40 us, which may grow by a quarter."""
    rules = {
        "graver": on_vector(BEFORE, "medium", 10),
        "costlier": on_vector(BEFORE, "low", 40),
        "now": on_vector(AFTER, severity, saving_us),
    }
    assert known(slower_kernel(jobs, rules)) == {"A": is_known}


def test_a_finding_that_is_still_there_or_on_another_part_makes_no_other_known(jobs):
    for earlier in (
        on_vector("true", "high", 40),
        on_vector(BEFORE, "high", 40) | {"part": "cube"},
    ):
        result = slower_kernel(jobs, {"earlier": earlier, "now": on_vector(AFTER, "low", 1)})
        assert [one.known for one in result.findings if one.rule == "now"] == [False]


@pytest.mark.parametrize(
    ("when", "severity", "saving_us", "is_fixed"),
    [
        (AFTER, "high", 1, False),
        (AFTER, "medium", 32, True),
        (AFTER, "medium", 33, False),
        ("true", "low", 33, True),
        ("true", "medium", 33, False),
    ],
    ids=["as severe", "a fifth cheaper", "about as costly", "an old remark", "an old finding"],
)
def test_a_finding_is_not_fixed_while_its_part_has_one_as_bad(
    jobs, when, severity, saving_us, is_fixed
):
    rules = {"was": on_vector(BEFORE, "high", 40), "now": on_vector(when, severity, saving_us)}
    result = jobs.check(rules, kernel("A", 50, aiv=SCALAR), kernel("A", 100))
    assert fixed(result) == ([("was", "A", "high")] if is_fixed else [])


@pytest.mark.parametrize(("gap_us", "is_known"), [(100, True), (200, False)])
def test_idle_time_is_compared_at_the_same_number_of_steps(jobs, gap_us, is_known):
    base, new = (
        in_steps(kernel("A", 100, 10, gap_us=us), steps) for us, steps in ((100, 3), (gap_us, 9))
    )
    assert known(jobs.check(device("idle_us > 5000"), new, base)) == {"device": is_known}


SLOWER = [advisor.Waiver("regression", "More exact", "Waived")]


def with_waiver(jobs, rules, new, base, waivers=SLOWER):
    result = jobs.check(rules, new, base, waivers=waivers, select=[*rules, "regression"])
    return {(f.rule, f.subject): f.known for f in result.findings if f.rule != "regression"}


def test_an_accepted_slowdown_keeps_known_only_the_problems_that_its_kernel_had(jobs):
    costly = {"when": "true", "saving_us": "duration_us"}
    rules = {
        "old": costly,
        "new": costly | {"when": "duration_us > 100"},
        "remark": costly | {"severity": "'high' if duration_us > 100 else 'info'"},
    }
    base, new = (kernel("Waived", us) + kernel("Other", us) for us in (100, 300))
    found = with_waiver(jobs, rules, new, base)
    assert [key for key, is_known in found.items() if is_known] == [("old", "Waived")]


@pytest.mark.parametrize(
    "waiver",
    [
        advisor.Waiver("regression", "Too old", "Waived", date(2020, 1, 31)),
        advisor.Waiver("other", "Of another rule", "Waived"),
    ],
)
def test_only_a_waiver_of_regressions_that_holds_accepts_a_slowdown(jobs, waiver):
    rules = {"old": {"when": "true", "saving_us": "duration_us"}, "other": {"when": "false"}}
    found = with_waiver(jobs, rules, kernel("Waived", 300), kernel("Waived", 100), [waiver])
    assert found == {("old", "Waived"): False}


def test_an_accepted_slowdown_keeps_the_findings_on_its_blocks_known(jobs):
    rules = {"mine": {"scope": "core", "when": "true", "saving_us": "core_time_us"}}

    def launch(us):
        blocks = [block(number, "vector0", us, vec=0.9 * us) for number in range(2)]
        return write_launch(jobs.folder(), blocks, us + 2, name="Waived")

    assert with_waiver(jobs, rules, launch(300), launch(100)) == {("mine", "Waived"): True}
    assert with_waiver(jobs, rules, launch(300), launch(100), []) == {("mine", "Waived"): False}


@pytest.mark.parametrize(("calls", "is_known"), [(15, True), (16, False)])
def test_a_family_is_compared_at_the_length_of_the_candidate(jobs, calls, is_known):
    """Three times as long, the baseline would have 12 casts, and a quarter more is 15."""
    base = kernel("Cast", 100, 4) + kernel("Rest", 960, 10)
    new = kernel("Cast", 100, calls) + kernel("Rest", 960, 30)
    new = [row | {"Step Id": step + 1} for step in range(3) for row in new[step::3]]
    assert list(known(jobs.check(casts(1400), new, in_steps(base, 1))).values()) == [is_known]
