"""A trend as one HTML file without a script, with a chart for each series."""

import math
from collections.abc import Iterator
from typing import Final

from markupsafe import Markup

from advisor.model.trend import BEYOND_NOISE, Trend
from advisor.model.version import __version__
from advisor.report.html.page import asset, digest, templates
from advisor.report.html.svg import Axis, Figure, Plot, linear_axis, log_axis
from advisor.report.view.trend import Row, TrendView
from advisor.report.view.words import Translator, clip, elide
from advisor.support import units

_MOST_CHARTS: Final = 60
_MOST_TICKS: Final = 5
_TICK_CELLS: Final = 12
_LOG_FROM: Final = 20
"""Times this many times apart get a logarithmic axis."""
_COLOURS: Final = {"regressed": "c1", "improved": "c2"}


def render(trend: Trend) -> str:
    view, style = TrendView(trend, Translator(trend.settings.lang)), asset("report.css")
    page = templates().get_template("trend.html.j2")
    return page.render(
        view=view,
        tr=view.tr,
        style=style,
        policy=f"default-src 'none'; style-src {digest(style)}; img-src data:; base-uri 'none'; "
        "form-action 'none'",
        figures={series: _figure(view, series) for series in view.listed.index[:_MOST_CHARTS]},
        version=__version__,
        command=elide(trend.command, 4000),
    )


def _figure(view: TrendView, series: int) -> Figure:
    tr, points, title = view.tr, view.points(series), view.label(series)
    times = [point["time_us"] for point in points]
    unit, scale = ("ms", 1000) if min(times) >= 1000 else ("us", 1)
    values = {point["run"]: time / scale for point, time in zip(points, times, strict=True)}
    if 0 < _LOG_FROM * min(times) <= max(times):
        plot = Plot(_run_axis(view), log_axis(unit, list(values.values())))
    else:
        plot = Plot(_run_axis(view), linear_axis(unit, max(values.values())))
    marks = [*_drifts(view, plot, points, values), plot.line(values.items(), "c0")]
    marks += _dots(view, plot, points, values)

    steps = {point["step"] for point in points}
    legend = [(css, tr(f"trend.legend.{step}")) for step, css in _COLOURS.items() if step in steps]
    legend += [("c3 band", tr("trend.drift"))] if any(p["drift"] for p in points) else []
    is_total = view.trend.series["operator"].isna()[series]
    caption = tr("trend.chart.total" if is_total else "trend.chart.kernel")
    return Figure(f"series-{series}", title, caption, plot.draw(marks, title), legend)


def _run_axis(view: TrendView) -> Axis:
    count = len(view.trend.runs)
    named = range(count - 1, -1, -math.ceil(count / _MOST_TICKS))
    ticks = [(run, clip(view.run_name(run), _TICK_CELLS)) for run in reversed(named)]
    return Axis(view.tr("column.trend_run"), -0.5, count - 0.5, ticks)


def _drifts(
    view: TrendView, plot: Plot, points: list[Row], values: dict[int, float]
) -> Iterator[Markup]:
    for point in (one for one in points if one["drift"]):
        ends = [(at, values[at]) for at in (point["drift_since"], point["run"])]
        yield plot.line(ends, "c3 band", view.change(point["drift"], point["drift_change"]) or "")


def _dots(
    view: TrendView, plot: Plot, points: list[Row], values: dict[int, float]
) -> Iterator[Markup]:
    for point in points:
        run = point["run"]
        step = view.change(point["step"], point["step_change"])
        facts = [units.duration(point["time_us"]), step, view.part(point), point["finding"]]
        hint = view.tr.pair(view.run_name(run), view.tr.join([fact for fact in facts if fact]))
        radius = 6 if point["step"] in BEYOND_NOISE else 3.5
        yield plot.dot(run, values[run], radius, _COLOURS.get(point["step"], "c0"), hint)
