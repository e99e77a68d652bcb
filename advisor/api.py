"""The Python API. Bad input raises AdvisorError."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from advisor import report
from advisor.config import load_settings
from advisor.metrics.public import with_public_tables
from advisor.model.result import Result
from advisor.model.settings import Budget, Runs, SourceLocation, Waiver
from advisor.model.severity import Severity
from advisor.model.trend import Trend
from advisor.model.workload import Workload
from advisor.pipeline import check as jobs
from advisor.pipeline.suite import case_workload
from advisor.support.errors import InputError
from advisor.support.messages import Lang

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Options", "check", "compare", "load", "render", "trend"]

OnePath = str | PathLike[str]
Paths = OnePath | Iterable[OnePath]


class Options(TypedDict, total=False):
    """The options, for type checkers: the fields of Settings, which checks their values.

    They override the configuration file, as flags do.
    """

    ops: Sequence[str]
    exclude_ops: Sequence[str]
    steps: Sequence[int]
    runs: Runs
    suite: bool
    cases: Sequence[str]
    jobs: int
    scheduler: str | None
    soc: str | None
    chip: Mapping[str, float]
    cost_files: Sequence[OnePath]
    rule_dirs: Sequence[OnePath]
    source_root: OnePath | None
    select: Sequence[str]
    ignore: Sequence[str]
    params: Mapping[str, Mapping[str, float]]
    severities: Mapping[str, Severity]
    thresholds: Mapping[str, float]
    fail_on: Severity | None
    allow_incomplete: bool
    matches: Mapping[str, str]
    budgets: Sequence[Budget]
    waivers: Sequence[Waiver]
    lang: Lang
    title: str | None
    reference: str | None
    explain: str | None
    sources: Mapping[str, SourceLocation]


def load(paths: Paths, *, config: OnePath | None = None, **options: Unpack[Options]) -> Workload:
    """Reads captures and derives their metrics, without judging them."""
    return with_public_tables(jobs.load(_paths(paths), load_settings(config, options)))


def check(
    paths: Paths,
    baseline: Paths | None = None,
    *,
    config: OnePath | None = None,
    **options: Unpack[Options],
) -> Result:
    """What `advisor check` does, without printing or exiting."""
    settings = load_settings(config, options)
    before = [] if baseline is None else _paths(baseline, "baseline")
    result = jobs.check(_paths(paths), before, settings)
    workload = with_public_tables(result.workload)
    cases = (
        replace(one, result=replace(one.result, workload=case_workload(workload, one)))
        for one in result.cases
    )
    return replace(result, workload=workload, cases=tuple(cases))


def compare(
    base: Paths, new: Paths, *, config: OnePath | None = None, **options: Unpack[Options]
) -> Result:
    """`check(new, baseline=base)`."""
    return check(new, base, config=config, **options)


def trend(paths: Paths, *, config: OnePath | None = None, **options: Unpack[Options]) -> Trend:
    """What `advisor trend` shows: runs or baseline files, oldest first, or one folder of them."""
    from advisor.pipeline import trend as job

    return job.trend(_paths(paths), load_settings(config, options))


def render(result: Result | Trend, format: str, *, width: int = 80, color: bool = False) -> str:
    """The report in a format of the command's `--format`. Only `text` has a width and colour."""
    if isinstance(result, Trend):
        from advisor.report.trend import render as render_trend

        return render_trend(result, format, width=width, color=color)
    return report.render(result, format, width=width, color=color)


def _paths(given: Paths, name: str = "paths") -> list[Path]:
    paths = [given] if isinstance(given, str | PathLike) else list(given)
    if not paths:
        raise InputError(name, "no-paths")
    if "" in paths:  # as a Path it would be the working directory
        raise InputError(name, "empty-value")
    return list(map(Path, paths))
