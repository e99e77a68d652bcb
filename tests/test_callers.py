"""Each kernel, chain and optimizer leads to the code that launched it."""

import json
import shutil
from collections import Counter

import pytest

import advisor
from advisor.readers.formats.database.calls import read_calls
from advisor.readers.formats.trace.events import read_trace
from tests.readers.test_traces import callers, chunks
from tests.readers.traces import call, write_traced, write_traced_database
from tests.support import CORPUS, SAMPLES, check, corpus_path, findings, needs_corpus, run

CASTS = [
    call("Cast", 10, "aten::to", "Norm_0", "model.py(5)", **{"Step Id": 1}),
    call("Cast", 11, "aten::to", "Norm_0", "model.py(5)", **{"Step Id": 1}),
    call("Cast", 12, "aten::copy_", "Head_0", "model.py(9)", **{"Step Id": 2}),
    call("Relu", 50, "aten::relu", "Head_0", "model.py(8)", **{"Step Id": 2}),
]


def listed(*paths, scope="kernel", **options):
    """The callers of a scope's rows, as name, calls and time."""
    rows = advisor.load(paths, **options).tables["caller"]
    rows = rows[rows["of_scope"] == scope]
    return sorted(zip(rows["name"], rows["calls"], rows["total_us"], strict=True))


def test_a_kernel_has_its_costliest_caller_and_lists_the_others(tmp_path):
    write_traced(tmp_path, CASTS)
    assert callers(tmp_path)["Cast"] == ("aten::to", "Norm_0", "model.py:5")
    assert listed(tmp_path, ops=["Cast"]) == [
        ("aten::copy_, Head_0, model.py:9", 1, 12),
        ("aten::to, Norm_0, model.py:5", 2, 21),
    ]
    assert callers(tmp_path, steps=[2])["Cast"] == ("aten::copy_", "Head_0", "model.py:9")


def test_each_device_has_its_own_callers(tmp_path):
    calls = [call("Cast", 10, "aten::to", None, f"a.py({n})", Device_id=n) for n in (0, 1, 1)]
    write_traced(tmp_path, calls)
    assert list(advisor.load(tmp_path).kernels["caller_line"]) == ["a.py:0", "a.py:1"]


def test_repeats_add_their_callers_up(tmp_path):
    for name, times in {"a": (11, 10), "b": (11, 10), "c": (10, 14)}.items():
        lines = enumerate(times, 1)
        write_traced(
            tmp_path / name, [call("Cast", us, "aten::to", None, f"a.py({n})") for n, us in lines]
        )
    assert listed(tmp_path, runs="repeats") == [
        ("aten::to, a.py:1", 3, 32),
        ("aten::to, a.py:2", 3, 34),
    ]
    assert callers(tmp_path, runs="repeats")["Cast"][2] == "a.py:2"


def test_metric_groups_share_the_one_trace_that_they_have(tmp_path):
    write_traced(tmp_path / "pipes", [call("Cast", 11)] * 3).unlink()
    memory = {
        "aiv": None,
        "Task Type": "AI_VECTOR_CORE",
        "aiv_time(us)": 9,
        "aiv_total_cycles": 9e5,
    }
    memory |= {"aiv_ub_read_bw(GB/s)": 20, "blocks": 40}
    write_traced(tmp_path / "memory", [call("Cast", 11, "aten::to", None, "a.py(1)", **memory)] * 3)
    workload = advisor.load(tmp_path)
    assert len(workload.profiles) == 1
    assert callers(tmp_path) == {"Cast": ("aten::to", None, "a.py:1")}


def test_many_instances_of_a_module_count_as_one_and_few_callers_are_kept(tmp_path):
    layers = [call("Cast", 10, "aten::to", f"Norm_{n}", "a.py(1)") for n in range(30)]
    others = [call("Cast", 11 + n / 10, "aten::to", "Head_0", f"b.py({n})") for n in range(10)]
    write_traced(tmp_path, layers + others)
    assert listed(tmp_path) == [
        *((f"aten::to, Head_0, b.py:{n}", 1, 11 + n / 10) for n in range(3, 10)),
        ("aten::to, Norm_*, a.py:1", 30, 300),
    ]


