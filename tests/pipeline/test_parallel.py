"""Many ranks: the same result in one process, in several and on Dask, and what is lost is named."""

import os
import pty
import shutil
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from advisor import readers
from advisor.pipeline import load, parallel, suite
from advisor.readers.formats.trace import blocks
from advisor.summarise import spill
from tests.support import SAMPLES, check, run, task, write_prof

SLOW = {"scalar": 0.97, "mte2": 0.01}
BUSY = {"vec": 0.9, "mte2": 0.5}
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
REDUCE, READ = load.reduce_capture, readers.read


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    folder = tmp_path_factory.mktemp("job")
    for rank in range(4):
        rows = [task("Loop", 500 + rank, aiv=SLOW), task("Add", 80, aiv=BUSY)] * (rank + 2)
        write_prof(folder / f"rank{rank}", rows, device=rank, rank=rank)
    return folder


@pytest.fixture(scope="module")
def alone(job):
    report = check(job, "--fail-on", "high")
    assert [profile["tasks"] for profile in report["profiles"]] == [4, 6, 8, 10]
    return report


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """The arguments that compare two suites with a trace and ranks, and their report."""
    folder = tmp_path_factory.mktemp("library")
    for side, kernels in (("old", "healthy"), ("new", "flawed")):
        for case, sample in {"kernels": kernels, "model": "traced", "ranks": "job"}.items():
            shutil.copytree(SAMPLES / sample, folder / side / case)
    args = (folder / "new", "--baseline", folder / "old", "--fail-on", "high")
    report = check(*args)
    assert [case["name"] for case in report["cases"]] == ["kernels", "model", "ranks"]
    assert {one["case"] for one in report["findings"] if one["callers"]} == {"model"}
    assert "regressed" in {change["status"] for change in report["changes"]}
    return args, report


def lost_only_rank2(report):
    assert (report["verdict"], report["exit"]) == ("incomplete", 2)
    assert [one["tasks"] for one in report["profiles"] if one["tasks"]] == [4, 6, 10]
    (note,) = [note for note in report["notes"] if note["code"] == "unreadable"]
    assert "rank2" in note["profile"]
    assert "worker" in note["text"]


def test_local_processes_change_nothing(job, alone):
    assert check(job, "--fail-on", "high", "--jobs", 3) == alone


def test_local_processes_change_nothing_in_a_suite(library, monkeypatch):
    args, alone = library
    monkeypatch.setattr(suite, "_BATCH", 2)  # so that workers judge as well
    assert check(*args, "--jobs", 2) == alone


def test_the_sizes_of_chunks_blocks_and_batches_change_nothing(library, monkeypatch):
    args, whole = library
    monkeypatch.setattr(readers, "read", partial(READ, chunk_bytes=7000))
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 3000)
    monkeypatch.setattr(spill, "_ROWS_IN_MEMORY", 50)
    monkeypatch.setattr(suite, "_BATCH", 1)
    assert check(*args) == whole


def reduce_but_die_on_rank2(capture, settings):
    if "rank2" in capture.label:
        os.kill(os.getpid(), signal.SIGKILL)
    return REDUCE(capture, settings)


def test_a_capture_that_kills_its_process_costs_only_itself(job, monkeypatch):
    monkeypatch.setattr(load, "reduce_capture", reduce_but_die_on_rank2)
    lost_only_rank2(check(job, "--fail-on", "high", "--ignore", "scalar", "--jobs", 2))


@pytest.fixture(scope="module")
def dask():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as local:
        yield local


def test_a_dask_cluster_changes_nothing(job, alone, dask, monkeypatch):
    monkeypatch.chdir(job.parent)  # the workers are elsewhere
    assert check(job.name, "--fail-on", "high", "--scheduler", dask.scheduler_address) == alone


def test_a_dask_cluster_changes_nothing_in_a_suite(library, dask):
    args, alone = library
    assert check(*args, "--scheduler", dask.scheduler_address) == alone


def reduce_but_die_once(marker, capture, settings):
    if "rank2" in capture.label and not marker.exists():
        marker.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return REDUCE(capture, settings)


def test_the_work_of_a_killed_dask_worker_is_done_again(job, alone, dask, monkeypatch, tmp_path):
    monkeypatch.setattr(load, "reduce_capture", partial(reduce_but_die_once, tmp_path / "died"))
    assert check(job, "--fail-on", "high", "--scheduler", dask.scheduler_address) == alone
    assert (tmp_path / "died").exists()


