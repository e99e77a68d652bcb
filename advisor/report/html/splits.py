"""The stacked bars of the first screen: a step's parts, and the parts of the leading kernels."""

from collections.abc import Mapping
from typing import Final

import numpy as np
from markupsafe import Markup

from advisor.model.result import Result
from advisor.model.step import StepPart
from advisor.report.html.svg import MARK, Figure, Row, bar_chart, element, legend, stacked_bar
from advisor.report.view import parts, steps
from advisor.report.view.charted import Charted
from advisor.report.view.cores import cores_of, simulated_cores
from advisor.report.view.metrics import largest
from advisor.report.view.words import Translator, elide
from advisor.support import units
from advisor.support.columns import numbers, texts
from advisor.support.text import printable

_STEP_COLOURS: Final[Mapping[StepPart, str]] = {
    "compute": "c0",
    "transfer": "c4",
    "waiting": "c1",
    "communication": "tint-warm",
    "dispatch": "c3",
    "sync": "c2",
    "compile": "c5",
    "data_loading": "c6",
    "gc": "c7",
    "startup": "tint",
    "unexplained": "neutral",
}
_KERNEL_COLOURS: Final = {
    "launch": "neutral",
    "cores": "c1",
    "scalar": "c5",
    "vector": "c2",
    "cube": "c6",
    "transfer": "c0",
    "overlap": "c3",
    parts.UNDIVIDED: "tint",
}

_MOST_STEP_BARS: Final = 8
_MOST_KERNELS: Final = 3
_MOST_KERNELS_BESIDE_STEP: Final = 2
_MOST_LINES: Final = 4


def splits(result: Result, shown: Charted, tr: Translator) -> list[Figure]:
    made = (_step(result, tr), _kernels(result, shown, tr) or _simulated(result, tr))
    return [figure for figure in made if figure]


def _step(result: Result, tr: Translator) -> Figure | None:
    if not result.steps:
        return None
    is_compared = any(one.before for one in result.steps)
    most = _MOST_STEP_BARS // 2 if is_compared else _MOST_STEP_BARS
    named = list(steps.rows(result, tr, most))
    shown = [part for part in _STEP_COLOURS if any(part in own for _, own in named)]
    saving = result.saving_profile if result.step_share else None
    tuned = next((one.parts for one in result.steps if saving and one.profile == saving.path), None)
    rows = [
        Row(
            name,
            units.duration(sum(own.values())),
            [own.get(part, 0) for part in shown],
            mark=sum(own.values()) - result.saving_us if own is tuned else None,
        )
        for name, own in named
    ]
    title, colours = tr("section.step"), [_STEP_COLOURS[part] for part in shown]
    summary = steps.summary(result, tr)
    caption = tr.sentences(summary, steps.left_out(result, tr, most))
    svg = bar_chart(rows, colours, max(sum(row.amounts) for row in rows), title)
    # The same means as in the summary. Beside a baseline's bars they could be of either.
    means = steps.mean_parts(result) if summary and not is_compared else {}
    keys = [
        (colour, _with_time(tr(f"step.part.{part}"), means.get(part)))
        for part, colour in zip(shown, colours, strict=True)
    ]
    if means and len(result.steps) > 1:
        keys.insert(0, ("", tr("chart.step.mean")))
    keys += [(MARK, tr("chart.step.tuned", time=units.duration(r.mark))) for r in rows if r.mark]
    return Figure("step", title, caption, svg, keys)


def _with_time(name: str, time_us: float | None) -> str:
    return f"{name} {units.duration(time_us)}" if time_us else name


def _kernels(result: Result, shown: Charted, tr: Translator) -> Figure | None:
    drawn = shown.kernels[parts.with_parts(shown.kernels)]
    if drawn.empty:
        return None
    most = _MOST_KERNELS_BESIDE_STEP if result.steps else _MOST_KERNELS
    kernels = parts.leading(result, drawn, most)
    bars, divided = [], list(parts.splits(kernels))
    for at, (split, detail) in enumerate(zip(divided, shown.details(kernels), strict=True)):
        bars.append(_kernel(split, detail, tr))
        cores = at == 0 and cores_of(result, kernels[:1])
        if cores and (remarks := cores.remarks(tr)):
            bars.append(element("p", "cores", remarks))
    caption = tr.sentences(
        tr("chart.parts") if any(one.target_share for one in divided) else None,
        shown.scope(tr),
        tr.left_out(len(kernels), len(shown.kernels)),
    )
    return Figure("parts", tr("chart.parts.title"), caption, Markup().join(bars))


def _kernel(split: parts.KernelSplit, detail: str, tr: Translator) -> Markup:
    """A kernel's name, its bar with the target on it, and each part's time."""
    colours = [_KERNEL_COLOURS[part] for part in split.parts]
    keys = [
        (colour, _with_time(tr(f"chart.part.{part}"), time))
        for colour, (part, time) in zip(colours, split.parts.items(), strict=True)
    ]
    shares = [time / split.duration_us for time in split.parts.values()]
    bar = stacked_bar(shares, colours, split.target_share, tr.join([k for _, k in keys]))
    label = Markup('<p class="kernel"><span><code>{}</code> {}</span> <b>{}</b></p>').format(
        printable(elide(split.operator, 60)),
        element("span", "aside", elide(detail, 40)),
        units.duration(split.duration_us),
    )
    return label + bar + legend([*keys, (MARK if split.target_share else "", split.distance(tr))])


def _simulated(result: Result, tr: Translator) -> Figure | None:
    """A simulated kernel has no pipe ratios, but the time of each source line, copy and wait."""
    kind, lines = "lines", result.workload.table("line")
    own = lines[~np.isnan(numbers(lines, "line_rank"))]
    if own.empty:
        kind, own = "instructions", result.workload.table("instruction")
    own = own[numbers(own, "kernel_share") > 0]
    if own.empty:
        return None
    shown = largest(own, "kernel_share", _MOST_LINES)
    figures = (numbers(shown, name) for name in ("duration_us", "kernel_share"))
    rows = [
        Row(name.rpartition("/")[2], tr.aside(units.duration(time), units.percent(share)), [share])
        for name, time, share in zip(texts(shown, "name"), *figures, strict=True)
    ]
    title = tr(f"chart.{kind}.title")
    caption = tr.sentences(tr("chart.lines"), tr.left_out(len(rows), len(own)))
    picture, cores = bar_chart(rows, ["c0"], 1, title), next(simulated_cores(result), None)
    if cores and (remarks := cores.remarks(tr)):
        picture += element("p", "cores", remarks)
    return Figure(kind, title, caption, picture)
