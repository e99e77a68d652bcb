"""When a finding that is gone excuses another, and when it counts as fixed."""

import pytest

import advisor
from tests.baseline.launches import SCALAR, in_steps, kernel, series
from tests.gate.test_known_findings import AFTER, BEFORE, fixed, on_vector, op_run, with_waiver
from tests.readers.op_runs import block, write_launch

WAS, NOW = "vec_ratio > 0.5", "vec_ratio < 0.5"


def is_known(result, rule="now"):
    (found,) = (one for one in result.findings if one.rule == rule)
    return found.known


def test_the_gravest_of_the_findings_that_are_gone_may_be_replaced(jobs):
    rules = {"mild": {"when": WAS, "severity": "low"}, "grave": {"when": WAS}, "now": {"when": NOW}}
    assert is_known(jobs.check(rules, kernel("A", 100, aiv=SCALAR), kernel("A", 100)))


@pytest.mark.parametrize("graver", ["on-kernel", "on-blocks"])
def test_the_gravest_counts_whether_it_was_on_the_kernel_or_on_its_blocks(jobs, graver):
    rules = {
        "on-kernel": {"when": WAS, "severity": "low"},
        "on-blocks": {"scope": "core", "when": WAS, "severity": "low"},
        "also-on-blocks": {"scope": "core", "when": WAS, "severity": "low"},
        "now": {"when": NOW},
    }
    rules[graver]["severity"] = "high"
    assert is_known(jobs.check(rules, op_run(jobs, 102, 20), op_run(jobs, 102, 90)))


def test_a_finding_that_could_not_be_checked_again_excuses_nothing(jobs):
    """Only the mild one was checked and is gone."""
    rules = {
        "mild": {"when": WAS, "severity": "low"},
        "unchecked": {"when": "input_formats == 'ND'"},
        "now": {"when": NOW},
    }
    new = kernel("A", 100, aiv=SCALAR, **{"Input Formats": "N/A"})
    assert not is_known(jobs.check(rules, new, kernel("A", 100)))


def test_a_finding_on_blocks_that_were_not_captured_again_excuses_nothing(jobs):
    rules = {"was": {"scope": "core", "when": "true"}, "now": {"when": NOW}}
    new = kernel("Add", 102, aiv=SCALAR, inputs=None)
    assert not is_known(jobs.check(rules, new, op_run(jobs, 102, 90)))


def test_a_finding_on_another_chip_passes_to_no_other_rule(jobs):
    base = jobs.runs(kernel("A", 100))
    (info,) = base.rglob("info.json.0")
    info.write_text(info.read_text().replace('"1800"', '"1700"'))
    rules = {"was": on_vector(BEFORE, "high", 40), "now": on_vector(AFTER, "low", 1)}
    assert not is_known(jobs.check(rules, kernel("A", 200, aiv=SCALAR), base))


@pytest.mark.parametrize(("saving_us", "count"), [(0, 1), (0.5, 0)])
def test_a_milder_finding_keeps_a_part_unfixed_only_if_that_had_a_cost(jobs, saving_us, count):
    rules = {"was": on_vector(BEFORE, "high", saving_us), "now": on_vector(AFTER, "low", 1)}
    assert len(jobs.check(rules, kernel("A", 50, aiv=SCALAR), kernel("A", 100)).fixed) == count


def test_the_shapes_of_a_finding_cost_together_when_another_rule_takes_it_over(jobs):
    """Twice 40 us may grow to 100."""

    def known_at(saving_us):
        rules = {"was": on_vector(BEFORE, "high", 40), "now": on_vector(AFTER, "high", saving_us)}
        base, new = (kernel("A", us) + kernel("A", us, inputs="8") for us in (100, 200))
        return is_known(jobs.check(rules, new, base))

    assert (known_at(50), known_at(51)) == (True, False)


def test_nothing_is_fixed_on_a_kernel_that_is_too_unsteady_to_tell(jobs):
    new = series("A", [80] * 5 + [100] * 6 + [120] * 5, aiv=SCALAR)
    result = jobs.check({"was": {"when": WAS}}, new, kernel("A", 100, 16))
    assert (result.changes[0].status, fixed(result)) == ("inconclusive", [])


def test_the_lesser_side_of_a_mixed_kernel_does_not_make_it_run_differently(jobs):
    def mixed(us, transfers):
        cube = {"mac": 0.9, "scalar": 0.1, "mte2": 0.6}
        return kernel("A", us, aic=cube, aiv={"vec": 0.1, "scalar": 0.1, "mte2": transfers})

    rules = {"now": {"when": "duration_us > 100"}}
    assert is_known(jobs.check(rules, mixed(101, 0.4), mixed(100, 0.1)))


