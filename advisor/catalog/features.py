"""What each chip supports: the APIs and options that advice names, and the metric groups."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from advisor.support.resources import DATA, load_builtin


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of features.yaml."""

    chips: tuple[str, ...]
    source: str
    also: tuple[str, ...] = ()
    """Other names that exist on the same chips."""


@cache
def _document() -> Mapping[str, Any]:
    document: Mapping[str, Any] = load_builtin(DATA / "features.yaml")
    return document


@cache
def features() -> Mapping[str, Feature]:
    """By each of their names."""
    entries = msgspec.convert(_document()["features"], dict[str, Feature])
    return {name: one for first, one in entries.items() for name in (first, *one.also)}


def has_feature(name: str, family: str | None, chip: str | None) -> bool:
    """Whether a chip may have it. `chip` is a name, or several with slashes between them."""
    if family is None:
        return True
    lines = {family}
    if family == "A2":  # A3 has the same cores, but not all of the same operators
        names = chip.split("/") if chip else ["A2", "A3"]
        lines = {"A3" if one.startswith("A3") else "A2" for one in names}
    return not lines.isdisjoint(features()[name].chips)


def chips_with(names: Iterable[str]) -> list[str]:
    """The chips that have all of these features."""
    first, *others = (features()[name].chips for name in names)
    return [chip for chip in first if all(chip in chips for chips in others)]
