"""The profiles on which the selected rules could run."""

import ast
from collections.abc import Iterator
from typing import Final

import numpy as np

from advisor.engine.evaluation import Engine
from advisor.expr import Expression
from advisor.support.columns import numbers

_SEARCHED: Final = {"family": ("kernel", "total_us"), "sequence": ("device", "idle_us")}
"""Scopes that list only what a search found, with the scope and metric that the search needs."""


def judged_profiles(engine: Engine) -> set[int]:
    """The profiles on which some rule had the data to fire."""
    return {
        profile
        for index, rule in enumerate(engine.rules)
        for scope in rule.scopes
        for profile in _decided(engine, index, scope) | _found_nothing(engine, index, scope)
    }


def _decided(engine: Engine, index: int, scope: str) -> set[int]:
    """Where the rule was decided on a row that it applies to, and each condition was measured."""
    if not (verdicts := engine.verdicts[index].get(scope)):
        return set()
    sheet = engine.sheets[scope]
    lookup = engine.rules[index].lookup(sheet.columns)
    # `false and missing` is false, yet a rule that always lacks one condition can never fire.
    conditions = (one.numbers(lookup, sheet.rows) for one in _conditions(verdicts.logic.when))
    applies = verdicts.applies != 0
    return set.intersection(
        *(
            set(np.unique(sheet.profile[applies & ~np.isnan(flags)]).tolist())
            for flags in (verdicts.fires, *conditions)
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
    """Where a search left the rule no row to judge, as once the last cast has been removed."""
    if scope not in _SEARCHED or not (source := engine.sheets.get(_SEARCHED[scope][0])):
        return set()
    searched = source.profile[~np.isnan(numbers(source.frame, _SEARCHED[scope][1]))]
    if verdicts := engine.verdicts[index].get(scope):
        searched = np.setdiff1d(searched, engine.sheets[scope].profile[verdicts.applies != 0])
    return set(np.unique(searched).tolist())
