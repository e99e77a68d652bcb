"""Exit codes, report files and the Python API."""

import errno
import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import advisor
from advisor.pipeline import check as jobs
from tests.support import SAMPLES, check, run

FLAWED, HEALTHY = SAMPLES / "flawed", SAMPLES / "healthy"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "format", ["text", "markdown", "html", "sarif", "junit", "gitlab", "github"]
)
def test_the_format_never_changes_the_verdict(format):
    codes = [
        run("check", s, "--fail-on", "high", "--format", format).code for s in (FLAWED, HEALTHY)
    ]
    assert codes == [1, 0]


def test_reports_are_written_before_a_failing_exit_and_inputs_stay_as_they_were(tmp_path):
    capture = shutil.copytree(FLAWED, tmp_path / "性能 数据")
    before, out = contents(capture), tmp_path / "报告 1"
    done = run("check", capture, "--fail-on", "high", "-o", out / "r.json", "-o", out / "r.html")
    assert done.code == 1
    assert sorted(path.name for path in out.iterdir()) == ["r.html", "r.json"]
    assert json.loads((out / "r.json").read_bytes())["verdict"] == "fail"
    assert contents(capture) == before


def test_a_report_never_replaces_a_measurement(tmp_path):
    capture = shutil.copytree(FLAWED, tmp_path / "prof")
    before, sample = contents(capture), next(capture.rglob("sample.json"))
    (tmp_path / "link.json").symlink_to(sample)
    for output in (sample, tmp_path / "link.json"):
        done = run("check", capture, "-o", output)
        assert (done.code, output.name in done.stderr) == (2, True)
    assert contents(capture) == before


def test_a_full_disk_keeps_the_last_report(tmp_path, monkeypatch):
    report = tmp_path / "report.md"
    report.write_text("the last report")

    def fill_up(path, text, **_):
        path.write_bytes(text[:10].encode())
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_text", fill_up)
    done = run("check", HEALTHY, "--fail-on", "high", "-o", report)
    assert done.code == 2
    assert f"{report}: cannot be written (No space left on device)" in done.stderr
    assert contents(tmp_path) == {report: b"the last report"}


def test_two_runs_that_write_one_report_leave_one_of_them_whole(tmp_path):
    report = tmp_path / "report.json"
    command = [sys.executable, "-m", "advisor", "check", "--format", "json", "-o", report]
    with ThreadPoolExecutor() as pool:
        shown = list(pool.map(lambda s: subprocess.check_output([*command, s]), (FLAWED, HEALTHY)))
    assert list(contents(tmp_path).values()) in ([shown[0]], [shown[1]])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--fail-on", "grave"], "grave"),
        (["--latest", "--repeats"], "exclude each other"),
        (["--match", "Add"], "OLD=NEW"),
        (["--select", "scalar-lop"], "`scalar-loop`"),
        (["--ignore", "*"], "leave no rule"),
        (["--op", "NoSuchOp"], "matches no kernel"),
        (["--explain", "NoSuchOp"], "matches no operator"),
        (["--soc", "911"], "911"),
        (["--jobs", "0"], "--jobs"),
        (["-o", "report.pdf"], ".html"),
    ],
)
def test_a_bad_option_exits_2_without_a_report(options, cause):
    done = run("check", HEALTHY, *options)
    assert (done.code, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_crash_is_never_taken_for_a_verdict(monkeypatch):
    monkeypatch.delenv("ADVISOR_TRACEBACK", raising=False)
    monkeypatch.setattr(jobs, "judge", lambda *_: 1 / 0)
    done = run("check", HEALTHY, "--fail-on", "high", "--allow-incomplete")
    assert done.code == 2
    assert "ZeroDivisionError" in done.stderr
    assert "Traceback" not in done.stderr


def test_help_does_not_wait_for_pandas():
    command = [sys.executable, "-X", "importtime", "-m", "advisor", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "typer" in done.stderr
    assert "pandas" not in done.stderr


def test_the_api_gives_what_the_command_gives():
    result = advisor.check(str(FLAWED), fail_on="high", ignore=["tiny-kernel"])
    rendered = {**json.loads(advisor.render(result, "json")), "exit": result.exit_code}
    assert rendered == check(FLAWED, "--fail-on", "high", "--ignore", "tiny-kernel")


def test_the_api_loads_metrics_and_compares(tmp_path):
    (table,) = HEALTHY.rglob("op_summary*.csv")
    launches = len(table.read_text().splitlines()) - 1
    assert advisor.load([HEALTHY]).kernels["calls"].sum() == launches
    copy = shutil.copytree(HEALTHY, tmp_path / "copy")
    assert {change.status for change in advisor.compare(HEALTHY, copy).changes} == {"unchanged"}


@pytest.mark.parametrize("paths", ["no/such/folder", []])
def test_the_api_raises_on_bad_input(paths):
    with pytest.raises(advisor.InputError):
        advisor.check(paths)
