"""Runs rules over a workload's tables, and grades what they find."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Final

import numpy as np
import pandas as pd
from msgspec import Struct
from numpy.typing import NDArray

from advisor.catalog.metrics import compile_over, formulas, metrics, scope_kinds
from advisor.catalog.policy import policy
from advisor.catalog.thresholds import Thresholds
from advisor.engine.grading import Bar, Claims, grades, joint_grades
from advisor.engine.rule import PARTS, Logic, Rule
from advisor.expr import Columns, Expression, Labels
from advisor.expr.compiler import Lookup
from advisor.expr.values import both, is_missing
from advisor.model.capture import NPU_SCOPES
from advisor.model.rule import Evaluation, RuleOutcome, RuleStatus
from advisor.model.severity import RANK
from advisor.support.columns import Bools, Floats, Ints, coded, divide, numbers, texts
from advisor.support.messages import Lang

_TRACED_ROWS: Final = 2000
"""Enough undecided rows to tell what is lacking. All of them are counted."""

_HIT_COLUMNS: Final = {
    **dict.fromkeys(("rule", "scope", "row", "profile"), "int64"),
    **dict.fromkeys(("saving_us", "share", "part_us"), "float64"),
    **dict.fromkeys(("severity", "at_worst", "in_doubt", "part"), "int64"),
}


class ScopeTable:
    """One scope's table, with the columns that grading needs."""

    def __init__(self, scope: str, frame: pd.DataFrame, limits: Thresholds) -> None:
        self.scope = scope
        self.limits = limits
        self.frame = frame
        self.rows = len(frame)
        self.columns = Columns(frame, scope_kinds(scope), limits)
        self.profile: Ints = np.asarray(frame["profile"], dtype=np.int64)
        self.duration_us = numbers(frame, "duration_us")
        self.total_us = numbers(frame, "total_us")
        self.reference_us = numbers(frame, "reference_us")
        self.calls: Floats = np.nan_to_num(numbers(frame, "calls"), nan=1.0)
        self._ranks: dict[Expression, tuple[NDArray[np.int16], list[int]]] = {}

    @cached_property
    def finding_ids(self) -> Ints:
        """An id for each row. Rows of one profile and subject share it, and are graded together."""
        codes, subjects = coded(self.frame, "subject")
        return pd.factorize(self.profile * (len(subjects) + 1) + codes)[0]

    @cached_property
    def ceiling(self) -> Ints:
        """The highest grade that each row can get, whatever the rule."""
        source = policy().grading.ceilings.get(self.scope, "'high'")
        return self.ranks(self._compile(source), self.columns)

    @cached_property
    def levels(self) -> list[Bar]:
        """The levels of the policy that rows of this scope can reach."""

        def values(source: str) -> Floats:
            return self._compile(source).numbers(self.columns, self.rows)

        return [
            Bar(
                rank=RANK[level.severity],
                loss=values(level.loss_by_scope.get(self.scope, level.loss)),
                share=self.limits[level.share],
                open_to=values(level.where) == 1,
                across_subjects=level.across_subjects,
            )
            for level in policy().grading.levels
            if level.scope in (None, self.scope)
        ]

    def ranks(self, levels: Expression, lookup: Lookup, *, at_worst: bool = False) -> Ints:
        """The rank of the level that this expression gives each row.

        Where data is missing, it is the lowest that the expression has, or with `at_worst` the
        highest, and at least `low`.
        """
        if levels not in self._ranks:  # grading asks four times
            value = levels.evaluate(lookup, self.rows)
            assert isinstance(value, Labels)
            self._ranks[levels] = value.codes.astype(np.int16), [RANK[v] for v in value.values]
        codes, possible = self._ranks[levels]
        undecided = max(max(possible) if at_worst else min(possible), RANK["low"])
        return np.array([*possible, undecided], dtype=np.int64)[codes]

    def _compile(self, source: object) -> Expression:
        return compile_over(self.scope, str(source))


def savings(rule: Rule, logic: Logic, table: ScopeTable, rows: Ints) -> tuple[Floats, Floats]:
    """The saving over all calls, and as a share of the row's time. It never exceeds that time."""
    return _over_calls(rule, logic.saving_us, table, rows)


