"""One kernel: the verdict on its operator, its parts, its floor, and how each rule ended."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

import pandas as pd
from msgspec import Struct

from advisor.catalog.metrics import PIPES, metrics
from advisor.model.finding import Condition, Finding
from advisor.model.result import Result
from advisor.model.rule import KernelExplanation, RuleStatus, RuleTrace
from advisor.report.view import words
from advisor.report.view.findings import in_words
from advisor.report.view.overview import group_title
from advisor.report.view.parts import splits
from advisor.report.view.words import Badge, Table, Translator, columns, elide, tabulate

STATUSES: Final[tuple[RuleStatus, ...]] = (
    "error",
    "fired",
    "missing-data",
    "passed",
    "not-applicable",
)
_NEAR: Final = 0.75
"""A rule nearly fired if, in each test that failed, the smaller side is this much of the larger."""
_MOST_NARROW_TESTS: Final = 2
_MODELLED: Final = ("exact", "bounded")
_SUMMARY: Final = {
    "calls": "calls",
    "duration_us": "duration",
    "floor_us": "floor",
    "target_us": "target",
    "efficiency": "efficiency",
}
_FLOOR_STEPS: Final = (
    ("memory_floor_us", "{} / {}", ("cost_bytes", "dram_gb_per_s")),
    ("memory_floor_us", "{} / {} / {}", ("cost_bytes", "work_share", "dram_gb_per_s")),
    ("compute_floor_us", "{} / {}", ("cost_flops", "peak_tflops")),
    ("target_us", "{} + max({}, {})", ("launch_us", "memory_floor_us", "credited_compute_us")),
    ("target_us", "{} + max({}, {})", ("launch_us", "memory_floor_us", "compute_floor_us")),
    ("efficiency", "min({} / {}, 1)", ("target_us", "duration_us")),
)
"""Of two steps with one name, the later is shown if all its terms have a value."""


class Outcome(Struct, frozen=True):
    """How one rule ended on a kernel, and the values that it saw."""

    rule: str
    status: Badge
    saw: str
    figures: str
    """The same without the tests on kinds and flags, where there are others."""
    missing: Sequence[str]
    nearly_fired: bool


class Explained(Struct, frozen=True):
    """One kernel's explanation, in words."""

    heading: str
    verdict: str
    """On its whole operator."""
    summary: str
    parts: str | None
    """A launch's time as the sum of its parts."""
    floor: Table
    floor_remark: str
    outcomes: Sequence[Outcome]
    metrics: Sequence[tuple[str, Sequence[tuple[str, str]]]]
    """By group title: names and values."""


def explain(kernel: KernelExplanation, result: Result, tr: Translator) -> Explained:
    values = kernel.metrics
    shapes = words.shapes(str(values.get("input_shapes", "")))
    heading = " ".join(elide(part, 120) for part in (kernel.name, shapes) if part)
    if len(result.profiles) > 1:
        profile = kernel.profile.removeprefix(words.shared_folder(result.profiles))
        heading = tr.aside(heading, elide(profile, 120))
    summary = [
        tr.pair(tr(f"column.{key}"), _value(kernel, name, tr))
        for name, key in _SUMMARY.items()
        if name in values
    ]
    if busiest := PIPES.get(str(values.get("limiting_pipe"))):
        summary.append(tr.pair(tr("column.limiting_pipe"), busiest))
    quality = values.get("cost_quality") if "floor_us" in values else "none"
    found = _findings(kernel, result)
    places = {finding.rule: place for place, finding in enumerate(found)}
    traces = sorted(
        kernel.rules,
        key=lambda t: (STATUSES.index(t.status), places.get(t.id, len(found)), not _is_near(t)),
    )
    return Explained(
        heading=heading,
        verdict=_verdict(found, result, tr),
        summary=tr("semicolon").join(summary),
        parts=_parts(kernel, tr),
        floor=_floor(kernel, tr),
        floor_remark=tr(f"floor.{quality if quality in (*_MODELLED, 'none') else 'unknown'}"),
        outcomes=[_outcome(_as_reported(t, kernel, found), kernel, tr) for t in traces],
        metrics=_metrics(kernel, tr),
    )


def unexplained(result: Result, tr: Translator, shown: int) -> str | None:
    """A sentence that says so, where the explained operators have more kernels than are shown."""
    operators = [kernel.operator for kernel in result.explanations]
    total = int(result.workload.kernels["operator"].isin(operators).sum()) if operators else 0
    return tr.left_out(shown, total)


def outcome_table(kernel: Explained, tr: Translator) -> Table:
    heads = columns(tr, rule="name", outcome="word", saw="prose")
    return tabulate(heads, [(o.rule, o.status, o.saw) for o in kernel.outcomes])


def _value(kernel: KernelExplanation, name: str, tr: Translator) -> str:
    return elide(tr.value(kernel.metrics.get(name), metrics()[name].unit), 200)


def _findings(kernel: KernelExplanation, result: Result) -> list[Finding]:
    """Those on the kernel's operator, in their order, with causes before symptoms."""
    own = (f for f in result.findings if f.operator == kernel.operator)
    return sorted(
        (f for f in own if kernel.profile in f.profiles), key=lambda f: bool(f.folded_under)
    )


