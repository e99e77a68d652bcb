"""From paths to summaries, each capture on its own, and from summaries to a workload."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from msgspec import Struct

from advisor import readers
from advisor.catalog.thresholds import thresholds
from advisor.metrics.chip.named import require_named_chip
from advisor.metrics.derive import derive
from advisor.model.capture import Capture, Chunk, InputAccount, Reading, Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.workload import Workload
from advisor.runs.arrange import arrange, capture_label, is_lost, missing_ranks, newest_runs
from advisor.summarise.capture import summarise
from advisor.summarise.filters import filter_summary, require_matches
from advisor.support.errors import AdvisorError, InputError

Progress = Callable[[float], None]
"""Told what share of the reading is done."""

Outcome = list[Summary] | AdvisorError


def reduce_capture(
    capture: Capture, settings: Settings, progress: Progress | None = None
) -> Outcome:
    """The capture's summaries, or its error: returned, so that other ranks are still judged."""

    def watched(readings: Iterator[Reading]) -> Iterator[Reading]:
        for reading in readings:
            if progress and isinstance(reading, Chunk):
                progress(reading.progress)
            yield reading

    try:
        with closing(cast("Any", readers.read(capture))) as readings:
            return summarise(capture, watched(readings), settings)
    except InputError as error:
        return error


def reduce_captures(
    captures: Sequence[Capture], settings: Settings, progress: Progress
) -> list[Outcome]:
    """One outcome a capture, in their order whatever order they finish in."""
    if settings.scheduler:
        from advisor.pipeline.parallel import run_on_cluster

        finished = run_on_cluster(reduce_capture, captures, settings)
    elif settings.jobs > 1 and len(captures) > 1:
        from advisor.pipeline.parallel import run_in_processes

        finished = run_in_processes(reduce_capture, captures, settings)
    else:
        return [
            reduce_capture(capture, settings, _part_of(progress, index, len(captures)))
            for index, capture in enumerate(captures)
        ]
    outcomes: dict[int, Outcome] = {}
    with closing(finished):
        for index, outcome in finished:
            outcomes[index] = outcome
            progress(len(outcomes) / len(captures))
    return [outcomes.get(index, _lost(capture)) for index, capture in enumerate(captures)]


def _part_of(progress: Progress, index: int, count: int) -> Progress:
    return lambda share: progress((index + share) / count)


def _lost(capture: Capture) -> InputError:
    return InputError(capture.label, "worker-lost")


class Loaded(Struct, frozen=True):
    summaries: Sequence[Summary]
    decisions: Sequence[Note]
    account: InputAccount
    origins: frozenset[str]
    """The real paths of the files that the summaries come from."""

    @property
    def notes(self) -> list[Note]:
        several = len(self.summaries) > 1
        notes = [
            replace(note, profile=note.profile or one.label) if several else note
            for one in self.summaries
            for note in one.notes
        ]
        return [*self.decisions, *notes]

    def workload(self, settings: Settings) -> Workload:
        return replace(derive(self.summaries, self.notes, settings), account=self.account)

    def require_other_files(self, baseline: "Loaded", what: Path) -> None:
        """Refuses a baseline with the same files, which could never show a regression."""
        if shared := self.origins & baseline.origins:
            raise InputError(what, "own-baseline", file=Path(min(shared)).name)

    def require_one_run(self, what: str) -> None:
        if any(one.run for one in self.summaries):
            raise InputError(what, "several-runs")


def load_summaries(
    paths: Sequence[Path], settings: Settings, progress: Progress, *, strict_filters: bool = True
) -> Loaded:
    """The summaries of these paths. Without `strict_filters`, filters and `--soc` need not fit."""
    stored = [path for path in dict.fromkeys(paths) if _is_baseline(path)]
    summaries = [one for path in stored for one in _read_baseline(path, settings)]
    captured = [path for path in paths if path not in stored]
    account, holds_job = InputAccount(), False
    origins = {os.path.realpath(path) for path in stored}
    if captured:
        with readers.discover(captured) as discovery:
            read = summaries_of(discovery.captures, settings, progress)
        summaries += read
        lost = {one.label for one in read if is_lost(one)}
        failed = {file for one in discovery.captures if one.label in lost for file in one.files}
        account, holds_job = discovery.account(failed), discovery.holds_job
        judged = newest_runs(read)[0] if settings.runs == "latest" else read
        origins.update(*(discovery.origins[capture_label(one)] for one in judged))
    if stored:
        names = (*map(readers.display_name, stored), *account.files.get("read", ()))
        account = replace(account, files={**account.files, "read": names})
    notes: list[Note] = []
    if captured or len(stored) > 1:  # a baseline was arranged when it was written
        summaries, notes = arrange(summaries, settings.runs, thresholds(settings))
    if holds_job:
        notes += missing_ranks(summaries)
    if strict_filters:
        require_named_chip(summaries, settings)
        notes += _check_filters(summaries, paths, settings)
    return Loaded(summaries, notes, account, frozenset(origins))


def _is_baseline(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return False
    from advisor.baseline.file import is_baseline

    return is_baseline(path)


def _read_baseline(path: Path, settings: Settings) -> list[Summary]:
    from advisor.baseline.file import read_baseline

    return [filter_summary(summary, settings) for summary in read_baseline(path)]


def summaries_of(
    captures: Sequence[Capture], settings: Settings, progress: Progress
) -> list[Summary]:
    outcomes = reduce_captures(captures, settings, progress)
    errors = [outcome for outcome in outcomes if isinstance(outcome, AdvisorError)]
    if len(errors) == len(outcomes):
        raise errors[0]
    summaries = []
    for capture, outcome in zip(captures, outcomes, strict=True):
        if isinstance(outcome, AdvisorError):
            notes = (unreadable_note(outcome),)
            outcome = [Summary(capture.label, capture.kind, capture.facts, notes=notes)]
        summaries += outcome
    return summaries


def unreadable_note(error: AdvisorError) -> Note:
    return Note("unreadable", {"cause": error.problem}, "high")


def _check_filters(
    summaries: Sequence[Summary], paths: Sequence[Path], settings: Settings
) -> Iterator[Note]:
    matched = frozenset().union(*(one.matched_filters for one in summaries))
    require_matches(matched, settings, paths[0])
    left = {scope for one in summaries for scope, rows in one.tables.items() if len(rows)}
    if any(one.on_npu for one in summaries):
        left &= {"kernel"}
    if settings.exclude_ops and matched and not left and any(one.tables for one in summaries):
        raise InputError("--exclude-op", "everything-excluded", path=str(paths[0]))
    if not any(one.tables for one in summaries):
        raise InputError(paths[0], "no-launch-in-steps")
    for glob in settings.exclude_ops:
        if f"--exclude-op {glob}" not in matched:
            yield Note("exclude-unused", {"glob": glob})