@pytest.mark.parametrize("write", [write_traced, write_traced_database])
def test_a_backward_kernel_has_the_place_of_its_forward_operator(tmp_path, write):
    calls = [
        call("Relu", 9, "aten::relu", "ReLU_0", "a.py(1)"),
        call("Tanh", 9, "aten::tanh", "Tanh_0", "a.py(2)"),
        call("TanhGrad", 9, ("TanhBackward0", "aten::tanh_backward"), gradient_of=1),
        call("ReluGrad", 9, ("ReluBackward0", "aten::threshold_backward"), gradient_of=0),
        call("Lost", 9, ("MulBackward0", "aten::mul"), gradient_of=77),
    ]
    write(tmp_path / "run", calls)
    found = callers(tmp_path / "run")
    assert found["TanhGrad"] == ("aten::tanh_backward", "Tanh_0", "a.py:2")
    assert found["ReluGrad"] == ("aten::threshold_backward", "ReLU_0", "a.py:1")
    assert found["Lost"] == ("aten::mul", None, None)


def test_tasks_that_start_together_get_no_other_tasks_caller(tmp_path):
    calls = [call(op, 9, f"aten::{op}", gap_us=gap) for op, gap in (("a", 1), ("b", -9), ("c", 1))]
    write_traced(tmp_path / "text", calls)
    write_traced_database(tmp_path / "export.db", calls)
    for path in tmp_path.iterdir():
        assert [one[0] for one in callers(path).values()] == [None, None, "aten::c"]


def test_a_collective_has_the_caller_of_its_longest_launch(tmp_path):
    kind = {"aiv": None, "Task Type": "COMMUNICATION"}
    sums = [
        call(f"hcom_allReduce__1_{n}_1", 90 + n, "c10d::sum", None, f"a.py({n})", **kind)
        for n in (1, 2)
    ]
    write_traced(tmp_path, [*CASTS, *sums])
    assert list(advisor.load(tmp_path).tables["collective"]["caller_line"]) == ["a.py:2"]


def test_without_stacks_a_note_names_the_option(tmp_path):
    write_traced(tmp_path, [call("Cast", 10, "aten::to")])
    assert callers(tmp_path) == {"Cast": ("aten::to", None, None)}
    (note,) = [note for note in advisor.load(tmp_path).notes if "with_stack" in note.text()]
    assert note.hides is None


@pytest.mark.parametrize("jobs", [1, 2])
def test_lines_are_relative_to_the_work_tree(tmp_path, monkeypatch, jobs):
    for folder in (".git", "runs"):
        (tmp_path / folder).mkdir()
    for name in ("a", "b"):
        trace = write_traced(tmp_path / "runs" / name, CASTS)
        trace.write_text(trace.read_text().replace("/home/someone/job", f"{tmp_path}/src"))
    monkeypatch.chdir(tmp_path / "runs")
    assert callers("a", "b", jobs=jobs)["Relu"][2] == "src/model.py:8"


def test_no_report_has_a_path_of_the_capture(tmp_path, monkeypatch):
    write_traced(
        tmp_path / "run",
        [call("Sort", 500, "aten::sort", None, "a.py(7)", aiv=None, **{"Task Type": "AI_CPU"})],
    )
    monkeypatch.chdir("/")
    result = advisor.check(tmp_path / "run")
    for form in ("text", "json", "markdown", "html"):
        report = advisor.render(result, form)
        assert "a.py:7" in report
        assert "someone" not in report


def test_a_baseline_holds_no_callers(tmp_path):
    trace = write_traced(tmp_path / "run", CASTS)
    run("baseline", tmp_path / "run", "-o", tmp_path / "traced.json")
    trace.unlink()
    run("baseline", tmp_path / "run", "-o", tmp_path / "plain.json")
    traced, plain = (json.loads((tmp_path / f"{n}.json").read_text()) for n in ("traced", "plain"))
    assert "model.py" not in str(traced)
    assert traced["profiles"][0]["tables"]["kernel"] == plain["profiles"][0]["tables"]["kernel"]


