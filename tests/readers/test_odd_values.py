"""Well-formed tables whose values no profiler writes, and a machine that gets in the way."""

import errno
import io
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from tests.readers.saved import ROWS, refusal
from tests.support import check, findings, task, write_prof

LOOP = task("Add", 200, aiv={"scalar": 0.95, "vec": 0.02}, inputs="64,64", outputs="64,64")


@pytest.mark.parametrize(("untimed", "verdict"), [(0, "pass"), (1, "incomplete")])
def test_launches_without_a_duration_do_not_pass(tmp_path, untimed, verdict):
    rows = [task("Zero", 0, aiv={"vec": 0.9})] * untimed + [task("Add", 9, aiv={"vec": 0.9})] * 2
    report = check(write_prof(tmp_path, rows), "--fail-on", "high")
    assert report["verdict"] == verdict
    assert ("no-durations" in [note["code"] for note in report["notes"]]) == (untimed == 1)


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_odd_values_leave_the_other_kernels_judged(tmp_path):
    odd = [
        {"Input Shapes": f"0,{'9' * 400}"},
        {"Input Shapes": "-1,[2,[3]];;"},
        {"Input Data Types": "WHAT", "Input Formats": "FRACTAL_NZ"},
        {"Block Dim": 1.8e19},
        # A pattern that backtracks would take hours over these.
        {"OP Type": "aclnn" + "A_" * 20_000 + "!"},
        {"OP Type": "1" * 100_000 + "x"},
    ]
    rows = [LOOP | {"OP Type": f"Odd{number}"} | cells for number, cells in enumerate(odd)]
    report = check(write_prof(tmp_path, [*rows, LOOP] * 3))
    assert report["profiles"][0]["tasks"] == 21
    assert "Add" in [found["operator"] for found in findings(report, "scalar-loop")]


@pytest.fixture
def archive(tmp_path):
    return shutil.make_archive(tmp_path / "run", "zip", write_prof(tmp_path / "prof", ROWS))


def test_a_full_temporary_folder_is_not_blamed_on_the_input(archive, monkeypatch):
    opened = Path.open

    def full(path, mode="r", *args, **options):
        if mode == "wb":
            raise OSError(errno.ENOSPC, "No space left on device")
        return opened(path, mode, *args, **options)

    monkeypatch.setattr(Path, "open", full)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a")))
    for path in (archive, "-"):
        assert "(No space left on device). Set TMPDIR" in refusal(path)


def test_a_temporary_folder_that_cannot_be_made(archive, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", archive)
    assert "Set TMPDIR" in refusal(archive)


def test_a_closed_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert "standard input is closed" in refusal("-")
