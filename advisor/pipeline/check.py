"""The jobs that the API and the command line offer: load, check and save a baseline."""

import glob
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

import numpy as np
from msgspec import structs

from advisor.catalog.thresholds import thresholds
from advisor.engine.evaluation import Engine
from advisor.engine.evidence import Evidence
from advisor.engine.links import unlinked_notes
from advisor.engine.loading import builtin_rule, rules_named, select_rules
from advisor.engine.probe import Probe
from advisor.engine.rule import Rule
from advisor.engine.worst_case import decided_kernels, judged_profiles, worst_ranks
from advisor.gate import verdict as gate
from advisor.gate.captures import Captures
from advisor.gate.causes import link_causes
from advisor.gate.findings import operator_times, ranked_findings, total_saving
from advisor.gate.hits import Waivers, with_excuses
from advisor.gate.rounds import round_notes
from advisor.model.comparison import REGRESSION, Comparison
from advisor.model.finding import FixedFinding
from advisor.model.note import Note
from advisor.model.result import Result
from advisor.model.rule import Evaluation, RuleOutcome
from advisor.model.settings import Settings
from advisor.model.workload import Workload
from advisor.pipeline.command import reproducing_command
from advisor.pipeline.load import Progress, load_summaries


def judge(
    workload: Workload,
    baseline: Workload | None,
    rules: Sequence[Rule],
    settings: Settings,
    command: str,
) -> Result:
    """Runs the rules over a workload, against its baseline if it has one."""
    limits = thresholds(settings)
    named = {rule: rules_named(rule, rules) for rule in {one.rule for one in settings.waivers}}
    waivers = Waivers(settings.waivers, named, date.today())
    comparison = None
    if baseline:
        workload, comparison = _compare(baseline, workload, settings, waivers.globs_on(REGRESSION))
    engine = Engine(rules, workload.tables, limits)
    evaluation = engine.evaluation(settings.lang)
    known, fixed = np.zeros(len(evaluation.hits), dtype=bool), tuple[FixedFinding, ...]()
    if baseline and comparison:
        from advisor.baseline.known import find_known

        before = Engine(rules, baseline.tables, limits).evaluation(settings.lang)
        rule = regression_rule(settings)
        known, fixed = find_known(evaluation, before, workload, baseline, comparison, rule, limits)

    infos = [outcome.rule for outcome in evaluation.outcomes]
    waived, waiver_notes = waivers.apply(evaluation, workload)
    hits = link_causes(with_excuses(evaluation.hits, known, waived), infos, workload, limits)
    evidence = Evidence(engine, settings.lang, workload.profiles)
    findings = ranked_findings(hits, infos, workload, evidence, settings)
    outcomes = _with_errors(evaluation, evidence.errors)

    decided = partial(decided_kernels, engine)
    covered = gate.covered_kernels(workload, infos, decided, comparison, settings.fail_on)
    notes = [
        *gate.coverage_notes(workload, covered, partial(worst_ranks, engine)),
        *gate.idle_selection_notes(workload, judged_profiles(engine)),
        *gate.open_severity_notes(hits, infos),
        *gate.doubt_notes(findings),
        *gate.rule_notes(outcomes),
        *round_notes(hits, infos, workload, settings.fail_on),
        *workload.notes,
        *waiver_notes,
        *unlinked_notes(rules),
        *gate.regression_off_notes(infos, comparison),
    ]
    saving_us, saving_share = total_saving(hits, workload)
    return Result(
        verdict=gate.verdict(findings, notes, settings.fail_on),
        findings=findings,
        rules=outcomes,
        notes=gate.worst_first(notes),
        unchecked=Captures(workload).unchecked(outcomes),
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


def regression_rule(settings: Settings) -> Probe:
    """The rule that a comparison asks what a regression is, whether or not it is selected."""
    return Probe(builtin_rule(REGRESSION, settings), thresholds(settings))


def _compare(
    baseline: Workload, workload: Workload, settings: Settings, waived: Sequence[str]
) -> tuple[Workload, Comparison]:
    """The comparison, and the workload with the `change` table and the notes that it gives."""
    from advisor.baseline.compare import compare
    from advisor.metrics.derive import add_formulas

    comparison = compare(baseline, workload, settings, regression_rule(settings), waived)
    changes = add_formulas("change", comparison.table, thresholds(settings))
    tables, notes = {**workload.tables, "change": changes}, (*workload.notes, *comparison.notes)
    return replace(workload, tables=tables, notes=notes), comparison


def _with_errors(evaluation: Evaluation, errors: dict[int, str]) -> tuple[RuleOutcome, ...]:
    return tuple(
        replace(outcome, status="error", error=errors[index]) if index in errors else outcome
        for index, outcome in enumerate(evaluation.outcomes)
    )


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
    from advisor.baseline.file import baseline_text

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
