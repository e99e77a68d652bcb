"""The named numbers that decide verdicts, and the values that a run's settings give them."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Final

from msgspec import Struct

from advisor.model.settings import Settings
from advisor.support.errors import problem, suggestion
from advisor.support.messages import Message
from advisor.support.resources import DATA, load_builtin

Thresholds = Mapping[str, float]
"""The value in force of every threshold, by name."""

_LARGEST: Final = 1e15
_RANGES: Final = {"ratio": (0, 1), "factor": (1, _LARGEST)}


class Threshold(Struct, frozen=True):
    name: str
    default: float
    unit: str
    least: float
    most: float
    meaning: Mapping[str, str]
    """By language."""

    @property
    def range(self) -> Message:
        """The values that it can take, in words."""
        kind = "whole" if self.unit == "count" else "number"
        ends = "from" if self.most == _LARGEST else "between"
        return problem(f"threshold-{kind}-{ends}", least=self.least, most=self.most)

    def allows(self, value: float) -> bool:
        return self.least <= value <= self.most and (self.unit != "count" or value % 1 == 0)


class Section(Struct, frozen=True):
    """Thresholds on one subject, as the manual lists them."""

    title: str
    note: str
    thresholds: tuple[Threshold, ...]


def thresholds(settings: Settings) -> Thresholds:
    return {name: one.default for name, one in definitions().items()} | dict(settings.thresholds)


def threshold_problem(name: str, value: float) -> Message | None:
    """What is wrong with setting this threshold to this value, if anything."""
    if name not in definitions():
        return problem("threshold-unknown", name=name, hint=suggestion(name, definitions()))
    if not definitions()[name].allows(value):
        return problem("threshold-value", name=name, value=value, range=definitions()[name].range)
    return None


@cache
def definitions() -> Mapping[str, Threshold]:
    return {one.name: one for section in sections() for one in section.thresholds}


@cache
def sections() -> tuple[Section, ...]:
    return tuple(
        Section(
            part["title"],
            part.get("note", ""),
            tuple(_threshold(name, entry) for name, entry in part["thresholds"].items()),
        )
        for part in load_builtin(DATA / "thresholds.yaml")
    )


def _threshold(name: str, entry: Mapping[str, Any]) -> Threshold:
    least, most = _RANGES.get(entry["unit"], (0, _LARGEST))
    return Threshold(
        name=name,
        default=entry["value"],
        unit=entry["unit"],
        least=entry.get("min", least),
        most=entry.get("max", most),
        meaning={"en": entry["en"], "zh": entry["zh"]},
    )
