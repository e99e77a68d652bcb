"""Which runs are made, and that their folder is judged alike ever after."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from tests.capturing.device import bench, calls, configure, groups_asked, judge, kept, record
from tests.capturing.recordings import COLUMNS, add, doubtful, in_all_groups, with_counters
from tests.support import CORPUS, check, needs_corpus, run

PIPES = "PipeUtilization"
AT_THE_PEAK_KIB = 1_250_000  # 1,280 GB/s for 1,000 us


def on_chip(recording, platform, cores):
    chip = {"id": 0, "ai_core_num": cores[0], "aiv_num": cores[1]}
    for info in Path(recording).glob("*/device_0/info.json.0"):
        info.write_text(json.dumps({"platform_version": platform, "DeviceInfo": [chip]}))
    return recording


def assert_judged_alike(done, *options):
    """By the report's own command, and by a check that is told nothing of how it was captured."""
    report = done.json
    again = run(*shlex.split(report["command"])[1:], "--format=json")
    assert (again.code, again.json) == (done.code, report)
    plain = check(kept(), "--fail-on=high", *options)
    assert plain | {"command": ""} == report | {"command": "", "exit": done.code}


def test_auto_stops_after_one_run_when_nothing_is_in_doubt():
    done = judge(command=bench(record("add", **in_all_groups(add(330)))))
    assert (done.code, done.json["verdict"], groups_asked()) == (0, "pass", [PIPES])
    assert calls()[0][:5] == [
        f"--output={kept().resolve()}/msprof-1-{PIPES}",
        "--task-time=l1",
        "--ai-core=on",
        "--aic-mode=task-based",
        f"--aic-metrics={PIPES}",
    ]
    assert done.stderr.splitlines() == [f"Capturing into {kept()}", f"capturing {PIPES}"]
    assert_judged_alike(done)


@pytest.mark.parametrize(("read_kib", "verdict"), [(AT_THE_PEAK_KIB, "pass"), (1000, "fail")])
def test_auto_settles_a_doubt(read_kib, verdict):
    command = bench(record("gemm", **doubtful(read_kib)))
    assert check(f"gemm/{PIPES}", "--fail-on=high")["verdict"] == "incomplete"
    done = judge(command=command)
    assert done.json["verdict"] == verdict
    assert "MemoryAccess" in groups_asked()
    assert "ResourceConflictRatio" not in groups_asked()
    assert len(groups_asked()) == len(set(groups_asked()))
    assert_judged_alike(done)


def test_auto_captures_what_a_budget_needs_however_healthy_the_kernel():
    Path("advisor.toml").write_text("[[budgets]]\nlimit = 'vec_bank_cflt_ratio < 0.005'")
    done = judge(command=bench(record("add", **in_all_groups(add(330)))))
    assert (done.code, groups_asked()) == (1, [PIPES, "ResourceConflictRatio"])


@pytest.mark.parametrize(("us", "asks"), [(1000, False), (2000, True)])
def test_auto_asks_nothing_about_what_the_baseline_accepts(us, asks):
    run("baseline", f"{record('main', **doubtful(1000))}/{PIPES}", "-o", "baseline.json")
    done = judge("--baseline=baseline.json", command=bench(record("new", **doubtful(1000, us))))
    assert (done.code, "MemoryAccess" in groups_asked()) == (int(asks), asks)
    assert asks or groups_asked() == [PIPES]
    assert_judged_alike(done, "--baseline=baseline.json")


def test_auto_decides_for_each_case():
    record("add", **in_all_groups(add(330)))
    record("gemm", **doubtful(AT_THE_PEAK_KIB))
    configure({"add": bench("add"), "gemm/large": bench("gemm")})
    done = judge("--runs=2")
    assert [(c["name"], c["verdict"]) for c in done.json["cases"]] == [
        ("add", "pass"),
        ("gemm/large", "pass"),
    ]
    assert [one.name for one in sorted(kept().glob("add/*")) if one.is_dir()] == [
        f"msprof-1-{PIPES}",
        f"msprof-2-{PIPES}",
    ]
    assert (kept() / "gemm/large/msprof-1-MemoryAccess").is_dir()
    assert_judged_alike(done)


def test_repeats_time_the_benchmark_again_and_take_other_groups_once():
    command = bench(record("add", **in_all_groups(add(330))))
    done = judge("--runs=3", "--groups=memory-ub", command=command)
    assert groups_asked() == [PIPES, PIPES, PIPES, "MemoryUB"]
    assert done.json["operators"][0]["calls"] == 60
    assert_judged_alike(done)
    first = kept()
    assert run("baseline", first, "-o", "baseline.json").code == 0
    for baseline in ("baseline.json", first):
        (change,) = judge("--baseline", baseline, command=command).json["changes"]
        assert change["status"] == "unchanged"


