"""What `advisor baseline` does: it writes a file, or replaces some cases in one."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import Struct

from advisor.baseline.file import Stored, baseline_text, is_baseline, read_stored, stored_profiles
from advisor.model.note import Note
from advisor.model.settings import Settings
from advisor.pipeline.cases import Cases, load_cases, some_names
from advisor.pipeline.load import Progress
from advisor.runs.arrange import is_lost
from advisor.runs.cases import TOP, seen_from_elsewhere
from advisor.support.errors import InputError, OutputError
from advisor.support.files import exclusively, write_atomically
from advisor.support.messages import Message


class Saved(Struct, frozen=True):
    message: Message
    warnings: Sequence[Note]
    """Cases that were dropped, and gaps that would make every comparison incomplete."""


def save_baseline(
    paths: Sequence[Path], file: Path, settings: Settings, progress: Progress, *, update: bool
) -> Saved:
    """Writes the run to the file. With `update`, the file's other cases stay as they are."""
    if update and not is_baseline(file):
        raise OutputError(file, "update-without-baseline")
    known = _names(read_stored(file)) if update else []
    cases = load_cases(paths, settings, progress, to_save=True, known=known)
    cases.require_single_runs(paths[0])
    profiles = [
        p for one in cases.loaded.values() for p in stored_profiles(one.summaries, settings)
    ]
    given = list(cases.loaded) if cases.is_suite else []
    warnings = [
        replace(note, case=name if given else None)
        for name, case in cases.loaded.items()
        for note in case.notes
        if note.hides
    ]
    with exclusively(file.parent):  # jobs that measure side by side may update one file
        earlier = read_stored(file) if update else _replaced(file)
        others = [one for one in earlier if one.get("case") and one["case"] not in given]
        if update:
            _require_same_suite(cases, _names(earlier), paths[0], file)
        elif others and settings.cases:
            raise OutputError(file, "cases-would-be-lost", cases=some_names(_names(others)))
        elif others:
            warnings.append(Note("cases-dropped", {"cases": some_names(_names(others))}))
        write_atomically(file, baseline_text([*profiles, *others] if update else profiles))
    replaced = len(set(given) & set(_names(earlier)))
    counts = {"replaced": replaced, "added": len(given) - replaced, "kept": len(_names(others))}
    key = "run" if not given else "update" if update else "suite"
    return Saved(Message(f"saved.{key}", {"file": file, "count": len(given), **counts}), warnings)


def _names(profiles: Sequence[Stored]) -> list[str]:
    return list(dict.fromkeys(one["case"] for one in profiles if one.get("case")))


def _replaced(file: Path) -> list[Stored]:
    """The profiles of a file that is to be written anew. A damaged one has none."""
    try:
        return read_stored(file) if is_baseline(file) else []
    except InputError:
        return []


def _require_same_suite(cases: Cases, stored: Collection[str], path: Path, file: Path) -> None:
    """Refuses an update that would put a case under the wrong name, or replace one with nothing."""
    if cases.is_suite and not stored:
        raise OutputError(file, "update-without-cases")
    for name, case in cases.loaded.items():
        if all(map(is_lost, case.summaries)):
            raise InputError(path, "update-with-nothing", case=name)
    unnamed = stored and list(cases.loaded) == [TOP] and TOP not in stored
    if unnamed or seen_from_elsewhere(cases.loaded, stored):
        raise InputError(path, "update-from-inner-folder", cases=some_names(stored))
