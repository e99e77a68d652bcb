"""What a reader must know before trusting a comparison."""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np
import pandas as pd

from advisor.baseline.renames import pairing_notes
from advisor.baseline.sums import pooled
from advisor.catalog.thresholds import Thresholds
from advisor.model.comparison import REGRESSION, RegressionRule
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.severity import RANK, SEVERITIES, Severity
from advisor.model.workload import Profile
from advisor.support.columns import Bools, Floats, divide, numbers, texts
from advisor.support.units import number, percent

_NAMED: Final = 3


def length_notes(
    factor: Floats, steps: tuple[Floats, Floats], profiles: Sequence[Profile]
) -> Iterator[Note]:
    """A note where the captures differ in length. One is enough: a job's ranks are alike."""
    for index in np.flatnonzero(factor != 1)[:1]:
        base, new = steps[0][index], steps[1][index]
        path = profiles[index].path
        if base > 0 and new > 0:
            yield Note("baseline-other-steps", {"base": int(base), "new": int(new)}, None, path)
        else:
            yield Note("baseline-other-length", {"factor": number(factor[index])}, None, path)


def kernel_notes(
    kernels: pd.DataFrame, settings: Settings, rule: RegressionRule, limits: Thresholds, cases: int
) -> list[Note]:
    """The notes that follow from the changes of the kernels, which have `profile_noise`."""
    rows = _where(kernels, kernels["comparable"].to_numpy())
    if rows.empty:
        return list(pairing_notes(kernels))
    return [
        *_scatter(rows, settings, rule),
        *_reshaped(_where(rows, ~rows["aside"].to_numpy()), rule, limits),
        *_chance(rows, cases),
        *pairing_notes(rows),
        *_variable_work(rows),
        *_sensitivity(rows),
    ]


def _where(rows: pd.DataFrame, chosen: Bools) -> pd.DataFrame:
    return rows if chosen.all() else rows[chosen]


def _scatter(rows: pd.DataFrame, settings: Settings, rule: RegressionRule) -> Iterator[Note]:
    """A note on the unsteady kernels, with the severity of the regression they could hide."""
    inconclusive, regressed = (texts(rows, "status") == it for it in ("inconclusive", "regressed"))
    if not (inconclusive | regressed).any():
        return
    base_us, reference_us = numbers(rows, "base_total_us"), numbers(rows, "reference_us")
    lost_by_row = np.nan_to_num(divide(numbers(rows, "lost_us"), reference_us))
    # A slowdown that is severe whatever its share must not be excused by scatter.
    if_steady = rule.ranks(
        lost_share=0,
        slowdown=numbers(rows, "suspected"),
        detectable=numbers(rows, "usual"),
        by_chance=numbers(rows, "by_chance"),
    )
    # Nor by a milder regression of the same kernel.
    launch = {name: numbers(rows, name) for name in ("slowdown", "detectable", "by_chance")}
    graded = rule.ranks(lost_share=lost_by_row, **launch)
    understated = regressed & (graded < RANK["high"])
    understated &= (if_steady > graded) | (numbers(rows, "behind_median") > 0)
    unsteady = inconclusive | understated
    if not unsteady.any():
        return
    unseen = np.maximum(numbers(rows, "suspected") - numbers(rows, "slowdown"), 0)
    could_hide = np.where(inconclusive, numbers(rows, "could_hide"), unseen)
    worst_case_us = np.where(unsteady, base_us * could_hide, 0)
    looks_slower = inconclusive & (numbers(rows, "slowdown") > numbers(rows, "usual"))
    seen_us = base_us * numbers(rows, "slowdown") * looks_slower
    # It is unlikely that every operator hides its worst, but what looks slower counts in full.
    totals = pd.concat(
        pd.DataFrame({"hidden": divide(time_us, reference_us), "lost": lost_by_row})
        .groupby(rows[by].to_numpy())
        .sum()
        for by, time_us in (("operator_id", worst_case_us), ("profile", seen_us))
    )
    hidden, lost = numbers(totals, "hidden"), numbers(totals, "lost")
    # Even a little can take a loss that was seen over the line.
    together = rule.ranks(lost_share=hidden + lost)
    raises = together > rule.ranks(lost_share=lost)
    rank = int(np.where(raises, together, rule.ranks(lost_share=hidden)).max())
    rank = max(rank, int(if_steady[unsteady].max()))
    hides: Severity | None = None
    if rank > RANK["low"] or looks_slower.any():
        hides = settings.severities.get(REGRESSION, SEVERITIES[rank])
    operators = weightiest(rows, unsteady, worst_case_us)
    code = "baseline-slow-launches" if rows["very_slow"][unsteady].all() else "baseline-scatter"
    share = max(hidden.max(), lost_by_row[understated].max(initial=0))
    yield Note(code, {"operators": operators, "share": percent(share)}, hides)


