"""Reads a run of `msprof op`: one task for each launch, and a core row for each of its blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.chips import families, variants
from advisor.catalog.metrics import scope_metrics
from advisor.model.capture import Capture, Chunk, Facts, Reading
from advisor.model.note import Note
from advisor.readers.formats.msprof_op import blocks as block_math
from advisor.readers.formats.msprof_op.picture import PICTURE, recorded_chip
from advisor.readers.formats.msprof_op.tables import (
    LaunchTables,
    group_launches,
    group_runs,
    kernel_in_path,
    read_tables,
    recognise,
    stamp_ns,
)
from advisor.readers.found import legible
from advisor.readers.msprof.metadata import merge_facts, shared_facts
from advisor.readers.registry import Format
from advisor.support.columns import numbers, texts
from advisor.support.errors import InputError

_TASK_TYPES: Final = {"cube": "AI_CORE", "vector": "AI_VECTOR_CORE", "mix": "MIX_AIC"}
_FIGURES: Final = (
    "duration_us",
    "block_dim",
    "mix_block_dim",
    "device_id",
    "current_clock_mhz",
    "rated_clock_mhz",
)


class _Launch(Struct, frozen=True):
    task: dict[str, Any]
    notes: list[Note]
    cores: pd.DataFrame | None = None


def read(capture: Capture, _chunk_bytes: int) -> Iterator[Reading]:
    launches = group_launches(capture.files)
    found: list[Facts] = []
    chip, damage = _chip(launches)
    yield from damage
    for number, files in enumerate(launches):
        tables = read_tables(files)
        launch = _assemble(tables, files)
        yield from tables.notes + launch.notes
        if not launch.task["duration_us"] >= 0:
            yield Note("table-empty", {"file": files[0].name}, hides="high")
            continue
        found.append(_facts(launch.task, tables.family, files))
        ids = {"launch": np.int64(number)}
        task = pd.DataFrame([launch.task | ids]).astype(
            {"name": "category", "task_type": "category"}
        )
        progress = (number + 1) / len(launches)
        yield Chunk("task", task, tables.basic_file or tables.counter_file, progress)
        if launch.cores is not None:
            cores = launch.cores.assign(device_id=launch.task["device_id"], **ids)
            yield Chunk("core", cores, tables.counter_file, progress)
    if not found:
        raise InputError(capture.label, "op-no-duration", file=legible(capture.files[0].name))
    by_device = {facts.device_id: facts for facts in reversed(found)}
    shared = shared_facts([*by_device.values()])
    yield merge_facts(capture.facts, replace(shared, started_ns=found[0].started_ns, hardware=chip))


def _chip(launches: Sequence[Sequence[Path]]) -> tuple[str | None, list[Note]]:
    """The first chip that a launch records, and a note if a file was damaged on the way."""
    damage: list[Note] = []
    for files in launches:
        chip, notes = recorded_chip(files[0].with_name(PICTURE))
        damage = damage or notes
        if chip:
            return chip, damage
    return None, damage


def _assemble(tables: LaunchTables, files: Sequence[Path]) -> _Launch:
    launch = _Launch(_basic_row(tables.basic, files), [])
    if len(tables.counters):
        launch = (_add_totals if tables.family == "310P" else _add_blocks)(launch.task, tables)
    if tables.basic.empty:
        times = [
            launch.task.get(name, np.nan)
            for name in ("aicore_time_us", "aic_time_us", "aiv_time_us")
        ]
        task = launch.task | {"duration_us": float(np.fmax.reduce(times))}
        return _Launch(
            task, [*launch.notes, Note("op-no-basic-info", {"file": files[0].name})], launch.cores
        )
    return launch


def _basic_row(basic: pd.DataFrame, files: Sequence[Path]) -> dict[str, Any]:
    name, core_type = (next(iter(texts(basic, column)), None) for column in ("name", "op_type"))
    return {
        "name": name or kernel_in_path(files[0]) or "kernel",
        "task_type": _TASK_TYPES.get(str(core_type).lower()),
        **{name: next(iter(numbers(basic, name)), np.nan) for name in _FIGURES},
        "source_line": np.int64(next(iter(numbers(basic, "source_line")), 2)),
    }


def _add_totals(task: dict[str, Any], tables: LaunchTables) -> _Launch:
    """Gives the launch its counters from the 310P's one row, which sums all blocks."""
    known = [name for name in tables.counters.columns if name in scope_metrics("task")]
    totals = {name: numbers(tables.counters, name)[0] for name in known}
    return _Launch(totals | task | {"task_type": "AI_CORE"}, [])


def _add_blocks(task: dict[str, Any], tables: LaunchTables) -> _Launch:
    frame, duration = tables.counters, task["duration_us"]
    clock = task["current_clock_mhz"] if task["current_clock_mhz"] > 0 else task["rated_clock_mhz"]
    blocks = block_math.add_volumes(block_math.take_blocks(frame, clock))
    blocks = block_math.undo_task_divisor(blocks, duration, tables.family)
    blocks, impossible = block_math.drop_impossible(blocks)

    vector_rows = int(blocks.on_vector.sum())
    listed = len(frame) - vector_rows or vector_rows
    launched = task["block_dim"] if task["block_dim"] >= 1 else listed
    # A kernel whose main side is the vector one counts its vector blocks.
    complete = listed >= launched or (vector_rows >= launched and "mix_aiv" in task["name"])
    share = 1 if complete else listed / launched
    core_counts = _core_counts(tables.family, task["rated_clock_mhz"])

    notes = []
    args: dict[str, str | int]
    if impossible.any():
        line = int(frame["source_line"][impossible].min())
        args = {"file": tables.counter_file, "line": line, "count": int(impossible.sum())}
        notes.append(Note("op-impossible", args))
    if not complete:
        # In one wave, the slowest core may be among the missing. Of many, the rest are a sample.
        one_wave = launched <= max(core_counts["aiv" if listed == vector_rows else "aic"])
        args = {"file": tables.counter_file, "listed": listed, "launched": int(launched)}
        notes.append(Note("op-fewer-blocks", args, hides="high" if one_wave else "medium"))

    core_type = "mix" if blocks.mixed else "vector" if vector_rows else "cube"
    task = task | block_math.merge_blocks(blocks, share, duration, core_counts)
    task |= {
        "task_type": task["task_type"] or _TASK_TYPES[core_type],
        "block_dim": float(launched),
        # Some versions state two vector blocks for each cube block where one ran.
        "mix_block_dim": float(round(vector_rows / share)) if blocks.mixed else 0.0,
    }
    identity = {"core_id": pd.Categorical(frame["core_id"]), "source_line": frame["source_line"]}
    return _Launch(task, notes, pd.DataFrame(identity | block_math.block_columns(blocks)))


def _core_counts(family: str | None, clock_mhz: float) -> dict[str, list[int]]:
    possible = [family] if family else [name for name, one in families().items() if one.split]
    chips = [chip for chip in variants() if chip.family in possible and not chip.rare]
    chips = [chip for chip in chips if chip.clock_mhz == clock_mhz] or chips
    return {
        "aic": [chip.cube_cores for chip in chips],
        "aiv": [chip.vector_cores for chip in chips],
    }


def _facts(task: dict[str, Any], family: str | None, files: Sequence[Path]) -> Facts:
    return Facts(
        chip_family=family,
        clock_mhz=float(task["rated_clock_mhz"]) if task["rated_clock_mhz"] > 0 else None,
        device_id=int(task["device_id"]) if task["device_id"] >= 0 else None,
        started_ns=stamp_ns(files[0]),
    )


FORMAT: Final = Format(recognise, read, order=10, group=group_runs)
