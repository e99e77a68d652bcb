"""Runs of `msprof op simulator`: what is read, judged and compared."""

import random
import shutil
import subprocess
import sys
import zipfile

import pytest

import advisor
from advisor.readers.formats.simulator import tables, trace
from advisor.readers.formats.trace import blocks
from tests.readers.op_runs import BUSY, write_launch
from tests.readers.simulated_runs import END, TOOLKIT, block, busy, write_core, write_run
from tests.support import CORPUS, SAMPLES, check, findings, needs_corpus, run

CORE = "core0.veccore0"
LOOP = [("VADD", "VECTOR", 32, 40), ("BAR", "ALL", 32, 45), ("LD_XD_XN", "SCALAR", 9, 15), END]
FILE = "/home/someone/ops/add.cpp"
LINES = [
    ("/home/someone/build/auto_gen_add.cpp:9", 74, 100),
    (f"{FILE}:50", 64, 85),
    (TOOLKIT, 32, 45),
    (f"{FILE}:38", 32, 45),
    (f"{FILE}:37", 32, 40),
    (f"{FILE}:0", 9, 15),
]
STACKS = {0: [f"{FILE}:37", f"{FILE}:50"], 1: [TOOLKIT, f"{FILE}:38", f"{FILE}:50"]}


def gated(*args, level="high"):
    return check(*args, "--fail-on", level)


def codes(report):
    return {note["code"] for note in report["notes"]}


def by_line(workload):
    return workload.tables["line"].set_index("code_line")


@pytest.mark.parametrize("address", [str, hex])
def test_the_trace_tells_a_line_from_the_one_that_calls_it(tmp_path, address):
    write_core(tmp_path, CORE, LOOP, us=104, lines=LINES, stacks=STACKS, address=address)
    workload = advisor.load(tmp_path)
    lines = by_line(workload)
    assert list(lines.index) == ["add.cpp:38", "add.cpp:37", "add.cpp:50"]
    assert list(lines["encloses_lines"]) == [0, 0, 1]
    assert list(lines["kernel_share"]) == pytest.approx([45 / 104, 40 / 104, 85 / 104])
    assert list(workload.tables["instruction"]["code_line"]) == ["add.cpp:38"]
    assert list(workload.kernels["duration_us"]) == [104]


def test_without_a_trace_the_entry_gives_the_time_and_equal_figures_the_line(tmp_path):
    write_core(tmp_path, CORE, LOOP, lines=LINES)
    (found,) = findings(gated(tmp_path), "barrier-in-loop")
    assert found["severity"] == "medium"
    assert "add.cpp:38" in found["message"]
    assert "45%" in found["message"]


def test_a_line_in_the_work_tree_keeps_its_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_core(tmp_path, CORE, LOOP, lines=[(f"{tmp_path}/ops/add.cpp:3", 9, 15)])
    assert list(by_line(advisor.load(".")).index) == ["ops/add.cpp:3"]


def test_a_line_built_elsewhere_is_found_by_the_end_of_its_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file in ("add.cpp", "ops/add.cpp", "other/add.cpp"):
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).touch()
    write_core(tmp_path / "run", CORE, LOOP, lines=LINES)
    (found,) = findings(gated("run"), "barrier-in-loop")
    assert found["location"] == {"path": "ops/add.cpp", "line": 38}


@pytest.mark.parametrize(("folder", "found"), [("run", False), ("run/OPPROF_1/mul/0", True)])
def test_a_kernel_without_a_name_is_not_any_function_called_kernel(tmp_path, folder, found):
    write_run(tmp_path / folder, working=2, cores=8)
    (tmp_path / "k.py").write_text("@triton.jit\ndef kernel(): 0\n@triton.jit\ndef mul(): 0")
    (idle,) = gated(tmp_path / "run", "--source-root", tmp_path)["findings"]
    assert idle["location"] == ({"path": "k.py", "line": 4} if found else None)


