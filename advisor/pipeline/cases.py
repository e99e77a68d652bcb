"""From what was read to cases: the benchmarks of a suite, or the one that any other input is."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Final

from msgspec import Struct, structs

from advisor import readers
from advisor.model.capture import Capture, InputAccount, Summary
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.pipeline.load import (
    Inputs,
    Loaded,
    Progress,
    capture_folders,
    checked_notes,
    read_inputs,
    summaries_of,
    unreadable_note,
)
from advisor.runs.arrange import capture_label, is_lost, newest_runs
from advisor.runs.cases import (
    TOP,
    Folder,
    case_folders,
    case_name,
    differ_in_work,
    named_as_runs,
    seen_from_elsewhere,
    stands_for_a_case,
)
from advisor.support.errors import InputError
from advisor.support.globs import names_case
from advisor.support.run_folder import recorded_flags
from advisor.support.text import natural_order

_CASES_NAMED: Final = 3

_Found = Mapping[str, Sequence[Summary]]
"""The summaries of each case, by its name."""


class Cases(Struct, frozen=True):
    """One side of a check."""

    loaded: Mapping[str, Loaded]
    """By name, in order. What is no suite has one."""
    is_suite: bool
    account: InputAccount
    stored: Sequence[Path]
    """The baseline files that were read."""
    notes: Sequence[Note] = ()
    """On the suite as a whole."""
    alike: Collection[str] = ()
    """The named folders that were taken for runs of one benchmark, and may be cases."""

    @property
    def whole(self) -> Loaded:
        return self.loaded[TOP]

    def require_single_runs(self, path: Path) -> None:
        for name, case in self.loaded.items():
            if case.has_several_runs:
                if name == TOP:
                    raise InputError(str(path), "several-runs")
                raise InputError(f"{path} ({name})", "case-several-runs")


def load_cases(
    paths: Sequence[Path],
    settings: Settings,
    progress: Progress,
    *,
    to_save: bool = False,
    known: Collection[str] = (),
) -> Cases:
    """The cases under these paths.

    `to_save` is for a baseline, which has no room for separate runs. It already has those `known`.
    """
    settings = as_captured(paths, structs.replace(settings, suite=settings.suite or bool(known)))
    inputs = read_inputs(paths, settings, progress)
    found = _by_case(inputs, settings, known)
    _require_selected(found, paths, settings)
    _require_whole_cases(found, set(known) - found.keys() - inputs.left_out, paths[0])
    several_runs = to_save and settings.runs == "separate" and len(_benchmarks(found)) > 1
    is_suite = several_runs or _is_suite(inputs, found, settings)
    cases = _checked(_cases(inputs, found if is_suite else None, settings), paths, settings)
    if to_save and not is_suite and settings.runs != "separate":
        alike = _alike(inputs, len(cases.whole.summaries), settings)
        return structs.replace(cases, alike=list(alike))
    return cases


def load_sides(
    paths: Sequence[Path],
    baseline: Sequence[Path],
    settings: Settings,
    base_settings: Settings,
    progress: Progress,
) -> tuple[Cases, Cases]:
    """The candidate and its baseline. Either both are suites or neither is."""
    settings, base_settings = (
        as_captured([*paths, *baseline], one) for one in (settings, base_settings)
    )
    new, base = (
        read_inputs(paths, settings, progress),
        read_inputs(baseline, base_settings, progress),
    )
    if settings.runs == "latest" and len({*new.files.values()} & {*base.files.values()}) > 1:
        new, base = new.by_file(), base.by_file()  # or one of the files would stand for all
    before = _by_case(base, settings)
    is_suite = _is_suite(base, before, settings)
    new = new.by_file() if is_suite else new
    after = _by_case(new, structs.replace(settings, suite=settings.suite or is_suite), before)
    _require_selected({**before, **after}, paths, settings)
    if not before and (base.left_out == {TOP} or seen_from_elsewhere(after, base.left_out)):
        # Every selected case would pass as a new one.
        raise InputError(baseline[0], "baseline-of-other-folder", cases=some_names(after))
    _require_whole_cases(after.keys() - before.keys(), base.left_out - new.left_out, paths[0])
    is_suite |= _share_folders(before, after, settings) or _is_suite(new, after, settings)
    if not is_suite and base.stored and settings.runs == "latest":
        _refuse_one_case(base, _alike(new, len(base.summaries), settings))

    candidate = _checked(_cases(new, after if is_suite else None, settings), paths, settings)
    candidate.require_single_runs(paths[0])
    earlier = _cases(base, before if is_suite else None, settings)
    if shared := _origins(candidate) & _origins(earlier):  # it could never show a regression
        raise InputError(baseline[0], "own-baseline", file=Path(min(shared)).name)
    earlier.require_single_runs(baseline[0])
    return candidate, earlier


def as_captured(paths: Sequence[Path], settings: Settings) -> Settings:
    """The settings with the flags that `advisor run` recorded in these folders."""
    flags = {flag for path in paths for flag in recorded_flags(path)}
    runs = "repeats" if "--repeats" in flags and settings.runs == "separate" else settings.runs
    return structs.replace(settings, suite=settings.suite or "--suite" in flags, runs=runs)


def in_sequence(read: Sequence[Inputs], paths: Sequence[Path], settings: Settings) -> list[Cases]:
    """The cases of each run of a trend. Either all are suites or none is."""
    found = [_by_case(inputs, settings) for inputs in read]
    _require_selected({name for cases in found for name in cases}, paths, settings)
    is_suite = any(_is_suite(*pair, settings) for pair in zip(read, found, strict=True))
    is_suite |= any(_share_folders(*pair, settings) for pair in pairwise(found))
    pairs = zip(read, found, strict=True)
    return [_cases(inputs, cases if is_suite else None, settings) for inputs, cases in pairs]


def chosen_captures(
    discovery: readers.Discovery, paths: Sequence[Path], settings: Settings, notes: list[Note]
) -> list[Capture]:
    """The captures that --case and --latest keep. What was decided goes into `notes`."""
    folders = capture_folders(discovery, settings)
    captures = [one for one in discovery.captures if one.label in folders]
    if settings.runs != "latest" or len(captures) < 2:
        _require_selected(set(map(case_name, folders.values())), paths, settings)
        return captures
    summaries = summaries_of(captures, settings, lambda _: None)
    inputs = Inputs(summaries, InputAccount(), discovery.origins, (), folders)
    found, labels = _by_case(inputs, settings), set[str]()
    _require_selected(found, paths, settings)
    for runs in found.values() if _is_suite(inputs, found, settings) else [summaries]:
        kept, decisions = newest_runs(runs)
        labels.update(map(capture_label, kept))
        notes += decisions
    return [one for one in captures if one.label in labels]


def _by_case(
    inputs: Inputs, settings: Settings, known: Collection[str] = ()
) -> dict[str, list[Summary]]:
    """The summaries by the case that each has, if this is a suite."""
    found: dict[str, list[Summary]] = {}
    by_folder: dict[Folder, list[Summary]] = {folder: [] for folder in inputs.emptied}
    for one in inputs.summaries:
        if one.case or capture_label(one) not in inputs.folders:
            found.setdefault(one.case or TOP, []).append(one)
        else:
            by_folder.setdefault(inputs.folders[capture_label(one)], []).append(one)
    for folder, home in case_folders(by_folder, settings, known).items():
        found.setdefault(case_name(home), []).extend(by_folder[folder] or [_emptied(folder)])
    names = sorted(found, key=lambda name: (natural_order(name), name))
    return {name: found[name] for name in names}


def _emptied(folder: Folder) -> Summary:
    error = InputError(case_name(folder), "case-empty")
    return Summary(case_name(folder), "unknown", notes=(unreadable_note(error),))


def _named(found: _Found) -> _Found:
    return {name: summaries for name, summaries in found.items() if name != TOP}


def _benchmarks(found: _Found) -> _Found:
    """The named folders that ran on an NPU. Reports of CPUs and GPUs stand alone in any tree."""
    return {name: some for name, some in _named(found).items() if any(one.on_npu for one in some)}


def _is_suite(inputs: Inputs, found: _Found, settings: Settings) -> bool:
    asked = settings.suite or settings.cases or any(one.case for one in inputs.summaries)
    benchmarks = _benchmarks(found)
    # What a lost case ran is not known, and the rest may well be alike.
    lost = (name for name, some in _named(found).items() if all(map(is_lost, some)))
    lacks_case = any(stands_for_a_case(name, benchmarks) for name in lost)
    return bool(asked) or lacks_case or differ_in_work(benchmarks)


def _share_folders(before: _Found, after: _Found, settings: Settings) -> bool:
    """Whether two sides are suites since they have folders of the same names."""
    shared = _named(before).keys() & _named(after).keys()
    if settings.runs == "repeats" or not shared:
        return False
    are_runs = settings.runs == "latest" and named_as_runs([*_named(before), *_named(after)])
    return not are_runs and max(len(_benchmarks(before)), len(_benchmarks(after))) > 1


def _alike(inputs: Inputs, saved: int, settings: Settings) -> _Found:
    """The named folders or files that may be cases, if they outnumber the profiles `saved`."""
    named = _benchmarks(_by_case(inputs.by_file(), settings))
    return named if len(named) > saved and not named_as_runs(named) else {}


def _refuse_one_case(base: Inputs, alike: _Found) -> None:
    """Refuses the one case that --latest saved of a suite: the others would go unchecked.

    A round of tuning is measured once, so a folder that was measured again is a case.
    """
    for name, some in alike.items():
        starts = {one.facts.started_ns for one in some}
        for saved in base.summaries:
            if re.search(rf"/{re.escape(name)}(/|\.\w+$)", capture_label(saved)) and (
                saved.facts.started_ns not in starts
            ):
                args = {"case": name, "cases": some_names(alike)}
                raise InputError(base.stored[0], "baseline-of-one-case", **args)


def _require_whole_cases(names: Iterable[str], absent: Collection[str], path: Path) -> None:
    """Refuses a part of a baseline's case, such as one rank: it would pass as a new case."""
    for name in names:
        if whole := next((case for case in absent if name.startswith(f"{case}/")), None):
            raise InputError(path, "part-of-a-case", part=name, case=whole)


