"""From the paths that a user gives to captures, each once and each with a name."""

import filecmp
import os
import shlex
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Final, get_args

from msgspec import Struct

from advisor.model.capture import Capture, FileKind, InputAccount
from advisor.readers.companions import with_loose_companions
from advisor.readers.discovery.account import Entry, sort_files
from advisor.readers.discovery.layout import Layout, layout_of
from advisor.readers.discovery.loose import find_loose, grouped_captures
from advisor.readers.discovery.walk import Search, find_in_archives, find_in_folder
from advisor.readers.folders import Folder, Tree
from advisor.readers.formats.trace.choice import is_trace
from advisor.readers.found import Found, Unreadable, make_labels, name_under
from advisor.readers.limits import GIB, MAX_FILE_BYTES, MIB
from advisor.readers.msprof import folders
from advisor.readers.msprof.names import DATABASE_NAME, is_companion, parse_name
from advisor.readers.msprof.sources import choose_source
from advisor.readers.msprof.tallies import tally_files, with_tallies
from advisor.readers.sniffing import Sample, evident_damage
from advisor.support.errors import InputError, problem
from advisor.support.files import NO_ROOM, Scratch, scratch_error, scratch_folder
from advisor.support.messages import Message
from advisor.support.text import natural_order

_WHAT_TO_GIVE: Final = problem("what-to-give")

Given = tuple[Path, Found]
"""A capture, and the absolute form of the path that led to it."""


