"""Which unread files, links and folders are suspect, and which are plainly something else."""

import gzip
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.readers.host.logs import burn_log
from tests.readers.op_runs import BUSY, write_launch
from tests.readers.saved import MATMUL, NAME, as_text, cells, save
from tests.support import check, run, write_prof, write_table

GOOD = [MATMUL] * 4
OUTPUT = "mindstudio_profiler_output"
LOG = burn_log([20_000] * 10)


def judged(folder):
    return check(folder, "--fail-on", "high", "--select", "scalar-loop,gpu")


def kinds(report):
    """The kind of each file, by its path under the given folder."""
    files = report["files"].items()
    return {name.partition("/")[2]: kind for kind, some in files for name in some["names"]}


def unusable(report):
    """The last part of the path of each profile or case that could not be read."""
    notes = (note for note in report["notes"] if note["hides"] == "high")
    return sorted((note["profile"] or note["case"]).rpartition("/")[2] for note in notes)


def assert_kinds(folder, files):
    """Writes the files. Each must be of its kind, and each suspect must be named in a note."""
    for name, (content, _) in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    report = judged(folder)
    assert {name: kinds(report).get(name) for name in files} == {
        n: k for n, (_, k) in files.items()
    }
    suspects = (name.rpartition("/")[2] for name, (_, kind) in files.items() if kind == "suspect")
    assert unusable(report) == sorted(suspects)


def test_a_file_beside_a_table_must_be_another_table(tmp_path):
    write_table(tmp_path / "add.csv", GOOD)
    assert_kinds(
        tmp_path,
        {
            "lines.csv": ("step,loss\n", "other"),
            "returns.csv": ("step,loss\r1,2\r", "other"),
            "cut.csv": ("step,lo", "suspect"),
            "list.csv": (" [1, 2]\n", "other"),
            "object.csv": ('{"lr": 1}', "other"),
            "cut_list.csv": ("[1,\n2,\n", "suspect"),
            "cut_object.csv": ('\n{"lr":\n1', "suspect"),
            "long_list.csv": ("[" + "1,\n" * 400_000, "other"),
            "blank.csv": (b"\xef\xbb\xbf \r\n", "suspect"),
            "zero.csv": (b"step,loss\n1,\0\n2,3\n", "suspect"),
            "a_tenth_unreadable.csv": ("abcdefgh\ufffd\n" * 3, "other"),
            "more_unreadable.csv": ("abcdefgh\ufffd\n" * 3 + "\ufffd", "suspect"),
            "old.csv": (b"\xd0\xcf\x11\xe0 text\n", "suspect"),
            "gateway.csv": ("502 Bad Gateway\n", "suspect"),
            "upper.CSV": ("", "suspect"),
            "elsewhere/empty.csv": ("", "suspect"),
            "empty.json": ("", "other"),
        },
    )


def test_beside_msprofs_own_names_only_the_same_folder_promises_tables(tmp_path):
    write_table(tmp_path / NAME, GOOD)
    assert_kinds(
        tmp_path,
        {
            "beside.csv": ("", "suspect"),
            "elsewhere/empty.csv": ("", "other"),
            "elsewhere/op_summary.csv.part": ("", "suspect"),
            "elsewhere/op_summary.md": ("", "other"),
        },
    )


def test_a_file_beside_a_log_is_suspect_if_it_has_its_suffix_and_is_damaged(tmp_path):
    (tmp_path / "burn-alpha.log").write_text(LOG)
    (tmp_path / "abcdefghij.out").write_text(burn_log([20_000] * 10, first_card=1))
    assert_kinds(
        tmp_path,
        {
            "Burn_quite_another_name.log": ("", "suspect"),
            "burn-beta.log": ("plain words", "other"),
            "burn-gamma.txt": ("", "other"),
            "burn-stderr.log": ("", "other"),
            "nohup.out": ("", "suspect"),
            "elsewhere/burn-delta.log": ("", "other"),
            "notes.rar": (b"Rar!\x1a\x07", "suspect"),
        },
    )


def test_a_table_of_launches_under_a_broken_header_is_suspect_anywhere(tmp_path):
    write_prof(tmp_path / "PROF_1", GOOD)
    ratios = [f"aic_{pipe}_ratio" for pipe in ("mac", "scalar", "mte1", "mte2", "fixpipe")]
    ratios += ["aiv_vec_ratio", "aiv_scalar_ratio"]
    others = ["Block Dim", "Input Shapes", "Output Shapes", "Input Formats", "Output Formats"]
    others += ["Stream ID", "Device_id"]

    def table(*header, delimiter=","):
        return as_text([header, ["1"] * len(header)], delimiter)

    assert_kinds(
        tmp_path,
        {
            "by_id.csv": (table("Task ID", *ratios), "suspect"),
            "by_start.txt": (table("Task Start Time(us)", *ratios, delimiter="|"), "suspect"),
            "seven_columns.csv": (table("Task ID", *ratios[1:], "unknown"), "other"),
            "an_aggregate.csv": (table("Block Dim", *ratios), "other"),
            "no_ratios.csv": (table("Task ID", *others), "other"),
            "quoted.md": (table("Task ID", *ratios), "other"),
            "too_low.csv": ("title\n" * 2000 + as_text(cells(tmp_path, GOOD)), "suspect"),
        },
    )


