"""From the paths of a trend to its runs: which there are, their order and their names."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final

from msgspec import Struct, structs

from advisor import readers
from advisor.baseline.file import is_baseline
from advisor.model.capture import SIMULATOR, InputAccount, Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.model.trend import TrendRun
from advisor.pipeline.cases import Cases, as_captured, in_sequence, some_names
from advisor.pipeline.load import (
    Inputs,
    Progress,
    checked_notes,
    part_of,
    read_inputs,
    unreadable_note,
)
from advisor.readers.found import legible, make_labels
from advisor.readers.sniffing import Sample, evident_damage
from advisor.runs.arrange import capture_label
from advisor.runs.cases import TOP, Folders, case_folders
from advisor.support.columns import numbers, texts
from advisor.support.errors import InputError, problem
from advisor.support.messages import Message
from advisor.support.own_files import own_kind
from advisor.support.text import natural_order

_COMMIT: Final = re.compile(r"([0-9a-f]{10})[0-9a-f]{30}(?:[0-9a-f]{24})?")
_EARLIEST: Final = ("before", "base", "baseline", "old", "original")
"""Names that come first, whatever the alphabet says."""
_YEAR_2015_NS: Final = 1_420_070_400 * 10**9
"""An earlier start counts from boot, and orders nothing."""


class Run(Struct, frozen=True):
    described: TrendRun
    summaries: Sequence[Summary]


def load_runs(
    paths: Sequence[Path], settings: Settings, progress: Progress
) -> tuple[list[Run], list[Note]]:
    """The runs, oldest first, with notes on their order and on what they lack."""
    given, notes = paths, list[Note]()
    members = _members(paths[0], notes) if len(paths) == 1 and paths[0].is_dir() else []
    settings = as_captured([*paths, *members], settings)
    read = _read(members or paths, settings, progress, strict=not members)
    if len(members) > 1 and _are_no_runs(dict(zip(members, read, strict=True)), settings):
        members, read = [], _read(paths, settings, progress, strict=True)
    paths = members or paths

    labels = make_labels([(place, place) for place in (Path(os.path.abspath(p)) for p in paths)])  # noqa: PTH100
    sequence = in_sequence(read, given, settings)
    parts = [
        list(_runs_of(*pair, alone=len(paths) == 1)) for pair in zip(sequence, labels, strict=True)
    ]
    runs = [run for part in parts for run in part]
    runs = [run for run in runs if not (members and _is_of_host(run))]
    runs = _without_simulated(runs, notes)
    if len(runs) > 1 and len(given) == 1:
        starts = [run.described.started_ns for run in runs if _has_kernels(run)]
        by_time = all(starts) and len(set(starts)) > 1
        notes.append(Note("trend-by-time" if by_time else "trend-by-name"))
        runs = _by_time(runs) if by_time else runs
    runs = _named(runs)

    everything = [one for run in runs for one in run.summaries]
    notes += checked_notes(everything, given, settings) if any(s.tables for s in everything) else []
    if not any(map(_has_kernels, runs)):
        causes = (note.args.get("cause") for one in everything for note in one.notes if note.hides)
        damage = (cause for cause in causes if isinstance(cause, Message))
        raise InputError(given[0], next(damage, problem("trend-no-kernels")))
    return runs, [*(note for run in runs for note in _gaps(run)), *notes]


def _without_simulated(runs: list[Run], notes: list[Note]) -> list[Run]:
    """The runs without what was simulated, in each case that was also measured."""
    measured = {s.case for run in runs for s in run.summaries if s.on_npu and s.kind != SIMULATOR}
    kept, names = [], []
    for run in runs:
        own = [s for s in run.summaries if s.kind != SIMULATOR or s.case not in measured]
        names += [run.described.name] if len(own) < len(run.summaries) else []
        kept += [structs.replace(run, summaries=own)] if own or not run.summaries else []
    notes += [Note("trend-simulated", {"names": some_names(names)})] if names else []
    return kept


def _members(folder: Path, notes: list[Note]) -> list[Path]:
    """The runs that a folder keeps under names of their own: folders, archives or baselines."""
    try:
        with readers.discover([folder]) as found:
            layout, origins = found.layout, found.origins
    except InputError:
        if stored := _baselines(folder.rglob("*.json")):
            return stored
        raise
    if skipped := _baselines(folder.glob("*.json")):
        notes.append(
            Note(
                "trend-baselines-skipped", {"names": some_names([legible(p.name) for p in skipped])}
            )
        )
    named = {parts[0] for parts in (*layout.folders.values(), *layout.emptied) if parts}
    top, real = {legible(one.name): one for one in folder.iterdir()}, Path(os.path.realpath(folder))
    members = {top[name] for name in named & top.keys()}
    for file in (Path(min(files)) for files in origins.values() if files and named):
        members |= (
            {folder / file.relative_to(real).parts[0]} if file.is_relative_to(real) else set()
        )
    return sorted(members, key=_by_name)


def _baselines(files: Iterator[Path]) -> list[Path]:
    def counts(path: Path) -> bool:
        # A failed download leaves an empty file, a pointer or an error page in its place.
        return (
            path.is_file()
            and own_kind(path) != "report"
            and (is_baseline(path) or evident_damage(Sample(path)) is not None)
        )

    return sorted(filter(counts, files), key=_by_name)


def _by_name(path: Path) -> tuple[bool, str, str]:
    return path.stem.lower() not in _EARLIEST, natural_order(str(path)), str(path)


def _read(
    paths: Sequence[Path], settings: Settings, progress: Progress, *, strict: bool
) -> list[Inputs]:
    """What each path holds. Unless `strict`, one that cannot be read is a run without kernels."""
    read = []
    for index, path in enumerate(paths):
        try:
            read.append(read_inputs([path], settings, part_of(progress, index, len(paths))))
        except InputError as error:
            if strict:
                raise
            name = readers.display_name(path)
            lost = Summary(name, "unknown", notes=(unreadable_note(error),))
            read.append(Inputs([lost], InputAccount(), {}, (), {}))
    return read


def _are_no_runs(members: Mapping[Path, Inputs], settings: Settings) -> bool:
    """Whether a folder's members are the ranks or metric groups of a run, or parts of a suite."""
    if any(one.stored for one in members.values()):
        return False
    folders: Folders = {
        (readers.display_name(path),): one.summaries for path, one in members.items()
    }
    if not any(folders.values()) or set(case_folders(folders, settings).values()) == {()}:
        return True
    work = [{_costliest(one) for one in some} - {None} for some in folders.values()]
    unrelated = sum(map(bool, work)) > 1 and sum(map(len, work)) == len(set().union(*work))
    # Rounds of one capture each may well rename their kernel every time.
    return unrelated and settings.runs == "separate" and max(map(len, folders.values())) > 1


