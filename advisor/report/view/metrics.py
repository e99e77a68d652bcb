"""The full metric tables, by scope and group, and the main figures of CPU and GPU reports."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final

import numpy as np
import pandas as pd
from msgspec import Struct

from advisor.catalog.metrics import Metric, metrics, public_metrics, scopes
from advisor.model.result import Result
from advisor.model.workload import Workload
from advisor.report.view.overview import group_title
from advisor.report.view.words import (
    NOTHING,
    Column,
    Table,
    Translator,
    columns,
    elide,
    shapes,
    short_paths,
    shows_unit,
    tabulate,
)
from advisor.support.columns import Cell, numbers, texts, with_columns

_MOST_ROWS: Final = 300
_ONE_TABLE_COLUMNS: Final = 14
_INTERNAL: Final = ("key", "kernel_key", "subject")
_HEADINGS: Final = {
    "name": "column.name",
    "operator": "column.operator",
    "input_shapes": "column.shapes",
    "profile": "column.profile",
}

_Values = Mapping[str, list[Cell]]

_READINGS: Final = (
    ("cpu", ("cpu_ipc", "cpu_retiring", "cpu_backend_bound", "cpu_vector", "cpu_sme")),
    ("gpu", ("gpu_verdict", "gpu_precision", "gpu_gflops", "gpu_peak_c", "gpu_errors")),
    ("gpu", ("gpu_fp32_gflops", "gpu_fp64_gflops", "gpu_link_bw", "gpu_device_copy_bw")),
)


class ScopeTables(Struct, frozen=True):
    title: str
    rows: int
    about: str
    """How many rows there are, or the name of the only one."""
    left_out: str | None
    tables: Sequence[tuple[str, Table]]
    """By group title."""


def largest(frame: pd.DataFrame, name: str, most: int) -> pd.DataFrame:
    """The rows with the largest values, in their own order where those are equal or missing."""
    rows = frame.iloc[np.argsort(-numbers(frame, name), kind="stable")[:most]]
    if len(frame) <= _MOST_ROWS:
        return rows
    # Reading a text column costs as much as all its categories, not only those of these rows.
    coded = rows.select_dtypes("category")
    return with_columns(
        rows, {str(n): column.cat.remove_unused_categories() for n, column in coded.items()}
    )


def metric_tables(workload: Workload, tr: Translator) -> Iterator[ScopeTables]:
    """The tables of each scope that has rows, cut to the costliest."""
    for scope in scopes():
        whole = workload.table(scope)
        if whole.empty or scope == "change":
            continue
        frame = largest(whole, "total_us", _MOST_ROWS)
        values = _as_lists(frame)
        heads, labels = _row_labels(frame, scope, workload, tr)
        tables = []
        for group, members in _by_group(values, scope).items():
            if len(frame) == 1:
                table = _upright(values, members, tr)
            else:
                cells = [_cells(values[metric.name], metric, tr) for metric in members]
                titles = heads + [_column(metric, tr) for metric in members]
                table = tabulate(titles, zip(*labels, *cells, strict=True))
            tables.append((group_title(group, tr) if group else tr("html.all_metrics"), table))
        about = labels[0][0] if len(whole) == 1 else f"{len(whole):,}"
        left_out = tr.left_out(len(frame), len(whole))
        yield ScopeTables(tr.scope_title(scope), len(whole), about or "", left_out, tables)


def meanings(table: Table) -> dict[str, list[str]]:
    """Each meaning and its columns. The `aic_` and `aiv_` forms of a metric share one."""
    found: dict[str, list[str]] = {}
    for column in table.columns:
        if column.meaning:
            found.setdefault(column.meaning, []).append(column.title)
    return found


def _as_lists(frame: pd.DataFrame) -> _Values:
    """Each column as a list. Converted in one step, since hundreds one by one are slow."""
    cells = frame.to_numpy(dtype=object)
    return dict(
        zip(frame.columns, np.where(pd.notna(cells), cells, np.array(None)).T.tolist(), strict=True)
    )


def _upright(values: _Values, members: Sequence[Metric], tr: Translator) -> Table:
    """A single row as a list of metrics, which leaves room for their meanings."""
    rows = [
        (m.name, elide(tr.value(values[m.name][0], m.unit), 60), m.meaning[tr.lang])
        for m in members
    ]
    return tabulate(columns(tr, metric="name", value="number", meaning="marked"), rows)


def _row_labels(
    frame: pd.DataFrame, scope: str, workload: Workload, tr: Translator
) -> tuple[list[Column], list[list[str | None]]]:
    paths = short_paths(workload.profiles)
    names = scopes()[scope].labels
    first, *others = (texts(frame, name) for name in names)
    labels: list[Iterable[str | None]] = [
        first,
        *(map(shapes, column) for column in others),
        [paths[index] for index in frame["profile"]],
    ]
    heads = [
        Column(tr(_HEADINGS[name]) if name in _HEADINGS else name, "name")
        for name in (*names, "profile")
    ]
    return heads, [[text and elide(text, 44) for text in label] for label in labels]


def _by_group(values: _Values, scope: str) -> Mapping[str, list[Metric]]:
    """The metrics to show by group, or all under one empty name if they are few."""
    # Shapes are cut short in a label, so they get a column as well.
    labels = [name for name in scopes()[scope].labels if name != "input_shapes"]
    shown = [
        metric
        for name, metric in public_metrics(scope).items()
        if name in values and name not in (*_INTERNAL, *labels) and _informs(values, metric)
    ]
    found: dict[str, list[Metric]] = {}
    for metric in shown:
        found.setdefault(metric.group if len(shown) > _ONE_TABLE_COLUMNS else "", []).append(metric)
    return found


def _informs(values: _Values, metric: Metric) -> bool:
    """Whether a column is worth showing: it has values, and repeats no plain metric."""
    column = values[metric.name]
    if metric.plain_name is None:
        return column.count(None) < len(column)
    return any(column) and column != values.get(metric.plain_name)


def _in_heading(metric: Metric) -> bool:
    """Whether its unit stands in the heading, so that the column keeps one scale."""
    return shows_unit(metric.unit) and metric.unit != "ratio"


def _column(metric: Metric, tr: Translator) -> Column:
    unit = metric.unit if _in_heading(metric) else None
    return Column(
        metric.name, "name" if metric.kind == "text" else "number", unit, metric.meaning[tr.lang]
    )


def _cells(column: Sequence[Cell], metric: Metric, tr: Translator) -> list[str]:
    unit = None if _in_heading(metric) else metric.unit
    written = {value: tr.value(value, unit) for value in set(column)}
    return [written[value] for value in column]


def reading_tables(result: Result, tr: Translator, most: int) -> Iterator[Table]:
    """The main figures of each CPU and GPU."""
    paths = short_paths(result.profiles)
    for scope, names in _READINGS:
        frame = result.workload.table(scope)
        if frame.empty:
            continue
        heads = columns(tr, name="name")
        heads += [
            Column(tr(f"column.{n}"), "number", meaning=metrics()[n].meaning[tr.lang])
            for n in names
        ]
        cells = [
            [
                tr.value(v, m.unit)
                for v in (texts if m.kind == "text" else numbers)(frame, m.name).tolist()
            ]
            for m in (metrics()[name] for name in names)
        ]
        heads += columns(tr, profile="name")
        profiles = [paths[index] for index in numbers(frame, "profile").astype(int)]
        rows = [
            row
            for row in zip(texts(frame, "name"), *cells, profiles, strict=True)
            if set(row[1:-1]) != {NOTHING}
        ]
        if rows:
            yield tabulate(heads, rows[:most], tr.left_out(most, len(rows)))
