"""The pictures of the HTML report. Each is left out where the profile lacks its data."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from math import isnan
from typing import Final

import numpy as np
import pandas as pd
from markupsafe import Markup

from advisor.catalog.metrics import PIPES, metrics, scope_metrics
from advisor.model.capture import Series
from advisor.model.result import Result
from advisor.model.severity import RANK
from advisor.model.step import StepPart
from advisor.report.html.svg import (
    Axis,
    Figure,
    Plot,
    Row,
    bar_chart,
    linear_axis,
    log_axis,
    ratio_grid,
)
from advisor.report.view import steps
from advisor.report.view.changes import notable, span
from advisor.report.view.metrics import largest
from advisor.report.view.overview import group_title
from advisor.report.view.pipes import Pipe, pipes_of
from advisor.report.view.words import Translator, elide, shapes
from advisor.support import units
from advisor.support.columns import Bools, numbers, texts

_MOST_OPERATORS: Final = 10
_MOST_KERNELS: Final = 8
_MOST_DOTS: Final = 150
_LEAST_DOT: Final = 0.01
"""Of the costliest kernel's time."""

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
_MOST_RANKS: Final = 8
_MOST_CORES: Final = 150
_MOST_CORE_CHARTS: Final = 2

_TREES: Final = ("instruction-mix", "top-down")
_SERIES: Final = ("gpu_gflops", "gpu_peak_c")
_STROKES: Final = tuple(f"c{n}{style}" for style in ("", " dashed") for n in range(4))
_MOST_REPORTS: Final = 4
_MOST_LINES: Final = 64


def time_by_operator(result: Result, tr: Translator) -> Iterator[Figure]:
    if len(result.operators) < 2:
        return
    shown = result.operators[:_MOST_OPERATORS]
    rows = [
        Row(
            o.operator,
            tr.aside(units.duration(o.total_us), units.percent(o.share)),
            [o.share],
            tr.count("n.call", o.calls),
        )
        for o in shown
    ]
    title = tr("section.time")
    caption = tr.sentences(tr("chart.time"), tr.left_out(len(shown), len(result.operators)))
    yield Figure("time", title, caption, bar_chart(rows, ["c0"], shown[0].share, title))


def pipes(result: Result, tr: Translator) -> Iterator[Figure]:
    kernels = result.workload.kernels
    measured = kernels[numbers(kernels, "limiting_ratio") > 0]
    title = tr("chart.pipes.title")
    if len(measured) == 1:
        svg = bar_chart([_pipe_row(pipe, tr) for pipe in pipes_of(measured)], ["c0"], 1, title)
        caption = tr("chart.pipes.one", name=elide(texts(measured, "operator")[0], 60))
        yield Figure("pipes", title, caption, svg, [("c1", tr("chart.pipes.limiting"))])
    elif len(measured):
        # The ranks of a job run the same kernels.
        costliest = largest(measured, "total_us", _MOST_DOTS)
        repeated = costliest.filter(["operator", "input_shapes"]).duplicated()
        shown = costliest[~repeated].head(_MOST_KERNELS)
        ratios = {name: numbers(shown, f"{pipe}_ratio") for pipe, name in PIPES.items()}
        ratios = {name: values for name, values in ratios.items() if (values > 0).any()}
        labels = zip(
            texts(shown, "operator"),
            numbers(shown, "total_us"),
            texts(shown, "input_shapes"),
            strict=True,
        )
        rows = [
            Row(
                operator,
                units.duration(total),
                [values[i] for values in ratios.values()],
                shapes(inputs),
            )
            for i, (operator, total, inputs) in enumerate(labels)
        ]
        caption = tr.sentences(tr("chart.pipes"), tr.left_out(len(shown), len(measured)))
        svg = ratio_grid(rows, list(ratios), title)
        yield Figure("pipes", title, caption, svg, [("tint-warm", tr("chart.pipes.busiest"))])