def _over_calls(
    rule: Rule, time: Expression | None, table: ScopeTable, rows: Ints
) -> tuple[Floats, Floats]:
    if time is None:
        return np.full(len(rows), np.nan), np.full(len(rows), np.nan)
    duration = table.duration_us[rows]
    estimate = time.numbers(rule.lookup(table.columns.at(rows)), len(rows))
    per_call = np.clip(estimate, 0, np.nan_to_num(duration, nan=np.inf))
    total = np.minimum(
        per_call * table.calls[rows], np.nan_to_num(table.total_us[rows], nan=np.inf)
    )
    return total, divide(per_call, duration)


def part_codes(rule: Rule, logic: Logic, table: ScopeTable, rows: Ints) -> Ints:
    """The part of each of these rows, as an index into PARTS, or -1."""
    if logic.part is None or table.scope not in NPU_SCOPES:
        return np.full(len(rows), -1)
    value = logic.part.evaluate(rule.lookup(table.columns.at(rows)), len(rows))
    assert isinstance(value, Labels)
    codes = value.measure(lambda name: PARTS.index(name) if name in PARTS else -1)
    return np.nan_to_num(codes, nan=-1).astype(np.int64)


def doubts(rule: Rule, logic: Logic, table: ScopeTable, rows: Ints) -> Ints:
    """The rank of each row that is in doubt, if all of its time were lost; else 0."""
    ranks = np.zeros(len(rows), dtype=np.int64)
    if logic.doubt is None or rule.severity_override:
        return ranks
    in_doubt = logic.doubt.numbers(rule.lookup(table.columns.at(rows)), len(rows)) == 1
    rows = rows[in_doubt]
    all_lost = Claims(rows, table.total_us[rows], np.ones(len(rows)), table.ceiling[rows])
    ranks[in_doubt] = grades(table, all_lost)
    return ranks


def severities(
    rule: Rule,
    logic: Logic,
    table: ScopeTable,
    rows: Ints,
    saving: Floats,
    loss: Floats,
    *,
    at_worst: bool = False,
) -> Ints:
    """The rank of each of these rows: configured, stated by the rule, or graded by the saving."""
    if rule.severity_override:
        return np.full(len(rows), RANK[rule.severity_override])
    if logic.severity:
        return table.ranks(logic.severity, rule.lookup(table.columns), at_worst=at_worst)[rows]
    cap = caps(rule, logic, table, rows, at_worst=at_worst)
    if logic.part_us and (groundless := np.isnan(saving)).any():
        # Without a saving, the time of its part stands in, which proves nothing grave.
        time, share = _over_calls(rule, logic.part_us, table, rows)
        saving, loss = np.where(groundless, time, saving), np.where(groundless, share, loss)
        cap = np.where(groundless, np.minimum(cap, RANK["medium"]), cap)
    return grades(table, Claims(rows, saving, loss, cap))


def claims(rule: Rule, masks: "RuleMasks", table: ScopeTable, *, at_worst: bool) -> Claims:
    """What a rule could save where it fired. One that states its severity claims nothing."""
    rows, logic = np.flatnonzero(masks.fires == 1), masks.logic
    cap = np.zeros(len(rows), dtype=np.int64)
    if len(rows) and not logic.severity:
        cap = caps(rule, logic, table, rows, at_worst=at_worst)
    if not cap.any():
        return Claims(rows, np.zeros(len(rows)), np.zeros(len(rows)), cap)
    return Claims(rows, *savings(rule, logic, table, rows), cap)


def caps(rule: Rule, logic: Logic, table: ScopeTable, rows: Ints, *, at_worst: bool) -> Ints:
    """The highest rank that the rule can give each of these rows."""
    cap = table.ceiling[rows]
    if logic.max_severity:
        own = table.ranks(logic.max_severity, rule.lookup(table.columns), at_worst=at_worst)
        cap = np.minimum(cap, own[rows])
    by_evidence = policy().grading.ceilings_by_seen_in.get(rule.file.seen_in or "", "high")
    return np.minimum(cap, RANK[by_evidence])