def test_a_trace_is_read_a_block_at_a_time(tmp_path, monkeypatch):
    write_core(tmp_path, CORE, LOOP, us=104, lines=LINES, stacks=STACKS)
    whole = gated(tmp_path)["findings"]
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 64)
    assert gated(tmp_path)["findings"] == whole


def test_no_output_holds_a_path_or_the_source(tmp_path):
    folder = tmp_path / "simulator"
    write_core(folder, CORE, LOOP, us=104, lines=LINES, stacks=STACKS)
    (folder / "visualize_data.bin").write_bytes(block(1, b"int secret;"))
    (folder / "trace.json").write_text("{")
    outputs = [tmp_path / name for name in ("r.json", "r.html", "r.md", "r.sarif")]
    done = run("check", folder, "--fail-on", "high", *(f"--output={path}" for path in outputs))
    assert done.code == 0
    run("baseline", folder, "-o", tmp_path / "base.json")
    for path in (*outputs, tmp_path / "base.json"):
        text = path.read_text(encoding="utf-8")
        assert "add.cpp:38" in text
        assert not any(word in text for word in ("someone", "secret", "/opt/", str(tmp_path)))


def test_each_kernel_has_the_lines_and_cores_of_its_median_launch(tmp_path):
    launches = {"_Z3addPh/0": 90, "_Z3addPh/1": 110, "_Z3addPh/2": 100, "mul_mix_aic/0": 30}
    for folder, us in launches.items():
        place = tmp_path / "renamed" / folder / "simulator"
        lines = [(f"a.cpp:{us}", 1, us / 10)]
        write_core(place, CORE, busy(us), us=us, lines=lines, stamp="_20260101120000123")
    workload = advisor.load(tmp_path)
    kernels = workload.kernels[["operator", "calls", "duration_us"]]
    assert kernels.to_numpy().tolist() == [["add", 3, 100], ["mul", 1, 30]]
    assert by_line(workload)["operator"].to_dict() == {"a.cpp:100": "add", "a.cpp:30": "mul"}
    assert sorted(workload.cores["duration_us"]) == [30, 100]
    assert list(by_line(advisor.load(tmp_path, ops=["mul"])).index) == ["a.cpp:30"]


@pytest.mark.parametrize(
    ("name", "register", "size"),
    [
        ("MOV_OUT_TO_UB", "0x20010", 64),
        ("MOV_UB_TO_OUT", "0x800200200", 32 * 32 * 32),
        ("MOV_SRC_TO_DST_ALIGN", "0x640020", 2 * 100),
    ],
)
def test_a_copy_is_as_large_as_its_bursts(tmp_path, name, register, size):
    write_core(
        tmp_path, CORE, [(name, "MTE2", 200, 80, f"XN:X1=0x5,XM:X0={register}"), END], us=100
    )
    assert list(advisor.load(tmp_path).tables["instruction"]["copy_bytes"]) == [size]
    assert bool(findings(gated(tmp_path), "small-copies-in-loop")) == (size < 2048)


def test_a_sound_kernel_passes_and_is_told_how_to_get_lines(tmp_path):
    report = gated(write_run(tmp_path, working=4, cores=4), level="low")
    assert (report["verdict"], report["findings"], report["unchecked"]) == ("pass", [], [])
    assert "Build with -g" in str(report["notes"])


def test_cores_that_core_id_left_out_are_not_idle(tmp_path):
    for core in ("core0.veccore0", "core0.veccore1", "core19.veccore0"):
        write_core(tmp_path, core, busy(), us=100)
    write_core(tmp_path, "core0.cubecore0", [END], us=1)
    assert gated(tmp_path, "--soc", "910B3", level="low")["verdict"] == "pass"


@pytest.mark.parametrize(("us", "verdict"), [(0.5, "fail"), (50, "pass")])
def test_a_scalar_loop_is_work_unless_it_only_copies_the_tiling(tmp_path, us, verdict):
    folder = write_run(tmp_path, working=2, cores=2) / "simulator"
    for number in range(2, 8):
        write_core(folder, f"core{number}.veccore0", [("LD_XD_XN", "SCALAR", 50, us), END], us=us)
    assert gated(tmp_path)["verdict"] == verdict


