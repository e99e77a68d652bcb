"""The jobs that the API and the command line offer: load, check and save a baseline."""

import glob
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import cast

import numpy as np
from msgspec import structs

from advisor.catalog.thresholds import thresholds
from advisor.catalog.tolerances import RULE as REGRESSION
from advisor.catalog.tolerances import tolerances
from advisor.engine.evaluation import Engine
from advisor.engine.evidence import Evidence
from advisor.engine.loading import rules_named, select_rules
from advisor.engine.rule import Rule
from advisor.engine.worst_case import judged_profiles, worst_ranks
from advisor.gate.causes import link_causes
from advisor.gate.findings import operator_times, ranked_findings, total_saving
from advisor.gate.hits import Hits, apply_waivers
from advisor.gate.verdict import (
    coverage_notes,
    idle_selection_notes,
    open_severity_notes,
    rule_notes,
    unchecked,
    verdict,
)
from advisor.model.comparison import Comparison
from advisor.model.finding import FixedFinding
from advisor.model.note import Note
from advisor.model.result import Result
from advisor.model.rule import Evaluation, RuleOutcome
from advisor.model.settings import Settings
from advisor.model.severity import RANK, Severity
from advisor.model.workload import Workload
from advisor.pipeline.command import reproducing_command
from advisor.pipeline.load import Progress, load_summaries
from advisor.support.columns import Bools


def judge(
    workload: Workload,
    baseline: Workload | None,
    rules: Sequence[Rule],
    settings: Settings,
    command: str,
) -> Result:
    today, comparison = date.today(), None
    waived_rules = [rules_named(waiver.rule, rules) for waiver in settings.waivers]
    if baseline:
        accepted = [
            waiver.operator
            for waiver, ids in zip(settings.waivers, waived_rules, strict=True)
            if REGRESSION in ids and waiver.holds_on(today)
        ]
        workload, comparison = _compare(baseline, workload, settings, accepted)
    engine = Engine(rules, workload.tables, thresholds(settings))
    evaluation = engine.evaluation(settings.lang)
    known, fixed = None, tuple[FixedFinding, ...]()
    if baseline and comparison:
        from advisor.gate.known import find_known

        before = Engine(rules, baseline.tables, engine.limits).evaluation(settings.lang)
        limits = tolerances(settings)
        known, fixed = find_known(evaluation, before, workload, baseline, comparison, limits)

    hits = Hits.of(evaluation, known)
    waiver_notes = apply_waivers(hits, workload, settings.waivers, waived_rules, today)
    link_causes(hits, workload.tables, [rule.id for rule in rules if rule.catch_all])
    evidence = Evidence(engine, settings.lang)
    findings = ranked_findings(hits, workload, evidence, settings)
    outcomes = _with_errors(evaluation, evidence.errors)

    covered = _covered(workload, engine, comparison, settings.fail_on or "low")
    notes = [
        *coverage_notes(workload, covered, partial(worst_ranks, engine)),
        *idle_selection_notes(workload, judged_profiles(engine)),
        *open_severity_notes(hits),
        *rule_notes(outcomes),
        *_budget_notes(rules, outcomes),
        *workload.notes,
        *waiver_notes,
    ]
    if comparison and not any(rule.id == REGRESSION for rule in rules):
        notes.append(Note("baseline-regression-off"))
    notes.sort(key=lambda note: -RANK[note.hides] if note.hides else 1)
    saving_us, saving_share = total_saving(hits, workload)
    return Result(
        verdict=verdict(findings, notes, settings.fail_on),
        findings=findings,
        rules=outcomes,
        notes=tuple(notes),
        unchecked=unchecked(outcomes, workload),
        operators=operator_times(workload),
        saving_us=saving_us,
        saving_share=saving_share,
        workload=workload,
        settings=settings,
        command=command,
        baseline=baseline.profiles if baseline else (),
        changes=comparison.changes if comparison else (),
        fixed=fixed,
        explanations=tuple(evidence.explanations(workload, settings.explain)),
    )


