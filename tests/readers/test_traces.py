"""Traces as people save, split and damage them."""

import gzip
import json
import random
import re

import pytest

import advisor
from advisor import readers
from advisor.model.capture import Chunk
from advisor.readers import sqlite
from advisor.readers.calls.stacks import UserLines
from advisor.readers.formats.trace import blocks
from tests.readers.databases import execute
from tests.readers.traces import LIBRARY, call, events, write_traced, write_traced_database
from tests.support import check, run, write_prof

CALLS = [
    call("Mul", 30, "aten::mul", "Gate_0", "model.py(10)"),
    call("Cast", 20, ("aten::to", "aten::_to_copy"), "Gate_0", "model.py(11)"),
    call(
        "Sum", 40, ("aten::item", "aten::_local_scalar_dense"), None, "log.py(5)", synchronises=True
    ),
] * 8
EXPECTED = {
    "Mul": ("aten::mul", "Gate_0", "model.py:10"),
    "Cast": ("aten::_to_copy", "Gate_0", "model.py:11"),
    "Sum": ("aten::item", None, "log.py:5"),
}
EVENTS = events(CALLS)
TEXT = json.dumps(EVENTS)


def callers(*paths, **options):
    """Each kernel's operator, module and line."""
    kernels = advisor.load(paths, **options).kernels
    columns = kernels.reindex(columns=["framework_operator", "module", "caller_line"])
    rows = columns.astype(object).where(columns.notna(), None).itertuples(index=False, name=None)
    return dict(zip(kernels["operator"], rows, strict=True))


def chunks(path, name):
    with readers.discover([path]) as found:
        read = readers.read(found.captures[0])
        return [one.frame for one in read if isinstance(one, Chunk) and one.scope == name]


@pytest.fixture
def trace(tmp_path, monkeypatch):
    """Read in many blocks, as a large one is."""
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 4000)
    return write_traced(tmp_path / "run_ascend_pt", CALLS)


def with_args(**args):
    return [one | {"args": one.get("args", {}) | args} for one in EVENTS]


