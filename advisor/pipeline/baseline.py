"""What `advisor baseline` does: it writes a file, or replaces some cases in one."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from msgspec import Struct, structs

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
    if update:
        measured = {name: one for name, one in cases.loaded.items() if not one.filtered_out}
        cases = structs.replace(cases, loaded=measured)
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
    if cases.alike:
        args = {"flag": f"--{settings.runs}", "cases": some_names(cases.alike)}
        warnings.append(Note("saved-as-one-run", args))
    with exclusively(file.parent):  # jobs that measure side by side may update one file
        earlier = read_stored(file) if update else _replaced(file)
        others = [one for one in earlier if one.get("case") and one["case"] not in given]
        if update and cases.is_suite and not _names(earlier):
            raise OutputError(file, "update-without-cases")
        if others and settings.cases and not update:
            raise OutputError(file, "cases-would-be-lost", cases=some_names(_names(others)))
        _require_same_names(cases, _names(earlier), paths[0])
        _require_no_damage(cases, earlier, paths[0], update=update)
        if others and not update:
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


def _require_same_names(cases: Cases, stored: Collection[str], path: Path) -> None:
    """Refuses a folder from within the stored suite, whose cases would get the wrong names."""
    unnamed = stored and list(cases.loaded) == [TOP] and TOP not in stored
    if unnamed or seen_from_elsewhere(cases.loaded, stored):
        raise InputError(path, "update-from-inner-folder", cases=some_names(stored))


def _require_no_damage(cases: Cases, earlier: Sequence[Stored], path: Path, update: bool) -> None:
    """Refuses to replace a sound case with a damaged one, or to update with nothing."""
    damaged = [one for one in earlier if any(n.get("hides") == "high" for n in one["notes"])]
    sound = set(_names(earlier)) - set(_names(damaged))
    for name, case in cases.loaded.items():
        if all(map(is_lost, case.summaries)) and (update or name in sound):
            raise InputError(path, "update-with-nothing", case=name)
        gaps = (note for one in case.summaries for note in one.notes if note.hides == "high")
        if name in sound and (gap := next(gaps, None)):
            cause = Message(f"note.{gap.code}", gap.args)
            raise InputError(path, "update-with-damage", case=name, cause=cause)
