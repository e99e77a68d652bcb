"""Runs the rules over all parts of a stack at once, and gives each part what is its own."""

from collections.abc import Sequence

import pandas as pd

from advisor.catalog.thresholds import Thresholds
from advisor.engine.evaluation import Engine
from advisor.engine.rule import Rule
from advisor.model.stack import Stack
from advisor.support.columns import owners, texts


class Engines:
    """The engine and the hits that each part would have on its own."""

    def __init__(self, rules: Sequence[Rule], stack: Stack, limits: Thresholds) -> None:
        self._stack, self._whole = stack, Engine(rules, stack.whole.tables, limits)

    def each(self) -> list[Engine]:
        stack, whole = self._stack, self._whole
        if len(stack.parts) == 1:
            return [whole]
        if whole.errors:  # a rule may be broken only for a table that some parts lack
            return [Engine(whole.rules, part.tables, whole.limits) for part in stack.parts]
        rows = {scope: stack.rows(owners(table)) for scope, table in stack.whole.tables.items()}
        return [
            Engine(whole.rules, part.tables, whole.limits, (whole, {s: rows[s][at] for s in rows}))
            for at, part in enumerate(stack.parts)
        ]

    def hits(self) -> list[pd.DataFrame]:
        stack = self._stack
        if len(stack.parts) == 1 or self._whole.errors:
            return [engine.hits() for engine in self.each()]
        hits = self._whole.hits()
        scopes, row = texts(hits, "scope"), hits["row"].to_numpy().copy()
        for scope, table in stack.whole.tables.items():
            row[scopes == scope] = stack.places(owners(table))[row[scopes == scope]]
        return stack.split(hits.assign(row=row))
