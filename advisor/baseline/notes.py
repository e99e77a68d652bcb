"""What a reader must know before trusting a comparison."""

from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np
import pandas as pd

from advisor.baseline.sums import pooled
from advisor.catalog.policy import policy
from advisor.catalog.thresholds import Thresholds
from advisor.model.comparison import REGRESSION, RegressionRule
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.severity import RANK, SEVERITIES, Severity
from advisor.model.workload import Profile
from advisor.support.columns import Bools, Floats, coded, divide, numbers, texts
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
    kernels: pd.DataFrame, settings: Settings, rule: RegressionRule, limits: Thresholds
) -> list[Note]:
    """The notes that follow from the changes of the kernels."""
    rows = kernels[kernels["comparable"]]
    if rows.empty:
        return list(_renamed(kernels))
    return [
        *_scatter(rows, settings, rule),
        *_reshaped(rows, limits),
        *_gone(rows, limits),
        *_renamed(rows),
        *_variable_work(rows),
        *_sensitivity(rows, limits),
    ]


def _scatter(rows: pd.DataFrame, settings: Settings, rule: RegressionRule) -> Iterator[Note]:
    """A note on the inconclusive kernels, with the severity of the regression they could hide."""
    inconclusive = texts(rows, "status") == "inconclusive"
    if not inconclusive.any():
        return
    base_us, reference_us = numbers(rows, "base_total_us"), numbers(rows, "reference_us")
    worst_case_us = np.where(inconclusive, base_us * numbers(rows, "could_hide"), 0)
    looks_slower = inconclusive & (numbers(rows, "slowdown") > numbers(rows, "usual"))
    seen_us = base_us * numbers(rows, "slowdown") * looks_slower
    lost = divide(numbers(rows, "lost_us"), reference_us)
    # It is unlikely that every operator hides its worst, but what looks slower counts in full.
    totals = pd.concat(
        pd.DataFrame({"hidden": divide(time_us, reference_us), "lost": lost})
        .groupby(rows[by].to_numpy())
        .sum()
        for by, time_us in (("operator_id", worst_case_us), ("profile", seen_us))
    )
    hidden, lost = numbers(totals, "hidden"), numbers(totals, "lost")
    # Even a little can take a loss that was seen over the line.
    together = rule.ranks(lost_share=hidden + lost)
    raises = together > rule.ranks(lost_share=lost)
    rank = int(np.where(raises, together, rule.ranks(lost_share=hidden)).max())
    hides: Severity | None = None
    if rank > RANK["low"] or looks_slower.any():
        hides = settings.severities.get(REGRESSION, SEVERITIES[rank])
    operators = _operators(rows, inconclusive, worst_case_us)
    yield Note("baseline-scatter", {"operators": operators, "share": percent(hidden.max())}, hides)


def _reshaped(rows: pd.DataFrame, limits: Thresholds) -> Iterator[Note]:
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
    operators = _operators(rows, reshaped, numbers(rows, "total_us"))
    hides: Severity | None = "high" if share > limits["reshaped_max_share"] else None
    yield Note("baseline-reshaped", {"operators": operators, "share": percent(share)}, hides)


def _gone(rows: pd.DataFrame, limits: Thresholds) -> Iterator[Note]:
    """A note where much of the time is gone: a run that stopped early looks like a great saving."""
    more_calls = numbers(rows, "calls") - numbers(rows, "expected_calls")
    # Without step marks, fewer calls may be a shorter loop.
    lacking = (texts(rows, "status") == "removed") | rows["marks_steps"].to_numpy()
    gone_us = np.nan_to_num(np.maximum(-more_calls, 0) * numbers(rows, "base_us")) * lacking
    if not gone_us.any():
        return
    came_us = np.nan_to_num(np.maximum(more_calls, 0) * numbers(rows, "duration_us"))

    def largest_share(time_us: Floats) -> float:
        """The largest share of a profile's time in the baseline that this adds up to."""
        times = pd.DataFrame({"part": time_us, "whole": numbers(rows, "base_total_us")})
        part_us, whole_us = times.groupby(rows["profile"].to_numpy()).sum().to_numpy().T
        return float(np.nanmax(divide(part_us, whole_us), initial=0))

    if (share := largest_share(gone_us - came_us)) <= limits["gone_max_share"]:
        return
    # To be rid of overhead is the aim.
    work_us = gone_us * ~np.isin(texts(rows, "family"), policy().comparison.overhead_families)
    work_us = np.maximum(work_us - limits["rewrite_gain"] * _rewritten_us(rows, work_us), 0)
    stopped = largest_share(work_us - limits["fusion_gain"] * came_us) > limits["gone_max_share"]
    args = {"operators": _operators(rows, gone_us > 0, gone_us), "share": percent(share)}
    yield Note("baseline-kernels-gone", args, "high" if stopped else None)


