"""Holds the chip that `--soc` names against what a capture records."""

from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Final

import pandas as pd

from advisor.catalog.chips import Variant, families, variants, variants_named
from advisor.metrics.chip.evidence import near, possible_families
from advisor.model.capture import Facts, Summary
from advisor.model.settings import Settings
from advisor.support.errors import ConfigError

_SLICE: Final = 0.5
"""A virtual NPU has at most this share of its chip's cores."""


def require_named_chip(summaries: Iterable[Summary], settings: Settings) -> None:
    """The wrong peaks would hide findings, or invent them."""
    if not settings.soc:
        return
    for one in summaries:
        kernels = one.tables.get("kernel", pd.DataFrame())
        if not parts_that_fit(settings.soc, one.facts, kernels, settings.chip):
            raise _contradiction(settings.soc, one.label, one.facts, kernels)


def _contradiction(soc: str, label: str, facts: Facts, kernels: pd.DataFrame) -> ConfigError:
    possible, named = _families(facts, kernels), variants_named(soc)
    recorded = [
        f"family {' or '.join(possible)}" if possible else None,
        f"{facts.cube_cores} AI Cores" if facts.cube_cores else None,
        f"{facts.clock_mhz:g} MHz" if facts.clock_mhz else None,
    ]
    builds = (f"family {v.family}, {v.cube_cores} AI Cores, {v.clock_mhz:g} MHz" for v in named)
    cause = (
        f"{label} records {', '.join(filter(None, recorded))}, "
        f"which is not `{soc}` ({'; '.join(dict.fromkeys(builds))})"
    )
    remedy = "Leave out --soc, or `soc` in the configuration, or name the part as npu-smi does"
    if names := dict.fromkeys(part.name for part in _recorded_parts(facts, possible)):
        remedy += f": {', '.join(names)}"
    if named[0].family in possible:
        remedy += ". If it is that chip, set cube_cores or clock_mhz under [chip]"
    return ConfigError("--soc", cause, f"{remedy}.")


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

    return [
        part
        for part in variants_named(soc)
        if (part.family in possible or not possible)
        and ("cube_cores" in overridden or fits_cores(part))
        and ("clock_mhz" in overridden or fits_clock(part))
    ]


def as_recorded(part: Variant, facts: Facts) -> Variant:
    """With the cores of a virtual NPU, and with a lowered clock."""
    if facts.cube_cores and facts.cube_cores < part.cube_cores:
        vector_cores = facts.vector_cores or part.vector_cores * facts.cube_cores // part.cube_cores
        part = replace(part, cube_cores=facts.cube_cores, vector_cores=vector_cores)
    if facts.clock_mhz and not near(facts.clock_mhz, part.clock_mhz):
        part = replace(part, clock_mhz=facts.clock_mhz)
    return part


def _families(facts: Facts, kernels: pd.DataFrame) -> list[str]:
    """Empty where it could be any."""
    by_columns = possible_families(kernels, per_block=facts.clock_mhz is not None)
    # In most metric groups, a bare table from a 950 has the columns of an A2.
    if facts.chip_family == "A2" and not (facts.cube_cores or facts.clock_mhz):
        return by_columns or [name for name, family in families().items() if family.split]
    return [str(facts.chip_family)] if facts.chip_family in families() else by_columns


def _recorded_parts(facts: Facts, possible: Container[str]) -> list[Variant]:
    return [
        part
        for part in variants()
        if part.family in possible
        and facts.cube_cores in (None, part.cube_cores)
        and (not facts.clock_mhz or near(facts.clock_mhz, part.clock_mhz))
    ]
