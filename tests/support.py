"""Runs the command line, and writes small synthetic profiles in msprof's layout."""

import csv
import io
import json
import math
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_data"
SHARED = ROOT.parent / "shared"
CORPUS = SHARED / "corpus"

needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="../shared/corpus is not here")

CLOCK_MHZ = 1800
CORES = {"aic": 20, "aiv": 40}
PIPES = {
    "aic": ("mac", "scalar", "mte1", "mte2", "fixpipe"),
    "aiv": ("vec", "scalar", "mte2", "mte3"),
}
FIRST_START_NS = 1_780_000_000_000_000_000


@dataclass
class Run:
    code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        return json.loads(self.stdout)


def run(*args):
    """`advisor ARGS`, in this process."""
    from advisor.cli.main import main

    stdout, stderr = io.StringIO(), io.StringIO()
    with redirect_stdout(stdout), redirect_stderr(stderr), pytest.raises(SystemExit) as stop:
        main([str(arg) for arg in args])
    return Run(stop.value.code, stdout.getvalue(), stderr.getvalue())


def check(*args):
    """The JSON report of `advisor check ARGS`, with the exit code under "exit"."""
    done = run("check", *args, "--format", "json")
    assert done.stdout, done.stderr
    return {**done.json, "exit": done.code}


def findings(report, rule):
    return [finding for finding in report["findings"] if finding["rule"] == rule]


def schema(name):
    return json.loads((ROOT / f"advisor/catalog/schemas/{name}.schema.json").read_bytes())


def corpus_path(pattern):
    (path,) = CORPUS.glob(pattern)
    return path


def task(op, us, *, aic=None, aiv=None, blocks=None, inputs=None, outputs=None, **more):
    """A launch on a 910B3. `aic` and `aiv` map pipes, and "icache", to ratios.

    `more` takes `dtype`, `gap_us` (idle time before it), and any column by its header.
    """
    main_side = "aic" if aic else "aiv"
    blocks = blocks or CORES[main_side]
    dtype = more.pop("dtype", "FLOAT16")
    row = {
        "Device_id": 0,
        "Stream ID": 2,
        "Op Name": op,
        "OP Type": op,
        "Task Type": ("MIX_AIC" if aiv else "AI_CORE") if aic else "AI_VECTOR_CORE",
        "Task Duration(us)": us,
        "Block Dim": blocks,
        "Mix Block Dim": 2 * blocks if aic and aiv else 0,
        "HF32 Eligible": "NO",
    }
    for way, shapes in (("Input", inputs), ("Output", outputs)):
        count = shapes.count(";") + 1 if shapes else 0
        row[f"{way} Shapes"] = f'"{shapes}"' if shapes else "N/A"
        row[f"{way} Data Types"] = ";".join([dtype] * count) or "N/A"
        row[f"{way} Formats"] = ";".join(["ND"] * count) or "N/A"
    for side, ratios in (("aic", aic), ("aiv", aiv)):
        counters = _counters(side, ratios, us, blocks if side == main_side else 2 * blocks)
        row |= counters if aic or aiv else dict.fromkeys(counters, "N/A")
    return row | more


def _counters(side, ratios, us, blocks):
    time = round(max(us - 1, us * 0.8), 3) if ratios else 0
    cycles = round(time * CLOCK_MHZ * blocks / math.ceil(blocks / CORES[side]))
    columns = {"aicore_time(us)" if side == "aic" else "aiv_time(us)": time}
    columns[f"{side}_total_cycles"] = cycles
    for pipe in PIPES[side]:
        ratio = (ratios or {}).get(pipe, 0)
        columns[f"{side}_{pipe}_time(us)"] = round(time * ratio, 3)
        columns[f"{side}_{pipe}_ratio"] = ratio
    columns[f"{side}_icache_miss_rate"] = (ratios or {}).get("icache", 0)
    return columns


def write_table(path, rows, start_ns=FIRST_START_NS):
    """An op_summary of these launches, one after the other."""
    lines = []
    for number, given in enumerate(rows):
        row = dict(given)
        start_ns += round(row.pop("gap_us", 0.5) * 1000)
        start = f"{start_ns // 1000}.{start_ns % 1000:03}\t"
        lines.append({"Task ID": number % 65536, "Task Start Time(us)": start} | row)
        start_ns += round(float(row["Task Duration(us)"]) * 1000)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        header = list(dict.fromkeys(name for line in lines for name in line))
        writer = csv.DictWriter(file, header, restval="N/A", lineterminator="\n")
        writer.writeheader()
        writer.writerows(lines)
    return path


def write_prof(folder, rows, *, device=0, rank=-1, start_ns=FIRST_START_NS):
    """A PROF folder of a 910B3 with these launches."""
    table = folder / "mindstudio_profiler_output" / "op_summary_20260101120000.csv"
    write_table(table, [row | {"Device_id": device} for row in rows], start_ns)
    chip = {"id": device, "ai_core_num": 20, "aiv_num": 40, "aic_frequency": str(CLOCK_MHZ)}
    info = {"platform_version": "5", "devices": str(device), "rank_id": rank, "DeviceInfo": [chip]}
    (folder / f"device_{device}").mkdir(exist_ok=True)
    (folder / f"device_{device}" / f"info.json.{device}").write_text(json.dumps(info))
    return folder
