"""gpu-burn's log: a row for each GPU of each run."""

import math
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Final

from advisor.model.capture import Reading, Series
from advisor.model.note import Note
from advisor.readers.formats.gpu_burn.scan import Run, scan, split_runs
from advisor.readers.formats.gpu_burn.worker import Points, Worker
from advisor.readers.host_text import Row, Rows, read_blocks, tool_format
from advisor.support.errors import InputError

_HINT: Final = re.compile(r"proc.d\s{0,64}:|Initialized\s|Tested\s|Burning\s|Couldn.t\s|UUID:")
_QUOTED_FIELD: Final = re.compile(r'[,;"]\Z')


def recognises(head: str) -> bool:
    if not _HINT.search(head):
        return False
    kinds = {
        kind
        for kind, found, _ in islice(scan([head]), 1000)
        if not _QUOTED_FIELD.search(found.string[max(0, found.start() - 1) : found.start()])
    }
    weak = kinds & {"listing", "length", "tested", "verdict", "vague_failure", "abort"}
    return bool(kinds & {"record", "device", "failure"}) or len(weak) >= 2


def read(path: Path) -> Iterator[Reading]:
    rows = Rows("gpu", path)
    for number, run in enumerate(split_runs(scan(read_blocks(path))), start=1):
        yield from _read_run(run, number, rows)
    if not rows:
        raise InputError(path, "no-burn-run")
    yield rows.facts({})
    yield rows.chunk()


def _read_run(run: Run, number: int, rows: Rows) -> Iterator[Reading]:
    workers = _workers(run)
    devices = _devices(run, len(workers))
    partial = len(run.cards) > len(workers) or devices[0] != 0
    mixed = len({card.model for card in run.cards.values()}) > 1
    unjudged = [column for column in range(len(workers)) if column not in run.verdicts]
    suspects = _suspects(workers)
    shared = _run_metrics(run) | {"gpu_run": number, "gpu_count": len(workers)}
    shared |= {"gpu_partial": partial, "gpu_mixed": mixed if run.cards else None}
    flags = " -d" * bool(run.doubles) + " -tc" * bool(run.tensor)

    for column, (worker, device) in enumerate(zip(workers, devices, strict=True)):
        row = shared | worker.rate_metrics() | _identity(run, device, partial, mixed)
        row |= {} if partial else worker.temperature_metrics()
        row["gpu_verdict"] = run.verdicts.get(column)
        row["gpu_failure"] = run.failure if worker in suspects else None
        row["gpu_suspects"] = len(suspects) if run.failure and worker is suspects[0] else 0
        row["gpu_missing_verdicts"] = len(unjudged) if unjudged[:1] == [column] else 0
        # On a mixed machine, a column's errors may be another card's than its name.
        model = f" ({row['gpu_model']})" if row["gpu_model"] and not mixed else ""
        name = rows.add(row, f"GPU {device}{model}", f"GPU {device}{flags}")
        yield from _series(name, "gpu_gflops", worker.rate_points())
        yield from _series(name, "gpu_peak_c", [] if partial else worker.temperature_points())

    if unjudged:
        counts = {"line": run.line, "missing": len(unjudged), "count": len(workers)}
        yield Note("gpu-burn-incomplete", counts, hides="high")
    if run.stray_line:
        yield Note("gpu-burn-broken-record", {"line": run.stray_line}, hides="high")
    if partial or mixed:
        yield Note("gpu-burn-partial" if partial else "gpu-burn-mixed", {"line": run.line})


def _workers(run: Run) -> list[Worker]:
    """A worker for each GPU that the run was to test, even where none printed a record."""
    count = max(len(run.workers), run.announced, max(run.verdicts, default=-1) + 1)
    count = count or len(run.cards) or len(run.memory_mib) or 1
    workers = run.workers + [Worker() for _ in range(count - len(run.workers))]
    for column in run.lost.intersection(range(count)):
        workers[column].died = True
    return workers


def _devices(run: Run, count: int) -> list[int]:
    """The GPU number of each column.

    With `-i N` the one column is labelled GPU 0, and only the `Initialized` line names N.
    """
    return list(run.memory_mib) if count == len(run.memory_mib) == 1 else list(range(count))


def _suspects(workers: list[Worker]) -> list[Worker]:
    """The workers that a failure message may be about. It does not say which."""
    dead = [worker for worker in workers if worker.died]
    return dead or [worker for worker in workers if not worker.products] or workers


def _run_metrics(run: Run) -> Row:
    row: Row = {"gpu_tool": "gpu-burn", "source_line": run.line, "gpu_tensor_flag": run.tensor}
    if run.seconds is not None:
        row["gpu_planned_us"] = run.seconds * 1e6
    if run.percent is not None:
        row["gpu_progress"] = run.percent / 100
    if run.doubles is not None:
        row["gpu_precision"] = "fp64" if run.doubles else "fp32"
        if run.result_bytes:
            row["gpu_matrix_width"] = math.isqrt(run.result_bytes // (8 if run.doubles else 4))
    return row


def _identity(run: Run, device: int, partial: bool, mixed: bool) -> Row:
    # Where only some GPUs ran, the device's number need not be its place in the listing.
    card = None if partial and mixed else run.cards.get(device)
    return {
        "gpu_index": device,
        "gpu_model": card.model or None if card else None,
        "gpu_card": card.digest if card and not partial else None,
        "gpu_memory_mib": run.memory_mib.get(device),
    }


def _series(name: str, metric: str, points: Points) -> Iterator[Series]:
    if points:
        percents, values = zip(*points, strict=True)
        yield Series(name, metric, percents, values)


# First among the tools: it can show a fault, and so names a file that holds several.
FORMAT: Final = tool_format(recognises, read, order=30)
