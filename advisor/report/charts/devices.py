"""Pictures of how evenly the work is spread, over ranks and over cores."""

from collections.abc import Iterator
from typing import Final

import numpy as np

from advisor.model.result import Result
from advisor.report.charts.bars import Row, bar_chart
from advisor.report.charts.plot import Axis, Plot, linear_axis
from advisor.report.charts.svg import Figure
from advisor.report.content.metric_tables import largest
from advisor.report.content.names import shared_folder
from advisor.report.content.words import Words, elide
from advisor.support import units
from advisor.support.columns import Floats, group_ids, numbers, texts

_PARTS: Final = {"compute_time_us": "c0", "exposed_communication_us": "c1", "idle_us": "neutral"}
_MOST_RANKS: Final = 12
_MOST_CORES: Final = 150
_MOST_CORE_CHARTS: Final = 2


def time_by_rank(result: Result, say: Words) -> Iterator[Figure]:
    devices = result.workload.table("device")
    timed = devices[numbers(devices, "duration_us") > 0]
    if timed.empty or sum(profile.tasks for profile in result.profiles) < 2:
        return
    shown = largest(timed, "compute_time_us", _MOST_RANKS).sort_index()
    amounts = np.nan_to_num([numbers(shown, name) for name in _PARTS]).T
    names, folder = texts(shown, "name"), shared_folder(result.profiles)
    # Separate runs are all on device 0, so their paths tell them apart.
    if len(set(names)) < len(names):
        names = np.array([result.profiles[i].path.removeprefix(folder) for i in shown["profile"]])
    rows = [
        Row(str(name), say.aside(units.duration(elapsed), _shares(parts)), parts.tolist())
        for name, elapsed, parts in zip(names, numbers(shown, "duration_us"), amounts, strict=True)
    ]
    title = say("chart.ranks.title")
    caption = say("chart.ranks")
    if len(shown) < len(timed):
        caption = say.sentences(
            caption, say("chart.ranks.busiest"), say.left_out(len(shown), len(timed))
        )
    svg = bar_chart(rows, list(_PARTS.values()), amounts.sum(axis=1).max(), title)
    legend = [(colour, say(f"chart.ranks.{name}")) for name, colour in _PARTS.items()]
    yield Figure("ranks", title, caption, svg, legend)


def _shares(parts: Floats) -> str:
    return " / ".join(units.percent(part / (parts.sum() or 1)) for part in parts)


def time_by_core(result: Result, say: Words) -> Iterator[Figure]:
    cores = result.workload.cores
    timed = cores[numbers(cores, "core_time_us") >= 0]
    if timed.empty:
        return
    # One chart for the cores of one kernel, the longest-running kernels first.
    kernels = group_ids(
        numbers(timed, "profile"), texts(timed, "subject"), texts(timed, "kernel_key")
    )
    by_time = kernels[np.argsort(-numbers(timed, "core_time_us"), kind="stable")]
    firsts = np.sort(np.unique(by_time, return_index=True)[1])
    for number, kernel in enumerate(by_time[firsts[:_MOST_CORE_CHARTS]]):
        own = timed[kernels == kernel]
        shown = largest(own, "core_time_us", _MOST_CORES).sort_index()
        vector = texts(shown, "working_side") == "aiv"
        order = np.argsort(vector, kind="stable")
        times, names = numbers(shown, "core_time_us")[order], texts(shown, "name")[order]
        ticks = [(i + 0.5, elide(names[i], 10)) for i in range(0, len(names), len(names) // 4 + 1)]
        x = Axis(say.count("n.core", len(shown)), 0, len(shown), ticks)
        plot = Plot(x, linear_axis(say("chart.cores.y"), times.max()))
        marks = [
            plot.column(
                i, time, "c2" if is_vector else "c0", f"{elide(name, 60)}: {units.duration(time)}"
            )
            for i, (time, name, is_vector) in enumerate(
                zip(times, names, vector[order], strict=True)
            )
        ]
        title = say("chart.cores.title")
        span = {"fastest": units.duration(times.min()), "slowest": units.duration(times.max())}
        caption = say("chart.cores", name=elide(texts(shown, "subject")[0], 60), **span)
        caption = say.sentences(caption, say.left_out(len(shown), len(own)))
        sides = [("c0", say("side.aic")), ("c2", say("side.aiv"))]
        legend = sides if vector.any() and not vector.all() else []
        yield Figure(f"cores-{number}", title, caption, plot.draw(marks, title), legend)