def _pipe_row(pipe: Pipe, tr: Translator) -> Row:
    name = tr.aside(pipe.name, pipe.side and tr(f"side.{pipe.side}"))
    colour = "c1" if pipe.limiting else "c0"
    return Row(name, units.percent(pipe.ratio), [pipe.ratio], pipe.metric, colours=[colour])


def roofline(result: Result, tr: Translator) -> Iterator[Figure]:
    kernels = result.workload.kernels
    axes = ("arithmetic_intensity", "achieved_tflops", "peak_tflops", "dram_gb_per_s")
    values = np.array([numbers(kernels, name) for name in axes])
    placed = kernels[((values > 0) & np.isfinite(values)).all(axis=0)]
    if placed.empty:
        return
    shown = largest(placed, "total_us", _MOST_DOTS)
    # Kernels that take no time would stretch the axes by several powers of ten.
    totals = np.nan_to_num(numbers(shown, "total_us"))
    shown = shown[totals >= _LEAST_DOT * totals[0]]
    intensity, achieved, peaks, bandwidths = (numbers(shown, name) for name in axes)
    bandwidth = bandwidths.max()
    # The roofs of the costliest kernels: as a rule, the Cube unit's and the Vector unit's.
    roofs = sorted(list(dict.fromkeys(peaks.tolist()))[:2], reverse=True)
    ridges = [roof * 1000 / bandwidth for roof in roofs]
    plot = Plot(
        log_axis(tr("chart.roofline.x"), [*intensity, min(ridges) / 4, max(ridges) * 3]),
        log_axis(tr("chart.roofline.y"), [*achieved, min(roofs) / 4, roofs[0] * 1.5]),
    )
    start = max(plot.x.low, plot.y.low * 1000 / bandwidth)
    marks = [plot.line([(start, start * bandwidth / 1000), (ridges[0], roofs[0])], "roof")]
    marks += [
        plot.line([(x, y), (plot.x.high, y)], "roof") for x, y in zip(ridges, roofs, strict=True)
    ]
    flagged = _flagged(result, shown)
    marks += _dots(plot, shown, flagged)
    marks += [plot.text(plot.x.high, y, "end muted", tr.value(y, "TFLOPS"), 0, -8) for y in roofs]
    title = tr("chart.roofline.title")
    caption = tr("chart.roofline", bandwidth=tr.value(bandwidth, "GB/s"))
    caption = tr.sentences(caption, tr.left_out(len(shown), len(placed)))
    operators = list(dict.fromkeys(texts(shown, "operator")[flagged].tolist()))
    named = tr("chart.roofline.flagged", names=tr.join([elide(o, 30) for o in operators], 3))
    legend = [("c1", named)] if operators else []
    legend += [] if flagged.all() else [("c0", tr("chart.roofline.kernel"))]
    yield Figure("roofline", title, caption, plot.draw(marks, title), legend)


def _flagged(result: Result, kernels: pd.DataFrame) -> Bools:
    """The kernels on which a finding is medium or high."""
    serious = {
        (kernel.name, kernel.shapes)
        for finding in result.findings[:_MOST_DOTS]
        for kernel in finding.kernels
        if finding.scope == "kernel" and RANK[kernel.severity] >= RANK["medium"]
    }
    pairs = zip(texts(kernels, "name"), texts(kernels, "input_shapes"), strict=True)
    return np.array([pair in serious for pair in pairs])


def _dots(plot: Plot, kernels: pd.DataFrame, flagged: Bools) -> list[Markup]:
    """A dot for each kernel, sized by its time. The flagged ones come last, on top."""
    totals = numbers(kernels, "total_us")
    radii = 3 + 5 * np.sqrt(np.nan_to_num(totals / (totals.max() or 1)))
    operators, inputs = texts(kernels, "operator"), texts(kernels, "input_shapes")
    xs, ys = numbers(kernels, "arithmetic_intensity"), numbers(kernels, "achieved_tflops")
    dots = []
    for i in np.argsort(flagged, kind="stable").tolist():
        name = elide(f"{operators[i]} {shapes(inputs[i]) or ''}", 100)
        hint = f"{name}: {units.number(ys[i])} TFLOPS, {units.number(xs[i])} FLOP/B"
        dots.append(plot.dot(xs[i], ys[i], radii[i], "dot c1" if flagged[i] else "dot c0", hint))
    return dots


