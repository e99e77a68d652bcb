"""Launches to compare, and views of the report on them."""

from tests.support import findings, task

HEALTHY = {"vec": 0.9, "scalar": 0.1, "mte2": 0.5, "mte3": 0.3}
SCALAR = {"vec": 0.01, "scalar": 0.98, "mte2": 0.01, "mte3": 0.01}
DISPATCH = "MoeDistributeDispatchV2"


def kernel(op, us, calls=1, *, aiv=HEALTHY, inputs="1024,1024", **more):
    return [task(op, us, aiv=aiv, inputs=inputs, **more)] * calls


def series(op, times, **more):
    return [launch for us in times for launch in kernel(op, us, **more)]


def level0(name, times):
    blank = {"OP Type": "N/A", "Task Type": "N/A", "Block Dim": 0}
    return [task(name, us, **blank) for us in times]


def in_steps(rows, steps):
    return [row | {"Step Id": step} for step in range(1, steps + 1) for row in rows]


def statuses(report):
    return sorted((change["operator"], change["status"]) for change in report["changes"])


def regressions(report):
    return {found["subject"]: found["severity"] for found in findings(report, "regression")}


def notes(report):
    """Each note's code, and the severity that it could hide."""
    return {note["code"]: note["hides"] for note in report["notes"]}


def fused(times, store_us=4, name=DISPATCH, **more):
    """Launches that store for `store_us` and poll for the rest. The core starts 1 us late."""
    polling = {"vec": 0.05, "scalar": 0.2, "mte2": 0.2}
    more = {"inputs": "12,2048"} | more
    return [task(name, us, aiv=polling | {"mte3": store_us / (us - 1)}, **more) for us in times]
