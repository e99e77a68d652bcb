"""From paths to summaries, each capture on its own, and from summaries to a workload."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from msgspec import Struct, structs

from advisor import readers
from advisor.catalog.thresholds import thresholds
from advisor.metrics.batch import derive_each
from advisor.metrics.chip.named import require_named_chip
from advisor.model.capture import Capture, Chunk, InputAccount, Reading, Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.workload import Workload
from advisor.runs.arrange import arrange, capture_label, is_lost, missing_ranks, newest_runs
from advisor.runs.cases import TOP, Folder, case_name, is_selected
from advisor.summarise.capture import summarise
from advisor.summarise.filters import filter_summary, require_matches
from advisor.summarise.rank import without_kernels
from advisor.support.errors import AdvisorError, InputError

Progress = Callable[[float], None]
"""Told what share of the reading, and then of the judging, is done."""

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
            reduce_capture(capture, settings, part_of(progress, index, len(captures)))
            for index, capture in enumerate(captures)
        ]
    outcomes: dict[int, Outcome] = {}
    with closing(finished):
        for index, outcome in finished:
            outcomes[index] = outcome
            progress(len(outcomes) / len(captures))
    return [outcomes.get(index, _lost(capture)) for index, capture in enumerate(captures)]


def part_of(progress: Progress, index: int, count: int) -> Progress:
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

    @property
    def filtered_out(self) -> bool:
        """Whether --op or --exclude-op leave nothing of it."""
        return all(
            "kernel" in one.tables
            and not len(one.tables["kernel"])
            and not any(note.hides for note in one.notes)
            for one in self.summaries
        )

    @property
    def has_several_runs(self) -> bool:
        return any(one.run for one in self.summaries)


def workloads(loaded: Sequence[Loaded], settings: Settings) -> list[Workload]:
    derived = derive_each([(one.summaries, one.notes) for one in loaded], settings)
    return [replace(new, account=one.account) for new, one in zip(derived, loaded, strict=True)]


class Inputs(Struct, frozen=True):
    """What was read, before it is decided what the summaries are to each other."""

    summaries: Sequence[Summary]
    account: InputAccount
    origins: Mapping[str, frozenset[str]]
    """By label, the real paths of each capture's files."""
    stored: Sequence[Path]
    """The baseline files among the paths."""
    folders: Mapping[str, Folder]
    """By label, the named folder of each capture."""
    emptied: Sequence[Folder] = ()
    """The folders that look like a case, and hold no capture."""
    holds_job: bool = False
    left_out: frozenset[str] = frozenset()
    """The cases that --case did not select."""
    files: Mapping[str, Folder] = {}
    """What `folders` becomes in a suite whose cases are the named files of one folder."""

    def by_file(self) -> "Inputs":
        return structs.replace(self, folders={**self.folders, **self.files})

    def arranged(self, settings: Settings) -> Loaded:
        """The summaries as the runs of one benchmark."""
        read = [one for one in self.summaries if capture_label(one) in self.origins]
        judged = newest_runs(read)[0] if settings.runs == "latest" else read
        origins = {os.path.realpath(path) for path in self.stored}
        origins.update(*(self.origins[capture_label(one)] for one in judged))
        summaries, notes = self.summaries, list[Note]()
        if read or len(self.stored) > 1:  # a baseline was arranged when it was written
            summaries, notes = arrange(summaries, settings.runs, thresholds(settings))
        if self.holds_job:
            notes += missing_ranks(summaries)
        return Loaded(summaries, notes, self.account, frozenset(origins))


def read_inputs(paths: Sequence[Path], settings: Settings, progress: Progress) -> Inputs:
    """The summaries of these paths, but for the cases that --case leaves out."""
    stored = [path for path in dict.fromkeys(paths) if _is_baseline(path)]
    left_out: set[str] = set()
    summaries = [one for path in stored for one in _read_baseline(path, settings, left_out)]
    inputs = Inputs(summaries, InputAccount(), {}, stored, {})
    if captured := [path for path in paths if path not in stored]:
        with readers.discover(captured) as discovery:
            folders = capture_folders(discovery, settings)
            captures = [one for one in discovery.captures if one.label in folders]
            read = summaries_of(captures, settings, progress, may_all_fail=bool(settings.cases))
        lost = {one.label for one in read if is_lost(one)}
        failed = {file for one in captures if one.label in lost for file in one.files}
        skipped = {f for one in discovery.captures if one.label not in folders for f in one.files}
        every = {**discovery.layout.folders, **_named_files(discovery)}
        left_out |= {case_name(folder) for at, folder in every.items() if at not in folders}
        inputs = structs.replace(
            inputs,
            summaries=summaries + read,
            account=discovery.account(failed, skipped),
            origins=discovery.origins,
            folders=folders,
            files={at: one for at, one in _named_files(discovery).items() if at in folders},
            emptied=[one for one in discovery.layout.emptied if is_selected(one, settings)],
            holds_job=discovery.holds_job,
        )
    if stored:
        files = inputs.account.files
        names = (*map(readers.display_name, stored), *files.get("read", ()))
        account = replace(inputs.account, files={**files, "read": names})
        inputs = structs.replace(inputs, account=account)
    return structs.replace(inputs, left_out=frozenset(left_out))


def capture_folders(discovery: readers.Discovery, settings: Settings) -> dict[str, Folder]:
    """By label, the folder of each capture that --case keeps."""
    folders = dict(discovery.layout.folders)
    folders |= _named_files(discovery) if settings.suite or settings.cases else {}
    return {label: folder for label, folder in folders.items() if is_selected(folder, settings)}


def _named_files(discovery: readers.Discovery) -> dict[str, Folder]:
    """By label, each file with a name of the user's as a folder, if there is no named folder."""
    layout = discovery.layout
    stems = {} if any(layout.folders.values()) else layout.stems
    return {label: (stem,) for label, stem in stems.items()}


def checked_notes(
    summaries: Sequence[Summary], paths: Sequence[Path], settings: Settings
) -> list[Note]:
    """The notes on filters that did nothing. Filters or a `--soc` that do not fit are an error."""
    require_named_chip(summaries, settings)
    return list(_check_filters(summaries, paths, settings))


def _is_baseline(path: Path) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return False
    from advisor.baseline.file import is_baseline

    return is_baseline(path)


def _read_baseline(path: Path, settings: Settings, left_out: set[str]) -> list[Summary]:
    """The summaries of the cases that --case selects. The others' names go into `left_out`."""
    from advisor.baseline.file import read_baseline

    def wanted(case: str | None) -> bool:
        if not (selected := is_selected((case or TOP,), settings)):
            left_out.add(case or TOP)
        return selected

    return [filter_summary(summary, settings) for summary in read_baseline(path, wanted)]


def summaries_of(
    captures: Sequence[Capture],
    settings: Settings,
    progress: Progress,
    *,
    may_all_fail: bool = False,
) -> list[Summary]:
    outcomes = reduce_captures(captures, settings, progress)
    errors = [outcome for outcome in outcomes if isinstance(outcome, AdvisorError)]
    if len(errors) == len(outcomes) and not may_all_fail:
        raise errors[0]
    summaries = []
    for capture, outcome in zip(captures, outcomes, strict=True):
        if isinstance(outcome, AdvisorError):
            notes = (unreadable_note(outcome),)
            lost = Summary(capture.label, capture.kind, capture.facts, notes=notes)
            outcome = [without_kernels(lost, readers.read_step_records(capture), settings)]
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