SAVED = {
    "as written": TEXT.encode(),
    "pretty": json.dumps(EVENTS, indent=2, sort_keys=True).replace("\n", "\r\n").encode(),
    "compact": json.dumps(EVENTS, separators=(",", ":")).encode(),
    "shuffled": json.dumps(random.Random(0).sample(EVENTS, len(EVENTS))).encode(),
    "wrapped": json.dumps({"a": [{"b": 1}], "traceEvents": EVENTS, "z": [{"b": 1}] * 3}).encode(),
    "marked": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "compressed": gzip.compress(TEXT.encode()),
    "times as numbers": re.sub(r'"ts": "([\d.]+)"', r'"ts": \1', TEXT).encode(),
    "objects in lists": json.dumps(with_args(more=[{"a": "}, {"}, {"b": 2}])).encode(),
    "no JSON": json.dumps(with_args(rate=float("nan"), path="\udcb0")).encode(),
    "null arguments": json.dumps([{"args": None} | one for one in EVENTS]).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_of_a_trace_gives_the_same_callers(trace, form):
    trace.write_bytes(SAVED[form])
    assert callers(trace.parent.parent) == EXPECTED


@pytest.mark.parametrize("size", [200, 5000, 1 << 20])
def test_the_block_size_changes_nothing(trace, monkeypatch, size):
    """A block with one odd event is read in another way than the blocks around it."""
    monkeypatch.setattr(blocks, "BLOCK_BYTES", size)
    odd = {"ph": "X", "cat": "cpu_op", "name": "idle", "tid": "Thread 1", "dur": float("nan")}
    named = [one | {"tid": str(one["tid"])} for one in EVENTS]
    trace.write_text(json.dumps([odd, *named]).replace("Gate_0", r"Gate\ud83d\ude00"))
    found = chunks(trace.parent.parent, "launch_caller")[0].astype(object)
    found = found.where(found.notna(), None)[["framework_operator", "module", "caller_line"]]
    expected = [(op, module and "Gate😀", line) for op, module, line in EXPECTED.values()]
    assert list(found.itertuples(index=False, name=None)) == expected * 8


@pytest.mark.parametrize("name", ["clip(NaN, [-Infinity])", r"D:\ud800", '"args": null, "NaN]'])
def test_a_repair_leaves_names_as_they_are(trace, name):
    text = json.dumps(with_args(rate=float("-inf"), path="\udcb0"))
    trace.write_text(text.replace("Gate_0", json.dumps(name)[1:-1]))
    assert callers(trace.parent.parent)["Mul"] == ("aten::mul", name, "model.py:10")


@pytest.mark.parametrize("cells", [40, 300])
def test_the_batch_size_of_a_database_changes_no_caller(tmp_path, monkeypatch, cells):
    database = write_traced_database(tmp_path / "ascend_pytorch_profiler_0.db", CALLS)
    waits = chunks(database, "host_event")[0].to_csv()
    monkeypatch.setattr(sqlite, "_BATCH_CELLS", cells)
    assert callers(database) == EXPECTED
    assert chunks(database, "host_event")[0].to_csv() == waits


def test_a_task_without_a_connection_has_no_caller(trace):
    """The placeholder tasks of the 950 have this id."""
    timeline = events(CALLS, framework=False)
    for event in timeline:
        if event["args"]["connection_id"] == 0:
            event["args"]["connection_id"] = 2**64 - 1
    trace.write_text(json.dumps(timeline))
    (found,) = chunks(trace.parent.parent, "launch_caller")
    assert list(found["framework_operator"]) == [one.operators[-1] for one in CALLS[1:]]


@pytest.mark.parametrize("name", ["trace_view.json.gz", "step 5.json", "trace_view (1).json.gz"])
def test_a_trace_is_found_under_any_name(trace, name):
    trace.unlink()
    trace.with_name(name).write_bytes(SAVED["compressed" if "gz" in name else "as written"])
    trace.with_name("config.json").write_text('{"layers": 2}')
    assert callers(trace.parent.parent) == EXPECTED
    assert not [note for note in advisor.load(trace.parent.parent).notes if note.hides]


def test_a_table_and_its_trace_can_be_copied_into_a_plain_folder(trace, tmp_path):
    assert callers(trace.parent.rename(tmp_path / "copied")) == EXPECTED


@pytest.mark.parametrize("name", ["ascend_pytorch_profiler_0.db", "renamed.db"])
def test_a_database_gives_what_the_trace_does(trace, tmp_path, name):
    database = write_traced_database(tmp_path / "other" / name, CALLS)
    assert callers(database) == callers(database.parent) == EXPECTED
    (own,), (traced,) = (chunks(path, "host_event") for path in (database, trace.parent.parent))
    assert own.to_csv() == traced.to_csv()


def test_a_wait_counts_once_whatever_repeats_it(trace):
    folder = trace.parent.parent
    write_traced_database(trace.with_name("ascend_pytorch_profiler_0.db"), CALLS)
    nested = (
        write_prof(folder / "PROF_1", [one.row for one in CALLS]) / "mindstudio_profiler_output"
    )
    (nested / "msprof_20260101120000.json").write_text(json.dumps(events(CALLS, framework=False)))
    for gone in (None, trace.with_name("kernel_details.csv"), next(nested.glob("op_*")), trace):
        if gone:
            gone.unlink()
        (waits,) = chunks(folder, "host_event")
        assert list(waits["duration_us"]) == [0.5] * 8
        assert set(waits["event_kind"]) == {"sync"}
        assert set(waits["caller_line"]) == {"log.py:5"}


def test_what_a_trace_did_not_record_is_unknown(trace):
    def recorded():
        return set(chunks(trace.parent.parent, "host_recorded")[0]["event_kind"])

    assert {"sync", "compile", "data_loading", "stacks"} <= recorded()
    assert "gc" not in recorded()
    collection = {"ph": "X", "name": "GC", "cat": "GC", "tid": 7, "ts": "5.000", "dur": 2.5}
    trace.write_text(json.dumps([collection, *(one for one in EVENTS if one["pid"] != 2)]))
    assert recorded() == {"data_loading", "step", "sync_batch_norm", "stacks", "gc"}
    assert list(chunks(trace.parent.parent, "host_event")[0]["duration_us"]) == [2.5]


def test_the_slices_of_the_newest_timeline_give_the_calls_of_ascendcl(tmp_path):
    output = write_prof(tmp_path, [one.row for one in CALLS]) / "mindstudio_profiler_output"
    timeline = events(CALLS, framework=False)
    (output / "msprof_20250101000000.json").write_text("[an older export")
    for number in range(3):
        name = f"msprof_slice_{number}_2026010112000{number}.json"
        (output / name).write_text(json.dumps(timeline[number::3]))
    assert callers(tmp_path) == {op: (f"aclnn{op}", None, None) for op in EXPECTED}
    (output / "msprof_slice_1_20260101120001.json").unlink()
    assert "slice 1 is missing" in " ".join(run("check", tmp_path).stdout.split())


def deep():
    operator = {"ph": "X", "cat": "cpu_op", "name": "f", "pid": 1, "tid": 7}
    first = int(float(EVENTS[0]["ts"]))
    around = [operator | {"ts": str(first - 9 - n), "dur": 2 * n + 900} for n in range(1100)]
    return json.dumps(around + EVENTS).encode()


DAMAGED = {
    "ends before its last event": TEXT[: len(TEXT) // 2].encode(),
    "ends before": SAVED["compressed"][:-200],
    "an event that cannot be read": (TEXT[:9000] + "\0" * 512 + TEXT[9000:]).encode(),
    "cannot be read": TEXT.replace('"ts": "1', '"ts": "x', 1).encode(),
    "is not a trace": b'{"layers": 2}',
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\n",
    "is empty": b"",
    "1000 deep": deep(),
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_a_damaged_trace_is_named_and_costs_only_the_callers(trace, cause):
    def outcome():
        report = check(trace.parent.parent, "--fail-on", "medium")
        found = [(one["rule"], one["severity"]) for one in report["findings"] if one["operator"]]
        return report["verdict"], found

    whole = outcome()
    trace.write_bytes(DAMAGED[cause])
    assert outcome() == whole
    workload = advisor.load(trace.parent.parent)
    (note,) = [note for note in workload.notes if note.code == "companion-damaged"]
    assert "trace_view.json" in note.text()
    assert cause in note.text()
    assert (note.hides, "caller" in workload.tables) == (None, False)


@pytest.mark.parametrize(
    ("limit", "content", "says"),
    [
        ("MAX_TRACE_EVENT_BYTES", b'[{"name": "' + b"a" * 50_000 + b'"}]', "an event of over"),
        ("FREE_EXPANSION_BYTES", gzip.compress(b"[" + b" " * 3_000_000 + b"]"), "unpacks to over"),
    ],
    ids=["event", "expansion"],
)
def test_a_trace_past_a_limit_is_left_out(trace, monkeypatch, limit, content, says):
    monkeypatch.setattr(blocks, limit, 10_000)
    trace.write_bytes(content)
    assert any(says in note.text() for note in advisor.load(trace.parent.parent).notes)


@pytest.mark.parametrize(
    "others",
    [TEXT.replace('"ts": "17', '"ts": "16'), json.dumps(events(CALLS[:2] + CALLS[:1] * 22))],
    ids=["earlier", "a rank that ran at the same time"],
)
def test_a_trace_of_another_run_is_left_out(trace, others):
    trace.write_text(others)
    workload = advisor.load(trace.parent.parent)
    assert "trace-of-another-run" in {note.code for note in workload.notes}
    assert "caller" not in workload.tables


@pytest.mark.parametrize("name", ["trace_view.json", "renamed.json", "msprof_20260101120000.json"])
def test_a_trace_alone_says_what_to_give(tmp_path, name):
    (tmp_path / name).write_text(TEXT)
    for path in (tmp_path / name, tmp_path):
        done = run("check", path)
        assert done.code == 2
        assert "kernel_details" in done.stderr
        assert "is a trace" in done.stderr


def test_a_table_and_its_trace_can_be_given_by_name(trace, tmp_path):
    table = trace.with_name("kernel_details.csv")
    assert callers(table, trace) == EXPECTED
    assert callers(table.rename(tmp_path / "a.csv"), trace.rename(tmp_path / "b.json")) == EXPECTED


def test_damaged_bytes_in_a_trace_give_callers_or_a_note(trace):
    chance, named = random.Random(1), 0
    pieces = [b"-", b"9" * 30, b"e99", b'"', b"null", b"[]", b"{}", b"\xff", b"\\", b"", b"1e400"]
    for _ in range(60):
        content = bytearray(TEXT.encode())
        for _ in range(chance.choice([1, 1, 5])):
            at = chance.randrange(len(content))
            content[at : at + chance.choice([0, 1, 1, 40])] = chance.choice(pieces)
        trace.write_bytes(content)
        named += not chunks(trace.parent.parent, "launch_caller")
    assert 0 < named < 60


def test_odd_values_in_a_trace_leave_the_kernels_as_they_are(trace):
    chance = random.Random(2)
    odd = [None, -1, 0, 2**64, -(2**63), 1e300, "", "x", "9" * 25, "-5", [], {}, True, "\0"]
    for _ in range(15):
        changed = json.loads(TEXT)
        event = chance.choice(changed)
        part = chance.choice([event, event.get("args") or event])
        part[chance.choice(list(part))] = chance.choice(odd)
        trace.write_text(json.dumps(changed))
        assert list(advisor.load(trace.parent.parent).kernels["total_us"]) == [160, 240, 320]


def test_odd_values_in_a_database_leave_the_kernels_as_they_are(tmp_path):
    chance = random.Random(3)
    span = ["startNs", "endNs", "globalTid", "name", "type", "connectionId"]
    tables = {
        "PYTORCH_API": [*span, "callchainId", "sequenceNumber", "fwdThreadId"],
        "CANN_API": span,
        "PYTORCH_CALLCHAINS": ["id", "stack", "stackDepth"],
        "CONNECTION_IDS": ["id", "connectionId"],
    }
    for number in range(12):
        path = write_traced_database(tmp_path / f"{number}.db", CALLS)
        table = chance.choice(list(tables))
        value = chance.choice(["NULL", "-5", "'x'", "1e300", "x'00ff'", "0"])
        change = f"UPDATE {table} SET {chance.choice(tables[table])} = {value} WHERE _rowid_ % 3"
        execute(path, chance.choice([change] * 3 + [f"DELETE FROM {table}", f"DROP TABLE {table}"]))
        assert list(advisor.load(path).kernels["total_us"]) == [160, 240, 320]


@pytest.mark.parametrize(
    ("frames", "line"),
    [
        (
            ["/usr/lib/python3.10/contextlib.py(7): f", "/job/a.py(3): f", "/job/b.py(1): f"],
            "a.py:3",
        ),
        ([f"{LIBRARY}/timm/layers.py(9): f", "/job (2)/a.py(3): <module>"], "a.py:3"),
        ([r"C:\Python311\Lib\site-packages\torch\_ops.py(1): f", r"C:\job\a.py(3): f"], "a.py:3"),
        (["/src/pytorch/torch/nn/functional.py(1): f", "/job/torch/a.py(3): f"], "a.py:3"),
        (["/tmp/torchinductor_me/ab/cab.py(8): call", "<eval_with_key>.0(5): f"], None),
        (["<built-in method to of Tensor object at 0xffff>", "<string>(1): <module>"], None),
        (
            [
                f"{LIBRARY}/torch/_ops.py(1): f",
                f"{LIBRARY}/vllm/llama.py(9): f",
                "/usr/bin/vllm(8): f",
            ],
            "llama.py:9",
        ),
    ],
)
def test_the_users_line_is_the_first_outside_the_installation(frames, line):
    assert UserLines().of(frames) == line


def test_an_empty_trace_that_was_given_by_name_is_named(trace, tmp_path):
    table = trace.with_name("kernel_details.csv").rename(tmp_path / "kernel_details.csv")
    (empty := tmp_path / "trace_view.json").touch()
    (note,) = [one for one in advisor.load([table, empty]).notes if "trace_view" in one.text()]
    assert (note.code, note.hides) == ("companion-damaged", None)
