"""The figures that a report shows for each change."""

import pytest

from tests.baseline.launches import HEALTHY, kernel
from tests.jobs import changes
from tests.support import task


def pipes(change):
    return {(one.pipe, one.side): (one.base_us, one.new_us) for one in change.pipes}


def test_times_are_given_to_the_nanosecond(jobs):
    """A launch is on its cores for 1 us less than it takes. 0.9 x 99.111 is 89.1999."""
    (change,) = jobs.compare(kernel("A", 100.111, 3), kernel("A", 300.346, 3)).changes
    assert (change.base_us, change.new_us, change.added_us) == (100.111, 300.346, 600.705)
    assert change.speedup == round(100.111 / 300.346, 6)
    assert (change.moved_pipe, change.moved_pipe_us) == ("vec", pytest.approx(180.2115, abs=6e-4))
    assert pipes(change)["vec", None] == (89.2, round(0.9 * 299.346, 3))


def test_a_pipe_is_shown_if_either_side_used_it_at_all(jobs):
    base, new = (kernel("A", 101, aiv=HEALTHY | {"mte3": ratio}) for ratio in (0, 0.005))
    (change,) = jobs.compare(base, new).changes
    assert pipes(change) == {
        ("vec", None): (90, 90),
        ("scalar", None): (10, 10),
        ("mte2", None): (50, 50),
        ("mte3", None): (0, 0.5),
    }


def test_a_mixed_kernel_shows_the_pipes_of_each_side(jobs):
    def rows(us):
        return [task("A", us, aic={"mac": 0.8, "scalar": 0.1}, aiv={"scalar": 0.3}, inputs="8")]

    (change,) = jobs.compare(rows(101), rows(201)).changes
    assert pipes(change) == {
        ("mac", "aic"): (80, 160),
        ("scalar", "aic"): (10, 20),
        ("scalar", "aiv"): (30, 60),
    }


def test_a_kernel_on_one_side_has_no_pipes_and_no_limit(jobs):
    same = kernel("Same", 100)
    result = jobs.compare(same + kernel("Cast", 9, inputs="1"), same + kernel("Came", 9))
    figures = changes(result, "base_calls", "new_calls", "detectable", "speedup", "pipes")
    assert (figures["Cast"], figures["Came"]) == ((1, *[None] * 3, ()), (None, 1, None, None, ()))


def test_a_change_of_over_five_percent_that_noise_explains_is_marked(jobs):
    """One launch of 100 us has a limit of 12%."""
    times = {"Same": 104, "Slower": 110, "Faster": 92, "Regressed": 120, "Improved": 50}
    base = [row for op in times for row in kernel(op, 100)]
    new = [row for op, us in times.items() for row in kernel(op, us)]
    marked = changes(jobs.compare(base, new), "within_noise")
    assert {op for op, (within,) in marked.items() if within} == {"Slower", "Faster"}


def test_the_total_is_given_to_the_nanosecond(jobs):
    total = jobs.compare(kernel("A", 1000.111), kernel("A", 2000.345)).total
    assert (total.base_us, total.new_us, total.noise_us) == (1000.111, 2000.345, 90.01)


def test_the_noise_of_the_total_is_its_kernels_in_quadrature_or_what_they_share(jobs):
    """One launch of 1 ms has a limit of 9%. A sum needs 3%, and short kernels drift by 8%."""

    def noise_us(count, us, calls=1):
        rows = [row for n in range(count) for row in kernel(f"Op{n}", us, calls)]
        return jobs.compare(rows, rows).total.noise_us

    assert noise_us(4, 1000) == 180
    assert noise_us(16, 1000) == 0.03 * 16_000
    assert noise_us(16, 5, 100) == 0.08 * 8000


def test_changes_come_with_the_largest_loss_first(jobs):
    base, new = ({"A": 300, "B": 100, "C": 100}, {"A": 100, "B": 200, "C": 400})
    sides = ([row for op, us in side.items() for row in kernel(op, us)] for side in (base, new))
    assert [one.operator for one in jobs.compare(*sides).changes] == ["C", "B", "A"]


def test_the_side_that_ends_sooner_is_busy_for_less(jobs):
    def rows(vector_us):
        mixed = task("A", 101, aic={"mac": 0.8, "scalar": 0.1}, aiv={"scalar": 0.5}, inputs="8")
        own = {"aiv_time(us)": vector_us, "aiv_scalar_time(us)": vector_us / 2}
        return [mixed | own | {"aiv_total_cycles": mixed["aiv_total_cycles"] * vector_us // 100}]

    (change,) = jobs.compare(rows(100), rows(40)).changes
    assert pipes(change)["scalar", "aiv"] == (50, 20)


def test_a_side_without_counters_has_unknown_pipes_and_not_idle_ones(jobs):
    (change,) = jobs.compare(kernel("A", 101, aiv=None), kernel("A", 101)).changes
    assert pipes(change)["vec", None] == (None, 90)


def test_a_move_of_under_half_a_nanosecond_is_no_negative_zero(jobs):
    base, new = (kernel("A", us, aiv={"vec": 0.2}) for us in (100.001, 100))
    (change,) = jobs.compare(base, new).changes
    assert (change.moved_pipe, str(change.moved_pipe_us)) == ("vec", "0.0")


def test_the_pipes_of_cores_that_did_not_run_were_idle(jobs):
    base, new = kernel("A", 101, aiv={"vec": 0.5}), kernel("A", 101, aiv=None, aic={"mac": 0.5})
    (change,) = jobs.compare(base, new).changes
    assert pipes(change) == {("vec", None): (50, 0), ("mac", None): (0, 50)}


def test_a_change_is_marked_only_between_the_least_slowdown_and_its_limit(jobs):
    """The least slowdown is a quarter, and one launch under 10 us has a limit of 45%."""
    base, new = (kernel("Least", a) + kernel("Limit", b) for a, b in ((4, 4), (5, 6)))
    result = jobs.compare(base, new, {"min_slowdown": 0.25})
    assert changes(result, "within_noise") == {"Least": (False,), "Limit": (False,)}
