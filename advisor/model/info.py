"""What `advisor info` tells about a capture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from advisor.model.capture import Facts
from advisor.model.note import Note
from advisor.model.workload import Chip


@dataclass(frozen=True)
class DeviceInfo:
    """A device_N or host folder, or one profile of a capture that has no such folders."""

    label: str
    facts: Facts
    chip: Chip = field(default_factory=Chip)
    vendor: Mapping[str, Any] = field(default_factory=dict)
    """What msprof's get_msprof_info.py gives for the folder."""
    counter_mode: str | None = None
    """task-based or sample-based."""
    kind: str | None = None
    tasks: int | None = None


@dataclass(frozen=True)
class CaptureInfo:
    level: Literal["folder", "capture", "cluster", "profiles"]
    """What the path was: a device_N or host folder, their parent, its parent, or anything else."""
    devices: tuple[DeviceInfo, ...]
    nodes: tuple[Mapping[str, Any], ...] = ()
    """The entries of a cluster's query/cluster_info.json."""
    notes: tuple[Note, ...] = ()
    """What could not be read."""
