"""Captures of different length, with and without step marks."""

import json

import pytest

from tests.baseline.launches import in_steps, kernel
from tests.jobs import changes, losses, noted
from tests.support import run


def looped(calls):
    """Operators A, B, C and so on with these calls, of 100 us each."""
    return [row for op, n in zip("ABCDEFGH", calls, strict=False) for row in kernel(op, 100, n)]


def added(result):
    """The time that each operator gained or lost, where it did."""
    return {op: us for op, (us,) in changes(result, "added_us").items() if us}


@pytest.mark.parametrize(
    ("before", "after", "factor", "expected"),
    [
        ([4, 4, 4], [8, 8, 16], "2", {"C": 800}),
        # Of two middle values, the one nearer to 1.
        ([4, 4], [8, 16], "2", {"B": 800}),
        ([16, 16], [8, 4], "0.5", {"B": -400}),
        ([4, 4], [2, 8], None, {"A": -200, "B": 400}),
        # A quarter that kept their calls show that the length is the same. A fifth do not.
        ([2] * 4, [2, 4, 4, 4], None, {"B": 200, "C": 200, "D": 200}),
        ([2] * 5, [2, 4, 4, 4, 4], "2", {}),
        # A kernel has a say from a tenth of the most frequent one's calls.
        ([20, 2], [40, 2], None, {"A": 2000}),
        ([21, 2], [42, 2], "2", {}),
        ([1, 1, 1], [3, 3, 3], "3", {}),
        # An inferred length may be off by a quarter.
        ([10] * 5, [20, 20, 20, 25, 26], "2", {"E": 600}),
        # Set-up, which runs less often than the loop, does not grow with it, even when it is gone.
        ([40, 40, 1, 1, 1], [80, 80, 1, 0, 3], "2", {"D": -100, "E": 100}),
        ([4, 4, 4, 3], [8, 8, 0, 0], "2", {"C": -800, "D": -300}),
        ([8, 8, 7], [4, 4, 0], "0.5", {"C": -700}),
        # What runs more often than the longer loop is no set-up.
        ([4, 4, 4, 4, 7], [6, 6, 6, 6, 7], "1.5", {"E": -350}),
        # The same length: 5% more calls, or one more from eight up, are no change.
        ([40, 40, 40, 40], [40, 42, 43, 38], None, {"C": 300}),
        ([9, 8, 7, 8], [9, 9, 8, 10], None, {"C": 100, "D": 200}),
        ([40, 9, 8], [40, 8, 7], None, {"C": -100}),
    ],
)
def test_without_marks_the_calls_tell_the_length(jobs, before, after, factor, expected):
    result = jobs.compare(looped(before), looped(after))
    said = [args["factor"] for args, _ in noted(result, "baseline-other-length")]
    assert (said, added(result)) == ([factor] if factor else [], expected)


def in_step(rows, step):
    return [row | {"Step Id": step} for row in rows]


def test_with_marks_the_steps_tell_it_and_no_call_is_excused(jobs):
    base, new = in_steps(looped([5, 5]), 2), in_steps(looped([5, 6]), 3)
    result = jobs.compare(
        in_step(kernel("Init", 50), 1) + base, in_step(kernel("Init", 50), 1) + new
    )
    assert noted(result, "baseline-other-steps") == [({"base": 2, "new": 3}, None)]
    assert added(result) == {"B": 300}
    assert changes(result, "base_calls", "new_calls")["B"] == (10, 18)


@pytest.mark.parametrize(("calls", "expected"), [(1, {}), (2, {}), (3, {"Rare": 150})])
def test_less_than_one_call_is_no_change(jobs, calls, expected):
    """Once in two steps is one and a half times in three."""
    base = in_step(kernel("Rare", 100), 1) + in_steps(looped([4]), 2)
    new = in_step(kernel("Rare", 100, calls), 1) + in_steps(looped([4]), 3)
    assert added(jobs.compare(base, new)) == expected


@pytest.mark.parametrize(("before", "after"), [(1, 2), (2, 1)])
def test_a_single_step_is_a_step(jobs, before, after):
    result = jobs.compare(in_steps(looped([2]), before), in_steps(looped([2]), after))
    assert noted(result, "baseline-other-steps") == [({"base": before, "new": after}, None)]


@pytest.mark.parametrize("marked", [0, 1])
def test_marks_on_one_side_only_tell_nothing(jobs, marked):
    sides = [looped([2, 2]) * 2, looped([2, 2]) * 4]
    sides[marked] = in_steps(looped([2, 2]), 2 + 2 * marked)
    result = jobs.compare(*sides)
    assert (noted(result, "baseline-other-length"), added(result)) == (
        [({"factor": "2"}, None)],
        {},
    )


def test_the_ranks_of_a_job_get_one_note_and_each_its_own_length(jobs):
    step = looped([2, 2])
    base = jobs.ranks(*[in_steps(step, 2)] * 3)
    result = jobs.compare(base, jobs.ranks(*(in_steps(step, n) for n in (2, 3, 4))))
    (note,) = (note for note in result.notes if note.code == "baseline-other-steps")
    assert (note.args["new"], note.profile[-6:]) == (3, "PROF_1")
    assert {one.added_us for one in result.changes} == {0}