@pytest.mark.parametrize(
    ("title_rows", "lost", "cause"),
    [(51, "none", "more than 50 rows above"), (50, "Duration", "without their names or durations")],
)
def test_a_table_that_cannot_be_read_is_told_why(tmp_path, title_rows, lost, cause):
    write_prof(tmp_path / "PROF_1", GOOD)
    table = as_text(cells(tmp_path, GOOD)).replace(lost, "Other")
    (tmp_path / "add.csv").write_text("title\n" * title_rows + table)
    (note,) = (note for note in judged(tmp_path)["notes"] if note["hides"] == "high")
    assert cause in note["text"]


def test_a_database_or_workbook_beside_a_table_is_suspect_only_if_it_cannot_be_opened(tmp_path):
    with closing(sqlite3.connect(tmp_path / "whole.db")) as database:
        database.execute("CREATE TABLE loss (step)")
    content = (tmp_path / "whole.db").read_bytes()
    write_table(tmp_path / "given" / "add.csv", GOOD)
    assert_kinds(
        tmp_path / "given",
        {
            "whole.csv": (content, "other"),
            "op_summary_cut.db": (content[:100] + b"\xff" * 900, "suspect"),
            "op_summary_cut.xlsx": (b"PK\x03\x04 and no more\n", "suspect"),
        },
    )


def test_a_link_is_suspect_by_its_name_or_by_what_it_leads_to(tmp_path):
    given, away = tmp_path / "given", tmp_path / "away"
    write_table(given / "add.csv", GOOD)
    (given / "node1.log").write_text(LOG)
    write_table(away / "deep" / "er" / "rope.csv", GOOD)
    for folder in ("plain", "holder/PROF_7", "PROF_8"):
        (away / folder).mkdir(parents=True)
    (away / "words.txt").write_text("a b c\n")
    links = {
        "to_plain": ("plain", "other"),
        "to_words": ("words.txt", "other"),
        "to_table": ("deep/er/rope.csv", "suspect"),
        "to_deep": ("deep", "suspect"),
        "to_holder": ("holder", "suspect"),
        "to_capture": ("PROF_8", "suspect"),
        "PROF_9": ("plain", "suspect"),
        "node2.log": ("words.txt", "suspect"),
        "dangling": ("gone", "other"),
        "dangling.csv": ("gone", "suspect"),
        "kernel_details": ("gone", "suspect"),
    }
    for name, (target, _) in links.items():
        (given / name).symlink_to(away / target)
    report = judged(given)
    assert {name: kinds(report)[name] for name in links} == {n: k for n, (_, k) in links.items()}
    assert unusable(report) == sorted(
        name for name, (_, kind) in links.items() if kind == "suspect"
    )


@pytest.mark.parametrize(("beside", "kind"), [("notes", "other"), ("PROF_2", "suspect")])
def test_behind_a_link_to_a_large_folder_the_upper_levels_decide(tmp_path, beside, kind):
    write_table(tmp_path / "given" / "add.csv", GOOD)
    for number in range(2100):
        (tmp_path / "data" / "A" / f"part{number}").mkdir(parents=True)
    (tmp_path / "data" / beside).mkdir()
    (tmp_path / "given" / "data").symlink_to(tmp_path / "data")
    assert kinds(judged(tmp_path / "given"))["data"] == kind


def test_a_link_to_a_capture_that_is_judged_anyway_is_passed_over(tmp_path):
    write_prof(tmp_path / "given" / "PROF_1", GOOD)
    other = write_prof(tmp_path / "PROF_2", GOOD, device=1)
    (tmp_path / "given" / "latest").symlink_to(other)
    report = check(tmp_path / "given", other, "--fail-on", "high")
    assert (report["verdict"], kinds(report)["latest"]) == ("pass", "passed_over")


def test_a_companion_without_its_table_is_suspect_only_if_it_counts_other_launches(tmp_path):
    capture = write_prof(tmp_path / "PROF_1", GOOD)
    counts = [["OP Type", "Count"], ["MatMul", 4]]
    used = save(capture / OUTPUT / "op_statistic_20260101120000.csv", counts)
    save(tmp_path / "copy" / used.name, counts)
    save(tmp_path / "api" / "api_statistic.csv", counts)
    save(tmp_path / "op_statistic.csv", [*counts, ["Above", 1]])
    assert judged(tmp_path)["verdict"] == "pass"
    # As long and as old as the one in use.
    shutil.copystat(used, save(tmp_path / "lost" / used.name, [counts[0], ["MatMul", 5]]))
    report = judged(tmp_path)
    assert (unusable(report), kinds(report)[f"lost/{used.name}"]) == ([used.name], "suspect")