def test_a_run_that_its_timeout_stopped_is_no_faster_kernel(tmp_path):
    write_core(tmp_path / "new", CORE, [*busy(60)[:-1], ("ENDLOOP", "FLOWCTRL", 64, 0)], us=60)
    report = gated(tmp_path / "new", "--baseline", write_run(tmp_path / "base"))
    assert report["verdict"] == "incomplete"
    assert "longer --timeout" in str(report["notes"])


def test_a_run_of_idle_cores_alone_shows_nothing(tmp_path):
    assert gated(write_run(tmp_path, working=0, cores=2))["verdict"] == "incomplete"


DAMAGE = {
    "removed": lambda path: path.unlink(),
    "emptied": lambda path: path.write_text(""),
    "only the first line": lambda path: path.write_text(
        path.read_text().split("\n")[0][:99] + "\n"
    ),
    "cut between rows": lambda path: path.write_text("\n".join(path.read_text().split("\n")[:2])),
    "cut in a row": lambda path: path.write_text(path.read_text()[:70]),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("files", ["core0*/*instr*", "core7*/*instr*", "*/*code*", "*/trace.json"])
def test_damage_never_turns_a_fail_into_a_pass(tmp_path, files, damage):
    # Its longest instruction takes 15 us, which alone would make it tiny.
    folder = write_run(tmp_path, working=2, cores=8, us=30) / "simulator"
    assert gated(tmp_path)["verdict"] == "fail"
    for path in folder.glob(files):
        DAMAGE[damage](path)
    assert gated(tmp_path)["verdict"] in ("fail", "incomplete")


def test_a_core_whose_folder_is_gone_is_named(tmp_path):
    folder = write_run(tmp_path) / "simulator"
    write_core(folder, "core2.veccore1", busy(), us=100)
    (folder / "visualize_data.bin").write_bytes(block(4, {"Cores": [CORE, "core1.veccore0"]}))
    report = gated(tmp_path)
    assert report["verdict"] == "incomplete"
    assert "core1.veccore0, core2.veccore0" in str(report["notes"])


def test_two_runs_in_one_folder_are_not_taken_for_one(tmp_path):
    write_core(tmp_path, CORE, busy(100), stamp="_20260101120000000")
    write_core(tmp_path, CORE, busy(200), stamp="_20260101130000000")
    assert gated(tmp_path)["verdict"] == "incomplete"


def test_a_packed_part_of_a_run_is_read(tmp_path):
    core = write_core(tmp_path / "0/simulator", CORE, busy(), us=100, stamp="_20260101120000000")
    with zipfile.ZipFile(tmp_path / "run.zip", "w") as archive:
        for file in core.iterdir():
            archive.write(file, file.relative_to(tmp_path))
    assert list(advisor.load(tmp_path / "run.zip").kernels["duration_us"]) == [100]


def test_a_table_from_a_spreadsheet_gives_the_same(tmp_path):
    core = write_core(tmp_path, CORE, LOOP, lines=LINES)
    clean = gated(tmp_path)["findings"]
    for table in core.iterdir():
        total = "Total,,,74,180000,100,\n" if "instr" in table.name else "Total,243,594000,330\n"
        text = (table.read_text() + total).replace(",", ";").replace(".000000", ",0")
        table.write_text(text, encoding="utf-16", newline="\r\n")
    assert gated(tmp_path)["findings"] == clean


def test_limits(tmp_path, monkeypatch):
    write_core(tmp_path, CORE, LOOP, us=104, stacks=STACKS)
    monkeypatch.setattr(trace, "MAX_ADDRESSES", 1)
    assert "trace.json was left out: it has source lines for over 1 " in str(
        gated(tmp_path)["notes"]
    )
    monkeypatch.setattr(tables, "MAX_TABLE_BYTES", 10)
    with pytest.raises(advisor.InputError, match="is larger than"):
        advisor.load(tmp_path)


def test_damaged_bytes_give_a_result_or_a_clear_error(tmp_path):
    core = write_core(tmp_path, CORE, LOOP, us=104, lines=LINES, stacks=STACKS)
    whole, rng = {path: path.read_bytes() for path in sorted(core.iterdir())}, random.Random(3)
    for path in rng.choices(list(whole), k=45):
        content = bytearray(whole[path])
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(content))
            content[at : at + rng.randint(0, 9)] = rng.choice(
                [b"", b",", b'"', b"\n", b"\xff", b"-", b"e99"]
            )
        path.write_bytes(content)
        done = run("check", tmp_path, "--fail-on", "high", "--format", "json")
        assert done.json["verdict"] if done.code != 2 or done.stdout else "Copy" in done.stderr
        path.write_bytes(whole[path])


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize(("us", "verdict"), [(100, "pass"), (200, "fail")])
def test_two_simulated_runs_compare(tmp_path, us, verdict, saved):
    base = write_run(tmp_path / "base")
    if saved:
        run("baseline", base, "-o", base := tmp_path / "base.json")
    assert gated(write_run(tmp_path / "new", us=us), "--baseline", base)["verdict"] == verdict


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize(
    ("times", "verdict"),
    [
        ((50, 50), "pass"),
        ((100, 100), "fail"),
        ((50, 50, 50, 50), "incomplete"),  # twice the work, and no instruction is longer
        ((100,), "incomplete"),  # the same work in one loop
    ],
)
def test_lower_bounds_compare_only_while_they_follow_the_work(tmp_path, times, verdict, saved):
    for side, each in (("base", (50, 50)), ("new", times)):
        write_core(tmp_path / side, CORE, [*(("VADD", "VECTOR", 64, us) for us in each), END])
    base = tmp_path / "base"
    if saved:
        run("baseline", base, "-o", base := tmp_path / "base.json")
    assert gated(tmp_path / "new", "--baseline", base)["verdict"] == verdict


