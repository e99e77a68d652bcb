"""What readers find and yield."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from advisor.model.note import Note

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Facts:
    """What a capture records about itself. None is unknown."""

    chip_family: str | None = None
    """310, 310P, 310B, 910A, A2 (which covers A3) or 950."""
    cube_cores: int | None = None
    """On unified chips, the AI Cores."""
    vector_cores: int | None = None
    clock_mhz: float | None = None
    device_id: int | None = None
    rank: int | None = None
    world_size: int | None = None
    """The number of ranks in its job."""
    started_ns: int | None = None
    ended_ns: int | None = None
    level: str | None = None
    """The profiling level: l0, l1 or l2."""
    metric_groups: tuple[str, ...] = ()
    """Ids of the counter groups that hold values. Set from the data, not by readers."""
    versions: Mapping[str, str] = field(default_factory=dict)
    """Software name to version, such as CANN, driver or torch_npu."""
    hardware: str | None = None
    """The CPU or GPU model of a host report."""


@dataclass(frozen=True)
class Capture:
    """One profiler run, found but not yet read. Small and picklable, so any process can read it."""

    label: str
    """Its name in reports: relative, and without a host name."""
    kind: str
    """What wrote it: msprof, torch_npu, mindspore, table, msprof-op, devkit, gpu-burn, ..."""
    reader: str
    """The format of `files`, which picks the reader."""
    files: tuple[Path, ...]
    facts: Facts = field(default_factory=Facts)
    notes: tuple[Note, ...] = ()
    tallies: tuple[Path, ...] = ()
    """The files beside `files` that count the same launches."""
    devices: tuple[int, ...] = ()
    """The devices that its folder records, and that may have run kernels."""


@dataclass(frozen=True)
class Chunk:
    """Rows in the catalogue's names and units.

    Numbers and flags are float64 with NaN for missing, never 0. Text is categorical or an Arrow
    dictionary. A column that the source lacks is left out. Three columns are int64: `start_ns` (0
    where unknown), `source_line`, and `launch`, which ties the per-block `core` rows of
    `msprof op` to their `task` row.
    """

    scope: str
    """`task`, which is reduced to kernels, or the scope of a finished table: core, cpu or gpu."""
    frame: pd.DataFrame
    source_file: str
    """The file's name, without its folder."""
    progress: float = 1.0
    """The share of the capture read so far."""


@dataclass(frozen=True)
class Series:
    """A metric over time, thinned to what a picture needs."""

    subject: str
    metric: str
    percent_of_run: tuple[float, ...]
    values: tuple[float, ...]


Reading = Chunk | Note | Facts | Series
"""What a reader yields. Facts replace the capture's own, for what only the contents reveal."""
