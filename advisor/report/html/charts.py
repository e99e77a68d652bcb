"""The pictures of the HTML report. Each is left out where the profile lacks its data."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from math import isnan
from typing import Final

import numpy as np
import pandas as pd
from markupsafe import Markup

from advisor.catalog.metrics import PIPES, metrics, scope_metrics
from advisor.model.capture import Series
from advisor.model.result import Result
from advisor.model.severity import RANK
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
from advisor.report.view.changes import notable, span
from advisor.report.view.charted import Charted, operator_times
from advisor.report.view.cores import SLOW, Cores, cores_of, sampled_cores, simulated_cores
from advisor.report.view.metrics import largest
from advisor.report.view.overview import group_title
from advisor.report.view.parts import leading
from advisor.report.view.pipes import Pipe, pipes_of, setting_pace, working_ratios
from advisor.report.view.words import Translator, elide, shapes
from advisor.support import units
from advisor.support.columns import Bools, numbers, texts

_MOST_OPERATORS: Final = 10
_MOST_KERNELS: Final = 8
_MOST_DOTS: Final = 150
_LEAST_DOT: Final = 0.01
"""Of the costliest kernel's time."""

_MOST_CORES: Final = 150
_MOST_CORE_CHARTS: Final = 2
_CORE_COLOURS: Final = {"slow": "c4", "idle": "c1", "usual": "c0", "other_side": "neutral"}

_TREES: Final = ("instruction-mix", "top-down")
_SERIES: Final = ("gpu_gflops", "gpu_peak_c")
_STROKES: Final = tuple(f"c{n}{style}" for style in ("", " dashed") for n in range(4))
_MOST_REPORTS: Final = 4
_MOST_LINES: Final = 64


def time_by_operator(result: Result, charted: Charted, tr: Translator) -> Iterator[Figure]:
    found = operator_times(result, charted, tr)
    if not found or len(found.times) < 2 or not found.whole_us:
        return
    times = found.times
    rows = [
        Row(
            operator,
            tr.aside(units.duration(time), units.percent(time / found.whole_us)),
            [time],
            tr.count("n.call", int(calls)),
        )
        for operator, calls, time in times.nlargest(_MOST_OPERATORS, "us").itertuples(name=None)
    ]
    title = tr("section.time")
    caption = tr.sentences(charted.scope(tr), found.basis, tr.left_out(len(rows), len(times)))
    yield Figure("time", title, caption, bar_chart(rows, ["c0"], rows[0].amounts[0], title))


def pipes(charted: Charted, tr: Translator) -> Iterator[Figure]:
    measured = charted.kernels[numbers(charted.kernels, "limiting_ratio") > 0]
    title = tr("chart.pipes.title")
    if len(measured) == 1:
        own = list(pipes_of(measured))
        svg = bar_chart([_pipe_row(pipe, tr) for pipe in own], ["c0"], 1, title)
        marked = sum(pipe.ratio for pipe in own if pipe.limiting)
        waits = any(pipe.name == PIPES["scalar"] and pipe.ratio > marked for pipe in own)
        caption = tr.sentences(
            charted.scope(tr),
            tr("chart.pipes.one", name=elide(texts(measured, "operator")[0], 60)),
            tr("chart.pipes.waiting") if waits else None,
        )
        yield Figure("pipes", title, caption, svg, [("c1", tr("chart.pipes.limiting"))])
    elif len(measured):
        shown = largest(measured, "total_us", _MOST_KERNELS)
        ratios = working_ratios(shown)
        used = [pipe for pipe in PIPES if any(own[pipe] > 0 for own in ratios)]
        leaders = map(setting_pace, texts(shown, "busiest_unit"), ratios)
        labels = zip(
            texts(shown, "operator"),
            numbers(shown, "total_us"),
            charted.details(shown),
            strict=True,
        )
        rows = [
            Row(
                operator,
                units.duration(total),
                [own[pipe] for pipe in used],
                detail,
                colours=["tint-warm" if pipe in marked else "tint" for pipe in used],
            )
            for (operator, total, detail), own, marked in zip(labels, ratios, leaders, strict=True)
        ]
        rest = tr.left_out(len(shown), len(measured))
        caption = tr.sentences(charted.scope(tr), tr("chart.pipes"), rest)
        svg = ratio_grid(rows, [PIPES[pipe] for pipe in used], title)
        yield Figure("pipes", title, caption, svg, [("tint-warm", tr("chart.pipes.limiting"))])