@pytest.mark.parametrize("marked", [False, True])
def test_repeats_are_compared_run_by_run(jobs, marked):
    """One more call in each of three runs: B's may be a lost row, and C's is not."""

    def runs(calls, count):
        return jobs.runs(*[in_steps(looped(calls), 1) if marked else looped(calls)] * count)

    result = jobs.compare(runs([4, 8, 2], 2), runs([4, 9, 3], 3), runs="repeats")
    assert added(result) == {"C": 300}
    assert changes(result, "base_calls", "new_calls") == {"A": (8, 12), "B": (16, 27), "C": (4, 9)}
    if marked:
        assert noted(result, "baseline-other-steps") == [({"base": 2, "new": 3}, None)]
    else:
        assert noted(result, "baseline-other-length") == [({"factor": "1.5"}, None)]


def early_file(jobs, rows):
    """A baseline file that does not say which steps are whole, as the first release wrote it."""
    file = jobs.folder() / "baseline.json"
    assert run("baseline", jobs.runs(rows), "-o", file).code == 0
    document = json.loads(file.read_text())
    for table in document["profiles"][0]["tables"].values():
        for name in {"partial_steps", "stray_calls"} & set(table["columns"]):
            position = table["columns"].index(name)
            for row in (table["columns"], *table["rows"]):
                del row[position]
    file.write_text(json.dumps(document))
    return file


STEP = looped([2, 1, 1, 1, 1])


def calls_of(result):
    return [calls for _, (calls,) in sorted(changes(result, "base_calls").items())]


@pytest.mark.parametrize(
    ("first", "steps", "last", "whole"),
    [
        ([], 1, [], 1),
        ([], 3, [], 3),
        ([], 1, STEP[:1], 1),
        ([], 3, STEP[:1], 3),
        ([], 3, STEP[:3], 3),
        (STEP[-1:], 3, STEP[:1], 3),
    ],
)
def test_an_early_files_calls_tell_its_partial_steps(jobs, first, steps, last, whole):
    file = early_file(jobs, in_step(first, 0) + in_steps(STEP, steps) + in_step(last, 9))
    result = jobs.compare(file, in_steps(STEP, 5))
    assert noted(result, "baseline-other-steps") == [({"base": whole, "new": 5}, None)]
    assert calls_of(result) == [2 * whole] + [whole] * 4


def test_an_early_files_strays_do_not_pay_for_added_calls(jobs):
    """Its third step holds both launches of A, which could pass for a third launch a step."""
    file = early_file(jobs, in_steps(STEP, 2) + in_step(STEP[:2], 3))
    result = jobs.compare(file, in_steps(STEP + kernel("New", 100), 2))
    assert (calls_of(result)[0], losses(result)) == (4, {"New": ("high", 200)})


def test_an_early_file_keeps_its_set_up_and_what_is_gone(jobs):
    set_up = in_step(kernel("Init", 10, 3), 1)
    file = early_file(
        jobs, set_up + in_steps(STEP + kernel("Old", 10, 3), 2) + in_step(STEP[:1], 3)
    )
    calls = changes(jobs.compare(file, set_up + in_steps(STEP, 4)), "base_calls")
    assert (calls["Init"], calls["Old"], calls["A"]) == ((3,), (6,), (4,))


def test_calls_that_all_grew_alike_since_an_early_file_are_no_partial_step(jobs):
    """Four calls in two steps would also be one whole step of the candidate's."""
    result = jobs.compare(
        early_file(jobs, in_steps(looped([2, 2]), 2)), in_steps(looped([4, 4]), 2)
    )
    assert added(result) == {"A": 400, "B": 400}


def test_an_early_file_of_as_many_steps_is_cut_like_the_candidate(jobs):
    def cut(calls):
        return in_steps(looped(calls), 2) + in_step(looped([1]), 3)

    result = jobs.compare(early_file(jobs, cut([3, 3, 3])), cut([4, 4, 4]))
    assert (noted(result, "baseline-other-steps"), added(result)) == ([], dict.fromkeys("ABC", 200))


@pytest.mark.parametrize(("calls", "whole_calls"), [(3, 2), (4, 4), (6, 4), (8, 6), (9, 6)])
def test_calls_of_an_early_file_that_the_candidate_lacks_may_be_strays(jobs, calls, whole_calls):
    """Two whole steps and a partial one, which holds at most a third of a kernel's calls.

    Calls beyond the candidate's 4, or those that two steps cannot share, are taken for strays.
    """
    rare = [in_step(kernel("Rare", 1), number % 2 + 1)[0] for number in range(calls)]
    rows = sorted(in_steps(STEP, 2) + rare, key=lambda row: row["Step Id"]) + in_step(STEP[:1], 3)
    result = jobs.compare(early_file(jobs, rows), in_steps(STEP + kernel("Rare", 1, 2), 2))
    assert changes(result, "base_calls")["Rare"] == (whole_calls,)


def test_a_rank_that_the_baseline_lacks_has_no_other_length(jobs):
    rows = in_steps(STEP, 2)
    result = jobs.compare(jobs.ranks(rows, rows), jobs.ranks(rows, rows, in_steps(STEP, 3)))
    assert not noted(result, "baseline-other-steps") + noted(result, "baseline-other-length")