def test_a_finding_stays_known_when_its_line_moves(tmp_path):
    write_core(tmp_path / "base", CORE, LOOP, lines=LINES)
    write_core(tmp_path / "new", CORE, LOOP, lines=[(f"{at}0", *rest) for at, *rest in LINES])
    report = gated(tmp_path / "new", "--baseline", tmp_path / "base", level="medium")
    assert report["verdict"] == "pass"
    assert findings(report, "barrier-in-loop")[0]["known"]


@pytest.mark.parametrize("simulated_first", [False, True])
@pytest.mark.parametrize("saved", [False, True])
def test_simulated_time_is_not_compared_with_measured_time(tmp_path, saved, simulated_first):
    sides = [write_launch(tmp_path / "a", BUSY, name="kernel"), write_run(tmp_path / "b", us=900)]
    base, new = reversed(sides) if simulated_first else sides
    if saved:
        run("baseline", base, "-o", base := tmp_path / "base.json")
    report = gated(new, "--baseline", base)
    assert (report["verdict"], findings(report, "regression")) == ("incomplete", [])
    assert "baseline-simulated" in codes(report)


@pytest.mark.parametrize("flag", ["--repeats", "--latest"])
def test_a_simulated_run_neither_repeats_nor_replaces_a_measured_one(tmp_path, flag):
    write_launch(tmp_path / "OPPROF_20260101120000_A", BUSY, name="kernel")
    write_run(tmp_path / "OPPROF_20260101130000_B", us=900)
    rows = run("metrics", tmp_path, flag, "--format", "csv").stdout
    assert len(rows.splitlines()) == 3


def test_a_trend_follows_simulated_runs_only_among_themselves(tmp_path):
    runs = [write_run(tmp_path / f"run{us}", us=us) for us in (300, 900)]
    assert "900" in run("trend", *runs, "--format", "csv").stdout
    measured = [write_launch(tmp_path / name, BUSY, name="kernel") for name in "ab"]
    done = run("trend", *measured, *runs, "--format", "csv")
    assert "102" in done.stdout
    assert "900" not in done.stdout


