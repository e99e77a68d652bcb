"""The gravest finding that kernels could have had, had they been measured."""

import numpy as np

from advisor.catalog.metrics import compile_over
from advisor.catalog.policy import policy
from advisor.engine.evaluation import Engine
from advisor.engine.grading import caps, grades, savings
from advisor.engine.sheet import Sheet
from advisor.model.severity import RANK
from advisor.support.columns import Ints, numbers, with_columns


def worst_ranks(engine: Engine, rows: Ints) -> Ints:
    """For each of these kernels, which lack pipe ratios, the rank of the worst that it hides."""
    sheet = engine.sheets["kernel"]
    steady = sheet.total_us - np.nan_to_num(numbers(sheet.frame, "warmup_us"))
    # Without counters, the median may stand for launches that are far longer.
    duration = np.fmax(sheet.duration_us, steady / sheet.calls)
    at_worst = Sheet("kernel", with_columns(sheet.frame, {"duration_us": duration}))
    limit = compile_over("kernel", policy()["completeness"]["ceiling"])
    needs = sheet.ranks(limit, sheet.columns)[rows]
    time = np.minimum(duration * sheet.calls, sheet.total_us)[rows]
    all_lost = rows, time, np.ones(len(rows)), np.minimum(at_worst.ceiling[rows], needs)

    worst = grades(sheet, *all_lost)
    for rule, by_scope in zip(engine.rules, engine.verdicts, strict=True):
        if "kernel" not in by_scope or rule.variant:
            continue
        logic, fires = by_scope["kernel"].logic, by_scope["kernel"].fires
        undecided = np.isnan(fires[rows]) & (needs > RANK["info"])
        if rule.severity_override:
            worst = np.maximum(worst, undecided * RANK[rule.severity_override])
        elif logic.severity:
            stated = sheet.ranks(logic.severity, rule.lookup(sheet.columns), at_worst=True)
            worst = np.maximum(worst, undecided * stated[rows])
        elif len(seen := np.setdiff1d(np.flatnonzero(fires == 1), rows)):
            # What the rule found on an operator's other kernels would add up with these.
            cap = caps(rule, logic, sheet, seen, at_worst=True)
            found = seen, *savings(rule, logic, sheet, seen), cap
            together = (np.append(*pair) for pair in zip(all_lost, found, strict=True))
            worst = np.maximum(worst, grades(sheet, *together)[: len(rows)])
    return worst
