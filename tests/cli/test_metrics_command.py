"""`advisor metrics` as JSON, CSV and text."""

import csv
import io
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from advisor.report.metrics_export import write_metrics
from tests.project import CALM, CLEAN, FLAWED
from tests.support import FIRST_START_NS, SAMPLES, corpus_path, needs_corpus, run, task, write_prof

CORE_TABLE = """Core ID,vec_ratio,mac_ratio,scalar_ratio,mte2_ratio
Core0,0.2,0,0.1,0.8
Core1,0.5,0,0.1,0.25
"""


def as_json(*args):
    return run("metrics", *args, "--format", "json").json


def as_csv(*args):
    return list(csv.DictReader(io.StringIO(run("metrics", *args, "--format", "csv").stdout)))


def written(frames, format):
    stream = io.StringIO()
    write_metrics(frames, "task", (), format, stream, width=80)
    return stream.getvalue()


def test_a_kernel_has_every_metric_with_null_for_missing(project):
    (kernel,) = as_json(project.profile([task("Add", us, aiv=CALM) for us in (50, 51.5, 52)]))
    assert (kernel["operator"], kernel["duration_us"], kernel["total_us"]) == ("Add", 51.5, 153.5)
    assert kernel["memory_bound"] == pytest.approx(0.5 / 0.7)
    assert (kernel["limiting_pipe"], kernel["aiv_mte2_ratio"]) == ("vec", 0.5)
    assert kernel["hf32"] is False
    assert kernel["ub_read_bw"] is None
    assert "aiv_ub_read_bw" not in kernel
    assert [repr(kernel[name]) for name in ("calls", "block_dim")] == ["3", "40"]


def test_tasks_keep_their_start_to_the_nanosecond(project):
    profile = project.profile([task("Add", 1.001, aiv=CALM, gap_us=0.003)] * 2)
    starts = [FIRST_START_NS + 3, FIRST_START_NS + 3 + 1001 + 3]
    assert [row["start_ns"] for row in as_json(profile, "--per", "task")] == starts
    assert [int(row["start_ns"]) for row in as_csv(profile, "--per", "task")] == starts


def test_cores_are_rows_of_their_own(project):
    table = project.write("cores.csv", CORE_TABLE)
    cores = {row["core_id"]: row["memory_bound"] for row in as_json(table, "--per", "core")}
    assert cores == {"Core0": 4, "Core1": 0.5}
    assert "Core1" in run("metrics", table, "--per", "core").stdout


@needs_corpus
def test_a_real_sample_based_capture_has_32_cores():
    assert len(as_csv(corpus_path("ascend/msprof-310p-sample-memory"), "--per", "core")) == 32


@pytest.mark.parametrize("name", ["pipe", "PipeUtilization", "pipeutilization"])
def test_a_group_keeps_its_metrics_and_what_names_a_row(project, name):
    (kernel,) = as_json(project.profile(CLEAN), "--group", name)
    assert {"operator", "input_shapes", "calls", "duration_us", "mte2_ratio"} <= set(kernel)
    assert not {"ub_read_bw", "total_cycles"} & set(kernel)


def test_an_unknown_group_gets_a_suggestion(project):
    done = run("metrics", project.profile(CLEAN), "--group", "PipeUtilisation")
    assert (done.code, done.stdout) == (2, "")
    assert "did you mean `PipeUtilization`" in " ".join(done.stderr.split())


def test_text_says_how_to_capture_a_group_without_values(project):
    text = run("metrics", project.profile(CLEAN), "--group", "MemoryUB").stdout
    assert "--aic-metrics=MemoryUB" in text


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@a"])
def test_csv_holds_no_formula(project, name):
    profile = project.profile([task(name, 5, aiv=CALM, inputs="8,8")])
    (row,) = as_csv(profile)
    assert (row["operator"], row["input_shapes"], row["ub_read_bw"]) == (f"'{name}", "8,8", "")
    assert as_json(profile)[0]["operator"] == name


def test_captures_of_different_chips_share_their_columns():
    rows = as_json(SAMPLES / "unified", SAMPLES / "healthy", "--per", "task")
    assert len({tuple(row) for row in rows}) == 1
    assert {row["aiv_vec_ratio"] is None for row in rows} == {True, False}


def test_a_long_stream_is_written_as_it_comes_and_loses_no_late_column():
    stream = io.StringIO()

    def frames():
        for _ in range(3):
            yield pd.DataFrame({"profile": "a", "duration_us": [1.5] * 30_000})
        assert stream.tell() > 0
        yield pd.DataFrame({"profile": ["b"], "aiv_vec_ratio": [0.25]})

    write_metrics(frames(), "task", ["pipe"], "csv", stream, width=80)
    table = pd.read_csv(io.StringIO(stream.getvalue()), usecols=["duration_us", "aiv_vec_ratio"])
    assert table.sum().to_dict() == {"duration_us": 135_000, "aiv_vec_ratio": 0.25}


@given(st.lists(st.tuples(st.text(), st.floats()), max_size=6))
def test_json_and_csv_give_back_any_value(rows):
    frame = pd.DataFrame(rows, columns=["name", "wait_us"])
    frames = [frame[:2], frame[2:]]
    objects = json.loads(written(frames, "json"), parse_constant=pytest.fail)
    records = csv.DictReader(io.StringIO(written(frames, "csv")))
    for (name, value), found, record in zip(rows, objects, records, strict=True):
        assert found["name"] == name
        if abs(value) < float("inf"):
            assert found["wait_us"] == float(record["wait_us"]) == pytest.approx(value, abs=1e-9)
        else:
            assert (found["wait_us"], record["wait_us"]) == (None, "")


@pytest.mark.parametrize("args", [[], ["--per", "task"], ["--group", "pipe"], ["--op", "融*"]])
def test_text_fits_80_columns(project, monkeypatch, args):
    monkeypatch.setenv("COLUMNS", "80")
    wide = task("融合算子" * 30 + "\x1b[2J", 70, aiv=CALM, inputs=";".join(["1024,1024"] * 20))
    text = run("metrics", project.profile([wide, *FLAWED]), *args).stdout
    assert "融合算子" in text
    assert "\x1b" not in text
    assert max(map(cell_len, text.splitlines())) <= 80


def test_text_is_a_table_for_many_kernels_and_a_block_for_one(project):
    profile = project.profile(FLAWED)
    (row,) = (line for line in run("metrics", profile).stdout.splitlines() if "Big" in line)
    assert row.split()[:7] == ["Big", "8,8", "1", "200.00", "57%", "mte2", "90%"]  # 200 / 350
    block = " ".join(run("metrics", profile, "--op", "Big").stdout.split())
    assert "mte2_ratio 90%" in block
    assert "memory_bound 1.29" in block  # 0.9 / 0.7


def test_every_scope_of_a_capture_can_be_listed(tmp_path):
    prof = write_prof(tmp_path, [task("Cast", 30), task("Cast", 30), task("Add", 40)])
    (device,) = run("metrics", prof, "--per", "device", "--format", "json").json
    assert (device["tasks"], device["compute_time_us"]) == (3, 100)
    costliest, *_ = run("metrics", prof, "--per", "family", "--format", "json").json
    assert (costliest["name"], costliest["calls"], costliest["share"]) == ("cast", 2, 0.6)
    refused = run("metrics", prof, "--per", "kernels")
    assert refused.code == 2
    assert "task, kernel, core" in refused.stderr