@pytest.mark.parametrize(
    ("operators", "fused"),
    [
        ("Pows ReduceMean Adds Rsqrt Mul Mul", "npu_rms_norm"),
        ("Muls Pows Muls Add Muls Tanh Adds Mul", "functional.gelu"),
        ("Muls RealDiv Erf Adds Mul", "functional.gelu"),
        ("BatchMatMul Muls Add SoftmaxV2 BatchMatMul", "npu_fusion_attention"),
        ("GroupNorm Swish", "npu_group_norm_silu"),
    ],
)
def test_a_fused_replacement_points_at_its_call_site(tmp_path, operators, fused):
    chain = [call(op, 10, "aten::op", "Block_0", "block.py(4)") for op in operators.split()]
    elsewhere = call(operators.split()[0], 90, "aten::op", "Head_0", "head.py(1)")
    write_traced(tmp_path, [*chain, call("Sort", 9), elsewhere, call("Sort", 9)] * 3)
    count = 3 * len(chain)
    assert listed(tmp_path, scope="sequence") == [
        ("aten::op, Block_0, block.py:4", count, 10 * count)
    ]
    (finding,) = findings(check(tmp_path), "fusable-chain")
    assert fused in finding["fix"]
    assert "block.py:4" in str(finding)


@pytest.mark.parametrize(("name", "fires"), [("SGD", True), ("NpuFusedSGD", False)])
def test_an_optimizer_is_told_of_its_fused_twin(tmp_path, name, fires):
    update = [call(op, 10, "aten::op", None, "train.py(30)") for op in ["Muls", "Sort"] * 5]
    around = [(f"Optimizer.step#{name}.step", first, first + 9) for first in (1, 12)]
    write_traced(tmp_path, [call("Relu", 50), *update] * 2, around)
    found = findings(check(tmp_path), "unfused-optimizer")
    # Twice, 8 of the 10 launches go, each with its 2 us and the 0.5 us before it.
    assert [(one["saving_us"], "train.py:30" in str(one)) for one in found] == [(40, True)] * fires
    assert not findings(check(tmp_path, "--exclude-op", "Sort"), "unfused-optimizer")


def test_the_traced_sample_leads_to_the_lines_of_its_program():
    lines = (SAMPLES / "traced/train.py").read_text().splitlines()
    found = callers(SAMPLES / "traced")
    for operator, code in {"Cumsum": "cumsum(", "RopeCustom": "rope(", "Cast": "float()"}.items():
        assert code in lines[int(found[operator][2].rpartition(":")[2]) - 1]


ALEXNET = CORPUS / "traces/trace-alexnet-text-level1-2rank"


def real(path, name):
    """A chunk of a capture, or of a trace that has no table beside it."""
    if path.is_dir():
        return chunks(path, name)[0]
    read = read_calls(path) if path.suffix == ".db" else read_trace([path])
    return next(one.frame for one in read if one.scope == name)


@needs_corpus
def test_text_and_database_exports_of_alexnet_give_the_same_callers():
    found = []
    for path in sorted(CORPUS.glob("traces/trace-alexnet-*/rank*")):
        workload = advisor.load(path)
        rows = workload.tables["caller"]
        rows = rows[rows["of_scope"] == "kernel"]
        assert rows["calls"].sum() == 187 or "level0" in str(path)
        if "level1" in str(path):
            found.append(sorted(zip(rows["key"], rows["calls"], strict=True)))
        first = workload.kernels[workload.kernels["name"] == "Conv2D1"].iloc[0]
        caller = tuple(first[["framework_operator", "module", "caller_line"]])
        assert caller == ("aten::_convolution", "Conv2d_0", "main.py:354")
    assert found == [found[0]] * 4