def _rewritten_us(rows: pd.DataFrame, gone_us: Floats) -> Floats:
    """For each removed kernel, the time of a new one with its inputs. The costliest meet first."""
    status = texts(rows, "status")
    added_us = np.where(status == "added", numbers(rows, "total_us"), 0)
    inputs = [rows["profile"].to_numpy(), coded(rows, "input_shapes")[0]]
    time = pd.Series(np.where(status == "added", added_us, gone_us))
    place = time.groupby([*inputs, status]).rank(method="first", ascending=False).to_numpy()
    twin_us = pd.Series(added_us).groupby([*inputs, place]).transform("sum")
    return np.where(status == "removed", twin_us, 0)


def _renamed(rows: pd.DataFrame) -> Iterator[Note]:
    """A note for each operator that is gone while a new one has the very same shapes."""
    status = texts(rows, "status")
    if not {"added", "removed"} <= set(status):
        return
    operators, shapes = rows["operator"], rows["input_shapes"]

    def by_shapes(only: str) -> dict[frozenset[str], str]:
        chosen = ~operators.isin(operators[status != only]) & shapes.notna()
        found = shapes[chosen].groupby(operators[chosen]).agg(frozenset)
        return {kept: str(name) for name, kept in found.drop_duplicates(keep=False).items()}

    gone, added = by_shapes("removed"), by_shapes("added")
    for old, new in sorted((gone[same], added[same]) for same in gone.keys() & added)[:_NAMED]:
        yield Note("baseline-renamed", {"old": old, "new": new})


def _variable_work(rows: pd.DataFrame) -> Iterator[Note]:
    """A note on the operators whose work can differ while their shapes do not."""
    varies = numbers(rows, "variable_work") == 1
    varies &= ~np.isin(texts(rows, "status"), ("added", "removed"))
    if varies.any():
        operators = _operators(rows, varies, numbers(rows, "total_us"))
        yield Note("baseline-variable-work", {"operators": operators})


def _sensitivity(rows: pd.DataFrame, limits: Thresholds) -> Iterator[Note]:
    """A note with the smallest slowdown that a typical kernel, and all together, could show."""
    usable = rows["trusted"].to_numpy()
    sums = pooled(rows, "profile", usable, limits)
    total = divide(numbers(sums, "noise_us"), numbers(sums, "base_us"))
    if np.isnan(total).all():
        return
    # The median by time, since it is the costly kernels that matter.
    detectable = numbers(rows, "detectable")[usable]
    order = np.argsort(detectable)
    time = np.cumsum(numbers(rows, "base_total_us")[usable][order])
    typical = detectable[order][np.searchsorted(time, time[-1] / 2)]
    args = {"typical": percent(typical), "total": percent(np.nanmax(total))}
    yield Note("baseline-sensitivity", args)


def _operators(rows: pd.DataFrame, chosen: Bools, weight: Floats) -> str:
    """The weightiest few of the chosen rows' operators."""
    totals = pd.Series(weight[chosen]).groupby(texts(rows, "operator")[chosen]).sum()
    names = totals.sort_values(ascending=False, kind="stable").index.tolist()
    return ", ".join(names[:_NAMED]) + (f" (+{len(names) - _NAMED})" if names[_NAMED:] else "")
