"""A capture as readers find it, what they yield from it, and the Summary that it is reduced to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Final, Literal

from advisor.model.note import Note
from advisor.support.messages import Message

if TYPE_CHECKING:
    import pandas as pd

NPU_SCOPES: Final = ("kernel", "core")
"""The tables that hold an NPU's hardware counters."""

CALLER_METRICS: Final = ("framework_operator", "module", "caller_line")
"""What names the code that launched a kernel."""

SIMULATOR: Final = "simulator"
"""The kind of capture whose times are simulated, and never compared with measured ones."""

FileKind = Literal["read", "passed_over", "companion", "other", "suspect"]
"""A file is read, repeats what was read, is something else that the profiler writes, has nothing
to do with a profile, or stands where launches should be and cannot be used."""


@dataclass(frozen=True)
class Facts:
    """What a capture records about itself. None is unknown."""

    chip_family: str | None = None
    """The family: 310, 310P, 310B, 910A, A2 (which covers A3) or 950."""
    cube_cores: int | None = None
    """The number of cube cores, or of AI Cores on a unified chip."""
    vector_cores: int | None = None
    clock_mhz: float | None = None
    device_id: int | None = None
    rank: int | None = None
    world_size: int | None = None
    """The number of ranks in its job."""
    pipeline_stage: int | None = None
    """Its stage, from 0, in a job that has several."""
    started_ns: int | None = None
    ended_ns: int | None = None
    level: str | None = None
    """The profiling level: l0, l1 or l2."""
    metric_groups: tuple[str, ...] = ()
    """Ids of the counter groups that hold values. Set from the data, not by readers."""
    versions: Mapping[str, str] = field(default_factory=dict)
    """Software name to version, such as CANN, driver or torch_npu."""
    hardware: str | None = None
    """The CPU or GPU model of a host report, or the NPU's name where `msprof op` records it."""


@dataclass(frozen=True)
class Source:
    """Files that one format reads together."""

    format: str
    files: tuple[Path, ...]


@dataclass(frozen=True)
class Capture:
    """One profiler run, found but not yet read. Small and picklable, so any process can read it."""

    label: str
    """Its name in reports: relative, and without a host name."""
    kind: str
    """What wrote it: msprof, torch_npu, mindspore, table, msprof-op, devkit, gpu-burn, ..."""
    sources: tuple[Source, ...]
    """The first is the one that holds its launches, if it has any."""
    facts: Facts = field(default_factory=Facts)
    notes: tuple[Note, ...] = ()
    tallies: tuple[Path, ...] = ()
    """The files beside `files` that count the same launches."""
    companions: tuple[Source, ...] = ()
    """What adds to its launches, such as a trace. They are not among `files`."""
    devices: tuple[int, ...] = ()
    """The devices that its folder records, and that may have run kernels."""

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(dict.fromkeys(file for source in self.sources for file in source.files))


@dataclass(frozen=True)
class Chunk:
    """Rows in the catalogue's names and units.

    Numbers and flags are float64 with NaN for missing, never 0. Text is categorical or an Arrow
    dictionary. A column that the source lacks is left out. Three columns are int64: `start_ns` (0
    where unknown), `source_line`, and `launch`, which ties the per-block `core` rows of
    `msprof op` to their `task` row.
    """

    scope: str
    """`task`, which is reduced to kernels, any scope of scopes.yaml that is not derived, or another
    name for rows that `summarise` holds against the launches, such as `host_event`."""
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


@dataclass(frozen=True)
class InputAccount:
    files: Mapping[FileKind, tuple[str, ...]] = field(default_factory=dict)
    """Their names in reports. One that ends in a slash is a folder of the profiler's raw data."""
    remedies: tuple[Message, ...] = ()
    """What to run on captures that cannot be read. They hold real paths, so no report has them."""


@dataclass(frozen=True)
class Summary:
    """One device of one capture.

    It holds measurements only. Whatever depends on the chip table, the cost model or a formula is
    derived afterwards, so a stored baseline is judged by today's catalogue.
    """

    label: str
    kind: str
    facts: Facts = field(default_factory=Facts)
    tasks: int = 0
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    """The tables by scope. If its launches could not be read, its notes say why."""
    notes: tuple[Note, ...] = ()
    series: tuple[Series, ...] = ()
    matched_filters: frozenset[str] = frozenset()
    """The filters that met something here, as typed: `--op GLOB`, `--step 3`."""
    lane: int = 0
    """Its rank or device within a job. Summaries of one lane are separate runs."""
    run: int = 0
    """Its place among the separate runs of its lane, oldest first."""
    case: str | None = None
    """Its case, in a suite."""
    reference: str | None = None
    """The commit that a baseline file records for it."""
    collectives: pd.DataFrame | None = None
    """A row for each launch of a collective, until `runs` has held them against other ranks'."""

    @property
    def on_npu(self) -> bool:
        """Whether it has kernels or cores, unlike a CPU or GPU report."""
        return any(scope in self.tables for scope in NPU_SCOPES)
