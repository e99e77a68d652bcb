import pytest

from tests.baseline.launches import HEALTHY, SCALAR, in_steps, kernel
from tests.support import check, findings, task


def known(report, rule):
    return [finding["known"] for finding in findings(report, rule)]


def fixed(report):
    return {(finding["rule"], finding["subject"]) for finding in report["fixed"]}


def test_a_known_finding_is_marked_and_does_not_fail(gate, prof):
    rows = kernel("Mine", 200, aiv=SCALAR)
    assert check(prof(rows), "--fail-on", "high")["exit"] == 1
    report = gate(rows, rows, fail_on="low")
    assert (report["verdict"], known(report, "scalar-loop")) == ("pass", [True])


def test_a_renamed_kernel_keeps_its_findings(gate):
    base, new = kernel("Old", 200, aiv=SCALAR), kernel("New", 200, aiv=SCALAR)
    report = gate(base, new, "--match", "Old=New")
    assert (report["verdict"], fixed(report)) == ("pass", set())


def test_a_kernel_that_turns_bad_is_new_even_at_the_same_time(gate):
    report = gate(kernel("Mine", 200), kernel("Mine", 200, aiv=SCALAR))
    assert (report["verdict"], known(report, "scalar-loop")) == ("fail", [False])


def test_another_shapes_finding_does_not_excuse_it(gate):
    flawed = kernel("Mine", 200, aiv=SCALAR, inputs="8")
    report = gate(flawed + kernel("Mine", 200), flawed + kernel("Mine", 200, aiv=SCALAR))
    assert known(report, "scalar-loop") == [False]


def test_nor_does_a_budget_that_it_broke_before(gate, tmp_path):
    config = tmp_path / "advisor.toml"
    config.write_text('[[budgets]]\nlimit = "duration_us <= 120"\n')
    report = gate(kernel("Mine", 200), kernel("Mine", 200, aiv=SCALAR), "--config", config)
    assert known(report, "scalar-loop") == [False]


def test_nor_does_another_finding_that_it_had_before(gate, bench):
    bench.rule("long", when="duration_us > 100", severity="high")
    base, new = kernel("Mine", 200), kernel("Mine", 200, aiv=SCALAR)
    report = gate(base, new, "--rules", bench.rules)
    assert (known(report, "long"), known(report, "scalar-loop")) == ([True], [False])


def test_a_much_slower_kernels_finding_is_worse(gate):
    report = gate(kernel("Mine", 200, aiv=SCALAR), kernel("Mine", 600, aiv=SCALAR))
    assert known(report, "scalar-loop") == [False]


def test_a_replacements_finding_is_new(gate):
    rest = kernel("Rest", 300)
    report = gate(rest + kernel("Old", 200), rest + kernel("New", 200, aiv=SCALAR))
    assert (report["verdict"], known(report, "scalar-loop")) == ("fail", [False])


def test_a_faster_kernel_does_not_fail_for_what_is_left(gate):
    report = gate(kernel("Mine", 900), kernel("Mine", 200, aiv=SCALAR))
    assert (report["verdict"], known(report, "scalar-loop")) == ("pass", [True])


def test_a_share_that_rose_because_others_got_faster_is_not_worse(gate):
    mine = kernel("Mine", 200, aiv=SCALAR)
    report = gate(mine + kernel("Rest", 9000), mine + kernel("Rest", 300), fail_on="low")
    assert [found["severity"] for found in findings(report, "scalar-loop")] == ["high"]
    assert report["verdict"] == "pass"


def test_a_wobble_across_a_threshold_is_neither_new_nor_fixed(gate):
    under, over = (kernel("Mine", 200, aiv=HEALTHY | {"vec": 0.5, "mte2": r}) for r in (0.49, 0.51))
    report = gate(under, over, fail_on="low")
    assert (report["verdict"], known(report, "memory-bound")) == ("pass", [True])
    assert fixed(gate(over, under)) == set()


