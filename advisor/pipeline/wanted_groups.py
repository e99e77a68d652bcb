"""Which metric groups are worth another run of a benchmark, by what its check left open."""

from collections.abc import Iterator, Sequence

import numpy as np

from advisor.catalog.thresholds import thresholds
from advisor.engine.evaluation import Engine, ScopeTable, severities
from advisor.engine.grading import Claims, grades
from advisor.engine.rule import Rule
from advisor.model.result import Result
from advisor.model.severity import RANK
from advisor.support.columns import Bools, numbers, texts


def wanted_groups(result: Result, rules: Sequence[Rule]) -> dict[str, list[str]]:
    """By the id of each group, the rules that want it. `result` is that of one benchmark."""
    ran = {(one.id, one.rule.variant) for one in result.rules}
    own = [rule for rule in rules if (rule.id, rule.variant) in ran]
    wanted: dict[str, list[str]] = {}
    for group, rule in (*_for_doubts(result), *_for_kernels(result, own)):
        wanted[group] = list(dict.fromkeys([*wanted.get(group, ()), rule]))
    return wanted


def _for_doubts(result: Result) -> Iterator[tuple[str, str]]:
    """What settles a grave doubt, and what a budget could not be held to."""
    doubted = {one.rule for one in result.findings if one.gates and one.could_be}
    for one in result.rules:
        groups = one.rule.settled_by if one.id in doubted else ()
        yield from ((group, one.id) for group in (*groups, *one.needs * one.rule.is_budget))


def _for_kernels(result: Result, rules: Sequence[Rule]) -> Iterator[tuple[str, str]]:
    if result.workload.kernels.empty:
        return
    level = RANK[result.settings.fail_on or "medium"]
    engine = Engine(rules, {"kernel": result.workload.kernels}, thresholds(result.settings))
    table = engine.tables["kernel"]
    # At worst a kernel loses all of its time, or what it takes over its target.
    loss = 1 - np.nan_to_num(numbers(table.frame, "efficiency"))
    saving, every = table.total_us * loss, np.arange(table.rows)
    is_new = _has_changed(result, table)
    costly = is_new & (grades(table, Claims(every, saving, loss, table.ceiling)) >= level)
    failing = {f.subject for f in result.findings if f.gates and RANK[f.severity] >= level}
    faulty = costly & np.isin(texts(table.frame, "subject"), list(failing))
    unpriced = {(f.rule, f.subject) for f in result.findings if f.gates and f.saving_us is None}
    for index, (rule, by_scope) in enumerate(zip(rules, engine.masks, strict=True)):
        if masks := by_scope.get("kernel"):
            worst = severities(rule, masks.logic, table, every, saving, loss, at_worst=True)
            # Even a rule that is never grave may name the cause of a fault.
            matters = faulty | costly & (worst >= RANK["medium"]) | is_new & (worst >= level)
            if len(rows := np.flatnonzero(np.isnan(masks.fires) & matters)):
                yield from ((id_, rule.id) for id_ in engine.lacking(index, "kernel", rows)[1])
            subjects = texts(table.frame, "subject")[costly & (masks.fires == 1)]
            if any((rule.id, subject) in unpriced for subject in subjects):
                yield from ((id_, rule.id) for id_ in rule.info("en").settled_by)


def _has_changed(result: Result, table: ScopeTable) -> Bools:
    """Whatever is found on a kernel that is no slower than in the baseline counts as known."""
    same = {one.operator for one in result.changes}
    same -= {one.operator for one in result.changes if one.status not in ("unchanged", "improved")}
    return ~np.isin(texts(table.frame, "operator"), list(same))
