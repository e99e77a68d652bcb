"""Every file, launch, device and rank is accounted for, and what is missing never passes."""

import gzip
import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.readers.databases import write_database
from tests.readers.host.logs import burn_log
from tests.readers.op_runs import BUSY, write_launch
from tests.readers.saved import (
    MATMUL,
    NAME,
    SLOW,
    as_text,
    cells,
    gate,
    refusal,
    save,
    save_json,
    task_counts,
)
from tests.support import FIRST_START_NS, check, run, write_prof, write_table

GOOD = [MATMUL] * 4
BAD = [*GOOD, SLOW, SLOW]
OUTPUT = "mindstudio_profiler_output"
HEALTHY_LOG = burn_log([20_000] * 10)
FAULTY_LOG = HEALTHY_LOG.replace("GPU 0: OK", "GPU 0: FAULTY")
LATER = FIRST_START_NS + 3_600_000_000_000

DAMAGE = {
    "empty": (b"", "is empty (0 bytes)"),
    "zeroed": (b"\0" * 4096, "is empty"),
    "pointer": (b"version https://git-lfs.github.com/spec/v1\nsize 9\n", "Git LFS pointer"),
    "page": (b"<!DOCTYPE html>\n<title>Sign in</title>\n", "web page"),
    "api error": (b'{"message": "404 Not Found"}\n', "server's error message"),
    "cut in its header": (b"Task ID,Task Start Ti", "cut off before its first row"),
    "encrypted": (bytes(range(128, 256)) * 30 + b"\0", "holds no text"),
}


def judged(*args):
    return check(*args, "--fail-on", "high")


def names(report, kind):
    """Of the files of this kind, without the given folder."""
    return [name.partition("/")[2] for name in report["files"][kind]["names"]]


def note_codes(report):
    return [note["code"] for note in report["notes"]]


def write_statistic(folder, **counts):
    rows = [["Device_id", "OP Type", "Core Type", "Count", "Total Time(us)"]]
    rows += [[0, op, "AI_CORE", count, 1] for op, count in counts.items()]
    return save(folder / "op_statistic_20260101120000.csv", rows)


def write_rank(job, rank, rows=GOOD, world_size=None):
    folder = job / f"worker_{rank}_ascend_pt"
    write_table(folder / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv", rows)
    (folder / f"profiler_info_{rank}.json").write_text(json.dumps({"rank_id": rank}))
    if world_size:
        metadata = {"distributed_args": {"world_size": world_size}}
        (folder / "profiler_metadata.json").write_text(json.dumps(metadata))
    return folder


def test_the_fixtures_pass_and_fail(tmp_path):
    assert gate(write_prof(tmp_path / "good", GOOD))[0] == "pass"
    assert gate(write_prof(tmp_path / "bad", BAD))[0] == "fail"


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_table_beside_a_good_one_is_named(tmp_path, damage):
    content, cause = DAMAGE[damage]
    write_table(tmp_path / "add.csv", GOOD)
    (tmp_path / "rope.csv").write_bytes(content)
    report = judged(tmp_path)
    assert (report["verdict"], report["exit"]) == ("incomplete", 2)
    assert (names(report, "read"), names(report, "suspect")) == (["add.csv"], ["rope.csv"])
    assert cause in json.dumps(report["notes"])


def test_a_table_that_lost_its_header_is_suspect(tmp_path):
    write_table(tmp_path / "add.csv", GOOD)
    columns = ("Op Name", "Task Type", "Task Start Time(us)", "Task Duration(us)")
    table = cells(tmp_path, BAD)
    save(tmp_path / "rope.csv", [[row[table[0].index(c)] for c in columns] for row in table[1:]])
    verdict, _, text = gate(tmp_path)
    assert (verdict, "has lost its header" in text) == ("incomplete", True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("README.md", "| Op Name | Task Duration(us) |\n|---|---|\n| Slow | 9 |\n"),
        ("stderr.log", ""),
        ("loss.csv", "step,loss\n1,0.5\n"),
        ("parse_burn.py", f'SAMPLE = """{FAULTY_LOG}"""\n'),
        ("config.json", '{"lr": 0.1}'),
        ("plot.png", "\x89PNG\0\0"),
    ],
)
def test_a_file_that_is_plainly_something_else_is_listed_and_no_obstacle(tmp_path, name, content):
    write_table(tmp_path / "add.csv", GOOD)
    (tmp_path / name).write_text(content)
    report = judged(tmp_path)
    assert (report["verdict"], names(report, "other")) == ("pass", [name])