def _verdict(found: Sequence[Finding], result: Result, tr: Translator) -> str:
    """Whether the operator fails the gate, and the finding to start with."""
    failing = [finding for finding in found if finding.fails(result.settings.fail_on)]
    problems = [finding for finding in found if finding.severity != "info"]
    if not (leading := failing or problems or found):
        return tr("explain.no_finding")
    first = leading[0]
    marks = [first.severity, *([] if first.gates else ["known" if first.known else "waived"])]
    finding = tr.aside(first.title, tr.join([first.rule, *map(tr.badge, marks)]))
    return tr(
        f"explain.{'fails' if failing else 'problem' if problems else 'info'}", finding=finding
    )


def _parts(kernel: KernelExplanation, tr: Translator) -> str | None:
    if "busiest_unit" not in kernel.metrics:
        return None
    (split,) = splits(pd.DataFrame([kernel.metrics]))
    terms = [
        f"{tr(f'kernel_part.{part}')} {tr.value(us, 'us')}"
        for part, us in sorted(split.parts.items(), key=lambda item: -item[1])
    ]
    return f"{_value(kernel, 'duration_us', tr)} = {' + '.join(terms)}" if terms else None


def _floor(kernel: KernelExplanation, tr: Translator) -> Table:
    """Each step to the floor: its name, its formula, and the formula with the values."""
    known = {name for name, value in kernel.metrics.items() if (name, value) != ("work_share", 1)}
    rows = {}
    if "floor_us" in known:
        least = [name for name in ("least_bytes", "least_flops") if kernel.metrics.get(name)]
        amounts = tr.join([_value(kernel, name, tr) for name in least])
        working = tr.pair(amounts, _value(kernel, "floor_us", tr))
        rows["floor_us"] = (tr("floor.at_best", terms=tr.join(least)), working)
    for name, formula, terms in _FLOOR_STEPS:
        if known >= {name, *terms}:
            working = formula.format(*(_value(kernel, term, tr) for term in terms))
            rows[name] = (formula.format(*terms), f"{working} = {_value(kernel, name, tr)}")
    heads = columns(tr, metric="name", formula="name", working="prose")
    return tabulate(heads, [(name, *row) for name, row in rows.items()])


def _metrics(kernel: KernelExplanation, tr: Translator) -> list[tuple[str, list[tuple[str, str]]]]:
    by_group: dict[str, list[tuple[str, str]]] = {}
    values = kernel.metrics
    for name, metric in metrics().items():
        # On one side only, the sided names repeat the plain ones or are zero.
        repeated = metric.plain_name in values and values.get("mixed") is False
        if name in values and name not in ("key", "subject") and not repeated:
            by_group.setdefault(metric.group, []).append((name, _value(kernel, name, tr)))
    return [(group_title(group, tr), pairs) for group, pairs in by_group.items()]


def _as_reported(
    trace: RuleTrace, kernel: KernelExplanation, found: Sequence[Finding]
) -> RuleTrace:
    """The trace, with a symptom's saving limited by its cause, as in its finding."""
    own = kernel.name, kernel.metrics.get("input_shapes")
    listed = (one for finding in found if finding.rule == trace.id for one in finding.kernels)
    symptom = next(
        (one for one in listed if one.explained_by and (one.name, one.shapes) == own), None
    )
    if not symptom or not trace.saving_us:
        return trace
    return replace(trace, saving_us=min(trace.saving_us, symptom.saving_us or 0))


def _outcome(trace: RuleTrace, kernel: KernelExplanation, tr: Translator) -> Outcome:
    decided = [one for one in trace.conditions if one.holds is not None]
    figures = [one for one in decided if _sides(one) or not one.holds] or decided
    return Outcome(
        rule=trace.id,
        status=tr.badge(trace.status),
        saw=_saw(trace, decided, kernel, tr),
        figures=_saw(trace, figures, kernel, tr),
        missing=trace.missing,
        nearly_fired=_is_near(trace),
    )


def _sides(condition: Condition) -> list[float] | None:
    """The value and the threshold, the smaller first, if both are numbers."""
    cells = (condition.value, condition.threshold)
    sides = [one for one in cells if isinstance(one, int | float) and not isinstance(one, bool)]
    return sorted(sides) if len(sides) == len(cells) else None


def _is_near(trace: RuleTrace) -> bool:
    """Whether it passed narrowly, or only because another rule names the cause."""
    if trace.status != "passed" or not trace.conditions:
        return False
    failed = [_sides(one) for one in trace.conditions if not one.holds]
    narrow = all(sides and sides[0] >= _NEAR * sides[1] > 0 for sides in failed)
    return narrow and len(failed) <= _MOST_NARROW_TESTS


def _saw(
    trace: RuleTrace, conditions: Sequence[Condition], kernel: KernelExplanation, tr: Translator
) -> str:
    """The values that decided a rule."""
    parts = [in_words(one, kernel.metrics, tr) for one in conditions]
    if trace.status == "passed" and trace.conditions and all(c.holds for c in trace.conditions):
        parts.append(tr("saw.gives_way"))
    if trace.missing:
        parts.append(tr("saw.missing", metrics=tr.join(trace.missing, 6)))
    if trace.status == "fired" and trace.saving_us:
        parts.append(tr("worth.saving", time=tr.value(trace.saving_us, "us")))
    return tr("semicolon").join(dict.fromkeys(parts))
