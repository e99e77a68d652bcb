"""Past each limit of docs/limits.md, input is refused. The largest are lowered to be reached."""

import gzip
import io
import os
import struct
import sys
import tarfile
import tracemalloc
import zipfile

import openpyxl
import pytest
from openpyxl.xml.constants import SHARED_STRINGS

from advisor.readers.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_METADATA_BYTES, MIB
from tests.readers.saved import ADD, NAME, ROWS, cells, gate, refusal, rows_of, save, save_json
from tests.support import run, write_prof, write_table


def packed(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def workbook(path, table=(), rows="", parts=None):
    """With cells that are longer than openpyxl would write. `rows` is more XML, after the table."""
    openpyxl.Workbook().save(path)
    with zipfile.ZipFile(path) as book:
        members = {name: book.read(name) for name in book.namelist()}
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'.format
    rows = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in table) + rows
    sheet = "xl/worksheets/sheet1.xml"
    members[sheet] = members[sheet].replace(b"<sheetData>", f"<sheetData>{rows}".encode())
    return packed(path, members | (parts or {}))


def with_notes(folder, notes):
    """A table with more columns, which nothing reads, and these cells in its second launch."""
    header, *rows = cells(folder)
    header += [f"Note {number}" for number in range(len(notes))]
    return [
        header,
        *(row + (notes if at == 1 else ["-"] * len(notes)) for at, row in enumerate(rows)),
    ]


FORMS = {"a.csv": save, "a.json": save_json, "a.xlsx": workbook}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(
    ("sizes", "says"),
    [
        ([MIB + 1], "has a cell larger than 1 MiB"),
        ([MIB] * 4, "has a row longer than 4 MiB"),
        ([MIB] * 5, "has a row longer than 4 MiB"),
        ([13 * MIB], "has a row longer than 4 MiB"),
    ],
)
def test_cells_and_rows(tmp_path, name, sizes, says):
    table = with_notes(tmp_path, ["x" * size for size in sizes])
    assert says in refusal(FORMS[name](tmp_path / name, table))


@pytest.mark.parametrize("name", FORMS)
def test_cells_and_rows_within_the_limits(tmp_path, name):
    table = with_notes(tmp_path, ["x" * MIB] * 3)
    assert len(rows_of(FORMS[name](tmp_path / name, table))) == 9