@pytest.mark.parametrize("name", ["burn.log.1", "burn", "nohup.out", "burn.2026-01-01"])
def test_a_log_is_read_whatever_its_suffix(tmp_path, name):
    (tmp_path / "good.log").write_text(HEALTHY_LOG)
    (tmp_path / name).write_text(FAULTY_LOG)
    assert judged(tmp_path)["verdict"] == "fail"


@pytest.mark.parametrize("content", ["", "ssh: connect to host node2: Connection refused\n"])
def test_a_log_of_a_series_that_holds_no_run_is_suspect(tmp_path, content):
    (tmp_path / "node1.log").write_text(HEALTHY_LOG)
    (tmp_path / "node2.log").write_text(content)
    report = judged(tmp_path)
    assert (report["verdict"], names(report, "suspect")) == ("incomplete", ["node2.log"])


@pytest.mark.parametrize("name", ["rope.csv.gz", "rope.csv.1", "rope.dat"])
def test_a_table_is_read_whatever_its_suffix(tmp_path, name):
    write_table(tmp_path / "add.csv", GOOD)
    content = write_table(tmp_path / name, BAD, LATER).read_bytes()
    if name.endswith(".gz"):
        (tmp_path / name).write_bytes(gzip.compress(content))
    assert gate(tmp_path)[:2] == ("fail", [4, 6])


def test_an_archive_of_another_run_is_judged_and_a_packed_copy_is_not_counted(tmp_path):
    given = tmp_path / "given"
    write_prof(given / "PROF_1", GOOD)
    shutil.make_archive(given / "copy", "zip", given, "PROF_1")
    assert gate(given)[:2] == ("pass", [4])
    write_prof(tmp_path / "PROF_2", BAD, start_ns=LATER)
    shutil.make_archive(given / "newer", "gztar", tmp_path, "PROF_2")
    assert gate(given)[0] == "fail"


def test_an_archive_that_cannot_be_opened_is_suspect(tmp_path):
    write_prof(tmp_path / "PROF_1", GOOD)
    (tmp_path / "more.7z").write_bytes(b"7z\xbc\xaf\x27\x1c" + bytes(40))
    report = judged(tmp_path)
    assert (report["verdict"], names(report, "suspect")) == ("incomplete", ["more.7z"])


@pytest.mark.parametrize(("target", "verdict"), [("PROF_9", "incomplete"), ("data", "pass")])
def test_a_link_that_is_not_followed_is_suspect_if_it_leads_to_input(tmp_path, target, verdict):
    write_prof(tmp_path / "given" / "PROF_1", GOOD)
    write_prof(tmp_path / "PROF_9", BAD)
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "words.txt").write_text("a b c")
    (tmp_path / "given" / "latest").symlink_to(tmp_path / target)
    assert gate(tmp_path / "given")[:2] == (verdict, [4] + [0] * (verdict != "pass"))


def test_our_own_reports_in_a_capture_change_nothing(tmp_path):
    capture = write_prof(tmp_path / "PROF_1", GOOD)
    before = judged(capture)
    for name in ("report.json", "report.md", "report.html", "report.txt"):
        assert run("check", capture, "-o", capture / name).code == 0
    export = run("metrics", capture, "--per", "task", "--format", "csv")
    (capture / "tasks.csv").write_text(export.stdout)
    after = judged(capture)
    assert (after["verdict"], after["files"]) == ("pass", before["files"])
    assert task_counts(after) == [4]


def test_the_report_lists_the_files_of_a_capture_by_kind(tmp_path):
    capture = write_prof(tmp_path / "PROF_1", GOOD)
    write_statistic(capture / OUTPUT, MatMul=4)
    write_database(capture / "msprof_20260101120000.db", GOOD)
    (capture / "notes.txt").write_text("batch 32\n")
    report = judged(capture)
    assert {kind: names(report, kind) for kind in report["files"]} == {
        "read": [f"{OUTPUT}/{NAME}"],
        "passed_over": ["msprof_20260101120000.db"],
        "companion": ["device_0/info.json.0", f"{OUTPUT}/op_statistic_20260101120000.csv"],
        "other": ["notes.txt"],
        "suspect": [],
    }


@pytest.mark.parametrize(("counted", "verdict"), [(3, "pass"), (4, "pass"), (5, "incomplete")])
def test_a_table_is_held_against_op_statistic(tmp_path, counted, verdict):
    capture = write_prof(tmp_path / "PROF_1", GOOD)
    write_statistic(capture / OUTPUT, MatMul=counted)
    assert gate(capture)[0] == verdict


