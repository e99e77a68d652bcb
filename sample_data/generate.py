"""Writes the synthetic Ascend profiles: `python sample_data/generate.py [FOLDER]`."""

import csv
import json
import math
import random
import sys
from datetime import datetime, timezone
from pathlib import Path

from simulated import write_simulator
from traces import trace_events
from workloads import (
    A310P3,
    A910B3,
    LIBRARY_VERSIONS,
    START_US,
    Kernel,
    decode_step,
    encoder_pass,
    library,
    training_step,
)

FIRST_NS = 1_767_268_800_000_000_000
HOUR_NS = 3600 * 10**9
NO_ID = 4294967295
PIPES = {
    "aic_": ("mac", "scalar", "mte1", "mte2", "fixpipe"),
    "aiv_": ("vec", "scalar", "mte2", "mte3"),
    "": ("vec", "mac", "scalar", "mte1", "mte2", "mte3"),
}
TORCH_HEADERS = {
    "Op Name": "Name",
    "OP Type": "Type",
    "Task Type": "Accelerator Core",
    "Task Start Time(us)": "Start Time(us)",
    "Task Duration(us)": "Duration(us)",
    "Task Wait Time(us)": "Wait Time(us)",
}


def launches(chip, kernels, steps, start_ns, seed, device=0):
    """Each launch as its step, its start, and its op_summary row. Durations vary by 1.5%."""
    noise = random.Random(seed)
    for step in range(steps):
        for place, kernel in enumerate(kernels):
            wait = round(noise.uniform(0.3, 1.2) + (40 if place == 0 else 0), 3)
            core_us = kernel.core_us * noise.uniform(0.985, 1.015)
            duration = round(core_us + START_US, 3)
            start_ns += round(wait * 1000)
            row = {"Device_id": device, **_identity(chip, kernel, step * len(kernels) + place)}
            row["Task Start Time(us)"] = f"{start_ns // 1000}.{start_ns % 1000:03}\t"
            row |= {"Task Duration(us)": duration, "Task Wait Time(us)": wait}
            row |= _description(chip, kernel) | _counters(chip, kernel, core_us, duration)
            yield step + 1, start_ns, row
            start_ns += round(duration * 1000)


def _identity(chip, kernel, number):
    usual = "AI_CORE" if kernel.cube or not chip.split else "AI_VECTOR_CORE"
    synthetic = kernel.task_type == "COMMUNICATION"
    return {
        "Model ID": NO_ID if chip.split else 1,
        "Task ID": "N/A" if synthetic else number,
        "Stream ID": "N/A" if synthetic else 2,
        "Op Name": f"{kernel.op}_503_{number}_1" if synthetic else kernel.op,
        "OP Type": kernel.op,
        "Task Type": kernel.task_type or usual,
    }


def _description(chip, kernel):
    row = {"Block Dim": kernel.blocks}
    if chip.split:
        row["Mix Block Dim"] = 2 * kernel.blocks if kernel.cube and kernel.vector else 0
        row["HF32 Eligible"] = "NO"
    for way, tensors in (("Input", kernel.inputs), ("Output", kernel.outputs)):
        shapes = ";".join(",".join(map(str, tensor.shape)) for tensor in tensors)
        row[f"{way} Shapes"] = f'"{shapes}"' if tensors else "N/A"
        row[f"{way} Data Types"] = ";".join(tensor.dtype for tensor in tensors) or "N/A"
        row[f"{way} Formats"] = ";".join(tensor.format for tensor in tensors) or "N/A"
    return row


def _counters(chip, kernel, core_us, duration):
    """By msprof's formulas."""
    if chip.split:
        vector_blocks = kernel.blocks * (2 if kernel.cube else 1)
        row = _side(chip, "aic_", kernel.cube, kernel.blocks, core_us)
        row |= _side(chip, "aiv_", kernel.vector, vector_blocks, core_us)
        busy = 100 * row["aic_total_cycles"] / (chip.mhz * chip.cube_cores * duration)
        row["cube_utilization(%)"] = round(busy, 3)
    else:
        row = _side(chip, "", kernel.cube | kernel.vector, kernel.blocks, core_us)
        row["memory_bound"] = round(row["mte2_ratio"] / max(row["mac_ratio"], row["vec_ratio"]), 3)
    return row if kernel.cube or kernel.vector else dict.fromkeys(row, "N/A")


def _side(chip, prefix, ratios, blocks, core_us):
    us = core_us if ratios else 0
    waves = math.ceil(blocks / chip.cores(cube=prefix != "aiv_")) or 1
    row = {"aiv_time(us)" if prefix == "aiv_" else "aicore_time(us)": round(us, 3)}
    row[f"{prefix}total_cycles"] = round(us * chip.mhz * blocks / waves)
    for pipe in PIPES[prefix]:
        ratio = round(ratios.get(pipe, 0), 3)
        row |= {f"{prefix}{pipe}_time(us)": round(us * ratio, 3), f"{prefix}{pipe}_ratio": ratio}
    # A short kernel starts with a cold instruction cache.
    row[f"{prefix}icache_miss_rate"] = round(0.25 / (1 + us), 3) if ratios else 0
    return row


