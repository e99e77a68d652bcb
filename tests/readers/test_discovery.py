"""Every capture under a path is found, and each launch counts once."""

import io
import json
import os
import shutil
import sys
import threading

import pytest

from tests.readers.saved import (
    MATMUL,
    NAME,
    ROWS,
    cells,
    changed,
    refusal,
    rows_of,
    save,
    save_workbook,
    task_counts,
)
from tests.support import (
    FIRST_START_NS,
    check,
    corpus_path,
    needs_corpus,
    run,
    write_prof,
    write_table,
)

OUTPUT = "mindstudio_profiler_output"
LATER = FIRST_START_NS + 10**12


@pytest.fixture
def prof(tmp_path):
    return write_prof(tmp_path / "PROF_1", ROWS)


def labels(report):
    return [profile["path"] for profile in report["profiles"]]


@pytest.mark.parametrize("inner", ["..", ".", OUTPUT, "device_0", f"{OUTPUT}/{NAME}"])
def test_any_path_into_a_capture_finds_its_table_and_its_chip(prof, inner):
    info = prof / "device_0" / "info.json.0"
    info.write_text(info.read_text().replace('"5"', '"15"'))  # which the header does not reveal
    (profile,) = check(prof / inner)["profiles"]
    assert (profile["kind"], profile["tasks"]) == ("msprof", 9)
    assert "950" in profile["soc"]


def test_paths_that_overlap_count_once(prof, tmp_path):
    (tmp_path / "latest").symlink_to(prof)
    report = check(prof / OUTPUT / NAME, prof, prof, tmp_path, tmp_path / "latest")
    assert task_counts(report) == [9]


def test_the_newest_export_is_read_and_the_rest_is_named(prof):
    output = prof / OUTPUT
    for piece in (0, 1):
        write_table(output / f"op_summary_slice_{piece}_20250101120000.csv", ROWS[:2])
    write_table(output / "my copy.csv", ROWS[:4])
    write_table(prof / "device_0" / "summary" / "op_summary_0_1.csv", ROWS[:1])
    report = check(prof)
    assert task_counts(report) == [9]
    assert f"Read {NAME}, and skipped" in json.dumps(report)


def test_slices_add_up_though_each_has_its_own_stamp(prof):
    write_table(prof / OUTPUT / "op_summary_slice_1_20260101120007.csv", ROWS[:2], LATER)
    assert task_counts(check(prof)) == [11]
    assert task_counts(check(*(prof / OUTPUT).iterdir())) == [11]


@pytest.mark.parametrize(("empty", "says"), [(False, "Slice 1 of"), (True, "is empty")])
def test_a_lost_slice_makes_the_gate_incomplete(tmp_path, empty, says):
    name = "op_summary_slice_{}_20260101120000.csv".format
    write_table(tmp_path / OUTPUT / name(0), [MATMUL])
    write_table(tmp_path / OUTPUT / name(2), [MATMUL], LATER)
    if empty:
        (tmp_path / OUTPUT / name(1)).touch()
    report = check(tmp_path, "--fail-on", "high")
    assert (report["verdict"], task_counts(report)) == ("incomplete", [2])
    assert says in json.dumps(report)


def test_the_old_layout_adds_iterations_and_keeps_devices_apart(tmp_path):
    rows = [{k: v for k, v in row.items() if k != "Device_id"} for row in ROWS]
    for name, count in [
        ("0_1_20230101120000", 9),
        ("0_1_20230102120000", 2),
        ("0_2", 3),
        ("1_1", 4),
    ]:
        summary = tmp_path / f"device_{name[0]}" / "summary"
        write_table(summary / f"op_summary_{name}.csv", rows[:count])
    assert task_counts(check(tmp_path)) == [5, 4]
    assert task_counts(check(tmp_path / "device_1")) == [4]
    assert [row["step"] for row in rows_of(tmp_path / "device_0")] == [1, 1, 2, 2, 2]


