"""Why each rule did or did not fire on a kernel, and the arithmetic of its floor."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from advisor.catalog.metrics import metrics
from advisor.model.result import Result
from advisor.model.rule import KernelExplanation, RuleStatus, RuleTrace
from advisor.report.view import words
from advisor.report.view.findings import in_words
from advisor.report.view.overview import group_title
from advisor.report.view.pipes import PIPES
from advisor.report.view.words import Badge, Table, Words, columns, elide, tabulate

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
    "efficiency": "efficiency",
}
_FLOOR_STEPS: Final = (
    ("memory_floor_us", "{} / {}", ("cost_bytes", "dram_gb_per_s")),
    ("compute_floor_us", "{} / {}", ("cost_flops", "peak_tflops")),
    ("floor_us", "{} + max({}, {})", ("launch_us", "memory_floor_us", "compute_floor_us")),
    ("efficiency", "min({} / {}, 1)", ("floor_us", "duration_us")),
)


@dataclass(frozen=True)
class Outcome:
    rule: str
    status: Badge
    saw: str


@dataclass(frozen=True)
class Explained:
    heading: str
    summary: str
    floor: Table
    floor_remark: str
    outcomes: Sequence[Outcome]
    metrics: Sequence[tuple[str, Sequence[tuple[str, str]]]]
    """By group title: names and values."""


def explain(kernel: KernelExplanation, result: Result, say: Words) -> Explained:
    values = kernel.metrics
    shapes = words.shapes(str(values.get("input_shapes", "")))
    heading = " ".join(elide(part, 120) for part in (kernel.name, shapes) if part)
    if len(result.profiles) > 1:
        profile = kernel.profile.removeprefix(words.shared_folder(result.profiles))
        heading = say.aside(heading, elide(profile, 120))
    summary = [
        say.pair(say(f"column.{key}"), _value(kernel, name, say))
        for name, key in _SUMMARY.items()
        if name in values
    ]
    if busiest := PIPES.get(str(values.get("limiting_pipe"))):
        summary.append(say.pair(say("column.limiting_pipe"), busiest))
    quality = values.get("cost_quality") if "floor_us" in values else "none"
    traces = sorted(kernel.rules, key=lambda trace: STATUSES.index(trace.status))
    return Explained(
        heading=heading,
        summary=say("semicolon").join(summary),
        floor=_floor(kernel, say),
        floor_remark=say(f"floor.{quality if quality in (*_MODELLED, 'none') else 'unknown'}"),
        outcomes=[Outcome(t.id, say.badge(t.status), _saw(t, kernel, say)) for t in traces],
        metrics=_metrics(kernel, say),
    )


def unexplained(result: Result, say: Words, shown: int) -> str | None:
    """Says so where the explained operators have more kernels than are shown."""
    operators = [kernel.operator for kernel in result.explanations]
    total = int(result.workload.kernels["operator"].isin(operators).sum()) if operators else 0
    return say.left_out(shown, total)


def outcome_table(kernel: Explained, say: Words) -> Table:
    heads = columns(say, rule="name", outcome="word", saw="prose")
    return tabulate(heads, [(o.rule, o.status, o.saw) for o in kernel.outcomes])


def _value(kernel: KernelExplanation, name: str, say: Words) -> str:
    return elide(say.value(kernel.metrics.get(name), metrics()[name].unit), 200)


def _floor(kernel: KernelExplanation, say: Words) -> Table:
    rows = []
    for name, formula, terms in _FLOOR_STEPS:
        if name not in kernel.metrics:
            continue
        value = _value(kernel, name, say)
        if name == "compute_floor_us" and kernel.metrics.get("cost_quality") not in _MODELLED:
            rows.append((name, say("floor.from_busy_time"), value))
        else:
            working = formula.format(*(_value(kernel, term, say) for term in terms))
            rows.append((name, formula.format(*terms), f"{working} = {value}"))
    return tabulate(columns(say, metric="name", formula="name", working="prose"), rows)


def _metrics(kernel: KernelExplanation, say: Words) -> list[tuple[str, list[tuple[str, str]]]]:
    by_group: dict[str, list[tuple[str, str]]] = {}
    values = kernel.metrics
    for name, metric in metrics().items():
        # On one side only, the sided names repeat the plain ones or are zero.
        repeated = metric.plain_name in values and values.get("mixed") is False
        if name in values and name not in ("key", "subject") and not repeated:
            by_group.setdefault(metric.group, []).append((name, _value(kernel, name, say)))
    return [(group_title(group, say), pairs) for group, pairs in by_group.items()]


def _saw(trace: RuleTrace, kernel: KernelExplanation, say: Words) -> str:
    parts = [in_words(c, kernel.metrics, say) for c in trace.conditions if c.holds is not None]
    if trace.status == "passed" and trace.conditions and all(c.holds for c in trace.conditions):
        parts.append(say("saw.gives_way"))
    if trace.missing:
        parts.append(say("saw.missing", metrics=say.join(trace.missing, 6)))
    if trace.status == "fired" and trace.saving_us:
        parts.append(say("worth.saving", time=say.value(trace.saving_us, "us")))
    return say("semicolon").join(dict.fromkeys(parts))
