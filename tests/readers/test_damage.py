"""Damage is reported by file and line, is never read as zero, and never lets a gate pass."""

import pytest

from tests.readers.saved import (
    MATMUL,
    NAME,
    as_text,
    cells,
    gate,
    refusal,
    rows_of,
    save,
    save_json,
    save_workbook,
    with_cell,
)
from tests.support import run, write_prof

DURATION = "Task Duration(us)"


@pytest.fixture
def table(tmp_path):
    return cells(tmp_path, [MATMUL | {"Note": "注释", "cube_utilization(%)": "95.250"}] * 8)


def test_the_undamaged_table_passes(tmp_path, table):
    assert gate(save(tmp_path / NAME, table))[:2] == ("pass", [8])


@pytest.mark.parametrize(
    "after", [b"MatM", b'"""64,3', "注".encode()[:2], b"95.2", b"95.", b"\x8a,"]
)
def test_a_cut_off_file_is_judged_as_far_as_it_goes(tmp_path, table, after):
    whole = as_text(table).encode()
    (tmp_path / NAME).write_bytes(whole[: whole.rindex(after) + len(after)])
    verdict, tasks, text = gate(tmp_path / NAME)
    assert (verdict, tasks) == ("incomplete", [7])
    assert f"{NAME} is cut off at line 9" in text


@pytest.mark.parametrize(("lost", "tasks"), [(1, 8), (30, 7)])
def test_cut_off_json(tmp_path, table, lost, tasks):
    path = save_json(tmp_path / "op_summary.json", table)
    path.write_bytes(path.read_bytes()[:-lost])
    assert gate(path)[:2] == ("incomplete", [tasks])


@pytest.mark.parametrize("name", ["Mat,Mul", '"MatMul'])
def test_a_shifted_row_costs_only_itself(tmp_path, table, name):
    lines = as_text(table).splitlines(keepends=True)
    lines[3] = lines[3].replace("MatMul", name, 1)
    (tmp_path / NAME).write_text("".join(lines), encoding="utf-8")
    verdict, tasks, text = gate(tmp_path / NAME)
    assert (verdict, tasks) == ("incomplete", [7])
    assert f"{NAME}, line 4: the cells do not line up" in text


@pytest.mark.parametrize("duration", ["N/A", "-5", "1e999", "5%"])
def test_a_launch_without_a_duration_is_lost_loudly(tmp_path, table, duration):
    verdict, tasks, text = gate(save(tmp_path / NAME, with_cell(table, 5, DURATION, duration)))
    assert (verdict, tasks) == ("incomplete", [7])
    assert f"{NAME}, line 5: the duration" in text


def test_non_numbers_are_missing_and_the_first_few_are_named(tmp_path, table):
    for line in range(2, 9):
        table = with_cell(table, line, "aic_icache_miss_rate", "#REF!")
    path = save(tmp_path / NAME, table)
    assert [row["aic_icache_miss_rate"] for row in rows_of(path)] == [None] * 7 + [0]
    text = gate(path)[2]
    assert "6 (aic_icache_miss_rate), ...: not a number. Cells treated as missing: 7" in text


def test_a_table_with_no_usable_row_says_why(tmp_path, table):
    assert "has no rows" in refusal(save(tmp_path / NAME, table[:1]))
    damaged = with_cell(table[:2], 2, DURATION, "fast")
    assert "line 2: the duration" in refusal(save(tmp_path / NAME, damaged))


def test_a_damaged_workbook(tmp_path, table):
    path = save_workbook(tmp_path / "a.xlsx", table)
    path.write_bytes(path.read_bytes()[:2000])
    assert "a.xlsx: is a damaged workbook" in refusal(path)


def test_an_impossible_counter_is_missing_and_its_line_is_named(tmp_path, table):
    path = save(tmp_path / NAME, with_cell(table, 4, "aic_mac_ratio", "7.5"))
    done = run("metrics", path, "--per", "task", "--format", "json")
    assert [row["mac_ratio"] for row in done.json] == [0.9, 0.9, None, *[0.9] * 5]
    assert f"{NAME}:4" in done.stderr
    assert f"{NAME}:4" in gate(path)[2]


def test_a_damaged_info_json_is_named(tmp_path):
    (write_prof(tmp_path, [MATMUL]) / "device_0" / "info.json.0").write_text('{"platform_ver')
    verdict, _, text = gate(tmp_path)
    assert (verdict, "info.json.0 is damaged" in text) == ("pass", True)


def test_a_number_that_no_counter_can_hold_is_damage(tmp_path, table):
    verdict, tasks, text = gate(save(tmp_path / NAME, with_cell(table, 5, DURATION, "1e20")))
    assert (verdict, tasks) == ("incomplete", [7])
    assert f"{NAME}, line 5: the duration" in text
