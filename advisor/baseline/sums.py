"""Slowdowns that are small one by one, added up over an operator and over a profile.

A sum is judged as one kernel. Its loss is the net change of its kernels, gains included. Its noise
is the larger of two parts: the kernels' own limits, which are independent and so add in quadrature,
and the drift that a whole run shares, which adds up plainly. A sum becomes a row of its own where
it is beyond that noise, at least `medium`, and more severe than its parts.
"""

from collections.abc import Collection, Sequence
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.thresholds import Thresholds
from advisor.model.comparison import RegressionRule, Total
from advisor.model.severity import RANK
from advisor.support.columns import Bools, Floats, Ints, divide, numbers, texts, with_columns
from advisor.support.globs import first_matches

WHOLE_PROFILE: Final = "all kernels"
_LAUNCH: Final = ("slowdown", "detectable", "by_chance", "may_be_waiting")


def add_sums(
    kernels: pd.DataFrame, rule: RegressionRule, limits: Thresholds, waived: Sequence[str]
) -> pd.DataFrame:
    """The kernels' rows, each with its operator's `lost_share`, and then a row for each sum.

    `waived` has globs on the operators whose regressions are accepted.
    """
    reference_us, is_own = numbers(kernels, "reference_us"), ~kernels["may_be_waiting"].to_numpy()
    trusted = kernels["trusted"].to_numpy() & is_own

    by_operator = kernels["operator_id"].to_numpy()

    def rank(lost_us: Floats, **launch: Floats) -> Ints:
        """The severity of each loss, or 0 where there is none."""
        if not (lost_us > 0).any():
            return np.zeros(len(lost_us), dtype=np.int64)
        ranks = rule.ranks(lost_share=_share(lost_us, reference_us), **launch)
        return np.where(lost_us > 0, ranks, 0)

    def rank_of_parts(lost_us: Floats) -> Ints:
        """For each row, the worst severity of its operator's rows, given what the operator lost."""
        own = rank(lost_us, **{name: numbers(kernels, name) for name in _LAUNCH})
        return np.asarray(pd.Series(own).groupby(by_operator).transform("max"))

    def rank_of_sum(sums: pd.DataFrame) -> Ints:
        lost_us, base_us = numbers(sums, "lost_us"), numbers(sums, "base_us")
        noise = divide(numbers(sums, "noise_us"), base_us)
        return rank(lost_us, slowdown=divide(lost_us, base_us), detectable=noise, by_chance=chance)

    def is_reported(sums: pd.DataFrame, of_parts: Ints) -> Bools:
        more_severe = rank_of_sum(sums) > np.maximum(of_parts, RANK["low"])
        return np.asarray(more_severe & (numbers(sums, "base_us") > 0))

    chance = _joint_chance(kernels, trusted)
    sums = pooled(kernels, "operator_id", trusted, limits)
    lost_us = numbers(sums, "claimed_us")
    ranks = rank_of_parts(lost_us)
    reported = is_reported(sums, ranks)
    ranks = np.where(reported, rank_of_sum(sums), ranks)
    operators = _sum_rows(kernels, sums.assign(by_chance=chance), reported, "operator")
    lost_us = np.where(reported, sums["lost_us"], lost_us)

    # An operator that fails by itself, or is waived, must not come back as the whole profile.
    waiver, _ = first_matches(waived, texts(kernels, "subject"), texts(kernels, "name"))
    counted = (ranks < RANK["high"]) & np.isnan(waiver) & ~kernels["makes_inputs"].to_numpy()
    counted &= is_own
    worst = pd.Series(ranks * counted).groupby(kernels["profile"].to_numpy()).transform("max")
    sums = _profile_sums(kernels, trusted, counted, limits)
    profiles = _sum_rows(kernels, sums, is_reported(sums, worst.to_numpy()) & counted, "profile")

    own = kernels.assign(covers="kernel", lost_share=_share(lost_us, reference_us))
    own, *joint = _with_joint_losses(own, ~np.isnan(waiver))
    return pd.concat([own, *joint, *operators, *profiles], ignore_index=True)


