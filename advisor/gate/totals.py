"""Where the time goes, and how much of it could be saved."""

import numpy as np

from advisor.gate.hits import Hits
from advisor.model.result import OperatorTime
from advisor.model.severity import RANK
from advisor.model.workload import Workload
from advisor.support.columns import coded, divide, first_rows, group_sums, numbers, owners, texts


def operator_times(workload: Workload) -> tuple[OperatorTime, ...]:
    kernels = workload.kernels
    codes, names = coded(kernels, "operator")
    time = numbers(kernels, "total_us")
    totals, calls = group_sums(codes, time), group_sums(codes, numbers(kernels, "calls"))
    costliest_first = np.argsort(-time, kind="stable")
    pipes = texts(kernels, "limiting_pipe")[costliest_first[first_rows(codes[costliest_first])]]
    shares = totals / (totals.sum() or 1)
    return tuple(
        OperatorTime(
            names[i],
            int(calls[i]),
            round(float(totals[i]), 3),
            round(float(shares[i]), 6),
            pipes[i],
        )
        for i in np.argsort(-totals, kind="stable").tolist()
        if calls[i]
    )


def total_saving(hits: Hits, workload: Workload) -> tuple[float, float | None]:
    """Savings on one kernel overlap, so each kernel counts once, with its largest.

    A low finding's bound is left out: it is mostly launch cost, or has no floor to hold it.
    """
    kernels = workload.kernels
    if not len(kernels):
        return 0.0, None
    on_kernel = hits.scope == list(hits.scopes).index("kernel")
    real = on_kernel & (hits.severity >= RANK["medium"])
    largest = np.zeros(len(kernels))
    np.fmax.at(largest, hits.row[real], hits.saving_us[real])
    owner = owners(kernels)
    savings = group_sums(owner, largest)
    shares = group_sums(owner, divide(largest, numbers(kernels, "reference_us")))
    worst = int(savings.argmax())
    return round(float(savings[worst]), 3), round(min(float(shares[worst]), 1.0), 6)
