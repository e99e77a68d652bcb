"""Metric tables for a terminal: a block for each of a few rows, or a table of the main figures.

Rows are padded here and written as they come. A rich table would hold them all, and takes over a
millisecond for each of what can be millions.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import Final, TextIO

import numpy as np
import pandas as pd
from rich.cells import cell_len, chop_cells, set_cell_size

from advisor.catalog.metrics import Metric, groups
from advisor.report.terminal.layout import wrap
from advisor.support import units
from advisor.support.columns import numbers, texts
from advisor.support.text import inert, printable

FEW_ROWS: Final = 3
_GAP: Final = "  "
_NAME_WIDTH: Final = 18
_MEASURED_ROWS: Final = 5000
_MISSING: Final = "-"
# The table's columns, with their headings, for as long as the width lasts.
_MAIN: Final = {
    "core_id": "core",
    "step": "step",
    "of_scope": "of",
    "calls": "calls",
    "duration_us": "time(us)",
    "share": "share",
    "kernel_share": "share",
    "executions": "instructions",
    "issued_cycles": "cycles",
    "computing_us": "compute(us)",
    "exposed_communication_us": "comm(us)",
    "idle_us": "idle(us)",
    "transfer_us": "transfer(us)",
    "peer_wait_us": "wait(us)",
    "sent_bytes": "sent(B)",
    "link_gb_per_s": "GB/s",
    "held_bytes": "held(B)",
    "peak_share": "share",
    "limiting_pipe": "busiest",
    "limiting_ratio": "busy",
    "memory_bound": "mem bound",
    "block_dim": "blocks",
    "mac_ratio": "mac",
    "vec_ratio": "vec",
    "scalar_ratio": "scalar",
    "mte2_ratio": "mte2",
    "mte3_ratio": "mte3",
    "total_cycles": "cycles",
    "cpu_ipc": "ipc",
    "cpu_retiring": "retiring",
    "cpu_memory_bound": "memory",
    "cpu_core_bound": "core",
    "cpu_vector": "vector",
    "cpu_sme": "sme",
    "gpu_verdict": "says",
    "gpu_gflops": "Gflop/s",
    "gpu_peak_c": "peak(C)",
    "gpu_errors": "errors",
    "gpu_fp32_gflops": "fp32",
    "gpu_fp64_gflops": "fp64",
    "gpu_link_bw": "link(GiB/s)",
}
_OF_A_CORE: Final = {"core_id": "core", "aicore_time_us": "time(us)"}
_BARE_UNITS: Final = ("text", "flag", "id", "count", "ratio", "factor", "cycles", "us", "ns")
_IN_HEADING: Final = ("profile", "operator", "core_id", "subject", "key")


def write_text(
    frames: Iterable[pd.DataFrame],
    columns: Sequence[Metric],
    stream: TextIO,
    *,
    as_blocks: bool,
    width: int,
) -> None:
    """Writes a block of all values for each row, or one table of the main ones."""
    layout = _blocks if as_blocks else _table
    lines = layout(iter(frames), columns, width)
    stream.writelines(inert(line.rstrip()) + "\n" for line in lines)


def write_absent(ids: Sequence[str], stream: TextIO, width: int) -> None:
    """Names the groups that were asked for and have no value."""
    for group in (groups()[id_] for id_ in ids):
        advice = f" Capture with: {group.option}" if group.option else ""
        text = f"No values for {group.title['en']}.{advice}"
        stream.writelines(f"{line}\n" for line in wrap(text, width))


def _cells(frame: pd.DataFrame, metric: Metric) -> list[str]:
    """A metric's values as text, which is empty where a value is missing."""
    if metric.kind == "text":
        return [printable(str(text or "")) for text in texts(frame, metric.name)]
    if metric.name == "start_ns" and metric.name in frame.columns:
        starts = frame[metric.name].to_numpy(dtype=np.int64, na_value=0)
        return [str(start or "") for start in starts]
    return [_figure(value, metric) for value in numbers(frame, metric.name).tolist()]


def _figure(value: float, metric: Metric) -> str:
    if not math.isfinite(value):
        return ""
    if metric.kind == "flag":
        return "yes" if value else "no"
    if metric.unit == "id":
        return f"{value:.0f}"
    if metric.unit == "us" and abs(value) < 1e6:
        return f"{value:,.2f}"
    return units.percent(value) if metric.unit == "ratio" else units.number(value)


def _blocks(frames: Iterator[pd.DataFrame], columns: Sequence[Metric], width: int) -> Iterator[str]:
    for frame in frames:
        present = [metric for metric in columns if metric.name in frame.columns]
        rows = zip(*(_cells(frame, metric) for metric in present), strict=True)
        for cells, mixed in zip(rows, numbers(frame, "mixed"), strict=True):
            # A side's figure is shown where it says more than the plain one.
            pairs = zip(present, cells, strict=True)
            yield from _block([(m, c) for m, c in pairs if c and (mixed != 0 or not m.side)], width)


