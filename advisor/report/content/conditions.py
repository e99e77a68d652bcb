"""What a rule measured, against what it asks for."""

import re
from collections.abc import Mapping
from typing import Final

from advisor.catalog.metrics import metrics
from advisor.model.finding import Condition, Finding
from advisor.report.content.table import Table, columns, tabulate
from advisor.report.content.words import Words
from advisor.support.columns import Cell

_MOST_TIMES: Final = 3
_WITH_FALLBACK: Final = re.compile(r"coalesce\((\w+), [\w.]+\)")


def plain(expression: str, values: Mapping[str, Cell]) -> str:
    """Without the fallbacks that were not needed."""
    return _WITH_FALLBACK.sub(
        lambda found: found[0] if values.get(found[1]) is None else found[1], expression
    )


def _compared(condition: Condition, values: Mapping[str, Cell], say: Words) -> tuple[str, str]:
    """The value and its threshold, with enough digits to tell them apart."""
    value, limit = condition.value, condition.threshold
    seen, wanted = say.value(value, condition.unit), say.value(limit, condition.unit)
    numeric = isinstance(value, int | float) and isinstance(limit, int | float)
    if numeric and seen == wanted and value != limit:
        seen, wanted = f"{value:.7g}", f"{limit:.7g}"
    if condition.against:
        wanted = f"{plain(condition.against, values)} = {wanted}"
    return seen, wanted if condition.comparator == "==" else f"{condition.comparator} {wanted}"


def evidence_table(finding: Finding, say: Words) -> Table:
    heads = columns(say, metric="name", measured="number", threshold="name", meaning="marked")
    values = finding.kernels[0].evidence if finding.kernels else {}
    rows = []
    for condition in finding.conditions:
        name = plain(condition.expression, values)
        meaning = metrics()[name].meaning[say.lang] if name in metrics() else None
        rows.append((name, *_compared(condition, values, say), meaning))
    # The times that its message and its saving rest on.
    said = {"duration_us", "total_us", *(row[0] for row in rows)}
    times = [
        metrics()[n] for n, value in values.items() if value and n not in said and n in metrics()
    ]
    rows += [
        (m.name, say.value(values[m.name], m.unit), "", m.meaning[say.lang])
        for m in times
        if m.unit == "us"
    ][-_MOST_TIMES:]
    return tabulate(heads, dict.fromkeys(rows))


def in_words(condition: Condition, values: Mapping[str, Cell], say: Words) -> str:
    seen, wanted = _compared(condition, values, say)
    measured = f"{plain(condition.expression, values)} = {seen}"
    if not condition.holds:
        return say.aside(measured, say("saw.needs", wanted=wanted))
    return say.aside(measured, None if wanted == seen else wanted)
