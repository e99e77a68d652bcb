"""Joins the cores of each simulated launch into its task, and names what is missing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.model.capture import Capture, Chunk, Reading
from advisor.model.note import Note
from advisor.readers.formats.msprof_op.picture import PICTURE, simulated_cores
from advisor.readers.formats.msprof_op.tables import stamp_ns
from advisor.readers.formats.simulator.cores import TIMED_BY, Core, read_core, with_scalar_work
from advisor.readers.formats.simulator.folders import UNNAMED, LaunchFolder, group_launches
from advisor.readers.formats.simulator.places import Places
from advisor.readers.found import legible
from advisor.support.errors import InputError
from advisor.support.messages import Message
from advisor.support.source_paths import work_tree
from advisor.support.text import natural_order

_NAMED: Final = 3


def read_run(capture: Capture) -> Iterator[Reading]:
    launches, notes, any_read = group_launches(capture.files), list[Note](), False
    for number, launch in enumerate(launches):
        if cores := _read_cores(launch, notes):
            any_read = True
            device_id = np.nan if launch.device is None else float(launch.device)
            for scope, rows, file in _tables(_kernel(launch), cores, notes):
                own = rows.assign(launch=np.int64(number), device_id=device_id)
                yield Chunk(scope, own, file, (number + 1) / len(launches))
    if not any_read:
        first = next((note for note in notes if "cause" in note.args), None)
        cause = Message(f"note.{first.code}", first.args) if first else ""
        raise InputError(capture.label, "simulator-no-instructions", cause=cause)
    yield from {note.text(): note for note in notes}.values()
    yield replace(capture.facts, started_ns=stamp_ns(launches[0].run / capture.files[0].name))


def _kernel(launch: LaunchFolder) -> str:
    return legible(launch.kernel or UNNAMED)


def _read_cores(launch: LaunchFolder, notes: list[Note]) -> list[Core]:
    read = {name: read_core(name, files, notes) for name, files in launch.cores.items()}
    cores = with_scalar_work([core for core in read.values() if core])
    # A --timeout stops all cores. Those of the 310P, which have no kind, may never list an end.
    must_end = any(core.has_end or "." in core.name for core in cores)
    faulty = {
        "lost": [*(name for name, core in read.items() if not core), *_absent(launch)],
        "cut": [core.name for core in cores if must_end and not core.has_end],
    }
    for code, names in faulty.items():
        if names:
            args = {"kernel": _kernel(launch), "cores": _listed(names)}
            notes.append(Note(f"simulator-cores-{code}", args, "high"))
    return cores


def _absent(launch: LaunchFolder) -> set[str]:
    """The cores that ran and have no folder. Those that --core-id leaves out leave no sign."""
    ran = {name.replace("veccore1", "veccore0") for name in launch.cores}
    ran.update(simulated_cores(launch.path / PICTURE))
    return {name for name in ran - launch.cores.keys() if not (launch.path / name).exists()}


def _listed(names: Sequence[str]) -> str:
    first = ", ".join(sorted(names, key=natural_order)[:_NAMED])
    return first + (f" (+{len(names) - _NAMED})" if names[_NAMED:] else "")


def _tables(
    kernel: str, cores: Sequence[Core], notes: list[Note]
) -> Iterator[tuple[str, pd.DataFrame, str]]:
    """A launch's rows by scope, with the file that they come from."""
    working = [core for core in cores if core.works]
    by_time = sorted(working or cores, key=lambda core: -core.duration_us)
    duration_us = max(core.duration_us for core in cores)
    timed_by = max((core.timed_by for core in by_time), key=TIMED_BY.index)
    simulated_us = np.nan if timed_by == "instructions" else duration_us
    task = by_time[0].row() | _cores_at_work(cores)
    task |= {"name": kernel, "task_type": "SIMULATOR", "timed_by": timed_by}
    task |= {"duration_us": duration_us, "simulated_us": simulated_us}
    frame = pd.DataFrame([task]).drop(columns=["core_id", "has_work"])
    yield "task", frame.astype({"name": "category"}), by_time[0].instructions.file
    for core in cores:
        yield "core", pd.DataFrame([core.row()]), core.instructions.file

    slowest = {core.side: core for core in reversed(by_time)}.values()
    for scope, rows in _places(sorted(slowest, key=lambda core: core.name)):
        shares = {"kernel_share": rows["duration_us"] / (duration_us or np.nan)}
        rows = rows.assign(simulated_us=simulated_us, **shares)
        for file, part in rows.groupby("source_file", sort=False):
            yield scope, part, str(file)

    if not working:
        notes.append(Note("simulator-no-work", {"kernel": kernel}, "high"))
    if not any(core.lines for core in slowest):
        notes.append(Note("simulator-no-lines"))
    if timed_by == "instructions":
        untimed = [core.name for core in by_time if core.timed_by == timed_by]
        notes.append(Note("simulator-untimed", {"kernel": kernel, "cores": _listed(untimed)}))


def _cores_at_work(cores: Sequence[Core]) -> dict[str, Any]:
    """The counts of the kind of core that is used best: a vector kernel needs no cube cores."""
    sides = [[core.works for core in cores if core.side == side] for side in ("vector", "cube")]
    best = max(filter(None, sides), key=lambda works: sum(works) / len(works))
    return {"simulated_cores": float(len(best)), "working_cores": float(sum(best))}


def _places(slowest: Sequence[Core]) -> Iterator[tuple[str, pd.DataFrame]]:
    """The lines and the instructions of the slowest core of each kind, the longest first."""
    root, lines, instructions = work_tree(), [], []
    for core in slowest:
        places = Places(core, root)
        if core.lines and len(rows := places.lines()):
            lines.append(rows.assign(core_id=core.name, source_file=core.lines.file))
        if len(rows := places.instructions()):
            instructions.append(rows.assign(core_id=core.name, source_file=core.instructions.file))
    if lines:
        rows = _longest_first(lines).drop_duplicates("code_line")
        ranked = rows["encloses_lines"] == 0
        rows = rows.assign(line_rank=ranked.cumsum().where(ranked))
        yield "line", rows.sort_values("line_rank", kind="stable")
    if instructions:
        yield "instruction", _longest_first(instructions)


def _longest_first(parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
    rows = pd.concat(parts, ignore_index=True)
    return rows.sort_values(["duration_us", "issued_cycles"], ascending=False, kind="stable")