@pytest.mark.parametrize(
    ("less", "code"),
    [({"traced": False}, "baseline-timed-otherwise"), ({"cores": 1}, "baseline-cores-absent")],
)
def test_missing_files_do_not_hide_a_slowdown(tmp_path, less, code):
    base = write_run(tmp_path / "base", working=2, cores=2)
    report = gated(
        write_run(tmp_path / "new", **{"working": 2, "cores": 2} | less), "--baseline", base
    )
    assert report["verdict"] == "incomplete"
    assert code in codes(report)


def test_the_sample_is_what_its_generator_makes_and_points_at_its_source(tmp_path):
    script = "import simulated, pathlib, sys; simulated.write_simulator(pathlib.Path(sys.argv[1]))"
    subprocess.run([sys.executable, "-B", "-c", script, tmp_path], cwd=SAMPLES, check=True)
    made = list(tmp_path.rglob("core*/*"))
    assert len(made) == 3
    for file in made:
        assert (
            file.read_bytes() == (SAMPLES / "simulator" / file.relative_to(tmp_path)).read_bytes()
        )
    (found,) = findings(gated(SAMPLES / "simulator"), "barrier-in-loop")
    assert "add_custom.cpp:12" in found["message"]
    assert "PIPE_ALL" in (SAMPLES / "simulator/add_custom.cpp").read_text().splitlines()[11]


@needs_corpus
def test_the_real_loop():
    folder = CORPUS / "traces/sim-add-loop-source-lines/OPPROF_001"
    workload = advisor.load(folder)
    lines = by_line(workload)
    assert len(lines) == 21 - 1  # line 0 stands for an unknown one
    figures = lines.loc[[f"kernel.cpp:{line}" for line in (37, 38, 11, 54)]]
    assert list(figures["duration_us"]) == [1.07, 0.98, 0.2, 1.79]
    assert list(figures["issued_cycles"]) == [6272, 1760, 4702, 18464]
    assert list(figures["line_rank"].fillna(0)) == [1, 2, 6, 0]
    cycles = {"": 18470, "scalar_": 8863 + 5, "vector_": 6208, "barrier_": 2232, "mte2_": 900}
    assert {pipe: workload.kernels[f"{pipe}issued_cycles"][0] for pipe in cycles} == cycles
    messages = {one["rule"]: one["message"] for one in gated(folder)["findings"]}
    assert messages.keys() == {"hottest-line", "barrier-in-loop"}
    assert "kernel.cpp:37 runs for 1.07 us, or 60%" in messages["hottest-line"]
    assert "kernel.cpp:38" in messages["barrier-in-loop"]


@needs_corpus
def test_the_real_run_of_60_cores(tmp_path):
    folder = CORPUS / "traces/sim-catlass-gemv-60cores"
    result = advisor.check(folder, fail_on="high")
    cores, instructions = result.workload.cores, result.workload.tables["instruction"]
    working, idle = (cores[cores["has_work"] == flag] for flag in (1, 0))
    assert list(working["core_id"]) == [f"core{a}.veccore{b}" for a in "01" for b in "01"]
    assert (working["issued_cycles"].min(), working["issued_cycles"].max()) == (279_226, 363_959)
    assert (len(idle), idle["issued_cycles"].max()) == (56, 26_593)
    assert cores.set_index("core_id")["executions"]["core10.veccore0"] == 322
    top = instructions[["name", "executions", "duration_us"]].to_numpy().tolist()[:2]
    # The wait of each VAXPY, and one more in the outer loop.
    assert top == [["MOV_OUT_TO_UB", 31, 24.39], ["WAIT_FLAG", 1024 + 32, 18.9]]
    assert [(one.rule, one.severity) for one in result.findings] == [
        ("cores-without-work", "high"),
        ("scalar-wait-in-loop", "low"),
    ]
    for core in folder.glob("*/simulator/core0.*"):
        shutil.copytree(core, tmp_path / core.name)
    assert gated(tmp_path)["verdict"] == "pass"
