"""Makes a large traced capture by repeating a small one of torch_npu, for speed.py."""

import csv
import json
import re
import shutil
from decimal import Decimal

OUTPUT = "ASCEND_PROFILER_OUTPUT"
STEP_PREFIX = "ProfilerStep#"
# The arguments by which events refer to each other. Below 0 there is no reference.
LINKS = ("Sequence number", "correlation_id", "connection_id", "Python id", "Python parent id")
PAUSE_US = 10


def traced_folder(folder, capture, megabytes):
    """Repeats the `*_ascend_pt` folder `capture` until its trace has this many million bytes."""
    events = json.loads((capture / OUTPUT / "trace_view.json").read_text(encoding="utf-8"))
    with (capture / OUTPUT / "kernel_details.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    shifts = Shifts(events, rows)
    (folder / OUTPUT).mkdir(parents=True)
    for info in capture.glob("profiler_info*.json"):
        shutil.copyfile(info, folder / info.name)

    names = [event for event in events if event["ph"] == "M"]
    trace = Template(json.dumps([shifts.event(e) for e in events if e["ph"] != "M"])[1:-1])
    repeats = 0
    with (folder / OUTPUT / "trace_view.json").open("w", encoding="utf-8") as file:
        file.write("[")
        while file.tell() < megabytes * 1e6:
            file.write(trace.played(repeats) + ", ")
            repeats += 1
        file.write(json.dumps(names)[1:])

    table = Template(json.dumps([shifts.row(row) for row in rows]))
    with (folder / OUTPUT / "kernel_details.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0], lineterminator="\n")
        writer.writeheader()
        for repeat in range(repeats):
            writer.writerows(json.loads(table.played(repeat)))


class Template:
    """JSON in which the numbers that `growing` marked grow with each repeat."""

    def __init__(self, text):
        self.parts = re.split(r"<<(\d+\+\d+)>>", re.sub(r'"#(<<\d+\+\d+>>)"', r"\1", text))
        self.numbers = [tuple(map(int, mark.split("+"))) for mark in self.parts[1::2]]

    def played(self, repeat):
        self.parts[1::2] = [str(first + repeat * stride) for first, stride in self.numbers]
        return "".join(self.parts)


def growing(value, stride):
    """The value, a number or a text, with its first digits marked for a Template."""
    marked = re.sub(r"\d+", rf"<<\g<0>+{stride}>>", str(value), count=1)
    return marked if isinstance(value, str) else f"#{marked}"


class Shifts:
    """Marks the times, steps and ids of a capture, so that its repeats follow each other."""

    def __init__(self, events, rows):
        spans = [(Decimal(e["ts"]), Decimal(e["dur"])) for e in events if e["ph"] == "X"]
        end = max(start + duration for start, duration in spans)
        self.length_us = int(end - min(spans)[0]) + PAUSE_US
        self.steps = len({row.get("Step Id") for row in rows})
        links = [e.get("args", {}).get(name, 0) for e in events for name in LINKS]
        self.links = 1 + max(link for link in links if isinstance(link, int))

    def event(self, event):
        event = event | {"ts": growing(str(event["ts"]), self.length_us)}
        if "id" in event:  # a launch's flow has its task's start in ns as its id
            is_time = event.get("cat") == "async_npu"
            event["id"] = growing(event["id"], 1000 * self.length_us if is_time else self.links)
        if event.get("name", "").startswith(STEP_PREFIX):
            event["name"] = growing(event["name"], self.steps)
        if args := event.get("args"):
            event["args"] = args | {
                name: growing(args[name], self.links)
                for name in LINKS
                if isinstance(args.get(name), int) and args[name] >= 0
            }
        return event

    def row(self, row):
        strides = {"Start Time(us)": self.length_us, "Step Id": self.steps}
        return row | {name: growing(row[name], strides[name]) for name in strides.keys() & row}
