"""The cores that ran one kernel, and which of them are slow or idle."""

from collections.abc import Iterator, Sequence
from typing import Final, Literal

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.thresholds import thresholds
from advisor.model.result import Result
from advisor.report.view.words import Translator, elide
from advisor.support import units
from advisor.support.columns import Bools, numbers, owners, texts

SLOW: Final = 1.3
"""Times the mean, from which a core is slow. `core-imbalance` has the same default."""
_MOST_NAMES: Final = 4
_COUNTS: Final = ("cores_available", "working_blocks")

Pace = Literal["slow", "idle", "usual", "other_side"]


class Core(Struct, frozen=True):
    name: str
    time_us: float
    pace: Pace


class Cores(Struct, frozen=True):
    subject: str
    rows: Sequence[Core]
    """Those of the Cube side first."""
    mean_us: float
    """Of the working side."""
    unused: int
    """The chip's cores of that side that got no block, of `available`."""
    available: int
    are_blocks: bool
    """Blocks outnumber the cores, so long and short ones even out."""

    @property
    def judged(self) -> list[Core]:
        return [core for core in self.rows if core.pace != "other_side"]

    def remarks(self, tr: Translator) -> str:
        """Sentences that name the slow and the idle cores, and count those without a block."""
        sentences = []
        for pace, sign in (("slow", -1), ("idle", 1)):
            own = sorted((c for c in self.rows if c.pace == pace), key=lambda c: sign * c.time_us)
            names = [tr.aside(elide(c.name, 40), units.duration(c.time_us)) for c in own]
            if names:
                sentences.append(tr(f"chart.cores.named.{pace}", names=tr.join(names, _MOST_NAMES)))
        if self.unused:
            sentences.append(tr.count("chart.cores.unused", self.unused, total=self.available))
        return tr.sentences(*sentences)


def cores_of(result: Result, kernel: pd.DataFrame) -> Cores | None:
    """The cores of the one kernel in this table, where the capture times each."""
    cores = result.workload.cores
    own = (owners(cores) == owners(kernel)[0]) & (numbers(cores, "core_time_us") >= 0)
    own &= texts(cores, "kernel_key") == texts(kernel, "key")[0]
    if not own.any():
        return None
    rows = cores[own]
    judged = texts(rows, "working_side") == texts(kernel, "working_side")[0]
    available, blocks = (int(np.nan_to_num(numbers(kernel, name)[0])) for name in _COUNTS)
    return _paced(result, rows, judged, available, blocks)


def sampled_cores(result: Result) -> Iterator[Cores]:
    """The cores of each sample-based capture, which belong to no kernel."""
    cores = result.workload.cores
    timed = cores[pd.isna(texts(cores, "kernel_key")) & (numbers(cores, "core_time_us") >= 0)]
    for profile in np.unique(owners(timed)):
        rows = timed[owners(timed) == profile]
        sides = texts(rows, "working_side")
        yield _paced(result, rows, sides == sides[numbers(rows, "core_time_us").argmax()])


def simulated_cores(result: Result) -> Iterator[Cores]:
    """The cores of each simulated kernel, the longest kernel first."""
    cores = result.workload.cores
    simulated = cores[numbers(cores, "has_work") >= 0]
    if simulated.empty:
        return
    timed = simulated.assign(core_time_us=numbers(simulated, "duration_us"))
    kernels = [rows for _, rows in timed.groupby(["profile", "kernel_key"], observed=True)]
    for rows in sorted(kernels, key=lambda rows: -rows["core_time_us"].max()):
        on_cube = np.array(["cube" in name for name in texts(rows, "name")])
        yield _paced(result, rows, on_cube == on_cube[numbers(rows, "core_time_us").argmax()])


def _paced(
    result: Result, rows: pd.DataFrame, judged: Bools, available: int = 0, blocks: int = 0
) -> Cores:
    """The rows that are `judged`, held against each other. A count of 0 is unknown."""
    times = numbers(rows, "core_time_us")
    judged = judged if judged.any() else ~judged
    mean_us, slowest_us = float(times[judged].mean()), times[judged].max()
    idle_us = thresholds(result.settings)["idle_core_share"] * slowest_us
    launched = max(blocks, int(judged.sum()))
    queued = 0 < available < launched
    paces = np.select(
        [~judged, np.full(len(rows), queued), times > SLOW * mean_us, times < idle_us],
        ["other_side", "usual", "slow", "idle"],
        "usual",
    ).tolist()
    order = np.argsort(texts(rows, "working_side") == "aiv", kind="stable")
    names = texts(rows, "name")
    listed = [Core(names[at], float(times[at]), paces[at]) for at in order]
    return Cores(
        texts(rows, "subject")[0], listed, mean_us, max(available - launched, 0), available, queued
    )
