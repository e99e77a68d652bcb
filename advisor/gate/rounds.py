"""Several runs of the same work: the newest leads the report, and the worst still decides."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from advisor.model.note import Note
from advisor.model.rule import RuleInfo
from advisor.model.severity import RANK, Severity
from advisor.model.workload import Workload
from advisor.support.columns import Bools, numbers, owners, texts


def superseded(workload: Workload) -> Bools:
    """For each profile, whether a newer run on its rank or device does the same work.

    All are False unless each older run's costliest kernel is in the newest: the tables of
    different benchmarks are separate runs too, and none of them is news.
    """
    profiles, kernels = workload.profiles, workload.kernels
    older = np.zeros(len(profiles), dtype=np.bool_)
    if kernels.empty or not any(profile.run for profile in profiles):
        return older
    owner = owners(kernels)
    ran = sorted(np.unique(owner).tolist(), key=lambda index: profiles[index].run)
    newest = {profiles[index].lane: index for index in ran}
    operator, shapes = texts(kernels, "operator"), texts(kernels, "input_shapes")
    costliest = pd.Series(np.nan_to_num(numbers(kernels, "total_us"))).groupby(owner).idxmax()
    for index in ran:
        last, row = newest[profiles[index].lane], costliest[index]
        if not ((owner == last) & (operator == operator[row]) & (shapes == shapes[row])).any():
            return np.zeros_like(older)
        older[index] = index != last
    return older


def round_notes(
    hits: pd.DataFrame, rules: Sequence[RuleInfo], workload: Workload, fail_on: Severity | None
) -> Iterator[Note]:
    """A note that names the newest run, and the run that decides the verdict."""
    older, profiles = superseded(workload), workload.profiles
    if not older.any():
        return
    latest = max(np.unique(owners(workload.kernels)).tolist(), key=lambda i: profiles[i].run)
    args: dict[str, str | int] = {
        "count": profiles[latest].run + 1,
        "newest": profiles[latest].path,
    }
    level = RANK[fail_on] if fail_on else np.inf
    failing = hits[hits["gates"].to_numpy(np.bool_) & (numbers(hits, "severity") >= level)]
    if failing.empty:
        yield Note("round-newest-first", args)
    elif not older[owners(failing)].all():
        yield Note("round-newest-decides", args)
    else:
        worst = failing.sort_values(["severity", "saving_us"], ascending=False, kind="stable")
        cause = worst[worst["cause"] < 0] if (worst["cause"] < 0).any() else worst
        run, rule = profiles[owners(cause)[0]].path, rules[cause["rule"].iloc[0]].id
        yield Note("round-older-decides", {**args, "run": run, "rule": rule})