def framework(folder, rank, rows=None):
    folder.mkdir(parents=True)
    (folder / f"profiler_info_{rank}.json").write_text(json.dumps({"rank_id": str(rank)}))
    if rows:
        write_table(folder / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv", rows)
    return folder


def test_a_framework_folder_is_read_once_and_loses_its_host_name(tmp_path):
    folder = framework(tmp_path / "secret_host-7_4242_20260101120000123_ascend_pt", 0, ROWS)
    nested = write_prof(folder / "PROF_1", ROWS)
    report = check(folder, nested)
    assert (labels(report), task_counts(report)) == (["4242_20260101120000123_ascend_pt"], [9])
    assert "secret" not in json.dumps(report)
    (folder / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv").write_text("")
    assert task_counts(check(folder)) == [9]


def test_labels_grow_until_they_differ(tmp_path):
    runs = [write_prof(tmp_path / side / "PROF_1", ROWS) for side in ("old", "new")]
    assert sorted(labels(check(*runs))) == ["new/PROF_1", "old/PROF_1"]


@pytest.mark.parametrize("lose", [lambda path: framework(path, 1), lambda path: path.mkdir()])
def test_a_lost_rank_is_named_and_the_rest_is_judged(tmp_path, lose):
    framework(tmp_path / "rank_0", 0, [MATMUL])
    lose(tmp_path / "rank_1")
    report = check(tmp_path, "--fail-on", "high")
    assert (report["verdict"], sum(task_counts(report))) == ("incomplete", 1)
    assert "rank_1" in json.dumps(report)
    assert str(tmp_path) not in json.dumps(report)


def test_loose_runs_are_kept_and_copies_and_aggregates_are_not(tmp_path):
    table = cells(tmp_path)
    save(tmp_path / "before.csv", table)
    save_workbook(tmp_path / "before - sorted.xlsx", [table[0], *table[:3:-1]])
    save(tmp_path / "before_fix.csv", changed(table[:3], "Task Duration(us)", lambda c: c + "1"))
    save(tmp_path / "top.csv", [["Op Name", "Task Duration(us)"], ["Slow", 2700]])
    report = check(tmp_path)
    assert sorted(task_counts(report)) == [2, 9]
    assert task_counts(check(tmp_path / "top.csv")) == [1]


def test_an_aggregate_with_the_profiler_s_name_is_not_counted(tmp_path):
    write_table(tmp_path / NAME, ROWS)
    save(tmp_path / "op_summary.csv", [["Op Name", "Count", "Task Duration(us)"], ["Slow", 3, 27]])
    assert task_counts(check(tmp_path)) == [9]


@pytest.mark.parametrize("name", ["性能 数据 (2)", os.fsdecode("性能".encode("gbk"))])
def test_any_folder_name_will_do(tmp_path, name):
    prof = write_prof(tmp_path / name / "PROF 1", ROWS)
    report = tmp_path / "report.html"
    assert task_counts(check(tmp_path / name, "-o", report)) == [9]
    (row,) = rows_of(write_table(tmp_path / f"{name}.csv", ROWS[:1]), per="kernel")
    assert row["profile"][:2] == row["source_file"][:2] == "性能"
    assert run("info", prof.parent, "--write").code == 0


def test_loose_exports_are_one_capture_only_if_they_start_alike(tmp_path):
    write_table(tmp_path / NAME, ROWS)
    write_table(tmp_path / "op_summary_20260101130000.csv", ROWS)
    write_table(tmp_path / "op_summary_20260101140000.csv", ROWS[:2], LATER)
    assert sorted(task_counts(check(tmp_path))) == [2, 9]


@needs_corpus
def test_the_database_stands_in_for_an_empty_table(tmp_path):
    source = corpus_path("ascend/msprof-910b-matmul-raw-db/PROF_*")
    shutil.copy(next(source.glob("*.db")), tmp_path)
    (tmp_path / OUTPUT).mkdir()
    (tmp_path / OUTPUT / NAME).touch()
    assert task_counts(check(tmp_path)) == [55]
    assert task_counts(check(next(source.glob("*.db")), *source.glob("*/op_summary*"))) == [55]


def test_loops_and_pipes_in_a_folder_are_stepped_over(prof, tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "self").symlink_to(tmp_path / "self")
    os.mkfifo(tmp_path / "pipe.csv")
    assert task_counts(check(tmp_path)) == [9]


def test_a_link_is_followed_outside_only_when_it_is_given(prof, tmp_path):
    (tmp_path / "given").mkdir()
    (tmp_path / "given" / "PROF_2").symlink_to(prof)
    assert "leads outside" in refusal(tmp_path / "given")
    assert task_counts(check(tmp_path / "given" / "PROF_2")) == [9]


def test_pipes_are_read(prof, tmp_path, monkeypatch):
    content = (prof / OUTPUT / NAME).read_bytes()
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_bytes, args=[content], daemon=True).start()
    assert task_counts(check(tmp_path / "pipe")) == [9]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert labels(check("-")) == ["stdin"]


@pytest.mark.parametrize(
    ("file", "content", "given", "says"),
    [
        ("other", "", "missing", "does not exist"),
        ("notes.txt", "Shopping list\nmilk, eggs\n", "notes.txt", "not a profile"),
        ("notes.txt", "Shopping list\n", ".", "holds no profiler output"),
        ("P/device_0/info.json.0", "{}", "P", "`msprof --export=on --output=P`"),
        ("P/profiler_info.json", "{", "P", "torch_npu.profiler.profiler.analyse('P')"),
        (f"P/{OUTPUT}/{NAME}", "", "P", f"{NAME} is empty (0 bytes)"),
        ("P/simulator/core0.veccore0/a.csv", "", "P", "simulator"),
        ("op_statistic.csv", "OP Type,Count\nAdd,1\n", "op_statistic.csv", "Give the op_summary"),
        ("ticket.rar", "Rar!", "ticket.rar", "Unpack it"),
        ("d/" * 40 + "a", "", "d", "more than 32 deep"),
    ],
)
def test_bad_input_names_the_way_out(tmp_path, monkeypatch, file, content, given, says):
    monkeypatch.chdir(tmp_path)
    (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / file).write_text(content)
    assert says in refusal(given)
