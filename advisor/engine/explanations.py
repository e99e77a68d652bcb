"""--explain: why each rule did or did not fire on the costliest kernels of an operator."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from advisor.catalog.metrics import scope_kinds
from advisor.engine.evaluation import Engine
from advisor.engine.evidence import Narrator
from advisor.expr import as_cells
from advisor.model.rule import KernelExplanation
from advisor.model.workload import Workload
from advisor.support.columns import matches_glob, numbers, texts
from advisor.support.errors import InputError
from advisor.support.text import did_you_mean

MAX_EXPLAINED_KERNELS: Final = 5


def explain_kernels(
    workload: Workload, engine: Engine, narrator: Narrator, glob: str | None
) -> Iterator[KernelExplanation]:
    if glob is None:
        return
    kernels = workload.kernels
    operators, names = texts(kernels, "operator"), texts(kernels, "name")
    asked = matches_glob(kernels, "operator", glob) | matches_glob(kernels, "name", glob)
    costliest_first = np.argsort(-numbers(kernels, "total_us"), kind="stable")
    rows = costliest_first[asked[costliest_first]].tolist()
    if not rows:
        cause = f"matches no operator{did_you_mean(glob, set(operators))}"
        raise InputError(f"--explain {glob}", cause, "`advisor metrics` lists them.")
    sheet = engine.sheets["kernel"]
    for row in rows[:MAX_EXPLAINED_KERNELS]:
        cells = {
            name: as_cells(sheet.columns(name), np.array([row]), kind)[0]
            for name, kind in scope_kinds("kernel").items()
        }
        yield KernelExplanation(
            operator=operators[row],
            name=names[row],
            profile=workload.profiles[sheet.profile[row]].path,
            metrics={name: cell for name, cell in cells.items() if cell is not None},
            rules=narrator.traces(row),
        )
