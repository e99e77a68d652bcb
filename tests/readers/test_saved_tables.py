"""However a table was saved, it gives what the clean file gives, or a message with the cause."""

import csv
import json
import re

import pytest

from tests.readers.saved import (
    NAME,
    as_text,
    cells,
    changed,
    measured,
    refusal,
    rows_of,
    save,
    save_json,
    save_workbook,
)
from tests.support import FIRST_START_NS, check, findings, task

START = "Task Start Time(us)"
DURATION = "Task Duration(us)"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return cells(tmp_path_factory.mktemp("table"))


@pytest.fixture(scope="module")
def clean(tmp_path_factory, table):
    return measured(save(tmp_path_factory.mktemp("clean") / NAME, table))


def test_vendor_quirks_are_gone_and_start_times_are_exact(tmp_path):
    row = task("Add", 5, aiv={"vec": 0.5}, inputs="2,3;3", dtype="DT_BF16", gap_us=0.001)
    row |= {"Input Formats": "FORMAT_ND;FORMAT_NCHW", "Model ID": 4294967295}
    (read,) = rows_of(save(tmp_path / NAME, cells(tmp_path, [row])))
    assert read["start_ns"] == FIRST_START_NS + 1
    assert (read["input_shapes"], read["input_dtypes"]) == ("2,3;3", "BF16;BF16")
    assert read["input_formats"] == "ND;NCHW"
    assert (read.get("model_id"), read.get("output_shapes")) == (None, None)
    assert read["source_line"] == 2


def in_headers(table, change):
    return [[change(header) for header in table[0]], *table[1:]]