def before_and_after(result: Result, tr: Translator) -> Iterator[Figure]:
    rows = []
    on_both_sides = [change for change in result.changes if change.speedup]
    for change in notable(on_both_sides, _MOST_KERNELS):
        times = (change.base_us or 0, change.new_us or 0)
        amounts = [time / (max(times) or 1) for time in times]
        label = ": ".join(filter(None, (change.case, change.operator)))
        rows.append(Row(label, span(change, tr), amounts, shapes(change.shapes)))
    if rows:
        title = tr("section.changes")
        caption = tr.sentences(tr("chart.changes"), tr.left_out(len(rows), len(on_both_sides)))
        legend = [("neutral", tr("column.before")), ("c0", tr("column.after"))]
        svg = bar_chart(rows, [colour for colour, _ in legend], 1, title, stacked=False)
        yield Figure("before-after", title, caption, svg, legend)


def step_figure(result: Result, tr: Translator) -> Figure | None:
    """The split of each device's step, for the top of the page."""
    if not result.steps:
        return None
    named = list(steps.rows(result, tr, _MOST_RANKS))
    shown = [part for part in _STEP_COLOURS if any(part in parts for _, parts in named)]
    rows = [
        Row(name, units.duration(sum(parts.values())), [parts.get(part, 0) for part in shown])
        for name, parts in named
    ]
    title, colours = tr("section.step"), [_STEP_COLOURS[part] for part in shown]
    caption = tr.sentences(steps.summary(result, tr), steps.left_out(result, tr, _MOST_RANKS))
    svg = bar_chart(rows, colours, max(sum(row.amounts) for row in rows), title)
    legend = [(_STEP_COLOURS[part], tr(f"step.part.{part}")) for part in shown]
    return Figure("step", title, caption, svg, legend)


