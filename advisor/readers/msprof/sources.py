"""Picks one of the copies that a profiler leaves of the same launches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from advisor.model.note import Note
from advisor.readers.found import Found, readable
from advisor.readers.msprof.names import (
    CORE_KINDS,
    DATABASE_NAME,
    TASK_KINDS,
    Export,
    group_exports,
    is_companion,
)
from advisor.readers.msprof.tallies import tally_files
from advisor.readers.registry import format_named
from advisor.readers.sniffing import Sample
from advisor.readers.tabular.header import table_layout
from advisor.readers.tabular.rows import first_row


def choose_source(place: Path, folders: Sequence[Sequence[Path]]) -> Found | None:
    """The source to read in these folders, the best first: a table with rows, or a database."""
    exports = [group_exports(files) for files in folders]
    tables = [table for some in exports for kind in TASK_KINDS for table in _tables(some, kind)]
    cores = [
        export
        for kind in CORE_KINDS
        for export in next((table for some in exports for table in _tables(some, kind)), [])
    ]
    databases = [
        file
        for files in folders
        for file in sorted(files, reverse=True)
        if file.suffix == ".db" and not is_companion(file.name)
    ]
    has_choice = bool(databases) or len(tables) > 1
    found = _first_with_rows(place, tables, cores, databases) if has_choice else None
    if found is None and (tables or cores):
        found = table_source(place, [*next(iter(tables), []), *cores])
    if found is None and (named := [db for db in databases if DATABASE_NAME.fullmatch(db.name)]):
        found = readable(place, "msprof", "database", named[0])  # reading it tells what is wrong
    if found is None:
        return None
    databases = [db for db in databases if DATABASE_NAME.fullmatch(db.name)]
    named = [file for some in exports for export in some for file in export.files]
    found = found.passing_over([*named, *databases])
    if found.format == "database":
        return found
    home = next(files for files in folders if found.capture.files[0] in files)
    tallies = (*tally_files(found.capture.files, home), *databases[:1]) if tables else ()
    return _with_newer_exports(found.with_capture(tallies=tallies), group_exports(home))


def _with_newer_exports(found: Found, beside: Sequence[Export]) -> Found:
    """The capture with a note on each newer export, which was passed over for having no rows."""
    read = group_exports(found.capture.files)
    stamps = {(one.kind, one.numbers): one.names[0].stamp for one in read}
    newer = [
        one.files[0]
        for one in beside
        if one not in read
        and one.names[0].stamp > stamps.get((one.kind, one.numbers), one.names[0].stamp)
        and not _has_rows([one])
    ]
    notes = (Note("newer-export-unusable", {"file": file.name}, "high") for file in newer)
    return replace(found.with_notes(*notes), suspects=tuple(newer))


def has_exports(files: Sequence[Path]) -> bool:
    return any(_has_rows([export]) for export in group_exports(files))


def table_source(place: Path, exports: Sequence[Export]) -> Found:
    found = readable(place, "table", "table", *(file for one in exports for file in one.files))
    return found.with_notes(*(note for export in exports for note in export.notes()))


def database_source(place: Path, database: Path) -> Found:
    from advisor.readers.formats.database import database_facts

    kinds = {"pytorch": "torch_npu", "mindspore": "mindspore"}
    kind = next((kind for word, kind in kinds.items() if word in database.name), "msprof")
    return readable(place, kind, "database", database).with_capture(facts=database_facts(database))


def _first_with_rows(
    place: Path, tables: list[list[Export]], cores: list[Export], databases: list[Path]
) -> Found | None:
    if table := next(filter(_has_rows, tables), None):
        return table_source(place, table + cores)
    database = next(filter(holds_tasks, databases), None)
    return database_source(place, database) if database else None


def holds_tasks(path: Path) -> bool:
    """Whether it is a SQLite file, and the profiler's."""
    file = Sample(path)
    try:
        return file.is_sqlite and format_named("database").recognise(file)
    except OSError:
        return False


def _tables(exports: Sequence[Export], kind: str) -> Iterator[list[Export]]:
    """The ways to read a folder's table of this kind, newest first.

    The old layout has an export for each model and iteration, and these add up.
    """
    whole = [export for export in reversed(exports) if export.kind == kind and not export.numbers]
    parts = {export.numbers: export for export in exports if export.kind == kind and export.numbers}
    stamped = [export for export in whole if export.names[0].stamp]
    yield from (_of_all_devices(export, stamped) for export in stamped)
    if parts:
        yield list(parts.values())
    yield from ([export] for export in whole if not export.names[0].stamp)


def _of_all_devices(export: Export, newest_first: Sequence[Export]) -> list[Export]:
    """The export with those of the other devices.

    msprof merges its devices' CSV tables. It leaves a JSON table for each, under one name.
    """
    if export.names[0].form != "json" or not _has_rows([export]):
        return [export]
    by_first_launch = {
        tuple(row): one
        for one in reversed(newest_first)
        if one.names[0].form == "json" and (row := first_row(table_layout(one.files[0])))
    }
    return list(by_first_launch.values())


def _has_rows(exports: Sequence[Export]) -> bool:
    return any(first_row(table_layout(file)) for export in exports for file in export.files)
