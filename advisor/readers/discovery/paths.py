"""From the paths that a user gives to captures, each once and each with a name."""

import filecmp
import os
import shlex
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final, get_args

from advisor.model.capture import Capture, FileKind, InputAccount
from advisor.readers.discovery.account import Entry, sort_files
from advisor.readers.discovery.loose import find_loose
from advisor.readers.discovery.walk import Search, find_in_archive, find_in_folder, op_runs
from advisor.readers.folders import Folder, Tree
from advisor.readers.found import FOLDER, Found, Unreadable, make_labels, name_under
from advisor.readers.limits import GIB, MAX_FILE_BYTES, MIB
from advisor.readers.msprof import folders
from advisor.readers.msprof.names import is_companion, parse_name
from advisor.readers.msprof.sources import DATABASE_NAME, choose_source
from advisor.readers.msprof.tallies import tally_files
from advisor.readers.suspects import evident_damage
from advisor.support.errors import InputError
from advisor.support.files import NO_ROOM, Scratch, scratch_error, scratch_folder
from advisor.support.text import natural_order

_WHAT_TO_GIVE: Final = (
    "Give a PROF_*, OPPROF_* or *_ascend_pt folder, an op_summary or kernel_details table "
    "with `Op Name` and `Task Duration(us)`, or a DevKit, gpu-burn or CUDA-Z report."
)

Given = tuple[Path, Found]
"""A capture, and the absolute form of the path that led to it."""


@dataclass(frozen=True)
class Discovery:
    captures: list[Capture]
    files: Mapping[Path, tuple[str, FileKind]]
    """The name in reports and the kind of every file."""
    origins: Mapping[str, frozenset[str]]
    """By label, the real paths of each capture's files, as the user has them."""
    holds_job: bool
    """One of the paths holds several ranks, and so is taken to hold their whole job."""
    remedies: tuple[str, ...]

    def account(self, failed: Collection[Path]) -> InputAccount:
        """`failed` are the files of the captures that turned out to be unreadable."""
        names: dict[FileKind, list[str]] = {kind: [] for kind in get_args(FileKind)}
        for path, (name, kind) in self.files.items():
            names["suspect" if path in failed else kind].append(name)
        files = {kind: tuple(sorted(some, key=natural_order)) for kind, some in names.items()}
        return InputAccount(files, self.remedies)


@contextmanager
def discover(paths: Sequence[Path]) -> Iterator[Discovery]:
    """The captures under these paths. What was unpacked or piped lasts until the block ends."""
    with ExitStack() as stack:
        try:
            discovery = _settle(_search(paths, lambda: scratch_folder(stack)))
        except OSError as error:
            if error.errno in NO_ROOM:
                raise scratch_error(error) from error
            cause = f"cannot be read ({error.strerror})"
            raise InputError(error.filename or paths[0], cause, "Check the path.") from error
        yield discovery


def _search(paths: Sequence[Path], scratch: Scratch) -> list[tuple[Path, Path, Search]]:
    """Each path as typed and absolute, with what is there.

    Files of one folder are looked at together: they may be slices.
    """
    groups: dict[tuple[Path, bool], dict[Path, Path]] = {}
    for path in dict.fromkeys(paths):
        absolute = _absolute(path, scratch)
        is_folder = absolute.is_dir()
        folder = absolute if is_folder else absolute.parent
        groups.setdefault((folder, is_folder), {})[absolute] = path
    searches = []
    for (folder, is_folder), typed in groups.items():
        if is_folder:
            searches.append((typed[folder], folder, find_in_folder(folder, scratch)))
        else:
            searches += [(given, given, one) for given, one in _in_files(folder, typed, scratch)]
    return searches


