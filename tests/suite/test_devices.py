"""Folders that ran side by side on several devices: the ranks of one job, or cases."""

import pytest

from tests.suite.library import capture, launches, verdicts
from tests.support import check, task

COLLECTIVE = [task("hcom_allReduce_", 50, **{"Task Type": "COMMUNICATION"})]


def cases(tmp_path, rows_by_folder, *options, minutes=(0, 0), devices=(0, 1)):
    for (name, rows), minute, device in zip(rows_by_folder.items(), minutes, devices, strict=True):
        capture(tmp_path / name, rows, minute, device=device)
    return list(verdicts(check(tmp_path, *options)))


ADD, MUL = launches("Add", 50), launches("Mul", 50)


@pytest.mark.parametrize(
    ("folders", "is_job"),
    [
        ({"npu0": ADD, "npu1": MUL}, True),
        ({"npu0": ADD, "mul": MUL}, False),
        ({"first": ADD + COLLECTIVE, "last": MUL + COLLECTIVE}, True),
        ({"first": ADD + COLLECTIVE, "last": MUL}, False),
    ],
    ids=["named as devices", "only one is", "all communicate", "only one does"],
)
def test_other_work_at_the_same_time_is_a_job_by_its_names_or_collectives(
    tmp_path, folders, is_job
):
    assert cases(tmp_path, folders) == ([] if is_job else sorted(folders))


@pytest.mark.parametrize("apart", [{"minutes": (0, 1)}, {"devices": (0, 0)}])
def test_a_job_runs_at_one_time_on_several_devices(tmp_path, apart):
    assert cases(tmp_path, {"npu0": ADD, "npu1": MUL}, **apart) == ["npu0", "npu1"]


def test_the_same_work_side_by_side_is_a_job_unless_a_suite_is_asked_for(tmp_path):
    assert cases(tmp_path, {"a": ADD, "b": ADD}, "--latest") == []
    assert len(check(tmp_path, "--latest")["profiles"]) == 2
    assert list(verdicts(check(tmp_path, "--suite"))) == ["a", "b"]


def test_one_folder_that_ran_later_makes_all_of_them_cases(tmp_path):
    folders = {"npu0": ADD, "npu1": MUL, "npu2": MUL}
    assert cases(tmp_path, folders, minutes=(0, 0, 1), devices=(0, 1, 2)) == list(folders)
