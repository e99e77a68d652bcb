"""Seeded properties: how a profile is stored changes nothing, and damage never crashes."""

import csv
import shutil
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import advisor
from advisor import readers
from advisor.model.capture import Chunk
from advisor.support.errors import InputError
from tests.readers.databases import write_database
from tests.readers.op_runs import BUSY, write_launch
from tests.readers.saved import MATMUL, NAME, ROWS, as_text, cells, save, save_json, save_workbook
from tests.support import write_prof, write_table

OUTPUT = "mindstudio_profiler_output"
DIALECTS = st.fixed_dictionaries(
    {
        "encoding": st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gbk"]),
        "delimiter": st.sampled_from(",;\t"),
        "newline": st.sampled_from(["\n", "\r\n"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    }
)
SCRAPS = st.sampled_from(
    [b"", b'"', b",", b"\n", b"\r", b"\0", b"\xff", b"-", b"e9", b"\n\n", b"x"]
)
EDITS = st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 40), SCRAPS), max_size=4)


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@cache
def table():
    with scratch() as folder:
        return cells(folder)


def judged(path):
    result = advisor.check(path, fail_on="high")
    found = [(f.rule, f.severity, f.subject, f.saving_us, f.fingerprint) for f in result.findings]
    return result.verdict, sum(profile.tasks for profile in result.profiles), found


@cache
def clean_result():
    with scratch() as folder:
        result = judged(save(folder / NAME, table()))
    assert result[:2] == ("fail", 9)
    return result


@settings(max_examples=8)
@given(DIALECTS, st.randoms(use_true_random=False))
def test_resaving_and_reordering_keep_the_findings(dialect, random):
    header, *rows = table()
    order = random.sample(range(len(header)), len(header))
    shuffled = [[row[i] for i in order] for row in (header, *random.sample(rows, len(rows)))]
    with scratch() as folder:
        assert judged(save(folder / NAME, shuffled, **dialect)) == clean_result()


@settings(max_examples=8)
@given(st.sets(st.integers(1, 8), max_size=4), st.booleans(), st.sampled_from(["csv", "json"]))
def test_slicing_and_exporting_again_keep_the_findings(cuts, own_stamps, form):
    header, *rows = table()
    bounds = [0, *sorted(cuts), len(rows)]
    with scratch() as folder:
        save(folder / OUTPUT / "op_summary_20250101120000.csv", table()[:3])
        for piece in range(len(bounds) - 1):
            name = f"op_summary_slice_{piece}_2026010112000{piece * own_stamps}.{form}"
            write = save if form == "csv" else save_json
            write(folder / OUTPUT / name, [header, *rows[bounds[piece] : bounds[piece + 1]]])
        assert judged(folder) == clean_result()


def damaged(content, edits):
    for position, length, scrap in edits:
        at = position * 7919 % len(content)
        content = content[:at] + scrap + content[at + length :]
    return content


def packed(form):
    def write(folder):
        with scratch() as source:
            shutil.make_archive(str(folder / "ticket"), form, write_prof(source, ROWS))

    return write


SOURCES = {
    "csv": lambda folder: save(folder / NAME, table()),
    "json": lambda folder: save_json(folder / "op_summary.json", table()),
    "xlsx": lambda folder: save_workbook(folder / "table.xlsx", table()),
    "database": lambda folder: write_database(folder / "msprof_1.db", ROWS),
    "msprof op": lambda folder: write_launch(folder, BUSY[:4]),
    "zip": packed("zip"),
    "tar.gz": packed("gztar"),
    "info.json": lambda folder: write_prof(folder, ROWS),
}


@pytest.mark.parametrize("source", SOURCES)
@settings(max_examples=4)
@given(edits=EDITS.filter(bool))
def test_damaged_bytes_give_a_result_or_a_clear_error(source, edits):
    with scratch() as folder:
        SOURCES[source](folder)
        path = min(path for path in folder.rglob("*") if path.is_file())
        path = folder / "PipeUtilization.csv" if source == "msprof op" else path
        path.write_bytes(damaged(path.read_bytes(), edits))
        try:
            clear = 1 <= judged(folder)[1] <= len(ROWS)
        except advisor.InputError as error:
            clear = ". " in error.problem.text("en")  # a cause, then a way out
    assert clear


@given(st.integers(0, 10**6))
@settings(max_examples=8)
def test_a_file_cut_within_a_row_never_passes(position):
    with scratch() as folder:
        whole = write_table(folder / NAME, [MATMUL] * 4).read_bytes()
        second_row = len(b"".join(whole.splitlines(keepends=True)[:2]))
        kept = whole[: second_row + 1 + position * 7919 % (len(whole) - second_row - 1)]
        assume(kept.rpartition(b"\n")[2] not in [b"", *whole.splitlines()])
        (folder / NAME).write_bytes(kept)
        assert judged(folder)[0] == "incomplete"


def everything_read(path, chunk_bytes):
    rows, others = [], []
    try:
        with readers.discover([path]) as discovery:
            for reading in readers.read(discovery.captures[0], chunk_bytes):
                if isinstance(reading, Chunk):
                    rows += map(repr, reading.frame.astype(object).to_dict("records"))
                else:
                    others.append(reading)
    except InputError as error:
        return str(error)
    return rows, others


@settings(max_examples=12)
@given(EDITS, st.integers(1, 1500), st.booleans())
def test_the_chunk_size_changes_nothing(edits, chunk_bytes, comments):
    rows = [[*row, "two,\nlines"] if comments else row for row in table()]
    rows[0] = [*table()[0], "Comment"] if comments else rows[0]
    with scratch() as folder:
        (folder / NAME).write_bytes(damaged(as_text(rows).encode(), edits))
        whole = everything_read(folder / NAME, 1 << 20)
        assert everything_read(folder / NAME, chunk_bytes) == whole
    assert edits or len(whole[0]) == 9
