"""The job of `advisor trend`. All runs are derived, judged and compared as one workload."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from advisor.baseline.batch import Batch
from advisor.catalog.thresholds import thresholds
from advisor.engine.evaluation import Engine
from advisor.engine.loading import select_rules
from advisor.engine.rule import Rule
from advisor.gate.causes import link_causes
from advisor.gate.hits import with_excuses
from advisor.gate.verdict import rule_notes
from advisor.history.series import follow
from advisor.metrics.derive import derive
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.trend import Trend, TrendRun
from advisor.model.workload import Workload
from advisor.pipeline.check import regression_rule, with_old_names
from advisor.pipeline.command import trend_command
from advisor.pipeline.load import Progress
from advisor.pipeline.trend_runs import load_runs
from advisor.support.globs import names_case


def trend(paths: Sequence[Path], settings: Settings, progress: Progress = lambda _: None) -> Trend:
    rules, limits = select_rules(settings), thresholds(settings)
    runs, notes = load_runs(paths, with_old_names(settings), progress)
    placed = [(index, one) for index, run in enumerate(runs) for one in run.summaries if one.on_npu]
    # Ranks are each other's peers only within one run of one case.
    jobs: dict[tuple[int, str | None], int] = {}
    summaries = [replace(one, run=jobs.setdefault((i, one.case), len(jobs))) for i, one in placed]
    workload = derive(summaries, (), settings)

    evaluation = Engine(rules, workload.tables, limits).evaluation(settings.lang)
    infos = [outcome.rule for outcome in evaluation.outcomes]
    hits = _in_their_cases(evaluation.hits, rules, workload)
    unexcused = with_excuses(hits, np.zeros(len(hits), np.bool_), np.full(len(hits), np.nan))
    hits = link_causes(unexcused, infos, workload, limits)

    test = Batch(workload, settings, regression_rule(settings))
    series, points = follow(workload, np.array([index for index, _ in placed]), hits, infos, test)
    described = tuple(run.described for run in runs)
    found = set(points["finding"].dropna())
    return Trend(
        runs=described,
        series=series,
        points=points,
        titles={info.id: info.title for info in infos if info.id in found},
        notes=(*notes, *_comparison_notes(points, described), *rule_notes(evaluation.outcomes)),
        settings=settings,
        command=trend_command(paths, settings),
    )


def _in_their_cases(hits: pd.DataFrame, rules: Sequence[Rule], workload: Workload) -> pd.DataFrame:
    """The hits, without those of a budget on cases that it does not name."""
    holds = np.ones((len(rules), len(workload.profiles)), dtype=np.bool_)
    for index, rule in enumerate(rules):
        if rule.budget and rule.budget.case:
            holds[index] = [names_case(rule.budget.case, one.case) for one in workload.profiles]
    return hits[holds[hits["rule"], hits["profile"]]].reset_index(drop=True)


def _comparison_notes(points: pd.DataFrame, runs: Sequence[TrendRun]) -> Iterator[Note]:
    """Notes on what could not be compared, where a reader would take silence for no change."""
    if points["run"].nunique() > 1 and points["step"].isna().all():
        yield Note("trend-nothing-in-common", {}, "high")
    untested = points["step"].notna() & points["step_change"].isna()
    for run in np.unique(points["run"][untested]):
        yield Note("trend-incomparable", {}, "high", runs[run].name)
