"""Pictures of the rest of the machine: a CPU's trees, and GPUs over time."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import isnan
from typing import Final

import pandas as pd

from advisor.catalog.metrics import metrics, scope_metrics
from advisor.model.capture import Series
from advisor.model.result import Result
from advisor.report.charts.bars import Row, bar_chart
from advisor.report.charts.plot import Axis, Plot, linear_axis
from advisor.report.charts.svg import Figure
from advisor.report.content.overview import group_title
from advisor.report.content.words import Words, elide
from advisor.support import units
from advisor.support.columns import numbers

_TREES: Final = ("instruction-mix", "top-down")
_SERIES: Final = ("gpu_gflops", "gpu_peak_c")
_STROKES: Final = tuple(f"c{n}{style}" for style in ("", " dashed") for n in range(4))
_MOST_REPORTS: Final = 4
_MOST_LINES: Final = 64


def trees(result: Result, say: Words) -> Iterator[Figure]:
    cpus = result.workload.table("cpu")
    for index in range(min(len(cpus), _MOST_REPORTS)):
        for group in _TREES:
            if rows := list(_nodes(cpus, index, group, say)):
                title = group_title(group, say)
                path = elide(result.profiles[cpus["profile"].iloc[index]].path, 60)
                caption = say.pair(path, say(f"chart.{group}"))
                caption = say.sentences(caption, say.left_out(_MOST_REPORTS, len(cpus)))
                yield Figure(f"{group}-{index}", title, caption, bar_chart(rows, ["c0"], 1, title))


def _nodes(cpus: pd.DataFrame, index: int, group: str, say: Words) -> Iterator[Row]:
    for name, node in scope_metrics("cpu").items():
        if node.group == group and node.label and not isnan(share := numbers(cpus, name)[index]):
            colours = ["tint" if node.parent else "c0"]
            yield Row(node.label[say.lang], f"{share:.2%}", [share], None, _depth(name), colours)


def _depth(name: str) -> int:
    parent = metrics()[name].parent
    return 1 + _depth(parent) if parent else 0


def series(result: Result, say: Words) -> Iterator[Figure]:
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
            Axis(say("chart.series.x"), 0, 100, ticks), linear_axis(metrics()[metric].unit, highest)
        )
        marks = [
            plot.line(
                zip(line.percent_of_run, line.values, strict=True), strokes[name] or "neutral", name
            )
            for name, line in reversed(shown)
        ]
        legend = {
            strokes[name] or "neutral": name if strokes[name] else say("chart.series.others")
            for name, _ in shown
        }
        title = say(f"chart.{metric}.title")
        caption = say.sentences(say(f"chart.{metric}"), say.left_out(len(shown), len(lines)))
        yield Figure(metric, title, caption, plot.draw(marks, title), list(legend.items()))


def _named_series(result: Result) -> Sequence[tuple[str, Series]]:
    """Those of GPUs that have a finding come first, so that they get a colour of their own."""
    flagged = {row.name for f in result.findings if f.scope == "gpu" for row in f.kernels}
    logs = [profile for profile in result.profiles if profile.series]
    named = [
        (f"{line.subject} ({elide(log.path, 30)})" if len(logs) > 1 else line.subject, line)
        for log in logs
        for line in log.series
        if len(line.values) > 1
    ]
    return sorted(named, key=lambda pair: pair[1].subject not in flagged)
