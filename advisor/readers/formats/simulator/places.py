"""Where a core spent its time: the user's source lines, and instructions that repeat in a loop."""

import os
import re
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import Any, Final

import numpy as np
import pandas as pd

from advisor.readers.formats.simulator.cores import WHOLE_SHARE, Core
from advisor.support.source_paths import shown_path

_FRAME: Final = re.compile(r"(.+):([1-9]\d{0,8})")
"""Line 0 stands for an unknown one."""
_NOT_THE_USERS: Final = re.compile(
    r"/(tikcfw|tikcpp|asc/(impl|include)|ascendc/(include|highlevel_api)|ccec_compiler"
    r"|bisheng_compiler|ascend-toolkit|(aarch64|x86_64)-linux|tl_templates|(site|dist)-packages)/"
    r"|^/+usr/(include|lib|local/Ascend)/|/auto_gen_[^/]*$|^/\?\?$"
)
_DEEPEST: Final = 32
_COPY_SIZE: Final = re.compile(r"\bXM:X\d+=(0x[0-9a-f]{1,16})\b", re.IGNORECASE)
_BURSTS: Final = {
    **dict.fromkeys(("MOV_OUT_TO_UB", "MOV_OUT_TO_L1", "MOV_UB_TO_OUT"), (16, 32)),
    "MOV_SRC_TO_DST_ALIGN": (21, 1),
}
"""The bits and the unit in bytes of a burst's length (msopprof's instr_detail_calculator.cpp)."""


class Places:
    def __init__(self, core: Core, root: Path) -> None:
        self._core = core
        self._root = root
        self._shown: dict[str, str | None] = {}

    def lines(self) -> pd.DataFrame:
        """A row for each line of the user's. Its figures include all that it calls."""
        rows = self._user_lines
        if rows.empty:
            return rows
        cycles = rows["cycles"].to_numpy()
        encloses = cycles >= WHOLE_SHARE * self._core.cycles
        if self._owners:
            own: Counter[str | None] = Counter()
            instructions = self._core.instructions.rows
            for address, count in zip(instructions["addr"], instructions["cycles"], strict=True):
                own[self._owners.get(_address(address))] += count
            encloses = np.array([own[line] for line in rows["code_line"]]) < cycles / 2
        return pd.DataFrame(
            {
                **{name: rows[name] for name in ("code_line", "executions", "source_line")},
                "name": rows["code_line"],
                "duration_us": rows["duration_us"].round(2),
                "issued_cycles": cycles,
                "encloses_lines": encloses.astype(float),
            }
        )

    def instructions(self) -> pd.DataFrame:
        """The barriers, scalar waits and copies that repeat. Those of one line make one row."""
        rows = self._core.instructions.rows
        name, pipe = rows["instr"], rows["pipe"]
        kinds = {
            "barrier": name.str.startswith("BAR") & (pipe == "ALL"),
            "scalar-wait": name.isin(["WAIT_FLAG", "WAIT_EVENT"]) & (pipe == "SCALAR"),
            "copy": name.isin(list(_BURSTS)),
        }
        rows = rows.assign(instruction_kind=np.select(list(kinds.values()), list(kinds), ""))
        rows = rows[(rows["instruction_kind"] != "") & (rows["executions"] > 1)]
        if rows.empty:
            return pd.DataFrame()
        rows = rows.assign(
            code_line=np.array([*map(self._line_of, rows.itertuples())], dtype=object),
            copy_bytes=list(map(_copy_bytes, rows["instr"], rows["detail"])),
        )
        found = (
            rows.groupby(["instruction_kind", "instr", "code_line", "copy_bytes"], dropna=False)
            .agg(
                executions=("executions", "sum"),
                issued_cycles=("cycles", "sum"),
                duration_us=("duration_us", "sum"),
                longest_us=("duration_us", "max"),
                source_line=("source_line", "min"),
            )
            .reset_index()
        )
        # Waits take turns, but copies that are under way together would count twice.
        is_copy = found["instruction_kind"] == "copy"
        time = found["duration_us"].mask(is_copy, found.pop("longest_us"))
        of_kind = time.groupby(found["instruction_kind"]).transform("sum").mask(is_copy)
        return found.assign(
            duration_us=time.round(2).clip(upper=self._core.duration_us),
            kind_us=of_kind.round(2).clip(upper=self._core.duration_us),
        ).rename(columns={"instr": "name"})

    @cached_property
    def _user_lines(self) -> pd.DataFrame:
        if not self._core.lines:
            return pd.DataFrame()
        rows = self._core.lines.rows
        return rows.assign(code_line=rows["code"].map(self._user_line)).dropna()

    @cached_property
    def _owners(self) -> dict[int | None, str | None]:
        """By address, the innermost of the user's lines. Empty without stacks in a trace."""
        stacks = self._core.trace.stacks if self._core.trace else {}
        return {address: self._first_user_line(stack) for address, stack in stacks.items()}

    def _line_of(self, instruction: Any) -> str | None:
        """Its line. Without a trace, that is known only where one line has its very figures."""
        rows = self._user_lines
        if self._owners or rows.empty:
            return self._owners.get(_address(instruction.addr))
        same = (rows["cycles"] == instruction.cycles) & (
            rows["executions"] == instruction.executions
        )
        return str(rows["code_line"][same].iloc[0]) if same.sum() == 1 else None

    def _first_user_line(self, stack: str) -> str | None:
        return next(filter(None, map(self._user_line, stack.splitlines())), None)

    def _user_line(self, frame: str) -> str | None:
        """A `path:line` as reports give it. None for the toolkit's."""
        if not (found := _FRAME.fullmatch(frame.strip())):
            return None
        path = found[1].replace("\\", "/")
        if path not in self._shown:
            is_users = not _NOT_THE_USERS.search(f"/{path}")
            self._shown[path] = _in_tree(path, self._root) if is_users else None
        return f"{self._shown[path]}:{found[2]}" if self._shown[path] else None


def _in_tree(path: str, root: Path) -> str:
    """Built in a container or another checkout, a file is here under the end of its path."""
    parts = os.path.normpath(path).split(os.sep)[-_DEEPEST:]  # noqa: PTH206
    ends = (root.joinpath(*parts[start:]) for start in range(len(parts)))
    is_here = Path(path).is_relative_to(root)
    return shown_path(path if is_here else next(filter(os.path.isfile, ends), path), root)


def _address(cell: str) -> int | None:
    """Older releases write it in hexadecimal, and newer ones in decimal."""
    try:
        return int(cell, 0)
    except ValueError:
        return None


def _copy_bytes(instruction: str, detail: str) -> float:
    """What one execution moved, from the register that holds its bursts and their length."""
    if instruction not in _BURSTS or not (found := _COPY_SIZE.search(detail)):
        return np.nan
    (bits, unit), register = _BURSTS[instruction], int(found[1], 16)
    return float((register >> 4 & 0xFFF) * (register >> 16 & (1 << bits) - 1) * unit) or np.nan
