"""The whole jobs that the API and the command line offer."""

import glob
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from advisor.engine.selection import select_rules
from advisor.model.note import Note
from advisor.model.result import Result
from advisor.model.settings import Settings
from advisor.model.workload import Workload
from advisor.pipeline.command import reproducing_command
from advisor.pipeline.judging import judge
from advisor.pipeline.loading import load_summaries
from advisor.pipeline.workers import Progress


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
    from advisor.comparison import baseline_text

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

    return replace(settings, ops=widened(settings.ops), exclude_ops=widened(settings.exclude_ops))