def _block(row: Sequence[tuple[Metric, str]], width: int) -> Iterator[str]:
    """One row's name and profile, and then its values by group."""
    named = {metric.name: cell for metric, cell in row}
    title = " ".join(filter(None, (named.get("operator"), named.get("core_id"))))
    yield from chop_cells(title or named.get("name", _MISSING), width)
    yield from _heading(named.get("profile", _MISSING), width)
    shown = [(metric, cell) for metric, cell in row if metric.name not in _IN_HEADING]
    for group, members in groupby(shown, key=lambda pair: pair[0].group):
        yield _GAP + groups()[group].title["en"]
        yield from _pairs([(m.name, _with_unit(cell, m)) for m, cell in members], width)
    yield ""


def _heading(label: str, width: int) -> Iterator[str]:
    """A profile's label, broken after a folder where it must be."""
    line = ""
    for part in re.split(r"(?<=/)|(?= \()", label):
        if line and cell_len(line + part) > width:
            yield from chop_cells(line, width)
            line = ""
        line += part
    yield from chop_cells(line, width)


def _with_unit(cell: str, metric: Metric) -> str:
    if metric.unit == "percent":
        return f"{cell}%"
    return cell if metric.unit in _BARE_UNITS else f"{cell} {metric.unit}"


def _pairs(pairs: Sequence[tuple[str, str]], width: int) -> Iterator[str]:
    """Names and values side by side, as many to a line as fit."""
    indent = _GAP * 2
    label = max(len(name) for name, _ in pairs) + len(_GAP)
    room = max(width - len(indent) - label, 10)
    value = max(cell_len(cell) for _, cell in pairs) + len(indent)
    across = max((width - len(indent)) // (label + value), 1)
    if across == 1:
        for name, cell in pairs:
            for index, part in enumerate(chop_cells(cell, room)):
                yield indent + ("" if index else name).ljust(label) + part
        return
    entries = [name.ljust(label) + set_cell_size(cell, value) for name, cell in pairs]
    for start in range(0, len(entries), across):
        yield indent + "".join(entries[start : start + across])


def _table(frames: Iterator[pd.DataFrame], columns: Sequence[Metric], width: int) -> Iterator[str]:
    """A table for each profile, with the columns and widths that suit the first rows."""
    first = next(frames, None)
    if first is None:
        return
    by_name = {metric.name: metric for metric in columns}
    label = "name" if pd.isna(texts(first, "operator")).all() else "operator"
    wanted = max(map(cell_len, [label, *_names(first.head(_MEASURED_ROWS), label, by_name)]))
    layout = _layout(first, by_name, label, width - min(wanted, max(_NAME_WIDTH, width // 3)))
    sizes = [size for _, size in layout.values()]
    room = min(width - sum(size + len(_GAP) for size in sizes), max(wanted, _NAME_WIDTH))
    heading = _line(label, room, [title for title, _ in layout.values()], sizes)
    profile = None
    for frame in chain([first], frames):
        cells = (_cells(frame, by_name[name]) for name in ("profile", *layout))
        for name, owner, *figures in zip(_names(frame, label, by_name), *cells, strict=True):
            if owner != profile:
                yield from [*([] if profile is None else [""]), *_heading(owner, width), heading]
                profile = owner
            yield _line(name, room, figures, sizes)
    yield ""
    yield "More: --group NAME, --op GLOB or --format csv."


def _names(frame: pd.DataFrame, label: str, by_name: dict[str, Metric]) -> list[str]:
    names = (label, "input_shapes")
    if "kernel_share" in by_name:  # a line or an instruction of a simulated kernel
        names = ("name", "operator" if "line_rank" in by_name else "code_line")
    parts = [_cells(frame, by_name[name]) for name in names if name in by_name]
    return [" ".join(filter(None, row)) for row in zip(*parts, strict=True)]


def _layout(
    frame: pd.DataFrame, by_name: dict[str, Metric], label: str, room: int
) -> dict[str, tuple[str, int]]:
    """The columns that have values and fit, with their headings and widths."""
    headings = _MAIN
    if "duration_us" not in by_name:  # a row that is no launch has only a sum
        headings = {"total_us": "total(us)"} | _MAIN
    if "core_id" in by_name:
        headings = _OF_A_CORE | _MAIN if label == "operator" else _MAIN | {"core_id": ""}
    if np.isnan(numbers(frame, "limiting_ratio")).all():
        # Without pipe ratios, whatever else was measured matters most.
        others = [m.name for m in by_name.values() if _is_measured(m)]
        headings = headings | {name: name for name in others if name not in headings}
    layout = {}
    for name, heading in headings.items():
        cells = _cells(frame.head(_MEASURED_ROWS), by_name[name]) if name in by_name else []
        size = max(map(cell_len, [heading, *cells]))
        if heading and any(cells) and size + len(_GAP) <= room:
            layout[name] = heading, size
            room -= size + len(_GAP)
    return layout


def _is_measured(metric: Metric) -> bool:
    """Whether it is a figure that the profiler counted, and no identity, time or side."""
    telling = metric.group not in ("identity", "shapes", "core-time") and metric.unit != "ns"
    return telling and metric.kind == "number" and not (metric.derived or metric.side)


def _line(name: str, room: int, cells: Sequence[str], sizes: Iterable[int]) -> str:
    figures = "".join(_GAP + (c or _MISSING).rjust(s) for c, s in zip(cells, sizes, strict=True))
    if cell_len(name) > room:
        name = set_cell_size(name, room - 3) + "..."
    return set_cell_size(name or _MISSING, room) + figures
