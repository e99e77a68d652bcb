"""The cause that a note gives for each file or folder that should have held launches."""

import gzip
import os
import shutil
from pathlib import Path

import pytest

import advisor
from tests.jobs import noted
from tests.readers.saved import MATMUL, NAME, as_text, cells, save
from tests.readers.simulated_runs import write_run
from tests.support import FIRST_START_NS, check, run, task, write_prof, write_table

GOOD = [MATMUL] * 4
OUTPUT = "mindstudio_profiler_output"
STATISTIC = "op_statistic_20260101120000.csv"
COUNTS = [["OP Type", "Count"], ["MatMul", 5]]


def judged(folder):
    return advisor.check(folder, select=["scalar-loop"], fail_on="high")


def causes(folder):
    notes = (note for note in judged(folder).notes if note.hides)
    return {note.profile.rpartition("/")[2]: note.text() for note in notes}


def test_a_lost_rank_is_an_empty_folder_or_a_link_that_leads_away(tmp_path):
    given = tmp_path / "given"
    write_prof(given / "rank_0", GOOD)
    (given / "rank_1").mkdir()
    (tmp_path / "away").mkdir()
    (given / "rank_2").symlink_to(tmp_path / "away")
    said = causes(given)
    assert list(said) == ["rank_1", "rank_2"]
    assert "holds no op_summary" in said["rank_1"]
    assert "is a link that leads outside" in said["rank_2"]


def test_each_damaged_file_has_its_own_cause(tmp_path):
    write_table(tmp_path / "add.csv", GOOD)
    (tmp_path / "binary.csv").write_bytes(b"step,loss\n1,\0\n")
    (tmp_path / "cut.csv").write_text("step,lo")
    (tmp_path / "number.csv").write_text("42")
    (tmp_path / "words.zip").write_text("plain words\n")
    (tmp_path / "void.zip").touch()
    expected = {
        "binary.csv": "holds no text",
        "cut.csv": "cut off before its first row",
        "words.zip": "named like an archive, but is not one",
        "void.zip": "is empty",
    }
    said = causes(tmp_path)
    assert said.keys() == expected.keys()
    assert [name for name, words in expected.items() if words not in said[name]] == []


@pytest.mark.parametrize(
    ("name", "rows", "verdict"),
    [
        (STATISTIC, COUNTS, "incomplete"),
        (STATISTIC, [["Step", "Loss"], [1, 2]], "pass"),
        ("api_statistic_20260101120000.csv", COUNTS, "pass"),
    ],
    ids=["counts", "a user's own table", "another companion"],
)
def test_only_a_count_of_launches_misses_its_table(tmp_path, name, rows, verdict):
    write_prof(tmp_path / "PROF_1", GOOD)
    save(tmp_path / "elsewhere" / name, rows)
    assert judged(tmp_path).verdict == verdict


def test_a_count_that_copies_one_of_several_in_use_misses_nothing(tmp_path):
    output = write_prof(tmp_path / "PROF_1", GOOD) / OUTPUT
    save(output / "task_time_20260101120000.csv", [["kernel_name", "kernel_type"], ["k", "AIVEC"]])
    for folder in (output, tmp_path / "copy"):
        save(folder / STATISTIC, [COUNTS[0], ["MatMul", 4]])
    assert judged(tmp_path).verdict == "pass"


def missed(folder):
    return [
        (args["read"], args["counted"]) for args, _ in noted(judged(folder), "launches-missing")
    ]


def test_a_launch_without_a_task_type_is_a_kernel(tmp_path):
    rows = [*GOOD, MATMUL | {"Task Type": "N/A", "OP Type": "Other"}]
    save(write_prof(tmp_path / "PROF_1", rows) / OUTPUT / STATISTIC, COUNTS)
    assert missed(tmp_path) == []


def test_a_loose_table_has_the_nearest_count_and_not_that_of_another_export(tmp_path):
    write_table(tmp_path / NAME, GOOD)
    save(tmp_path / "op_statistic_20260101120001.csv", COUNTS)
    save(tmp_path / "op_statistic_20260101130000.csv", [COUNTS[0], ["MatMul", 9]])
    assert missed(tmp_path) == [(4, 5)]


def test_two_devices_of_which_one_has_no_launches_are_missed_without_a_count(tmp_path):
    for device in (1, 0):
        write_prof(tmp_path / "PROF_1", GOOD, device=device)
    assert noted(judged(tmp_path), "devices-missing") == [({"read": 1, "count": 2}, "high")]


def test_a_broken_archive_among_compressed_tables_is_the_one_named(tmp_path):
    packed = gzip.compress(as_text(cells(tmp_path, GOOD)).encode())
    write_prof(tmp_path / "given" / "PROF_1", GOOD)
    (tmp_path / "given" / "a.csv.gz").write_bytes(packed)
    (tmp_path / "given" / "b.csv.gz").write_bytes(packed[:-20])
    assert "b.csv.gz" in causes(tmp_path / "given")


def test_the_raw_data_of_an_exported_capture_is_listed_as_one_companion(tmp_path):
    raw = write_prof(tmp_path / "PROF_1", GOOD) / "device_0" / "data"
    raw.mkdir()
    (raw / "stars_soc.data.0.slice_0").write_bytes(bytes(64))
    report = check(tmp_path, "--fail-on", "high", "--select", "scalar-loop")
    listed = [name for name in report["files"]["companion"]["names"] if "data" in name.split("/")]
    assert ([name.partition("PROF_1/")[2] for name in listed], report["verdict"]) == (
        ["device_0/data/"],
        "pass",
    )