def test_a_slowdown_can_be_accepted_by_the_name_of_its_kernel(jobs):
    rules = {"old": {"when": "true", "saving_us": "duration_us"}}
    base, new = (kernel("A", us, **{"Op Name": "exact"}) for us in (100, 300))
    waivers = [advisor.Waiver("regression", "More exact", "exact")]
    assert with_waiver(jobs, rules, new, base, waivers) == {("old", "A"): True}


def test_an_accepted_slowdown_excuses_no_finding_on_a_shape_that_is_new(jobs):
    rules = {"old": {"when": "true", "saving_us": "duration_us"}}
    base = kernel("Waived", 100)
    new = kernel("Waived", 100) + kernel("Waived", 300, inputs="8")
    assert with_waiver(jobs, rules, new, base) == {("old", "Waived"): False}


@pytest.mark.parametrize(("cast_us", "count"), [(106, 1), (107, 0)])
def test_a_family_has_shrunk_at_the_length_of_the_baseline(jobs, cast_us, count):
    """Three casts a step where there were four of 100 us: 400 us are a quarter more than 320."""
    rest = kernel("Rest", 960, 10)
    base = in_steps(kernel("Cast", 100, 4) + rest, 1)
    new = in_steps(kernel("Cast", cast_us, 3) + rest, 3)
    rules = {"mine": {"scope": "family", "when": "family == 'cast' and calls == 4"}}
    assert len(jobs.check(rules, new, base).fixed) == count


def test_each_ranks_finding_is_known_by_its_own_ranks_cost(jobs):
    rules = {"now": {"when": "true", "saving_us": "duration_us"}}
    base = jobs.ranks(kernel("A", 1000), kernel("A", 100))
    assert is_known(jobs.check(rules, jobs.ranks(kernel("A", 1200), kernel("A", 120)), base))
    assert not is_known(jobs.check(rules, jobs.ranks(kernel("A", 100), kernel("A", 200)), base))


@pytest.mark.parametrize("had_part", [False, True])
@pytest.mark.parametrize("has_part", [False, True])
def test_a_finding_replaces_another_only_if_both_or_neither_have_a_part(jobs, had_part, has_part):
    rules = {
        "was": {"when": WAS, "part": "vector" if had_part else None},
        "now": {"when": NOW, "part": "cube" if has_part else None},
    }
    result = jobs.check(rules, kernel("A", 100, aiv=SCALAR), kernel("A", 100))
    assert is_known(result) == (had_part == has_part)


def test_a_devices_finding_replaces_none_of_the_kernel_with_its_row_number(jobs):
    rules = {"was": {"when": WAS}, "now": {"scope": "device", "when": "compute_time_us > 500"}}
    new = kernel("A", 100, aiv=SCALAR) + kernel("B", 900, aiv=SCALAR, inputs="8")
    assert not is_known(jobs.check(rules, new, kernel("A", 100)))


def test_a_finding_on_one_operators_blocks_excuses_none_on_another(jobs):
    rules = {"was": {"scope": "core", "when": WAS}, "now": {"when": NOW + " and operator == 'A'"}}

    def side(**vec):
        run = jobs.folder() / "OPPROF_20260101120000_A"
        for name, own in vec.items():
            write_launch(run / name / "0", [block(0, "vector0", 100, vec=own)], 102, name=name)
        return run

    assert not is_known(jobs.check(rules, side(A=20, B=20), side(A=50, B=90)))


def test_one_finding_is_known_by_its_kernel_and_another_by_its_cost(jobs):
    base, new = (kernel("Same", 100) + kernel("Slower", us) for us in (100, 120))
    result = jobs.check({"now": {"when": "true", "saving_us": "duration_us"}}, new, base)
    assert [one.known for one in result.findings] == [True, True]


def test_a_finding_on_a_device_excuses_none_on_a_kernel(jobs):
    rules = {"was": {"scope": "device", "when": "compute_time_us == 100"}, "now": {"when": NOW}}
    assert not is_known(jobs.check(rules, kernel("A", 101, aiv=SCALAR), kernel("A", 100)))


def test_what_a_part_cost_is_added_up_for_each_rule_apart(jobs):
    """Neither of the two findings that are gone cost more than 40 us."""
    rules = {name: on_vector(BEFORE, "high", 40) for name in ("was", "also")}
    rules["now"] = on_vector(AFTER, "high", 60)
    assert not is_known(jobs.check(rules, kernel("A", 200), kernel("A", 100)))


def test_a_remark_that_is_new_on_a_part_keeps_it_unfixed_by_its_cost(jobs):
    rules = {"was": on_vector(BEFORE, "high", 40), "now": on_vector(AFTER, "low", 33)}
    assert fixed(jobs.check(rules, kernel("A", 50, aiv=SCALAR), kernel("A", 100))) == []