def decimal_commas(table):
    return [[re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", cell) for cell in row] for row in table]


def nanoseconds(cell):
    return cell.strip().replace(".", "")


def percent(cell):
    return f"{float(cell) * 100:.1f}"


def commented(table):
    return [[*row, "注释,\n第二行" if n else "备注"] for n, row in enumerate(table)]


FORMS = {
    "bom and crlf": lambda t: as_text(t, newline="\r\n").encode("utf-8-sig"),
    "bare carriage returns": lambda t: as_text(t, newline="\r").encode(),
    "utf-16 tabs": lambda t: as_text(t, "\t", "\r\n").encode("utf-16"),
    "gbk": lambda t: as_text(in_headers(commented(t), lambda h: h.replace("us", "μs"))).encode(
        "gbk"
    ),
    "western title": lambda t: ("Café – run 3\n" + as_text(t)).encode("cp1252"),
    "utf-16 without a mark": lambda t: as_text(t).encode("utf-16-le"),
    "joined with marks": lambda t: b"".join(
        as_text([t[0], *rows]).encode("utf-8-sig") for rows in (t[1:4], t[4:])
    ),
    "unquoted tabs": lambda t: "\n".join(map("\t".join, t)).replace('"', "").encode(),
    "decimal commas": lambda t: as_text(decimal_commas(t), ";").encode(),
    "all quoted": lambda t: as_text(t, quoting=csv.QUOTE_ALL).encode(),
    "no final line end": lambda t: as_text(t).rstrip("\n").encode(),
    "closing commas": lambda t: as_text([t[0], *([*row, ""] for row in t[1:])]).encode(),
}
TABLES = {
    "display headers": lambda t: in_headers(t, lambda h: h.replace("_", " ").title()),
    "reversed columns": lambda t: [row[::-1] for row in t],
    "title and empty rows": lambda t: [["Run 7"], [], *t[:3], [], [""] * len(t[0]), *t[3:]],
    "joined slices": lambda t: [*t[:4], t[0], *t[4:]],
    "total row": lambda t: [*t, ["Total", *("1" if h == DURATION else "" for h in t[0][1:])]],
    "total of every column": lambda t: [
        ["Model Name", *t[0]],
        *(["m", *row] for row in t[1:]),
        ["合计", *("9" if h in (START, DURATION, "Task ID") or "_" in h else "" for h in t[0])],
    ],
    "milliseconds": lambda t: changed(t, DURATION, lambda c: f"{c}e-3", "Task Duration (ms)"),
    "thousands": lambda t: changed(t, DURATION, lambda c: f"{float(c):,}"),
    "start in ns": lambda t: changed(t, START, nanoseconds, "Task Start Time"),
    "start in us without a unit": lambda t: changed(t, START, str, "Task Start Time"),
    "percent cells": lambda t: changed(t, "aic_mte2_ratio", lambda c: percent(c) + "%"),
    "percent header": lambda t: changed(t, "aic_mte2_ratio", percent, "aic_mte2_ratio(%)"),
    "a column twice": lambda t: [[*row, row[t[0].index(DURATION)]] for row in t],
    "an added Name": lambda t: [["x" if n else "Name", *row] for n, row in enumerate(t)],
}


@pytest.mark.parametrize("form", [*FORMS, *TABLES])
def test_a_resaved_table_reads_as_the_clean_one(tmp_path, table, clean, form):
    path = tmp_path / "saved.csv"
    path.write_bytes(FORMS[form](table) if form in FORMS else as_text(TABLES[form](table)).encode())
    assert measured(path) == clean


@pytest.mark.parametrize(("name", "write"), [("a.json", save_json), ("a.xlsx", save_workbook)])
def test_json_and_workbooks_read_as_csv(tmp_path, table, clean, name, write):
    assert measured(write(tmp_path / name, table)) == clean


def test_lines_are_those_of_the_file(tmp_path, table):
    saved = [["title"], *commented(table[:2]), [], *commented(table)[2:4]]
    assert [row["source_line"] for row in rows_of(save(tmp_path / NAME, saved))] == [3, 6, 8]


def test_old_start_times_count_nanoseconds_since_boot(tmp_path):
    since_boot = 1_700_000_000_000_000  # as large as Unix microseconds
    table = [["Op Name", "Task Start Time", DURATION], ["A", since_boot + 1, 5]]
    table += [["B", since_boot + 6_001, 5]]
    starts = [row["start_ns"] for row in rows_of(save(tmp_path / NAME, table))]
    assert starts == [since_boot + 1, since_boot + 6_001]


@pytest.mark.parametrize("rounding", ["{:.5E}", "{:.14e}"])
def test_rounded_start_times_keep_the_kernel_verdicts(tmp_path, table, rounding):
    path = save(tmp_path / NAME, changed(table, START, lambda c: rounding.format(float(c))))
    report = check(path, "--fail-on", "high")
    assert report["exit"] == 1
    assert findings(report, "scalar-loop")
    assert "were rounded" in json.dumps(report)
    assert not any(row.get("start_ns") for row in rows_of(path))


def test_sample_based_files_give_distinct_cores_without_the_average(tmp_path):
    output = tmp_path / "mindstudio_profiler_output"
    cube = [["Core ID", "mac_ratio"], ["Core0", 0.2], ["Core1", 0.4], ["Average", 0.3]]
    vector = [["Core ID", "vec_ratio"], ["Core0", 0.7], ["Average", 0.7]]
    save(output / "ai_core_utilization_20260101120000.csv", cube)
    save(output / "ai_vector_core_utilization_20260101120000.csv", vector)
    save(output / NAME, [["Op Name", "Task ID", DURATION], ["Add", 1, 5]])
    cores = {row["core_id"]: row for row in rows_of(tmp_path, per="core")}
    assert sorted(cores) == ["Core0", "Core1", "VectorCore0"]
    assert (cores["Core1"]["mac_ratio"], cores["VectorCore0"]["vec_ratio"]) == (0.4, 0.7)
    assert len(rows_of(tmp_path)) == 1


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Op Name;Task Duration(us)\nAdd;1,234\n", "t.csv:2: cannot be read: the comma in `1,234`"),
        (
            "Op Name;Duration(us)\nA;0,5\nB;0,25\nC;0.5\n",
            "t.csv:4: cannot be read: `0.5` has a decimal point",
        ),
        (
            "Op Name;Duration(us);vec_ratio\nA;2,780;0.5\n",
            "t.csv:2: cannot be read: the comma in `2,780`",
        ),
        (
            "Op Name;Duration(us);vec_ratio\nA;2.780;0,5\n",
            "t.csv:2: cannot be read: the point in `2.780`",
        ),
        ("Op Name,Duration(us),vec_ratio,mte2_ratio\nA,5,20,80\n", "look like percentages"),
        ("Op Name,Duration(us),Duration(us)\nA,5,6\n", "twice"),
        ("Op Name,Duration(cycles)\nA,5\n", "`Duration(cycles)` has a unit that is not known"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, text, says):
    (tmp_path / "t.csv").write_text(text)
    assert says in refusal(tmp_path / "t.csv")


def test_a_micro_sign_in_a_western_code_page_is_refused_with_the_way_out(tmp_path):
    path = tmp_path / NAME
    path.write_bytes(as_text(cells(tmp_path)).replace("(us)", "(µs)").encode("cp1252"))
    assert "save it as UTF-8" in refusal(path)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
@pytest.mark.parametrize("padding", ["", "x"])
def test_a_long_table_of_chinese_names_keeps_them(tmp_path, encoding, padding):
    """The start that shows the encoding ends inside a character for one of the paddings."""
    name = "矩阵乘法" * 500
    table = [[f"Title{padding}"], *cells(tmp_path, [task(name, 30)] * 20)]
    assert {row["name"] for row in measured(save(tmp_path / NAME, table, encoding))} == {name}


@pytest.mark.parametrize("name", ["a×b", "45°", "x·y"])
def test_a_sign_in_utf_8_is_not_taken_for_chinese(tmp_path, name):
    path = save(tmp_path / NAME, cells(tmp_path, [task(name, 30), task("Add", 30)]))
    assert [row["name"] for row in measured(path)] == [name, "Add"]


def test_gbk_names_that_come_late_stay_apart(tmp_path):
    rows = [task("Add", 30)] * 600 + [task("卷积", 500), task("激活", 100)]
    path = save(tmp_path / NAME, cells(tmp_path, rows), "gbk")
    assert path.read_bytes()[: 1 << 16].isascii()
    assert [row["name"] for row in measured(path)[-2:]] == ["卷积", "激活"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "gbk"])
def test_a_file_that_is_cut_inside_a_character_keeps_its_encoding(tmp_path, encoding):
    whole = as_text(cells(tmp_path, [task("卷积", 500)] * 3)) + "1,卷"
    (tmp_path / NAME).write_bytes(whole.encode(encoding)[:-1])
    assert [row["name"] for row in rows_of(tmp_path / NAME)] == ["卷积"] * 3
    assert check(tmp_path, "--fail-on", "high")["verdict"] == "incomplete"
