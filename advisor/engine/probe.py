"""One rule's condition and severity, for code that must agree with the rule."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from advisor.catalog.thresholds import Thresholds
from advisor.engine.evaluation import ScopeTable
from advisor.engine.rule import Rule
from advisor.expr.values import both
from advisor.support.columns import Bools, Ints


class Probe:
    """Asks a rule that states its own severity about rows that are still being worked out."""

    def __init__(self, rule: Rule, limits: Thresholds) -> None:
        self._rule, self._limits, self._scope = rule, limits, rule.scopes[0]
        self._logic = rule.logic(self._scope)

    @property
    def params(self) -> Mapping[str, float]:
        return self._rule.params

    def fires(self, **metrics: object) -> Bools:
        """Whether it fires on each row with these metrics."""
        table = self._table(metrics)
        lookup, logic = self._rule.lookup(table.columns), self._logic
        fires = logic.when.numbers(lookup, table.rows)
        if logic.applies:
            fires = both(logic.applies.numbers(lookup, table.rows), fires)
        return np.asarray(fires == 1)

    def ranks(self, **metrics: object) -> Ints:
        """The rank of the severity that it gives each row with these metrics."""
        table = self._table(metrics)
        assert self._logic.severity
        return table.ranks(self._logic.severity, self._rule.lookup(table.columns))

    def _table(self, metrics: Mapping[str, object]) -> ScopeTable:
        return ScopeTable(self._scope, pd.DataFrame({**metrics, "profile": 0}), self._limits)
