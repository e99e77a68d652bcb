"""Synthetic host reports, and short ways to judge them."""

import re

import advisor
from tests.support import SAMPLES

HOST = SAMPLES / "host"
BURN, CUDA_Z = HOST / "gpu-burn.log", HOST / "cuda-z.txt"
HPC_PERF, TOP_DOWN = HOST / "devkit-hpc-perf.txt", HOST / "devkit-top-down.txt"
MODEL = "NVIDIA GeForce RTX 3090"
BATCH = 80


def uuid(card):
    return f"GPU-{card:08x}-aaaa-bbbb-cccc-0123456789ab"


def burn_log(*gpus, temps=None, models=None, using="FLOATS", first_card=0, end="\r"):
    """A whole run in gpu-burn's words. Each GPU is a list of rates, one for each record.

    A rate of None is a record in which that GPU finished nothing.
    """
    count = len(gpus)
    lines = ["Using compare file: compare.ptx", "Burning for 300 seconds."]
    for index, model in enumerate(models or [MODEL] * count):
        lines.append(f"GPU {index}: {model} (UUID: {uuid(first_card + index)})")
    width = 536870912 if "DOUBLES" in using else 268435456
    for index in range(count):
        memory = "24260 MB of memory (23900 MB available, using 21510 MB of it)"
        lines.append(f"Initialized device {index} with {memory}, using {using}")
        lines.append(f"Results are {width} bytes each, thus performing {BATCH} iterations")
    records = end + end.join(_records(gpus, temps or [[65] * len(gpus[0])] * count))
    lines += [records, "Killing processes with SIGTERM (soft kill)", "done", ""]
    lines += [f"Tested {count} GPUs:", *(f"\tGPU {index}: OK" for index in range(count))]
    return "\n".join(lines) + "\n"


def _records(gpus, temps):
    done = [(0, 0)] * len(gpus)
    for step, rates in enumerate(zip(*gpus, strict=True)):
        done = [
            (products + BATCH, rate) if rate else (products, last)
            for (products, last), rate in zip(done, rates, strict=True)
        ]
        counts = " - ".join(f"{products} ({rate} Gflop/s)" for products, rate in done)
        errors = " - ".join("0" for _ in gpus)
        degrees = " - ".join(f"{gpu[step]} C" for gpu in temps)
        percent = 100 * (step + 1) / len(gpus[0])
        yield f"{percent:.1f}%  proc'd: {counts}   errors: {errors}   temps: {degrees} "


def text_of(path):
    return path.read_bytes().decode()


def with_row(text, label, value):
    """A report with another value in the first row that has this label."""
    changed, count = re.subn(
        rf"(?m)^(\W*{re.escape(label)}[ :]+)[\d.]+", rf"\g<1>{value}", text, count=1
    )
    assert count, label
    return changed


def judge(paths, **options):
    return advisor.check(paths, **{"fail_on": "high"} | options)


def fired(result):
    """The worst severity of each rule that fired."""
    return {finding.rule: finding.severity for finding in reversed(result.findings)}


def subjects(result, rule):
    return [finding.subject.split(" (")[0] for finding in result.findings if finding.rule == rule]


def message(result, rule):
    return next(finding.message for finding in result.findings if finding.rule == rule)


def notes(result):
    return [note.code for note in result.notes]


def rows(result):
    """The metrics of each CPU and GPU, without missing ones and the place in the file."""
    place = ("source_file", "source_line")
    tables = (result.workload.table(scope) for scope in ("cpu", "gpu"))
    return [
        {name: v for name, v in row.items() if v == v and v is not None and name not in place}
        for table in tables
        for row in table.to_dict("records")
    ]
