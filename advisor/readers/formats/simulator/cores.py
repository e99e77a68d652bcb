"""One simulated core: its files read together, whether it had work, and how long it ran."""

import filecmp
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final

import pandas as pd
from msgspec import Struct, structs

from advisor.model.note import Note
from advisor.readers.formats.simulator.folders import TABLE_NAME, TRACE
from advisor.readers.formats.simulator.tables import Kind, Table, read_table
from advisor.readers.formats.simulator.trace import Trace, read_trace
from advisor.support.errors import InputError

TIMED_BY: Final = ("trace", "lines", "instructions")
"""What a time can come from, the best first. The last gives only a lower bound."""
WHOLE_SHARE: Final = 0.99
"""A line with this share of a core's cycles stands for the whole kernel, as its entry does."""

_PIPES: Final = {
    "scalar": "SCALAR|FLOWCTRL",
    "vector": "VECTOR|RVEC",
    "cube": "CUBE",
    "mte1": "MTE1",
    "mte2": "MTE2",
    "mte3": "MTE3",
    "fixpipe": "FIXP",
    "barrier": "ALL",
}
_WORKING_PIPES: Final = "VECTOR|RVEC|CUBE|MTE3|FIXP"
"""A core without work may still load its tiling."""
_NO_WORK: Final = r"(SET|WAIT)_|BAR|MOVEMASK|.*SPR|NOP"
_ROUNDING_US: Final = 0.01
_SCALAR_LOOP: Final = 16
_OWN_SHARE: Final = 0.25
"""A loop is work from this share of the busiest core's cycles. A shorter one copies the tiling."""


class Core(Struct, frozen=True):
    name: str
    instructions: Table
    lines: Table | None
    trace: Trace | None
    works: bool
    """Whether it computes or stores, or else has a loop that `with_scalar_work` counts."""
    duration_us: float
    timed_by: str

    @property
    def side(self) -> str:
        return "cube" if "cubecore" in self.name else "vector"

    @property
    def has_end(self) -> bool:
        return bool(self.instructions.rows["instr"].str.contains("(?:^|_)END(?:_|$)").any())

    @property
    def cycles(self) -> float:
        return float(self.instructions.rows["cycles"].sum())

    def row(self) -> dict[str, Any]:
        rows = self.instructions.rows
        by_pipe = rows.groupby("pipe")["cycles"].sum()
        return {
            "core_id": self.name,
            "source_line": rows["source_line"].iloc[0],
            "duration_us": self.duration_us,
            "timed_by": self.timed_by,
            "has_work": float(self.works),
            "executions": rows["executions"].sum(),
            "issued_cycles": self.cycles,
            **{
                f"{pipe}_issued_cycles": by_pipe[by_pipe.index.str.match(names)].sum()
                for pipe, names in _PIPES.items()
            },
        }


def read_core(name: str, files: Sequence[Path], notes: list[Note]) -> Core | None:
    """The core, or None if its instructions are lost. It adds what is damaged to `notes`."""
    tables = _read_tables([file for file in files if file.name != TRACE], notes)
    if not (instructions := tables.get("instr")):
        return None
    trace = None
    for file in (file for file in files if file.name == TRACE):
        try:
            trace = read_trace(file)
        except InputError as error:
            notes.append(_left_out(error))
    rows = instructions.rows
    for column in ("instr", "pipe"):  # the 310P writes lower case
        rows[column] = rows[column].str.upper()
    computes = rows["pipe"].str.match(_WORKING_PIPES) & ~rows["instr"].str.match(_NO_WORK)
    lines = tables.get("code")
    return Core(
        name, instructions, lines, trace, bool(computes.any()), *_duration(rows, lines, trace)
    )


def with_scalar_work(cores: Sequence[Core]) -> list[Core]:
    """The cores of a launch, of which those that spend long in a loop have work too."""
    least = _OWN_SHARE * max((core.cycles for core in cores), default=0)
    return [
        structs.replace(core, works=True)
        if core.cycles >= least and core.instructions.rows["executions"].max() >= _SCALAR_LOOP
        else core
        for core in cores
    ]


def _read_tables(files: Sequence[Path], notes: list[Note]) -> dict[Kind, Table]:
    """The tables that have rows. Damage to the lines hides nothing that could fail a gate."""
    tables: dict[Kind, Table] = {}
    read: dict[Kind, Path] = {}
    for file in sorted(files, key=lambda file: not TABLE_NAME.fullmatch(file.name)):
        try:
            table = read_table(file)
        except InputError as error:
            notes.append(_left_out(error))
            continue
        first = read.setdefault(table.kind, file)
        if first != file:
            if not filecmp.cmp(first, file, shallow=False):
                args = {"used": first.name, "other": file.name}
                notes.append(Note("simulator-two-tables", args, "high"))
            continue
        if lines := table.damaged_lines:
            where: dict[str, str | int] = {"file": file.name, "line": lines[0], "count": len(lines)}
            notes.append(Note("simulator-rows", where, "high" if table.kind == "instr" else None))
        if len(table.rows):
            tables[table.kind] = table
    return tables


def _left_out(error: InputError) -> Note:
    return Note("simulator-file-left-out", {"file": str(error.source), "cause": error.problem})


def _duration(rows: pd.DataFrame, lines: Table | None, trace: Trace | None) -> tuple[float, str]:
    """No table states a core's time, and cycles cannot be added up, since instructions overlap."""
    # The vendor writes a float32 of two decimals.
    least_us = round(rows["duration_us"].max(), 2)
    timed_by = "instructions"
    if lines:
        least_us = max(least_us, round(lines.rows["duration_us"].max(), 2))
        if lines.rows["cycles"].max() >= WHOLE_SHARE * rows["cycles"].sum():
            timed_by = "lines"
    # A trace that is shorter than one of its instructions is an excerpt.
    if trace and trace.duration_us + _ROUNDING_US >= least_us:
        return trace.duration_us, "trace"
    return least_us, timed_by
