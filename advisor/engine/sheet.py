"""One scope's table, prepared once for all rules."""

from functools import cached_property

import numpy as np
import pandas as pd

from advisor.catalog.metrics import compile_over, scope_kinds
from advisor.catalog.policy import policy
from advisor.expr import Columns, Expression, Labels
from advisor.expr.compiler import Lookup
from advisor.model.severity import RANK
from advisor.support.columns import Floats, Ints, coded, group_ids, numbers


class Sheet:
    def __init__(self, scope: str, frame: pd.DataFrame) -> None:
        self.scope = scope
        self.frame = frame
        self.rows = len(frame)
        self.columns = Columns(frame, scope_kinds(scope))
        self.profile: Ints = np.asarray(frame["profile"], dtype=np.int64)
        self.duration_us = numbers(frame, "duration_us")
        self.total_us = numbers(frame, "total_us")
        self.reference_us = numbers(frame, "reference_us")
        self.calls: Floats = np.nan_to_num(numbers(frame, "calls"), nan=1.0)

    @cached_property
    def finding_ids(self) -> Ints:
        """Rows with the same id are graded together."""
        return group_ids(self.profile, coded(self.frame, "subject")[0])

    @cached_property
    def ceiling(self) -> Ints:
        """The highest grade that each row can get, whatever the rule."""
        source = policy()["grading"]["ceilings"].get(self.scope, "'high'")
        return self.ranks(self._compile(source), self.columns)

    @cached_property
    def least_loss(self) -> dict[str, Floats]:
        """For each level, the share of its own time that a row must be able to save."""
        return {
            name: self._compile(
                level.get("loss_by_scope", {}).get(self.scope, level["loss"])
            ).numbers(self.columns, self.rows)
            for name, level in policy()["grading"]["levels"].items()
        }

    def ranks(self, levels: Expression, lookup: Lookup, *, at_worst: bool = False) -> Ints:
        """An open level is the mildest that it could be, or the gravest, and at least `low`."""
        value = levels.evaluate(lookup, self.rows)
        assert isinstance(value, Labels)
        possible = [RANK[level] for level in value.values]
        undecided = max(max(possible) if at_worst else min(possible), RANK["low"])
        return np.nan_to_num(value.measure(RANK.__getitem__), nan=undecided).astype(np.int64)

    def _compile(self, source: object) -> Expression:
        return compile_over(self.scope, str(source))