def _compare(
    baseline: Workload, workload: Workload, settings: Settings, accepted: Sequence[str]
) -> tuple[Workload, Comparison]:
    from advisor.baseline import compare
    from advisor.metrics.derive import add_formulas

    comparison = compare(baseline, workload, settings, accepted)
    # What the baseline lacks could hide a regression just as well.
    gaps = [
        replace(note, profile=f"--baseline {note.profile or baseline.profiles[0].path}")
        for note in baseline.notes
        if note.hides
    ]
    tables = {
        **workload.tables,
        "change": add_formulas("change", comparison.table, thresholds(settings)),
    }
    notes = (*workload.notes, *gaps, *comparison.notes)
    return replace(workload, tables=tables, notes=notes), comparison


def _with_errors(evaluation: Evaluation, errors: dict[int, str]) -> tuple[RuleOutcome, ...]:
    return tuple(
        replace(outcome, status="error", error=errors[index]) if index in errors else outcome
        for index, outcome in enumerate(evaluation.outcomes)
    )


def _covered(
    workload: Workload, engine: Engine, comparison: Comparison | None, level: Severity
) -> Bools:
    """The kernels that a baseline or a budget could fail at this level, without counters."""
    covered = np.zeros(len(workload.kernels), dtype=bool)
    for rule, by_scope in zip(engine.rules, engine.masks, strict=True):
        if rule.id == REGRESSION and comparison:
            if RANK[rule.severity_override or "high"] >= RANK[level]:
                covered |= comparison.matched
        elif rule.budget and "kernel" in by_scope and RANK[_level(rule)] >= RANK[level]:
            masks = by_scope["kernel"]
            covered |= (masks.applies == 1) & ~np.isnan(masks.fires)
    return covered


def _level(budget: Rule) -> Severity:
    return budget.severity_override or cast(Severity, budget.file.severity)


def _budget_notes(rules: Sequence[Rule], outcomes: Sequence[RuleOutcome]) -> Iterator[Note]:
    for rule, outcome in zip(rules, outcomes, strict=True):
        if not rule.budget:
            continue
        level = _level(rule)
        if outcome.unchecked:
            missing = ", ".join(outcome.missing)
            yield Note("budget-unmeasured", {"budget": rule.variant, "missing": missing}, level)
        elif not outcome.checked:
            yield Note("budget-unmatched", {"budget": rule.variant}, level)


def _silent(_: float) -> None:
    pass


def load(paths: Sequence[Path], settings: Settings, progress: Progress = _silent) -> Workload:
    return load_summaries(paths, settings, progress).workload(settings)


def check(
    paths: Sequence[Path],
    baseline: Sequence[Path],
    settings: Settings,
    progress: Progress = _silent,
) -> Result:
    rules = select_rules(settings)  # first, so that a broken rule does not wait for a big capture
    loaded, before = load_summaries(paths, settings, progress), None
    if baseline:
        loaded.require_one_run(str(paths[0]))
        stored = load_summaries(baseline, _with_old_names(settings), progress, strict_filters=False)
        loaded.require_other_files(stored, baseline[0])
        stored.require_one_run(str(baseline[0]))
        before = stored.workload(settings)
    command = reproducing_command(paths, baseline, settings)
    return judge(loaded.workload(settings), before, rules, settings, command)


def baseline_file(
    paths: Sequence[Path], settings: Settings, progress: Progress = _silent
) -> tuple[str, list[Note]]:
    """The file's text, and the gaps that would make every comparison with it incomplete."""
    from advisor.baseline import baseline_text

    loaded = load_summaries(paths, settings, progress)
    loaded.require_one_run(str(paths[0]))
    gaps = [note for note in loaded.notes if note.hides]
    return baseline_text(loaded.summaries, settings), gaps


def _with_old_names(settings: Settings) -> Settings:
    """The filters speak of the candidate, so they follow --match back to the old names."""

    def widened(patterns: Sequence[str]) -> tuple[str, ...]:
        renamed = (
            glob.escape(old)
            for old, new in settings.matches.items()
            if any(fnmatchcase(new, pattern) for pattern in patterns)
        )
        return (*patterns, *renamed)

    ops, exclude_ops = widened(settings.ops), widened(settings.exclude_ops)
    return structs.replace(settings, ops=ops, exclude_ops=exclude_ops)
