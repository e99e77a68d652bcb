"""Pictures of kernels: their time, their pipes, their place under the roof and their change."""

from collections.abc import Iterator
from typing import Final

import numpy as np
import pandas as pd
from markupsafe import Markup

from advisor.model.result import Result
from advisor.model.severity import RANK
from advisor.report.charts.bars import Row, bar_chart, ratio_grid
from advisor.report.charts.plot import Plot, log_axis
from advisor.report.charts.svg import Figure
from advisor.report.content.changes import notable, span
from advisor.report.content.metric_tables import largest
from advisor.report.content.names import shapes
from advisor.report.content.pipes import PIPES, Pipe, pipes_of
from advisor.report.content.words import Words, elide
from advisor.support import units
from advisor.support.columns import Bools, first_rows, group_ids, numbers, texts

_MOST_OPERATORS: Final = 10
_MOST_KERNELS: Final = 8
_MOST_DOTS: Final = 150
_LEAST_DOT: Final = 0.01
"""Of the costliest kernel's time."""


def time_by_operator(result: Result, say: Words) -> Iterator[Figure]:
    if len(result.operators) < 2:
        return
    shown = result.operators[:_MOST_OPERATORS]
    rows = [
        Row(
            o.operator,
            say.aside(units.duration(o.total_us), units.percent(o.share)),
            [o.share],
            say.count("n.call", o.calls),
        )
        for o in shown
    ]
    title = say("section.time")
    caption = say.sentences(say("chart.time"), say.left_out(len(shown), len(result.operators)))
    yield Figure("time", title, caption, bar_chart(rows, ["c0"], shown[0].share, title))


def pipes(result: Result, say: Words) -> Iterator[Figure]:
    kernels = result.workload.kernels
    measured = kernels[numbers(kernels, "limiting_ratio") > 0]
    title = say("chart.pipes.title")
    if len(measured) == 1:
        svg = bar_chart([_pipe_row(pipe, say) for pipe in pipes_of(measured)], ["c0"], 1, title)
        caption = say("chart.pipes.one", name=elide(texts(measured, "operator")[0], 60))
        yield Figure("pipes", title, caption, svg, [("c1", say("chart.pipes.limiting"))])
    elif len(measured):
        # The ranks of a job run the same kernels.
        costliest = largest(measured, "total_us", _MOST_DOTS)
        ids = group_ids(*(texts(costliest, name) for name in ("operator", "input_shapes")))
        shown = costliest.iloc[first_rows(ids)[:_MOST_KERNELS]]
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
        caption = say.sentences(say("chart.pipes"), say.left_out(len(shown), len(measured)))
        svg = ratio_grid(rows, list(ratios), title)
        yield Figure("pipes", title, caption, svg, [("tint-warm", say("chart.pipes.busiest"))])


def _pipe_row(pipe: Pipe, say: Words) -> Row:
    name = say.aside(pipe.name, pipe.side and say(f"side.{pipe.side}"))
    colour = "c1" if pipe.limiting else "c0"
    return Row(name, units.percent(pipe.ratio), [pipe.ratio], pipe.metric, colours=[colour])


def roofline(result: Result, say: Words) -> Iterator[Figure]:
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
        log_axis(say("chart.roofline.x"), [*intensity, min(ridges) / 4, max(ridges) * 3]),
        log_axis(say("chart.roofline.y"), [*achieved, min(roofs) / 4, roofs[0] * 1.5]),
    )
    start = max(plot.x.low, plot.y.low * 1000 / bandwidth)
    marks = [plot.line([(start, start * bandwidth / 1000), (ridges[0], roofs[0])], "roof")]
    marks += [
        plot.line([(x, y), (plot.x.high, y)], "roof") for x, y in zip(ridges, roofs, strict=True)
    ]
    flagged = _flagged(result, shown)
    marks += _dots(plot, shown, flagged)
    marks += [plot.text(plot.x.high, y, "end muted", say.value(y, "TFLOPS"), 0, -8) for y in roofs]
    title = say("chart.roofline.title")
    caption = say("chart.roofline", bandwidth=say.value(bandwidth, "GB/s"))
    caption = say.sentences(caption, say.left_out(len(shown), len(placed)))
    operators = list(dict.fromkeys(texts(shown, "operator")[flagged].tolist()))
    named = say("chart.roofline.flagged", names=say.join([elide(o, 30) for o in operators], 3))
    legend = [("c1", named)] if operators else []
    legend += [] if flagged.all() else [("c0", say("chart.roofline.kernel"))]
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
    """The flagged ones are drawn last, on top."""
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


def before_and_after(result: Result, say: Words) -> Iterator[Figure]:
    rows = []
    on_both_sides = [change for change in result.changes if change.speedup]
    for change in notable(on_both_sides, _MOST_KERNELS):
        times = (change.base_us or 0, change.new_us or 0)
        amounts = [time / (max(times) or 1) for time in times]
        rows.append(Row(change.operator, span(change, say), amounts, shapes(change.shapes)))
    if rows:
        title = say("section.changes")
        caption = say.sentences(say("chart.changes"), say.left_out(len(rows), len(on_both_sides)))
        legend = [("neutral", say("column.before")), ("c0", say("column.after"))]
        svg = bar_chart(rows, [colour for colour, _ in legend], 1, title, stacked=False)
        yield Figure("before-after", title, caption, svg, legend)