def _require_selected(names: Collection[str], paths: Sequence[Path], settings: Settings) -> None:
    """Refuses a --case that matches nothing: a typo must not make the gate check less."""
    for glob in settings.cases:
        if not any(names_case(glob, name) for name in names):
            raise InputError(f"--case {glob}", "case-unmatched", path=str(paths[0]))


def _cases(inputs: Inputs, found: _Found | None, settings: Settings) -> Cases:
    """The cases that were `found`, each arranged on its own. With None, all is one benchmark."""
    if found is None:
        return Cases({TOP: inputs.arranged(settings)}, False, inputs.account, inputs.stored)
    loaded = {
        name: structs.replace(
            inputs, summaries=[replace(one, case=name) for one in some], account=InputAccount()
        ).arranged(settings)
        for name, some in found.items()
    }
    return Cases(loaded, True, inputs.account, inputs.stored)


def _checked(cases: Cases, paths: Sequence[Path], settings: Settings) -> Cases:
    """The cases with notes on the filters, which need to fit only somewhere in a suite."""
    summaries = [one for case in cases.loaded.values() for one in case.summaries]
    if cases.is_suite and all(map(is_lost, summaries)):  # each is incomplete, by name
        return cases
    notes = checked_notes(summaries, paths, settings)
    if cases.is_suite:
        return structs.replace(cases, notes=notes)
    whole = structs.replace(cases.whole, decisions=[*cases.whole.decisions, *notes])
    return structs.replace(cases, loaded={TOP: whole})


def _origins(cases: Cases) -> set[str]:
    return {path for case in cases.loaded.values() for path in case.origins}


def some_names(names: Collection[str]) -> str:
    """The first few cases, for a message."""
    first = list(names)[:_CASES_NAMED]
    return ", ".join(first) + (f" (+{len(names) - len(first)})" if len(names) > len(first) else "")