def test_a_table_is_held_against_the_kernels_of_task_time(tmp_path):
    capture = write_prof(tmp_path / "PROF_1", GOOD)
    rows = [["kernel_name", "kernel_type"], *[["MatMul", "AI_CORE"]] * 4, ["N/A", "EVENT_RECORD"]]
    path = save(capture / OUTPUT / "task_time_20260101120000.csv", rows)
    assert gate(capture)[0] == "pass"
    save(path, [*rows, ["Slow", "AI_VECTOR_CORE"]])
    verdict, _, text = gate(capture)
    assert (verdict, "counts 5 kernel launches, and only 4" in text) == ("incomplete", True)


def test_a_table_is_held_against_the_database(tmp_path):
    capture = write_prof(tmp_path / "PROF_1", GOOD)
    write_database(capture / "msprof_20260101120000.db", BAD)
    report = judged(capture)
    assert (report["verdict"], "launches-missing" in note_codes(report)) == ("incomplete", True)


def test_a_damaged_companion_is_named_and_costs_nothing_else(tmp_path):
    capture = write_prof(tmp_path / "PROF_1", GOOD)
    write_statistic(capture / OUTPUT).write_bytes(b"")
    report = judged(capture)
    assert (report["verdict"], "tally-damaged" in note_codes(report)) == ("pass", True)


def test_a_count_of_launches_without_its_table_is_suspect(tmp_path):
    write_table(tmp_path / "add" / NAME, GOOD)
    write_statistic(tmp_path / "rope", Slow=2)
    assert gate(tmp_path)[0] == "incomplete"


def test_a_device_without_launches_is_missed_unless_the_counts_agree(tmp_path):
    write_prof(tmp_path / "PROF_1", BAD, device=1)
    capture = write_prof(tmp_path / "PROF_1", GOOD, device=0)
    report = judged(capture)
    assert (report["verdict"], "devices-missing" in note_codes(report)) == ("incomplete", True)
    write_statistic(capture / OUTPUT, MatMul=4)
    assert gate(capture)[0] == "pass"


def test_the_json_table_of_every_device_is_judged(tmp_path):
    output = tmp_path / "PROF_1" / OUTPUT
    output.mkdir(parents=True)
    for second, rows in enumerate([[SLOW, SLOW], GOOD]):
        unnumbered = [{k: v for k, v in row.items() if k != "Device_id"} for row in rows]
        save_json(output / f"op_summary_2026010112000{second}.json", cells(tmp_path, unnumbered))
    assert gate(output.parent)[:2] == ("fail", [2, 4])


def test_an_older_export_does_not_stand_in_for_an_empty_newer_one(tmp_path):
    capture = write_prof(tmp_path / "PROF_1", GOOD)
    (capture / OUTPUT / "op_summary_20260101130000.csv").touch()
    report = judged(capture)
    assert report["verdict"] == "incomplete"
    assert names(report, "suspect") == [f"{OUTPUT}/op_summary_20260101130000.csv"]


