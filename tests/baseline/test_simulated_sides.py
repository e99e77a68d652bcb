"""What a comparison of two simulated runs says of their cores and of how they were timed."""

import shutil

import pytest

import advisor
from tests.jobs import noted
from tests.readers.op_runs import BUSY, write_launch
from tests.readers.simulated_runs import END, busy, write_core, write_run


def named(*numbers):
    return ", ".join(f"core{number}.veccore0" for number in numbers)


def absent(result):
    return [(args["cores"], hides) for args, hides in noted(result, "baseline-cores-absent")]


@pytest.mark.parametrize(
    ("working", "expected"), [(1, None), (4, named(1, 2, 3)), (5, named(1, 2, 3) + ", ...")]
)
def test_up_to_three_absent_cores_that_had_work_are_named(jobs, working, expected):
    base = write_run(jobs.folder(), working=working, cores=5)
    result = jobs.compare(base, write_run(jobs.folder()))
    assert absent(result) == ([(expected, "high")] if expected else [])


def launch_folder(run, kernel):
    """Only under this name are several kernels one run."""
    return run / "OPPROF_20260101120000_A" / kernel / "0/simulator"


def with_kernels(jobs, **cores):
    folder = jobs.folder()
    for kernel, numbers in cores.items():
        for number in numbers:
            write_core(launch_folder(folder, kernel), named(number), busy(), us=100)
    return folder


def test_a_core_is_absent_from_its_own_kernel_though_another_has_it(jobs):
    base, new = with_kernels(jobs, add=[0, 1], mul=[0, 1]), with_kernels(jobs, add=[0], mul=[0, 1])
    assert absent(jobs.compare(base, new)) == [(named(1), "high")]


@pytest.mark.parametrize(("kept", "expected"), [([0, 1], []), ([0], [(named(1), "high")])])
def test_the_cores_of_a_renamed_kernel_go_by_their_names(jobs, kept, expected):
    base, new = with_kernels(jobs, add=[0, 1]), with_kernels(jobs, plus=kept)
    assert absent(jobs.compare(base, new, matches={"add": "plus"})) == expected


def test_runs_with_and_without_a_trace_were_timed_otherwise(jobs):
    traced, untraced = (write_run(jobs.folder(), traced=flag) for flag in (True, False))
    result = jobs.compare(traced, untraced)
    ((args, hides),) = noted(result, "baseline-timed-otherwise")
    timed_by = result.workload.kernels["timed_by"].item()
    assert (args["new"], args["base"] != timed_by, hides) == (timed_by, True, "high")
    again = shutil.copytree(untraced, jobs.folder() / "again")
    assert not noted(jobs.compare(untraced, again), "baseline-timed-otherwise")


def test_measured_blocks_are_no_absent_cores(jobs):
    result = jobs.compare(
        write_launch(jobs.folder(), BUSY, name="kernel"), write_run(jobs.folder())
    )
    assert (absent(result), noted(result, "baseline-simulated")) == ([], [({}, "high")])


def untraced(jobs, traced=(), **times):
    """A run whose kernels each have an instruction for each of these times."""
    folder = jobs.folder()
    for kernel, each in times.items():
        rows = [*(("VADD", "VECTOR", 64, us) for us in each), END]
        us = 200 if kernel in traced else None
        write_core(launch_folder(folder, kernel), named(0), rows, us=us)
    return folder


@pytest.mark.parametrize(
    ("times", "misleads"),
    [((200, 200), False), ((100, 100, 9), False), ((100, 100, 11), True), ((100, 89), True)],
)
def test_a_lower_bound_misleads_once_one_kernels_work_moves_5_percent_more(jobs, times, misleads):
    base = untraced(jobs, add=[100], mul=[100, 100])
    result = jobs.compare(base, untraced(jobs, came=[9] * 9, add=[100], mul=times))
    assert noted(result, "baseline-lower-bounds") == ([({}, "high")] if misleads else [])


def test_a_traced_kernel_may_change_beside_one_that_has_only_a_lower_bound(jobs):
    base, new = (untraced(jobs, ["mul"], add=[100], mul=[50] * count) for count in (1, 3))
    assert jobs.compare(base, new).verdict == "pass"


def test_every_way_in_which_a_side_was_timed_is_named(jobs):
    base, new = (untraced(jobs, traced, add=[100], mul=[100]) for traced in (["mul"], []))
    assert noted(jobs.compare(base, new), "baseline-timed-otherwise") == [
        ({"base": "instructions, trace", "new": "instructions"}, "high")
    ]


def test_a_budget_names_the_kernels_that_have_only_a_lower_bound(jobs):
    run, budgets = untraced(jobs, ["mul"], add=[100], mul=[100]), [advisor.Budget("calls < 9")]
    result = advisor.check(run, select=["budget"], budgets=budgets)
    assert noted(result, "budget-lower-bound") == [({"operators": "add"}, "high")]