def _with_joint_losses(kernels: pd.DataFrame, is_waived: Bools) -> list[pd.DataFrame]:
    """The kernels without their parts of a `joint_loss`, and a row for each such loss."""
    joint = numbers(kernels, "joint_loss") >= 0
    if not (joint & (numbers(kernels, "lost_us") > 0)).any():
        return [kernels]
    groups = kernels.assign(waived=is_waived)[joint].groupby("joint_loss")
    shared = ["profile", "operator", "subject", "comparable", "reference_us", "lost_share"]
    rows = groups[[*shared, "replaced_us", "paired_with"]].first()
    rows = rows.join(groups[["calls", "total_us", "extra_us", "lost_us"]].sum())
    columns = {
        # Waivers on the names of all its kernels hold for the row too.
        "name": groups["name"].first().where(groups["waived"].all(), rows["operator"]),
        "key": rows["operator"] + "|shapes",
        "covers": "operator",
        "status": "regressed",
        "duration_us": rows["total_us"] / rows["calls"],
        "moved_to_ai_cpu": False,
    }
    losses = {name: np.where(joint, 0, kernels[name]) for name in ("extra_us", "lost_us")}
    return [with_columns(kernels, losses), with_columns(rows, columns)[rows["lost_us"] > 0]]


def pooled(kernels: pd.DataFrame, by: str, usable: Bools, limits: Thresholds) -> pd.DataFrame:
    """For each row, the usable rows of its group taken as one kernel.

    The columns are `base_us`, `noise_us`, `lost_us` (0 unless it is beyond the noise) and
    `claimed_us`, which the group's own rows already report as lost.
    """
    calls = np.minimum(numbers(kernels, "calls"), numbers(kernels, "expected_calls"))
    base_us = np.where(usable, numbers(kernels, "base_us") * calls, 0)
    terms = pd.DataFrame(
        {
            "base_us": base_us,
            "net_us": base_us * numbers(kernels, "slowdown"),
            "variance": (base_us * numbers(kernels, "detectable")) ** 2,
            "drift_us": base_us * numbers(kernels, "drift"),
            "extra_us": numbers(kernels, "extra_us"),
            "claimed_us": numbers(kernels, "lost_us"),
        }
    )
    totals = terms.groupby(kernels[by].to_numpy()).transform("sum")
    base_us, net_us = numbers(totals, "base_us"), numbers(totals, "net_us")
    noise_us = np.maximum(joint_noise_us(totals), pooled_slowdown(limits) * base_us)
    return pd.DataFrame(
        {
            "base_us": base_us,
            "noise_us": noise_us,
            "lost_us": np.where(net_us > noise_us, net_us + numbers(totals, "extra_us"), 0),
            "claimed_us": numbers(totals, "claimed_us"),
        }
    )


def _joint_chance(kernels: pd.DataFrame, usable: Bools) -> Floats:
    """For each row, `by_chance` of its operator's usable rows taken as one kernel."""
    base_us, ids = numbers(kernels, "base_total_us") * usable, kernels["operator_id"].to_numpy()
    variance = np.bincount(ids, (base_us * numbers(kernels, "by_chance")) ** 2)
    return divide(np.sqrt(variance), np.bincount(ids, base_us).astype(float))[ids]


def profile_totals(
    kernels: pd.DataFrame, in_doubt: Collection[int], limits: Thresholds
) -> dict[int, Total]:
    """The total of each profile's rows. Those `in_doubt` are not conclusive."""
    base_us = numbers(kernels, "base_total_us")
    terms = pd.DataFrame(
        {
            "base_us": base_us,
            "new_us": numbers(kernels, "total_us"),
            "variance": (base_us * numbers(kernels, "detectable")) ** 2,
            "drift_us": base_us * np.maximum(numbers(kernels, "drift"), pooled_slowdown(limits)),
            "unsteady_us": base_us * (texts(kernels, "status") == "inconclusive"),
        }
    )
    sums = terms.groupby(kernels["profile"].to_numpy()).sum()
    steady = sums["unsteady_us"] <= limits["shared_card_share"] * sums["base_us"]
    figures = sums[["base_us", "new_us"]].assign(noise_us=joint_noise_us(sums)).round(3)
    figures["conclusive"] = steady & ~sums.index.isin(list(in_doubt))
    return {profile: Total(*values) for profile, *values in figures.itertuples(name=None)}


