"""How the elapsed time of a device that runs a whole model divides."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal

StepPart = Literal[
    "compute",
    "transfer",
    "waiting",
    "communication",
    "dispatch",
    "sync",
    "compile",
    "data_loading",
    "gc",
    "startup",
    "unexplained",
]
"""`communication` is what the capture cannot divide into `transfer` and `waiting`. `dispatch` and
all that follow it are idle time."""

PART_GROUPS: Final[Mapping[str, tuple[StepPart, ...]]] = {
    "compute": ("compute",),
    "communication": ("transfer", "waiting", "communication"),
    "idle": ("dispatch", "sync", "compile", "data_loading", "gc", "startup", "unexplained"),
}

Parts = Mapping[StepPart, float]
"""The time of each part that takes any."""


@dataclass(frozen=True)
class StepSplit:
    """One device's elapsed time, over all of its steps."""

    profile: str
    name: str
    """Its rank or device, such as `rank 3`."""
    steps: int | None
    """The steps that the capture marks."""
    elapsed_us: float
    parts: Parts
    """They add up to `elapsed_us`."""
    before: Parts | None = None
    """The baseline's parts, for as much work."""
    case: str | None = None
