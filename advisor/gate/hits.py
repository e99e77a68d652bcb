"""Marks the hits that do not count for the gate: those that are known or waived."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from advisor.catalog.metrics import metrics
from advisor.model.note import Note
from advisor.model.rule import Evaluation
from advisor.model.settings import Waiver
from advisor.model.workload import Workload
from advisor.support.columns import Bools, Floats, numbers, texts
from advisor.support.globs import first_matches


class Waivers:
    """The configuration's waivers on one day."""

    def __init__(
        self, waivers: Sequence[Waiver], rule_ids: Mapping[str, Collection[str]], today: date
    ) -> None:
        """`rule_ids` has the rules that each waiver's `rule` names."""
        self._waivers, self._rule_ids, self._today = waivers, rule_ids, today

    def globs_on(self, rule_id: str) -> list[str]:
        """The `operator` globs of the waivers that hold for this rule."""
        return [
            waiver.operator
            for waiver in self._waivers
            if rule_id in self._rule_ids[waiver.rule] and waiver.holds_on(self._today)
        ]

    def apply(self, evaluation: Evaluation, workload: Workload) -> tuple[Floats, list[Note]]:
        """The index of each hit's first waiver, and notes on the expired and unused waivers."""
        hits = evaluation.hits
        first = np.full(len(hits), np.nan)
        if not self._waivers:
            return first, []
        by_rule: dict[str, list[int]] = {}
        for index, waiver in enumerate(self._waivers):
            if waiver.holds_on(self._today):
                by_rule.setdefault(waiver.rule, []).append(index)

        subjects, names = texts(hits, "subject"), row_values(hits, workload, "name")
        used: set[int] = set()
        for rule, indexes in by_rule.items():
            named = np.array([one.id in self._rule_ids[rule] for one in evaluation.outcomes])
            here = np.flatnonzero(named[hits["rule"]])
            globs = [self._waivers[index].operator for index in indexes]
            found, matched = first_matches(globs, subjects[here], names[here])
            first[here] = np.fmin(first[here], pd.Series(indexes).reindex(found))
            used.update(index for index, any_hit in zip(indexes, matched, strict=True) if any_hit)
        idle = (waiver for index, waiver in enumerate(self._waivers) if index not in used)
        return first, [self._idle_note(waiver) for waiver in idle]

    def _idle_note(self, waiver: Waiver) -> Note:
        args = {"rule": waiver.rule, "operator": waiver.operator}
        if waiver.holds_on(self._today):
            return Note("waiver-unused", args)
        return Note("waiver-expired", {**args, "date": str(waiver.expires)})


def with_excuses(hits: pd.DataFrame, known: Bools, waiver: Floats) -> pd.DataFrame:
    """The hits with `known`, `waiver` (an index, or missing) and `gates` (neither of the two)."""
    return hits.assign(known=known, waiver=waiver, gates=~known & np.isnan(waiver))


def row_values(hits: pd.DataFrame, workload: Workload, metric: str) -> NDArray[Any]:
    """A metric of the table row that each hit is on."""
    is_text = metrics()[metric].kind == "text"
    values = np.full(len(hits), None if is_text else np.nan)
    scopes, rows = texts(hits, "scope"), hits["row"].to_numpy()
    for scope in set(scopes):
        table, here = workload.table(scope), scopes == scope
        values[here] = (texts(table, metric) if is_text else numbers(table, metric))[rows[here]]
    return values