def _chance(rows: pd.DataFrame, cases: int) -> Iterator[Note]:
    """A note on the slowdowns that would count in a case on its own, but not in one of many."""
    slowdown = numbers(rows, "slowdown")
    excused = (texts(rows, "status") == "unchanged") & (slowdown > numbers(rows, "alone"))
    if cases > 1 and excused.any():
        operators = weightiest(rows, excused, slowdown * numbers(rows, "base_total_us"))
        args = {"operators": operators, "slowdown": percent(slowdown[excused].max())}
        yield Note("baseline-by-chance", {**args, "cases": cases})


def _reshaped(rows: pd.DataFrame, rule: RegressionRule, limits: Thresholds) -> Iterator[Note]:
    """A note on the operators that lost some shapes and gained others."""
    status, operator = texts(rows, "status"), rows["operator_id"].to_numpy()
    added, removed = status == "added", status == "removed"
    reshaped = (added | removed) & np.isin(
        operator, np.intersect1d(operator[added], operator[removed])
    )
    if not reshaped.any():
        return
    # On either side: smaller shapes leave little time in the candidate, and as little compared.
    times, pair = rows[["total_us", "base_total_us"]], rows["profile"].to_numpy()
    shares = times.mul(reshaped, axis=0).groupby(pair).sum() / times.groupby(pair).sum()
    share = np.nanmax(shares.to_numpy(), initial=0)
    # Shapes that follow the data change from run to run, and the times with them.
    fixed = reshaped & ~(rows["marks_steps"] | rows["variable_work"] | rows["overhead"]).to_numpy()
    slower = _much_slower(rows, fixed, rule)
    weight = np.where(slower, np.inf, numbers(rows, "total_us"))
    args = {"operators": weightiest(rows, reshaped, weight), "share": percent(share)}
    hides = share > limits["reshaped_max_share"] or slower.any()
    yield Note("baseline-reshaped", args, "high" if hides else None)


def _much_slower(rows: pd.DataFrame, chosen: Bools, rule: RegressionRule) -> Bools:
    """The chosen rows of operators whose mean launch rose by enough to be `high` at any share."""
    times = rows[["total_us", "calls", "base_total_us", "expected_calls"]].mul(chosen, axis=0)
    by_operator = rows["operator_id"].to_numpy()
    new_us, calls, base_us, base_calls = times.groupby(by_operator).transform("sum").to_numpy().T
    noise = rows[["usual", "by_chance"]].mul(chosen, axis=0).groupby(by_operator).transform("max")
    ranks = rule.ranks(
        lost_share=0,
        # Fewer and larger launches may do the same work.
        slowdown=divide(new_us, base_us * np.maximum(divide(calls, base_calls), 1)) - 1,
        detectable=numbers(noise, "usual"),
        by_chance=numbers(noise, "by_chance"),
    )
    return np.asarray(chosen & (ranks >= RANK["high"]))


def _variable_work(rows: pd.DataFrame) -> Iterator[Note]:
    """A note on the operators whose work can differ while their shapes do not."""
    varies = numbers(rows, "variable_work") == 1
    varies &= ~np.isin(texts(rows, "status"), ("added", "removed"))
    if varies.any():
        operators = weightiest(rows, varies, numbers(rows, "total_us"))
        yield Note("baseline-variable-work", {"operators": operators})


def profile_noise(rows: pd.DataFrame, limits: Thresholds) -> Floats:
    """For each row, the smallest slowdown that all trusted rows of its profile could show."""
    sums = pooled(rows, "profile", rows["trusted"].to_numpy(), limits)
    return divide(numbers(sums, "noise_us"), numbers(sums, "base_us"))


def _sensitivity(rows: pd.DataFrame) -> Iterator[Note]:
    """A note with the smallest slowdown that a typical kernel, and all together, could show."""
    usable, total = rows["trusted"].to_numpy(), numbers(rows, "profile_noise")
    if np.isnan(total).all():
        return
    # The median by time, since it is the costly kernels that matter.
    detectable = numbers(rows, "detectable")[usable]
    order = np.argsort(detectable)
    time = np.cumsum(numbers(rows, "base_total_us")[usable][order])
    typical = detectable[order][np.searchsorted(time, time[-1] / 2)]
    args = {"typical": percent(typical), "total": percent(np.nanmax(total))}
    yield Note("baseline-sensitivity", args)


def weightiest(rows: pd.DataFrame, chosen: Bools, weight: Floats) -> str:
    """The weightiest few of the chosen rows' operators."""
    totals = pd.Series(weight[chosen]).groupby(texts(rows, "operator")[chosen]).sum()
    names = totals.sort_values(ascending=False, kind="stable").index.tolist()
    return ", ".join(names[:_NAMED]) + (f" (+{len(names) - _NAMED})" if names[_NAMED:] else "")
