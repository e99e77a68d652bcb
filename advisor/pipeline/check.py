"""The jobs that the API and the command line offer: load and check."""

import glob
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

import numpy as np
from msgspec import Struct, structs

from advisor.catalog.thresholds import thresholds
from advisor.engine.batch import Engines
from advisor.engine.evaluation import Engine
from advisor.engine.evidence import Evidence
from advisor.engine.links import unlinked_notes
from advisor.engine.loading import builtin_rule, retired_notes, rules_named, select_rules
from advisor.engine.probe import Probe
from advisor.engine.rule import Rule
from advisor.engine.worst_case import decided_kernels, judged_profiles, worst_ranks
from advisor.gate import verdict as gate
from advisor.gate.captures import Captures
from advisor.gate.causes import link_causes
from advisor.gate.findings import ranked_findings
from advisor.gate.gains import with_update_prompt
from advisor.gate.hits import Waivers, with_excuses
from advisor.gate.operators import operator_times
from advisor.gate.rounds import round_notes
from advisor.gate.steps import step_splits
from advisor.gate.total import total_saving
from advisor.model.comparison import REGRESSION, Comparison
from advisor.model.finding import FixedFinding
from advisor.model.note import Note
from advisor.model.result import Result
from advisor.model.rule import Evaluation, RuleOutcome
from advisor.model.settings import Settings
from advisor.model.stack import Stack
from advisor.model.workload import Workload
from advisor.pipeline import suite
from advisor.pipeline.cases import Cases, load_cases, load_sides, some_names
from advisor.pipeline.command import reproducing_command, update_command
from advisor.pipeline.load import Progress, workloads
from advisor.support.columns import Bools
from advisor.support.errors import ConfigError, InputError


class _Evaluated(Struct, frozen=True):
    """One workload, after the rules and before the gate."""

    workload: Workload
    engine: Engine
    evaluation: Evaluation
    known: Bools
    baseline: Workload | None = None
    comparison: Comparison | None = None
    fixed: tuple[FixedFinding, ...] = ()


def judge(
    candidates: Sequence[Workload],
    baselines: Sequence[Workload],
    rules: Sequence[Rule],
    settings: Settings,
    command: str,
    cases: int = 1,
) -> list[Result]:
    """Runs the rules over each workload, against its baseline if they have baselines.

    `cases` is the size of the suite that they are cases of.
    """
    named = {rule: rules_named(rule, rules) for rule in {one.rule for one in settings.waivers}}
    waivers, news = Waivers(settings.waivers, named, date.today()), Stack.of(candidates)
    if baselines:
        accepted = waivers.globs_on(REGRESSION)
        each = _compared(Stack.of(baselines), news, rules, settings, accepted, cases)
    else:
        each = _evaluated(news, rules, settings)
    on_rules = [*unlinked_notes(rules), *retired_notes(rules, settings)]
    return [_gated(one, waivers, on_rules, settings, command) for one in each]


def _evaluated(stack: Stack, rules: Sequence[Rule], settings: Settings) -> Iterator[_Evaluated]:
    engines = Engines(rules, stack, thresholds(settings))
    for workload, engine, hits in zip(stack.parts, engines.each(), engines.hits(), strict=True):
        evaluation = Evaluation(engine.outcomes(settings.lang), hits)
        yield _Evaluated(workload, engine, evaluation, np.zeros(len(hits), dtype=bool))


def _compared(
    bases: Stack,
    news: Stack,
    rules: Sequence[Rule],
    settings: Settings,
    accepted: Sequence[str],
    cases: int,
) -> Iterator[_Evaluated]:
    """Each workload with its `change` table, the comparison's notes, and what is known."""
    from advisor.baseline.compare import compare_each
    from advisor.baseline.known import find_known, find_unchanged
    from advisor.metrics.derive import add_formulas

    limits, rule = thresholds(settings), regression_rule(settings)
    compared = compare_each(bases, news, settings, rule, accepted, cases)
    news = news.with_table("change", add_formulas("change", compared.whole.table, limits))
    for one, base, base_hits, comparison, unchanged in zip(
        _evaluated(news, rules, settings),
        bases.parts,
        Engines(rules, bases, limits).hits(),
        compared.parts,
        find_unchanged(bases, news, compared.whole, rule, limits),
        strict=True,
    ):
        new = replace(one.workload, notes=(*one.workload.notes, *comparison.notes))
        known, fixed = find_known(
            one.evaluation, base_hits, new, base, comparison, unchanged, limits, accepted
        )
        yield _Evaluated(new, one.engine, one.evaluation, known, base, comparison, fixed)


