"""Archives read as their folders do, and write nothing outside their own scratch folder."""

import gzip
import io
import shutil
import tarfile
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.readers.databases import write_database
from tests.readers.op_runs import BUSY, write_launch
from tests.readers.saved import (
    NAME,
    ROWS,
    cells,
    measured,
    refusal,
    rows_of,
    save_workbook,
    task_counts,
)
from tests.support import check, write_prof, write_table


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Stands in for the temporary folder, and must be left empty."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert not list(folder.iterdir())


def packed(tmp_path, form, name="ticket"):
    prof = write_prof(tmp_path / "source" / "PROF_1", ROWS)
    return Path(shutil.make_archive(str(tmp_path / name), form, prof.parent))


@pytest.mark.parametrize("form", ["zip", "gztar", "bztar", "xztar", "tar"])
def test_an_archive_reads_as_its_folder(tmp_path, form):
    archive = packed(tmp_path, form)
    assert measured(archive) == measured(tmp_path / "source")
    assert [profile["path"] for profile in check(archive)["profiles"]] == [f"{archive.name}/PROF_1"]


def test_a_compressed_table(tmp_path):
    table = write_table(tmp_path / NAME, ROWS)
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(table.read_bytes()))
    assert measured(tmp_path / "a.csv.gz") == measured(table)


def test_a_packed_rank_is_read_but_not_the_archive_of_an_unpacked_one(tmp_path):
    write_prof(tmp_path / "job" / "rank_0", ROWS[:2], rank=0)
    for name in ("rank_0", "rank_1"):
        packed(tmp_path, "zip", f"job/{name}")
    assert sorted(task_counts(check(tmp_path / "job"))) == [2, 9]


@pytest.mark.parametrize(
    ("form", "kept"), [("zip", -40), ("gztar", -4), ("gztar", 200), ("tar", 3072)]
)
def test_a_cut_off_archive_is_refused(tmp_path, form, kept):
    archive = packed(tmp_path, form)
    archive.write_bytes(archive.read_bytes()[:kept])
    assert "damaged or cut off" in refusal(archive)


def test_a_member_cannot_leave_the_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("../../escaped.csv", "")
    assert "leads outside" in refusal(tmp_path / "a.zip")


def test_a_link_in_an_archive_is_not_followed(tmp_path):
    link = tarfile.TarInfo(NAME)
    link.type, link.linkname = tarfile.SYMTYPE, str(write_table(tmp_path / NAME, ROWS))
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.addfile(link)
    assert "is empty" in refusal(tmp_path / "a.tar.gz")


def tar_of(path, *members):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in members:
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


def test_no_member_takes_the_place_of_another(tmp_path):
    two, nine = (write_table(tmp_path / NAME, rows).read_bytes() for rows in (ROWS[:2], ROWS))
    path = tmp_path / "a.tgz"
    alike = tar_of(path, ("at_9:30.csv", two), ("at_9_30.csv", nine))
    assert task_counts(check(alike)) == [2, 9]
    assert task_counts(check(tar_of(path, ("a.csv", nine), ("./a.csv", nine)))) == [9]
    for first, second in ((two, nine), (nine, two), (nine, b"")):
        twice = tar_of(path, ("d/a.csv", first), ("d\\a.csv", second))
        assert "two different members named" in refusal(twice)


def test_a_file_that_tar_was_given_twice_keeps_its_content(tmp_path):
    link = tarfile.TarInfo(NAME)
    link.type, link.linkname = tarfile.LNKTYPE, NAME
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.add(write_table(tmp_path / NAME, ROWS), NAME)
        archive.addfile(link)
    assert task_counts(check(tmp_path / "a.tar")) == [9]


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_the_rarer_methods_of_zip(tmp_path, method):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", method) as archive:
        archive.write(write_table(tmp_path / NAME, ROWS), NAME)
    assert measured(tmp_path / "a.zip") == measured(tmp_path / NAME)


def test_names_packed_on_chinese_windows(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.write(write_table(tmp_path / NAME, ROWS), "XXXX\\run.csv")
    packed = (tmp_path / "a.zip").read_bytes()
    (tmp_path / "a.zip").write_bytes(packed.replace(b"XXXX", "性能".encode("gbk")))
    assert rows_of(tmp_path / "a.zip")[0]["profile"] == "a.zip/性能/run.csv"


def test_every_kind_of_capture_can_be_packed(tmp_path):
    write_database(tmp_path / "source" / "db" / "msprof_1.db", ROWS[:2])
    write_launch(tmp_path / "source" / "op", BUSY)
    save_workbook(tmp_path / "source" / "book.xlsx", cells(tmp_path))
    archive = shutil.make_archive(str(tmp_path / "ticket"), "gztar", tmp_path / "source")
    assert measured(archive) == measured(tmp_path / "source")
    assert len(measured(archive)) == 2 + 1 + 9