def test_an_empty_folder_is_lost_if_it_is_named_as_a_capture_or_like_its_neighbours(tmp_path):
    write_table(tmp_path / "rank_0" / "add.csv", GOOD)
    write_launch(tmp_path / "op_0", BUSY)
    write_launch(tmp_path / "OPPROF_1" / "inner", BUSY, 103)
    write_table(tmp_path / "PROF_2" / "inner" / "mul.csv", GOOD[1:])
    for name in ("rank_1", "op_1", "logs_1", "logs", "worker_ascend_pt"):
        (tmp_path / name).mkdir()
    assert unusable(judged(tmp_path)) == ["op_1", "rank_1", "worker_ascend_pt"]


def test_an_archive_of_other_things_is_one_file_and_a_packed_file_is_that_file(tmp_path):
    write_table(tmp_path / "add.csv", GOOD)
    with zipfile.ZipFile(tmp_path / "notes.zip", "w") as archive:
        archive.writestr("a.md", "a\n")
        archive.writestr("b.md", "b\n")
    (tmp_path / "rope.csv.gz").write_bytes(gzip.compress(b"Task ID,Task Sta"))
    (tmp_path / "broken.zip").write_bytes((tmp_path / "notes.zip").read_bytes()[:40])
    report = judged(tmp_path)
    assert kinds(report) == {
        "add.csv": "read",
        "notes.zip": "other",
        "rope.csv.gz/rope.csv": "suspect",
        "broken.zip": "suspect",
    }


def test_a_table_that_was_compressed_where_it_lay_keeps_its_captures_facts(tmp_path):
    table = write_prof(tmp_path / "PROF_1", GOOD, rank=3) / OUTPUT / NAME
    table.with_name(f"{NAME}.gz").write_bytes(gzip.compress(table.read_bytes()))
    table.unlink()
    report = judged(tmp_path)
    assert (report["verdict"], [(p["tasks"], p["rank"]) for p in report["profiles"]]) == (
        "pass",
        [(4, 3)],
    )


def test_a_folder_that_links_to_its_parent_is_read_once(tmp_path):
    write_table(tmp_path / "inner" / "add.csv", GOOD)
    (tmp_path / "inner" / "up").symlink_to(tmp_path)
    assert [profile["tasks"] for profile in judged(tmp_path)["profiles"]] == [4]


@pytest.mark.parametrize(("depth", "code"), [(32, 0), (33, 2)])
def test_folders_are_searched_32_deep(tmp_path, depth, code):
    write_table(tmp_path.joinpath(*"d" * depth, "add.csv"), GOOD)
    assert run("check", tmp_path, "--select", "scalar-loop").code == code


@pytest.mark.parametrize(("archives", "code"), [(2, 0), (3, 2)])
def test_archives_are_opened_2_deep(tmp_path, archives, code):
    path = write_table(tmp_path / "add.csv", GOOD)
    for number in range(archives):
        with zipfile.ZipFile(tmp_path / f"level{number}.zip", "w") as archive:
            archive.write(path, path.name)
        path = tmp_path / f"level{number}.zip"
    assert run("check", path, "--select", "scalar-loop").code == code


def test_archives_side_files_and_namesakes_beside_a_log(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a" / "burn.log").write_text(LOG)
    zstd = b"\x28\xb5\x2f\xfd" + bytes(9)
    assert_kinds(
        tmp_path,
        {
            "b/burn.log": ("plain words\n", "suspect"),
            "a/stderr.log": ("", "other"),
            "a/errors.log": ("502 Bad Gateway\n", "suspect"),
            "words.tar.gz": ("plain words\n", "suspect"),
            "empty.zip": ("", "suspect"),
            "weights.bin.zst": (zstd, "other"),
            "capture.zst": (zstd, "suspect"),
        },
    )


def test_a_folders_compressed_slices_are_one_table_under_their_own_names(tmp_path):
    names = [f"op_summary_slice_{number}_20260101120000.csv.gz" for number in (0, 1)]
    header, *rows = cells(tmp_path, GOOD)
    for name, part in zip(names, (rows[:1], rows[1:]), strict=True):
        (tmp_path / name).write_bytes(gzip.compress(as_text([header, *part]).encode()))
    report = judged(tmp_path)
    assert [profile["tasks"] for profile in report["profiles"]] == [4]
    assert {path.partition("/")[0] for path in kinds(report)} == set(names)
    assert (report["verdict"], set(kinds(report).values())) == ("pass", {"read"})


def test_an_empty_folder_is_a_lost_rank_only_in_a_numbered_series_with_captures(tmp_path):
    write_prof(tmp_path / "main", GOOD)
    for name in ("notes", "plots_0", "plots_1"):
        (tmp_path / name).mkdir()
    assert judged(tmp_path)["verdict"] == "pass"
