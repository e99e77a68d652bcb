"""Findings name their callers and their kernel's code, and annotations land there."""

import json
import re
import shutil
from dataclasses import astuple

import pytest

import advisor
from advisor import SourceLocation
from tests.readers.traces import call, write_traced
from tests.support import SAMPLES, run

KERNEL = '// {0} is below\nextern "C" __global__ __aicore__ void {0}(GM_ADDR x)\n{{\n}}\n'
EVERY = {"own": {"when": "duration_us > 0"}}
CALLS = [
    call("Big", 200, "aten::mm", "Linear_0", "net.py(10)"),
    call("Big", 200, "aten::bmm", "Head_0", "net.py(20)"),
    call("Big", 150, "aten::bmm", "Head_0", "net.py(20)", inputs="32,32"),
]


def traced(folder, calls=CALLS):
    write_traced(folder / "run_ascend_pt", calls)
    return folder / "run_ascend_pt"


def annotation(*args):
    return run("check", *args, "--format", "github").stdout.splitlines()[0]


def test_callers_add_up_over_a_findings_kernels(jobs):
    (found,) = jobs.check(EVERY, traced(jobs.folder())).findings
    assert [astuple(one) for one in found.callers] == [
        ("aten::bmm", "Head_0", "net.py:20", 2, 350),
        ("aten::mm", "Linear_0", "net.py:10", 1, 200),
    ]


def test_only_the_kernels_that_the_rule_names_count(jobs):
    (found,) = jobs.check({"own": {"when": "duration_us < 180"}}, traced(jobs.folder())).findings
    assert [(one.line, one.total_us) for one in found.callers] == [("net.py:20", 150)]


def test_a_family_has_the_callers_of_its_kernels(jobs):
    calls = [*CALLS, *(call("Cast", us, "aten::to", None, f"net.py({us})") for us in (30, 40))]
    rule = {"scope": "family", "when": "subject == 'cast'"}
    (found,) = jobs.check({"own": rule}, traced(jobs.folder(), calls)).findings
    assert [(one.line, one.total_us) for one in found.callers] == [
        ("net.py:40", 40),
        ("net.py:30", 30),
    ]


def test_the_ten_costliest_callers_are_kept(jobs):
    calls = [call("Big", n, line=f"net.py({n})", inputs=f"{n},8") for n in range(1, 13)]
    (found,) = jobs.check(EVERY, traced(jobs.folder(), calls)).findings
    assert [one.total_us for one in found.callers] == list(range(12, 2, -1))


def test_callers_are_those_of_the_worst_run_alone(jobs):
    folder = jobs.folder()
    traced(folder / "a", [call("Big", 200, line="old.py(1)")])
    traced(folder / "b", [call("Big", 300, line="new.py(2)")])
    rule = {"when": "duration_us > 0", "saving_us": "duration_us / 2"}
    (found,) = jobs.check({"own": rule}, folder).findings
    assert [(one.line, one.total_us) for one in found.callers] == [("new.py:2", 300)]


@pytest.mark.parametrize("format", ["text", "markdown", "html", "sarif", "gitlab", "junit"])
def test_every_report_names_the_costliest_caller(jobs, format):
    shown = advisor.render(jobs.check(EVERY, traced(jobs.folder())), format)
    assert "net.py:20, aten::bmm in Head_0 (350 us)" in shown.replace("`", "")
    assert "/home/someone" not in shown


def test_an_annotation_lands_on_a_caller_that_is_in_the_work_tree(project):
    capture = traced(project.root)
    assert "file=" not in annotation(capture)
    project.write("net.py", "")
    assert annotation(capture).startswith("::error file=net.py,line=20,")


def test_a_definition_beats_a_caller_and_the_configuration_beats_both(project):
    capture = traced(project.root)
    project.write("net.py", "")
    project.write("ops/big.cpp", KERNEL.format("Big"))
    assert annotation(capture).startswith("::error file=ops/big.cpp,line=2,")
    project.configure('[sources]\nBig = "ops/other.cpp:7"\n')
    assert annotation(capture).startswith("::error file=ops/other.cpp,line=7,")


def test_every_candidate_is_named(project):
    capture = traced(project.root)
    for folder in "ab":
        project.write(f"{folder}/big.cpp", KERNEL.format("Big"))
    assert re.search("file=a/big.cpp.*also defined at b/big.cpp:2", annotation(capture))
    (found,) = json.loads(run("check", capture, "--format", "json").stdout)["findings"]
    assert [one["path"] for one in found["definitions"]] == ["a/big.cpp", "b/big.cpp"]
    (found,) = advisor.check(capture, source_root="b").findings
    assert found.definitions == (found.location,) == (SourceLocation("b/big.cpp", 2),)


def test_the_terminal_alone_starts_no_search(project):
    capture = traced(project.root)
    project.write("ops/big.cpp", KERNEL.format("Big"))
    assert "big.cpp" not in run("check", capture).stdout
    assert "Code: ops/big.cpp:2" in run("check", capture, "--source-root", "ops").stdout
    assert "Code: ops/big.cpp:2" in run("check", capture, "-o", "r.md").stdout


def test_the_root_of_a_configuration_is_relative_to_it(project, monkeypatch):
    capture = traced(project.root)
    for folder in "ab":
        project.write(f"{folder}/big.cpp", KERNEL.format("Big"))
    project.configure('source-root = "b"\n')
    monkeypatch.chdir(project.root / "a")
    assert annotation(capture).startswith("::error file=b/big.cpp,line=2,")


def test_a_root_that_is_no_folder_is_an_error(project):
    done = run("check", traced(project.root), "--source-root", "nowhere")
    assert done.code == 2
    assert "nowhere: is not a folder" in done.stderr


def test_each_case_of_a_suite_has_the_location(project):
    project.write("ops/big.cpp", KERNEL.format("Big"))
    for case in ("small", "large"):
        traced(project.root / "suite" / case)
    result = advisor.check("suite", suite=True)
    every = [*result.findings, *(one for case in result.cases for one in case.result.findings)]
    assert [one.location for one in every] == [SourceLocation("ops/big.cpp", 2)] * 4


def test_a_simulated_line_is_found_in_the_file_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (capture,) = (SAMPLES / "simulator").glob("OPPROF_*")
    assert "file=add_custom.cpp,line=12," in annotation(capture)
    (tmp_path / "ops").mkdir()
    shutil.copy(SAMPLES / "simulator" / "add_custom.cpp", tmp_path / "ops")
    assert "file=ops/add_custom.cpp,line=12," in annotation(capture, "--source-root", "ops")


def test_the_terminal_table_of_callers_has_their_time(jobs):
    shown = run("metrics", traced(jobs.folder(), [*CALLS, call("Add", 30)]), "--per", "caller")
    assert re.search(r"aten::mm, .*net.py:10 +200.00 +kernel +1\n", shown.stdout)


def test_a_family_that_cuts_across_operators_has_its_callers(jobs):
    calls = [*CALLS, *(call(op, 2, "aten::add", None, "net.py(5)") for op in ("Add", "Mul"))]
    rule = {"scope": "family", "when": "subject == 'tiny'"}
    (found,) = jobs.check({"own": rule}, traced(jobs.folder(), calls)).findings
    assert [astuple(one) for one in found.callers] == [("aten::add", None, "net.py:5", 2, 4)]