def _pipe_row(pipe: Pipe, tr: Translator) -> Row:
    name = tr.aside(pipe.name, pipe.side and tr(f"side.{pipe.side}"))
    colour = "c1" if pipe.limiting else "c0"
    return Row(name, units.percent(pipe.ratio), [pipe.ratio], pipe.metric, colours=[colour])


def roofline(result: Result, charted: Charted, tr: Translator) -> Iterator[Figure]:
    kernels = charted.kernels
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
    caption = tr.sentences(charted.scope(tr), caption, tr.left_out(len(shown), len(placed)))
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
    on_both_sides = [change for change in result.changes if change.speedup or change.replaces]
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


def time_by_core(result: Result, charted: Charted, tr: Translator) -> Iterator[Figure]:
    if result.workload.cores.empty:
        return
    timed = charted.kernels[numbers(charted.kernels, "slowest_core_us") > 0]
    kernels = leading(result, timed, _MOST_CORE_CHARTS)
    own = (cores_of(result, kernels[at : at + 1]) for at in range(len(kernels)))
    every = chain(filter(None, own), sampled_cores(result), simulated_cores(result))
    for number, cores in enumerate(islice(every, _MOST_CORE_CHARTS)):
        if len(cores.rows) > 1:
            yield _core_figure(f"cores-{number}", cores, charted.scope(tr), tr)


def _core_figure(name: str, cores: Cores, scope: str | None, tr: Translator) -> Figure:
    longest = set(sorted(cores.rows, key=lambda core: -core.time_us)[:_MOST_CORES])
    shown = [core for core in cores.rows if core in longest]
    ticks = [(i + 0.5, elide(shown[i].name, 10)) for i in range(0, len(shown), len(shown) // 4 + 1)]
    counted = tr.count("chart.cores.blocks" if cores.are_blocks else "n.core", len(shown))
    y = linear_axis(tr("chart.cores.y"), max(core.time_us for core in shown))
    plot = Plot(Axis(counted, 0, len(shown), ticks), y)
    marks = [
        plot.column(
            at,
            core.time_us,
            _CORE_COLOURS[core.pace],
            f"{elide(core.name, 60)}: {units.duration(core.time_us)}",
        )
        for at, core in enumerate(shown)
    ]
    marks.append(plot.line([(0, cores.mean_us), (len(shown), cores.mean_us)], "c7 dashed"))
    times = [core.time_us for core in cores.judged]
    ends = {"fastest": units.duration(min(times)), "slowest": units.duration(max(times))}
    caption = tr.sentences(
        scope,
        tr("chart.cores", name=elide(cores.subject, 60), **ends),
        tr("chart.cores.queued") if cores.are_blocks else cores.remarks(tr),
        tr.left_out(len(shown), len(cores.rows)),
    )
    paces = {core.pace for core in shown} - {"usual"}
    legend = [
        (colour, tr(f"chart.cores.{pace}", factor=SLOW))
        for pace, colour in _CORE_COLOURS.items()
        if pace in paces
    ]
    legend.append(("c7 dashed", tr("chart.cores.mean", time=units.duration(cores.mean_us))))
    title = tr("chart.cores.title")
    return Figure(name, title, caption, plot.draw(marks, title), legend)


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


def figures(result: Result, charted: Charted, tr: Translator) -> list[Figure]:
    return [
        *before_and_after(result, tr),
        *time_by_operator(result, charted, tr),
        *time_by_core(result, charted, tr),
        *pipes(charted, tr),
        *roofline(result, charted, tr),
        *trees(result, tr),
        *series(result, tr),
    ]
