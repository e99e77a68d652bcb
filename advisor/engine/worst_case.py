"""What the rules could find at worst where data is missing."""

import ast
from collections.abc import Iterator

import numpy as np

from advisor.catalog.metrics import compile_over, scopes
from advisor.catalog.policy import policy
from advisor.engine.evaluation import Engine, ScopeTable, caps, savings
from advisor.engine.grading import Claims, grades, joint_grades
from advisor.expr import Expression
from advisor.model.severity import RANK
from advisor.support.columns import Bools, Ints, numbers, with_columns


def worst_ranks(engine: Engine, rows: Ints) -> Ints:
    """For each of these kernels, which lack pipe ratios, the rank of the worst that it hides."""
    table = engine.tables["kernel"]
    steady = table.total_us - np.nan_to_num(numbers(table.frame, "warmup_us"))
    # Without counters, the median may stand for launches that are far longer.
    duration = np.fmax(table.duration_us, steady / table.calls)
    at_worst = ScopeTable(
        "kernel", with_columns(table.frame, {"duration_us": duration}), table.limits
    )
    limit = compile_over("kernel", policy().completeness.ceiling)
    needs = table.ranks(limit, table.columns)[rows]
    time = np.minimum(duration * table.calls, table.total_us)[rows]
    all_lost = Claims(rows, time, np.ones(len(rows)), np.minimum(at_worst.ceiling[rows], needs))

    with_found = Claims.joined([all_lost, engine.claims("kernel", at_worst=True)])
    worst = np.maximum(grades(table, all_lost), joint_grades(table, with_found)[: len(rows)])
    for rule, by_scope in zip(engine.rules, engine.masks, strict=True):
        if "kernel" not in by_scope or rule.budget:
            continue
        logic, fires = by_scope["kernel"].logic, by_scope["kernel"].fires
        undecided = np.isnan(fires[rows]) & (needs > RANK["info"])
        if rule.severity_override:
            worst = np.maximum(worst, undecided * RANK[rule.severity_override])
        elif logic.severity:
            stated = table.ranks(logic.severity, rule.lookup(table.columns), at_worst=True)
            worst = np.maximum(worst, undecided * stated[rows])
        elif len(seen := np.setdiff1d(np.flatnonzero(fires == 1), rows)):
            # What the rule found on an operator's other kernels would add up with these.
            cap = caps(rule, logic, table, seen, at_worst=True)
            found = Claims(seen, *savings(rule, logic, table, seen), cap)
            worst = np.maximum(worst, grades(table, Claims.joined([all_lost, found]))[: len(rows)])
    return worst


def decided_kernels(engine: Engine, index: int) -> Bools:
    """The kernels that a rule applies to, and on which it had the data to fire."""
    if masks := engine.masks[index].get("kernel"):
        return np.asarray((masks.applies == 1) & ~np.isnan(masks.fires))
    return np.zeros(1, dtype=np.bool_)


def judged_profiles(engine: Engine) -> set[int]:
    """The profiles on which some rule had the data to fire."""
    with_rows = {i for sheet in engine.tables.values() for i in np.unique(sheet.profile).tolist()}
    judged: set[int] = set()
    for index, rule in enumerate(engine.rules):
        for scope in rule.scopes:
            judged |= _decided(engine, index, scope) | _found_nothing(engine, index, scope)
        if judged == with_rows:
            break
    return judged


def _decided(engine: Engine, index: int, scope: str) -> set[int]:
    """The profiles with a row that the rule applies to, and where each condition was measured."""
    if not (masks := engine.masks[index].get(scope)):
        return set()
    table = engine.tables[scope]
    lookup = engine.rules[index].lookup(table.columns)
    # `false and missing` is false, yet a rule that always lacks one condition can never fire.
    conditions = (one.numbers(lookup, table.rows) for one in _conditions(masks.logic.when))
    applies = masks.applies != 0
    return set.intersection(
        *(
            set(np.unique(table.profile[applies & ~np.isnan(flags)]).tolist())
            for flags in (masks.fires, *conditions)
        )
    )


def _conditions(test: Expression) -> Iterator[Expression]:
    """The parts that must all hold."""
    if isinstance(test.tree, ast.BoolOp) and isinstance(test.tree.op, ast.And):
        for part in test.parts:
            yield from _conditions(part)
    else:
        yield test


def _found_nothing(engine: Engine, index: int, scope: str) -> set[int]:
    """The profiles where a search left the rule no row, as once the last cast is removed."""
    found_in = scopes()[scope].found_in
    if not found_in or not (source := engine.tables.get(found_in[0])):
        return set()
    searched = source.profile[~np.isnan(numbers(source.frame, found_in[1]))]
    if masks := engine.masks[index].get(scope):
        searched = np.setdiff1d(searched, engine.tables[scope].profile[masks.applies != 0])
    return set(np.unique(searched).tolist())
