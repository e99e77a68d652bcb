"""msprof exits 0 after most of these. None may pass, then or later."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.capturing.device import CRASH, bench, calls, configure, judge, kept, record
from tests.capturing.recordings import add, in_all_groups
from tests.support import ROOT, check, run

HANG = """import fcntl, signal, subprocess, time
lock = open("lock", "w"); fcntl.flock(lock, fcntl.LOCK_EX)
{}
for apart in (dict(), dict(preexec_fn=os.setpgrp), dict(start_new_session=True)):
    subprocess.Popen(["sleep", "60"], pass_fds=[lock.fileno()], **apart)
print("waiting", flush=True); open("started", "w").close(); time.sleep(600)"""


@pytest.fixture(autouse=True)
def healthy(device):
    record("add", PipeUtilization=add(330))


def processes_are_gone():
    """The benchmark and its children hold a lock for as long as any lives."""
    return subprocess.call(["flock", "--wait", "20", "lock", "true"]) == 0


@pytest.mark.parametrize(
    ("command", "fault", "cause", "last_line"),
    [
        (bench("add", CRASH), "", "exited with status 3", "loading"),
        (bench("add", "print(1, flush=True); os.kill(os.getpid(), 9)"), "", "signal 9", "1"),
        (["./no-such-program"], "", "status 127", "No such file"),
        (bench("nothing"), "", "No launch was recorded", "Failed to find profiling data"),
        (bench("add"), "export", "msprof --export=on", "Start export"),
        (bench("add"), "driver", "ended with status 255", "driver failed"),
        (bench("add"), "late", "profiler exited with status 255", "Start export"),
    ],
)
def test_a_failure_is_exit_2_with_its_log(command, fault, cause, last_line, monkeypatch):
    monkeypatch.setenv("FAULT", fault)
    run("check", "add", "--fail-on=high", "-o", "report.json")
    done = judge("-o", "report.json", "--allow-incomplete", command=command)
    assert (done.code, done.stdout, Path("report.json").exists()) == (2, "", False)
    assert cause in done.stderr
    assert f"{kept()}/msprof-1-PipeUtilization.log" in done.stderr
    assert last_line in done.stderr.splitlines()[-1]
    for folder in (kept(), kept().parent, *kept().glob("*/"), *kept().glob("*/PROF_*")):
        assert run("check", folder, "--allow-incomplete").code == 2
    assert run("baseline", kept(), "-o", "baseline.json").code == 2


def test_a_table_without_launches_is_a_failure():
    (table,) = Path("add").rglob("op_summary*")
    table.write_text(table.read_text().partition("\n")[0] + "\n")
    done = judge(command=bench("add"))
    assert (done.code, "no usable capture" in done.stderr) == (2, True)


def test_a_crash_in_a_later_run_fails_the_benchmark():
    record("all", **in_all_groups(add(330)))
    second = "sys.exit(os.path.exists('ran') or open('ran', 'w').close())"
    assert judge("--groups=all", command=bench("all", second)).code == 2
    assert len(calls()) == 2
    assert run("check", kept()).code == 2


@pytest.mark.parametrize("options", [[], ["--fail-on=high", "--allow-incomplete"]])
def test_the_other_cases_still_run(options):
    configure({"a": bench("add", CRASH), "b": bench("add")})
    done = run("run", "--format=json", *options)
    assert (done.code, done.json["exit_code"]) == (2, 2)
    assert [case["status"] for case in done.json["cases"]] == ["unreadable", "checked"]
    assert "error: a: the benchmark exited with status 3" in done.stderr
    assert str(Path.cwd()) not in done.stdout
    later = check(kept(), *options)
    assert (later["exit"], later["notes"]) == (2, done.json["notes"])
    assert check(kept(), "--fail-on=high")["verdict"] == "incomplete"
    assert check(kept(), "--fail-on=high", "--case=b")["exit"] == 0


def test_the_benchmarks_output_stays_text():
    lines = "::error::a\n##[error]b\r::add-mask::c\x1b[2J\u2028::stop-commands::d"
    code = f"sys.stdout.buffer.write({lines.encode()!r} + b'\\xff'); sys.exit(1)"
    shown = judge(command=bench("add", code)).stderr
    assert "stop-commands" in shown
    assert not any(line.strip().startswith("::") for line in shown.splitlines())
    assert "##[" not in shown
    assert "\x1b" not in shown


def test_failures_are_told_in_chinese():
    configure({"a": bench("add", CRASH), "b": bench("add")})
    done = judge("--lang=zh")
    assert "退出码为 3" in done.stderr
    assert "正在采集" in done.stderr
    assert "退出码为 3" in json.dumps(done.json, ensure_ascii=False)


def test_a_time_out_stops_even_what_ignores_sigterm(monkeypatch):
    monkeypatch.setattr("advisor.capturing.process._GRACE_SECONDS", 0.2)
    stubborn = HANG.format("signal.signal(signal.SIGTERM, signal.SIG_IGN)")
    done = judge("--timeout=3", command=bench("add", stubborn))
    assert (done.code, done.stderr.splitlines()[-1]) == (2, "  | waiting")
    assert "stopped after 3 s" in done.stderr
    assert processes_are_gone()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_stops_the_benchmark_and_leaves_no_pass(ending):
    configure({"a": bench("add"), "b": bench("add", HANG.format("")), "c": bench("add")})
    with subprocess.Popen(
        [sys.executable, "-m", "advisor", "run"],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as advisor:
        while not Path("started").exists():
            assert advisor.poll() is None
            time.sleep(0.05)
        advisor.send_signal(ending)
        assert b"Traceback" not in advisor.communicate()[1]
    assert advisor.returncode == 128 + ending
    assert processes_are_gone()
    report = check(kept(), "--fail-on=high")
    assert [case["verdict"] for case in report["cases"]] == ["pass", "incomplete", "incomplete"]


def test_a_missing_msprof_says_how_to_set_up_cann(monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = judge(command=bench("add"))
    assert (done.code, "set_env.sh" in done.stderr) == (2, True)
    assert not Path("advisor-runs").exists()


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "nothing to run"),
        (["python", "bench.py"], "two dashes"),
        (["--"], "COMMAND"),
        (["--", ""], "COMMAND"),
        (["--groups=Memroy", "--", "b", "--help"], "`Memory`?"),
        (["--groups=Memory", "--profiler=op", "--", "b"], "only with --profiler msprof"),
        (["--launches=5", "--", "b", "--dry-run"], "only with"),
        (["--into=feature%2Fx", "--", "b"], "--into"),
        (["--into=bench.py", "--", "b"], "bench.py"),
        (["--baseline=add", "--into=add/new", "--", "b"], "within the baseline"),
        (["--baseline=gone.json", "--", "b"], "gone.json"),
        (["--baseline=cut.json", "--", "b"], "cut.json"),
        (["--select=no-such-rule", "--", "b"], "no-such-rule"),
        (["--soc=999", "--", "b"], "999"),
        (["--source-root=no-such-folder", "--", "b"], "no-such-folder"),
        (["--case=a", "--", "b"], "[[cases]]"),
        (["--runs=2", "--latest", "--", "b"], "exclude each other"),
        (["-o", "report.pdf", "--", "b"], "report.pdf"),
    ],
)
def test_a_wrong_option_is_refused_before_anything_runs(words, said):
    Path("cut.json").write_text('{"advisor_baseline": 1, "profiles": [')
    run("check", "add", "-o", "report.json")
    done = run("run", "-o", "report.json", *words)
    assert (done.code, calls(), Path("report.json").exists()) == (2, [], False)
    assert said in done.stderr