def _settle(searches: Sequence[tuple[Path, Path, Search]]) -> Discovery:
    """Keeps each capture once, and accounts for all other files."""
    everything = [(given, one) for _, given, search in searches for one in search.captures]
    found = _without_packed_copies(_once_each(everything))
    kept = {id(one) for _, one in found}
    duplicates = [one for _, one in everything if id(one) not in kept]
    entries = _entries(searches, found)

    files: dict[Path, tuple[str, FileKind]] = {}
    for entry, kind, suspect in sort_files(list(entries), [one for _, one in found], duplicates):
        given = entries[entry]
        ending = "/" if entry.of_profiler and not entry.is_link and entry.path.is_dir() else ""
        files[entry.path] = name_under(given, entry.place) + ending, "suspect" if suspect else kind
        found += [(given, suspect)] if suspect else []
    for typed, given, search in searches:
        if not search.captures and not any(path == given for path, _ in found):
            raise _nothing_there(typed, search)

    labels = make_labels([(given, one.place) for given, one in found])
    labelled = {label: one for label, (_, one) in zip(labels, found, strict=True)}
    places = {entry.path: entry.place for entry in entries}
    origins = {
        label: frozenset(os.path.realpath(places.get(file, file)) for file in one.capture.files)
        for label, one in labelled.items()
    }
    ranks = ({one.capture.facts.rank for one in s.captures} - {None} for _, _, s in searches)
    alone = len(found) == 1
    return Discovery(
        captures=[_named(one, label, alone) for label, one in labelled.items()],
        files=files,
        origins=origins,
        holds_job=any(len(some) > 1 for some in ranks),
        remedies=tuple(filter(None, (_local_remedy(one) for one in labelled.values()))),
    )


def _entries(
    searches: Sequence[tuple[Path, Path, Search]], found: Sequence[Given]
) -> dict[Entry, Path]:
    """Each file once, with the path that led to it. A capture's files may lie beside that path."""
    met = [(entry, given) for _, given, search in searches for entry in search.entries]
    for given, one in found:
        own = (*one.capture.files, *one.passed_over, *one.suspects)
        met += [] if one.packed else [(Entry(file, file, bool(one.home)), given) for file in own]
    first: dict[Path, tuple[Entry, Path]] = {}
    for entry, given in met:
        first.setdefault(entry.place, (entry, given))
    return dict(first.values())


def _absolute(path: Path, scratch: Scratch) -> Path:
    if str(path) == "-" or path.is_fifo() or path == Path("/dev/stdin"):
        return _spool(path, scratch())
    if not path.exists():
        raise InputError(path, "does not exist", "Check the path.")
    if not (path.is_dir() or path.is_file()):
        raise InputError(path, "is not a file, a folder or a pipe", _WHAT_TO_GIVE)
    # A link keeps the name that the user knows it by.
    return path.resolve() if ".." in path.parts else path.absolute()


def _spool(pipe: Path, folder: Path) -> Path:
    """A pipe can be read only once, and readers go back to the start."""
    standard = str(pipe) in ("-", "/dev/stdin")
    if standard and sys.stdin is None:
        raise InputError(pipe, "standard input is closed", "Pipe a table in, or give a path.")
    copy = folder / ("stdin" if standard else pipe.name)
    source = nullcontext(sys.stdin.buffer) if standard else pipe.open("rb")
    with source as stream, copy.open("wb") as file:
        while piece := stream.read(MIB):
            file.write(piece)
            if file.tell() > MAX_FILE_BYTES:
                raise InputError(pipe, f"is larger than {MAX_FILE_BYTES // GIB} GiB", "Split it.")
    return copy


def _nothing_there(typed: Path, search: Search) -> InputError:
    cause = "holds no profiler output" if any(typed.iterdir()) else "is an empty folder"
    has_links = any(entry.is_link for entry in search.entries)
    links = " Links that lead outside it are not followed." if has_links else ""
    return InputError(typed, cause, _WHAT_TO_GIVE + links)


def _in_files(parent: Path, typed: dict[Path, Path], scratch: Scratch) -> list[tuple[Path, Search]]:
    folder = Tree(parent).folder(parent)
    home = folders.enclosing_folder(parent)
    home = home or (folder if folders.is_profiler_folder(folder) else None)
    own = [f for f in typed if home and (parse_name(f.name) or DATABASE_NAME.fullmatch(f.name))]
    loose = find_loose([file for file in typed if file not in own], named=True)
    found = loose.captures
    if home:
        # A table under another name may be of another run, so it is not taken for a duplicate.
        found = [_at_home(one, home) for one in found]
        if source := own and choose_source(own[0], [own]):
            source = source.having(tallies=tally_files(source.capture.files, folder.files))
            place = source.capture.files[0]
            found.append(folders.adopt(replace(source, place=place), home))
    if loose.op_files:
        siblings = find_loose(folder.files).op_files
        whole_run = len(loose.op_files) == 1 and loose.op_files[0] in siblings
        found += op_runs(siblings if whole_run else loose.op_files)
    searches = [(one.place, Search([one])) for one in found]
    searches += [(file, _in_archive(file, typed[file], scratch)) for file in loose.archives]
    for file in loose.foreign:
        if not searches or not is_companion(file.name):
            raise _foreign(file, typed[file])
        searches[0][1].entries.append(Entry(file, file, of_profiler=True))
    order = {file: index for index, file in enumerate(typed)}
    return sorted(searches, key=lambda pair: order.get(pair[0], 0))


