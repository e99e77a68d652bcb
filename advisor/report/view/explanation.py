"""Why each rule did or did not fire on a kernel, and the arithmetic of its floor."""

from collections.abc import Sequence
from typing import Final

from msgspec import Struct

from advisor.catalog.metrics import PIPES, metrics
from advisor.model.result import Result
from advisor.model.rule import KernelExplanation, RuleStatus, RuleTrace
from advisor.report.view import words
from advisor.report.view.findings import in_words
from advisor.report.view.overview import group_title
from advisor.report.view.words import Badge, Table, Translator, columns, elide, tabulate

STATUSES: Final[tuple[RuleStatus, ...]] = (
    "error",
    "fired",
    "missing-data",
    "passed",
    "not-applicable",
)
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


class Explained(Struct, frozen=True):
    """One kernel's explanation, in words."""

    heading: str
    summary: str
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
    traces = sorted(kernel.rules, key=lambda trace: STATUSES.index(trace.status))
    return Explained(
        heading=heading,
        summary=tr("semicolon").join(summary),
        floor=_floor(kernel, tr),
        floor_remark=tr(f"floor.{quality if quality in (*_MODELLED, 'none') else 'unknown'}"),
        outcomes=[Outcome(t.id, tr.badge(t.status), _saw(t, kernel, tr)) for t in traces],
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


def _saw(trace: RuleTrace, kernel: KernelExplanation, tr: Translator) -> str:
    """The values that decided a rule."""
    parts = [in_words(c, kernel.metrics, tr) for c in trace.conditions if c.holds is not None]
    if trace.status == "passed" and trace.conditions and all(c.holds for c in trace.conditions):
        parts.append(tr("saw.gives_way"))
    if trace.missing:
        parts.append(tr("saw.missing", metrics=tr.join(trace.missing, 6)))
    if trace.status == "fired" and trace.saving_us:
        parts.append(tr("worth.saving", time=tr.value(trace.saving_us, "us")))
    return tr("semicolon").join(dict.fromkeys(parts))
