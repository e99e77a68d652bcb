"""Writes a torch_npu capture whose launches have callers, as a trace or as a database."""

import json
from dataclasses import dataclass, field

from tests.readers.databases import write_database
from tests.support import FIRST_START_NS, task, write_table

MAIN, BACKWARD, QUEUE = 7, 8, 9
LIBRARY = "/opt/venv/lib/python3.11/site-packages"


@dataclass
class Call:
    """A launch, with its operators from the outermost, and its stack from the innermost."""

    row: dict
    operators: tuple
    module: str | None = None
    stack: tuple = ()
    gradient_of: int | None = None
    """The place of its forward call."""
    synchronises: bool = False
    recomputed_as: int | None = None
    """Its number on the backward thread, where it is a forward call that runs there."""
    of_recomputed: bool = False
    """`gradient_of` is such a number."""


def call(op, us, operator="aten::mm", module=None, line=None, **more):
    """Called from this line of the user's, by way of the framework."""
    stack = (
        f"{LIBRARY}/torch/nn/modules/linear.py(114): forward",
        f"/home/someone/job/{line}: forward",
        "/home/someone/job/main.py(1): <module>",
    )
    own = {name: more.pop(name) for name in Call.__annotations__ if name in more}
    operators = (operator,) if isinstance(operator, str) else operator
    row = task(op, us, **{"aiv": {"vec": 0.9}, "inputs": "64,64", "outputs": "64,64"} | more)
    return Call(row, (*operators, f"aclnn{op}"), module, stack if line else (), **own)


@dataclass
class Span:
    kind: str
    name: str
    thread: int
    start: int
    end: int
    number: int
    args: dict = field(default_factory=dict)


def timed(calls):
    """Each call with its kernel's start, as `write_table` times it, and its spans on the host."""
    start = FIRST_START_NS
    for number, one in enumerate(calls):
        start += round(one.row.get("gap_us", 0.5) * 1000)
        yield one, start, list(_spans(one, number, FIRST_START_NS - 10**9 + number * 1000))
        start += round(one.row["Task Duration(us)"] * 1000)


def _spans(one, number, at):
    thread, sequence, origin = MAIN, number, 0
    if one.gradient_of is not None:
        thread, sequence, origin = BACKWARD, one.gradient_of, 1 + one.of_recomputed
    elif one.recomputed_as is not None:
        thread, sequence = BACKWARD, one.recomputed_as
    if one.module:
        yield Span("python_function", f"nn.Module: {one.module}", thread, at, at + 900, number)
    for depth, name in enumerate(one.operators, 1):
        args = {"Sequence number": -1, "Fwd thread id": 0}
        if depth == 1:
            args = {"Sequence number": sequence, "Fwd thread id": origin}
        args |= {"Call stack": ";\r\n".join(one.stack)} if one.stack else {}
        yield Span("cpu_op", name, thread, at + 10 * depth, at + 900 - 10 * depth, number, args)
    yield Span("enqueue", "Enqueue", thread, at + 100, at + 200, number)
    yield Span("dequeue", "Dequeue@launch", QUEUE, at + 300, at + 900, number)
    yield Span("acl", one.operators[-1], QUEUE, at + 310, at + 800, number)
    yield Span("node", "launch", QUEUE, at + 320, at + 700, number)
    if one.synchronises:
        yield Span("acl", "aclrtSynchronizeStream", thread, at + 300, at + 800, number)
        yield Span("runtime", "StreamSynchronize", thread, at + 310, at + 790, number)


def _all_spans(calls, around):
    """`around` has operators that enclose several calls, as name, first place and last."""
    spans = [span for _, _, some in timed(calls) for span in some]
    args = {"Sequence number": -1, "Fwd thread id": 0}
    for name, first, last in around:
        start, end = (FIRST_START_NS - 10**9 + place * 1000 for place in (first, last + 1))
        spans.append(Span("cpu_op", name, MAIN, start - 20, end - 50, -1, args))
    return spans


def us(ns):
    return f"{ns // 1000}.{ns % 1000:03}"


def events(calls, around=(), framework=True):
    """The events of trace_view.json, or without the framework those of msprof's timeline."""
    found = []
    for span in _all_spans(calls, around):
        event = {"ph": "X", "pid": 1, "tid": span.thread, "ts": us(span.start)}
        event["dur"] = (span.end - span.start) / 1000
        if span.kind in ("acl", "node", "runtime"):
            prefix = "AscendCL" if span.kind == "acl" else span.kind.title()
            link = span.number if span.kind == "node" else 10**6 + len(found)
            args = {"level": span.kind, "connection_id": link}
            found.append(event | {"pid": 2, "name": f"{prefix}@{span.name}", "args": args})
        elif framework:
            args = {"correlation_id": span.number} if "queue" in span.kind else span.args
            found.append(event | {"name": span.name, "cat": span.kind, "args": args})
    for number, (one, start, spans) in enumerate(timed(calls)):
        kernel = {"pid": 3, "tid": 2, "ts": us(start)}
        args = {"connection_id": number}
        found.append(kernel | {"ph": "X", "name": one.row["Op Name"], "dur": 1.0, "args": args})
        inner = [span for span in spans if span.kind == "cpu_op"][-1]
        flow = {"name": "torch_to_npu", "cat": "async_npu", "id": start}
        host = {"ph": "s", "pid": 1, "tid": inner.thread, "ts": us(inner.start)}
        found += [flow | host, flow | kernel | {"ph": "f"}] if framework else []
    return found


def write_traced(folder, calls, around=()):
    """The folder of a text export. Returns the trace's path."""
    output = folder / "ASCEND_PROFILER_OUTPUT"
    write_table(output / "kernel_details.csv", [one.row for one in calls])
    (output / "trace_view.json").write_text(json.dumps(events(calls, around)))
    return output / "trace_view.json"


def write_traced_database(path, calls, around=()):
    framework, cann, chains = [], [], []
    for span in _all_spans(calls, around):
        row = {"startNs": span.start, "endNs": span.end, "globalTid": (1 << 32) + span.thread}
        row["name"] = span.name
        if span.kind in ("acl", "node", "runtime"):
            link = span.number if span.kind == "node" else 10**6 + len(cann)
            level = {"acl": 20000, "node": 10000, "runtime": 5000}[span.kind]
            cann.append(row | {"type": level, "connectionId": link})
            continue
        frames = span.args["Call stack"].split(";\r\n") if "Call stack" in span.args else []
        chain = len(framework) if frames else None
        chains += [{"id": chain, "stack": one, "stackDepth": n} for n, one in enumerate(frames)]
        row |= {"type": {"cpu_op": 50001, "python_function": 50003}.get(span.kind, 50002)}
        row |= {"connectionId": span.number if "queue" in span.kind else None, "callchainId": chain}
        row |= {"sequenceNumber": span.args.get("Sequence number")}
        framework.append(row | {"fwdThreadId": span.args.get("Fwd thread id")})
    tasks = [
        {"startNs": start, "endNs": start + round(one.row["Task Duration(us)"] * 1000)}
        | {"deviceId": 0, "streamId": 2, "globalTaskId": number, "connectionId": number}
        for number, (one, start, _) in enumerate(timed(calls))
    ]
    return write_database(
        path,
        [one.row for one in calls],
        TASK=tasks,
        CANN_API=cann,
        PYTORCH_API=framework,
        PYTORCH_CALLCHAINS=chains,
        CONNECTION_IDS=[{"id": n, "connectionId": 5000 + n} for n in range(len(calls))],
    )
