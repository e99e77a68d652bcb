"""Slowdowns that are small one by one, added up over an operator and over a profile."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.tolerances import Tolerances
from advisor.model.severity import RANK
from advisor.support.columns import (
    Bools,
    Floats,
    Ints,
    divide,
    group_ids,
    group_sums,
    is_about,
    numbers,
    texts,
    with_columns,
)

WHOLE_PROFILE: Final = "all kernels"


def add_sums(kernels: pd.DataFrame, limits: Tolerances, accepted: Sequence[str]) -> pd.DataFrame:
    """Gives each row its operator's loss, and adds a row for each sum graver than its parts."""
    pair = kernels["profile"].to_numpy()
    operator = group_ids(pair, texts(kernels, "operator"))
    reference = numbers(kernels, "reference_us")
    usable = kernels["trusted"].to_numpy()

    lost = group_sums(operator, numbers(kernels, "lost_us"))[operator]
    sums = pool(kernels, operator, usable, limits)
    graver = _graver(sums, _rank(lost, reference, limits), reference, limits)
    # The kernels' own rows already claim their part of it.
    operators = _rows(kernels, sums, operator, graver, "operator", claimed=lost)
    lost = np.where(graver, sums["lost_us"], lost)

    # An operator that fails by itself, or is waived, must not come back as the whole profile.
    rank = _rank(lost, reference, limits)
    rest = rank < RANK["high"]
    for glob in accepted:
        rest &= ~is_about(kernels, glob)
    worst = np.zeros(pair.max(initial=0) + 1, dtype=np.int64)
    np.maximum.at(worst, pair[rest], rank[rest])
    sums = _with_certain_losses(kernels, pool(kernels, pair, usable & rest, limits), rest, pair)
    graver = _graver(sums, worst[pair], reference, limits)
    profiles = _rows(kernels, sums, pair, graver, "profile", claimed=np.zeros(len(pair)))

    own = with_columns(kernels, {"covers": "kernel", "lost_share": _share(lost, reference)})
    return pd.concat(
        [own, *(rows for rows in (operators, profiles) if len(rows))], ignore_index=True
    )


def pool(
    kernels: pd.DataFrame, groups: Ints, usable: Bools, limits: Tolerances
) -> dict[str, Floats]:
    """For each row, its group taken as one kernel. `lost_us` is 0 unless it is beyond noise."""

    def total(values: Floats) -> Floats:
        return group_sums(groups, np.where(usable, values, 0))[groups]

    calls = np.minimum(numbers(kernels, "calls"), numbers(kernels, "expected_calls"))
    before = numbers(kernels, "base_us") * calls
    base_us = total(before)
    net = total(before * numbers(kernels, "slowdown"))
    # The kernels' own noise averages out; what they share does not.
    own = np.sqrt(total((before * numbers(kernels, "detectable")) ** 2))
    shared = np.maximum(total(before * numbers(kernels, "drift")), limits.pooled_slowdown * base_us)
    limit = np.maximum(own, shared)
    extra = group_sums(groups, numbers(kernels, "extra_us"))[groups]
    return {"base_us": base_us, "limit_us": limit, "lost_us": np.where(net > limit, net + extra, 0)}


def _with_certain_losses(
    kernels: pd.DataFrame, sums: dict[str, Floats], rest: Bools, pair: Ints
) -> dict[str, Floats]:
    """Regressions beyond their own noise add up, even to less than the profile's noise."""

    def total(values: Floats) -> Floats:
        return group_sums(pair, np.where(rest, values, 0))[pair]

    lost = numbers(kernels, "lost_us")
    before, after = numbers(kernels, "base_total_us"), numbers(kernels, "total_us")
    gained = np.where(texts(kernels, "status") == "improved", before - after, 0)
    certain = total(lost - gained)
    larger = certain > sums["lost_us"]
    return {
        "base_us": np.where(larger, total(before), sums["base_us"]),
        "limit_us": np.where(larger, 0, sums["limit_us"]),
        "lost_us": np.where(larger, certain, sums["lost_us"]),
    }


def _share(lost_us: Floats, reference_us: Floats) -> Floats:
    # Rounded, so that a loss of exactly a threshold is not lost to binary arithmetic.
    return np.nan_to_num(divide(lost_us, reference_us)).round(9)


def _rank(lost_us: Floats, reference_us: Floats, limits: Tolerances) -> Ints:
    return np.where(lost_us > 0, limits.rank(_share(lost_us, reference_us)), 0)


def _graver(sums: dict[str, Floats], parts: Ints, reference: Floats, limits: Tolerances) -> Bools:
    """A sum is reported from medium up: below that it would only repeat the noise."""
    rank = _rank(sums["lost_us"], reference, limits)
    return np.asarray((rank > np.maximum(parts, RANK["low"])) & (sums["base_us"] > 0))


def _rows(
    kernels: pd.DataFrame,
    sums: dict[str, Floats],
    groups: Ints,
    chosen: Bools,
    covers: str,
    claimed: Floats,
) -> pd.DataFrame:
    first = np.flatnonzero(chosen)[np.unique(groups[chosen], return_index=True)[1]]
    base_us, lost_us = sums["base_us"][first], sums["lost_us"][first]
    rows = kernels.iloc[first][["profile", "operator", "comparable", "reference_us"]]
    if covers == "profile":
        rows = rows.drop(columns="operator")
    subject = WHOLE_PROFILE if covers == "profile" else rows["operator"]
    columns = {
        **dict.fromkeys(("subject", "name"), subject),
        **dict.fromkeys(("calls", "base_calls", "expected_calls"), 1.0),
        **dict.fromkeys(("base_us", "base_total_us"), base_us),
        **dict.fromkeys(("duration_us", "total_us"), base_us + lost_us),
        "key": subject + "|sum",
        "covers": covers,
        "status": "regressed",
        "slowdown": lost_us / base_us,
        "detectable": sums["limit_us"][first] / base_us,
        "extra_us": 0.0,
        "moved_to_ai_cpu": False,
        "lost_us": lost_us - claimed[first],
        "lost_share": _share(lost_us, numbers(rows, "reference_us")),
    }
    return with_columns(rows, columns)
