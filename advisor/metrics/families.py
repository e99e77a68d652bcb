"""The `family` table: the classes of kernels, in families.yaml, that are judged together."""

from functools import cache

import numpy as np
import pandas as pd

from advisor.catalog.metrics import compile_over, scope_kinds
from advisor.catalog.thresholds import Thresholds
from advisor.expr import Columns, Expression
from advisor.support.columns import Bools, Floats, coded, divide, numbers, owners, texts
from advisor.support.resources import DATA, load_builtin


def family_table(kernels: pd.DataFrame, limits: Thresholds) -> pd.DataFrame:
    """One row for each family of each profile, also where it is empty, so that rules can pass."""
    columns = Columns(kernels, scope_kinds("kernel"), limits)

    def holds(expression: Expression) -> Bools:
        return np.asarray(expression.numbers(columns, len(kernels)) == 1)

    families, matrix, half = _definitions()
    figures = _figures(kernels)
    members = {name: np.flatnonzero(holds(one)) for name, one in families.items()}
    rows = figures.take(np.concatenate(list(members.values())))
    rows = rows.assign(family=np.repeat(range(len(members)), list(map(len, members.values()))))

    # A family is its number until the end, since numbers are grouped faster than names.
    profiles = _whole_profiles(kernels, figures, holds(matrix), holds(half))
    every = pd.MultiIndex.from_product(
        [range(len(members)), profiles.index], names=["family", "profile"]
    )
    by_operator = rows.groupby(["family", "profile", "operator"], sort=False).sum()
    sums = by_operator.groupby(["family", "profile"]).sum().reindex(every, fill_value=0)
    costliest = by_operator["total_us"].sort_values(kind="stable").reset_index("operator")
    largest = costliest["operator"].groupby(["family", "profile"]).last().reindex(every)

    calls, profile = numbers(sums, "calls"), every.get_level_values("profile")
    names = np.array(list(members), dtype=object)[every.get_level_values("family")]
    operators = np.array([*coded(kernels, "operator")[1], None], dtype=object)
    return pd.DataFrame(
        {
            "profile": profile,
            **dict.fromkeys(("family", "subject", "name", "key"), names),
            **{name: numbers(sums, name) for name in sums.columns.drop("idle_us")},
            "duration_us": divide(numbers(sums, "total_us"), calls),
            "idle_before_us": divide(numbers(sums, "idle_us"), calls),
            "largest_operator": operators[largest.fillna(-1).to_numpy(int)],
            **{name: profiles[name].loc[profile].to_numpy() for name in profiles.columns},
        }
    )


def steady_us(kernels: pd.DataFrame) -> Floats:
    """Each kernel's total time without its warm-up."""
    return numbers(kernels, "total_us") - np.nan_to_num(numbers(kernels, "warmup_us"))


@cache
def _definitions() -> tuple[dict[str, Expression], Expression, Expression]:
    """The condition of each family, and those for matrix work and for a narrow data type."""
    data = load_builtin(DATA / "families.yaml")

    def condition(source: str) -> Expression:
        return compile_over("kernel", source, "flag")

    families = {name: condition(source) for name, source in data["families"].items()}
    return families, condition(data["matrix"]), condition(data["half"])


def _figures(kernels: pd.DataFrame) -> pd.DataFrame:
    """What each kernel adds to its families. An operator is given by its code."""
    calls, share = numbers(kernels, "calls"), numbers(kernels, "share")
    recurring = np.where(numbers(kernels, "one_off") == 1, 0, share)
    return pd.DataFrame(
        {
            "profile": owners(kernels),
            "operator": coded(kernels, "operator")[0],
            "calls": calls,
            "total_us": steady_us(kernels),
            "share": share,
            "recurring_share": recurring,
            "round_trip_share": np.where(_is_undone_cast(kernels), recurring, 0),
            "idle_us": calls * numbers(kernels, "idle_before_us"),
        }
    )


def _whole_profiles(
    kernels: pd.DataFrame, figures: pd.DataFrame, is_matrix: Bools, is_half: Bools
) -> pd.DataFrame:
    """By profile, the metrics that are the same for all of its families."""
    time = numbers(figures, "total_us") * is_matrix
    typed = pd.notna(texts(kernels, "input_dtypes"))
    parts = pd.DataFrame({"all": time, "typed": time * typed, "half": time * is_half})
    sums = parts.groupby(owners(kernels)).sum()
    half_share = divide(numbers(sums, "half"), numbers(sums, "typed"))
    shared = kernels[["reference_us", "steps", "profile_operators"]].groupby(owners(kernels))
    return shared.first().assign(half_matmul_share=np.where(sums["all"] > 0, half_share, 0))


def _is_undone_cast(kernels: pd.DataFrame) -> Bools:
    """Whether a kernel is a cast, and its profile casts the same shape back as well."""
    undone = np.asarray(kernels["family"] == "cast").copy()
    if undone.any():
        names = ("input_shapes", "input_dtypes", "output_dtypes")
        shape, source, target = (texts(kernels, name)[undone] for name in names)
        profile = owners(kernels)[undone]
        casts = set(zip(profile, shape, source, target, strict=True))
        reverses = zip(profile, shape, target, source, strict=True)
        undone[undone] = np.array([one in casts for one in reverses]) & (source != target)
    return undone