def joint_noise_us(sums: pd.DataFrame) -> Floats:
    """The noise of a sum, from the totals of its kernels' `variance` and `drift_us`."""
    return np.maximum(np.sqrt(numbers(sums, "variance")), numbers(sums, "drift_us"))


def pooled_slowdown(limits: Thresholds) -> float:
    """The smallest slowdown that counts in a sum over kernels."""
    return limits["pooled_factor"] * limits["min_slowdown"]


def _profile_sums(
    kernels: pd.DataFrame, trusted: Bools, counted: Bools, limits: Thresholds
) -> pd.DataFrame:
    """For each row, its profile as one kernel, or the profile's certain losses if those are larger.

    Regressions beyond their own noise are certain, so they add up even to less than the profile's.
    """
    sums = pooled(kernels, "profile", trusted & counted, limits)
    base_us = numbers(kernels, "base_total_us")
    improved = texts(kernels, "status") == "improved"
    gained_us = np.where(improved, base_us - numbers(kernels, "total_us"), 0)
    terms = pd.DataFrame(
        {
            "base_us": np.where(counted, base_us, 0),
            "lost_us": np.where(counted, numbers(kernels, "lost_us") - gained_us, 0),
        }
    )
    certain = terms.groupby(kernels["profile"].to_numpy()).transform("sum")
    larger = numbers(certain, "lost_us") > numbers(sums, "lost_us")
    return pd.DataFrame(
        {
            "base_us": np.where(larger, certain["base_us"], sums["base_us"]),
            "noise_us": np.where(larger, 0, sums["noise_us"]),
            "lost_us": np.where(larger, certain["lost_us"], sums["lost_us"]),
            "claimed_us": 0.0,
        }
    )


def _share(lost_us: Floats, reference_us: Floats) -> Floats:
    """A loss as a share of the compute time, rounded so that exactly a threshold reaches it."""
    return np.nan_to_num(divide(lost_us, reference_us)).round(9)


def _sum_rows(
    kernels: pd.DataFrame, sums: pd.DataFrame, reported: Bools, covers: str
) -> list[pd.DataFrame]:
    """The table with a row for each reported operator or profile, if there is any."""
    if not reported.any():
        return []
    is_profile = covers == "profile"
    first = kernels["profile" if is_profile else "operator_id"][reported].drop_duplicates()
    at = first.sort_values().index
    rows, sums = kernels.loc[at, ["profile", "comparable", "reference_us"]], sums.loc[at]
    base_us, lost_us = numbers(sums, "base_us"), numbers(sums, "lost_us")
    subject = WHOLE_PROFILE if is_profile else kernels["operator"][at]
    names = ["subject", "name"] if is_profile else ["subject", "name", "operator"]
    columns = {
        **dict.fromkeys(names, subject),
        **dict.fromkeys(["calls", "base_calls", "expected_calls"], 1.0),
        **dict.fromkeys(["base_us", "base_total_us"], base_us),
        **dict.fromkeys(["duration_us", "total_us"], base_us + lost_us),
        "key": subject + "|sum",
        "covers": covers,
        "status": "regressed",
        "slowdown": lost_us / base_us,
        "detectable": numbers(sums, "noise_us") / base_us,
        "by_chance": numbers(sums, "by_chance"),
        "extra_us": 0.0,
        "moved_to_ai_cpu": False,
        "lost_us": lost_us - numbers(sums, "claimed_us"),
        "lost_share": _share(lost_us, numbers(rows, "reference_us")),
    }
    return [with_columns(rows, columns)]