@needs_corpus
@pytest.mark.parametrize(
    ("capture", "name", "calls", "total_us"),
    [
        (
            "trace-alexnet-text-level1-2rank/rank0*",
            "aclrtSynchronizeStreamWithTimeout",
            7,
            97887.24,
        ),
        (
            "trace-alexnet-text-level1-2rank/rank1*",
            "aclrtSynchronizeStreamWithTimeout",
            7,
            93091.05,
        ),
        ("trace-alexnet-text-level1-2rank/rank0*", "aclopCompileAndExecute", 19, 14049.23),
        ("trace-alexnet-text-level1-2rank/rank0*", "opCompile", 19, 372.94),
        ("trace-alexnet-text-level1-2rank/rank0*", "enumerate", 1, 3332.4),
        ("trace-alexnet-db-level1-2rank/rank0*", "aclrtSynchronizeStreamWithTimeout", 7, 87403.54),
        ("trace-alexnet-db-level1-2rank/rank1*", "aclrtSynchronizeStreamWithTimeout", 7, 88966.92),
        ("trace-alexnet-db-level0", "aclrtSynchronizeStreamWithTimeout", 7, 80337.62),
        ("trace-mlp-2026-stacks", "aclrtSynchronize", 6, 145.2),
        ("trace-triton-matmul/standalone*", "aclrtSynchronize", 11, 604.9),
        ("trace-2024-aicpu-adam/*.json", "enumerate", 2, 1318.58),
        ("trace-2024-aicpu-adam/*.json", "aclopCompileAndExecute", 11, 6637.1),
        ("trace-host-only-no-kernels/*.json", "aclrtSynchronize", 2, 54.75),
        ("msprof-direct-launch-no-node", "aclrtSynchronizeStream", 6, 8879.97),
        ("msprof-direct-launch-no-node/*/*.db", "aclrtSynchronizeStream", 6, 8879.97),
        ("msprof-950-timeline", ".*Synchronize", 1, 14.37),
        ("msprof-310b-2024-timeline", ".*Synchronize", 1, 1560.18),
    ],
)
def test_host_events_are_those_of_real_captures(capture, name, calls, total_us):
    events = real(corpus_path(f"traces/{capture}"), "host_event")
    times = events["duration_us"][events["name"].str.match(name)]
    assert (len(times), times.sum()) == (calls, pytest.approx(total_us, abs=0.011))


@needs_corpus
def test_real_format_conversions_come_from_convolutions():
    tasks, links = (real(ALEXNET / "rank0_ascend_pt", name) for name in ("task", "launch_caller"))
    starts = tasks["start_ns"][tasks["name"].astype(str).str.startswith("trans_TransData")]
    operators = links["framework_operator"][links["start_ns"].isin(starts)]
    assert Counter(operators) == {"aten::_convolution": 15, "aten::convolution_backward": 27}


@needs_corpus
def test_the_longest_real_wait_is_an_item():
    waits = real(ALEXNET / "rank0_ascend_pt", "host_event").query("event_kind == 'sync'")
    longest = waits.loc[waits["duration_us"].idxmax()]
    expected = (91682.16, "aten::item", "main.py:485")
    assert tuple(longest[["duration_us", "framework_operator", "caller_line"]]) == expected


@needs_corpus
def test_real_collectives_have_their_caller():
    for path in CORPUS.glob("traces/trace-alexnet-*-level1-2rank"):
        collectives = advisor.load(path).tables["collective"]
        assert set(collectives["framework_operator"]) == {"c10d::allreduce_"}


@needs_corpus
def test_level_0_has_its_flows_and_no_synchronisation():
    path = corpus_path("traces/trace-alexnet-text-level0")
    assert len(real(path, "launch_caller")) == 210
    assert "sync" not in set(real(path, "host_recorded")["event_kind"])


@needs_corpus
def test_each_module_of_a_real_mlp_launches_five_kernels():
    operators = {"Linear": ("aten::addmm", 4), "GELU": ("aten::gelu", 3)}
    assert [one[:2] for one in listed(corpus_path("traces/trace-mlp-2026-stacks"))] == [
        (f"{operator}, {module}_{number}, model_with_profiler.py:64", 5)
        for module, (operator, count) in operators.items()
        for number in range(count)
    ]


@needs_corpus
def test_real_launches_without_aten_have_what_called_them(tmp_path):
    triton = corpus_path("traces/trace-triton-matmul/standalone_real_output")
    assert listed(triton) == [("matmul_kernel", 10, pytest.approx(888.42, abs=0.01))]
    direct = corpus_path("traces/msprof-direct-launch-no-node")
    for path in (direct, shutil.copy(next(direct.glob("*/*.db")), tmp_path)):
        found = listed(path)
        assert {one[0] for one in found} == {"aclrtLaunchKernelWithHostArgs"}
        assert sum(one[1] for one in found) == 700


@needs_corpus
def test_a_real_adam_launches_80_of_274_tasks():
    launches = real(corpus_path("traces/trace-2024-aicpu-adam/*.json"), "launch_caller")
    assert (len(launches), launches["optimizer"].count()) == (274, 80)


