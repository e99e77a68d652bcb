"""What pipes are called, and the pipes of a profile that has one kernel."""

from collections.abc import Iterator
from math import isnan

import pandas as pd
from msgspec import Struct

from advisor.catalog.metrics import PIPES
from advisor.model.result import Result
from advisor.report.view.words import Translator
from advisor.support import units
from advisor.support.columns import numbers, texts


class Pipe(Struct, frozen=True):
    name: str
    side: str | None
    """`aic` or `aiv`, in a kernel that runs on both."""
    metric: str
    ratio: float
    limiting: bool


def pipe_name(pipe: str | None) -> str | None:
    return pipe and PIPES.get(pipe, pipe)


def pipes_of(kernel: pd.DataFrame) -> Iterator[Pipe]:
    working, limiting = texts(kernel, "working_side")[0], texts(kernel, "limiting_pipe")[0]
    for side in ("aic", "aiv") if numbers(kernel, "mixed")[0] == 1 else (None,):
        for pipe, name in PIPES.items():
            metric = f"{side}_{pipe}_ratio" if side else f"{pipe}_ratio"
            ratio = numbers(kernel, metric)[0]
            if not isnan(ratio):
                yield Pipe(name, side, metric, ratio, pipe == limiting and side in (None, working))


def pipe_lines(result: Result, tr: Translator) -> list[tuple[str, list[str]]]:
    """A label and the busy pipes, busiest first, for each side that ran."""
    kernels = result.workload.kernels
    pipes = list(pipes_of(kernels)) if len(kernels) == 1 else []
    by_side: dict[str | None, list[str]] = {}
    for pipe in sorted(pipes, key=lambda pipe: (pipe.side or "", -pipe.ratio)):
        if pipe.ratio > 0:
            by_side.setdefault(pipe.side, []).append(f"{pipe.name} {units.percent(pipe.ratio)}")
    return [(tr(f"pipes.{side or 'all'}"), busy) for side, busy in by_side.items()]
