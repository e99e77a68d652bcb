"""The tables of `msprof op`: which belong together, and their columns joined block by block."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timezone
from functools import reduce
from pathlib import Path
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.chips import variants
from advisor.catalog.metrics import SIDES, scope_metrics
from advisor.model.note import Note
from advisor.readers.limits import DEFAULT_CHUNK_BYTES
from advisor.readers.msprof.chips import family_of_op_tables
from advisor.readers.sniffing import Sample
from advisor.readers.tabular.frames import read_parts
from advisor.readers.tabular.header import Layout, find_layout, map_header
from advisor.readers.tabular.notation import find_notation
from advisor.readers.tabular.rows import Faults
from advisor.support.columns import Floats, divide, numbers, texts
from advisor.support.decoding import open_text
from advisor.support.errors import InputError
from advisor.support.text import squeeze

_TABLE_NAME: Final = re.compile(
    "OpBasicInfo|PipeUtilization|ArithmeticUtilization|ResourceConflictRatio|L2Cache"
    "|Memory(?:L0|UB)?",
    re.IGNORECASE,
)
_FILE_NAME: Final = re.compile(rf"({_TABLE_NAME.pattern})(_\d+)?\.csv")
_STAMP: Final = re.compile(r"(?<!\d)(20\d{12})(\d{3})?(?!\d)")
_BASIC_COLUMNS: Final = re.compile("pid$|(?:current|rated)freq")

# Counters of the same hardware events that op_summary names otherwise.
_RENAMED: Final = {
    "ub.to.gm.bw(?!.usage)": "ub_read_bw",
    "gm.to.ub.bw(?!.usage)": "ub_write_bw",
    "close(?=.(?:hit|miss|victim))": "local_l2",
}
# 310P calls every counter of its unified core `aic_`.
_RENAMED_ON_310P: Final = {r"^\s*aic.time": "aicore_time", r"^\s*aic[ _]": ""}


def recognise(file: Sample) -> bool:
    """Whether it has the header of one of the tables or, failing any other, one of their names."""
    if file.layout and _is_op_header(file.layout.header):
        return True
    return not (file.layout and file.layout.scope) and bool(_FILE_NAME.fullmatch(file.path.name))


def _is_op_header(header: Sequence[str]) -> bool:
    """Whether this heads OpBasicInfo or one of the tables of counters beside it."""
    names = {column.name for column in map_header(header).values()}
    spellings = [squeeze(text) for text in header]
    if "duration_us" in names:
        return "start_ns" not in names and any(map(_BASIC_COLUMNS.match, spellings))
    return "core_id" not in names and any(
        s.startswith(("subblockid", "aictime")) for s in spellings
    )


def group_runs(files: Sequence[Path]) -> dict[Path, tuple[Path, ...]]:
    """The files of each run, by its folder.

    Where one folder holds the renamed files of several runs, what tells them apart ends the key.
    """
    runs: dict[Path, list[Path]] = defaultdict(list)
    for launch in group_launches(files):
        run = run_above(launch[0])
        tags = [_tag(file) for file in launch]
        tables = {_TABLE_NAME.findall(file.stem.lower())[0] for file in launch if _is_named(file)}
        repeated = len(set(tags)) > 1 and len(tables) < sum(map(_is_named, launch))
        for file, tag in zip(launch, tags, strict=True):
            runs[run or (file.parent / tag if repeated else file.parent)].append(file)
    return {folder: tuple(found) for folder, found in runs.items()}


def group_launches(files: Iterable[Path]) -> list[list[Path]]:
    """The files of each launch, which has a folder to itself. The earliest comes first."""
    launches: dict[Path, list[Path]] = defaultdict(list)
    for file in sorted(files):
        launches[file.parent].append(file)

    def order(folder: Path) -> tuple[int, Path, int]:
        # Launch 10 follows launch 9.
        return stamp_ns(launches[folder][0]) or 0, folder.parent, len(folder.name)

    return [launches[folder] for folder in sorted(launches, key=order)]


def kernel_in_path(file: Path) -> str | None:
    return file.parent.parent.name if run_above(file) else None


def stamp_ns(file: Path) -> int | None:
    """The time in the file's name or its OPPROF folder's. It has no zone, and is taken as UTC."""
    folders = [folder.name for folder in file.parents[:4] if folder.name.startswith("OPPROF_")]
    found = _STAMP.search(" ".join([file.stem, *folders]))
    if not found:
        return None
    try:
        time = datetime.strptime(found[1], "%Y%m%d%H%M%S").replace(tzinfo=timezone.utc)
    except ValueError:
        return None
    return int(time.timestamp()) * 10**9 + int(found[2] or 0) * 10**6


def run_above(file: Path) -> Path | None:
    """The run's folder in the layout `<run>/[device<N>/]<kernel>/<launch>/<table>_<time>.csv`."""
    if not (file.parent.name.isdecimal() and len(file.parents) > 2):
        return None
    above = file.parents[2]
    run = above.parent if re.fullmatch(r"device\d+", above.name) else above
    return run if _STAMP.search(file.stem) or run.name.startswith("OPPROF_") else None


def _is_named(file: Path) -> bool:
    return bool(_TABLE_NAME.search(file.stem))


def _tag(file: Path) -> str:
    """What the file's name adds to the name of its table."""
    return _TABLE_NAME.sub("", file.stem).strip("_-. ") if _is_named(file) else ""


class LaunchTables(Struct, frozen=True):
    basic: pd.DataFrame
    """OpBasicInfo's one row. Empty if there is none."""
    basic_file: str
    counters: pd.DataFrame
    """One row for each `core_id`, with the counters of all groups."""
    counter_file: str
    """The file that `source_line` counts in."""
    family: str | None
    notes: list[Note]