def _costliest(summary: Summary) -> tuple[str, str | None] | None:
    kernels = summary.tables.get("kernel")
    if kernels is None or kernels.empty:
        return None
    row = numbers(kernels, "total_us").argmax()
    return texts(kernels, "operator")[row], texts(kernels, "input_shapes")[row]


def _runs_of(cases: Cases, label: str, *, alone: bool) -> Iterator[Run]:
    """The runs under one path. A case with fewer than the others has the newest ones."""
    by_age: dict[int, list[Summary]] = {}
    for case in cases.loaded.values():
        newest = max((one.run for one in case.summaries), default=0)
        for one in case.summaries:
            gaps = tuple(note for note in case.decisions if note.hides)
            age = newest - one.run if one.on_npu else 0
            by_age.setdefault(age, []).append(replace(one, notes=(*one.notes, *gaps)))
    for number, age in enumerate(sorted(by_age, reverse=True) or [0], 1):
        summaries, path = by_age.get(age, []), label
        name = label.removesuffix(".json")
        if len(by_age) > 1 and cases.is_suite:
            name = f"#{number}" if alone else f"{name} #{number}"
        elif len(by_age) > 1:
            path = capture_label(summaries[0])
            name = path.removeprefix(f"{label}/") if alone else path
        starts = [one.facts.started_ns or 0 for one in summaries if one.on_npu]
        started = max(starts) if min(starts, default=0) > _YEAR_2015_NS else None
        yield Run(TrendRun(name, path, started), summaries)


def _by_time(runs: Sequence[Run]) -> list[Run]:
    """A run that could not be read has no time, and stays behind its neighbour by name."""
    starts, last = [], 0
    for run in runs:
        starts.append(last := run.described.started_ns or last)
    return [runs[index] for index in sorted(range(len(runs)), key=starts.__getitem__)]


def _named(runs: Sequence[Run]) -> list[Run]:
    """The runs under their references, where each tells one run from the others."""

    def reference(run: Run) -> str | None:
        first, *others = {one.reference for one in run.summaries} or {None}
        return _COMMIT.sub(r"\1", first) if first and not others else None

    counts = Counter(map(reference, runs)) + Counter(run.described.name for run in runs)
    return [
        structs.replace(run, described=replace(run.described, name=name))
        if (name := reference(run)) and counts[name] == 1
        else run
        for run in runs
    ]


def _has_kernels(run: Run) -> bool:
    return any(len(one.tables.get("kernel", ())) for one in run.summaries)


def _is_of_host(run: Run) -> bool:
    """Whether it has only reports of CPUs and GPUs."""
    return bool(run.summaries) and all(one.tables and not one.on_npu for one in run.summaries)


def _gaps(run: Run) -> list[Note]:
    """What a run lacks, and could pass for a change."""
    name = run.described.name
    gaps = [
        replace(note, profile=f"{name} {one.case}" if one.case not in (None, TOP) else name)
        for one in run.summaries
        for note in one.notes
        if note.hides
    ]
    return gaps if gaps or _has_kernels(run) else [Note("trend-no-kernels", {}, "high", name)]