@needs_corpus
def test_the_clock_is_that_of_a_real_timeline():
    clock = real(corpus_path("traces/msprof-pypto-frequency-dip"), "clock")
    assert list(clock["clock_mhz"]) == [1650, 1650, 800, 1650, 1650]
    assert clock["start_ns"].diff()[3] == pytest.approx(950.6e6, abs=1e5)


@needs_corpus
def test_real_replacements_point_at_their_call_sites():
    (optimizer,) = findings(check(ALEXNET / "rank0_ascend_pt"), "unfused-optimizer")
    assert "NpuFusedSGD" in optimizer["message"]
    assert "main.py:366" in str(optimizer)
    (gelu,) = findings(check(corpus_path("traces/trace-mlp-2026-stacks")), "fast-gelu")
    assert "model_with_profiler.py:64" in str(gelu)


@pytest.mark.parametrize("write", [write_traced, write_traced_database])
def test_a_recomputed_layer_does_not_take_the_gradients_of_others(tmp_path, write):
    """Under checkpointing the backward thread runs forward operators, and numbers them itself."""
    calls = [
        call("Relu", 9, "aten::relu", "ReLU_0", "a.py(1)"),
        call("Tanh", 9, "aten::tanh", "Tanh_0", "a.py(2)"),
        call("TanhGrad", 9, ("TanhBackward0", "aten::tanh_backward"), gradient_of=1),
        call("Exp", 9, "aten::exp", "Exp_0", "a.py(3)", recomputed_as=0),
        call("ExpGrad", 9, ("ExpBackward0", "aten::mul"), gradient_of=0, of_recomputed=True),
        call("Sin", 9, "aten::sin", "Sin_0", "a.py(4)", recomputed_as=7),
        call("SinGrad", 9, ("SinBackward0", "aten::cos"), gradient_of=7, of_recomputed=True),
        call("ReluGrad", 9, ("ReluBackward0", "aten::threshold_backward"), gradient_of=0),
    ]
    write(tmp_path / "run", calls)
    found = callers(tmp_path / "run")
    lines = [found[f"{op}Grad"][2] for op in ("Relu", "Tanh", "Exp", "Sin")]
    assert lines == ["a.py:1", "a.py:2", "a.py:3", "a.py:4"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("load /home/someone/data/a.pt", "load a.pt"),
        (r"load(C:\Users\someone\a.pt)", "load(a.pt)"),
        ("pull tcp://192.0.2.1:29500", "pull "),
        ("<function step at 0xffff8a2b>", "<function step>"),
        ("encoder/layer.0/attention", "encoder/layer.0/attention"),
    ],
)
def test_the_name_of_a_users_range_holds_no_path_or_address(tmp_path, name, shown):
    trace = write_traced(tmp_path, [call("Cast", 10, (), None, "a.py(1)")])
    trace.write_text(trace.read_text().replace('"aclnnCast"', json.dumps(name)))
    assert callers(tmp_path)["Cast"][0] == shown


def test_the_line_that_calls_backward_is_not_that_of_its_kernels(tmp_path):
    """A checkpoint calls it from Python, so the backward operators have a stack of their own."""
    calls = [
        call("Relu", 9, "aten::relu", "ReLU_0", "a.py(1)"),
        call("Rope", 9, "Rope", "Rope_0", "a.py(2)"),
        call("RopeGrad", 9, ("RopeBackward", "my::rope"), None, "checkpoint.py(7)", gradient_of=1),
        call(
            "ReluGrad", 9, ("ReluBackward0", "aten::mul"), None, "checkpoint.py(7)", gradient_of=0
        ),
    ]
    trace = write_traced(tmp_path, calls)
    events = json.loads(trace.read_text())
    for event in events:
        if event["name"] in ("my::rope", "aclnnRopeGrad"):
            event["args"]["Call stack"] = "/job/rope.py(30): backward;\r\n/job/checkpoint.py(7): f"
    trace.write_text(json.dumps(events))
    found = callers(tmp_path)
    assert found["ReluGrad"] == ("aten::mul", "ReLU_0", "a.py:1")
    assert found["RopeGrad"] == ("my::rope", "Rope_0", "rope.py:30")