def test_fixed_findings_are_listed(gate):
    report = gate(kernel("Mine", 900, aiv=SCALAR), kernel("Mine", 200))
    assert ("scalar-loop", "Mine") in fixed(report)


def test_what_could_not_be_checked_is_not_fixed(gate):
    report = gate(kernel("Mine", 900, aiv=SCALAR), [task("Mine", 200, inputs="1024,1024")])
    assert ("scalar-loop", "Mine") not in fixed(report)


def test_a_budget_is_never_known(gate, tmp_path):
    config = tmp_path / "advisor.toml"
    config.write_text('[[budgets]]\noperator = "Mine"\nlimit = "duration_us <= 120"\n')
    assert gate(kernel("Mine", 200), kernel("Mine", 200), "--config", config)["verdict"] == "fail"


def test_a_finding_that_gave_way_to_a_slowdown_is_not_fixed(gate):
    report = gate(kernel("Mine", 200, aiv=SCALAR), kernel("Mine", 900))
    assert (report["verdict"], fixed(report)) == ("fail", set())


def test_a_small_new_shape_does_not_turn_a_known_finding_new(gate):
    """Its finding became graver only because the rest got faster."""
    mine, small = kernel("Mine", 200, aiv=SCALAR), kernel("Mine", 25, aiv=SCALAR, inputs="8")
    report = gate(mine + kernel("Rest", 9000), mine + small + kernel("Rest", 300))
    assert (report["verdict"], known(report, "scalar-loop")) == ("pass", [True])


def waiting(gap_us, stall_us=None):
    step = kernel("Mine", 100, gap_us=gap_us) + kernel("Rest", 100, gap_us=gap_us)
    rows = in_steps(step * 10, 5)
    if stall_us:
        rows[51] = rows[51] | {"gap_us": stall_us}
    return rows


@pytest.mark.parametrize(
    ("base", "new", "is_known"),
    [
        (waiting(300), waiting(420), True),
        (waiting(10), waiting(10, stall_us=500_000), True),
        (waiting(300), waiting(900), False),
        (waiting(10), waiting(300), False),
    ],
    ids=["a busier host", "one stall", "three times the wait", "new waits"],
)
def test_idle_time_counts_only_once_it_is_beyond_chance(gate, base, new, is_known):
    report = gate(base, new, fail_on="low")
    assert known(report, "host-bound") == [is_known]
    assert report["verdict"] == ("pass" if is_known else "fail")


def test_idle_time_is_fixed_only_once_it_is_beyond_chance(gate):
    assert fixed(gate(waiting(10, stall_us=500_000), waiting(10))) == set()
    assert ("host-bound", "device") in fixed(gate(waiting(300), waiting(10)))


def test_a_family_counts_when_kernels_join_it_but_not_when_they_wobble(gate, tmp_path):
    rule = "{id: casts, scope: family, title: T, message: M, severity: high, when: %s}"
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/casts.yaml").write_text(rule % "family == 'cast' and total_us > 6")
    options = "--rules", tmp_path / "rules", "--select", "casts"
    base = kernel("Rest", 900) + kernel("Cast", 5)
    assert known(gate(base, kernel("Rest", 900) + kernel("Cast", 7), *options), "casts") == [True]
    assert known(gate(base, base + kernel("Cast", 5, inputs="8"), *options), "casts") == [False]


@pytest.mark.parametrize(("high_share", "is_known"), [(0.05, False), (0.5, True)])
def test_a_device_got_worse_by_the_users_own_measure(gate, tmp_path, high_share, is_known):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/long.yaml").write_text(
        "{id: long, scope: device, title: T, message: M, severity: high, when: total_us > 1100}"
    )
    config = tmp_path / "advisor.toml"
    config.write_text(f"[rules.regression.params]\nhigh_share = {high_share}\n")
    options = "--config", config, "--rules", tmp_path / "rules", "--select", "long"
    report = gate(kernel("Mine", 100, 10), kernel("Mine", 120, 10), *options)
    assert known(report, "long") == [is_known]
