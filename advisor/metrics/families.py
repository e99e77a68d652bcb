"""The family table: classes of kernels that are judged together."""

from functools import cache

import numpy as np
import pandas as pd

from advisor.catalog.metrics import compile_over, scope_kinds
from advisor.catalog.thresholds import Thresholds
from advisor.expr import Columns, Expression
from advisor.support.columns import (
    Bools,
    Floats,
    coded,
    divide,
    group_ids,
    group_sums,
    numbers,
    owners,
    texts,
)
from advisor.support.resources import DATA, load_builtin


@cache
def _definitions() -> tuple[dict[str, Expression], Expression, Expression]:
    data = load_builtin(DATA / "families.yaml")

    def compile_(source: str) -> Expression:
        return compile_over("kernel", source, "flag")

    families = {name: compile_(source) for name, source in data["families"].items()}
    return families, compile_(data["matrix"]), compile_(data["half"])


def family_table(kernels: pd.DataFrame, profiles: int, limits: Thresholds) -> pd.DataFrame:
    """One row for each family of each profile, also where it is empty, so that rules can pass."""
    columns = Columns(kernels, scope_kinds("kernel"), limits)
    profile = owners(kernels)
    calls, share = numbers(kernels, "calls"), numbers(kernels, "share")
    steady = numbers(kernels, "total_us") - np.nan_to_num(numbers(kernels, "warmup_us"))
    present = np.unique(profile)
    first = np.searchsorted(profile, present)

    def holds(expression: Expression) -> Bools:
        return np.asarray(expression.numbers(columns, len(kernels)) == 1)

    def total(values: Floats, members: Bools) -> Floats:
        return group_sums(profile[members], values[members], profiles)[present]

    families, matrix, half = _definitions()
    every = {name: numbers(kernels, name)[first] for name in ("reference_us", "steps")}
    every["profile_operators"] = numbers(kernels, "profile_operators")[first]
    on_cube = holds(matrix)
    typed = total(steady, on_cube & (coded(kernels, "input_dtypes")[0] >= 0))
    every["half_matmul_share"] = np.where(
        total(steady, on_cube) > 0, divide(total(steady, on_cube & holds(half)), typed), 0
    )
    recurs = numbers(kernels, "one_off") != 1
    idle, undone = calls * numbers(kernels, "idle_before_us"), _undone_casts(kernels)
    parts: dict[str, list[np.ndarray]] = {}
    for name, definition in families.items():
        members = holds(definition)
        count, time = total(calls, members), total(steady, members)
        part = {
            "profile": present,
            **{
                label: np.full(len(present), name) for label in ("family", "subject", "name", "key")
            },
            "calls": count,
            "total_us": time,
            "duration_us": divide(time, count),
            "share": total(share, members),
            "recurring_share": total(share, members & recurs),
            "round_trip_share": total(share, members & recurs & undone),
            "idle_before_us": divide(total(idle, members), count),
            "largest_operator": _largest(kernels, members, steady, profiles)[present],
        }
        for column, values in (part | every).items():
            parts.setdefault(column, []).append(values)
    return pd.DataFrame({column: np.concatenate(values) for column, values in parts.items()})


def _largest(kernels: pd.DataFrame, members: Bools, time: Floats, profiles: int) -> np.ndarray:
    rows = np.flatnonzero(members)
    profile = owners(kernels)[rows]
    codes, names = coded(kernels, "operator")
    ids = group_ids(profile, codes[rows])
    order = np.argsort(group_sums(ids, time[rows])[ids], kind="stable")
    largest = np.full(profiles, -1)
    largest[profile[order]] = codes[rows][order]
    return np.take(np.array([*names, None], dtype=object), largest)


def _undone_casts(kernels: pd.DataFrame) -> Bools:
    rows = np.flatnonzero(texts(kernels, "family") == "cast")
    casts = kernels.take(rows)
    source, target = texts(casts, "input_dtypes"), texts(casts, "output_dtypes")
    place = group_ids(owners(casts), coded(casts, "input_shapes")[0])
    ids = group_ids(np.tile(place, 2), np.append(source, target), np.append(target, source))
    undone = np.zeros(len(kernels), dtype=bool)
    undone[rows] = np.isin(ids[len(rows) :], ids[: len(rows)]) & (source != target)
    return undone