def test_all_gives_the_full_set_as_one_profile():
    done = judge("--groups=all", command=bench(record("add", **in_all_groups(add(330)))))
    assert sorted(groups_asked()) == sorted([PIPES, *COLUMNS])
    (profile,) = done.json["profiles"]
    assert (done.code, len(profile["metric_groups"])) == (0, 8)


@needs_corpus
def test_seven_real_runs_are_judged_as_if_captured_by_hand():
    real = CORPUS / "ascend/msprof-910b-seven-groups-excerpt"
    groups = [table.stem.rpartition("_")[2] for table in real.iterdir()]
    for group in groups:
        Path("real", group).mkdir(parents=True)
        shutil.copy(real / f"op_summary_{group}.csv", f"real/{group}/op_summary_20260101120000.csv")
    done = judge("--soc=910B3", "--groups", ",".join(groups), command=bench("real"))
    by_hand = check(real, "--soc=910B3", "--fail-on=high")
    assert (done.code, len(done.json["profiles"][0]["metric_groups"])) == (by_hand["exit"], 7)
    ours, theirs = ([f["fingerprint"] for f in one["findings"]] for one in (done.json, by_hand))
    assert ours == theirs != []


@pytest.mark.parametrize(
    ("groups", "count"), [("all", 6), ("MemoryAccess,L2Cache,Memory", 2), ("auto", None)]
)
def test_a_chip_is_never_asked_for_a_group_that_it_lacks(groups, count, monkeypatch):
    monkeypatch.setenv("CHIP", "310P")
    done = judge(
        "--groups", groups, command=bench(on_chip(record("g", **doubtful(9)), "4", (8, 7)))
    )
    assert "error" not in done.stderr
    assert not {"MemoryAccess", "L2Cache"} & set(groups_asked())
    assert count in (None, len(groups_asked()))
    assert ("L2Cache is left out" in done.stderr) == (count == 2)


def test_a_910a_has_no_l2_group(monkeypatch):
    monkeypatch.setenv("CHIP", "910A")
    done = judge("--groups=all", command=bench(on_chip(record("g", **doubtful(9)), "1", (32, 0))))
    assert ("error" in done.stderr, len(groups_asked())) == (False, 6)


@pytest.mark.parametrize("named", [False, True])
def test_a_310b_gets_its_own_pipe_group(named, monkeypatch):
    monkeypatch.setenv("CHIP", "310B")
    own = "PipelineExecuteUtilization"
    blind = [{k: v for k, v in row.items() if "_vec_" not in k} for row in add(330)]
    on_chip(record("add", **{PIPES: blind, own: add(330)}), "7", (1, 1))
    configure({"a": bench("add"), "b": bench("add")})
    done = judge("--groups=pipe", *["--soc=310B1"] * named)
    assert groups_asked() == [PIPES] * (not named) + [own, own]
    assert len(done.json["profiles"]) == 2
    assert (kept() / f"a/.msprof-1-{PIPES}").is_dir() != named


def test_a_group_without_values_does_not_become_a_run_without_ratios():
    record("add", PipeUtilization=add(330), MemoryL0=with_counters(add(330), {}))
    done = judge("--groups=MemoryL0", command=bench("add"))
    assert (done.code, len(done.json["profiles"])) == (0, 1)
    assert f"It stays in {kept()}/.msprof-1-MemoryL0" in done.stderr
    assert list(kept().glob(".msprof-1-MemoryL0/PROF_*/*/op_summary*"))
    assert_judged_alike(done)


def test_earlier_runs_are_neither_judged_nor_deleted():
    assert (
        judge("--groups=pipe", command=bench(record("slow", PipeUtilization=add(9000)))).code == 1
    )
    before = set(Path("advisor-runs").rglob("*"))
    assert judge(command=bench(record("fast", PipeUtilization=add(330)))).code == 0
    assert before < set(Path("advisor-runs").rglob("*"))
    assert judge(command=bench("nothing")).code == 2


def test_what_a_benchmark_prints_is_never_taken_for_a_capture():
    record("add", PipeUtilization=add(330))
    (table,) = Path(record("slow", PipeUtilization=add(9000))).rglob("op_summary*")
    done = judge(command=bench("add", f"print(open({str(table)!r}).read())"))
    assert (done.code, len(done.json["profiles"])) == (0, 1)
    assert "Task Duration" in (kept() / f"msprof-1-{PIPES}.log").read_text()


def test_a_dry_run_prints_commands_and_touches_nothing(monkeypatch):
    run("check", f"{record('add', PipeUtilization=add(330))}", "-o", "report.json")
    monkeypatch.setenv("PATH", "")
    done = run("run", "--dry-run", "--groups=all", "--soc=310P3", "-oreport.json", "--", "b", "a b")
    lines = [shlex.split(line) for line in done.stdout.splitlines() if line[0] != "#"]
    assert (done.code, len(lines)) == (0, 6)
    assert {(line[0], *line[-2:]) for line in lines} == {("msprof", "b", "a b")}
    assert Path("report.json").exists()
    assert not Path("advisor-runs").exists()
