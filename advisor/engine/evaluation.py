"""Runs rules over a workload's tables."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final

import numpy as np
import pandas as pd

from advisor.catalog.metrics import formulas
from advisor.engine.gaps import Gaps
from advisor.engine.grading import savings, severities
from advisor.engine.rule import Logic, Rule
from advisor.engine.sheet import Sheet
from advisor.expr.values import both
from advisor.model.rule import Evaluation, RuleOutcome, RuleStatus
from advisor.model.settings import Lang
from advisor.support.columns import Floats, Ints, divide, texts

_TRACED_ROWS: Final = 2000
"""Enough undecided rows to tell what is lacking. All of them are counted."""


@dataclass(frozen=True)
class Verdicts:
    """One rule on every row of one table, as flags: 1, 0 or NaN for unknown."""

    logic: Logic
    applies: Floats
    fires: Floats


class Engine:
    """Holds each rule's verdicts, so that findings can be described after they are ranked."""

    def __init__(self, rules: Sequence[Rule], tables: Mapping[str, pd.DataFrame]) -> None:
        self.rules = rules
        self.sheets = {scope: Sheet(scope, frame) for scope, frame in tables.items() if len(frame)}
        self.verdicts: list[dict[str, Verdicts]] = []
        self.errors: dict[int, str] = {}
        for index, rule in enumerate(rules):
            try:
                scopes = [scope for scope in rule.scopes if scope in self.sheets]
                self.verdicts.append({one: _decide(rule, self.sheets[one]) for one in scopes})
            except ValueError as error:  # one broken rule leaves the others running
                self.verdicts.append({})
                self.errors[index] = str(error)

    def evaluation(self, lang: Lang) -> Evaluation:
        outcomes = tuple(self._outcome(index, lang) for index in range(len(self.rules)))
        return Evaluation(outcomes, self._hits())

    def lacking(self, index: int, scope: str, rows: Ints) -> tuple[list[str], list[str]]:
        """The metrics for want of which the rule is undecided on these rows, and their groups."""
        rows = rows[:: len(rows) // _TRACED_ROWS + 1]
        logic, columns = self.verdicts[index][scope].logic, self.sheets[scope].columns
        gaps = Gaps(self.rules[index].lookup(columns.at(rows)), formulas(scope))
        tests = [logic.applies, logic.when] if logic.applies else [logic.when]
        found = [gap for test in tests for gap in gaps.names(test, np.ones(len(rows), dtype=bool))]
        return [name for name, _ in found], [id_ for gap in found for id_ in gaps.groups(*gap)]

    def _outcome(self, index: int, lang: Lang) -> RuleOutcome:
        info = self.rules[index].info(lang)
        if index in self.errors:
            return RuleOutcome(info, "error", error=self.errors[index])
        fired = checked = unchecked = 0
        missing: list[str] = []
        needs: list[str] = []
        for scope, verdicts in self.verdicts[index].items():
            unknown = np.isnan(verdicts.fires)
            fired += int((verdicts.fires == 1).sum())
            checked += int((~unknown & (verdicts.applies != 0)).sum())
            unchecked += int(unknown.sum())
            if unknown.any():
                names, groups = self.lacking(index, scope, np.flatnonzero(unknown))
                missing += names
                needs += groups
        status = status_of(fired > 0, unchecked > 0, checked > 0)
        return RuleOutcome(info, status, checked, unchecked, _distinct(missing), _distinct(needs))

    def _hits(self) -> pd.DataFrame:
        scopes = list(self.sheets)
        starts = np.cumsum([0, *(sheet.rows for sheet in self.sheets.values())])
        none, nothing = np.zeros(0, dtype=np.int64), np.zeros(0)
        parts: list[tuple[Ints, Ints, Ints, Ints, Floats, Floats, Ints, Ints]] = [
            (none, none, none, none, nothing, nothing, none, none)
        ]
        for index, (rule, by_scope) in enumerate(zip(self.rules, self.verdicts, strict=True)):
            for scope, verdicts in by_scope.items():
                sheet, rows = self.sheets[scope], np.flatnonzero(verdicts.fires == 1)
                if not len(rows):
                    continue
                saving, loss = savings(rule, verdicts.logic, sheet, rows)
                grade = partial(severities, rule, verdicts.logic, sheet, rows, saving, loss)
                ranks = grade(), grade(at_worst=True)
                share = divide(saving, sheet.reference_us[rows])
                which = np.full(len(rows), index), np.full(len(rows), scopes.index(scope))
                parts.append((*which, rows, sheet.profile[rows], saving, share, *ranks))
        names = ("rule", "scope", "row", "profile", "saving_us", "share", "severity", "at_worst")
        hits = dict(zip(names, map(np.concatenate, zip(*parts, strict=True)), strict=True))
        position = starts[hits["scope"]] + hits["row"]
        labels = {name: self._labels(name)[position] for name in ("subject", "key")}
        scope_names = pd.Categorical.from_codes(hits["scope"], pd.Index(scopes))
        return pd.DataFrame({**hits, "scope": scope_names, **labels})

    def _labels(self, name: str) -> pd.Categorical:
        """A text column of all tables, end to end."""
        parts = [np.zeros(0, dtype=object), *(texts(s.frame, name) for s in self.sheets.values())]
        codes, values = pd.factorize(np.concatenate(parts))
        return pd.Categorical.from_codes(codes, pd.Index(values, dtype=object))


def status_of(fired: bool, unknown: bool, applied: bool) -> RuleStatus:
    if fired:
        return "fired"
    if unknown:
        return "missing-data"
    return "passed" if applied else "not-applicable"


def _decide(rule: Rule, sheet: Sheet) -> Verdicts:
    logic, lookup = rule.logic(sheet.scope), rule.lookup(sheet.columns)
    applies = logic.applies.numbers(lookup, sheet.rows) if logic.applies else np.ones(sheet.rows)
    return Verdicts(logic, applies, both(applies, logic.when.numbers(lookup, sheet.rows)))


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
