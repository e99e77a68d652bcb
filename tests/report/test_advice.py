"""What a report tells its reader to do next must be possible, and new."""

import json
import re

import pytest

from tests.readers.op_runs import BUSY, write_launch
from tests.report.runs import arguments, configured, report, slow, tuned
from tests.support import SAMPLES, check, run, task, write_prof, write_table


def options(*args):
    return {one["group"]: one["option"] for one in check(*args)["unchecked"]}


def torch_rank(folder, rank, rows=None):
    folder.mkdir()
    (folder / f"profiler_info_{rank}.json").write_text(json.dumps({"rank_id": str(rank)}))
    if rows:
        write_table(folder / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv", rows)
    return folder


def test_a_group_that_was_captured_is_not_asked_for_again(tmp_path):
    row = {key: cell for key, cell in tuned("Mine").items() if "icache" not in key}
    asked = options(write_prof(tmp_path / "PROF", [row]))
    assert asked["pipe"] is None
    assert asked["memory"] == "msprof --aic-metrics=Memory"


def test_msprof_op_gets_its_own_option_and_none_that_it_lacks(tmp_path):
    asked = options(write_launch(tmp_path / "op", BUSY), "--soc", "910B3")
    assert asked["memory"] == "msprof op --aic-metrics=Default"
    assert asked["roofline"] == "advisor.toml: cost-files"
    assert not [option for option in asked.values() if option and "task-time" in option]


def test_a_declared_cost_is_not_asked_for_again(tmp_path):
    (tmp_path / "costs.yaml").write_text("version: 1\ncosts: [{operators: Add, bytes: 1000000}]")
    config = configured(tmp_path, 'cost-files = ["costs.yaml"]')
    assert not options(write_launch(tmp_path / "op", BUSY), "--soc", "910B3", *config).get(
        "roofline"
    )


def test_a_capture_without_shapes_is_told_to_raise_its_level(tmp_path):
    assert "--task-time=l1" in options(*arguments(tmp_path, [tuned("Add")]))["roofline"]


def test_torch_npu_gets_its_own_option_once(tmp_path):
    text = report("text", torch_rank(tmp_path / "a_ascend_pt", 0, [tuned("Mine")]))
    assert text.count("torch_npu: ") == 1
    assert "msprof --" not in text


@pytest.mark.parametrize(("lost", "folder"), [(1, "r1_ascend_pt"), (3, "DIR")])
def test_ranks_that_were_not_exported_are_said_once_and_in_chinese(tmp_path, lost, folder):
    torch_rank(tmp_path / "r0_ascend_pt", 0, [tuned("Mine")])
    for rank in range(1, lost + 1):
        torch_rank(tmp_path / f"r{rank}_ascend_pt", rank)
    (warning,) = re.findall("^> ⚠️.*", report("markdown", tmp_path, "--lang", "zh"), re.MULTILINE)
    assert f"{folder}')`" in warning
    assert not re.search("[a-z]{3}", re.sub("`.*?`", "", warning))


def test_tuning_against_a_baseline_still_shows_the_next_step(tmp_path):
    text = report("text", *arguments(tmp_path, [slow("Mine", 800)], [slow("Mine", 800)]))
    assert re.search(r"KNOWN scalar-loop.*Fix: ", text, re.DOTALL)
    assert text.count("Fix: ") == 1
    assert len(re.findall("have shown|detect", " ".join(text.split()))) == 1


def test_the_terminal_points_to_the_page_that_it_wrote(tmp_path):
    text = report("text", *arguments(tmp_path, [slow("Mine")]), "-o", tmp_path / "mine.html")
    assert "See everything in mine.html." in text
    assert "-o report.html" not in text


def test_a_busy_comparison_fits_a_screen(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    done = run("compare", SAMPLES / "healthy", SAMPLES / "flawed", "--fail-on", "high")
    assert "Before and after" in done.stdout
    assert len(done.stdout.splitlines()) <= 35


def test_core_counts_that_were_only_assumed_are_not_shown_as_facts(tmp_path):
    # Eight vector blocks at 1800 MHz fit chips of 20 and of 24 cores.
    capture = write_launch(tmp_path / "op", BUSY[:8])
    assert "Vector cores" not in run("info", capture).stdout
    assert "40 Vector" not in report("html", capture)
    assert "Vector cores" in run("info", capture, "--soc", "910B3").stdout
    assert "40 Vector" in report("html", capture, "--soc", "910B3")


@pytest.mark.parametrize(("level", "asks"), [("l0", True), ("l1", False), ("l2", False)])
def test_shapes_are_asked_for_only_below_the_level_that_records_them(tmp_path, level, asks):
    capture = write_prof(tmp_path, [task("Mine", 200, aiv={"vec": 0.2, "mte2": 0.9})])
    (capture / "device_0" / "sample.json").write_text(f'{{"profLevel": "{level}"}}')
    options = {one["group"]: one["option"] for one in check(capture)["unchecked"]}
    assert ("--task-time=l1" in options["roofline"]) == asks