def write_csv(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def write_json(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(json.dumps(document).encode() + b"\n")


def clock(ns, pattern="%Y%m%d%H%M%S"):
    return datetime.fromtimestamp(ns // 10**9, timezone.utc).strftime(pattern)


def write_prof(parent, chip, kernels, steps, hour):
    """A PROF folder: in today's layout for a split chip, in that of CANN 7 for a unified one."""
    start_ns = FIRST_NS + hour * HOUR_NS
    end_ns = start_ns + 2 * 10**9
    folder = parent / f"PROF_000001_{clock(start_ns)}000_SYNTHETIC"
    timed = list(launches(chip, kernels, steps, start_ns + 10**9, seed=hour))
    if chip.split:
        table = folder / "mindstudio_profiler_output" / f"op_summary_{clock(end_ns)}.csv"
        write_csv(table, [row for _, _, row in timed])
    else:
        table = folder / "device_0" / "summary" / f"op_summary_0_1_1_{clock(end_ns)}.csv"
        write_csv(table, [_old_row(*launch) for launch in timed])
    _write_device_files(folder / "device_0", chip, start_ns, end_ns)


def _old_row(step, start_ns, row):
    old = {"Model Name": "encoder"}
    for header, value in row.items():
        if header == "Task Start Time(us)":
            old["Task Start Time"] = start_ns
        elif header != "Device_id":
            old[header] = value
        if header == "Stream ID":
            old["Infer ID"] = step
    return old


def _write_device_files(folder, chip, start_ns, end_ns):
    device = {"id": 0, "ai_core_num": chip.cube_cores, "aiv_num": chip.vector_cores}
    device |= {"aic_frequency": str(chip.mhz), "aiv_frequency": str(chip.mhz)}
    device |= {"ai_cpu_core_num": 6, "ctrl_cpu_core_num": 1, "ts_cpu_core_num": 0}
    device["ctrl_cpu_id"] = "ARMv8_Cortex_A55"
    cpu = {"Id": 0, "Name": "HiSilicon", "Type": "TaishanV110", "Frequency": "100.000000"}
    info = {"version": "1.0", "drvVersion": 467992, "platform_version": chip.platform}
    info |= {"OS": "Linux-5.10.0-aarch64", "hostname": "synthetic", "devices": "0", "rank_id": -1}
    info |= {"CPU": [cpu | {"Logical_CPU_Count": "48"}], "DeviceInfo": [device]}
    write_json(folder / "info.json.0", info)
    sample = {"devices": "0", "profLevel": "l1", "ai_core_profiling": "on"}
    sample |= {"ai_core_profiling_mode": "task-based", "ai_core_metrics": "PipeUtilization"}
    write_json(folder / "sample.json", sample)
    for name, edge, ns in (("start_info.0", "Begin", start_ns), ("end_info.0", "End", end_ns)):
        times = {f"collection{what}{e}": "" for what in ("Time", "Date") for e in ("Begin", "End")}
        times[f"collectionTime{edge}"] = str(ns // 1000)
        times[f"collectionDate{edge}"] = clock(ns, "%Y-%m-%d %H:%M:%S.000000")
        write_json(folder / name, times | {"clockMonotonicRaw": str(ns - FIRST_NS + HOUR_NS)})


def write_job(folder, hour):
    """Two data-parallel ranks, which sum their gradients before the optimiser runs."""
    *passes, optimiser = training_step(flawed=False)
    kernels = [
        *passes,
        Kernel("hcom_allReduce_", [], [], 2400, task_type="COMMUNICATION"),
        optimiser,
    ]
    for rank in range(2):
        timed = launches(A910B3, kernels, 2, FIRST_NS + hour * HOUR_NS, hour + rank, device=rank)
        write_torch(folder / f"rank{rank}_ascend_pt", timed, rank)


def write_torch(capture, timed, rank=None):
    rows = [
        {"Step Id": step} | {TORCH_HEADERS.get(key, key): value for key, value in row.items()}
        for step, _, row in timed
    ]
    write_csv(capture / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv", rows)
    options = {"_profiler_level": "Level1", "_aic_metrics": "ACL_AICORE_PIPE_UTILIZATION"}
    info = {"config": {"experimental_config": options}}
    if rank is None:
        write_json(capture / "profiler_info.json", info)
    else:
        write_json(capture / f"profiler_info_{rank}.json", info | {"rank_id": rank})


def write_traced(capture, hour):
    """The flawed run under torch_npu, with the trace of its callers."""
    timed = list(launches(A910B3, training_step(flawed=True), 1, FIRST_NS + hour * HOUR_NS, hour))
    write_torch(capture, timed)
    write_json(capture / "ASCEND_PROFILER_OUTPUT" / "trace_view.json", trace_events(timed))


def write_suite(folder, hour):
    """An operator library's benchmarks at each of its versions, as tables of 30 launches."""
    for day, version in enumerate(LIBRARY_VERSIONS):
        for minute, (case, kernel) in enumerate(library(version).items()):
            start_ns = FIRST_NS + (hour + 24 * day) * HOUR_NS + minute * 60 * 10**9
            timed = launches(A910B3, [kernel], 30, start_ns, seed=f"{version} {case}")
            write_csv(folder / version / case / "op_summary.csv", [row for _, _, row in timed])


def main(root):
    write_prof(root / "healthy", A910B3, training_step(flawed=False), steps=4, hour=0)
    write_prof(root / "flawed", A910B3, training_step(flawed=True), steps=4, hour=1)
    write_prof(root / "unified", A310P3, encoder_pass(), steps=3, hour=2)
    write_prof(root / "decode", A910B3, decode_step(), steps=1, hour=3)
    write_job(root / "job", hour=4)
    write_suite(root / "suite", hour=5)
    write_simulator(root / "simulator")
    write_traced(root / "traced" / "train_ascend_pt", hour=6)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
