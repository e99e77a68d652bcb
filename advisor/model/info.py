"""What `advisor info` tells about a capture.

A field of type `object` holds what the profiler wrote, number or text, and is printed as it is.
"""

from dataclasses import dataclass, field
from typing import Literal

from advisor.model.capture import Facts
from advisor.model.note import Note
from advisor.model.workload import Chip


@dataclass(frozen=True)
class ModelRun:
    """A model, and the last of its iterations that was captured."""

    model: int | None
    """None for the steps of a cluster's node that ran no graph."""
    last_iteration: int


@dataclass(frozen=True)
class Processors:
    """The processors of one NPU."""

    device_id: object
    ai_cores: object
    ai_cpus: object
    control_cpus: object
    control_cpu_type: object
    ts_cpus: object


@dataclass(frozen=True)
class HostCpu:
    id: object
    name: object
    type: object
    frequency: object
    logical_cpus: object


@dataclass(frozen=True)
class Host:
    name: object
    system: object
    cpus: tuple[HostCpu, ...]
    logical_cpus: int


@dataclass(frozen=True)
class FolderRecord:
    """What msprof recorded in a device_N or host folder."""

    started: object
    ended: object
    size_mib: float
    processors: Processors | None
    """None in a host folder."""
    host: Host
    device: int | None
    """The device that `models` ran on. None where the folder names no single one."""
    models: tuple[ModelRun, ...]
    collection_version: object
    driver_version: object


@dataclass(frozen=True)
class DeviceInfo:
    """A device_N or host folder, or one profile of a capture that has no such folders."""

    label: str
    facts: Facts
    chip: Chip = field(default_factory=Chip)
    record: FolderRecord | None = None
    counter_mode: str | None = None
    """task-based or sample-based."""
    kind: str | None = None
    tasks: int | None = None


@dataclass(frozen=True)
class Node:
    """One device of a cluster."""

    rank: int | None
    """As msprof lists it: a device without a rank has its own number here."""
    device: int | None
    folder: str
    """Its device_N folder, from the cluster's."""
    models: tuple[ModelRun, ...]


@dataclass(frozen=True)
class CaptureInfo:
    level: Literal["folder", "capture", "cluster", "profiles"]
    """What the path was: a device_N or host folder, their parent, its parent, or anything else."""
    devices: tuple[DeviceInfo, ...]
    nodes: tuple[Node, ...] = ()
    """Of a cluster, in the order of msprof's import."""
    notes: tuple[Note, ...] = ()
    """What could not be read."""
