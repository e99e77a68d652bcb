"""Makes the inputs of speed.py, by repeating one step or a sample."""

import csv
import io
import json
import re
import shutil
import sqlite3
from contextlib import closing
from decimal import Decimal
from itertools import count, cycle, islice
from operator import add
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent / "sample_data"
START_NS = 1_780_000_000_000_000_000
SLICE_ROWS = 1_000_000
# The columns of torch_npu's kernel_details.csv that msprof's op_summary names differently.
OP_SUMMARY_NAMES = {
    "Name": "Op Name",
    "Type": "OP Type",
    "Accelerator Core": "Task Type",
    "Start Time(us)": "Task Start Time(us)",
    "Duration(us)": "Task Duration(us)",
    "Wait Time(us)": "Task Wait Time(us)",
}
TENSOR_FIELDS = {
    f"{way} {header}": way.lower() + field
    for way in ("Input", "Output")
    for header, field in (("Shapes", "Shapes"), ("Data Types", "DataTypes"), ("Formats", "Formats"))
}


class Step:
    """The rows of a kernel_details.csv, which can be played again and again."""

    def __init__(self, path):
        with path.open(newline="", encoding="utf-8") as file:
            self.rows = list(csv.DictReader(file))
        self.header = list(self.rows[0])
        starts = [int(Decimal(row["Start Time(us)"].strip()) * 1000) for row in self.rows]
        self.offsets = [start - min(starts) for start in starts]
        self.durations = [round(float(row["Duration(us)"]) * 1000) for row in self.rows]
        self.length_ns = max(map(add, self.offsets, self.durations)) + 10_000

    def launches(self):
        """Each launch's row index, repeat and start, without end."""
        for repeat in count():
            for index, offset in enumerate(self.offsets):
                yield index, repeat, START_NS + repeat * self.length_ns + offset

    def lines(self, shapes=0):
        """With `shapes`, each launch takes one of that many first dimensions."""
        marks = {"Start Time(us)": "{0}.{1:03}\t", "Step Id": "{2}"}
        templates = []
        for row in self.rows:
            cells = {name: marks.get(name, cell) for name, cell in row.items()}
            for name in ("Input Shapes", "Output Shapes") if shapes else ():
                cells[name] = re.sub(r'^"\d+', '"{3}', cells[name])
            templates.append(_line(cells.values()))
        # A whole number of steps, so that each size belongs to one kernel.
        shaped = sum("{3}" in template for template in templates)
        period = -(-shapes // shaped) if shapes else 1
        for index, repeat, start in self.launches():
            size = 1 + index + repeat % period * len(templates)
            yield templates[index].format(*divmod(start, 1000), repeat, size)


def _line(cells):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue()


def _write(path, header, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.write(_line(header))
        file.writelines(lines)


def torch_npu_folder(folder, step, tasks, rank=0, shapes=0):
    table = folder / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv"
    _write(table, step.header, islice(step.lines(shapes), tasks))
    (folder / f"profiler_info_{rank}.json").write_text(json.dumps({"rank_id": str(rank)}))


def sliced_folder(folder, step, tasks):
    header, lines = [OP_SUMMARY_NAMES.get(name, name) for name in step.header], step.lines()
    for number, done in enumerate(range(0, tasks, SLICE_ROWS)):
        name = f"op_summary_slice_{number}_20260101120000.csv"
        rows = islice(lines, min(SLICE_ROWS, tasks - done))
        _write(folder / "mindstudio_profiler_output" / name, header, rows)


def job_folder(folder, step, ranks, tasks):
    for rank in range(ranks):
        torch_npu_folder(folder / f"rank{rank}_ascend_pt", step, tasks, rank)


def operators_folder(folder, operators):
    """Three launches each of that many operators, which all have the sample's scalar loop."""
    step = Step(next(SAMPLES.glob("traced/*/*/kernel_details.csv")))
    row = next(row for row in step.rows if row["Type"] == "RopeCustom")

    def line(launch):
        name = f"Rope{launch % operators}Custom"
        start_us = START_NS // 1000 + launch * round(float(row["Duration(us)"]) + 1)
        return _line((row | {"Name": name, "Type": name, "Start Time(us)": start_us}).values())

    table = folder / "ASCEND_PROFILER_OUTPUT" / "kernel_details.csv"
    _write(table, step.header, map(line, range(3 * operators)))


def suite_folder(folder, commit, cases):
    """The cases of one commit of the sample suite, again and again."""
    home = SAMPLES / "suite" / commit
    tables = sorted(home.glob("*/*/op_summary.csv"))
    for number, table in enumerate(islice(cycle(tables), cases)):
        case = folder / f"{table.parent.relative_to(home)}-{number}"
        case.mkdir(parents=True)
        shutil.copy(table, case)


def msprof_op_folder(folder):
    """What `msprof op` writes of one vector kernel on 40 cores."""
    header = ["Op Name", "Op Type", "Task Duration(us)", "Block Dim", "Current Freq", "Rated Freq"]
    _write(folder / "OpBasicInfo.csv", header, ["add_custom,vector,101.5,40,1800,1800\n"])
    ratios = {"vec": 0.07, "scalar": 0.23, "mte2": 0.45, "mte3": 0.17}
    cells = {"sub_block_id": "vector0", "aiv_time(us)": 100, "aiv_total_cycles": 180_000}
    for pipe, ratio in ratios.items():
        cells |= {f"aiv_{pipe}_time(us)": round(100 * ratio), f"aiv_{pipe}_ratio": ratio}
    blocks = (_line([block, *cells.values()]) for block in range(40))
    _write(folder / "PipeUtilization.csv", ["block_id", *cells], blocks)


def database(path, step, tasks):
    """The four tables of msprof's export that hold kernels and their counters."""
    strings = {}

    def id_of(text):
        return strings.setdefault(text, len(strings))

    kernels = [row["Accelerator Core"] != "COMMUNICATION" for row in step.rows]
    launches = list(islice((one for one in step.launches() if kernels[one[0]]), tasks))
    texts = ["Name", "Accelerator Core", "Type", *TENSOR_FIELDS]
    described = [
        (*(id_of(row[name]) for name in texts), row["Block Dim"], row["Mix Block Dim"])
        for row in step.rows
    ]
    tables = {
        "TASK (startNs, endNs, deviceId, connectionId, globalTaskId, streamId, taskId)": (
            (start, start + step.durations[index], 0, task, task, 2, task % 65536)
            for task, (index, _, start) in enumerate(launches)
        ),
        "COMPUTE_TASK_INFO (globalTaskId INTEGER PRIMARY KEY, name, taskType, opType, "
        f"{', '.join(TENSOR_FIELDS.values())}, blockDim INTEGER, mixBlockDim INTEGER)": (
            (task, *described[index]) for task, (index, _, _) in enumerate(launches)
        ),
        "TASK_PMU_INFO (globalTaskId, name, value NUMERIC)": (
            (task, name, values[index])
            for name, values in [(id_of(name), values) for name, values in _counters(step)]
            for task, (index, _, _) in enumerate(launches)
            if values[index] is not None
        ),
        "STRING_IDS (value, id INTEGER PRIMARY KEY)": strings.items(),
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as connection, connection:
        for table, rows in tables.items():
            connection.execute(f"CREATE TABLE {table}")
            slots = ", ".join("?" * (table.count(",") + 1))
            connection.executemany(f"INSERT INTO {table.split()[0]} VALUES ({slots})", rows)


def _counters(step):
    """A database holds times in ns, under names without a unit."""
    renamed = {"aicore_time": "aic_total_time", "aiv_time": "aiv_total_time"}
    for header in (name for name in step.header if name.startswith(("aic", "aiv"))):
        name, scale = header.removesuffix("(us)"), 1000 if header.endswith("(us)") else 1
        cells = [row[header] for row in step.rows]
        yield renamed.get(name, name), [None if c == "N/A" else float(c) * scale for c in cells]
