"""Runs for a trend, each an hour after the one before."""

from pathlib import Path

import advisor
from tests.project import CALM
from tests.support import FIRST_START_NS, task, write_prof

HOUR_NS = 3600 * 10**9


def launches(operator, us, calls=100, **more):
    return [task(operator, us, **{"aiv": CALM, "inputs": "8,8"} | more)] * calls


def write_run(folder, rows, hour=0, **more):
    """A capture that records when it started."""
    start_ns = FIRST_START_NS + hour * HOUR_NS
    write_prof(Path(folder), rows, start_ns=start_ns, **more)
    device = more.get("device", 0)
    for name, key, ns in (("start", "Begin", start_ns), ("end", "End", start_ns + 10**9)):
        record = Path(folder, f"device_{device}", f"{name}_info.{device}")
        record.write_text(f'{{"collectionTime{key}": "{ns // 1000}"}}')
    return Path(folder)


def rounds(*runs, folder="rounds"):
    for number, rows in enumerate(runs, 1):
        write_run(f"{folder}/r{number}", rows, number)
    return folder


def column(trend, name, **which):
    """A column of the points of the one series that `which` describes, with None for missing."""
    series = trend.series
    for key, value in which.items():
        series = series[series[key].isna() if value is None else series[key] == value]
    (index,) = series.index
    values = trend.points.loc[trend.points["series"] == index, name]
    return values.astype(object).where(values.notna(), None).tolist()


def names(*paths, **options):
    return [run.name for run in advisor.trend(paths, **options).runs]