@pytest.mark.parametrize(
    ("notes", "says"),
    [
        (["汉" * (MIB // 3 + 1)], "cell larger"),
        (["x" * 5 * MIB], "row longer"),
        (["x" * (MIB - 2) + "\nx"] * 5, "row longer"),
    ],
    ids=["wide characters", "one line", "several lines"],
)
def test_a_large_row_far_down_is_named_by_its_line(tmp_path, notes, says):
    header, plain, large, *_ = with_notes(tmp_path, notes)
    path = save(tmp_path / NAME, [header, *[plain] * 2000, large, plain])
    assert f"{NAME}:2002: has a {says}" in refusal(path)


def test_the_parts_of_a_workbook(tmp_path, monkeypatch):
    path, table = tmp_path / "a.xlsx", cells(tmp_path)
    styles = {"xl/styles.xml": " " * (16 * MIB + 1)}
    assert "part larger than 16 MiB (xl/styles.xml)" in refusal(workbook(path, table, parts=styles))
    monkeypatch.setattr("advisor.readers.tabular.workbooks.MAX_WORKBOOK_TEXT_BYTES", MIB)
    listed = f'<Override PartName="/texts.xml" ContentType="{SHARED_STRINGS}"/>'
    texts = {"texts.xml": "<si/>" * MIB, "[Content_Types].xml": f"<Types>{listed}</Types>"}
    assert "part larger than 1 MiB" in refusal(workbook(path, table, parts=texts))
    monkeypatch.setattr("advisor.readers.tabular.json_xlsx.MAX_SHEET_ROWS", 2000)
    assert "more than 2,000 rows" in refusal(workbook(path, table, '<row r="2000000000"/>'))


def tar_header(kind, size=0):
    member = tarfile.TarInfo("a")
    member.type, member.size = kind, size
    return member.tobuf(tarfile.GNU_FORMAT)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("first", [b"", tar_header(tarfile.REGTYPE)], ids=["first", "second"])
@pytest.mark.parametrize("kind", [b"L", b"K", b"x", b"g"])
def test_the_header_of_a_tar_member(tmp_path, pack, first, kind):
    for headers in (tar_header(kind, 1536 * MIB), tar_header(kind) * 129):
        (tmp_path / "a.tar").write_bytes(pack(first + headers + bytes(1024)))
        assert "header is larger than 64 KiB" in refusal(tmp_path / "a.tar")


def test_a_million_members_are_counted_before_they_are_unpacked(tmp_path):
    # Only counting ahead can name the limit: unpacking would stop at the last member of each run.
    members = tar_header(tarfile.DIRTYPE) * 10_000 + tar_header(tarfile.REGTYPE)
    (tmp_path / "a.tgz").write_bytes(gzip.compress(members, 1) * 100)
    assert "more than 1,000,000 members" in refusal(tmp_path / "a.tgz")


def test_a_zip_file_is_refused_before_its_list_is_parsed(tmp_path):
    def ending(size):
        return struct.pack("<4s4H2LH", b"PK\x05\x06", 0, 0, 1, 1, size, 4, 0)

    path, listing = tmp_path / "a.zip", b"PK\x01\x02" * 1_000_001
    path.write_bytes(b"PK\x03\x04" + listing + ending(len(listing)))
    assert "more than 1,000,000 members" in refusal(path)
    with path.open("r+b") as file:
        file.seek(4 + 257 * MIB)  # sparse, so it takes no room
        file.write(ending(257 * MIB))
    assert "list of members larger than 256 MiB" in refusal(path)


def test_a_zip_member_is_never_whole_in_memory(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_LZMA) as archive:
        archive.writestr(".zeros", bytes(48 * MIB))
    refusal(tmp_path / "a.zip")  # so that all is imported
    tracemalloc.start()
    refusal(tmp_path / "a.zip")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 24 * MIB


def test_file_size(tmp_path):
    path = write_table(tmp_path / NAME, ROWS)
    os.truncate(path, MAX_FILE_BYTES + 1)  # sparse, so it takes no room
    assert "is larger than 64 GiB" in refusal(path)


def test_pipe_size(monkeypatch):
    monkeypatch.setattr("advisor.readers.discovery.paths.MAX_FILE_BYTES", 10)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(bytes(11))))
    assert "is larger than" in refusal("-")


def test_columns_and_title_rows(tmp_path):
    table = cells(tmp_path)
    wide = [[*row, *["x"] * (MAX_COLUMNS - len(row))] for row in table]
    assert len(rows_of(save(tmp_path / NAME, [["title"]] * 50 + wide))) == 9
    assert "at most 50 rows" in refusal(save(tmp_path / NAME, [["title"]] * 51 + table))
    assert "4,096 columns" in refusal(save(tmp_path / NAME, [[*row, "x"] for row in wide]))


def test_the_size_of_info_json(tmp_path):
    os.truncate(write_prof(tmp_path, ROWS) / "device_0" / "info.json.0", MAX_METADATA_BYTES + 1)
    assert "is larger than 16 MiB" in run("info", tmp_path).stderr


def test_the_number_of_files(tmp_path, monkeypatch):
    archive = packed(tmp_path / "a.zip", dict.fromkeys("abcd", ""))
    for module in ("folders", "limits"):
        monkeypatch.setattr(f"advisor.readers.{module}.MAX_ENTRIES", 3)
    assert "more than 3 members" in refusal(archive)
    assert "more than 3 files" in refusal(write_prof(tmp_path, ROWS))


def test_depth_within_an_archive(tmp_path):
    assert "more than 32 deep" in refusal(packed(tmp_path / "a.zip", {"d/" * 40 + NAME: ""}))


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
def test_expansion(tmp_path, monkeypatch, name):
    monkeypatch.setattr("advisor.readers.limits.FREE_EXPANSION_BYTES", 1 << 20)
    assert "more than 500 times its size" in refusal(
        packed(tmp_path / name, {NAME: bytes(2 << 20)})
    )


def test_archives_within_archives(tmp_path):
    path = write_table(tmp_path / NAME, ROWS)
    for name in ("inner.zip", "middle.zip", "outer.zip"):
        path = packed(tmp_path / name, {path.name: path.read_bytes()})
    assert len(rows_of(tmp_path / "middle.zip")) == 9
    assert "inside 2 other archives" in refusal(path)


def test_archives_within_an_archive_share_its_limits(tmp_path, monkeypatch):
    monkeypatch.setattr("advisor.readers.limits.FREE_EXPANSION_BYTES", MIB)
    inner = packed(tmp_path / "a.zip", {".zeros": bytes(MIB)}).read_bytes()
    outer = packed(tmp_path / "outer.zip", {"a.zip": inner, "b.zip": inner})
    assert "more than 500 times its size" in refusal(outer)


def test_the_columns_of_json(tmp_path):
    path = save_json(tmp_path / "op_summary_1.json", with_notes(tmp_path, []))
    more = "".join(f'"{number}":0,' for number in range(MAX_COLUMNS))
    path.write_text(path.read_text().replace("{", "{" + more))
    assert "4,096 columns" in refusal(path)


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("first", [True, False])
def test_a_table_past_a_limit_is_not_dropped_beside_a_good_one(tmp_path, name, first):
    header, plain, large, *_ = with_notes(tmp_path, ["x" * 5 * MIB])
    FORMS[name](tmp_path / name, [header, large, plain] if first else [header, plain, large])
    write_table(tmp_path / "good.csv", [ADD])
    verdict, _, report = gate(tmp_path)
    limit = "within 64 KiB" if first and name == "a.json" else "longer than 4 MiB"
    assert (verdict, limit in report) == ("incomplete", True)


def test_other_large_json_is_no_table_past_a_limit(tmp_path):
    events = '{"name": "a", "Task Duration(us)": 1},' * 5000
    (tmp_path / "notes.json").write_text(
        f'{{"Name": "notes", "Task ID": 1, "events": [{events} 0]}}'
    )
    write_table(tmp_path / "good.csv", [ADD])
    assert gate(tmp_path)[0] == "pass"
