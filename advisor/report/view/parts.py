"""A kernel's time in the parts that add up to it, and its distance to the target."""

from collections.abc import Iterator, Mapping
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.model.result import Result
from advisor.report.view.words import Translator
from advisor.support import units
from advisor.support.columns import Bools, numbers, owners, texts

UNDIVIDED: Final = "undivided"
"""The core time of a kernel without pipe ratios."""


class KernelSplit(Struct, frozen=True):
    """One call of a kernel."""

    operator: str
    duration_us: float
    parts: Mapping[str, float]
    """Those that take any time, in the order of docs/parts.md."""
    target_us: float | None

    @property
    def target_share(self) -> float | None:
        """The target as a share of the duration, where the kernel takes longer."""
        share = (self.target_us or 0) / self.duration_us
        return share if 0 < share < 1 else None

    def distance(self, tr: Translator) -> str:
        if self.target_us is None:
            return tr("chart.parts.no_target")
        target, gap_us = units.duration(self.target_us), self.duration_us - self.target_us
        if gap_us <= 0:
            return tr("chart.parts.at_target", target=target)
        return tr("chart.parts.above_target", target=target, gap=units.duration(gap_us))


def with_parts(kernels: pd.DataFrame) -> Bools:
    """The kernels of which there is something to draw: a busiest unit, or a target."""
    known = ~np.isnan(numbers(kernels, "busiest_part_us")) | (numbers(kernels, "work_us") > 0)
    return known & (numbers(kernels, "duration_us") > 0)


def leading(result: Result, kernels: pd.DataFrame, most: int) -> pd.DataFrame:
    """The kernels of the first findings, and then the costliest."""
    causes = (one for one in result.findings if one.scope == "kernel" and not one.folded_under)
    named = [one.kernels[0] for one in causes if one.gates and one.severity != "info"][:most]
    paths = np.array([profile.path for profile in result.profiles])[owners(kernels)]
    names, inputs = texts(kernels, "name"), texts(kernels, "input_shapes")
    places = np.full(len(kernels), most)
    for place, kernel in reversed(list(enumerate(named))):
        places[(names == kernel.name) & (inputs == kernel.shapes) & (paths == kernel.profile)] = (
            place
        )
    return kernels.iloc[np.lexsort((-numbers(kernels, "total_us"), places))[:most]]


def splits(kernels: pd.DataFrame) -> Iterator[KernelSplit]:
    names = ("duration_us", "work_us", "launch_part_us", "cores_part_us")
    names_on_core = ("busiest_part_us", "overlap_part_us")
    figures = np.nan_to_num([numbers(kernels, name) for name in names + names_on_core]).T.tolist()
    labels = zip(texts(kernels, "operator"), texts(kernels, "busiest_unit"), strict=True)
    for (operator, unit), row in zip(labels, figures, strict=True):
        duration, target, launch, cores, busiest, overlap = row
        on_core = (
            {unit: busiest, "overlap": overlap} if unit else {UNDIVIDED: duration - launch - cores}
        )
        parts = {"launch": launch, "cores": cores} | on_core
        # Rounding leaves a trace of parts that take no time.
        taken = {part: time for part, time in parts.items() if time > 1e-4 * duration}
        yield KernelSplit(operator, duration, taken, target or None)
