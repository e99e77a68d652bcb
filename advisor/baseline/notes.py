"""What a reader must know before trusting a comparison."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from advisor.baseline.sums import pool
from advisor.catalog.tolerances import RULE, Tolerances
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.severity import RANK, SEVERITIES, Severity
from advisor.model.workload import Profile
from advisor.support.columns import Bools, Floats, divide, group_ids, group_sums, numbers, texts
from advisor.support.units import number, percent

_NAMED = 3


def length_notes(
    factor: Floats, steps: tuple[Floats, Floats], profiles: Sequence[Profile]
) -> Iterator[Note]:
    """One note: the ranks of a job all have the same length."""
    for index in np.flatnonzero(factor != 1)[:1]:
        base, new = steps[0][index], steps[1][index]
        path = profiles[index].path
        if base > 0 and new > 0:
            yield Note("baseline-other-steps", {"base": int(base), "new": int(new)}, None, path)
        else:
            yield Note("baseline-other-length", {"factor": number(factor[index])}, None, path)


def kernel_notes(kernels: pd.DataFrame, settings: Settings, limits: Tolerances) -> list[Note]:
    rows = kernels[kernels["comparable"]]
    if rows.empty:
        return list(_renamed(kernels))
    return [
        *_scatter(rows, settings, limits),
        *_reshaped(rows, limits),
        *_gone(rows, limits),
        *_renamed(rows),
        *_variable_work(rows),
        *_sensitivity(rows, limits),
    ]


def _scatter(rows: pd.DataFrame, settings: Settings, limits: Tolerances) -> Iterator[Note]:
    unsure = texts(rows, "status") == "inconclusive"
    if not unsure.any():
        return
    pair, base_us = rows["profile"].to_numpy(), numbers(rows, "base_total_us")
    operator = group_ids(pair, texts(rows, "operator"))
    hidden_us = np.where(unsure, base_us * numbers(rows, "could_hide"), 0)
    # What looks slower counts in full; it is unlikely that every operator hides its worst.
    slower = unsure & (numbers(rows, "slowdown") > numbers(rows, "usual"))
    seen_us = base_us * numbers(rows, "slowdown") * slower
    worst, rank = 0.0, RANK["low"]
    for groups, time in ((operator, hidden_us), (pair, seen_us)):
        hidden, lost = (
            group_sums(groups, divide(us, numbers(rows, "reference_us")))[groups]
            for us in (time, numbers(rows, "lost_us"))
        )
        # Even a little can take a loss that was seen over the line.
        together = limits.rank(hidden + lost)
        raised = np.where(together > limits.rank(lost), together, limits.rank(hidden))
        worst, rank = max(worst, hidden.max()), max(rank, int(raised.max()))
    hides: Severity | None = None
    if rank > RANK["low"] or slower.any():
        hides = settings.severities.get(RULE, SEVERITIES[rank])
    args = {"operators": _operators(rows, unsure, hidden_us), "share": percent(worst)}
    yield Note("baseline-scatter", args, hides)


def _reshaped(rows: pd.DataFrame, limits: Tolerances) -> Iterator[Note]:
    status, pair = texts(rows, "status"), rows["profile"].to_numpy()
    operator = group_ids(pair, texts(rows, "operator"))
    added, removed = (group_sums(operator, status == s)[operator] > 0 for s in ("added", "removed"))
    reshaped = added & removed & np.isin(status, ("added", "removed"))
    if not reshaped.any():
        return
    # On either side: smaller shapes leave little time in the candidate, and as little compared.
    times = (numbers(rows, "total_us"), numbers(rows, "base_total_us"))
    share = max(
        np.nanmax(divide(group_sums(pair, time * reshaped), group_sums(pair, time)), initial=0)
        for time in times
    )
    args = {"operators": _operators(rows, reshaped, times[0]), "share": percent(share)}
    yield Note("baseline-reshaped", args, "high" if share > limits.reshaped_share else None)


def _gone(rows: pd.DataFrame, limits: Tolerances) -> Iterator[Note]:
    """A benchmark that stopped early looks like a great saving."""
    pair, before = rows["profile"].to_numpy(), numbers(rows, "base_total_us")
    more_calls = numbers(rows, "calls") - numbers(rows, "expected_calls")
    # Without step marks, fewer calls may be a shorter loop.
    lacking = (texts(rows, "status") == "removed") | rows["marks_steps"].to_numpy()
    gone_us = np.nan_to_num(np.maximum(-more_calls, 0) * numbers(rows, "base_us")) * lacking
    came_us = np.nan_to_num(np.maximum(more_calls, 0) * numbers(rows, "duration_us"))
    total = group_sums(pair, before)
    share = np.nanmax(divide(group_sums(pair, gone_us - came_us), total), initial=0)
    if share <= limits.gone_share:
        return
    # To be rid of overhead is the aim.
    work_us = gone_us * ~np.isin(texts(rows, "family"), limits.overhead_families)
    work_us = np.maximum(work_us - limits.rewrite_gain * _rewritten_us(rows, work_us), 0)
    unexplained = group_sums(pair, work_us - limits.fusion_gain * came_us)
    stopped = (unexplained > limits.gone_share * total).any()
    args = {"operators": _operators(rows, gone_us > 0, gone_us), "share": percent(share)}
    yield Note("baseline-kernels-gone", args, "high" if stopped else None)


def _rewritten_us(rows: pd.DataFrame, gone_us: Floats) -> Floats:
    """For each removed kernel, the time of a new one with its inputs. The costliest meet first."""
    status, new_us = texts(rows, "status"), numbers(rows, "total_us")
    inputs = group_ids(rows["profile"].to_numpy(), texts(rows, "input_shapes"))
    time = pd.Series(np.where(status == "added", new_us, gone_us))
    place = time.groupby(group_ids(inputs, status)).rank(method="first", ascending=False)
    twins = group_ids(inputs, place.to_numpy())
    twin_us = group_sums(twins, new_us * (status == "added"))[twins]
    return np.where(status == "removed", twin_us, 0)


def _renamed(rows: pd.DataFrame) -> Iterator[Note]:
    """An operator that is gone, and a new one with the very same shapes."""
    status, operators = texts(rows, "status"), pd.Series(texts(rows, "operator"))
    shapes = pd.Series(texts(rows, "input_shapes"))

    def by_shapes(only: str) -> dict[frozenset[str], str]:
        chosen = ~operators.isin(operators[status != only]) & shapes.notna()
        found = shapes[chosen].groupby(operators[chosen]).agg(frozenset)
        return {kept: str(name) for name, kept in found.drop_duplicates(keep=False).items()}

    gone, added = by_shapes("removed"), by_shapes("added")
    for old, new in sorted((gone[same], added[same]) for same in gone.keys() & added)[:_NAMED]:
        yield Note("baseline-renamed", {"old": old, "new": new})


def _variable_work(rows: pd.DataFrame) -> Iterator[Note]:
    varies = numbers(rows, "variable_work") == 1
    varies &= ~np.isin(texts(rows, "status"), ("added", "removed"))
    if varies.any():
        operators = _operators(rows, varies, numbers(rows, "total_us"))
        yield Note("baseline-variable-work", {"operators": operators})


def _sensitivity(rows: pd.DataFrame, limits: Tolerances) -> Iterator[Note]:
    usable = rows["trusted"].to_numpy()
    sums = pool(rows, rows["profile"].to_numpy(), usable, limits)
    total = divide(sums["limit_us"], sums["base_us"])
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
