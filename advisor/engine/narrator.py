"""Says what a rule saw on given rows: its message, its comparisons and its evidence."""

import numpy as np

from advisor.catalog.metrics import formulas, scope_kinds
from advisor.engine.evaluation import Engine, status_of
from advisor.engine.grading import savings
from advisor.engine.message import MessageError, message_names, render_message
from advisor.engine.reasons import Reasons
from advisor.expr import as_cells
from advisor.model.finding import Condition
from advisor.model.rule import RuleTrace
from advisor.model.settings import Lang
from advisor.support.columns import Cell, Ints


class Narrator:
    """Each method takes a rule's index, a scope and rows, and answers for each row."""

    def __init__(self, engine: Engine, lang: Lang) -> None:
        self._engine = engine
        self._lang = lang
        self.errors: dict[int, str] = {}
        """By rule, for messages that could not be filled in."""

    def messages(self, index: int, scope: str, rows: Ints) -> list[str]:
        rule = self._engine.rules[index]
        source, params = rule.prose("message", self._lang), rule.params
        try:
            names = [name for name in message_names(source) if name not in params]
            return [render_message(source, params | one) for one in self._cells(names, scope, rows)]
        except MessageError as error:
            self.errors[index] = str(error)
            return [rule.prose("title", self._lang)] * len(rows)

    def evidence(self, index: int, scope: str, rows: Ints) -> list[dict[str, Cell]]:
        rule, logic = self._engine.rules[index], self._engine.verdicts[index][scope].logic
        names = [*logic.when.names, *(logic.saving_us.names if logic.saving_us else ())]
        try:
            names += message_names(rule.prose("message", self._lang))
        except MessageError as error:
            self.errors[index] = str(error)
        known = scope_kinds(scope)
        return self._cells([name for name in dict.fromkeys(names) if name in known], scope, rows)

    def conditions(self, index: int, scope: str, rows: Ints) -> list[tuple[Condition, ...]]:
        logic = self._engine.verdicts[index][scope].logic
        lookup = self._engine.rules[index].lookup(self._engine.sheets[scope].columns.at(rows))
        return Reasons(lookup, len(rows), {}).of(logic.when)

    def traces(self, row: int) -> tuple[RuleTrace, ...]:
        """Every kernel rule's outcome on one kernel."""
        engine = self._engine
        judging = [i for i, by_scope in enumerate(engine.verdicts) if "kernel" in by_scope]
        return tuple(self._trace(index, row) for index in judging)

    def _trace(self, index: int, row: int) -> RuleTrace:
        engine, rows = self._engine, np.array([row])
        rule, sheet = engine.rules[index], engine.sheets["kernel"]
        verdicts = engine.verdicts[index]["kernel"]
        fires, logic = verdicts.fires[row], verdicts.logic
        status = status_of(fires == 1, bool(np.isnan(fires)), verdicts.applies[row] != 0)
        deciding = logic.applies if logic.applies and status == "not-applicable" else logic.when
        reasons = Reasons(rule.lookup(sheet.columns.at(rows)), 1, formulas("kernel"))
        missing = engine.lacking(index, "kernel", rows)[0] if status == "missing-data" else []
        saving = savings(rule, logic, sheet, rows)[0][0] if fires == 1 else np.nan
        return RuleTrace(
            id=rule.id,
            title=rule.prose("title", self._lang),
            status=status,
            conditions=reasons.of(deciding)[0],
            missing=tuple(dict.fromkeys(missing)),
            saving_us=None if np.isnan(saving) else float(saving),
        )

    def _cells(self, names: list[str], scope: str, rows: Ints) -> list[dict[str, Cell]]:
        columns, kinds = self._engine.sheets[scope].columns, scope_kinds(scope)
        cells = [
            as_cells(columns(name), rows, kinds[name]) if name in kinds else [None] * len(rows)
            for name in names
        ]
        return [dict(zip(names, row[1:], strict=True)) for row in zip(rows, *cells, strict=True)]
