"""Where the compute time goes, by operator."""

import numpy as np

from advisor.model.result import OperatorTime
from advisor.model.workload import Workload
from advisor.support.columns import coded, numbers, texts


def operator_times(workload: Workload) -> tuple[OperatorTime, ...]:
    """Each operator's time over all profiles, without waiting for peers, the largest first."""
    kernels = workload.kernels
    own_us = numbers(kernels, "total_us") - np.nan_to_num(numbers(kernels, "fused_wait_us"))
    codes, names = coded(kernels, "operator")
    calls, totals = (
        np.bincount(codes, np.nan_to_num(values), len(names)).tolist()
        for values in (numbers(kernels, "calls"), own_us)
    )
    # An operator has the pipe of its costliest kernel, which comes last and so stays.
    order = np.argsort(-own_us, kind="stable")[::-1]
    pipes = dict(zip(codes[order].tolist(), texts(kernels, "limiting_pipe")[order], strict=True))
    whole_us = sum(totals) or 1
    times = (
        OperatorTime(names[i], int(calls[i]), round(us, 3), round(us / whole_us, 6), pipes[i])
        for i, us in enumerate(totals)
        if calls[i]
    )
    return tuple(sorted(times, key=lambda one: (-one.total_us, one.operator)))
