"""The code that a finding points at: its kernel's definition, and its callers."""

from advisor.model.finding import Caller, Finding
from advisor.report.view.words import Table, Translator, columns, elide, tabulate
from advisor.support import units


def places(finding: Finding, tr: Translator, callers: int) -> list[str]:
    """A line for its code and one for its first callers, as far as it has them."""
    return list(filter(None, (definition(finding, tr, 5), first_callers(finding, tr, callers))))


def definition(finding: Finding, tr: Translator, most: int) -> str | None:
    """Where its kernel's code is, with the first `most` of any other candidates."""
    if not finding.definitions:
        return None
    first, *others = (f"{elide(one.path, 200)}:{one.line}" for one in finding.definitions)
    text = tr("code.candidates", first=first, others=tr.join(others, most)) if others else first
    return tr.pair(tr("code"), text)


def first_callers(finding: Finding, tr: Translator, most: int) -> str | None:
    """The costliest callers in a line, with the time of each."""
    named = [_in_words(one, tr) for one in finding.callers[:most]]
    named += [tr("callers.others")] if finding.callers[most:] else []
    return tr.pair(tr("callers.from"), tr("semicolon").join(named)) if named else None


def _in_words(caller: Caller, tr: Translator) -> str:
    operator, module = (
        elide(name or "", 60) for name in (caller.framework_operator, caller.module)
    )
    what = tr("callers.in_module", operator=operator, module=module) if operator and module else ""
    parts = (elide(caller.line or "", 120), what or operator or module)
    time = units.duration(caller.total_us) if caller.total_us else None
    return tr.aside(tr.join([part for part in parts if part]), time)


def caller_table(finding: Finding, tr: Translator, most: int) -> Table:
    heads = columns(tr, caller_line="name", module="name", framework_operator="name")
    heads += columns(tr, calls="number", time="number")
    rows = [
        (
            one.line,
            one.module,
            one.framework_operator,
            tr.value(one.calls or None),
            tr.value(one.total_us or None, "us"),
        )
        for one in finding.callers[:most]
    ]
    return tabulate(heads, rows)
