"""What a rule measured, and what it held that against."""

import ast
import re
from collections.abc import Mapping
from functools import partial
from typing import Final

from advisor.catalog.metrics import metrics
from advisor.model.finding import Condition, Finding
from advisor.report.view.labels import formula, label, simplified, title
from advisor.report.view.words import Table, Translator, columns, tabulate
from advisor.support.columns import Cell

_MOST_TIMES: Final = 3
_LONGEST_WORKING: Final = 160
_WITH_FALLBACK: Final = re.compile(r"coalesce\((\w+), [\w.]+\)")
_PRESENCE: Final = re.compile(r"(?:present|missing)\((\w+)\)")
_SIGNS: Final = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥"}

_Values = Mapping[str, Cell]
_Row = tuple[str, str, str | None, str | None]


def evidence_table(finding: Finding, tr: Translator) -> Table:
    """The conditions that made the rule fire, and then the times that it rests on."""
    heads = columns(tr, metric="prose", measured="number", threshold="prose", meaning="marked")
    values = finding.kernels[0].evidence if finding.kernels else {}
    rows = [_row(condition, values, finding.rule, tr) for condition in finding.conditions]
    said = {"duration_us", "total_us"}
    said |= {simplified(one.expression, values) for one in finding.conditions}
    times = [
        (title(label(name, tr)), tr.value(value, "us"), None, _meaning(name, tr))
        for name, value in values.items()
        if value and name not in said and name in metrics() and metrics()[name].unit == "us"
    ]
    return tabulate(heads, dict.fromkeys([*rows, *times[-_MOST_TIMES:]]))


def _row(condition: Condition, values: _Values, rule: str, tr: Translator) -> _Row:
    named = partial(label, tr=tr, rule=rule)
    if asked := _PRESENCE.fullmatch(condition.expression):
        name = asked[1]
        seen = tr("unknown") if values.get(name) is None else _value(name, values, tr)
        return title(label(name, tr)), seen, None, _meaning(name, tr)
    left = simplified(condition.short or condition.expression, values)
    seen, limit = _told_apart(condition, tr)
    if condition.comparator.endswith("in"):
        choices = tr.join(_choices(str(condition.threshold)))
        wanted = tr("one_of" if condition.comparator == "in" else "none_of", choices=choices)
    else:
        against = condition.short_against or condition.against
        source = against and formula(against, values, named)
        wanted = tr.aside(
            f"{_SIGNS.get(condition.comparator, condition.comparator)} {limit}", source
        )
    name = title(formula(left, values, named))
    return name, seen, wanted, _meaning(left, tr) or _working(condition, left, values, tr)


def _choices(source: str) -> list[str]:
    """The items of the list after `in`, which may be parameters or arithmetic too."""
    items = ast.iter_child_nodes(ast.parse(source, mode="eval").body)
    return [
        str(one.value) if isinstance(one, ast.Constant) else ast.unparse(one)
        for one in items
        if isinstance(one, ast.expr)
    ]


def _meaning(name: str, tr: Translator) -> str | None:
    return metrics()[name].meaning[tr.lang] if name in metrics() else None


def _value(name: str, values: _Values, tr: Translator) -> str:
    return tr.value(values[name], metrics()[name].unit) if name in values else label(name, tr)


def _working(condition: Condition, left: str, values: _Values, tr: Translator) -> str | None:
    """A formula with its values. They have labels where the row's name does not give them."""

    def word(name: str) -> str:
        is_named = left.isidentifier() and name in values
        value = _value(name, values, tr)
        return tr.aside(label(name, tr), value) if is_named else value

    text = formula(condition.expression if left.isidentifier() else left, values, word)
    return text if len(text) <= _LONGEST_WORKING else None


def _told_apart(condition: Condition, tr: Translator) -> tuple[str, str]:
    """The value and its threshold, with enough digits to tell them apart."""
    value, limit = condition.value, condition.threshold
    seen, wanted = tr.value(value, condition.unit), tr.value(limit, condition.unit)
    numeric = isinstance(value, int | float) and isinstance(limit, int | float)
    if numeric and seen == wanted and value != limit:
        return f"{value:.7g}", f"{limit:.7g}"
    return seen, wanted


def _plain(expression: str, values: _Values) -> str:
    """The expression without the `coalesce` fallbacks that were not needed."""
    return _WITH_FALLBACK.sub(
        lambda found: found[0] if values.get(found[1]) is None else found[1], expression
    )


def in_words(condition: Condition, values: _Values, tr: Translator) -> str:
    """A condition as one phrase, in the names that its rule uses."""
    seen, wanted = _told_apart(condition, tr)
    if condition.against:
        wanted = f"{_plain(condition.against, values)} = {wanted}"
    wanted = wanted if condition.comparator == "==" else f"{condition.comparator} {wanted}"
    measured = f"{_plain(condition.expression, values)} = {seen}"
    if not condition.holds:
        return tr.aside(measured, tr("saw.needs", wanted=wanted))
    return tr.aside(measured, None if wanted == seen else wanted)