def test_a_capture_that_dask_gives_up_on_is_named(job, dask, monkeypatch):
    monkeypatch.setattr(load, "reduce_capture", reduce_but_die_on_rank2)
    monkeypatch.setattr(dask.scheduler, "allowed_failures", 0)
    options = ("--ignore", "scalar", "--scheduler", dask.scheduler_address)
    lost_only_rank2(check(job, "--fail-on", "high", *options))


def test_a_worker_with_another_version_is_refused(job, dask, monkeypatch):
    monkeypatch.setattr(parallel, "__version__", "0.0.1")
    done = run("check", job, "--scheduler", dask.scheduler_address)
    assert (done.code, "not 0.0.1" in done.stderr) == (2, True)


def test_a_cluster_without_workers_is_an_error(job, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(parallel, "NO_WORKER_SECONDS", 0.3)
    monkeypatch.setattr(parallel, "CONNECT_SECONDS", 1)
    with distributed.LocalCluster(n_workers=0, **LOOPBACK) as empty:
        address = empty.scheduler_address
        done = run("check", job, "--scheduler", address)
    assert (done.code, "worker" in done.stderr) == (2, True)
    done = run("check", job, "--scheduler", address)
    assert (done.code, "no scheduler answers" in done.stderr) == (2, True)


# As a file, so that the processes of --jobs run its first lines too.
ENDLESS = """
import os, pathlib, tempfile, time
from advisor import readers
from advisor.__main__ import run
from advisor.cli import streams

def read_for_ever(capture, read=readers.read):
    yield from read(capture)
    with tempfile.TemporaryDirectory():
        pathlib.Path(f"{os.getpid()}.pid").touch()
        time.sleep(600)

readers.read, streams._QUIET_SECONDS = read_for_ever, 0
if __name__ == "__main__":
    run()
"""


def start_endless_check(job, folder, jobs, stderr, ignored=()):
    def set_signals():  # CI may ignore some
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_IGN if number in ignored else signal.SIG_DFL)

    (folder / "tmp").mkdir()
    (folder / "endless.py").write_text(ENDLESS)
    (folder / "report.html").write_text("the last report")
    command = [sys.executable, "endless.py", "check", job, "--jobs", str(jobs), "-o", "report.html"]
    process = subprocess.Popen(
        command,
        cwd=folder,
        stderr=stderr,
        env=os.environ | {"TERM": "xterm", "TMPDIR": str(folder / "tmp")},
        start_new_session=True,
        preexec_fn=set_signals,
    )
    while len(list(folder.glob("*.pid"))) < jobs:
        assert process.poll() is None
        time.sleep(0.05)
    return process


@pytest.mark.parametrize(
    ("number", "send"),
    [
        (signal.SIGINT, os.killpg),
        (signal.SIGTERM, os.kill),
        (signal.SIGHUP, os.kill),
        (signal.SIGHUP, os.killpg),
    ],
)
def test_an_interruption_leaves_no_worker_and_no_report(job, tmp_path, number, send):
    packed = shutil.make_archive(str(tmp_path / "job"), "zip", job)
    process = start_endless_check(packed, tmp_path, 2, subprocess.PIPE)
    send(process.pid, number)
    assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == 128 + number
    for file in tmp_path.glob("*.pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(file.stem), 0)
    assert (tmp_path / "report.html").read_text() == "the last report"
    assert not [*tmp_path.glob(".*"), *tmp_path.glob("tmp/*")]


def test_workers_end_and_clean_up_when_the_main_process_is_killed(job, tmp_path):
    process = start_endless_check(job, tmp_path, 2, subprocess.PIPE)
    process.kill()
    process.communicate(timeout=60)  # each worker holds the pipe open until it ends
    assert not list(tmp_path.glob("tmp/*"))


def test_nohup_keeps_a_check_running(job, tmp_path):
    process = start_endless_check(job, tmp_path, 1, None, ignored=[signal.SIGHUP])
    process.send_signal(signal.SIGHUP)
    process.terminate()
    assert process.wait(timeout=60) == 128 + signal.SIGTERM


def test_a_terminal_gets_a_progress_bar(job, tmp_path):
    screen, terminal = pty.openpty()
    process = start_endless_check(job, tmp_path, 1, terminal)
    process.terminate()
    process.wait(timeout=60)
    assert b"Reading" in os.read(screen, 1 << 16)
    os.close(screen)
    os.close(terminal)