class MissingMetrics(Struct, frozen=True):
    """Traces an undecided expression to the metrics that it lacks."""

    lookup: Lookup
    formulas: Mapping[str, Expression]

    def names(self, expression: Expression, rows: Bools) -> Iterator[tuple[str, Bools]]:
        """The metrics whose absence makes it missing on some of these rows, and on which."""
        if not expression.names or not rows.any():
            return
        rows = rows & is_missing(expression.evaluate(self.lookup, len(rows)))
        if not rows.any():
            return
        parts = expression.parts
        if isinstance(expression.tree, ast.Name):
            yield expression.tree.id, rows
        elif isinstance(expression.tree, ast.IfExp):
            chosen = parts[0].numbers(self.lookup, len(rows))
            for part, where in zip(parts, (True, chosen == 1, chosen == 0), strict=True):
                yield from self.names(part, rows & where)
        else:
            for part in parts:
                yield from self.names(part, rows)

    def groups(self, name: str, rows: Bools) -> Iterator[str]:
        """The metric groups that would supply it. A formula that has all its inputs needs none."""
        if name not in self.formulas:
            yield metrics()[name].group
            return
        for source, where in self.names(self.formulas[name], rows):
            yield from self.groups(source, where)


class RuleMasks(Struct, frozen=True):
    """One rule on every row of one table, as flags: 1, 0 or NaN for unknown."""

    logic: Logic
    applies: Floats
    fires: Floats

    def at(self, rows: Ints) -> "RuleMasks":
        return RuleMasks(self.logic, self.applies[rows], self.fires[rows])


