"""The cause that a note gives for each file or folder that should have held launches."""

import gzip

import pytest

import advisor
from tests.jobs import noted
from tests.readers.saved import MATMUL, NAME, as_text, cells, save
from tests.support import check, write_prof, write_table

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
        "words.zip": "named like an archive, but is none",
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
