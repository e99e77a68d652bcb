"""The [[cases]] of a configuration."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from tests.capturing.device import PYTHON, bench, calls, configure, judge, kept, record
from tests.capturing.recordings import add
from tests.support import ROOT, SAMPLES, check, run
from tests.test_docs import blocks


def verdicts(done):
    return {case["name"]: case["verdict"] for case in done.json["cases"]}


def test_a_matrix_is_a_suite_that_runs_beside_its_configuration(monkeypatch):
    for name, us in (("1-a", 330), ("1-b c", 330), ("2-a", 9000), ("2-b c", 330)):
        record(name, PipeUtilization=add(us))
    Path("advisor.toml").write_text(
        "[[cases]]\nname = 'add/{size}'\n"
        f"command = \"{PYTHON} bench.py '{{size}}-{{kind}}' {{}}\"\n"
        "matrix = { size = [1, 2], kind = ['a', 'b c'] }"
    )
    monkeypatch.chdir("bin")
    done = judge("--groups=pipe")
    assert verdicts(done) == {
        "add/1/kind=a": "pass",
        "add/1/kind=b_c": "pass",
        "add/2/kind=a": "fail",
        "add/2/kind=b_c": "pass",
    }
    assert (done.code, "Case 4 of 4: add/2/kind=b_c" in done.stderr) == (1, True)


def test_case_selects_what_runs_and_what_the_baseline_expects():
    record("add", PipeUtilization=add(330))
    configure({"add/small": bench("add"), "mul/small": bench("add")})
    judge()
    run("baseline", kept(), "-o", "baseline.json")
    done = judge("--case=mul", "--baseline=baseline.json")
    assert (done.code, verdicts(done), len(calls())) == (0, {"mul/small": "pass"}, 3)
    assert run(*shlex.split(done.json["command"])[1:], "--format=json").json == done.json
    assert "add/small, mul/small" in judge("--case=mull").stderr


def test_a_suite_of_one_stays_a_suite():
    configure({"add": bench(record("add", PipeUtilization=add(330)))})
    assert verdicts(judge()) == {"add": "pass"}
    assert [case["name"] for case in check(kept())["cases"]] == ["add"]


def test_only_run_without_a_command_executes_the_cases():
    configure({"a": ["touch", "ran"]})
    sample = SAMPLES / "healthy"
    for words in (
        ["check", sample],
        ["baseline", sample, "-o", "baseline.json"],
        ["compare", "baseline.json", sample],
        ["metrics", sample],
        ["trend", SAMPLES / "suite/v1", SAMPLES / "suite/v2"],
        ["rules", "list"],
        ["run", "--dry-run"],
        ["run", "--", *bench(record("add", PipeUtilization=add(330)))],
    ):
        assert run(*words).code == 0
    assert not Path("ran").exists()
    run("run")
    assert Path("ran").exists()


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("name = '../up'\ncommand = 'b'", "cases[1].name"),
        ("name = '/etc'\ncommand = 'b'", "cases[1].name"),
        ("name = 'x/{n}'\ncommand = 'b {n}'\nmatrix.n = ['..']", "cases[1].name"),
        ("name = 'x/{m}'\ncommand = 'b'", "cases[1].name"),
        ("name = 'ADD'\ncommand = 'b'", "another case"),
        ("name = 'add/small'\ncommand = 'b'", "is inside one"),
        ("name = 'x'\ncommand = 'b {n}'\nmatrix.n = [1, '1']", "another case"),
        ("name = 'x/run2'\ncommand = 'b'", "Rename"),
        ("name = 'Memory/copy'\ncommand = 'b'", "Rename"),
        ("name = 'x/{n}'\ncommand = 'b {n}'\nmatrix.n = ['in.gz', 'in.xz']", "Rename"),
        ("name = 'FRAMEWORK'\ncommand = 'b'", "Rename"),
        ("name = 'x/msprof-1-Memory'\ncommand = 'b'", "Rename"),
        ("name = 'x_ascend_pt'\ncommand = 'b'", "Rename"),
        ("name = 'x'\ncommand = []", "cases[1].command"),
        ("name = 'x'\ncommand = 'b \"c'", "never closed"),
        ("name = 'x'\ncommand = 'make && b'", "no shell"),
        ("name = 'x'\ncommand = 'b small; b large'", "no shell"),
        ("name = 'x'\ncommand = 'b 2>/dev/null'", "no shell"),
        ('name = "x"\ncommand = "b small\\nb large"', "no shell"),
        ("name = 'x'\ncommand = 'b {sise}'\nmatrix.size = [1]", "{size}"),
        ("name = 'x'\ncommand = 'b {n}'\nmatrix.n = []", "cases[1].matrix.n"),
        ("name = 'x'\ncomand = 'b'", "command"),
        (
            "name = 'x'\ncommand = 'b'\n"
            + "".join(f"matrix.{key} = {json.dumps(list(range(50)))}\n" for key in "abcdefgh"),
            "5,000",
        ),
    ],
)
def test_a_wrong_case_is_refused(entry, said):
    Path("advisor.toml").write_text(f"[[cases]]\nname = 'add'\ncommand = 'b'\n[[cases]]\n{entry}")
    done = run("run")
    assert (done.code, calls()) == (2, [])
    assert said in done.stderr


@pytest.mark.skipif(os.getuid() != 0, reason="only root can give a file away")
def test_a_strangers_file_above_runs_only_when_it_is_named(monkeypatch):
    configure({"a": ["touch", "ran"]})
    os.chown("advisor.toml", 4321, -1)
    monkeypatch.chdir("bin")
    done = run("run")
    assert (done.code, calls(), "another user" in done.stderr) == (2, [], True)
    run("run", "--config=../advisor.toml")
    assert Path("../ran").exists()


def test_a_quoted_operator_is_an_argument():
    Path("advisor.toml").write_text("""[[cases]]\nname = 'a'\ncommand = '''b '|' "x;y" \\& '''""")
    assert shlex.split(run("run", "--dry-run").stdout.splitlines()[1])[-3:] == ["|", "x;y", "&"]


def test_the_manuals_cases_are_those_that_it_names():
    Path("advisor.toml").write_text(blocks(ROOT / "docs/run.md", "toml")[0])
    lines = run("run", "--dry-run").stdout.splitlines()[1:-1]
    assert len(lines) == 5
    assert "/add/65536/dtype=fp32/" in lines[-1]
    assert lines[-1].endswith(" python bench_add.py --size=65536 --dtype=fp32")


def test_the_pytest_recipe_gives_each_test_a_case_that_fails_with_it():
    record("add", PipeUtilization=add(330))
    Path("advisor.toml").write_text(blocks(ROOT / "docs/run.md", "toml")[1])
    Path("bin/python").write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"')
    Path("bin/python").chmod(0o755)
    Path("benchmarks").mkdir()
    Path("benchmarks/test_ops.py").write_text(
        "import os, pathlib, pytest\n"
        "@pytest.mark.parametrize('size', [1024, 65536])\n"
        "def test_add(size):\n"
        "    pathlib.Path(os.environ['NPU']).write_text('add')\n"
        "    assert size == 1024\n"
    )
    assert verdicts(judge("--case=add")) == {"add/1024": "pass", "add/65536": "incomplete"}


def test_the_folder_of_all_runs_is_a_trend():
    configure({"add": bench("add")})
    for us in (330, 660):
        record("add", PipeUtilization=add(us))
        judge("--runs=2", "--groups=pipe")
    trend = run("trend", "advisor-runs", "--format=json").json
    assert len(trend["runs"]) == 2
    assert {one["case"] for one in trend["series"]} == {"add"}
