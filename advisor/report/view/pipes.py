"""What pipes are called, how busy those of a kernel are, and which set its pace."""

from collections.abc import Iterator, Mapping
from math import isnan
from typing import Final

import pandas as pd
from msgspec import Struct

from advisor.catalog.metrics import PIPES
from advisor.model.result import Result
from advisor.report.view.words import Translator
from advisor.support import units
from advisor.support.columns import numbers, texts

_OF_UNIT: Final = {"cube": "mac", "vector": "vec", "scalar": "scalar"}
_TRANSFERS: Final = ("mte2", "mte3", "mte1", "fixpipe")


class Pipe(Struct, frozen=True):
    name: str
    side: str | None
    """`aic` or `aiv`, in a kernel that runs on both."""
    metric: str
    ratio: float
    limiting: bool


def pipe_name(pipe: str | None) -> str | None:
    return pipe and PIPES.get(pipe, pipe)


def working_ratios(kernels: pd.DataFrame) -> list[dict[str, float]]:
    """For each kernel, the ratios that its parts rest on. Scalar's leaves out its waiting."""
    names = {pipe: f"{pipe}_ratio" for pipe in PIPES} | {"scalar": "issue_ratio"}
    columns = [numbers(kernels, name).tolist() for name in names.values()]
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def setting_pace(unit: str | None, ratios: Mapping[str, float]) -> list[str]:
    """The pipes of a kernel's `busiest_unit`, which its findings name.

    Transfers that take turns may lead only together.
    """
    if unit != "transfer":
        return [_OF_UNIT[unit]] if unit else []
    busy = {pipe: ratio for pipe, ratio in ratios.items() if ratio > 0}
    rival = max(busy.get(pipe, 0) for pipe in _OF_UNIT.values())
    leaders: list[str] = []
    together = 0.0
    for pipe in sorted((one for one in _TRANSFERS if one in busy), key=lambda one: -busy[one]):
        leaders.append(pipe)
        together += busy[pipe]
        if together >= rival:
            break
    return leaders


def pipes_of(kernel: pd.DataFrame) -> Iterator[Pipe]:
    """The measured ratios of the one kernel in this table."""
    (ratios,) = working_ratios(kernel)
    leaders = setting_pace(texts(kernel, "busiest_unit")[0], ratios)
    for side in ("aic", "aiv") if numbers(kernel, "mixed")[0] == 1 else (None,):
        for pipe, name in PIPES.items():
            metric = f"{side}_{pipe}_ratio" if side else f"{pipe}_ratio"
            ratio = numbers(kernel, metric)[0]
            if not isnan(ratio):
                is_its_side = side is None or ratio == ratios[pipe]
                yield Pipe(name, side, metric, ratio, pipe in leaders and is_its_side)


def pipe_lines(result: Result, tr: Translator) -> list[tuple[str, list[str]]]:
    """A label and the busy pipes, busiest first, for each side that ran."""
    kernels = result.workload.kernels
    pipes = list(pipes_of(kernels)) if len(kernels) == 1 else []
    by_side: dict[str | None, list[str]] = {}
    for pipe in sorted(pipes, key=lambda pipe: (pipe.side or "", -pipe.ratio)):
        if pipe.ratio > 0:
            by_side.setdefault(pipe.side, []).append(f"{pipe.name} {units.percent(pipe.ratio)}")
    return [(tr(f"pipes.{side or 'all'}"), busy) for side, busy in by_side.items()]