def test_a_workbook_with_another_run_on_a_second_sheet_does_not_pass(tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    for sheet, rows in ((book.active, GOOD), (book.create_sheet(), BAD)):
        for row in cells(tmp_path, rows):
            sheet.append(row)
    book.save(tmp_path / "runs.xlsx")
    assert gate(tmp_path / "runs.xlsx")[0] == "incomplete"


@pytest.mark.parametrize(
    ("ranks", "world_size", "verdict", "header"),
    [
        ((0, 1, 2, 3), 4, "pass", "4 of 4 ranks"),
        ((0, 1, 2), 4, "incomplete", "3 of 4 ranks"),
        ((0, 1, 3), None, "incomplete", "3 ranks, job size unknown"),
        ((0, 1, 2), None, "pass", "3 ranks, job size unknown"),
        ((2,), 4, "pass", "1 of 4 ranks"),
    ],
)
def test_a_folder_of_several_ranks_needs_them_all(tmp_path, ranks, world_size, verdict, header):
    for rank in ranks:
        write_rank(tmp_path, rank, world_size=world_size)
    assert gate(tmp_path)[0] == verdict
    assert header in run("check", tmp_path).stdout


def test_ranks_that_are_named_one_by_one_are_what_was_wanted(tmp_path):
    folders = [write_rank(tmp_path, rank, world_size=16) for rank in (8, 9)]
    assert gate(*folders)[0] == "pass"
    assert "not rank 0, 1, 2, 3, 4, 5, 6, 7, ..." in gate(tmp_path)[2]


def test_a_baseline_keeps_the_size_of_its_job(tmp_path):
    folder = write_rank(tmp_path, 2, world_size=4)
    assert run("baseline", folder, "-o", tmp_path / "base.json").code == 0
    assert "1 of 4 ranks" in run("check", tmp_path / "base.json").stdout


def test_a_run_is_not_its_own_baseline(tmp_path):
    capture = write_prof(tmp_path / "runs" / "PROF_1", BAD)
    (tmp_path / "link").symlink_to(capture)
    for baseline in (capture, capture.parent, capture / OUTPUT / NAME, tmp_path / "link"):
        assert "is both the baseline and the run to check" in refusal(
            capture, "--baseline", baseline
        )
    copy = shutil.copytree(capture, tmp_path / "copy")
    assert gate(capture, "--baseline", copy)[0] == "pass"


def test_the_command_for_an_unexported_rank_has_its_real_path_only_on_the_terminal(tmp_path):
    write_prof(tmp_path / "job" / "PROF_1", GOOD)
    raw = write_prof(tmp_path / "job" / "PROF_2", GOOD, device=1)
    shutil.rmtree(raw / OUTPUT)
    done = run("check", tmp_path / "job", "--fail-on", "high", "--format", "json")
    assert (done.code, f"--output={raw}" in done.stderr) == (2, True)
    assert str(tmp_path) not in done.stdout


def compress(path):
    path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes()))
    path.unlink()


@pytest.mark.parametrize("in_capture", [True, False])
@pytest.mark.parametrize(
    "change",
    [
        lambda table, _: compress(table),
        lambda _, tally: compress(tally),
        lambda *both: [compress(path) for path in both],
        lambda table, _: table.rename(table.with_name("mine.csv")),
        lambda _, tally: tally.write_bytes(tally.read_text().encode("utf-16")),
    ],
)
def test_a_short_table_is_noticed_however_its_files_are_kept(tmp_path, change, in_capture):
    folder = write_prof(tmp_path, GOOD) / OUTPUT if in_capture else tmp_path
    change(write_table(folder / NAME, GOOD), write_statistic(folder, MatMul=6))
    assert "launches-missing" in note_codes(judged(tmp_path))


def test_a_tally_counts_only_the_export_that_is_nearest_in_time(tmp_path):
    short = write_table(tmp_path / NAME, GOOD)
    later = write_table(tmp_path / "op_summary_20260101130000.csv", GOOD[:2], LATER)
    write_statistic(tmp_path, MatMul=4)
    assert gate(tmp_path)[0] == gate(later)[0] == "pass"
    write_statistic(tmp_path, MatMul=5)
    assert gate(tmp_path)[0] == gate(short)[0] == "incomplete"


def test_rows_that_are_there_twice_do_not_make_up_for_a_lost_operator(tmp_path):
    capture = write_prof(tmp_path, GOOD)
    write_statistic(capture / OUTPUT, MatMul=2, Slow=2)
    assert "operator-missing" in note_codes(judged(capture))


@pytest.mark.parametrize("damage", ["empty", "pointer", "page"])
def test_a_file_with_an_archives_name_that_is_none_is_suspect(tmp_path, damage):
    write_prof(tmp_path / "PROF_1", GOOD)
    (tmp_path / "rank1.tar.gz").write_bytes(DAMAGE[damage][0])
    assert names(judged(tmp_path), "suspect") == ["rank1.tar.gz"]


