"""What a trend says: its summary, and the tables of its series, steps and drift."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Final, Literal

import pandas as pd
from msgspec import Struct

from advisor.model.trend import BEYOND_NOISE, Trend
from advisor.report.view import words
from advisor.report.view.words import Badge, Column, Table, Translator, columns, elide, tabulate
from advisor.support import units

Row = dict[Any, Any]
Event = Literal["step", "drift"]

_TALLIED: Final = ("regressed", "improved", "inconclusive", "added", "removed", "unchanged")


class Rows:
    """A table from which single rows are quick to take, with None for missing."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self._names, self._cells = list(frame.columns), frame.astype(object).to_numpy(copy=True)
        self._cells[frame.isna().to_numpy()] = None

    def __call__(self, positions: Iterable[int]) -> list[Row]:
        return [dict(zip(self._names, self._cells[at], strict=True)) for at in positions]


def records(frame: pd.DataFrame) -> list[Row]:
    return Rows(frame)(range(len(frame)))


class TrendView(Struct, frozen=True, dict=True):
    trend: Trend
    tr: Translator

    @property
    def title(self) -> str:
        return elide(self.trend.settings.title or self.tr("trend.title"), 200)

    @cached_property
    def _is_suite(self) -> bool:
        return bool(self.trend.series["case"].notna().any())

    @cached_property
    def listed(self) -> pd.DataFrame:
        """The series that reports show: in a suite, each case and its kernels that moved."""
        series = self.trend.series
        if not self._is_suite:
            return series
        moved = series.index.isin(
            [*self._events("step")["series"], *self._events("drift")["series"]]
        )
        return series[series["whole"] | moved | series["status"].isin(BEYOND_NOISE)]

    @cached_property
    def _namesakes(self) -> "pd.Series[bool]":
        return self.trend.series.duplicated(
            ["case", "rank", "operator", "shapes", "slow_group"], keep=False
        )

    @cached_property
    def _series(self) -> Rows:
        return Rows(self.trend.series)

    @cached_property
    def _points(self) -> Rows:
        return Rows(self.trend.points)

    def _events(self, kind: Event) -> pd.DataFrame:
        return self.trend.points[self.trend.points[kind].isin(BEYOND_NOISE)]

    def points(self, series: int) -> list[Row]:
        start, end = self.trend.points["series"].searchsorted([series, series + 1])
        return self._points(range(start, end))

    def run_name(self, run: int) -> str:
        return elide(self.trend.runs[run].name, 60)

    def headline(self) -> str:
        tr, series, last = self.tr, self.trend.series, len(self.trend.runs) - 1
        span = tr.count("trend.runs", last + 1, first=self.run_name(0), last=self.run_name(last))
        if not last:
            return span
        counted = series["whole"] if self._is_suite else series["operator"].notna()
        counts = Counter(series["status"][counted])
        tally = [tr.count("tally", counts[s], what=tr.badge(s)) for s in _TALLIED if counts[s]]
        subject = "trend.cases" if self._is_suite else "trend.kernels"
        steps, drifts = (len(self._events(kind)) for kind in ("step", "drift"))
        found = tr("trend.found", steps=f"{steps:,}", drifts=f"{drifts:,}")
        return tr.sentences(span, tr(subject, tally=tr.join(tally)), found)

    def notes(self, most: int, *, hiding: bool) -> list[str]:
        """The notes on data that a run lacks, or the others."""
        chosen = (note for note in self.trend.notes if (note.hides is not None) == hiding)
        texts = list(dict.fromkeys(elide(note.text(self.tr.lang), 600) for note in chosen))
        rest = [self.tr.count("more.notes", len(texts) - most)] if len(texts) > most else []
        return texts[:most] + rest

    def label(self, series: int) -> str:
        (row,) = self._series([series])
        kernel = [row["operator"] or self.tr("trend.total"), words.shapes(row["shapes"])]
        kernel += [self.tr("trend.slow_group")] if row["slow_group"] else []
        if self._namesakes[series]:  # they differ in types, or in what no label has room for
            kernel += [row["dtypes"], f"#{series}"]
        rank = None if row["rank"] is None else self.tr("trend.rank", rank=row["rank"])
        parts = [row["case"], rank, *([] if row["case"] and row["whole"] else kernel)]
        return elide(" ".join(filter(None, parts)), 160)

    def change(self, status: str | None, change: float | None) -> Badge | None:
        """The size of a change beyond noise, and else the word for it."""
        if status not in BEYOND_NOISE or change is None:
            return self.tr.badge(status) if status else None
        if -0.5 < change < 1:
            return Badge(f"{'+' if change > 0 else ''}{units.percent(change)}", status)
        factor = units.number(max(1 + change, 1 / max(1 + change, 1e-9)))
        return Badge(self.tr(f"trend.times.{status}", factor=factor), status)

    def part(self, point: Row) -> str | None:
        return self.tr(f"kernel_part.{point['part']}") if point["part"] else None

    def overview(self, most: int, most_runs: int, name_cells: int = 24) -> Table:
        """A row for each series, with its time in the first run and in the newest ones."""
        tr, count = self.tr, len(self.trend.runs)
        runs = sorted({0, *range(max(count - most_runs + 1, 0), count)})
        heads = columns(tr, name="name")
        heads += [Column(words.clip(self.run_name(run), name_cells), "number") for run in runs]
        heads += columns(tr, trend_change="word", trend_part="word", trend_finding="name")
        rows = []
        shown = self.listed.head(most)
        for series, row in zip(shown.index, records(shown), strict=True):
            points = self.points(series)
            times = {point["run"]: units.duration(point["time_us"]) for point in points}
            change = self.change(row["status"], row["change"]) if count > 1 else None
            newest = self.part(points[-1]), points[-1]["finding"]
            rows.append((self.label(series), *map(times.get, runs), change, *newest))
        return tabulate(heads, rows, tr.left_out(len(rows), len(self.listed)))

    def events(self, kind: Event, most: int) -> Table:
        """The steps beyond noise or the drifts, in the order of their series."""
        tr, found = self.tr, self._events(kind)
        heads = columns(tr, name="name", trend_from="name", trend_to="name")
        heads += columns(tr, trend_before="number", trend_after="number")
        heads += columns(tr, trend_change="word", trend_noise="number")
        # Where not all fit, slowdowns are kept.
        kept = found.sort_values(kind, ascending=False, kind="stable").head(most).sort_index()
        rows = []
        for point in records(kept):
            series, since = point["series"], point[f"{kind}_since"]
            before = next(one for one in self.points(series) if one["run"] == since)
            rows.append(
                (
                    self.label(series),
                    *map(self.run_name, (since, point["run"])),
                    *(units.duration(one["time_us"]) for one in (before, point)),
                    self.change(point[kind], point[f"{kind}_change"]),
                    units.percent(point[f"{kind}_noise"]),
                )
            )
        return tabulate(heads, rows, tr.left_out(len(rows), len(found)))

    def history(self, series: int, most: int, *, titles: bool = False) -> Table:
        """One series, run by run."""
        tr, points = self.tr, self.points(series)
        heads = columns(tr, trend_run="name", time="number", trend_step="word", trend_part="word")
        heads += columns(tr, trend_finding="name", severity="word", finding="prose")
        rows = [
            (
                self.run_name(point["run"]),
                units.duration(point["time_us"]),
                self.change(point["step"], point["step_change"]),
                self.part(point),
                point["finding"],
                point["severity"] and tr.badge(point["severity"]),
                self.trend.titles.get(point["finding"]) if titles else None,
            )
            for point in _notable(points, most)
        ]
        return tabulate(heads, rows, tr.left_out(len(rows), len(points)))


def _notable(points: Sequence[Row], most: int) -> list[Row]:
    """At most so many, in order: the ends, then the steps, then the newest."""
    ends = (points[0]["run"], points[-1]["run"])
    ranked = sorted(points, key=lambda p: (p["run"] in ends, p["step"] in BEYOND_NOISE, p["run"]))
    return sorted(ranked[-most:], key=lambda point: point["run"])
