"""`msprof op` and the simulator, and the benchmark's way through each profiler."""

import json
import shlex
from pathlib import Path

import pytest

from tests.capturing.device import CRASH, bench, calls, judge, kept, record
from tests.capturing.recordings import add
from tests.readers.op_runs import BUSY, write_launch
from tests.readers.simulated_runs import write_run
from tests.support import check, run


@pytest.fixture(autouse=True)
def recordings(device):
    record("msprof", PipeUtilization=add(330))
    for kernel, number in (("Fill_1a", 0), ("my_add_7f", 0), ("my_add_7f", 1)):
        write_launch(Path("op", kernel, str(number)), BUSY, name=kernel, stamp="_20260101120000")


def launches(done):
    return sum(one["calls"] for one in done.json["operators"])


def test_msprof_op_takes_every_kernel_in_one_run():
    done = judge("--profiler=op", "--groups=all", command=bench("op"))
    (call,) = calls()
    assert call[0] == "op"
    assert call[2:5] == ["--kernel-name=*", "--launch-count=1000", "--aic-metrics=Default"]
    assert launches(done) == 3
    assert check(kept(), "--fail-on=high") == done.json | {"exit": done.code}


@pytest.mark.parametrize(
    ("options", "count"), [(["--op=my?[a-z]dd*"], 2), (["--op=my_add*", "--launches=1"], 1)]
)
def test_msprof_op_takes_the_kernels_that_op_selects(options, count):
    assert launches(judge("--profiler=op", *options, command=bench("op"))) == count
    assert not list(kept().rglob("Fill*"))


@pytest.mark.parametrize(
    ("options", "code", "count"),
    [
        ([], 1, 3),
        (["--op=full*"], 0, 2),
        (["--op=idle*"], 1, 1),
        (["--op=full*", "--runs=2"], 0, 4),
    ],
)
def test_the_simulator_gives_a_verdict(options, code, count):
    write_run(Path("simulated/idle_cores/0"), working=2, cores=8)
    for number in "01":
        write_run(Path("simulated/full_load", number))
    done = judge("--profiler=simulator", "--soc=910B3", *options, command=bench("simulated"))
    assert calls()[0][:3] == ["op", "simulator", "--soc-version=Ascend910B3"]
    assert (done.code, sum(one["tasks"] for one in done.json["profiles"])) == (code, count)
    assert run(*shlex.split(done.json["command"])[1:], "--format=json").json == done.json


def test_reaching_the_limit_of_launches_is_a_failure(monkeypatch):
    monkeypatch.setattr("advisor.pipeline.run_case.MAX_LAUNCHES", 3)
    done = judge("--profiler=op", command=bench("op"))
    assert (done.code, "later kernels may be missing" in done.stderr) == (2, True)


@pytest.mark.parametrize("profiler", ["op", "simulator"])
@pytest.mark.parametrize(
    ("options", "command", "fault", "cause"),
    [
        ([], bench("op", CRASH), "", "status 3"),
        ([], bench("nothing"), "", "No launch"),
        (["--op=Absent"], bench("op"), "", "No launch"),
        ([], bench("op"), "driver", "before the benchmark"),
        ([], bench("op"), "my_add_7f", "no usable capture"),
    ],
)
def test_their_exit_status_0_is_not_believed(profiler, options, command, fault, cause, monkeypatch):
    monkeypatch.setenv("FAULT", fault)
    done = judge("--profiler", profiler, *options, command=command)
    assert (done.code, cause in done.stderr) == (2, True), done.stderr
    assert run("check", kept()).code == 2


@pytest.mark.parametrize("profiler", ["msprof", "op"])
def test_arguments_arrive_untouched_and_no_shell_sees_them(profiler):
    words = ["", "a  b", "$(touch ran); *", "--output=x", "--", "-h", "中\n文"]
    Path("my bench's.py").write_text("import json, sys; json.dump(sys.argv[4:], open('got', 'w'))")
    command = bench(profiler, 'exec(open("my bench\'s.py").read())', "then", *words)
    assert judge("--profiler", profiler, "--into=my runs", command=command).code != 2
    assert json.loads(Path("got").read_text()) == words
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("soc", "version"),
    [
        ("910b3", "Ascend910B3"),
        ("Ascend910B4@800", "Ascend910B4"),
        ("A3-9391", "Ascend910_9391"),
        ("950pr-9599", "Ascend950PR_9599"),
        ("Ascend950PR_957b", "Ascend950PR_957b"),
        ("Ascend910PremiumA", "Ascend910PremiumA"),
        ("910b4-1", "Ascend910B4-1"),
    ],
)
def test_the_simulator_gets_the_vendors_name_of_the_chip(soc, version):
    printed = run("run", "--dry-run", "--profiler=simulator", "--soc", soc, "--", "b").stdout
    words = shlex.split(printed.splitlines()[-1])
    assert words[:4] == ["msprof", "op", "simulator", f"--soc-version={version}"]


@pytest.mark.parametrize("soc", ["A2", "A3", "950", "310P", "950PR-957x"])
def test_the_simulator_is_never_given_a_family_of_chips(soc):
    done = judge("--profiler=simulator", "--soc", soc, command=bench("op"))
    assert (done.code, calls(), "Ascend910B3" in done.stderr) == (2, [], True)


@pytest.mark.parametrize(("letters", "kept_whole"), [(1020, True), (1021, False)])
def test_a_filter_past_the_vendors_length_takes_every_kernel(letters, kept_whole):
    printed = run("run", "--dry-run", "--profiler=op", "--op", "a" * letters, "--", "b").stdout
    assert ("--kernel-name=*" in shlex.split(printed.splitlines()[-1])) != kept_whole