def test_a_folder_or_file_that_may_not_be_read_is_named_with_the_reason(tmp_path, monkeypatch):
    def refusing(function):
        def guarded(path, *args, **more):
            if "locked" in str(path):
                raise PermissionError(13, "Permission denied")
            return function(path, *args, **more)

        return guarded

    write_table(tmp_path / "add.csv", GOOD)
    write_table(tmp_path / "locked.csv", GOOD)
    (tmp_path / "locked").mkdir()
    monkeypatch.setattr(os, "scandir", refusing(os.scandir))
    monkeypatch.setattr(Path, "open", refusing(Path.open))
    said = causes(tmp_path)
    assert said.keys() == {"locked", "locked.csv"}
    assert "cannot be listed (Permission denied)" in said["locked"]
    assert "cannot be read (Permission denied)" in said["locked.csv"]


def test_a_simulated_cores_empty_folder_is_missed_unless_it_is_in_a_dump(tmp_path):
    write_run(tmp_path)
    for number, place in enumerate(["simulator", "dump", "dump/a", "dump/b/c"], 1):
        (tmp_path / place / f"core{number}.cubecore0").mkdir(parents=True)
    said = causes(tmp_path)
    assert said.keys() - {tmp_path.name} == {"core1.cubecore0", "core4.cubecore0"}
    assert "is the folder of a simulated core" in said["core1.cubecore0"]


def test_an_empty_case_is_missed_within_an_archive_too(tmp_path):
    for operator in ("add", "mul"):
        write_prof(tmp_path / "suite" / operator / "small" / "PROF_1", GOOD)
    (tmp_path / "suite" / "div" / "small").mkdir(parents=True)
    (tmp_path / "given").mkdir()
    shutil.make_archive(tmp_path / "given" / "suite", "tar", tmp_path / "suite")
    result = advisor.check(tmp_path / "given", select=["scalar-loop"], suite=True)
    assert [one.name for one in result.cases if one.status == "unreadable"] == ["suite/div/small"]


def test_a_compressed_table_of_another_run_does_not_replace_a_captures_own(tmp_path):
    capture = write_prof(tmp_path / "PROF_1", GOOD, rank=3)
    (capture / "add.csv.gz").write_bytes(
        gzip.compress(as_text(cells(tmp_path, [task("Add", 9)] * 3)).encode())
    )
    assert {one.tasks: one.facts.rank for one in judged(capture).profiles} == {4: 3, 3: None}


def test_a_loose_table_does_not_stand_in_for_a_captures_lost_one(tmp_path):
    capture = write_prof(tmp_path / "PROF_1", GOOD)
    (capture / OUTPUT / NAME).write_text("")
    write_table(capture / "add.csv", GOOD)
    assert judged(tmp_path).verdict == "incomplete"


def test_only_the_part_of_a_capture_that_was_given_is_searched(tmp_path):
    capture = write_prof(tmp_path / "PROF_1", GOOD)
    write_table(capture / "other" / "add.csv", [MATMUL | {"Op Name": "other"}])
    assert [one.tasks for one in judged(capture / OUTPUT).profiles] == [4]


@pytest.mark.parametrize(("depth", "refused"), [(32, False), (33, True)])
def test_the_folders_within_a_given_part_are_searched_32_deep(tmp_path, depth, refused):
    output = write_prof(tmp_path / "PROF_1", GOOD) / OUTPUT
    output.joinpath(*"d" * depth).mkdir(parents=True)
    assert (
        "more than 32 deep" in run("check", output, "--select", "scalar-loop").stderr
    ) == refused


def test_a_count_beside_an_unreadable_capture_is_not_missed_again(tmp_path):
    write_prof(tmp_path / "PROF_1", GOOD)
    (write_prof(tmp_path / "lost" / "PROF_2", GOOD) / OUTPUT / NAME).write_text("")
    save(tmp_path / "lost" / STATISTIC, COUNTS)
    assert list(causes(tmp_path)) == ["PROF_2"]


def test_a_trace_outside_the_simulators_folders_is_no_companion(tmp_path):
    write_table(tmp_path / "add.csv", GOOD)
    for place in ("simulator", "simulator/a", "simulator/a/b"):
        (tmp_path / place).mkdir()
        (tmp_path / place / "trace.json").write_text("{}")
    files = check(tmp_path, "--select", "scalar-loop")["files"]
    assert [name.partition("/")[2] for name in files["other"]["names"]] == [
        "simulator/a/b/trace.json"
    ]


def test_a_renamed_table_takes_no_count_that_may_be_another_exports(tmp_path):
    write_table(tmp_path / "add.csv", GOOD)
    (tmp_path / NAME).touch()
    save(tmp_path / STATISTIC, COUNTS)
    assert missed(tmp_path) == []


def test_a_count_belongs_to_the_export_that_is_nearest_to_it(tmp_path):
    """The newer export is read, and has no count of its own."""
    write_table(tmp_path / NAME, GOOD + GOOD)
    save(tmp_path / STATISTIC, [COUNTS[0], ["MatMul", 8]])
    write_table(tmp_path / "op_summary_20260101130000.csv", GOOD, FIRST_START_NS + 10**12)
    assert missed(tmp_path) == []
