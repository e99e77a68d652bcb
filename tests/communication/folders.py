"""The folders that torch_npu writes for the ranks of a job."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field

import advisor
from tests.rules.steps import collective, rest_of_model
from tests.support import FIRST_START_NS, write_table

GROUP = "17522688603477080586"
ADDRESS = "192.0.2.1%eth0_55000_0"
STEP_HEADER = "Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free,Stage"


@dataclass
class Op:
    """A collective. With `transit_us` or `packets` it has a record."""

    us: float
    kind: str = "allReduce"
    group: str = GROUP
    transit_us: float | None = None
    notify_us: float = 0
    packets: list = field(default_factory=list)
    """(transport, bytes, count, us in all)"""
    name: str | None = None


def compute(us, gap_us=0):
    first, *others = rest_of_model(us)
    return [first | {"gap_us": gap_us}, *others]


def write_rank(root, rank, *steps, world=None, stage=None, links=(), form="text", **more):
    """A rank's folder. Each step lists Ops and lists of launches, which run one after another.

    `links` has (ends, transport, bytes, us) for each step.
    """
    folder = root / f"rank{rank}_ascend_pt"
    output = folder / "ASCEND_PROFILER_OUTPUT"
    start_ns = FIRST_START_NS + more.get("clock_us", 0) * 1000
    rows, records, totals, serials, now = [], [], [], {}, start_ns / 1000
    for number, step in enumerate(steps, 1):
        busy = exposed = idle = 0
        for item in step:
            if isinstance(item, Op):
                serial = serials[item.group] = serials.get(item.group, -1) + 1
                name = item.name or f"hcom_{item.kind}__{item.group[-3:]}_{serial}_1"
                rows.append(collective(item.us) | {"Op Name": name, "Step Id": number})
                if item.transit_us is not None or item.packets:
                    records.append((f"step{number}", name, now, item))
                now, exposed = now + item.us, exposed + item.us
                continue
            rows += [row | {"Step Id": number} for row in item]
            own, gaps = (sum(row[n] for row in item) for n in ("Task Duration(us)", "gap_us"))
            now, busy, idle = now + own + gaps, busy + own, idle + gaps
        totals.append((number, busy, exposed, 0, exposed, idle, busy + exposed + idle))
    write_table(output / "kernel_details.csv", [r | {"Device_id": rank} for r in rows], start_ns)
    if not more.get("kernels", True):
        (output / "kernel_details.csv").unlink()
    (_write_text if form == "text" else _write_database)(output, records, totals, links)
    (folder / f"profiler_info_{rank}.json").write_text(json.dumps({"rank_id": rank}))
    groups = {f"{ADDRESS}_1": {"group_name": "pp", "group_rank": stage, "global_ranks": [0, 1]}}
    metadata = {"distributed_args": {"world_size": world}}
    metadata |= {} if stage is None else {"parallel_group_info": groups}
    (folder / "profiler_metadata.json").write_text(json.dumps(metadata))
    return folder


def _write_text(output, records, totals, links):
    lines = [STEP_HEADER, *(",".join(map(str, row)) for row in totals)]
    (output / "step_trace_time.csv").write_text("\n".join(lines) + "\n")
    steps = {}
    for step, name, start, op in records:
        times = {"Elapse": op.us, "Transit": op.transit_us or 0, "Wait": op.notify_us}
        sizes = {}
        for transport, size, count, us in op.packets:
            for link in (transport, "SDMA") if transport == "HCCS" else (transport,):
                own = sizes.setdefault(link, {"Size Distribution": {}})["Size Distribution"]
                own[str(size / 1e6)] = [count, us / 1000]
        section = steps.setdefault(step, {"p2p": {}, "collective": {}})["collective"]
        section["Total Op Info"] = {"Communication Time Info": {"Elapse Time(ms)": 1e6}}
        section[f"{name}@{op.group}"] = {
            "Communication Time Info": {"Start Timestamp(us)": start}
            | {f"{what} Time(ms)": us / 1000 for what, us in times.items()},
            "Communication Bandwidth Info": sizes,
        }
    matrix = {
        ends: {"Transport Type": way, "Transit Size(MB)": size / 1e6, "Transit Time(ms)": us / 1000}
        for ends, way, size, us in links
    }
    entries = {f"allreduce-{sample}@{GROUP}": matrix for sample in ("top1", "total")}
    matrices = {f"step{row[0]}": {"collective": entries} for row in totals if links}
    for name, content in (("communication", steps), ("communication_matrix", matrices)):
        if content:
            (output / f"{name}.json").write_text(json.dumps(content))


def _write_database(output, records, totals, links):
    names = "step, hccl_op_name, group_name"
    tables = {
        "StepTraceTime (step, computing, communication_not_overlapped, overlapped, communication,"
        " free, stage)": [(str(step), *times) for step, *times in totals],
        f"CommAnalyzerTime ({names}, start_timestamp, elapse_time, transit_time, wait_time)": [
            (
                step,
                name,
                op.group,
                start,
                op.us / 1e3,
                (op.transit_us or 0) / 1e3,
                op.notify_us / 1e3,
            )
            for step, name, start, op in records
        ],
        f"CommAnalyzerBandwidth ({names}, transport_type, package_size, count, total_duration)": [
            (step, name, op.group, transport, size / 1e6, count, us / 1000)
            for step, name, _, op in records
            for transport, size, count, us in op.packets
        ],
        f"CommAnalyzerMatrix ({names}, src_rank, dst_rank, transport_type, transit_size,"
        " transit_time)": [
            (
                f"step{row[0]}",
                f"allreduce-{sample}",
                GROUP,
                *ends.split("-"),
                way,
                size / 1e6,
                us / 1e3,
            )
            for row in totals
            for sample in ("top1", "total")
            for ends, way, size, us in links
        ],
    }
    write_tables(output / "analysis.db", tables)


def write_tables(path, tables):
    """Adds these rows, each under its table's definition, to a database."""
    with closing(sqlite3.connect(path)) as database, database:
        for definition, rows in tables.items():
            database.execute(f"CREATE TABLE IF NOT EXISTS {definition}")
            for row in rows:
                marks = ",".join("?" * len(row))
                database.execute(f"INSERT INTO {definition.split()[0]} VALUES ({marks})", row)


def column(path, name, scope="device", **options):
    """A metric of each row, with None for missing."""
    table = advisor.load(path, **options).table(scope)
    values = table[name].astype(object) if name in table else [None] * len(table)
    return [None if value is None or str(value) in ("nan", "<NA>") else value for value in values]


def on_devices(path, **options):
    """By rule, the findings on devices."""
    found = advisor.check(path, **options).findings
    return {one.rule: one for one in found if one.scope == "device"}


def named(finding):
    return sorted(one.name for one in finding.kernels)