class Engine:
    """Runs the rules, and keeps their masks so that findings can be described after ranking."""

    def __init__(
        self,
        rules: Sequence[Rule],
        tables: Mapping[str, pd.DataFrame],
        limits: Thresholds,
        within: "tuple[Engine, Mapping[str, Ints]] | None" = None,
    ) -> None:
        """`within` has an engine that ran these rules on larger tables, and our rows in those."""
        self.rules = rules
        self.limits = limits
        self.tables = {
            scope: ScopeTable(scope, frame, limits) for scope, frame in tables.items() if len(frame)
        }
        self.masks: list[dict[str, RuleMasks]] = []
        self.errors: dict[int, str] = {}
        for index, rule in enumerate(rules):
            scopes = [scope for scope in rule.scopes if scope in self.tables]
            if within:
                whole, rows = within
                self.masks.append({one: whole.masks[index][one].at(rows[one]) for one in scopes})
                continue
            try:
                self.masks.append({one: _decide(rule, self.tables[one]) for one in scopes})
            except ValueError as error:  # one broken rule leaves the others running
                self.masks.append({})
                self.errors[index] = str(error)

    def evaluation(self, lang: Lang) -> Evaluation:
        return Evaluation(self.outcomes(lang), self.hits())

    def outcomes(self, lang: Lang) -> tuple[RuleOutcome, ...]:
        return tuple(self._outcome(index, lang) for index in range(len(self.rules)))

    def lacking(self, index: int, scope: str, rows: Ints) -> tuple[list[str], list[str]]:
        """The missing metrics that leave the rule undecided on these rows, and their groups."""
        rows = rows[:: len(rows) // _TRACED_ROWS + 1]
        logic, columns = self.masks[index][scope].logic, self.tables[scope].columns
        tracer = MissingMetrics(self.rules[index].lookup(columns.at(rows)), formulas(scope))
        tests = [logic.applies, logic.when] if logic.applies else [logic.when]
        found = [
            gap for test in tests for gap in tracer.names(test, np.ones(len(rows), dtype=bool))
        ]
        return [name for name, _ in found], [id_ for gap in found for id_ in tracer.groups(*gap)]

    def _outcome(self, index: int, lang: Lang) -> RuleOutcome:
        info = self.rules[index].info(lang)
        if index in self.errors:
            return RuleOutcome(info, "error", error=self.errors[index])
        fired = checked = unchecked = 0
        missing: list[str] = []
        needs: list[str] = []
        for scope, masks in self.masks[index].items():
            unknown = np.isnan(masks.fires)
            fired += int((masks.fires == 1).sum())
            checked += int((~unknown & (masks.applies != 0)).sum())
            unchecked += int(unknown.sum())
            if unknown.any():
                names, groups = self.lacking(index, scope, np.flatnonzero(unknown))
                missing += names
                needs += groups
        status = status_of(fired > 0, unchecked > 0, checked > 0)
        return RuleOutcome(info, status, checked, unchecked, _distinct(missing), _distinct(needs))

    def hits(self) -> pd.DataFrame:
        """A row for each rule and table row on which it fired, as `Evaluation` describes."""
        scopes = list(self.tables)
        starts = np.cumsum([0, *(table.rows for table in self.tables.values())])
        found = [
            _hit_columns(rule, masks, self.tables[scope], index, scopes.index(scope))
            for index, (rule, by_scope) in enumerate(zip(self.rules, self.masks, strict=True))
            for scope, masks in by_scope.items()
            if (masks.fires == 1).any()
        ]
        hits = {
            name: np.concatenate([np.zeros(0, dtype), *(one[name] for one in found)])
            for name, dtype in _HIT_COLUMNS.items()
        }
        for name, at_worst in (("severity", False), ("at_worst", True)):
            self._grade_jointly(hits[name], hits["rule"], hits["scope"], at_worst=at_worst)
        position = starts[hits["scope"]] + hits["row"]
        labels = {name: self._labels(name)[position] for name in ("subject", "key")}
        scope_names = pd.Categorical.from_codes(hits["scope"], pd.Index(scopes))
        parts = pd.Categorical.from_codes(hits["part"], pd.Index(PARTS, dtype=object))
        return pd.DataFrame({**hits, "scope": scope_names, "part": parts, **labels})

    def claims(self, scope: str, *, at_worst: bool) -> Claims:
        """The claims of all rules on one scope, in the order of its hits."""
        return Claims.joined(
            claims(rule, masks[scope], self.tables[scope], at_worst=at_worst)
            for rule, masks in zip(self.rules, self.masks, strict=True)
            if scope in masks
        )

    def _grade_jointly(self, ranks: Ints, rules: Ints, scopes: Ints, *, at_worst: bool) -> None:
        """Raises the ranks of the hits that reach a level together with other subjects' hits."""
        configured = np.array([bool(rule.severity_override) for rule in self.rules], dtype=bool)
        for index, (scope, table) in enumerate(self.tables.items()):
            here = np.flatnonzero(scopes == index)
            if len(here) > 1 and any(level.across_subjects for level in table.levels):
                joint = joint_grades(table, self.claims(scope, at_worst=at_worst))
                ranks[here] = np.maximum(ranks[here], joint * ~configured[rules[here]])

    def _labels(self, name: str) -> pd.Categorical:
        """A text column of all tables, end to end."""
        parts = [np.zeros(0, dtype=object), *(texts(s.frame, name) for s in self.tables.values())]
        codes, values = pd.factorize(np.concatenate(parts))
        return pd.Categorical.from_codes(codes, pd.Index(values, dtype=object))


def _hit_columns(
    rule: Rule, masks: RuleMasks, table: ScopeTable, index: int, scope: int
) -> dict[str, Any]:
    """The hits of one rule on one table."""
    logic, rows = masks.logic, np.flatnonzero(masks.fires == 1)
    saving, loss = savings(rule, logic, table, rows)
    grade = partial(severities, rule, logic, table, rows, saving, loss)
    return {
        "rule": np.full(len(rows), index),
        "scope": np.full(len(rows), scope),
        "row": rows,
        "profile": table.profile[rows],
        "saving_us": saving,
        "share": divide(saving, table.reference_us[rows]),
        "severity": grade(),
        "at_worst": grade(at_worst=True),
        "in_doubt": doubts(rule, logic, table, rows),
        "part": part_codes(rule, logic, table, rows),
        "part_us": _over_calls(rule, logic.part_us, table, rows)[0],
    }


def status_of(fired: bool, unknown: bool, applied: bool) -> RuleStatus:
    if fired:
        return "fired"
    if unknown:
        return "missing-data"
    return "passed" if applied else "not-applicable"


def _decide(rule: Rule, table: ScopeTable) -> RuleMasks:
    logic, lookup = rule.logic(table.scope), rule.lookup(table.columns)
    applies = logic.applies.numbers(lookup, table.rows) if logic.applies else np.ones(table.rows)
    if not applies.any():
        return RuleMasks(logic, applies, applies)
    return RuleMasks(logic, applies, both(applies, logic.when.numbers(lookup, table.rows)))


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
