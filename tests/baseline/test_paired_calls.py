"""What --match takes for one call, and which shapes it takes for the same."""

import pytest

from tests.baseline.launches import SCALAR, kernel
from tests.jobs import changes, noted

SAME = kernel("Same", 100, 10, inputs="4")
TO_MINE = {"Lib*": "mine"}


def library(first="3", second="8,8", **more):
    return kernel("LibA", 80, 10, inputs=first, **more) + kernel("LibB", 120, 10, inputs=second)


def joined(result):
    """The baseline's kernels that were taken for one call, with its time."""
    return [(c.paired_with, c.base_us) for c in result.changes if "+" in (c.paired_with or "")]


@pytest.mark.parametrize(
    ("first", "second", "mine"),
    [("3", "8,8;8", "8,8;64"), ("3", "8,8", None), (None, None, "8,8")],
    ids=["the same first input", "no shapes now", "no shapes before"],
)
def test_one_call_starts_from_the_same_input_where_both_record_it(jobs, first, second, mine):
    new = SAME + kernel("mine", 200, 10, inputs=mine)
    result = jobs.compare(SAME + library(first, second), new, matches=TO_MINE)
    assert changes(result, "paired_with", "base_us", "base_calls", "status") == {
        "mine": ("LibA + LibB", 200, 10, "unchanged"),
        "Same": (None, 100, 10, "unchanged"),
    }


@pytest.mark.parametrize(
    ("base", "new"),
    [
        (library(), kernel("mine", 100, 10, inputs="8,8") + kernel("mine2", 100, 10, inputs="3")),
        (library() + kernel("LibB", 50, 10, inputs="5"), kernel("mine", 250, 10, inputs="8,8")),
    ],
    ids=["several on both sides", "an operator with two shapes"],
)
def test_other_kernels_are_no_one_call(jobs, base, new):
    assert joined(jobs.compare(base, new, matches={"Lib*": "mine*"})) == []


def test_a_kernel_that_the_star_pairs_by_name_is_no_part_of_a_call(jobs):
    new = kernel("b_x", 100, 10) + kernel("b_y", 50, 10)
    result = jobs.compare(kernel("a_x", 100, 10), new, matches={"a_*": "b_*"})
    assert changes(result, "status") == {"b_x": ("unchanged",), "b_y": ("added",)}


def test_calls_are_counted_by_the_run_and_by_the_rank(jobs):
    mine = kernel("mine", 200, 10, inputs="8,8")
    twice = jobs.compare(jobs.runs(library(), library()), mine, matches=TO_MINE, runs="repeats")
    assert joined(twice) == [("LibA + LibB", 200)]
    base, new = jobs.ranks(library(), library()[10:]), jobs.ranks(mine, mine)
    result = jobs.compare(base, new, matches=TO_MINE)
    assert sorted((c.profile[-1], c.paired_with, c.base_us) for c in result.changes) == [
        ("0", "LibA + LibB", 200),
        ("1", "LibB", 120),
    ]


def test_the_pipe_that_moved_is_judged_over_all_kernels_of_the_call(jobs):
    """On the cores for 79 and 119 us, and then for 300. LibA hardly uses the Vector unit."""
    new = kernel("mine", 301, 10, inputs="8,8")
    (change,) = jobs.compare(library(aiv=SCALAR), new, matches=TO_MINE).changes
    moved_us = 0.9 * 300 - (0.01 * 79 + 0.9 * 119)
    assert (change.moved_pipe, change.moved_pipe_us) == ("vec", pytest.approx(moved_us))


def test_of_two_that_have_its_shapes_an_operator_takes_the_first(jobs):
    new = kernel("Qc", 100, 2) + kernel("Qb", 100) + kernel("Qa", 100, inputs="3")
    result = jobs.compare(kernel("P", 100), new, matches={"P": "Q?"})
    assert changes(result, "paired_with") == {"Qa": (None,), "Qb": ("P",), "Qc": (None,)}


def test_what_one_took_by_name_is_left_to_no_other_unless_it_was_named_in_full(jobs):
    base = kernel("a_x", 100, 4) + kernel("a_z", 300, 2)
    new = kernel("b_x", 100, 4) + kernel("b_y", 300, 2)
    result = jobs.compare(base, new, matches={"a_*": "b_*"})
    assert changes(result, "paired_with", "speedup") == {"b_x": ("a_x", 1), "b_y": ("a_z", 1)}
    merged = jobs.compare(base, kernel("a_x", 100, 6), matches={"a_?": "a_x"})
    assert changes(merged, "base_calls") == {"a_x": (6,)}


@pytest.mark.parametrize("flipped", [False, True])
def test_each_shape_loses_its_workspace_and_no_other_operator_does(jobs, flipped):
    def side(operator, workspace):
        own = (kernel(operator, us, 2, inputs=f"{us};8{workspace}") for us in (100, 200))
        return [row for rows in own for row in rows] + kernel("Other", 50, 2, inputs="100;8;64")

    ends = ("", ";64")[:: -1 if flipped else 1]
    result = jobs.compare(side("Lib", ends[0]), side("mine", ends[1]), matches={"Lib": "mine"})
    assert sorted((c.operator, c.shapes, c.base_us, c.new_us) for c in result.changes) == [
        ("Other", "100;8;64", 50, 50),
        ("mine", "100;8", 100, 100),
        ("mine", "200;8", 200, 200),
    ]


def test_an_operator_that_was_not_paired_keeps_all_of_its_inputs(jobs):
    base = kernel("Lib", 100) + kernel("Other", 50, inputs="8")
    new = kernel("mine", 100) + kernel("Other", 50, inputs="8;64")
    result = jobs.compare(base, new, matches={"Lib": "mine"})
    assert {c.shapes: c.status for c in result.changes if c.operator == "Other"} == {
        "8": "removed",
        "8;64": "added",
    }


def test_a_baseline_without_shapes_does_not_prevent_a_guess(jobs):
    result = jobs.compare(SAME + kernel("gelu_a", 200, inputs=None), SAME + kernel("gelu_b", 100))
    assert changes(result, "paired_with", "speedup")["gelu_b"] == ("gelu_a", 2)


def test_a_rename_is_suggested_where_nothing_else_is_in_common(jobs):
    result = jobs.compare(kernel("Alpha", 100), kernel("Omega", 100))
    assert noted(result, "baseline-renamed") == [({"old": "Alpha", "new": "Omega"}, None)]


def test_a_paired_operator_keeps_its_finding_under_new_shapes(jobs):
    rules = {"mine": {"when": "operator != 'Same'", "saving_us": "duration_us"}}
    base, new = kernel("Old", 100, inputs="8"), kernel("New", 100, inputs="16")
    result = jobs.check(rules, SAME + new, SAME + base, matches={"Old": "New"})
    assert ([one.known for one in result.findings], result.fixed) == ([True], ())


def test_only_what_the_glob_names_in_the_candidate_can_be_taken(jobs):
    """Another operator has its shapes. The kernels have names of their own."""
    base = kernel("Another", 9) + kernel("P", 100, **{"Op Name": "first"})
    new = kernel("Another", 9) + kernel("Q", 100, inputs="3", **{"Op Name": "second"})
    result = jobs.compare(base, new, matches={"P": "Q", "Another": "Absent"})
    assert sorted((c.operator, c.status, c.paired_with) for c in result.changes) == [
        ("Another", "unchanged", None),
        ("Q", "added", "P"),
        ("Q", "removed", "P"),
    ]