def time_by_core(result: Result, tr: Translator) -> Iterator[Figure]:
    cores = result.workload.cores
    timed = cores[numbers(cores, "core_time_us") >= 0]
    if timed.empty:
        return
    # One chart for the cores of one kernel, the longest-running kernels first.
    owner = list(timed.columns.intersection(["profile", "subject", "kernel_key"]))
    kernels = timed.groupby(owner, observed=True, dropna=False).ngroup().to_numpy()
    by_time = kernels[np.argsort(-numbers(timed, "core_time_us"), kind="stable")]
    firsts = np.sort(np.unique(by_time, return_index=True)[1])
    for number, kernel in enumerate(by_time[firsts[:_MOST_CORE_CHARTS]]):
        own = timed[kernels == kernel]
        shown = largest(own, "core_time_us", _MOST_CORES).sort_index()
        vector = texts(shown, "working_side") == "aiv"
        order = np.argsort(vector, kind="stable")
        times, names = numbers(shown, "core_time_us")[order], texts(shown, "name")[order]
        ticks = [(i + 0.5, elide(names[i], 10)) for i in range(0, len(names), len(names) // 4 + 1)]
        x = Axis(tr.count("n.core", len(shown)), 0, len(shown), ticks)
        plot = Plot(x, linear_axis(tr("chart.cores.y"), times.max()))
        marks = [
            plot.column(
                i, time, "c2" if is_vector else "c0", f"{elide(name, 60)}: {units.duration(time)}"
            )
            for i, (time, name, is_vector) in enumerate(
                zip(times, names, vector[order], strict=True)
            )
        ]
        title = tr("chart.cores.title")
        span = {"fastest": units.duration(times.min()), "slowest": units.duration(times.max())}
        caption = tr("chart.cores", name=elide(texts(shown, "subject")[0], 60), **span)
        caption = tr.sentences(caption, tr.left_out(len(shown), len(own)))
        sides = [("c0", tr("side.aic")), ("c2", tr("side.aiv"))]
        legend = sides if vector.any() and not vector.all() else []
        yield Figure(f"cores-{number}", title, caption, plot.draw(marks, title), legend)


def trees(result: Result, tr: Translator) -> Iterator[Figure]:
    """The instruction mix and the top-down tree of each CPU report."""
    cpus = result.workload.table("cpu")
    for index in range(min(len(cpus), _MOST_REPORTS)):
        for group in _TREES:
            if rows := list(_nodes(cpus, index, group, tr)):
                title = group_title(group, tr)
                path = elide(result.profiles[cpus["profile"].iloc[index]].path, 60)
                caption = tr.pair(path, tr(f"chart.{group}"))
                caption = tr.sentences(caption, tr.left_out(_MOST_REPORTS, len(cpus)))
                yield Figure(f"{group}-{index}", title, caption, bar_chart(rows, ["c0"], 1, title))


def _nodes(cpus: pd.DataFrame, index: int, group: str, tr: Translator) -> Iterator[Row]:
    for name, node in scope_metrics("cpu").items():
        if node.group == group and node.label and not isnan(share := numbers(cpus, name)[index]):
            colours = ["tint" if node.parent else "c0"]
            yield Row(node.label[tr.lang], f"{share:.2%}", [share], None, _depth(name), colours)


def _depth(name: str) -> int:
    parent = metrics()[name].parent
    return 1 + _depth(parent) if parent else 0


def series(result: Result, tr: Translator) -> Iterator[Figure]:
    """Each GPU's throughput and temperature over a burn."""
    named = _named_series(result)
    # A GPU keeps its stroke in both pictures.
    strokes = dict(zip_longest(dict.fromkeys(name for name, _ in named), _STROKES))
    for metric in _SERIES:
        lines = [(name, line) for name, line in named if line.metric == metric]
        if not lines:
            continue
        shown = lines[:_MOST_LINES]
        ticks = [(percent, units.percent(percent / 100)) for percent in range(0, 101, 25)]
        highest = max(max(line.values) for _, line in shown)
        plot = Plot(
            Axis(tr("chart.series.x"), 0, 100, ticks), linear_axis(metrics()[metric].unit, highest)
        )
        marks = [
            plot.line(
                zip(line.percent_of_run, line.values, strict=True), strokes[name] or "neutral", name
            )
            for name, line in reversed(shown)
        ]
        legend = {
            strokes[name] or "neutral": name if strokes[name] else tr("chart.series.others")
            for name, _ in shown
        }
        title = tr(f"chart.{metric}.title")
        caption = tr.sentences(tr(f"chart.{metric}"), tr.left_out(len(shown), len(lines)))
        yield Figure(metric, title, caption, plot.draw(marks, title), list(legend.items()))


def _named_series(result: Result) -> Sequence[tuple[str, Series]]:
    """Each series with its name. GPUs with a finding come first, to get colours of their own."""
    flagged = {row.name for f in result.findings if f.scope == "gpu" for row in f.kernels}
    logs = [profile for profile in result.profiles if profile.series]
    named = [
        (f"{line.subject} ({elide(log.path, 30)})" if len(logs) > 1 else line.subject, line)
        for log in logs
        for line in log.series
        if len(line.values) > 1
    ]
    return sorted(named, key=lambda pair: pair[1].subject not in flagged)


def figures(result: Result, tr: Translator) -> list[Figure]:
    makers = (
        before_and_after,
        time_by_operator,
        pipes,
        roofline,
        time_by_core,
        trees,
        series,
    )
    return [figure for make in makers for figure in make(result, tr)]
