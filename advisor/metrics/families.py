"""The `family` table: the classes of kernels, in families.yaml, that are judged together."""

import numpy as np
import pandas as pd

from advisor.catalog.families import family_definitions, steady_us
from advisor.catalog.metrics import scope_kinds
from advisor.catalog.thresholds import Thresholds
from advisor.expr import Columns, Expression
from advisor.support.columns import (
    Bools,
    Floats,
    Ints,
    Texts,
    coded,
    divide,
    numbers,
    owners,
    texts,
)


def family_table(kernels: pd.DataFrame, limits: Thresholds) -> pd.DataFrame:
    """One row for each family of each profile, also where it is empty, so that rules can pass."""
    columns = Columns(kernels, scope_kinds("kernel"), limits)

    def holds(expression: Expression) -> Bools:
        return np.asarray(expression.numbers(columns, len(kernels)) == 1)

    families, matrix, half = family_definitions()
    profile_of, profiles = pd.factorize(owners(kernels))
    # The table has each family's profiles in turn. A kernel counts towards one row of each family.
    family_of, member = _membership(columns, len(kernels))
    row_of, rows = family_of * len(profiles) + profile_of[member], len(families) * len(profiles)
    sums = _figures(kernels).take(member).groupby(row_of).sum().reindex(range(rows), fill_value=0)
    names, calls = np.repeat(list(families), len(profiles)), numbers(sums, "calls")
    shared = {"profile": profiles, **_profile_metrics(kernels, holds(matrix), holds(half))}
    return pd.DataFrame(
        {
            **dict.fromkeys(("family", "subject", "name", "key"), names),
            **{name: numbers(sums, name) for name in sums.columns if name != "idle_us"},
            "duration_us": divide(numbers(sums, "total_us"), calls),
            "idle_before_us": divide(numbers(sums, "idle_us"), calls),
            "largest_operator": _largest_operators(kernels, member, row_of, rows),
            **{name: np.tile(values, len(families)) for name, values in shared.items()},
        }
    )


def family_members(kernels: pd.DataFrame, limits: Thresholds) -> pd.DataFrame:
    """A row for each kernel of each family: its `profile`, its `key` and that `family`."""
    family_of, member = _membership(Columns(kernels, scope_kinds("kernel"), limits), len(kernels))
    return pd.DataFrame(
        {
            "profile": owners(kernels)[member],
            "key": texts(kernels, "key")[member],
            "family": np.array(list(family_definitions()[0]), dtype=object)[family_of],
        }
    )


def _membership(columns: Columns, kernels: int) -> tuple[Ints, ...]:
    """The family and the kernel of each pair that belongs together."""
    conditions = family_definitions()[0].values()
    return np.nonzero([condition.numbers(columns, kernels) == 1 for condition in conditions])


def _figures(kernels: pd.DataFrame) -> pd.DataFrame:
    """What each kernel adds to its families."""
    calls, share = numbers(kernels, "calls"), numbers(kernels, "share")
    recurring = np.where(numbers(kernels, "one_off") == 1, 0, share)
    return pd.DataFrame(
        {
            "calls": calls,
            "total_us": steady_us(kernels),
            "share": share,
            "recurring_share": recurring,
            "round_trip_share": np.where(_is_undone_cast(kernels), recurring, 0),
            "idle_us": calls * numbers(kernels, "idle_before_us"),
        }
    )


def _largest_operators(kernels: pd.DataFrame, member: Ints, row_of: Ints, rows: int) -> Texts:
    """For each row of the table, the operator with the most time among its member kernels."""
    codes, names = coded(kernels, "operator")
    times = pd.Series(steady_us(kernels)[member]).groupby([row_of, codes[member]], sort=False).sum()
    # Each row's longest comes last, and so stays.
    largest = dict(times.sort_values(kind="stable").index.tolist())
    return np.array(
        [names[largest[row]] if row in largest else None for row in range(rows)], object
    )


def _profile_metrics(kernels: pd.DataFrame, is_matrix: Bools, is_half: Bools) -> dict[str, Floats]:
    """The metrics that are the same for all families, with one value for each profile."""
    time, typed = steady_us(kernels) * is_matrix, coded(kernels, "input_dtypes")[0] >= 0
    parts = pd.DataFrame({"all": time, "typed": time * typed, "half": time * is_half})
    sums = parts.groupby(owners(kernels)).sum()
    half_share = divide(numbers(sums, "half"), numbers(sums, "typed"))
    first = ~kernels["profile"].duplicated().to_numpy()
    return {
        **{n: numbers(kernels, n)[first] for n in ("steps", "profile_operators")},
        # Only the kernels that make inputs have a larger one.
        "reference_us": kernels["reference_us"].groupby(owners(kernels)).min().to_numpy(),
        "half_matmul_share": np.where(numbers(sums, "all") > 0, half_share, 0),
    }


def _is_undone_cast(kernels: pd.DataFrame) -> Bools:
    """Whether a kernel is a cast, and its profile casts the same shape back as well."""
    undone = np.asarray(texts(kernels, "family") == "cast")
    if undone.any():
        names = ("input_shapes", "input_dtypes", "output_dtypes")
        shape, source, target = (texts(kernels, name)[undone] for name in names)
        profile = owners(kernels)[undone]
        casts = set(zip(profile, shape, source, target, strict=True))
        reverses = zip(profile, shape, target, source, strict=True)
        undone[undone] = np.array([one in casts for one in reverses]) & (source != target)
    return undone
