"""The chips that we know, and the names that users give them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Final

from msgspec import Struct

from advisor.support.errors import ConfigError
from advisor.support.resources import DATA, load_builtin

CUBE_FLOPS_PER_CYCLE: Final = 8192
"""The operations of one core in fp16: a 16 x 16 x 16 product."""
VECTOR_BYTES_PER_CYCLE: Final = 256


class Family(Struct, frozen=True):
    """A generation of chips that share their kind of core."""

    split: bool
    """Cube and vector cores are separate."""
    cube_rates: Mapping[str, float]
    sources: Sequence[str]
    ids: Sequence[int | str]
    """What records call it: a `platform_version` in info.json, a name in a database."""
    line_bytes: int | None = None


@dataclass(frozen=True)
class Variant:
    """A chip at one clock, with one kind of memory."""

    name: str
    aliases: tuple[str, ...]
    family: str
    cube_cores: int
    vector_cores: int
    clock_mhz: float
    rare: bool
    """Chosen only where it is recorded or named: as a guess, its low peaks would always win."""
    l2_mib: float | None = None
    dram_gb_per_s: float | None = None
    l2_gb_per_s: float | None = None

    @property
    def full_name(self) -> str:
        """The name with the memory's bandwidth, such as 910B4@800."""
        return f"{self.name}@{self.dram_gb_per_s:g}" if self.dram_gb_per_s else self.name


@cache
def _document() -> Any:
    return load_builtin(DATA / "chips.yaml")


@cache
def families() -> Mapping[str, Family]:
    return {name: Family(**entry) for name, entry in _document()["families"].items()}


def family_with_id(id_: object) -> str | None:
    return next((name for name, family in families().items() if id_ in family.ids), None)


@cache
def variants() -> tuple[Variant, ...]:
    return tuple(v for name, entry in _document()["chips"].items() for v in _expand(name, entry))


def _expand(name: str, entry: dict[str, Any]) -> Iterator[Variant]:
    aliases = tuple(entry.get("also", "").split())
    cube, vector = entry["cores"]
    family, rare, l2_mib = entry["family"], entry.get("rare", False), entry.get("l2_mib")
    for clock in entry["mhz"]:
        for memory in entry.get("memory", [[]]):
            yield Variant(name, aliases, family, cube, vector, clock, rare, l2_mib, *memory)


@cache
def variants_named(soc: str) -> tuple[Variant, ...]:
    """Every variant that a `--soc` value can mean."""
    chip, _, memory = soc.partition("@")
    found = [v for v in variants() if _plain(chip) in map(_plain, (v.name, *v.aliases))]
    if not found:
        # No hint: the nearest name is often quite another chip.
        names = ", ".join(dict.fromkeys(variant.name for variant in variants()))
        raise ConfigError("--soc", "unknown-chip", soc=soc, known=names)
    fitted = [v for v in found if not memory or v.full_name.endswith(f"@{memory.strip()}")]
    if not fitted:
        options = ", ".join(dict.fromkeys(variant.full_name for variant in found))
        raise ConfigError("--soc", "unlisted-bandwidth", soc=soc, known=options)
    return tuple(fitted)


def _plain(name: str) -> str:
    """The name without case, punctuation, brand, or the last places of a 950's part number."""
    plain = re.sub(r"[^0-9A-Z]|ASCEND|ATLAS", "", name.upper())
    return re.sub(r"^(950(?:PR|DT)95[1-9A])\wX?$", r"\1X", plain)