def _at_home(found: Found, home: Folder) -> Found:
    if not found.is_launches:
        return found
    return replace(folders.adopt(found, home), home=None).having(devices=())


def _in_archive(archive: Path, typed: Path, scratch: Scratch) -> Search:
    search = find_in_archive(archive, scratch)
    if search.captures:
        return search
    if archive.suffix == ".tar":
        from advisor.readers.host_formats import devkit_archive_error

        raise devkit_archive_error(typed)
    raise InputError(typed, "is an archive without profiler output", _WHAT_TO_GIVE)


def _foreign(file: Path, typed: Path) -> InputError:
    if damage := evident_damage(file):
        return InputError(typed, damage.cause, damage.remedy)
    if is_companion(file.name):
        remedy = "Give the op_summary or kernel_details beside it, or the whole folder."
        return InputError(typed, "is not the table of single launches", remedy)
    return InputError(typed, "is not a profile or a report of a known kind", _WHAT_TO_GIVE)


def _once_each(found: list[Given]) -> list[Given]:
    """Drops what a second path leads to again. A folder beats its file, and a table a database."""

    def preference(index: int) -> tuple[bool, bool, bool, int]:
        given, one = found[index]
        return not one.readable, given.is_file(), one.capture.reader == "database", len(given.parts)

    claimed: dict[str, Path] = {}
    kept = []
    for index in sorted(range(len(found)), key=preference):
        given, one = found[index]
        own = [os.path.realpath(path) for path in one.capture.files or [one.place]]
        # Archives are unpacked anew each time, so their captures are known by their place.
        shared = [os.path.realpath(path) for path in (one.home, one.place) if path]
        if not any(path in claimed for path in own) and all(
            claimed.get(f"{path}/", given) == given for path in shared
        ):
            claimed |= dict.fromkeys(own + [f"{path}/" for path in shared], given)
            kept.append(index)
    return [found[index] for index in sorted(kept)]


def _without_packed_copies(found: list[Given]) -> list[Given]:
    """An archive often lies beside what was unpacked from it."""
    kept: dict[object, list[Capture]] = {}
    copies = set()
    for index in sorted(range(len(found)), key=lambda index: found[index][1].packed):
        one = found[index][1]
        files, facts = one.capture.files, one.capture.facts
        names = tuple(file.name for file in files)
        namesakes = kept.setdefault((names, facts.rank, facts.device_id), [])
        if files and one.packed and any(_same_bytes(files, other.files) for other in namesakes):
            copies.add(index)
        else:
            namesakes.append(one.capture)
    return [pair for index, pair in enumerate(found) if index not in copies]


def _same_bytes(files: Sequence[Path], others: Sequence[Path]) -> bool:
    return all(filecmp.cmp(*pair, shallow=False) for pair in zip(files, others, strict=True))


def _named(found: Found, label: str, alone: bool) -> Capture:
    capture = found.finished(label)
    if not isinstance(capture, Unreadable):
        return capture
    # Alone it is an error on the terminal, whose command should run as it is. Otherwise it is
    # a note in a report, which carries no absolute path and no host name.
    remedy = (alone and _local_remedy(found)) or _remedy_for(capture, label)
    return replace(capture, remedy=remedy)


def _local_remedy(found: Found) -> str | None:
    """The command that would make a capture readable, with a path that works from here."""
    capture = found.capture
    if not (isinstance(capture, Unreadable) and FOLDER in capture.remedy and found.place.is_dir()):
        return None
    relative = os.path.relpath(found.place)
    return _remedy_for(capture, str(found.place) if relative.startswith("..") else relative)


def _remedy_for(capture: Unreadable, folder: str) -> str:
    quoted = folder if f"'{FOLDER}'" in capture.remedy else shlex.quote(folder)
    return capture.remedy.replace(FOLDER, quoted)