def read_tables(files: Sequence[Path]) -> LaunchTables:
    found = {file: find_layout(file) for file in files}
    layouts = [layout for layout in found.values() if layout]
    basics = [layout for layout in layouts if "duration_us" in layout.positions]
    others = [layout for layout in layouts if layout not in basics]
    family = family_of_op_tables(layout.header for layout in others)
    # Pipeline Utilization comes first, so that its figures and lines are the ones kept.
    others.sort(key=lambda layout: "scalarratio" not in squeeze("".join(layout.header)))

    lost = [file for file in files if not found[file] and not _is_hit_rate(file)]
    notes = [Note("table-empty", {"file": file.name}, hides="high") for file in lost]
    frames: dict[str, pd.DataFrame] = {}
    for layout in [*basics, *(_renamed(layout, family) for layout in others)]:
        frame, damage = _read_whole(layout)
        frames[layout.path.name] = frame if layout in basics else _by_core(frame)
        notes += damage
        if frame.empty:
            notes.append(Note("table-empty", {"file": layout.path.name}, hides="high"))

    basic = {x.path.name: frames[x.path.name] for x in basics if len(frames[x.path.name])}
    counters = {x.path.name: frames[x.path.name] for x in others if len(frames[x.path.name])}
    joined = _join(list(counters.values()))
    for file, frame in counters.items():
        if len(frame) < len(joined) and not any(
            note.args["file"] == file and note.hides for note in notes
        ):
            args: dict[str, str | int] = {
                "file": file,
                "listed": len(frame),
                "launched": len(joined),
            }
            notes.append(Note("op-fewer-blocks", args, hides="high"))
    row = _only_row(basic)
    if family in (None, "A2") and _has_310b_clock(row, joined):
        family = "310B"
    return LaunchTables(row, next(iter(basic), ""), joined, next(iter(counters), ""), family, notes)


def _has_310b_clock(basic: pd.DataFrame, counters: pd.DataFrame) -> bool:
    """Whether it ran at a 310B's clock.

    msopprof writes the A2's tables for a 310B, so only the clock tells the two apart.
    """
    measured = (
        divide(numbers(counters, f"{side}_total_cycles"), numbers(counters, f"{side}_time_us"))
        for side in SIDES
    )
    stated = (numbers(basic, name) for name in ("rated_clock_mhz", "current_clock_mhz"))
    clocks = np.concatenate([*stated, *measured])
    listed = [variant.clock_mhz for variant in variants() if variant.family == "310B"]
    return bool(np.isclose(clocks[clocks > 0][:1, None], listed, rtol=0.01).any())


def _is_hit_rate(file: Path) -> bool:
    """Whether it is the 310P's L2Cache.csv, whose one column is too little for a table."""
    with open_text(file) as text:
        return "l2cachehitrate" in squeeze(text.readline(200))


def _read_whole(layout: Layout) -> tuple[pd.DataFrame, list[Note]]:
    parts = list(read_parts(layout, find_notation(layout, unknown_too=True), DEFAULT_CHUNK_BYTES))
    faults = Faults(layout.path.name)
    faults.add(fault for part in parts for fault in part.faults)
    frames = [part.frame for part in parts if len(part.frame)]
    return pd.concat(frames or [pd.DataFrame()], ignore_index=True), list(faults.notes())


def _renamed(layout: Layout, family: str | None) -> Layout:
    header = layout.header
    for old, new in (_RENAMED | (_RENAMED_ON_310P if family == "310P" else {})).items():
        header = tuple(re.sub(old, new, text, flags=re.IGNORECASE) for text in header)
    return replace(layout, header=header)


def _only_row(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """The one row of OpBasicInfo, of which there may be copies."""
    if not tables:
        return pd.DataFrame()
    rows = pd.concat(tables.values(), ignore_index=True)
    if rows["duration_us"].round(2).nunique() > 1:
        raise InputError(", ".join(tables), "op-several-launches")
    return rows.iloc[:1]


def _by_core(frame: pd.DataFrame) -> pd.DataFrame:
    """The counters, indexed by names such as `3/vector0`. A total that a user added is left out."""
    ids = {
        squeeze(str(header)): texts(frame, header)
        for header in frame.columns
        if "blockid" in squeeze(str(header))
    }
    blocks = ids.get("blockid", np.arange(len(frame)))
    subs = ids.get("subblockid", [None] * len(frame))
    whole = [re.fullmatch(r"0*(\d{1,9})(?:[.,]0*)?", str(block)) for block in blocks]
    names = pd.Series(
        [
            found and f"{found[1]}/{squeeze(sub or '')}"
            for found, sub in zip(whole, subs, strict=True)
        ],
        dtype=object,
    )
    if "subblockid" not in ids:
        names = names + names.groupby(names).cumcount().astype(str)
    counted = [
        name
        for name in frame.columns
        if name in scope_metrics("core") and scope_metrics("core")[name].kind == "number"
    ]
    kept = (names.notna() & ~names.duplicated()).to_numpy()
    return frame[counted].set_axis(pd.Index(names, name="core_id"))[kept]


def _join(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    if not frames:
        return pd.DataFrame()
    cores = reduce(pd.Index.union, (frame.index for frame in frames))
    index = pd.Index(sorted(cores, key=lambda core: (int(core.partition("/")[0]), core)))
    columns: dict[str, Floats] = {}
    for frame in frames:
        for name, values in zip(
            frame.columns, frame.reindex(index).to_numpy(np.float64).T, strict=True
        ):
            earlier = columns.get(name, values)
            columns[name] = np.where(np.isnan(earlier), values, earlier)
    lines = columns["source_line"].astype(np.int64)
    return pd.DataFrame(columns | {"source_line": lines, "core_id": index})
