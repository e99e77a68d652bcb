"""Compares the chip that `--soc` names with what a capture records."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from typing import Final

import pandas as pd

from advisor.catalog.chips import Variant, families, variants, variants_named
from advisor.metrics.chip.evidence import near, possible_families
from advisor.model.capture import Facts, Summary
from advisor.model.settings import Settings
from advisor.support.errors import ConfigError, problem
from advisor.support.messages import Joined, Message

_SLICE: Final = 0.5
"""A virtual NPU has at most this share of its chip's cores."""


def require_named_chip(summaries: Iterable[Summary], settings: Settings) -> None:
    """Refuses a `--soc` that a capture contradicts: wrong peaks hide or invent findings."""
    if not settings.soc:
        return
    for one in summaries:
        kernels = one.tables.get("kernel", pd.DataFrame())
        if not parts_that_fit(settings.soc, one.facts, kernels, settings.chip):
            raise _contradiction(settings.soc, one.label, one.facts, kernels)


def parts_that_fit(
    soc: str, facts: Facts, kernels: pd.DataFrame, overridden: Container[str]
) -> list[Variant]:
    """The variants of that name which the capture could be from."""
    possible, cores, clock = _families(facts, kernels), facts.cube_cores, facts.clock_mhz

    def fits_cores(part: Variant) -> bool:
        return not cores or cores == part.cube_cores or cores <= _SLICE * part.cube_cores

    def fits_clock(part: Variant) -> bool:
        if not clock or near(clock, part.clock_mhz):
            return True
        # The clock may have been lowered, unless it is just that of a sister part.
        return clock < part.clock_mhz and not _recorded_parts(facts, [part.family])

    if recorded := parts_recorded_by_name(facts):
        named = variants_named(soc)
        # The memory that the user names beats the recorded one, which can be the vendor's default.
        same = [part for part in named if part.name == recorded[0].name]
        return [part for part in same if part in recorded] or same
    return [
        part
        for part in variants_named(soc)
        if (part.family in possible or not possible)
        and ("cube_cores" in overridden or fits_cores(part))
        and ("clock_mhz" in overridden or fits_clock(part))
    ]


def parts_recorded_by_name(facts: Facts) -> list[Variant]:
    """The variants of the chip that the capture names. Empty if it names none that is listed."""
    return [part for part in variants() if facts.hardware in (part.name, part.full_name)]


def as_recorded(part: Variant, facts: Facts) -> Variant:
    """The part with the recorded cores and clock, as of a virtual NPU or a lowered clock."""
    if facts.cube_cores and facts.cube_cores < part.cube_cores:
        vector_cores = facts.vector_cores or part.vector_cores * facts.cube_cores // part.cube_cores
        part = replace(part, cube_cores=facts.cube_cores, vector_cores=vector_cores)
    if facts.clock_mhz and not near(facts.clock_mhz, part.clock_mhz):
        part = replace(part, clock_mhz=facts.clock_mhz)
    return part


def _families(facts: Facts, kernels: pd.DataFrame) -> list[str]:
    """The chip families that the capture could be from. Empty where it could be any."""
    by_columns = possible_families(kernels, per_block=facts.clock_mhz is not None)
    # In most metric groups, a bare table from a 950 has the columns of an A2.
    if facts.chip_family == "A2" and not (facts.cube_cores or facts.clock_mhz):
        return by_columns or [name for name, family in families().items() if family.split]
    return [str(facts.chip_family)] if facts.chip_family in families() else by_columns


def _recorded_parts(facts: Facts, possible: Container[str]) -> list[Variant]:
    return parts_recorded_by_name(facts) or [
        part
        for part in variants()
        if part.family in possible
        and facts.cube_cores in (None, part.cube_cores)
        and (not facts.clock_mhz or near(facts.clock_mhz, part.clock_mhz))
    ]


def _contradiction(soc: str, label: str, facts: Facts, kernels: pd.DataFrame) -> ConfigError:
    """The error that says what the capture records, what `soc` has, and what would fit."""
    possible, named = _families(facts, kernels), variants_named(soc)
    builds = dict.fromkeys((part.family, part.cube_cores, part.clock_mhz) for part in named)
    fitting = ", ".join(dict.fromkeys(part.name for part in _recorded_parts(facts, possible)))
    overridable = named[0].family in possible and not parts_recorded_by_name(facts)
    return ConfigError(
        "--soc",
        "other-chip",
        label=label,
        soc=soc,
        recorded=facts.hardware or _describe(possible, facts.cube_cores, facts.clock_mhz),
        named=Joined([_describe([name], cores, mhz) for name, cores, mhz in builds], "; "),
        fitting=problem("other-chip.fitting", names=fitting) if fitting else "",
        override=problem("other-chip.override") if overridable else "",
    )


def _describe(names: Sequence[str], cores: int | None, clock_mhz: float | None) -> Message:
    """What is known of a chip's family, cores and clock, in words."""
    parts = [
        problem("other-chip.family", family=Joined(names, problem("other-chip.or")))
        if names
        else None,
        problem("other-chip.cores", cores=cores) if cores else None,
        f"{clock_mhz:g} MHz" if clock_mhz else None,
    ]
    return Joined(filter(None, parts), problem("other-chip.and"))
