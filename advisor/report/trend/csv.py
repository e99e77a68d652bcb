"""A trend as CSV: a row for each point, with the names of its series and run."""

from typing import Final

from advisor.model.trend import Trend
from advisor.report.metrics_export import csv_text

_SERIES: Final = ["case", "rank", "operator", "shapes", "dtypes", "slow_group"]


def render(trend: Trend) -> str:
    rows = trend.points.join(trend.series[_SERIES], on="series")
    names = dict(enumerate(run.name for run in trend.runs))
    for column in ("run", "step_since", "drift_since"):
        rows[column] = rows[column].astype(object).map(names)
    for column in ("run", "step_since", "drift_since", "case", "operator", "shapes", "dtypes"):
        rows[column] = rows[column].map(
            {text: csv_text(text) for text in rows[column].dropna().unique()}
        )
    order = ["series", *_SERIES, *trend.points.columns[1:]]
    return rows[order].to_csv(index=False, lineterminator="\n")