@pytest.mark.parametrize("lost", ["bravo/burn.log", "alpha/bravo.log"])
def test_an_empty_log_of_another_host_is_suspect(tmp_path, lost):
    for name, text in {
        "alpha/burn.log": HEALTHY_LOG,
        "alpha/burn-stderr.log": "",
        lost: "",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert names(judged(tmp_path), "suspect") == [lost]


def test_a_run_at_the_end_of_a_long_log_is_found(tmp_path):
    (tmp_path / "alpha.log").write_text(HEALTHY_LOG)
    (tmp_path / "job.out").write_text("Collecting a package\n" * 20_000 + FAULTY_LOG)
    assert judged(tmp_path)["verdict"] == "fail"


@pytest.mark.parametrize("left", [[], ["visualize_data.bin"]])
def test_a_launch_of_msprof_op_whose_tables_are_gone_is_missed(tmp_path, left):
    whole, gone = (tmp_path / "OPPROF_20260101120000_X" / name / "0" for name in ("add", "rope"))
    write_launch(whole, BUSY)
    assert judged(tmp_path)["files"]["suspect"]["count"] == 0
    gone.mkdir(parents=True)
    for name in left:
        (gone / name).write_bytes(bytes(9))
    assert "unreadable" in note_codes(judged(tmp_path))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("results.csv", b"name,duration_us\ntest_add,12.5\n"),
        ("summary.csv", b"Op Name,Task Duration(us),speedup\nmatmul,5002,1.1\n"),
        ("train.jsonl.zst", b"\x28\xb5\x2f\xfd" + bytes(40)),
        ("input_x.bin.gz", gzip.compress(bytes(1000), mtime=0)[:-9]),
    ],
)
def test_what_people_keep_beside_a_capture_is_no_obstacle(tmp_path, name, content):
    write_prof(tmp_path / "PROF_1", GOOD)
    (tmp_path / name).write_bytes(content)
    assert gate(tmp_path)[:2] == ("pass", [4])


def test_an_excerpt_in_another_folder_is_not_a_run(tmp_path):
    table = write_prof(tmp_path / "PROF_1", BAD) / OUTPUT / NAME
    (tmp_path / "top2.csv").write_text("".join(table.read_text().splitlines(keepends=True)[:3]))
    assert gate(tmp_path, "--latest")[:2] == ("fail", [6])


def test_a_table_of_other_operators_that_lost_its_columns_is_no_copy(tmp_path):
    write_table(tmp_path / "add.csv", GOOD)
    (tmp_path / "rope.csv").write_text("Op Name,OP Type,Task Duration(us)\nSlow,Slow,900\n")
    assert gate(tmp_path)[:2] == ("incomplete", [4, 1])


@pytest.mark.parametrize(
    "write",
    [lambda folder: write_table(folder / NAME, GOOD), lambda folder: write_launch(folder, BUSY)],
)
def test_an_empty_folder_is_missed_only_beside_numbered_ones_with_captures(tmp_path, write):
    write(tmp_path / "node_1")
    for name in ("node_2", "step_1", "step_2"):
        (tmp_path / name).mkdir()
    lost = [note["profile"] for note in judged(tmp_path)["notes"] if note["code"] == "unreadable"]
    assert lost == [f"{tmp_path.name}/node_2"]


def cut_between_rows(path, share):
    table = path.read_text().splitlines(keepends=True)
    path.write_text("".join(table[: int(len(table) * share)]))


def cut_anywhere(path, share):
    content = path.read_bytes()
    path.write_bytes(content[: int(len(content) * share)])


def without_slow_rows(path, _):
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(line for line in lines if "Slow" not in line))


HARMS = [
    cut_between_rows,
    cut_anywhere,
    without_slow_rows,
    lambda path, _: path.unlink(),
    lambda path, _: shutil.rmtree(path.parent),
    lambda path, _: shutil.rmtree(path.parent.parent),
    lambda path, _: path.rename(path.with_suffix(".csv.part")),
    lambda path, _: path.write_text(as_text([["error"], ["quota exceeded"]])),
    *(lambda path, _, data=data: path.write_bytes(data) for data, _ in DAMAGE.values()),
]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    failing=st.integers(0, 2),
    harms=st.dictionaries(
        st.integers(0, 2), st.tuples(st.sampled_from(HARMS), st.floats(0, 1)), max_size=1
    ),
    harm=st.tuples(st.sampled_from(HARMS), st.floats(0, 1)),
)
def test_no_harm_to_a_failing_job_makes_it_pass(tmp_path_factory, failing, harms, harm):
    """Two ranks are left, and each capture's own count of its launches unless its folder goes."""
    job = tmp_path_factory.mktemp("job")
    tables = []
    for rank in range(4):
        rows = BAD if rank == failing else GOOD
        output = write_rank(job, rank, rows, world_size=4) / "ASCEND_PROFILER_OUTPUT"
        write_statistic(output, MatMul=len(rows)).rename(output / "op_statistic.csv")
        tables.append(output / "kernel_details.csv")
    for rank, (apply, share) in (harms | {failing: harm}).items():
        apply(tables[rank], share)
    done = run("check", job, "--fail-on", "high")
    assert done.code in (1, 2), done.stdout
    assert "unexpectedly" not in done.stderr
