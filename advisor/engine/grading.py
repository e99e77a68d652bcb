"""The one place where a saving becomes a severity."""

import numpy as np

from advisor.catalog.policy import policy
from advisor.engine.rule import Logic, Rule
from advisor.engine.sheet import Sheet
from advisor.model.severity import RANK
from advisor.support.columns import Floats, Ints, divide, group_sums

# So that a saving of exactly half counts as half, whatever binary arithmetic made of it.
_ROUNDING = 1e-9


def savings(rule: Rule, logic: Logic, sheet: Sheet, rows: Ints) -> tuple[Floats, Floats]:
    """The saving over all calls, and as a share of the row's time. It never exceeds that time."""
    if logic.saving_us is None:
        return np.full(len(rows), np.nan), np.full(len(rows), np.nan)
    duration = sheet.duration_us[rows]
    estimate = logic.saving_us.numbers(rule.lookup(sheet.columns), sheet.rows)[rows]
    per_call = np.clip(estimate, 0, np.nan_to_num(duration, nan=np.inf))
    total = np.minimum(
        per_call * sheet.calls[rows], np.nan_to_num(sheet.total_us[rows], nan=np.inf)
    )
    return total, divide(per_call, duration)


def severities(
    rule: Rule,
    logic: Logic,
    sheet: Sheet,
    rows: Ints,
    saving: Floats,
    loss: Floats,
    *,
    at_worst: bool = False,
) -> Ints:
    """`at_worst` takes a level that missing data leaves open for the gravest that it could be."""
    if rule.severity_override:
        return np.full(len(rows), RANK[rule.severity_override])
    if logic.severity:
        return sheet.ranks(logic.severity, rule.lookup(sheet.columns), at_worst=at_worst)[rows]
    return grades(sheet, rows, saving, loss, caps(rule, logic, sheet, rows, at_worst=at_worst))


def caps(rule: Rule, logic: Logic, sheet: Sheet, rows: Ints, *, at_worst: bool) -> Ints:
    """The highest rank that the rule can give each of these rows."""
    cap = sheet.ceiling[rows]
    if logic.max_severity:
        own = sheet.ranks(logic.max_severity, rule.lookup(sheet.columns), at_worst=at_worst)
        cap = np.minimum(cap, own[rows])
    if rule.document.get("seen_in") == "synthetic":
        cap = np.minimum(cap, RANK["medium"])
    return cap


def grades(sheet: Sheet, rows: Ints, saving: Floats, loss: Floats, cap: Ints) -> Ints:
    """The rank that each of these rows earns by its own loss and its subject's saving."""
    graded = np.full(len(rows), RANK["low"])
    ids = sheet.finding_ids[rows]
    for name, level in policy()["grading"]["levels"].items():
        counts = (cap >= RANK[name]) & (loss + _ROUNDING >= sheet.least_loss[name][rows])
        together = group_sums(ids, np.where(counts, saving, 0.0))[ids]
        enough = divide(together, sheet.reference_us[rows]) + _ROUNDING >= level["share"]
        graded[counts & enough] = RANK[name]
    return np.asarray(np.minimum(graded, cap))