class Discovery(Struct, frozen=True):
    captures: list[Capture]
    files: Mapping[Path, tuple[str, FileKind]]
    """The name in reports and the kind of every file."""
    origins: Mapping[str, frozenset[str]]
    """By label, the real paths of each capture's files, as the user has them."""
    holds_job: bool
    """One of the paths holds several ranks, and so is taken to hold their whole job."""
    remedies: tuple[Message, ...]
    layout: Layout

    def account(self, failed: Collection[Path], skipped: Collection[Path] = ()) -> InputAccount:
        """The files by kind, given those of the captures that were unreadable or not selected."""
        names: dict[FileKind, list[str]] = {kind: [] for kind in get_args(FileKind)}
        for path, (name, kind) in self.files.items():
            unread: FileKind = "passed_over" if path in skipped else kind
            names["suspect" if path in failed else unread].append(name)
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
            source = error.filename or paths[0]
            raise InputError(source, "unreadable", reason=error.strerror) from error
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
    found = _without_packed_copies(_deduplicate(everything))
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
    vacant = [(given, folder) for _, given, search in searches for folder in search.vacant]
    files_at = {entry.place for entry in entries if not entry.is_link}
    return Discovery(
        captures=[_named(one, label, alone) for label, one in labelled.items()],
        files=files,
        origins=origins,
        holds_job=any(len(some) > 1 for some in ranks),
        remedies=tuple(_remedies(labelled.values())),
        layout=layout_of(dict(zip(labels, found, strict=True)), vacant, files_at),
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
        raise InputError(path, "missing")
    if not (path.is_dir() or path.is_file()):
        raise InputError(path, "special-file", remedy=_WHAT_TO_GIVE)
    # A link keeps the name that the user knows it by.
    return path.resolve() if ".." in path.parts else path.absolute()


def _spool(pipe: Path, folder: Path) -> Path:
    """A pipe can be read only once, and readers go back to the start."""
    standard = str(pipe) in ("-", "/dev/stdin")
    if standard and sys.stdin is None:
        raise InputError(pipe, "stdin-closed")
    copy = folder / ("stdin" if standard else pipe.name)
    source = nullcontext(sys.stdin.buffer) if standard else pipe.open("rb")
    with source as stream, copy.open("wb") as file:
        while piece := stream.read(MIB):
            file.write(piece)
            if file.tell() > MAX_FILE_BYTES:
                raise InputError(pipe, "pipe-too-large", gib=MAX_FILE_BYTES // GIB)
    return copy


def _nothing_there(typed: Path, search: Search) -> InputError:
    if any(entry.is_link for entry in search.entries):
        return InputError(typed, "no-capture-but-links", remedy=_WHAT_TO_GIVE)
    if trace := next(filter(is_trace, (entry.path for entry in search.entries)), None):
        return InputError(typed, "in-file", file=trace.name, problem=problem("trace-alone"))
    code = "no-capture" if any(typed.iterdir()) else "empty-folder"
    return InputError(typed, code, remedy=_WHAT_TO_GIVE)


def _in_files(parent: Path, typed: dict[Path, Path], scratch: Scratch) -> list[tuple[Path, Search]]:
    folder = Tree(parent).folder(parent)
    home = folders.enclosing_folder(parent)
    home = home or (folder if folders.is_profiler_folder(folder) else None)
    own = [f for f in typed if home and (parse_name(f.name) or DATABASE_NAME.fullmatch(f.name))]
    traces = list(filter(is_trace, typed))
    loose = find_loose([file for file in typed if file not in own + traces], named=True)
    found = loose.captures
    if home:
        # A table under another name may be of another run, so it is not taken for a duplicate.
        found = [_in_profiler_folder(one, home) for one in found]
        if source := own and choose_source(own[0], [own]):
            source = source.with_capture(tallies=tally_files(source.capture.files, folder.files))
            place = source.capture.files[0]
            found.append(folders.with_metadata(replace(source, place=place), home))
    else:
        exported = [
            one for one in found if one.capture.files and parse_name(one.capture.files[0].name)
        ]
        found = [one for one in found if one not in exported] + with_tallies(exported, folder.files)
    found = with_loose_companions(found, traces)
    if loose.ungrouped:
        siblings = find_loose(folder.files).ungrouped
        stands_for_all = len(loose.ungrouped) == 1 and loose.ungrouped.keys() <= siblings.keys()
        found += grouped_captures(siblings if stands_for_all else loose.ungrouped)
    searches = [(one.place, Search([one])) for one in found]
    searches += [(file, _in_archive(file, typed[file], scratch)) for file in loose.archives]
    for file in loose.foreign + traces:
        if not searches or not (is_companion(file.name) or file in traces):
            raise InputError(typed[file], _why_foreign(file))
        searches[0][1].entries.append(Entry(file, file, of_profiler=True))
    order = {file: index for index, file in enumerate(typed)}
    return sorted(searches, key=lambda pair: order.get(pair[0], 0))


def _in_profiler_folder(found: Found, home: Folder) -> Found:
    if not found.is_launches:
        return found
    described = replace(folders.with_metadata(found, home), home=None)
    return described.with_capture(devices=(), companions=())


def _in_archive(archive: Path, typed: Path, scratch: Scratch) -> Search:
    search = find_in_archives([archive], scratch)
    if search.captures:
        return search
    if archive.suffix == ".tar":  # perhaps DevKit's, whose layout is not published
        raise InputError(typed, "tar-without-capture", archive=typed.name)
    raise InputError(typed, "archive-without-capture", remedy=_WHAT_TO_GIVE)


def _why_foreign(file: Path) -> Message:
    if damage := evident_damage(Sample(file)):
        return damage
    if is_trace(file):
        return problem("trace-alone")
    if is_companion(file.name):
        return problem("companion-given")
    return problem("unknown-format", remedy=_WHAT_TO_GIVE)


def _deduplicate(found: list[Given]) -> list[Given]:
    """Drops what a second path leads to again. A folder beats its file, and a table a database."""

    def preference(index: int) -> tuple[bool, bool, bool, int]:
        given, one = found[index]
        return not one.readable, given.is_file(), one.format == "database", len(given.parts)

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
    """The captures but for packed copies.

    An archive often lies beside what was unpacked from it.
    """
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
    folder = _usable_path(found) if alone and found.place.is_dir() else label
    return replace(capture, problem=_with_folder(capture.problem, folder))


def _remedies(captures: Iterable[Found]) -> Iterator[Message]:
    """The commands that would make folders readable, with paths that work from here."""
    for found in captures:
        capture = found.capture
        if (
            isinstance(capture, Unreadable)
            and "folder" in capture.problem.args
            and not found.packed
        ):
            path = _usable_path(found)
            yield problem("at", source=path, problem=_with_folder(capture.problem, path))


def _usable_path(found: Found) -> str:
    relative = os.path.relpath(found.place)
    return str(found.place) if relative.startswith("..") else relative


def _with_folder(why: Message, folder: str) -> Message:
    """The problem with the capture's path in its command, for a shell and for Python."""
    if "folder" not in why.args:
        return why
    path = f"{folder}{why.args['folder']}"
    return replace(why, args={**why.args, "folder": shlex.quote(path), "path": path})