def _gated(
    evaluated: _Evaluated,
    waivers: Waivers,
    on_rules: Sequence[Note],
    settings: Settings,
    command: str,
) -> Result:
    workload, engine, evaluation, known, baseline, comparison, fixed = structs.astuple(evaluated)

    infos = [outcome.rule for outcome in evaluation.outcomes]
    waived, waiver_notes = waivers.apply(evaluation, workload)
    hits = link_causes(with_excuses(evaluation.hits, known, waived), infos, workload, engine.limits)
    evidence = Evidence(engine, settings.lang, workload.profiles)
    findings = ranked_findings(hits, infos, workload, evidence, settings)
    outcomes = _with_errors(evaluation, evidence.errors)

    decided = partial(decided_kernels, engine)
    covered = gate.covered_kernels(workload, infos, decided, comparison, settings.fail_on)
    budgeted = partial(gate.covered_kernels, workload, infos, decided, None, settings.fail_on)
    notes = [
        *gate.lower_bound_notes(workload, budgeted),
        *gate.coverage_notes(workload, covered, partial(worst_ranks, engine)),
        *gate.idle_selection_notes(workload, judged_profiles(engine)),
        *gate.open_severity_notes(hits, infos),
        *gate.doubt_notes(findings),
        *gate.rule_notes(outcomes),
        *round_notes(hits, infos, workload, settings.fail_on),
        *workload.notes,
        *waiver_notes,
        *on_rules,
        *gate.regression_off_notes(infos, comparison),
    ]
    saving_us, saving_share, step_share = total_saving(hits, workload)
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
        total=comparison.total if comparison else None,
        fixed=fixed,
        explanations=tuple(evidence.explanations(workload, settings.explain)),
        steps=step_splits(workload, comparison),
        step_share=step_share,
    )


def regression_rule(settings: Settings) -> Probe:
    """The rule that a comparison asks what a regression is, whether or not it is selected."""
    return Probe(builtin_rule(REGRESSION, settings), thresholds(settings))


def _with_errors(evaluation: Evaluation, errors: dict[int, str]) -> tuple[RuleOutcome, ...]:
    return tuple(
        replace(outcome, status="error", error=errors[index]) if index in errors else outcome
        for index, outcome in enumerate(evaluation.outcomes)
    )


def _silent(_: float) -> None:
    pass


def load(paths: Sequence[Path], settings: Settings, progress: Progress = _silent) -> Workload:
    cases = load_cases(paths, settings, progress)
    if not any(one.tables for case in cases.loaded.values() for one in case.summaries):
        raise InputError(paths[0], "no-readable-case", cases=some_names(cases.loaded))
    derived = workloads(list(cases.loaded.values()), settings)
    if not cases.is_suite:
        return derived[0]
    return suite.joined_workload(dict(zip(cases.loaded, derived, strict=True)), cases)


def require_source_root(settings: Settings) -> None:
    if settings.source_root and not os.path.isdir(settings.source_root):  # noqa: PTH112 (no error)
        raise ConfigError(settings.source_root, "source-root-missing")


def check(
    paths: Sequence[Path],
    baseline: Sequence[Path],
    settings: Settings,
    progress: Progress = _silent,
    *,
    locate: bool = True,
) -> Result:
    """`locate` searches for the code of kernels, as a `source_root` that was asked for does."""
    require_source_root(settings)
    rules = select_rules(settings)  # first, so that a broken rule does not wait for a big capture
    if baseline:
        new, base = load_sides(paths, baseline, settings, with_old_names(settings), progress)
    else:
        new, base = load_cases(paths, settings, progress), None
    command = reproducing_command(paths, baseline, settings)
    result = suite.judge_cases(new, base, rules, settings, command, judge, progress)
    if base and len(baseline) == len(base.stored) == 1 and _sees_all_of(base, settings):
        result = with_update_prompt(result, partial(update_command, paths, baseline[0]))
    if locate or settings.source_root:
        from advisor.pipeline.locate import with_locations

        result = with_locations(result)
    return result


def _sees_all_of(base: Cases, settings: Settings) -> bool:
    """Whether saving this run, under its filters, would drop no kernel from the baseline."""
    from advisor.baseline.file import has_more_than_filtered

    notes = [note for case in base.loaded.values() for one in case.summaries for note in one.notes]
    return not has_more_than_filtered(notes, settings)


def with_old_names(settings: Settings) -> Settings:
    """The filters speak of the candidate, so they follow --match back to the old names."""

    def widened(patterns: Sequence[str]) -> tuple[str, ...]:
        renamed = (
            name
            for old, new in settings.matches.items()
            if any(fnmatchcase(new, one) or fnmatchcase(one, new) for one in patterns)
            for name in dict.fromkeys((glob.escape(old), old))
        )
        return (*patterns, *renamed)

    ops, exclude_ops = widened(settings.ops), widened(settings.exclude_ops)
    return structs.replace(settings, ops=ops, exclude_ops=exclude_ops)
